/* The kernels that fold dense rows of floats, with the partial results in registers. Their
 * order of operations is the same at every CPU level. */
#ifndef DEVBUF_HOST_KERNELS_ROWS_H
#define DEVBUF_HOST_KERNELS_ROWS_H

#include "host/kernels/reduce.h"

enum { ROW_LANES = 32 }; /* a shorter row is folded one element at a time */

static inline int least_columns(size_t size) {
    return size < sizeof(float) ? 8 : 4;
}

/* Sets each of least_columns() totals or more to the sum of its column, added from the first row
 * down. They are f64 for f64, and otherwise f32. `pitch` is in elements. */
typedef void column_sum_t(void *totals, int64_t width, const void *first_row, int64_t pitch,
                          int64_t rows);

typedef struct {
    /* Each joins a row of that type to one accumulator of the reducer for f32, and reads no
     * context. NULL where there is none. */
    fold_t *sum[TYPE_END], *min[TYPE_END], *max[TYPE_END];
    column_sum_t *columns[TYPE_END];
} row_folds_t;

DECLARE_FAMILY(row_folds_t, row_folds);

#endif
