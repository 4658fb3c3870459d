#version 450
// One pass of a reduction. A team of threads shares each kept item, and a group takes its teams
// through one slice of the reduced items. Slices are short, so that sums stay pairwise and no loop
// runs long; where there are several, another pass reduces their partial totals.
// MODULE(reduce, "")
// MODULE(reduce_f64, "-DFLOAT64")
#extension GL_GOOGLE_include_directive : require
#include "prelude.glsl"

#include "arrays.glsl"
#include "reduce_interface.h"

#include "totals.glsl"

const uint FIRST_SET_RANK = MODE_0, ALIGNMENT = MODE_1, FLAGS = VARIANT;

const bool KEPT_FIRST = (FLAGS & FLAG_KEPT_FIRST) != 0;
const bool READS_PARTIALS = (FLAGS & FLAG_READS_PARTIALS) != 0;
const bool WRITES_PARTIALS = (FLAGS & FLAG_WRITES_PARTIALS) != 0;
const bool SEARCHES = (FLAGS & FLAG_SEARCHES) != 0, FINDS_MOMENTS = HAS_MOMENTS && !READS_PARTIALS;
const uint RESULTS = KEPT_FIRST ? LANES : 1; // of a kept item
const uint TERMS = LANES / RESULTS;          // of one result, in a reduced item
const uint ACCUMULATORS = SEARCHES || FINDS_MOMENTS ? RESULTS : LANES;
const uint HELD_WORDS = !SEARCHES ? TOTAL_BYTES / 4 : 1 + ELEMENT_SIZE / 4, HELD_BYTES = 4 * HELD_WORDS;
const uint CROSSED_RANK = FLAGS / FLAG_CROSSED_AXIS, ROW_AXIS = KEPT_FIRST ? CROSSED_RANK : 0;
const uint FIRST_KEPT = KEPT_FIRST ? 0 : FIRST_SET_RANK, KEPT_END = KEPT_FIRST ? FIRST_SET_RANK : RANK;

// The padding puts the results that 32 threads write in as many banks.
const uint RESULT_PITCH = HELD_WORDS * THREADS + 32 / RESULTS;
shared uint exchange[RESULTS * RESULT_PITCH];
shared int result_offsets[THREADS], result_counts[THREADS]; // of each team

uint extra(const uint word) {
    return parameter(WORD_AXIS(OPERANDS, RANK) + word);
}

uint order(const uint of) {
    return extra(EXTRA_ORDERS) >> of & 0xFF;
}

uint low_bits(uint number, uint count) {
    return number & (1u << count) - 1;
}

struct Item {
    ivec3 offsets;
    int lanes; // those that lie within the row; there may be fewer in a vector
};

ivec3 strides_along(const uint axis) {
    return ivec3(operand_stride(0, axis), operand_stride(1, axis), operand_stride(2, axis));
}

Item find_item(uint number, const uint first_axis, const uint end_axis) {
    Item item = Item(ivec3(0), int(LANES));
    [[unroll]] for (uint axis = first_axis; axis < end_axis; axis++) {
        int position = int(axis == end_axis - 1 ? number : take_position(number, axis));
        if (axis == ROW_AXIS) {
            position *= int(LANES);
            if (SEARCHES && !KEPT_FIRST) // a row's last item overlaps the one before
                position = min(position, int(parameter(WORD_ROW_LENGTH) - LANES));
            item.lanes = int(parameter(WORD_ROW_LENGTH)) - position;
        }
        item.offsets += position * strides_along(axis);
    }
    return item;
}

Item find_reduced(uint number) {
    return find_item(number, KEPT_FIRST ? FIRST_SET_RANK : 0, KEPT_FIRST ? RANK : FIRST_SET_RANK);
}

