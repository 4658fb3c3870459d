#include "vk/ops/strips.h"

#include "base/error.h"
#include "base/heap.h"
#include "vk/ops/items.h"
#include "vk/ops/locality.h"
#include "vk/ops/rows.h"

#include <string.h>

enum {
    STRIP_BYTES = 128, /* of the destination */
    /* Less stays in the caches in any order. */
    LEAST_ELEMENTS = 1 << 14,
};

/* The axis along which the first such source takes its shortest steps; or 0. */
static size_t find_across(const loop_t *loop, size_t output_count) {
    for (size_t i = output_count; i < loop->operand_count; i++) {
        const operand_t *source = loop_operand(loop, i);
        const int64_t sector = SECTOR_BYTES / (int64_t)type_size(source->type);
        size_t across = 0;
        for (size_t axis = 1; axis < loop->rank; axis++)
            if (source->strides[axis] != 0 &&
                magnitude(source->strides[axis]) < MIN(magnitude(source->strides[across]), sector))
                across = axis;
        if (across != 0 && source->allocation)
            return across;
    }
    return 0;
}

/* Makes the whole strips an axis of their own, after the one that they run down. */
static void cut_strips(loop_t *loop, int64_t width) {
    const size_t last = loop->rank++;
    for (size_t i = 0; i < loop->operand_count; i++)
        loop_operand(loop, i)->strides[last] = loop_operand(loop, i)->strides[0] * width;
    loop->extents[last] = loop->extents[0] / width;
    loop->extents[0] = width;
    for (size_t axis = last; axis > 2; axis--)
        loop_swap_axes(loop, axis, axis - 1);
}

static devbuf_status_t run_last_strip(gpu_t *gpu, const formula_t *formula, const loop_t *loop,
                                      int64_t width) {
    loop_t *strip = loop_clone(loop);
    if (!strip)
        return FAIL_HOST_MEMORY(loop_bytes(loop->operand_count));
    loop_narrow(strip, 0, loop->extents[0] - width, width);
    const devbuf_status_t status = run_rows(gpu, formula, strip, NULL);
    free(strip);
    return status;
}

devbuf_status_t run_in_strips(gpu_t *gpu, const formula_t *formula, loop_t *loop) {
    const size_t across = formula->rounds == 0 ? find_across(loop, formula->output_count) : 0;
    if (across == 0 || loop_elements(loop) < LEAST_ELEMENTS ||
        has_channels(loop, formula->output_count))
        return run_rows(gpu, formula, loop, NULL);
    for (size_t axis = across; axis > 1; axis--)
        loop_swap_axes(loop, axis, axis - 1);
    const int64_t width = STRIP_BYTES / (int64_t)type_size(loop->operands[0].type);
    if (loop->extents[0] > 2 * width && loop->rank < DEVBUF_MAX_RANK) {
        if (loop->extents[0] % width != 0)
            TRY(run_last_strip(gpu, formula, loop, loop->extents[0] % width));
        cut_strips(loop, width);
    }
    return run_rows(gpu, formula, loop, NULL);
}
