/**
 * @file
 * Sorting, and what follows from the order of integers, floats and bool. None of it needs a feature
 * of the device.
 *
 * The order is ascending, with -0 equal to +0 and every NaN after infinity. Descending is the
 * reverse order of values. Equal values keep their positions either way, and all keep their bits.
 *
 * Indices that a call returns are i64. Those that it writes may have any integer type that holds
 * them. Destinations may overlap the sources, but not each other. A complex source is
 * TYPE_MISMATCH.
 */
#ifndef DEVBUF_SORT_H
#define DEVBUF_SORT_H

#include "buffer.h"

DEVBUF_BEGIN_DECLS_

/**
 * Sorts along `axis`. `indices` says where on that axis each value was. Either output may be NULL.
 *
 * Ownership: release each output with devbuf_release().
 * Fails: BAD_AXIS; INVALID_ARGUMENT if both outputs are NULL.
 */
DEVBUF_API devbuf_status_t devbuf_sort(const devbuf_t *a, int64_t axis, bool descending,
                                       devbuf_t **values, devbuf_t **indices);

/**
 * Writes what devbuf_sort() would give. Either destination may be NULL.
 *
 * Fails: as devbuf_sort(); READ_ONLY; DEVICE_MISMATCH; TYPE_MISMATCH or SHAPE_MISMATCH for a
 * destination that cannot take its result; INVALID_ARGUMENT if the two overlap.
 */
DEVBUF_API devbuf_status_t devbuf_sort_into(devbuf_t *values, devbuf_t *indices, const devbuf_t *a,
                                            int64_t axis, bool descending);

/**
 * The first `k` of the sort, which with `largest` is descending. So NaN is the largest.
 *
 * Ownership: release each output with devbuf_release().
 * Fails: as devbuf_sort(); OUT_OF_RANGE for a `k` beyond the extent.
 */
DEVBUF_API devbuf_status_t devbuf_top_k(const devbuf_t *a, int64_t axis, size_t k, bool largest,
                                        devbuf_t **values, devbuf_t **indices);

/**
 * Writes what devbuf_top_k() would give. Either destination may be NULL.
 *
 * Fails: as devbuf_top_k() and devbuf_sort_into().
 */
DEVBUF_API devbuf_status_t devbuf_top_k_into(devbuf_t *values, devbuf_t *indices, const devbuf_t *a,
                                             int64_t axis, size_t k, bool largest);

/**
 * Sorts `keys` in place, and moves the rows of each of the `count` `values`, of any type, with
 * them.
 *
 * Fails: READ_ONLY; DEVICE_MISMATCH; RANK_MISMATCH unless `keys` has rank 1; SHAPE_MISMATCH for
 * values without one row for each key; INVALID_ARGUMENT if any two overlap.
 */
DEVBUF_API devbuf_status_t devbuf_sort_by_key(devbuf_t *keys, size_t count, devbuf_t *const *values,
                                              bool descending);

/**
 * For each of `values`, the first index at which it could be inserted into the ascending `sorted`,
 * or with `right` the last. If `sorted` is not sorted, each is some index up to its length.
 *
 * Ownership: release `*out` with devbuf_release().
 * Fails: DEVICE_MISMATCH; RANK_MISMATCH unless `sorted` has rank 1; TYPE_MISMATCH unless both have
 * one type.
 */
DEVBUF_API devbuf_status_t devbuf_search_sorted(const devbuf_t *sorted, const devbuf_t *values,
                                                bool right, devbuf_t **out);

/**
 * Writes to `dst` what devbuf_search_sorted() would give.
 *
 * Fails: as devbuf_search_sorted(); READ_ONLY; TYPE_MISMATCH or SHAPE_MISMATCH if `dst` cannot take
 * the result.
 */
DEVBUF_API devbuf_status_t devbuf_search_sorted_into(devbuf_t *dst, const devbuf_t *sorted,
                                                     const devbuf_t *values, bool right);

/**
 * The distinct elements in ascending order. All NaNs count as one and so do both zeros, of which
 * the first in row-major order is kept. `counts` says how often each occurs. `inverse` has the
 * shape of `a`, and says where in `values` each element is. Those two may be NULL.
 *
 * Ownership: release each output with devbuf_release().
 * Waits: for work on `a`, to learn the size.
 */
DEVBUF_API devbuf_status_t devbuf_unique(const devbuf_t *a, devbuf_t **values, devbuf_t **counts,
                                         devbuf_t **inverse);

DEVBUF_END_DECLS_

#endif
