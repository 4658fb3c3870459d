/* How the elements of a box, a small part of a loop, get between an operand and dense memory. All
 * boxes of one shape share a route, so it is worked out once. */
#ifndef DEVBUF_HOST_ROUTES_H
#define DEVBUF_HOST_ROUTES_H

#include "host/kernels/pick.h"
#include "host/kernels/transpose.h"
#include "host/work.h"

typedef struct {
    size_t rank;
    int64_t extents[DEVBUF_MAX_RANK], positions;
} box_t;

typedef struct {
    const work_operand_t *operand;
    int64_t positions;
    int64_t run;  /* elements that lie one after another, or all in one place */
    bool repeats; /* which of the two */
    int64_t run_count;
    int32_t *offsets;  /* in bytes, of each position */
    window_t *windows; /* `depth` for each whole vector */
    int64_t depth;     /* 0 to do without windows */
    band_t *bands;     /* or else these, whose rows are the box's first positions */
    int64_t band_count, band_rows;
    uintptr_t last_corner; /* from a later one, those two would read too far */
    int32_t *lines;        /* offsets in nearly every cache line that the box touches */
    int64_t line_count;
} route_t;

/* The memory for the tables of a route. */
size_t route_bytes(int64_t positions);

/* What a route may read besides the elements, and discard. */
typedef struct {
    bool may_read_gaps; /* the bytes between them */
    const uint8_t *end; /* and those behind the box, up to here; or NULL */
} leeway_t;

/* The box's elements lie less than 2 GiB apart. */
void route_plan(route_t *route, const work_operand_t *operand, const box_t *box, leeway_t leeway,
                void *memory);

/* Whether a row with a stride of 0 or 1 describes the box, so that nothing has to move. */
static inline bool route_is_row(const route_t *route) {
    return route->run == route->positions;
}

/* The lines of a box that will be needed soon, and that no hardware prefetcher expects. */
typedef struct {
    const uint8_t *corner;
    const int32_t *lines;
    int64_t count;
} ahead_t;

/* Both ask for those lines meanwhile. */
void route_read(const route_t *route, uint8_t *dense, const uint8_t *corner, ahead_t ahead);
void route_write(const route_t *route, uint8_t *corner, const uint8_t *dense, ahead_t ahead);

#endif
