#version 450
// Operand 0 is the result, 1 the source and 2 the indices. The scalar is the indexed axis: its last
// index, then its stride in bytes, in 64 bits each.
// MODULE(gather, "")
#extension GL_GOOGLE_include_directive : require
#include "prelude.glsl"

#include "parameters.glsl"

#include "convert.glsl"
#include "words.glsl"

uvec2 clamp_index(uvec2 bits) {
    const uvec2 index = widen_integer(bits, TYPE_2), last = scalar_parameter().xy;
    if (IS_SIGNED(TYPE_2) && int(index.y) < 0)
        return uvec2(0);
    return is_above(index, last) ? last : index;
}

void main() {
    const uint count = parameter(WORD_ITEMS);
    const uint start = gl_WorkGroupID.x * (GROUP_THREADS * UNROLL) + gl_LocalInvocationID.x;
    ivec4 offsets[UNROLL];
    uvec4 loaded[UNROLL];
    [[unroll]] for (uint i = 0; i < UNROLL; i++) {
        offsets[i] = outer_offsets(min(start + i * GROUP_THREADS, count - 1), 0);
        loaded[i] = load(advance(operand_address(2), offsets[i].z, SIZE_2), SIZE_2);
    }
    [[unroll]] for (uint i = 0; i < UNROLL; i++) {
        const uvec2 moved = multiply_64(clamp_index(loaded[i].xy), scalar_parameter().zw);
        loaded[i] = load(advance(add_64(operand_address(1), moved), offsets[i].y, SIZE_0), SIZE_0);
    }
    [[unroll]] for (uint i = 0; i < UNROLL; i++)
        if (start + i * GROUP_THREADS < count)
            store(advance(operand_address(0), offsets[i].x, SIZE_0), SIZE_0, loaded[i]);
}
