/* What to use of a physical device, as pure functions of what it reports. */
#ifndef DEVBUF_VK_CHOICE_H
#define DEVBUF_VK_CHOICE_H

#include "vk/loader.h"

#include <devbuf/buffer.h>
#include <devbuf/device.h>

#define PORTABILITY_SUBSET_EXTENSION "VK_KHR_portability_subset"

enum { MAX_QUEUE_FAMILIES = 16 };

/* All that a device reports, with no pNext chains left in it. */
typedef struct {
    VkPhysicalDeviceProperties properties;
    VkPhysicalDeviceVulkan11Properties properties_11;
    VkPhysicalDeviceVulkan12Properties properties_12;
    VkPhysicalDeviceFeatures features;
    VkPhysicalDeviceVulkan11Features features_11;
    VkPhysicalDeviceVulkan12Features features_12;
    VkPhysicalDeviceMemoryProperties memory;
    VkQueueFamilyProperties families[MAX_QUEUE_FAMILIES];
    uint32_t family_count;
    uint64_t max_buffer_size; /* 0 where the device does not say */
    bool is_portability_subset;
} capabilities_t;

/* Also says, in unusable_reason, what the device lacks of the baseline. */
void describe_device(const capabilities_t *capabilities, devbuf_device_info_t *info);

/* Whether, with these features enabled, conversions to and from f16 follow the cast rules. */
bool converts_f16_exactly(const capabilities_t *capabilities, uint64_t features);

/* The best of the memory types whose bits are set in `allowed`, or -1. */
int choose_memory_type(const VkPhysicalDeviceMemoryProperties *memory, uint32_t allowed,
                       devbuf_memory_t kind);

typedef struct {
    int compute_family;       /* -1 if there is none */
    int transfer_family;      /* one that does nothing else, or -1 */
    uint32_t transfer_queues; /* 0, 1, or 2: one for each direction of the bus */
} queue_choice_t;

queue_choice_t choose_queues(const VkQueueFamilyProperties *families, uint32_t count);

#endif
