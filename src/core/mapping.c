#include "core/mapping.h"

#include "base/error.h"
#include "core/check.h"
#include "core/text.h"

#include <stdalign.h>
#include <stdlib.h>

/* The count changes through const handles: it is bookkeeping, not part of what a handle is. */
static atomic_uint *mapping_count(const devbuf_t *b) {
    return &((devbuf_t *)b)->mappings;
}

static devbuf_status_t check_map(const devbuf_t *b, devbuf_type_t type, devbuf_access_t access) {
    REQUIRE(b);
    TRY(check_access(access, DEVBUF_DISCARD | DEVBUF_STRIDED));
    TRY(check_has_type(b, type));
    if (access & DEVBUF_WRITE)
        TRY(check_writable(b));
    if (!devbuf_is_mappable(b))
        return FAIL(DEVBUF_ERR_NOT_MAPPABLE,
                    "the buffer is in device memory; use devbuf_read and devbuf_write, or allocate "
                    "it as DEVBUF_MEMORY_PINNED or DEVBUF_MEMORY_UNIFIED");
    if (!(access & DEVBUF_STRIDED) && !devbuf_is_contiguous(b, DEVBUF_ROW_MAJOR))
        return FAIL(DEVBUF_ERR_LAYOUT,
                    "shape %s with strides %s is not row-major contiguous; pass DEVBUF_STRIDED and "
                    "follow the strides, or use devbuf_contiguous",
                    shape_text(b).chars, list_text(b->rank, b->strides).chars);
    return DEVBUF_OK;
}

static devbuf_status_t pin_for_mapping(const devbuf_t *b, devbuf_access_t access, pin_t *pin) {
    if (!(access & DEVBUF_WRITE) || b->len == 0)
        return owner_pin(b->owner, PIN_READ, pin);
    if (access & DEVBUF_DISCARD && handle_covers_owner(b))
        TRY(owner_unshare(b->owner, PIN_OVERWRITE));
    TRY(owner_pin(b->owner, PIN_WRITE, pin));
    pin->target = b;
    return DEVBUF_OK;
}

devbuf_status_t wait_for_bytes(const devbuf_t *b, const pin_t *pin, bool is_write) {
    if (b->len == 0 || device_is_host(handle_device(b)))
        return DEVBUF_OK;
    const span_t span = handle_reach(b).span;
    const region_t region = {&pin->block->allocation, span.begin + (uint64_t)pin->shift,
                             span.end - span.begin};
    backend_t *backend = handle_device(b)->backend;
    return backend->calls->wait(backend, region, is_write);
}

/* Waits until the host may use the pinned bytes, and finds element zero among them. */
static devbuf_status_t locate(mapping_t *mapping) {
    static alignas(ALLOCATION_ALIGNMENT) uint8_t nothing[1];
    const devbuf_t *b = mapping->handle;
    const pin_t *pin = &mapping->pin;
    if (b->len == 0) {
        mapping->data = nothing;
        return DEVBUF_OK;
    }
    mapping->data = pin->block->allocation.host + (b->offset + pin->shift);
    return wait_for_bytes(b, pin, mapping->is_write);
}

static void count_write_mapping(const mapping_t *mapping, int change) {
    owner_t *owner = mapping->handle->owner;
    if (!mapping->is_write)
        return;
    spin_lock(&owner->lock);
    owner->write_mappings += (size_t)change;
    spin_unlock(&owner->lock);
}

static devbuf_status_t begin(mapping_t *mapping, const devbuf_t *b, devbuf_access_t access) {
    *mapping = (mapping_t){.handle = b, .is_write = access & DEVBUF_WRITE};
    /* First, so that nobody shares the bytes once they are pinned. */
    count_write_mapping(mapping, 1);
    devbuf_status_t status = pin_for_mapping(b, access, &mapping->pin);
    if (status == DEVBUF_OK && (status = locate(mapping)) != DEVBUF_OK)
        owner_unpin(&mapping->pin, status);
    if (status != DEVBUF_OK)
        count_write_mapping(mapping, -1);
    return status;
}

devbuf_status_t devbuf_map(const devbuf_t *b, devbuf_type_t type, devbuf_access_t access,
                           void **data) {
    BEGIN_CALL_WITH(data);
    TRY(check_map(b, type, access));
    mapping_t *mapping = malloc(sizeof *mapping);
    if (!mapping)
        return FAIL_HOST_MEMORY(sizeof *mapping);
    const devbuf_status_t status = begin(mapping, b, access);
    if (status != DEVBUF_OK) {
        free(mapping);
        return status;
    }
    *data = mapping->data;

    owner_t *owner = b->owner;
    spin_lock(&owner->lock);
    mapping->next = owner->mappings;
    owner->mappings = mapping;
    atomic_fetch_add(mapping_count(b), 1);
    spin_unlock(&owner->lock);
    return DEVBUF_OK;
}

void mapping_end(const devbuf_t *b, const void *data) {
    owner_t *owner = b->owner;
    spin_lock(&owner->lock);
    mapping_t **link = &owner->mappings;
    while (*link && ((*link)->handle != b || (data && (*link)->data != data)))
        link = &(*link)->next;
    mapping_t *mapping = *link;
    if (mapping) {
        *link = mapping->next;
        owner->write_mappings -= mapping->is_write;
        atomic_fetch_sub(mapping_count(b), 1);
    }
    spin_unlock(&owner->lock);
    if (mapping)
        owner_unpin(&mapping->pin, DEVBUF_OK);
    free(mapping);
}

void devbuf_unmap(const devbuf_t *b, const void *data) {
    if (b && data)
        mapping_end(b, data);
}

devbuf_status_t check_unmapped(const devbuf_t *b) {
    if (atomic_load(mapping_count(b)) > 0)
        return FAIL(DEVBUF_ERR_BUSY, "the buffer is mapped; call devbuf_unmap first");
    return DEVBUF_OK;
}
