#include "vk/programs.h"

#include "base/error.h"
#include "vk/gpu.h"
#include "vk/shader_support.h"

#include <stdlib.h>

/* To size batches, a thread is taken to move this much at most. Without a bound, each small
 * dispatch on a large buffer would be a submission of its own. */
enum { THREAD_BYTES = 1024 };

struct program_s {
    const spirv_interface_t *interface; /* until it is released */
    VkDescriptorSetLayout set_layout;
    VkPipelineLayout layout;
    VkPipeline pipeline;
    uint64_t ticket; /* of its last dispatch; under the queue's lock */
    program_t *next_retired;
};

/* ---- Releasing ---- */

static void destroy(gpu_t *gpu, program_t *program) {
    vk.DestroyPipeline(gpu->device, program->pipeline, NULL);
    vk.DestroyPipelineLayout(gpu->device, program->layout, NULL);
    vk.DestroyDescriptorSetLayout(gpu->device, program->set_layout, NULL);
    free(program);
}

static void retire(gpu_t *gpu, program_t *program) {
    program->next_retired = atomic_load(&gpu->programs.retired);
    while (!atomic_compare_exchange_weak(&gpu->programs.retired, &program->next_retired, program))
        continue;
}

static void destroy_retired(gpu_t *gpu, uint64_t finished) {
    program_t *program = atomic_exchange(&gpu->programs.retired, NULL);
    for (program_t *next; program; program = next) {
        next = program->next_retired;
        if (program->ticket <= finished)
            destroy(gpu, program);
        else
            retire(gpu, program);
    }
}

void program_release(backend_t *backend, program_t *program) {
    gpu_t *gpu = gpu_of(backend);
    retire(gpu, program);
    if (!atomic_load(&gpu->health.is_abandoned))
        destroy_retired(gpu, queue_finished_ticket(gpu));
}

void programs_destroy(gpu_t *gpu) {
    for (size_t i = 0; i < LANE_BATCHES; i++)
        vk.DestroyDescriptorPool(gpu->device, gpu->programs.sets[i].pool, NULL);
    destroy_retired(gpu, UINT64_MAX);
}

/* ---- Making ---- */

static devbuf_status_t create_layouts(gpu_t *gpu, program_t *program) {
    const spirv_interface_t *interface = program->interface;
    VkDescriptorSetLayoutBinding bindings[KERNEL_MAX_PARAMETERS];
    for (size_t i = 0; i < interface->binding_count; i++)
        bindings[i] = (VkDescriptorSetLayoutBinding){interface->bindings[i].place,
                                                     VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, 1,
                                                     VK_SHADER_STAGE_COMPUTE_BIT, NULL};
    const VkDescriptorSetLayoutCreateInfo set_info = {
        .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
        .bindingCount = (uint32_t)interface->binding_count,
        .pBindings = bindings};
    VkDescriptorSetLayout set_layout;
    TRY(VULKAN(gpu, CreateDescriptorSetLayout, gpu->device, &set_info, NULL, &set_layout));
    program->set_layout = set_layout;

    const VkPushConstantRange push = {VK_SHADER_STAGE_COMPUTE_BIT, 0, interface->push_bytes};
    const VkPipelineLayoutCreateInfo info = {.sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
                                             .setLayoutCount = interface->binding_count > 0,
                                             .pSetLayouts = &set_layout,
                                             .pushConstantRangeCount = push.size > 0,
                                             .pPushConstantRanges = &push};
    VkPipelineLayout layout;
    TRY(VULKAN(gpu, CreatePipelineLayout, gpu->device, &info, NULL, &layout));
    program->layout = layout;
    return DEVBUF_OK;
}

static devbuf_status_t create_pipeline(gpu_t *gpu, program_t *program, VkShaderModule module) {
    const spirv_interface_t *interface = program->interface;
    const size_t count = interface->constant_count;
    VkSpecializationMapEntry *entries = calloc(count + 1, sizeof *entries);
    if (!entries)
        return FAIL_HOST_MEMORY((count + 1) * sizeof *entries);
    for (size_t i = 0; i < count; i++)
        entries[i] = (VkSpecializationMapEntry){
            interface->constants[i].id,
            (uint32_t)(i * sizeof(spirv_constant_t) + offsetof(spirv_constant_t, bits)),
            interface->constants[i].bytes};
    const VkSpecializationInfo constants = {(uint32_t)count, entries,
                                            count * sizeof(spirv_constant_t), interface->constants};
    const VkComputePipelineCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO,
        .layout = program->layout,
        .stage = {VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO, NULL, 0,
                  VK_SHADER_STAGE_COMPUTE_BIT, module, interface->entry,
                  count ? &constants : NULL}};
    VkPipeline pipeline;
    const devbuf_status_t status =
        VULKAN(gpu, CreateComputePipelines, gpu->device, VK_NULL_HANDLE, 1, &info, NULL, &pipeline);
    free(entries);
    health_drain_first_at_exit();
    /* What is neither a shortage nor a loss is the driver's verdict on the shader. */
    TRY(status == DEVBUF_ERR_UNSUPPORTED ? DEVBUF_ERR_BAD_KERNEL : status);
    program->pipeline = pipeline;
    atomic_fetch_add(&gpu->pipelines.count, 1);
    return DEVBUF_OK;
}

static devbuf_status_t assemble(gpu_t *gpu, program_t *program) {
    TRY(create_layouts(gpu, program));
    const VkShaderModuleCreateInfo info = {.sType = VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO,
                                           .codeSize =
                                               program->interface->word_count * sizeof(uint32_t),
                                           .pCode = program->interface->words};
    VkShaderModule module;
    TRY(VULKAN(gpu, CreateShaderModule, gpu->device, &info, NULL, &module));
    const devbuf_status_t status = create_pipeline(gpu, program, module);
    vk.DestroyShaderModule(gpu->device, module, NULL);
    return status;
}

