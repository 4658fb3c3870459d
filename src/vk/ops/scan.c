/* Scans of rows and of columns, and segments. All three keep the totals of totals.glsl. */
#include "vk/ops/scan.h"

#include "backend/widths.h"
#include "backend/workspace.h"
#include "base/error.h"
#include "reduce_interface.h"
#include "vk/ops/arrays.h"

static devbuf_type_t element_type(const scan_t *scan) {
    return scan->identity.type;
}

static int64_t total_bytes(const scan_t *scan) {
    const devbuf_type_t type = element_type(scan);
    if (!reduction_is_arithmetic(scan->op))
        return (int64_t)MAX(type_size(type), 4);
    return (int64_t)type_size(reduction_working_type(type)) *
           (reduction_keeps_pair(scan->op, type) ? 2 : 1);
}

static bool needs_f64(const scan_t *scan) {
    return reduction_is_arithmetic(scan->op) && type_part(element_type(scan)) == DEVBUF_F64;
}

static void set_totals(launch_t *launch, const scan_t *scan) {
    launch->key.constants[CONSTANT_OPERATION] = scan->op - DEVBUF_REDUCE_SUM;
    launch->key.constants[CONSTANT_ELEMENT_TYPE] = element_type(scan);
    launch->key.constants[CONSTANT_TOTAL_BYTES] = (uint32_t)total_bytes(scan);
    launch_set_scalar(launch, &scan->identity);
}

/* As many as the wider operand has in a vector, but no more than there are registers for. */
static int64_t most_lanes(const scan_t *scan, int64_t totals_bytes) {
    const size_t size = MAX(type_size(scan->result.type), type_size(scan->source.type));
    return MIN((int64_t)(VECTOR_BYTES / size), totals_bytes / total_bytes(scan));
}

static bool is_aligned(const scan_t *scan, int64_t lanes) {
    return array_address(scan->result) % ((uint64_t)lanes * type_size(scan->result.type)) == 0 &&
           array_address(scan->source) % ((uint64_t)lanes * type_size(scan->source.type)) == 0;
}

/* ---- Rows ---- */

enum {
    /* A tile that is under way publishes within a few polls. One that takes this many has not
     * started, and may not until this group ends. */
    POLLS = 256,
    /* A software device runs distant groups side by side, so waiting is futile and a group may have
     * to total all before it. It also ends a thread's loops after 65,535 rounds in all. */
    SOFTWARE_TILES = 64,
    FEW_TILES = 32,
    FEW_VECTORS = 2,
    LONG_SCAN = 1 << 22,
};

enum { HAS_ROWS = 1, ROWS_ARE_SHORT = 2, ROWS_CUT_VECTORS = 4 }; /* as in scan.comp */

typedef struct {
    const scan_t *scan;
    int64_t threads, lanes, vectors, tile;
    array_t states; /* u32; absent for a single tile */
} rows_t;

static devbuf_status_t scan_tiles(gpu_t *gpu, const rows_t *rows, int64_t start, int64_t count) {
    const scan_t *scan = rows->scan;
    launch_t launch;
    launch_init(&launch, needs_f64(scan) ? MODULE_scan_f64 : MODULE_scan);
    set_totals(&launch, scan);
    uint32_t *constants = launch.key.constants;
    constants[CONSTANT_TYPES] = scan->result.type;
    constants[CONSTANT_LANES] = (uint32_t)rows->lanes;
    constants[CONSTANT_UNROLL] = (uint32_t)rows->vectors;
    constants[CONSTANT_MODES + 1] =
        is_aligned(scan, rows->lanes) && count % rows->lanes == 0 ? MODE_ALIGNED : MODE_SHIFTED;
    if (scan->length < scan->source.len)
        constants[CONSTANT_VARIANT] = HAS_ROWS | (scan->length < rows->tile ? ROWS_ARE_SHORT : 0) |
                                      (scan->length % rows->lanes != 0 ? ROWS_CUT_VECTORS : 0);

    launch.word_count = WORD_ITEMS;
    launch_array(&launch, array_part(scan->result, start, count), true);
    launch_array(&launch, array_part(scan->source, start, count), false);
    launch_pair(&launch, rows->states.allocation ? (int64_t)array_address(rows->states) +
                                                       start / rows->tile * 2 * total_bytes(scan)
                                                 : 0);
    if (rows->states.allocation)
        launch_use(&launch, array_region(rows->states), true, 0);
    /* The kernel counts columns in 31 bits: of a longer row it needs to know only the next start.
     */
    const int64_t length = MIN(scan->length, INT32_MAX),
                  ahead = (scan->length - start % scan->length) % scan->length;
    launch_word(&launch, count);
    launch_word(&launch, length);
    launch_word(&launch, (length - MIN(ahead, length - 1)) % length);
    launch_word(&launch, start > 0);
    launch_word(&launch, scan->is_exclusive);
    launch_word(&launch, is_software(gpu) ? 1 : POLLS);
    return launch_groups(gpu, &launch, rows->threads, count, rows->tile);
}

