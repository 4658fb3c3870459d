#include "vk/ops/rows.h"

#include "base/error.h"
#include "base/heap.h"
#include "vk/ops/arrays.h"
#include "vk/ops/items.h"
#include "vk/ops/locality.h"

enum {
    /* The bytes that each thread loads before it uses any: fewer leave the memory waiting. More
     * vectors than MOST_UNROLLED gain nothing, and only cost registers and compile time. Plain
     * arithmetic is as fast with one vector, and compiles three times as fast. */
    BYTES_IN_FLIGHT = 64,
    MOST_UNROLLED = 4,
    /* Fills, copies and widening casts are bound by their stores, and up to a fiftieth faster so.
     */
    STORING_UNROLL = 2,
    /* A thread's share where each takes long: in a function, or where some are moved one by one. */
    SLOW_ELEMENTS = 16,
    /* The steps that a thread's code may come to. A formula that long keeps the device busy anyway.
     * A processor prefetches by itself, and compiles slowly. */
    MOST_THREAD_STEPS = 1024,
    MOST_SOFTWARE_STEPS = 64,
    /* Rows that are too long to hold are read again. With so many threads to each, few enough are
     * under way to stay in the cache. */
    MOST_ROW_THREADS = 1024,
    /* In such a row, since what the chunks leave over goes one item at a time. */
    LEAST_CHUNKS = 3,
    /* From this many elements, two more launches cost less than loading them one by one. */
    LONG_ROW = 1 << 20,
    /* Most launches need no more room than this, which is on the stack. */
    SHORT_RECIPE_WORDS = 256,
};

_Static_assert(sizeof(formula_step_t) == STEP_WORDS * sizeof(uint32_t),
               "the shader reads steps as words");

typedef struct {
    gpu_t *gpu;
    const formula_t *formula;
    const devbuf_scalar_t *fill;
    items_t items;
    uint64_t unroll, threads;
    uint64_t row_threads, subgroup; /* in a fold */
    uint32_t traits;
    const box_t *box; /* or NULL */
} job_t;

/* ---- The shape of the work ---- */

static bool is_byte_float(devbuf_type_t type) {
    return type_size(type) == 1 && type_class(type) == CLASS_FLOAT;
}

/* One byte has few values. Functions and the 8-bit floats take many instructions for each. */
static bool suits_table(const formula_t *formula, const loop_t *loop) {
    if (formula->rounds > 0 || formula->output_count != 1 || loop->operand_count != 2 ||
        !loop->operands[1].allocation || type_size(loop->operands[1].type) != 1 ||
        type_size(loop->operands[0].type) > sizeof(uint32_t))
        return false;
    for (size_t i = 0; i < formula->step_count; i++)
        if (is_byte_float(formula->steps[i].from) || is_byte_float(formula->steps[i].to))
            return true;
    return formula_has_function(formula);
}

static uint32_t choose_traits(const formula_t *formula, const loop_t *loop) {
    bool is_short = true;
    for (size_t i = 0; i < formula->output_count; i++)
        is_short &= type_computed_as(loop_operand(loop, i)->type) != loop_operand(loop, i)->type;
    return (is_short ? TRAIT_SHORT : 0U) | (suits_table(formula, loop) ? TRAIT_TABULATES : 0U);
}

static uint64_t choose_unroll(const job_t *job, const loop_t *loop) {
    if (is_software(job->gpu) || is_small_work(loop_elements(loop)))
        return 1;
    if (job->items.channels > 1)
        return job->items.channels * job->items.lanes < VECTOR_BYTES ? STORING_UNROLL : 1;
    if ((job->items.is_flat || job->items.is_scattered) && loop->operand_count <= LOOP_MAX_OPERANDS)
        return MAX(SLOW_ELEMENTS / job->items.lanes, 1);
    uint64_t loaded = 0;
    for (size_t i = job->formula->output_count; i < loop->operand_count; i++)
        if (loop_operand(loop, i)->allocation)
            loaded += type_size(loop_operand(loop, i)->type);
    /* Between bytes, filling each group's table costs more than the stores do. */
    const size_t stored = type_size(loop->operands[0].type);
    const bool is_cast = job->formula->step_count == 1 && job->formula->steps[0].op == STEP_CAST;
    if (loaded == 0 || (job->traits & TRAIT_TABULATES ? stored > 1 : is_cast && loaded <= stored))
        return STORING_UNROLL;
    const bool is_light = is_cast || job->traits & TRAIT_TABULATES ||
                          (loop->rank > 1 && loop->extents[0] < VECTOR_BYTES);
    const uint64_t item_bytes = loaded * job->items.lanes;
    const uint64_t unroll = MIN(divide_up(BYTES_IN_FLIGHT, item_bytes), MOST_UNROLLED);
    if (is_light)
        return unroll;
    return formula_has_function(job->formula) ? MIN(unroll, SLOW_ELEMENTS / job->items.lanes)
                                              : MIN(unroll, divide_up(VECTOR_BYTES, item_bytes));
}

