/* Which kernel multiplies matrices of a shape, and in what blocks. */
#ifndef DEVBUF_VK_OPS_MATMUL_KERNELS_H
#define DEVBUF_VK_OPS_MATMUL_KERNELS_H

#include "matmul_interface.h"
#include "vk/gpu.h"

typedef struct {
    module_t module;
    int64_t block[AXIS_BATCH]; /* along the inner axis, what the block's threads take in one step */
    uint32_t shape, blocks_per_group;
    uint32_t modes[LOOP_MAX_OPERANDS];
    uint32_t subgroup_threads; /* 0 where they do not matter */
    int64_t chunks; /* into which to split the sums, so that the device has enough to do */
} matmul_kernel_t;

/* The axis that a or b has besides the inner one. */
static inline size_t outer_axis(size_t operand) {
    return operand == MATMUL_A ? AXIS_ROWS : AXIS_COLUMNS;
}

/* May transpose the product. An `a` without memory stands for ones, and b may then have rows. */
matmul_kernel_t choose_matmul_kernel(const gpu_t *gpu, matmul_t *matmul);

/* How dst, or what stands in for it, takes vectors of sums. */
uint32_t matmul_store_mode(const matmul_t *matmul);

int64_t matmul_block_count(const matmul_kernel_t *kernel, const matmul_t *matmul);

#endif
