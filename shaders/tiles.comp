#version 450
// A cast that transposes: the destination is dense along axis 0 and the source along axis 1. Each
// group passes one tile through shared memory, so that both sides move whole vectors.
// MODULE(tiles, "")
#extension GL_GOOGLE_include_directive : require
#include "prelude.glsl"

#include "parameters.glsl"

#include "convert.glsl"

// The tile's extents along axes 0 and 1: powers of two.
layout(constant_id = 14) const uint HEIGHT = 32;
layout(constant_id = 15) const uint WIDTH = 64;
// Where the destination's columns start at any alignment, tiles share this many rows with the one
// before. Each column then takes those of the tile's rows that make whole, aligned vectors or sectors.
const uint OVERLAP = UNROLL; // that constant has no other use here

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

// Beyond the edges it loads some element that exists, which nothing then stores.
void load_tile(uvec2 left_edge, int top, int rows, uint columns) {
    uvec4 vectors[LOADS];
    [[unroll]] for (uint i = 0; i < LOADS; i++) {
        const uint at = i * GROUP_THREADS + gl_LocalInvocationID.x;
        const int row = clamp(top + int(at / ROW_VECTORS), 0, rows - 1);
        const uint column = min(at % ROW_VECTORS, (columns - 1) / SOURCE_LANES) * SOURCE_LANES;
        const uvec2 address = advance(left_edge, row * operand_stride(1, 0) + int(column), SIZE_1);
        vectors[i] = MODE_1 == MODE_ALIGNED ? load(address, VECTOR_BYTES)
                                            : load_shifted(address, VECTOR_BYTES, SIZE_1);
    }
    [[unroll]] for (uint i = 0; i < LOADS; i++) {
        const uint at = i * GROUP_THREADS + gl_LocalInvocationID.x;
        tile[slot(at / ROW_VECTORS, at % ROW_VECTORS)] = vectors[i];
    }
}

uvec4 column_vector(uint row, uint column) {
    const uint vector = column / SOURCE_LANES;
    uvec4 result = uvec4(0);
    [[unroll]] for (uint lane = 0; lane < LANES; lane++) {
        const uint index = OVERLAP == 0 ? slot(row, vector) + lane * ROW_VECTORS : slot(row + lane, vector);
        set_lane(result, SIZE_0, lane, convert(tile_element(index, column), TYPE_0, TYPE_1));
    }
    return result;
}

// Columns that share a word are not read together: at different rows they would share a bank.
uint spread_column(uint number) {
    const uint word_lanes = max(SOURCE_LANES / 4, 1), within = number % SOURCE_LANES;
    return word_lanes == 1 ? number : number - within + within % 4 * word_lanes + within / 4;
}

// Stores a range of bytes at the start or the end of an aligned vector, in as few pieces as can be.
void store_part(uvec2 address, uvec4 vector, uvec2 range) {
    const uint count = range.y - range.x;
    [[unroll]] for (uint bytes = VECTOR_BYTES / 2; bytes >= SIZE_0; bytes /= 2) {
        const uint larger = count & ~(2 * bytes - 1), at = range.x == 0 ? larger : VECTOR_BYTES - bytes - larger;
        const uvec2 half_vector = at < 8 ? vector.xy : vector.zw;
        const uint word = (at % 8 < 4 ? half_vector.x : half_vector.y) >> at % 4 * 8;
        if ((count & bytes) != 0)
            store(uvec2(address.x + at, address.y), bytes, uvec4(word, half_vector.y, 0, 0));
    }
}

void store_tile(uvec2 corner, int top, int rows, uint columns) {
    const uint count = COLUMN_VECTORS * (OVERLAP == 0 ? columns : WIDTH);
    for (uint at = gl_LocalInvocationID.x; at < count; at += GROUP_THREADS) {
        const uint column = OVERLAP == 0 ? at / COLUMN_VECTORS : spread_column(at / COLUMN_VECTORS);
        const uvec2 start = advance(corner, int(column) * operand_stride(0, 1), SIZE_0);
        const uint along = at % COLUMN_VECTORS * LANES;
        if (OVERLAP != 0 && (along >= HEIGHT - OVERLAP || column >= columns))
            continue;
        const uint row = along + (OVERLAP == 0 ? 0 : OVERLAP - start.x / SIZE_0 % max(OVERLAP, 1));
        const uvec2 address = advance(start, int(row), SIZE_0);
        const uvec4 result = column_vector(row, column);
        const int first = top + int(row);
        if (first >= 0 && first + int(LANES) <= rows)
            store(address, LANES * SIZE_0, result);
        else if (OVERLAP != 0) // otherwise LANES divides the extent
            store_part(address, result, clamp(ivec2(0, rows) - first, 0, int(LANES)) * SIZE_0);
    }
}

void main() {
    uint number = gl_WorkGroupID.x;
    const int top = int(take_position(number, 0) * (HEIGHT - OVERLAP) - OVERLAP);
    const int left = int(take_position(number, 1) * WIDTH);
    const ivec4 batch = outer_offsets(number, 2);
    const int rows = int(parameter(WORD_ROW_LENGTH));
    const uint columns = min(parameter(WORD_ITEMS) - uint(left), WIDTH);

    load_tile(advance(operand_address(1), batch[1] + left, SIZE_1), top, rows, columns);
    barrier();
    const int corner = batch[0] + left * operand_stride(0, 1) + top;
    store_tile(advance(operand_address(0), corner, SIZE_0), top, rows, columns);
}
