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
    if (SPILLED != 0)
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

// Takes the position along `axis` out of an item's number, which must be below 2^31.
uint take_position(inout uint item, const uint axis) {
    const uint number = item;
    if (axis == RANK - 1)
        return number;
    const uint count = parameter(WORD_AXIS(OPERANDS, axis));
    uint high, low;
    umulExtended(number, parameter(WORD_AXIS(OPERANDS, axis) + 1), high, low);
    item = (high + number) >> (findMSB(count - 1) + 1);
    return number - item * count;
}

// Stores those of a vector's lanes that lie from `begin` to before `end`, one at a time.
void store_lanes(uvec2 address, const uint size, uvec4 vector, int begin, int end) {
    if (LANES <= 4) { // a driver takes longer over a loop than over this many branches
        [[unroll]] for (int lane = 0; lane < LANES; lane++)
            if (lane >= begin && lane < end)
                store(advance(address, lane, size), size, get_lane(vector, size, lane));
        return;
    }
    [[dont_unroll]] for (int lane = 0; lane < end; lane++) {
        if (lane >= begin)
            store(advance(address, lane, size), size, vector);
        if (size < 4)
            vector = vector >> (size * 8) | vector.yzwx << (32 - size * 8);
        else
            vector = size == 4 ? vector.yzwx : vector.zwxy;
    }
}
