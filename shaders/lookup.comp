#version 450
// A cast from one byte to at most four, where computing each result would take longer than moving
// it. Each group works out all 256 results, while its loads are in flight, and looks them up.
// MODULE(lookup, "")
// MODULE(lookup_native, "-DNATIVE_F16")
#extension GL_GOOGLE_include_directive : require
#include "prelude.glsl"

#include "parameters.glsl"

#include "convert.glsl"

const bool MOVES_BITS = false;

shared uint table[256];

#define HAS_PREPARATION
void prepare() {
    [[unroll]] for (uint first = 0; first < 256; first += GROUP_THREADS) {
        const uint bits = first + gl_LocalInvocationID.x;
        table[bits] = convert(uvec4(bits, 0, 0, 0), TYPE_0, TYPE_1).x;
    }
    barrier();
}

uvec4 compute(uvec4 source, uvec4 unused_b, uvec4 unused_c) {
    return uvec4(table[source.x], 0, 0, 0);
}

#include "elementwise.glsl"
