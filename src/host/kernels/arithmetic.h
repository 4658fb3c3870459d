/* The kernels of unary and binary operations and of axpy. Each takes its operation_t as the
 * parameter. A type that is computed as another has none of its own. */
#ifndef DEVBUF_HOST_KERNELS_ARITHMETIC_H
#define DEVBUF_HOST_KERNELS_ARITHMETIC_H

#include "host/kernels/family.h"

typedef struct {
    kernel_t *unary, *binary;
    kernel_t *axpy; /* sources[0] + scalar * sources[1] */
} type_kernels_t;

typedef struct {
    type_kernels_t of[TYPE_END];
} arithmetic_t;

DECLARE_FAMILY(arithmetic_t, arithmetic);

#endif
