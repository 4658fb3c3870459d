/* Runs the tiles of reduce_plan.h. */
#include "host/reduce.h"

#include "base/error.h"
#include "base/heap.h"
#include "base/thread_pool.h"
#include "host/kernels/cast.h"
#include "host/kernels/float_mode.h"
#include "host/kernels/move.h"
#include "host/kernels/transpose.h"
#include "host/reduce_plan.h"
#include "host/runs.h"

#include <string.h>

enum {
    /* Steps that are added one after another, at the leaves of the tree. */
    LEAF_STEPS = 16,
    /* Merging a tile ends in many calls for a few accumulators each. So a bundle of tiles is turned
     * on its side once they are this narrow, and each call serves them all. */
    TURNED_WIDTH = 64,
};

typedef struct {
    const reduce_job_t *job;
    int64_t offsets[LOOP_MAX_OPERANDS];      /* of the kept loop's operands, in bytes */
    int64_t first;                           /* its place along the kept loop's row */
    int64_t results, width;                  /* `width` counts the accumulators */
    uint8_t *centres, *gathered, *converted; /* a row each, for each tile of a bundle */
    uint8_t *totals;                         /* as many, and one more for each level of the tree */
} tile_t;

enum { BUNDLED_AREAS = 3 }; /* besides `gathered` */

static uint8_t *element(const tile_t *tile, size_t operand) {
    return tile->job->kept.operands[operand].allocation->host + tile->offsets[operand];
}

static mover_t *mover(devbuf_type_t type) {
    return mover_of_size((int64_t)type_size(type));
}

static transposer_t *transposer(int64_t size) {
    return CHOOSE_FAMILY(transposers)->by_size[size_order(size)];
}

/* For each line read in one window, asks for one of the next, taking its pages in turn. That may
 * lie beyond the buffer, so addresses are integers here. */
static void prefetch_next_window(uintptr_t address, uintptr_t bytes) {
    for (uintptr_t at = address; at < address + bytes; at += CACHE_LINE_BYTES) {
        const uintptr_t line = at % WINDOW_BYTES / CACHE_LINE_BYTES;
        const uintptr_t wanted = at - at % WINDOW_BYTES + WINDOW_BYTES +
                                 line % WINDOW_PAGES * PREFETCHER_PAGE_BYTES +
                                 line / WINDOW_PAGES * CACHE_LINE_BYTES;
        __builtin_prefetch((const void *)wanted, 0, 2); /* NOLINT(performance-no-int-to-ptr) */
    }
}

/* ---- One tile ---- */

static size_t gathered_bytes(const reduce_job_t *job) {
    return (size_t)(job->turned > 0 ? job->turned : job->bundle) * job->gathered_pitch;
}

static tile_t tile_in(const reduce_job_t *job, uint8_t *scratch) {
    const size_t area = (size_t)job->bundle * job->row_bytes;
    uint8_t *rest = scratch + gathered_bytes(job);
    return (tile_t){job, .gathered = scratch, .centres = rest, .converted = rest + area,
                    .totals = rest + 2 * area};
}

/* Gives the results that are left along the kept loop's row. */
static inline int64_t find_tile(tile_t *tile, int64_t number) {
    const reduce_job_t *job = tile->job;
    if (job->sharing > 1) {
        const int64_t runs = runs_in_row(&job->kept, job->results), own = number % job->sharing;
        number /= job->sharing;
        number = (number / runs * job->sharing + own) * runs + number % runs;
    }
    const int64_t left = loop_find_run(&job->kept, job->results, number, tile->offsets);
    tile->first = job->kept.extents[0] - left;
    tile->results = MIN(job->results, left);
    tile->width = tile->results * job->depth;
    return left;
}

