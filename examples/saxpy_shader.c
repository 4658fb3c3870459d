/* y += a * x by a shader of the program's own, which the build embeds, or else by a plain loop. */
#include "saxpy_spirv.h"

#include <buf.h>
#include <stdio.h>

static devbuf_status_t saxpy_on_device(devbuf_t *y, float a, const devbuf_t *x) {
    devbuf_kernel_t *kernel = NULL;
    devbuf_status_t status =
        devbuf_kernel_new(devbuf_device(y), saxpy_spirv, saxpy_spirv_bytes, NULL, &kernel);
    if (status != DEVBUF_OK)
        return status;
    const uint32_t count = (uint32_t)devbuf_len(y);
    uint32_t group[3];
    devbuf_kernel_group_size(kernel, group);
    status = devbuf_kernel_dispatch(kernel, (count + group[0] - 1) / group[0], 1, 1,
                                    DEVBUF_ARGS(DEVBUF_BINDING(x, DEVBUF_READ),
                                                DEVBUF_BINDING(y, DEVBUF_READ_WRITE),
                                                DEVBUF_VALUE(count), DEVBUF_VALUE(a)));
    devbuf_kernel_release(kernel); /* the queued dispatch still runs */
    return status;
}

static devbuf_status_t saxpy_on_host(devbuf_t *y, float a, const devbuf_t *x) {
    const float *xs = NULL;
    float *ys = NULL;
    devbuf_status_t status = DEVBUF_MAP(y, DEVBUF_READ_WRITE, &ys);
    if (status != DEVBUF_OK)
        return status;
    status = DEVBUF_MAP(x, DEVBUF_READ, &xs);
    if (status == DEVBUF_OK) {
        for (size_t i = 0; i < devbuf_len(y); i++)
            ys[i] += a * xs[i];
        devbuf_unmap(x, xs);
    }
    devbuf_unmap(y, ys);
    return status;
}

int main(int argc, char **argv) {
    if (argc > 1) {
        printf("usage: %s\nPrints 2x + y, computed by saxpy.comp on a GPU, else by a loop on the "
               "host.\nDEVBUF_DEVICE chooses another device, such as vulkan.\n",
               argv[0]);
        return strcmp(argv[1], "--help") == 0 ? 0 : 2;
    }
    float values[] = {10, 20, 30, 40};
    devbuf_device_t *device = NULL;
    DEVBUF_AUTO devbuf_t *x = NULL;
    DEVBUF_AUTO devbuf_t *y = NULL;
    const bool failed = devbuf_device_open("auto", NULL, &device) ||
                        devbuf_from_host(device, DEVBUF_F32, (float[]){1, 2, 3, 4}, 4, &x) ||
                        DEVBUF_FROM_ARRAY(device, values, 4, &y) ||
                        (device == devbuf_host() ? saxpy_on_host : saxpy_on_device)(y, 2, x) ||
                        DEVBUF_TO_ARRAY(y, values, 4);
    if (failed)
        fprintf(stderr, "%s\n", devbuf_last_error());
    else
        printf("by the %s: %g %g %g %g\n", device == devbuf_host() ? "loop" : "shader", values[0],
               values[1], values[2], values[3]);
    devbuf_device_release(device);
    return failed;
}
