/* Kernels that move elements without reading them, for elements of each size. */
#ifndef DEVBUF_HOST_KERNELS_MOVE_H
#define DEVBUF_HOST_KERNELS_MOVE_H

#include "host/kernels/family.h"

/* Copies elements of one size. Strides count elements, and may be zero or negative. */
typedef void mover_t(void *dst, int64_t dst_stride, const void *src, int64_t src_stride,
                     int64_t count);

typedef struct {
    mover_t *move[SIZE_ORDERS];
    /* sources[0], a bool, ? sources[1] : sources[2]. */
    kernel_t *where[SIZE_ORDERS];

    /* Copies to whole cache lines, around the caches. Other threads are sure to see the bytes only
     * after finish_streaming. Both are NULL at a level that has no such stores. */
    void (*stream)(void *dst, const void *src, int64_t bytes);
    void (*finish_streaming)(void);
} movers_t;

DECLARE_FAMILY(movers_t, movers);

static inline mover_t *mover_of_size(int64_t size) {
    return CHOOSE_FAMILY(movers)->move[size_order(size)];
}

#endif
