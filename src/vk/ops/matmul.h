/* Matrix products on a Vulkan device. */
#ifndef DEVBUF_VK_OPS_MATMUL_H
#define DEVBUF_VK_OPS_MATMUL_H

#include "vk/gpu.h"

devbuf_status_t run_matmul(gpu_t *gpu, const matmul_t *matmul);

#endif
