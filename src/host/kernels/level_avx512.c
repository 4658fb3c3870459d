/* The kernels for AVX-512 F, BW, DQ and VL, installed over those for AVX2. */
#include "host/kernels/level.h"

#include <immintrin.h>

enum { LANES = 16 };

static __mmask16 first_lanes(int64_t count) {
    return (__mmask16)((1U << count) - 1);
}

static void widen_f16(float *dst, const uint16_t *src, int64_t count) {
    int64_t i = 0;
    for (; i + LANES <= count; i += LANES)
        _mm512_storeu_ps(dst + i, _mm512_cvtph_ps(_mm256_loadu_si256((const void *)(src + i))));
    if (i < count) {
        const __mmask16 rest = first_lanes(count - i);
        const __m256i halves = _mm256_maskz_loadu_epi16(rest, src + i);
        _mm512_mask_storeu_ps(dst + i, rest, _mm512_cvtph_ps(halves));
    }
}

static void narrow_to_f16(uint16_t *dst, const float *src, int64_t count) {
    int64_t i = 0;
    for (; i + LANES <= count; i += LANES)
        _mm256_storeu_si256((void *)(dst + i),
                            _mm512_cvtps_ph(_mm512_loadu_ps(src + i), _MM_FROUND_TO_NEAREST_INT));
    if (i < count) {
        const __mmask16 rest = first_lanes(count - i);
        const __m512 floats = _mm512_maskz_loadu_ps(rest, src + i);
        _mm256_mask_storeu_epi16(dst + i, rest, _mm512_cvtps_ph(floats, _MM_FROUND_TO_NEAREST_INT));
    }
}

static void stream(void *dst, const void *src, int64_t bytes) {
    for (int64_t i = 0; i < bytes; i += CACHE_LINE_BYTES)
        _mm512_stream_si512((void *)((uint8_t *)dst + i),
                            _mm512_loadu_si512((const uint8_t *)src + i));
}

void kernels_install_avx512(kernel_table_t *table) {
    install_templates(table);
    table->stream = stream;
}
