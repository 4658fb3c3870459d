#include "vk/ops/launch.h"

#include "base/error.h"
#include "base/types.h"

#include <string.h>

_Static_assert(MAX_OPERANDS == LOOP_MAX_OPERANDS, "the shaders take every operand of a loop");

void launch_set_items(launch_t *launch, size_t axis, uint64_t count) {
    uint32_t *words = &launch->words[WORD_AXIS(launch->key.constants[CONSTANT_OPERANDS], axis)];
    words[0] = (uint32_t)count;
    /* For n below 2^31, n / count is (the high word of n * this, plus n) >> log2_ceil(count). */
    if (axis + 1 < launch->key.constants[CONSTANT_RANK])
        words[1] = (uint32_t)((((UINT64_C(1) << log2_ceil(count)) - count) << 32) / count + 1);
}

void launch_set_scalar(launch_t *launch, const devbuf_scalar_t *scalar) {
    uint8_t *bytes = (uint8_t *)&launch->words[WORD_SCALAR];
    const size_t size = type_size(scalar->type);
    for (size_t at = 0; at < VECTOR_BYTES; at++)
        bytes[at] = ((const uint8_t *)&scalar->value)[at & (size - 1)];
}

void launch_begin(launch_t *launch, module_t module, const loop_t *loop) {
    const size_t operands = loop->operand_count;
    const uint64_t elements = (uint64_t)loop_elements(loop);
    launch->key = (pipeline_key_t){.module = module};
    launch->key.constants[CONSTANT_OPERANDS] = (uint32_t)operands;
    launch->key.constants[CONSTANT_RANK] = (uint32_t)loop->rank;
    launch->word_count = WORD_AXIS(operands, loop->rank);
    memset(launch->words, 0, MAX(launch->word_count, PUSH_WORDS) * sizeof(uint32_t));
    launch->use_count = launch->cost = 0;
    for (size_t i = 0; i < operands; i++) {
        const operand_t *operand = &loop->operands[i];
        const uint64_t address = operand_address(operand);
        launch->key.constants[CONSTANT_TYPES + i] = operand->type;
        launch->words[WORD_ADDRESSES + 2 * i] = (uint32_t)address;
        launch->words[WORD_ADDRESSES + 2 * i + 1] = (uint32_t)(address >> 32);
        for (size_t axis = 0; axis < loop->rank; axis++)
            launch->words[WORD_AXIS(operands, axis) + 2 + i] = (uint32_t)operand->strides[axis];
        if (operand->allocation) {
            launch->uses[launch->use_count++] = use_of(loop_region(loop, i), i == 0);
            launch->cost += elements * type_size(operand->type);
        }
    }
    for (size_t axis = 0; axis < loop->rank; axis++)
        launch_set_items(launch, axis, (uint64_t)loop->extents[axis]);
}

static devbuf_status_t record(gpu_t *gpu, const launch_t *launch, VkPipeline pipeline) {
    const command_t command = {LANE_COMPUTE, launch->uses, launch->use_count, launch->cost};
    VkCommandBuffer commands;
    TRY(queue_begin(gpu, &command, &commands));
    vk.CmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_COMPUTE, pipeline);
    vk.CmdPushConstants(commands, gpu->pipelines.layout, VK_SHADER_STAGE_COMPUTE_BIT, 0,
                        PUSH_WORDS * sizeof(uint32_t), launch->words);
    vk.CmdDispatch(commands, launch->groups, 1, 1);
    return queue_end(gpu, &command);
}

/* Parameters that outgrow the push constants go through pooled memory, as any other operand. */
static devbuf_status_t record_spilled(gpu_t *gpu, launch_t *launch, VkPipeline pipeline) {
    allocation_t spill = {.bytes = launch->word_count * sizeof(uint32_t)};
    TRY(pool_allocate(gpu, &spill));
    const region_t region = {&spill, 0, spill.bytes};
    devbuf_status_t status = record_update(gpu, region, launch->words);
    if (status == DEVBUF_OK) {
        launch->words[0] = (uint32_t)spill.address;
        launch->words[1] = (uint32_t)(spill.address >> 32);
        launch->uses[launch->use_count++] = use_of(region, false);
        status = record(gpu, launch, pipeline);
    }
    pool_free(gpu, &spill);
    return status;
}

devbuf_status_t launch_run(gpu_t *gpu, launch_t *launch) {
    const bool spills = launch->word_count > PUSH_WORDS;
    launch->key.constants[CONSTANT_SPILLED] = spills;
    VkPipeline pipeline = VK_NULL_HANDLE;
    TRY(pipelines_get(gpu, &launch->key, &pipeline));
    return spills ? record_spilled(gpu, launch, pipeline) : record(gpu, launch, pipeline);
}

/* The axis to halve, or the rank if the loop fits. */
static size_t axis_to_cut(const loop_t *loop, int64_t elements) {
    for (size_t i = 0; i < loop->operand_count; i++) {
        int64_t span = 0, longest = 0;
        size_t longest_axis = 0;
        for (size_t axis = 0; axis < loop->rank; axis++) {
            const int64_t reach =
                magnitude(loop->operands[i].strides[axis]) * (loop->extents[axis] - 1);
            span += reach;
            if (reach > longest) {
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
    while (loop->extents[outermost] == 1)
        outermost--;
    return outermost;
}

/* NOLINTNEXTLINE(misc-no-recursion): each level halves the loop, so there are a few dozen */
devbuf_status_t launch_for_pieces(const loop_t *loop, int64_t elements, loop_visitor_t *visit,
                                  void *context) {
    const size_t axis = axis_to_cut(loop, elements);
    if (axis == loop->rank)
        return visit(context, loop);
    /* Cutting at a power of two keeps the alignment of both halves, and so their pipeline. */
    const int64_t extent = loop->extents[axis];
    const int64_t half = INT64_C(1) << log2_floor((uint64_t)extent - 1);
    loop_t piece = *loop;
    loop_narrow(&piece, axis, 0, half);
    TRY(launch_for_pieces(&piece, elements, visit, context));
    loop_narrow(&piece, axis, half, extent - half);
    return launch_for_pieces(&piece, elements, visit, context);
}

devbuf_status_t launch_for_halves(const loop_t *loop, loop_visitor_t *visit, void *context) {
    return launch_for_pieces(loop, loop_elements(loop) - 1, visit, context);
}
