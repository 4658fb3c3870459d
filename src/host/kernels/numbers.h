/* Exact conversions of one number, in forms that compilers vectorise. */
#ifndef DEVBUF_HOST_KERNELS_NUMBERS_H
#define DEVBUF_HOST_KERNELS_NUMBERS_H

#include "host/kernels/template.h"

#include <float.h>
#include <math.h>

/* Whether vector instructions convert between floats and 64-bit integers. */
#if defined(__AVX512DQ__) || defined(__aarch64__)
enum { NATIVE_INT64 = true };
#else
enum { NATIVE_INT64 = false };
#endif

/* Whether conversions between f32 and f64 are known to keep a NaN's sign and payload. */
#if defined(__x86_64__) || defined(__aarch64__)
enum { NATIVE_NAN = true };
#else
enum { NATIVE_NAN = false };
#endif

enum { F32_QUIET_BIT = 1 << 22, F32_INFINITY = 0x7F800000 };

/* ---- Between floats ---- */

TEMPLATE float quieted(float value) {
    return f32_from_bits(f32_to_bits(value) | (F32_QUIET_BIT & mask_32(isnan(value))));
}

TEMPLATE float bf16_to_f32(uint16_t bits) {
    return f32_from_bits((uint32_t)bits << 16);
}

TEMPLATE uint16_t f32_to_bf16(float value) {
    const uint32_t bits = f32_to_bits(value);
    const uint32_t nan = mask_32(isnan(value));
    const uint32_t rounding = 0x7FFF + (bits >> 16 & 1);
    return (uint16_t)(((bits | (F32_QUIET_BIT & nan)) + (rounding & ~nan)) >> 16);
}

/* A small float has less range than f32: f16, and those of 8 bits. */
typedef struct {
    uint32_t extra_digits; /* that f32 has over it */
    uint32_t rebias;       /* turns its exponent into that of an f32 */
    uint32_t sign_shift;   /* from its sign bit to that of an f32 */
    uint32_t beyond;       /* the first magnitude that is not finite: infinity, or the only NaN */
    float lowest_normal;
} small_format_t;

TEMPLATE small_format_t small_format(devbuf_type_t type) {
    const type_info_t *info = traits(type);
    const uint32_t rebias = (128U - (1U << (info->exponent_bits - 1))) << 23;
    const uint32_t sign = 1U << (8 * info->size - 1);
    return (small_format_t){24U - info->precision, rebias, 32U - 8 * info->size,
                            sign - (info->has_infinity ? 1U << (info->precision - 1) : 1),
                            f32_from_bits(rebias + (1U << 23))};
}

TEMPLATE float small_to_f32(uint32_t bits, devbuf_type_t type) {
    const small_format_t format = small_format(type);
    const int32_t absolute = (int32_t)(bits & (uint32_t)INT32_MAX >> format.sign_shift);
    const float normal = f32_from_bits(((uint32_t)absolute << format.extra_digits) + format.rebias);
    /* Read as a normal number, a subnormal has a leading one too many, and half its worth. */
    const float subnormal = 2 * normal - format.lowest_normal;
    uint32_t result = f32_to_bits(MIN(normal, subnormal));
    const uint32_t is_special = mask_32(absolute >= (int32_t)format.beyond);
    if (traits(type)->has_infinity)
        result |= (F32_INFINITY & is_special) |
                  (F32_QUIET_BIT & mask_32(absolute > (int32_t)format.beyond));
    else
        result = (result & ~is_special) | ((F32_INFINITY | F32_QUIET_BIT) & is_special);
    return f32_from_bits((bits << format.sign_shift & ~(uint32_t)INT32_MAX) | result);
}

TEMPLATE uint32_t f32_to_small(float value, devbuf_type_t type) {
    const small_format_t format = small_format(type);
    const float absolute = fabsf(value);
    const uint32_t bits = f32_to_bits(absolute), kept = bits >> format.extra_digits;
    const uint32_t rounding = (1U << (format.extra_digits - 1)) - 1 + (kept & 1);
    const int32_t normal = (int32_t)((bits - format.rebias + rounding) >> format.extra_digits);
    /* The last digit of this is worth the lowest subnormal, so the addition does the rounding. */
    const float anchor = format.lowest_normal * (float)(1 << format.extra_digits);
    const uint32_t subnormal = f32_to_bits(absolute + anchor) - f32_to_bits(anchor);
    const uint32_t is_subnormal = mask_32(absolute < format.lowest_normal);
    const uint32_t payload =
        (kept | F32_QUIET_BIT >> format.extra_digits) & 0x7FFFFFU >> format.extra_digits;
    return (subnormal & is_subnormal) |
           ((uint32_t)MIN(normal, (int32_t)format.beyond) & ~is_subnormal) |
           (payload & mask_32(traits(type)->has_infinity && isnan(value))) |
           (f32_to_bits(value) & ~(uint32_t)INT32_MAX) >> format.sign_shift;
}

