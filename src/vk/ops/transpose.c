#include "vk/ops/transpose.h"

#include "base/types.h"
#include "vk/ops/items.h"
#include "vk/ops/locality.h"

/* Of the source, and all the shared memory that every device has. */
enum { TILE_BYTES = 16384 };
/* Smaller matrices would leave most of a tile empty, and their rows share cache lines anyway. */
enum { MIN_TILED_EXTENT = 8, MIN_TILED_AREA = 1024 };
/* Tiles overlap by no more than this share of their height. */
enum { HEIGHT_PER_OVERLAP = 4 };

/* In per cent; emptier tiles give way to boxes. They have little to do where both sides are whole
 * vectors. */
enum { LEAST_FILL = 50, LEAST_ALIGNED_FILL = 25 };

enum { CONSTANT_OVERLAP = CONSTANT_UNROLL, CONSTANT_HEIGHT = CONSTANT_OWN, CONSTANT_WIDTH };

typedef struct {
    gpu_t *gpu;
    uint32_t own[2]; /* the shader's two constants */
} job_t;

static bool tiles_would_overread(const loop_t *loop) {
    return !operand_has_room(loop, 1) &&
           !operand_is_whole_vectors(loop, 1, 1, VECTOR_BYTES / type_size(loop->operands[1].type));
}

bool plan_transpose(const loop_t *loop, loop_t *turned) {
    const int64_t *strides = loop->operands[1].strides;
    size_t axis = 1;
    while (axis < loop->rank && magnitude(strides[axis]) != 1)
        axis++;
    if (axis >= loop->rank || loop->operands[0].strides[0] != 1 || magnitude(strides[0]) <= 1)
        return false;

    if (has_channels(loop, 1))
        return false;
    *turned = *loop;
    if (strides[axis] < 0)
        loop_turn_axis(turned, axis);
    loop_swap_axes(turned, 1, axis);
    const int64_t *extents = turned->extents;
    return MIN(extents[0], extents[1]) >= MIN_TILED_EXTENT &&
           extents[0] * extents[1] >= MIN_TILED_AREA && !tiles_would_overread(turned);
}

/* The most lanes, up to a vector, at which the operand's start and its steps along the axes from
 * `first_axis`, but for `dense_axis`, are all aligned. */
static uint64_t aligned_lanes(const loop_t *loop, size_t operand, size_t first_axis,
                              size_t dense_axis) {
    const operand_t *walked = &loop->operands[operand];
    const size_t size = type_size(walked->type);
    uint64_t steps = VECTOR_BYTES / size | operand_address(walked) / size;
    for (size_t axis = first_axis; axis < loop->rank; axis++)
        if (axis != dense_axis)
            steps |= (uint64_t)walked->strides[axis];
    return lowest_bit(steps);
}

/* `items` counts along axes 0 and 1; the result is their product with the other extents. */
static uint64_t begin(launch_t *launch, const job_t *job, const loop_t *loop, uint64_t lanes,
                      const uint64_t items[2]) {
    launch_begin(launch, MODULE_tiles, loop);
    launch->key.constants[CONSTANT_LANES] = (uint32_t)lanes;
    uint64_t count = 1;
    for (size_t axis = 0; axis < 2; axis++) {
        launch->key.constants[CONSTANT_OWN + axis] = job->own[axis];
        launch_set_items(launch, axis, items[axis]);
        count *= items[axis];
    }
    for (size_t axis = 2; axis < loop->rank; axis++)
        count *= (uint64_t)loop->extents[axis];
    return count;
}

static uint64_t count_tiles(uint64_t height, uint64_t tile_height, uint64_t overlap) {
    return divide_up(height + overlap, tile_height - overlap);
}

/* The rows by which tiles must overlap to store whole vectors; 0 if they need not, or are short. A
 * sector that two groups write is dearer than a few more tiles, unless they are tiles of bytes. */
