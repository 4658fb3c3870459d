#version 450
// A thread finds the element that sorts first in a run of UNROLL vectors.
// MODULE(leaders, "")
#extension GL_GOOGLE_include_directive : require
#include "prelude.glsl"

#include "arrays.glsl"
#include "order.glsl"

uvec2 leaders = take_pair(), source = take_pair(), count = take_pair();
uint row_length = take_word(), row_runs = take_word(), flip = take_word();

void main() {
    const uvec2 item = add_64(wide_product(group_number(), THREADS), wide(gl_LocalInvocationID.x));
    if (!is_above(count, item))
        return;
    uvec2 run = item;
    const uvec2 row = divide_64(run, wide(row_runs));
    const uvec2 elements = at(source, multiply_64(row, wide(row_length)), SIZE_1);
    uvec2 leader = uvec2(0), least = uvec2(~0u);
    [[unroll]] for (uint i = 0; i < UNROLL; i++) {
        const uvec4 vector = load_lanes(elements, (run.x * UNROLL + i) * LANES, row_length, SIZE_1, MODE_1 == MODE_ALIGNED);
        [[unroll]] for (uint lane = 0; lane < LANES; lane++) {
            const uvec2 bits = get_lane(vector, SIZE_1, lane).xy, key = order_key(bits, flip);
            leader = mix(bits, leader, bvec2(is_above(key, least)));
            least = min_64(least, key);
        }
    }
    store(at(leaders, item, SIZE_1), SIZE_1, uvec4(leader, 0, 0));
}
