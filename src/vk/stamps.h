/* Times by the device's clock: for events, and for each command of a traced batch. */
#ifndef DEVBUF_VK_STAMPS_H
#define DEVBUF_VK_STAMPS_H

#include "vk/command.h"

/* How many bits of a family's stamps count; 0 if the library cannot take any there. */
uint32_t stamp_bits(const gpu_t *gpu, uint32_t family);
/* They are ready to be written. */
devbuf_status_t stamps_create(gpu_t *gpu, uint32_t count, VkQueryPool *out);
/* Takes the time once all earlier commands of that queue have ended. */
void stamps_write(const gpu_t *gpu, VkCommandBuffer commands, VkQueryPool stamps, uint32_t index);
/* Of a batch that has finished. */
devbuf_status_t stamps_read(gpu_t *gpu, VkQueryPool stamps, uint32_t first, uint32_t count,
                            uint64_t *ticks);
/* From one stamp to another, either way, across a wrap of the counter too. */
double stamps_nanoseconds(const gpu_t *gpu, uint32_t bits, uint64_t from, uint64_t to);

/* ---- The trace of one lane ---- */

typedef struct profile_s profile_t;

/* Leaves it NULL unless a trace is on and the family has stamps. */
devbuf_status_t profile_new(gpu_t *gpu, lane_name_t lane, uint32_t family, profile_t **out);
void profile_destroy(gpu_t *gpu, profile_t *profile); /* NULL is fine */
/* Around the recording of a command, and then in the life of its batch. */
void profile_begin(const gpu_t *gpu, profile_t *profile, uint64_t ticket, VkCommandBuffer commands);
void profile_end(const gpu_t *gpu, profile_t *profile, uint64_t ticket, VkCommandBuffer commands,
                 const command_t *command);
void profile_submitting(profile_t *profile, uint64_t ticket);
void profile_finished(gpu_t *gpu, profile_t *profile, uint64_t ticket);

#endif
