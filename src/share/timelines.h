/* Timeline semaphores that descriptors can stand for, where the device allows. */
#ifndef DEVBUF_SHARE_TIMELINES_H
#define DEVBUF_SHARE_TIMELINES_H

#include "share/share.h"

typedef struct {
    retained_t retained;
    VkSemaphore semaphore;
} shared_timeline_t;

/* The caller lets go of it. */
devbuf_status_t shared_timeline_new(gpu_t *gpu, shared_timeline_t **out);
devbuf_status_t shared_timeline_export(gpu_t *gpu, const shared_timeline_t *timeline,
                                       int *descriptor);

#endif
