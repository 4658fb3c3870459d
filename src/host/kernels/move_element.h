/* One element of a size that is a constant, moved as bits. */
#ifndef DEVBUF_HOST_KERNELS_MOVE_ELEMENT_H
#define DEVBUF_HOST_KERNELS_MOVE_ELEMENT_H

#include "host/kernels/template.h"

#define FOR_EACH_SIZE(X) X(1) X(2) X(4) X(8) X(16)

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

#endif
