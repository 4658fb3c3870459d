// Computes the loop box by box, for sources that lie in another order than the output. The includer
// has defined compute(), as for elementwise.glsl.
//
// A box's part of each operand is a number of runs: stretches of memory that move as whole vectors.
// A group copies the sources' runs to the stage, and picks from there the elements for the output's
// runs. Those take the sources' place, and are stored from it.
//
// All boxes have one shape, so the launcher works out their offsets once. The stage begins with those
// tables, which formula_interface.h describes.

const uint STAGE_WORDS = TRAITS / TRAIT_STAGE * THREADS * 4;

// ---- The stage. A slot counts its vectors, and a place its bytes. ----

shared uint stage[STAGE_WORDS == 0 ? 1 : STAGE_WORDS];

void put_on_stage(uint slot, uvec4 vector) {
    [[unroll]] for (uint word = 0; word < 4; word++)
        stage[4 * slot + word] = vector[word];
}

// The index counts elements of this size.
uvec4 staged_element(uint index, const uint size) {
    if (size < 4)
        return uvec4(bitfieldExtract(stage[index * size / 4], int(index * size % 4 * 8), int(size * 8)), 0, 0, 0);
    uvec4 element = uvec4(0);
    [[unroll]] for (uint word = 0; word < size / 4; word++)
        element[word] = stage[index * (size / 4) + word];
    return element;
}

uvec4 staged(uint start, uint offset, const uint size) {
    if (size >= 4)
        return staged_element((start + offset) / size, size);
    // Boxes are dispatched along x alone, so this is 8 times the place. A driver that could see that its
    // low bits are 0 would spend an instruction on a mask, which its shift otherwise applies for nothing.
    const uint bits = start * (7 + gl_NumWorkGroups.y) + offset * 8;
    return uvec4(bitfieldExtract(stage[(start + offset) / 4] >> bits % 32, 0, int(size * 8)), 0, 0, 0);
}

// From a place that is only a multiple of `size`.
uvec4 staged_shifted(uint place, const uint bytes, const uint size) {
    if (bytes == size)
        return staged(0, place, size);
    const uint index = place / bytes;
    return join_shifted(staged_element(index, bytes), staged_element(index + 1, bytes), place % bytes, bytes, size);
}

// ---- Tables ----

uint table_slots = parameter(WORD_ROW_LENGTH);

void stage_tables() {
    const uint first = WORD_BOX_TABLES(OPERANDS, RANK, SCALARS);
    const uvec2 tables = advance(uvec2(push.words[0], push.words[1]), int(first), 4);
    for (uint slot = gl_LocalInvocationID.x; slot < table_slots; slot += THREADS)
        put_on_stage(slot, load(advance(tables, int(slot), VECTOR_BYTES), VECTOR_BYTES));
}

uint field(const uint operand, const uint which) {
    return stage[operand * FIELD_COUNT + which];
}

// Divides by a field, and gives the remainder. Numbers within a box are so small that one product is
// enough. That counts, since a box of narrow elements takes longer to issue than to move.
uint take_within(inout uint number, const uint operand, const uint which) {
    const uint whole = number;
    number = wide_product(whole, field(operand, which + 1)).y;
    return whole - number * field(operand, which);
}

// In bytes, where all of an operand's vectors are dealt out to the threads.
uint dealt_place(const uint held) {
    return (held * THREADS + gl_LocalInvocationID.x) * VECTOR_BYTES;
}

// Only the last round has threads with nothing to do.
bool has_work(const uint held, const uint rounds, const uint operand) {
    return held + 1 < rounds || dealt_place(held) < field(operand, FIELD_DEALT);
}

uint run_entry(uint run, const uint operand) {
    return stage[(FIELD_COUNT + run) * OPERANDS + operand];
}

uint last_start(const uint axis) {
    return parameter(WORD_BOX(OPERANDS, RANK, SCALARS) + 2 * axis + 1);
}

