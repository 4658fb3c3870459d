/* A thread takes a chunk of whole rows at a time: one, or as many as fill a block. Each phase goes
 * over the chunk block by block. What a fold or a later phase needs is kept for the whole chunk, so
 * nothing is computed twice, and what is the same along a row is computed once for it. */
#include "host/folds.h"

#include "base/arithmetic.h"
#include "base/error.h"
#include "base/heap.h"
#include "base/thread_pool.h"
#include "host/kernels/float_mode.h"
#include "host/kernels/rows.h"
#include "host/steps.h"
#include "host/walk.h"

enum {
    BLOCK_LENGTH = 1024,
    /* Shorter rows are folded and filled column by column, in fewer calls. */
    SHORT_ROW = 24,
    FETCH_UNIT = CACHE_LINE_BYTES / 2, /* elements: whole lines of any float */
};

typedef struct {
    work_operand_t source; /* of an operand or a scalar; of a step, only its width */
    step_kernel_t kernel;
    fold_t *fold_row;          /* for a fold that has such a kernel */
    unsigned phase;            /* from which it is known; an operand's is 0 */
    bool is_per_row;           /* it is computed in `row_offset` */
    bool has_elements;         /* it is also needed for each element, in `offset` */
    bool is_whole;             /* there for the whole chunk, and not for one block */
    bool is_in_place;          /* an operand that is dense over a chunk */
    bool is_lasting;           /* the same in every chunk, and so left in a thread's memory */
    size_t offset, row_offset; /* in a thread's memory */
} value_t;

typedef struct {
    const formula_t *formula;
    const loop_t *loop;
    size_t first_step, value_count, spare_offset;
    int64_t length, rows; /* along axes 0 and 1 */
    int64_t chunk_rows, chunk_count, piece_chunks;
    int64_t fetch_length; /* before each step on a block */
    value_t values[];
} job_t;

typedef struct {
    const job_t *job;
    uint8_t *memory;
    uint8_t **places; /* of each value's elements */
    int64_t rows;
    int64_t lasting_rows; /* for which the lasting values are there already */
    int64_t fetched;      /* elements of the next chunk */
} chunk_t;

/* ---- Planning ---- */

static int64_t row_pitch(const job_t *job, const work_operand_t *operand) {
    return job->rows > 1 ? operand->strides[1] : 0;
}

static void plan_sources(job_t *job) {
    const size_t operands = job->loop->operand_count;
    for (size_t i = 0; i < job->first_step; i++) {
        value_t *value = &job->values[i];
        const work_operand_t source = i < operands
                                          ? work_operand(loop_operand(job->loop, i))
                                          : work_scalar(&job->formula->scalars[i - operands]);
        value->source = source;
        value->is_per_row = source.strides[0] == 0;
        value->has_elements = value->is_whole = !value->is_per_row;
        value->is_in_place = work_is_dense(&source) &&
                             (job->chunk_rows == 1 || row_pitch(job, &source) == job->length);
        value->is_lasting = i >= job->formula->output_count && job->length <= BLOCK_LENGTH;
        for (size_t axis = 1; axis < job->loop->rank; axis++)
            value->is_lasting &= source.strides[axis] == 0;
    }
}

static fold_t *find_row_fold(const formula_step_t *step) {
    const row_folds_t *folds = CHOOSE_FAMILY(row_folds);
    switch (step->op) {
    case STEP_ROW_SUM: return folds->sum[step->from];
    case STEP_ROW_MIN: return folds->min[step->from];
    case STEP_ROW_MAX: return folds->max[step->from];
    default: return NULL;
    }
}

static void plan_step(job_t *job, size_t index) {
    const formula_t *formula = job->formula;
    const formula_step_t *step = &formula->steps[index];
    value_t *value = &job->values[job->first_step + index];
    const size_t output = index + formula->output_count - formula->step_count;
    value->source.width = (int64_t)type_size(step->to);
    value->kernel = step_kernel(step);
    value->fold_row = find_row_fold(step);
    value->phase = (unsigned)__builtin_ctz(step->phases);
    value->is_per_row = output >= formula->output_count || job->values[output].is_per_row;
    for (size_t i = 0; i < step->argument_count && !step_folds(step); i++)
        value->is_per_row &= job->values[step->arguments[i]].is_per_row;
    value->has_elements = !value->is_per_row;
    value->is_lasting = output >= formula->output_count;
    for (size_t i = 0; i < step->argument_count; i++)
        value->is_lasting &= job->values[step->arguments[i]].is_lasting;
    for (size_t i = 0; i < (step_folds(step) ? 1 : value->has_elements * step->argument_count);
         i++) {
        value_t *argument = &job->values[step->arguments[i]];
        argument->has_elements = true;
        argument->is_whole |=
            step_folds(step) || (!argument->is_per_row && argument->phase != value->phase);
    }
}

