/* Saxpy and f32 to f16 by fours, from 4 KiB to four times the usual size; and on a GPU that has the
 * room, fills of far larger allocations. The names end in the KiB of the larger operand. */
#include "bench.h"

enum { SMALLEST_BYTES = 4096 };

static void measure(bench_t *bench, const char *name, bench_pair_t *work, devbuf_type_t type,
                    size_t bytes) {
    if (!bench_select(bench, "%s/%zu", name, bytes >> 10))
        return;
    DEVBUF_AUTO devbuf_t *source = NULL, *destination = NULL;
    must(devbuf_new(bench->device, DEVBUF_F32, bytes / sizeof(float), &source));
    must(devbuf_new_like(source, type, &destination));
    bench_randomize(source);
    work(bench, destination, source);
}

static void measure_fill(bench_t *bench, size_t bytes) {
    devbuf_device_info_t info = {.struct_size = sizeof info};
    must(devbuf_device_info(bench->device, &info));
    if (info.kind != DEVBUF_DEVICE_DISCRETE || bytes > info.max_buffer_bytes / 2 ||
        !bench_select(bench, "fill/%zu", bytes >> 10))
        return;
    DEVBUF_AUTO devbuf_t *destination = NULL;
    must(devbuf_new(bench->device, DEVBUF_F32, bytes / sizeof(float), &destination));
    bench_fill(bench, destination);
}

void bench_sizes(bench_t *bench) {
    const size_t largest = bench->device == devbuf_host() ? bench->bytes : bench->bytes * 4;
    for (size_t bytes = SMALLEST_BYTES; bytes <= largest; bytes *= 4)
        measure(bench, "cast", bench_cast, DEVBUF_F16, bytes);
    for (size_t bytes = SMALLEST_BYTES; bytes <= largest; bytes *= 4)
        measure(bench, "saxpy", bench_saxpy, DEVBUF_F32, bytes);
    for (size_t times = 8; times <= 32; times *= 2)
        measure_fill(bench, bench->bytes * times);
    if (!bench->list)
        must(devbuf_device_trim(bench->device));
}
