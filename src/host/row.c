#include "host/row.h"

#include "base/arithmetic.h"

enum {
    /* Work that moves this much leaves nothing useful in the caches. Writing around them saves
     * reading each line of the destination first. */
    STREAMING_TRAFFIC = 32 << 20,
    /* A core that prefetches by page takes this many parts of a row in turn. Each lane is at
     * least a page of the widest operand. */
    LANES = 12,
    MIN_LANE_BLOCKS = 8,
    /* A single lane comes to its next block too soon for that to have arrived. */
    SINGLE_LANE_AHEAD = 4,
    /* The ends of a row go through the caches, and hold up the streamed stores between them. */
    MIN_RAGGED_ROW_BYTES = 4096,
};

static int64_t row_stride(const work_t *work, size_t operand) {
    return work->operands[operand].strides[0];
}

static int64_t block_length(const work_t *work) {
    return work->blocks.length;
}

static uint8_t *element(const work_t *work, uint8_t *const *starts, size_t operand, int64_t index) {
    return starts[operand] + index * row_stride(work, operand) * work->operands[operand].size;
}

/* NOLINTNEXTLINE(readability-non-const-parameter): it is a row_runner_t */
static void run_copy(const work_t *work, uint8_t *scratch, uint8_t *const *starts, int64_t count) {
    (void)scratch;
    work->operands[0].move(starts[0], row_stride(work, 0), starts[1], row_stride(work, 1), count);
}

static void run_dense(const work_t *work, uint8_t *scratch, uint8_t *const *starts, int64_t count) {
    work_compute(work, scratch, (void *const *)starts, count);
}

/* Finds `count` elements of each source from `first` on, gathering those that are not dense. A row
 * begins with its longest block, at 0, so a repeated element is gathered only then. */
static inline void gather(const work_t *work, uint8_t *scratch, uint8_t *const *starts,
                          int64_t first, int64_t count, void **places) {
    for (size_t i = work->output_count; i < work_operand_count(work); i++) {
        const int64_t stride = row_stride(work, i);
        uint8_t *source = element(work, starts, i, first);
        const bool is_dense = work_is_dense(&work->operands[i]);
        places[i] = is_dense ? source : work_block(work, scratch, i);
        if (!is_dense && (stride != 0 || first == 0))
            work->operands[i].move(places[i], 1, source, stride, count);
    }
}

static void run_blocks(const work_t *work, uint8_t *scratch, uint8_t *const *starts,
                       int64_t count) {
    void *places[FORMULA_MAX_OPERANDS];
    places[0] = NULL; /* an analyser cannot see that all work has an output */
    const int64_t step = block_length(work);
    for (int64_t first = 0; first < count; first += step) {
        const int64_t length = MIN(step, count - first);
        for (size_t i = 0; i < work->output_count; i++)
            places[i] = row_stride(work, i) == 1 ? element(work, starts, i, first)
                                                 : work_block(work, scratch, i);
        gather(work, scratch, starts, first, length, places);
        work_compute(work, scratch, places, length);
        for (size_t i = 0; i < work->output_count; i++)
            if (row_stride(work, i) != 1)
                work->operands[i].move(element(work, starts, i, first), row_stride(work, i),
                                       places[i], 1, length);
    }
}

row_runner_t *row_cached_runner(const work_t *work) {
    if (work_copies(work))
        return run_copy;
    for (size_t i = 0; i < work_operand_count(work); i++)
        if (work->blocks.formula || !work_is_dense(&work->operands[i]))
            return run_blocks;
    return run_dense;
}

static inline void prefetch(const uint8_t *start, int64_t bytes) {
#pragma GCC unroll 8
    for (int64_t offset = 0; offset < bytes; offset += CACHE_LINE_BYTES)
        __builtin_prefetch(start + offset);
}

/* The bytes from each element to the next, where a row uses every line on its way; or else 0. */
static int64_t close_pitch(const work_t *work, size_t operand) {
    const int64_t pitch = row_stride(work, operand) * work->operands[operand].size;
    return pitch > 0 && pitch <= CACHE_LINE_BYTES / 2 && !work_is_counter(&work->operands[operand])
               ? pitch
               : 0;
}

static bool is_in_place(const work_t *work) {
    for (size_t i = 1; i < work_operand_count(work); i++)
        if (work->operands[i].start == work->operands[0].start)
            return true;
    return false;
}

/* The destination is dense and starts a cache line, and `count` is whole blocks. A block takes some
 * hundred cycles, so the commonest case gets code of its own by passing constants. */
