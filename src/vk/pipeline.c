#include "vk/pipeline.h"

#include "base/error.h"
#include "base/heap.h"
#include "base/os.h"
#include "vk/gpu.h"

static void end_pipeline(gpu_t *gpu, retained_t *retained) {
    pipeline_t *pipeline = pipeline_of(retained);
    if (!atomic_load(&gpu->health.is_abandoned)) {
        gpu->vk.DestroyPipeline(gpu->device, pipeline->handle, NULL);
        gpu->vk.DestroyPipelineLayout(gpu->device, pipeline->layout, NULL);
        gpu->vk.DestroyDescriptorSetLayout(gpu->device, pipeline->set_layout, NULL);
    }
    free(pipeline);
}

static devbuf_status_t create_set_layout(gpu_t *gpu, pipeline_t *pipeline) {
    const signature_t *signature = &pipeline->signature;
    VkDescriptorSetLayoutBinding bindings[KERNEL_MAX_PARAMETERS];
    for (size_t i = 0; i < signature->binding_count; i++)
        bindings[i] = (VkDescriptorSetLayoutBinding){signature->bindings[i],
                                                     VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, 1,
                                                     VK_SHADER_STAGE_COMPUTE_BIT, NULL};
    const VkDescriptorSetLayoutCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
        .bindingCount = signature->binding_count,
        .pBindings = bindings};
    VkDescriptorSetLayout set_layout;
    TRY(VULKAN(gpu, CreateDescriptorSetLayout, gpu->device, &info, NULL, &set_layout));
    pipeline->set_layout = set_layout;
    return DEVBUF_OK;
}

static devbuf_status_t create_layout(gpu_t *gpu, pipeline_t *pipeline) {
    const signature_t *signature = &pipeline->signature;
    if (signature->binding_count > 0)
        TRY(create_set_layout(gpu, pipeline));
    const VkPushConstantRange push = {VK_SHADER_STAGE_COMPUTE_BIT, 0, signature->push_bytes};
    const VkPipelineLayoutCreateInfo info = {.sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
                                             .setLayoutCount = signature->binding_count > 0,
                                             .pSetLayouts = &pipeline->set_layout,
                                             .pushConstantRangeCount = push.size > 0,
                                             .pPushConstantRanges = &push};
    VkPipelineLayout layout;
    TRY(VULKAN(gpu, CreatePipelineLayout, gpu->device, &info, NULL, &layout));
    pipeline->layout = layout;
    return DEVBUF_OK;
}

static bool can_set_subgroups(const capabilities_t *device, uint32_t threads) {
    const VkPhysicalDeviceVulkan13Properties *limits = &device->properties_13;
    return device->features.has[FEATURE_subgroupSizeControl] &&
           limits->requiredSubgroupSizeStages & VK_SHADER_STAGE_COMPUTE_BIT &&
           threads >= limits->minSubgroupSize && threads <= limits->maxSubgroupSize;
}

static devbuf_status_t compile(gpu_t *gpu, pipeline_t *pipeline, const shader_t *shader) {
    TRY(create_layout(gpu, pipeline));
    const VkShaderModuleCreateInfo module_info = {.sType =
                                                      VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO,
                                                  .codeSize = shader->bytes,
                                                  .pCode = shader->code};
    VkShaderModule module;
    TRY(VULKAN(gpu, CreateShaderModule, gpu->device, &module_info, NULL, &module));
    const VkPipelineShaderStageRequiredSubgroupSizeCreateInfo subgroups = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_REQUIRED_SUBGROUP_SIZE_CREATE_INFO,
        .requiredSubgroupSize = shader->subgroup_threads};
    const bool fills_subgroups =
        shader->subgroup_threads && gpu->capabilities.features.has[FEATURE_computeFullSubgroups];
    const VkComputePipelineCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO,
        .stage = {.sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
                  .pNext = can_set_subgroups(&gpu->capabilities, shader->subgroup_threads)
                               ? &subgroups
                               : NULL,
                  .flags = fills_subgroups
                               ? VK_PIPELINE_SHADER_STAGE_CREATE_REQUIRE_FULL_SUBGROUPS_BIT
                               : 0,
                  .stage = VK_SHADER_STAGE_COMPUTE_BIT,
                  .module = module,
                  .pName = shader->entry,
                  .pSpecializationInfo =
                      shader->constants.mapEntryCount ? &shader->constants : NULL},
        .layout = pipeline->layout};
    VkPipeline handle;
    const devbuf_status_t status =
        VULKAN(gpu, CreateComputePipelines, gpu->device, VK_NULL_HANDLE, 1, &info, NULL, &handle);
    gpu->vk.DestroyShaderModule(gpu->device, module, NULL);
    health_drain_first_at_exit();
    TRY(status);
    pipeline->handle = handle;
    NAME_OBJECT(gpu, PIPELINE, handle, shader->name);
    atomic_fetch_add(&gpu->pipelines.count, 1);
    return DEVBUF_OK;
}

static void trace_compilation(const shader_t *shader, uint64_t begin) {
    char name[64];
    (void)snprintf(name, sizeof name, "compile %s", shader->name);
    trace_write(&(trace_span_t){
        .begin = begin, .end = os_nanoseconds(), .name = name, .note = trace_note()});
}

devbuf_status_t pipeline_new(gpu_t *gpu, const shader_t *shader, pipeline_t **out) {
    TRY(health_check(gpu));
    pipeline_t *pipeline = heap_malloc(sizeof *pipeline);
    if (!pipeline)
        return FAIL_HOST_MEMORY(sizeof *pipeline);
    *pipeline = (pipeline_t){.retained = {.references = 1, .end = end_pipeline},
                             .name = shader->name,
                             .signature = shader->signature};
    const uint64_t begin = os_nanoseconds();
    const devbuf_status_t status = compile(gpu, pipeline, shader);
    if (trace_is_on)
        trace_compilation(shader, begin);
    if (status == DEVBUF_OK)
        *out = pipeline;
    else
        let_go(gpu, &pipeline->retained);
    return status;
}
