/* dst = alpha a b + beta c, for a batch of matrices. */
#ifndef DEVBUF_BACKEND_MATMUL_H
#define DEVBUF_BACKEND_MATMUL_H

#include "backend/loop.h"

/* The loop's operands, of which c may be absent, and its axes, of which the rest are the batch. */
enum { MATMUL_DST, MATMUL_A, MATMUL_B, MATMUL_C };
enum { AXIS_INNER, AXIS_COLUMNS, AXIS_ROWS, AXIS_BATCH };

/* The loop has a position for each multiplication, and an operand's stride is 0 along an axis that
 * it lacks or that has an extent of 1.
 *
 * Operands of any type are cast to `type`, which is at least as wide as they are, and the result is
 * cast from it. Neither a nor b overlaps dst, and c does so only element for element. */
typedef struct {
    loop_t loop;
    devbuf_type_t type;          /* of 32 bits or more */
    devbuf_scalar_t alpha, beta; /* of that type */
} matmul_t;

static inline bool matmul_has_c(const matmul_t *matmul) {
    return matmul->loop.operand_count > MATMUL_C;
}

int64_t matmul_batch_count(const matmul_t *matmul);

/* Gives the same work as the product of b's transpose and a's, so that rows become columns. */
void matmul_transpose(matmul_t *matmul);

/* Moves what it can of the batch into the rows and the columns, and transposes the product where
 * that gives dst its smaller stride from column to column. */
void matmul_plan(matmul_t *matmul);

#endif
