#include "host/tiles.h"

#include "base/arithmetic.h"
#include "base/heap.h"
#include "host/kernels/transpose.h"

enum {
    /* Memory is written at full speed in runs of this many bytes, a quarter slower in half
     * as many. */
    ROW_BYTES = 256,
    /* Of staged elements: a square of bytes whose source is read in runs of that length too. */
    TILE_BYTES = ROW_BYTES * ROW_BYTES,
    /* Work that is beyond the caches gets rows of this many elements at least. */
    LARGE_TRAFFIC = 32 << 20,
    LARGE_ROW_LENGTH = 128,
    /* Beside a source that is not staged, each row takes long to start. */
    COMBINED_ROW_LENGTH = 1024,
    COMBINED_TILE_BYTES = 4 * TILE_BYTES,
    /* No hardware prefetcher expects the next row, and even an ordinary store reads its line. */
    PREFETCHED_ROWS = 4,
    /* A tile of fewer elements takes longer to find and stage than to move row by row. */
    MIN_TILE_AREA = 128,
    /* The least that pays for starting a tile, and one of its rows. */
    QUICK_TILE_BYTES = 4096,
    QUICK_ROW_LENGTH = 64,
    QUICK_SIDE_BYTES = 2 * TRANSPOSED_SIDE_BYTES, /* for the widest vectors */
    /* Streamed stores wait for the ends of a row, which go through the caches. */
    QUICK_RAGGED_BYTES = 1536,
    /* A cache line for each column of a row this long stays in the first level. */
    CACHED_COLUMNS = 256,
};

typedef struct {
    uint8_t *corners[FORMULA_MAX_OPERANDS]; /* each operand's element at the first row and column */
    int64_t pitches[FORMULA_MAX_OPERANDS];  /* bytes from one row to the next */
    int64_t columns, rows;
    int64_t margin; /* columns at the start that the tile shares with the one before it */
    bool ends_rows;
} tile_t;

static int64_t pitch(const work_operand_t *operand, size_t axis) {
    return operand->strides[axis] * operand->size;
}

static bool crosses(const work_operand_t *operand, size_t across) {
    return !work_is_counter(operand) && magnitude(operand->strides[0]) > 1 &&
           magnitude(operand->strides[across]) == 1;
}

/* An axis along which a source is dense although it is not along axis 0, or else 0. */
static size_t find_across(const work_t *work, const loop_t *loop) {
    for (size_t i = work->output_count; i < work_operand_count(work); i++)
        for (size_t axis = 1; axis < loop->rank; axis++)
            if (crosses(&work->operands[i], axis))
                return axis;
    return 0;
}

static bool is_staged(const tiling_t *tiling, size_t operand) {
    return operand >= tiling->work->output_count &&
           crosses(&tiling->work->operands[operand], tiling->across);
}

/* Gives the bytes that the stage holds for each position. */
static int64_t stage_operands(tiling_t *tiling) {
    static const int64_t dense[DEVBUF_MAX_RANK] = {1};
    int64_t bytes = 0;
    tiling->staged = *tiling->work;
    for (size_t i = 0; i < work_operand_count(&tiling->staged); i++) {
        if (is_staged(tiling, i)) {
            tiling->staged.operands[i].strides = dense;
            bytes += tiling->staged.operands[i].size;
        }
    }
    return bytes;
}

static bool rows_start_lines(const work_operand_t *dst, size_t rank) {
    uint64_t bits = (uintptr_t)dst->start;
    for (size_t axis = 1; axis < rank; axis++)
        bits |= (uint64_t)pitch(dst, axis);
    return bits % CACHE_LINE_BYTES == 0;
}

static bool rows_continue(const tiling_t *tiling) {
    for (size_t i = 0; i < work_operand_count(tiling->work); i++) {
        const int64_t *strides = tiling->work->operands[i].strides;
        int64_t end;
        if (!is_staged(tiling, i) &&
            (!checked_multiply(strides[0], tiling->width, &end) || end != strides[tiling->across]))
            return false;
    }
    return tiling->tiles_wide == 1;
}

static bool has_unstaged_source(const tiling_t *tiling) {
    for (size_t i = tiling->work->output_count; i < work_operand_count(tiling->work); i++)
        if (!is_staged(tiling, i))
            return true;
    return false;
}