static uint64_t choose_overlap(const loop_t *loop, uint64_t aligned, uint64_t tile_height) {
    const size_t size = type_size(loop->operands[0].type);
    const uint64_t height = (uint64_t)loop->extents[0];
    const uint64_t lanes = VECTOR_BYTES / size, sector = SECTOR_BYTES / size;
    if (aligned >= lanes || lanes * HEIGHT_PER_OVERLAP > tile_height || height < lanes)
        return 0;
    const bool takes_sectors =
        size > 1 && sector * HEIGHT_PER_OVERLAP <= tile_height &&
        4 * count_tiles(height, tile_height, sector) <= 5 * count_tiles(height, tile_height, lanes);
    return takes_sectors ? sector : lanes;
}

/* The lanes at which all of a tile's columns are aligned in the destination. */
static uint64_t column_lanes(const loop_t *loop, uint64_t tile_height) {
    return lowest_bit(aligned_lanes(loop, 0, 0, 0) | (uint64_t)loop->extents[0] | tile_height);
}

static devbuf_status_t run_tiles(void *context, const loop_t *loop) {
    const job_t *job = context;
    const uint64_t height = (uint64_t)loop->extents[0], width = (uint64_t)loop->extents[1];
    const uint64_t aligned = column_lanes(loop, job->own[0]);
    const uint64_t overlap = choose_overlap(loop, aligned, job->own[0]);
    const uint64_t tiles[] = {count_tiles(height, job->own[0], overlap),
                              divide_up(width, job->own[1])};
    launch_t launch;
    const uint64_t lanes = overlap ? VECTOR_BYTES / type_size(loop->operands[0].type) : aligned;
    launch.groups = (uint32_t)begin(&launch, job, loop, lanes, tiles);
    if (launch.groups > job->gpu->backend.info.max_groups[0])
        return launch_for_halves(loop, run_tiles, context);
    if (aligned_lanes(loop, 1, 0, 1) * type_size(loop->operands[1].type) < VECTOR_BYTES)
        launch.key.constants[CONSTANT_MODES + 1] = MODE_SHIFTED;
    launch.key.constants[CONSTANT_OVERLAP] = (uint32_t)overlap;
    launch.words[WORD_ROW_LENGTH] = (uint32_t)height;
    launch.words[WORD_ITEMS] = (uint32_t)width;
    return launch_run(job->gpu, &launch);
}

/* Equally many bytes along each side's dense axis, unless the matrix is narrower than that. */
static void choose_tile(const loop_t *loop, uint32_t extents[2]) {
    const unsigned to = log2_floor(type_size(loop->operands[0].type)),
                   from = log2_floor(type_size(loop->operands[1].type));
    const unsigned area = log2_floor(TILE_BYTES) - from;
    const unsigned fitting_width =
        MAX(log2_ceil((uint64_t)loop->extents[1]), log2_floor(VECTOR_BYTES) - from);
    unsigned height = (area + from - to) / 2;
    if (to == 1 && aligned_lanes(loop, 0, 0, 0) < VECTOR_BYTES / 2 &&
        loop->extents[0] >> height >= 4)
        height++; /* or a quarter of it would overlap */
    height = MAX(height, area - MIN(fitting_width, area));
    height = MIN(height, log2_ceil((uint64_t)loop->extents[0]));
    extents[0] = 1U << height;
    extents[1] = 1U << (area - height);
}

bool fills_tiles(const loop_t *loop) {
    uint32_t tile[2];
    choose_tile(loop, tile);
    const uint64_t overlaps[] = {choose_overlap(loop, column_lanes(loop, tile[0]), tile[0]), 0};
    uint64_t percent = 100;
    bool is_aligned = true;
    for (size_t axis = 0; axis < 2; axis++) {
        const uint64_t extent = (uint64_t)loop->extents[axis];
        percent = percent * extent / (count_tiles(extent, tile[axis], overlaps[axis]) * tile[axis]);
        is_aligned &= operand_is_whole_vectors(loop, axis, axis,
                                               VECTOR_BYTES / type_size(loop->operands[axis].type));
    }
    return percent >= (is_aligned ? LEAST_ALIGNED_FILL : LEAST_FILL);
}

devbuf_status_t run_transpose(gpu_t *gpu, const loop_t *loop) {
    job_t job = {.gpu = gpu};
    choose_tile(loop, job.own);
    return launch_for_pieces(loop, LAUNCH_SPAN_LIMIT, run_tiles, &job);
}
