#include "vk/ops/elementwise.h"

#include "base/error.h"
#include "base/types.h"
#include "vk/ops/rows.h"
#include "vk/ops/transpose.h"
#include "vk/ops/widths.h"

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
    loop->operands[0].type = loop->operands[1].type = type_of_size(size);
}

static devbuf_status_t run_fill(gpu_t *gpu, const devbuf_scalar_t *value, loop_t *loop) {
    loop->operands[loop->operand_count++] = (operand_t){.strides = {1}};
    forget_types(loop);
    return run_rows(gpu, &(row_kernel_t){MODULE_cast, 0, value}, loop);
}

static bool is_pinned(const operand_t *operand) {
    return operand->allocation->memory == DEVBUF_MEMORY_PINNED;
}

/* From or to pinned memory, and not both. */
static bool crosses_bus(const loop_t *loop) {
    return is_pinned(&loop->operands[0]) != is_pinned(&loop->operands[1]);
}

/* The 8-bit floats take many instructions for few bytes, and one byte has few values. */
static bool suits_lookup(devbuf_type_t to, devbuf_type_t from) {
    return type_size(from) == 1 && type_size(to) <= sizeof(uint32_t) &&
           (type_class(from) == CLASS_FLOAT ||
            (type_class(to) == CLASS_FLOAT && type_size(to) == 1));
}

static module_t cast_module(const loop_t *loop, bool is_native) {
    if (suits_lookup(loop->operands[0].type, loop->operands[1].type))
        return is_native ? MODULE_lookup_native : MODULE_lookup;
    return is_native ? MODULE_cast_native : MODULE_cast;
}

static devbuf_status_t run_shader_cast(gpu_t *gpu, loop_t *loop, bool is_native) {
    if (plan_transpose(loop))
        return run_transpose(gpu, loop, is_native);
    return run_rows(gpu, &(row_kernel_t){.module = cast_module(loop, is_native)}, loop);
}

static devbuf_status_t run_copy(gpu_t *gpu, loop_t *loop) {
    const region_t dst = loop_region(loop, 0), src = loop_region(loop, 1);
    /* A copy engine is the slower within a device, but on the bus it leaves the shaders free. */
    if (crosses_bus(loop) && is_dense(loop) && dst.bytes >= TRANSFER_LANE_BYTES)
        return record_copy(gpu, is_pinned(&loop->operands[0]) ? LANE_DOWNLOAD : LANE_UPLOAD, dst,
                           src);
    forget_types(loop);
    return run_shader_cast(gpu, loop, false);
}

static devbuf_status_t run_cast(gpu_t *gpu, loop_t *loop) {
    const devbuf_type_t to = loop->operands[0].type, from = loop->operands[1].type;
    if (type_cast_is_copy(to, from))
        return run_copy(gpu, loop);
    return run_shader_cast(gpu, loop,
                           gpu->has_native_f16 && (to == DEVBUF_F16 || from == DEVBUF_F16));
}

static devbuf_status_t run_counted_cast(gpu_t *gpu, loop_t *loop) {
    const bool is_download = is_pinned(&loop->operands[0]);
    const uint64_t bytes =
        (uint64_t)loop_elements(loop) * type_size(loop->operands[!is_download].type);
    TRY(run_cast(gpu, loop));
    if (crosses_bus(loop))
        atomic_fetch_add_explicit(is_download ? &gpu->staging.downloaded : &gpu->staging.uploaded,
                                  bytes, memory_order_relaxed);
    return DEVBUF_OK;
}

static module_t arithmetic_module(const gpu_t *gpu, operation_group_t group, devbuf_type_t type) {
    const bool is_wide = type_alignment(type) == sizeof(uint64_t);
    const bool is_function = group == GROUP_FUNCTION;
    if (group == GROUP_PREDICATE)
        return MODULE_predicate;
    if (type_is_integer(type) || type == DEVBUF_BOOL)
        return is_wide ? MODULE_integer_64 : MODULE_integer;
    if (type == DEVBUF_F16 && gpu->has_native_f16)
        return is_function ? MODULE_functions_native : MODULE_float_native;
    const bool is_controlled = gpu->backend.info.features & DEVBUF_FEATURE_FLOAT_CONTROLS;
    if (is_wide)
        return is_controlled ? MODULE_float_64_controlled : MODULE_float_64;
    if (is_function)
        return is_controlled ? MODULE_functions_controlled : MODULE_functions;
    return is_controlled ? MODULE_float_controlled : MODULE_float;
}

static devbuf_status_t run_arithmetic(gpu_t *gpu, const operation_t *operation, loop_t *loop) {
    row_kernel_t kernel = {
        .module = arithmetic_module(gpu, operation->group, loop->operands[1].type),
        .operation = (uint32_t)operation->op,
    };
    if (operation->kind != OPERATION_UNARY && loop->operand_count == 2)
        kernel.scalar = &operation->scalar;
    if (operation->kind == OPERATION_AXPY)
        loop->operands[loop->operand_count++] = loop->operands[0];
    return run_rows(gpu, &kernel, loop);
}

static devbuf_status_t run_where(gpu_t *gpu, loop_t *loop) {
    for (size_t i = 0; i < loop->operand_count; i++)
        loop->operands[i].type = type_of_size(type_size(loop->operands[i].type));
    return run_rows(gpu, &(row_kernel_t){.module = MODULE_where}, loop);
}

devbuf_status_t run_elementwise(gpu_t *gpu, const operation_t *operation, const loop_t *loop) {
    loop_t own = *loop;
    switch (operation->kind) {
    case OPERATION_FILL: return run_fill(gpu, &operation->scalar, &own);
    case OPERATION_CAST: return run_counted_cast(gpu, &own);
    case OPERATION_WHERE: return run_where(gpu, &own);
    case OPERATION_AXPY:
    case OPERATION_UNARY:
    case OPERATION_BINARY: break;
    }
    return run_arithmetic(gpu, operation, &own);
}
