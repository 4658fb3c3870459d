/* sources[0] ? sources[1] : sources[2], for elements of each size. */
#ifndef DEVBUF_HOST_KERNELS_WHERE_H
#define DEVBUF_HOST_KERNELS_WHERE_H

#include "host/kernels/template.h"

/* A c64 may lie at 4 modulo 8. */
typedef uint64_t loose_uint64_t __attribute__((aligned(4)));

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

static void install_where(kernel_table_t *table) {
    kernel_t *const by_size[SIZE_ORDERS] = {where_1, where_2, where_4, where_8, where_16};
    memcpy(table->where, by_size, sizeof by_size);
}

#endif
