/* The 144 casts between the scalar types: casts/aligned/FROM/TO and casts/odd/FROM/TO. */
#include "bench.h"

typedef struct {
    const char *name;
    size_t source_offset, destination_offset;
} placement_t;

/* The odd offsets differ, so that skipping a few elements cannot align both sides. */
static const placement_t placements[] = {{"aligned", 0, 0}, {"odd", 1, 3}};

static void measure_cast(bench_t *bench, devbuf_type_t from, devbuf_type_t to,
                         const placement_t *placement) {
    if (!bench_select(bench, "%s/%s/%s", placement->name, devbuf_type_name(from),
                      devbuf_type_name(to)))
        return;
    const size_t from_size = devbuf_type_size(from), to_size = devbuf_type_size(to);
    const size_t length = bench->bytes / (from_size > to_size ? from_size : to_size);
    DEVBUF_AUTO devbuf_t *source = bench_input(bench, from, placement->source_offset, length);
    DEVBUF_AUTO devbuf_t *result = bench_output(bench, to, placement->destination_offset, length);
    bench_cast(bench, result, source);
}

void bench_casts(bench_t *bench) {
    for (devbuf_type_t from = DEVBUF_U8; from <= DEVBUF_F64; from++)
        for (devbuf_type_t to = DEVBUF_U8; to <= DEVBUF_F64; to++)
            for (size_t i = 0; i < sizeof placements / sizeof *placements; i++)
                measure_cast(bench, from, to, &placements[i]);
}
