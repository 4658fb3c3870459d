#include "backend/packing.h"

#include "base/error.h"

enum {
    MIN_REPEATS = 8, /* of a copy, by the loop */
    AMPLE_ROW_BYTES = 512,
};

/* The loop that copies a source's elements to operand 0, which has no memory yet. They repeat there
 * only along the first `spread` axes. */
static loop_t plan_copy(const loop_t *loop, const operand_t *source, size_t spread) {
    loop_t copy = {loop->rank, 2, .operands = {{.type = source->type}, *source}};
    int64_t count = 1;
    for (size_t axis = 0; axis < loop->rank; count *= copy.extents[axis++]) {
        const bool repeats = axis >= spread && source->strides[axis] == 0;
        copy.extents[axis] = repeats ? 1 : loop->extents[axis];
        copy.operands[0].strides[axis] = repeats ? 0 : count;
    }
    return copy;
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

static bool can_be_packed(const loop_t *loop, const operand_t *source, size_t spread,
                          const packing_t *packing) {
    const int64_t length = packed_length(loop, source, spread);
    return source->allocation && length <= loop_elements(loop) / MIN_REPEATS &&
           length <= packing->most_bytes / (int64_t)type_size(source->type);
}

/* Whether the operand would let the first `spread` axes merge into one row. */
static bool runs_through(const loop_t *loop, const operand_t *operand, size_t spread) {
    bool does = true;
    for (size_t axis = 1; axis < spread; axis++)
        does &= operand->strides[axis] == operand->strides[axis - 1] * loop->extents[axis - 1];
    return does;
}

static bool can_merge(const formula_t *formula, const loop_t *loop, size_t spread,
                      const packing_t *packing) {
    bool can = true;
    for (size_t i = 0; i < loop->operand_count; i++)
        can &= runs_through(loop, loop_operand(loop, i), spread) ||
               (i >= formula->output_count &&
                can_be_packed(loop, loop_operand(loop, i), spread, packing));
    return can;
}

/* The first axes, which are to merge once the sources that keep them apart are packed. */
static size_t choose_spread(const formula_t *formula, const loop_t *loop,
                            const packing_t *packing) {
    int64_t row_bytes = loop->extents[0] * (int64_t)type_size(loop->operands[0].type);
    size_t spread = 1;
    while (packing->lengthens_rows && spread < loop->rank && row_bytes < AMPLE_ROW_BYTES &&
           can_merge(formula, loop, spread + 1, packing))
        row_bytes *= loop->extents[spread++];
    return spread;
}

/* NULL unless that leaves the work the memory that it needs itself. */
static const allocation_t *take_copy(workspace_t *workspace, int64_t bytes, int64_t spare_bytes) {
    workspace_t trial = {.backend = workspace->backend};
    error_mute();
    if (spare_bytes > 0)
        (void)workspace_take(&trial, DEVBUF_U8, bytes + spare_bytes);
    const bool has_room = workspace_end(&trial, trial.status) == DEVBUF_OK;
    const array_t copy = workspace_take(workspace, DEVBUF_U8, has_room ? bytes : 0);
    error_unmute();
    return copy.allocation;
}

/* Making a copy packs nothing in its turn, so that the stack has a bound. */
static _Thread_local bool is_packing;

/* Its loop takes much stack, which the work itself must not have to share. */
__attribute__((noinline)) static devbuf_status_t pack(workspace_t *workspace, const loop_t *loop,
                                                      operand_t *source, size_t spread,
                                                      const packing_t *packing) {
    loop_t copy = plan_copy(loop, source, spread);
    const int64_t bytes = loop_elements(&copy) * (int64_t)type_size(source->type);
    copy.operands[0].allocation = take_copy(workspace, bytes, packing->spare_bytes);
    if (!copy.operands[0].allocation)
        return DEVBUF_OK;
    *source = copy.operands[0];
    loop_merge(&copy);
    is_packing = true;
    const devbuf_status_t status = backend_apply(workspace->backend, STEP_CAST, &copy, NULL);
    is_packing = false;
    return status;
}

devbuf_status_t pack_sources(workspace_t *workspace, const formula_t *formula, loop_t *loop,
                             const packing_t *packing) {
    if (is_packing)
        return DEVBUF_OK;
    const size_t row_axes = choose_spread(formula, loop, packing);
    for (size_t i = formula->output_count; i < loop->operand_count; i++) {
        operand_t *source = loop_operand(loop, i);
        const size_t spread = runs_through(loop, source, row_axes) ? 0 : row_axes;
        if (workspace->count < WORKSPACE_ARRAYS && can_be_packed(loop, source, spread, packing) &&
            (spread > 0 || count_gatherings(loop, source) >= MIN_REPEATS))
            TRY(pack(workspace, loop, source, spread, packing));
    }
    if (workspace->count > 0)
        loop_merge(loop);
    return DEVBUF_OK;
}
