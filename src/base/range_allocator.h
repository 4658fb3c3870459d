/* Hands out ranges of offsets from any number of arenas, and joins them again when they come back.
 * It knows nothing of memory. Free ranges are kept in bins by size, so neither call depends on how
 * many ranges exist. The caller serialises calls, and aligns by asking only for aligned sizes. */
#ifndef DEVBUF_BASE_RANGE_ALLOCATOR_H
#define DEVBUF_BASE_RANGE_ALLOCATOR_H

#include <stdbool.h>
#include <stdint.h>

typedef struct range_s {
    void *arena; /* the caller's name for it */
    uint64_t offset, size;
    bool is_free;
    struct range_s *before, *after;            /* neighbours in the arena */
    struct range_s *previous_free, *next_free; /* in the bin */
} range_t;

/* Each power of two has this many bins, so sizes within a bin differ by an eighth at most. */
enum { RANGE_STEP_BITS = 3, RANGE_BINS = 64 << RANGE_STEP_BITS };

/* All zero is an allocator with no arenas. */
typedef struct {
    range_t *bins[RANGE_BINS];
    uint64_t filled[RANGE_BINS / 64]; /* a bit for each bin that holds a range */
} range_allocator_t;

/* Gives the arena's first range, which stays its first for life; NULL without host memory. */
range_t *range_add_arena(range_allocator_t *allocator, void *arena, uint64_t size);
/* The arena must be idle. */
void range_remove_arena(range_allocator_t *allocator, range_t *first);

static inline bool range_arena_is_idle(const range_t *first) {
    return first->is_free && !first->after;
}

/* A free range of at least `size` (above 0), close to the smallest such; NULL if there is none. */
range_t *range_find(const range_allocator_t *allocator, uint64_t size);
/* Cuts a free range down to its first `size` bytes and takes it; false without host memory. */
bool range_take(range_allocator_t *allocator, range_t *range, uint64_t size);
void range_give_back(range_allocator_t *allocator, range_t *range);

#endif
