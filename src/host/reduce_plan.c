#include "host/reduce_plan.h"

#include "base/convert.h"
#include "base/error.h"
#include "base/thread_pool.h"
#include "host/kernels/transpose.h"
#include "host/runs.h"

enum {
    /* Across kept axes, each step reads from another place: a page is worth going there for. */
    TILE_BYTES = 4096,
    /* Four pages gain a third, where that leaves the threads enough tiles. */
    MAX_WIDENING = 4,
    /* But hardware prefetchers follow this many places at once, if each is soon visited again. */
    FOLLOWED_STEPS = 8,
    FOLLOWED_BYTES = 512,
    /* Where a tile ends can decide which of two NaNs is kept, which must not depend on the threads.
     * So only a search counts the real ones. */
    ASSUMED_THREADS = 16,
    TASKS_PER_THREAD = 4,
    /* With fewer accumulators than this, a step's calls cost more than its work. */
    NARROW_TILE = 32,
    /* Down to this width, and this many values in a tile, they still cost less than cache misses.
     */
    NARROWEST_TILE = 12,
    MIN_NARROW_VALUES = 128,
    /* Folding the gaps too is quicker than gathering, while they are short and few; for a search,
     * fewer still. Each result is then stored singly, which takes as long as some steps. */
    SPANNED_GAP_BYTES = 2 * CACHE_LINE_BYTES,
    SPAN_PER_RESULT = 3,
    MIN_SPANNED_STEPS = 6,
    AMPLE_SPANNED_RESULTS = 64,
    /* Interleaved sums of no more terms spend longer on merging than they gain by wide steps. */
    SHORT_COLUMN = 256,
    /* Searching a shorter row alone is mostly the joining of a vector's lanes. */
    SHORT_SEARCH_BYTES = 512,
    /* With more, reading a tile out of the memory's order costs more than writing it so. */
    FEW_STEPS = 4,
    /* Of accumulators. The first-level cache holds them beside the values. */
    BUNDLE_BYTES = 8 << 10,
    BUNDLE_UNIT = 8, /* tiles; what a transposer takes at once */
    /* Less is read before another thread could have joined. */
    MIN_TASK_BYTES = 128 << 10,
    /* Several for each thread of a large machine, so that none is waited for long. */
    MAX_TASKS = 512,
    /* That stay in the second-level cache beside the values. */
    CACHED_LINES = 16384,
    /* With a larger one, gathering the values takes longer than the memory does. */
    CLOSE_STRIDE = 2,
    /* A smaller source is probably in a cache. */
    MIN_PREFETCHED_BYTES = 4 << 20,
};

/* Kernels exist for few types; the cast kernels bring the others to those. */
static devbuf_type_t value_type(const reduction_t *reduction, devbuf_type_t type) {
    const devbuf_reduce_op_t op = reduction->op;
    if (op == DEVBUF_REDUCE_ALL || op == DEVBUF_REDUCE_ANY)
        return DEVBUF_BOOL;
    if (reduction_is_arithmetic(op))
        return reduction_total_type(reduction);
    if (type_class(type) == CLASS_FLOAT)
        return reduction_working_type(type);
    if (type == DEVBUF_BOOL)
        return DEVBUF_U8;
    return type_size(type) < sizeof(int32_t) && type != DEVBUF_U8 ? DEVBUF_I32 : type;
}

/* Another thread may be writing results into the gaps of such a source. */
static bool shares_memory_with_result(const loop_t *kept) {
    const allocation_t *source = kept->operands[KEPT_SOURCE].allocation;
    return allocation_meets(kept->operands[KEPT_RESULT].allocation, source->host, source->bytes);
}

/* Makes one dense axis of the first kept ones, where those are short or have small gaps. */
static void span_close_axes(reduce_job_t *job, const loop_t *kept) {
    const int64_t *strides = kept->operands[KEPT_SOURCE].strides;
    const int64_t most_gap = SPANNED_GAP_BYTES / (int64_t)type_size(job->source_type);
    int64_t span = 1, results = 1;
    size_t axes = 0;
    for (; axes < kept->rank && results < AMPLE_SPANNED_RESULTS; results *= kept->extents[axes++]) {
        const int64_t most =
            job->reducer.fold_row ? results + results / 2 : SPAN_PER_RESULT * results;
        if (strides[axes] < span || strides[axes] > MIN(span + most_gap, most) ||
            strides[axes] >= job->reduced.operands[REDUCED_SOURCE].strides[0])
            break;
        span += (kept->extents[axes] - 1) * strides[axes];
    }
    if (span < NARROW_TILE || strides[axes - 1] == 1 || kept->operand_count > KEPT_CENTRE ||
        loop_elements(&job->reduced) < MIN_SPANNED_STEPS || shares_memory_with_result(kept))
        return;
    job->spanned = kept;
    job->last_spanned = axes - 1;
    job->kept.extents[0] = span;
    job->kept.operands[KEPT_SOURCE].strides[0] = 1;
    job->kept.operands[KEPT_RESULT].strides[0] = 0;
    for (size_t axis = axes; axis < kept->rank; axis++)
        loop_swap_axes(&job->kept, axis, axis - job->last_spanned);
    job->kept.rank -= job->last_spanned;
}

