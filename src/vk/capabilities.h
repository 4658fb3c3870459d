/* All that a physical device reports, with no pNext chains left in it. */
#ifndef DEVBUF_VK_CAPABILITIES_H
#define DEVBUF_VK_CAPABILITIES_H

#include "vk/features.h"

enum { MAX_QUEUE_FAMILIES = 16, MAX_MATRIX_SHAPES = 32 };

/* A product of m x k by k x n that a subgroup's matrix units compute. */
typedef struct {
    uint32_t m, n, k;
    devbuf_type_t inputs, sums;
} matrix_shape_t;

typedef struct {
    VkPhysicalDeviceProperties properties; /* its version is the one that the instance may use */
    VkPhysicalDeviceVulkan11Properties properties_11;
    VkPhysicalDeviceVulkan12Properties properties_12;
    VkPhysicalDeviceVulkan13Properties properties_13; /* zero before that version */
    features_t features; /* those offered; of an open device, those enabled */
    VkPhysicalDeviceMemoryProperties memory;
    VkQueueFamilyProperties families[MAX_QUEUE_FAMILIES];
    uint32_t family_count;
    uint64_t max_buffer_size;                        /* 0 where the device does not say */
    matrix_shape_t matrix_shapes[MAX_MATRIX_SHAPES]; /* in the driver's order */
    size_t matrix_shape_count;
} capabilities_t;

devbuf_status_t capabilities_query(const instance_t *instance, VkPhysicalDevice physical,
                                   capabilities_t *capabilities);
/* Fails, naming the first of these extensions that the device does not offer. */
devbuf_status_t check_extensions(const instance_t *instance, VkPhysicalDevice physical,
                                 size_t count, const char *const *names);

#endif
