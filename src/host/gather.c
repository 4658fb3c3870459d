/* Gather and scatter. How a scatter is cut depends on its shape alone, so every operation repeats.
 */
#include "host/gather.h"

#include "backend/order.h"
#include "backend/workspace.h"
#include "base/error.h"
#include "host/indices.h"
#include "host/kernels/move.h"
#include "host/kernels/template.h"
#include "host/ranges.h"
#include "host/runs.h"

enum {
    /* Of the plain operand. Less is moved before another thread could have joined. */
    TASK_BYTES = 128 << 10,
    /* A dense row of up to this many bytes moves as one element. */
    SHORT_ROW_BYTES = 1024,
    /* A sum into a vector is cut into parts, each with a copy of that to clear and to add. */
    MOST_PARTS = 16,
    ELEMENTS_PER_PLACE = 4, /* of a copy; with fewer it would not pay */
    /* A place that all the samples of a run share is taken to be common in it. */
    SAMPLED_RUN = 32,
    SAMPLE_GAP = 6,
};

/* A run of the loop's innermost axis, in bytes. */
typedef struct {
    uint8_t *plain, *indexed_base;
    const uint8_t *indices;
    int64_t indexed_offset, plain_step, indexed_step, index_step, count;
    devbuf_type_t index_type;
    int64_t extent, byte_stride;
    devbuf_bounds_t bounds;
} row_t;

TEMPLATE int64_t bounded(const row_t *row, const uint8_t *at, int64_t index) {
    if (row->bounds == DEVBUF_BOUNDS_CLAMP)
        return index < 0 ? 0 : row->extent - 1;
    if (row->bounds != DEVBUF_BOUNDS_WRAP)
        return -1;
    if (row->index_type == DEVBUF_U64)
        return (int64_t)(load_bits(at, 0, sizeof(uint64_t)) % (uint64_t)row->extent);
    return index < 0 ? row->extent - 1 - ~index % row->extent : index % row->extent;
}

/* Where element i of the row is in the indexed operand; false if it is skipped. */
TEMPLATE bool find_offset(const row_t *row, int64_t i, int64_t *offset) {
    const uint8_t *at = row->indices + i * row->index_step;
    int64_t index = __builtin_expect(row->index_type == DEVBUF_I64, true)
                        ? *(const int64_t *)(const void *)at
                        : load_index(at, row->index_type);
    if (__builtin_expect((uint64_t)index >= (uint64_t)row->extent, false))
        index = bounded(row, at, index);
    *offset = row->indexed_offset + i * row->indexed_step + index * row->byte_stride;
    return index >= 0;
}

typedef void row_visitor_t(const gather_t *gather, row_t row);

/* NOLINTNEXTLINE(readability-non-const-parameter): a scatter writes through the row */
static void visit_rows(const gather_t *gather, uint8_t *indexed_base, int64_t position, int64_t end,
                       row_visitor_t *visit) {
    const operand_t *operands = gather->loop.operands;
    int64_t steps[GATHER_INDEX + 1];
    for (size_t i = 0; i < COUNT_OF(steps); i++)
        steps[i] = operands[i].strides[0] * (int64_t)type_size(operands[i].type);
    for (int64_t count; position < end; position += count) {
        int64_t offsets[LOOP_MAX_OPERANDS] = {0};
        count = loop_find_run(&gather->loop, 1, position, offsets);
        count = MIN(count, end - position);
        visit(gather,
              (row_t){operands[GATHER_PLAIN].allocation->host + offsets[GATHER_PLAIN], indexed_base,
                      operands[GATHER_INDEX].allocation->host + offsets[GATHER_INDEX],
                      offsets[GATHER_INDEXED], steps[GATHER_PLAIN], steps[GATHER_INDEXED],
                      steps[GATHER_INDEX], count, operands[GATHER_INDEX].type, gather->extent,
                      gather->byte_stride, gather->bounds});
    }
}

static int64_t element_size(const gather_t *gather) {
    return (int64_t)type_size(gather->loop.operands[GATHER_PLAIN].type);
}

/* ---- Moving ---- */

/* Moves for as long as the indices are valid, and says how long that was. */
TEMPLATE int64_t move_valid(size_t size, devbuf_type_t index_type, const row_t row, bool scatters) {
    uint8_t *first = row.indexed_base + row.indexed_offset;
#pragma GCC unroll 4
    for (int64_t i = 0; i < row.count; i++) {
        const int64_t index = load_index(row.indices + i * row.index_step, index_type);
        if ((uint64_t)index >= (uint64_t)row.extent)
            return i;
        uint8_t *sides[] = {row.plain + i * row.plain_step,
                            first + (i * row.indexed_step + index * row.byte_stride)};
        memcpy(sides[scatters], sides[!scatters], size);
    }
    return row.count;
}

