#include "vk/ops/gather.h"

#include "vk/ops/launch.h"
#include "vk/ops/widths.h"

/* With 16-byte elements, this many for each thread keep the memory busy. */
enum { UNROLL = 4 };

typedef struct {
    gpu_t *gpu;
    const gather_t *gather;
} job_t;

/* Whether rows that are copied whole could go as elements of twice the size. */
static bool can_pair(const gather_t *gather, uint64_t size) {
    const loop_t *loop = &gather->loop;
    if (size == VECTOR_BYTES || loop->operands[GATHER_INDEX].strides[0] != 0)
        return false;
    uint64_t counts = (uint64_t)loop->extents[0] | (uint64_t)gather->byte_stride / size;
    for (size_t i = GATHER_RESULT; i <= GATHER_SOURCE; i++) {
        const operand_t *operand = &loop->operands[i];
        if (operand->strides[0] != 1)
            return false;
        counts |= operand_address(operand) / size;
        for (size_t axis = 1; axis < loop->rank; axis++)
            counts |= (uint64_t)operand->strides[axis];
    }
    return counts % 2 == 0;
}

static void widen_elements(gather_t *gather) {
    loop_t *loop = &gather->loop;
    uint64_t size = type_size(loop->operands[GATHER_RESULT].type);
    for (; can_pair(gather, size); size *= 2) {
        loop->extents[0] /= 2;
        for (size_t axis = 1; axis < loop->rank; axis++) {
            loop->operands[GATHER_RESULT].strides[axis] /= 2;
            loop->operands[GATHER_SOURCE].strides[axis] /= 2;
        }
    }
    loop->operands[GATHER_RESULT].type = loop->operands[GATHER_SOURCE].type = type_of_size(size);
}

/* The loop knows the source only at index 0. */
static region_t source_region(const gather_t *gather, const loop_t *piece) {
    const int64_t reach = (gather->extent - 1) * gather->byte_stride;
    const region_t first = loop_region(piece, GATHER_SOURCE);
    return (region_t){first.allocation, first.offset + (uint64_t)MIN(reach, 0),
                      first.bytes + (uint64_t)magnitude(reach)};
}

static devbuf_status_t run_piece(void *context, const loop_t *loop) {
    const job_t *job = context;
    const int64_t last = job->gather->extent - 1;
    const uint64_t items = (uint64_t)loop_elements(loop);
    launch_t launch;
    launch_describe(&launch, MODULE_gather, loop);
    launch.key.constants[CONSTANT_UNROLL] = UNROLL;
    launch_set_pair(&launch, &last, &job->gather->byte_stride, sizeof last);
    launch.words[WORD_ITEMS] = (uint32_t)items;
    launch.groups = (uint32_t)divide_up(items, GROUP_THREADS * UNROLL);

    launch_use_operand(&launch, loop, GATHER_RESULT, true);
    launch_use_operand(&launch, loop, GATHER_INDEX, false);
    launch_use(&launch, source_region(job->gather, loop), false,
               items * type_size(loop->operands[GATHER_SOURCE].type));
    return launch_run(job->gpu, &launch);
}

devbuf_status_t run_gather(gpu_t *gpu, const gather_t *gather) {
    gather_t widened = *gather;
    widen_elements(&widened);
    const int64_t items = (int64_t)gpu->backend.info.max_groups[0] * GROUP_THREADS * UNROLL;
    return launch_for_pieces(&widened.loop, MIN(items, INT64_C(1) << 30), run_piece,
                             &(job_t){gpu, &widened});
}