/* The other axes keep their order, so that the rows which share cache lines follow each other. */
static void avoid_short_rows(loop_t *loop) {
    size_t longest = 0;
    for (size_t axis = 1; axis < loop->rank && loop->extents[longest] < NARROW_TILE; axis++)
        longest = loop->extents[axis] > loop->extents[longest] ? axis : longest;
    for (; longest > 0; longest--)
        loop_swap_axes(loop, longest, longest - 1);
}

/* Whether each result has one dense row, which a search would soon be through. */
static bool has_short_rows(const loop_t *reduced, devbuf_type_t type) {
    return reduced->rank == 1 && reduced->operands[REDUCED_SOURCE].strides[0] == 1 &&
           reduced->extents[0] * (int64_t)MAX(type_size(type), sizeof(float)) < SHORT_SEARCH_BYTES;
}

/* Tiles follow the smaller stride, unless that would leave them narrow. */
static bool should_merge(const loop_t *kept, const loop_t *reduced, bool seeks) {
    if (seeks && kept->extents[0] >= NARROW_TILE &&
        has_short_rows(reduced, kept->operands[KEPT_SOURCE].type))
        return false;
    if (MIN(kept->extents[0], reduced->extents[0]) < NARROW_TILE)
        return reduced->extents[0] > kept->extents[0];
    return reduced->operands[REDUCED_SOURCE].strides[0] <= kept->operands[KEPT_SOURCE].strides[0];
}

/* The results whose elements take turns in the source, as an image's channels do; or else 1. */
static int64_t count_interleaved(const reduce_job_t *job) {
    const int64_t count = job->kept.extents[0];
    const bool interleaves =
        count < NARROW_TILE && job->reduced.operands[REDUCED_SOURCE].strides[0] ==
                                   count * job->kept.operands[KEPT_SOURCE].strides[0];
    return interleaves ? count : 1;
}

/* Whether tiles may follow a short first axis, and so read in the order of memory. */
static bool suits_narrow_tiles(const reduce_job_t *job) {
    const int64_t width = job->kept.extents[0];
    const int least =
        job->sum_columns ? least_columns(type_size(job->source_type)) : NARROWEST_TILE;
    return width >= least && width * loop_elements(&job->reduced) >= MIN_NARROW_VALUES &&
           job->kept.operands[KEPT_SOURCE].strides[0] <
               job->reduced.operands[REDUCED_SOURCE].strides[0];
}

/* Tiles that gather along a longer axis than the first sweep it once for each of the first's
 * elements, which is slow where a sweep does not stay in the cache. Merged ones gather along the
 * reduced axis, which only a search does faster than narrow tiles. */
static bool narrow_tiles_pay(const reduce_job_t *job, const loop_t *wide) {
    if (!suits_narrow_tiles(job))
        return false;
    const bool has_short_columns = job->sum_columns && job->reduced.extents[0] <= SHORT_COLUMN;
    return job->is_merged
               ? !job->reducer.fold_row && (count_interleaved(job) == 1 || has_short_columns)
               : job->sum_columns || wide->extents[0] * loop_elements(&job->reduced) > CACHED_LINES;
}

/* Whether the steps read long stretches of memory from one end to the other, with small gaps at
 * most. */
static bool reads_straight_on(const reduce_job_t *job) {
    const int64_t row = job->reduced.extents[0] * job->results * job->stride;
    const size_t next = job->results > 1;
    if (!job->is_merged || job->stride < 1 || job->stride > CLOSE_STRIDE)
        return false;
    return row * (int64_t)type_size(job->source_type) >= 8 * WINDOW_BYTES ||
           (job->reduced.rank == 1 && next < job->kept.rank &&
            job->kept.operands[KEPT_SOURCE].strides[next] <= row + row / 4);
}

static int64_t source_bytes(const reduce_job_t *job) {
    return loop_elements(&job->kept) * loop_elements(&job->reduced) *
           (int64_t)type_size(job->source_type);
}

static int64_t count_tasks(const reduce_job_t *job) {
    return MAX(MIN(source_bytes(job) / MIN_TASK_BYTES, MAX_TASKS), 1);
}

