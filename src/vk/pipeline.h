/* A compiled shader, built in or a user's. */
#ifndef DEVBUF_VK_PIPELINE_H
#define DEVBUF_VK_PIPELINE_H

#include "backend/kernel.h"
#include "vk/retained.h"

/* What a shader takes. */
typedef struct {
    uint32_t push_bytes, binding_count;
    uint32_t bindings[KERNEL_MAX_PARAMETERS]; /* their numbers */
} signature_t;

typedef struct {
    const uint32_t *code;
    size_t bytes;
    const char *entry;
    const char *name; /* for debuggers and traces; lasts for ever */
    uint32_t subgroup_threads;
    VkSpecializationInfo constants;
    signature_t signature;
} shader_t;

typedef struct {
    retained_t retained;
    const char *name;
    signature_t signature;
    VkDescriptorSetLayout set_layout;
    VkPipelineLayout layout;
    VkPipeline handle;
} pipeline_t;

/* Takes milliseconds or seconds, so the caller holds no lock. */
devbuf_status_t pipeline_new(gpu_t *gpu, const shader_t *shader, pipeline_t **out);

static inline pipeline_t *pipeline_of(retained_t *retained) {
    return (pipeline_t *)retained;
}

#endif
