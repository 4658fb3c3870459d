#version 450
// Comparisons, is-nan and is-finite. They work on the bits, so they need no feature of the device
// and see subnormals.
// MODULE(predicate, "")
#extension GL_GOOGLE_include_directive : require
#include "arithmetic.glsl"

const uint PART = PART_OF(TYPE_1), PART_BITS = SIZE_OF(PART) * 8;

uint magnitude(uint bits) {
    return bits & (1u << min(PART_BITS, 32) - 1) - 1;
}

bool is_nan(uvec2 bits) {
    return IS_FLOAT(PART) && (PART == F64 ? is_nan_64(bits) : is_float_nan(bits.x, PART));
}

bool is_finite(uvec2 bits) {
    return PART == F64 ? magnitude(bits.y) < F64_INFINITY : magnitude(bits.x) < beyond_finite(PART);
}

// A signed high word, in y, and an unsigned low word, which order as the numbers do.
uvec2 key_of(uvec2 bits) {
    if (PART == F64)
        return int(bits.y) < 0 ? negate(uvec2(bits.x, magnitude(bits.y))) : bits;
    if (PART_BITS == 64)
        return PART == U64 ? bits ^ uvec2(0, SIGN) : bits;
    if (IS_FLOAT(PART))
        return uvec2(0, bits.x == magnitude(bits.x) ? bits.x : -magnitude(bits.x));
    return uvec2(0, PART == U32 ? bits.x ^ SIGN : widen_integer(bits, PART).x);
}

bool is_equal(uvec2 a, uvec2 b) {
    return key_of(a) == key_of(b) && !is_nan(a);
}

bool is_below(uvec2 a, uvec2 b, bool or_equal) {
    const uvec2 x = key_of(a), y = key_of(b);
    const bool by_low = or_equal ? x.x <= y.x : x.x < y.x;
    const bool by_key = by_low ? int(x.y) <= int(y.y) : int(x.y) < int(y.y);
    return all(bvec3(by_key, !is_nan(a), !is_nan(b)));
}

bool are_parts_equal(uvec4 a, uvec4 b) {
    if (TYPE_1 == C64)
        return is_equal(uvec2(a.x, 0), uvec2(b.x, 0)) && is_equal(uvec2(a.y, 0), uvec2(b.y, 0));
    return is_equal(a.xy, b.xy) && (TYPE_1 != C128 || is_equal(a.zw, b.zw));
}

uint holds(uvec4 a, uvec4 b) {
    switch (OPERATION) {
    case OP_IS_NAN: return uint(is_nan(a.xy));
    case OP_IS_FINITE: return uint(is_finite(a.xy));
    case OP_EQ:
    case OP_NE: return uint(are_parts_equal(a, b) == (OPERATION == OP_EQ));
    case OP_LT:
    case OP_LE: return uint(is_below(a.xy, b.xy, OPERATION == OP_LE));
    case OP_GT:
    case OP_GE: return uint(is_below(b.xy, a.xy, OPERATION == OP_GE));
    default: return FORGOTTEN;
    }
}

uvec4 compute(uvec4 a, uvec4 b, uvec4 unused) {
    return uvec4(holds(a, element_or_scalar(b)), 0, 0, 0);
}

#include "elementwise.glsl"
