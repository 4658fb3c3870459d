/* exp_f32, exp_f64 and the like. Those of f32 are the shaders' own, compiled as C; those of f64 are
 * the C library's. */
#ifndef DEVBUF_HOST_KERNELS_FUNCTIONS_H
#define DEVBUF_HOST_KERNELS_FUNCTIONS_H

#include "host/kernels/template.h"

#include <math.h>

#define FUNCTION TEMPLATE
#define PRECISE const
#define STRUCT(name)                                                                               \
    typedef struct name name;                                                                      \
    struct name
#define CONVERT(type, value) ((type)(value))
#define bits_of f32_to_bits
#define float_of f32_from_bits
#define round_down floorf

typedef unsigned int uint;

TEMPLATE uint choose_bits(bool condition, uint a, uint b) {
    return b ^ ((a ^ b) & mask_32(condition));
}

TEMPLATE float choose(bool condition, float a, float b) {
    return float_of(choose_bits(condition, bits_of(a), bits_of(b)));
}

TEMPLATE float at_most(float x, float limit) {
    return choose(x < limit, x, limit);
}

TEMPLATE float at_least(float x, float limit) {
    return choose(x > limit, x, limit);
}

/* Never fused, so that all levels give the same numbers. */
TEMPLATE float multiply_add(float a, float b, float c) {
    return a * b + c;
}

TEMPLATE uint multiply_high(uint a, uint b) {
    return (uint)((uint64_t)a * b >> 32);
}

#include "functions_f32.h"

#define exp_f64 exp
#define log_f64 log
#define sin_f64 sin
#define cos_f64 cos
#define tan_f64 tan
#define tanh_f64 tanh
#define pow_f64 pow

/* The exponential never overflows this way, so the smallest results survive. */
TEMPLATE double sigmoid_f64(double x) {
    const double power = exp(-fabs(x));
    return (x < 0 ? power : 1) / (1 + power);
}

#endif
