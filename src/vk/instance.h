/* The process's one Vulkan instance, made on first use and kept, and the devices that it lists. */
#ifndef DEVBUF_VK_INSTANCE_H
#define DEVBUF_VK_INSTANCE_H

#include "vk/loader.h"

/* Good once a device has been counted. Each device copies its functions when it opens. */
instance_t *instance_of_process(void);
devbuf_status_t instance_find_device(size_t index, VkPhysicalDevice *physical);

/* The loader keeps one list of all the process's devices, and does not guard it well: making a
 * device or naming an object can crash while another thread makes or destroys a device. So those
 * three calls take turns. */
void instance_lock(void);
void instance_unlock(void);

#endif
