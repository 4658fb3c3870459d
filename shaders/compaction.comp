#version 450
// Two passes over tiles: one counts the chosen positions and, after a scan of the counts, one lists
// what is at them. The chooser has TYPE_1, and a value TYPE_0.
// MODULE(compaction, "")
#extension GL_GOOGLE_include_directive : require
#include "prelude.glsl"

#include "arrays.glsl"
#include "group_sum.glsl"
#include "order.glsl"

const uint COUNT = 0, LIST_VALUES = 1, LIST_COORDINATES = 2; // OPERATION
const bool FINDS_RUNS = VARIANT != 0;
const uint TILE = THREADS * LANES; // a thread chooses among one vector of bools

uvec2 chooser = take_pair(), len = take_pair(), table = take_pair();
uint first_tile = take_word();
uvec2 result = take_pair(), room = take_pair(), total_count = take_pair(), values = take_pair();
uint rank = take_word(); // the extents follow, last first

shared uint chosen[OPERATION == COUNT ? 1 : TILE];

// A bit for each of this thread's positions.
uint choose(uvec2 start, uint first, uint count) {
    if (first >= count)
        return 0;
    const uvec2 elements = at(chooser, start, SIZE_1);
    uint bits = 0;
    if (FINDS_RUNS) {
        const bool is_first = first == 0 && start == uvec2(0);
        uvec2 before = key_at(advance(elements, int(first) - int(!is_first), SIZE_1), 0);
        [[unroll]] for (uint lane = 0; lane < LANES; lane++) {
            const uvec2 key = key_at(at(elements, min(first + lane, count - 1), SIZE_1), 0);
            bits |= uint(key != before) << lane;
            before = key;
        }
        return bits | uint(is_first);
    }
    const uvec4 bools = load_lanes(elements, first, count, 1, MODE_1 == MODE_ALIGNED);
    // Sets the top bit of each byte that is not zero; the product then gathers a word's four.
    const uvec4 fours = (((bools & 0x7f7f7f7fu) + 0x7f7f7f7fu | bools) & 0x80808080u) * 0x00204081u >> 28;
    return (fours.x | fours.y << 4 | fours.z << 8 | fours.w << 12) & (1u << min(count - first, LANES)) - 1;
}

void list_coordinates(uvec2 place, uvec2 position) {
    [[dont_unroll]] for (uint axis = 0; axis < rank; axis++) {
        uvec2 coordinate = position;
        if (axis + 1 < rank)
            position = divide_64(coordinate, uvec2(parameter(next_word + 2 * axis), parameter(next_word + 2 * axis + 1)));
        store(at(at(result, place, 8 * rank), rank - 1 - axis, 8), 8, uvec4(coordinate, 0, 0));
    }
}

void main() {
    const uint thread = thread_number(), tile = first_tile + group_number();
    const uvec2 start = wide_product(tile, TILE);
    const uint count = count_from(start, TILE, len);
    if (count == 0)
        return;
    uint bits = choose(start, thread * LANES, count), total;
    if (OPERATION == COUNT) {
        if (thread == 0)
            chosen[0] = 0;
        barrier();
        atomicAdd(chosen[0], uint(bitCount(bits)));
        barrier();
        if (thread == 0)
            store(at(table, tile, 4), 4, uvec4(chosen[0]));
        return;
    }
    const uvec2 first = is_present(table) ? load(at(table, tile, 8), 8).xy : uvec2(0);
    for (uint place = sum_before(bitCount(bits), total); bits != 0; bits &= bits - 1)
        chosen[place++] = thread * LANES + findLSB(bits);
    if (thread == 0 && is_present(total_count) && add_64(start, wide(count)) == len)
        store(total_count, 8, uvec4(add_64(first, wide(total)), 0, 0));
    barrier();

    total = count_from(first, total, room);
    if (OPERATION == LIST_COORDINATES) {
        for (uint place = thread; place < total; place += THREADS)
            list_coordinates(add_64(first, wide(place)), add_64(start, wide(chosen[place])));
        return;
    }
    const uvec2 from = at(values, start, SIZE_0), to = at(result, first, SIZE_0);
    [[dont_unroll]] for (uint place = thread; place < total; place += THREADS * UNROLL) {
        uvec4 loaded[UNROLL];
        [[unroll]] for (uint i = 0; i < UNROLL; i++)
            loaded[i] = load(at(from, chosen[min(place + i * THREADS, total - 1)], SIZE_0), SIZE_0);
        [[unroll]] for (uint i = 0; i < UNROLL; i++)
            if (place + i * THREADS < total)
                store(at(to, place + i * THREADS, SIZE_0), SIZE_0, loaded[i]);
    }
}
