/* One open Vulkan device. Each part keeps its own lock; a thread that needs several takes them in
 * the order staging, pool, queue. */
#ifndef DEVBUF_VK_GPU_H
#define DEVBUF_VK_GPU_H

#include "backend/backend.h"
#include "vk/choice.h"
#include "vk/health.h"
#include "vk/pipelines.h"
#include "vk/pool.h"
#include "vk/programs.h"
#include "vk/queue.h"
#include "vk/staging.h"

struct gpu_s {
    backend_t backend;
    VkDevice device;
    capabilities_t capabilities;
    queue_choice_t families;
    uint32_t memory_types[MEMORY_KINDS];
    bool has_native_f16;

    health_t health;
    queue_t queue;
    pool_t pool;
    staging_t staging;
    pipelines_t pipelines;
};

extern const backend_calls_t gpu_calls;
void gpu_destroy(backend_t *backend);

static inline gpu_t *gpu_of(backend_t *backend) {
    return (gpu_t *)backend;
}

#endif
