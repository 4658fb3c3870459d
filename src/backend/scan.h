/* Running totals, and totals between offsets, along the middle axis of [outer, length, inner]. */
#ifndef DEVBUF_BACKEND_SCAN_H
#define DEVBUF_BACKEND_SCAN_H

#include "backend/array.h"

#include <devbuf/reduce.h>

/* Columns are scanned each from top to bottom, so there must be many or they must be short. */
enum { SCAN_LONGEST_COLUMN = 1 << 16 };

typedef struct {
    devbuf_reduce_op_t op;    /* SUM, PRODUCT, MIN or MAX */
    devbuf_scalar_t identity; /* in the source's type */
    array_t result, source;
    int64_t length, inner;
    bool is_exclusive;
    /* Only for segments, which have no outer axis: one more than the result has rows, of any
     * integer type. The source may then be absent, and a sum's result may have its working type. */
    array_t offsets;
} scan_t;

#endif
