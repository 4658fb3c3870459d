/* Gather on a device. */
#ifndef DEVBUF_VK_OPS_GATHER_H
#define DEVBUF_VK_OPS_GATHER_H

#include "vk/gpu.h"

devbuf_status_t run_gather(gpu_t *gpu, const gather_t *gather);

#endif