static inline void load_centres(const tile_t *tile) {
    const reduce_job_t *job = tile->job;
    if (job->kept.operand_count <= KEPT_CENTRE)
        return;
    const int64_t size = (int64_t)type_size(job->value_type);
    mover_t *move = mover_of_size(size);
    move(tile->centres, 1, element(tile, KEPT_CENTRE), job->kept.operands[KEPT_CENTRE].strides[0],
         tile->results);
    for (int64_t i = 0; i < tile->results && job->run > 1; i++)
        move(tile->centres + (tile->results + i) * size, tile->results, tile->centres + i * size, 0,
             job->run - 1);
}

static void open_tile(tile_t *tile, int64_t number) {
    const reduce_job_t *job = tile->job;
    const int64_t size = (int64_t)type_size(job->source_type);
    find_tile(tile, number);
    load_centres(tile);
    if (job->turned > 0)
        transposer(size)(tile->gathered, (int64_t)job->gathered_pitch,
                         element(tile, KEPT_SOURCE) + job->reduced.operands[REDUCED_SOURCE].offset,
                         job->stride * size, tile->results, job->turned);
}

/* Gives dense values: in `room` if they have to be converted. */
static inline const void *read_values(const tile_t *tile, uint8_t *room, int64_t offset,
                                      int64_t count) {
    const reduce_job_t *job = tile->job;
    const void *values = element(tile, KEPT_SOURCE) + offset;
    if (job->prefetches)
        prefetch_next_window((uintptr_t)values,
                             (uintptr_t)(count * job->stride) * type_size(job->source_type));
    if (job->stride != 1) {
        mover(job->source_type)(tile->gathered, 1, values, job->stride, count);
        values = tile->gathered;
    }
    return cast_values(room, job->value_type, values, job->source_type, count);
}

static void fold_steps(tile_t *tile, uint8_t *totals, int64_t first, int64_t end) {
    const reduce_job_t *job = tile->job;
    const int64_t source_size = (int64_t)type_size(job->source_type), run = job->run;
    const int64_t source_step = job->reduced.operands[REDUCED_SOURCE].strides[0];
    const int64_t position_step = job->reduced.operands[REDUCED_POSITION].strides[0];
    fold_context_t context = {0, job->is_merged ? (uint64_t)position_step : 0, tile->centres,
                              &job->low.value, &job->high.value};
    int64_t offsets[LOOP_MAX_OPERANDS] = {0}, left = 0;
    for (int64_t step = first; step < end; step++, left -= run) {
        if (left > 0) {
            offsets[REDUCED_SOURCE] += run * source_step * source_size;
            offsets[REDUCED_POSITION] += run * position_step;
        } else {
            left = loop_find_run(&job->reduced, run, step, offsets);
        }
        context.position = (uint64_t)offsets[REDUCED_POSITION];
        const int64_t count = MIN(run, left) * tile->results;
        const void *values =
            job->turned > 0
                ? cast_values(tile->converted, job->value_type,
                              tile->gathered + (size_t)(step * source_step) * job->gathered_pitch,
                              job->source_type, count)
                : read_values(tile, tile->converted, offsets[REDUCED_SOURCE], count);
        job->fold(totals, values, count, &context);
    }
}

/* NOLINTNEXTLINE(misc-no-recursion): each level halves the steps */
static void reduce_steps(tile_t *tile, uint8_t *totals, int64_t first, int64_t end) {
    const reduce_job_t *job = tile->job;
    const reducer_t *reducer = &job->reducer;
    if (end - first <= LEAF_STEPS && job->sum_columns &&
        tile->width >= least_columns(type_size(job->source_type))) {
        int64_t offsets[LOOP_MAX_OPERANDS];
        (void)loop_find_run(&job->reduced, 1, first, offsets);
        job->sum_columns(totals, tile->width, element(tile, KEPT_SOURCE) + offsets[REDUCED_SOURCE],
                         job->reduced.operands[REDUCED_SOURCE].strides[0], end - first);
        return;
    }
    if (end - first <= LEAF_STEPS || reducer->fold_row) { /* a search does not round */
        reducer->clear(totals, tile->width);
        fold_steps(tile, totals, first, end);
        return;
    }
    const int64_t middle = first + (int64_t)align_up((uint64_t)(end - first) / 2, LEAF_STEPS);
    uint8_t *others = totals + job->row_bytes;
    reduce_steps(tile, totals, first, middle);
    reduce_steps(tile, others, middle, end);
    reducer->merge(totals, others, tile->width);
}

