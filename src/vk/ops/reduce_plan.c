#include "vk/ops/reduce_plan.h"

#include "vk/ops/arrays.h"

enum {
    /* Vectors that a thread loads before it uses any: 64 bytes keep the memory busy. A processor
     * prefetches by itself, and would only have more code to compile. */
    UNROLL = 4,
    SOFTWARE_UNROLL = 2,
    /* From this many items, the unrolling follows a thread's share. Less would not repay a
       pipeline. */
    FITTED_ITEMS = 1 << 18,
    /* The accumulators of a thread's lanes, which must fit in registers and in shared memory. */
    LANE_TOTALS_BYTES = 64,
    /* Two rounds of loads pay for a member's part in joining its team. It takes more, as long as
     * that leaves enough threads to fill a large GPU twice. */
    LEAST_SHARE = 2 * UNROLL,
    WANTED_THREADS = 1 << 19,
    /* A team that can read a cache line at once should. */
    LINE_BYTES = 128,
    /* Across kept axes, this many neighbouring threads read one stretch of memory. Partials are in
     * the cache, and few: there, a large team saves a pass. */
    SPACING = 32,
    PARTIALS_SPACING = 8,
    /* Results cross only if there are this many, and each is of less than so many bytes. */
    CROSSED_RESULTS = 4096,
    CROSSED_SOURCE_BYTES = 256,
    /* The runs of results that are good enough in the source's order, and that a crossing seeks. */
    FAIR_RUN_BYTES = 64,
    WANTED_RUN_BYTES = 256,
    /* A cut sector costs this many times more to write than to read. */
    WRITE_WEIGHT = 4,
    /* A GPU starts about one group in each cycle. Where a thread reads less than this, the usual
     * groups would be done faster than that. */
    BRIEF_THREAD_BYTES = 16,
};

_Static_assert(2 * SLICE_SHARE * GROUP_THREADS * (VECTOR_BYTES / 2) <= 1 << 16,
               "a search packs a 16-bit element and its place in the slice into one word");

/* ---- Totals ---- */

/* See totals.glsl. */
static bool has_moments(const reduction_t *reduction) {
    return reduction->op == DEVBUF_REDUCE_VARIANCE && reduction_total_type(reduction) == DEVBUF_F32;
}

/* An element and its position, in as few words as hold both. */
static uint64_t ranked_bytes(const reduction_t *reduction) {
    const size_t size = type_size(element_type(reduction));
    const unsigned position_bits = log2_ceil((uint64_t)loop_elements(&reduction->reduced));
    if (size > sizeof(uint32_t) || position_bits > 32)
        return VECTOR_BYTES;
    return size < sizeof(uint32_t) && 8 * size + position_bits <= 32 ? 4 : 8;
}

uint64_t total_bytes(const reduction_t *reduction) {
    const devbuf_reduce_op_t op = reduction->op;
    const devbuf_type_t type = element_type(reduction);
    if (reduction_gives_position(op))
        return ranked_bytes(reduction);
    if (has_moments(reduction))
        return VECTOR_BYTES;
    if (reduction_is_arithmetic(op))
        return type_size(reduction_total_type(reduction)) *
               (reduction_keeps_pair(op, type) ? 2 : 1);
    return (op == DEVBUF_REDUCE_MIN || op == DEVBUF_REDUCE_MAX) && type_size(type) == 8 ? 8 : 4;
}

bool pass_searches(const pass_t *pass) {
    if (!reduction_gives_position(pass->reduction->op) || pass->reads_partials)
        return false;
    const loop_t *reduced = pass->reduced;
    const int64_t *strides = reduced->operands[REDUCED_POSITION].strides;
    int64_t reach = 0;
    for (size_t axis = 0; axis < reduced->rank; axis++) {
        if (reduced->extents[axis] > 1 && strides[axis] <= reach)
            return false;
        reach += (reduced->extents[axis] - 1) * strides[axis];
    }
    return true;
}

/* ---- Items, teams and slices ---- */

static int64_t step_bytes(const loop_t *loop, size_t operand, size_t axis) {
    const operand_t *walked = &loop->operands[operand];
    return magnitude(walked->strides[axis]) * (int64_t)type_size(walked->type);
}

/* For the loop whose axes come first. A short row takes the least vector that holds it; but a
 * search along it leaves no lane out, and so takes the largest that it holds. */
