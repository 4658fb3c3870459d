/* The kernels for AVX2 with F16C and FMA. */
#include "host/kernels/level.h"

#include <immintrin.h>

enum { LANES = 8 };

static void widen_f16(float *dst, const uint16_t *src, int64_t count) {
    int64_t i = 0;
    for (; i + LANES <= count; i += LANES)
        _mm256_storeu_ps(dst + i, _mm256_cvtph_ps(_mm_loadu_si128((const void *)(src + i))));
    for (; i < count; i++)
        dst[i] = _cvtsh_ss(src[i]);
}

static void narrow_to_f16(uint16_t *dst, const float *src, int64_t count) {
    int64_t i = 0;
    for (; i + LANES <= count; i += LANES)
        _mm_storeu_si128((void *)(dst + i),
                         _mm256_cvtps_ph(_mm256_loadu_ps(src + i), _MM_FROUND_TO_NEAREST_INT));
    for (; i < count; i++)
        _mm_storeu_si16(dst + i, _mm_cvtps_ph(_mm_load_ss(src + i), _MM_FROUND_TO_NEAREST_INT));
}

static void stream(void *dst, const void *src, int64_t bytes) {
    for (int64_t i = 0; i < bytes; i += (int64_t)sizeof(__m256i))
        _mm256_stream_si256((void *)((uint8_t *)dst + i),
                            _mm256_loadu_si256((const void *)((const uint8_t *)src + i)));
}

static void finish_streaming(void) {
    _mm_sfence();
}

void kernels_install_avx2(kernel_table_t *table) {
    install_templates(table);
    table->stream = stream;
    table->finish_streaming = finish_streaming;
}
