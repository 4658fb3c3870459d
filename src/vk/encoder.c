#include "vk/encoder.h"

#include "base/error.h"
#include "vk/gpu.h"

devbuf_status_t encoder_create(gpu_t *gpu, encoder_t *encoder, uint32_t family, uint32_t index,
                               bool computes) {
    encoder->family = family;
    encoder->index = index;
    encoder->stages =
        VK_PIPELINE_STAGE_TRANSFER_BIT | (computes ? VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT : 0);
    encoder->reads = VK_ACCESS_TRANSFER_READ_BIT | (computes ? VK_ACCESS_SHADER_READ_BIT : 0);
    encoder->writes = VK_ACCESS_TRANSFER_WRITE_BIT | (computes ? VK_ACCESS_SHADER_WRITE_BIT : 0);
    gpu->vk.GetDeviceQueue(gpu->device, family, index, &encoder->queue);

    const VkSemaphoreTypeCreateInfo type = {.sType = VK_STRUCTURE_TYPE_SEMAPHORE_TYPE_CREATE_INFO,
                                            .semaphoreType = VK_SEMAPHORE_TYPE_TIMELINE};
    const VkSemaphoreCreateInfo semaphore_info = {.sType = VK_STRUCTURE_TYPE_SEMAPHORE_CREATE_INFO,
                                                  .pNext = &type};
    VkSemaphore timeline;
    TRY(VULKAN(gpu, CreateSemaphore, gpu->device, &semaphore_info, NULL, &timeline));
    encoder->timeline = timeline;
    NAME_OBJECT(gpu, SEMAPHORE, timeline, computes ? "compute" : "transfer");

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

void encoder_destroy(gpu_t *gpu, encoder_t *encoder) {
    gpu->vk.DestroyCommandPool(gpu->device, encoder->pool, NULL);
    gpu->vk.DestroySemaphore(gpu->device, encoder->timeline, NULL);
    for (size_t i = 0; i < LANE_BATCHES; i++) {
        gpu->vk.DestroyDescriptorPool(gpu->device, encoder->recordings[i].sets, NULL);
        encoder_retire(gpu, encoder, i);
    }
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

static devbuf_status_t allocate_set(gpu_t *gpu, recording_t *recording, const pipeline_t *pipeline,
                                    VkDescriptorSet *set) {
    if (!recording->sets) {
        const VkDescriptorPoolSize size = {VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, BATCH_USES};
        const VkDescriptorPoolCreateInfo info = {.sType =
                                                     VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO,
                                                 .maxSets = BATCH_USES,
                                                 .poolSizeCount = 1,
                                                 .pPoolSizes = &size};
        VkDescriptorPool pool;
        TRY(VULKAN(gpu, CreateDescriptorPool, gpu->device, &info, NULL, &pool));
        recording->sets = pool;
    }
    const VkDescriptorSetAllocateInfo info = {.sType =
                                                  VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO,
                                              .descriptorPool = recording->sets,
                                              .descriptorSetCount = 1,
                                              .pSetLayouts = &pipeline->set_layout};
    recording->has_sets = true;
    return VULKAN(gpu, AllocateDescriptorSets, gpu->device, &info, set);
}

static devbuf_status_t bind_buffers(gpu_t *gpu, recording_t *recording,
                                    const dispatch_command_t *dispatch) {
    const pipeline_t *pipeline = dispatch->pipeline;
    VkDescriptorSet set = VK_NULL_HANDLE;
    TRY(allocate_set(gpu, recording, pipeline, &set));
    VkDescriptorBufferInfo parts[KERNEL_MAX_PARAMETERS];
    VkWriteDescriptorSet writes[KERNEL_MAX_PARAMETERS];
    for (size_t i = 0; i < pipeline->signature.binding_count; i++) {
        parts[i] = chunk_locate(dispatch->bindings[i]);
        writes[i] = (VkWriteDescriptorSet){.sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
                                           .dstSet = set,
                                           .dstBinding = pipeline->signature.bindings[i],
                                           .descriptorCount = 1,
                                           .descriptorType = VK_DESCRIPTOR_TYPE_STORAGE_BUFFER,
                                           .pBufferInfo = &parts[i]};
    }
    gpu->vk.UpdateDescriptorSets(gpu->device, pipeline->signature.binding_count, writes, 0, NULL);
    gpu->vk.CmdBindDescriptorSets(recording->commands, VK_PIPELINE_BIND_POINT_COMPUTE,
                                  pipeline->layout, 0, 1, &set, 0, NULL);
    return DEVBUF_OK;
}

static devbuf_status_t record_dispatch(gpu_t *gpu, recording_t *recording,
                                       const dispatch_command_t *dispatch) {
    pipeline_t *pipeline = dispatch->pipeline;
    if (pipeline->signature.binding_count > 0)
        TRY(bind_buffers(gpu, recording, dispatch));
    const size_t held = recording->pipeline_count;
    if (held == 0 || recording->pipelines[held - 1] != pipeline) {
        recording->pipelines[recording->pipeline_count++] = pipeline_retain(pipeline);
        gpu->vk.CmdBindPipeline(recording->commands, VK_PIPELINE_BIND_POINT_COMPUTE,
                                pipeline->handle);
    }
    if (pipeline->signature.push_bytes > 0)
        gpu->vk.CmdPushConstants(recording->commands, pipeline->layout, VK_SHADER_STAGE_COMPUTE_BIT,
                                 0, pipeline->signature.push_bytes, dispatch->push);
    gpu->vk.CmdDispatch(recording->commands, dispatch->groups[0], dispatch->groups[1],
                        dispatch->groups[2]);
    return DEVBUF_OK;
}

static void record_copy_buffer(const gpu_t *gpu, VkCommandBuffer commands,
                               const copy_command_t *copy) {
    const VkDescriptorBufferInfo to = chunk_locate(copy->dst), from = chunk_locate(copy->src);
    gpu->vk.CmdCopyBuffer(commands, from.buffer, to.buffer, 1,
                          &(VkBufferCopy){from.offset, to.offset, to.range});
}

static void record_update_buffer(const gpu_t *gpu, VkCommandBuffer commands,
                                 const update_command_t *update) {
    const VkDescriptorBufferInfo to = chunk_locate(update->dst);
    gpu->vk.CmdUpdateBuffer(commands, to.buffer, to.offset, to.range, update->data);
}

/* ---- Batches ---- */

static recording_t *recording_of(encoder_t *encoder, uint64_t ticket) {
    return &encoder->recordings[ticket % LANE_BATCHES];
}

devbuf_status_t encoder_open(gpu_t *gpu, encoder_t *encoder, uint64_t ticket) {
    recording_t *recording = recording_of(encoder, ticket);
    if (recording->has_sets)
        TRY(VULKAN(gpu, ResetDescriptorPool, gpu->device, recording->sets, 0));
    recording->has_sets = false;
    const VkCommandBufferBeginInfo info = {.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO,
                                           .flags = VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT};
    return VULKAN(gpu, BeginCommandBuffer, recording->commands, &info);
}

devbuf_status_t encoder_record(gpu_t *gpu, encoder_t *encoder, uint64_t ticket,
                               const command_t *command, bool needs_barrier) {
    recording_t *recording = recording_of(encoder, ticket);
    if (needs_barrier)
        record_barrier(gpu, encoder, recording->commands, false);
    switch (command->kind) {
    case COMMAND_DISPATCH: return record_dispatch(gpu, recording, &command->dispatch);
    case COMMAND_COPY: record_copy_buffer(gpu, recording->commands, &command->copy); break;
    case COMMAND_UPDATE: record_update_buffer(gpu, recording->commands, &command->update); break;
    }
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

devbuf_status_t encoder_submit(gpu_t *gpu, const encoder_t *encoder, uint64_t ticket,
                               const encoder_t *lanes, const tickets_t *waits) {
    VkSemaphore timelines[LANE_COUNT];
    uint64_t tickets[LANE_COUNT];
    VkPipelineStageFlags stages[LANE_COUNT];
    uint32_t count = 0;
    for (size_t i = 0; i < LANE_COUNT; i++) {
        timelines[count] = lanes[i].timeline;
        tickets[count] = waits->on[i];
        stages[count] = encoder->stages;
        count += waits->on[i] != 0;
    }
    const VkTimelineSemaphoreSubmitInfo values = {
        .sType = VK_STRUCTURE_TYPE_TIMELINE_SEMAPHORE_SUBMIT_INFO,
        .waitSemaphoreValueCount = count,
        .pWaitSemaphoreValues = tickets,
        .signalSemaphoreValueCount = 1,
        .pSignalSemaphoreValues = &ticket};
    const VkSubmitInfo info = {.sType = VK_STRUCTURE_TYPE_SUBMIT_INFO,
                               .pNext = &values,
                               .waitSemaphoreCount = count,
                               .pWaitSemaphores = timelines,
                               .pWaitDstStageMask = stages,
                               .commandBufferCount = 1,
                               .pCommandBuffers =
                                   &encoder->recordings[ticket % LANE_BATCHES].commands,
                               .signalSemaphoreCount = 1,
                               .pSignalSemaphores = &encoder->timeline};
    const devbuf_vulkan_device_t *shown = &gpu->shown;
    if (shown->lock_queue)
        shown->lock_queue(shown->context, encoder->family, encoder->index);
    const devbuf_status_t status =
        VULKAN(gpu, QueueSubmit, encoder->queue, 1, &info, VK_NULL_HANDLE);
    if (shown->unlock_queue)
        shown->unlock_queue(shown->context, encoder->family, encoder->index);
    return status;
}

VkResult encoder_wait(const gpu_t *gpu, const encoder_t *encoder, uint64_t ticket,
                      uint64_t timeout) {
    const VkSemaphoreWaitInfo info = {.sType = VK_STRUCTURE_TYPE_SEMAPHORE_WAIT_INFO,
                                      .semaphoreCount = 1,
                                      .pSemaphores = &encoder->timeline,
                                      .pValues = &ticket};
    return gpu->vk.WaitSemaphores(gpu->device, &info, timeout);
}

void encoder_retire(gpu_t *gpu, encoder_t *encoder, uint64_t ticket) {
    recording_t *recording = recording_of(encoder, ticket);
    while (recording->pipeline_count > 0)
        pipeline_release(gpu, recording->pipelines[--recording->pipeline_count]);
}
