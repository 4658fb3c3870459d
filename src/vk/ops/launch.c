#include "vk/ops/launch.h"

#include "base/error.h"
#include "base/heap.h"
#include "base/types.h"

#include <string.h>

_Static_assert(MAX_OPERANDS == LOOP_MAX_OPERANDS, "the shaders take every operand of a loop");

void launch_init(launch_t *launch, module_t module) {
    launch->key = (pipeline_key_t){.module = module};
    launch->words = launch->own_words;
    launch->uses = launch->own_uses;
    memset(launch->words, 0, PUSH_WORDS * sizeof(uint32_t));
    launch->word_count = launch->use_count = launch->cost = launch->bytes = 0;
    launch->groups = launch->groups_y = launch->groups_z = 1;
}

void launch_use(launch_t *launch, region_t region, bool is_write, uint64_t moved) {
    launch->uses[launch->use_count++] = use_of(region, is_write);
    launch->bytes += moved;
    launch->cost += region.allocation->memory == DEVBUF_MEMORY_PINNED ? moved * BUS_COST : moved;
}

void launch_append(launch_t *launch, const void *data, size_t bytes) {
    memcpy(&launch->words[launch->word_count], data, bytes);
    launch->word_count += bytes / sizeof(uint32_t);
}

static void put_address(uint32_t *words, uint64_t address) {
    words[0] = (uint32_t)address;
    words[1] = (uint32_t)(address >> 32);
}

void launch_append_region(launch_t *launch, region_t region, bool is_write) {
    put_address(&launch->words[launch->word_count], region.allocation->address + region.offset);
    launch->word_count += 2;
    launch_use(launch, region, is_write, region.bytes);
}

/* For n below 2^31, n / count is (the high word of n * words[1], plus n) >> log2_ceil(count). */
void put_divisor(uint32_t *words, uint64_t count) {
    words[0] = (uint32_t)count;
    words[1] = (uint32_t)((((UINT64_C(1) << log2_ceil(count)) - count) << 32) / count + 1);
}

void launch_set_items(launch_t *launch, size_t axis, uint64_t count) {
    uint32_t *words = &launch->words[WORD_AXIS(launch->key.constants[CONSTANT_OPERANDS], axis)];
    words[0] = (uint32_t)count;
    words[1] = 0;
    if (axis + 1 < launch->key.constants[CONSTANT_RANK]) /* nothing is divided by the last */
        put_divisor(words, count);
}

void launch_set_scalar(launch_t *launch, const devbuf_scalar_t *scalar) {
    uint8_t *bytes = (uint8_t *)&launch->words[WORD_SCALAR];
    const size_t size = type_size(scalar->type);
    for (size_t at = 0; at < VECTOR_BYTES; at++)
        bytes[at] = ((const uint8_t *)&scalar->value)[at & (size - 1)];
}

void launch_set_pair(launch_t *launch, const void *first, const void *second, size_t bytes) {
    memcpy(&launch->words[WORD_SCALAR], first, bytes);
    memcpy(&launch->words[WORD_SCALAR + 2], second, bytes);
}

void launch_set_loop(launch_t *launch, const loop_t *loop) {
    const size_t operands = loop->operand_count;
    launch->key.constants[CONSTANT_OPERANDS] = (uint32_t)operands;
    launch->key.constants[CONSTANT_RANK] = (uint32_t)loop->rank;
    launch->word_count = WORD_AXIS(operands, loop->rank);
    for (size_t i = 0; i < operands; i++) {
        const operand_t *operand = loop_operand(loop, i);
        put_address(&launch->words[WORD_ADDRESSES + 2 * i], operand_address(operand));
        for (size_t axis = 0; axis < loop->rank; axis++)
            launch->words[WORD_AXIS(operands, axis) + 2 + i] = (uint32_t)operand->strides[axis];
    }
    for (size_t axis = 0; axis < loop->rank; axis++)
        launch_set_items(launch, axis, (uint64_t)loop->extents[axis]);
}

void launch_describe(launch_t *launch, module_t module, const loop_t *loop) {
    launch_init(launch, module);
    launch_set_loop(launch, loop);
    for (size_t i = 0; i < loop->operand_count; i++)
        launch->key.constants[CONSTANT_TYPES + i] = loop->operands[i].type;
}

void launch_use_operand(launch_t *launch, const loop_t *loop, size_t operand, bool is_write) {
    if (loop_operand(loop, operand)->allocation)
        launch_use(launch, loop_region(loop, operand), is_write,
                   (uint64_t)loop_elements(loop) * type_size(loop_operand(loop, operand)->type));
}

void launch_begin(launch_t *launch, module_t module, const loop_t *loop) {
    launch_describe(launch, module, loop);
    for (size_t i = 0; i < loop->operand_count; i++)
        launch_use_operand(launch, loop, i, i == 0);
}

bool operand_has_room(const loop_t *loop, size_t operand) {
    const allocation_t *allocation = loop_operand(loop, operand)->allocation;
    return !allocation || !chunk_of(allocation)->is_foreign ||
           region_has_room(loop_region(loop, operand), OVERREAD_BYTES, OVERREAD_BYTES);
}

