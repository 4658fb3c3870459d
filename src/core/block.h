/* Bytes on a device, shared by the owners that hold them. */
#ifndef DEVBUF_CORE_BLOCK_H
#define DEVBUF_CORE_BLOCK_H

#include "core/device.h"

typedef struct {
    allocation_t allocation; /* of 0 bytes for an empty buffer, which no backend hears of */
    devbuf_device_t *device;
    atomic_size_t owners;
    atomic_size_t holders; /* the owners, and pins that outlasted their owner's stay */

    bool is_callers;  /* wrapped or adopted, so not the backend's to free */
    bool is_borrowed; /* wrapped: the caller may still use it */
    bool is_read_only;
    void (*release)(void *context);
    void *context;

    ledger_entry_t entry;
} block_t;

/* What a new block is to be. The type and the label, which may be NULL, are for reports. */
typedef struct {
    devbuf_device_t *device;
    devbuf_memory_t memory;
    devbuf_type_t type;
    const char *label;
} block_kind_t;

/* A new block has one owner and one holder. */
devbuf_status_t block_new(const block_kind_t *kind, uint64_t bytes, block_t **out);
/* Device memory for `count` elements that a call needs while it works. */
devbuf_status_t scratch_new(devbuf_device_t *device, devbuf_type_t type, int64_t count,
                            block_t **out);
/* Makes `block` stand for host memory of the caller's, borrowed and writable. */
void block_init_borrowed(block_t *block, void *data, uint64_t bytes);
void block_drop(block_t *block); /* one holder; NULL is fine */

static inline bool block_is_writable_in_place(const block_t *block) {
    return !block->is_read_only && atomic_load(&block->holders) == 1;
}

static inline block_kind_t block_kind(const block_t *block) {
    return (block_kind_t){block->device, block->allocation.memory, block->entry.type,
                          block->entry.label};
}

#endif
