#include "vk/chunk.h"

#include "base/error.h"
#include "vk/gpu.h"

static devbuf_status_t create_buffer(gpu_t *gpu, uint64_t bytes, VkBuffer *out,
                                     VkMemoryRequirements *needs) {
    const bool is_shared = gpu->shown.family_count > 1;
    const VkBufferCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO,
        .size = MARGIN_BYTES + bytes + MARGIN_BYTES,
        .usage = VK_BUFFER_USAGE_STORAGE_BUFFER_BIT | VK_BUFFER_USAGE_SHADER_DEVICE_ADDRESS_BIT |
                 VK_BUFFER_USAGE_TRANSFER_SRC_BIT | VK_BUFFER_USAGE_TRANSFER_DST_BIT,
        .sharingMode = is_shared ? VK_SHARING_MODE_CONCURRENT : VK_SHARING_MODE_EXCLUSIVE,
        .queueFamilyIndexCount = gpu->shown.family_count,
        .pQueueFamilyIndices = gpu->families};
    VkBuffer buffer;
    TRY(VULKAN(gpu, CreateBuffer, gpu->device, &info, NULL, &buffer));
    gpu->vk.GetBufferMemoryRequirements(gpu->device, buffer, needs);
    *out = buffer;
    return DEVBUF_OK;
}

devbuf_status_t chunk_choose_types(gpu_t *gpu) {
    /* Buffers of one usage all allow the same types, so any of them can tell. */
    VkBuffer buffer = VK_NULL_HANDLE;
    VkMemoryRequirements needs;
    TRY(create_buffer(gpu, 0, &buffer, &needs));
    gpu->vk.DestroyBuffer(gpu->device, buffer, NULL);
    for (devbuf_memory_t kind = 0; kind <= DEVBUF_MEMORY_UNIFIED; kind++) {
        const int type = choose_memory_type(&gpu->capabilities.memory, needs.memoryTypeBits, kind);
        if (type < 0)
            return FAIL(DEVBUF_ERR_NO_DEVICE, "%s has no suitable memory for storage buffers",
                        gpu->backend.info.name);
        gpu->memory_types[kind] = (uint32_t)type;
    }
    return DEVBUF_OK;
}

VkMemoryType chunk_memory_type(const gpu_t *gpu, devbuf_memory_t kind) {
    return gpu->capabilities.memory.memoryTypes[gpu->memory_types[kind]];
}

uint64_t chunk_heap_bytes(const gpu_t *gpu, devbuf_memory_t kind) {
    return gpu->capabilities.memory.memoryHeaps[chunk_memory_type(gpu, kind).heapIndex].size;
}

static devbuf_status_t assemble(gpu_t *gpu, chunk_t *chunk) {
    allocation_t *whole = &chunk->whole;
    VkMemoryRequirements needs;
    TRY(create_buffer(gpu, whole->bytes, &chunk->buffer, &needs));
    /* NVIDIA's driver aligns only a dedicated allocation for large pages. Without that, work that
     * touches more than 8 GiB loses a quarter of its speed. */
    const VkMemoryDedicatedAllocateInfo dedicated = {
        .sType = VK_STRUCTURE_TYPE_MEMORY_DEDICATED_ALLOCATE_INFO, .buffer = chunk->buffer};
    const VkMemoryAllocateFlagsInfo flags = {.sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_FLAGS_INFO,
                                             .pNext = &dedicated,
                                             .flags = VK_MEMORY_ALLOCATE_DEVICE_ADDRESS_BIT};
    const VkMemoryAllocateInfo info = {.sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO,
                                       .pNext = &flags,
                                       .allocationSize = needs.size,
                                       .memoryTypeIndex = gpu->memory_types[whole->memory]};
    VkDeviceMemory memory;
    TRY(VULKAN(gpu, AllocateMemory, gpu->device, &info, NULL, &memory));
    chunk->memory = memory;
    NAME_OBJECT(gpu, BUFFER, chunk->buffer, "chunk");
    NAME_OBJECT(gpu, DEVICE_MEMORY, memory, "chunk");
    TRY(VULKAN(gpu, BindBufferMemory, gpu->device, chunk->buffer, memory, 0));

    const VkBufferDeviceAddressInfo address = {
        .sType = VK_STRUCTURE_TYPE_BUFFER_DEVICE_ADDRESS_INFO, .buffer = chunk->buffer};
    whole->address = gpu->vk.GetBufferDeviceAddress(gpu->device, &address) + MARGIN_BYTES;
    if (chunk_memory_type(gpu, whole->memory).propertyFlags &
        VK_MEMORY_PROPERTY_HOST_COHERENT_BIT) {
        void *host;
        TRY(VULKAN(gpu, MapMemory, gpu->device, memory, 0, VK_WHOLE_SIZE, 0, &host));
        whole->host = (uint8_t *)host + MARGIN_BYTES;
    }
    return DEVBUF_OK;
}

uint64_t chunk_largest(const gpu_t *gpu, devbuf_memory_t kind) {
    const uint64_t heap = chunk_heap_bytes(gpu, kind), buffer = gpu->capabilities.max_buffer_size;
    return (buffer ? MIN(buffer, heap) : heap) - MARGIN_BYTES - MARGIN_BYTES;
}

devbuf_status_t chunk_create(gpu_t *gpu, devbuf_memory_t kind, uint64_t bytes, chunk_t *chunk) {
    *chunk = (chunk_t){.whole = {.bytes = bytes, .memory = kind, .token = &chunk->token},
                       .token = {.arena = chunk},
                       .start = MARGIN_BYTES,
                       .margin = MARGIN_BYTES};
    const devbuf_status_t status = assemble(gpu, chunk);
    if (status != DEVBUF_OK)
        chunk_destroy(gpu, chunk);
    return status;
}

void chunk_destroy(gpu_t *gpu, chunk_t *chunk) {
    gpu->vk.DestroyBuffer(gpu->device, chunk->buffer, NULL);
    gpu->vk.FreeMemory(gpu->device, chunk->memory, NULL);
    *chunk = (chunk_t){0};
}

VkDescriptorBufferInfo chunk_locate(region_t region) {
    const range_t *range = region.allocation->token;
    const chunk_t *chunk = range->arena;
    return (VkDescriptorBufferInfo){chunk->buffer, chunk->start + range->offset + region.offset,
                                    region.bytes};
}

bool region_has_room(region_t region, uint64_t before, uint64_t after) {
    const chunk_t *chunk = chunk_of(region.allocation);
    return before <= region.offset + chunk->margin &&
           region.offset + region.bytes + after <= region.allocation->bytes + chunk->margin;
}
