/* The two steps of a quicksort of signed integers, at the levels that have the vectors for them. */
#ifndef DEVBUF_HOST_KERNELS_QUICKSORT_H
#define DEVBUF_HOST_KERNELS_QUICKSORT_H

#include "host/kernels/family.h"

enum { QUICKSORT_FEW_BYTES = 1024 };

typedef struct {
    int64_t few;   /* at least 64, in at most those bytes; or 0, if there are no such kernels */
    int64_t least; /* for several rows of fewer keys, a lane for each row is quicker */
    /* Sorts up to that many keys, in place if need be. */
    void (*sort_few)(void *dst, const void *src, int64_t count);
    /* Moves the keys that are not above the pivot to the front, and counts them. More than `few`
     * keys may be split in place. */
    int64_t (*split)(void *dst, const void *src, int64_t count, int64_t pivot);
} quicksorter_t;

typedef struct {
    quicksorter_t of_i32, of_i64;
} quicksorters_t;

DECLARE_FAMILY(quicksorters_t, quicksorters);

#endif
