#include "core/owner.h"

#include "base/error.h"
#include "core/watch.h"

#include <stdlib.h>

void owner_init(owner_t *owner, block_t *block, reach_t reach) {
    *owner = (owner_t){
        .references = 1,
        .device = block->device,
        .memory = block->allocation.memory,
        .reach = reach,
        .move_mutex = PTHREAD_MUTEX_INITIALIZER,
        .block = block,
    };
}

devbuf_status_t owner_new(block_t *block, reach_t reach, owner_t **out) {
    *out = malloc(sizeof **out);
    if (!*out)
        return FAIL_HOST_MEMORY(sizeof **out);
    owner_init(*out, block, reach);
    return DEVBUF_OK;
}

devbuf_status_t owner_new_beside(owner_t *owner, reach_t reach, owner_t **out) {
    owner_t *beside = malloc(sizeof *beside);
    if (!beside)
        return FAIL_HOST_MEMORY(sizeof *beside);
    /* In one hold of the lock: a mapping either is counted already, or will find two holders. */
    spin_lock(&owner->lock);
    *out = owner->write_mappings == 0 ? beside : NULL;
    if (*out) {
        owner_init(beside, owner->block, reach);
        beside->shift = owner->shift;
        atomic_fetch_add(&owner->block->holders, 1);
        atomic_fetch_add(&owner->block->owners, 1);
    }
    spin_unlock(&owner->lock);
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
    pthread_mutex_destroy(&owner->move_mutex);
    free(owner);
}

static bool may_write_in_place(const block_t *block) {
    return !block->is_read_only && atomic_load(&block->holders) == 1;
}

bool owner_is_sole_user(owner_t *owner) {
    return atomic_load(&owner->references) == 1 && may_write_in_place(owner->block) &&
           !owner->block->is_borrowed;
}

static pin_t pin_and_unlock(owner_t *owner) {
    const pin_t pin = {.owner = owner, .block = owner->block, .shift = owner->shift};
    owner->pins++;
    spin_unlock(&owner->lock);
    return pin;
}

pin_t owner_pin_read(owner_t *owner) {
    spin_lock(&owner->lock);
    return pin_and_unlock(owner);
}

/* Starts a move unless, by the time it is this thread's turn, none is needed any more. */
static bool begin_move(owner_t *owner) {
    pthread_mutex_lock(&owner->move_mutex);
    spin_lock(&owner->lock);
    const bool is_needed = owner->is_moving = !may_write_in_place(owner->block);
    spin_unlock(&owner->lock);
    if (!is_needed)
        pthread_mutex_unlock(&owner->move_mutex);
    return is_needed;
}

/* Under the owner's lock, once the work under the pin has succeeded. */
static void note_write(const pin_t *pin) {
    if (pin->owner->watches && pin->is_write)
        watches_mark(pin->owner->watches, pin->target);
}

/* Settles in the replacement's block or, after a failure, stays and drops that block. */
static void end_move(const pin_t *replacement, devbuf_status_t outcome) {
    owner_t *owner = replacement->owner;
    block_t *left = replacement->block;
    spin_lock(&owner->lock);
    if (outcome == DEVBUF_OK) {
        note_write(replacement);
        left = owner->block;
        atomic_fetch_add(&left->holders, owner->pins);
        owner->pins = 0;
        owner->block = replacement->block;
        owner->shift = replacement->shift;
    }
    owner->is_moving = false;
    spin_unlock(&owner->lock);
    pthread_mutex_unlock(&owner->move_mutex);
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

devbuf_status_t owner_pin(owner_t *owner, pin_mode_t mode, pin_t *pin) {
    for (;;) {
        spin_lock(&owner->lock);
        if (mode == PIN_READ || (!owner->is_moving && may_write_in_place(owner->block))) {
            *pin = pin_and_unlock(owner);
            pin->is_write = mode != PIN_READ;
            return DEVBUF_OK;
        }
        spin_unlock(&owner->lock);
        if (!begin_move(owner))
            continue;

        *pin = (pin_t){.owner = owner, .is_replacement = true, .is_write = mode == PIN_OVERWRITE};
        devbuf_status_t status = allocate_replacement(owner, pin);
        if (status == DEVBUF_OK && mode == PIN_OVERWRITE)
            return DEVBUF_OK;
        if (status == DEVBUF_OK)
            status = copy_reach(owner, pin);
        end_move(pin, status);
        TRY(status);
    }
}

void owner_unpin(const pin_t *pin, devbuf_status_t outcome) {
    if (pin->is_replacement) {
        end_move(pin, outcome);
        return;
    }
    owner_t *owner = pin->owner;
    spin_lock(&owner->lock);
    if (outcome == DEVBUF_OK)
        note_write(pin);
    const bool has_stayed = owner->block == pin->block;
    if (has_stayed)
        owner->pins--;
    spin_unlock(&owner->lock);
    if (!has_stayed)
        block_drop(pin->block);
}

devbuf_status_t owner_unshare(owner_t *owner, pin_mode_t mode) {
    pin_t pin;
    TRY(owner_pin(owner, mode, &pin));
    pin.is_write = false;
    owner_unpin(&pin, DEVBUF_OK);
    return DEVBUF_OK;
}
