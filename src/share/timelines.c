#include "share/timelines.h"

#include "base/error.h"
#include "base/heap.h"
#include "base/os_descriptor.h"

#include <devbuf/share.h>

#define HANDLE_TYPE VK_EXTERNAL_SEMAPHORE_HANDLE_TYPE_OPAQUE_FD_BIT

static bool can_share(const gpu_t *gpu) {
    const VkSemaphoreTypeCreateInfo type = {.sType = VK_STRUCTURE_TYPE_SEMAPHORE_TYPE_CREATE_INFO,
                                            .semaphoreType = VK_SEMAPHORE_TYPE_TIMELINE};
    const VkPhysicalDeviceExternalSemaphoreInfo info = {
        VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_EXTERNAL_SEMAPHORE_INFO, &type, HANDLE_TYPE};
    VkExternalSemaphoreProperties has = {.sType = VK_STRUCTURE_TYPE_EXTERNAL_SEMAPHORE_PROPERTIES};
    if (gpu->capabilities.features.has[EXTENSION_KHR_external_semaphore_fd])
        gpu->vk.GetPhysicalDeviceExternalSemaphoreProperties(gpu->shown.physical_device, &info,
                                                             &has);
    return !(~has.externalSemaphoreFeatures & (VK_EXTERNAL_SEMAPHORE_FEATURE_EXPORTABLE_BIT |
                                               VK_EXTERNAL_SEMAPHORE_FEATURE_IMPORTABLE_BIT));
}

static devbuf_status_t check_can_share(const gpu_t *gpu) {
    TRY(health_check(gpu));
    if (!can_share(gpu))
        return FAIL(DEVBUF_ERR_UNSUPPORTED,
                    "%s cannot share timelines: that takes VK_KHR_external_semaphore_fd",
                    gpu->backend.info.name);
    return DEVBUF_OK;
}

static void end_timeline(gpu_t *gpu, retained_t *retained) {
    if (!atomic_load(&gpu->health.is_abandoned))
        gpu->vk.DestroySemaphore(gpu->device, ((shared_timeline_t *)retained)->semaphore, NULL);
    free(retained);
}

devbuf_status_t shared_timeline_new(gpu_t *gpu, shared_timeline_t **out) {
    TRY(health_check(gpu));
    shared_timeline_t *timeline = heap_malloc(sizeof *timeline);
    if (!timeline)
        return FAIL_HOST_MEMORY(sizeof *timeline);
    timeline->retained = (retained_t){.references = 1, .end = end_timeline};
    const VkExportSemaphoreCreateInfo exported = {VK_STRUCTURE_TYPE_EXPORT_SEMAPHORE_CREATE_INFO,
                                                  NULL, HANDLE_TYPE};
    const devbuf_status_t status =
        timeline_create(gpu, can_share(gpu) ? &exported : NULL, "shared", &timeline->semaphore);
    if (status == DEVBUF_OK)
        *out = timeline;
    else
        free(timeline);
    return status;
}

devbuf_status_t shared_timeline_export(gpu_t *gpu, const shared_timeline_t *timeline,
                                       int *descriptor) {
    TRY(check_can_share(gpu));
    const VkSemaphoreGetFdInfoKHR info = {VK_STRUCTURE_TYPE_SEMAPHORE_GET_FD_INFO_KHR, NULL,
                                          timeline->semaphore, HANDLE_TYPE};
    return VULKAN(gpu, GetSemaphoreFdKHR, gpu->device, &info, descriptor);
}

/* ---- The calls ---- */

struct devbuf_timeline_s {
    devbuf_device_t *device;
    shared_timeline_t *shared;
    atomic_uint_least64_t signalled; /* the highest value that was queued through this handle */
};

static devbuf_status_t import(gpu_t *gpu, const shared_timeline_t *timeline, int descriptor) {
    TRY(check_can_share(gpu));
    const VkImportSemaphoreFdInfoKHR info = {.sType =
                                                 VK_STRUCTURE_TYPE_IMPORT_SEMAPHORE_FD_INFO_KHR,
                                             .semaphore = timeline->semaphore,
                                             .handleType = HANDLE_TYPE,
                                             .fd = os_descriptor_copy(descriptor)};
    if (info.fd < 0)
        return fail_descriptor(descriptor);
    return end_import(gpu, gpu->vk.ImportSemaphoreFdKHR(gpu->device, &info), info.fd, descriptor);
}

/* `descriptor` is NULL for a new one. */
static devbuf_status_t make(devbuf_device_t *device, const int *descriptor,
                            devbuf_timeline_t **out) {
    gpu_t *gpu = NULL;
    TRY(gpu_of_device(device, &gpu));
    devbuf_timeline_t *timeline = heap_calloc(1, sizeof *timeline);
    if (!timeline)
        return FAIL_HOST_MEMORY(sizeof *timeline);
    timeline->device = devbuf_device_retain(device);
    devbuf_status_t status = shared_timeline_new(gpu, &timeline->shared);
    if (status == DEVBUF_OK && descriptor)
        status = import(gpu, timeline->shared, *descriptor);
    if (status == DEVBUF_OK)
        *out = timeline;
    else
        devbuf_timeline_release(timeline);
    return status;
}

