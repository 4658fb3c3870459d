/* Locks for objects that a forked child goes on using, whatever other threads were doing. */
#ifndef DEVBUF_BASE_LOCK_H
#define DEVBUF_BASE_LOCK_H

#include "base/os.h"

#include <stdatomic.h>
#include <stdbool.h>

/* ---- Short sections ----
 *
 * Objects share a fixed set of spin locks, chosen by address, so that a fork can hold them all. A
 * thread therefore holds at most one, and waits for nothing while it does. */

enum { SPIN_LOCK_BITS = 9 };

typedef struct {
    _Alignas(64) atomic_bool is_held;
} spin_lock_t;

extern spin_lock_t spin_locks[1 << SPIN_LOCK_BITS];

static inline uint64_t address_hash(const void *object) {
    return (uintptr_t)object * UINT64_C(0x9E3779B97F4A7C15); /* the high bits are the good ones */
}

static inline void spin_lock(spin_lock_t *lock) {
    while (atomic_exchange_explicit(&lock->is_held, true, memory_order_acquire))
        os_yield();
}

static inline void spin_unlock(spin_lock_t *lock) {
    atomic_store_explicit(&lock->is_held, false, memory_order_release);
}

static inline spin_lock_t *spin_lock_for(const void *object) {
    return &spin_locks[address_hash(object) >> (64 - SPIN_LOCK_BITS)];
}

/* ---- Long sections ----
 *
 * A turn is a mutex that a fork does not wait for, and that is free in the child. What it guards
 * must make sense wherever its holder stops. Zero is free. */

typedef struct {
    uint64_t taken_in; /* the generation of the process whose thread has it */
} turn_t;

void turn_take(turn_t *turn);
void turn_give(turn_t *turn);

#endif
