/* The unary and binary operations. Both C and GLSL.
 *
 * X(name, its number in devbuf/math.h, the types that it takes, its group) */
#ifndef DEVBUF_SHADERS_OPERATIONS_H
#define DEVBUF_SHADERS_OPERATIONS_H

#define FOR_EACH_UNARY(X)                                                                          \
    X(NEG, 1, NUMBERS, BASIC)                                                                      \
    X(ABS, 2, REALS, BASIC)                                                                        \
    X(SQRT, 3, FLOATS, BASIC)                                                                      \
    X(RECIP, 4, FLOATS, BASIC)                                                                     \
    X(EXP, 5, FLOATS, FUNCTION)                                                                    \
    X(LOG, 6, FLOATS, FUNCTION)                                                                    \
    X(SIN, 7, FLOATS, FUNCTION)                                                                    \
    X(COS, 8, FLOATS, FUNCTION)                                                                    \
    X(TAN, 9, FLOATS, FUNCTION)                                                                    \
    X(TANH, 10, FLOATS, FUNCTION)                                                                  \
    X(RELU, 11, REALS, BASIC)                                                                      \
    X(SIGMOID, 12, FLOATS, FUNCTION)                                                               \
    X(FLOOR, 13, REALS, BASIC)                                                                     \
    X(CEIL, 14, REALS, BASIC)                                                                      \
    X(ROUND, 15, REALS, BASIC)                                                                     \
    X(NOT, 16, BITS, BASIC)                                                                        \
    X(IS_NAN, 17, REALS, PREDICATE)                                                                \
    X(IS_FINITE, 18, REALS, PREDICATE)

#define FOR_EACH_BINARY(X)                                                                         \
    X(ADD, 101, NUMBERS, BASIC)                                                                    \
    X(SUB, 102, NUMBERS, BASIC)                                                                    \
    X(MUL, 103, NUMBERS, BASIC)                                                                    \
    X(DIV, 104, NUMBERS, BASIC)                                                                    \
    X(POW, 105, REALS, FUNCTION)                                                                   \
    X(MIN, 106, ORDERED, BASIC)                                                                    \
    X(MAX, 107, ORDERED, BASIC)                                                                    \
    X(PRELU, 108, REALS, BASIC)                                                                    \
    X(AND, 109, BITS, BASIC)                                                                       \
    X(OR, 110, BITS, BASIC)                                                                        \
    X(XOR, 111, BITS, BASIC)                                                                       \
    X(EQ, 112, ALL, PREDICATE)                                                                     \
    X(NE, 113, ALL, PREDICATE)                                                                     \
    X(LT, 114, ORDERED, PREDICATE)                                                                 \
    X(LE, 115, ORDERED, PREDICATE)                                                                 \
    X(GT, 116, ORDERED, PREDICATE)                                                                 \
    X(GE, 117, ORDERED, PREDICATE)

/* What the public calls resolve to, beyond those, under numbers that neither list has.
 *
 * ODD_POW is a power whose exponent was odd before it was rounded. Those named _PARTS treat
 * the two parts of a complex number as reals, and take a scalar whose parts are equal. */
#define FOR_EACH_PRIVATE(X)                                                                        \
    X(AXPY, 201, NUMBERS, BASIC)                                                                   \
    X(AXPY_PARTS, 202, NUMBERS, BASIC)                                                             \
    X(MUL_PARTS, 203, NUMBERS, BASIC)                                                              \
    X(DIV_PARTS, 204, NUMBERS, BASIC)                                                              \
    X(ODD_POW, 205, FLOATS, FUNCTION)

#ifndef VULKAN
#define ENUMERATE_OPERATION(name, number, takes, group) OP_##name = (number),
/* No switch on these has a default, so the compiler names each kernel that lacks an operation. */
typedef enum { FOR_EACH_UNARY(ENUMERATE_OPERATION) } unary_op_t;
typedef enum {
    FOR_EACH_BINARY(ENUMERATE_OPERATION) FOR_EACH_PRIVATE(ENUMERATE_OPERATION)
} binary_op_t;
#endif

#endif
