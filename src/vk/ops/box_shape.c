#include "vk/ops/box_shape.h"

#include "base/types.h"
#include "formula_interface.h"
#include "vk/ops/arrays.h"
#include "vk/ops/items.h"

#include <math.h>

enum {
    SOFTWARE_CAPACITY = 2 * GROUP_THREADS, /* small, so that tests have many boxes */
    /* The code repeats for each element that a thread holds, so a longer formula gets smaller
     * boxes, and one that is longer still gets none. */
    MOST_THREAD_STEPS = 384,
    STEPS_PER_FUNCTION_STEP = 4,
    LEAST_HELD_VECTORS = 3,
    MOST_STEPS = 16,
    /* A source whose rows are this long, or are whole vectors, is read well enough row by row. */
    LONG_ROW_BYTES = 64,
    /* Pixels no further apart than this, in elements, are reordered in registers. */
    NEAR_PIXELS = 8,
};

/* What a box costs, counted in the bytes that it could load meanwhile. These are a fit to the times
 * of some thousands of boxes on an H100; a third more or less of any one changes little. */
enum {
    SLOT_COST = 2,    /* used or not */
    VECTOR_COST = 36, /* of the output */
    PICK_COST = 2,    /* for one element of a strided source */
    /* Picking takes as long as if the output had this many more runs: threads that have to share a
     * run crowd into few banks of shared memory. */
    CROWDING_RUNS = 2,
    WHOLE_RUN_COST = 24,
    CUT_LOAD_COST = 56, /* for a run that ends within sectors */
    CUT_STORE_COST = 270,
};

void rank_axis(axes_t *order, size_t axis, const int64_t *keys) {
    size_t at = order->count++;
    for (; at > 0 && keys[order->axes[at - 1]] > keys[axis]; at--)
        order->axes[at] = order->axes[at - 1];
    order->axes[at] = axis;
}

/* The axes along which an operand moves, from its shortest step to its longest. */
static axes_t axes_of(const loop_t *loop, size_t operand) {
    axes_t order = {0};
    int64_t steps[BOX_MAX_RANK];
    for (size_t axis = 0; axis < loop->rank; axis++) {
        steps[axis] = magnitude(loop->operands[operand].strides[axis]);
        if (steps[axis] != 0 && loop->extents[axis] > 1)
            rank_axis(&order, axis, steps);
    }
    return order;
}

static int64_t size_of(const loop_t *loop, size_t operand) {
    return (int64_t)type_size(loop->operands[operand].type);
}

/* ---- Which loops get boxes ---- */

/* Whether following the output would leave the source's own order after only a few bytes. One
 * that repeats an element for a sector of each row is read well enough. */
static bool lies_across(const loop_t *loop, size_t source) {
    const axes_t own = axes_of(loop, source), output = axes_of(loop, 0);
    const int64_t *strides = loop->operands[source].strides, size = size_of(loop, source);
    if (strides[0] == 0 && loop->extents[0] * size >= SECTOR_BYTES)
        return false;
    for (size_t i = 0, next = 0; i < output.count && next < own.count; i++) {
        if (output.axes[i] == own.axes[next]) {
            next++;
        } else if (strides[output.axes[i]] != 0) {
            const int64_t bytes = magnitude(strides[own.axes[next]]) * size;
            return bytes < LONG_ROW_BYTES && bytes % VECTOR_BYTES != 0;
        }
    }
    return false;
}

/* Runs are loaded as the aligned vectors that hold them. */
static bool can_be_staged(const loop_t *loop, size_t source) {
    if (!loop->operands[source].allocation)
        return false;
    const region_t region = loop_region(loop, source);
    const uint64_t start = region.allocation->address + region.offset;
    return operand_has_room(loop, source) ||
           region_has_room(region, start % VECTOR_BYTES, -(start + region.bytes) % VECTOR_BYTES);
}