/* Where either axis is short, the other takes the room that it leaves. */
static void choose_shape(tiling_t *tiling, int64_t position_bytes, bool is_large) {
    const work_operand_t *dst = &tiling->work->operands[0];
    const int64_t columns = tiling->loop->extents[0], rows = tiling->loop->extents[tiling->across];
    const int64_t line = CACHE_LINE_BYTES / dst->size;
    const bool combines = is_large && has_unstaged_source(tiling);
    const int64_t least = combines ? COMBINED_ROW_LENGTH : is_large ? LARGE_ROW_LENGTH : 1;
    const int64_t positions =
        MAX((combines ? COMBINED_TILE_BYTES : TILE_BYTES) / position_bytes, MAX(least, ROW_BYTES));
    const int64_t width = MAX(MAX(ROW_BYTES / dst->size, least), positions / rows & -line);
    tiling->width = MIN(width, columns);
    tiling->margin =
        tiling->streams && width < columns && !rows_start_lines(dst, tiling->loop->rank) ? line : 0;
    const int64_t height = (int64_t)1 << log2_floor((uint64_t)(positions / tiling->width));
    tiling->height = tiling->width * rows <= positions ? rows : height;
    tiling->tiles_wide = (int64_t)divide_up((uint64_t)columns, (uint64_t)tiling->width);
    tiling->tiles_high = (int64_t)divide_up((uint64_t)rows, (uint64_t)tiling->height);
    tiling->count =
        loop_elements(tiling->loop) / (columns * rows) * tiling->tiles_wide * tiling->tiles_high;
}

static int64_t stage_pitch(const tiling_t *tiling, size_t operand) {
    const int64_t bytes = (tiling->width + tiling->margin) * tiling->work->operands[operand].size;
    /* Rows an even number of lines apart would crowd into some of the cache's sets. */
    const bool is_padded =
        !tiling->is_one_row && bytes / CACHE_LINE_BYTES % 2 == 0 && bytes % CACHE_LINE_BYTES == 0;
    return is_padded ? bytes + CACHE_LINE_BYTES : bytes;
}

bool tiling_plan(tiling_t *tiling, const work_t *work, const loop_t *loop, uint64_t traffic) {
    tiling->across = find_across(work, loop);
    if (tiling->across == 0 || loop->extents[0] * loop->extents[tiling->across] < MIN_TILE_AREA)
        return false;
    tiling->work = work;
    tiling->loop = loop;
    const int64_t position_bytes = stage_operands(tiling);
    row_runner_t *streamer = row_choose_streamer(&tiling->staged, traffic);
    tiling->streams = streamer != NULL;
    tiling->run_row = streamer ? streamer : row_cached_runner(&tiling->staged);
    choose_shape(tiling, MAX(position_bytes, 1), traffic >= LARGE_TRAFFIC);
    tiling->is_one_row = rows_continue(tiling);
    for (size_t i = 0; i < work_operand_count(work); i++)
        tiling->stage_pitches[i] = is_staged(tiling, i) ? stage_pitch(tiling, i) : 0;
    return true;
}

bool tiling_is_quick(const tiling_t *tiling) {
    const int64_t columns = tiling->loop->extents[0], rows = tiling->loop->extents[tiling->across];
    for (size_t i = 1; i < work_operand_count(tiling->work); i++) {
        const work_operand_t *operand = &tiling->work->operands[i];
        const bool splits = rows <= TRANSPOSED_CHANNELS && operand->strides[0] == rows;
        const bool joins = columns <= TRANSPOSED_CHANNELS && tiling->is_one_row;
        /* Picking few, wide elements from a cache costs less than leaving the others' order. */
        if (is_staged(tiling, i) && !tiling->is_one_row && columns <= CACHED_COLUMNS &&
            operand->size >= 4 && work_stays_cached(operand, tiling->loop))
            return false;
        if (is_staged(tiling, i)
                ? !splits && !joins && MIN(rows, columns) * operand->size < QUICK_SIDE_BYTES
                : magnitude(pitch(operand, 0)) >= CACHE_LINE_BYTES)
            return false;
    }
    const work_operand_t *dst = &tiling->work->operands[0];
    if (tiling->streams && !rows_start_lines(dst, tiling->loop->rank) &&
        columns * (tiling->is_one_row ? rows : 1) * dst->size < QUICK_RAGGED_BYTES)
        return false;
    return columns * rows * dst->size >= QUICK_TILE_BYTES &&
           (tiling->is_one_row || columns >= QUICK_ROW_LENGTH);
}

/* Tiles are numbered down the destination first, which is along the rows of the source. */
static tile_t locate(const tiling_t *tiling, int64_t index) {
    const loop_t *loop = tiling->loop;
    const int64_t row = index % tiling->tiles_high * tiling->height;
    const int64_t column = index / tiling->tiles_high % tiling->tiles_wide * tiling->width;
    tile_t tile = {.margin = column > 0 ? tiling->margin : 0};
    tile.rows = MIN(tiling->height, loop->extents[tiling->across] - row);
    tile.columns = MIN(tiling->width, loop->extents[0] - column) + tile.margin;
    tile.ends_rows = column + tiling->width >= loop->extents[0];

    for (size_t i = 0; i < work_operand_count(tiling->work); i++) {
        const work_operand_t *operand = &tiling->work->operands[i];
        tile.pitches[i] = pitch(operand, tiling->across);
        tile.corners[i] =
            operand->start + (column - tile.margin) * pitch(operand, 0) + row * tile.pitches[i];
    }
    int64_t rest = index / (tiling->tiles_high * tiling->tiles_wide);
    for (size_t axis = 1; rest > 0; axis++) {
        if (axis == tiling->across)
            continue;
        for (size_t i = 0; i < work_operand_count(tiling->work); i++)
            tile.corners[i] += rest % loop->extents[axis] * pitch(&tiling->work->operands[i], axis);
        rest /= loop->extents[axis];
    }
    return tile;
}

