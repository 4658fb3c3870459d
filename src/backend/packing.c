#include "backend/packing.h"

#include "base/error.h"

enum { MIN_GATHERINGS = 8 };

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

/* Its loop takes much stack, which the work itself must not have to share. */
__attribute__((noinline)) static devbuf_status_t pack(workspace_t *workspace, const loop_t *loop,
                                                      operand_t *source, int64_t most_bytes) {
    loop_t packing = plan_packing(loop, source);
    const int64_t len = loop_elements(&packing);
    if (len > most_bytes / (int64_t)type_size(source->type))
        return DEVBUF_OK;
    error_mute();
    packing.operands[0].allocation = workspace_take(workspace, source->type, len).allocation;
    error_unmute();
    if (!packing.operands[0].allocation)
        return DEVBUF_OK;
    *source = packing.operands[0];
    loop_merge(&packing);
    return backend_apply(workspace->backend, STEP_CAST, &packing, NULL);
}

devbuf_status_t pack_sources(workspace_t *workspace, const formula_t *formula, loop_t *loop,
                             int64_t most_bytes) {
    for (size_t i = formula->output_count; i < loop->operand_count; i++) {
        operand_t *source = loop_operand(loop, i);
        if (source->allocation && workspace->count < WORKSPACE_ARRAYS &&
            count_gatherings(loop, source) >= MIN_GATHERINGS)
            TRY(pack(workspace, loop, source, most_bytes));
    }
    if (workspace->count > 0)
        loop_merge(loop);
    return DEVBUF_OK;
}