bool suits_boxes(const gpu_t *gpu, const formula_t *formula, const loop_t *loop) {
    if (loop->rank > BOX_MAX_RANK || loop->operand_count > LOOP_MAX_OPERANDS ||
        loop->operands[0].strides[0] != 1 || formula->output_count > 1 || formula->rounds > 0 ||
        formula->body || formula->step_count > MOST_STEPS ||
        !is_large_work(gpu, loop_elements(loop)))
        return false;
    loop_t pixels;
    memcpy(&pixels, loop, loop_bytes(loop->operand_count));
    const items_t items = choose_items(&pixels, formula, UINT32_MAX);
    bool suits_channels = items.channels > 1 && (int64_t)items.lanes * size_of(loop, 0) > 1 &&
                          pixels.extents[0] * size_of(loop, 0) >= LONG_ROW_BYTES;
    bool is_needed = false;
    for (size_t i = 1; i < loop->operand_count; i++) {
        if (!can_be_staged(loop, i))
            return false;
        if (lies_across(loop, i)) {
            is_needed = true;
            suits_channels &= magnitude(pixels.operands[i].strides[0]) <= NEAR_PIXELS;
        }
    }
    return is_needed && !suits_channels;
}

/* ---- What a shape comes to ---- */

int64_t boxes_along(const box_t *box, const box_shape_t *shape, size_t axis) {
    const int32_t beyond = (int32_t)(box->loop->extents[axis] - shape->extents[axis]);
    return beyond == 0 ? 1 : (beyond - 1) / (int32_t)box_step(shape, axis) + 2;
}

static runs_t runs_of(const box_t *box, const box_shape_t *shape, size_t operand) {
    const axes_t *order = &box->orders[operand];
    runs_t runs = {.count = 1, .bytes = size_of(box->loop, operand)};
    int64_t start = (int64_t)operand_address(&box->loop->operands[operand]), steps = SECTOR_BYTES;
    for (size_t i = 0; i < order->count; i++) {
        const size_t axis = order->axes[i];
        const int64_t stride = box->strides[operand][axis], extent = shape->extents[axis];
        const int64_t last = box->loop->extents[axis] - extent;
        if (i == runs.inner &&
            (operand == 0 ? stride == runs.bytes : magnitude(stride) < runs.bytes + VECTOR_BYTES)) {
            runs.bytes += (extent - 1) * magnitude(stride);
            start += (extent - 1) * MIN(stride, 0);
            runs.inner++;
        } else {
            runs.count *= extent;
            steps |= stride;
        }
        steps |= last > 0 ? last * stride | box_step(shape, axis) * stride : 0;
    }
    runs.alignment = (int64_t)lowest_bit((uint64_t)(steps | start));
    return runs;
}

static bool has_whole_sectors(const runs_t *runs) {
    return runs->alignment == SECTOR_BYTES && runs->bytes % SECTOR_BYTES == 0;
}

/* Enough that no other run shares a vector with it. */
static int64_t padded_bytes(const runs_t *runs) {
    return runs->bytes + MAX(VECTOR_BYTES - runs->alignment, 0);
}

/* Each stride stays the same modulo a vector. An even number of vectors would crowd the runs into
 * few banks of shared memory. */
int64_t lay_on_stage(const box_t *box, const box_shape_t *shape, size_t source, int64_t *strides) {
    const axes_t *order = &box->orders[source];
    int64_t span = padded_bytes(&shape->runs[source]);
    for (size_t i = 0; i < order->count; i++) {
        const size_t axis = order->axes[i];
        strides[axis] = box->strides[source][axis];
        if (i < shape->runs[source].inner)
            continue;
        strides[axis] = span + ((strides[axis] - span) & (VECTOR_BYTES - 1));
        strides[axis] += strides[axis] % (INT64_C(2) * VECTOR_BYTES) == 0 ? VECTOR_BYTES : 0;
        span += (shape->extents[axis] - 1) * strides[axis];
    }
    return span;
}

int64_t place_slots(const box_t *box, const box_shape_t *shape) {
    return (shape->runs[0].vectors * (int64_t)sizeof(uint16_t) - 1) / size_of(box->loop, 0) + 1;
}

static void stage_output(const box_t *box, box_shape_t *shape) {
    runs_t *runs = shape->runs;
    *runs = runs_of(box, shape, 0);
    runs->vectors = (runs->bytes - 1) / VECTOR_BYTES + 1;
    runs->slots = runs->count * (runs->vectors | 1) + 1; /* a shifted load reads one further */
    runs->mode = has_whole_sectors(runs) ? MODE_ALIGNED : MODE_SHIFTED;
    shape->cut = box->orders[0].axes[runs->inner - 1];
    shape->table_slots = ((int64_t)box->loop->operand_count * (FIELD_COUNT + runs->count) + 3) / 4;
}

