#version 450
// A cast that transposes: the destination is dense along axis 0 and the source along axis 1. Each
// group passes one tile through shared memory, so that both sides move whole vectors.
// MODULE(tiles, "")
// MODULE(tiles_native, "-DNATIVE_F16")
#extension GL_GOOGLE_include_directive : require
#include "prelude.glsl"

#include "parameters.glsl"

#include "convert.glsl"

// The tile's extents along axes 0 and 1: powers of two.
layout(constant_id = 14) const uint HEIGHT = 32;
layout(constant_id = 15) const uint WIDTH = 64;

const uint SOURCE_LANES = VECTOR_BYTES / SIZE_1;
const uint ROW_VECTORS = WIDTH / SOURCE_LANES;
const uint LOADS = HEIGHT * ROW_VECTORS / GROUP_THREADS;
const uint COLUMN_VECTORS = HEIGHT / LANES;

shared uvec4 tile[HEIGHT * ROW_VECTORS];

// Neighbouring threads read one column from rows LANES apart. Permuting each row's vectors by that
// spreads them over the banks, with no padding.
uint slot(uint row, uint vector) {
    return row * ROW_VECTORS + (vector ^ row / LANES % ROW_VECTORS);
}

uvec4 tile_element(uint index, uint column) {
    const uint byte = column % SOURCE_LANES * SIZE_1;
    if (SIZE_1 == 16)
        return tile[index];
    if (SIZE_1 == 8)
        return uvec4(tile[index][byte / 4], tile[index][byte / 4 + 1], 0, 0);
    return uvec4(tile[index][byte / 4] >> byte % 4 * 8 & ~0u >> (32 - SIZE_1 * 8), 0, 0, 0);
}

// Beyond the edge it loads some element that exists, which nothing then stores.
void load_tile(uvec2 corner, uvec2 size) {
    uvec4 vectors[LOADS];
    [[unroll]] for (uint i = 0; i < LOADS; i++) {
        const uint at = i * GROUP_THREADS + gl_LocalInvocationID.x;
        const uint row = min(at / ROW_VECTORS, size.x - 1);
        const uint column = min(at % ROW_VECTORS, (size.y - 1) / SOURCE_LANES) * SOURCE_LANES;
        const uvec2 address = advance(corner, int(row) * operand_stride(1, 0) + int(column), SIZE_1);
        vectors[i] = MODE_1 == MODE_ALIGNED ? load(address, VECTOR_BYTES)
                                            : load_shifted(address, VECTOR_BYTES, SIZE_1);
    }
    [[unroll]] for (uint i = 0; i < LOADS; i++) {
        const uint at = i * GROUP_THREADS + gl_LocalInvocationID.x;
        tile[slot(at / ROW_VECTORS, at % ROW_VECTORS)] = vectors[i];
    }
}

void store_tile(uvec2 corner, uvec2 size) {
    for (uint at = gl_LocalInvocationID.x; at < COLUMN_VECTORS * size.y; at += GROUP_THREADS) {
        const uint row = at % COLUMN_VECTORS * LANES, column = at / COLUMN_VECTORS;
        const uint first = slot(row, column / SOURCE_LANES);
        uvec4 result = uvec4(0);
        [[unroll]] for (uint lane = 0; lane < LANES; lane++)
            set_lane(result, SIZE_0, lane,
                     convert(tile_element(first + lane * ROW_VECTORS, column), TYPE_0, TYPE_1));
        if (row < size.x) // and then the whole vector is, as LANES divides the extent
            store(advance(corner, int(column) * operand_stride(0, 1) + int(row), SIZE_0),
                  LANES * SIZE_0, result);
    }
}

void main() {
    uint number = gl_WorkGroupID.x;
    uvec2 start;
    start.x = take_position(number, 0) * HEIGHT;
    start.y = take_position(number, 1) * WIDTH;
    const ivec4 batch = outer_offsets(number, 2);
    const uvec2 extents = uvec2(parameter(WORD_ROW_LENGTH), parameter(WORD_ITEMS));
    const uvec2 size = min(extents - start, uvec2(HEIGHT, WIDTH));

    const int from = batch[1] + int(start.x) * operand_stride(1, 0) + int(start.y);
    load_tile(advance(operand_address(1), from, SIZE_1), size);
    barrier();
    const int to = batch[0] + int(start.y) * operand_stride(0, 1) + int(start.x);
    store_tile(advance(operand_address(0), to, SIZE_0), size);
}
