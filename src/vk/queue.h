/* Commands in order, from any thread: the scheduler's steps, carried out by the encoders under one
 * lock. Nobody waits for the device while holding it. */
#ifndef DEVBUF_VK_QUEUE_H
#define DEVBUF_VK_QUEUE_H

#include "vk/encoder.h"

#include <pthread.h>

typedef struct {
    atomic_uint_least64_t submissions;
    pthread_mutex_t mutex; /* for all that follows */
    scheduler_t scheduler;
    encoder_t encoders[LANE_COUNT];
    tickets_t confirmed; /* known to have finished on a device that was not lost */
} queue_t;

void queue_init(queue_t *queue);
devbuf_status_t queue_create(gpu_t *gpu);
/* Waits for what was submitted, and drops the rest. */
void queue_destroy(gpu_t *gpu);

/* Orders the command after those that it conflicts with. After a failure it will not run. */
devbuf_status_t queue_add(gpu_t *gpu, const command_t *command);
/* The same for the two commands whose uses follow from their regions. */
devbuf_status_t record_copy(gpu_t *gpu, lane_name_t lane, region_t dst, region_t src);
devbuf_status_t record_update(gpu_t *gpu, region_t dst, const void *data);

/* Whether unfinished work conflicts with that use. */
bool queue_is_busy(gpu_t *gpu, use_t use);
/* Whether that use, on the compute lane, would sit behind work that it does not depend on. */
bool queue_would_delay(gpu_t *gpu, use_t use);
/* Waits for the work that conflicts with that use. */
devbuf_status_t queue_wait(gpu_t *gpu, use_t use);
devbuf_status_t queue_flush(gpu_t *gpu);
devbuf_status_t queue_sync(gpu_t *gpu);

#endif