/* Joins the second half of `count` accumulators to the first until one is left. Those of several
 * results take turns. */
static void merge_halves(const reducer_t *reducer, uint8_t *totals, int64_t count,
                         int64_t results) {
    for (; count > 1; count -= count / 2)
        reducer->merge(totals, totals + (count - count / 2) * results * reducer->size,
                       count / 2 * results);
}

static const uint8_t *find_results(const tile_t *tile, uint8_t *totals, int64_t count) {
    const reduce_job_t *job = tile->job;
    if (job->reducer.finish)
        job->reducer.finish(totals, count, job->terms);
    return cast_values(tile->converted, job->kept.operands[KEPT_RESULT].type, totals,
                       job->reducer.type, count);
}

static void store_results(const tile_t *tile, const uint8_t *results, int64_t count) {
    const operand_t *result = &tile->job->kept.operands[KEPT_RESULT];
    mover(result->type)(element(tile, KEPT_RESULT), result->strides[0], results, 1, count);
}

/* Picks the results out of a tile that spans several axes, from this one up. */
/* NOLINTNEXTLINE(misc-no-recursion): once for each axis */
static void store_spanned(const tile_t *tile, size_t axis, uint8_t *dst, const uint8_t *results) {
    const loop_t *loop = tile->job->spanned;
    const operand_t *result = &loop->operands[KEPT_RESULT];
    const int64_t size = (int64_t)type_size(result->type), to = result->strides[axis];
    const int64_t from = loop->operands[KEPT_SOURCE].strides[axis];
    if (axis == tile->job->last_spanned) {
        mover(result->type)(dst + tile->first / from * to * size, to, results, from,
                            (tile->results - 1) / from + 1);
        return;
    }
    for (int64_t i = 0; i < loop->extents[axis]; i++)
        store_spanned(tile, axis + 1, dst + i * to * size, results + i * from * size);
}

static void close_tile(tile_t *tile, uint8_t *totals) {
    merge_halves(&tile->job->reducer, totals, tile->job->depth, tile->results);
    const uint8_t *results = find_results(tile, totals, tile->results);
    if (tile->job->spanned)
        store_spanned(tile, 0, element(tile, KEPT_RESULT), results);
    else
        store_results(tile, results, tile->results);
}

/* ---- A bundle of merged tiles. Each is added up in the same order as it would be alone. ---- */

/* Goes `count` tiles on from that of this number. Takes and gives what find_tile gives. */
static int64_t skip_tiles(tile_t *tile, int64_t number, int64_t count, int64_t left) {
    const loop_t *kept = &tile->job->kept;
    if (left == count)
        return number + count < tile->job->tiles ? find_tile(tile, number + count) : 0;
    for (size_t i = 0; i < kept->operand_count; i++)
        tile->offsets[i] +=
            count * kept->operands[i].strides[0] * (int64_t)type_size(kept->operands[i].type);
    return left - count;
}

/* Whether values can be merged as they are, and the neutral one joined last: it only matters to -0.
 */
static bool values_are_totals(const reduce_job_t *job) {
    return job->reducer.size == (int64_t)type_size(job->value_type);
}

static void start_totals(const tile_t *tile, uint8_t *totals, const void *values, int64_t count) {
    load_centres(tile);
    tile->job->reducer.clear(totals, count);
    tile->job->fold(totals, values, count, &(fold_context_t){.centres = tile->centres});
}

