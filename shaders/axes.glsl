// The parameters of interface.h, and the way from an item's number to its place in the loop.

#include "memory.glsl"
#include "types.glsl"

layout(constant_id = CONSTANT_OPERANDS) const uint OPERANDS = 2;
layout(constant_id = CONSTANT_RANK) const uint RANK = 1;
layout(constant_id = CONSTANT_SPILLED) const uint SPILLED = 0;
layout(constant_id = CONSTANT_LANES) const uint LANES = 1;
layout(constant_id = CONSTANT_UNROLL) const uint UNROLL = 1;

layout(push_constant) uniform Push { uint words[PUSH_WORDS]; } push;
layout(buffer_reference, buffer_reference_align = 4) readonly buffer Spill { uint words[]; };

uint parameter(const uint word) {
    if (SPILLED != 0 && (word < 2 || word >= PUSH_WORDS))
        return Spill(uvec2(push.words[0], push.words[1])).words[word];
    return push.words[word % PUSH_WORDS];
}

uvec4 scalar_parameter() {
    return uvec4(parameter(WORD_SCALAR), parameter(WORD_SCALAR + 1), parameter(WORD_SCALAR + 2),
                 parameter(WORD_SCALAR + 3));
}

uvec2 operand_address(const uint operand) {
    return uvec2(parameter(WORD_ADDRESSES + 2 * operand), parameter(WORD_ADDRESSES + 2 * operand + 1));
}

int operand_stride(const uint operand, const uint axis) {
    return int(parameter(WORD_AXIS(OPERANDS, axis) + 2 + operand));
}

// A count, and the multiplier that divides by it.
uvec2 divisor_at(const uint word) {
    return uvec2(parameter(word), parameter(word + 1));
}

// Divides a number below 2^31.
uint take_remainder(inout uint item, uvec2 divisor) {
    const uint number = item;
    item = (wide_product(number, divisor.y).y + number) >> (findMSB(divisor.x - 1) + 1);
    return number - item * divisor.x;
}

// Takes the position along `axis` out of an item's number.
uint take_position(inout uint item, const uint axis) {
    if (axis == RANK - 1)
        return item;
    return take_remainder(item, divisor_at(WORD_AXIS(OPERANDS, axis)));
}

// Stores those of a vector's lanes that lie from `begin` to before `end`, one at a time.
void store_lanes(uvec2 address, const uint size, uvec4 vector, int begin, int end) {
    if (LANES <= 4) { // a driver takes longer over a loop than over this many branches
        [[unroll]] for (int lane = 0; lane < LANES; lane++)
            if (lane >= begin && lane < end)
                store(advance(address, lane, size), size, get_lane(vector, size, lane));
        return;
    }
    // NVIDIA's driver unrolls a loop that counts, whatever it is told.
    const uint wanted = ((1u << max(end, 0)) - 1) & (~0u << max(begin, 0));
    [[dont_unroll]] for (uint left = wanted; left != 0; left >>= 1) {
        if ((left & 1) != 0)
            store(address, size, vector);
        address = advance(address, 1, size);
        vector = vector >> (size * 8) | vector.yzwx << (32 - size * 8);
    }
}
