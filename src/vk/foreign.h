/* Memory outside the pool, which someone else can reach: a range of an application's buffer, or an
 * allocation that is shared by descriptor. Only the compute lane touches it. */
#ifndef DEVBUF_VK_FOREIGN_H
#define DEVBUF_VK_FOREIGN_H

#include "base/lock.h"
#include "vk/chunk.h"
#include "vk/retained.h"

typedef struct {
    chunk_t chunk; /* first, as a range's arena is both; it has memory only if it is shareable */
    retained_t retained;
    /* Runs, with no lock held, once queued work is done with the memory. May be NULL. */
    void (*release)(void *context);
    void *context;
    turn_t turn; /* for whoever sets those two on memory that is in use */
} foreign_t;

typedef struct {
    pile_t ended;   /* no work needs them any more */
    pile_t orphans; /* the queue could not say when, so they last as long as the device */
} foreigns_t;

devbuf_status_t foreign_wrap(gpu_t *gpu, VkDescriptorBufferInfo range, foreign_t **out);
devbuf_status_t foreign_share(gpu_t *gpu, uint64_t bytes, const sharing_t *sharing,
                              foreign_t **out);
/* Never waits. */
void foreign_drop(gpu_t *gpu, foreign_t *foreign);
/* Finishes off those that have ended. The caller holds no lock. */
void foreign_collect(gpu_t *gpu);
/* The queue must be gone. */
void foreigns_destroy(gpu_t *gpu);

#endif
