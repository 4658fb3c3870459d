/* Opens and closes a device. */
#include "base/error.h"
#include "vk/gpu.h"
#include "vk/instance.h"
#include "vk/shader_support.h"

#include <stdlib.h>

void gpu_destroy(backend_t *backend) {
    gpu_t *gpu = gpu_of(backend);
    /* An abandoned device keeps what it has, and stays listed, until the process ends. */
    if (atomic_load(&gpu->health.is_abandoned))
        return;
    health_unwatch(gpu);
    if (gpu->device) {
        /* Work that was never submitted is dropped: no buffer is left to show its result. */
        if (vk.DeviceWaitIdle(gpu->device) != VK_SUCCESS)
            (void)vk.DeviceWaitIdle(gpu->device); /* a shortage of memory may have passed */
        queue_destroy(gpu);
        pipelines_destroy(gpu);
        staging_destroy(gpu);
        pool_destroy(gpu);
        vk.DestroyDevice(gpu->device, NULL);
    }
    free(gpu);
}

static VkResult create_device(gpu_t *gpu, VkPhysicalDevice physical, VkDevice *device) {
    features_t features = choose_features(&gpu->capabilities, gpu->backend.info.features);
    features.v11.pNext = &features.v12;

    static const float priorities[] = {0.5F, 0.5F};
    static const char *const subset = PORTABILITY_SUBSET_EXTENSION;
    const VkDeviceQueueCreateInfo queues[] = {
        {.sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
         .queueFamilyIndex = (uint32_t)gpu->families.compute_family,
         .queueCount = 1,
         .pQueuePriorities = priorities},
        {.sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
         .queueFamilyIndex = (uint32_t)gpu->families.transfer_family,
         .queueCount = gpu->families.transfer_queues,
         .pQueuePriorities = priorities}};
    const VkDeviceCreateInfo info = {.sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
                                     .pNext = &features.v11,
                                     .queueCreateInfoCount = gpu->families.transfer_queues ? 2 : 1,
                                     .pQueueCreateInfos = queues,
                                     .enabledExtensionCount =
                                         gpu->capabilities.is_portability_subset,
                                     .ppEnabledExtensionNames = &subset,
                                     .pEnabledFeatures = &features.core};
    return vk.CreateDevice(physical, &info, NULL, device);
}

static devbuf_status_t assemble(gpu_t *gpu, size_t index, const devbuf_device_options_t *options) {
    VkPhysicalDevice physical;
    TRY(instance_find_device(index, &physical, &gpu->capabilities));
    devbuf_device_info_t *info = &gpu->backend.info;
    describe_device(&gpu->capabilities, info);
    if (info->unusable_reason[0])
        return FAIL(DEVBUF_ERR_NO_DEVICE, "%s %s", info->name, info->unusable_reason);
    info->features &= ~options->disabled_features;
    info->max_buffer_bytes = MIN(info->max_buffer_bytes, gpu->pool.limit);
    gpu->families = choose_queues(gpu->capabilities.families, gpu->capabilities.family_count);
    gpu->has_native_f16 = converts_f16_exactly(&gpu->capabilities, info->features);

    VkDevice device;
    const devbuf_status_t status =
        health_result(gpu, create_device(gpu, physical, &device), "vkCreateDevice");
    TRY(status == DEVBUF_ERR_UNSUPPORTED ? DEVBUF_ERR_NO_DEVICE : status);
    gpu->device = device;
    TRY(queue_create(gpu));
    TRY(chunk_choose_types(gpu));
    health_watch(gpu, index);
    return DEVBUF_OK;
}

devbuf_status_t vulkan_open(size_t index, const devbuf_device_options_t *options, backend_t **out) {
    gpu_t *gpu = calloc(1, sizeof *gpu);
    if (!gpu)
        return FAIL_HOST_MEMORY(sizeof *gpu);
    gpu->backend.calls = &gpu_calls;
    pthread_mutex_init(&gpu->queue.mutex, NULL);
    pipelines_init(&gpu->pipelines);
    pool_init(&gpu->pool, options->memory_limit);
    staging_init(&gpu->staging);
    const devbuf_status_t status = assemble(gpu, index, options);
    if (status == DEVBUF_OK)
        *out = &gpu->backend;
    else
        gpu_destroy(&gpu->backend);
    return status;
}