/* A block's steps together ask for as much as a block. */
static int64_t choose_fetch_length(const job_t *job) {
    uint64_t steps = 0;
    for (size_t i = job->first_step; i < job->value_count; i++)
        steps += !job->values[i].is_per_row && !job->values[i].is_lasting;
    return (int64_t)align_up(divide_up(BLOCK_LENGTH, MAX(steps, 1)), FETCH_UNIT);
}

static size_t take_room(size_t *bytes, int64_t count, int64_t width) {
    const size_t offset = *bytes;
    *bytes += (size_t)align_up((uint64_t)(count * width), CACHE_LINE_BYTES);
    return offset;
}

/* Gives the bytes of a thread's memory. An output's step writes straight to that output's place. */
static size_t plan_memory(job_t *job) {
    const int64_t whole = job->chunk_rows * job->length;
    const size_t outputs = job->formula->output_count;
    size_t bytes = 0;
    take_room(&bytes, (int64_t)job->value_count, sizeof(uint8_t *));
    for (value_t *value = job->values; value < job->values + job->value_count - outputs; value++) {
        if (value->is_per_row)
            value->row_offset = take_room(&bytes, job->chunk_rows, value->source.width);
        if (value->has_elements && !value->is_in_place)
            value->offset = take_room(&bytes, value->is_whole ? whole : MIN(whole, BLOCK_LENGTH),
                                      value->source.width);
    }
    for (size_t i = 0; i < outputs; i++) {
        value_t *result = &job->values[job->value_count - outputs + i];
        result->row_offset = job->values[i].row_offset;
        result->is_whole = true;
    }
    job->spare_offset =
        take_room(&bytes, MAX(job->length / 2 + 1, job->chunk_rows), formula_widest(job->formula));
    return bytes;
}

/* ---- A chunk ---- */

static uint8_t *row_place(const chunk_t *chunk, size_t index) {
    return chunk->memory + chunk->job->values[index].row_offset;
}

static bool is_there(const chunk_t *chunk, const value_t *value) {
    return value->is_lasting && chunk->rows <= chunk->lasting_rows;
}

/* Repeats each row's value for its elements, where some step needs that. */
static void spread(const chunk_t *chunk, size_t index) {
    const value_t *value = &chunk->job->values[index];
    if (!value->has_elements)
        return;
    const int64_t width = value->source.width, length = chunk->job->length;
    mover_t *move = mover_of_size(width);
    uint8_t *dst = chunk->places[index];
    const uint8_t *src = row_place(chunk, index);
    if (length < SHORT_ROW) {
        for (int64_t column = 0; column < length; column++)
            move(dst + column * width, length, src, 1, chunk->rows);
        return;
    }
    for (int64_t row = 0; row < chunk->rows; row++)
        move(dst + row * length * width, 1, src + row * width, 0,
             value->is_whole ? length : MIN(length, BLOCK_LENGTH));
}

/* Adds a row's second half to its first until one value is left, which is a pairwise sum. */
static const uint8_t *fold_halves(const value_t *fold, uint8_t *spare, const uint8_t *row,
                                  int64_t count) {
    const int64_t width = fold->source.width;
    for (; count > 1; count -= count / 2, row = spare) {
        const int64_t half = count / 2;
        step_kernel_run(&fold->kernel, spare, (const void *[]){row, row + (count - half) * width},
                        half);
        if (count % 2 == 1)
            memmove(spare + half * width, row + half * width, (size_t)width);
    }
    return row;
}

