#version 450
// Scans rows that lie end to end, in one pass. A group totals its tile and publishes that, joins
// what the tiles before it have published, and writes its results.
//
// It waits only briefly for another tile, and then totals that tile itself, so no group needs
// another to make progress. Tiles are always joined from left to right, so the bits of a result do
// not depend on how far back a group had to look.
// MODULE(scan, "")
// MODULE(scan_f64, "-DFLOAT64")
#extension GL_GOOGLE_include_directive : require
#include "prelude.glsl"

#define FIRST_WORD 4
#include "running.glsl"

// Where rows start, by the bits of VARIANT: at all, at several places in a tile, and inside vectors.
const bool HAS_ROWS = VARIANT != 0, ROWS_ARE_SHORT = (VARIANT & 2) != 0, ROWS_CUT_VECTORS = (VARIANT & 4) != 0;
const bool IS_ALIGNED = MODE_1 == MODE_ALIGNED; // and made of whole vectors
const uint WINDOW = GROUP_THREADS; // tiles polled at once; twice as many cost an H200 a fourteenth
const uint STRETCH = UNROLL * LANES, TILE = THREADS * STRETCH; // elements of a thread and of a group

uvec2 result = take_pair(), source = take_pair(), states = take_pair();
uint count = take_word(), row_length = take_word(), first_column = take_word();
bool continues = take_word() != 0; // the state before the first is that of an earlier dispatch
bool is_exclusive = take_word() != 0;
uint polls = take_word();

uint thread = gl_LocalInvocationID.x;

SHARED_TOTALS(vectors, THREADS * (UNROLL + 1)) // a gap after each thread's keeps the banks apart
SHARED_TOTALS(stretches, THREADS)
shared uint last_complete, last_missing;

// ---- Within a tile ----

uint last_start; // of a row, up to the end of the tile in hand

uint column_of(uint position) {
    return HAS_ROWS ? (position + first_column) % row_length : 1;
}

void take_up(uint tile) {
    const uint last = (tile + 1) * TILE - 1;
    last_start = last - column_of(last);
}

// The column of a position in that tile or, before the only start that it has, a huge number.
uint since_start(uint position) {
    return ROWS_ARE_SHORT ? column_of(position) : position - last_start;
}

// Whether a row starts among the `span` elements before `end`.
bool has_start(uint end, uint span) {
    return HAS_ROWS && since_start(end - 1) < span;
}

// Joins a total of those elements to that of the ones before them.
uvec4 extend(uvec4 before, uvec4 total, uint end, uint span) {
    return has_start(end, span) ? total : join(before, total);
}

// Takes one element of a vector into a total, and gives the total before it.
uvec4 take_lane(inout uvec4 total, inout uint column, uvec4 vector, const uint lane) {
    const uvec4 before = HAS_ROWS && (ROWS_CUT_VECTORS || lane == 0) && column == 0 ? identity : total;
    total = join(before, total_of(get_lane(vector, ELEMENT_SIZE, lane)));
    column = ROWS_ARE_SHORT && column + 1 == row_length ? 0 : column + 1;
    return before;
}

// Runs a total through a vector, and gives the results.
uvec4 run_through(uvec4 total, uvec4 vector, uint position) {
    uvec4 results = uvec4(0);
    uint column = since_start(position);
    [[unroll]] for (uint lane = 0; lane < LANES; lane++) {
        const uvec4 before = take_lane(total, column, vector, lane);
        set_lane(results, SIZE_0, lane, finish(is_exclusive ? before : total));
    }
    return results;
}

uvec4 load_vector(uint position) {
    if (IS_ALIGNED)
        return load(at(source, min(position, count - LANES), ELEMENT_SIZE), LANES * ELEMENT_SIZE);
    return load_lanes(source, position, count, ELEMENT_SIZE, false);
}

uvec4 total_vector(uvec4 vector, uint position) {
    uvec4 total = identity;
    uint column = since_start(position);
    [[unroll]] for (uint lane = 0; lane < LANES; lane++)
        take_lane(total, column, vector, lane);
    return total;
}

// Leaves the running total at the end of each thread's stretch in `stretches`, and gives the last.
uvec4 scan_stretches(uvec4 total, uint tile) {
    set_stretches(thread, total);
    [[dont_unroll]] for (uint step = 1; step < THREADS; step *= 2) {
        barrier();
        if (thread >= step)
            total = extend(get_stretches(thread - step), total, tile * TILE + (thread + 1) * STRETCH, step * STRETCH);
        barrier();
        set_stretches(thread, total);
    }
    barrier();
    return get_stretches(THREADS - 1);
}

// The same bits as the tile's own group will find.
uvec4 total_other_tile(uint tile) {
    uvec4 total = identity;
    take_up(tile);
    [[dont_unroll]] for (uint i = 0; i < UNROLL; i++) {
        const uint position = tile * TILE + thread * STRETCH + i * LANES;
        total = extend(total, total_vector(load_vector(position), position), position + LANES, LANES);
    }
    total = scan_stretches(total, tile);
    take_up(gl_WorkGroupID.x);
    return total;
}

// ---- Between tiles ----

// A tile's state is a total, 16 bits to a word. Each word also says what it is a part of, so a
// reader needs no fence to tell a whole state from a torn one.
const uint MISSING = 0, OWN = 1, COMPLETE = 2; // the total of nothing yet, the tile, or its row so far

// Volatile implies coherent. Given both, an older glslang decorates twice, which is invalid.
layout(buffer_reference, buffer_reference_align = 8) volatile buffer State { uint words[]; };

