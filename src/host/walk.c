#include "host/walk.h"

#include "base/arithmetic.h"
#include "base/error.h"
#include "base/thread_pool.h"
#include "host/boxes.h"
#include "host/kernels/float_mode.h"
#include "host/tiles.h"

enum {
    /* Bytes read and written. A smaller piece is done before another thread could have joined. */
    MIN_PIECE_TRAFFIC = 256 << 10,
    /* Once there are other threads, one more is worth this much. */
    MIN_SHARE_TRAFFIC = 64 << 10,
    /* With several pieces each, threads that start late or run slowly hold nobody up for long. */
    PIECES_PER_THREAD = 16,
    /* In elements: every piece of a dense operand is then aligned as the whole is. */
    PIECE_ALIGNMENT = 4096,
    /* Starting a row takes about as long as moving this many elements by table. */
    SHORT_ROW = 96,
    /* Twice as long with several steps, which is worth planning tables for in this many rows. */
    MANY_ROWS = 256,
    /* In elements: too few for a second piece, whatever their type. */
    AT_ONCE_LENGTH = 4096,
    /* Enough for any one step, and for several on a few elements. */
    STACK_SCRATCH_BYTES = 4 << 10,
};

typedef struct {
    const work_t *work;
    const loop_t *loop;
    row_runner_t *run_row;
    const tiling_t *tiling;       /* NULL to go row by row */
    int64_t length, piece_length; /* in tiles, or else in elements */
} walk_t;

/* A place in the loop, and each operand's element there. */
typedef struct {
    int64_t indices[DEVBUF_MAX_RANK];
    uint8_t *elements[FORMULA_MAX_OPERANDS];
} cursor_t;

static inline void shift(cursor_t *cursor, const work_t *work, size_t axis, int64_t distance) {
    cursor->indices[axis] += distance;
    for (size_t i = 0; i < work_operand_count(work); i++)
        cursor->elements[i] += distance * work->operands[i].strides[axis] * work->operands[i].size;
}

static void seek(cursor_t *cursor, const walk_t *walk, int64_t position) {
    for (size_t i = 0; i < work_operand_count(walk->work); i++)
        cursor->elements[i] = walk->work->operands[i].start;
    for (size_t axis = 0; axis < walk->loop->rank; axis++) {
        cursor->indices[axis] = 0;
        shift(cursor, walk->work, axis, position % walk->loop->extents[axis]);
        position /= walk->loop->extents[axis];
    }
}

/* There must be a next row. */
static void next_row(cursor_t *cursor, const walk_t *walk) {
    if (cursor->indices[0] != 0)
        shift(cursor, walk->work, 0, -cursor->indices[0]);
    size_t axis = 1;
    for (; cursor->indices[axis] + 1 == walk->loop->extents[axis]; axis++)
        shift(cursor, walk->work, axis, -cursor->indices[axis]);
    shift(cursor, walk->work, axis, 1);
}

/* Does `count` elements in the loop's order, from `position`. */
static void walk_rows(const walk_t *walk, uint8_t *scratch, int64_t position, int64_t count) {
    cursor_t cursor;
    cursor.indices[0] = 0;
    seek(&cursor, walk, position);
    for (;;) {
        const int64_t rest_of_row = walk->loop->extents[0] - cursor.indices[0];
        walk->run_row(walk->work, scratch, cursor.elements, MIN(count, rest_of_row));
        count -= rest_of_row;
        if (count <= 0)
            return;
        next_row(&cursor, walk);
    }
}

static void walk_piece(void *context, size_t index, void *scratch) {
    const walk_t *walk = context;
    const int64_t position = (int64_t)index * walk->piece_length;
    const int64_t count = MIN(walk->length - position, walk->piece_length);
    work_prepare(walk->work, scratch);
    const float_mode_t callers_mode = float_mode_enter();
    if (walk->tiling)
        tiling_run(walk->tiling, scratch, position, position + count);
    else
        walk_rows(walk, scratch, position, count);
    float_mode_leave(callers_mode);
    work_finish(walk->work);
}

__attribute__((noinline)) static void walk_piece_on_stack(void *context, size_t index) {
    _Alignas(CACHE_LINE_BYTES) uint8_t scratch[STACK_SCRATCH_BYTES];
    walk_piece(context, index, scratch);
}

uint64_t walk_piece_count(uint64_t traffic) {
    const uint64_t worthwhile = traffic / MIN_PIECE_TRAFFIC;
    if (worthwhile <= 1)
        return 1;
    /* Each thread gets as many, or some would help out with data that is in another's cache. */
    const uint64_t threads = MIN(parallel_threads(), traffic / MIN_SHARE_TRAFFIC);
    return threads * MIN(MAX(worthwhile / threads, 1), PIECES_PER_THREAD);
}

static devbuf_status_t walk_pieces(walk_t *walk, uint64_t effort) {
    const uint64_t whole = (uint64_t)walk->length;
    const uint64_t length =
        align_up(divide_up(whole, walk_piece_count(effort)), walk->tiling ? 1 : PIECE_ALIGNMENT);
    const size_t count = (size_t)divide_up(whole, length), bytes = work_scratch_bytes(walk->work);
    walk->piece_length = (int64_t)length;
    if (bytes <= STACK_SCRATCH_BYTES)
        parallel_for(count, walk_piece_on_stack, walk);
    else if (!parallel_for_with_scratch(count, bytes, walk_piece, walk))
        return FAIL_HOST_MEMORY(bytes);
    return DEVBUF_OK;
}

