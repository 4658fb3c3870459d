/* Work on the order of backend/order.h. Positions are i64. */
#ifndef DEVBUF_BACKEND_SORT_H
#define DEVBUF_BACKEND_SORT_H

#include "backend/array.h"

/* The stable sort of each row, of which the first `kept` are written. */
typedef struct {
    array_t values, positions; /* [rows, kept]; either may be absent */
    array_t source;            /* [rows, length] */
    int64_t length, kept;
    bool is_descending;
    /* If present, only these runs of `run_length` elements take part: [rows, kept] of their
     * numbers. They hold at most the backend's sort_capacity, and rows are then shorter than 2^32.
     */
    array_t runs;
    int64_t run_length;
} sort_t;

enum { LONGEST_RUN = 16 };

/* Of each run of `run_length` elements in a row, one that would be sorted first. The last run of a
 * row may be shorter. */
typedef struct {
    array_t leaders, source;
    int64_t length, run_length; /* a power of two, up to LONGEST_RUN */
    bool is_descending;
} leaders_t;

/* For each value, how many of the sorted elements are below it or, on the right, not above it. */
typedef struct {
    array_t positions, sorted, values;
    bool is_right;
} search_t;

#endif