TEMPLATE void move_elements(size_t size, const row_t *row, bool scatters) {
    int64_t done = 0;
    if (row->index_type == DEVBUF_I32)
        done = move_valid(size, DEVBUF_I32, *row, scatters);
    else if (row->index_type == DEVBUF_I64)
        done = move_valid(size, DEVBUF_I64, *row, scatters);
    for (int64_t i = done, offset; i < row->count; i++) {
        uint8_t *plain = row->plain + i * row->plain_step;
        if (!find_offset(row, i, &offset)) {
            if (!scatters && row->bounds == DEVBUF_BOUNDS_SKIP)
                memset(plain, 0, size);
        } else if (scatters) {
            memcpy(row->indexed_base + offset, plain, size);
        } else {
            memcpy(plain, row->indexed_base + offset, size);
        }
    }
}

TEMPLATE void move_items(int64_t size, const row_t *row, bool scatters) {
    switch (size) {
    case 1: move_elements(1, row, scatters); break;
    case 2: move_elements(2, row, scatters); break;
    case 3: move_elements(3, row, scatters); break;
    case 4: move_elements(4, row, scatters); break;
    case 8: move_elements(8, row, scatters); break;
    case 12: move_elements(12, row, scatters); break;
    case 16: move_elements(16, row, scatters); break;
    default: move_elements((size_t)size, row, scatters);
    }
}

TEMPLATE void move_row(int64_t size, const row_t *row, bool scatters) {
    int64_t offset;
    if (row->index_step == 0 && (!scatters || row->indexed_step != 0) &&
        find_offset(row, 0, &offset)) {
        uint8_t *sides[] = {row->plain, row->indexed_base + offset};
        const int64_t strides[] = {row->plain_step / size, row->indexed_step / size};
        mover_of_size(size)(sides[scatters], strides[scatters], sides[!scatters],
                            strides[!scatters], row->count);
        return;
    }
    move_items(size, row, scatters);
}

static void gather_row(const gather_t *gather, row_t row) {
    move_row(element_size(gather), &row, false);
}

static void gather_offsets(const gather_t *gather, row_t row) {
    for (int64_t i = 0, offset; i < row.count; i++)
        store_bits(row.plain + i * row.plain_step, 0, (size_t)element_size(gather),
                   find_offset(&row, i, &offset) ? (uint64_t)offset : UINT64_MAX);
}

static void gather_range(const void *context, int64_t range, int64_t begin, int64_t end) {
    (void)range;
    const gather_t *gather = context;
    const allocation_t *indexed = gather->loop.operands[GATHER_INDEXED].allocation;
    visit_rows(gather, indexed ? indexed->host : NULL, begin, end,
               indexed ? gather_row : gather_offsets);
}

/* A gather whose loop lacks its innermost axis, and whose items are the rows along that. */
typedef struct {
    gather_t gather;
    int64_t item_bytes;
} rows_gather_t;

static void gather_items(const gather_t *gather, row_t row) {
    move_items(((const rows_gather_t *)gather)->item_bytes, &row, false);
}

static void gather_items_in_range(const void *context, int64_t range, int64_t begin, int64_t end) {
    (void)range;
    const gather_t *gather = context;
    visit_rows(gather, gather->loop.operands[GATHER_INDEXED].allocation->host, begin, end,
               gather_items);
}

static bool try_short_rows(const gather_t *gather) {
    const operand_t *operands = gather->loop.operands;
    const int64_t bytes = gather->loop.extents[0] * element_size(gather);
    if (bytes > SHORT_ROW_BYTES || !operands[GATHER_INDEXED].allocation ||
        operands[GATHER_INDEX].strides[0] != 0 || operands[GATHER_PLAIN].strides[0] != 1 ||
        operands[GATHER_INDEXED].strides[0] != 1)
        return false;
    rows_gather_t rows = {*gather, bytes};
    loop_narrow(&rows.gather.loop, 0, 0, 1);
    loop_merge(&rows.gather.loop);
    for_ranges(loop_elements(&rows.gather.loop), TASK_BYTES / bytes, gather_items_in_range, &rows);
    return true;
}

devbuf_status_t host_gather(backend_t *backend, const gather_t *gather) {
    (void)backend;
    if (try_short_rows(gather))
        return DEVBUF_OK;
    for_ranges(loop_elements(&gather->loop), TASK_BYTES / element_size(gather), gather_range,
               gather);
    return DEVBUF_OK;
}

/* ---- Scatter ---- */

static bool adds(devbuf_scatter_op_t op) {
    return op == DEVBUF_SCATTER_ADD || op == DEVBUF_SCATTER_ADD_ANY_ORDER;
}

