/* One value: a block's bytes as a group of views sees them. Copy-on-write happens here.
 *
 * Handles give their offsets in the owner's coordinates, which stay the same when the owner moves
 * to a copy. A call reaches the bytes through a pin, which keeps them in place and unchanged by
 * other owners until it ends, even if this owner moves meanwhile. */
#ifndef DEVBUF_CORE_OWNER_H
#define DEVBUF_CORE_OWNER_H

#include "base/arithmetic.h"
#include "base/spin_lock.h"
#include "core/block.h"

#include <pthread.h>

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

    pthread_mutex_t move_mutex; /* held throughout a move */
    spin_lock_t lock;           /* for all that follows */
    block_t *block;
    int64_t shift; /* from the owner's coordinates to the block's */
    size_t pins;   /* on this block */
    bool is_moving;
    struct mapping_s *mappings; /* newest first */
    size_t write_mappings;      /* those that are still being made too */
    struct watch_s *watches;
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
    /* What a write covers, for the owner's watches. The pin's holder may set it to a handle that
     * outlasts the pin; NULL stands for all of the owner. */
    const devbuf_t *target;
} pin_t;

/* Takes over the block's first owner and holder; on failure the caller keeps them. */
devbuf_status_t owner_new(block_t *block, reach_t reach, owner_t **out);
void owner_init(owner_t *owner, block_t *block, reach_t reach);
/* Another owner of the same block, in the same coordinates; NULL while it is mapped for write. */
devbuf_status_t owner_new_beside(owner_t *owner, reach_t reach, owner_t **out);
void owner_release(owner_t *owner);

static inline void owner_retain(owner_t *owner) {
    atomic_fetch_add_explicit(&owner->references, 1, memory_order_relaxed);
}

pin_t owner_pin_read(owner_t *owner);
devbuf_status_t owner_pin(owner_t *owner, pin_mode_t mode, pin_t *pin);
/* `outcome` is that of the work done under the pin. */
void owner_unpin(const pin_t *pin, devbuf_status_t outcome);
/* Moves the owner as a write would, and writes nothing. */
devbuf_status_t owner_unshare(owner_t *owner, pin_mode_t mode);

/* Whether one handle is all that refers to the block, and it is the library's to write. */
bool owner_is_sole_user(owner_t *owner);

#endif
