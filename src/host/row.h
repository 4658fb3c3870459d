/* Applies a dense kernel to one row of a loop, whatever the strides of that row. */
#ifndef DEVBUF_HOST_ROW_H
#define DEVBUF_HOST_ROW_H

#include "backend/loop.h"
#include "host/kernels/move.h"

typedef struct {
    uint8_t *start;         /* the loop's first element */
    int64_t size;           /* of an element, in bytes */
    const int64_t *strides; /* in elements, for each axis of the loop */
} work_operand_t;

/* Operand 0 is only written and the others are only read, so an update lists its target twice. */
typedef struct {
    const movers_t *movers;
    kernel_t *kernel; /* NULL to copy operand 1 */
    const void *parameter;
    size_t operand_count;
    work_operand_t operands[LOOP_MAX_OPERANDS];
} work_t;

/* Does `count` positions along axis 0, each operand starting at its entry of `starts`. */
typedef void row_runner_t(const work_t *work, uint8_t *const *starts, int64_t count);

/* The best way to do the rows of this work, which reads and writes `traffic` bytes in all. */
row_runner_t *row_choose_runner(const work_t *work, int64_t row_length, uint64_t traffic);
/* The way that writes through the caches, for rows of any length. */
row_runner_t *row_cached_runner(const work_t *work);
/* For rows of a few cache lines each, a way to write them around the caches, or NULL if that would
 * not pay. It is quickest where a row is whole lines. */
row_runner_t *row_choose_streamer(const work_t *work, uint64_t traffic);

#endif
