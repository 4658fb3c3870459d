#include "host/walk.h"

#include "base/arithmetic.h"
#include "base/thread_pool.h"
#include "host/kernels/float_mode.h"
#include "host/tiles.h"

enum {
    /* Bytes read and written. A smaller piece is done before another thread could have joined. */
    MIN_PIECE_TRAFFIC = 256 << 10,
    /* With several pieces each, threads that start late or run slowly hold nobody up for long. */
    PIECES_PER_THREAD = 16,
    /* In elements: every piece of a dense operand is then aligned as the whole is. */
    PIECE_ALIGNMENT = 4096,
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
    uint8_t *elements[LOOP_MAX_OPERANDS];
} cursor_t;

static inline void shift(cursor_t *cursor, const work_t *work, size_t axis, int64_t distance) {
    cursor->indices[axis] += distance;
    for (size_t i = 0; i < work->operand_count; i++)
        cursor->elements[i] += distance * work->operands[i].strides[axis] * work->operands[i].size;
}

static void seek(cursor_t *cursor, const walk_t *walk, int64_t position) {
    for (size_t i = 0; i < walk->work->operand_count; i++)
        cursor->elements[i] = walk->work->operands[i].start;
    for (size_t axis = 0; axis < walk->loop->rank; axis++) {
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
static void walk_rows(const walk_t *walk, int64_t position, int64_t count) {
    cursor_t cursor = {0};
    seek(&cursor, walk, position);
    for (;;) {
        const int64_t rest_of_row = walk->loop->extents[0] - cursor.indices[0];
        walk->run_row(walk->work, cursor.elements, MIN(count, rest_of_row));
        count -= rest_of_row;
        if (count <= 0)
            return;
        next_row(&cursor, walk);
    }
}

static void walk_piece(void *context, size_t index) {
    const walk_t *walk = context;
    const int64_t position = (int64_t)index * walk->piece_length;
    const int64_t count = MIN(walk->length - position, walk->piece_length);
    const float_mode_t callers_mode = float_mode_enter();
    if (walk->tiling)
        tiling_run(walk->tiling, position, position + count);
    else
        walk_rows(walk, position, count);
    float_mode_leave(callers_mode);
    if (walk->work->movers->finish_streaming)
        walk->work->movers->finish_streaming();
}

static void walk_pieces(walk_t *walk, uint64_t traffic) {
    const uint64_t worthwhile = traffic / MIN_PIECE_TRAFFIC;
    const uint64_t useful = (uint64_t)parallel_threads() * PIECES_PER_THREAD;
    const uint64_t whole = (uint64_t)walk->length, pieces = MAX(MIN(worthwhile, useful), 1);
    const uint64_t length = align_up(divide_up(whole, pieces), walk->tiling ? 1 : PIECE_ALIGNMENT);
    walk->piece_length = (int64_t)length;
    parallel_for((size_t)divide_up(whole, length), walk_piece, walk);
}

void walk_loop(const work_t *work, const loop_t *loop) {
    const int64_t elements = loop->rank == 1 ? loop->extents[0] : loop_elements(loop);
    uint8_t *starts[LOOP_MAX_OPERANDS];
    uint64_t traffic = 0;
    for (size_t i = 0; i < work->operand_count; i++) {
        starts[i] = work->operands[i].start;
        if (work->operands[i].strides[0] != 0)
            traffic += (uint64_t)elements * (uint64_t)work->operands[i].size;
    }
    tiling_t tiling;
    if (loop->rank > 1 && tiling_plan(&tiling, work, loop, traffic)) {
        walk_pieces(&(walk_t){work, loop, .tiling = &tiling, .length = tiling.count}, traffic);
        return;
    }
    row_runner_t *run_row = row_choose_runner(work, loop->extents[0], traffic);
    walk_t walk = {work, loop, run_row, NULL, elements, elements};
    if (traffic >= MIN_PIECE_TRAFFIC) {
        walk_pieces(&walk, traffic);
        return;
    }
    const float_mode_t callers_mode = float_mode_enter();
    if (loop->rank == 1)
        run_row(work, starts, elements);
    else
        walk_rows(&walk, 0, elements);
    float_mode_leave(callers_mode);
}