/* As few threads as can hold a row, so that most of a fold is within each. */
static void share_rows(job_t *job, const loop_t *loop, uint64_t most_unrolled) {
    const capabilities_t *device = &job->gpu->capabilities;
    const VkPhysicalDeviceLimits *limits = &device->properties.limits;
    const uint64_t subgroup = device->properties_11.subgroupSize;
    const bool has_subgroups = job->gpu->backend.info.features & DEVBUF_FEATURE_SUBGROUPS &&
                               device->features.has[FEATURE_computeFullSubgroups];
    const uint64_t allowed =
        MIN(MIN(limits->maxComputeWorkGroupInvocations, limits->maxComputeWorkGroupSize[0]),
            MAX(device->properties_13.maxComputeWorkgroupSubgroups * subgroup, GROUP_THREADS));
    const uint64_t most_threads = has_subgroups && !is_software(job->gpu)
                                      ? MIN(UINT64_C(1) << log2_floor(allowed), MOST_ROW_THREADS)
                                      : GROUP_THREADS;
    const uint64_t items = items_in_row(&job->items, loop);
    job->row_threads = MIN(UINT64_C(1) << log2_ceil(divide_up(items, most_unrolled)), most_threads);
    job->unroll = divide_up(items, job->row_threads);
    if (job->unroll > most_unrolled)
        job->unroll = MIN(MAX(job->unroll / LEAST_CHUNKS, 2), most_unrolled);
    job->threads = MAX(job->row_threads, GROUP_THREADS);
    job->subgroup = has_subgroups && job->row_threads > 1 ? subgroup : 1;
}

static job_t plan(gpu_t *gpu, const formula_t *formula, loop_t *loop) {
    const uint64_t most_elements =
        MAX((is_software(gpu) ? MOST_SOFTWARE_STEPS : MOST_THREAD_STEPS) / formula->step_count, 1);
    job_t job = {gpu,
                 formula,
                 .items = choose_items(loop, formula, most_elements),
                 .threads = GROUP_THREADS,
                 .row_threads = 1,
                 .subgroup = 1,
                 .traits = choose_traits(formula, loop)};
    const uint64_t most_unrolled = MIN(MAX(most_elements / job.items.lanes, 1), MOST_UNROLLED);
    if (formula->rounds > 0) {
        share_rows(&job, loop, most_unrolled);
    } else {
        job.unroll = choose_unroll(&job, loop);
        job.unroll = MIN(job.unroll, most_unrolled);
    }
    return job;
}

/* ---- One launch ---- */

static size_t scalar_words(const devbuf_scalar_t *scalar) {
    return (size_t)divide_up(type_size(scalar->type), sizeof(uint32_t));
}

/* The scalar parameter takes the first scalars, and the others follow the axes. */
static void put_scalars(launch_t *launch, const formula_t *formula, uint32_t *recipe) {
    size_t early = WORD_SCALAR;
    for (size_t i = 0; i < formula->scalar_count; i++) {
        const devbuf_scalar_t *scalar = &formula->scalars[i];
        size_t *next = early + scalar_words(scalar) <= WORD_ITEMS ? &early : &launch->word_count;
        launch->words[*next] = 0;
        memcpy(&launch->words[*next], &scalar->value, type_size(scalar->type));
        recipe[i] = SCALAR_WORD((uint32_t)scalar->type, (uint32_t)*next);
        *next += scalar_words(scalar);
    }
}

