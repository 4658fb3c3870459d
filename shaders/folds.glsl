// Computes a formula that has folds. ROW_THREADS threads go over a row once for each round of
// folds, and once more for the outputs. They take it in chunks of UNROLL items each; a row that is one
// chunk is loaded only once.

layout(constant_id = CONSTANT_ROW_THREADS) const uint ROW_THREADS = 1;
layout(constant_id = CONSTANT_SUBGROUP) const uint SUBGROUP = 1;

// Folds take turns with two sets, so that each needs only one barrier.
shared uvec4 subgroup_totals[2][THREADS / SUBGROUP];

uint thread_number() {
    if (SUBGROUP == 1)
        return gl_LocalInvocationID.x;
    return gl_SubgroupID * SUBGROUP + gl_SubgroupInvocationID;
}

bool folds_in(const uint step, const uint phase) {
    return STEP_FOLDS(step) && STEP_IS_IN(step, phase);
}

// Every one of `count` neighbouring threads of a subgroup gets the same bits.
uvec4 join_lanes(const uint step, const uint count, const uvec4 own) {
    const uint type = STEP_FROM(step);
    uvec4 total = own;
    [[unroll]] for (uint distance = 1; distance < count; distance *= 2) {
        uvec4 other = uvec4(0);
        [[unroll]] for (uint word = 0; word * 4 < SIZE_OF(type); word++)
            other[word] = subgroupShuffleXor(total[word], distance);
        total = join_totals(step, total, other);
    }
    return total;
}

uvec4 join_threads(const uint step, const uint turn, const uvec4 own) {
    const uint type = STEP_FROM(step), parts = ROW_THREADS / SUBGROUP;
    uvec4 total = join_lanes(step, min(ROW_THREADS, SUBGROUP), own);
    if (parts <= 1)
        return total;
    const uint thread = thread_number(), first = thread / ROW_THREADS * parts;
    if (thread % SUBGROUP == 0)
        subgroup_totals[turn][thread / SUBGROUP] = total;
    barrier();
    if (parts <= SUBGROUP)
        return join_lanes(step, parts, get_lane(subgroup_totals[turn][first + thread % parts], SIZE_OF(type), 0));
    total = get_lane(subgroup_totals[turn][first], SIZE_OF(type), 0);
    for (uint other = 1; other < parts; other++)
        total = join_totals(step, total, subgroup_totals[turn][first + other]);
    return total;
}

// A row that is held loads each input in the first phase that needs it.
bool loads_in(const uint operand, const uint phase) {
    uint phases = 0;
    [[unroll]] for (uint step = 0; step < STEPS; step++)
        [[unroll]] for (uint i = 0; i < 3; i++)
            phases |= STEP_ARGUMENT(step, i) == operand ? STEP_WORD(step, 3) : 0;
    const uint until_now = phases & (2u << phase) - 1;
    return HAS_TRAIT(TRAIT_HOLDS_ROW) ? until_now == 1u << phase : until_now >> phase != 0;
}

bool is_in_row(const Item item, const uint lane) {
    return uint(item.first) + (HAS_TRAIT(TRAIT_WHOLE_ITEMS) ? 0 : lane) < uint(row_length());
}

// What a held row needs only in a later phase, such as a gain, is mostly in the cache. Loading that
// item by item leaves registers for more rows.
void load_inputs(const uint phase, const bool is_late, const uint held, const Item item) {
    [[unroll]] for (uint operand = 0; operand < OPERANDS; operand++) {
        const bool can_wait = HAS_TRAIT(TRAIT_HOLDS_ROW) && phase > 0 && mode_of(operand) != MODE_REPEATED;
        if (can_wait == is_late && (operand < OUTPUTS || loads_in(operand, phase)))
            load_operand(held, item, operand);
    }
}

uint row_items() {
    return parameter(WORD_AXIS(OPERANDS, 0));
}

