/* One call of an expression: what its nodes come to for these buffers and numbers. */
#ifndef DEVBUF_OPS_EVALUATION_H
#define DEVBUF_OPS_EVALUATION_H

#include "core/claims.h"
#include "expr/expression.h"

#include <devbuf/eval.h>

typedef enum {
    AXIS_PLAIN,
    AXIS_REDUCED,        /* the last axis is still the 1 of a reduction */
    AXIS_REDUCED_OF_ONE, /* of rows of one element, with which it may be combined again */
    AXIS_RECOMBINED,     /* as it then has been */
} last_axis_t;

typedef struct {
    const int64_t *extents; /* innermost first, and 1 from its own rank up to the evaluation's */
    uint8_t rank, last_axis;
    uint8_t needs;          /* while passes are planned */
    bool is_apart;          /* it is computed first, into a buffer of its own */
    uint16_t claim;         /* its buffer's, by number */
    const devbuf_t *buffer; /* that holds it: a variable's, or its own once it has been computed */
    devbuf_t *own, *column; /* to release; the second is a store's buffer with its reduced axis */
    devbuf_scalar_t value;  /* of a weak node or a constant */
} state_t;

typedef struct {
    size_t node;
    const devbuf_t *dst;
    const int64_t *extents; /* of its pass */
} store_t;

typedef struct {
    const expression_t *expression;
    const char *source;
    size_t count;
    const devbuf_var_t *vars;
    const devbuf_t *result; /* NULL while a new one has no shape yet */
    const devbuf_t *some_buffer;
    devbuf_device_t *device;
    size_t rank; /* at least 1, and no buffer's is higher */

    /* Room for the expression's needs. */
    state_t *states;
    int64_t *extents;
    store_t *stores;
    void *translation;
    devbuf_scalar_t *scalars;
    claim_t *claims;
    loop_t *loop;
} evaluation_t;

/* The buffer of a store. */
static inline const devbuf_t *stored_in(const evaluation_t *evaluation, const node_t *node) {
    return node->variable < evaluation->count ? evaluation->vars[node->variable].buffer
                                              : evaluation->result;
}

/* Whether a store's buffer lacks the reduced axis of its value. */
static inline bool store_drops_axis(const evaluation_t *evaluation, size_t node) {
    const state_t *states = evaluation->states;
    return states[node].rank < states[evaluation->expression->nodes[node].arguments[0]].rank;
}

static inline void state_shape(const state_t *state, int64_t *shape) {
    for (size_t axis = 0; axis < state->rank; axis++)
        shape[axis] = state->extents[state->rank - 1 - axis];
}

#endif
