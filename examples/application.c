#include "application.h"

#define API_VERSION VK_API_VERSION_1_3

devbuf_status_t vulkan_status(VkResult result, const char *function) {
    if (result == VK_SUCCESS)
        return DEVBUF_OK;
    return devbuf_fail(DEVBUF_ERR_NO_DEVICE, "%s failed with VkResult %d", function, (int)result);
}

static devbuf_status_t find_device(application_t *application) {
    const VkApplicationInfo about = {.sType = VK_STRUCTURE_TYPE_APPLICATION_INFO,
                                     .apiVersion = API_VERSION};
    const VkInstanceCreateInfo info = {.sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
                                       .pApplicationInfo = &about};
    devbuf_status_t status = VK(vkCreateInstance, &info, NULL, &application->instance);
    if (status)
        return status;
    VkPhysicalDevice devices[16];
    uint32_t count = 16;
    if (vkEnumeratePhysicalDevices(application->instance, &count, devices) < 0 || count == 0)
        return devbuf_fail(DEVBUF_ERR_NO_DEVICE, "no Vulkan driver finds a device");
    for (uint32_t i = count; i-- > 0;) {
        VkPhysicalDeviceProperties properties;
        vkGetPhysicalDeviceProperties(devices[i], &properties);
        if (!application->physical || properties.deviceType != VK_PHYSICAL_DEVICE_TYPE_CPU)
            application->physical = devices[i];
    }
    return devbuf_vulkan_needs_new(vkGetInstanceProcAddr, application->instance, API_VERSION,
                                   application->physical, &application->needs);
}

static devbuf_status_t create_device(application_t *application) {
    const devbuf_vulkan_needs_t *needs = application->needs;
    const float priorities[] = {0.5F, 0.5F};
    const VkDeviceQueueCreateInfo queues[] = {
        {VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO, NULL, 0, needs->compute_family, 1, priorities},
        {VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO, NULL, 0, needs->transfer_family,
         needs->transfer_queue_count, priorities}};
    const VkDeviceCreateInfo info = {.sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
                                     .pNext = needs->features,
                                     .queueCreateInfoCount = needs->transfer_queue_count ? 2 : 1,
                                     .pQueueCreateInfos = queues,
                                     .enabledExtensionCount = needs->extension_count,
                                     .ppEnabledExtensionNames = needs->extensions};
    return VK(vkCreateDevice, application->physical, &info, NULL, &application->device);
}

static void lock_queue(void *application, uint32_t family, uint32_t index) {
    (void)family, (void)index;
    pthread_mutex_lock(&((application_t *)application)->queue_mutex);
}

static void unlock_queue(void *application, uint32_t family, uint32_t index) {
    (void)family, (void)index;
    pthread_mutex_unlock(&((application_t *)application)->queue_mutex);
}

devbuf_status_t application_open(application_t *application) {
    *application = (application_t){.queue_mutex = PTHREAD_MUTEX_INITIALIZER};
    devbuf_status_t status = find_device(application);
    if (status || (status = create_device(application)))
        return status;
    const devbuf_vulkan_needs_t *needs = application->needs;
    application->family = needs->compute_family;
    vkGetDeviceQueue(application->device, application->family, 0, &application->queue);
    application->description =
        (devbuf_vulkan_device_t){.struct_size = sizeof(devbuf_vulkan_device_t),
                                 .get_instance_proc_addr = vkGetInstanceProcAddr,
                                 .instance = application->instance,
                                 .physical_device = application->physical,
                                 .device = application->device,
                                 .api_version = API_VERSION,
                                 .extension_count = needs->extension_count,
                                 .extensions = needs->extensions,
                                 .features = needs->features,
                                 .compute_family = needs->compute_family,
                                 .transfer_family = needs->transfer_family,
                                 .transfer_queue_count = needs->transfer_queue_count,
                                 .lock_queue = lock_queue,
                                 .unlock_queue = unlock_queue,
                                 .context = application};
    return DEVBUF_OK;
}

void application_close(application_t *application) {
    if (application->device) {
        vkDeviceWaitIdle(application->device);
        vkDestroyDevice(application->device, NULL);
    }
    devbuf_vulkan_needs_release(application->needs);
    vkDestroyInstance(application->instance, NULL);
}

devbuf_status_t application_allocate(const application_t *application, VkMemoryRequirements needs,
                                     VkMemoryPropertyFlags wanted, VkDeviceMemory *memory) {
    VkPhysicalDeviceMemoryProperties has;
    vkGetPhysicalDeviceMemoryProperties(application->physical, &has);
    const VkMemoryAllocateFlagsInfo flags = {.sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_FLAGS_INFO,
                                             .flags = VK_MEMORY_ALLOCATE_DEVICE_ADDRESS_BIT};
    for (uint32_t type = 0; type < has.memoryTypeCount; type++) {
        const VkMemoryAllocateInfo info = {VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO, &flags,
                                           needs.size, type};
        if (needs.memoryTypeBits >> type & 1 && !(wanted & ~has.memoryTypes[type].propertyFlags))
            return VK(vkAllocateMemory, application->device, &info, NULL, memory);
    }
    return devbuf_fail(DEVBUF_ERR_UNSUPPORTED, "the device has no memory with flags 0x%x", wanted);
}

devbuf_status_t application_semaphore(const application_t *application, VkSemaphoreType type,
                                      VkSemaphore *semaphore) {
    const VkSemaphoreTypeCreateInfo kind = {VK_STRUCTURE_TYPE_SEMAPHORE_TYPE_CREATE_INFO, NULL,
                                            type, 0};
    const VkSemaphoreCreateInfo info = {VK_STRUCTURE_TYPE_SEMAPHORE_CREATE_INFO, &kind, 0};
    return VK(vkCreateSemaphore, application->device, &info, NULL, semaphore);
}

devbuf_status_t application_submit(application_t *application, VkCommandBuffer commands,
                                   const devbuf_vulkan_semaphore_t *wait,
                                   const devbuf_vulkan_semaphore_t *signal) {
    const VkPipelineStageFlags stage = VK_PIPELINE_STAGE_ALL_COMMANDS_BIT;
    const VkTimelineSemaphoreSubmitInfo values = {
        .sType = VK_STRUCTURE_TYPE_TIMELINE_SEMAPHORE_SUBMIT_INFO,
        .waitSemaphoreValueCount = wait != NULL,
        .pWaitSemaphoreValues = wait ? &wait->value : NULL,
        .signalSemaphoreValueCount = signal != NULL,
        .pSignalSemaphoreValues = signal ? &signal->value : NULL};
    const VkSubmitInfo info = {.sType = VK_STRUCTURE_TYPE_SUBMIT_INFO,
                               .pNext = &values,
                               .waitSemaphoreCount = wait != NULL,
                               .pWaitSemaphores = wait ? &wait->semaphore : NULL,
                               .pWaitDstStageMask = &stage,
                               .commandBufferCount = commands != VK_NULL_HANDLE,
                               .pCommandBuffers = &commands,
                               .signalSemaphoreCount = signal != NULL,
                               .pSignalSemaphores = signal ? &signal->semaphore : NULL};
    pthread_mutex_lock(&application->queue_mutex);
    const devbuf_status_t status = VK(vkQueueSubmit, application->queue, 1, &info, VK_NULL_HANDLE);
    pthread_mutex_unlock(&application->queue_mutex);
    return status;
}