devbuf_status_t program_new(backend_t *backend, const spirv_interface_t *interface,
                            program_t **out) {
    gpu_t *gpu = gpu_of(backend);
    TRY(check_shader_fits(&gpu->capabilities, backend->info.features, interface));
    TRY(health_check(gpu));
    program_t *program = calloc(1, sizeof *program);
    if (!program)
        return FAIL_HOST_MEMORY(sizeof *program);
    program->interface = interface;
    const devbuf_status_t status = assemble(gpu, program);
    if (status == DEVBUF_OK)
        *out = program;
    else
        destroy(gpu, program);
    return status;
}

/* ---- Dispatching ---- */

/* Readies the pool of the batch with this ticket. */
static devbuf_status_t claim_sets(gpu_t *gpu, batch_sets_t *sets, uint64_t ticket) {
    if (!sets->pool) {
        const VkDescriptorPoolSize size = {VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, BATCH_USES};
        const VkDescriptorPoolCreateInfo info = {.sType =
                                                     VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO,
                                                 .maxSets = BATCH_USES,
                                                 .poolSizeCount = 1,
                                                 .pPoolSizes = &size};
        VkDescriptorPool pool;
        TRY(VULKAN(gpu, CreateDescriptorPool, gpu->device, &info, NULL, &pool));
        sets->pool = pool;
    } else if (sets->ticket != ticket) {
        TRY(VULKAN(gpu, ResetDescriptorPool, gpu->device, sets->pool, 0));
    }
    sets->ticket = ticket;
    return DEVBUF_OK;
}

static devbuf_status_t bind_buffers(gpu_t *gpu, const program_t *program,
                                    const dispatch_t *dispatch, VkCommandBuffer commands) {
    batch_sets_t *sets = &gpu->programs.sets[program->ticket % LANE_BATCHES];
    TRY(claim_sets(gpu, sets, program->ticket));
    const VkDescriptorSetAllocateInfo info = {.sType =
                                                  VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO,
                                              .descriptorPool = sets->pool,
                                              .descriptorSetCount = 1,
                                              .pSetLayouts = &program->set_layout};
    VkDescriptorSet set;
    TRY(VULKAN(gpu, AllocateDescriptorSets, gpu->device, &info, &set));

    VkDescriptorBufferInfo parts[KERNEL_MAX_PARAMETERS];
    VkWriteDescriptorSet writes[KERNEL_MAX_PARAMETERS];
    uint32_t count = 0;
    for (size_t i = 0; i < dispatch->buffer_count; i++) {
        if (!dispatch->buffers[i].is_binding)
            continue;
        parts[count] = chunk_locate(dispatch->buffers[i].region);
        writes[count] =
            (VkWriteDescriptorSet){.sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
                                   .dstSet = set,
                                   .dstBinding = program->interface->bindings[count].place,
                                   .descriptorCount = 1,
                                   .descriptorType = VK_DESCRIPTOR_TYPE_STORAGE_BUFFER,
                                   .pBufferInfo = &parts[count]};
        count++;
    }
    vk.UpdateDescriptorSets(gpu->device, count, writes, 0, NULL);
    vk.CmdBindDescriptorSets(commands, VK_PIPELINE_BIND_POINT_COMPUTE, program->layout, 0, 1, &set,
                             0, NULL);
    return DEVBUF_OK;
}

static devbuf_status_t record(gpu_t *gpu, program_t *program, const dispatch_t *dispatch,
                              VkCommandBuffer commands) {
    const spirv_interface_t *interface = program->interface;
    program->ticket = queue_open_ticket(gpu);
    vk.CmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_COMPUTE, program->pipeline);
    if (interface->binding_count > 0)
        TRY(bind_buffers(gpu, program, dispatch, commands));
    if (interface->push_bytes > 0)
        vk.CmdPushConstants(commands, program->layout, VK_SHADER_STAGE_COMPUTE_BIT, 0,
                            interface->push_bytes, dispatch->push);
    vk.CmdDispatch(commands, dispatch->groups[0], dispatch->groups[1], dispatch->groups[2]);
    return DEVBUF_OK;
}

/* Each thread counts for a byte at least, so that work on little memory fills a batch too. */
static uint64_t estimate_cost(const program_t *program, const dispatch_t *dispatch,
                              uint64_t bytes) {
    uint64_t threads = 1;
    for (size_t axis = 0; axis < 3; axis++) {
        threads = MIN(threads * program->interface->group_size[axis], UINT32_MAX);
        threads = MIN(threads * dispatch->groups[axis], UINT32_MAX);
    }
    return MAX(threads, MIN(bytes, threads * THREAD_BYTES));
}

devbuf_status_t program_dispatch(backend_t *backend, program_t *program,
                                 const dispatch_t *dispatch) {
    gpu_t *gpu = gpu_of(backend);
    use_t uses[COUNT_OF(dispatch->buffers)];
    uint64_t bytes = 0;
    for (size_t i = 0; i < dispatch->buffer_count; i++) {
        uses[i] = use_of(dispatch->buffers[i].region, dispatch->buffers[i].is_written);
        bytes += dispatch->buffers[i].region.bytes;
    }
    const command_t command = {LANE_COMPUTE, uses, dispatch->buffer_count,
                               estimate_cost(program, dispatch, bytes)};
    VkCommandBuffer commands;
    TRY(queue_begin(gpu, &command, &commands));
    const devbuf_status_t status = record(gpu, program, dispatch, commands);
    TRY(queue_end(gpu, &command));
    return status;
}