/* Of the values and accumulators in a tile's rows. */
static int64_t widest_size(const reduce_job_t *job) {
    const int64_t size = job->folds_rows ? (int64_t)type_size(job->value_type) : job->reducer.size;
    return MAX(size, (int64_t)type_size(job->source_type));
}

/* Dense rows of floats are summed in registers, and narrow ones without a cast before each step.
 * For f32 that gains only while merging a tile is much of the work. */
static fold_t *find_row_sum(const reduce_job_t *job, devbuf_reduce_op_t op) {
    const int64_t length = job->reduced.extents[0];
    const bool has_length =
        job->source_type == DEVBUF_F32
            ? length >= ROW_LANES + ROW_LANES / 2 && length <= TILE_BYTES / (int64_t)sizeof(float)
            : length >= ROW_LANES;
    const bool suits = (op == DEVBUF_REDUCE_SUM || op == DEVBUF_REDUCE_MEAN) && job->is_merged &&
                       job->value_type == DEVBUF_F32 && has_length &&
                       job->reduced.operands[REDUCED_SOURCE].strides[0] == 1 &&
                       count_interleaved(job) == 1;
    return suits ? CHOOSE_FAMILY(row_folds)->sum[job->source_type] : NULL;
}

/* Dense rows of floats are added as they lie, in the same order as step by step. */
static column_sum_t *find_column_sum(const reduce_job_t *job, devbuf_reduce_op_t op) {
    const bool suits = (op == DEVBUF_REDUCE_SUM || op == DEVBUF_REDUCE_MEAN) &&
                       job->value_type == type_computed_as(job->source_type) &&
                       job->reduced.rank == 1 && job->kept.operands[KEPT_SOURCE].strides[0] == 1;
    return suits ? CHOOSE_FAMILY(row_folds)->columns[job->source_type] : NULL;
}

/* Settles the order of the additions, which depends on the layout alone. */
static void plan_tree(reduce_job_t *job, devbuf_reduce_op_t op) {
    loop_t kept = job->kept;
    avoid_short_rows(&kept);
    avoid_short_rows(&job->reduced);
    job->is_merged = should_merge(&kept, &job->reduced, job->reducer.fold_row);
    if (narrow_tiles_pay(job, &kept))
        job->is_merged = false;
    else if (!job->is_merged) /* otherwise the order of memory is the best */
        job->kept = kept;
    fold_t *row_sum = find_row_sum(job, op);
    if (row_sum)
        job->value_type = job->source_type;
    fold_t *fold_row = row_sum ? row_sum : job->reducer.fold_row;
    job->folds_rows = job->is_merged && fold_row;
    job->fold = job->folds_rows ? fold_row : job->reducer.fold;
    const int64_t tile_bytes = job->is_merged && !job->folds_rows ? MERGED_TILE_BYTES : TILE_BYTES;
    const int64_t width = tile_bytes / widest_size(job);
    job->run = job->is_merged ? MIN(width, job->reduced.extents[0]) : 1;
    job->depth = job->folds_rows ? 1 : job->run;
    job->results = job->is_merged ? 1 : width;
    job->steps = loop_count_runs(&job->reduced, job->run);
    job->slices = count_tasks(job) / loop_count_runs(&job->kept, job->results);
}

/* For tiles along a kept axis. */
static int64_t choose_results(const reduce_job_t *job) {
    const bool shares_lines = /* with the next step, which should find them in the cache */
        job->reduced.operands[REDUCED_SOURCE].strides[0] <
        job->kept.operands[KEPT_SOURCE].strides[0];
    if ((job->steps <= FOLLOWED_STEPS && !job->spanned) || shares_lines)
        return FOLLOWED_BYTES / (int64_t)type_size(job->source_type);
    const int64_t enough =
        TASKS_PER_THREAD * (job->reducer.fold_row ? (int64_t)parallel_threads() : ASSUMED_THREADS);
    int64_t results = job->results;
    while (results < MAX_WIDENING * job->results &&
           loop_count_runs(&job->kept, 2 * results) * MAX(job->slices, 1) >= enough)
        results *= 2;
    return results;
}

static int64_t count_turned(const reduce_job_t *job) {
    const int64_t step = job->reduced.operands[REDUCED_SOURCE].strides[0];
    if (job->is_merged || job->reduced.rank > 1 || job->stride <= step ||
        (step != 1 && (step != CLOSE_STRIDE || shares_memory_with_result(&job->kept))) ||
        (job->steps >= NARROW_TILE && !has_short_rows(&job->reduced, job->source_type)))
        return 0;
    const int64_t count = (job->steps - 1) * step + 1;
    const bool are_channels = count == job->stride && count <= TRANSPOSED_CHANNELS;
    const bool has_vectors =
        job->steps * (int64_t)type_size(job->source_type) >= TRANSPOSED_SIDE_BYTES;
    return are_channels || has_vectors ? count : 0;
}

