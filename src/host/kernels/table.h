/* The host's innermost loops. Portable C fills the table and a CPU level overwrites it. */
#ifndef DEVBUF_HOST_KERNELS_TABLE_H
#define DEVBUF_HOST_KERNELS_TABLE_H

#include "base/types.h"

enum {
    CACHE_LINE_BYTES = 64,
    SIZE_ORDERS = 5, /* elements have 1, 2, 4, 8 or 16 bytes */
};

static inline int size_order(int64_t size) {
    return __builtin_ctzll((uint64_t)size);
}

/* Computes dense elements from dense sources, in the mode that float_mode_enter sets. A source is
 * either the destination itself or apart from it. */
typedef void kernel_t(void *dst, const void *const *sources, int64_t count, const void *parameter);

/* Copies elements of one size. Strides count elements, and may be zero or negative. */
typedef void mover_t(void *dst, int64_t dst_stride, const void *src, int64_t src_stride,
                     int64_t count);

typedef struct {
    mover_t *move[SIZE_ORDERS];
    /* By destination type, for casts that are not copies. The parameter is the source's type. */
    kernel_t *cast[TYPE_END];
    /* sources[0], a bool, ? sources[1] : sources[2]. */
    kernel_t *where[SIZE_ORDERS];

    /* Copies to whole cache lines, around the caches. Other threads are sure to see the bytes only
     * after finish_streaming. Both are NULL at a level that has no such stores. */
    void (*stream)(void *dst, const void *src, int64_t bytes);
    void (*finish_streaming)(void);
} kernel_table_t;

/* Fills the table for the best level that the CPU and DEVBUF_CPU allow, and names that level. */
const char *kernel_table_fill(kernel_table_t *table);

typedef enum { LEVEL_SCALAR, LEVEL_NEON, LEVEL_AVX2, LEVEL_AVX512 } kernel_level_t;
extern kernel_level_t kernel_level; /* the one that kernel_table_fill chose */

/* One for each level_*.c. */
void kernels_install_scalar(kernel_table_t *table);
void kernels_install_neon(kernel_table_t *table);
void kernels_install_avx2(kernel_table_t *table);
void kernels_install_avx512(kernel_table_t *table);

#endif
