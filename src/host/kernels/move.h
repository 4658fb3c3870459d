/* Copies, fills, reversals, gathers and scatters: whatever moves elements without reading them. */
#ifndef DEVBUF_HOST_KERNELS_MOVE_H
#define DEVBUF_HOST_KERNELS_MOVE_H

#include "host/kernels/template.h"

/* Complex elements move as integers too, and have only the alignment of their parts. */
typedef uint64_t loose_uint64_t __attribute__((aligned(4)));

TEMPLATE void move_element(int64_t size, void *dst, int64_t to, const void *src, int64_t from) {
    switch (size) {
    case 1: ((uint8_t *)dst)[to] = ((const uint8_t *)src)[from]; break;
    case 2: ((uint16_t *)dst)[to] = ((const uint16_t *)src)[from]; break;
    case 4: ((uint32_t *)dst)[to] = ((const uint32_t *)src)[from]; break;
    case 8: ((loose_uint64_t *)dst)[to] = ((const loose_uint64_t *)src)[from]; break;
    default: memcpy((uint8_t *)dst + to * size, (const uint8_t *)src + from * size, (size_t)size);
    }
}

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
    } else if (dst != src || dst_stride != src_stride) {
        for (int64_t i = 0; i < count; i++)
            move_element(size, dst, i * dst_stride, src, i * src_stride);
    }
}

#define FOR_EACH_SIZE(X) X(1) X(2) X(4) X(8) X(16)

#define DEFINE_MOVER(size)                                                                         \
    static void move_##size(void *dst, int64_t dst_stride, const void *src, int64_t src_stride,    \
                            int64_t count) {                                                       \
        move_row(size, dst, dst_stride, src, src_stride, count);                                   \
    }
FOR_EACH_SIZE(DEFINE_MOVER)
#undef DEFINE_MOVER

static void install_movers(kernel_table_t *table) {
#define INSTALL_MOVER(size) table->move[size_order(size)] = move_##size;
    FOR_EACH_SIZE(INSTALL_MOVER)
#undef INSTALL_MOVER
}

#endif
