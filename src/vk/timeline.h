/* Timeline semaphores. None of these calls needs a lock. */
#ifndef DEVBUF_VK_TIMELINE_H
#define DEVBUF_VK_TIMELINE_H

#include "vk/health.h"

/* `next` extends its VkSemaphoreCreateInfo. It starts at 0. */
devbuf_status_t timeline_create(gpu_t *gpu, const void *next, const char *name, VkSemaphore *out);
devbuf_status_t timeline_read(gpu_t *gpu, VkSemaphore timeline, uint64_t *value);
VkResult timeline_wait(const gpu_t *gpu, VkSemaphore timeline, uint64_t value, uint64_t timeout);

#endif
