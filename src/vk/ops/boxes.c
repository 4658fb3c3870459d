#include "vk/ops/boxes.h"

#include "base/types.h"
#include "vk/ops/arrays.h"
#include "vk/ops/items.h"
#include "vk/ops/locality.h"

enum {
    /* Less work does not repay the making and sending of the tables. A software device gains
     * nothing either way, and takes small boxes early so that tests reach them. */
    LEAST_ELEMENTS = 1 << 23,
    LEAST_SOFTWARE_ELEMENTS = 1 << 16,
    /* All the shared memory that every device has. */
    STAGE_WORDS = 4096,
    /* Of all its sources, a thread holds at most this many words. That also keeps the tables
     * within the 64 KiB that one Vulkan command can write. */
    MOST_HELD_WORDS = 32,
    /* A capacity is a multiple of this, so that boxes of all shapes share a few pipelines. */
    CAPACITY_STEP = 512,
    /* A source's runs are kept this many times shorter than the output's: a cut sector costs more
     * to write than to read, and sources that are not staged follow the output. */
    OUTPUT_WEIGHT = 2,
    /* The code repeats for each position that a thread holds. */
    MOST_STEPS = 16,
    /* A source whose rows are this long, or are whole vectors, is read well enough row by row. */
    LONG_ROW_BYTES = 64,
    /* Pixels no further apart than this, in elements, are reordered in registers. */
    NEAR_PIXELS = 8,
    LEAST_RUN_BYTES = 16,
    /* Boxes overlap by at most one part in this many of an axis. */
    EXTENT_PER_OVERLAP = 16,
    /* An axis this long is cut at multiples of CUT_STEP, which keeps aligned runs aligned. */
    LONG_AXIS = 512,
    CUT_STEP = 8,
    BANK_BITS = 5,
};

/* The axes along which an operand moves, from its shortest step to its longest. */
typedef struct {
    size_t count, axes[BOX_MAX_RANK];
} axes_t;

static axes_t axes_of(const loop_t *loop, size_t operand) {
    const int64_t *strides = loop->operands[operand].strides;
    axes_t order = {0};
    for (size_t axis = 0; axis < loop->rank; axis++) {
        if (strides[axis] == 0 || loop->extents[axis] == 1)
            continue;
        size_t at = order.count++;
        for (; at > 0 && magnitude(strides[order.axes[at - 1]]) > magnitude(strides[axis]); at--)
            order.axes[at] = order.axes[at - 1];
        order.axes[at] = axis;
    }
    return order;
}

static int64_t step_bytes(const loop_t *loop, size_t operand, size_t axis) {
    const operand_t *walked = &loop->operands[operand];
    return magnitude(walked->strides[axis]) * (int64_t)type_size(walked->type);
}

/* ---- Which sources are staged ---- */

/* Whether following the output would leave the source's own order after only a few bytes. One
 * that repeats an element for a sector of each row is read well enough. */
static bool lies_across(const loop_t *loop, size_t source) {
    const axes_t own = axes_of(loop, source), output = axes_of(loop, 0);
    const operand_t *walked = &loop->operands[source];
    if (walked->strides[0] == 0 &&
        loop->extents[0] * (int64_t)type_size(walked->type) >= SECTOR_BYTES)
        return false;
    for (size_t i = 0, next = 0; i < output.count && next < own.count; i++) {
        if (output.axes[i] == own.axes[next]) {
            next++;
        } else if (walked->strides[output.axes[i]] != 0) {
            const int64_t bytes = step_bytes(loop, source, own.axes[next]);
            return bytes < LONG_ROW_BYTES && bytes % VECTOR_BYTES != 0;
        }
    }
    return false;
}

static bool choose_staged(box_t *box) {
    loop_t pixels = box->loop;
    bool suits_channels = plan_channels(&pixels, 1);
    uint32_t held_words = 0;
    for (size_t i = 0; i < pixels.operand_count; i++) {
        const operand_t *operand = &pixels.operands[i];
        const size_t size = type_size(operand->type);
        if (!operand->allocation || size > sizeof(uint64_t))
            return false;
        if (i == 0)
            continue;
        const uint32_t words = (uint32_t)divide_up(size, sizeof(uint32_t));
        box->is_staged[i] = lies_across(&box->loop, i);
        box->staged_words += box->is_staged[i] ? words : 0;
        suits_channels &= !box->is_staged[i] || magnitude(operand->strides[0]) <= NEAR_PIXELS;
        held_words += words;
    }
    _Static_assert(MOST_HELD_WORDS * GROUP_THREADS <= STAGE_WORDS,
                   "all that is held can be staged");
    const size_t most = (size_t)MOST_HELD_WORDS / MAX(held_words, 1) * GROUP_THREADS;
    box->capacity = most - most % CAPACITY_STEP;
    return box->staged_words > 0 && !suits_channels;
}