TEMPLATE double f32_to_f64(float value) {
    if (NATIVE_NAN || !isnan(value))
        return (double)value;
    const uint64_t bits = f32_to_bits(value);
    return f64_from_bits(bits >> 31 << 63 | UINT64_C(0xFFF) << 51 | (bits & 0x7FFFFF) << 29);
}

TEMPLATE float f64_to_f32(double value) {
    if (NATIVE_NAN || !isnan(value))
        return (float)value;
    const uint64_t bits = f64_to_bits(value);
    return f32_from_bits((uint32_t)(bits >> 63 << 31 | (bits >> 29 & 0x7FFFFF)) | F32_INFINITY |
                         F32_QUIET_BIT);
}

/* ---- Rounding to odd ----
 * Where a value reaches its type in two steps, the first must not round to nearest as well. It
 * clears low bits instead, and sets the bit above them if any was set. With two bits to spare, the
 * second step then rounds as it would have rounded the value itself. */

TEMPLATE uint32_t round_to_odd_32(uint32_t bits, uint32_t low) {
    return (bits | ((bits & low) + low)) & ~low;
}

TEMPLATE uint64_t round_to_odd_64(uint64_t bits, uint64_t low) {
    return (bits | ((bits & low) + low)) & ~low;
}

/* Keeps 13 digits: two more than f16 has, and few enough to be exact among bf16's subnormals. */
TEMPLATE float f64_to_odd_f32(double value) {
    return f64_to_f32(f64_from_bits(round_to_odd_64(f64_to_bits(value), (UINT64_C(1) << 40) - 1)));
}

TEMPLATE float int32_to_odd_f32(uint32_t bits, bool is_signed) {
    const bool fits = (is_signed ? bits + (1U << 23) : bits) >> 24 == 0;
    const uint32_t exact = round_to_odd_32(bits, 0xFF & mask_32(!fits));
    return is_signed ? (float)(int32_t)exact : (float)exact;
}

/* ---- From 64-bit integers ---- */

TEMPLATE double int64_to_f64(uint64_t bits, bool is_signed) {
    if (NATIVE_INT64)
        return is_signed ? (double)(int64_t)bits : (double)bits;
    /* Each half becomes the fraction of a power of two. Only the last addition rounds. */
    const uint64_t biased = is_signed ? bits ^ UINT64_C(1) << 63 : bits;
    const double high = f64_from_bits(f64_to_bits(0x1p84) | biased >> 32);
    const double low = f64_from_bits(f64_to_bits(0x1p52) | (bits & UINT32_MAX));
    return high - (0x1p84 + 0x1p52 + (is_signed ? 0x1p63 : 0)) + low;
}

TEMPLATE double int64_to_odd_f64(uint64_t bits, bool is_signed) {
    const bool fits = (is_signed ? bits + (UINT64_C(1) << 52) : bits) >> 53 == 0;
    return int64_to_f64(round_to_odd_64(bits, 0x7FF & mask_64(!fits)), is_signed);
}

TEMPLATE float int64_to_f32(uint64_t bits, bool is_signed) {
    if (NATIVE_INT64)
        return is_signed ? (float)(int64_t)bits : (float)bits;
    return (float)int64_to_odd_f64(bits, is_signed);
}

/* ---- To integers: drop the fraction, saturate, and give 0 for NaN ---- */

TEMPLATE uint64_t highest_of(devbuf_type_t type) {
    return UINT64_MAX >> (64 - traits(type)->precision);
}

/* The power of two after the type's highest value. */
TEMPLATE double limit_of(devbuf_type_t type) {
    return (double)highest_of(type) + 1;
}

