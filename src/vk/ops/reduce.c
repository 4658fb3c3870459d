/* Kernels count in 32 bits, so both loops are cut into pieces. For each piece of the kept loop, the
 * pieces of the reduced loop leave their slices' totals in scratch memory, as [slice][result].
 * Reducing that over its slices is the same work again, and ends when one slice is left. */
#include "vk/ops/reduce.h"

#include "backend/widths.h"
#include "backend/workspace.h"
#include "base/convert.h"
#include "base/error.h"
#include "vk/ops/arrays.h"
#include "vk/ops/reduce_plan.h"

#include "reduce_interface.h"

/* Results in one piece, so that a slice's partials span less than 2^31 bytes. */
enum { MAX_RESULTS = 1 << 26 };

/* A pass over one piece of the kept loop. */
typedef struct {
    teams_t teams;
    uint64_t slices;              /* so far */
    const allocation_t *partials; /* NULL where one slice is all, and gives the results */
} stage_t;

static module_t choose_module(const reduction_t *reduction) {
    const bool needs_f64 = reduction_is_arithmetic(reduction->op) &&
                           type_part(reduction_total_type(reduction)) == DEVBUF_F64;
    return needs_f64 ? MODULE_reduce_f64 : MODULE_reduce;
}

/* ---- One launch ---- */

/* The partials of a slice, in the order of the kept loop. */
static operand_t partials_operand(const stage_t *stage, uint64_t slice) {
    const uint64_t size = total_bytes(stage->teams.pass->reduction);
    operand_t operand = {.allocation = stage->partials, .type = type_of_size(size)};
    int64_t stride = 1;
    for (size_t axis = 0; axis < stage->teams.kept.rank;
         stride *= stage->teams.kept.extents[axis++])
        operand.strides[axis] = stride;
    operand.offset = stride * (int64_t)(slice * size);
    return operand;
}

/* Adds the axes of `set`, along which each operand moves as its counterpart does, or not at all. */
static void append_axes(loop_t *loop, const loop_t *set, const operand_t *const *counterparts) {
    for (size_t axis = 0; axis < set->rank; axis++, loop->rank++) {
        loop->extents[loop->rank] = set->extents[axis];
        for (size_t i = 0; i < REDUCE_OPERANDS; i++)
            loop->operands[i].strides[loop->rank] =
                counterparts[i] ? counterparts[i]->strides[axis] : 0;
    }
}

/* The ranks fit: of the source's axes, neither piece is large enough to hold more than 30. */
static void combine_loops(loop_t *loop, const stage_t *stage, const loop_t *reduced) {
    const loop_t *kept = &stage->teams.kept;
    const bool has_centre = kept->operand_count > KEPT_CENTRE;
    const operand_t result =
        stage->partials ? partials_operand(stage, stage->slices) : kept->operands[KEPT_RESULT];
    const operand_t *centre = has_centre ? &kept->operands[KEPT_CENTRE] : NULL;
    const operand_t *position = has_centre ? NULL : &reduced->operands[REDUCED_POSITION];
    const operand_t *const along_kept[] = {&result, &kept->operands[KEPT_SOURCE], centre};
    const operand_t *const along_reduced[] = {NULL, &reduced->operands[REDUCED_SOURCE], position};

    *loop = (loop_t){.operand_count = REDUCE_OPERANDS};
    loop->operands[0] = result;
    loop->operands[1] = kept->operands[KEPT_SOURCE];
    loop->operands[1].offset += reduced->operands[REDUCED_SOURCE].offset;
    loop->operands[2] = has_centre ? *centre : *position;
    if (stage->teams.is_kept_first)
        append_axes(loop, kept, along_kept);
    append_axes(loop, reduced, along_reduced);
    if (!stage->teams.is_kept_first)
        append_axes(loop, kept, along_kept);
}

/* Moves the axes that are followed to the front of the kept ones, which start at `first`. */
static void cross_axes(loop_t *loop, size_t first, const crossing_t *crossing) {
    for (size_t i = 0; i < crossing->rank; i++) {
        size_t axis = crossing->axes[i];
        for (size_t moved = 0; moved < i; moved++)
            axis += crossing->axes[moved] > crossing->axes[i];
        for (; axis > i; axis--)
            loop_swap_axes(loop, first + axis, first + axis - 1);
    }
}

/* In bytes, and at most the size of an item. */
static uint32_t item_alignment(const teams_t *teams, const loop_t *loop, size_t row_axis,
                               uint64_t lanes) {
    const operand_t *source = &loop->operands[1];
    uint64_t starts = lanes | operand_address(source) / type_size(source->type);
    if (pass_searches(teams->pass) && !teams->is_kept_first) /* its last vector ends with the row */
        starts |= (uint64_t)loop->extents[row_axis];
    for (size_t axis = 0; axis < loop->rank; axis++)
        if (axis != row_axis && loop->extents[axis] > 1)
            starts |= (uint64_t)source->strides[axis];
    return (uint32_t)(lowest_bit(starts) * type_size(source->type));
}

