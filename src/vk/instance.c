#include "vk/instance.h"

#include "backend/backend.h"
#include "base/error.h"
#include "vk/health.h"

#include <pthread.h>
#include <stdlib.h>

enum { MAX_DEVICES = 64 };

static struct {
    pthread_mutex_t mutex;
    bool is_started;
    const char *absence;
    VkInstance instance;
    VkPhysicalDevice devices[MAX_DEVICES];
    uint32_t count;
} process = {.mutex = PTHREAD_MUTEX_INITIALIZER};

/* The driver's threads are not inherited, so a child leaves its parent's instance alone. */
static void forget_in_child(void) {
    pthread_mutex_init(&process.mutex, NULL);
    process.is_started = false;
}

static void watch_forks(void) {
    pthread_atfork(NULL, NULL, forget_in_child);
}

static void list_devices(void) {
    process.count = 0;
    process.absence = loader_create_instance(&process.instance);
    if (process.absence)
        return;
    process.count = MAX_DEVICES;
    if (vk.EnumeratePhysicalDevices(process.instance, &process.count, process.devices) < 0)
        process.count = 0;
    process.absence = "no Vulkan driver finds a device";
}

size_t vulkan_device_count(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, watch_forks);
    pthread_mutex_lock(&process.mutex);
    if (!process.is_started)
        list_devices();
    process.is_started = true;
    pthread_mutex_unlock(&process.mutex);
    return process.count;
}

const char *vulkan_absence(void) {
    (void)vulkan_device_count();
    return process.absence;
}

static devbuf_status_t query_extensions(VkPhysicalDevice physical, capabilities_t *capabilities,
                                        bool *has_maintenance_4) {
    uint32_t count = 0;
    VkResult result = vk.EnumerateDeviceExtensionProperties(physical, NULL, &count, NULL);
    VkExtensionProperties *extensions = result < 0 ? NULL : calloc(count + 1, sizeof *extensions);
    if (extensions)
        result = vk.EnumerateDeviceExtensionProperties(physical, NULL, &count, extensions);
    else if (result >= 0)
        result = VK_ERROR_OUT_OF_HOST_MEMORY;
    if (result >= 0) {
        capabilities->is_portability_subset =
            has_extension(extensions, count, PORTABILITY_SUBSET_EXTENSION);
        *has_maintenance_4 = has_extension(extensions, count, "VK_KHR_maintenance4");
    }
    free(extensions);
    if (result < 0)
        return FAIL(status_of_result(result), "cannot list the extensions of %s: %s",
                    capabilities->properties.deviceName, result_name(result));
    return DEVBUF_OK;
}

static devbuf_status_t query_version_1_2(VkPhysicalDevice physical, capabilities_t *device) {
    bool has_maintenance_4 = false;
    TRY(query_extensions(physical, device, &has_maintenance_4));
    VkPhysicalDeviceMaintenance4PropertiesKHR maintenance_4 = {
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_MAINTENANCE_4_PROPERTIES_KHR};
    device->properties_12.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_PROPERTIES;
    device->properties_12.pNext = has_maintenance_4 ? &maintenance_4 : NULL;
    device->properties_11.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_1_PROPERTIES;
    device->properties_11.pNext = &device->properties_12;
    VkPhysicalDeviceProperties2 properties = {
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2, .pNext = &device->properties_11};
    vk.GetPhysicalDeviceProperties2(physical, &properties);
    device->max_buffer_size = maintenance_4.maxBufferSize;

    device->features_12.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_FEATURES;
    device->features_11.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_1_FEATURES;
    device->features_11.pNext = &device->features_12;
    VkPhysicalDeviceFeatures2 features = {.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2,
                                          .pNext = &device->features_11};
    vk.GetPhysicalDeviceFeatures2(physical, &features);
    device->features = features.features;
    device->properties_11.pNext = device->properties_12.pNext = device->features_11.pNext = NULL;
    return DEVBUF_OK;
}

devbuf_status_t instance_find_device(size_t index, VkPhysicalDevice *physical,
                                     capabilities_t *capabilities) {
    const size_t count = vulkan_device_count();
    if (count == 0)
        return FAIL(DEVBUF_ERR_NO_DEVICE, "no Vulkan device: %s", process.absence);
    if (index >= count)
        return FAIL(DEVBUF_ERR_NO_DEVICE, "no Vulkan device has index %zu; the last is %zu", index,
                    count - 1);
    *physical = process.devices[index];
    *capabilities = (capabilities_t){.family_count = MAX_QUEUE_FAMILIES};
    vk.GetPhysicalDeviceProperties(*physical, &capabilities->properties);
    vk.GetPhysicalDeviceMemoryProperties(*physical, &capabilities->memory);
    vk.GetPhysicalDeviceQueueFamilyProperties(*physical, &capabilities->family_count,
                                              capabilities->families);
    if (capabilities->properties.apiVersion < VK_API_VERSION_1_2)
        return DEVBUF_OK;
    return query_version_1_2(*physical, capabilities);
}

devbuf_status_t vulkan_device_info(size_t index, devbuf_device_info_t *info) {
    VkPhysicalDevice physical;
    capabilities_t capabilities;
    TRY(instance_find_device(index, &physical, &capabilities));
    describe_device(&capabilities, info);
    return DEVBUF_OK;
}