/* Whether each row would be soon over, or would use little of what it reads. */
static bool rows_are_poor(const work_t *work, const loop_t *loop) {
    const int64_t length = loop->extents[0];
    const int64_t starts =
        work->blocks.formula && loop_elements(loop) >= MANY_ROWS * length ? 2 : 1;
    if (length < starts * SHORT_ROW &&
        length * work->operands[0].size < starts * 4 * CACHE_LINE_BYTES)
        return true;
    for (size_t i = work->output_count; i < work_operand_count(work); i++) {
        const work_operand_t *source = &work->operands[i];
        const int64_t step = magnitude(source->strides[0]);
        if (step > 1 && source->size <= 2 && step * source->size <= 8)
            return true; /* a vector holds several */
        for (size_t axis = 1; axis < loop->rank; axis++)
            if (source->strides[axis] != 0 && magnitude(source->strides[axis]) < step)
                return true;
    }
    return false;
}

/* Boxes stream a dense destination as one stretch, however short its rows. */
static bool only_boxes_stream(const work_t *work, const loop_t *loop, uint64_t traffic) {
    return row_choose_streamer(work, traffic) && loop_is_dense(loop, 0) &&
           row_choose_runner(work, loop->extents[0], traffic) == row_cached_runner(work);
}

/* By tiles or by boxes. False where neither suits the work. */
__attribute__((noinline)) static bool walk_across_rows(const work_t *work, const loop_t *loop,
                                                       uint64_t traffic, uint64_t effort,
                                                       devbuf_status_t *status) {
    tiling_t tiling;
    const bool has_tiles = tiling_plan(&tiling, work, loop, traffic);
    if (!(has_tiles && tiling_is_quick(&tiling)) &&
        (rows_are_poor(work, loop) || only_boxes_stream(work, loop, traffic)) &&
        boxes_run(work, loop, traffic, walk_piece_count(effort)))
        return true;
    if (has_tiles)
        *status =
            walk_pieces(&(walk_t){work, loop, .tiling = &tiling, .length = tiling.count}, effort);
    return has_tiles;
}

__attribute__((noinline)) static void walk_short_row(const work_t *work, int64_t length) {
    _Alignas(CACHE_LINE_BYTES) uint8_t scratch[STACK_SCRATCH_BYTES];
    uint8_t *starts[FORMULA_MAX_OPERANDS];
    for (size_t i = 0; i < work_operand_count(work); i++)
        starts[i] = work->operands[i].start;
    work_prepare(work, scratch);
    const float_mode_t callers_mode = float_mode_enter();
    row_cached_runner(work)(work, scratch, starts, length);
    float_mode_leave(callers_mode);
}

/* The commonest small call, one step on dense operands or a fill, needs no work_t. */
static inline bool try_at_once(const formula_t *formula, const loop_t *loop) {
    const formula_step_t *step = formula->steps;
    const int64_t count = loop->extents[0];
    const bool fills = loop->operand_count == 1;
    if (loop->rank > 1 || formula->step_count > 1 || count > AT_ONCE_LENGTH ||
        loop->operands[0].strides[0] != 1 || (fills && !step_copies(step)))
        return false;
    uint8_t *dst = loop->operands[0].allocation->host + loop->operands[0].offset;
    if (fills) {
        const devbuf_scalar_t *scalar = &formula->scalars[step->arguments[0] - 1];
        mover_of_size((int64_t)type_size(scalar->type))(dst, 1, &scalar->value, 0, count);
        return true;
    }
    const void *sources[COUNT_OF(step->arguments)] = {NULL};
    for (size_t i = 0; i < step->argument_count; i++) {
        if (step->arguments[i] >= loop->operand_count)
            return false;
        const operand_t *source = loop_operand(loop, step->arguments[i]);
        if (!source->allocation || source->strides[0] != 1)
            return false;
        sources[i] = source->allocation->host + source->offset;
    }
    const step_kernel_t kernel = step_kernel(step);
    const float_mode_t callers_mode = float_mode_enter();
    step_kernel_run(&kernel, dst, sources, count);
    float_mode_leave(callers_mode);
    return true;
}

__attribute__((noinline)) static devbuf_status_t walk_work(const formula_t *formula,
                                                           const loop_t *loop) {
    const int64_t elements = loop->rank == 1 ? loop->extents[0] : loop_elements(loop);
    work_t work; /* no initialiser: clearing the unused operands would show in small calls */
    work_begin(&work, formula, loop, elements);
    uint64_t traffic = 0;
    for (size_t i = 0; i < work_operand_count(&work); i++)
        if (work.operands[i].strides[0] != 0)
            traffic += (uint64_t)elements * (uint64_t)work.operands[i].size;
    const uint64_t effort = traffic * (1 + formula->step_count / 4);
    if (loop->rank == 1 && effort < MIN_PIECE_TRAFFIC &&
        work_scratch_bytes(&work) <= STACK_SCRATCH_BYTES) {
        walk_short_row(&work, elements);
        return DEVBUF_OK;
    }
    devbuf_status_t status = DEVBUF_OK;
    if (walk_across_rows(&work, loop, traffic, effort, &status))
        return status;
    row_runner_t *run_row = row_choose_runner(&work, loop->extents[0], traffic);
    return walk_pieces(&(walk_t){&work, loop, run_row, NULL, elements, 0}, effort);
}

devbuf_status_t walk_loop(const formula_t *formula, const loop_t *loop) {
    return try_at_once(formula, loop) ? DEVBUF_OK : walk_work(formula, loop);
}