static void run_fold(const chunk_t *chunk, const formula_step_t *step, size_t index) {
    const value_t *fold = &chunk->job->values[index];
    const int64_t width = fold->source.width, length = chunk->job->length;
    mover_t *move = mover_of_size(width);
    const uint8_t *terms = chunk->places[step->arguments[0]];
    uint8_t *totals = row_place(chunk, index), *spare = chunk->memory + chunk->job->spare_offset;
    move(totals, 1, row_place(chunk, step->arguments[1]), 1, chunk->rows);
    for (int64_t column = 0; length < SHORT_ROW && column < length; column++) {
        move(spare, 1, terms + column * width, length, chunk->rows);
        step_kernel_run(&fold->kernel, totals, (const void *[]){totals, spare}, chunk->rows);
    }
    for (int64_t row = 0; length >= SHORT_ROW && row < chunk->rows; row++, totals += width) {
        const uint8_t *own = terms + row * length * width;
        if (fold->fold_row)
            fold->fold_row(totals, own, length, NULL);
        else
            step_kernel_run(&fold->kernel, totals,
                            (const void *[]){totals, fold_halves(fold, spare, own, length)}, 1);
    }
}

/* The folds of a phase, or its other steps that are computed once for each row. */
static void run_row_steps(const chunk_t *chunk, unsigned phase, bool folds) {
    const job_t *job = chunk->job;
    for (size_t index = job->first_step; index < job->value_count; index++) {
        const formula_step_t *step = &job->formula->steps[index - job->first_step];
        const value_t *value = &job->values[index];
        if (value->phase != phase || !value->is_per_row || step_folds(step) != folds ||
            is_there(chunk, value))
            continue;
        const void *sources[] = {row_place(chunk, step->arguments[0]),
                                 row_place(chunk, step->arguments[1]),
                                 row_place(chunk, step->arguments[2])};
        if (folds)
            run_fold(chunk, step, index);
        else
            step_kernel_run(&value->kernel, row_place(chunk, index), sources, chunk->rows);
        spread(chunk, index);
    }
}

static uint8_t *block_place(const chunk_t *chunk, size_t index, int64_t first) {
    const value_t *value = &chunk->job->values[index];
    return chunk->places[index] + (value->is_whole ? first * value->source.width : 0);
}

/* Only the first phase reads memory and only the last writes it. So every step asks for a little of
 * the next chunk, which arrives while it computes; asking for much at once would stall. */
static void prefetch_some(chunk_t *chunk) {
    const job_t *job = chunk->job;
    const int64_t first = chunk->fetched,
                  end = MIN(first + job->fetch_length, chunk->rows * job->length);
    for (size_t i = 0; i < job->loop->operand_count && first < end; i++) {
        const work_operand_t *operand = &job->values[i].source;
        const int64_t ahead = row_pitch(job, operand) * chunk->rows;
        if (!job->values[i].is_in_place || ahead == 0)
            continue;
        const uint8_t *next = chunk->places[i] + ahead * operand->size;
        for (int64_t at = first * operand->size; at < end * operand->size; at += CACHE_LINE_BYTES)
            __builtin_prefetch(next + at, 0, 2);
    }
    chunk->fetched = end;
}

static void run_block(chunk_t *chunk, unsigned phase, int64_t first, int64_t count) {
    const job_t *job = chunk->job;
    for (size_t index = job->first_step; index < job->value_count; index++) {
        const uint16_t *arguments = job->formula->steps[index - job->first_step].arguments;
        const value_t *value = &job->values[index];
        if (value->phase != phase || value->is_per_row || is_there(chunk, value))
            continue;
        const void *sources[] = {block_place(chunk, arguments[0], first),
                                 block_place(chunk, arguments[1], first),
                                 block_place(chunk, arguments[2], first)};
        prefetch_some(chunk);
        step_kernel_run(&value->kernel, block_place(chunk, index, first), sources, count);
    }
}

/* Between an operand's or a scalar's own memory and the chunk's. */
static void exchange(const chunk_t *chunk, size_t index, uint8_t *start, bool is_output) {
    const value_t *value = &chunk->job->values[index];
    const work_operand_t *operand = &value->source;
    const int64_t pitch = row_pitch(chunk->job, operand), length = chunk->job->length;
    if (value->is_per_row && is_output) {
        operand->move(start, pitch, row_place(chunk, index), 1, chunk->rows);
    } else if (value->is_per_row) {
        operand->move(row_place(chunk, index), 1, start, pitch, chunk->rows);
        spread(chunk, index);
    }
    for (int64_t row = 0; row < chunk->rows && !value->is_per_row && !value->is_in_place; row++) {
        uint8_t *own = start + row * pitch * operand->size;
        uint8_t *held = chunk->places[index] + row * length * operand->width;
        if (is_output)
            operand->move(own, operand->strides[0], held, 1, length);
        else
            operand->move(held, 1, own, operand->strides[0], length);
    }
}

