/* y += a * x as an item kernel: one line of GLSL, compiled when the program runs. */
#include <devbuf/glsl.h>
#include <stdio.h>
#include <stdlib.h>

static devbuf_status_t saxpy(devbuf_t *y, float a, const devbuf_t *x) {
    devbuf_item_kernel_t *kernel = NULL;
    devbuf_status_t status = devbuf_item_kernel_new(
        devbuf_device(y), "f32 a, in f32 x, inout f32 y", "y += a * x;", &kernel);
    if (status == DEVBUF_OK)
        status = devbuf_item_kernel_run(kernel,
                                        DEVBUF_ARGS(DEVBUF_VALUE(a), DEVBUF_ADDRESS(x, DEVBUF_READ),
                                                    DEVBUF_ADDRESS(y, DEVBUF_READ_WRITE)));
    devbuf_item_kernel_release(kernel);
    return status;
}

int main(int argc, char **argv) {
    if (argc > 1) {
        printf("usage: %s\nPrints a matrix with twice a row added to each of its rows, computed on "
               "the best\nVulkan device, or on the one that DEVBUF_DEVICE names.\n",
               argv[0]);
        return strcmp(argv[1], "--help") == 0 ? 0 : 2;
    }
    float values[] = {10, 20, 30, 40};
    devbuf_device_t *device = NULL;
    DEVBUF_AUTO devbuf_t *row = NULL;
    DEVBUF_AUTO devbuf_t *matrix = NULL;
    const bool failed =
        devbuf_device_open(getenv("DEVBUF_DEVICE") ? "auto" : "vulkan", NULL, &device) ||
        devbuf_from_host(device, DEVBUF_F32, (float[]){1, 2}, 2, &row) ||
        devbuf_new_nd(device, DEVBUF_F32, DEVBUF_DIMS(2, 2), NULL, &matrix) ||
        devbuf_write(matrix, DEVBUF_F32, values, 4) || saxpy(matrix, 2, row) ||
        DEVBUF_TO_ARRAY(matrix, values, 4);
    if (failed)
        fprintf(stderr, "%s\n", devbuf_last_error());
    else
        printf("[[%g, %g], [%g, %g]]\n", values[0], values[1], values[2], values[3]);
    devbuf_device_release(device);
    return failed;
}
