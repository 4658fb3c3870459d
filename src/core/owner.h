/* One value: a block's bytes as a group of views sees them. Copy-on-write happens here.
 *
 * Handles give their offsets in the owner's coordinates, which stay the same when the owner moves
 * to a copy. A call reaches the bytes through a pin, which keeps them in place and unchanged by
 * other owners until it ends, even if this owner moves meanwhile. */
#ifndef DEVBUF_CORE_OWNER_H
#define DEVBUF_CORE_OWNER_H

#include "backend/footprint_set.h"
#include "base/lock.h"
#include "core/block.h"

/* The part of a block that an owner's views can reach. */
typedef struct {
    span_t span;
    uint64_t bytes; /* fewer than the span's where there are gaps */
} reach_t;

typedef struct {
    atomic_size_t references; /* handles */
    devbuf_device_t *device;
    devbuf_memory_t memory;
    reach_t reach;
    bool is_frozen; /* none of its handles can write */

    turn_t move; /* held throughout a move */

    spin_lock_t *lock; /* for all that follows */
    block_t *block;
    int64_t shift; /* from the owner's coordinates to the block's */
    size_t pins;   /* on this block */
    bool is_moving;
    /* While either is above 0 the block gets no second owner, and so this one does not move. */
    size_t write_pins, write_mappings;
    footprint_set_t mapped_for_write;
    footprint_set_t unwritten; /* watched bytes, which a write takes out of the set */
} owner_t;

typedef enum {
    PIN_READ,
    PIN_WRITE,     /* moves the owner to a copy first, unless the block is its alone */
    PIN_OVERWRITE, /* all that the owner reaches will be written, so a move need copy nothing */
} pin_mode_t;

typedef struct {
    owner_t *owner;
    block_t *block;
    int64_t shift;
    bool is_replacement; /* the owner moves here once the write has succeeded */
    bool is_write;
} pin_t;

/* Takes over the block's first owner and holder; on failure the caller keeps them. */
devbuf_status_t owner_new(block_t *block, reach_t reach, owner_t **out);
void owner_init(owner_t *owner, block_t *block, reach_t reach);
/* Another owner of the same block, in the same coordinates; NULL while it is being written. */
devbuf_status_t owner_new_beside(owner_t *owner, reach_t reach, owner_t **out);
void owner_release(owner_t *owner);

static inline void owner_retain(owner_t *owner) {
    atomic_fetch_add_explicit(&owner->references, 1, memory_order_relaxed);
}

/* Returns once the host may read these bytes of the owner or, with `is_write`, change them. */
devbuf_status_t pin_wait(const pin_t *pin, const footprint_t *bytes, bool is_write);
/* Moves the owner as a write would, and writes nothing. */
devbuf_status_t owner_unshare(owner_t *owner, pin_mode_t mode);

/* Whether one handle is all that refers to the block, and it is the library's to write. */
bool owner_is_sole_user(owner_t *owner);

/* ---- Pins. Every call takes a few, so all but a move is inline. ---- */

devbuf_status_t owner_pin_moving(owner_t *owner, pin_mode_t mode, pin_t *pin);
/* Settles in the replacement's block or, after a failure, stays and drops that block. */
void owner_end_move(const pin_t *replacement, devbuf_status_t outcome, const footprint_t *written);

static inline bool owner_pin_in_place(owner_t *owner, bool is_write, pin_t *pin) {
    spin_lock(owner->lock);
    const bool may = !is_write || (!owner->is_moving && block_is_writable_in_place(owner->block));
    if (may) {
        *pin = (pin_t){owner, owner->block, owner->shift, false, is_write};
        owner->pins++;
        owner->write_pins += is_write;
    }
    spin_unlock(owner->lock);
    return may;
}

static inline pin_t owner_pin_read(owner_t *owner) {
    pin_t pin;
    owner_pin_in_place(owner, false, &pin);
    return pin;
}

static inline devbuf_status_t owner_pin(owner_t *owner, pin_mode_t mode, pin_t *pin) {
    return owner_pin_in_place(owner, mode != PIN_READ, pin) ? DEVBUF_OK
                                                            : owner_pin_moving(owner, mode, pin);
}

static inline void owner_count_write_mapping(owner_t *owner, int change) {
    spin_lock(owner->lock);
    owner->write_mappings += (size_t)change;
    spin_unlock(owner->lock);
}

/* Under the owner's lock. */
static inline void owner_note_write(owner_t *owner, const footprint_t *written) {
    if (owner->unwritten.root && written)
        footprint_set_remove_overlapping(&owner->unwritten, written);
}

/* `outcome` is that of the work under the pin, and `written` may be NULL for nothing. */
static inline void owner_unpin_written(const pin_t *pin, devbuf_status_t outcome,
                                       const footprint_t *written) {
    if (pin->is_replacement) {
        owner_end_move(pin, outcome, written);
        return;
    }
    owner_t *owner = pin->owner;
    spin_lock(owner->lock);
    if (outcome == DEVBUF_OK)
        owner_note_write(owner, written);
    owner->write_pins -= pin->is_write;
    const bool has_stayed = owner->block == pin->block;
    if (has_stayed)
        owner->pins--;
    spin_unlock(owner->lock);
    if (!has_stayed)
        block_drop(pin->block);
}

static inline void owner_unpin(const pin_t *pin) {
    owner_unpin_written(pin, DEVBUF_OK, NULL);
}

#endif
