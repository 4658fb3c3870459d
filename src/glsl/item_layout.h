/* How an item kernel walks its buffers. */
#ifndef DEVBUF_GLSL_ITEM_LAYOUT_H
#define DEVBUF_GLSL_ITEM_LAYOUT_H

#include "glsl/parameters.h"

typedef struct {
    int64_t extent, strides[ITEM_MAX_BUFFERS]; /* in bytes */
} item_axis_t;

typedef struct {
    size_t buffer_count, rank;
    bool is_dense;
    int64_t offsets[ITEM_MAX_BUFFERS]; /* bytes from each buffer's element zero */
    item_axis_t axes[DEVBUF_MAX_RANK]; /* innermost first */
} item_layout_t;

/* As few axes as will do, in the order of the anchor's memory. The anchor is not empty, and the
 * other buffers broadcast to it. */
void glsl_plan_layout(size_t count, const devbuf_t *const *buffers, size_t anchor,
                      item_layout_t *layout);
uint64_t glsl_layout_positions(const item_layout_t *layout);

/* The table that item.glsl reads, for fewer than 2^31 positions. The caller releases it. */
devbuf_status_t glsl_layout_table(devbuf_device_t *device, const item_layout_t *layout,
                                  devbuf_t **table);

#endif
