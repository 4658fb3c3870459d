#include <buf.h>
#include <stdio.h>

int main(int argc, char **argv) {
    if (argc > 1) {
        printf("usage: %s\nPrints 2x + y, computed on the best device.\n", argv[0]);
        return 0;
    }
    const float x_values[] = {1, 2, 3, 4};
    float y_values[] = {10, 20, 30, 40};
    devbuf_device_t *device = NULL;
    DEVBUF_AUTO devbuf_t *x = NULL;
    DEVBUF_AUTO devbuf_t *y = NULL;

    const bool failed = devbuf_device_open("auto", NULL, &device) || /* a GPU, else the host */
                        DEVBUF_FROM_ARRAY(device, x_values, 4, &x) ||
                        DEVBUF_FROM_ARRAY(device, y_values, 4, &y) ||
                        devbuf_axpy(y, DEVBUF_SCALAR(2.0f), x) || /* queued */
                        DEVBUF_TO_ARRAY(y, y_values, 4);          /* waits */
    if (failed)
        fprintf(stderr, "%s\n", devbuf_last_error());
    else
        printf("%g %g %g %g\n", y_values[0], y_values[1], y_values[2], y_values[3]);
    devbuf_device_release(device);
    return failed;
}
