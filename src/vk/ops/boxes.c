#include "vk/ops/boxes.h"

#include "base/types.h"
#include "formula_interface.h"
#include "vk/ops/arrays.h"

enum {
    SLOT_WORDS = VECTOR_BYTES / sizeof(uint32_t),
    /* A smaller source stays in the caches in any order. */
    LARGE_SOURCE_BYTES = 4 << 20,
    /* Beyond this, neighbouring threads gain nothing from their elements being nearer. */
    NEAR_PLACES = 64,
    /* So that tests reach what otherwise needs more boxes than a dispatch has groups. */
    SOFTWARE_GROUP_BOXES = 4,
};

_Static_assert(WORD_BOX_TABLES(2, 1, 0) + 2 * (FIELD_COUNT + 1) > PUSH_WORDS,
               "the parameters always spill, so the shader finds the tables in memory");

_Static_assert(MOST_BOX_VECTORS *GROUP_THREADS *VECTOR_BYTES <= 1 << 16,
               "places on the stage have 16 bits, and one product divides them exactly");

size_t box_words(const box_t *box) {
    return 2 * box->loop->rank + SLOT_WORDS * (size_t)(box->shape.table_slots + 1);
}

/* ---- The order of the boxes ---- */

/* How far apart neighbours along an axis are, in the large operand in which they are nearest. */
static int64_t distance(const box_t *box, size_t axis) {
    int64_t least = magnitude(box->strides[0][axis]);
    for (size_t i = 1; i < box->loop->operand_count; i++)
        if (loop_region(box->loop, i).bytes >= LARGE_SOURCE_BYTES)
            least = MIN(least, magnitude(box->strides[i][axis]));
    return least * box->shape.extents[axis];
}

/* Boxes that share sectors then run at about the same time. The axis that cuts the output is 0. */
static void number_boxes(const box_t *box, launch_t *launch, uint32_t *starts) {
    const loop_t *loop = box->loop;
    axes_t order = {0};
    int64_t distances[BOX_MAX_RANK];
    for (size_t axis = 0; axis < loop->rank; axis++) {
        distances[axis] = axis == box->shape.cut ? -1 : distance(box, axis);
        rank_axis(&order, axis, distances);
    }
    for (size_t at = 0; at < order.count; at++) {
        const size_t axis = order.axes[at];
        launch_set_items(launch, at, (uint64_t)boxes_along(box, &box->shape, axis));
        for (size_t i = 0; i < loop->operand_count; i++)
            launch->words[WORD_AXIS(loop->operand_count, at) + 2 + i] =
                (uint32_t)loop->operands[i].strides[axis];
        *starts++ = (uint32_t)box_step(&box->shape, axis);
        *starts++ = (uint32_t)(loop->extents[axis] - box->shape.extents[axis]);
    }
}

/* ---- The tables ---- */

/* Given the first of the entries, which lie `pitch` apart, gives one for each position of the box
 * along some axes. */
static void tabulate(const box_t *box, const size_t *axes, size_t axis_count,
                     const int64_t *strides, uint32_t *table, size_t pitch) {
    size_t end = pitch;
    for (const size_t *axis = axes; axis < axes + axis_count; axis++) {
        const size_t lap = end;
        end *= (size_t)box->shape.extents[*axis];
        for (size_t at = lap; at < end; at += pitch)
            table[at] = table[at - lap] + (uint32_t)strides[*axis];
    }
}

/* The places of a source's elements on the stage, where its corner starts a vector. */
typedef struct {
    int64_t first, strides[BOX_MAX_RANK];
} layout_t;

static layout_t tabulate_offsets(const box_t *box, size_t source, int64_t slot, uint32_t *table) {
    const axes_t *order = &box->orders[source];
    const size_t inner = box->shape.runs[source].inner;
    layout_t layout = {0};
    (void)lay_on_stage(box, &box->shape, source, layout.strides);
    int64_t lowest = 0;
    for (const size_t *axis = order->axes; axis < order->axes + inner; axis++)
        lowest += MIN(layout.strides[*axis], 0) * (box->shape.extents[*axis] - 1);
    const int64_t corner_slot = slot - (lowest >> VECTOR_ORDER);
    layout.first = corner_slot * VECTOR_BYTES;
    int64_t slot_gains[BOX_MAX_RANK] = {0};
    for (const size_t *axis = order->axes + inner; axis < order->axes + order->count; axis++)
        slot_gains[*axis] = (layout.strides[*axis] - box->strides[source][*axis]) / VECTOR_BYTES;
    table[0] = (uint32_t)lowest;
    table[1] = (uint32_t)corner_slot;
    tabulate(box, order->axes + inner, order->count - inner, box->strides[source], table, 2);
    tabulate(box, order->axes + inner, order->count - inner, slot_gains, table + 1, 2);
    return layout;
}

/* Lanes beyond a run's end take its first element again. */
static void tabulate_places(const box_t *box, const layout_t *layout, uint32_t *words) {
    for (int64_t at = 0; at < place_slots(box, &box->shape) * SLOT_WORDS; at++)
        words[at] = (uint32_t)layout->first << 16 | (uint32_t)layout->first;
    uint16_t __attribute__((may_alias)) *places = (uint16_t *)words;
    for (size_t i = 0, end = 1; i < box->shape.runs[0].inner; i++) {
        const size_t axis = box->orders[0].axes[i], lap = end;
        end *= (size_t)box->shape.extents[axis];
        for (size_t at = lap; at < end; at++)
            places[at] = (uint16_t)(places[at - lap] + layout->strides[axis]);
    }
}

