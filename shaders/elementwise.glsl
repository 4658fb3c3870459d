// The main function of every elementwise shader. Before including it, a shader defines
//     uvec4 compute(uvec4 a, uvec4 b, uvec4 c)
// which gives an element of operand 0 from those of operands 1 to 3, and MOVES_BITS, which is true
// where that is operand 1 unchanged. If it defines HAS_PREPARATION, all of a group call its prepare()
// first.
//
// Each row is cut into items of LANES elements, at the destination's alignment, so the first and
// last may be partial. Loads never branch on that, which lets a thread have all of them in flight
// at once; only the store leaves out what lies beyond the row.

struct Item {
    ivec4 rows; // where each operand's row starts
    int first;  // the item's first element; negative where the row starts within the item
};

int row_length() {
    return int(parameter(WORD_ROW_LENGTH));
}

Item find_item(uint number) {
    const uint position = take_position(number, 0);
    const ivec4 rows = outer_offsets(number, 1);
    const uint lead = (operand_address(0).x / SIZE_0 + uint(rows[0])) % LANES;
    return Item(rows, int(position * LANES - lead));
}

uvec4 load_item(Item item, uint operand, uint mode, uint size) {
    if (operand >= OPERANDS || mode == MODE_SCALAR)
        return scalar_parameter();
    const uvec2 base = operand_address(operand);
    const int row = item.rows[operand];
    if (mode == MODE_ALIGNED)
        return load(advance(base, row + item.first, size), LANES * size);
    if (mode == MODE_REPEATED)
        return load(advance(base, row, size), size);
    if (mode != MODE_STRIDED) {
        const int lowest = mode == MODE_SHIFTED ? item.first : 1 - int(LANES) - item.first;
        return load_shifted(advance(base, row + lowest, size), LANES * size, size);
    }
    uvec4 vector = uvec4(0);
    [[unroll]] for (uint lane = 0; lane < LANES; lane++) {
        const int column = clamp(item.first + int(lane), 0, row_length() - 1);
        set_lane(vector, size, lane,
                 load(advance(base, row + column * operand_stride(operand, 0), size), size));
    }
    return vector;
}

uvec4 get_element(uvec4 vector, uint mode, uint size, uint lane) {
    const bool is_single = mode == MODE_REPEATED || mode == MODE_SCALAR;
    return get_lane(vector, size, is_single ? 0 : mode == MODE_REVERSED ? LANES - 1 - lane : lane);
}

uvec4 compute_item(uvec4 a, uvec4 b, uvec4 c) {
    if (MOVES_BITS && MODE_1 != MODE_REVERSED && MODE_1 != MODE_REPEATED)
        return a;
    uvec4 result = uvec4(0);
    [[unroll]] for (uint lane = 0; lane < LANES; lane++)
        set_lane(result, SIZE_0, lane,
                 compute(get_element(a, MODE_1, SIZE_1, lane), get_element(b, MODE_2, SIZE_2, lane),
                         get_element(c, MODE_3, SIZE_3, lane)));
    return result;
}

void store_item(Item item, uvec4 result) {
    const int stride = MODE_0 == MODE_STRIDED ? operand_stride(0, 0) : 1; // LANES is 1 if strided
    const uvec2 address = advance(operand_address(0), item.rows[0] + item.first * stride, SIZE_0);
    const int end = row_length() - item.first;
    if (LANES == 1 || (item.first >= 0 && end >= int(LANES)))
        store(address, LANES * SIZE_0, result);
    else
        store_lanes(address, SIZE_0, result, -item.first, min(end, int(LANES)));
}

void main() {
    const uint count = parameter(WORD_ITEMS);
    const uint start = gl_WorkGroupID.x * (GROUP_THREADS * UNROLL) + gl_LocalInvocationID.x;
    Item items[UNROLL];
    uvec4 a[UNROLL], b[UNROLL], c[UNROLL];
    [[unroll]] for (uint i = 0; i < UNROLL; i++) {
        items[i] = find_item(min(start + i * GROUP_THREADS, count - 1));
        a[i] = load_item(items[i], 1, MODE_1, SIZE_1);
        b[i] = load_item(items[i], 2, MODE_2, SIZE_2);
        c[i] = load_item(items[i], 3, MODE_3, SIZE_3);
    }
#ifdef HAS_PREPARATION
    prepare();
#endif
    [[unroll]] for (uint i = 0; i < UNROLL; i++) {
        const uvec4 result = compute_item(a[i], b[i], c[i]);
        if (start + i * GROUP_THREADS < count)
            store_item(items[i], result);
    }
}
