#include "host/random.h"

#include "host/kernels/random.h"
#include "host/ranges.h"

static void draw_range(const void *draw, int64_t number, int64_t begin, int64_t end) {
    (void)number;
    CHOOSE_FAMILY(drawers)->draw(draw, begin, end);
}

devbuf_status_t host_draw(backend_t *backend, const draw_t *draw) {
    (void)backend;
    for_ranges(draw->result.len, RANGE_ELEMENTS, draw_range, draw);
    return DEVBUF_OK;
}
