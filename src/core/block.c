#include "core/block.h"

#include "base/error.h"
#include "base/heap.h"
#include "base/types.h"

#include <stdlib.h>
#include <string.h>

devbuf_status_t block_new(const block_kind_t *kind, uint64_t bytes, block_t **out) {
    const char *label = kind->label ? kind->label : "";
    const size_t label_bytes = strlen(label) + 1;
    block_t *block = heap_malloc(sizeof *block + label_bytes);
    if (!block)
        return FAIL_HOST_MEMORY(sizeof *block + label_bytes);
    *block = (block_t){
        .allocation = {.bytes = bytes, .memory = kind->memory},
        .device = kind->device,
        .owners = 1,
        .holders = 1,
        .entry = {.bytes = bytes,
                  .type = kind->type,
                  .memory = kind->memory,
                  .label = memcpy(block + 1, label, label_bytes)},
    };
    if (bytes > 0) {
        backend_t *backend = kind->device->backend;
        const devbuf_status_t status = backend->calls->allocate(backend, &block->allocation);
        if (status != DEVBUF_OK) {
            free(block);
            return status;
        }
        ledger_add(&kind->device->ledger, &block->entry);
    }
    devbuf_device_retain(kind->device);
    *out = block;
    return DEVBUF_OK;
}

void block_init_borrowed(block_t *block, void *data, uint64_t bytes) {
    *block = (block_t){
        .allocation = {.bytes = bytes, .address = (uintptr_t)data, .host = data},
        .device = devbuf_host(),
        .owners = 1,
        .holders = 1,
        .is_callers = true,
        .is_borrowed = true,
        .entry = {.type = DEVBUF_U8, .label = ""},
    };
}

void block_drop(block_t *block) {
    if (!block || atomic_fetch_sub(&block->holders, 1) > 1)
        return;
    devbuf_device_t *device = block->device;
    if (block->release)
        block->release(block->context);
    if (!block->is_callers && block->allocation.bytes > 0) {
        ledger_remove(&device->ledger, &block->entry);
        device->backend->calls->free(device->backend, &block->allocation);
    }
    free(block);
    devbuf_device_release(device);
}

devbuf_status_t scratch_new(devbuf_device_t *device, devbuf_type_t type, int64_t count,
                            block_t **out) {
    const block_kind_t kind = {.device = device, .type = type, .label = "(scratch)"};
    return block_new(&kind, (uint64_t)count * type_size(type), out);
}
