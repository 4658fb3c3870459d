#include "core/owner.h"

#include "base/error.h"
#include "base/heap.h"

#include <stdlib.h>

void owner_init(owner_t *owner, block_t *block, reach_t reach) {
    *owner = (owner_t){
        .references = 1,
        .device = block->device,
        .memory = block->allocation.memory,
        .reach = reach,
        .lock = spin_lock_for(owner),
        .block = block,
    };
}

devbuf_status_t owner_new(block_t *block, reach_t reach, owner_t **out) {
    *out = heap_malloc(sizeof **out);
    if (!*out)
        return FAIL_HOST_MEMORY(sizeof **out);
    owner_init(*out, block, reach);
    return DEVBUF_OK;
}

devbuf_status_t owner_new_beside(owner_t *owner, reach_t reach, owner_t **out) {
    owner_t *beside = heap_malloc(sizeof *beside);
    if (!beside)
        return FAIL_HOST_MEMORY(sizeof *beside);
    /* In one hold of the lock: a write either is counted already, or will find two holders. */
    spin_lock(owner->lock);
    *out = owner->write_pins == 0 && owner->write_mappings == 0 ? beside : NULL;
    if (*out) {
        owner_init(beside, owner->block, reach);
        beside->shift = owner->shift;
        atomic_fetch_add(&owner->block->holders, 1);
        atomic_fetch_add(&owner->block->owners, 1);
    }
    spin_unlock(owner->lock);
    if (!*out)
        free(beside);
    return DEVBUF_OK;
}

static void leave_block(block_t *block) {
    atomic_fetch_sub(&block->owners, 1);
    block_drop(block);
}

void owner_release(owner_t *owner) {
    if (atomic_fetch_sub(&owner->references, 1) > 1)
        return;
    leave_block(owner->block);
    free(owner);
}

bool owner_is_sole_user(owner_t *owner) {
    return atomic_load(&owner->references) == 1 && block_is_writable_in_place(owner->block) &&
           !owner->block->is_borrowed;
}

/* Starts a move unless, by the time it is this thread's turn, none is needed any more. */
static bool begin_move(owner_t *owner) {
    turn_take(&owner->move);
    spin_lock(owner->lock);
    const bool is_needed = owner->is_moving = !block_is_writable_in_place(owner->block);
    spin_unlock(owner->lock);
    if (!is_needed)
        turn_give(&owner->move);
    return is_needed;
}

void owner_end_move(const pin_t *replacement, devbuf_status_t outcome, const footprint_t *written) {
    owner_t *owner = replacement->owner;
    block_t *left = replacement->block;
    spin_lock(owner->lock);
    if (outcome == DEVBUF_OK) {
        owner_note_write(owner, written);
        left = owner->block;
        atomic_fetch_add(&left->holders, owner->pins);
        owner->pins = 0;
        owner->block = replacement->block;
        owner->shift = replacement->shift;
    }
    owner->is_moving = false;
    spin_unlock(owner->lock);
    turn_give(&owner->move);
    if (left)
        leave_block(left);
}

/* A block for the owner's reach, at the same alignment: bitcasts and bindings depend on it. */
static devbuf_status_t allocate_replacement(const owner_t *owner, pin_t *replacement) {
    const span_t span = owner->reach.span;
    const uint64_t alignment = MAX(sizeof(devbuf_c128_t), //
                                   owner->device->backend->info.binding_alignment);
    const uint64_t lead =
        (owner->block->allocation.address + (uint64_t)owner->shift + span.begin) % alignment;
    const block_kind_t kind = block_kind(owner->block);
    replacement->shift = (int64_t)(lead - span.begin);
    return block_new(&kind, lead + (span.end - span.begin), &replacement->block);
}

static devbuf_status_t copy_reach(const owner_t *owner, const pin_t *replacement) {
    const int64_t begin = (int64_t)owner->reach.span.begin;
    const loop_t loop = {
        .rank = 1,
        .operand_count = 2,
        .extents = {(int64_t)owner->reach.span.end - begin},
        .operands = {{&replacement->block->allocation, begin + replacement->shift, DEVBUF_U8, {1}},
                     {&owner->block->allocation, begin + owner->shift, DEVBUF_U8, {1}}},
    };
    return loop.extents[0] > 0 ? backend_cast(owner->device->backend, &loop) : DEVBUF_OK;
}

devbuf_status_t owner_pin_moving(owner_t *owner, pin_mode_t mode, pin_t *pin) {
    do {
        if (!begin_move(owner))
            continue;
        *pin = (pin_t){.owner = owner, .is_replacement = true};
        devbuf_status_t status = allocate_replacement(owner, pin);
        if (status == DEVBUF_OK && mode == PIN_OVERWRITE)
            return DEVBUF_OK;
        if (status == DEVBUF_OK)
            status = copy_reach(owner, pin);
        owner_end_move(pin, status, NULL);
        TRY(status);
    } while (!owner_pin_in_place(owner, true, pin));
    return DEVBUF_OK;
}

devbuf_status_t pin_wait(const pin_t *pin, const footprint_t *bytes, bool is_write) {
    if (device_is_host(pin->owner->device))
        return DEVBUF_OK;
    const span_t span = footprint_span(bytes);
    const region_t region = {&pin->block->allocation, span.begin + (uint64_t)pin->shift,
                             span.end - span.begin};
    backend_t *backend = pin->owner->device->backend;
    return backend->calls->wait(backend, region, is_write);
}

devbuf_status_t owner_unshare(owner_t *owner, pin_mode_t mode) {
    pin_t pin;
    TRY(owner_pin(owner, mode, &pin));
    owner_unpin(&pin);
    return DEVBUF_OK;
}
