/* Turns the commands of one lane into Vulkan's, and hands its batches to one Vulkan queue. It
 * decides nothing about their order, and its caller serialises the calls. */
#ifndef DEVBUF_VK_ENCODER_H
#define DEVBUF_VK_ENCODER_H

#include "vk/stamps.h"
#include "vk/timeline.h"

/* What a batch holds until it has finished. */
typedef struct {
    VkCommandBuffer commands;
    VkDescriptorPool sets; /* a binding is one of a batch's uses, so BATCH_USES never run out */
    const pipeline_t *bound;
    semaphore_command_t wait, signal; /* someone else's, or none */
    size_t retained_count;
    retained_t *retained[BATCH_USES];
} recording_t;

typedef struct {
    lane_name_t lane;
    uint32_t family, index;
    VkQueue queue;
    VkCommandPool pool;
    VkSemaphore timeline; /* reaches each ticket as its batch finishes */
    VkPipelineStageFlags stages;
    VkAccessFlags reads, writes;
    profile_t *profile; /* NULL unless it is traced */
    recording_t recordings[LANE_BATCHES];
    /* Of finished batches. NVIDIA's driver takes as long to make one as to queue 60 commands. */
    size_t spare_count;
    VkDescriptorPool spare_sets[LANE_BATCHES];
} encoder_t;

devbuf_status_t encoder_create(gpu_t *gpu, encoder_t *encoder, lane_name_t lane, uint32_t family,
                               uint32_t index);
/* Its work must have ended. Takes an encoder that is half made. */
void encoder_destroy(gpu_t *gpu, encoder_t *encoder);

/* The life of the batch with this ticket, in order. Only a failure to close loses what it holds. */
devbuf_status_t encoder_open(gpu_t *gpu, encoder_t *encoder, uint64_t ticket);
devbuf_status_t encoder_record(gpu_t *gpu, encoder_t *encoder, uint64_t ticket,
                               const command_t *command, bool needs_barrier);
devbuf_status_t encoder_close(gpu_t *gpu, encoder_t *encoder, uint64_t ticket);
devbuf_status_t encoder_submit(gpu_t *gpu, const encoder_t *encoders, size_t lane, uint64_t ticket,
                               const tickets_t *waits);
void encoder_retire(gpu_t *gpu, encoder_t *encoder, uint64_t ticket);

#endif
