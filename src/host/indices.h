/* Integers that name a position. */
#ifndef DEVBUF_HOST_INDICES_H
#define DEVBUF_HOST_INDICES_H

#include "base/arithmetic.h"

#include <devbuf/scalar.h>

/* A u64 beyond the largest i64 gives that. */
static inline int64_t load_index(const void *index, devbuf_type_t type) {
    switch (type) {
    case DEVBUF_U8: return *(const uint8_t *)index;
    case DEVBUF_I8: return (int64_t) * (const int8_t *)index;
    case DEVBUF_U16: return *(const uint16_t *)index;
    case DEVBUF_I16: return *(const int16_t *)index;
    case DEVBUF_U32: return *(const uint32_t *)index;
    case DEVBUF_I32: return *(const int32_t *)index;
    case DEVBUF_U64: return (int64_t)MIN(*(const uint64_t *)index, INT64_MAX);
    default: return *(const int64_t *)index;
    }
}

#endif
