#include "vk/ops/locality.h"

#include "base/arithmetic.h"
#include "base/types.h"
#include "interface.h"

enum {
    GROUP_POSITIONS = 2048, /* about as many as a group takes */
    /* Reordering costs as much as fetching each element twice, or this many more bytes for each. */
    MOST_WASTED_BYTES = 4,
    /* After this many bytes of one source, the first of them may have left a large GPU's cache. */
    CACHED_BYTES = 12 << 20,
    FETCHED_BYTES = 2 * SECTOR_BYTES, /* on a miss */
    LINE_BYTES = 128,
    LINES_AT_ONCE = 32, /* that one load of a subgroup may touch */
};

static int64_t step_bytes(const operand_t *source, size_t axis) {
    return magnitude(source->strides[axis]) * (int64_t)type_size(source->type);
}

/* Steps of up to `longest` bytes are taken to stay within a stretch of memory, which is fetched
 * whole, and the others to lead to further stretches. That can only overestimate. */
static int64_t fetched_bytes(const operand_t *source, size_t rank, const int64_t *extents,
                             int64_t longest) {
    int64_t stretch = SECTOR_BYTES, stretches = 1;
    for (size_t axis = 0; axis < rank; axis++) {
        if (step_bytes(source, axis) <= longest)
            stretch += (extents[axis] - 1) * step_bytes(source, axis);
        else
            stretches *= extents[axis];
    }
    return stretch * stretches;
}

bool reads_well_in_order(const loop_t *loop, size_t output_count) {
    int64_t extents[DEVBUF_MAX_RANK], positions = 1;
    for (size_t axis = 0; axis < loop->rank; axis++)
        positions *= extents[axis] = MIN(loop->extents[axis], GROUP_POSITIONS / positions);
    for (size_t i = output_count; i < loop->operand_count; i++) {
        const operand_t *source = loop_operand(loop, i);
        int64_t fetched = fetched_bytes(source, loop->rank, extents, 0), shortest = 0;
        for (size_t axis = 0; source->allocation && axis < loop->rank; axis++) {
            const int64_t step = step_bytes(source, axis);
            if (step == 0)
                continue;
            shortest = shortest ? MIN(shortest, step) : step;
            if (step < (int64_t)GROUP_POSITIONS * SECTOR_BYTES)
                fetched = MIN(fetched, fetched_bytes(source, loop->rank, extents, step));
        }
        if (shortest != 0 && fetched > positions * (shortest + MIN(shortest, MOST_WASTED_BYTES)))
            return false;
    }
    return true;
}

bool has_far_steps(const loop_t *loop, size_t output_count) {
    bool has_any = false;
    for (size_t i = output_count; i < loop->operand_count; i++)
        has_any |= step_bytes(loop_operand(loop, i), 0) >= LINE_BYTES;
    return has_any && loop->extents[0] >= LINES_AT_ONCE;
}

size_t find_rereading(const loop_t *loop, size_t output_count, size_t first_axis) {
    size_t found = loop->rank;
    for (size_t i = output_count; i < loop->operand_count; i++) {
        const operand_t *source = loop_operand(loop, i);
        int64_t bytes =
            MAX((int64_t)type_size(source->type), MIN(step_bytes(source, 0), FETCHED_BYTES));
        for (size_t axis = 0; source->allocation && axis < found; axis++) {
            if (axis >= first_axis && bytes >= CACHED_BYTES &&
                step_bytes(source, axis) < FETCHED_BYTES)
                found = axis;
            bytes *= source->strides[axis] != 0 ? loop->extents[axis] : 1;
        }
    }
    return found;
}