// It has no lanes if the team has no work.
Item find_kept(uint team_number) {
    const uint strip_order = CROSSED_RANK > 0 ? order(ORDER_OF_STRIP) : 0;
    uint strip = team_number >> strip_order;
    ivec3 across = ivec3(0);
    [[unroll]] for (uint axis = FIRST_KEPT; axis < FIRST_KEPT + CROSSED_RANK; axis++)
        across += int(take_position(strip, axis)) * strides_along(axis);
    const uint number = strip << strip_order | low_bits(team_number, strip_order), last = parameter(WORD_ITEMS) - 1;
    const Item item = find_item(min(number, last), FIRST_KEPT + CROSSED_RANK, KEPT_END);
    return Item(item.offsets + across, number <= last ? item.lanes : 0);
}

// ---- One round of loads, and the three ways to take it in ----

Item items[UNROLL];
uvec4 vectors[UNROLL], centres[LANES], totals[LANES];

// One that is not aligned comes in pieces that are. Joining two whole vectors would take more
// arithmetic than the reduction itself, and so would shifts: products run beside the rest.
uvec4 load_item(uvec2 address) {
    const uint BYTES = LANES * SIZE_1, PIECE = max(ALIGNMENT, 4), WORDS = (BYTES + 3) / 4;
    if (ALIGNMENT >= BYTES)
        return load(address, BYTES);
    uvec4 vector = uvec4(0);
    if (ALIGNMENT >= 4) {
        [[unroll]] for (uint piece = 0; piece < BYTES / PIECE; piece++)
            set_lane(vector, PIECE, piece, load(advance(address, int(piece), PIECE), PIECE));
        return vector;
    }
    // From a byte early, so that a word drops 1 to 4 of its bytes, and the factor fits.
    const uvec2 early = advance(address, -1, 1), first = uvec2(early.x & ~3u, early.y);
    const uint factor = 1u << 24 >> 8 * (early.x & 3);
    uint words[WORDS + 1];
    [[unroll]] for (uint word = 0; word <= WORDS; word++)
        words[word] = load(advance(first, int(word), 4), 4).x;
    [[unroll]] for (uint word = 0; word < WORDS; word++)
        vector[word] = wide_product(words[word], factor).y + words[word + 1] * factor;
    return vector;
}

// Loads never branch, so that all are in flight at once; what lies too far is left out after.
void load_round(uvec2 source, uint start, uint end, uint team) {
    [[unroll]] for (uint i = 0; i < UNROLL; i++) {
        items[i] = find_reduced(min(start + i * team, end - 1));
        if (start + i * team >= end)
            items[i].lanes = 0;
        const uvec2 address = advance(source, items[i].offsets.y, SIZE_1);
        vectors[i] = load_item(address);
    }
}

void add_elements(const uint lane) {
    const int along = KEPT_FIRST ? 0 : int(lane);
    uvec4 part = neutral();
    [[unroll]] for (uint i = 0; i < UNROLL; i++) {
        const int offset = items[i].offsets.z + along * operand_stride(2, 0);
        uvec4 total = get_lane(vectors[i], SIZE_1, lane);
        if (!READS_PARTIALS)
            total = lift(total, advance(operand_address(2), offset, 1), centres[lane]);
        total = along < items[i].lanes ? total : neutral();
        part = i == 0 ? total : UNROLL <= 4 ? join_few(part, total) : join(part, total);
    }
    totals[lane] = join(totals[lane], part);
}

// Joining moments takes a division, so a round's are found directly: the mean, then the deviations.
void add_moments(const uint result) {
    const float base = half_of(get_lane(vectors[0], SIZE_1, result));
    int count = 0;
    [[unroll]] for (uint i = 0; i < UNROLL; i++)
        count += min(items[i].lanes, int(TERMS));
    const float weight = 1.0 / float(count);
    precise float distances[UNROLL * TERMS], mean = 0, squares = 0;
    [[unroll]] for (uint at = 0; at < UNROLL * TERMS; at++) {
        distances[at] = half_of(get_lane(vectors[at / TERMS], SIZE_1, result + at % TERMS)) - base;
        mean = int(at % TERMS) < items[at / TERMS].lanes ? fma(distances[at], weight, mean) : mean;
    }
    [[unroll]] for (uint at = 0; at < UNROLL * TERMS; at++) {
        precise float deviation = distances[at] - mean;
        squares = int(at % TERMS) < items[at / TERMS].lanes ? fma(deviation, deviation, squares) : squares;
    }
    totals[result] = join(totals[result], floatBitsToUint(vec4(base, mean, squares, count)));
}

