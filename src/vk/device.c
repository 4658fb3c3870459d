/* Opens, adopts and closes a device. */
#include "vk/device.h"

#include "base/error.h"
#include "base/heap.h"
#include "vk/instance.h"

void gpu_destroy(backend_t *backend) {
    gpu_t *gpu = gpu_of(backend);
    /* An abandoned device keeps what it has, and stays listed, until the process ends. */
    if (atomic_load(&gpu->health.is_abandoned))
        return;
    health_unwatch(gpu);
    if (gpu->device) {
        /* Work that was never submitted is dropped: no buffer is left to show its result. */
        queue_destroy(gpu);
        foreigns_destroy(gpu);
        events_destroy(gpu);
        pipelines_destroy(gpu);
        rings_destroy(gpu);
        pool_destroy(gpu);
    }
    if (gpu->device && !gpu->is_adopted) {
        (void)gpu->vk.DeviceWaitIdle(gpu->device); /* an application may have used its queues */
        instance_lock();
        gpu->vk.DestroyDevice(gpu->device, NULL);
        instance_unlock();
    }
    if (gpu->shown.release)
        gpu->shown.release(gpu->shown.context);
    free(gpu->extensions);
    free(gpu);
}

/* ---- Steps of both ways ---- */

static devbuf_status_t gpu_new(const devbuf_device_options_t *options, gpu_t **out) {
    gpu_t *gpu = *out = heap_calloc(1, sizeof *gpu);
    if (!gpu)
        return FAIL_HOST_MEMORY(sizeof *gpu);
    gpu->backend.calls = &gpu_calls;
    os_mutex_init(&gpu->queue_mutex);
    os_mutex_init(&gpu->events.mutex);
    queue_init(&gpu->queue);
    pipelines_init(&gpu->pipelines);
    pool_init(&gpu->pool, options->memory_limit);
    rings_init(&gpu->rings);
    staging_init(&gpu->staging);
    return DEVBUF_OK;
}

static devbuf_status_t deliver(devbuf_status_t status, gpu_t *gpu, backend_t **out) {
    if (status == DEVBUF_OK)
        *out = &gpu->backend;
    else
        gpu_destroy(&gpu->backend);
    return status;
}

devbuf_status_t choose_for_device(capabilities_t *device, uint64_t disabled,
                                  devbuf_device_info_t *info) {
    describe_device(device, info);
    if (info->unusable_reason[0])
        return FAIL(DEVBUF_ERR_NO_DEVICE, "%s %s", info->name, info->unusable_reason);
    info->features &= ~disabled;
    device->features = features_choose(&device->features, info->features);
    info->features &= optional_features(device); /* one may need another that is disabled */
    return DEVBUF_OK;
}

/* Lists the extensions of the device's features and these others, each once and in a copy. */
static devbuf_status_t show_extensions(gpu_t *gpu, size_t count, const char *const *others) {
    const size_t list_bytes = (EXTENSION_COUNT + count) * sizeof(char *);
    gpu->extensions = heap_malloc(list_bytes + count * VK_MAX_EXTENSION_NAME_SIZE);
    if (!gpu->extensions)
        return FAIL_HOST_MEMORY(list_bytes + count * VK_MAX_EXTENSION_NAME_SIZE);
    char *copy = (char *)gpu->extensions + list_bytes;
    uint32_t listed = features_list_extensions(&gpu->capabilities.features, gpu->extensions);
    for (size_t i = 0; i < count; i++, copy += VK_MAX_EXTENSION_NAME_SIZE) {
        uint32_t same = 0;
        while (same < listed && strcmp(gpu->extensions[same], others[i]) != 0)
            same++;
        (void)snprintf(copy, VK_MAX_EXTENSION_NAME_SIZE, "%s", others[i]);
        if (same == listed)
            gpu->extensions[listed++] = copy;
    }
    gpu->shown.extensions = gpu->extensions;
    gpu->shown.extension_count = listed;
    return DEVBUF_OK;
}

static void add_family(gpu_t *gpu, uint32_t family) {
    for (uint32_t i = 0; i < gpu->shown.family_count; i++)
        if (gpu->families[i] == family)
            return;
    gpu->families[gpu->shown.family_count++] = family;
}