bool operand_is_whole_vectors(const loop_t *loop, size_t operand, size_t dense_axis,
                              uint64_t lanes) {
    const operand_t *walked = loop_operand(loop, operand);
    uint64_t counts = operand_address(walked) / type_size(walked->type);
    for (size_t axis = 0; axis < loop->rank; axis++)
        counts |= (uint64_t)(axis == dense_axis ? loop->extents[axis] : walked->strides[axis]);
    return walked->strides[dense_axis] == 1 && counts % lanes == 0;
}

static devbuf_status_t record(gpu_t *gpu, const launch_t *launch, pipeline_t *pipeline) {
    const command_t command = {
        .work = {.uses = launch->uses, .use_count = launch->use_count, .cost = launch->cost},
        .kind = COMMAND_DISPATCH,
        .retained = &pipeline->retained,
        .bytes = launch->bytes,
        .dispatch = {.push = launch->words,
                     .groups = {launch->groups, launch->groups_y, launch->groups_z}}};
    return queue_add(gpu, &command);
}

/* Parameters that outgrow the push constants go through pooled memory, as any other operand. */
static devbuf_status_t record_spilled(gpu_t *gpu, launch_t *launch, pipeline_t *pipeline) {
    allocation_t spill = {.bytes = launch->word_count * sizeof(uint32_t)};
    TRY(pool_allocate(gpu, &spill));
    const region_t region = {&spill, 0, spill.bytes};
    devbuf_status_t status = record_update(gpu, region, launch->words);
    if (status == DEVBUF_OK) {
        put_address(launch->words, spill.address);
        launch_use(launch, region, false, spill.bytes);
        status = record(gpu, launch, pipeline);
    }
    pool_free(gpu, &spill);
    return status;
}

devbuf_status_t launch_run(gpu_t *gpu, launch_t *launch) {
    const bool spills = launch->word_count > PUSH_WORDS;
    launch->key.constants[CONSTANT_SPILLED] = spills;
    pipeline_t *pipeline = NULL;
    TRY(pipelines_get(gpu, &launch->key, &pipeline));
    const devbuf_status_t status =
        spills ? record_spilled(gpu, launch, pipeline) : record(gpu, launch, pipeline);
    let_go(gpu, &pipeline->retained);
    return status;
}

loop_t *loop_clone(const loop_t *loop) {
    const size_t bytes = loop_bytes(loop->operand_count);
    loop_t *clone = heap_malloc(MAX(bytes, sizeof *loop));
    return clone ? memcpy(clone, loop, bytes) : NULL;
}

/* The axis to halve, or the rank if the loop fits. */
static size_t axis_to_cut(const loop_t *loop, size_t whole_axis, int64_t elements) {
    for (size_t i = 0; i < loop->operand_count; i++) {
        int64_t span = 0, longest = 0;
        size_t longest_axis = 0;
        for (size_t axis = 0; axis < loop->rank; axis++) {
            const int64_t reach =
                magnitude(loop_operand(loop, i)->strides[axis]) * (loop->extents[axis] - 1);
            span += reach;
            if (reach > longest && axis != whole_axis) {
                longest = reach;
                longest_axis = axis;
            }
        }
        if (span >= LAUNCH_SPAN_LIMIT)
            return longest_axis;
    }
    if (loop_elements(loop) <= elements)
        return loop->rank;
    size_t outermost = loop->rank - 1;
    while (loop->extents[outermost] == 1 || outermost == whole_axis)
        outermost--;
    return outermost;
}

/* NOLINTNEXTLINE(misc-no-recursion): each level halves the loop, so there are a few dozen */
devbuf_status_t launch_for_pieces_along(const loop_t *loop, size_t whole_axis, int64_t elements,
                                        loop_visitor_t *visit, void *context) {
    const size_t axis = axis_to_cut(loop, whole_axis, elements);
    if (axis == loop->rank)
        return visit(context, loop);
    /* Cutting at a power of two keeps the alignment of both halves, and so their pipeline. */
    const int64_t extent = loop->extents[axis];
    const int64_t half = INT64_C(1) << log2_floor((uint64_t)extent - 1);
    loop_t *piece = loop_clone(loop);
    if (!piece)
        return FAIL_HOST_MEMORY(loop_bytes(loop->operand_count));
    loop_narrow(piece, axis, 0, half);
    devbuf_status_t status = launch_for_pieces_along(piece, whole_axis, elements, visit, context);
    loop_narrow(piece, axis, half, extent - half);
    if (status == DEVBUF_OK)
        status = launch_for_pieces_along(piece, whole_axis, elements, visit, context);
    free(piece);
    return status;
}

devbuf_status_t launch_for_pieces(const loop_t *loop, int64_t elements, loop_visitor_t *visit,
                                  void *context) {
    return launch_for_pieces_along(loop, SIZE_MAX, elements, visit, context);
}

devbuf_status_t launch_for_halves(const loop_t *loop, loop_visitor_t *visit, void *context) {
    return launch_for_pieces(loop, loop_elements(loop) - 1, visit, context);
}