/* Tiles of one step lie close together, and those that are also neighbours in the source are folded
 * as one. */
static void fold_short_tiles(tile_t *tile, int64_t first, int64_t tiles) {
    const reduce_job_t *job = tile->job;
    const int64_t width = job->run, start = job->reduced.operands[REDUCED_SOURCE].offset;
    const bool continues = job->kept.operand_count <= KEPT_CENTRE &&
                           job->kept.operands[KEPT_SOURCE].strides[0] == width * job->stride;
    const int64_t most = continues ? count_fitting(job, MERGED_TILE_BYTES) : 1;
    const bool are_totals = values_are_totals(job);
    for (int64_t done = 0, run, left = find_tile(tile, first); done < tiles; done += run) {
        run = MIN(MIN(most, left), tiles - done);
        uint8_t *totals = tile->totals + done * width * job->reducer.size;
        const void *values =
            read_values(tile, are_totals ? totals : tile->converted, start, run * width);
        if (!are_totals)
            start_totals(tile, totals, values, run * width);
        else if (values != totals)
            memcpy(totals, values, (size_t)(run * width * job->reducer.size));
        left = skip_tiles(tile, first + done, run, left);
    }
}

static void fold_long_tiles(tile_t *tile, int64_t first, int64_t tiles) {
    const reduce_job_t *job = tile->job;
    for (int64_t i = 0, left = find_tile(tile, first); i < tiles; i++) {
        load_centres(tile);
        reduce_steps(tile, tile->totals + (size_t)i * job->row_bytes, 0, job->steps);
        left = skip_tiles(tile, first + i, 1, left);
    }
}

/* Where a tile has one accumulator, those of a bundle lie side by side at once. */
static uint8_t *fold_rows(tile_t *tile, int64_t first, int64_t tiles) {
    const reduce_job_t *job = tile->job;
    const int64_t start = job->reduced.operands[REDUCED_SOURCE].offset;
    job->reducer.clear(tile->totals, tiles);
    for (int64_t i = 0, left = find_tile(tile, first); i < tiles; i++) {
        uint8_t *total = tile->totals + i * job->reducer.size;
        if (job->steps == 1)
            job->fold(total, read_values(tile, tile->converted, start, job->run), job->run, NULL);
        else
            reduce_steps(tile, total, 0, job->steps);
        left = skip_tiles(tile, first + i, 1, left);
    }
    return tile->totals;
}

static uint8_t *fold_and_merge(tile_t *tile, int64_t first, int64_t tiles) {
    const reduce_job_t *job = tile->job;
    const reducer_t *reducer = &job->reducer;
    const int64_t pitch = job->steps == 1 ? job->run * reducer->size : (int64_t)job->row_bytes;
    (job->steps == 1 ? fold_short_tiles : fold_long_tiles)(tile, first, tiles);
    int64_t count = job->run;
    for (; count > TURNED_WIDTH; count -= count / 2)
        for (uint8_t *row = tile->totals; row < tile->totals + tiles * pitch; row += pitch)
            reducer->merge(row, row + (count - count / 2) * reducer->size, count / 2);
    transposer(reducer->size)(tile->gathered, tiles * reducer->size, tile->totals, pitch, tiles,
                              count);
    uint8_t *totals = tile->gathered;
    merge_halves(reducer, totals, count, tiles);
    if (!values_are_totals(job))
        return totals;
    start_totals(tile, tile->totals, totals, tiles);
    return tile->totals;
}

static void reduce_bundle(tile_t *tile, int64_t first, int64_t tiles) {
    const reduce_job_t *job = tile->job;
    uint8_t *totals = (job->folds_rows ? fold_rows : fold_and_merge)(tile, first, tiles);
    const uint8_t *results = find_results(tile, totals, tiles);
    const int64_t size = (int64_t)type_size(job->kept.operands[KEPT_RESULT].type);
    for (int64_t done = 0, run; done < tiles; done += run) {
        run = find_tile(tile, first + done);
        run = MIN(run, tiles - done);
        store_results(tile, results + done * size, run);
    }
}

