#version 450
// Any formula: fills, casts, arithmetic, expressions and item kernels. The module has code for every
// feature, and the driver gets only what one formula needs of it.
// MODULE(formula, "")
#extension GL_GOOGLE_include_directive : require
#extension GL_EXT_spirv_intrinsics : require
#extension GL_KHR_shader_subgroup_shuffle : require
#include "prelude.glsl"

#include "formula_interface.h"

layout(local_size_x_id = CONSTANT_GROUP_THREADS) in;
layout(constant_id = CONSTANT_GROUP_THREADS) const uint THREADS = GROUP_THREADS;
layout(constant_id = CONSTANT_ROUNDS) const uint ROUNDS = 0;
layout(constant_id = CONSTANT_TRAITS) const uint TRAITS = 0;
#define HAS_TRAIT(trait) ((TRAITS & (trait)) != 0)
const bool IS_SHORT = HAS_TRAIT(TRAIT_SHORT);

layout(binding = 0) readonly buffer Recipe { uint words[]; } recipe;

uint operand_word(const uint operand) {
    return recipe.words[operand];
}

#include "axes.glsl"

#include "convert.glsl"
#include "items.glsl"
#include "operate.glsl"

#include "steps.glsl"

#include "body.glsl"

void compute(inout uvec4 elements[OPERANDS]) {
    run_steps(0, false, true, elements);
}

#include "boxes.glsl"
#include "elementwise.glsl"
#include "folds.glsl"

void main() {
    if (STAGE_WORDS > 0)
        run_boxes();
    else if (ROUNDS == 0)
        run_elementwise();
    else
        run_folds();
}
