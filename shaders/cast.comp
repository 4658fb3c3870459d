#version 450
// Casts, and so also copies, and fills as copies of the scalar.
// MODULE(cast, "")
// MODULE(cast_native, "-DNATIVE_F16")
#extension GL_GOOGLE_include_directive : require
#include "prelude.glsl"

#include "parameters.glsl"

#include "convert.glsl"

const bool MOVES_BITS = TYPE_0 == TYPE_1;

// A cast from one byte to an 8-bit float, or from that, takes longer than its few bytes take to move.
// So each group works out all 256 results, while its loads are in flight, and looks them up.
const bool FROM_FLOAT = IS_FLOAT(TYPE_1), TO_FLOAT = IS_FLOAT(TYPE_0), TO_BYTE = SIZE_0 == 1;
const bool TO_BYTE_FLOAT = TO_FLOAT && TO_BYTE, HAS_ENOUGH_WORK = LANES * UNROLL >= 8;
const bool USES_TABLE = (FROM_FLOAT || TO_BYTE_FLOAT) && SIZE_1 == 1 && SIZE_0 <= 4 && HAS_ENOUGH_WORK;
shared uint table[USES_TABLE ? 256 : 1];

#define HAS_PREPARATION
void prepare() {
    if (!USES_TABLE)
        return;
    [[unroll]] for (uint first = 0; first < 256; first += GROUP_THREADS) {
        const uint bits = first + gl_LocalInvocationID.x;
        table[bits] = convert(uvec4(bits, 0, 0, 0), TYPE_0, TYPE_1).x;
    }
    barrier();
}

uvec4 compute(uvec4 source, uvec4 unused_b, uvec4 unused_c) {
    return USES_TABLE ? uvec4(table[source.x], 0, 0, 0) : convert(source, TYPE_0, TYPE_1);
}

#include "elementwise.glsl"
