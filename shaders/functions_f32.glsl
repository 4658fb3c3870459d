// The functions of functions_f32.h, and what a header that is both C and GLSL is written with.

#define FUNCTION
#define PRECISE precise
#define STRUCT(name) struct name
#define CONVERT(type, value) type(value)
#define bits_of floatBitsToUint
#define float_of uintBitsToFloat
#define choose(condition, a, b) mix(b, a, condition)
#define choose_bits(condition, a, b) mix(b, a, condition)
#define at_most min
#define at_least max
#define round_down floor
#define multiply_add fma

uint multiply_high(uint a, uint b) {
    uint high, low;
    umulExtended(a, b, high, low);
    return high;
}

#include "functions_f32.h"
