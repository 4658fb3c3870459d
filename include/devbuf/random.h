/**
 * @file
 * Random numbers, made where the buffer lives by Philox4x32-10.
 *
 * An element's value depends on the state and its row-major position alone: not on the layout, the
 * threads or the device, except for the last bits of a normal number. docs/random.md gives the
 * formula of each stream, which no release will change.
 */
#ifndef DEVBUF_RANDOM_H
#define DEVBUF_RANDOM_H

#include "buffer.h"

DEVBUF_BEGIN_DECLS_

/**
 * A place in a stream, such as `{.seed = 42}`. A call advances `counter` by an amount that only its
 * type and length decide, and a call that fails leaves it alone.
 */
typedef struct devbuf_random_s {
    uint64_t seed;    /**< Philox's key */
    uint64_t counter; /**< the low half of Philox's counter */
} devbuf_random_t;

/**
 * Fills integers with random bits. For u32, element i is word i % 4 of block `counter` + i / 4.
 *
 * Fails: READ_ONLY; TYPE_MISMATCH unless `dst` holds integers.
 */
DEVBUF_API devbuf_status_t devbuf_random_bits(devbuf_t *dst, devbuf_random_t *random);

/**
 * Fills integers or floats with numbers from `low` up to but never `high`: integers without bias,
 * floats rounded down. For integers `high` may be one above the type's maximum. No type needs a
 * feature of the device.
 *
 * Fails: READ_ONLY; TYPE_MISMATCH; NOT_REPRESENTABLE for an end that the type cannot hold;
 * INVALID_ARGUMENT if no value of the type lies in the range.
 */
DEVBUF_API devbuf_status_t devbuf_random_uniform(devbuf_t *dst, devbuf_random_t *random,
                                                 const devbuf_scalar_t *low,
                                                 const devbuf_scalar_t *high);

/**
 * Fills floats with normally distributed numbers. Floats below 32 bits are rounded from f32.
 *
 * Fails: READ_ONLY; TYPE_MISMATCH; INVALID_ARGUMENT for a negative deviation, or a parameter that
 * is not finite; NOT_REPRESENTABLE if it is beyond the type; UNSUPPORTED for f64 without FLOAT64.
 */
DEVBUF_API devbuf_status_t devbuf_random_normal(devbuf_t *dst, devbuf_random_t *random, double mean,
                                                double deviation);

DEVBUF_END_DECLS_

#endif