static bool copies_vectors(const job_t *job, const loop_t *loop, uint32_t last_mode) {
    if (job->fill)
        return true;
    return !job->box && job->formula->step_count == 1 && step_copies(job->formula->steps) &&
           job->formula->steps->arguments[0] == 1 && loop->operand_count == 2 &&
           job->items.channels == 1 &&
           (last_mode == MODE_ALIGNED || last_mode == MODE_SHIFTED || last_mode == MODE_STRIDED ||
            last_mode >= MODE_WRAPPED);
}

/* The exchange may need all shared memory, and gains nothing for the narrowest items. */
static bool regroups(const job_t *job, const loop_t *loop) {
    const uint64_t bytes = job->items.lanes * type_size(loop->operands[0].type);
    return job->formula->output_count == 1 && !(job->traits & TRAIT_TABULATES) &&
           items_pitch(&job->items, loop, 0) * bytes > VECTOR_BYTES / 2;
}

static bool is_per_row(const formula_t *formula, const loop_t *loop, const formula_step_t *steps,
                       size_t value) {
    const size_t first_step = loop->operand_count + formula->scalar_count;
    if (value >= first_step)
        return steps[value - first_step].argument_count & STEP_PER_ROW;
    return value >= loop->operand_count || loop_operand(loop, value)->strides[0] == 0;
}

/* Where the steps begin after which nothing could magnify a last bit, as a floor would. */
static size_t first_smooth_step(const formula_t *formula) {
    size_t first = formula->step_count;
    while (first > 0 &&
           (formula->steps[first - 1].op == STEP_LOOSE_CAST ||
            (formula->steps[first - 1].op >= OP_ADD && formula->steps[first - 1].op <= OP_DIV)))
        first--;
    return first;
}

static bool is_widened_f16(const formula_t *formula, const loop_t *loop, size_t value) {
    const size_t index = value - loop->operand_count - formula->scalar_count;
    return index < formula->step_count && formula->steps[index].from == DEVBUF_F16 &&
           formula->steps[index].op == STEP_LOOSE_CAST;
}

/* Narrow results leave no time to correct a quotient whose last bits are then rounded away. */
static void put_steps(const job_t *job, const loop_t *loop, formula_step_t *steps) {
    const formula_t *formula = job->formula;
    const size_t first_rough = job->traits & TRAIT_SHORT ? first_smooth_step(formula) : SIZE_MAX;
    for (size_t i = 0; i < formula->step_count; i++) {
        formula_step_t step = formula->steps[i];
        bool is_same = formula->step_count > 1;
        for (size_t argument = 0; argument < step.argument_count && is_same; argument++)
            is_same = is_per_row(formula, loop, steps, step.arguments[argument]);
        if (is_same || step_folds(&step))
            step.argument_count |= STEP_PER_ROW;
        else if (i >= first_rough && step.op == OP_DIV && step.from == DEVBUF_F32 &&
                 is_per_row(formula, loop, steps, step.arguments[1]))
            step.op = STEP_SCALE_DOWN;
        if (job->gpu->has_native_f16 && step.op >= OP_EQ && step.op <= OP_GE &&
            is_widened_f16(formula, loop, step.arguments[0]) &&
            is_widened_f16(formula, loop, step.arguments[1]))
            step.from = DEVBUF_F16; /* for the shader's compare_halves */
        steps[i] = step;
    }
}

