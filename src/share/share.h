/* What the calls that share a Vulkan device's memory have in common. */
#ifndef DEVBUF_SHARE_SHARE_H
#define DEVBUF_SHARE_SHARE_H

#include "core/handle.h"
#include "vk/gpu.h"

/* Refuses NULL and the host. */
devbuf_status_t gpu_of_device(const devbuf_device_t *device, gpu_t **gpu);
devbuf_status_t gpu_of_buffer(const devbuf_t *b, gpu_t **gpu);

/* A handle like the draft over foreign memory, which it takes over even when it fails. The draft's
 * offset counts from the start of that memory. */
devbuf_status_t publish_foreign(devbuf_device_t *device, foreign_t *foreign, devbuf_t *draft,
                                devbuf_t **out);
/* The memory of a shareable buffer, which lasts as long as the handle; else NULL. */
foreign_t *shareable_of(const devbuf_t *b);
devbuf_status_t find_shareable(const devbuf_t *b, gpu_t **gpu, foreign_t **foreign);

/* The use of a view's bytes, or of none if `allocation` is NULL. */
use_t use_of_view(const devbuf_t *b, const allocation_t *allocation, int64_t shift, bool is_write);
devbuf_status_t check_element_address(devbuf_type_t type, uint64_t address);

#endif
