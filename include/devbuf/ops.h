/**
 * @file
 * Operations on whole buffers. NAME allocates its result, and NAME_into writes to `dst`.
 *
 * Each takes any offset and length. Where a destination overlaps a source, the result is as if the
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
 * - NaN to another float keeps its sign and leading payload bits, and becomes quiet.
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
 * Computes y += alpha * x for f16, bf16, f32 or f64. The two 16-bit types take alpha as f32, are
 * computed in f32 and are rounded once. The multiply and the add may be fused, and a device may
 * flush subnormals, so unlike a cast the last bit can differ between devices.
 *
 * Fails: READ_ONLY; DEVICE_MISMATCH; TYPE_MISMATCH unless both have the same float type;
 * SHAPE_MISMATCH unless `x` broadcasts to `y` as in NumPy; UNSUPPORTED for a type that
 * devbuf_device_computes() denies.
 */
DEVBUF_API devbuf_status_t devbuf_axpy(devbuf_t *y, const devbuf_scalar_t *alpha,
                                       const devbuf_t *x);

DEVBUF_END_DECLS_

#endif
