/* A lock for sections of a few instructions, at half the cost of a mutex. Zero is unlocked. */
#ifndef DEVBUF_BASE_SPIN_LOCK_H
#define DEVBUF_BASE_SPIN_LOCK_H

#include "base/os.h"

#include <stdatomic.h>
#include <stdbool.h>

typedef atomic_bool spin_lock_t;

static inline void spin_lock(spin_lock_t *lock) {
    while (atomic_exchange_explicit(lock, true, memory_order_acquire))
        os_yield();
}

static inline void spin_unlock(spin_lock_t *lock) {
    atomic_store_explicit(lock, false, memory_order_release);
}

#endif