static uint32_t source_mode(const box_t *box, const box_shape_t *shape, size_t source) {
    bool is_repeated = true, is_dense = size_of(box->loop, source) == size_of(box->loop, 0);
    for (size_t i = 0; i < shape->runs[0].inner; i++) {
        const size_t axis = box->orders[0].axes[i];
        const int64_t stride = box->strides[source][axis];
        is_repeated &= shape->extents[axis] == 1 || stride == 0;
        is_dense &= shape->extents[axis] == 1 || stride == box->strides[0][axis];
    }
    return is_repeated ? MODE_REPEATED : is_dense ? MODE_SHIFTED : MODE_STRIDED;
}

static void stage_source(const box_t *box, box_shape_t *shape, size_t source) {
    /* For the two shifts of its start, for rounding up, and for a shifted load at its end. */
    enum { SPARE_SLOTS = 4 };
    runs_t *runs = &shape->runs[source];
    int64_t strides[BOX_MAX_RANK];
    *runs = runs_of(box, shape, source);
    runs->vectors = (padded_bytes(runs) - 1) / VECTOR_BYTES + 1;
    runs->slots = lay_on_stage(box, shape, source, strides) / VECTOR_BYTES + SPARE_SLOTS;
    runs->mode = source_mode(box, shape, source);
    shape->table_slots += (runs->count + 1) / 2;
    shape->table_slots += runs->mode == MODE_STRIDED ? place_slots(box, shape) : 0;
}

/* Offsets in the tables have 32 bits, and a thread holds only so many vectors. */
static bool fits(const box_t *box, const box_shape_t *shape) {
    bool does_fit = shape->slots <= box->capacity;
    for (size_t i = 0; i < box->loop->operand_count; i++) {
        int64_t reach = 0;
        for (size_t axis = 0; axis < box->loop->rank; axis++)
            reach += (shape->extents[axis] - 1) * magnitude(box->strides[i][axis]);
        does_fit &= reach < LAUNCH_SPAN_LIMIT &&
                    shape->runs[i].count * shape->runs[i].vectors <= box->capacity;
    }
    return does_fit;
}

/* Works out all that follows from the extents and the overlap. What does not fit a group costs
 * INT64_MAX. */
static void weigh(const box_t *box, box_shape_t *shape) {
    const runs_t *output = shape->runs;
    stage_output(box, shape);
    const int64_t picks =
        (output->count + CROWDING_RUNS) * output->vectors * VECTOR_BYTES / size_of(box->loop, 0);
    int64_t each = box->capacity * SLOT_COST +
                   output->count * (output->vectors * VECTOR_COST + WHOLE_RUN_COST);
    int64_t source_slots = 0;
    for (size_t i = 1; i < box->loop->operand_count; i++) {
        const runs_t *runs = &shape->runs[i];
        stage_source(box, shape, i);
        source_slots += runs->slots;
        each += runs->count *
                (runs->bytes + (has_whole_sectors(runs) ? WHOLE_RUN_COST : CUT_LOAD_COST));
        each += runs->mode == MODE_STRIDED ? picks * PICK_COST : 0;
    }
    shape->slots = shape->table_slots + MAX(source_slots, output->slots);
    shape->cost = INT64_MAX;
    if (!fits(box, shape))
        return;
    shape->count = 1;
    for (size_t axis = 0; axis < box->loop->rank; axis++)
        shape->count *= boxes_along(box, shape, axis);
    const int64_t joined = shape->overlap > 0 ? boxes_along(box, shape, shape->cut) : 1;
    const int64_t cut_runs = has_whole_sectors(output) ? 0 : shape->count / joined * output->count;
    shape->cost = shape->count * each + cut_runs * CUT_STORE_COST;
}

/* ---- Choosing ---- */

static void keep_cheaper(box_shape_t *best, const box_shape_t *shape) {
    if (shape->cost < best->cost)
        *best = *shape;
}

/* Tries the box's shape with one extent changed, without an overlap and with one. */
static void try_extent(const box_t *box, size_t axis, int64_t extent, box_shape_t *best) {
    box_shape_t shape = box->shape;
    shape.extents[axis] = extent;
    shape.overlap = 0;
    weigh(box, &shape);
    keep_cheaper(best, &shape);
    const int64_t cut_extent = shape.extents[shape.cut];
    shape.overlap = (SECTOR_BYTES - 1) / box->strides[0][shape.cut] + 1;
    if (shape.cost < INT64_MAX && !box->is_in_place && !has_whole_sectors(shape.runs) &&
        cut_extent >= 2 * shape.overlap && cut_extent < box->loop->extents[shape.cut]) {
        weigh(box, &shape);
        keep_cheaper(best, &shape);
    }
}