static uint64_t choose_lanes(const teams_t *teams, const loop_t *first) {
    const pass_t *pass = teams->pass;
    const operand_t *source = &first->operands[0];
    if (!pass->may_load_vectors || source->strides[0] != 1)
        return 1;
    /* A search's candidates are small, and the lanes of a row share their moments. */
    const bool searches = pass_searches(pass);
    uint64_t lanes = VECTOR_BYTES / type_size(source->type);
    if (!searches && (teams->is_kept_first || !has_moments(pass->reduction)))
        lanes = MIN(lanes, LANE_TOTALS_BYTES / total_bytes(pass->reduction));
    const uint64_t row = MIN((uint64_t)first->extents[0], lanes);
    return UINT64_C(1) << (searches && !teams->is_kept_first ? log2_floor(row) : log2_ceil(row));
}

static uint64_t count_items(const loop_t *loop, uint64_t lanes) {
    return (uint64_t)(loop_elements(loop) / loop->extents[0]) *
           divide_up((uint64_t)loop->extents[0], lanes);
}

static void count_division(division_t *division, const teams_t *teams, const loop_t *reduced) {
    division->reduced = *reduced;
    loop_merge(&division->reduced);
    const loop_t *first = teams->is_kept_first ? &teams->kept : &division->reduced;
    const uint64_t lanes = choose_lanes(teams, first);
    division->lanes = lanes;
    division->row_items = divide_up((uint64_t)first->extents[0], lanes);
    division->kept_items = count_items(&teams->kept, teams->is_kept_first ? lanes : 1);
    division->reduced_items = count_items(&division->reduced, teams->is_kept_first ? 1 : lanes);
}

/* The kept items that lie before the second reduced one, as far as they matter. */
static uint64_t least_spacing(const teams_t *teams, const division_t *division) {
    if (!teams->is_kept_first)
        return 1;
    const loop_t *kept = &teams->kept;
    const int64_t reduced_step = step_bytes(&division->reduced, REDUCED_SOURCE, 0);
    uint64_t items = division->row_items;
    for (size_t axis = 1; axis < kept->rank && step_bytes(kept, KEPT_SOURCE, axis) < reduced_step;
         axis++)
        items *= (uint64_t)kept->extents[axis];
    uint64_t most = teams->pass->reads_partials ? PARTIALS_SPACING : SPACING;
    if (divide_up(division->reduced_items * most, 2 * SLICE_SHARE * GROUP_THREADS) == 2)
        most /= 2; /* teams of twice the size save a pass */
    return UINT64_C(1) << log2_ceil(MIN(items, most));
}

/* Across kept axes each lane is joined on its own, so teams there are half as large. */
static uint64_t wanted_size(const teams_t *teams, const division_t *division) {
    const uint64_t items = division->reduced_items, factor = teams->is_kept_first ? 2 : 1;
    const uint64_t most_share =
        MIN(items * division->kept_items / WANTED_THREADS, SLICE_SHARE / 2 * factor);
    const uint64_t item_step = (uint64_t)step_bytes(&division->reduced, REDUCED_SOURCE, 0) *
                               (teams->is_kept_first ? 1 : division->lanes);
    const uint64_t in_line = MIN(LINE_BYTES / MAX(item_step, 1), items / 2) / factor;
    return UINT64_C(1) << MAX(log2_ceil(divide_up(items, MAX(most_share, LEAST_SHARE))),
                              log2_floor(MAX(in_line, 1)));
}

void plan_teams(teams_t *teams, const pass_t *pass, const loop_t *piece) {
    *teams = (teams_t){.pass = pass, .kept = *piece};
    loop_t *kept = &teams->kept;
    loop_merge(kept);
    const int64_t kept_stride = kept->operands[KEPT_SOURCE].strides[0];
    const int64_t reduced_stride = pass->reduced->operands[REDUCED_SOURCE].strides[0];
    teams->is_kept_first =
        kept->extents[0] > 1 && (pass->reduced->extents[0] == 1 || kept_stride < reduced_stride);
    division_t division;
    count_division(&division, teams, pass->reduced);
    const uint64_t spacing = least_spacing(teams, &division);
    teams->size = MIN(wanted_size(teams, &division), GROUP_THREADS / spacing);
    teams->spacing = spacing < SPACING ? spacing : GROUP_THREADS / teams->size;
}

void plan_division(division_t *division, const teams_t *teams, const loop_t *reduced) {
    count_division(division, teams, reduced);
    const uint64_t whole_share = divide_up(division->reduced_items, teams->size);
    const uint64_t slices =
        whole_share <= 2 * SLICE_SHARE ? 1 : divide_up(whole_share, SLICE_SHARE);
    const uint64_t share = divide_up(whole_share, slices);
    uint64_t unroll = is_software(teams->pass->gpu) ? SOFTWARE_UNROLL : UNROLL;
    /* A round costs the same however few of its loads are needed. */
    if (whole_share <= SLICE_SHARE &&
        division->kept_items * division->reduced_items >= FITTED_ITEMS)
        unroll = divide_up(share, divide_up(share, unroll + 1));
    division->unroll = unroll;
    division->slice_items = divide_up(share, unroll) * unroll * teams->size;
    division->slices = divide_up(division->reduced_items, division->slice_items);
}

