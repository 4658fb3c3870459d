#include "share/memory.h"

#include "base/error.h"
#include "base/os_descriptor.h"
#include "core/check.h"
#include "core/sized.h"
#include "core/text.h"
#include "core/wrap.h"

#include <devbuf/share.h>

/* An importer can map whole large pages with far fewer entries. */
#define LARGE_PAGE_BYTES MIB(2)

static devbuf_status_t find_sharing_gpu(const devbuf_device_t *device, gpu_t **out) {
    TRY(gpu_of_device(device, out));
    const gpu_t *gpu = *out;
    TRY(health_check(gpu));
    const VkPhysicalDeviceExternalBufferInfo info = {
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_EXTERNAL_BUFFER_INFO,
        .usage = DEVBUF_VULKAN_USAGE,
        .handleType = SHARED_MEMORY_TYPE};
    VkExternalBufferProperties has = {.sType = VK_STRUCTURE_TYPE_EXTERNAL_BUFFER_PROPERTIES};
    if (gpu->capabilities.features.has[EXTENSION_KHR_external_memory_fd])
        gpu->vk.GetPhysicalDeviceExternalBufferProperties(gpu->shown.physical_device, &info, &has);
    if (~has.externalMemoryProperties.externalMemoryFeatures &
        (VK_EXTERNAL_MEMORY_FEATURE_EXPORTABLE_BIT | VK_EXTERNAL_MEMORY_FEATURE_IMPORTABLE_BIT))
        return FAIL(DEVBUF_ERR_UNSUPPORTED,
                    "%s cannot share memory: that takes VK_KHR_external_memory_fd",
                    gpu->backend.info.name);
    return DEVBUF_OK;
}

static devbuf_status_t share(gpu_t *gpu, devbuf_device_t *device, uint64_t bytes,
                             const sharing_t *sharing, devbuf_t *draft, devbuf_t **out) {
    const uint64_t largest = chunk_largest(gpu, DEVBUF_MEMORY_DEVICE);
    if (bytes > largest)
        return FAIL(DEVBUF_ERR_OUT_OF_DEVICE_MEMORY,
                    "cannot allocate %ju bytes on %s: one allocation may have at most %ju",
                    (uintmax_t)bytes, gpu->backend.info.name, (uintmax_t)largest);
    foreign_t *foreign = NULL;
    TRY(foreign_share(gpu, bytes, sharing, &foreign));
    return publish_foreign(device, foreign, draft, out);
}

devbuf_status_t shareable_new(devbuf_device_t *device, devbuf_t *draft, devbuf_t **out) {
    gpu_t *gpu = NULL;
    TRY(find_sharing_gpu(device, &gpu));
    uint64_t bytes = handle_reach(draft).span.end;
    if (bytes >= LARGE_PAGE_BYTES)
        bytes = align_up(bytes + 2 * MARGIN_BYTES, LARGE_PAGE_BYTES) - 2 * MARGIN_BYTES;
    return share(gpu, device, bytes, &(sharing_t){.descriptor = -1}, draft, out);
}

devbuf_status_t devbuf_new_shareable(devbuf_device_t *device, devbuf_type_t type, size_t rank,
                                     const int64_t *shape, devbuf_t **out) {
    BEGIN_CALL_WITH(out);
    devbuf_t draft;
    TRY(draft_layout(&draft, type, rank, shape, NULL, DEVBUF_READ_WRITE));
    return shareable_new(device, &draft, out);
}

bool devbuf_is_shareable(const devbuf_t *b) {
    return b && shareable_of(b);
}

devbuf_status_t shareable_export(gpu_t *gpu, const foreign_t *foreign, int *descriptor) {
    const VkMemoryGetFdInfoKHR info = {.sType = VK_STRUCTURE_TYPE_MEMORY_GET_FD_INFO_KHR,
                                       .memory = foreign->chunk.memory,
                                       .handleType = SHARED_MEMORY_TYPE};
    return VULKAN(gpu, GetMemoryFdKHR, gpu->device, &info, descriptor);
}

