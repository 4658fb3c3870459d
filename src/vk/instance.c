#include "vk/instance.h"

#include "backend/backend.h"
#include "base/error.h"
#include "base/os_lock.h"
#include "base/os_thread.h"
#include "vk/choice.h"

enum { MAX_DEVICES = 64 };

static struct {
    os_mutex_t mutex;
    bool is_started;
    const char *absence;
    instance_t instance;
    VkPhysicalDevice devices[MAX_DEVICES];
    uint32_t count;
} process = {.mutex = OS_MUTEX_INIT};

/* The driver's threads are not inherited, so a child leaves its parent's instance alone. */
static void forget_in_child(void) {
    os_mutex_init(&process.mutex);
    process.is_started = false;
}

static void watch_forks(void) {
    os_on_fork(NULL, NULL, forget_in_child);
}

static void list_devices(void) {
    process.count = 0;
    process.absence = loader_create_instance(&process.instance);
    if (process.absence)
        return;
    process.count = MAX_DEVICES;
    if (process.instance.vk.EnumeratePhysicalDevices(process.instance.handle, &process.count,
                                                     process.devices) < 0)
        process.count = 0;
    process.absence = "no Vulkan driver finds a device";
}

void instance_lock(void) {
    static os_once_t once = OS_ONCE_INIT;
    os_once(&once, watch_forks);
    os_mutex_lock(&process.mutex);
}

void instance_unlock(void) {
    os_mutex_unlock(&process.mutex);
}

size_t vulkan_device_count(void) {
    instance_lock();
    if (!process.is_started)
        list_devices();
    process.is_started = true;
    instance_unlock();
    return process.count;
}

const char *vulkan_absence(void) {
    (void)vulkan_device_count();
    return process.absence;
}

instance_t *instance_of_process(void) {
    return &process.instance;
}

devbuf_status_t instance_find_device(size_t index, VkPhysicalDevice *physical) {
    const size_t count = vulkan_device_count();
    if (count == 0)
        return FAIL(DEVBUF_ERR_NO_DEVICE, "no Vulkan device: %s", process.absence);
    if (index >= count)
        return FAIL(DEVBUF_ERR_NO_DEVICE, "no Vulkan device has index %zu; the last is %zu", index,
                    count - 1);
    *physical = process.devices[index];
    return DEVBUF_OK;
}

devbuf_status_t vulkan_device_info(size_t index, devbuf_device_info_t *info) {
    VkPhysicalDevice physical;
    capabilities_t capabilities;
    TRY(instance_find_device(index, &physical));
    TRY(capabilities_query(&process.instance, physical, &capabilities));
    describe_device(&capabilities, info);
    return DEVBUF_OK;
}
