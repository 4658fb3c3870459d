#include "host/elementwise.h"

#include "base/error.h"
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

    switch (operation->kind) {
    case OPERATION_FILL: add_scalar(&work, &operation->scalar); break;
    case OPERATION_CAST:
        if (!type_cast_is_copy(dst->type, src->type))
            work.kernel = host_kernels.cast[dst->type];
        work.parameter = &src->type;
        add_operand(&work, src);
        break;
    case OPERATION_AXPY:
        work.kernel = host_kernels.axpy[dst->type];
        if (!work.kernel)
            return FAIL(DEVBUF_ERR_UNSUPPORTED, "the host has no axpy for %s",
                        type_name(dst->type));
        work.parameter = &operation->scalar.value;
        add_operand(&work, dst);
        add_operand(&work, src);
        break;
    case OPERATION_WHERE:
        work.kernel = host_kernels.where[size_order(work.operands[0].size)];
        for (size_t i = 1; i < loop->operand_count; i++)
            add_operand(&work, &loop->operands[i]);
        break;
    }
    walk_loop(&work, loop);
    return DEVBUF_OK;
}
