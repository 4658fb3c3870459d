#include "host/row.h"

#include "base/arithmetic.h"

enum {
    /* Of the widest operand: short enough for the processor to overlap one block's stores with the
     * next one's loads. Twice as much is a tenth slower on casts that narrow. */
    BLOCK_BYTES = 512,
    /* In elements, so that a block is whole cache lines and whole vectors of every operand. */
    MIN_BLOCK_LENGTH = CACHE_LINE_BYTES,
    /* Work that moves this much leaves nothing useful in the caches. Writing around them saves
     * reading each line of the destination first. */
    STREAMING_TRAFFIC = 32 << 20,
    /* Hardware prefetchers follow each page separately, so a core reads memory faster from several
     * places in turn than from one: 8 to 12 gain a fifth. Each lane is at least a page of the
     * widest operand. */
    LANES = 12,
    MIN_LANE_BLOCKS = 4096 / BLOCK_BYTES,
};

typedef struct {
    _Alignas(CACHE_LINE_BYTES) uint8_t bytes[MIN_BLOCK_LENGTH * sizeof(devbuf_c128_t)];
} row_block_t;

_Static_assert(sizeof(row_block_t) >= BLOCK_BYTES, "a block holds its elements at every size");

static int64_t row_stride(const work_t *work, size_t operand) {
    return work->operands[operand].strides[0];
}

static int64_t block_length(const work_t *work) {
    int64_t widest = 1;
    for (size_t i = 0; i < work->operand_count; i++)
        widest = MAX(widest, work->operands[i].size);
    return MAX(BLOCK_BYTES >> size_order(widest), MIN_BLOCK_LENGTH);
}

static mover_t *mover(const work_t *work, size_t operand) {
    return work->movers->move[size_order(work->operands[operand].size)];
}

static uint8_t *element(const work_t *work, uint8_t *const *starts, size_t operand, int64_t index) {
    return starts[operand] + index * row_stride(work, operand) * work->operands[operand].size;
}

static void run_copy(const work_t *work, uint8_t *const *starts, int64_t count) {
    mover(work, 0)(starts[0], row_stride(work, 0), starts[1], row_stride(work, 1), count);
}

static void run_dense(const work_t *work, uint8_t *const *starts, int64_t count) {
    work->kernel(starts[0], (const void *const *)(starts + 1), count, work->parameter);
}

/* Finds `count` elements of each source from `first` on, gathering those that are not dense. A row
 * begins with its longest block, at 0, so a repeated element is gathered only then. */
static inline void gather(const work_t *work, uint8_t *const *starts, int64_t first, int64_t count,
                          row_block_t *blocks, const void **sources) {
    for (size_t i = 1; i < work->operand_count; i++) {
        const int64_t stride = row_stride(work, i);
        const uint8_t *source = element(work, starts, i, first);
        if (stride != 1 && (stride != 0 || first == 0))
            mover(work, i)(blocks[i].bytes, 1, source, stride, count);
        sources[i - 1] = stride == 1 ? source : blocks[i].bytes;
    }
}

static void run_strided(const work_t *work, uint8_t *const *starts, int64_t count) {
    row_block_t blocks[LOOP_MAX_OPERANDS];
    const void *sources[LOOP_MAX_OPERANDS - 1];
    const int64_t stride = row_stride(work, 0);
    const int64_t step = block_length(work);
    for (int64_t first = 0; first < count; first += step) {
        const int64_t length = MIN(step, count - first);
        uint8_t *dst = element(work, starts, 0, first);
        gather(work, starts, first, length, blocks, sources);
        work->kernel(stride == 1 ? dst : blocks[0].bytes, sources, length, work->parameter);
        if (stride != 1)
            mover(work, 0)(dst, stride, blocks[0].bytes, 1, length);
    }
}

row_runner_t *row_cached_runner(const work_t *work) {
    if (!work->kernel)
        return run_copy;
    for (size_t i = 0; i < work->operand_count; i++)
        if (row_stride(work, i) != 1)
            return run_strided;
    return run_dense;
}

static inline void prefetch(const uint8_t *start, int64_t bytes) {
#pragma GCC unroll 8
    for (int64_t offset = 0; offset < bytes; offset += CACHE_LINE_BYTES)
        __builtin_prefetch(start + offset);
}

static bool is_in_place(const work_t *work) {
    for (size_t i = 1; i < work->operand_count; i++)
        if (work->operands[i].start == work->operands[0].start)
            return true;
    return false;
}

/* The destination is dense and starts a cache line, and `count` is whole blocks. A block takes some
 * hundred cycles, so the commonest case gets code of its own by passing constants. */
