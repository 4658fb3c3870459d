/* Compilers do not vectorise f16 conversions, so each level has these two for whole rows:
 *
 *     static void widen_f16(float *dst, const uint16_t *src, int64_t count);
 *     static void narrow_to_f16(uint16_t *dst, const float *src, int64_t count); */
#ifndef DEVBUF_HOST_KERNELS_HALVES_H
#define DEVBUF_HOST_KERNELS_HALVES_H

#include "host/kernels/numbers.h"

#if defined(__AVX512BW__) && defined(__AVX512VL__)
#include <immintrin.h>

enum { HALF_LANES = 16 };

static __mmask16 first_lanes(int64_t count) {
    return (__mmask16)((1U << count) - 1);
}

static void widen_f16(float *dst, const uint16_t *src, int64_t count) {
    int64_t i = 0;
    for (; i + HALF_LANES <= count; i += HALF_LANES)
        _mm512_storeu_ps(dst + i, _mm512_cvtph_ps(_mm256_loadu_si256((const void *)(src + i))));
    if (i < count) {
        const __mmask16 rest = first_lanes(count - i);
        const __m256i halves = _mm256_maskz_loadu_epi16(rest, src + i);
        _mm512_mask_storeu_ps(dst + i, rest, _mm512_cvtph_ps(halves));
    }
}

static void narrow_to_f16(uint16_t *dst, const float *src, int64_t count) {
    int64_t i = 0;
    for (; i + HALF_LANES <= count; i += HALF_LANES)
        _mm256_storeu_si256((void *)(dst + i),
                            _mm512_cvtps_ph(_mm512_loadu_ps(src + i), _MM_FROUND_TO_NEAREST_INT));
    if (i < count) {
        const __mmask16 rest = first_lanes(count - i);
        const __m512 floats = _mm512_maskz_loadu_ps(rest, src + i);
        _mm256_mask_storeu_epi16(dst + i, rest, _mm512_cvtps_ph(floats, _MM_FROUND_TO_NEAREST_INT));
    }
}

#elif defined(__F16C__)
#include <immintrin.h>

enum { HALF_LANES = 8 };

static void widen_f16(float *dst, const uint16_t *src, int64_t count) {
    int64_t i = 0;
    for (; i + HALF_LANES <= count; i += HALF_LANES)
        _mm256_storeu_ps(dst + i, _mm256_cvtph_ps(_mm_loadu_si128((const void *)(src + i))));
    for (; i < count; i++)
        dst[i] = _cvtsh_ss(src[i]);
}

static void narrow_to_f16(uint16_t *dst, const float *src, int64_t count) {
    int64_t i = 0;
    for (; i + HALF_LANES <= count; i += HALF_LANES)
        _mm_storeu_si128((void *)(dst + i),
                         _mm256_cvtps_ph(_mm256_loadu_ps(src + i), _MM_FROUND_TO_NEAREST_INT));
    for (; i < count; i++)
        _mm_storeu_si16(dst + i, _mm_cvtps_ph(_mm_load_ss(src + i), _MM_FROUND_TO_NEAREST_INT));
}

#elif defined(__aarch64__) && defined(LEVEL_neon)
#include <arm_neon.h>

enum { HALF_LANES = 4 };

static void widen_f16(float *dst, const uint16_t *src, int64_t count) {
    int64_t i = 0;
    for (; i + HALF_LANES <= count; i += HALF_LANES)
        vst1q_f32(dst + i, vcvt_f32_f16(vreinterpret_f16_u16(vld1_u16(src + i))));
    for (; i < count; i++)
        vst1q_lane_f32(dst + i, vcvt_f32_f16(vreinterpret_f16_u16(vld1_dup_u16(src + i))), 0);
}

static void narrow_to_f16(uint16_t *dst, const float *src, int64_t count) {
    int64_t i = 0;
    for (; i + HALF_LANES <= count; i += HALF_LANES)
        vst1_u16(dst + i, vreinterpret_u16_f16(vcvt_f16_f32(vld1q_f32(src + i))));
    for (; i < count; i++)
        vst1_lane_u16(dst + i, vreinterpret_u16_f16(vcvt_f16_f32(vld1q_dup_f32(src + i))), 0);
}

#else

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

#endif

#endif
