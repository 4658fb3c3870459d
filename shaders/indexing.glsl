// What gather and scatter share. Operand 0 is the plain one, 1 the indexed one and 2 the indices.
// The scalar is the indexed axis: its last index, then its stride in bytes, in 64 bits each.
#include "arrays.glsl"

// VARIANT, numbered as in devbuf_bounds_t.
const uint CLAMP = 1, SKIP = 2, WRAP = 3, LEAVE = 4;

// Applies the bounds to an index, and says whether it picks an element.
bool resolve(uvec2 bits, out uvec2 index) {
    const uvec2 last = scalar_parameter().xy;
    index = widen_integer(bits, TYPE_2);
    if (!is_above(index, last))
        return true;
    const bool is_negative = IS_SIGNED(TYPE_2) && int(index.y) < 0;
    if (VARIANT == WRAP) {
        index = is_negative ? ~index : index;
        divide_64(index, add_64(last, wide(1)));
        index = is_negative ? subtract_64(last, index) : index;
    } else {
        index = is_negative ? uvec2(0) : last;
    }
    return VARIANT == CLAMP || VARIANT == WRAP;
}

uvec2 indexed_address(uvec2 index, int offset) {
    return advance(add_64(operand_address(1), multiply_64(index, scalar_parameter().zw)), offset, SIZE_1);
}

uint item_number(uint i) {
    return (group_number() * UNROLL + i) * THREADS + gl_LocalInvocationID.x;
}