// The last box along an axis moves back until it is whole, so nothing needs a test for the edges.
uint take_start(inout uint box, const uint axis) {
    const uint step = parameter(WORD_BOX(OPERANDS, RANK, SCALARS) + 2 * axis);
    return min(take_position(box, axis) * step, last_start(axis));
}

uvec2 box_corner(uint box, const uint operand) {
    int place = 0;
    [[unroll]] for (uint axis = 0; axis < RANK; axis++)
        place += int(take_start(box, axis)) * operand_stride(operand, axis);
    return advance(operand_address(operand), place, size_of(operand));
}

// ---- Loading ----

// A run starts at the same byte of a vector on the stage as in memory, so it moves without any
// shifting. What the box's corner adds to that is added to every place of the source.
uint corner_shifts[OPERANDS];

void stage_sources(uint box) {
    uvec4 loaded[OPERANDS][MOST_BOX_VECTORS];
    uint slots[OPERANDS][MOST_BOX_VECTORS];
    [[unroll]] for (uint source = 1; source < OPERANDS; source++) {
        const uvec2 corner = box_corner(box, source), aligned = uvec2(corner.x & -VECTOR_BYTES, corner.y);
        corner_shifts[source] = corner.x % VECTOR_BYTES;
        [[unroll]] for (uint held = 0; held < pitch_of(source); held++) {
            if (has_work(held, pitch_of(source), source)) {
                uint run = dealt_place(held);
                const uint along = min(take_within(run, source, FIELD_SPAN), field(source, FIELD_BYTES) - 1);
                const uvec2 entry = staged_element(field(source, FIELD_OFFSETS) + run, 8).xy;
                const int vector = int(corner_shifts[source] + entry.x + along) >> VECTOR_ORDER;
                loaded[source][held] = load(advance(aligned, vector, VECTOR_BYTES), VECTOR_BYTES);
                slots[source][held] = vector + entry.y;
            }
        }
    }
    [[unroll]] for (uint source = 1; source < OPERANDS; source++)
        [[unroll]] for (uint held = 0; held < pitch_of(source); held++)
            if (has_work(held, pitch_of(source), source))
                put_on_stage(slots[source][held], loaded[source][held]);
}

// ---- Computing ----

// One vector of one of the output's runs.
uvec4 compute_vector(uint run, uint vector) {
    const uint together = min(LANES, VECTOR_BYTES / 2); // places that one load gives
    uint starts[OPERANDS];
    uvec4 picked[OPERANDS]; // a strided source's places, and any other's elements
    [[unroll]] for (uint source = 1; source < OPERANDS; source++) {
        starts[source] = corner_shifts[source] + run_entry(run, source);
        if (mode_of(source) == MODE_REPEATED)
            picked[source] = staged(0, starts[source], size_of(source));
        if (mode_of(source) == MODE_SHIFTED)
            picked[source] = staged_shifted(starts[source] + vector * VECTOR_BYTES, VECTOR_BYTES, size_of(source));
    }
    uvec4 result = uvec4(0);
    [[unroll]] for (uint lane = 0; lane < LANES; lane++) {
        uvec4 elements[OPERANDS];
        [[unroll]] for (uint source = 1; source < OPERANDS; source++) {
            const uint mode = mode_of(source), size = size_of(source);
            if (mode == MODE_STRIDED && lane % together == 0) {
                const uint table = field(source, FIELD_PLACES) * (VECTOR_BYTES / 2 / together);
                picked[source] = staged_element(table + vector * (LANES / together) + lane / together, 2 * together);
            }
            if (mode == MODE_STRIDED)
                elements[source] = staged(starts[source], get_lane(picked[source], 2, lane % together).x, size);
            else
                elements[source] = get_lane(picked[source], size, mode == MODE_REPEATED ? 0 : lane);
        }
        compute(elements);
        set_lane(result, size_of(0), lane, elements[0]);
    }
    return result;
}

