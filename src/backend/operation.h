/* What an elementwise loop does at each position. Operand 0 is the destination. */
#ifndef DEVBUF_BACKEND_OPERATION_H
#define DEVBUF_BACKEND_OPERATION_H

#include <devbuf/scalar.h>

typedef enum {
    OPERATION_FILL,  /* dst = scalar, which has dst's type */
    OPERATION_CAST,  /* dst = operand 1, of any type; a copy is the cast that changes no bit */
    OPERATION_AXPY,  /* dst += scalar * operand 1; the scalar has their type, or f32 for 16 bits */
    OPERATION_WHERE, /* dst = operand 1, a bool, ? operand 2 : operand 3, bit for bit */
} operation_kind_t;

typedef struct {
    operation_kind_t kind;
    devbuf_scalar_t scalar;
} operation_t;

#endif
