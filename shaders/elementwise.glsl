// Computes each element by itself. The includer has body.glsl and what that needs, and has defined
//     void compute(inout uvec4 elements[OPERANDS])
// which sets the outputs from the inputs.

// Where computing each result would take longer than moving it, a group works out all 256 while its
// loads are in flight, and looks them up.
shared uint table[256];

void tabulate() {
    [[unroll]] for (uint first = 0; first < 256; first += GROUP_THREADS) {
        uvec4 elements[OPERANDS];
        elements[OPERANDS - 1] = uvec4(first + gl_LocalInvocationID.x, 0, 0, 0);
        compute(elements);
        table[first + gl_LocalInvocationID.x] = elements[0].x;
    }
    barrier();
}

void compute_item(const uint held, const Item item) {
    [[unroll]] for (uint channel = 0; channel < CHANNELS; channel++) {
        [[unroll]] for (uint lane = 0; lane < LANES; lane++) {
            uvec4 elements[OPERANDS];
            take_inputs(held, item, channel, lane, elements);
            if (HAS_TRAIT(TRAIT_TABULATES))
                elements[0] = uvec4(table[elements[OPERANDS - 1].x], 0, 0, 0);
            else
                compute(elements);
            put_outputs(held, channel, lane, elements);
        }
    }
}

Item numbered_item(uint number) {
    if (HAS_TRAIT(TRAIT_FLAT))
        return item_at(0, number);
    const uint position = take_position(number, 0);
    return item_at(number, position);
}

// A thread's interleaved vectors lie one after another, so each store of a subgroup would write parts
// of many sectors, which takes up to five times as long. Exchanged, they fill whole ones.
shared uvec4 exchange[HAS_TRAIT(TRAIT_REGROUPS) ? GROUP_THREADS * CHANNELS : 1];

void store_regrouped(const uint held, const uint first_item, const uint count) {
    if (held > 0)
        barrier();
    [[unroll]] for (uint index = 0; index < CHANNELS; index++)
        exchange[gl_LocalInvocationID.x * CHANNELS + index] = VECTOR(held, 0, index);
    barrier();
    [[unroll]] for (uint index = 0; index < CHANNELS; index++) {
        const uint at = index * GROUP_THREADS + gl_LocalInvocationID.x, number = first_item + at / CHANNELS;
        if (number < count)
            store_vector(numbered_item(number), 0, at % CHANNELS, exchange[at]);
    }
}

// Groups start in the order of x, y and z. Where parts of the loop read the same memory, the launcher
// puts those along x, so that they take turns and find it in the cache. Otherwise this is just x.
uint group_number() {
    const uvec3 id = gl_WorkGroupID, counts = gl_NumWorkGroups;
    const uint part = id.z * (counts.x / TURN_GROUPS) + id.x / TURN_GROUPS;
    return (part * counts.y + id.y) * TURN_GROUPS + id.x % TURN_GROUPS;
}

void run_elementwise() {
    const uint count = parameter(WORD_ITEMS);
    const uint start = group_number() * (GROUP_THREADS * UNROLL) + gl_LocalInvocationID.x;
    Item items[UNROLL];
    [[unroll]] for (uint held = 0; held < UNROLL; held++) {
        items[held] = numbered_item(min(start + held * GROUP_THREADS, count - 1));
        load_item(held, items[held]);
    }
    if (HAS_TRAIT(TRAIT_TABULATES))
        tabulate();
    [[unroll]] for (uint held = 0; held < UNROLL; held++) {
        if (STEP_OP(0) == STEP_BODY || STEP_OP(0) == STEP_GUARDED_BODY)
            run_body(held, items[held], start + held * GROUP_THREADS < count);
        else if (!HAS_TRAIT(TRAIT_COPIES))
            compute_item(held, items[held]);
        else
            VECTOR(held, 0, 0) = OPERANDS == 1 ? scalar_parameter() : VECTOR(held, OPERANDS - 1, 0);
        if (HAS_TRAIT(TRAIT_REGROUPS))
            store_regrouped(held, start + held * GROUP_THREADS - gl_LocalInvocationID.x, count);
        else if (start + held * GROUP_THREADS < count)
            store_item(held, items[held]);
    }
}
