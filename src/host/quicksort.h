/* Sorts signed integers of 4 or 8 bytes, on several threads if those are free and it pays. */
#ifndef DEVBUF_HOST_QUICKSORT_H
#define DEVBUF_HOST_QUICKSORT_H

#include <stddef.h>
#include <stdint.h>

typedef struct {
    uint8_t *keys, *spare; /* each with room for `count` */
    size_t size;
    int64_t count, kept; /* only the first `kept` need end in their places */
    /* Hears of each stretch of the kept keys once it is sorted, on the thread that has it cached.
     */
    void (*deliver)(const void *context, int64_t first, int64_t count);
    const void *context;
} quicksort_t;

/* The length from which it beats sorting several rows side by side; 0 if this CPU level lacks it.
 */
int64_t quicksort_least(size_t size);
void quicksort_run(const quicksort_t *sort);

#endif
