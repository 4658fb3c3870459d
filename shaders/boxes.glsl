// Computes one box of the loop in each group, for sources that lie in another order than the output.
// Those are staged: loaded in their own order, and passed through shared memory. The includer has
// defined compute(), as for elementwise.glsl.
//
// All boxes have one shape, so the launcher works out their offsets once. src/vk/ops/boxes.h gives the
// parameters that hold them.

const uint BOX_CAPACITY = GROUP_THREADS * UNROLL, STAGED_WORDS = TRAITS / TRAIT_STAGED_WORD;

shared uint stage[STAGED_WORDS == 0 ? 1 : BOX_CAPACITY * STAGED_WORDS];

uint words_of(const uint operand) {
    return (size_of(operand) + 3) / 4;
}

// Each operand has two tables if it is staged, and otherwise one.
uint table_entry(const uint operand, const uint which, const uint held) {
    uint table = which;
    [[unroll]] for (uint before = 0; before < operand; before++)
        table += mode_of(before) == MODE_STAGED ? 2 : 1;
    const uvec2 column = advance(uvec2(push.words[0], push.words[1]), int(gl_LocalInvocationID.x), 4);
    return Spill(column).words[WORD_BOX_TABLES(OPERANDS, RANK, SCALARS) + table * BOX_CAPACITY + held * GROUP_THREADS];
}

uvec2 past(const uvec2 address, const uint bytes) {
    return add_64(address, uvec2(bytes, 0));
}

uint stage_start(const uint operand, const uint word) {
    uint plane = word;
    [[unroll]] for (uint before = 0; before < operand; before++)
        plane += mode_of(before) == MODE_STAGED ? words_of(before) : 0;
    return plane * BOX_CAPACITY;
}

// The address from which the offsets in the tables count, BOX_REACH bytes before the first element.
// The last box along an axis moves back until it is whole, so nothing needs a test for the edges.
uvec2 box_corner(const uint operand) {
    uint number = gl_WorkGroupID.x;
    int place = 0;
    [[unroll]] for (uint axis = 0; axis < RANK; axis++) {
        const uint word = WORD_BOX(OPERANDS, RANK, SCALARS) + 2 * axis;
        const uint start = min(take_position(number, axis) * parameter(word), parameter(word + 1));
        place += int(start) * operand_stride(operand, axis);
    }
    return advance(advance(operand_address(operand), place, size_of(operand)), -int(BOX_REACH / 2), 2);
}

void put_on_stage(const uint operand, const uint held) {
    if (mode_of(operand) == MODE_STAGED)
        [[unroll]] for (uint word = 0; word < words_of(operand); word++)
            stage[stage_start(operand, word) + held * GROUP_THREADS + gl_LocalInvocationID.x] =
                VECTOR(held, operand, 0)[word];
}

uvec4 box_input(const uint operand, const uint held) {
    if (mode_of(operand) != MODE_STAGED)
        return VECTOR(held, operand, 0);
    const uint slot = table_entry(operand, 1, held);
    uvec4 element = uvec4(0);
    [[unroll]] for (uint word = 0; word < words_of(operand); word++)
        element[word] = stage[stage_start(operand, word) + slot];
    return element;
}

void run_box() {
    uvec2 corners[OPERANDS];
    [[unroll]] for (uint operand = 0; operand < OPERANDS; operand++)
        corners[operand] = box_corner(operand);
    [[unroll]] for (uint operand = OUTPUTS; operand < OPERANDS; operand++)
        [[unroll]] for (uint held = 0; held < UNROLL; held++)
            VECTOR(held, operand, 0) = load(past(corners[operand], table_entry(operand, 0, held)), size_of(operand));
    [[unroll]] for (uint operand = OUTPUTS; operand < OPERANDS; operand++)
        [[unroll]] for (uint held = 0; held < UNROLL; held++)
            put_on_stage(operand, held);
    // An input that is not staged may be the output, whose first element several threads read.
    [[unroll]] for (uint operand = OUTPUTS; operand < OPERANDS; operand++)
        if (mode_of(operand) != MODE_STAGED && size_of(operand) == size_of(0))
            groupMemoryBarrier();
    barrier();
    // A driver moves no load above a store, so each would otherwise wait for its own table entry.
    uint offsets[UNROLL];
    [[unroll]] for (uint held = 0; held < UNROLL; held++) {
        uvec4 elements[OPERANDS];
        [[unroll]] for (uint operand = OUTPUTS; operand < OPERANDS; operand++)
            elements[operand] = box_input(operand, held);
        compute(elements);
        VECTOR(held, 0, 0) = elements[0];
        offsets[held] = table_entry(0, 0, held);
    }
    // Entries beyond the box's positions store its first result again, which costs less than a test.
    [[unroll]] for (uint held = 0; held < UNROLL; held++)
        store(past(corners[0], offsets[held]), size_of(0), VECTOR(held, 0, 0));
}
