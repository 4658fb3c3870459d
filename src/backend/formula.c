#include "backend/formula.h"

#include "base/arithmetic.h"

bool formula_has_function(const formula_t *formula) {
    for (size_t i = 0; i < formula->step_count; i++) {
        const operation_info_t *info = operation_info(formula->steps[i].op);
        if (info && info->group == GROUP_FUNCTION)
            return true;
    }
    return false;
}

void formula_set_phases(formula_t *formula, formula_step_t *steps, size_t first_step) {
    formula_step_t *const end = steps + formula->step_count;
    for (formula_step_t *step = steps; step < end; step++) {
        for (size_t i = 0; i < step->argument_count; i++)
            if (step->arguments[i] >= first_step)
                step->rounds = MAX(step->rounds, steps[step->arguments[i] - first_step].rounds);
        step->phases = step_folds(step) ? 1U << step->rounds++ : 0;
        formula->rounds = MAX(formula->rounds, step->rounds);
    }
    for (size_t own = formula->step_count; own-- > 0;) {
        if (own + formula->output_count >= formula->step_count)
            steps[own].phases = 1U << formula->rounds;
        for (size_t i = 0; i < steps[own].argument_count; i++) {
            const size_t argument = steps[own].arguments[i];
            if (argument >= first_step && !step_folds(&steps[argument - first_step]))
                steps[argument - first_step].phases |= steps[own].phases;
        }
    }
}

static void widen_arguments(single_formula_t *single, formula_step_t step, const loop_t *loop) {
    formula_t *formula = &single->formula;
    const devbuf_type_t narrow = step.from, result = step.to;
    const int cast = cast_beside(step.op);
    size_t next = loop->operand_count + formula->scalar_count;
    if (step.op == OP_NEXTAFTER) {
        single->scalars[formula->scalar_count++] = *DEVBUF_SCALAR(narrow_nextafter_format(narrow));
        step.op = OP_NARROW_NEXTAFTER;
        step.arguments[step.argument_count++] = (uint16_t)next++;
    }
    formula->step_count = 0;
    for (size_t i = 1; i < loop->operand_count; i++) {
        single->steps[formula->step_count++] = step_on(cast, DEVBUF_F32, narrow, i, 1);
        step.arguments[i - 1] = (uint16_t)next++;
    }
    step.from = DEVBUF_F32;
    step.to = (uint8_t)type_computed_as(result);
    single->steps[formula->step_count++] = step;
    if (result == narrow)
        single->steps[formula->step_count++] = step_on(cast, narrow, DEVBUF_F32, next, 1);
}

void formula_of(single_formula_t *single, int op, const loop_t *loop,
                const devbuf_scalar_t *scalar) {
    const size_t inputs = loop->operand_count - 1;
    const devbuf_type_t from = loop->operands[inputs].type;
    single->formula = (formula_t){1, scalar != NULL, 1, 0, single->scalars, single->steps, NULL};
    if (scalar)
        single->scalars[0] = *scalar;
    single->steps[0] = step_on(op, loop->operands[0].type, from, 1, inputs + (scalar != NULL));
    if (op < STEP_CAST && type_computed_as(from) != from)
        widen_arguments(single, single->steps[0], loop);
}