static void set_constants(uint32_t *constants, const stage_t *stage, const division_t *division,
                          const crossing_t *crossing) {
    const teams_t *teams = &stage->teams;
    const reduction_t *reduction = teams->pass->reduction;
    constants[CONSTANT_OPERATION] = reduction->op - DEVBUF_REDUCE_SUM;
    constants[CONSTANT_LANES] = (uint32_t)division->lanes;
    constants[CONSTANT_UNROLL] = (uint32_t)division->unroll;
    constants[CONSTANT_THREADS] = (uint32_t)crossing->threads;
    constants[CONSTANT_TYPES] = reduction->kept.operands[KEPT_RESULT].type;
    constants[CONSTANT_ELEMENT_TYPE] = element_type(reduction);
    constants[CONSTANT_TOTAL_BYTES] = (uint32_t)total_bytes(reduction);
    constants[CONSTANT_FIRST_SET_RANK] =
        (uint32_t)(teams->is_kept_first ? teams->kept.rank : division->reduced.rank);
    constants[CONSTANT_VARIANT] = (teams->is_kept_first ? FLAG_KEPT_FIRST : 0) |
                                  (teams->pass->reads_partials ? FLAG_READS_PARTIALS : 0) |
                                  (stage->partials ? FLAG_WRITES_PARTIALS : 0) |
                                  (pass_searches(teams->pass) ? FLAG_SEARCHES : 0) |
                                  (uint32_t)crossing->rank * FLAG_CROSSED_AXIS;
}

/* The ends of the range for a search, and else the number of terms. */
static void set_scalar(launch_t *launch, const reduction_t *reduction) {
    const devbuf_type_t type = element_type(reduction);
    if (reduction->op == REDUCE_FIRST_OUTSIDE) {
        launch_set_pair(launch, &reduction->low.value, &reduction->high.value, type_size(type));
    } else {
        const devbuf_scalar_t terms = scalar_convert(
            DEVBUF_SCALAR(loop_elements(&reduction->reduced)), reduction_total_type(reduction));
        launch_set_scalar(launch, &terms);
    }
}

static uint32_t pack_orders(const teams_t *teams, const crossing_t *crossing) {
    return log2_floor(teams->size) << ORDER_OF_TEAM |
           log2_floor(teams->spacing) << ORDER_OF_SPACING |
           log2_floor(crossing->strip) << ORDER_OF_STRIP |
           log2_floor(crossing->burst) << ORDER_OF_BURST;
}

static devbuf_status_t launch_slices(void *context, const loop_t *reduced) {
    stage_t *stage = context;
    const teams_t *teams = &stage->teams;
    const pass_t *pass = teams->pass;
    division_t division;
    plan_division(&division, teams, reduced);
    crossing_t crossing = NO_CROSSING;
    if (!stage->partials)
        plan_crossing(&crossing, teams, &division);
    loop_t loop;
    combine_loops(&loop, stage, &division.reduced);
    cross_axes(&loop, teams->is_kept_first ? 0 : division.reduced.rank, &crossing);
    const size_t row_axis = teams->is_kept_first ? crossing.rank : 0;
    const uint64_t items = division.kept_items / crossing.positions;

    launch_t launch;
    launch_describe(&launch, choose_module(pass->reduction), &loop);
    set_constants(launch.key.constants, stage, &division, &crossing);
    launch.key.constants[CONSTANT_ALIGNMENT] =
        item_alignment(teams, &loop, row_axis, division.lanes);
    set_scalar(&launch, pass->reduction);
    launch_set_items(&launch, row_axis, division.row_items);
    launch.words[WORD_ITEMS] = (uint32_t)items;
    launch.words[WORD_ROW_LENGTH] = (uint32_t)loop.extents[row_axis];

    const uint64_t tiles = divide_up(align_up(items, crossing.strip) * crossing.positions,
                                     crossing.threads / teams->size);
    const region_t first_slice = loop_region(&loop, 0);
    const uint64_t slice_stride = stage->partials ? first_slice.bytes : 0; /* dense */
    const uint32_t extras[EXTRA_WORDS] = {[EXTRA_REDUCED_ITEMS] = (uint32_t)division.reduced_items,
                                          [EXTRA_TILES] = (uint32_t)tiles,
                                          [EXTRA_ORDERS] = pack_orders(teams, &crossing),
                                          [EXTRA_SLICE_ITEMS] = (uint32_t)division.slice_items,
                                          [EXTRA_SLICE_STRIDE] = (uint32_t)slice_stride};
    launch_append(&launch, extras, sizeof extras);
    launch.groups = (uint32_t)(tiles * division.slices);

    const region_t slices = {first_slice.allocation, first_slice.offset,
                             first_slice.bytes + (division.slices - 1) * slice_stride};
    launch_use(&launch, slices, true, 0);
    launch_use_operand(&launch, &loop, 1, false);
    if (loop.operands[2].allocation)
        launch_use(&launch, loop_region(&loop, 2), false, 0);
    stage->slices += division.slices;
    return launch_run(pass->gpu, &launch);
}

