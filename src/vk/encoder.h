/* Turns the commands of one lane into Vulkan's, and hands its batches to one Vulkan queue. It
 * decides nothing about their order, and its caller serialises the calls. */
#ifndef DEVBUF_VK_ENCODER_H
#define DEVBUF_VK_ENCODER_H

#include "vk/command.h"

/* What a batch holds until it has finished. */
typedef struct {
    VkCommandBuffer commands;
    VkDescriptorPool sets; /* a binding is one of a batch's uses, so BATCH_USES never run out */
    bool has_sets;
    size_t pipeline_count;
    pipeline_t *pipelines[BATCH_USES]; /* the last is bound */
} recording_t;

typedef struct {
    uint32_t family, index;
    VkQueue queue;
    VkCommandPool pool;
    VkSemaphore timeline; /* reaches each ticket as its batch finishes */
    VkPipelineStageFlags stages;
    VkAccessFlags reads, writes;
    recording_t recordings[LANE_BATCHES];
} encoder_t;

devbuf_status_t encoder_create(gpu_t *gpu, encoder_t *encoder, uint32_t family, uint32_t index,
                               bool computes);
/* Its work must have ended. Takes an encoder that is half made. */
void encoder_destroy(gpu_t *gpu, encoder_t *encoder);

/* The life of the batch with this ticket, in order. Only a failure to close loses what it holds. */
devbuf_status_t encoder_open(gpu_t *gpu, encoder_t *encoder, uint64_t ticket);
devbuf_status_t encoder_record(gpu_t *gpu, encoder_t *encoder, uint64_t ticket,
                               const command_t *command, bool needs_barrier);
devbuf_status_t encoder_close(gpu_t *gpu, encoder_t *encoder, uint64_t ticket);
/* `waits` are tickets of `lanes`. */
devbuf_status_t encoder_submit(gpu_t *gpu, const encoder_t *encoder, uint64_t ticket,
                               const encoder_t *lanes, const tickets_t *waits);
/* The one call that needs no lock. */
VkResult encoder_wait(const gpu_t *gpu, const encoder_t *encoder, uint64_t ticket,
                      uint64_t timeout);
void encoder_retire(gpu_t *gpu, encoder_t *encoder, uint64_t ticket);

#endif
