/* A copy in which one side is moved, at each position, by an index. */
#ifndef DEVBUF_BACKEND_GATHER_H
#define DEVBUF_BACKEND_GATHER_H

#include "backend/loop.h"

#include <devbuf/scatter.h>

/* A gather writes the plain operand, and a scatter the indexed one. */
enum { GATHER_PLAIN, GATHER_INDEXED, GATHER_INDEX };

/* The bounds that are not public: a gather leaves that element of its result as it is. */
#define BOUNDS_LEAVE ((devbuf_bounds_t)(DEVBUF_BOUNDS_WRAP + 1))

/* The loop has the indexed operand at index 0. A gather's is planned; a scatter's is merged, and so
 * keeps the order of the indices.
 *
 * Where a gather's indexed operand has no memory, each element is its own offset, as an unsigned
 * integer of the result's width, and one that is skipped has every bit set. */
typedef struct {
    loop_t loop;
    int64_t extent, byte_stride; /* of the indexed axis, which is not empty */
    devbuf_bounds_t bounds;      /* any but DEVBUF_BOUNDS_CHECK */
    devbuf_scatter_op_t op;
} gather_t;

#endif
