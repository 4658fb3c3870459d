/* Sorting, for the operations that are made of it. */
#ifndef DEVBUF_OPS_SORT_H
#define DEVBUF_OPS_SORT_H

#include "core/handle.h"

/* Sorts all of a's elements, taken in row-major order, into new buffers of rank 1. `positions` may
 * be NULL. The caller releases what it gets, even after a failure. */
devbuf_status_t sort_all(const devbuf_t *a, devbuf_t **values, devbuf_t **positions);

#endif