/* ---- Passes ---- */

static devbuf_status_t count_slices(void *context, const loop_t *reduced) {
    stage_t *stage = context;
    division_t division;
    plan_division(&division, &stage->teams, reduced);
    stage->slices += division.slices;
    return DEVBUF_OK;
}

/* Visits the reduced loop in pieces for which one dispatch has groups enough. */
static devbuf_status_t visit_slices(stage_t *stage, loop_visitor_t *visit) {
    const uint64_t results = (uint64_t)loop_elements(&stage->teams.kept);
    const uint64_t tiles = divide_up(results, GROUP_THREADS / stage->teams.size);
    const uint64_t slices = stage->teams.pass->gpu->backend.info.max_groups[0] / tiles;
    const uint64_t elements = slices * stage->teams.size * SLICE_SHARE;
    stage->slices = 0;
    return launch_for_pieces(stage->teams.pass->reduced, (int64_t)MIN(elements, UINT64_C(1) << 30),
                             visit, stage);
}

static devbuf_status_t run_pass(const pass_t *pass, const loop_t *kept);

/* NOLINTBEGIN(misc-no-recursion): each pass leaves a small fraction of what it read */
static devbuf_status_t reduce_partials(const stage_t *stage) {
    loop_t kept = stage->teams.kept;
    kept.operand_count = 2;
    kept.operands[KEPT_SOURCE] = partials_operand(stage, 0);
    loop_t slices = {.rank = 1, .operand_count = 2, .extents = {(int64_t)stage->slices}};
    slices.operands[REDUCED_SOURCE] =
        (operand_t){.type = kept.operands[KEPT_SOURCE].type, .strides = {loop_elements(&kept)}};
    slices.operands[REDUCED_POSITION] = (operand_t){.type = DEVBUF_U8};
    return run_pass(
        &(pass_t){stage->teams.pass->gpu, stage->teams.pass->reduction, &slices, true, true},
        &kept);
}

static devbuf_status_t run_stage(void *context, const loop_t *kept) {
    const pass_t *pass = context;
    stage_t stage = {0};
    plan_teams(&stage.teams, pass, kept);
    TRY(visit_slices(&stage, count_slices));
    if (stage.slices == 1)
        return visit_slices(&stage, launch_slices);

    const uint64_t bytes =
        stage.slices * (uint64_t)loop_elements(kept) * total_bytes(pass->reduction);
    workspace_t workspace = {.backend = &pass->gpu->backend};
    stage.partials = workspace_take(&workspace, DEVBUF_U8, (int64_t)bytes).allocation;
    TRY(workspace.status);
    devbuf_status_t status = visit_slices(&stage, launch_slices);
    if (status == DEVBUF_OK)
        status = reduce_partials(&stage);
    return workspace_end(&workspace, status);
}

static devbuf_status_t run_pass(const pass_t *pass, const loop_t *kept) {
    /* No team is larger than this, so a piece's tiles fit in a dispatch with room for slices. */
    const int64_t team = MIN(2 * MIN(loop_elements(pass->reduced), GROUP_THREADS), GROUP_THREADS);
    const int64_t results = (int64_t)pass->gpu->backend.info.max_groups[0] * (GROUP_THREADS / team);
    return launch_for_pieces(kept, MIN(results, MAX_RESULTS), run_stage, (void *)pass);
}
/* NOLINTEND(misc-no-recursion) */

/* Whether no vector of the source could leave its allocation. */
static bool may_load_vectors(const reduction_t *reduction) {
    const operand_t *first = &reduction->kept.operands[KEPT_SOURCE];
    if (!chunk_of(first->allocation)->is_foreign)
        return true;
    loop_t source = {.operand_count = 1, .operands = {*first}};
    source.operands[0].offset += reduction->reduced.operands[REDUCED_SOURCE].offset;
    size_t dense_axis = 0;
    const loop_t *const sets[] = {&reduction->kept, &reduction->reduced};
    for (size_t i = 0; i < COUNT_OF(sets); i++) {
        for (size_t axis = 0; axis < sets[i]->rank && sets[i]->extents[axis] > 1; axis++) {
            const int64_t stride = sets[i]->operands[0].strides[axis];
            dense_axis = stride == 1 ? source.rank : dense_axis;
            source.extents[source.rank] = sets[i]->extents[axis];
            source.operands[0].strides[source.rank++] = stride;
        }
    }
    return source.rank > 0 && (operand_has_room(&source, 0) ||
                               operand_is_whole_vectors(&source, 0, dense_axis,
                                                        VECTOR_BYTES / type_size(first->type)));
}

devbuf_status_t run_reduction(gpu_t *gpu, const reduction_t *reduction) {
    return run_pass(
        &(pass_t){gpu, reduction, &reduction->reduced, false, may_load_vectors(reduction)},
        &reduction->kept);
}