/* ---- The shape ---- */

/* The weighted bytes of an operand's runs in a box, and the axis that ends them; or else the rank.
 */
typedef struct {
    int64_t bytes;
    size_t axis;
} run_t;

static run_t run_of(const box_t *box, size_t operand, const axes_t *order) {
    const loop_t *loop = &box->loop;
    int64_t bytes =
        (int64_t)type_size(loop->operands[operand].type) * (operand > 0 ? OUTPUT_WEIGHT : 1);
    for (const size_t *axis = order->axes; axis < order->axes + order->count; axis++) {
        bytes *= box->extents[*axis];
        if (box->extents[*axis] < loop->extents[*axis])
            return (run_t){bytes, *axis};
    }
    return (run_t){INT64_MAX, loop->rank};
}

/* Where boxes overlap, positions are computed twice. That is harmless unless it is in place. */
static bool may_overlap(const loop_t *loop) {
    for (size_t i = 1; i < loop->operand_count; i++)
        if (operand_address(&loop->operands[i]) == operand_address(&loop->operands[0]))
            return false;
    return true;
}

/* To the next extent that cuts the axis well, if there is room for that. */
static bool grow(box_t *box, size_t axis, bool overlaps) {
    const int64_t whole = box->loop.extents[axis];
    const size_t others = box->volume / (size_t)box->extents[axis];
    const int64_t most = MIN((int64_t)(box->capacity / others), whole);
    for (int64_t extent = box->extents[axis] + 1; extent <= most; extent++) {
        if (overlaps && whole >= LONG_AXIS && extent > CUT_STEP && extent % CUT_STEP != 0)
            continue;
        if ((extent - whole % extent) % extent <= (overlaps ? whole / EXTENT_PER_OVERLAP : 0)) {
            box->extents[axis] = extent;
            box->volume = others * (size_t)extent;
            return true;
        }
    }
    return false;
}

/* Lengthens the shortest run, for as long as any can be. False if the box stays poor. */
static bool choose_shape(box_t *box, bool overlaps) {
    const size_t operands = box->loop.operand_count;
    axes_t orders[LOOP_MAX_OPERANDS];
    bool is_growing[LOOP_MAX_OPERANDS];
    for (size_t i = 0; i < operands; i++) {
        orders[i] = axes_of(&box->loop, i);
        is_growing[i] = i == 0 || box->is_staged[i];
    }
    for (;;) {
        run_t shortest = {.bytes = INT64_MAX};
        size_t owner = operands;
        for (size_t i = 0; i < operands; i++) {
            const run_t run = is_growing[i] ? run_of(box, i, &orders[i]) : shortest;
            if (run.bytes < shortest.bytes) {
                shortest = run;
                owner = i;
            }
        }
        if (owner == operands)
            return box->volume * 2 >= box->capacity;
        is_growing[owner] = grow(box, shortest.axis, overlaps);
        if (!is_growing[owner] && shortest.bytes < LEAST_RUN_BYTES)
            return false;
    }
}

static bool is_within_reach(const box_t *box) {
    bool is_near = true;
    for (size_t i = 0; i < box->loop.operand_count; i++) {
        int64_t reach = 0;
        for (size_t axis = 0; axis < box->loop.rank; axis++)
            reach += (box->extents[axis] - 1) * step_bytes(&box->loop, i, axis);
        is_near &= reach < BOX_REACH;
    }
    return is_near;
}

/* Boxes that share the sectors at the ends of their runs then run at about the same time. */
static void number_neighbours_together(box_t *box) {
    for (size_t i = box->loop.operand_count; i-- > 0;) {
        const axes_t order = axes_of(&box->loop, i);
        size_t axis = i == 0 || box->is_staged[i] ? run_of(box, i, &order).axis : 0;
        for (; axis > 1 && axis < box->loop.rank; axis--) {
            const int64_t extent = box->extents[axis];
            box->extents[axis] = box->extents[axis - 1];
            box->extents[axis - 1] = extent;
            loop_swap_axes(&box->loop, axis, axis - 1);
        }
    }
}

bool plan_box(const gpu_t *gpu, const formula_t *formula, const loop_t *loop, box_t *box) {
    if (loop->rank < 2 || loop->rank > BOX_MAX_RANK || loop->operand_count > LOOP_MAX_OPERANDS ||
        formula->output_count > 1 || formula->rounds > 0 || formula->body ||
        formula->step_count > MOST_STEPS ||
        loop_elements(loop) < (is_software(gpu) ? LEAST_SOFTWARE_ELEMENTS : LEAST_ELEMENTS))
        return false;
    *box = (box_t){.volume = 1};
    memcpy(&box->loop, loop, loop_bytes(loop->operand_count));
    for (size_t axis = 0; axis < loop->rank; axis++)
        box->extents[axis] = 1;
    if (!choose_staged(box))
        return false;
    if (is_software(gpu))
        box->capacity = CAPACITY_STEP;
    if (!choose_shape(box, may_overlap(loop)) || !is_within_reach(box))
        return false;
    box->capacity = (size_t)divide_up(box->volume, CAPACITY_STEP) * CAPACITY_STEP;
    number_neighbours_together(box);
    return true;
}

