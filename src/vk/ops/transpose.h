/* Casts whose source is dense along another axis than their destination. */
#ifndef DEVBUF_VK_OPS_TRANSPOSE_H
#define DEVBUF_VK_OPS_TRANSPOSE_H

#include "vk/ops/launch.h"

/* Whether run_transpose takes this planned cast, whose axes it needs as in `turned`. */
bool plan_transpose(const loop_t *loop, loop_t *turned);
/* Whether such a loop uses most of each tile. */
bool fills_tiles(const loop_t *loop);
devbuf_status_t run_transpose(gpu_t *gpu, const loop_t *loop);

#endif
