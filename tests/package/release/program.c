/* A program as the headers of release 0.1.0 compiled it. It includes none of today's. */
#include <stdint.h>
#include <stdio.h>

enum { I16 = 4, F32 = 9 };

void *devbuf_host(void);
int devbuf_from_host(void *device, int type, const void *data, size_t len, void **out);
int devbuf_cast(const void *src, int type, void **out);
int devbuf_print(const void *b, FILE *file);
void devbuf_release(void *b);

int main(void) {
    const int16_t numbers[] = {1, -2, 30};
    void *integers = NULL, *floats = NULL;
    const int failed = devbuf_from_host(devbuf_host(), I16, numbers, 3, &integers) ||
                       devbuf_cast(integers, F32, &floats) || devbuf_print(floats, stdout);
    devbuf_release(integers);
    devbuf_release(floats);
    return failed;
}
