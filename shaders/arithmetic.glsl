// What the shaders of unary and binary operations share: the operations' numbers, the modes of the
// FLOAT_CONTROLS variants, and the way in and out of f32.
#include "prelude.glsl"

#ifdef FLOAT_CONTROLS // the width of the floats that the shader computes with
#extension GL_EXT_spirv_intrinsics : require
// SignedZeroInfNanPreserve and RoundingModeRTE. Every module gets these when it is loaded, for each
// width. Here they also keep the build's optimiser from fusing and folding.
spirv_execution_mode(capabilities = [4466], 4461, FLOAT_CONTROLS);
spirv_execution_mode(capabilities = [4467], 4462, FLOAT_CONTROLS);
#endif

#include "parameters.glsl"

#include "convert.glsl"
#include "operations.h"

#define DECLARE_OPERATION(name, number, takes, group) const uint OP_##name = number;
FOR_EACH_UNARY(DECLARE_OPERATION)
FOR_EACH_BINARY(DECLARE_OPERATION)
FOR_EACH_PRIVATE(DECLARE_OPERATION)

const bool MOVES_BITS = false;

// The scalar form of a binary operation has no operand 2.
const bool TAKES_SCALAR = OPERANDS == 2;

uvec4 element_or_scalar(uvec4 b) {
    return TAKES_SCALAR ? get_lane(scalar_parameter(), SIZE_1, 0) : b;
}

float to_f32(uvec4 element) {
    return uintBitsToFloat(widen_number(element.x, TYPE_1));
}

// The scalar is an f32 already.
float f32_or_scalar(uvec4 b) {
    return TAKES_SCALAR ? uintBitsToFloat(scalar_parameter().x) : to_f32(b);
}

// Arithmetic promises no particular NaN, so only a conversion that could lose one has to look.
uvec4 from_f32(float value) {
    const uint bits = floatBitsToUint(value);
#ifdef NATIVE_F16
    return uvec4(narrow_number(bits, TYPE_0), 0, 0, 0);
#else
    return uvec4(TYPE_0 == F32 ? bits : narrow_float(bits, TYPE_0), 0, 0, 0);
#endif
}
