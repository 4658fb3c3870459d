/* From nodes to the formula that computes some of them. */
#ifndef DEVBUF_EXPR_TRANSLATE_H
#define DEVBUF_EXPR_TRANSLATE_H

#include "expr/expression.h"

typedef struct {
    size_t count;
    uint16_t nodes[FORMULA_MAX_OPERANDS];
} outputs_t;

/* A multiple of 8. */
static inline size_t translation_bytes(size_t node_count, size_t output_count) {
    return (node_count + 2 * output_count) * (sizeof(formula_step_t) + sizeof(uint64_t));
}

/* The nodes for which `is_ready` holds, unless that is NULL, are read from buffers of their own.
 * Any other reduction becomes a fold. The result points into `room`. */
translation_t translate(const expression_t *expression, const outputs_t *outputs,
                        const bool *is_ready, void *room);

#endif
