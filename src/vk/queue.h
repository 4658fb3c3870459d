/* Commands in order. Each command declares the addresses that it reads and writes, and everything
 * else follows from those: barriers within a batch, waits between lanes, and what the host must
 * wait for. Since addresses outlive buffers, reused memory is ordered like any other. */
#ifndef DEVBUF_VK_QUEUE_H
#define DEVBUF_VK_QUEUE_H

#include "backend/allocation.h"
#include "base/arithmetic.h"
#include "vk/health.h"

#include <pthread.h>

typedef struct {
    span_t span;
    bool is_write;
} use_t;

static inline use_t use_of(region_t region, bool is_write) {
    const uint64_t begin = region.allocation->address + region.offset;
    return (use_t){{begin, begin + region.bytes}, is_write};
}

/* Where a device has fewer queues, a transfer lane is another name for an earlier one. */
typedef enum { LANE_COMPUTE, LANE_UPLOAD, LANE_DOWNLOAD, LANE_COUNT } lane_name_t;

enum {
    /* About a hundred small commands: enough to make the cost of a submission vanish. */
    BATCH_USES = 256,
    /* How far recording may run ahead of the device before it waits. */
    LANE_BATCHES = 16,
};

typedef struct {
    VkCommandBuffer commands;
    use_t uses[BATCH_USES];
    size_t use_count, ordered_count; /* the first ordered_count uses are behind a barrier */
    uint64_t cost;
    uint64_t waits[LANE_COUNT]; /* the ticket to await on each other lane */
} batch_t;

/* A Vulkan queue. Its batches are numbered by tickets from 1, which its timeline reaches
 * in turn. */
typedef struct {
    VkQueue queue;
    VkCommandPool pool;
    VkSemaphore timeline;
    VkPipelineStageFlags stages;
    VkAccessFlags reads, writes;
    uint64_t submitted, finished;
    enum { NEXT_EMPTY, NEXT_RECORDING, NEXT_CLOSED } next; /* the batch after `submitted` */
    batch_t batches[LANE_BATCHES];
} lane_t;

typedef struct {
    pthread_mutex_t mutex;
    size_t lane_count;
    lane_t lanes[LANE_COUNT];
    atomic_uint_least64_t submissions;
} queue_t;

devbuf_status_t queue_create(gpu_t *gpu);
void queue_destroy(gpu_t *gpu);

typedef struct {
    lane_name_t lane;
    const use_t *uses;
    size_t use_count; /* at most BATCH_USES */
    uint64_t cost;    /* about the bytes that it moves */
} command_t;

/* Orders the command after those that it conflicts with, and gives the buffer to record it in.
 * On success the queue is locked until queue_end. */
devbuf_status_t queue_begin(gpu_t *gpu, const command_t *command, VkCommandBuffer *commands);
devbuf_status_t queue_end(gpu_t *gpu, const command_t *command);

/* Of the compute lane: the ticket of the command between queue_begin and queue_end, and a ticket
 * that the device is known to have reached. */
uint64_t queue_open_ticket(const gpu_t *gpu);
uint64_t queue_finished_ticket(gpu_t *gpu);

/* Whether unfinished work conflicts with that use. */
bool queue_is_busy(gpu_t *gpu, use_t use);
/* Whether that use, on the compute lane, would sit behind work that it does not depend on. */
bool queue_would_delay(gpu_t *gpu, use_t use);
/* Waits for the work that conflicts with that use. */
devbuf_status_t queue_wait(gpu_t *gpu, use_t use);
devbuf_status_t queue_flush(gpu_t *gpu);
devbuf_status_t queue_sync(gpu_t *gpu);

#endif
