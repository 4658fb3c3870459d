/* Elements that lie one after another: the operands of work that depends on their order. */
#ifndef DEVBUF_BACKEND_ARRAY_H
#define DEVBUF_BACKEND_ARRAY_H

#include "backend/allocation.h"
#include "base/types.h"

/* All zero is an operand that is absent. */
typedef struct {
    const allocation_t *allocation;
    int64_t offset; /* in bytes */
    devbuf_type_t type;
    int64_t len;
} array_t;

static inline array_t array_part(array_t array, int64_t start, int64_t len) {
    return (array_t){array.allocation, array.offset + start * (int64_t)type_size(array.type),
                     array.type, len};
}

static inline region_t array_region(array_t array) {
    return (region_t){array.allocation, (uint64_t)array.offset,
                      (uint64_t)array.len * type_size(array.type)};
}

/* Where the host finds an element. */
static inline void *array_at(array_t array, int64_t index) {
    return array.allocation->host + array_part(array, index, 0).offset;
}

static inline void *array_at_or_null(array_t array, int64_t index) {
    return array.allocation ? array_at(array, index) : NULL;
}

#endif
