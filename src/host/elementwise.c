#include "host/elementwise.h"

#include "host/kernels/arithmetic.h"
#include "host/kernels/template.h"
#include "host/walk.h"

kernel_table_t host_kernels;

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

/* How f16 and bf16 borrow a kernel of f32. */
typedef struct {
    kernel_t *kernel;
    const operation_t *operation;
    const work_t *work;
    devbuf_type_t type;
} staging_t;

/* The operands that have 2 bytes are converted; an f32 scalar and a bool result are not. */
static void run_staged(void *dst, const void *const *sources, int64_t count,
                       const void *parameter) {
    static const devbuf_type_t f32 = DEVBUF_F32;
    const staging_t *staging = parameter;
    const work_operand_t *operands = staging->work->operands;
    _Alignas(CACHE_LINE_BYTES) float stages[2][STAGE_LENGTH];
    for (int64_t first = 0; first < count; first += STAGE_LENGTH) {
        const int64_t length = MIN(count - first, STAGE_LENGTH);
        const void *wide[2] = {NULL};
        for (size_t i = 0; i + 1 < staging->work->operand_count; i++) {
            wide[i] = (const uint8_t *)sources[i] + first * operands[i + 1].size;
            if (operands[i + 1].size == 2) {
                host_kernels.cast[DEVBUF_F32](stages[i], &wide[i], length, &staging->type);
                wide[i] = stages[i];
            }
        }
        void *results = (uint8_t *)dst + first * operands[0].size;
        const bool narrows = operands[0].size == 2;
        staging->kernel(narrows ? stages[0] : results, wide, length, staging->operation);
        if (narrows)
            host_kernels.cast[staging->type](results, wide, length, &f32);
    }
}

static void choose_arithmetic(work_t *work, const operation_t *operation, devbuf_type_t type,
                              staging_t *staging) {
    const bool is_staged = type == DEVBUF_F16 || type == DEVBUF_BF16;
    const type_kernels_t *kernels = &CHOOSE_FAMILY(arithmetic)->of[is_staged ? DEVBUF_F32 : type];
    kernel_t *kernel = operation->kind == OPERATION_UNARY    ? kernels->unary
                       : operation->kind == OPERATION_BINARY ? kernels->binary
                                                             : kernels->axpy;
    *staging = (staging_t){kernel, operation, work, type};
    work->kernel = is_staged ? run_staged : kernel;
    work->parameter = is_staged ? (const void *)staging : operation;
}

devbuf_status_t host_elementwise(backend_t *backend, const operation_t *operation,
                                 const loop_t *loop) {
    (void)backend;
    const operand_t *dst = &loop->operands[0];
    const operand_t *src = &loop->operands[1];
    work_t work; /* no initialiser: clearing the unused operands would show in small calls */
    work.table = &host_kernels;
    work.kernel = NULL;
    work.parameter = NULL;
    work.operand_count = 0;
    add_operand(&work, dst);
    if (operation->kind == OPERATION_AXPY)
        add_operand(&work, dst);
    for (size_t i = 1; i < loop->operand_count; i++)
        add_operand(&work, &loop->operands[i]);
    if (operation->kind == OPERATION_BINARY && loop->operand_count == 2)
        add_scalar(&work, &operation->scalar);

    staging_t staging;
    switch (operation->kind) {
    case OPERATION_FILL: add_scalar(&work, &operation->scalar); break;
    case OPERATION_CAST:
        if (!type_cast_is_copy(dst->type, src->type))
            work.kernel = host_kernels.cast[dst->type];
        work.parameter = &src->type;
        break;
    case OPERATION_WHERE:
        work.kernel = host_kernels.where[size_order(work.operands[0].size)];
        break;
    default: choose_arithmetic(&work, operation, src->type, &staging); break;
    }
    walk_loop(&work, loop);
    return DEVBUF_OK;
}
