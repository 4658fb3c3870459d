#include "host/packing.h"

#include "base/arithmetic.h"
#include "base/heap.h"
#include "host/walk.h"

enum {
    MIN_ELEMENTS = 1 << 16, /* that pay for a copy's memory */
    MIN_GATHERINGS = 8,
    MAX_PACKED_BYTES = 4 << 20,
    MAX_COPIES = 3,
};

/* The loop that copies a source's elements, once each, to operand 0. That has no memory yet. */
static loop_t plan_packing(const loop_t *loop, const operand_t *source) {
    loop_t packing = {loop->rank, 2, .operands = {{.type = source->type}, *source}};
    int64_t count = 1;
    for (size_t axis = 0; axis < loop->rank; count *= packing.extents[axis++]) {
        const bool repeats = source->strides[axis] == 0;
        packing.extents[axis] = repeats ? 1 : loop->extents[axis];
        packing.operands[0].strides[axis] = repeats ? 0 : count;
    }
    return packing;
}

/* How often the loop comes back to gather the same elements. Repeating a dense part is cheap. */
static int64_t count_gatherings(const loop_t *loop, const operand_t *source) {
    int64_t dense = 1, gatherings = 1;
    bool is_scattered = false;
    for (size_t axis = 0; axis < loop->rank; axis++) {
        const int64_t stride = source->strides[axis];
        is_scattered |= stride != 0 && stride != dense;
        dense *= stride != 0 ? loop->extents[axis] : 1;
        gatherings *= stride == 0 && is_scattered ? loop->extents[axis] : 1;
    }
    return gatherings;
}

/* Only speed depends on the copy, so on false the source stays as it is. The loop for it takes much
 * stack, which the work itself must not have to share. */
__attribute__((noinline)) static bool pack(const loop_t *loop, operand_t *source,
                                           allocation_t *copy) {
    if (!source->allocation || count_gatherings(loop, source) < MIN_GATHERINGS)
        return false;
    loop_t packing = plan_packing(loop, source);
    *copy = (allocation_t){.bytes = (uint64_t)loop_elements(&packing) * type_size(source->type)};
    if (copy->bytes <= MAX_PACKED_BYTES)
        copy->host = heap_aligned_alloc(ALLOCATION_ALIGNMENT, (size_t)copy->bytes);
    if (!copy->host)
        return false;
    packing.operands[0].allocation = copy;
    const operand_t packed = packing.operands[0];
    loop_merge(&packing);
    single_formula_t move;
    formula_of(&move, STEP_CAST, &packing, NULL);
    if (walk_loop(&move.formula, &packing) != DEVBUF_OK) {
        heap_aligned_free(copy->host);
        return false;
    }
    *source = packed;
    return true;
}

devbuf_status_t walk_packed(const formula_t *formula, loop_t *loop) {
    if (loop->rank == 1 || loop_elements(loop) < MIN_ELEMENTS)
        return walk_loop(formula, loop);
    allocation_t copies[MAX_COPIES];
    size_t count = 0;
    for (size_t i = formula->output_count; i < loop->operand_count && count < MAX_COPIES; i++)
        count += pack(loop, loop_operand(loop, i), &copies[count]);
    if (count > 0)
        loop_merge(loop);
    const devbuf_status_t status = walk_loop(formula, loop);
    while (count > 0)
        heap_aligned_free(copies[--count].host);
    return status;
}