/* Of a large group. */
static uint64_t shared_bytes(const scan_t *scan, int64_t vectors) {
    return (uint64_t)((vectors + 2) * total_bytes(scan) * 2 * GROUP_THREADS) + VECTOR_BYTES;
}

/* For each thread. Larger tiles look back less often, but take longer to compile. */
static int64_t choose_vectors(const gpu_t *gpu, const scan_t *scan) {
    if (is_software(gpu))
        return FEW_VECTORS;
    if (scan->source.len >= LONG_SCAN && total_bytes(scan) == sizeof(uint32_t) &&
        type_size(scan->source.type) == sizeof(uint32_t))
        return 16;
    return total_bytes(scan) == VECTOR_BYTES ? 4 : 8;
}

static rows_t plan_tiles(const gpu_t *gpu, const scan_t *scan, int64_t vectors) {
    rows_t rows = {scan, .lanes = most_lanes(scan, 32), .vectors = vectors};
    rows.lanes = is_software(gpu) ? MIN(rows.lanes, 2) : rows.lanes;
    rows.threads = large_group(gpu, shared_bytes(scan, rows.vectors));
    rows.tile = rows.threads * rows.vectors * rows.lanes;
    return rows;
}

/* Small work takes small tiles, unless one large tile would spare it the looking back. */
static rows_t plan_rows(const gpu_t *gpu, const scan_t *scan) {
    const int64_t len = scan->source.len;
    const rows_t least = plan_tiles(gpu, scan, FEW_VECTORS);
    const rows_t usual = plan_tiles(gpu, scan, choose_vectors(gpu, scan));
    return is_small_work(len) && (len <= least.tile || len > usual.tile) ? least : usual;
}

static devbuf_status_t scan_rows(gpu_t *gpu, const scan_t *scan) {
    const int64_t len = scan->source.len, bytes = total_bytes(scan);
    rows_t rows = plan_rows(gpu, scan);
    const int64_t tiles = (len - 1) / rows.tile + 1,
                  step = rows.tile * (is_software(gpu) ? SOFTWARE_TILES : UINT16_MAX);

    workspace_t workspace = {.backend = &gpu->backend};
    rows.states = workspace_take(&workspace, DEVBUF_U32, tiles > 1 ? tiles * bytes / 2 : 0);
    devbuf_status_t status =
        rows.states.allocation ? clear_array(gpu, rows.states) : workspace.status;
    for (int64_t start = 0, count; start < len && status == DEVBUF_OK; start += count) {
        count = MIN(step, len - start);
        /* An end within a vector would slow down every tile of its dispatch. */
        if (count % rows.lanes != 0 && count > FEW_TILES * rows.tile)
            count -= count % rows.tile;
        status = scan_tiles(gpu, &rows, start, count);
    }
    return workspace_end(&workspace, status);
}

devbuf_status_t scan_counts(backend_t *backend, array_t places, array_t counts, int64_t length) {
    const scan_t scan = {DEVBUF_REDUCE_SUM,   {.type = DEVBUF_U32}, places, counts, length, 1,
                         .is_exclusive = true};
    return scan_rows(gpu_of(backend), &scan);
}

/* ---- Columns ---- */

enum {
    COLUMN_ROWS = 8, /* loads that a thread has under way */
    MIN_WIDTH =
        16, /* vectors side by side: two cache lines, a seventh faster than one on an H200 */
    MAX_PIECE = 1 << 30,
};

typedef struct {
    gpu_t *gpu;
    const scan_t *scan;
    int64_t lanes;
} columns_t;

