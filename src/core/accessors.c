/* What a handle says of itself. None of these can fail, and NULL gives zero. */
#include "base/types.h"
#include "core/handle.h"

devbuf_device_t *devbuf_device(const devbuf_t *b) {
    return b ? handle_device(b) : NULL;
}

devbuf_type_t devbuf_type(const devbuf_t *b) {
    return b ? b->type : (devbuf_type_t)0;
}

devbuf_memory_t devbuf_memory(const devbuf_t *b) {
    return b ? b->owner->memory : DEVBUF_MEMORY_DEVICE;
}

size_t devbuf_len(const devbuf_t *b) {
    return b ? b->len : 0;
}

size_t devbuf_bytes(const devbuf_t *b) {
    return b ? b->len * type_size(b->type) : 0;
}

size_t devbuf_rank(const devbuf_t *b) {
    return b ? b->rank : 0;
}

const int64_t *devbuf_shape(const devbuf_t *b) {
    return b ? b->shape : NULL;
}

const int64_t *devbuf_strides(const devbuf_t *b) {
    return b ? b->strides : NULL;
}

bool devbuf_is_contiguous(const devbuf_t *b, devbuf_order_t order) {
    if (!b || (order != DEVBUF_ROW_MAJOR && order != DEVBUF_COL_MAJOR))
        return false;
    int64_t expected = 1;
    for (size_t i = 0; i < b->rank && b->len > 0; i++) {
        const size_t axis = order == DEVBUF_ROW_MAJOR ? b->rank - 1 - i : i;
        if (b->shape[axis] > 1 && b->strides[axis] != expected)
            return false;
        expected *= b->shape[axis];
    }
    return true;
}

bool devbuf_is_writable(const devbuf_t *b) {
    return b && b->is_writable;
}

bool devbuf_is_mappable(const devbuf_t *b) {
    return b && (device_is_host(handle_device(b)) || b->owner->memory != DEVBUF_MEMORY_DEVICE);
}

size_t devbuf_share_count(const devbuf_t *b) {
    if (!b)
        return 0;
    const pin_t pin = owner_pin_read(b->owner);
    const size_t owners = atomic_load(&pin.block->owners);
    owner_unpin(&pin);
    return owners;
}

static bool overlap_from(const devbuf_t *a, uint64_t a_base, const devbuf_t *b, uint64_t b_base) {
    const footprint_t first = handle_footprint(a, a_base), second = handle_footprint(b, b_base);
    return footprints_may_overlap(&first, &second);
}

bool devbuf_may_alias(const devbuf_t *a, const devbuf_t *b) {
    if (!a || !b || a->len == 0 || b->len == 0)
        return false;
    if (a->owner == b->owner)
        return overlap_from(a, 0, b, 0);
    /* Owners of one block are separate values, but wrapping can put two blocks on one memory. */
    const pin_t first = owner_pin_read(a->owner), second = owner_pin_read(b->owner);
    const allocation_t *x = &first.block->allocation, *y = &second.block->allocation;
    const bool is_across = handle_device(a) != handle_device(b);
    const uint64_t a_start = is_across ? (uintptr_t)x->host : x->address,
                   b_start = is_across ? (uintptr_t)y->host : y->address;
    const bool may_alias =
        first.block != second.block && a_start && b_start &&
        overlap_from(a, a_start + (uint64_t)first.shift, b, b_start + (uint64_t)second.shift);
    owner_unpin(&second);
    owner_unpin(&first);
    return may_alias;
}
