/**
 * @file
 * Operations on whole buffers. NAME allocates its result, and NAME_into writes to `dst`.
 *
 * Each takes any view. Where a destination overlaps a source, the result is as if the
 * source had been read first. Nothing moves between devices unless the call says that it may.
 */
#ifndef DEVBUF_OPS_H
#define DEVBUF_OPS_H

#include "buffer.h"

DEVBUF_BEGIN_DECLS_

/**
 * Sets every element to `value`, cast to the buffer's type.
 *
 * Fails: READ_ONLY; NOT_REPRESENTABLE if an integer buffer cannot hold the value exactly, as with
 * 300 or 1.5 for u8.
 */
DEVBUF_API devbuf_status_t devbuf_fill(devbuf_t *dst, const devbuf_scalar_t *value);

/**
 * Copies the elements of `src` to `dst`, bit for bit. They may be on any two devices.
 *
 * Waits: for work on `src`, if the elements leave a Vulkan device.
 * Fails: READ_ONLY; TYPE_MISMATCH or SHAPE_MISMATCH unless both have one type and one shape.
 */
DEVBUF_API devbuf_status_t devbuf_copy(devbuf_t *dst, const devbuf_t *src);

/**
 * Makes a buffer of `type` on the same device, with the elements of `src` converted. The bits are
 * the same on every device, whatever the caller's rounding mode or flush-to-zero setting:
 *
 * - integer to integer extends by the source's sign, then keeps the low bits;
 * - float to integer drops the fraction and saturates, and NaN gives 0;
 * - anything to float rounds once, to nearest with ties to even; overflow gives infinity, and
 *   subnormals and the sign of zero are kept;
 * - NaN to another float keeps its sign and leading payload bits, and becomes quiet;
 * - to bool is whether the value differs from zero, and from bool gives 0 or 1;
 * - complex to real takes the real part, and real to complex adds an imaginary part of +0.
 *
 * Ownership: release `*out` with devbuf_release().
 */
DEVBUF_API devbuf_status_t devbuf_cast(const devbuf_t *src, devbuf_type_t type, devbuf_t **out);

/**
 * Converts the elements of `src` to the type of `dst`, as devbuf_cast() does. They may be on any
 * two devices.
 *
 * Waits: for work on `src`, if the elements leave a Vulkan device.
 * Fails: READ_ONLY; SHAPE_MISMATCH unless both have one shape.
 */
DEVBUF_API devbuf_status_t devbuf_cast_into(devbuf_t *dst, const devbuf_t *src);

/**
 * Computes y += alpha * x for integers, floats and complex numbers. Integers wrap. Floats below
 * 32 bits take alpha as f32, are computed in f32 and are rounded once. The multiply and the add may
 * be fused, and a device may flush subnormals, so unlike a cast the last bit can differ between
 * devices.
 *
 * Fails: READ_ONLY; DEVICE_MISMATCH; TYPE_MISMATCH unless both have one type, other than bool;
 * NOT_REPRESENTABLE if an integer type cannot hold alpha exactly;
 * SHAPE_MISMATCH unless `x` broadcasts to `y` as in NumPy; UNSUPPORTED for a type that
 * devbuf_device_computes() denies.
 */
DEVBUF_API devbuf_status_t devbuf_axpy(devbuf_t *y, const devbuf_scalar_t *alpha,
                                       const devbuf_t *x);

/**
 * Makes a writable value of its own with the elements of `src`, dense in `order`. If `src` has that
 * order already, the copy is put off until either is written, wherever devbuf_share() would.
 * Like a copy on write, it keeps the kind of memory and the label.
 *
 * Ownership: release `*out` with devbuf_release().
 */
DEVBUF_API devbuf_status_t devbuf_contiguous(const devbuf_t *src, devbuf_order_t order,
                                             devbuf_t **out);

/**
 * Joins one or more buffers along an axis, in a new buffer. Parts may be empty.
 *
 * Ownership: release `*out` with devbuf_release().
 * Fails: BAD_AXIS; DEVICE_MISMATCH, TYPE_MISMATCH, RANK_MISMATCH or SHAPE_MISMATCH unless the parts
 * differ only in their extent along `axis`; INVALID_ARGUMENT for no parts; TOO_LARGE.
 */
DEVBUF_API devbuf_status_t devbuf_concat(size_t count, devbuf_t *const *parts, int64_t axis,
                                         devbuf_t **out);

/**
 * Makes a buffer with one more axis, as long as `axis` of `src`, at position `new_axis` of the
 * result. It holds `src` where the indices on those two axes agree, and zero elsewhere.
 *
 * Ownership: release `*out` with devbuf_release().
 * Fails: BAD_AXIS; INVALID_ARGUMENT if `src` has rank DEVBUF_MAX_RANK; TOO_LARGE.
 */
DEVBUF_API devbuf_status_t devbuf_embed_diagonal(const devbuf_t *src, int64_t axis,
                                                 int64_t new_axis, devbuf_t **out);

/**
 * Copies the lower triangle of the last two axes, where column - row <= `k`, to a new buffer that
 * is zero elsewhere. Leading axes are a batch.
 *
 * Ownership: release `*out` with devbuf_release().
 * Fails: RANK_MISMATCH below rank 2.
 */
DEVBUF_API devbuf_status_t devbuf_tril(const devbuf_t *src, int64_t k, devbuf_t **out);

/**
 * As devbuf_tril(), for the upper triangle, where column - row >= `k`.
 *
 * Ownership: release `*out` with devbuf_release().
 * Fails: RANK_MISMATCH below rank 2.
 */
DEVBUF_API devbuf_status_t devbuf_triu(const devbuf_t *src, int64_t k, devbuf_t **out);

DEVBUF_END_DECLS_

#endif
