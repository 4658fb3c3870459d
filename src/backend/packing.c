#include "backend/packing.h"

#include "base/arithmetic.h"
#include "base/error.h"

enum {
    MIN_REPEATS = 8, /* of a copy, by the loop */
    AMPLE_ROW_BYTES = 512,
};

/* The loop that copies a source's elements to operand 0, which has no memory yet. They repeat there
 * only along the first `spread` axes. */
static loop_t plan_packing(const loop_t *loop, const operand_t *source, size_t spread) {
    loop_t packing = {loop->rank, 2, .operands = {{.type = source->type}, *source}};
    int64_t count = 1;
    for (size_t axis = 0; axis < loop->rank; count *= packing.extents[axis++]) {
        const bool repeats = axis >= spread && source->strides[axis] == 0;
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

static int64_t packed_length(const loop_t *loop, const operand_t *source, size_t spread) {
    int64_t length = 1;
    for (size_t axis = 0; axis < loop->rank; axis++)
        length *= axis < spread || source->strides[axis] != 0 ? loop->extents[axis] : 1;
    return length;
}

static bool others_continue(const loop_t *loop, const operand_t *source, size_t axis) {
    bool all_do = true;
    for (size_t i = 0; i < loop->operand_count; i++) {
        const operand_t *other = loop_operand(loop, i);
        all_do &= other == source ||
                  other->strides[axis] == other->strides[axis - 1] * loop->extents[axis - 1];
    }
    return all_do;
}

/* The first axes, if only this source keeps them from merging into a longer row; or 0. */
static size_t choose_spread(const loop_t *loop, const operand_t *source, int64_t most_length) {
    int64_t row_bytes = loop->extents[0] * (int64_t)type_size(source->type);
    size_t spread = 1;
    while (spread < loop->rank && row_bytes < AMPLE_ROW_BYTES &&
           others_continue(loop, source, spread) &&
           packed_length(loop, source, spread + 1) <= most_length)
        row_bytes *= loop->extents[spread++];
    return spread > 1 ? spread : 0;
}

/* Its loop takes much stack, which the work itself must not have to share. */
__attribute__((noinline)) static devbuf_status_t pack(workspace_t *workspace, const loop_t *loop,
                                                      operand_t *source, size_t spread) {
    loop_t packing = plan_packing(loop, source, spread);
    error_mute();
    packing.operands[0].allocation =
        workspace_take(workspace, source->type, loop_elements(&packing)).allocation;
    error_unmute();
    if (!packing.operands[0].allocation)
        return DEVBUF_OK;
    *source = packing.operands[0];
    loop_merge(&packing);
    return backend_apply(workspace->backend, STEP_CAST, &packing, NULL);
}

devbuf_status_t pack_sources(workspace_t *workspace, const formula_t *formula, loop_t *loop,
                             packing_t packing) {
    for (size_t i = formula->output_count; i < loop->operand_count; i++) {
        operand_t *source = loop_operand(loop, i);
        const int64_t most_length = MIN(packing.most_bytes / (int64_t)type_size(source->type),
                                        loop_elements(loop) / MIN_REPEATS);
        if (!source->allocation || workspace->count == WORKSPACE_ARRAYS ||
            packed_length(loop, source, 0) > most_length)
            continue;
        const size_t spread = packing.lengthens_rows ? choose_spread(loop, source, most_length) : 0;
        if (spread > 0 || count_gatherings(loop, source) >= MIN_REPEATS)
            TRY(pack(workspace, loop, source, spread));
    }
    if (workspace->count > 0)
        loop_merge(loop);
    return DEVBUF_OK;
}