// A search numbers the elements of its slice, and only the winner's place is turned into a position.
uvec4 candidate(uvec2 merit, uint item, const uint term) {
    return ranked(merit, uvec2(FREE_BITS - item * TERMS ^ term, 0), HELD_BYTES);
}

// An element that is loaded again has a later place then, and loses. So none has to be left out.
// Candidates of one word are made by additions, which a GPU may fuse with the maxima.
void add_candidates(const uint result, uint first_item, uint team) {
    [[unroll]] for (uint i = 0; i < UNROLL; i++) {
        const uint item = first_item + i * team;
        uint best = 0;
        [[unroll]] for (uint term = 0; term < TERMS; term++) {
            const uvec2 merit = merit_of(get_lane(vectors[i], SIZE_1, result + term));
            if (HELD_WORDS == 1)
                best = max(best, merit.x + (TERMS - 1 - term));
            else
                totals[result] = is_above(merit, merit_in(totals[result], HELD_BYTES))
                                     ? candidate(merit, item, term) : totals[result];
        }
        if (HELD_WORDS == 1)
            totals[result].x = max(totals[result].x, best + (FREE_BITS - (TERMS - 1) - item * TERMS));
    }
}

uvec4 total_of_winner(uvec4 winner, uint first) {
    const uint place = position_in(winner, HELD_BYTES).x;
    const int offset = find_reduced(first + place / TERMS).offsets.z + int(place % TERMS) * operand_stride(2, 0);
    return ranked(merit_in(winner, HELD_BYTES), ~advance(operand_address(2), offset, 1), TOTAL_BYTES);
}

// ---- A thread's share of a slice, and then its team's ----

void accumulate(Item kept, uint first, uint end, uint member, uint team) {
    [[unroll]] for (uint lane = 0; lane < ACCUMULATORS; lane++) {
        totals[lane] = SEARCHES ? candidate(uvec2(0), member, 0) : neutral();
        const int along = KEPT_FIRST ? min(int(lane), max(kept.lanes - 1, 0)) * operand_stride(2, ROW_AXIS) : 0;
        centres[lane] = OPERATION == VARIANCE && !HAS_MOMENTS && !READS_PARTIALS
                            ? load(advance(operand_address(2), kept.offsets.z + along, SIZE_2), SIZE_2)
                            : uvec4(0);
    }
    const uvec2 source = advance(operand_address(1), kept.offsets.y, SIZE_1);
    [[dont_unroll]] for (uint start = first + member; start < end; start += team * UNROLL) {
        load_round(source, start, end, team);
        [[unroll]] for (uint lane = 0; lane < ACCUMULATORS; lane++) {
            if (SEARCHES)
                add_candidates(lane, start - first, team);
            else if (FINDS_MOMENTS)
                add_moments(lane);
            else
                add_elements(lane);
        }
    }
    [[unroll]] for (uint lane = ACCUMULATORS - 1; lane >= RESULTS; lane--)
        totals[lane & (lane - 1)] = join(totals[lane & (lane - 1)], totals[lane]);
}

uint slot(uint result, uint word, uint thread) {
    return result * RESULT_PITCH + word * THREADS + thread;
}

void share_totals(uint thread) {
    [[unroll]] for (uint result = 0; result < RESULTS; result++)
        [[unroll]] for (uint word = 0; word < HELD_WORDS; word++)
            exchange[slot(result, word, thread)] = totals[result][word];
}

uvec4 shared_total(uint result, uint thread) {
    uvec4 total = uvec4(0);
    [[unroll]] for (uint word = 0; word < HELD_WORDS; word++)
        total[word] = exchange[slot(result, word, thread)];
    return total;
}

