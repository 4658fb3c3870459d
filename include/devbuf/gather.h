/**
 * @file
 * The calls that check values as well as shapes: gather, and the checked cast. The check runs on
 * the buffer's device, and only its verdict comes back to the host.
 */
#ifndef DEVBUF_GATHER_H
#define DEVBUF_GATHER_H

#include "buffer.h"

DEVBUF_BEGIN_DECLS_

/** What an index that is negative, or too large for its axis, leads to. */
typedef enum devbuf_bounds_e {
    DEVBUF_BOUNDS_CHECK = 0, /**< an error that names the first such index and its position */
    DEVBUF_BOUNDS_CLAMP,     /**< the nearer end of the axis */
    DEVBUF_BOUNDS_SKIP,      /**< a gather gives zero there, and a scatter drops that element */
    DEVBUF_BOUNDS_WRAP,      /**< the index modulo the extent, so -1 is the last */
    DEVBUF_BOUNDS_MAX_ENUM = 0x7FFFFFFF
} devbuf_bounds_t;

/**
 * Picks positions along `axis` of `src`. The axes of `indices`, which may have any integer type and
 * any shape, take the place of that axis: axis 0 of a table [V, D] with indices [B, T] gives
 * [B, T, D]. No index ever reads outside `src`.
 *
 * Ownership: release `*out` with devbuf_release().
 * Waits: with DEVBUF_BOUNDS_CHECK, for work on `indices`.
 * Fails: DEVICE_MISMATCH; TYPE_MISMATCH unless the indices are integers; BAD_AXIS; OUT_OF_RANGE
 * for a bad index that is checked, and for any index into an empty axis that is not skipped;
 * INVALID_ARGUMENT if the result's rank would pass DEVBUF_MAX_RANK.
 */
DEVBUF_API devbuf_status_t devbuf_gather(const devbuf_t *src, int64_t axis, const devbuf_t *indices,
                                         devbuf_bounds_t bounds, devbuf_t **out);

/**
 * Writes to `dst` what devbuf_gather() would give. It may overlap `src` and `indices`. After a bad
 * index nothing has changed.
 *
 * Waits: with DEVBUF_BOUNDS_CHECK, for work on `indices`.
 * Fails: as devbuf_gather(); READ_ONLY; TYPE_MISMATCH or SHAPE_MISMATCH unless `dst` has the
 * result's type and shape.
 */
DEVBUF_API devbuf_status_t devbuf_gather_into(devbuf_t *dst, const devbuf_t *src, int64_t axis,
                                              const devbuf_t *indices, devbuf_bounds_t bounds);

/**
 * Picks one element along `axis` for each index, as NumPy's take_along_axis. `indices` has the rank
 * of `src`, and on the other axes the two broadcast together.
 *
 * Ownership: release `*out` with devbuf_release().
 * Waits: with DEVBUF_BOUNDS_CHECK, for work on `indices`.
 * Fails: as devbuf_gather(); RANK_MISMATCH; SHAPE_MISMATCH.
 */
DEVBUF_API devbuf_status_t devbuf_gather_along(const devbuf_t *src, int64_t axis,
                                               const devbuf_t *indices, devbuf_bounds_t bounds,
                                               devbuf_t **out);

/**
 * Writes to `dst` what devbuf_gather_along() would give, by the rules of devbuf_gather_into().
 *
 * Waits: with DEVBUF_BOUNDS_CHECK, for work on `indices`.
 * Fails: as devbuf_gather_along() and devbuf_gather_into().
 */
DEVBUF_API devbuf_status_t devbuf_gather_along_into(devbuf_t *dst, const devbuf_t *src,
                                                    int64_t axis, const devbuf_t *indices,
                                                    devbuf_bounds_t bounds);

/**
 * Like devbuf_cast(), but to an integer type it neither wraps nor saturates. Fractions are still
 * dropped, and of a complex number only the real part counts.
 *
 * Ownership: release `*out` with devbuf_release().
 * Waits: for work on `src`, if its type has values outside the range of `type`.
 * Fails: NOT_REPRESENTABLE if `type` is an integer type and an element is NaN, or lies outside its
 * range before the fraction is dropped. The message names the first in row-major order.
 */
DEVBUF_API devbuf_status_t devbuf_cast_checked(const devbuf_t *src, devbuf_type_t type,
                                               devbuf_t **out);

DEVBUF_END_DECLS_

#endif
