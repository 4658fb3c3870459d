/* Sorts signed integers of 4 or 8 bytes. */
#ifndef DEVBUF_HOST_QUICKSORT_H
#define DEVBUF_HOST_QUICKSORT_H

#include <stddef.h>
#include <stdint.h>

/* For a stretch of the keys, on the thread that works on it. */
typedef void quicksort_call_t(void *context, int64_t first, int64_t count);

typedef struct {
    uint8_t *keys, *spare; /* each with room for `count` */
    size_t size;
    int64_t count, kept;       /* only the first `kept` need end in their places */
    int64_t threads;           /* that are free to share it */
    quicksort_call_t *prepare; /* writes the keys */
    quicksort_call_t *deliver; /* takes the kept ones, once they are sorted */
    void *context;
} quicksort_t;

/* The length from which it beats sorting several rows side by side; 0 if this CPU level lacks it.
 */
int64_t quicksort_least(size_t size);
void quicksort_run(const quicksort_t *sort);

#endif
