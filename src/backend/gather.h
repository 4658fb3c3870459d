/* A copy whose source is moved, at each position, by an index. */
#ifndef DEVBUF_BACKEND_GATHER_H
#define DEVBUF_BACKEND_GATHER_H

#include "backend/loop.h"

enum { GATHER_RESULT, GATHER_SOURCE, GATHER_INDEX };

/* The loop is planned, and has the source at index 0. Every index is clamped to the extent. */
typedef struct {
    loop_t loop;
    int64_t extent, byte_stride; /* of the source's indexed axis, which is not empty */
} gather_t;

#endif
