#include "core/mapping.h"

#include "base/error.h"
#include "base/heap.h"

#include <stdalign.h>
#include <stdlib.h>

typedef struct {
    member_t address; /* among its handle's mappings; first, so that it stands for the whole */
    member_t bytes;   /* among its owner's, if it may write any */
    bool is_write;
    pin_t pin;
} mapping_t;

static footprint_t byte_at(const void *data) {
    return (footprint_t){.address = (uintptr_t)data, .element_size = 1};
}

/* Waits until the host may use the bytes, and finds element zero among them. */
static devbuf_status_t pin_bytes(owner_t *owner, const footprint_t *bytes, pin_mode_t mode,
                                 pin_t *pin, void **data) {
    static alignas(ALLOCATION_ALIGNMENT) uint8_t nothing[1];
    if (!bytes) {
        *data = nothing;
        return owner_pin(owner, PIN_READ, pin);
    }
    if (mode == PIN_OVERWRITE)
        TRY(owner_unshare(owner, PIN_OVERWRITE));
    TRY(owner_pin(owner, mode == PIN_READ ? PIN_READ : PIN_WRITE, pin));
    const devbuf_status_t status = pin_wait(pin, bytes, mode != PIN_READ);
    if (status == DEVBUF_OK)
        *data = pin->block->allocation.host + ((int64_t)bytes->address + pin->shift);
    else
        owner_unpin_written(pin, status, NULL);
    return status;
}

devbuf_status_t mapping_begin(footprint_set_t *mappings, owner_t *owner, const footprint_t *bytes,
                              pin_mode_t mode, void **data) {
    mapping_t *mapping = heap_malloc(sizeof *mapping);
    if (!mapping)
        return FAIL_HOST_MEMORY(sizeof *mapping);
    const bool is_write = mapping->is_write = mode != PIN_READ;
    mapping->bytes.is_in_set = false;
    /* First, so that nobody shares the bytes that a move without a copy leaves. */
    if (is_write)
        owner_count_write_mapping(owner, 1);
    const devbuf_status_t status = pin_bytes(owner, bytes, mode, &mapping->pin, data);
    if (status != DEVBUF_OK) {
        owner_count_write_mapping(owner, -is_write);
        free(mapping);
        return status;
    }
    spin_lock(owner->lock);
    footprint_set_add(mappings, &mapping->address, byte_at(*data));
    if (is_write && bytes)
        footprint_set_add(&owner->mapped_for_write, &mapping->bytes, *bytes);
    spin_unlock(owner->lock);
    return DEVBUF_OK;
}

void mapping_end(footprint_set_t *mappings, owner_t *owner, const void *data) {
    const footprint_t address = byte_at(data);
    spin_lock(owner->lock);
    mapping_t *mapping =
        (mapping_t *)(data ? footprint_set_find(mappings, &address) : mappings->root);
    if (mapping) {
        footprint_set_remove(mappings, &mapping->address);
        owner->write_mappings -= mapping->is_write;
    }
    if (mapping && mapping->bytes.is_in_set) {
        footprint_set_remove(&owner->mapped_for_write, &mapping->bytes);
        footprint_set_remove_overlapping(&owner->unwritten, &mapping->bytes.footprint);
    }
    spin_unlock(owner->lock);
    if (mapping)
        owner_unpin(&mapping->pin);
    free(mapping);
}