/* For types of 8 and 16 bits. Floats of one sign are ordered as their bits are. */
TEMPLATE int32_t f32_to_short_int(float value, devbuf_type_t type) {
    const uint32_t bits = f32_to_bits(value);
    const int32_t highest = (int32_t)highest_of(type);
    if (!is_signed_type(type)) {
        const int32_t number = (int32_t)(bits & mask_32(value > 0));
        const int32_t top = (int32_t)f32_to_bits((float)highest);
        return (int32_t)f32_from_bits((uint32_t)MIN(number, top));
    }
    const int32_t absolute = (int32_t)(bits & INT32_MAX & mask_32(!isnan(value)));
    const int32_t top = (int32_t)f32_to_bits((float)limit_of(type));
    const uint32_t clamped = (uint32_t)MIN(absolute, top);
    const int32_t whole = (int32_t)f32_from_bits((bits & ~(uint32_t)INT32_MAX) | clamped);
    return MIN(whole, highest);
}

/* For types of up to 32 bits. */
TEMPLATE uint32_t f32_to_int32(float value, devbuf_type_t type) {
    if (traits(type)->size < 4)
        return (uint32_t)f32_to_short_int(value, type);
    const uint32_t bits = f32_to_bits(value);
    const float limit = (float)limit_of(type);
    if (type == DEVBUF_U32)
        return (uint32_t)f32_from_bits(bits & mask_32(value > 0) & mask_32(value < limit)) |
               mask_32(value >= limit);
    return (uint32_t)(int32_t)f32_from_bits(bits & mask_32(fabsf(value) < limit)) |
           (mask_32(fabsf(value) >= limit) & (INT32_MAX + (bits >> 31)));
}

/* For types of up to 32 bits. */
TEMPLATE uint32_t f64_to_int32(double value, devbuf_type_t type) {
    const uint64_t bits = f64_to_bits(value);
    if (traits(type)->size < 4) /* f32 has digits enough, if the others are cut and not rounded */
        return f32_to_int32((float)f64_from_bits(bits >> 29 << 29 | mask_64(isnan(value))), type);
    const double highest = (double)highest_of(type);
    const double lowest = is_signed_type(type) ? -limit_of(type) : 0;
    const uint64_t clamped = (bits & mask_64(value > lowest) & mask_64(value < highest)) |
                             (f64_to_bits(lowest) & mask_64(value <= lowest)) |
                             (f64_to_bits(highest) & mask_64(value >= highest));
    return is_signed_type(type) ? (uint32_t)(int32_t)f64_from_bits(clamped)
                                : (uint32_t)f64_from_bits(clamped);
}

/* For values in the type's range. */
TEMPLATE uint64_t truncate_to_int64(double value, bool is_signed) {
    if (NATIVE_INT64)
        return is_signed ? (uint64_t)(int64_t)value : (uint64_t)value;
    const uint64_t bits = f64_to_bits(value);
    const uint64_t shift = 1023 + 63 - (bits >> 52 & 0x7FF);
    const uint64_t digits = (bits << 11 | UINT64_C(1) << 63) & mask_64(fabs(value) >= 1);
    const uint64_t negative = is_signed ? -(bits >> 63) : 0;
    return (digits >> (shift & 63) ^ negative) - negative;
}

TEMPLATE uint64_t f64_to_int64(double value, devbuf_type_t type) {
    const uint64_t bits = f64_to_bits(value);
    const double limit = limit_of(type);
    if (type == DEVBUF_U64) {
        const double inside = f64_from_bits(bits & mask_64(value > 0) & mask_64(value < limit));
        return truncate_to_int64(inside, false) | mask_64(value >= limit);
    }
    return truncate_to_int64(f64_from_bits(bits & mask_64(fabs(value) < limit)), true) |
           (mask_64(fabs(value) >= limit) & (INT64_MAX + (bits >> 63)));
}

/* For a widened small float. All but its infinities fit in 32 bits, where vectors are longer. */
TEMPLATE uint64_t small_to_int64(float value, devbuf_type_t type) {
    const uint32_t narrow = f32_to_int32(value, DEVBUF_I32), negative = -(narrow >> 31);
    const uint32_t infinite = mask_32(fabsf(value) > FLT_MAX);
    if (type == DEVBUF_U64)
        return (uint64_t)(int64_t)(int32_t)((narrow | infinite) & ~negative);
    const uint32_t low = (narrow & ~infinite) | (infinite & ~negative);
    return (uint64_t)((narrow & infinite) | (negative & ~infinite)) << 32 | low;
}

#endif