// A thread takes `count` items, from position `start`. Those inside the row need no tests.
void run_chunk(const uint phase, const uint row, const bool is_real_row, const uint start, const uint count,
               const bool is_inside) {
    Item loaded[UNROLL];
    [[unroll]] for (uint held = 0; held < count; held++) {
        const uint position = start + held * ROW_THREADS;
        loaded[held] = item_at(row, is_inside ? position : min(position, row_items() - 1));
        load_inputs(phase, false, held, loaded[held]);
    }
    [[unroll]] for (uint step = 0; step < STEPS; step++)
        if (folds_in(step, phase))
            chunk_totals[step] = empty_total(step);
    uvec4 elements[OPERANDS];
    take_inputs(0, Item(row, 0), 0, 0, elements);
    run_steps(phase, true, false, elements);
    [[unroll]] for (uint held = 0; held < count; held++) {
        const Item item = item_at(row, start + held * ROW_THREADS);
        load_inputs(phase, true, held, loaded[held]);
        [[unroll]] for (uint lane = 0; lane < LANES; lane++) {
            take_inputs(held, item, 0, lane, elements);
            run_steps(phase, false, is_inside || is_in_row(item, lane), elements);
            if (phase == ROUNDS)
                put_outputs(held, 0, lane, elements);
        }
        if (phase == ROUNDS && is_real_row && item.first < row_length())
            store_item(held, item);
    }
    [[unroll]] for (uint step = 0; step < STEPS; step++)
        if (folds_in(step, phase))
            totals[step] = join_totals(step, totals[step], chunk_totals[step]);
}

// Whole chunks, and then single items: those left over, and the first. Unless items are whole, that one
// and the last two may lie partly outside the row. Every other phase goes backwards, to begin with what
// the cache still has.
void run_long_row(const uint phase, const uint row, const bool is_real_row, const uint start) {
    const uint lead = HAS_TRAIT(TRAIT_WHOLE_ITEMS) ? 0 : 1, chunk_items = ROW_THREADS * UNROLL;
    const uint chunks = (max(row_items(), 3 * lead) - 3 * lead) / chunk_items;
    [[dont_unroll]] for (uint turn = 0; turn < chunks; turn++) {
        const uint chunk = phase % 2 == 0 ? turn : chunks - 1 - turn;
        run_chunk(phase, row, is_real_row, lead + chunk * chunk_items + start, UNROLL, true);
    }
    if (HAS_TRAIT(TRAIT_FILLS_ROW))
        return;
    [[dont_unroll]] for (uint done = chunks * chunk_items; done < row_items(); done += ROW_THREADS) {
        const uint position = lead + done + start;
        run_chunk(phase, row, is_real_row, position == row_items() && lead > 0 ? 0 : position, 1, false);
    }
}

bool outputs_are_per_row() {
    bool all_are = true;
    [[unroll]] for (uint operand = 0; operand < OUTPUTS; operand++)
        all_are = all_are && mode_of(operand) == MODE_REPEATED;
    return all_are;
}

void run_folds() {
    const uint rows = parameter(WORD_ITEMS), thread = thread_number();
    const uint number = gl_WorkGroupID.x * (THREADS / ROW_THREADS) + thread / ROW_THREADS;
    const uint row = min(number, rows - 1), start = thread % ROW_THREADS;
    [[unroll]] for (uint step = 0; step < STEPS; step++)
        if (STEP_FOLDS(step))
            totals[step] = empty_total(step);
    uint turn = 0;
    [[unroll]] for (uint phase = 0; phase <= ROUNDS; phase++) {
        if (HAS_TRAIT(TRAIT_HOLDS_ROW))
            run_chunk(phase, row, number < rows, start, UNROLL, HAS_TRAIT(TRAIT_FILLS_ROW));
        else if (phase == ROUNDS && outputs_are_per_row())
            run_chunk(phase, row, number < rows, start, 1, false);
        else
            run_long_row(phase, row, number < rows, start);
        [[unroll]] for (uint step = 0; step < STEPS; step++)
            if (folds_in(step, phase))
                totals[step] = from_total(step, join_threads(step, turn++ % 2, totals[step]));
    }
}