/* Once `shown` has its handles, its queues and any families beyond theirs. */
static devbuf_status_t start(gpu_t *gpu) {
    devbuf_device_info_t *info = &gpu->backend.info;
    info->max_buffer_bytes =
        MIN(info->max_buffer_bytes, gpu->pool.limit & -(uint64_t)CHUNK_ALIGNMENT);
    gpu->has_native_f16 = converts_f16_exactly(&gpu->capabilities, info->features);
    gpu->device = gpu->shown.device;
    gpu->shown.features = &gpu->chain.core;
    gpu->shown.families = gpu->families;
    add_family(gpu, gpu->shown.compute_family);
    if (gpu->shown.transfer_queue_count > 0)
        add_family(gpu, gpu->shown.transfer_family);
    TRY(lanes_create(gpu));
    TRY(chunk_choose_types(gpu));
    health_watch(gpu);
    return DEVBUF_OK;
}

/* ---- The library's own ---- */

static void lock_own_queues(void *gpu, uint32_t family, uint32_t index) {
    (void)family, (void)index;
    os_mutex_lock(&((gpu_t *)gpu)->queue_mutex);
}

static void unlock_own_queues(void *gpu, uint32_t family, uint32_t index) {
    (void)family, (void)index;
    os_mutex_unlock(&((gpu_t *)gpu)->queue_mutex);
}

static devbuf_status_t create_device(gpu_t *gpu) {
    static const float priorities[] = {0.5F, 0.5F};
    devbuf_vulkan_device_t *shown = &gpu->shown;
    const VkDeviceQueueCreateInfo queues[] = {{.sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
                                               .queueFamilyIndex = shown->compute_family,
                                               .queueCount = 1,
                                               .pQueuePriorities = priorities},
                                              {.sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
                                               .queueFamilyIndex = shown->transfer_family,
                                               .queueCount = shown->transfer_queue_count,
                                               .pQueuePriorities = priorities}};
    const VkDeviceCreateInfo info = {.sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
                                     .pNext = &gpu->chain.core,
                                     .queueCreateInfoCount = shown->transfer_queue_count ? 2 : 1,
                                     .pQueueCreateInfos = queues,
                                     .enabledExtensionCount = shown->extension_count,
                                     .ppEnabledExtensionNames = shown->extensions};
    instance_lock();
    const devbuf_status_t status =
        VULKAN(gpu, CreateDevice, shown->physical_device, &info, NULL, &shown->device);
    instance_unlock();
    return status == DEVBUF_ERR_UNSUPPORTED ? DEVBUF_ERR_NO_DEVICE : status;
}

static devbuf_status_t enable(gpu_t *gpu, const devbuf_device_options_t *options) {
    const char *older = features_in_older_struct(options->vulkan_features);
    if (older)
        return FAIL(DEVBUF_ERR_INVALID_ARGUMENT,
                    "options->vulkan_features have the older struct for %s; set it in "
                    "VkPhysicalDeviceVulkan12Features or the like",
                    older);
    features_t *features = &gpu->capabilities.features;
    for (size_t i = 0; i < options->vulkan_extension_count; i++)
        features_add_extension(features, options->vulkan_extensions[i]);
    TRY(show_extensions(gpu, options->vulkan_extension_count, options->vulkan_extensions));
    features_write(features, gpu->capabilities.properties.apiVersion, &gpu->chain);
    VkBaseOutStructure *last = features_join(&gpu->chain, options->vulkan_features);

    /* The caller's structs may have replaced ours. */
    memset(features->has + EXTENSION_COUNT, 0, FEATURE_COUNT - EXTENSION_COUNT);
    features_read(features, &gpu->chain);
    features->has_unknown |= options->vulkan_features != NULL;
    if (features_lacking(features))
        return FAIL(DEVBUF_ERR_INVALID_ARGUMENT,
                    "options->vulkan_features turn %s off; put the structs of Vulkan's own "
                    "versions first in their chain",
                    features_lacking(features));
    gpu->backend.info.features &= optional_features(&gpu->capabilities);
    TRY(create_device(gpu));
    last->pNext = NULL;
    return DEVBUF_OK;
}