static inline __attribute__((always_inline)) void stream_lanes(const work_t *work,
                                                               uint8_t *const *starts,
                                                               int64_t count, size_t operands,
                                                               bool dense) {
    row_block_t blocks[LOOP_MAX_OPERANDS];
    const void *sources[LOOP_MAX_OPERANDS - 1] = {NULL};
    const int64_t size = work->operands[0].size;
    const int64_t step = block_length(work);
    /* In place each line is read in any case, and then an ordinary store is the quicker. */
    const bool direct = is_in_place(work);
    /* An odd number of blocks keeps the lanes in different sets of the cache. */
    const int64_t lane = (MAX(count / step / LANES, MIN_LANE_BLOCKS) | 1) * step;
    for (int64_t along = 0; along < lane; along += step) {
        for (int64_t first = along; first < count; first += lane) {
            for (size_t i = 1; i < operands; i++) {
                if (!dense && row_stride(work, i) != 1)
                    continue;
                const int64_t source_size = work->operands[i].size;
                sources[i - 1] = starts[i] + first * source_size;
                if (first + step < count)
                    prefetch(starts[i] + (first + step) * source_size, step * source_size);
            }
            if (!dense)
                gather(work, starts, first, step, blocks, sources);
            uint8_t *dst = starts[0] + first * size;
            if (work->kernel)
                work->kernel(direct ? dst : blocks[0].bytes, sources, step, work->parameter);
            if (!direct)
                work->movers->stream(dst, work->kernel ? blocks[0].bytes : sources[0], step * size);
        }
    }
}

static void stream_blocks(const work_t *work, uint8_t *const *starts, int64_t count) {
    if (work->operand_count == 2 && row_stride(work, 1) == 1)
        stream_lanes(work, starts, count, 2, true);
    else
        stream_lanes(work, starts, count, work->operand_count, false);
}

static void run_part(row_runner_t *runner, const work_t *work, uint8_t *const *starts,
                     int64_t first, int64_t end) {
    if (first == end)
        return;
    uint8_t *moved[LOOP_MAX_OPERANDS] = {NULL};
    for (size_t i = 0; i < work->operand_count; i++)
        moved[i] = element(work, starts, i, first);
    runner(work, moved, end - first);
}

/* The destination is dense and whole cache lines. */
static void stream_lines(const work_t *work, uint8_t *const *starts, int64_t count) {
    const int64_t size = work->operands[0].size;
    if (!work->kernel && row_stride(work, 1) == 1) {
        work->movers->stream(starts[0], starts[1], count * size);
        return;
    }
    row_block_t blocks[LOOP_MAX_OPERANDS];
    const void *sources[LOOP_MAX_OPERANDS - 1] = {NULL};
    const int64_t step = block_length(work);
    for (int64_t first = 0; first < count; first += step) {
        const int64_t length = MIN(step, count - first);
        gather(work, starts, first, length, blocks, sources);
        if (work->kernel)
            work->kernel(blocks[0].bytes, sources, length, work->parameter);
        work->movers->stream(starts[0] + first * size, work->kernel ? blocks[0].bytes : sources[0],
                             length * size);
    }
}

/* Gives `streamer` all the whole units, a power of two long, that follow the start of a line. */
static inline void stream_middle(row_runner_t *streamer, int64_t unit, const work_t *work,
                                 uint8_t *const *starts, int64_t count) {
    const int64_t to_line = (int64_t)(-(uintptr_t)starts[0] % CACHE_LINE_BYTES);
    const int64_t aligned = to_line >> size_order(work->operands[0].size);
    const int64_t head = MIN(aligned, count);
    const int64_t tail = head + ((count - head) & -unit);
    if (tail - head == count) {
        streamer(work, starts, count);
        return;
    }
    row_runner_t *cached = row_cached_runner(work);
    run_part(cached, work, starts, 0, head);
    run_part(streamer, work, starts, head, tail);
    run_part(cached, work, starts, tail, count);
}

static void stream_long_row(const work_t *work, uint8_t *const *starts, int64_t count) {
    stream_middle(stream_blocks, block_length(work), work, starts, count);
}

static void stream_short_row(const work_t *work, uint8_t *const *starts, int64_t count) {
    const int64_t line = CACHE_LINE_BYTES >> size_order(work->operands[0].size);
    stream_middle(stream_lines, line, work, starts, count);
}

static bool streaming_pays(const work_t *work, uint64_t traffic) {
    const work_operand_t *dst = &work->operands[0];
    /* A complex element may be aligned to only half its size, and then none starts a line. */
    return traffic >= STREAMING_TRAFFIC && work->movers->stream && row_stride(work, 0) == 1 &&
           (uintptr_t)dst->start % (uintptr_t)dst->size == 0;
}

row_runner_t *row_choose_runner(const work_t *work, int64_t row_length, uint64_t traffic) {
    if (streaming_pays(work, traffic) && row_length >= 2 * block_length(work) &&
        (work->kernel || !is_in_place(work)))
        return stream_long_row;
    return row_cached_runner(work);
}

row_runner_t *row_choose_streamer(const work_t *work, uint64_t traffic) {
    return streaming_pays(work, traffic) && !is_in_place(work) ? stream_short_row : NULL;
}