devbuf_status_t devbuf_export_memory(const devbuf_t *b, devbuf_shared_memory_t *memory) {
    BEGIN_CALL();
    gpu_t *gpu = NULL;
    foreign_t *foreign = NULL;
    TRY(find_shareable(b, &gpu, &foreign));
    TRY(check_writable(b));
    REQUIRE(memory);
    if (memory->struct_size < sizeof *memory)
        return FAIL(DEVBUF_ERR_INVALID_ARGUMENT,
                    "memory->struct_size is %zu; set it to sizeof *memory", memory->struct_size);
    const chunk_t *chunk = &foreign->chunk;
    devbuf_shared_memory_t ours;
    memset(&ours, 0, sizeof ours); /* its padding may be sent too */
    ours.allocation_bytes = chunk->memory_bytes;
    ours.buffer_bytes = chunk->whole.bytes + 2 * chunk->margin;
    ours.offset = chunk->start + (b->len > 0 ? (uint64_t)b->offset : 0);
    memcpy(ours.device_uuid, gpu->capabilities.properties_11.deviceUUID, VK_UUID_SIZE);
    memcpy(ours.driver_uuid, gpu->capabilities.properties_11.driverUUID, VK_UUID_SIZE);
    TRY(shareable_export(gpu, foreign, &ours.descriptor));
    const devbuf_status_t status = write_sized(memory, &ours, sizeof ours, "memory");
    if (status != DEVBUF_OK)
        os_descriptor_close(ours.descriptor);
    return status;
}

static devbuf_status_t check_import(const gpu_t *gpu, const devbuf_shared_memory_t *memory,
                                    const devbuf_t *draft) {
    const VkPhysicalDeviceVulkan11Properties *own = &gpu->capabilities.properties_11;
    if (memcmp(memory->device_uuid, own->deviceUUID, VK_UUID_SIZE) != 0 ||
        memcmp(memory->driver_uuid, own->driverUUID, VK_UUID_SIZE) != 0)
        return FAIL(DEVBUF_ERR_DEVICE_MISMATCH, "the memory is of another GPU or driver than %s",
                    gpu->backend.info.name);
    if (memory->descriptor < 0)
        return FAIL(DEVBUF_ERR_INVALID_ARGUMENT, "the file descriptor is %d", memory->descriptor);
    const uint64_t end = memory->buffer_bytes - MIN(memory->buffer_bytes, MARGIN_BYTES);
    if (memory->offset < MARGIN_BYTES || memory->offset > end ||
        devbuf_bytes(draft) > end - memory->offset)
        return FAIL(DEVBUF_ERR_OUT_OF_RANGE,
                    "%s %s from offset %ju passes the exported bytes, which lie from %d to %ju",
                    type_name(draft->type), shape_text(draft).chars, (uintmax_t)memory->offset,
                    MARGIN_BYTES, (uintmax_t)end);
    return check_element_address(draft->type, memory->offset);
}

devbuf_status_t devbuf_import_memory(devbuf_device_t *device, const devbuf_shared_memory_t *memory,
                                     devbuf_type_t type, size_t rank, const int64_t *shape,
                                     devbuf_t **out) {
    BEGIN_CALL_WITH(out);
    gpu_t *gpu = NULL;
    TRY(find_sharing_gpu(device, &gpu));
    REQUIRE(memory);
    devbuf_shared_memory_t given;
    TRY(read_sized(&given, sizeof given, memory, "memory"));
    devbuf_t draft;
    TRY(draft_layout(&draft, type, rank, shape, NULL, DEVBUF_READ_WRITE));
    TRY(check_import(gpu, &given, &draft));
    draft.offset = (int64_t)(given.offset - MARGIN_BYTES);
    return share(gpu, device, given.buffer_bytes - MARGIN_BYTES - MARGIN_BYTES,
                 &(sharing_t){given.descriptor, given.allocation_bytes}, &draft, out);
}
