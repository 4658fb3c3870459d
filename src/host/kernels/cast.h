/* The kernels of casts. */
#ifndef DEVBUF_HOST_KERNELS_CAST_H
#define DEVBUF_HOST_KERNELS_CAST_H

#include "host/kernels/family.h"

typedef struct {
    /* For casts that are not copies. The parameter is the source's type. */
    kernel_t *to[TYPE_END];
} casts_t;

DECLARE_FAMILY(casts_t, casts);

/* Gives dense values as another type: in `room`, or where they are if the cast changes no bit. */
static inline const void *cast_values(void *room, devbuf_type_t to, const void *values,
                                      devbuf_type_t from, int64_t count) {
    if (type_cast_is_copy(to, from))
        return values;
    CHOOSE_FAMILY(casts)->to[to](room, &values, count, &from);
    return room;
}

#endif
