// The loads and stores of an elementwise kernel. The includer has defined
//     uint operand_word(const uint operand)
//
// Each row is cut into items of LANES elements, at the anchor's alignment, so the first and last may
// be partial. Loads never branch on that, which lets a thread have all of them in flight at once;
// only a store leaves out what lies beyond the row.
//
// In a flat loop, items run on from one row into the next, so that short rows too are stored whole.
//
// With several CHANNELS, an item has those lanes of each. An operand then has a vector for each
// channel, unless it has a pitch: its channels are interleaved, and its vectors lie one after another.

layout(constant_id = CONSTANT_OUTPUTS) const uint OUTPUTS = 1;
layout(constant_id = CONSTANT_ANCHOR) const uint ANCHOR = 0;
layout(constant_id = CONSTANT_CHANNELS) const uint CHANNELS = 1;
layout(constant_id = CONSTANT_DEPTH) const uint DEPTH = 1;

struct Item {
    uint row;  // its number, over the outer axes
    int first; // the item's first element; negative where the row starts within the item
};

// Of the UNROLL items that a thread holds.
uvec4 vectors[UNROLL * OPERANDS * DEPTH];
#define VECTOR(held, operand, index) vectors[((held) * OPERANDS + (operand)) * DEPTH + (index)]

uint type_of(const uint operand) {
    return operand_word(operand) & 0xff;
}

uint size_of(const uint operand) {
    const uint type = type_of(operand);
    return SIZE_OF(type);
}

uint mode_of(const uint operand) {
    return operand_word(operand) >> 8 & 0xff;
}

uint pitch_of(const uint operand) {
    return operand_word(operand) >> 16;
}

uint vector_count(const uint operand) {
    return pitch_of(operand) != 0 ? pitch_of(operand) : CHANNELS;
}

int row_length() {
    return int(parameter(WORD_ROW_LENGTH));
}

// ---- Places, in elements from an operand's address ----

// Takes the positions along some axes out of a number.
int take_place(const uint operand, inout uint number, const uint first_axis, const uint end_axis) {
    int place = 0;
    [[unroll]] for (uint axis = first_axis; axis < end_axis; axis++)
        place += int(take_position(number, axis)) * operand_stride(operand, axis);
    return place;
}

int row_start(const uint operand, uint row) {
    return take_place(operand, row, HAS_TRAIT(TRAIT_FLAT) ? RANK : CHANNELS > 1 ? 2 : 1, RANK);
}

int channel_start(const uint operand, const uint row, const uint channel) {
    if (channel == 0)
        return row_start(operand, row);
    return row_start(operand, row) + int(channel) * operand_stride(operand, 1);
}

Item item_at(const uint row, const uint position) {
    uint lead = 0;
    if (ANCHOR < OPERANDS && !HAS_TRAIT(TRAIT_WHOLE_ITEMS))
        lead = (operand_address(ANCHOR).x / size_of(ANCHOR) + uint(row_start(ANCHOR, row))) % LANES;
    return Item(row, int(position * LANES - lead));
}

// Of a vector's lowest element, where the operand is dense.
uvec2 vector_address(const Item item, const uint operand, const uint index) {
    const uint pitch = pitch_of(operand);
    int place;
    if (pitch != 0)
        place = row_start(operand, item.row) + item.first * int(pitch) + int(index * LANES);
    else if (mode_of(operand) == MODE_REVERSED)
        place = channel_start(operand, item.row, index) + 1 - int(LANES) - item.first;
    else
        place = channel_start(operand, item.row, index) + item.first;
    return advance(operand_address(operand), place, size_of(operand));
}

uvec2 element_address(const uint row, const uint operand, const uint channel, const int column) {
    int place = channel_start(operand, row, channel);
    if (mode_of(operand) != MODE_REPEATED)
        place += column * operand_stride(operand, 0);
    return advance(operand_address(operand), place, size_of(operand));
}

// ---- Loads ----

// Steps along an axis are counted as if it had no end. The place after some is then their count times
// the stride, plus a base that only changes with each lap of the axis.
struct Lap {
    uint start;
    int base;
};

Lap lap_of(const uint operand, const uint axis, uint element) {
    take_place(operand, element, 0, axis);
    const uint steps = element, start = steps - take_position(element, axis);
    return Lap(start, take_place(operand, element, axis + 1, RANK) - int(start) * operand_stride(operand, axis));
}

