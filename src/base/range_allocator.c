#include "base/range_allocator.h"

#include "base/arithmetic.h"
#include "base/heap.h"

#include <stdlib.h>

/* Ranges of one bin that a search compares before it settles for a larger bin. */
enum { FIT_CANDIDATES = 8 };

static unsigned bin_of(uint64_t size) {
    const unsigned power = log2_floor(size);
    const uint64_t step = (size << (63 - power) << 1) >> (64 - RANGE_STEP_BITS);
    return power << RANGE_STEP_BITS | (unsigned)step;
}

static void enter_bin(range_allocator_t *allocator, range_t *range) {
    const unsigned bin = bin_of(range->size);
    range->is_free = true;
    range->previous_free = NULL;
    range->next_free = allocator->bins[bin];
    if (range->next_free)
        range->next_free->previous_free = range;
    allocator->bins[bin] = range;
    allocator->filled[bin / 64] |= UINT64_C(1) << bin % 64;
}

static void leave_bin(range_allocator_t *allocator, range_t *range) {
    const unsigned bin = bin_of(range->size);
    range->is_free = false;
    if (range->next_free)
        range->next_free->previous_free = range->previous_free;
    if (range->previous_free)
        range->previous_free->next_free = range->next_free;
    else
        allocator->bins[bin] = range->next_free;
    if (!allocator->bins[bin])
        allocator->filled[bin / 64] &= ~(UINT64_C(1) << bin % 64);
}

range_t *range_add_arena(range_allocator_t *allocator, void *arena, uint64_t size) {
    range_t *range = heap_malloc(sizeof *range);
    if (range) {
        *range = (range_t){.arena = arena, .size = size};
        enter_bin(allocator, range);
    }
    return range;
}

void range_remove_arena(range_allocator_t *allocator, range_t *first) {
    leave_bin(allocator, first);
    free(first);
}

static range_t *smallest_fit(range_t *range, uint64_t size, size_t candidates) {
    range_t *best = NULL;
    for (; range && candidates; range = range->next_free, candidates--)
        if (range->size >= size && (!best || range->size < best->size))
            best = range;
    return best;
}

range_t *range_find(const range_allocator_t *allocator, uint64_t size) {
    const unsigned own = bin_of(size);
    range_t *fit = smallest_fit(allocator->bins[own], size, FIT_CANDIDATES);
    if (fit)
        return fit;
    for (unsigned bin = own + 1; bin < RANGE_BINS; bin = (bin | 63) + 1) {
        const uint64_t filled = allocator->filled[bin / 64] >> bin % 64;
        if (filled)
            return allocator->bins[bin + (unsigned)__builtin_ctzll(filled)];
    }
    /* The caller's other choice is a new arena, so a full search is cheap by comparison. */
    return smallest_fit(allocator->bins[own], size, SIZE_MAX);
}

bool range_take(range_allocator_t *allocator, range_t *range, uint64_t size) {
    if (range->size == size) {
        leave_bin(allocator, range);
        return true;
    }
    range_t *rest = heap_malloc(sizeof *rest);
    if (!rest)
        return false;
    leave_bin(allocator, range);
    *rest = (range_t){.arena = range->arena,
                      .offset = range->offset + size,
                      .size = range->size - size,
                      .before = range,
                      .after = range->after};
    if (rest->after)
        rest->after->before = rest;
    range->after = rest;
    range->size = size;
    enter_bin(allocator, rest);
    return true;
}

static void absorb_next(range_t *range) {
    range_t *next = range->after;
    range->size += next->size;
    range->after = next->after;
    if (range->after)
        range->after->before = range;
    free(next);
}

void range_give_back(range_allocator_t *allocator, range_t *range) {
    if (range->after && range->after->is_free) {
        leave_bin(allocator, range->after);
        absorb_next(range);
    }
    if (range->before && range->before->is_free) {
        range = range->before;
        leave_bin(allocator, range);
        absorb_next(range);
    }
    enter_bin(allocator, range);
}
