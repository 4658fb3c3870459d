/* The program of test_trace.py: two threads, an awkward label, and a forked child that exits. */
#include <buf.h>

#include <pthread.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

static void *fill(void *b) {
    return devbuf_fill(b, DEVBUF_SCALAR(1)) == DEVBUF_OK ? b : NULL;
}

int main(void) {
    devbuf_device_t *device = NULL;
    DEVBUF_AUTO devbuf_t *b = NULL, *halves = NULL;
    pthread_t thread;
    void *filled = NULL;
    const bool failed = devbuf_device_open(NULL, NULL, &device) ||
                        devbuf_new_nd(device, DEVBUF_F32, DEVBUF_DIMS(300, 500),
                                      DEVBUF_OPTIONS(.label = "\"\xC3\xA9\\\n\xFF"), &b) ||
                        !fill(b) || pthread_create(&thread, NULL, fill, b) ||
                        pthread_join(thread, &filled) || !filled ||
                        devbuf_cast(b, DEVBUF_F16, &halves) || devbuf_device_sync(device);
    if (device == devbuf_host() && fork() == 0)
        exit(!fill(b));
    wait(NULL);
    devbuf_device_release(device);
    return failed;
}
