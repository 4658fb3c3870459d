/* The constants and the tables with which shaders/boxes.glsl runs a box. */
#ifndef DEVBUF_VK_OPS_BOXES_H
#define DEVBUF_VK_OPS_BOXES_H

#include "vk/ops/box_shape.h"

/* At most so many parameters follow WORD_BOX. */
size_t box_words(const box_t *box);
/* Makes a launch of the formula on the box's loop one of boxes: sets its axes, its groups, the
 * constants of its shape, the parameters from WORD_BOX on, and the operands' words in the recipe.
 */
void box_describe(const gpu_t *gpu, const box_t *box, const formula_t *formula, launch_t *launch,
                  uint32_t *recipe);

#endif