static devbuf_status_t open_own(gpu_t *gpu, size_t index, const devbuf_device_options_t *options) {
    VkPhysicalDevice physical;
    TRY(instance_find_device(index, &physical));
    const instance_t *instance = instance_of_process();
    TRY(capabilities_query(instance, physical, &gpu->capabilities));
    TRY(choose_for_device(&gpu->capabilities, options->disabled_features, &gpu->backend.info));
    if (options->vulkan_extension_count > 0)
        TRY(check_extensions(instance, physical, options->vulkan_extension_count,
                             options->vulkan_extensions));
    const queue_choice_t queues =
        choose_queues(gpu->capabilities.families, gpu->capabilities.family_count);
    gpu->vk = instance->vk;
    gpu->shown =
        (devbuf_vulkan_device_t){.get_instance_proc_addr = instance->find,
                                 .instance = instance->handle,
                                 .physical_device = physical,
                                 .api_version = instance->api_version,
                                 .has_debug_utils = instance->has_debug_utils,
                                 .compute_family = (uint32_t)queues.compute_family,
                                 .transfer_family = (uint32_t)MAX(queues.transfer_family, 0),
                                 .transfer_queue_count = queues.transfer_queues,
                                 .lock_queue = lock_own_queues,
                                 .unlock_queue = unlock_own_queues,
                                 .context = gpu};
    TRY(enable(gpu, options));
    return start(gpu);
}

devbuf_status_t vulkan_open(size_t index, const devbuf_device_options_t *options, backend_t **out) {
    gpu_t *gpu = NULL;
    TRY(gpu_new(options, &gpu));
    return deliver(open_own(gpu, index, options), gpu, out);
}

/* ---- An application's ---- */

static devbuf_status_t check_queues(const capabilities_t *device, const char *role, uint32_t family,
                                    uint64_t end, VkQueueFlags any_of) {
    if (family >= device->family_count || end > device->families[family].queueCount ||
        !(device->families[family].queueFlags & any_of))
        return FAIL(DEVBUF_ERR_INVALID_ARGUMENT, "%s has no %s queue %ju in family %u",
                    device->properties.deviceName, role, (uintmax_t)end - 1, family);
    return DEVBUF_OK;
}

static devbuf_status_t take_queues(gpu_t *gpu, const devbuf_vulkan_device_t *given) {
    const capabilities_t *device = &gpu->capabilities;
    TRY(check_queues(device, "compute", given->compute_family, (uint64_t)given->compute_index + 1,
                     VK_QUEUE_COMPUTE_BIT));
    gpu->shown.transfer_queue_count = MIN(given->transfer_queue_count, LANE_COUNT - 1);
    if (given->transfer_queue_count > 0)
        TRY(check_queues(device, "transfer", given->transfer_family,
                         (uint64_t)given->transfer_index + given->transfer_queue_count,
                         VK_QUEUE_TRANSFER_BIT | VK_QUEUE_COMPUTE_BIT | VK_QUEUE_GRAPHICS_BIT));
    gpu->shown.family_count = 0;
    for (uint32_t i = 0; i < given->family_count; i++) {
        TRY(check_queues(device, "such", given->families[i], 1, ~(VkQueueFlags)0));
        add_family(gpu, given->families[i]);
    }
    return DEVBUF_OK;
}

static devbuf_status_t adopt(gpu_t *gpu, const devbuf_vulkan_device_t *given,
                             const devbuf_device_options_t *options) {
    instance_t instance;
    TRY(loader_adopt_instance(given->get_instance_proc_addr, given->instance, given->api_version,
                              &instance));
    capabilities_t *device = &gpu->capabilities;
    TRY(capabilities_query(&instance, given->physical_device, device));
    features_t enabled = {.has_unknown = false};
    features_read(&enabled, given->features);
    for (uint32_t i = 0; i < given->extension_count; i++)
        features_add_extension(&enabled, given->extensions[i]);
    if (!features_lacking(&device->features) && features_lacking(&enabled))
        return FAIL(DEVBUF_ERR_NO_DEVICE,
                    "%s was created without the feature %s; devbuf_vulkan_needs_new says what to "
                    "enable",
                    device->properties.deviceName, features_lacking(&enabled));
    if (!features_lacking(&enabled))
        device->features = enabled;
    TRY(choose_for_device(device, options->disabled_features, &gpu->backend.info));
    device->features.has_unknown = enabled.has_unknown;

    gpu->vk = instance.vk;
    gpu->shown = *given;
    gpu->shown.release = NULL; /* until nothing can fail */
    TRY(take_queues(gpu, given));
    TRY(show_extensions(gpu, given->extension_count, given->extensions));
    features_write(&device->features, device->properties.apiVersion, &gpu->chain);
    TRY(start(gpu));
    gpu->shown.release = given->release;
    return DEVBUF_OK;
}

devbuf_status_t gpu_adopt(const devbuf_vulkan_device_t *given,
                          const devbuf_device_options_t *options, backend_t **out) {
    gpu_t *gpu = NULL;
    TRY(gpu_new(options, &gpu));
    gpu->is_adopted = true;
    return deliver(adopt(gpu, given, options), gpu, out);
}
