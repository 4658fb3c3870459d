/* Copies, fills, reversals, gathers and scatters: whatever moves elements without reading them. */
#ifndef DEVBUF_HOST_KERNELS_MOVE_H
#define DEVBUF_HOST_KERNELS_MOVE_H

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
    } else if (dst != src || dst_stride != src_stride) {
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

static void install_movers(kernel_table_t *table) {
#define INSTALL_MOVER(size) table->move[size_order(size)] = move_##size;
    FOR_EACH_SIZE(INSTALL_MOVER)
#undef INSTALL_MOVER
}

#endif
