// What the kernels on dense arrays share. They take their parameters in the order in which the
// launcher appends them, and count in 64 bits up to the start of a group's work.
#include "parameters.glsl"

#include "convert.glsl"

layout(local_size_x_id = 14) in;
layout(constant_id = 14) const uint THREADS = GROUP_THREADS;
layout(constant_id = 15) const uint VARIANT = 0; // each shader's own
#if CONSTANT_OWN != 14
#error "a constant's id must be a literal, and these no longer match interface.h"
#endif

#ifndef FIRST_WORD
#define FIRST_WORD 0
#endif
uint next_word = FIRST_WORD;

uint take_word() {
    return parameter(next_word++);
}

uvec2 take_pair() {
    const uint low = take_word();
    return uvec2(low, take_word());
}

uvec2 wide(uint value) {
    return uvec2(value, 0);
}

uvec2 subtract_64(uvec2 a, uvec2 b) {
    return add_64(a, negate(b));
}

uvec2 min_64(uvec2 a, uvec2 b) {
    const bool is_second = is_above(a, b);
    return uvec2(is_second ? b.x : a.x, is_second ? b.y : a.y);
}

// Leaves the remainder in `value`. The divisor is below 2^63.
uvec2 divide_64(inout uvec2 value, uvec2 divisor) {
    uvec2 quotient = value;
    if ((value.y | divisor.y) == 0) {
        quotient.x /= divisor.x;
        value.x -= quotient.x * divisor.x;
        return quotient;
    }
    value = uvec2(0);
    [[dont_unroll]] for (uint bit = 0; bit < 64; bit++) {
        value = shift_left(value, 1) | wide(quotient.y >> 31);
        quotient = shift_left(quotient, 1);
        if (!is_above(divisor, value)) {
            value = subtract_64(value, divisor);
            quotient.x |= 1;
        }
    }
    return quotient;
}

bool is_present(uvec2 address) {
    return (address.x | address.y) != 0;
}

uvec2 at(uvec2 address, uint index, uint size) {
    return add_64(address, unsigned_product(index, size));
}

uvec2 at(uvec2 address, uvec2 index, uint size) {
    return add_64(address, multiply_64(index, wide(size)));
}

// The grid may have a few groups too many.
uint group_number() {
    return gl_WorkGroupID.y * gl_NumWorkGroups.x + gl_WorkGroupID.x;
}

// How many of `most` elements from `start` lie before `end`.
uint count_from(uvec2 start, uint most, uvec2 end) {
    return is_above(end, start) ? min_64(subtract_64(end, start), wide(most)).x : 0;
}

// LANES elements from `first` of an array of `count`, past whose end the last one repeats.
uvec4 load_lanes(uvec2 array, uint first, uint count, const uint size, const bool is_aligned) {
    if (is_aligned && first + LANES <= count)
        return load(at(array, first, size), LANES * size);
    uvec4 vector = uvec4(0);
    [[unroll]] for (uint lane = 0; lane < LANES; lane++)
        set_lane(vector, size, lane, load(at(array, min(first + lane, count - 1), size), size));
    return vector;
}

void store_lanes_below(uvec2 array, uint first, uint count, const uint size, const bool is_aligned, uvec4 vector) {
    if (is_aligned && first + LANES <= count)
        store(at(array, first, size), LANES * size, vector);
    else if (first < count)
        store_lanes(at(array, first, size), size, vector, 0, int(min(count - first, LANES)));
}

// Adds to a 64-bit integer with 32-bit atomics. Carries arrive in any order, and the sum is the same.
void atomic_add_64(uvec2 address, uvec2 value) {
    const uint before = atomicAdd(Bytes4(address).bits, value.x);
    const uint high = value.y + uint(before + value.x < before);
    if (high != 0)
        atomicAdd(Bytes4(at(address, 1u, 4)).bits, high);
}