static void describe(launch_t *launch, const job_t *job, const loop_t *loop, uint32_t *recipe) {
    const formula_t *formula = job->formula;
    uint32_t *constants = launch->key.constants;
    uint32_t mode = 0, depth = (uint32_t)job->items.channels;
    launch_set_loop(launch, loop);
    for (size_t i = 0; i < loop->operand_count; i++) {
        const uint32_t pitch = items_pitch(&job->items, loop, i);
        mode = items_mode(&job->items, loop, i);
        depth = MAX(depth, pitch);
        recipe[i] = OPERAND_WORD((uint32_t)loop_operand(loop, i)->type, mode, pitch);
        launch_use_operand(launch, loop, i, i < formula->output_count);
    }
    put_scalars(launch, formula, recipe + loop->operand_count);
    if (job->fill)
        launch_set_scalar(launch, job->fill);
    put_steps(job, loop, (formula_step_t *)(recipe + loop->operand_count + formula->scalar_count));
    launch->key.recipe = recipe;
    if (formula->body)
        launch->key.body = *formula->body;
    launch->key.subgroup_threads = job->subgroup > 1 ? (uint32_t)job->subgroup : 0;
    constants[CONSTANT_ROUNDS] = (uint32_t)formula->rounds;
    constants[CONSTANT_LANES] = (uint32_t)job->items.lanes;
    constants[CONSTANT_UNROLL] = (uint32_t)job->unroll;
    constants[CONSTANT_OUTPUTS] = (uint32_t)formula->output_count;
    constants[CONSTANT_SCALARS] = (uint32_t)formula->scalar_count;
    constants[CONSTANT_STEPS] = (uint32_t)formula->step_count;
    constants[CONSTANT_ANCHOR] = (uint32_t)job->items.anchor;
    constants[CONSTANT_CHANNELS] = (uint32_t)job->items.channels;
    constants[CONSTANT_DEPTH] = depth;
    constants[CONSTANT_TRAITS] =
        job->traits | (copies_vectors(job, loop, mode) ? TRAIT_COPIES : 0U) |
        (job->items.is_flat ? TRAIT_FLAT : 0U) | (regroups(job, loop) ? TRAIT_REGROUPS : 0U);
    constants[CONSTANT_GROUP_THREADS] = (uint32_t)job->threads;
    constants[CONSTANT_ROW_THREADS] = (uint32_t)job->row_threads;
    constants[CONSTANT_SUBGROUP] = (uint32_t)job->subgroup;
}

/* What the kernel numbers: rows in a fold, and otherwise items. */
static uint64_t count_work(const job_t *job, const loop_t *loop, uint64_t row_items) {
    if (job->items.is_flat)
        return row_items;
    uint64_t count = job->formula->rounds > 0 ? 1 : row_items;
    for (size_t axis = job->items.channels > 1 ? 2 : 1; axis < loop->rank; axis++)
        count *= (uint64_t)loop->extents[axis];
    return count;
}

static uint64_t count_groups(const job_t *job, uint64_t work) {
    return divide_up(work, job->formula->rounds > 0 ? job->threads / job->row_threads
                                                    : job->threads * job->unroll);
}

/* Arranges the groups for the shader's group_number(), so that parts which read the same memory
 * take turns. */
static void take_turns(launch_t *launch, const job_t *job, const loop_t *loop) {
    const size_t axis =
        find_rereading(loop, job->formula->output_count, job->items.channels > 1 ? 2 : 1);
    if (axis == loop->rank)
        return;
    uint64_t outer = 1;
    for (size_t beyond = axis + 1; beyond < loop->rank; beyond++)
        outer *= (uint64_t)loop->extents[beyond];
    const uint64_t across = (uint64_t)loop->extents[axis] * TURN_GROUPS;
    const uint64_t turns = divide_up(launch->groups, across * outer);
    const uint32_t *most = job->gpu->backend.info.max_groups;
    if (across <= most[0] && turns <= most[1] && outer <= most[2]) {
        launch->groups = (uint32_t)across;
        launch->groups_y = (uint32_t)turns;
        launch->groups_z = (uint32_t)outer;
    }
}

static uint32_t row_traits(const job_t *job, const loop_t *loop, uint64_t row_items) {
    const uint64_t chunk = job->row_threads * job->unroll;
    const bool is_whole = row_items * job->items.lanes == (uint64_t)loop->extents[0];
    return (row_items <= chunk ? TRAIT_HOLDS_ROW : 0U) | (is_whole ? TRAIT_WHOLE_ITEMS : 0U) |
           (is_whole && row_items % chunk == 0 ? TRAIT_FILLS_ROW : 0U);
}