static size_t stage_bytes(const tiling_t *tiling, size_t operand) {
    return (size_t)align_up((uint64_t)(tiling->height * tiling->stage_pitches[operand]),
                            CACHE_LINE_BYTES);
}

/* Transposes a crossing operand's part of the tile, and points the tile at that copy. */
static void stage_tile(const tiling_t *tiling, tile_t *tile, size_t index, uint8_t *stage) {
    const work_operand_t *operand = &tiling->work->operands[index];
    transposer_t *transpose = CHOOSE_FAMILY(transposers)->by_size[size_order(operand->size)];
    /* A source that runs backwards is read from its far end, and staged bottom up. */
    const int64_t direction = operand->strides[tiling->across];
    const int64_t lowest = direction < 0 ? tile->rows - 1 : 0;
    tile->pitches[index] = tiling->stage_pitches[index];
    transpose(stage + lowest * tile->pitches[index], direction * tile->pitches[index],
              tile->corners[index] - lowest * operand->size, pitch(operand, 0), tile->columns,
              tile->rows);
    tile->corners[index] = stage;
}

/* A bit for each dense operand that is used where it lies, and not written around the caches. */
static uint64_t prefetched_operands(const tiling_t *tiling) {
    uint64_t operands = 0;
    for (size_t i = tiling->streams; i < work_operand_count(tiling->work); i++)
        operands |= (uint64_t)work_is_dense(&tiling->work->operands[i]) << i;
    return operands;
}

static void prefetch_row(const work_t *work, uint64_t operands, const tile_t *tile, int64_t row) {
    for (; operands != 0 && row < tile->rows; operands &= operands - 1) {
        const int i = __builtin_ctzll(operands);
        const int64_t bytes = MIN(tile->columns, ROW_BYTES) * work->operands[i].size;
        for (int64_t at = 0; at < bytes; at += CACHE_LINE_BYTES)
            __builtin_prefetch(tile->corners[i] + row * tile->pitches[i] + at);
    }
}

static void run_rows(const tiling_t *tiling, uint8_t *scratch, const tile_t *tile,
                     const work_t *work, row_runner_t *run_row) {
    const int order = size_order(work->operands[0].size);
    const uint64_t prefetched = prefetched_operands(tiling);
    uint8_t *starts[FORMULA_MAX_OPERANDS];
    for (int64_t row = 0; row < tile->rows; row++) {
        prefetch_row(work, prefetched, tile, row + PREFETCHED_ROWS);
        /* Two tiles divide a row at the start of a cache line, which their margin includes. */
        const uintptr_t address = (uintptr_t)(tile->corners[0] + row * tile->pitches[0]);
        const int64_t early = tiling->margin ? (int64_t)(address % CACHE_LINE_BYTES) >> order : 0;
        const int64_t first = tile->margin ? tile->margin - early : 0;
        const int64_t end = tile->ends_rows ? tile->columns : tile->columns - early;
        for (size_t i = 0; i < work_operand_count(work); i++)
            starts[i] =
                tile->corners[i] + row * tile->pitches[i] + first * pitch(&work->operands[i], 0);
        run_row(work, scratch, starts, end - first);
    }
}

static void run_staged(const tiling_t *tiling, uint8_t *scratch, tile_t *tile, uint8_t *stage) {
    for (size_t i = 1; i < work_operand_count(tiling->work); i++) {
        if (tiling->stage_pitches[i] != 0)
            stage_tile(tiling, tile, i, stage);
        stage += stage_bytes(tiling, i);
    }
    if (tiling->is_one_row)
        tiling->run_row(&tiling->staged, scratch, tile->corners, tile->rows * tile->columns);
    else
        run_rows(tiling, scratch, tile, &tiling->staged, tiling->run_row);
}

void tiling_run(const tiling_t *tiling, uint8_t *scratch, int64_t first, int64_t end) {
    /* The stage is too large for a caller's stack, and only speed depends on getting one. */
    size_t bytes = 0;
    for (size_t i = 1; i < work_operand_count(tiling->work); i++)
        bytes += stage_bytes(tiling, i);
    uint8_t *stage = heap_aligned_alloc(CACHE_LINE_BYTES, bytes);
    for (int64_t index = first; index < end; index++) {
        tile_t tile = locate(tiling, index);
        if (stage)
            run_staged(tiling, scratch, &tile, stage);
        else
            run_rows(tiling, scratch, &tile, tiling->work, row_cached_runner(tiling->work));
    }
    heap_aligned_free(stage);
}