static void set_row(const gather_t *scatter, row_t row) {
    move_row(element_size(scatter), &row, true);
}

TEMPLATE void add_element(devbuf_type_t type, size_t size, void *place, const void *value) {
    if (type == DEVBUF_F32)
        *(float *)place += *(const float *)value;
    else if (type == DEVBUF_F64)
        *(double *)place += *(const double *)value;
    else
        store_bits(place, 0, size, load_bits(place, 0, size) + load_bits(value, 0, size));
}

TEMPLATE bool find_common(const row_t *row, int64_t first, int64_t end, int64_t *common) {
    if (!find_offset(row, first, common))
        return false;
    for (int64_t i = end - 1, offset; i > first; i -= SAMPLE_GAP)
        if (!find_offset(row, i, &offset) || offset != *common)
            return false;
    return true;
}

/* The sum at `*common`, if that is given, stays in a register. Through memory, each addition of a
 * float would wait four times as long for the one before. */
TEMPLATE void add_run(devbuf_type_t type, size_t size, const row_t *row, int64_t first, int64_t end,
                      const int64_t *common) {
    float narrow = 0;
    double wide = 0;
    void *sum = type == DEVBUF_F32 ? (void *)&narrow : &wide;
    if (common)
        memcpy(sum, row->indexed_base + *common, size);
    for (int64_t i = first, offset; i < end; i++) {
        const uint8_t *value = row->plain + i * row->plain_step;
        if (!find_offset(row, i, &offset))
            continue;
        if (common && offset == *common)
            add_element(type, size, sum, value);
        else
            add_element(type, size, row->indexed_base + offset, value);
    }
    if (common)
        memcpy(row->indexed_base + *common, sum, size);
}

TEMPLATE void add_elements(devbuf_type_t type, size_t size, const row_t *row) {
    int64_t offset;
    if (row->index_step == 0 && row->plain_step == (int64_t)size &&
        row->indexed_step == (int64_t)size) {
        const int64_t bytes = find_offset(row, 0, &offset) ? row->count * (int64_t)size : 0;
        for (int64_t at = 0; at < bytes; at += (int64_t)size)
            add_element(type, size, row->indexed_base + offset + at, row->plain + at);
        return;
    }
    for (int64_t first = 0, common; first < row->count; first += SAMPLED_RUN) {
        const int64_t end = MIN(first + SAMPLED_RUN, row->count);
        if (type != DEVBUF_U64 && find_common(row, first, end, &common))
            add_run(type, size, row, first, end, &common);
        else
            add_run(type, size, row, first, end, NULL);
    }
}

static void add_row(const gather_t *scatter, row_t row) {
    const devbuf_type_t type = scatter->loop.operands[GATHER_PLAIN].type;
    if (type == DEVBUF_F32)
        add_elements(DEVBUF_F32, sizeof(float), &row);
    else if (type == DEVBUF_F64)
        add_elements(DEVBUF_F64, sizeof(double), &row);
    else
        add_elements(DEVBUF_U64, type_size(type), &row);
}

/* As in a reduction, NaN wins both ways and -0 is below +0. */
static void keep_extremes(const gather_t *scatter, row_t row) {
    const order_t order =
        order_of(scatter->loop.operands[GATHER_PLAIN].type, scatter->op == DEVBUF_SCATTER_MIN);
    const uint64_t nan = order.float_sign ? order.mask ^ order.flip : 0;
    for (int64_t i = 0, offset; i < row.count; i++) {
        if (!find_offset(&row, i, &offset))
            continue;
        const uint64_t value = load_bits(row.plain + i * row.plain_step, 0, order.size),
                       key = order_key(&order, value);
        const uint64_t held = order_key_at(&order, row.indexed_base + offset, 0);
        const bool wins =
            key != held ? key > held : order.float_sign && value == (order.flip & order.sign);
        if (order.float_sign ? held != nan && (wins || key == nan) : wins)
            store_bits(row.indexed_base + offset, 0, order.size, value);
    }
}

typedef struct {
    const gather_t *scatter;
    size_t axis;
} share_t;

static void scatter_range(const void *context, int64_t range, int64_t begin, int64_t end) {
    (void)range;
    const share_t *share = context;
    gather_t piece = *share->scatter;
    loop_narrow(&piece.loop, share->axis, begin, end - begin);
    const bool sets = piece.op == DEVBUF_SCATTER_SET || piece.op == DEVBUF_SCATTER_SET_ANY;
    visit_rows(&piece, piece.loop.operands[GATHER_INDEXED].allocation->host, 0,
               loop_elements(&piece.loop),
               sets             ? set_row
               : adds(piece.op) ? add_row
                                : keep_extremes);
}

