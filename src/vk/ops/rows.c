#include "vk/ops/rows.h"

#include "base/error.h"
#include "base/types.h"

/* The bytes that each thread loads before it uses any: fewer leave the memory waiting. More vectors
 * than MAX_UNROLL gain nothing, and only cost registers and compile time. */
enum { BYTES_IN_FLIGHT = 64, MAX_UNROLL = 4 };
/* Fills, copies and widening casts are bound by their stores, and up to a fiftieth faster so. */
enum { STORING_UNROLL = 2 };
/* From this many elements, two more launches cost less than loading them one by one. */
enum { LONG_ROW = 1 << 20 };

typedef struct {
    gpu_t *gpu;
    const row_kernel_t *kernel;
    uint64_t lanes, unroll;
} job_t;

/* The widest operand moves 16 bytes at a time, so a group's accesses to each are contiguous. */
static uint64_t choose_lanes(const loop_t *loop) {
    if (loop->operands[0].strides[0] != 1)
        return 1;
    uint64_t lanes = VECTOR_BYTES;
    for (size_t i = 0; i < loop->operand_count; i++)
        lanes = MIN(lanes, VECTOR_BYTES / type_size(loop->operands[i].type));
    if (loop->rank > 1) /* short rows would leave most lanes empty */
        lanes = MIN(lanes, UINT64_C(1) << log2_floor((uint64_t)loop->extents[0]));
    return lanes;
}

static uint64_t choose_unroll(const job_t *job, const loop_t *loop) {
    /* A processor prefetches by itself, and would only have more code to compile. */
    if (job->gpu->backend.info.kind == DEVBUF_DEVICE_SOFTWARE)
        return 1;
    uint64_t loaded = type_size(loop->operands[1].type);
    if (job->kernel->module == MODULE_cast && loaded <= type_size(loop->operands[0].type))
        return STORING_UNROLL;
    /* So are wider results of a lookup; between bytes, filling each group's table costs more. */
    if (job->kernel->module == MODULE_lookup && type_size(loop->operands[0].type) > 1)
        return STORING_UNROLL;
    for (size_t i = 2; i < loop->operand_count; i++)
        loaded += type_size(loop->operands[i].type);
    return MIN(divide_up(BYTES_IN_FLIGHT, loaded * job->lanes), MAX_UNROLL);
}

/* How many lanes past a vector's boundary the operand's first element lies. */
static uint64_t first_lane(const operand_t *operand, uint64_t lanes) {
    return operand_address(operand) / type_size(operand->type) & (lanes - 1);
}

/* Whether every row of the operand starts at the same lane as that row of the destination. */
static bool is_in_step(const loop_t *loop, const operand_t *operand, uint64_t lanes) {
    const operand_t *dst = &loop->operands[0];
    uint64_t differences = first_lane(operand, lanes) - first_lane(dst, lanes);
    for (size_t axis = 1; axis < loop->rank; axis++)
        differences |= (uint64_t)(operand->strides[axis] - dst->strides[axis]);
    return (differences & (lanes - 1)) == 0;
}

/* Whether loading an operand in vectors could leave its allocation. */
static bool would_overread(const loop_t *loop, size_t index, uint64_t lanes) {
    const operand_t *operand = &loop->operands[index];
    return index > 0 && lanes > 1 && magnitude(operand->strides[0]) == 1 &&
           !operand_has_room(loop, index) &&
           !(is_in_step(loop, operand, lanes) && operand_is_whole_vectors(loop, index, 0, lanes));
}

static uint32_t choose_mode(const loop_t *loop, size_t index, uint64_t lanes) {
    const operand_t *operand = &loop->operands[index];
    if (!operand->allocation)
        return MODE_SCALAR;
    if (would_overread(loop, index, lanes))
        return MODE_STRIDED;
    switch (operand->strides[0]) {
    case 1: return is_in_step(loop, operand, lanes) ? MODE_ALIGNED : MODE_SHIFTED;
    case -1: return lanes > 1 ? MODE_REVERSED : MODE_STRIDED;
    case 0: return MODE_REPEATED;
    default: return MODE_STRIDED;
    }
}

/* Enough for the row that starts furthest into its first item. */
static uint64_t items_in_row(const loop_t *loop, uint64_t lanes) {
    const operand_t *dst = &loop->operands[0];
    uint64_t lead = first_lane(dst, lanes);
    for (size_t axis = 1; axis < loop->rank; axis++)
        if ((uint64_t)dst->strides[axis] & (lanes - 1))
            lead = lanes - 1;
    return divide_up(lead + (uint64_t)loop->extents[0], lanes);
}

static devbuf_status_t run_piece(void *context, const loop_t *loop) {
    const job_t *job = context;
    const uint64_t row_items = items_in_row(loop, job->lanes);
    uint64_t items = row_items;
    for (size_t axis = 1; axis < loop->rank; axis++)
        items *= (uint64_t)loop->extents[axis];
    const uint64_t groups = divide_up(items, GROUP_THREADS * job->unroll);
    if (groups > job->gpu->backend.info.max_groups[0])
        return launch_for_halves(loop, run_piece, context);

    launch_t launch;
    launch_begin(&launch, job->kernel->module, loop);
    uint32_t *constants = launch.key.constants;
    constants[CONSTANT_OPERATION] = job->kernel->operation;
    constants[CONSTANT_LANES] = (uint32_t)job->lanes;
    constants[CONSTANT_UNROLL] = (uint32_t)job->unroll;
    for (size_t i = 0; i < loop->operand_count; i++)
        constants[CONSTANT_MODES + i] = choose_mode(loop, i, job->lanes);
    if (job->kernel->scalar)
        launch_set_scalar(&launch, job->kernel->scalar);
    launch_set_items(&launch, 0, row_items);
    launch.words[WORD_ITEMS] = (uint32_t)items;
    launch.words[WORD_ROW_LENGTH] = (uint32_t)loop->extents[0];
    launch.groups = (uint32_t)groups;
    return launch_run(job->gpu, &launch);
}

/* Only the ends of a long row then go element by element. */
static devbuf_status_t run_ends_apart(job_t *job, const loop_t *row) {
    const int64_t cuts[] = {0, OVERREAD_BYTES, row->extents[0] - OVERREAD_BYTES, row->extents[0]};
    for (size_t i = 0; i + 1 < COUNT_OF(cuts); i++) {
        loop_t part = *row;
        loop_narrow(&part, 0, cuts[i], cuts[i + 1] - cuts[i]);
        TRY(launch_for_pieces(&part, LAUNCH_SPAN_LIMIT, run_piece, job));
    }
    return DEVBUF_OK;
}

devbuf_status_t run_rows(gpu_t *gpu, const row_kernel_t *kernel, const loop_t *loop) {
    job_t job = {gpu, kernel, choose_lanes(loop), 1};
    job.unroll = choose_unroll(&job, loop);
    for (size_t i = 1; loop->rank == 1 && loop->extents[0] >= LONG_ROW && i < loop->operand_count;
         i++)
        if (would_overread(loop, i, job.lanes))
            return run_ends_apart(&job, loop);
    return launch_for_pieces(loop, LAUNCH_SPAN_LIMIT, run_piece, &job);
}
