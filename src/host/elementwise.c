#include "host/elementwise.h"

#include "host/kernels/arithmetic.h"
#include "host/kernels/cast.h"
#include "host/kernels/template.h"
#include "host/walk.h"

static void add_operand(work_t *work, const operand_t *operand) {
    work->operands[work->operand_count++] = (work_operand_t){
        .start = operand->allocation->host + operand->offset,
        .size = (int64_t)type_size(operand->type),
        .strides = operand->strides,
    };
}

/* A scalar is a source that repeats along every axis. */
static void add_scalar(work_t *work, const devbuf_scalar_t *scalar) {
    static const int64_t repeating[DEVBUF_MAX_RANK] = {0};
    work->operands[work->operand_count++] = (work_operand_t){
        .start = (uint8_t *)&scalar->value,
        .size = (int64_t)type_size(scalar->type),
        .strides = repeating,
    };
}

static bool takes_scalar(const operation_t *operation, const loop_t *loop) {
    return operation->kind == OPERATION_BINARY && loop->operand_count == 2;
}

/* How a narrow float borrows a kernel of f32. */
typedef struct {
    kernel_t *kernel;
    const operation_t *operation;
    size_t source_count;
    devbuf_type_t source_types[2], result_type;
} staging_t;

static void run_staged(void *dst, const void *const *sources, int64_t count,
                       const void *parameter) {
    const staging_t *staging = parameter;
    const devbuf_type_t result_type = staging->result_type;
    const devbuf_type_t computed_type = type_computed_as(result_type);
    _Alignas(CACHE_LINE_BYTES) float stages[2][STAGE_LENGTH];
    for (int64_t first = 0; first < count; first += STAGE_LENGTH) {
        const int64_t length = MIN(count - first, STAGE_LENGTH);
        const void *wide[2] = {NULL};
        for (size_t i = 0; i < staging->source_count; i++) {
            const devbuf_type_t type = staging->source_types[i];
            const void *values = (const uint8_t *)sources[i] + (size_t)first * type_size(type);
            wide[i] = cast_values(stages[i], DEVBUF_F32, values, type, length);
        }
        void *results = (uint8_t *)dst + (size_t)first * type_size(result_type);
        void *computed = computed_type == result_type ? results : stages[0];
        staging->kernel(computed, wide, length, staging->operation);
        cast_values(results, result_type, computed, computed_type, length);
    }
}

static void choose_arithmetic(work_t *work, const operation_t *operation, const loop_t *loop,
                              staging_t *staging) {
    const devbuf_type_t type = loop->operands[1].type;
    const type_kernels_t *kernels = &CHOOSE_FAMILY(arithmetic)->of[type_computed_as(type)];
    work->kernel = operation->kind == OPERATION_UNARY ? kernels->unary : kernels->binary;
    work->parameter = operation;
    if (type_computed_as(type) == type)
        return;
    const devbuf_type_t second = takes_scalar(operation, loop) ? operation->scalar.type : type;
    *staging = (staging_t){
        work->kernel, operation, work->operand_count - 1, {type, second}, loop->operands[0].type};
    work->kernel = run_staged;
    work->parameter = staging;
}

devbuf_status_t host_elementwise(backend_t *backend, const operation_t *operation,
                                 const loop_t *loop) {
    (void)backend;
    const operand_t *dst = &loop->operands[0];
    const operand_t *src = &loop->operands[1];
    work_t work; /* no initialiser: clearing the unused operands would show in small calls */
    work.movers = CHOOSE_FAMILY(movers);
    work.kernel = NULL;
    work.parameter = NULL;
    work.operand_count = 0;
    add_operand(&work, dst);
    if (operation->kind == OPERATION_AXPY)
        add_operand(&work, dst);
    for (size_t i = 1; i < loop->operand_count; i++)
        add_operand(&work, &loop->operands[i]);
    if (takes_scalar(operation, loop))
        add_scalar(&work, &operation->scalar);

    staging_t staging;
    switch (operation->kind) {
    case OPERATION_FILL: add_scalar(&work, &operation->scalar); break;
    case OPERATION_CAST:
        if (!type_cast_is_copy(dst->type, src->type))
            work.kernel = CHOOSE_FAMILY(casts)->to[dst->type];
        work.parameter = &src->type;
        break;
    case OPERATION_WHERE:
        work.kernel = work.movers->where[size_order(work.operands[0].size)];
        break;
    case OPERATION_AXPY:
    case OPERATION_UNARY:
    case OPERATION_BINARY: choose_arithmetic(&work, operation, loop, &staging); break;
    }
    walk_loop(&work, loop);
    return DEVBUF_OK;
}