/* ---- Adding to a vector, in parts ---- */

typedef struct {
    const gather_t *scatter;
    array_t copies;
    int64_t pitch;    /* from one to the next, which shares no cache line with it */
    uint64_t nothing; /* changes no number that it is added to: 0, or for floats -0 */
} parts_t;

static void add_part(const void *context, int64_t part, int64_t begin, int64_t end) {
    const parts_t *parts = context;
    const array_t copy = array_part(parts->copies, part * parts->pitch, parts->scatter->extent);
    const size_t size = type_size(copy.type);
    for (int64_t i = 0; i < copy.len; i++)
        store_bits(array_at(copy, 0), i, size, parts->nothing);
    gather_t piece = *parts->scatter;
    piece.loop.operands[GATHER_INDEXED].offset = 0;
    piece.byte_stride = (int64_t)size;
    visit_rows(&piece, array_at(copy, 0), begin, end, add_row);
}

/* A place that no index names keeps its bits, even those of a signalling NaN. */
static void add_copies(const void *context, int64_t range, int64_t begin, int64_t end) {
    (void)range;
    const parts_t *parts = context;
    const operand_t *vector = &parts->scatter->loop.operands[GATHER_INDEXED];
    const devbuf_type_t type = vector->type;
    const size_t size = type_size(type);
    const int64_t stride = parts->scatter->byte_stride;
    uint8_t *places = vector->allocation->host + vector->offset;
    for (int64_t start = 0; start < parts->copies.len; start += parts->pitch) {
        const uint8_t *copy = array_at(parts->copies, start);
        for (int64_t i = begin; i < end; i++)
            if (load_bits(copy, i, size) != parts->nothing)
                add_element(type, size, places + i * stride, copy + i * (int64_t)size);
    }
}

static int64_t count_parts(const gather_t *scatter) {
    const loop_t *loop = &scatter->loop;
    bool suits = adds(scatter->op);
    for (size_t axis = 0; axis < loop->rank; axis++)
        suits &= loop->operands[GATHER_INDEXED].strides[axis] == 0 || loop->extents[axis] == 1;
    const int64_t elements = loop_elements(loop);
    const int64_t paying =
        MIN(elements / RANGE_ELEMENTS, elements / ELEMENTS_PER_PLACE / scatter->extent);
    return suits ? MIN(paying, MOST_PARTS) : 1;
}

static devbuf_status_t add_in_parts(backend_t *backend, const gather_t *scatter, int64_t count) {
    const devbuf_type_t type = scatter->loop.operands[GATHER_INDEXED].type;
    const int64_t elements = loop_elements(&scatter->loop);
    parts_t parts = {scatter,
                     .pitch = (int64_t)align_up((uint64_t)scatter->extent, 2 * CACHE_LINE_BYTES),
                     .nothing = order_of(type, false).float_sign};
    workspace_t workspace = {.backend = backend};
    parts.copies = workspace_take(&workspace, type, count * parts.pitch);
    TRY(workspace.status);
    for_ranges(elements, count_ranges(elements, count), add_part, &parts);
    for_ranges(scatter->extent, RANGE_ELEMENTS / count, add_copies, &parts);
    return workspace_end(&workspace, DEVBUF_OK);
}

/* ---- The slots ---- */

/* Threads share an axis along which the destination moves, so no two meet at one place. */
devbuf_status_t host_scatter(backend_t *backend, const gather_t *scatter) {
    const int64_t parts = count_parts(scatter);
    if (parts > 1)
        return add_in_parts(backend, scatter, parts);
    const loop_t *loop = &scatter->loop;
    share_t share = {scatter, 0};
    int64_t length = loop->extents[0], most = 1;
    for (size_t axis = 0; axis < loop->rank; axis++) {
        const int64_t extent = loop->extents[axis],
                      step = magnitude(loop->operands[GATHER_INDEXED].strides[axis]) *
                             element_size(scatter);
        if (step == 0)
            continue;
        const int64_t worthwhile = count_ranges(RANGE_ELEMENTS, loop_elements(loop) / extent);
        const int64_t own = range_per_thread(extent, MAX(worthwhile, 2 * CACHE_LINE_BYTES / step));
        if (count_ranges(extent, own) >= most) {
            share.axis = axis;
            length = own;
            most = count_ranges(extent, own);
        }
    }
    for_ranges(loop->extents[share.axis], length, scatter_range, &share);
    return DEVBUF_OK;
}

bool host_can_scatter(const backend_t *backend, devbuf_scatter_op_t op, devbuf_type_t type) {
    (void)backend;
    return !adds(op) || (type_class(type) != CLASS_COMPLEX && type_computed_as(type) == type);
}
