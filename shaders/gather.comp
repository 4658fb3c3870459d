#version 450
// With OPERATION set, the indexed operand has no memory, and its addresses are the results.
// MODULE(gather, "")
#extension GL_GOOGLE_include_directive : require
#include "prelude.glsl"

#include "indexing.glsl"

void main() {
    const uint count = parameter(WORD_ITEMS);
    ivec4 offsets[UNROLL];
    uvec4 loaded[UNROLL];
    bool is_picked[UNROLL];
    [[unroll]] for (uint i = 0; i < UNROLL; i++) {
        offsets[i] = outer_offsets(min(item_number(i), count - 1), 0);
        loaded[i] = load(advance(operand_address(2), offsets[i].z, SIZE_2), SIZE_2);
    }
    [[unroll]] for (uint i = 0; i < UNROLL; i++) {
        uvec2 index;
        is_picked[i] = resolve(loaded[i].xy, index);
        const uvec2 address = indexed_address(index, offsets[i].y);
        loaded[i] = OPERATION != 0 ? uvec4(address, 0, 0) : load(address, SIZE_0);
    }
    [[unroll]] for (uint i = 0; i < UNROLL; i++)
        if (item_number(i) < count && (is_picked[i] || VARIANT != LEAVE))
            store(advance(operand_address(0), offsets[i].x, SIZE_0), SIZE_0,
                  is_picked[i] ? loaded[i] : uvec4(OPERATION != 0 ? ~0u : 0));
}
