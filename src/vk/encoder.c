#include "vk/encoder.h"

#include "base/error.h"
#include "vk/gpu.h"

devbuf_status_t encoder_create(gpu_t *gpu, encoder_t *encoder, lane_name_t lane, uint32_t family,
                               uint32_t index) {
    const bool computes = lane == LANE_COMPUTE;
    encoder->lane = lane;
    encoder->family = family;
    encoder->index = index;
    encoder->stages =
        VK_PIPELINE_STAGE_TRANSFER_BIT | (computes ? VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT : 0);
    encoder->reads = VK_ACCESS_TRANSFER_READ_BIT | (computes ? VK_ACCESS_SHADER_READ_BIT : 0);
    encoder->writes = VK_ACCESS_TRANSFER_WRITE_BIT | (computes ? VK_ACCESS_SHADER_WRITE_BIT : 0);
    gpu->vk.GetDeviceQueue(gpu->device, family, index, &encoder->queue);
    TRY(timeline_create(gpu, NULL, computes ? "compute" : "transfer", &encoder->timeline));
    TRY(profile_new(gpu, lane, family, &encoder->profile));

    const VkCommandPoolCreateInfo pool_info = {.sType = VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO,
                                               .flags =
                                                   VK_COMMAND_POOL_CREATE_RESET_COMMAND_BUFFER_BIT,
                                               .queueFamilyIndex = family};
    VkCommandPool pool;
    TRY(VULKAN(gpu, CreateCommandPool, gpu->device, &pool_info, NULL, &pool));
    encoder->pool = pool;

    const VkCommandBufferAllocateInfo buffer_info = {
        .sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO,
        .commandPool = pool,
        .commandBufferCount = LANE_BATCHES};
    VkCommandBuffer buffers[LANE_BATCHES];
    TRY(VULKAN(gpu, AllocateCommandBuffers, gpu->device, &buffer_info, buffers));
    for (size_t i = 0; i < LANE_BATCHES; i++)
        encoder->recordings[i].commands = buffers[i];
    return DEVBUF_OK;
}

static void let_go_of_all(gpu_t *gpu, recording_t *recording) {
    while (recording->retained_count > 0)
        let_go(gpu, recording->retained[--recording->retained_count]);
}

void encoder_destroy(gpu_t *gpu, encoder_t *encoder) {
    gpu->vk.DestroyCommandPool(gpu->device, encoder->pool, NULL);
    gpu->vk.DestroySemaphore(gpu->device, encoder->timeline, NULL);
    for (size_t i = 0; i < LANE_BATCHES; i++) {
        gpu->vk.DestroyDescriptorPool(gpu->device, encoder->recordings[i].sets, NULL);
        let_go_of_all(gpu, &encoder->recordings[i]);
    }
    for (size_t i = 0; i < encoder->spare_count; i++)
        gpu->vk.DestroyDescriptorPool(gpu->device, encoder->spare_sets[i], NULL);
    profile_destroy(gpu, encoder->profile);
}

/* ---- Commands ---- */

static void record_barrier(const gpu_t *gpu, const encoder_t *encoder, VkCommandBuffer commands,
                           bool includes_host) {
    const VkMemoryBarrier memory = {
        .sType = VK_STRUCTURE_TYPE_MEMORY_BARRIER,
        .srcAccessMask = encoder->writes,
        .dstAccessMask = encoder->reads | encoder->writes |
                         (includes_host ? VK_ACCESS_HOST_READ_BIT | VK_ACCESS_HOST_WRITE_BIT : 0)};
    gpu->vk.CmdPipelineBarrier(commands, encoder->stages,
                               encoder->stages | (includes_host ? VK_PIPELINE_STAGE_HOST_BIT : 0),
                               0, 1, &memory, 0, NULL, 0, NULL);
}

static devbuf_status_t take_sets(gpu_t *gpu, encoder_t *encoder, recording_t *recording) {
    const VkDescriptorPoolSize size = {VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, BATCH_USES};
    const VkDescriptorPoolCreateInfo info = {.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO,
                                             .maxSets = BATCH_USES,
                                             .poolSizeCount = 1,
                                             .pPoolSizes = &size};
    VkDescriptorPool pool;
    if (encoder->spare_count > 0) {
        pool = encoder->spare_sets[encoder->spare_count - 1];
        TRY(VULKAN(gpu, ResetDescriptorPool, gpu->device, pool, 0));
        encoder->spare_count--;
    } else {
        TRY(VULKAN(gpu, CreateDescriptorPool, gpu->device, &info, NULL, &pool));
    }
    recording->sets = pool;
    return DEVBUF_OK;
}