/* Tries the extents near `wanted` that cut an axis well: the one that wastes the least, and a round
 * one, which keeps aligned runs aligned. In place no position may be computed twice, so it is the
 * next that divides the axis. */
static box_shape_t resized(const box_t *box, size_t axis, int64_t wanted) {
    enum { ROUND_BITS = 2, FURTHEST_DIVISOR = 16 /* times what is wanted */ };
    const int64_t whole = box->loop->extents[axis];
    box_shape_t best = {.cost = INT64_MAX};
    if (3 * wanted >= 2 * whole) {
        try_extent(box, axis, whole, &best);
    } else if (box->is_in_place) {
        int64_t extent = wanted;
        while (whole % extent != 0 && extent < FURTHEST_DIVISOR * wanted)
            extent++;
        if (whole % extent == 0)
            try_extent(box, axis, extent, &best);
    } else {
        const int64_t even = (whole - 1) / ((whole - 1) / wanted + 1) + 1;
        const int64_t grain = MAX(INT64_C(1) << log2_floor((uint64_t)wanted) >> ROUND_BITS, 1);
        try_extent(box, axis, even, &best);
        if (wanted - wanted % grain != even)
            try_extent(box, axis, wanted - wanted % grain, &best);
    }
    return best;
}

/* Lengthens by about one part in `parts` the axis that saves the most for its growth. False if none
 * saves any. */
static bool grow(box_t *box, int64_t parts) {
    box_shape_t best = box->shape;
    float most = 0;
    for (size_t axis = 0; axis < box->loop->rank; axis++) {
        const int64_t extent = box->shape.extents[axis];
        if (extent == box->loop->extents[axis])
            continue;
        const box_shape_t shape = resized(box, axis, extent + (extent - 1) / parts + 1);
        if (shape.cost >= box->shape.cost || shape.extents[axis] <= extent)
            continue;
        const float saved = logf((float)box->shape.cost / (float)shape.cost) /
                            logf((float)shape.extents[axis] / (float)extent);
        if (saved > most) {
            most = saved;
            best = shape;
        }
    }
    box->shape = best;
    return most > 0;
}

static int64_t choose_capacity(const gpu_t *gpu, const formula_t *formula, const loop_t *loop) {
    const size_t room = gpu->capabilities.properties.limits.maxComputeSharedMemorySize;
    const size_t vector_steps = VECTOR_BYTES / type_size(loop->operands[0].type) *
                                formula->step_count *
                                (formula_has_function(formula) ? STEPS_PER_FUNCTION_STEP : 1);
    const size_t held =
        MIN(MAX(MOST_THREAD_STEPS / vector_steps, LEAST_HELD_VECTORS), MOST_BOX_VECTORS);
    const size_t fitting = MIN(held, room / VECTOR_BYTES / GROUP_THREADS);
    return is_software(gpu) ? SOFTWARE_CAPACITY : (int64_t)fitting * GROUP_THREADS;
}

bool plan_box(const gpu_t *gpu, const formula_t *formula, const loop_t *loop, box_t *box) {
    enum { FINEST_PARTS = 4, SLOTS_PER_USED = 4 };
    if (loop->operands[0].strides[0] != 1 || loop->extents[0] == 1) /* as a piece may be */
        return false;
    *box = (box_t){loop, .capacity = choose_capacity(gpu, formula, loop)};
    for (size_t i = 0; i < loop->operand_count; i++) {
        const operand_t *operand = &loop->operands[i];
        for (size_t axis = 0; axis < loop->rank; axis++) {
            box->strides[i][axis] = operand->strides[axis] * size_of(loop, i);
            box->shape.extents[axis] = 1;
        }
        box->orders[i] = axes_of(loop, i);
        box->is_in_place |= i > 0 && operand_address(operand) == operand_address(loop->operands);
    }
    weigh(box, &box->shape);
    for (int64_t parts = 1; parts <= FINEST_PARTS;)
        parts *= grow(box, parts) ? 1 : 2;
    return box->shape.runs[0].bytes >= SECTOR_BYTES &&
           box->shape.slots * SLOTS_PER_USED >= box->capacity;
}
