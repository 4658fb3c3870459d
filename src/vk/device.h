/* Devices that an application made, and the library's own as an application sees them. */
#ifndef DEVBUF_VK_DEVICE_H
#define DEVBUF_VK_DEVICE_H

#include "vk/gpu.h"

/* `given` is complete: its handles are present and its counts have their lists. */
devbuf_status_t gpu_adopt(const devbuf_vulkan_device_t *given,
                          const devbuf_device_options_t *options, backend_t **out);
/* What the library would enable on a device. Fails if it lacks something of the baseline. */
devbuf_status_t choose_for_device(capabilities_t *device, uint64_t disabled,
                                  devbuf_device_info_t *info);

#endif