static inline __attribute__((always_inline)) void stream_lanes(const work_t *work, uint8_t *scratch,
                                                               uint8_t *const *starts,
                                                               int64_t count, size_t operands,
                                                               bool dense) {
    void *places[FORMULA_MAX_OPERANDS];
    const int64_t size = work->operands[0].size;
    const int64_t step = block_length(work);
    /* In place each line is read in any case, and then an ordinary store is the quicker. */
    const bool in_place = is_in_place(work), copies = work_copies(work);
    /* An odd number of blocks keeps the lanes in different sets of the cache. */
    const int64_t lane =
        prefetches_by_page ? (MAX(count / step / LANES, MIN_LANE_BLOCKS) | 1) * step : count;
    const int64_t ahead = prefetches_by_page ? step : SINGLE_LANE_AHEAD * step;
    for (int64_t along = 0; along < lane; along += step) {
        for (int64_t first = along; first < count; first += lane) {
            for (size_t i = 1; i < operands; i++) {
                const int64_t pitch = dense ? work->operands[i].size : close_pitch(work, i);
                if (!dense && pitch == 0)
                    continue;
                places[i] = starts[i] + first * pitch;
                if (first + ahead < count)
                    prefetch(starts[i] + (first + ahead) * pitch, step * pitch);
            }
            if (!dense)
                gather(work, scratch, starts, first, step, places);
            uint8_t *dst = starts[0] + first * size;
            places[0] = in_place ? dst : scratch;
            if (!copies)
                work_compute(work, scratch, places, step);
            if (!in_place)
                work->movers->stream(dst, places[copies], step * size);
        }
    }
}

static void stream_blocks(const work_t *work, uint8_t *scratch, uint8_t *const *starts,
                          int64_t count) {
    if (work_operand_count(work) == 2 && work_is_dense(&work->operands[1]))
        stream_lanes(work, scratch, starts, count, 2, true);
    else
        stream_lanes(work, scratch, starts, count, work_operand_count(work), false);
}

static void run_part(row_runner_t *runner, const work_t *work, uint8_t *scratch,
                     uint8_t *const *starts, int64_t first, int64_t end) {
    if (first == end)
        return;
    uint8_t *moved[FORMULA_MAX_OPERANDS];
    moved[0] = moved[1] = NULL; /* an analyser cannot see that all work has these two */
    for (size_t i = 0; i < work_operand_count(work); i++)
        moved[i] = element(work, starts, i, first);
    runner(work, scratch, moved, end - first);
}

/* The destination is dense and whole cache lines. */
static void stream_lines(const work_t *work, uint8_t *scratch, uint8_t *const *starts,
                         int64_t count) {
    const int64_t size = work->operands[0].size;
    const bool copies = work_copies(work);
    if (copies && row_stride(work, 1) == 1) {
        work->movers->stream(starts[0], starts[1], count * size);
        return;
    }
    void *places[FORMULA_MAX_OPERANDS];
    places[0] = places[1] = scratch;
    const int64_t step = block_length(work);
    for (int64_t first = 0; first < count; first += step) {
        const int64_t length = MIN(step, count - first);
        gather(work, scratch, starts, first, length, places);
        if (!copies)
            work_compute(work, scratch, places, length);
        work->movers->stream(starts[0] + first * size, places[copies], length * size);
    }
}

/* Gives `streamer` all the whole units, a power of two long, that follow the start of a line. */
static inline void stream_middle(row_runner_t *streamer, int64_t unit, const work_t *work,
                                 uint8_t *scratch, uint8_t *const *starts, int64_t count) {
    const int64_t to_line = (int64_t)(-(uintptr_t)starts[0] % CACHE_LINE_BYTES);
    const int64_t aligned = to_line >> size_order(work->operands[0].size);
    const int64_t head = MIN(aligned, count);
    const int64_t tail = head + ((count - head) & -unit);
    if (tail - head == count) {
        streamer(work, scratch, starts, count);
        return;
    }
    row_runner_t *cached = row_cached_runner(work);
    run_part(cached, work, scratch, starts, 0, head);
    run_part(streamer, work, scratch, starts, head, tail);
    run_part(cached, work, scratch, starts, tail, count);
}

static void stream_long_row(const work_t *work, uint8_t *scratch, uint8_t *const *starts,
                            int64_t count) {
    stream_middle(stream_blocks, block_length(work), work, scratch, starts, count);
}

static void stream_short_row(const work_t *work, uint8_t *scratch, uint8_t *const *starts,
                             int64_t count) {
    const int64_t line = CACHE_LINE_BYTES >> size_order(work->operands[0].size);
    stream_middle(stream_lines, line, work, scratch, starts, count);
}

static bool streaming_pays(const work_t *work, uint64_t traffic) {
    const work_operand_t *dst = &work->operands[0];
    /* A complex element may be aligned to only half its size, and then none starts a line. */
    return traffic >= STREAMING_TRAFFIC && work->movers->stream && work->output_count == 1 &&
           row_stride(work, 0) == 1 && (uintptr_t)dst->start % (uintptr_t)dst->size == 0;
}

row_runner_t *row_choose_runner(const work_t *work, int64_t row_length, uint64_t traffic) {
    if (streaming_pays(work, traffic) && row_length >= 2 * block_length(work) &&
        row_length * work->operands[0].size >= MIN_RAGGED_ROW_BYTES &&
        (!work_copies(work) || !is_in_place(work)))
        return stream_long_row;
    return row_cached_runner(work);
}

row_runner_t *row_choose_streamer(const work_t *work, uint64_t traffic) {
    return streaming_pays(work, traffic) && !is_in_place(work) ? stream_short_row : NULL;
}