/* ---- Crossing ---- */

/* The axes of the kept loop, from the result's shortest step to its longest. */
static void order_by_result(const loop_t *kept, size_t *order) {
    for (size_t axis = 0; axis < kept->rank; axis++) {
        const int64_t step = step_bytes(kept, KEPT_RESULT, axis);
        size_t at = axis;
        for (; at > 0 && step_bytes(kept, KEPT_RESULT, order[at - 1]) > step; at--)
            order[at] = order[at - 1];
        order[at] = axis;
    }
}

static void choose_crossed_axes(crossing_t *crossing, const loop_t *kept) {
    size_t order[DEVBUF_MAX_RANK], at = 0;
    order_by_result(kept, order);
    while (at < kept->rank && order[at] == at)
        at++;
    if (at == kept->rank || step_bytes(kept, KEPT_RESULT, order[at]) >= FAIR_RUN_BYTES)
        return;
    for (; at < kept->rank && step_bytes(kept, KEPT_RESULT, order[at]) < WANTED_RUN_BYTES; at++) {
        if (order[at] != 0) {
            crossing->axes[crossing->rank++] = order[at];
            crossing->positions *= (uint64_t)kept->extents[order[at]];
        }
    }
}

/* Whether so few results come before the one crossed axis that 32 threads write 32 bytes along it.
 */
static bool crosses_by_itself(const crossing_t *crossing, const loop_t *kept) {
    int64_t before = 1;
    for (size_t axis = 0; axis < crossing->axes[0]; axis++)
        before *= kept->extents[axis];
    return crossing->rank == 1 && before <= step_bytes(kept, KEPT_RESULT, crossing->axes[0]);
}

static uint64_t large_reducing_group(const gpu_t *gpu) {
    return (uint64_t)large_group(gpu, 2 * GROUP_THREADS * (LANE_TOTALS_BYTES + VECTOR_BYTES));
}

/* A group's teams make a tile. Each side loses a share of its bytes that falls with its runs there.
 */
static void choose_tile(crossing_t *crossing, const teams_t *teams, const division_t *division,
                        uint64_t read) {
    const loop_t *kept = &teams->kept;
    const uint64_t lanes = teams->is_kept_first ? division->lanes : 1;
    /* With fewer lanes a larger group only waits longer, and with more it lacks shared memory. */
    if (lanes == 4 || lanes == 8)
        crossing->threads = large_reducing_group(teams->pass->gpu);
    const uint64_t count = crossing->threads / teams->size,
                   items = division->kept_items / crossing->positions;
    const uint64_t written = WRITE_WEIGHT * type_size(kept->operands[KEPT_RESULT].type);
    const uint64_t source_step = (uint64_t)step_bytes(kept, KEPT_SOURCE, 0) * lanes,
                   result_step = (uint64_t)step_bytes(kept, KEPT_RESULT, crossing->axes[0]);
    uint64_t strip = 1;
    while (strip < MIN(count, items) &&
           strip * strip * source_step * written < read * count * result_step)
        strip *= 2;
    if (strip < MIN(count, items) && items <= 2 * strip) /* a second strip would come long after */
        strip *= 2;
    crossing->strip = strip;
    const uint64_t before_lane = (uint64_t)step_bytes(kept, KEPT_RESULT, 0) / result_step;
    crossing->burst = UINT64_C(1) << log2_ceil(MAX(MIN(before_lane, count / strip), 1));
}

void plan_crossing(crossing_t *crossing, const teams_t *teams, const division_t *division) {
    const loop_t *kept = &teams->kept;
    const uint64_t read =
        (uint64_t)loop_elements(&division->reduced) * type_size(kept->operands[KEPT_SOURCE].type);
    *crossing = NO_CROSSING;
    if (loop_elements(kept) >= CROSSED_RESULTS && read < CROSSED_SOURCE_BYTES)
        choose_crossed_axes(crossing, kept);
    if (crossing->rank > 0 && !crosses_by_itself(crossing, kept)) {
        choose_tile(crossing, teams, division, read);
        return;
    }
    *crossing = NO_CROSSING;
    if (read * (teams->is_kept_first ? division->lanes : 1) < BRIEF_THREAD_BYTES * teams->size)
        crossing->threads = large_reducing_group(teams->pass->gpu);
}
