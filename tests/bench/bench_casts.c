/* The 144 casts between the scalar types: casts/aligned/FROM/TO and casts/odd/FROM/TO. */
#include "bench.h"

typedef struct {
    const char *name;
    size_t source_offset, destination_offset;
} placement_t;

/* The odd offsets differ, so that skipping a few elements cannot align both sides. */
static const placement_t placements[] = {{"aligned", 0, 0}, {"odd", 1, 3}};

typedef struct {
    devbuf_t *destination;
    const devbuf_t *source;
} cast_t;

static devbuf_status_t run_cast(void *context) {
    const cast_t *cast = context;
    return devbuf_cast_into(cast->destination, cast->source);
}

static bool verify_cast(void *context) {
    const cast_t *cast = context;
    samples_t sources;
    samples_spoil(cast->destination);
    must(run_cast(context));
    samples_read(cast->source, &sources);
    return samples_match(cast->destination, &sources);
}

static void measure_cast(bench_t *bench, devbuf_type_t from, devbuf_type_t to,
                         const placement_t *placement) {
    if (!bench_select(bench, "%s/%s/%s", placement->name, devbuf_type_name(from),
                      devbuf_type_name(to)))
        return;
    const size_t from_size = devbuf_type_size(from), to_size = devbuf_type_size(to);
    const size_t length = bench->bytes / (from_size > to_size ? from_size : to_size);
    DEVBUF_AUTO devbuf_t *source = bench_input(bench, from, placement->source_offset, length);
    DEVBUF_AUTO devbuf_t *result = bench_output(bench, to, placement->destination_offset, length);
    bench_measure(bench, &(bench_case_t){length, length * (from_size + to_size),
                                         &(cast_t){result, source}, run_cast, verify_cast});
}

void bench_casts(bench_t *bench) {
    for (devbuf_type_t from = DEVBUF_U8; from <= DEVBUF_F64; from++)
        for (devbuf_type_t to = DEVBUF_U8; to <= DEVBUF_F64; to++)
            for (size_t i = 0; i < sizeof placements / sizeof *placements; i++)
                measure_cast(bench, from, to, &placements[i]);
}
