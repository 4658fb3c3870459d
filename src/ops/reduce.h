/* What gather and the checked cast share with the reductions. */
#ifndef DEVBUF_OPS_REDUCE_H
#define DEVBUF_OPS_REDUCE_H

#include "core/handle.h"

/* Queues a search of b, which is real and not empty, for the first element in row-major order that
 * is NaN or lies outside [low, high]. Both have its type. The verdict is a new i64 buffer that the
 * host can read without further work on the device: that position, or -1. */
devbuf_status_t find_outside(const devbuf_t *b, const devbuf_scalar_t *low,
                             const devbuf_scalar_t *high, devbuf_t **verdict);

#endif
