/* What a loop computes at each of its positions.
 *
 * A formula's values are numbered: the loop's operands, then the scalars, then the steps. The first
 * operands are the outputs, which are only written, and get the values of the last steps in their
 * order. With several outputs, those steps read no operand, so that any output may be an input too.
 *
 * An input without memory is a counter. It has the type u8 in the loop, and its value is its offset
 * there, as an i64.
 *
 * A fold makes one value of a whole row along axis 0. A formula with folds goes over each row in
 * phases: one for each round of folds that needs the round before, and a last one for the outputs.
 * An output whose stride along the row is 0 gets one element for it. */
#ifndef DEVBUF_BACKEND_FORMULA_H
#define DEVBUF_BACKEND_FORMULA_H

#include "backend/kernel.h"
#include "backend/loop.h"
#include "backend/operations.h"
#include "formula_interface.h"

enum {
    FORMULA_MAX_OPERANDS = 64,
    FORMULA_MAX_SCALARS = 512,
    FORMULA_MAX_FOLDS = 31,
    /* The longest row that a fold takes. Its elements also lie less than FOLD_SPAN apart. */
    FOLD_MAX_LENGTH = 1 << 17,
    FOLD_SPAN = 1 << 29,
};

typedef struct {
    uint8_t op;       /* of operations.h, or a STEP_ of formula_interface.h */
    uint8_t from, to; /* the types of the last argument and of the result */
    uint8_t argument_count;
    uint16_t arguments[3]; /* those beyond the count are some value before it */
    uint16_t rounds;       /* of folds, before its value is known */
    uint32_t phases;       /* a bit for each that needs it; for a fold, only its own */
} formula_step_t;

typedef struct {
    size_t output_count, scalar_count, step_count;
    size_t rounds; /* of folds */
    const devbuf_scalar_t *scalars;
    const formula_step_t *steps;
    const body_t *body; /* only for STEP_BODY and STEP_GUARDED_BODY */
} formula_t;

static inline bool step_folds(const formula_step_t *step) {
    return step->op >= STEP_ROW_SUM;
}

static inline bool step_copies(const formula_step_t *step) {
    return step->op == STEP_CAST && type_cast_is_copy(step->to, step->from);
}

/* A step of a formula without folds, on the value numbered `first` and those that follow it. */
static inline formula_step_t step_on(int op, devbuf_type_t to, devbuf_type_t from, size_t first,
                                     size_t count) {
    const uint16_t own = (uint16_t)first;
    return (formula_step_t){(uint8_t)op,
                            (uint8_t)from,
                            (uint8_t)to,
                            (uint8_t)count,
                            {own, (uint16_t)(own + (count > 1)), (uint16_t)(own + (count > 2) * 2)},
                            0,
                            1};
}

static inline devbuf_type_t operation_result_type(const operation_info_t *info,
                                                  devbuf_type_t type) {
    return info->gives == GIVES_BOOL   ? DEVBUF_BOOL
           : info->gives == GIVES_PART ? type_part(type)
                                       : type;
}

/* The cast that takes a float below 32 bits to the f32 of this operation, or back from it. */
static inline int cast_beside(int op) {
    const bool sees_nan = op == OP_SIGNBIT || op == OP_COPYSIGN || op >= STEP_CAST;
    return sees_nan ? STEP_CAST : STEP_LOOSE_CAST;
}

/* Such as exp, which takes many instructions. */
bool formula_has_function(const formula_t *formula);

/* Sets the rounds, and each step's phases, of a formula with folds. `first_step` is the number of
 * its first step's value. */
void formula_set_phases(formula_t *formula, formula_step_t *steps, size_t first_step);

/* A formula of one operation, and of the casts that its narrow floats need. */
typedef struct {
    formula_t formula;
    formula_step_t steps[5];
    devbuf_scalar_t scalars[2];
} single_formula_t;

/* The arguments are the loop's inputs, and then the scalar unless it is NULL. That has the type in
 * which the inputs are computed. */
void formula_of(single_formula_t *single, int op, const loop_t *loop,
                const devbuf_scalar_t *scalar);

#endif
