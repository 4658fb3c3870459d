/* Chooses the boxes of shaders/boxes.glsl. A box spans as many axes as it takes to give long runs
 * in the one output, and in each source. */
#ifndef DEVBUF_VK_OPS_BOX_SHAPE_H
#define DEVBUF_VK_OPS_BOX_SHAPE_H

#include "vk/ops/launch.h"

enum { BOX_MAX_RANK = 8 };

typedef struct {
    size_t count, axes[BOX_MAX_RANK];
} axes_t;

/* A box's part of an operand. A source's runs may have small gaps. */
typedef struct {
    size_t inner; /* of the operand's axes, this many lie within a run */
    int64_t count, bytes;
    int64_t alignment; /* of every run's start: a power of two, up to a sector */
    int64_t vectors;   /* that one run may touch */
    int64_t slots;     /* that all of them take on the stage */
    uint32_t mode;     /* along a run of the output */
} runs_t;

typedef struct {
    int64_t extents[BOX_MAX_RANK];
    runs_t runs[LOOP_MAX_OPERANDS];
    /* The axis that ends the output's runs, and the positions that neighbours share along it so
     * that each stores whole sectors; or 0. */
    size_t cut;
    int64_t overlap;
    int64_t table_slots, slots;
    int64_t count, cost; /* of all boxes */
} box_shape_t;

typedef struct {
    const loop_t *loop;
    int64_t strides[LOOP_MAX_OPERANDS][BOX_MAX_RANK]; /* in bytes */
    axes_t orders[LOOP_MAX_OPERANDS];                 /* as axes_of gives them */
    int64_t capacity;                                 /* the most slots of a stage */
    bool is_in_place;
    box_shape_t shape;
} box_t;

/* Whether the loop is likely to be better off with boxes. */
bool suits_boxes(const gpu_t *gpu, const formula_t *formula, const loop_t *loop);
/* For a piece of such a loop that one launch can count. False if no good box was found. */
bool plan_box(const gpu_t *gpu, const formula_t *formula, const loop_t *loop, box_t *box);

/* Puts an axis behind those whose keys are no larger. */
void rank_axis(axes_t *order, size_t axis, const int64_t *keys);

/* The positions from one box to the next. */
static inline int64_t box_step(const box_shape_t *shape, size_t axis) {
    return shape->extents[axis] - (axis == shape->cut ? shape->overlap : 0);
}

int64_t boxes_along(const box_t *box, const box_shape_t *shape, size_t axis);
/* Gives a source's strides on the stage, for the axes of its order, and the bytes that it spans. */
int64_t lay_on_stage(const box_t *box, const box_shape_t *shape, size_t source, int64_t *strides);
/* Those of the table FIELD_PLACES, which a source of MODE_STRIDED has. */
int64_t place_slots(const box_t *box, const box_shape_t *shape);

#endif
