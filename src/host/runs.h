/* A loop whose rows are cut into runs of one length, numbered in its order. The last run of a row
 * may be shorter. */
#ifndef DEVBUF_HOST_RUNS_H
#define DEVBUF_HOST_RUNS_H

#include "backend/loop.h"
#include "base/arithmetic.h"
#include "base/types.h"

static inline int64_t runs_in_row(const loop_t *loop, int64_t run) {
    return (int64_t)divide_up((uint64_t)loop->extents[0], (uint64_t)run);
}

static inline int64_t loop_count_runs(const loop_t *loop, int64_t run) {
    return loop_elements(loop) / loop->extents[0] * runs_in_row(loop, run);
}

/* Gives each operand's offset in bytes at a run's start, and the elements left in its row. */
static inline int64_t loop_find_run(const loop_t *loop, int64_t run, int64_t number,
                                    int64_t *offsets) {
    for (size_t i = 0; i < loop->operand_count; i++)
        offsets[i] = loop->operands[i].offset;
    int64_t left = 0;
    for (size_t axis = 0; axis < loop->rank; axis++) {
        int64_t index = number;
        if (axis + 1 < loop->rank) {
            const int64_t count = axis == 0 ? runs_in_row(loop, run) : loop->extents[axis];
            index = number % count;
            number /= count;
        }
        if (axis == 0) {
            index *= run;
            left = loop->extents[0] - index;
        }
        for (size_t i = 0; i < loop->operand_count; i++) {
            const operand_t *operand = &loop->operands[i];
            offsets[i] += index * operand->strides[axis] * (int64_t)type_size(operand->type);
        }
    }
    return left;
}

#endif