// A function that returns a reference crashes the spirv-opt of Debian 12.
#define STATE_OF(tile) State(advance(states, tile, 2 * TOTAL_BYTES))

void publish(uint tile, uint status, uvec4 total) {
    [[unroll]] for (uint i = 0; i < 2 * TOTAL_WORDS; i++)
        atomicMax(STATE_OF(int(tile)).words[i], status << 16 | total[i / 2] >> i % 2 * 16 & 0xffff);
}

uint read_state(int tile, out uvec4 total) {
    total = uvec4(0);
    uint all = ~0u, any = 0;
    [[unroll]] for (uint i = 0; i < 2 * TOTAL_WORDS; i++) {
        const uint word = STATE_OF(tile).words[i];
        total[i / 2] |= (word & 0xffff) << i % 2 * 16;
        all &= word;
        any |= word;
    }
    return (all ^ any) >> 16 == 0 ? all >> 16 : MISSING;
}

uint first_status(uint tile) {
    return HAS_ROWS && column_of((tile + 1) * TILE - 1) < TILE ? COMPLETE : OWN;
}

// Gives the threads the totals of the tiles from `first` on, or the identity where none is needed.
// Returns one more than the place of the last that is complete, or 0.
uint read_window(int first, out uvec4 total) {
    const int tile = first + int(thread);
    // Tiles before the start of the row are not waited for.
    const int in_row = int(gl_WorkGroupID.x - (column_of(gl_WorkGroupID.x * TILE) + TILE - 1) / TILE);
    const bool is_before = tile < -int(continues) || HAS_ROWS && tile < in_row;
    uint status = thread >= WINDOW ? OWN : is_before ? COMPLETE : MISSING;
    total = identity;
    [[dont_unroll]] for (uint poll = 0; poll < polls && status == MISSING; poll++)
        status = read_state(tile, total);
    uint complete;
    [[dont_unroll]] for (;;) {
        if (thread == 0)
            last_complete = last_missing = 0;
        barrier();
        if (status == COMPLETE)
            atomicMax(last_complete, thread + 1);
        if (status == MISSING)
            atomicMax(last_missing, thread + 1);
        barrier();
        complete = last_complete;
        const uint missing = last_missing;
        barrier();
        if (missing <= complete)
            break;
        const uvec4 made = total_other_tile(uint(first) + missing - 1);
        if (thread + 1 == missing) {
            total = made;
            status = first_status(uint(tile));
            publish(uint(tile), status, total);
        }
    }
    total = thread + 1 < complete ? identity : total;
    return complete;
}

// The running total before a tile, in thread 0. It looks back for a complete tile, and then forwards.
uvec4 look_back(uint tile) {
    const uint BATCH = 8; // loads that the one thread has under way together
    uvec4 before = identity;
    bool has_turned = false;
    [[dont_unroll]] for (int first = int(tile - WINDOW); first < int(tile); first += has_turned ? int(WINDOW) : -int(WINDOW)) {
        uvec4 total;
        const uint complete = read_window(first, total);
        has_turned = has_turned || complete != 0;
        barrier();
        set_stretches(thread, total);
        barrier();
        if (thread != 0 || !has_turned)
            continue;
        before = complete != 0 ? identity : before;
        [[dont_unroll]] for (uint batch = (max(complete, 1) - 1) / BATCH * BATCH; batch < WINDOW; batch += BATCH)
            [[unroll]] for (uint i = 0; i < BATCH; i++)
                before = join(before, get_stretches(batch + i));
    }
    return before;
}

void main() {
    const uint tile = gl_WorkGroupID.x, start = tile * TILE, own = thread * (UNROLL + 1);
    take_up(tile);
    uvec4 loaded[UNROLL];
    [[unroll]] for (uint i = 0; i < UNROLL; i++)
        loaded[i] = load_vector(start + (i * THREADS + thread) * LANES);
    [[unroll]] for (uint i = 0; i < UNROLL; i++) {
        const uint vector = i * THREADS + thread;
        set_vectors(vector + vector / UNROLL, total_vector(loaded[i], start + vector * LANES));
    }
    barrier();

    uvec4 total = identity;
    [[unroll]] for (uint i = 0; i < UNROLL; i++)
        total = extend(total, get_vectors(own + i), start + thread * STRETCH + (i + 1) * LANES, LANES);
    total = scan_stretches(total, tile);
    const uvec4 earlier = get_stretches(max(thread, 1) - 1);

    uvec4 before = identity;
    if (is_present(states)) {
        if (thread == 0)
            publish(tile, first_status(tile), total);
        if (column_of(start) != 0)
            before = look_back(tile);
        if (thread == 0) {
            publish(tile, COMPLETE, extend(before, total, start + TILE, TILE));
            set_vectors(UNROLL, before);
        }
        barrier();
        before = get_vectors(UNROLL);
    }

    if (thread > 0)
        before = extend(before, earlier, start + thread * STRETCH, thread * STRETCH);
    [[unroll]] for (uint i = 0; i < UNROLL; i++) {
        total = get_vectors(own + i);
        set_vectors(own + i, before);
        before = extend(before, total, start + thread * STRETCH + (i + 1) * LANES, LANES);
    }
    barrier();
    [[unroll]] for (uint i = 0; i < UNROLL; i++) {
        const uint vector = i * THREADS + thread, position = start + vector * LANES;
        total = get_vectors(vector + vector / UNROLL);
        const uvec4 results = run_through(total, loaded[i], position);
        if (!IS_ALIGNED)
            store_lanes_below(result, position, count, SIZE_0, false, results);
        else if (position < count)
            store(at(result, position, SIZE_0), LANES * SIZE_0, results);
    }
}
