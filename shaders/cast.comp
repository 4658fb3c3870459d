#version 450
// Casts, and so also copies, and fills as copies of the scalar.
// MODULE(cast, "")
// MODULE(cast_native, "-DNATIVE_F16")
#extension GL_GOOGLE_include_directive : require
#include "prelude.glsl"

#include "parameters.glsl"

#include "convert.glsl"

const bool MOVES_BITS = TYPE_0 == TYPE_1;

uvec4 compute(uvec4 source, uvec4 unused_b, uvec4 unused_c) {
    return convert(source, TYPE_0, TYPE_1);
}

#include "elementwise.glsl"
