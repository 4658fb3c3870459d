/**
 * @file
 * Writing by index, and counting by value. Every device computes i64 and u64 here.
 */
#ifndef DEVBUF_SCATTER_H
#define DEVBUF_SCATTER_H

#include "gather.h"

DEVBUF_BEGIN_DECLS_

/** What an element does to its place. All but the last two repeat bit for bit on one device. */
typedef enum devbuf_scatter_op_e {
    DEVBUF_SCATTER_SET = 301,     /**< any type; among equal indices the last, row-major, wins */
    DEVBUF_SCATTER_ADD,           /**< numbers, in a fixed order; narrow floats accumulate in f32 */
    DEVBUF_SCATTER_MIN,           /**< NaN if any is; not of complex numbers */
    DEVBUF_SCATTER_MAX,           /**< likewise */
    DEVBUF_SCATTER_ADD_ANY_ORDER, /**< faster; a float sum may differ between runs */
    DEVBUF_SCATTER_SET_ANY,       /**< faster; among equal indices one whole element wins */
    DEVBUF_SCATTER_OP_MAX_ENUM = 0x7FFFFFFF
} devbuf_scatter_op_t;

/**
 * The mirror of devbuf_gather(): `src` has the type of `dst`, and broadcasts to the shape that
 * gathering from `dst` would give. It and `indices` may overlap `dst`. After a bad index nothing
 * has changed.
 *
 * Waits: with DEVBUF_BOUNDS_CHECK, for work on `indices`.
 * Fails: as devbuf_gather(); READ_ONLY; SHAPE_MISMATCH; TYPE_MISMATCH if the types differ or `op`
 * has no meaning for them; UNSUPPORTED for a sum of floats that devbuf_device_computes() denies.
 */
DEVBUF_API devbuf_status_t devbuf_scatter(devbuf_t *dst, devbuf_scatter_op_t op, int64_t axis,
                                          const devbuf_t *indices, const devbuf_t *src,
                                          devbuf_bounds_t bounds);

/**
 * The mirror of devbuf_gather_along(), as NumPy's put_along_axis, and otherwise as
 * devbuf_scatter().
 *
 * Waits: with DEVBUF_BOUNDS_CHECK, for work on `indices`.
 * Fails: as devbuf_scatter() and devbuf_gather_along().
 */
DEVBUF_API devbuf_status_t devbuf_scatter_along(devbuf_t *dst, devbuf_scatter_op_t op, int64_t axis,
                                                const devbuf_t *indices, const devbuf_t *src,
                                                devbuf_bounds_t bounds);

/**
 * Counts the integers or floats of `a` in `bins` equal bins, as i64. Edge i is
 * low + (high - low) * i / bins in f64, the last is `high`, and values are compared with them
 * exactly. Only the last bin includes its upper edge. NaN and values outside are not counted.
 *
 * Ownership: release `*out` with devbuf_release().
 * Fails: TYPE_MISMATCH; INVALID_ARGUMENT for no bins, or unless `low` is below `high` and the edges
 * are finite; TOO_LARGE for 2^31 bins or more.
 */
DEVBUF_API devbuf_status_t devbuf_histogram(const devbuf_t *a, size_t bins, double low, double high,
                                            devbuf_t **out);

/**
 * Writes to `dst` what devbuf_histogram() would give. It may overlap `a`, and have any integer type
 * that holds the length of `a`.
 *
 * Fails: as devbuf_histogram(); READ_ONLY; DEVICE_MISMATCH; TYPE_MISMATCH or SHAPE_MISMATCH if
 * `dst` cannot take the result.
 */
DEVBUF_API devbuf_status_t devbuf_histogram_into(devbuf_t *dst, const devbuf_t *a, size_t bins,
                                                 double low, double high);

DEVBUF_END_DECLS_

#endif
