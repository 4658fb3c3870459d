#version 450
// One of two elements, by a condition. Only their width matters.
// MODULE(where, "")
#extension GL_GOOGLE_include_directive : require
#include "prelude.glsl"

#include "parameters.glsl"

const bool MOVES_BITS = false;

uvec4 compute(uvec4 condition, uvec4 a, uvec4 b) {
    return condition.x != 0 ? a : b;
}

#include "elementwise.glsl"