static devbuf_status_t bind_buffers(gpu_t *gpu, encoder_t *encoder, recording_t *recording,
                                    const pipeline_t *pipeline,
                                    const VkDescriptorBufferInfo *bindings) {
    if (!recording->sets)
        TRY(take_sets(gpu, encoder, recording));
    const VkDescriptorSetAllocateInfo info = {.sType =
                                                  VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO,
                                              .descriptorPool = recording->sets,
                                              .descriptorSetCount = 1,
                                              .pSetLayouts = &pipeline->set_layout};
    VkDescriptorSet set = VK_NULL_HANDLE;
    TRY(VULKAN(gpu, AllocateDescriptorSets, gpu->device, &info, &set));
    VkWriteDescriptorSet writes[KERNEL_MAX_PARAMETERS];
    for (size_t i = 0; i < pipeline->signature.binding_count; i++)
        writes[i] = (VkWriteDescriptorSet){.sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
                                           .dstSet = set,
                                           .dstBinding = pipeline->signature.bindings[i],
                                           .descriptorCount = 1,
                                           .descriptorType = VK_DESCRIPTOR_TYPE_STORAGE_BUFFER,
                                           .pBufferInfo = &bindings[i]};
    gpu->vk.UpdateDescriptorSets(gpu->device, pipeline->signature.binding_count, writes, 0, NULL);
    gpu->vk.CmdBindDescriptorSets(recording->commands, VK_PIPELINE_BIND_POINT_COMPUTE,
                                  pipeline->layout, 0, 1, &set, 0, NULL);
    return DEVBUF_OK;
}

static void record_dispatch(const gpu_t *gpu, recording_t *recording, const pipeline_t *pipeline,
                            const dispatch_command_t *dispatch) {
    if (recording->bound != pipeline)
        gpu->vk.CmdBindPipeline(recording->commands, VK_PIPELINE_BIND_POINT_COMPUTE,
                                pipeline->handle);
    recording->bound = pipeline;
    if (pipeline->signature.push_bytes > 0)
        gpu->vk.CmdPushConstants(recording->commands, pipeline->layout, VK_SHADER_STAGE_COMPUTE_BIT,
                                 0, pipeline->signature.push_bytes, dispatch->push);
    gpu->vk.CmdDispatch(recording->commands, dispatch->groups[0], dispatch->groups[1],
                        dispatch->groups[2]);
}

/* Takes a buffer from, or gives it to, whatever is outside this Vulkan instance. */
static void record_passage(const gpu_t *gpu, const encoder_t *encoder, VkCommandBuffer commands,
                           VkDescriptorBufferInfo part, bool is_taken) {
    const uint32_t own = gpu->shown.family_count > 1 ? VK_QUEUE_FAMILY_IGNORED : encoder->family;
    const VkBufferMemoryBarrier passage = {
        .sType = VK_STRUCTURE_TYPE_BUFFER_MEMORY_BARRIER,
        .srcAccessMask = is_taken ? 0 : encoder->writes,
        .dstAccessMask = is_taken ? encoder->reads | encoder->writes : 0,
        .srcQueueFamilyIndex = is_taken ? VK_QUEUE_FAMILY_EXTERNAL : own,
        .dstQueueFamilyIndex = is_taken ? own : VK_QUEUE_FAMILY_EXTERNAL,
        .buffer = part.buffer,
        .offset = part.offset,
        .size = part.range};
    gpu->vk.CmdPipelineBarrier(commands, encoder->stages, encoder->stages, 0, 0, NULL, 1, &passage,
                               0, NULL);
}

static void record_command(const gpu_t *gpu, const encoder_t *encoder, recording_t *recording,
                           const command_t *command) {
    VkCommandBuffer commands = recording->commands;
    const copy_command_t *copy = &command->copy;
    const update_command_t *update = &command->update;
    switch (command->kind) {
    case COMMAND_DISPATCH:
        record_dispatch(gpu, recording, pipeline_of(command->retained), &command->dispatch);
        break;
    case COMMAND_COPY:
        gpu->vk.CmdCopyBuffer(commands, copy->src.buffer, copy->dst.buffer, 1,
                              &(VkBufferCopy){copy->src.offset, copy->dst.offset, copy->dst.range});
        break;
    case COMMAND_UPDATE:
        gpu->vk.CmdUpdateBuffer(commands, update->dst.buffer, update->dst.offset, update->dst.range,
                                update->data);
        break;
    case COMMAND_WAIT:
    case COMMAND_SIGNAL:
        *(command->kind == COMMAND_WAIT ? &recording->wait : &recording->signal) =
            command->semaphore;
        if (command->semaphore.external.range > 0)
            record_passage(gpu, encoder, commands, command->semaphore.external,
                           command->kind == COMMAND_WAIT);
        break;
    case COMMAND_MARK:
        if (command->mark.stamps)
            stamps_write(gpu, commands, command->mark.stamps, encoder->lane);
        break;
    case COMMAND_KEEP: break;
    }
}

/* ---- Batches ---- */

static recording_t *recording_of(encoder_t *encoder, uint64_t ticket) {
    return &encoder->recordings[ticket % LANE_BATCHES];
}

devbuf_status_t encoder_open(gpu_t *gpu, encoder_t *encoder, uint64_t ticket) {
    recording_t *recording = recording_of(encoder, ticket);
    recording->bound = NULL;
    recording->wait.semaphore = recording->signal.semaphore = VK_NULL_HANDLE;
    const VkCommandBufferBeginInfo info = {.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO,
                                           .flags = VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT};
    return VULKAN(gpu, BeginCommandBuffer, recording->commands, &info);
}

