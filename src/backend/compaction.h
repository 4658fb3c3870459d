/* Lists what is at the chosen positions, in order, for as long as the result has room. */
#ifndef DEVBUF_BACKEND_COMPACTION_H
#define DEVBUF_BACKEND_COMPACTION_H

#include "backend/array.h"

typedef struct {
    array_t result, count; /* either may be absent; the count is one i64 */
    /* Chooses where this bool is true or, with `finds_runs`, where an element of any real type is
     * the first or has another key than the one before. */
    array_t chooser;
    bool finds_runs;
    /* What is listed: these or, if absent, each position's i64 coordinates in the shape. */
    array_t values;
    size_t rank;
    const int64_t *shape;
} compaction_t;

#endif