devbuf_status_t devbuf_timeline_new(devbuf_device_t *device, devbuf_timeline_t **out) {
    BEGIN_CALL_WITH(out);
    return make(device, NULL, out);
}

devbuf_status_t devbuf_import_timeline(devbuf_device_t *device, int descriptor,
                                       devbuf_timeline_t **out) {
    BEGIN_CALL_WITH(out);
    return make(device, &descriptor, out);
}

devbuf_status_t devbuf_export_timeline(const devbuf_timeline_t *timeline, int *descriptor) {
    BEGIN_CALL();
    REQUIRE(descriptor);
    *descriptor = -1;
    REQUIRE(timeline);
    return shared_timeline_export(gpu_of(timeline->device->backend), timeline->shared, descriptor);
}

void devbuf_timeline_release(devbuf_timeline_t *timeline) {
    if (!timeline)
        return;
    if (timeline->shared)
        let_go(gpu_of(timeline->device->backend), &timeline->shared->retained);
    devbuf_device_release(timeline->device);
    free(timeline);
}

static devbuf_status_t check_value(uint64_t value) {
    if (value == UINT64_MAX)
        return FAIL(DEVBUF_ERR_INVALID_ARGUMENT,
                    "drivers keep the value UINT64_MAX for a lost device");
    return DEVBUF_OK;
}

static devbuf_status_t check_order_of(const devbuf_timeline_t *timeline, uint64_t value,
                                      const devbuf_t *b) {
    REQUIRE(timeline);
    REQUIRE(b);
    if (handle_device(b) != timeline->device)
        return FAIL(DEVBUF_ERR_DEVICE_MISMATCH, "the buffer is not on the timeline's device");
    return check_value(value);
}

static devbuf_status_t order(const devbuf_timeline_t *timeline, command_kind_t kind, uint64_t value,
                             const devbuf_t *b) {
    const foreign_t *foreign = shareable_of(b);
    const pin_t pin = owner_pin_read(b->owner);
    semaphore_command_t point = {.semaphore = timeline->shared->semaphore,
                                 .value = value,
                                 .may_be_late = kind == COMMAND_WAIT};
    if (foreign && b->len > 0)
        point.external = chunk_locate(handle_region(b, &pin.block->allocation, pin.shift));
    const use_t use = use_of_view(b, b->len > 0 ? &pin.block->allocation : NULL, pin.shift, true);
    const devbuf_status_t status = record_semaphore(gpu_of(timeline->device->backend), kind, use,
                                                    point, &timeline->shared->retained);
    /* To a mirror, the other side may have written. */
    const footprint_t bytes = handle_footprint(b, 0);
    owner_unpin_written(&pin, status, point.external.range && kind == COMMAND_WAIT ? &bytes : NULL);
    return status;
}

devbuf_status_t devbuf_timeline_signal(devbuf_timeline_t *timeline, uint64_t value,
                                       const devbuf_t *b) {
    BEGIN_CALL();
    TRY(check_order_of(timeline, value, b));
    const uint64_t signalled = atomic_load(&timeline->signalled);
    if (value <= signalled)
        return FAIL(DEVBUF_ERR_INVALID_ARGUMENT,
                    "value %ju is not above %ju, where the timeline will be", (uintmax_t)value,
                    (uintmax_t)signalled);
    TRY(order(timeline, COMMAND_SIGNAL, value, b));
    atomic_store(&timeline->signalled, value);
    return DEVBUF_OK;
}

/* NOLINTNEXTLINE(readability-non-const-parameter): as its counterpart */
devbuf_status_t devbuf_timeline_wait(devbuf_timeline_t *timeline, uint64_t value,
                                     const devbuf_t *b) {
    BEGIN_CALL();
    TRY(check_order_of(timeline, value, b));
    return order(timeline, COMMAND_WAIT, value, b);
}

devbuf_status_t devbuf_timeline_raise(devbuf_timeline_t *timeline, uint64_t value) {
    BEGIN_CALL();
    REQUIRE(timeline);
    TRY(check_value(value));
    gpu_t *gpu = gpu_of(timeline->device->backend);
    const semaphore_command_t point = {.semaphore = timeline->shared->semaphore, .value = value};
    uint64_t reached = 0;
    TRY(health_check(gpu));
    TRY(timeline_read(gpu, point.semaphore, &reached));
    if (reached >= value)
        return DEVBUF_OK;
    TRY(record_semaphore(gpu, COMMAND_SIGNAL, (use_t){.is_write = false}, point,
                         &timeline->shared->retained));
    atomic_store(&timeline->signalled, MAX(atomic_load(&timeline->signalled), value));
    return DEVBUF_OK;
}
