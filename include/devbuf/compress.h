/**
 * @file
 * Keeping the positions at which something is true, in the order of the view.
 */
#ifndef DEVBUF_COMPRESS_H
#define DEVBUF_COMPRESS_H

#include "buffer.h"

DEVBUF_BEGIN_DECLS_

/**
 * Keeps the positions along `axis` at which `mask` is true. `src` may have any type.
 *
 * Ownership: release `*out` with devbuf_release().
 * Waits: for work on `mask`, to learn the size.
 * Fails: BAD_AXIS; DEVICE_MISMATCH; TYPE_MISMATCH unless `mask` is bool; SHAPE_MISMATCH unless it
 * has rank 1 and the extent of that axis.
 */
DEVBUF_API devbuf_status_t devbuf_compress(const devbuf_t *src, int64_t axis, const devbuf_t *mask,
                                           devbuf_t **out);

/**
 * devbuf_compress() without the wait. `dst` may have any extent along `axis`: it gets as many
 * positions as fit, and the rest of it is left as it was. `count` gets their full number. It has
 * rank 0 and an integer type that holds the mask's length. Both may overlap `src` and `mask`.
 *
 * Fails: as devbuf_compress(); READ_ONLY; TYPE_MISMATCH or SHAPE_MISMATCH for a destination that
 * cannot take its result; INVALID_ARGUMENT if the two overlap.
 */
DEVBUF_API devbuf_status_t devbuf_compress_into(devbuf_t *dst, devbuf_t *count, const devbuf_t *src,
                                                int64_t axis, const devbuf_t *mask);

/**
 * The i64 coordinates of the elements that a cast to bool makes true, as [n, rank] in row-major
 * order.
 *
 * Ownership: release `*out` with devbuf_release().
 * Waits: for work on `a`, to learn the size.
 */
DEVBUF_API devbuf_status_t devbuf_nonzero(const devbuf_t *a, devbuf_t **out);

DEVBUF_END_DECLS_

#endif