/* The output's runs are numbered so that their neighbours' elements are near on the stage. */
static void tabulate_runs(const box_t *box, const layout_t *layouts, uint32_t *table) {
    const size_t operands = box->loop->operand_count;
    const runs_t *runs = box->shape.runs;
    axes_t outer = {0};
    int64_t distances[BOX_MAX_RANK] = {0};
    for (size_t i = runs[0].inner; i < box->orders[0].count; i++) {
        const size_t axis = box->orders[0].axes[i];
        for (size_t source = 1; source < operands; source++)
            if (runs[source].mode == MODE_STRIDED)
                distances[axis] += MIN(magnitude(layouts[source].strides[axis]), NEAR_PLACES);
        rank_axis(&outer, axis, distances);
    }
    tabulate(box, outer.axes, outer.count, box->strides[0], table, operands);
    for (size_t i = 1; i < operands; i++) {
        table[i] = runs[i].mode == MODE_STRIDED ? 0 : (uint32_t)layouts[i].first;
        tabulate(box, outer.axes, outer.count, layouts[i].strides, table + i, operands);
    }
}

/* For the shader's take_within(). */
static void put_small_divisor(uint32_t *field, int64_t divisor) {
    field[0] = (uint32_t)divisor;
    field[1] = (uint32_t)divide_up(UINT64_C(1) << 32, (uint64_t)divisor);
}

static void put_runs(uint32_t *fields, const runs_t *runs, int64_t span) {
    put_small_divisor(fields + FIELD_SPAN, span);
    fields[FIELD_BYTES] = (uint32_t)runs->bytes;
    fields[FIELD_DEALT] = (uint32_t)(runs->count * runs->vectors * VECTOR_BYTES);
}

/* Into words that are 0. From the slot where the tables end, the sources' own tables are put
 * backwards, and their elements forwards. */
static void put_tables(const box_t *box, uint32_t *tables) {
    const box_shape_t *shape = &box->shape;
    const runs_t *output = shape->runs;
    layout_t layouts[LOOP_MAX_OPERANDS];
    int64_t table_slot = shape->table_slots, slot = shape->table_slots;
    for (size_t i = 1; i < box->loop->operand_count; i++) {
        const runs_t *runs = &shape->runs[i];
        uint32_t *fields = tables + i * FIELD_COUNT;
        put_runs(fields, runs, runs->vectors * VECTOR_BYTES);
        table_slot -= (runs->count + 1) / 2;
        fields[FIELD_OFFSETS] = (uint32_t)table_slot * (SLOT_WORDS / 2);
        layouts[i] = tabulate_offsets(box, i, slot, tables + table_slot * SLOT_WORDS);
        slot += runs->slots;
        if (runs->mode == MODE_STRIDED) {
            table_slot -= place_slots(box, shape);
            fields[FIELD_PLACES] = (uint32_t)table_slot;
            tabulate_places(box, &layouts[i], tables + table_slot * SLOT_WORDS);
        }
    }
    put_runs(tables, output, output->bytes / SECTOR_BYTES * SECTOR_BYTES);
    put_small_divisor(tables + FIELD_RUNS, output->count * VECTOR_BYTES);
    tables[FIELD_PITCH] = (uint32_t)(output->vectors | 1);
    tables[FIELD_OVERLAP] = (uint32_t)shape->overlap;
    tabulate_runs(box, layouts, tables + box->loop->operand_count * FIELD_COUNT);
}

/* ---- The launch ---- */

static uint32_t vectors_per_thread(const runs_t *runs) {
    return (uint32_t)divide_up((uint64_t)(runs->count * runs->vectors), GROUP_THREADS);
}

void box_describe(const gpu_t *gpu, const box_t *box, const formula_t *formula, launch_t *launch,
                  uint32_t *recipe) {
    const loop_t *loop = box->loop;
    const box_shape_t *shape = &box->shape;
    const size_t operands = loop->operand_count, scalars = formula->scalar_count;
    const size_t first = WORD_BOX_TABLES(operands, loop->rank, scalars);
    number_boxes(box, launch, launch->words + WORD_BOX(operands, loop->rank, scalars));
    launch->word_count = first + (size_t)shape->table_slots * SLOT_WORDS;
    memset(launch->words + first, 0, (size_t)shape->table_slots * VECTOR_BYTES);
    put_tables(box, launch->words + first);
    launch->words[WORD_ROW_LENGTH] = (uint32_t)shape->table_slots;
    launch->words[WORD_ITEMS] = (uint32_t)shape->count;
    const uint64_t groups =
        divide_up((uint64_t)shape->count, is_software(gpu) ? SOFTWARE_GROUP_BOXES : 1);
    launch->groups = (uint32_t)MIN(groups, gpu->backend.info.max_groups[0]);

    for (size_t i = 0; i < operands; i++)
        recipe[i] = OPERAND_WORD((uint32_t)loop->operands[i].type, shape->runs[i].mode,
                                 i > 0 ? vectors_per_thread(&shape->runs[i]) : 0);
    uint32_t *constants = launch->key.constants;
    constants[CONSTANT_LANES] = (uint32_t)(VECTOR_BYTES / type_size(loop->operands[0].type));
    constants[CONSTANT_UNROLL] = vectors_per_thread(shape->runs);
    constants[CONSTANT_TRAITS] |=
        (uint32_t)divide_up((uint64_t)shape->slots, GROUP_THREADS) * TRAIT_STAGE;
}
