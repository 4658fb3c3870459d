#include "glsl/item_layout.h"

#include "base/arithmetic.h"

static int64_t element_bytes(const devbuf_t *b) {
    return (int64_t)devbuf_type_size(devbuf_type(b));
}

/* Along the axis that is `depth` from the last; 0 where the buffer is broadcast. */
static int64_t byte_stride(const devbuf_t *b, size_t depth) {
    const size_t rank = devbuf_rank(b), axis = rank - 1 - depth;
    if (depth >= rank || devbuf_shape(b)[axis] == 1)
        return 0;
    return devbuf_strides(b)[axis] * element_bytes(b);
}

static void insert_sorted(item_layout_t *layout, const item_axis_t *axis, size_t anchor) {
    size_t place = layout->rank++;
    for (; place > 0 &&
           magnitude(layout->axes[place - 1].strides[anchor]) > magnitude(axis->strides[anchor]);
         place--)
        layout->axes[place] = layout->axes[place - 1];
    layout->axes[place] = *axis;
}

static bool continues(const item_axis_t *inner, const item_axis_t *outer, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (outer->strides[i] != inner->strides[i] * inner->extent)
            return false;
    return true;
}

static void merge_axes(item_layout_t *layout) {
    size_t kept = MIN(layout->rank, 1);
    for (size_t axis = 1; axis < layout->rank; axis++) {
        if (continues(&layout->axes[kept - 1], &layout->axes[axis], layout->buffer_count))
            layout->axes[kept - 1].extent *= layout->axes[axis].extent;
        else
            layout->axes[kept++] = layout->axes[axis];
    }
    layout->rank = kept;
}

void glsl_plan_layout(size_t count, const devbuf_t *const *buffers, size_t anchor,
                      item_layout_t *layout) {
    layout->buffer_count = count;
    layout->rank = 0;
    const size_t rank = devbuf_rank(buffers[anchor]);
    for (size_t depth = 0; depth < rank; depth++) {
        item_axis_t axis = {.extent = devbuf_shape(buffers[anchor])[rank - 1 - depth]};
        for (size_t i = 0; i < count; i++)
            axis.strides[i] = byte_stride(buffers[i], depth);
        if (axis.extent > 1)
            insert_sorted(layout, &axis, anchor);
    }
    merge_axes(layout);
    layout->is_dense = layout->rank <= 1;
    for (size_t i = 0; i < count; i++) {
        layout->offsets[i] = 0;
        if (layout->rank == 1 && layout->axes[0].strides[i] != element_bytes(buffers[i]))
            layout->is_dense = false;
    }
}

uint64_t glsl_layout_positions(const item_layout_t *layout) {
    uint64_t positions = 1;
    for (size_t axis = 0; axis < layout->rank; axis++)
        positions *= (uint64_t)layout->axes[axis].extent;
    return positions;
}

devbuf_status_t glsl_layout_table(devbuf_device_t *device, const item_layout_t *layout,
                                  devbuf_t **table) {
    uint64_t entries[(1 + DEVBUF_MAX_RANK) * (1 + ITEM_MAX_BUFFERS)];
    size_t count = 0;
    for (size_t i = 0; i < layout->buffer_count; i++)
        entries[count++] = (uint64_t)layout->offsets[i];
    for (const item_axis_t *axis = layout->axes; axis < layout->axes + layout->rank; axis++) {
        /* The shader divides by multiplying: this is 2^(32 + log2_ceil) / extent, rounded up, less
         * the 2^32 that a word cannot hold. */
        const uint64_t extent = (uint64_t)axis->extent;
        const uint64_t reciprocal = (UINT64_C(1) << (32 + log2_ceil(extent))) / extent + 1;
        entries[count++] = reciprocal << 32 | extent;
        for (size_t i = 0; i < layout->buffer_count; i++)
            entries[count++] = (uint64_t)axis->strides[i];
    }
    return devbuf_from_host(device, DEVBUF_U64, entries, count, table);
}
