/* Lookups by index: what gather and scatter share. */
#ifndef DEVBUF_OPS_GATHER_H
#define DEVBUF_OPS_GATHER_H

#include "core/handle.h"

/* An indexed operand without an owner has no memory; see gather_t. */
typedef struct {
    const devbuf_t *indexed, *indices;
    size_t axis;
    devbuf_bounds_t bounds;
    bool is_along; /* one index for each element, and not for each position on the axis */
} lookup_t;

/* Sets the axis. */
devbuf_status_t check_lookup(lookup_t *lookup, int64_t axis);
/* With DEVBUF_BOUNDS_CHECK, waits for a look at the indices and then sets bounds that need none. */
devbuf_status_t check_indices(lookup_t *lookup);

/* The indexed operand in the shape of what a gather gives, standing still at index 0. */
void draft_picked(devbuf_t *draft, const lookup_t *lookup);

/* These take any bounds but DEVBUF_BOUNDS_CHECK. */
devbuf_status_t gather_to(const devbuf_t *dst, const lookup_t *lookup);
devbuf_status_t gather_rows(const devbuf_t *dst, const devbuf_t *src, size_t axis,
                            const devbuf_t *indices, devbuf_bounds_t bounds);
/* One call of the backend, which must take `op`, unless that sets and no two indices are equal. */
devbuf_status_t scatter_directly(const lookup_t *lookup, devbuf_scatter_op_t op,
                                 const devbuf_t *src);

#endif
