// The constants and parameters of interface.h, and the way from an item's number to its elements.

#include "memory.glsl"
#include "types.glsl"

layout(constant_id = CONSTANT_OPERATION) const uint OPERATION = 0;
layout(constant_id = CONSTANT_OPERANDS) const uint OPERANDS = 2;
layout(constant_id = CONSTANT_RANK) const uint RANK = 1;
layout(constant_id = CONSTANT_SPILLED) const uint SPILLED = 0;
layout(constant_id = CONSTANT_LANES) const uint LANES = 1;
layout(constant_id = CONSTANT_UNROLL) const uint UNROLL = 1;
layout(constant_id = 6) const uint TYPE_0 = U8;
layout(constant_id = 7) const uint TYPE_1 = U8;
layout(constant_id = 8) const uint TYPE_2 = U8;
layout(constant_id = 9) const uint TYPE_3 = U8;
layout(constant_id = 10) const uint MODE_0 = MODE_ALIGNED;
layout(constant_id = 11) const uint MODE_1 = MODE_ALIGNED;
layout(constant_id = 12) const uint MODE_2 = MODE_ALIGNED;
layout(constant_id = 13) const uint MODE_3 = MODE_ALIGNED;
#if CONSTANT_TYPES != 6 || CONSTANT_MODES != 10
#error "a constant's id must be a literal, and these no longer match interface.h"
#endif

// What a shader gives for an operation that it has no case for. It is no operation's result, so the
// tests, which run every operation in every module, fail.
const uint FORGOTTEN = 0x5a5a5a5au;

const uint SIZE_0 = SIZE_OF(TYPE_0), SIZE_1 = SIZE_OF(TYPE_1);
const uint SIZE_2 = SIZE_OF(TYPE_2), SIZE_3 = SIZE_OF(TYPE_3);

layout(push_constant) uniform Push { uint words[PUSH_WORDS]; } push;
layout(buffer_reference, buffer_reference_align = 4) readonly buffer Spill { uint words[]; };

uint parameter(uint word) {
    if (SPILLED != 0)
        return Spill(uvec2(push.words[0], push.words[1])).words[word];
    return push.words[word % PUSH_WORDS];
}

uvec4 scalar_parameter() {
    return uvec4(parameter(WORD_SCALAR), parameter(WORD_SCALAR + 1), parameter(WORD_SCALAR + 2),
                 parameter(WORD_SCALAR + 3));
}

uvec2 operand_address(uint operand) {
    return uvec2(parameter(WORD_ADDRESSES + 2 * operand), parameter(WORD_ADDRESSES + 2 * operand + 1));
}

int operand_stride(uint operand, uint axis) {
    return int(parameter(WORD_AXIS(OPERANDS, axis) + 2 + operand));
}

// Takes the position along `axis` out of an item's number, which must be below 2^31.
uint take_position(inout uint item, uint axis) {
    const uint number = item;
    if (axis == RANK - 1)
        return number;
    const uint count = parameter(WORD_AXIS(OPERANDS, axis));
    uint high, low;
    umulExtended(number, parameter(WORD_AXIS(OPERANDS, axis) + 1), high, low);
    item = (high + number) >> (findMSB(count - 1) + 1);
    return number - item * count;
}

// Each operand's offset in elements, from what is left of an item's number at `first_axis`.
ivec4 outer_offsets(uint item, uint first_axis) {
    ivec4 offsets = ivec4(0);
    [[unroll]] for (uint axis = first_axis; axis < RANK; axis++) {
        const int position = int(take_position(item, axis));
        [[unroll]] for (uint operand = 0; operand < OPERANDS; operand++)
            offsets[operand] += position * operand_stride(operand, axis);
    }
    return offsets;
}
