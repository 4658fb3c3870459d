/* VkBuffers that an application has made, and whose bytes a test can see. */
#ifndef DEVBUF_TESTS_MAPPED_H
#define DEVBUF_TESTS_MAPPED_H

#include "application.h"

typedef struct {
    VkDevice device;
    VkBuffer buffer;
    VkDeviceMemory memory;
    uint8_t *bytes;
} mapped_t;

mapped_t mapped_new(const devbuf_device_t *device, size_t bytes);
void mapped_destroy(const mapped_t *mapped);
devbuf_vulkan_buffer_t range_of(const mapped_t *mapped, size_t offset, size_t bytes);

#endif
