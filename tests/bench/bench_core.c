/* Fill, copy and saxpy. */
#include "bench.h"

static void measure_on_f32(bench_t *bench, const char *name, bench_pair_t *measure) {
    if (!bench_select(bench, "%s", name))
        return;
    const size_t length = bench->bytes / sizeof(float);
    DEVBUF_AUTO devbuf_t *source = bench_input(bench, DEVBUF_F32, 0, length);
    DEVBUF_AUTO devbuf_t *destination = bench_output(bench, DEVBUF_F32, 0, length);
    measure(bench, destination, source);
}

void bench_core(bench_t *bench) {
    for (devbuf_type_t type = DEVBUF_U8; type <= DEVBUF_F64; type++) {
        if (!bench_select(bench, "fill/%s", devbuf_type_name(type)))
            continue;
        const size_t length = bench->bytes / devbuf_type_size(type);
        DEVBUF_AUTO devbuf_t *destination = bench_output(bench, type, 0, length);
        bench_fill(bench, destination);
    }
    measure_on_f32(bench, "copy", bench_cast);
    measure_on_f32(bench, "saxpy", bench_saxpy);
}