devbuf_status_t encoder_record(gpu_t *gpu, encoder_t *encoder, uint64_t ticket,
                               const command_t *command, bool needs_barrier) {
    recording_t *recording = recording_of(encoder, ticket);
    const pipeline_t *pipeline =
        command->kind == COMMAND_DISPATCH ? pipeline_of(command->retained) : NULL;
    if (pipeline && pipeline->signature.binding_count > 0)
        TRY(bind_buffers(gpu, encoder, recording, pipeline, command->dispatch.bindings));
    const size_t count = recording->retained_count;
    if (command->retained && (count == 0 || recording->retained[count - 1] != command->retained))
        recording->retained[recording->retained_count++] = retain(command->retained);
    if (needs_barrier)
        record_barrier(gpu, encoder, recording->commands, false);

    const bool is_timed = encoder->profile && command->kind <= COMMAND_UPDATE;
    if (is_timed)
        profile_begin(gpu, encoder->profile, ticket, recording->commands);
    record_command(gpu, encoder, recording, command);
    if (is_timed)
        profile_end(gpu, encoder->profile, ticket, recording->commands, command);
    return DEVBUF_OK;
}

devbuf_status_t encoder_close(gpu_t *gpu, encoder_t *encoder, uint64_t ticket) {
    VkCommandBuffer commands = recording_of(encoder, ticket)->commands;
    record_barrier(gpu, encoder, commands,
                   true); /* before the host, and before all of the next batch */
    if (gpu->vk.EndCommandBuffer(commands) != VK_SUCCESS)
        return health_lose(gpu, "its driver failed to record the queued work");
    return DEVBUF_OK;
}

typedef struct {
    uint32_t count;
    VkSemaphore semaphores[LANE_COUNT + 1];
    uint64_t values[LANE_COUNT + 1];
} points_t;

static void add_point(points_t *points, VkSemaphore semaphore, uint64_t value) {
    points->semaphores[points->count] = semaphore;
    points->values[points->count] = value;
    points->count += semaphore != VK_NULL_HANDLE;
}

static VkResult submit_locked(const gpu_t *gpu, const encoder_t *encoder,
                              const VkSubmitInfo *info) {
    const devbuf_vulkan_device_t *shown = &gpu->shown;
    if (shown->lock_queue)
        shown->lock_queue(shown->context, encoder->family, encoder->index);
    const VkResult result = gpu->vk.QueueSubmit(encoder->queue, 1, info, VK_NULL_HANDLE);
    if (shown->unlock_queue)
        shown->unlock_queue(shown->context, encoder->family, encoder->index);
    return result;
}

devbuf_status_t encoder_submit(gpu_t *gpu, const encoder_t *encoders, size_t lane, uint64_t ticket,
                               const tickets_t *waits) {
    const encoder_t *encoder = &encoders[lane];
    const recording_t *recording = &encoder->recordings[ticket % LANE_BATCHES];
    points_t awaited = {0}, signalled = {0};
    for (size_t i = 0; i < LANE_COUNT; i++)
        add_point(&awaited, waits->on[i] ? encoders[i].timeline : VK_NULL_HANDLE, waits->on[i]);
    add_point(&awaited, recording->wait.semaphore, recording->wait.value);
    add_point(&signalled, recording->signal.semaphore, recording->signal.value);
    add_point(&signalled, encoder->timeline, ticket);

    VkPipelineStageFlags stages[COUNT_OF(awaited.values)];
    for (size_t i = 0; i < COUNT_OF(stages); i++)
        stages[i] = VK_PIPELINE_STAGE_ALL_COMMANDS_BIT;
    const VkTimelineSemaphoreSubmitInfo values = {
        .sType = VK_STRUCTURE_TYPE_TIMELINE_SEMAPHORE_SUBMIT_INFO,
        .waitSemaphoreValueCount = awaited.count,
        .pWaitSemaphoreValues = awaited.values,
        .signalSemaphoreValueCount = signalled.count,
        .pSignalSemaphoreValues = signalled.values};
    const VkSubmitInfo info = {.sType = VK_STRUCTURE_TYPE_SUBMIT_INFO,
                               .pNext = &values,
                               .waitSemaphoreCount = awaited.count,
                               .pWaitSemaphores = awaited.semaphores,
                               .pWaitDstStageMask = stages,
                               .commandBufferCount = 1,
                               .pCommandBuffers = &recording->commands,
                               .signalSemaphoreCount = signalled.count,
                               .pSignalSemaphores = signalled.semaphores};
    if (encoder->profile)
        profile_submitting(encoder->profile, ticket);
    return health_result(gpu, submit_locked(gpu, encoder, &info), "vkQueueSubmit");
}

void encoder_retire(gpu_t *gpu, encoder_t *encoder, uint64_t ticket) {
    if (encoder->profile)
        profile_finished(gpu, encoder->profile, ticket);
    recording_t *recording = recording_of(encoder, ticket);
    let_go_of_all(gpu, recording);
    if (recording->sets)
        encoder->spare_sets[encoder->spare_count++] = recording->sets;
    recording->sets = VK_NULL_HANDLE;
}
