/* The kernels of the operations in shaders/operations.h. */
#ifndef DEVBUF_HOST_KERNELS_ARITHMETIC_H
#define DEVBUF_HOST_KERNELS_ARITHMETIC_H

#include "host/kernels/family.h"

typedef struct {
    /* For a type that the operation takes, and that is computed as itself. The kernel has a source
     * for each operand, and no parameter. Narrow floats have kernels for a few operations, and NULL
     * for the rest. */
    kernel_t *(*find)(int op, devbuf_type_t type);
} arithmetic_t;

DECLARE_FAMILY(arithmetic_t, arithmetic);

#ifdef LEVEL
kernel_t *AT_LEVEL(find_arithmetic_32)(int op, devbuf_type_t type);
kernel_t *AT_LEVEL(find_arithmetic_64)(int op, devbuf_type_t type);
#endif

#endif
