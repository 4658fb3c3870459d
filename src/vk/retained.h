/* The first member of an object that queued work may need. Whoever made it holds one reference,
 * and each batch that needs it another. */
#ifndef DEVBUF_VK_RETAINED_H
#define DEVBUF_VK_RETAINED_H

#include "vk/health.h"

typedef struct retained_s {
    atomic_size_t references;
    /* May run under the queue's lock, so it takes none, and waits for nothing. */
    void (*end)(gpu_t *gpu, struct retained_s *object);
    struct retained_s *next; /* on a pile */
} retained_t;

static inline retained_t *retain(retained_t *object) {
    if (object)
        atomic_fetch_add_explicit(&object->references, 1, memory_order_relaxed);
    return object;
}

static inline void let_go(gpu_t *gpu, retained_t *object) {
    if (object && atomic_fetch_sub(&object->references, 1) == 1)
        object->end(gpu, object);
}

/* Where `end` leaves an object that takes more to finish off. Zero is empty. */
typedef _Atomic(retained_t *) pile_t;

static inline void pile_add(pile_t *pile, retained_t *object) {
    object->next = atomic_load(pile);
    while (!atomic_compare_exchange_weak(pile, &object->next, object))
        continue;
}

/* All of them, linked by `next`. */
static inline retained_t *pile_take(pile_t *pile) {
    return atomic_load_explicit(pile, memory_order_relaxed) ? atomic_exchange(pile, NULL) : NULL;
}

#endif
