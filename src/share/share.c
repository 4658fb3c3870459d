#include "share/share.h"

#include "base/error.h"
#include "base/heap.h"

devbuf_status_t gpu_of_device(const devbuf_device_t *device, gpu_t **gpu) {
    REQUIRE(device);
    if (device_is_host(device))
        return FAIL(DEVBUF_ERR_UNSUPPORTED, "this needs a Vulkan device, not the host");
    *gpu = gpu_of(device->backend);
    return DEVBUF_OK;
}

devbuf_status_t gpu_of_buffer(const devbuf_t *b, gpu_t **gpu) {
    REQUIRE(b);
    return gpu_of_device(handle_device(b), gpu);
}

static foreign_t *foreign_of(const block_t *block) {
    return (foreign_t *)chunk_of(&block->allocation);
}

static void drop_foreign(void *context) {
    block_t *block = context;
    if (foreign_of(block)->chunk.memory)
        ledger_remove(&block->device->ledger, &block->entry);
    foreign_drop(gpu_of(block->device->backend), foreign_of(block));
}

devbuf_status_t publish_foreign(devbuf_device_t *device, foreign_t *foreign, devbuf_t *draft,
                                devbuf_t **out) {
    block_t *block = heap_malloc(sizeof *block);
    if (!block) {
        foreign_drop(gpu_of(device->backend), foreign);
        return FAIL_HOST_MEMORY(sizeof *block);
    }
    const bool is_shareable = foreign->chunk.memory != VK_NULL_HANDLE;
    block_init_borrowed(block, NULL, 0);
    block->allocation = foreign->chunk.whole;
    block->device = devbuf_device_retain(device);
    block->is_read_only = !draft->is_writable && !is_shareable;
    block->release = drop_foreign;
    block->context = block;
    block->entry.type = draft->type;
    if (is_shareable) {
        block->entry.bytes = block->allocation.bytes;
        block->entry.label = "(shareable)";
        ledger_add(&device->ledger, &block->entry);
    }
    return publish_block(block, draft, out);
}

foreign_t *shareable_of(const devbuf_t *b) {
    const pin_t pin = owner_pin_read(b->owner);
    foreign_t *foreign = pin.block->release == drop_foreign ? foreign_of(pin.block) : NULL;
    const bool is_shareable = foreign && foreign->chunk.memory;
    owner_unpin(&pin);
    return is_shareable ? foreign : NULL;
}

devbuf_status_t find_shareable(const devbuf_t *b, gpu_t **gpu, foreign_t **foreign) {
    REQUIRE(b);
    *foreign = shareable_of(b);
    if (!*foreign)
        return FAIL(DEVBUF_ERR_UNSUPPORTED,
                    "the buffer is not shareable; copy it into one from devbuf_new_shareable");
    *gpu = gpu_of(handle_device(b)->backend);
    return health_check(*gpu);
}

use_t use_of_view(const devbuf_t *b, const allocation_t *allocation, int64_t shift, bool is_write) {
    return allocation ? use_of(handle_region(b, allocation, shift), is_write)
                      : (use_t){.is_write = false};
}

devbuf_status_t check_element_address(devbuf_type_t type, uint64_t address) {
    if (address % type_size(type) != 0)
        return FAIL(DEVBUF_ERR_MISALIGNED, "the offset of %s data must be a multiple of %zu",
                    type_name(type), type_size(type));
    return DEVBUF_OK;
}
