#include "vk/health.h"

#include "base/error.h"
#include "base/os_descriptor.h"
#include "base/os_lock.h"
#include "base/os_thread.h"
#include "vk/gpu.h"
#include "vk/instance.h"

#include <errno.h>
#include <stdlib.h>

static os_mutex_t mutex = OS_MUTEX_INIT;
static link_t watched = {&watched, &watched};

static gpu_t *gpu_at(link_t *link) {
    return LIST_ITEM(link, gpu_t, health.link);
}

static void latch(gpu_t *gpu, const char *reason) {
    const char *none = NULL;
    atomic_compare_exchange_strong(&gpu->health.loss, &none, reason);
}

static void abandon_all(const char *reason) {
    for (link_t *link = watched.next; link != &watched; link = link->next) {
        latch(gpu_at(link), reason);
        atomic_store(&gpu_at(link)->health.is_abandoned, true);
    }
}

static void lock(void) {
    os_mutex_lock(&mutex);
}

static void unlock(void) {
    os_mutex_unlock(&mutex);
}

static void abandon_in_child(void) {
    abandon_all("it was opened before a fork, and belongs to the parent process");
    unlock();
}

/* Exit handlers run newest first, so ours run before those with which a driver tears itself down.
 * Work still running then would crash it. */
static void drain_at_exit(void) {
    lock();
    error_mute();
    for (link_t *link = watched.next; link != &watched; link = link->next)
        queue_drain(gpu_at(link));
    error_unmute();
    unlock();
}

/* The program's own older handlers run after the driver's, and may still release buffers. */
static void abandon_at_exit(void) {
    drain_at_exit();
    lock();
    abandon_all("the process is exiting, and its driver has shut down");
    unlock();
}

void health_drain_first_at_exit(void) {
    /* A driver's compiler sets itself up during its first few uses. */
    enum { MOST_REGISTRATIONS = 16 };
    static atomic_uint registrations;
    if (atomic_load(&registrations) < MOST_REGISTRATIONS && os_before_drivers_exit(drain_at_exit))
        atomic_fetch_add(&registrations, 1);
}

static void watch_forks(void) {
    os_on_fork(lock, unlock, abandon_in_child);
}

/* Whether this is the first use of a physical device, whose driver has started up by now. */
static bool is_first_use(VkPhysicalDevice physical) {
    static VkPhysicalDevice used[64];
    size_t i = 0;
    while (i < COUNT_OF(used) && used[i] && used[i] != physical)
        i++;
    if (i == COUNT_OF(used) || used[i])
        return false;
    used[i] = physical;
    return true;
}

void health_watch(gpu_t *gpu) {
    static os_once_t once = OS_ONCE_INIT;
    os_once(&once, watch_forks);
    lock();
    list_append(&watched, &gpu->health.link);
    if (is_first_use(gpu->shown.physical_device)) {
        /* Run in a forked child, this driver's exit handler takes the parent's device apart. */
        if (gpu->capabilities.properties_12.driverID == VK_DRIVER_ID_NVIDIA_PROPRIETARY)
            os_spare_children_earlier_exit_handlers();
        (void)os_before_drivers_exit(abandon_at_exit);
    }
    unlock();
}

void health_unwatch(gpu_t *gpu) {
    lock();
    if (gpu->health.link.next)
        list_remove(&gpu->health.link);
    unlock();
}

devbuf_status_t health_check(const gpu_t *gpu) {
    const char *loss = atomic_load_explicit(&gpu->health.loss, memory_order_relaxed);
    if (loss)
        return FAIL(DEVBUF_ERR_DEVICE_LOST, "%s is lost: %s; release it and open another",
                    gpu->backend.info.name, loss);
    return DEVBUF_OK;
}

devbuf_status_t health_lose(gpu_t *gpu, const char *reason) {
    latch(gpu, reason);
    (void)health_check(gpu);
    return DEVBUF_ERR_DEVICE_LOST;
}

devbuf_status_t health_result(gpu_t *gpu, VkResult result, const char *function) {
    if (result == VK_SUCCESS)
        return DEVBUF_OK;
    if (result == VK_ERROR_DEVICE_LOST)
        return health_lose(gpu, "its driver reported VK_ERROR_DEVICE_LOST");
    return FAIL(status_of_result(result), "%s failed on %s with %s (%d)", function,
                gpu->backend.info.name, result_name(result), (int)result);
}

devbuf_status_t fail_descriptor(int descriptor) {
    return FAIL(errno == EBADF ? DEVBUF_ERR_INVALID_ARGUMENT : DEVBUF_ERR_IO,
                "cannot use file descriptor %d: %s", descriptor, strerror(errno));
}

devbuf_status_t end_import(gpu_t *gpu, VkResult result, int copy, int original) {
    if (result == VK_SUCCESS)
        return DEVBUF_OK;
    os_descriptor_close_refused(copy, original);
    if (status_of_result(result) == DEVBUF_ERR_UNSUPPORTED)
        return FAIL(DEVBUF_ERR_INVALID_ARGUMENT, "file descriptor %d is not such an export of %s",
                    original, gpu->backend.info.name);
    return health_result(gpu, result, "the import of a descriptor");
}

void name_object(const gpu_t *gpu, VkObjectType type, uint64_t handle, const char *name) {
    if (!gpu->shown.has_debug_utils || !gpu->vk.SetDebugUtilsObjectNameEXT || !handle)
        return;
    char whole[64];
    (void)snprintf(whole, sizeof whole, "devbuf: %s", name);
    const VkDebugUtilsObjectNameInfoEXT info = {VK_STRUCTURE_TYPE_DEBUG_UTILS_OBJECT_NAME_INFO_EXT,
                                                NULL, type, handle, whole};
    instance_lock();
    (void)gpu->vk.SetDebugUtilsObjectNameEXT(gpu->device, &info);
    instance_unlock();
}
