/**
 * @file
 * Running totals, and totals of segments.
 *
 * Both take DEVBUF_REDUCE_SUM, PRODUCT, MIN and MAX, with the types that devbuf_reduce() takes and
 * gives. Their identities are 0, 1, and the type's highest and lowest value, infinite where it has
 * that. Results repeat bit for bit on one device, and every device computes i64 and u64.
 */
#ifndef DEVBUF_SCAN_H
#define DEVBUF_SCAN_H

#include "reduce.h"

DEVBUF_BEGIN_DECLS_

/**
 * The total, along `axis`, of each element and those before it. With `exclusive` it is the total of
 * those before it alone, and so starts at the identity.
 *
 * Ownership: release `*out` with devbuf_release().
 * Fails: BAD_AXIS; INVALID_ARGUMENT for another operation; TYPE_MISMATCH where `op` has no meaning
 * for the type; UNSUPPORTED for a sum or product of floats that devbuf_device_computes() denies.
 */
DEVBUF_API devbuf_status_t devbuf_scan(devbuf_reduce_op_t op, const devbuf_t *a, int64_t axis,
                                       bool exclusive, devbuf_t **out);

/**
 * Writes to `dst` what devbuf_scan() would give. It may overlap `a`.
 *
 * Fails: as devbuf_scan(); READ_ONLY; DEVICE_MISMATCH; TYPE_MISMATCH or SHAPE_MISMATCH unless `dst`
 * has the result's type and shape.
 */
DEVBUF_API devbuf_status_t devbuf_scan_into(devbuf_t *dst, devbuf_reduce_op_t op, const devbuf_t *a,
                                            int64_t axis, bool exclusive);

/**
 * Reduces axis 0 between neighbouring offsets: n + 1 offsets, of any integer type, give n rows. An
 * empty or falling pair gives the identity. Offsets are clamped, so none reads outside `a`.
 *
 * Ownership: release `*out` with devbuf_release().
 * Fails: as devbuf_scan(); DEVICE_MISMATCH; RANK_MISMATCH unless `offsets` has rank 1;
 * INVALID_ARGUMENT if it is empty; TYPE_MISMATCH unless it holds integers.
 */
DEVBUF_API devbuf_status_t devbuf_reduce_segments(devbuf_reduce_op_t op, const devbuf_t *a,
                                                  const devbuf_t *offsets, devbuf_t **out);

/**
 * Writes to `dst` what devbuf_reduce_segments() would give. It may overlap `a` and `offsets`.
 *
 * Fails: as devbuf_reduce_segments(); READ_ONLY; TYPE_MISMATCH or SHAPE_MISMATCH unless `dst` has
 * the result's type and shape.
 */
DEVBUF_API devbuf_status_t devbuf_reduce_segments_into(devbuf_t *dst, devbuf_reduce_op_t op,
                                                       const devbuf_t *a, const devbuf_t *offsets);

DEVBUF_END_DECLS_

#endif
