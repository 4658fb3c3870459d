/* What a device keeps for users' kernels, whose calls are in backend/kernel.h. */
#ifndef DEVBUF_VK_PROGRAMS_H
#define DEVBUF_VK_PROGRAMS_H

#include "backend/backend.h"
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

devbuf_status_t program_new(backend_t *backend, const spirv_interface_t *interface,
                            program_t **out);
void program_release(backend_t *backend, program_t *program);
devbuf_status_t program_dispatch(backend_t *backend, program_t *program,
                                 const dispatch_t *dispatch);

/* The device must be idle. */
void programs_destroy(gpu_t *gpu);

#endif
