#version 450
// A group counts a chunk. Up to VARIANT bins have their edges and counts in shared memory; with
// more, VARIANT is 0 and the busy ones are counted in the slots. Floating point only guesses a bin,
// which the keys then confirm or correct. TYPE_0 is wide enough for any count.
// MODULE(histogram, "")
#extension GL_GOOGLE_include_directive : require
#include "prelude.glsl"

#include "arrays.glsl"
#include "order.glsl"

const uint SHARED_BINS = VARIANT, SLOT_BITS = OPERATION;
const bool HAS_EDGES = MODE_2 != MODE_COUNTED;
#include "slots.glsl"

uvec2 take_key() {
    return take_pair() & uvec2(~0u, KEY_WORDS == 2 ? ~0u : 0);
}

uvec2 counts = take_pair(), source = take_pair(), edges = take_pair(), len = take_pair();
uvec2 first_key = take_key(), last_key = take_key();
uint bins = take_word(), chunk_length = take_word();
float low = uintBitsToFloat(take_word()), scale = uintBitsToFloat(take_word());

shared uint own_counts[SHARED_BINS == 0 ? SLOTS : SHARED_BINS], own_edges[(SHARED_BINS + 1) * KEY_WORDS];

uvec2 edge_of(uint bin) {
    if (SHARED_BINS == 0)
        return load(at(edges, bin, 8), 4 * KEY_WORDS).xy;
    return uvec2(own_edges[bin * KEY_WORDS], KEY_WORDS == 2 ? own_edges[bin * KEY_WORDS + 1] : 0);
}

float roughly(uvec2 bits) {
    if (IS_FLOAT(TYPE_1))
        return uintBitsToFloat(SIZE_1 == 8 ? f64_to_float(bits, F32) : widen_number(bits.x, TYPE_1));
    if (SIZE_1 == 8)
        return uintBitsToFloat(integer_to_float(bits, F32, TYPE_1).x);
    return IS_SIGNED(TYPE_1) ? float(int(widen_integer(bits, TYPE_1).x)) : float(bits.x);
}

uint find_bin(uvec2 bits, uvec2 key) {
    if (!HAS_EDGES)
        return min_64(subtract_64(key, first_key), wide(bins - 1)).x;
    uint bin = min(uint(clamp((roughly(bits) - low) * scale, 0.0, 4e9)), bins - 1);
    if (is_above(edge_of(bin), key) || (bin + 1 < bins && !is_above(edge_of(bin + 1), key))) {
        bin = 0;
        [[dont_unroll]] for (uint step = 1u << findMSB(bins); step > 0; step /= 2)
            if (bin + step < bins && !is_above(edge_of(bin + step), key))
                bin += step;
    }
    return bin;
}

// Where nothing can carry, the thread does not wait for the atomic's answer.
void add_to_bin(uint bin, uint count) {
    if (SIZE_0 == 4)
        atomicAdd(Bytes4(at(counts, bin, 8)).bits, count);
    else
        atomic_add_64(at(counts, bin, 8), wide(count));
}

void count_element(uvec2 bits) {
    const uvec2 key = order_key(bits, 0);
    if (is_above(first_key, key) || is_above(key, last_key))
        return;
    const uint bin = find_bin(bits, key);
    const uint slot = SHARED_BINS == 0 ? find_slot(bin, 0) : bin;
    if (SHARED_BINS == 0 && slot == NO_SLOT)
        add_to_bin(bin, 1);
    else
        atomicAdd(own_counts[slot], 1);
}

void main() {
    const uint thread = gl_LocalInvocationID.x;
    const uvec2 start = wide_product(group_number(), chunk_length), elements = at(source, start, SIZE_1);
    const uint count = count_from(start, chunk_length, len), slots = SHARED_BINS == 0 ? SLOTS : bins;
    for (uint slot = thread; slot < slots; slot += THREADS) {
        own_counts[slot] = 0;
        if (SHARED_BINS == 0)
            slot_keys[slot] = NO_KEY;
        [[unroll]] for (uint word = 0; word < KEY_WORDS && SHARED_BINS != 0 && HAS_EDGES; word++)
            own_edges[slot * KEY_WORDS + word] = load(at(edges, slot, 8), 8)[word];
    }
    barrier();
    [[dont_unroll]] for (uint first = thread * LANES; first < count; first += THREADS * LANES * UNROLL) {
        uvec4 loaded[UNROLL];
        [[unroll]] for (uint i = 0; i < UNROLL; i++)
            loaded[i] = load_lanes(elements, first + i * THREADS * LANES, count, SIZE_1, MODE_1 == MODE_ALIGNED);
        [[unroll]] for (uint i = 0; i < UNROLL; i++)
            [[unroll]] for (uint lane = 0; lane < LANES; lane++)
                if (first + i * THREADS * LANES + lane < count)
                    count_element(get_lane(loaded[i], SIZE_1, lane).xy);
    }
    barrier();
    for (uint slot = thread; slot < slots; slot += THREADS)
        if (own_counts[slot] != 0)
            add_to_bin(SHARED_BINS == 0 ? slot_keys[slot] : slot, own_counts[slot]);
}
