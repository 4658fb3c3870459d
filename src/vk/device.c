/* Opens and closes a device, and presents its parts as a backend. */
#include "base/error.h"
#include "vk/elementwise.h"
#include "vk/gpu.h"
#include "vk/instance.h"

#include <stdlib.h>

static void destroy(backend_t *backend) {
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

static devbuf_status_t allocate(backend_t *backend, allocation_t *allocation) {
    return pool_allocate(gpu_of(backend), allocation);
}

static void free_allocation(backend_t *backend, allocation_t *allocation) {
    pool_free(gpu_of(backend), allocation);
}

static devbuf_status_t trim(backend_t *backend) {
    TRY(staging_trim(gpu_of(backend)));
    return pool_trim(gpu_of(backend));
}

static void get_stats(backend_t *backend, devbuf_device_stats_t *stats) {
    gpu_t *gpu = gpu_of(backend);
    pool_stats(gpu, stats);
    stats->pipelines = atomic_load(&gpu->pipelines.count);
    stats->pipeline_hits = atomic_load(&gpu->pipelines.hits);
    stats->submissions = atomic_load(&gpu->queue.submissions);
    stats->uploaded_bytes = atomic_load(&gpu->staging.uploaded);
    stats->downloaded_bytes = atomic_load(&gpu->staging.downloaded);
}

static devbuf_status_t elementwise(backend_t *backend, const operation_t *operation,
                                   const loop_t *loop) {
    return run_elementwise(gpu_of(backend), operation, loop);
}

static devbuf_status_t upload(backend_t *backend, region_t dst, const void *data) {
    return staging_upload(gpu_of(backend), dst, data);
}

static devbuf_status_t download(backend_t *backend, void *data, region_t src) {
    return staging_download(gpu_of(backend), data, src);
}

static devbuf_status_t wait_for(backend_t *backend, region_t region, bool write) {
    return queue_wait(gpu_of(backend), use_of(region, write));
}

static devbuf_status_t flush(backend_t *backend) {
    return queue_flush(gpu_of(backend));
}

static devbuf_status_t wait_for_all(backend_t *backend) {
    return queue_sync(gpu_of(backend));
}

static const backend_calls_t calls = {
    .destroy = destroy,
    .allocate = allocate,
    .free = free_allocation,
    .trim = trim,
    .stats = get_stats,
    .elementwise = elementwise,
    .upload = upload,
    .download = download,
    .wait = wait_for,
    .flush = flush,
    .sync = wait_for_all,
};

static VkResult create_device(gpu_t *gpu, VkPhysicalDevice physical, VkDevice *device) {
    const uint64_t wanted = gpu->backend.info.features;
    VkPhysicalDeviceVulkan12Features features_12 = {
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_FEATURES,
        .timelineSemaphore = VK_TRUE,
        .bufferDeviceAddress = VK_TRUE,
        .storageBuffer8BitAccess = VK_TRUE,
        .shaderInt8 = !!(wanted & DEVBUF_FEATURE_INT8),
        .shaderFloat16 = !!(wanted & DEVBUF_FEATURE_FLOAT16)};
    VkPhysicalDeviceVulkan11Features features_11 = {
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_1_FEATURES,
        .pNext = &features_12,
        .storageBuffer16BitAccess = VK_TRUE};
    const VkPhysicalDeviceFeatures features = {.shaderInt16 = !!(wanted & DEVBUF_FEATURE_INT16),
                                               .shaderInt64 = !!(wanted & DEVBUF_FEATURE_INT64),
                                               .shaderFloat64 =
                                                   !!(wanted & DEVBUF_FEATURE_FLOAT64)};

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
                                     .pNext = &features_11,
                                     .queueCreateInfoCount = gpu->families.transfer_queues ? 2 : 1,
                                     .pQueueCreateInfos = queues,
                                     .enabledExtensionCount =
                                         gpu->capabilities.is_portability_subset,
                                     .ppEnabledExtensionNames = &subset,
                                     .pEnabledFeatures = &features};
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
    TRY(pipelines_create(gpu));
    health_watch(gpu, index);
    return DEVBUF_OK;
}

devbuf_status_t vulkan_open(size_t index, const devbuf_device_options_t *options, backend_t **out) {
    gpu_t *gpu = calloc(1, sizeof *gpu);
    if (!gpu)
        return FAIL_HOST_MEMORY(sizeof *gpu);
    gpu->backend.calls = &calls;
    pthread_mutex_init(&gpu->queue.mutex, NULL);
    pthread_mutex_init(&gpu->pipelines.mutex, NULL);
    pool_init(&gpu->pool, options->memory_limit);
    staging_init(&gpu->staging);
    const devbuf_status_t status = assemble(gpu, index, options);
    if (status == DEVBUF_OK)
        *out = &gpu->backend;
    else
        destroy(&gpu->backend);
    return status;
}