__attribute__((noinline)) static devbuf_status_t launch_piece(const job_t *job, const loop_t *loop,
                                                              uint64_t row_items, uint64_t work) {
    const formula_t *formula = job->formula;
    const size_t operands = loop->operand_count;
    const size_t words = WORD_BOX(operands, loop->rank, formula->scalar_count) +
                         (job->box ? box_words(job->box) : 0);
    launch_t launch;
    launch_init(&launch, MODULE_formula);
    launch.key.recipe_words = operands + formula->scalar_count + formula->step_count * STEP_WORDS;
    uint32_t short_recipe[SHORT_RECIPE_WORDS], *recipe = short_recipe;
    use_t *room = NULL;
    if (launch.key.recipe_words > SHORT_RECIPE_WORDS || words > MAX_WORDS ||
        operands > LAUNCH_MAX_USES) {
        const size_t bytes = (operands + 1) * sizeof(use_t) +
                             (launch.key.recipe_words + words + PUSH_WORDS) * sizeof(uint32_t);
        launch.uses = room = heap_calloc(1, bytes);
        if (!room)
            return FAIL_HOST_MEMORY(bytes);
        recipe = (uint32_t *)(room + operands + 1);
        launch.words = recipe + launch.key.recipe_words;
    }
    describe(&launch, job, loop, recipe);
    if (formula->rounds > 0)
        launch.key.constants[CONSTANT_TRAITS] |= row_traits(job, loop, row_items);
    if (!job->items.is_flat)
        launch_set_items(&launch, 0, row_items);
    launch.words[WORD_ITEMS] = (uint32_t)work;
    launch.words[WORD_ROW_LENGTH] = (uint32_t)row_length(&job->items, loop);
    launch.groups = (uint32_t)count_groups(job, work);
    if (job->box)
        box_describe(job->gpu, job->box, formula, &launch, recipe);
    else if (formula->rounds == 0)
        take_turns(&launch, job, loop);
    const devbuf_status_t status = launch_run(job->gpu, &launch);
    free(room);
    return status;
}

/* ---- Pieces ---- */

static devbuf_status_t run_piece(void *context, const loop_t *loop);

/* Neither a fold's row nor a pixel's channels may be cut. */
static devbuf_status_t run_pieces(job_t *job, const loop_t *loop, int64_t elements) {
    const size_t whole_axis = job->formula->rounds > 0 ? 0 : job->items.channels > 1 ? 1 : SIZE_MAX;
    return launch_for_pieces_along(loop, whole_axis, elements, run_piece, job);
}

static devbuf_status_t run_piece(void *context, const loop_t *loop) {
    job_t job = *(job_t *)context;
    job.items.is_flat = job.items.is_flat && outputs_are_dense(loop, job.items.output_count);
    const uint64_t row_items = items_in_row(&job.items, loop);
    const uint64_t work = count_work(&job, loop, row_items);
    if (count_groups(&job, work) > job.gpu->backend.info.max_groups[0])
        return run_pieces(&job, loop, loop_elements(loop) - 1);
    return launch_piece(&job, loop, row_items, work);
}

/* Only the ends of a long row then go element by element. */
static devbuf_status_t run_ends_apart(job_t *job, loop_t *row) {
    const int64_t length = row->extents[0];
    const int64_t lengths[] = {OVERREAD_BYTES, length - 2 * OVERREAD_BYTES, OVERREAD_BYTES};
    for (size_t i = 0; i < COUNT_OF(lengths); i++) {
        loop_narrow(row, 0, i > 0 ? lengths[i - 1] : 0, lengths[i]);
        TRY(run_pieces(job, row, LAUNCH_SPAN_LIMIT));
    }
    return DEVBUF_OK;
}

devbuf_status_t run_rows(gpu_t *gpu, const formula_t *formula, loop_t *loop,
                         const devbuf_scalar_t *fill) {
    job_t job = plan(gpu, formula, loop);
    job.fill = fill;
    for (size_t i = 1; loop->rank == 1 && loop->extents[0] >= LONG_ROW && i < loop->operand_count;
         i++)
        if (items_would_overread(&job.items, loop, i))
            return run_ends_apart(&job, loop);
    return run_pieces(&job, loop, LAUNCH_SPAN_LIMIT);
}

devbuf_status_t run_boxes(gpu_t *gpu, const formula_t *formula, const box_t *box) {
    const loop_t *loop = box->loop;
    const job_t job = {
        gpu,
        formula,
        .items = {formula->output_count, loop->operand_count, .lanes = 1, .channels = 1},
        .unroll = 1,
        .threads = GROUP_THREADS,
        .row_threads = 1,
        .subgroup = 1,
        .traits = choose_traits(formula, loop) & TRAIT_SHORT,
        .box = box};
    return launch_piece(&job, loop, 1, 1);
}
