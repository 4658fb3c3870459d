#version 450
// Counts the digits of a chunk.
// MODULE(sort_count, "")
#extension GL_GOOGLE_include_directive : require
#include "prelude.glsl"

#include "sort_digits.glsl"

shared uint counts[DIGITS];

void main() {
    const uint thread = gl_LocalInvocationID.x;
    if (group_number() >= groups)
        return;
    for (uint digit = thread; digit < DIGITS; digit += THREADS)
        counts[digit] = 0;
    barrier();
    const uvec2 elements = at(source, chunk_index, SIZE_1);
    [[dont_unroll]] for (uint first = thread * LANES; first < chunk_count; first += THREADS * LANES * UNROLL) {
        uvec4 loaded[UNROLL];
        [[unroll]] for (uint i = 0; i < UNROLL; i++)
            loaded[i] = load_lanes(elements, first + i * THREADS * LANES, chunk_count, SIZE_1, MODE_1 == MODE_ALIGNED);
        [[unroll]] for (uint i = 0; i < UNROLL; i++)
            [[unroll]] for (uint lane = 0; lane < LANES; lane++)
                if (first + i * THREADS * LANES + lane < chunk_count)
                    atomicAdd(counts[digit_of(get_lane(loaded[i], SIZE_1, lane).xy)], 1);
    }
    barrier();
    for (uint digit = thread; digit < DIGITS; digit += THREADS)
        store(table_at(digit, 4), 4, uvec4(counts[digit]));
}