static devbuf_status_t scan_some_columns(void *context, const loop_t *piece) {
    const columns_t *columns = context;
    const scan_t *scan = columns->scan;
    const int64_t threads = large_group(columns->gpu, 0), items = loop_elements(piece);
    const int64_t slices =
        MIN(INT64_C(1) << log2_floor(divide_up((uint64_t)scan->length, COLUMN_ROWS)),
            threads / MIN_WIDTH);
    launch_t launch;
    launch_describe(&launch, needs_f64(scan) ? MODULE_scan_columns_f64 : MODULE_scan_columns,
                    piece);
    set_totals(&launch, scan);
    launch.key.constants[CONSTANT_LANES] = (uint32_t)columns->lanes;
    launch.key.constants[CONSTANT_UNROLL] = is_software(columns->gpu) ? 2 : COLUMN_ROWS;
    launch.key.constants[CONSTANT_VARIANT] = (uint32_t)slices;
    launch.words[WORD_ITEMS] = (uint32_t)items;
    launch_pair(&launch, scan->inner);
    launch_word(&launch, scan->length);
    launch_word(&launch, scan->is_exclusive);
    launch_use(&launch, array_region(scan->result), true, array_region(scan->result).bytes);
    launch_use(&launch, array_region(scan->source), false, array_region(scan->source).bytes);
    return launch_groups(columns->gpu, &launch, threads, items, threads / slices);
}

devbuf_status_t run_scan(backend_t *backend, const scan_t *scan) {
    if (scan->inner == 1)
        return scan_rows(gpu_of(backend), scan);
    int64_t lanes = most_lanes(scan, VECTOR_BYTES);
    lanes = is_software(gpu_of(backend)) ? MIN(lanes, 2) : lanes;
    while (lanes > 1 && (scan->inner % lanes != 0 || !is_aligned(scan, lanes)))
        lanes /= 2;
    const int64_t plane = scan->length * scan->inner;
    const array_t to = scan->result, from = scan->source;
    const loop_t loop = {2,
                         2,
                         {scan->inner / lanes, from.len / plane},
                         {{to.allocation, to.offset, to.type, {lanes, plane}},
                          {from.allocation, from.offset, from.type, {lanes, plane}}}};
    return launch_for_pieces(&loop, MAX_PIECE, scan_some_columns,
                             &(columns_t){gpu_of(backend), scan, lanes});
}

/* ---- Segments ---- */

enum { FAN = 32 }; /* as in segments.comp */

/* One level of the tree or, with offsets, the results. */
typedef struct {
    gpu_t *gpu;
    const scan_t *scan;
    array_t written, source, nodes, offsets;
} level_t;

static devbuf_status_t total_piece(void *context, const loop_t *piece) {
    const level_t *level = context;
    launch_t launch;
    launch_describe(&launch, needs_f64(level->scan) ? MODULE_segments_f64 : MODULE_segments, piece);
    set_totals(&launch, level->scan);
    launch.key.constants[CONSTANT_TYPES + 2] =
        level->offsets.allocation ? level->offsets.type : DEVBUF_I64;
    launch.key.constants[CONSTANT_VARIANT] = !level->offsets.allocation;
    launch.words[WORD_ITEMS] = (uint32_t)loop_elements(piece);
    launch_use_operand(&launch, piece, 0, true);
    launch_array(&launch, level->source, false);
    launch_array(&launch, level->nodes, false);
    launch_array(&launch, level->offsets, false);
    launch_pair(&launch, level->scan->length);
    launch_pair(&launch, level->scan->inner);
    return launch_groups(level->gpu, &launch, GROUP_THREADS, loop_elements(piece), GROUP_THREADS);
}

static devbuf_status_t total_level(level_t *level) {
    const array_t to = level->written;
    const int64_t inner = level->scan->inner;
    const loop_t loop = {2,
                         3,
                         {inner, to.len / inner},
                         {{to.allocation, to.offset, to.type, {1, inner}},
                          {NULL, 0, DEVBUF_U8, {1, 0}},
                          {NULL, 0, DEVBUF_U8, {0, 1}}}};
    return launch_for_pieces(&loop, MAX_PIECE, total_piece, level);
}

static devbuf_status_t total_by_tree(gpu_t *gpu, const scan_t *scan, array_t nodes) {
    level_t level = {gpu, scan, .source = scan->source};
    for (int64_t rows = scan->length / FAN, start = 0; rows > 0;
         start += rows * scan->inner, rows /= FAN) {
        level.written = array_part(nodes, start, rows * scan->inner);
        TRY(total_level(&level));
        level = (level_t){gpu, scan, .nodes = level.written};
    }
    return total_level(&(level_t){gpu, scan, scan->result, scan->source, nodes, scan->offsets});
}

devbuf_status_t run_segments(backend_t *backend, const scan_t *scan) {
    workspace_t workspace = {.backend = backend};
    const array_t nodes = workspace_take(&workspace, type_of_size((uint64_t)total_bytes(scan)),
                                         scan->length / (FAN - 1) * scan->inner);
    TRY(workspace.status);
    return workspace_end(&workspace, total_by_tree(gpu_of(backend), scan, nodes));
}
