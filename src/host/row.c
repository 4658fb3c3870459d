#include "host/row.h"

enum {
    /* Of the widest operand. The blocks of all operands stay in the first-level cache, and are
     * short enough for the processor to overlap one block's stores with the next one's loads. */
    BLOCK_BYTES = 1024,
    /* Work that moves this much leaves nothing useful in the caches. Writing around them saves
     * reading each line of the destination first. */
    STREAMING_TRAFFIC = 32 << 20,
    /* Hardware prefetchers stop at the end of each page, so software asks for the next one. */
    PREFETCH_BYTES = 4096,
};

_Static_assert(BLOCK_BYTES / sizeof(devbuf_c128_t) % CACHE_LINE_BYTES == 0,
               "a block is whole cache lines of every operand");

typedef struct {
    _Alignas(CACHE_LINE_BYTES) uint8_t bytes[BLOCK_BYTES];
} block_t;

static int64_t row_stride(const work_t *work, size_t operand) {
    return work->operands[operand].strides[0];
}

static int64_t block_length(const work_t *work) {
    int64_t widest = 1;
    for (size_t i = 0; i < work->operand_count; i++)
        widest = work->operands[i].size > widest ? work->operands[i].size : widest;
    return BLOCK_BYTES >> size_order(widest);
}

static mover_t *mover(const work_t *work, size_t operand) {
    return work->table->move[size_order(work->operands[operand].size)];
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

/* Finds `count` elements of each source from `first` on, gathering those that are not dense. Calls
 * go through a row from 0 and never grow, so a repeated element is gathered just once. */
static inline void gather(const work_t *work, uint8_t *const *starts, int64_t first, int64_t count,
                          block_t *blocks, const void **sources) {
    for (size_t i = 1; i < work->operand_count; i++) {
        const int64_t stride = row_stride(work, i);
        const uint8_t *source = element(work, starts, i, first);
        if (stride != 1 && (stride != 0 || first == 0))
            mover(work, i)(blocks[i].bytes, 1, source, stride, count);
        sources[i - 1] = stride == 1 ? source : blocks[i].bytes;
    }
}

static void run_strided(const work_t *work, uint8_t *const *starts, int64_t count) {
    block_t blocks[LOOP_MAX_OPERANDS];
    const void *sources[LOOP_MAX_OPERANDS - 1];
    const int64_t stride = row_stride(work, 0);
    const int64_t step = block_length(work);
    for (int64_t first = 0; first < count; first += step) {
        const int64_t length = count - first < step ? count - first : step;
        uint8_t *dst = element(work, starts, 0, first);
        gather(work, starts, first, length, blocks, sources);
        work->kernel(stride == 1 ? dst : blocks[0].bytes, sources, length, work->parameter);
        if (stride != 1)
            mover(work, 0)(dst, stride, blocks[0].bytes, 1, length);
    }
}

static row_runner_t *cached_runner(const work_t *work) {
    if (!work->kernel)
        return run_copy;
    for (size_t i = 0; i < work->operand_count; i++)
        if (row_stride(work, i) != 1)
            return run_strided;
    return run_dense;
}

/* Asks for the sources of a later block, if the row's `count` elements reach that far. */
static inline void prefetch(const work_t *work, uint8_t *const *starts, int64_t first,
                            int64_t length, int64_t count) {
    for (size_t i = 1; i < work->operand_count; i++) {
        const int64_t size = work->operands[i].size;
        const int64_t from = first * size + PREFETCH_BYTES;
        const int64_t to = from + length * size;
        if (row_stride(work, i) == 1 && to <= count * size)
            for (int64_t offset = from; offset < to; offset += CACHE_LINE_BYTES)
                __builtin_prefetch(starts[i] + offset, 0, 2);
    }
}

/* The destination is dense and starts a cache line, and `count` is whole blocks. */
static void stream_blocks(const work_t *work, uint8_t *const *starts, int64_t count) {
    block_t blocks[LOOP_MAX_OPERANDS];
    const void *sources[LOOP_MAX_OPERANDS - 1] = {NULL};
    const int64_t size = work->operands[0].size;
    const int64_t step = block_length(work);
    for (int64_t first = 0; first < count; first += step) {
        prefetch(work, starts, first, step, count);
        gather(work, starts, first, step, blocks, sources);
        if (work->kernel)
            work->kernel(blocks[0].bytes, sources, step, work->parameter);
        const void *results = work->kernel ? blocks[0].bytes : sources[0];
        work->table->stream(starts[0] + first * size, results, step * size);
    }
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

static void run_streaming(const work_t *work, uint8_t *const *starts, int64_t count) {
    row_runner_t *cached = cached_runner(work);
    const int64_t to_line = (int64_t)(-(uintptr_t)starts[0] % CACHE_LINE_BYTES);
    const int64_t aligned = to_line >> size_order(work->operands[0].size);
    const int64_t head = aligned < count ? aligned : count;
    const int64_t tail = head + ((count - head) & -block_length(work));
    run_part(cached, work, starts, 0, head);
    run_part(stream_blocks, work, starts, head, tail);
    run_part(cached, work, starts, tail, count);
}

static bool streaming_pays(const work_t *work, int64_t row_length) {
    const work_operand_t *dst = &work->operands[0];
    /* A complex element may be aligned to only half its size, and then none starts a line. */
    if (!work->table->stream || row_stride(work, 0) != 1 || row_length < 2 * block_length(work) ||
        (uintptr_t)dst->start % (uintptr_t)dst->size != 0)
        return false;
    /* In place, each line is read in any case. */
    for (size_t i = 1; i < work->operand_count; i++)
        if (work->operands[i].start == dst->start)
            return false;
    return true;
}

row_runner_t *row_choose_runner(const work_t *work, int64_t row_length, uint64_t traffic) {
    if (traffic >= STREAMING_TRAFFIC && streaming_pays(work, row_length))
        return run_streaming;
    return cached_runner(work);
}
