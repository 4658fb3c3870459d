/* The kernels in portable C, for whatever the compiler's baseline is. */
#include "host/kernels/level.h"

enum {
    F16_SIGN = 0x8000,
    F16_INFINITY = 0x7C00,
    F16_QUIET_BIT = 0x200,
    F16_LOWEST_NORMAL = 0x400,
    EXTRA_DIGITS = 13,         /* that f32 has over f16 */
    REBIAS = (127 - 15) << 23, /* turns an f16 exponent into an f32 one */
};

TEMPLATE float f16_to_f32(uint32_t bits) {
    const uint32_t absolute = bits & ~(uint32_t)F16_SIGN;
    const uint32_t shifted = absolute << EXTRA_DIGITS;
    const uint32_t subnormal = f32_to_bits((float)(int32_t)absolute * 0x1p-24F);
    uint32_t result = absolute < F16_LOWEST_NORMAL ? subnormal : shifted + REBIAS;
    result |= absolute >= F16_INFINITY ? F32_INFINITY : 0;
    result |= absolute > F16_INFINITY ? F32_QUIET_BIT : 0;
    return f32_from_bits((bits & F16_SIGN) << 16 | result);
}

TEMPLATE uint16_t f32_to_f16(float value) {
    const float absolute = fabsf(value);
    const uint32_t bits = f32_to_bits(absolute);
    const uint32_t kept = bits >> EXTRA_DIGITS;
    const uint32_t normal = (bits - REBIAS + 0xFFF + (kept & 1)) >> EXTRA_DIGITS;
    /* The last digit of 0.5 is worth f16's lowest subnormal, so this addition does the rounding. */
    const uint32_t subnormal = f32_to_bits(absolute + 0.5F) - f32_to_bits(0.5F);
    uint32_t result = absolute < 0x1p-14F ? subnormal : normal;
    result = absolute < 0x1p16F ? result : F16_INFINITY;
    result |= isnan(value) ? F16_QUIET_BIT | (kept & (F16_QUIET_BIT - 1)) : 0;
    return (uint16_t)((f32_to_bits(value) >> 16 & F16_SIGN) | result);
}

static void widen_f16(float *dst, const uint16_t *src, int64_t count) {
    VECTORISE
    for (int64_t i = 0; i < count; i++)
        dst[i] = f16_to_f32(src[i]);
}

static void narrow_to_f16(uint16_t *dst, const float *src, int64_t count) {
    VECTORISE
    for (int64_t i = 0; i < count; i++)
        dst[i] = f32_to_f16(src[i]);
}

void kernels_install_scalar(kernel_table_t *table) {
    install_templates(table);
}