// An item lies in at most two laps, so only its ends need to divide by the outer axes.
uvec4 load_wrapped(const Item item, const uint operand, const uint axis) {
    const uint size = size_of(operand), last = uint(min(item.first + int(LANES), row_length()) - 1);
    const Lap early = lap_of(operand, axis, uint(max(item.first, 0))), late = lap_of(operand, axis, last);
    uvec4 vector = uvec4(0);
    [[unroll]] for (uint lane = 0; lane < LANES; lane++) {
        uint steps = min(uint(item.first) + lane, last);
        int place = take_place(operand, steps, 0, axis);
        place += int(steps) * operand_stride(operand, axis) + (steps < late.start ? early.base : late.base);
        set_lane(vector, size, lane, load(advance(operand_address(operand), place, size), size));
    }
    return vector;
}

uvec4 load_vector(const Item item, const uint operand, const uint index) {
    const uint mode = mode_of(operand), size = size_of(operand);
    if (mode == MODE_ALIGNED)
        return load(vector_address(item, operand, index), LANES * size);
    if (mode == MODE_SHIFTED || mode == MODE_REVERSED)
        return load_shifted(vector_address(item, operand, index), LANES * size, size);
    if (mode >= MODE_WRAPPED)
        return load_wrapped(item, operand, mode - MODE_WRAPPED);
    if (mode == MODE_REPEATED)
        return load(element_address(item.row, operand, index, 0), size);
    uvec4 vector = uvec4(0);
    [[unroll]] for (uint lane = 0; lane < LANES; lane++) {
        const int column = clamp(item.first + int(lane), 0, row_length() - 1);
        set_lane(vector, size, lane, load(element_address(item.row, operand, index, column), size));
    }
    return vector;
}

void load_operand(const uint held, const Item item, const uint operand) {
    [[unroll]] for (uint index = 0; index < vector_count(operand); index++) {
        if (operand < OUTPUTS)
            VECTOR(held, operand, index) = uvec4(0);
        else if (mode_of(operand) != MODE_COUNTED)
            VECTOR(held, operand, index) = load_vector(item, operand, index);
    }
}

void load_item(const uint held, const Item item) {
    [[unroll]] for (uint operand = 0; operand < OPERANDS; operand++)
        load_operand(held, item, operand);
}

// ---- Elements ----

// Where an element is held: LANES times its vector's index, plus its lane there.
uint place_in_item(const uint operand, const uint channel, const uint lane) {
    const uint mode = mode_of(operand);
    if (pitch_of(operand) != 0)
        return lane * pitch_of(operand) + channel;
    return channel * LANES + (mode == MODE_REPEATED ? 0 : mode == MODE_REVERSED ? LANES - 1 - lane : lane);
}

void take_inputs(const uint held, const Item item, const uint channel, const uint lane,
                 inout uvec4 elements[OPERANDS]) {
    [[unroll]] for (uint operand = OUTPUTS; operand < OPERANDS; operand++) {
        const uint place = place_in_item(operand, channel, lane);
        if (mode_of(operand) == MODE_COUNTED)
            elements[operand] = uvec4(element_address(item.row, operand, channel, item.first + int(lane)), 0, 0);
        else
            elements[operand] = get_lane(VECTOR(held, operand, place / LANES), size_of(operand), place % LANES);
    }
}

void put_outputs(const uint held, const uint channel, const uint lane, const uvec4 elements[OPERANDS]) {
    [[unroll]] for (uint operand = 0; operand < OUTPUTS; operand++) {
        const uint place = place_in_item(operand, channel, lane);
        set_lane(VECTOR(held, operand, place / LANES), size_of(operand), place % LANES, elements[operand]);
    }
}

// ---- Stores. An output that is not dense has one lane, or one element for its whole row. ----

void store_vector(const Item item, const uint operand, const uint index, const uvec4 vector) {
    const uint mode = mode_of(operand), size = size_of(operand), pitch = pitch_of(operand);
    if (mode == MODE_STRIDED || mode == MODE_REPEATED) {
        if (mode == MODE_STRIDED || item.first <= 0)
            store(element_address(item.row, operand, index, item.first), size, vector);
        return;
    }
    const uvec2 address = vector_address(item, operand, index);
    int end = row_length() - item.first;
    if (pitch != 0)
        end = end * int(pitch) - int(index * LANES);
    if (LANES == 1 || (mode == MODE_ALIGNED && HAS_TRAIT(TRAIT_WHOLE_ITEMS)))
        store(address, LANES * size, vector);
    else if (mode == MODE_ALIGNED && item.first >= 0 && end >= int(LANES))
        store(address, LANES * size, vector);
    else
        store_lanes(address, size, vector, -item.first, min(end, int(LANES)));
}

void store_item(const uint held, const Item item) {
    [[unroll]] for (uint operand = 0; operand < OUTPUTS; operand++)
        [[unroll]] for (uint index = 0; index < CHANNELS; index++)
            store_vector(item, operand, index, VECTOR(held, operand, index));
}
