#version 450
// A thread finds one value's place among sorted elements, by halving.
// MODULE(search, "")
#extension GL_GOOGLE_include_directive : require
#include "prelude.glsl"

#include "arrays.glsl"
#include "order.glsl"

uvec2 positions = take_pair(), sorted = take_pair(), values = take_pair();
uvec2 sorted_count = take_pair(), count = take_pair();
bool is_right = take_word() != 0;

void main() {
    const uvec2 item = add_64(wide_product(group_number(), THREADS), wide(gl_LocalInvocationID.x));
    if (!is_above(count, item))
        return;
    const uvec2 key = key_at(at(values, item, SIZE_1), 0);
    uvec2 low = uvec2(0), high = sorted_count;
    while (is_above(high, low)) {
        const uvec2 middle = shift_right(add_64(low, high), 1), other = key_at(at(sorted, middle, SIZE_1), 0);
        if (is_right ? !is_above(other, key) : is_above(key, other))
            low = add_64(middle, wide(1));
        else
            high = middle;
    }
    store(at(positions, item, 8), 8, uvec4(low, 0, 0));
}
