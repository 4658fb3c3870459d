/* How a loop is cut into the items of shaders/items.glsl, and how each operand's are moved. */
#ifndef DEVBUF_VK_OPS_ITEMS_H
#define DEVBUF_VK_OPS_ITEMS_H

#include "vk/ops/launch.h"

typedef struct {
    size_t output_count;
    size_t anchor; /* the operand at whose alignment items start, or the count of operands */
    uint64_t lanes, channels;
    bool is_flat;      /* items run on from one row into the next */
    bool is_scattered; /* they are narrow, since many elements move one by one */
} items_t;

/* Whether some operand has a few interleaved channels. Planning makes them axis 1 of the loop. */
bool has_channels(const loop_t *loop, size_t output_count);
bool plan_channels(loop_t *loop, size_t output_count);
/* Flat items need this, of each piece of a loop. */
bool outputs_are_dense(const loop_t *loop, size_t output_count);
/* With at most that many elements in an item, if it can be. It may plan the loop for channels. */
items_t choose_items(loop_t *loop, const formula_t *formula, uint64_t most_elements);

uint64_t row_length(const items_t *items, const loop_t *loop);
/* Enough for the row that starts furthest into its first item. */
uint64_t items_in_row(const items_t *items, const loop_t *loop);
/* Whether loading an operand in vectors could leave its allocation. */
bool items_would_overread(const items_t *items, const loop_t *loop, size_t index);
uint32_t items_mode(const items_t *items, const loop_t *loop, size_t index);
/* The elements from one pixel to the next, where the operand moves as interleaved vectors; or 0. */
uint32_t items_pitch(const items_t *items, const loop_t *loop, size_t index);

#endif
