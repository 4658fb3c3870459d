/* Reductions on a device, as passes of reduce.comp. */
#ifndef DEVBUF_VK_OPS_REDUCE_H
#define DEVBUF_VK_OPS_REDUCE_H

#include "vk/gpu.h"

devbuf_status_t run_reduction(gpu_t *gpu, const reduction_t *reduction);

#endif