// Neighbouring threads take neighbouring runs, whose elements are neighbours in a source.
void stage_results() {
    uvec4 results[UNROLL];
    uint slots[UNROLL];
    [[unroll]] for (uint held = 0; held < UNROLL; held++) {
        if (has_work(held, UNROLL, 0)) {
            uint vector = dealt_place(held);
            const uint run = take_within(vector, 0, FIELD_RUNS) / VECTOR_BYTES;
            results[held] = compute_vector(run, vector);
            slots[held] = table_slots + run * field(0, FIELD_PITCH) + vector;
        }
    }
    barrier();
    [[unroll]] for (uint held = 0; held < UNROLL; held++)
        if (has_work(held, UNROLL, 0))
            put_on_stage(slots[held], results[held]);
}

// ---- Storing. Part of a sector is slow to store, and more so in many pieces. ----

struct Results {
    uvec2 corner;
    uint runs, bytes, pitch;
    bool has_heads, has_tails; // which are for this box to store
};

void store_piece(const Results results, uint run, uint offset, uint along, const uint piece) {
    const uint place = (table_slots + run * results.pitch) * VECTOR_BYTES + along;
    store(advance(results.corner, int(offset + along), 1), piece,
          staged_shifted(place, piece, mode_of(0) == MODE_ALIGNED ? piece : size_of(0)));
}

void store_sectors(const Results results) {
    const uint end = results.runs * field(0, FIELD_SPAN);
    [[dont_unroll]] for (uint at = dealt_place(0); at < end; at += THREADS * VECTOR_BYTES) {
        uint run = at;
        const uint along = take_within(run, 0, FIELD_SPAN), offset = run_entry(run, 0);
        const uint head = mode_of(0) == MODE_ALIGNED ? 0 : -(results.corner.x + offset) % SECTOR_BYTES;
        if (mode_of(0) == MODE_ALIGNED || head + (along | SECTOR_BYTES - 1) < results.bytes)
            store_piece(results, run, offset, head + along, VECTOR_BYTES);
    }
}

// Stores the aligned pieces that lie at the runs' ends, outside their whole units.
void store_ends(const Results results, const uint unit, const uint piece) {
    const uint team = unit / piece, within = gl_LocalInvocationID.x % team * piece;
    [[dont_unroll]] for (uint run = gl_LocalInvocationID.x / team; run < results.runs; run += THREADS / team) {
        const uint offset = run_entry(run, 0), start = results.corner.x + offset;
        const uint head = -start % piece + within, tail = results.bytes - (start + results.bytes) % unit + within;
        if (results.has_heads && head < -start % unit)
            store_piece(results, run, offset, head, piece);
        if (results.has_tails && tail + piece <= results.bytes)
            store_piece(results, run, offset, tail, piece);
    }
}

// Where boxes overlap along axis 0, each sector between two of them is whole in one.
void store_results(uint box) {
    const uvec2 corner = box_corner(box, 0);
    const uint start = take_start(box, 0), size = size_of(0);
    const bool is_apart = field(0, FIELD_OVERLAP) == 0;
    const Results results = Results(corner, field(0, FIELD_RUNS) / VECTOR_BYTES, field(0, FIELD_BYTES),
                                    field(0, FIELD_PITCH), is_apart || start == 0, is_apart || start == last_start(0));
    store_sectors(results);
    if (mode_of(0) != MODE_ALIGNED && (results.has_heads || results.has_tails)) {
        store_ends(results, SECTOR_BYTES, max(size, 4));
        if (size < 4)
            store_ends(results, 4, size);
    }
}

void run_boxes() {
    stage_tables();
    [[dont_unroll]] for (uint box = gl_WorkGroupID.x; box < parameter(WORD_ITEMS); box += gl_NumWorkGroups.x) {
        barrier();
        stage_sources(box);
        barrier();
        stage_results();
        barrier();
        store_results(box);
    }
}