// Leaves each team's totals with its first member. Members are `spacing` threads apart.
void join_team(uint member, uint team, uint spacing) {
    [[dont_unroll]] for (uint gap = team / 2; gap > 0; gap /= 2) {
        // A thread writes its slots once, as it drops out, so one barrier a round is enough.
        if (member >= gap && member < 2 * gap)
            share_totals(gl_LocalInvocationID.x);
        barrier();
        if (member < gap) {
            [[unroll]] for (uint result = 0; result < RESULTS; result++) {
                const uvec4 own = totals[result], other = shared_total(result, gl_LocalInvocationID.x + gap * spacing);
                totals[result] = SEARCHES ? better(own, other, HELD_BYTES) : join(own, other);
            }
        }
    }
}

void write_total(int offset, uint slice, uvec4 held) {
    const uvec4 total = SEARCHES ? total_of_winner(held, slice * extra(EXTRA_SLICE_ITEMS)) : held;
    const uvec2 base = advance(operand_address(0), int(slice), extra(EXTRA_SLICE_STRIDE));
    if (WRITES_PARTIALS)
        store(advance(base, offset, TOTAL_BYTES), TOTAL_BYTES, total);
    else
        store(advance(base, offset, SIZE_0), SIZE_0, finish(total));
}

// Deals the teams' results out among all threads, so that neighbours write neighbouring ones. For
// that, teams line up along the crossed axes first.
void write_dealt(Item kept, uint own_team, bool leads, uint teams, uint slice) {
    const uint strip_order = CROSSED_RANK > 0 ? order(ORDER_OF_STRIP) : 0;
    const uint burst_order = CROSSED_RANK > 0 ? order(ORDER_OF_BURST) : 0;
    const uint in_line = low_bits(own_team, strip_order) * (teams >> strip_order) + (own_team >> strip_order);
    if (teams < THREADS)
        barrier();
    if (leads) {
        share_totals(in_line);
        result_offsets[in_line] = kept.offsets.x;
        result_counts[in_line] = kept.lanes;
    }
    barrier();
    [[dont_unroll]] for (uint at = gl_LocalInvocationID.x; at < teams * RESULTS; at += THREADS) {
        const uint burst = at >> burst_order, result = burst % RESULTS;
        const uint owner = burst / RESULTS << burst_order | low_bits(at, burst_order);
        const int offset = result_offsets[owner] + int(result) * operand_stride(0, ROW_AXIS);
        const uvec4 total = shared_total(result, owner);
        if (int(result) < result_counts[owner])
            write_total(offset, slice, total);
    }
}

void main() {
    // Neighbouring threads read neighbouring vectors: first along the kept axes, if those come first.
    const uint team_order = order(ORDER_OF_TEAM), spacing_order = KEPT_FIRST ? order(ORDER_OF_SPACING) : 0;
    const uint team = 1u << team_order, teams = THREADS >> team_order, thread = gl_LocalInvocationID.x;
    const uint member = low_bits(thread >> spacing_order, team_order);
    const uint own_team = thread >> spacing_order + team_order << spacing_order | low_bits(thread, spacing_order);

    const uint slice = WRITES_PARTIALS ? gl_WorkGroupID.x / extra(EXTRA_TILES) : 0;
    const Item kept = find_kept((gl_WorkGroupID.x - slice * extra(EXTRA_TILES)) * teams + own_team);
    const uint first = slice * extra(EXTRA_SLICE_ITEMS);
    const uint end = min(first + extra(EXTRA_SLICE_ITEMS), extra(EXTRA_REDUCED_ITEMS));

    accumulate(kept, first, kept.lanes > 0 ? end : 0, member, team);
    join_team(member, team, 1u << spacing_order);
    if (RESULTS > 1 || CROSSED_RANK > 0)
        write_dealt(kept, own_team, member == 0, teams, slice);
    else if (kept.lanes > 0 && member == 0)
        write_total(kept.offsets.x, slice, totals[0]);
}
