/* The kernels of unary and binary operations, among which axpy is sources[0] + scalar * sources[1].
 * Each takes its operation_t as the parameter. A type that is computed as another has none. */
#ifndef DEVBUF_HOST_KERNELS_ARITHMETIC_H
#define DEVBUF_HOST_KERNELS_ARITHMETIC_H

#include "host/kernels/family.h"

typedef struct {
    kernel_t *unary, *binary;
} type_kernels_t;

typedef struct {
    type_kernels_t of[TYPE_END];
} arithmetic_t;

DECLARE_FAMILY(arithmetic_t, arithmetic);

#endif
