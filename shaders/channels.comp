#version 450
// A cast between a few interleaved channels and one plane for each. Axis 0 runs along the pixels and
// axis 1 over the channels. A thread takes LANES whole pixels and reorders them in registers.
// MODULE(channels, "")
// MODULE(channels_native, "-DNATIVE_F16")
#extension GL_GOOGLE_include_directive : require
#include "prelude.glsl"

#include "parameters.glsl"

#include "convert.glsl"

layout(constant_id = 14) const uint CHANNELS = 3;
layout(constant_id = 15) const uint INTERLEAVED = 1; // which operand is

// Where the operand's vector `index` starts, for the pixels from `pixel` on.
uvec2 vector_address(uint operand, uint size, int offset, uint pixel, uint index) {
    offset += operand == INTERLEAVED ? int(pixel * CHANNELS + index * LANES)
                                     : int(pixel) + int(index) * operand_stride(operand, 1);
    return advance(operand_address(operand), offset, size);
}

void main() {
    uint number = gl_GlobalInvocationID.x;
    if (number >= parameter(WORD_ITEMS))
        return;
    const uint pixel = take_position(number, 0) * LANES;
    const ivec4 batch = outer_offsets(number, 2);

    uvec4 sources[CHANNELS];
    [[unroll]] for (uint i = 0; i < CHANNELS; i++)
        sources[i] = load(vector_address(1, SIZE_1, batch[1], pixel, i), LANES * SIZE_1);
    [[unroll]] for (uint i = 0; i < CHANNELS; i++) {
        uvec4 result = uvec4(0);
        [[unroll]] for (uint lane = 0; lane < LANES; lane++) {
            // The element's place among the interleaved ones, and so its vector and lane.
            const uint at = INTERLEAVED == 1 ? lane * CHANNELS + i : i * LANES + lane;
            const uvec2 from = INTERLEAVED == 1 ? uvec2(at / LANES, at % LANES)
                                                : uvec2(at % CHANNELS, at / CHANNELS);
            set_lane(result, SIZE_0, lane,
                     convert(get_lane(sources[from.x], SIZE_1, from.y), TYPE_0, TYPE_1));
        }
        store(vector_address(0, SIZE_0, batch[0], pixel, i), LANES * SIZE_0, result);
    }
}