/* A box is at least half full, and overlaps less than double the count. */
int64_t most_boxed_elements(const gpu_t *gpu, const formula_t *formula, const loop_t *loop) {
    box_t box;
    if (!plan_box(gpu, formula, loop, &box))
        return 0;
    return MIN((int64_t)gpu->backend.info.max_groups[0] * (int64_t)box.capacity / 4,
               LAUNCH_SPAN_LIMIT);
}

/* ---- The tables ---- */

size_t box_words(const box_t *box) {
    size_t tables = 0;
    for (size_t i = 0; i < box->loop.operand_count; i++)
        tables += box->is_staged[i] ? 2 : 1;
    return 2 * box->loop.rank + tables * box->capacity;
}

/* Entries beyond the box's positions repeat the first. */
static void tabulate(const box_t *box, const axes_t *order, const int64_t *strides, size_t unit,
                     uint32_t first, uint32_t *table) {
    for (size_t at = 0; at < box->capacity; at++)
        table[at] = first;
    size_t count = 1;
    for (const size_t *axis = order->axes; axis < order->axes + order->count; axis++) {
        const size_t extent = (size_t)box->extents[*axis];
        const uint32_t stride = (uint32_t)strides[*axis] * (uint32_t)unit;
        for (size_t at = count; at < count * extent; at++)
            table[at] = table[at - count] + stride;
        count *= extent;
    }
}

static void tabulate_offsets(const box_t *box, size_t operand, const axes_t *order,
                             uint32_t *table) {
    const operand_t *walked = &box->loop.operands[operand];
    tabulate(box, order, walked->strides, type_size(walked->type), BOX_REACH, table);
}

/* Neighbouring threads read places a pitch apart. Where that is even they would share banks, so the
 * low bits that they have in common are mixed with higher ones in which they differ. This only
 * exchanges loads between the threads of one subgroup. */
static void spread_over_banks(const box_t *box, uint32_t *offsets, uint32_t *places) {
    const unsigned common = places[1] ? log2_floor(places[1] & -places[1]) : 0;
    const unsigned shift = MAX(common, BANK_BITS);
    const uint32_t mask = (1U << MIN(common, BANK_BITS)) - 1;
    for (uint32_t at = 0; mask != 0 && at < box->capacity; at++) {
        const uint32_t other = at ^ (at >> shift & mask), offset = offsets[at];
        if (other > at) {
            offsets[at] = offsets[other];
            offsets[other] = offset;
        }
        places[at] ^= places[at] >> shift & mask;
    }
}

static void tabulate_staged(const box_t *box, size_t source, const axes_t *output,
                            uint32_t *tables) {
    const axes_t own = axes_of(&box->loop, source);
    int64_t pitches[BOX_MAX_RANK] = {0}, pitch = 1;
    for (const size_t *axis = own.axes; axis < own.axes + own.count; axis++) {
        pitches[*axis] = pitch;
        pitch *= box->extents[*axis];
    }
    tabulate_offsets(box, source, &own, tables);
    tabulate(box, output, pitches, 1, 0, tables + box->capacity);
    spread_over_banks(box, tables, tables + box->capacity);
}

void box_describe(const box_t *box, const formula_t *formula, launch_t *launch) {
    const loop_t *loop = &box->loop;
    const size_t first = WORD_BOX(loop->operand_count, loop->rank, formula->scalar_count);
    uint32_t *words = launch->words + first;
    launch->word_count = first + box_words(box);
    launch->groups = 1;
    for (size_t axis = 0; axis < loop->rank; axis++) {
        const uint64_t count =
            divide_up((uint64_t)loop->extents[axis], (uint64_t)box->extents[axis]);
        launch_set_items(launch, axis, count);
        launch->groups *= (uint32_t)count;
        *words++ = (uint32_t)box->extents[axis];
        *words++ = (uint32_t)(loop->extents[axis] - box->extents[axis]);
    }
    const axes_t output = axes_of(loop, 0);
    for (size_t i = 0; i < loop->operand_count; i++) {
        if (box->is_staged[i])
            tabulate_staged(box, i, &output, words);
        else
            tabulate_offsets(box, i, &output, words);
        words += box->capacity * (box->is_staged[i] ? 2 : 1);
    }
}