/* ---- Tasks ---- */

static void reduce_tiles(void *context, size_t task, void *scratch) {
    const reduce_job_t *job = context;
    const int64_t first = (int64_t)task * job->task_tiles;
    const int64_t end = MIN(first + job->task_tiles, job->tiles);
    const float_mode_t callers_mode = float_mode_enter();
    tile_t tile = tile_in(job, scratch);
    for (int64_t number = first; number < end; number += job->bundle) {
        if (job->bundle > 1) {
            reduce_bundle(&tile, number, MIN(job->bundle, end - number));
            continue;
        }
        open_tile(&tile, number);
        reduce_steps(&tile, tile.totals, 0, job->steps);
        close_tile(&tile, tile.totals);
    }
    float_mode_leave(callers_mode);
}

static uint8_t *partial(const reduce_job_t *job, int64_t index) {
    return job->partials + (size_t)index * job->row_bytes;
}

static void reduce_slice(void *context, size_t task, void *scratch) {
    const reduce_job_t *job = context;
    const int64_t length = (int64_t)divide_up((uint64_t)job->steps, (uint64_t)job->slices);
    const int64_t first = (int64_t)task % job->slices * length;
    const float_mode_t callers_mode = float_mode_enter();
    tile_t tile = tile_in(job, scratch);
    open_tile(&tile, (int64_t)task / job->slices);
    reduce_steps(&tile, tile.totals, first, MIN(first + length, job->steps));
    memcpy(partial(job, (int64_t)task), tile.totals, (size_t)(tile.width * job->reducer.size));
    float_mode_leave(callers_mode);
}

static void merge_slices(void *context, size_t only_task, void *scratch) {
    (void)only_task;
    const reduce_job_t *job = context;
    const float_mode_t callers_mode = float_mode_enter();
    tile_t tile = tile_in(job, scratch);
    for (int64_t number = 0; number < job->tiles; number++) {
        const int64_t first = number * job->slices;
        open_tile(&tile, number);
        for (int64_t gap = 1; gap < job->slices; gap *= 2)
            for (int64_t i = first; i + gap < first + job->slices; i += 2 * gap)
                job->reducer.merge(partial(job, i), partial(job, i + gap), tile.width);
        close_tile(&tile, partial(job, first));
    }
    float_mode_leave(callers_mode);
}

static devbuf_status_t run_tasks(reduce_job_t *job, int64_t count, parallel_scratch_task_t *task) {
    const unsigned levels = log2_ceil(divide_up((uint64_t)job->steps, LEAF_STEPS));
    const size_t bytes =
        gathered_bytes(job) + (BUNDLED_AREAS * (size_t)job->bundle + levels) * job->row_bytes;
    return parallel_for_with_scratch((size_t)count, bytes, task, job) ? DEVBUF_OK
                                                                      : FAIL_HOST_MEMORY(bytes);
}

devbuf_status_t host_reduce(backend_t *backend, const reduction_t *reduction) {
    (void)backend;
    reduce_job_t job;
    TRY(reduce_plan(&job, reduction));
    if (job.slices <= 1)
        return run_tasks(&job, (int64_t)divide_up((uint64_t)job.tiles, (uint64_t)job.task_tiles),
                         reduce_tiles);
    const size_t bytes = (size_t)(job.tiles * job.slices) * job.row_bytes;
    job.partials = heap_aligned_alloc(CACHE_LINE_BYTES, bytes);
    if (!job.partials)
        return FAIL_HOST_MEMORY(bytes);
    devbuf_status_t status = run_tasks(&job, job.tiles * job.slices, reduce_slice);
    if (status == DEVBUF_OK)
        status = run_tasks(&job, 1, merge_slices);
    heap_aligned_free(job.partials);
    return status;
}