static uint8_t *chunk_start(const job_t *job, size_t index, int64_t outer, int64_t row) {
    const work_operand_t *operand = &job->values[index].source;
    int64_t offset = row * row_pitch(job, operand);
    for (size_t axis = 2; axis < job->loop->rank; outer /= job->loop->extents[axis++])
        offset += outer % job->loop->extents[axis] * operand->strides[axis];
    return operand->start + offset * operand->size;
}

static void run_chunk(chunk_t *chunk, int64_t number) {
    const job_t *job = chunk->job;
    const size_t outputs = job->formula->output_count;
    const int64_t across = (int64_t)divide_up((uint64_t)job->rows, (uint64_t)job->chunk_rows);
    const int64_t outer = number / across, row = number % across * job->chunk_rows;
    chunk->rows = MIN(job->chunk_rows, job->rows - row);
    for (size_t i = 0; i < job->first_step; i++) {
        uint8_t *start = chunk_start(job, i, outer, row);
        if (job->values[i].is_in_place)
            chunk->places[i] = start;
        if (i < outputs)
            chunk->places[job->value_count - outputs + i] = chunk->places[i];
        else if (!is_there(chunk, &job->values[i]))
            exchange(chunk, i, start, false);
    }
    const int64_t count = chunk->rows * job->length;
    chunk->fetched = row + chunk->rows < job->rows ? 0 : count;
    for (unsigned phase = 0; phase <= job->formula->rounds; phase++) {
        run_row_steps(chunk, phase, false);
        for (int64_t first = 0; first < count; first += BLOCK_LENGTH) {
            run_block(chunk, phase, first, MIN(BLOCK_LENGTH, count - first));
        }
        run_row_steps(chunk, phase, true);
    }
    for (size_t i = 0; i < outputs; i++)
        exchange(chunk, i, chunk_start(job, i, outer, row), true);
    chunk->lasting_rows = MAX(chunk->lasting_rows, chunk->rows);
}

static void run_piece(void *context, size_t index, void *memory) {
    const job_t *job = context;
    chunk_t chunk = {job, memory, memory, 0, 0, 0};
    for (size_t i = 0; i < job->value_count; i++)
        chunk.places[i] = chunk.memory + job->values[i].offset;
    const int64_t first = (int64_t)index * job->piece_chunks;
    const float_mode_t callers_mode = float_mode_enter();
    for (int64_t number = first; number < MIN(first + job->piece_chunks, job->chunk_count);
         number++)
        run_chunk(&chunk, number);
    float_mode_leave(callers_mode);
}

devbuf_status_t run_folds(const formula_t *formula, const loop_t *loop) {
    const size_t first_step = loop->operand_count + formula->scalar_count;
    const size_t bytes = sizeof(job_t) + (first_step + formula->step_count) * sizeof(value_t);
    job_t *job = heap_calloc(1, bytes);
    if (!job)
        return FAIL_HOST_MEMORY(bytes);
    const int64_t elements = loop_elements(loop);
    *job = (job_t){formula,
                   loop,
                   first_step,
                   first_step + formula->step_count,
                   .length = loop->extents[0],
                   .rows = loop->rank > 1 ? loop->extents[1] : 1};
    job->chunk_rows = MIN(MAX(BLOCK_LENGTH / job->length, 1), job->rows);
    job->chunk_count = elements / job->length / job->rows *
                       (int64_t)divide_up((uint64_t)job->rows, (uint64_t)job->chunk_rows);
    plan_sources(job);
    for (size_t i = 0; i < formula->step_count; i++)
        plan_step(job, i);
    job->fetch_length = choose_fetch_length(job);
    const size_t thread_bytes = plan_memory(job);
    const uint64_t pieces = walk_piece_count((uint64_t)elements * formula->step_count * 2);
    job->piece_chunks = (int64_t)divide_up((uint64_t)job->chunk_count, pieces);
    const bool has_run = parallel_for_with_scratch(
        (size_t)divide_up((uint64_t)job->chunk_count, (uint64_t)job->piece_chunks), thread_bytes,
        run_piece, job);
    free(job);
    return has_run ? DEVBUF_OK : FAIL_HOST_MEMORY(thread_bytes);
}
