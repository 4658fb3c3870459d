/* What the calls that share a Vulkan device's memory have in common. */
#ifndef DEVBUF_SHARE_SHARE_H
#define DEVBUF_SHARE_SHARE_H

#include "core/device.h"
#include "vk/gpu.h"

/* Refuses NULL and the host. */
devbuf_status_t gpu_of_device(const devbuf_device_t *device, gpu_t **gpu);

#endif
