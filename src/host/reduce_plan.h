/* How the host cuts a reduction up.
 *
 * A tile is a row of accumulators, and a step folds one value into each. The row lies either along
 * a kept axis, where each accumulator is a result, or along a reduced one, where they are merged at
 * the end into one result or a few interleaved ones. Steps are joined pairwise, in a tree that
 * depends on the layout but not on the threads. */
#ifndef DEVBUF_HOST_REDUCE_PLAN_H
#define DEVBUF_HOST_REDUCE_PLAN_H

#include "base/arithmetic.h"
#include "host/kernels/rows.h"

enum {
    /* Along a reduced axis, a wider tile would only take longer to clear and to merge. */
    MERGED_TILE_BYTES = 1024,
    /* Hardware prefetchers follow each page separately, so a core reads memory faster from several
     * in turn than from one: 8 gain a fifth. */
    PREFETCHER_PAGE_BYTES = 4096,
    WINDOW_PAGES = 8,
    WINDOW_BYTES = WINDOW_PAGES * PREFETCHER_PAGE_BYTES,
};

typedef struct {
    loop_t kept, reduced;
    /* Where kept axes lie close together, `kept` has one dense axis that spans them, gaps and all.
     * This is then the original loop, where they are axes 0 to `last_spanned`; or else NULL. */
    const loop_t *spanned;
    size_t last_spanned;
    devbuf_type_t source_type, value_type;
    reducer_t reducer;
    fold_t *fold;              /* the one of its two that suits the tiles */
    column_sum_t *sum_columns; /* does all of a leaf's steps at once; or NULL */
    devbuf_scalar_t low, high;
    double terms;

    bool is_merged;  /* the tiles lie along a reduced axis */
    bool folds_rows; /* and have one accumulator each */
    /* A step takes `run` values for each of a tile's results, which take turns. */
    int64_t run, results;
    int64_t depth;         /* accumulators for each result */
    int64_t stride;        /* from each value of a step to the next */
    size_t row_bytes;      /* room for a tile of values or of accumulators */
    size_t gathered_pitch; /* in bytes: from step to step if it turns, or else from tile to tile */
    int64_t tiles, steps;
    int64_t bundle; /* the most tiles that are merged together */
    /* Tiles along the kept loop's next axes read the same lines, so this many take turns. */
    int64_t sharing;
    bool prefetches;
    /* Where each result has a short row, a tile gathers those at once: this many elements of each,
     * gaps and all. Or else 0. */
    int64_t turned;
    /* A task is several tiles or, where those are few, a slice of one tile's steps. */
    int64_t task_tiles, slices;
    uint8_t *partials; /* a row for each slice of each tile */
} reduce_job_t;

/* Sets all but the partials. The job points into the reduction. */
devbuf_status_t reduce_plan(reduce_job_t *job, const reduction_t *reduction);

/* How many tiles' rows fit that many bytes; at least one. */
static inline int64_t count_fitting(const reduce_job_t *job, int64_t bytes) {
    return MAX(bytes / (int64_t)job->row_bytes, 1);
}

#endif
