/* Launches shaders built on elementwise.glsl, which walk a loop's rows in vectors. */
#ifndef DEVBUF_VK_OPS_ROWS_H
#define DEVBUF_VK_OPS_ROWS_H

#include "vk/ops/launch.h"

typedef struct {
    module_t module;
    uint32_t operation;
    const devbuf_scalar_t *scalar; /* or NULL; also the value of an operand with no allocation */
} row_kernel_t;

devbuf_status_t run_rows(gpu_t *gpu, const row_kernel_t *kernel, const loop_t *loop);

#endif
