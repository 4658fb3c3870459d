/* The casts between all integers and floats: casts/aligned/FROM/TO and casts/odd/FROM/TO. */
#include "bench.h"

typedef struct {
    const char *name;
    size_t source_offset, destination_offset;
} placement_t;

/* The odd offsets differ, so that skipping a few elements cannot align both sides. */
static const placement_t placements[] = {{"aligned", 0, 0}, {"odd", 1, 3}};

static bool is_byte_float(devbuf_type_t type) {
    return type == DEVBUF_F8_E4M3 || type == DEVBUF_F8_E5M2;
}

/* An 8-bit float gets random bits, which is the worst case for a kernel that looks results up. */
static devbuf_t *source_of(bench_t *bench, devbuf_type_t type, size_t offset, size_t length) {
    if (!is_byte_float(type))
        return bench_input(bench, type, offset, length);
    DEVBUF_AUTO devbuf_t *bytes = bench_input(bench, DEVBUF_U8, offset, length);
    devbuf_t *floats = NULL;
    must(devbuf_bitcast(bytes, type, &floats));
    return floats;
}

static devbuf_type_t next_real(devbuf_type_t type) {
    return type == DEVBUF_F64 ? DEVBUF_F8_E4M3 : type + 1;
}

static void measure_cast(bench_t *bench, devbuf_type_t from, devbuf_type_t to,
                         const placement_t *placement) {
    if (!bench_select(bench, "%s/%s/%s", placement->name, devbuf_type_name(from),
                      devbuf_type_name(to)))
        return;
    const size_t from_size = devbuf_type_size(from), to_size = devbuf_type_size(to);
    const size_t length = bench->bytes / (from_size > to_size ? from_size : to_size);
    DEVBUF_AUTO devbuf_t *source = source_of(bench, from, placement->source_offset, length);
    DEVBUF_AUTO devbuf_t *result = bench_output(bench, to, placement->destination_offset, length);
    bench_cast(bench, result, source);
}

void bench_casts(bench_t *bench) {
    for (devbuf_type_t from = DEVBUF_U8; from <= DEVBUF_F8_E5M2; from = next_real(from))
        for (devbuf_type_t to = DEVBUF_U8; to <= DEVBUF_F8_E5M2; to = next_real(to))
            for (size_t i = 0; i < sizeof placements / sizeof *placements; i++)
                measure_cast(bench, from, to, &placements[i]);
}
