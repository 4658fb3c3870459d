#include "vk/ops/elementwise.h"

#include "backend/packing.h"
#include "backend/widths.h"
#include "base/error.h"
#include "base/types.h"
#include "vk/ops/arrays.h"
#include "vk/ops/items.h"
#include "vk/ops/locality.h"
#include "vk/ops/rows.h"
#include "vk/ops/strips.h"
#include "vk/ops/transpose.h"

/* Tiles write shorter rows in too many pieces, if there is any other good way. */
enum { LEAST_TILED_ROW = 64 };
enum { MAX_PACKED_BYTES = 32 << 20, MAX_PARAMETER_BYTES = 64 << 10 /* of a launch */ };

static bool is_dense(const loop_t *loop) {
    for (size_t i = 0; i < loop->operand_count; i++)
        if (loop->operands[i].strides[0] != 1)
            return false;
    return loop->rank == 1;
}

/* Moving bits needs no more than their width, and dense ones not even that: all share pipelines. */
static void forget_types(loop_t *loop) {
    size_t size = type_size(loop->operands[0].type);
    if (is_dense(loop)) {
        loop->extents[0] *= (int64_t)size;
        size = 1;
    }
    for (size_t i = 0; i < loop->operand_count; i++)
        loop->operands[i].type = type_of_size(size);
}

static devbuf_status_t run_fill(gpu_t *gpu, const devbuf_scalar_t *value, loop_t *loop) {
    forget_types(loop);
    single_formula_t fill;
    formula_of(&fill, STEP_CAST, loop, &(devbuf_scalar_t){.type = loop->operands[0].type});
    return run_rows(gpu, &fill.formula, loop, value);
}

static bool is_pinned(const operand_t *operand) {
    return operand->allocation->memory == DEVBUF_MEMORY_PINNED;
}

/* From or to pinned memory, and not both. */
static bool crosses_bus(const loop_t *loop) {
    return is_pinned(&loop->operands[0]) != is_pinned(&loop->operands[1]);
}

typedef struct {
    gpu_t *gpu;
    const formula_t *formula;
} job_t;

static devbuf_status_t run_boxed_piece(void *context, const loop_t *piece) {
    const job_t *job = context;
    loop_t loop = *piece;
    loop_merge(&loop); /* cutting may have left axes of extent 1 */
    box_t box;
    return plan_box(job->gpu, job->formula, &loop, &box)
               ? run_boxes(job->gpu, job->formula, &box)
               : run_in_strips(job->gpu, job->formula, &loop);
}

/* Rows then store whole vectors with no help from shared memory. */
static bool suits_own_order(const formula_t *formula, const loop_t *loop) {
    return loop->rank == 1 || (outputs_are_dense(loop, formula->output_count) &&
                               reads_well_in_order(loop, formula->output_count));
}

static devbuf_status_t run_formula(gpu_t *gpu, const formula_t *formula, loop_t *loop) {
    if (suits_own_order(formula, loop))
        return run_rows(gpu, formula, loop, NULL);
    if (suits_boxes(gpu, formula, loop))
        return launch_for_pieces(loop, LAUNCH_SPAN_LIMIT, run_boxed_piece, &(job_t){gpu, formula});
    return run_in_strips(gpu, formula, loop);
}

static devbuf_status_t run_shader_cast(gpu_t *gpu, loop_t *loop) {
    single_formula_t cast;
    formula_of(&cast, STEP_CAST, loop, NULL);
    if (loop->extents[0] < LEAST_TILED_ROW && suits_own_order(&cast.formula, loop))
        return run_rows(gpu, &cast.formula, loop, NULL);
    loop_t turned;
    if (plan_transpose(loop, &turned) &&
        (fills_tiles(&turned) || !suits_boxes(gpu, &cast.formula, loop)))
        return run_transpose(gpu, &turned);
    return run_formula(gpu, &cast.formula, loop);
}

static devbuf_status_t run_copy(gpu_t *gpu, loop_t *loop) {
    const region_t dst = loop_region(loop, 0), src = loop_region(loop, 1);
    /* A copy engine is the slower within a device, but on the bus it leaves the shaders free. */
    if (crosses_bus(loop) && is_dense(loop) && dst.bytes >= TRANSFER_LANE_BYTES)
        return record_copy(gpu, is_pinned(&loop->operands[0]) ? LANE_DOWNLOAD : LANE_UPLOAD, dst,
                           src);
    forget_types(loop);
    return run_shader_cast(gpu, loop);
}

static devbuf_status_t run_cast(gpu_t *gpu, loop_t *loop) {
    const bool is_download = is_pinned(&loop->operands[0]);
    const uint64_t bytes =
        (uint64_t)loop_elements(loop) * type_size(loop->operands[!is_download].type);
    const bool is_copy = type_cast_is_copy(loop->operands[0].type, loop->operands[1].type);
    TRY(is_copy ? run_copy(gpu, loop) : run_shader_cast(gpu, loop));
    if (crosses_bus(loop))
        atomic_fetch_add_explicit(is_download ? &gpu->staging.downloaded : &gpu->staging.uploaded,
                                  bytes, memory_order_relaxed);
    return DEVBUF_OK;
}

static devbuf_status_t run_by_kind(gpu_t *gpu, const formula_t *formula, loop_t *loop) {
    const formula_step_t *step = formula->steps;
    if (formula->step_count == 1 && step->op == STEP_CAST) {
        if (loop->operand_count == 1 && step_copies(step))
            return run_fill(gpu, formula->scalars, loop);
        if (loop->operand_count == 2 && loop->operands[1].allocation)
            return run_cast(gpu, loop);
    }
    return run_formula(gpu, formula, loop);
}

static bool writes_bytes(const loop_t *loop) {
    return type_size(loop->operands[0].type) == 1;
}

/* A launch for packing would only delay work that keeps up with the memory. */
static bool may_gain_by_packing(const gpu_t *gpu, const formula_t *formula, const loop_t *loop) {
    return formula->rounds == 0 && is_large_work(gpu, loop_elements(loop)) &&
           (writes_bytes(loop) || has_far_steps(loop, formula->output_count) ||
            !suits_own_order(formula, loop));
}

devbuf_status_t run_elementwise(gpu_t *gpu, const formula_t *formula, loop_t *loop) {
    if (!may_gain_by_packing(gpu, formula, loop))
        return run_by_kind(gpu, formula, loop);
    workspace_t workspace = {.backend = &gpu->backend};
    const packing_t packing = {MAX_PACKED_BYTES, MAX_PARAMETER_BYTES,
                               .lengthens_rows = writes_bytes(loop)};
    const devbuf_status_t status = pack_sources(&workspace, formula, loop, &packing);
    return workspace_end(&workspace,
                         status == DEVBUF_OK ? run_by_kind(gpu, formula, loop) : status);
}
