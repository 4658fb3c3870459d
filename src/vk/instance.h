/* The process's one Vulkan instance, made on first use and kept, and the devices that it lists. */
#ifndef DEVBUF_VK_INSTANCE_H
#define DEVBUF_VK_INSTANCE_H

#include "vk/choice.h"

devbuf_status_t instance_find_device(size_t index, VkPhysicalDevice *physical,
                                     capabilities_t *capabilities);

#endif
