/* The built-in kernels: a few modules, specialised into pipelines on first use and kept. */
#ifndef DEVBUF_VK_PIPELINES_H
#define DEVBUF_VK_PIPELINES_H

#include "interface.h"
#include "vk/health.h"

#include <pthread.h>

typedef enum {
#define MODULE(name) MODULE_##name,
#include "modules.h"
#undef MODULE
    MODULE_COUNT
} module_t;

typedef struct {
    uint32_t module;
    uint32_t constants[CONSTANT_COUNT];
} pipeline_key_t;

enum { PIPELINE_BUCKETS = 256 };

typedef struct {
    VkPipelineLayout layout;
    pthread_mutex_t mutex; /* for making one; finding one needs none, as none is ever removed */
    VkShaderModule modules[MODULE_COUNT];
    _Atomic(struct pipeline_s *) buckets[PIPELINE_BUCKETS];
    atomic_uint_least64_t count, hits;
} pipelines_t;

devbuf_status_t pipelines_create(gpu_t *gpu);
void pipelines_destroy(gpu_t *gpu);
devbuf_status_t pipelines_get(gpu_t *gpu, const pipeline_key_t *key, VkPipeline *out);

#endif
