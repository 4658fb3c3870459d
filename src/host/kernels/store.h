/* From a stage to the result. */
#ifndef DEVBUF_HOST_KERNELS_STORE_H
#define DEVBUF_HOST_KERNELS_STORE_H

#include "host/kernels/cast.h"

#include <string.h>

static inline void store_values(void *dst, devbuf_type_t to, const void *values, devbuf_type_t from,
                                int64_t count) {
    if (cast_values(dst, to, values, from, count) != dst)
        memcpy(dst, values, (size_t)count * type_size(to));
}

#endif
