#include "backend/matmul.h"

#include "base/arithmetic.h"

int64_t matmul_batch_count(const matmul_t *matmul) {
    int64_t count = 1;
    for (size_t axis = AXIS_BATCH; axis < matmul->loop.rank; axis++)
        count *= matmul->loop.extents[axis];
    return count;
}

void matmul_transpose(matmul_t *matmul) {
    operand_t *operands = matmul->loop.operands;
    const operand_t a = operands[MATMUL_A];
    operands[MATMUL_A] = operands[MATMUL_B];
    operands[MATMUL_B] = a;
    loop_swap_axes(&matmul->loop, AXIS_ROWS, AXIS_COLUMNS);
}

static void drop_axis(loop_t *loop, size_t axis) {
    for (loop->rank--; axis < loop->rank; axis++)
        loop_swap_axes(loop, axis, axis + 1);
}

static bool continues_rows(const loop_t *loop, size_t axis) {
    for (size_t i = 0; i < loop->operand_count; i++) {
        const int64_t *strides = loop->operands[i].strides;
        int64_t end;
        if (!checked_multiply(strides[AXIS_ROWS], loop->extents[AXIS_ROWS], &end) ||
            end != strides[axis])
            return false;
    }
    return true;
}

/* An axis along which b repeats could be the rows. The longest becomes them, and those that
 * continue it lengthen them, so that a stack of matrices meets one b as a single tall one. */
static void gather_rows(loop_t *loop) {
    for (size_t axis = AXIS_BATCH; axis < loop->rank; axis++) {
        if (continues_rows(loop, axis)) {
            loop->extents[AXIS_ROWS] *= loop->extents[axis];
            loop->extents[axis] = 1;
        } else if (loop->operands[MATMUL_B].strides[axis] == 0 &&
                   loop->extents[axis] > loop->extents[AXIS_ROWS] &&
                   loop->operands[MATMUL_A].strides[axis] != 0) {
            loop_swap_axes(loop, axis, AXIS_ROWS);
        }
    }
    for (size_t axis = loop->rank; axis-- > AXIS_BATCH;)
        if (loop->extents[axis] == 1)
            drop_axis(loop, axis);
}

void matmul_plan(matmul_t *matmul) {
    loop_t *loop = &matmul->loop;
    gather_rows(loop);
    if (loop->rank > AXIS_BATCH) {
        matmul_transpose(matmul);
        gather_rows(loop);
    }
    const int64_t *strides = loop->operands[MATMUL_DST].strides;
    if (loop->extents[AXIS_ROWS] > 1 &&
        (loop->extents[AXIS_COLUMNS] == 1 ||
         magnitude(strides[AXIS_ROWS]) < magnitude(strides[AXIS_COLUMNS])))
        matmul_transpose(matmul);
}