/* Where few values make a result and those lie far apart, writing them takes the most time. Tiles
 * that follow each other should then share the results' cache lines. */
static void follow_results(reduce_job_t *job) {
    loop_t *kept = &job->kept;
    if (loop_elements(&job->reduced) > FEW_STEPS || kept->extents[0] > CACHED_LINES / 4)
        return;
    size_t dense = 0;
    int64_t between = 1;
    for (; dense < kept->rank && magnitude(kept->operands[KEPT_RESULT].strides[dense]) != 1;
         dense++)
        between *= kept->extents[dense];
    for (; dense < kept->rank && dense > 1 && between > CACHED_LINES; dense--)
        loop_swap_axes(kept, dense, dense - 1);
}

/* The positions along the axes that avoid_short_rows has passed over. */
static int64_t count_sharing(const loop_t *kept) {
    const int64_t *strides = kept->operands[KEPT_SOURCE].strides;
    int64_t count = 1;
    for (size_t axis = 1; axis < kept->rank && strides[axis] < strides[0]; axis++)
        count *= kept->extents[axis];
    return count;
}

static void plan_tiles(reduce_job_t *job, bool gives_position) {
    if (!job->is_merged) {
        follow_results(job);
        const int64_t unit =
            job->spanned ? job->spanned->operands[KEPT_SOURCE].strides[job->last_spanned] : 1;
        job->results = MIN(MAX(choose_results(job) / unit, 1) * unit, job->kept.extents[0]);
    } else if (!gives_position) {
        job->results = count_interleaved(job);
    }
    const bool has_one_row = job->is_merged && job->results == 1;
    job->stride = has_one_row ? job->reduced.operands[REDUCED_SOURCE].strides[0]
                              : job->kept.operands[KEPT_SOURCE].strides[0];
    job->row_bytes =
        (size_t)align_up((uint64_t)(job->run * job->results * widest_size(job)), CACHE_LINE_BYTES);
    job->tiles = loop_count_runs(&job->kept, job->results);
    job->task_tiles = (int64_t)divide_up((uint64_t)job->tiles, (uint64_t)count_tasks(job));
    const bool bundles = has_one_row && job->slices <= 1 && !gives_position;
    const int64_t fitting = count_fitting(job, BUNDLE_BYTES) & -BUNDLE_UNIT;
    job->bundle = bundles ? MIN(MAX(fitting, BUNDLE_UNIT), job->task_tiles) : 1;
    job->sharing = job->is_merged ? 1 : count_sharing(&job->kept);
    job->turned = count_turned(job);
    const uint64_t step_bytes = (uint64_t)job->results * type_size(job->source_type);
    /* An odd number of lines spreads the steps over the cache's sets. */
    const size_t odd_lines = (size_t)align_up(step_bytes, CACHE_LINE_BYTES) | CACHE_LINE_BYTES;
    job->gathered_pitch = job->turned > 0 ? odd_lines : job->row_bytes;
    job->prefetches = source_bytes(job) >= MIN_PREFETCHED_BYTES && reads_straight_on(job);
}

devbuf_status_t reduce_plan(reduce_job_t *job, const reduction_t *reduction) {
    *job = (reduce_job_t){.kept = reduction->kept, .reduced = reduction->reduced};
    job->source_type = job->kept.operands[KEPT_SOURCE].type;
    job->value_type = value_type(reduction, job->source_type);
    job->reducer = CHOOSE_FAMILY(reducers)->find(reduction->op, job->value_type);
    if (!job->reducer.fold)
        return FAIL(DEVBUF_ERR_UNSUPPORTED, "the host has no kernel for reduction %d of %s",
                    (int)reduction->op, type_name(job->source_type));
    if (reduction->op == REDUCE_FIRST_OUTSIDE) {
        job->low = scalar_convert(&reduction->low, job->value_type);
        job->high = scalar_convert(&reduction->high, job->value_type);
    }
    job->terms = scalar_convert(DEVBUF_SCALAR(loop_elements(&job->reduced)), DEVBUF_F64).value.f64;
    span_close_axes(job, &reduction->kept);
    job->sum_columns = find_column_sum(job, reduction->op);
    plan_tree(job, reduction->op);
    plan_tiles(job, reduction_gives_position(reduction->op));
    if (job->is_merged || job->stride != 1)
        job->sum_columns = NULL;
    return DEVBUF_OK;
}
