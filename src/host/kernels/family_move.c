/* Copies, fills, reversals, gathers and scatters: whatever moves elements without reading them. */
#include "host/kernels/move.h"
#include "host/kernels/move_element.h"

/* For a stride that is a constant. */
TEMPLATE void move_to_dense(int64_t size, void *restrict dst, const void *restrict src,
                            int64_t src_stride, int64_t count) {
    VECTORISE
    for (int64_t i = 0; i < count; i++)
        move_element(size, dst, i, src, i * src_stride);
}

TEMPLATE void move_row(int64_t size, void *dst, int64_t dst_stride, const void *src,
                       int64_t src_stride, int64_t count) {
    if (dst_stride == 1 && src_stride == 1) {
        if (dst != src)
            memcpy(dst, src, (size_t)(count * size));
    } else if (dst_stride == 1 && src_stride == 0) {
        if (size == 1)
            memset(dst, *(const uint8_t *)src, (size_t)count);
        else
            move_to_dense(size, dst, src, 0, count);
    } else if (dst_stride == 1 && src_stride == -1) {
        move_to_dense(size, dst, src, -1, count);
    } else if (dst_stride == 1 && src_stride == 2 && size <= 8) {
        move_to_dense(size, dst, src, 2, count);
    } else if (dst != src || dst_stride != src_stride) {
#pragma GCC unroll 4
        for (int64_t i = 0; i < count; i++)
            move_element(size, dst, i * dst_stride, src, i * src_stride);
    }
}

#define DEFINE_MOVER(size)                                                                         \
    static void move_##size(void *dst, int64_t dst_stride, const void *src, int64_t src_stride,    \
                            int64_t count) {                                                       \
        move_row(size, dst, dst_stride, src, src_stride, count);                                   \
    }
FOR_EACH_SIZE(DEFINE_MOVER)
#undef DEFINE_MOVER

#define DEFINE_WHERE(size, word_t, words)                                                          \
    static void where_##size(void *dst, const void *const *sources, int64_t count,                 \
                             const void *parameter) {                                              \
        (void)parameter;                                                                           \
        const uint8_t *condition = sources[0];                                                     \
        const word_t *a = sources[1], *b = sources[2];                                             \
        VECTORISE                                                                                  \
        for (int64_t i = 0; i < count; i++) {                                                      \
            const word_t mask = (word_t)mask_64(condition[i] != 0);                                \
            for (int64_t at = i * (words); at < (i + 1) * (words); at++)                           \
                ((word_t *)dst)[at] = (word_t)((a[at] & mask) | (b[at] & ~mask));                  \
        }                                                                                          \
    }
DEFINE_WHERE(1, uint8_t, 1)
DEFINE_WHERE(2, uint16_t, 1)
DEFINE_WHERE(4, uint32_t, 1)
DEFINE_WHERE(8, loose_uint64_t, 1)
DEFINE_WHERE(16, uint64_t, 2)
#undef DEFINE_WHERE

#if defined(__AVX2__)
#include <immintrin.h>

static void stream(void *dst, const void *src, int64_t bytes) {
#if defined(__AVX512F__)
    for (int64_t i = 0; i < bytes; i += (int64_t)sizeof(__m512i))
        _mm512_stream_si512((void *)((uint8_t *)dst + i),
                            _mm512_loadu_si512((const uint8_t *)src + i));
#else
    for (int64_t i = 0; i < bytes; i += (int64_t)sizeof(__m256i))
        _mm256_stream_si256((void *)((uint8_t *)dst + i),
                            _mm256_loadu_si256((const void *)((const uint8_t *)src + i)));
#endif
}

static void finish_streaming(void) {
    _mm_sfence();
}
#endif

#define LIST_MOVER(size) move_##size,
#define LIST_WHERE(size) where_##size,
const movers_t AT_LEVEL(movers) = {
    .move = {FOR_EACH_SIZE(LIST_MOVER)},
    .where = {FOR_EACH_SIZE(LIST_WHERE)},
#if defined(__AVX2__) /* AArch64's cores notice long runs of stores, and bypass the caches unasked \
                       */
    .stream = stream,
    .finish_streaming = finish_streaming,
#endif
};
