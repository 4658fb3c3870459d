/* Compilers do not vectorise f16 conversions, so each level has its own way through a row. */
#ifndef DEVBUF_HOST_KERNELS_HALVES_H
#define DEVBUF_HOST_KERNELS_HALVES_H

#include "host/kernels/numbers.h"

#if defined(__AVX512BW__) && defined(__AVX512VL__)
#include <immintrin.h>
#define HALF_LANES 16

static __mmask16 first_lanes(int64_t count) {
    return (__mmask16)((1U << count) - 1);
}
#elif defined(__F16C__) && defined(__AVX2__)
#include <immintrin.h>
#define HALF_LANES 8

/* The last vector moves back to end with the row, and converts some elements a second time. */
#define FOR_VECTORS(i, count, statement)                                                           \
    do {                                                                                           \
        int64_t i = 0;                                                                             \
        _Pragma("GCC unroll 4") for (; i + HALF_LANES < (count); i += HALF_LANES)(statement);      \
        i = (count)-HALF_LANES;                                                                    \
        if (i >= 0)                                                                                \
            (statement);                                                                           \
    } while (0)
#elif defined(__aarch64__) && defined(LEVEL_neon)
#include <arm_neon.h>
#define HALF_LANES 4
#else
#define HALF_LANES 1
#endif

TEMPLATE void widen_f16(float *dst, const uint16_t *src, int64_t count) {
#if HALF_LANES == 16 /* AVX-512 */
    int64_t i = 0;
    for (; i + HALF_LANES <= count; i += HALF_LANES)
        _mm512_storeu_ps(dst + i, _mm512_cvtph_ps(_mm256_loadu_si256((const void *)(src + i))));
    if (i < count) {
        const __mmask16 rest = first_lanes(count - i);
        const __m256i halves = _mm256_maskz_loadu_epi16(rest, src + i);
        _mm512_mask_storeu_ps(dst + i, rest, _mm512_cvtph_ps(halves));
    }
#elif HALF_LANES == 8 /* F16C */
    FOR_VECTORS(
        i, count,
        _mm256_storeu_ps(dst + i, _mm256_cvtph_ps(_mm_loadu_si128((const void *)(src + i)))));
    for (int64_t i = 0; i < count && count < HALF_LANES; i++)
        dst[i] = _cvtsh_ss(src[i]);
#elif HALF_LANES == 4 /* NEON */
    int64_t i = 0;
    for (; i + HALF_LANES <= count; i += HALF_LANES)
        vst1q_f32(dst + i, vcvt_f32_f16(vreinterpret_f16_u16(vld1_u16(src + i))));
    for (i = count - count % HALF_LANES; i < count; i++)
        vst1q_lane_f32(dst + i, vcvt_f32_f16(vreinterpret_f16_u16(vld1_dup_u16(src + i))), 0);
#else
    VECTORISE
    for (int64_t i = 0; i < count; i++)
        dst[i] = small_to_f32(src[i], DEVBUF_F16);
#endif
}

static inline void narrow_to_f16(uint16_t *dst, const float *src, int64_t count) {
#if HALF_LANES == 16 /* AVX-512 */
    int64_t i = 0;
    for (; i + HALF_LANES <= count; i += HALF_LANES)
        _mm256_storeu_si256((void *)(dst + i),
                            _mm512_cvtps_ph(_mm512_loadu_ps(src + i), _MM_FROUND_TO_NEAREST_INT));
    if (i < count) {
        const __mmask16 rest = first_lanes(count - i);
        const __m512 floats = _mm512_maskz_loadu_ps(rest, src + i);
        _mm256_mask_storeu_epi16(dst + i, rest, _mm512_cvtps_ph(floats, _MM_FROUND_TO_NEAREST_INT));
    }
#elif HALF_LANES == 8 /* F16C */
    FOR_VECTORS(i, count,
                _mm_storeu_si128((void *)(dst + i), _mm256_cvtps_ph(_mm256_loadu_ps(src + i),
                                                                    _MM_FROUND_TO_NEAREST_INT)));
    for (int64_t i = 0; i < count && count < HALF_LANES; i++)
        _mm_storeu_si16(dst + i, _mm_cvtps_ph(_mm_load_ss(src + i), _MM_FROUND_TO_NEAREST_INT));
#elif HALF_LANES == 4 /* NEON */
    int64_t i = 0;
    for (; i + HALF_LANES <= count; i += HALF_LANES)
        vst1_u16(dst + i, vreinterpret_u16_f16(vcvt_f16_f32(vld1q_f32(src + i))));
    for (; i < count; i++)
        vst1_lane_u16(dst + i, vreinterpret_u16_f16(vcvt_f16_f32(vld1q_dup_f32(src + i))), 0);
#else
    VECTORISE
    for (int64_t i = 0; i < count; i++)
        dst[i] = (uint16_t)f32_to_small(src[i], DEVBUF_F16);
#endif
}

/* Gives a few elements of f16, bf16 or f32, from `first` on, as f32: in `room` unless they are. */
TEMPLATE const float *as_floats(float *room, devbuf_type_t type, const void *elements,
                                int64_t first, int count) {
    if (type == DEVBUF_F32)
        return (const float *)elements + first;
    const uint16_t *halves = (const uint16_t *)elements + first;
#if HALF_LANES >= 8 /* a compiler would widen half a vector, or two at once, through memory */
    if (count == 8 || (HALF_LANES == 8 && count % 8 == 0)) {
#pragma GCC unroll 4
        for (int i = 0; i < count; i += 8) {
            const __m128i narrow = _mm_loadu_si128((const void *)(halves + i));
            const __m256i shifted = _mm256_slli_epi32(_mm256_cvtepu16_epi32(narrow), 16);
            _mm256_storeu_ps(room + i, type == DEVBUF_F16 ? _mm256_cvtph_ps(narrow)
                                                          : _mm256_castsi256_ps(shifted));
        }
        return room;
    }
#endif
    if (type == DEVBUF_F16) {
        widen_f16(room, halves, count);
        return room;
    }
    VECTORISE
    for (int i = 0; i < count; i++)
        room[i] = bf16_to_f32(halves[i]);
    return room;
}

#endif
