#include "vk/pipelines.h"

#include "base/error.h"
#include "vk/gpu.h"

#include <stdlib.h>
#include <string.h>

#define MODULE(name)                                                                               \
    extern const uint32_t spirv_##name[];                                                          \
    extern const size_t spirv_##name##_bytes;
#include "modules.h"
#undef MODULE

static const struct {
    const uint32_t *code;
    const size_t *bytes;
} embedded[MODULE_COUNT] = {
#define MODULE(name) {spirv_##name, &spirv_##name##_bytes},
#include "modules.h"
#undef MODULE
};

typedef struct pipeline_s {
    struct pipeline_s *next;
    pipeline_key_t key;
    VkPipeline pipeline;
} pipeline_t;

devbuf_status_t pipelines_create(gpu_t *gpu) {
    const VkPushConstantRange push = {VK_SHADER_STAGE_COMPUTE_BIT, 0,
                                      PUSH_WORDS * sizeof(uint32_t)};
    const VkPipelineLayoutCreateInfo info = {.sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
                                             .pushConstantRangeCount = 1,
                                             .pPushConstantRanges = &push};
    VkPipelineLayout layout;
    TRY(VULKAN(gpu, CreatePipelineLayout, gpu->device, &info, NULL, &layout));
    gpu->pipelines.layout = layout;
    return DEVBUF_OK;
}

void pipelines_destroy(gpu_t *gpu) {
    pipelines_t *pipelines = &gpu->pipelines;
    for (size_t i = 0; i < PIPELINE_BUCKETS; i++) {
        for (pipeline_t *entry = atomic_load(&pipelines->buckets[i]), *next; entry; entry = next) {
            next = entry->next;
            vk.DestroyPipeline(gpu->device, entry->pipeline, NULL);
            free(entry);
        }
    }
    for (size_t i = 0; i < MODULE_COUNT; i++)
        vk.DestroyShaderModule(gpu->device, pipelines->modules[i], NULL);
    vk.DestroyPipelineLayout(gpu->device, pipelines->layout, NULL);
}

static size_t bucket_of(const pipeline_key_t *key) {
    uint32_t hash = key->module;
    for (size_t i = 0; i < CONSTANT_COUNT; i++)
        hash = hash * 31 + key->constants[i];
    return (hash ^ hash >> 16) % PIPELINE_BUCKETS;
}

static pipeline_t *find(pipelines_t *pipelines, const pipeline_key_t *key) {
    pipeline_t *entry = atomic_load(&pipelines->buckets[bucket_of(key)]);
    while (entry && memcmp(&entry->key, key, sizeof *key) != 0)
        entry = entry->next;
    return entry;
}

static devbuf_status_t load_module(gpu_t *gpu, uint32_t index) {
    if (gpu->pipelines.modules[index])
        return DEVBUF_OK;
    const VkShaderModuleCreateInfo info = {.sType = VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO,
                                           .codeSize = *embedded[index].bytes,
                                           .pCode = embedded[index].code};
    VkShaderModule module;
    TRY(VULKAN(gpu, CreateShaderModule, gpu->device, &info, NULL, &module));
    gpu->pipelines.modules[index] = module;
    return DEVBUF_OK;
}

static devbuf_status_t compile(gpu_t *gpu, const pipeline_key_t *key, VkPipeline *pipeline) {
    TRY(load_module(gpu, key->module));
    VkSpecializationMapEntry entries[CONSTANT_COUNT];
    for (uint32_t id = 0; id < CONSTANT_COUNT; id++)
        entries[id] = (VkSpecializationMapEntry){id, id * 4, sizeof(uint32_t)};
    const VkSpecializationInfo constants = {CONSTANT_COUNT, entries, sizeof key->constants,
                                            key->constants};
    const VkComputePipelineCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO,
        .stage = {.sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
                  .stage = VK_SHADER_STAGE_COMPUTE_BIT,
                  .module = gpu->pipelines.modules[key->module],
                  .pName = "main",
                  .pSpecializationInfo = &constants},
        .layout = gpu->pipelines.layout};
    TRY(VULKAN(gpu, CreateComputePipelines, gpu->device, VK_NULL_HANDLE, 1, &info, NULL, pipeline));
    health_drain_first_at_exit();
    return DEVBUF_OK;
}

static devbuf_status_t add(gpu_t *gpu, const pipeline_key_t *key, pipeline_t **out) {
    pipelines_t *pipelines = &gpu->pipelines;
    pipeline_t *entry = malloc(sizeof *entry);
    if (!entry)
        return FAIL_HOST_MEMORY(sizeof *entry);
    const devbuf_status_t status = compile(gpu, key, &entry->pipeline);
    if (status != DEVBUF_OK) {
        free(entry);
        return status;
    }
    entry->key = *key;
    entry->next = atomic_load(&pipelines->buckets[bucket_of(key)]);
    atomic_store(&pipelines->buckets[bucket_of(key)], entry);
    atomic_fetch_add(&pipelines->count, 1);
    *out = entry;
    return DEVBUF_OK;
}

devbuf_status_t pipelines_get(gpu_t *gpu, const pipeline_key_t *key, VkPipeline *out) {
    pipelines_t *pipelines = &gpu->pipelines;
    pipeline_t *entry = find(pipelines, key);
    if (entry) {
        atomic_fetch_add_explicit(&pipelines->hits, 1, memory_order_relaxed);
    } else {
        TRY(health_check(gpu));
        pthread_mutex_lock(&pipelines->mutex);
        entry = find(pipelines, key);
        const devbuf_status_t status = entry ? DEVBUF_OK : add(gpu, key, &entry);
        pthread_mutex_unlock(&pipelines->mutex);
        TRY(status);
    }
    *out = entry->pipeline;
    return DEVBUF_OK;
}
