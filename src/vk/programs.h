/* What a device keeps for users' kernels, whose calls are in backend/kernel.h. */
#ifndef DEVBUF_VK_PROGRAMS_H
#define DEVBUF_VK_PROGRAMS_H

#include "backend/kernel.h"
#include "vk/queue.h"

/* The descriptor sets of one batch. A binding is one of a batch's uses, so a pool of BATCH_USES
 * never runs out, and by the time that the batch's place is taken again its sets are idle. */
typedef struct {
    VkDescriptorPool pool;
    uint64_t ticket;
} batch_sets_t;

typedef struct {
    batch_sets_t sets[LANE_BATCHES]; /* under the queue's lock */
    _Atomic(program_t *) retired;    /* released, while queued work may still need them */
} programs_t;

/* The device must be idle. */
void programs_destroy(gpu_t *gpu);

#endif
