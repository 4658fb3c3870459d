#include "expr/translate.h"

#include "base/arithmetic.h"

#include <devbuf/reduce.h>

#include <string.h>

typedef enum { ROLE_NONE, ROLE_INPUT, ROLE_SCALAR, ROLE_STEP } role_t;

/* What the formula makes of a node. */
typedef struct {
    uint16_t role, number; /* the second is of its value */
} part_t;

typedef struct {
    const node_t *nodes;
    size_t node_count;
    part_t *parts;
    uint16_t *sources;
    formula_step_t *steps;
    size_t output_count, source_count, step_count;
} translator_t;

/* A node that is needed is at first taken for a step. */
static void give_roles(translator_t *translator, const outputs_t *outputs, const bool *is_ready) {
    part_t *parts = translator->parts;
    memset(parts, 0, translator->node_count * sizeof *parts);
    for (size_t i = 0; i < outputs->count; i++)
        parts[outputs->nodes[i]].role = ROLE_STEP;
    for (size_t i = translator->node_count; i-- > 0;) {
        const node_t *node = &translator->nodes[i];
        if (parts[i].role == ROLE_NONE)
            continue;
        if (node->kind == NODE_BUFFER || node->kind == NODE_INDEX || (is_ready && is_ready[i]))
            parts[i].role = ROLE_INPUT;
        else if (node->kind == NODE_CONSTANT)
            parts[i].role = ROLE_SCALAR;
        else
            for (size_t argument = 0; argument < node->argument_count; argument++)
                parts[node->arguments[argument]].role = ROLE_STEP;
    }
}

/* Gives how many there are. */
static size_t add_sources(translator_t *translator, role_t role) {
    const size_t before = translator->source_count;
    for (size_t i = 0; i < translator->node_count; i++) {
        if (translator->parts[i].role != role)
            continue;
        translator->parts[i].number =
            (uint16_t)(translator->output_count + translator->source_count);
        translator->sources[translator->source_count++] = (uint16_t)i;
    }
    return translator->source_count - before;
}

static size_t first_step(const translator_t *translator) {
    return translator->output_count + translator->source_count;
}

static uint16_t add_step(translator_t *translator, formula_step_t step) {
    translator->steps[translator->step_count] = step;
    return (uint16_t)(first_step(translator) + translator->step_count++);
}

static uint16_t add_node(translator_t *translator, const node_t *node) {
    if (node->kind == NODE_STORED)
        return translator->parts[node->arguments[0]].number;
    formula_step_t step = step_on(node->op, node->type, node->from, 0, node->argument_count);
    for (size_t i = 0; i < COUNT_OF(node->arguments); i++)
        step.arguments[i] = translator->parts[node->arguments[i]].number;
    if (node->kind == NODE_REDUCTION)
        step.op = node->op == DEVBUF_REDUCE_SUM   ? STEP_ROW_SUM
                  : node->op == DEVBUF_REDUCE_MIN ? STEP_ROW_MIN
                                                  : STEP_ROW_MAX;
    return add_step(translator, step);
}

static uint16_t add_copy(translator_t *translator, size_t index) {
    const devbuf_type_t type = translator->nodes[index].type;
    return add_step(translator, step_on(STEP_CAST, type, type, translator->parts[index].number, 1));
}

static void add_outputs(translator_t *translator, const outputs_t *outputs) {
    const size_t steps = translator->step_count;
    if (outputs->count == 1 && steps > 0 && !step_folds(&translator->steps[steps - 1]))
        return; /* the last step gives its value */
    for (size_t i = 0; i < outputs->count && outputs->count > 1; i++) {
        part_t *part = &translator->parts[outputs->nodes[i]];
        if (part->number < first_step(translator))
            part->number = add_copy(translator, outputs->nodes[i]);
    }
    for (size_t i = 0; i < outputs->count; i++)
        add_copy(translator, outputs->nodes[i]);
}

translation_t translate(const expression_t *expression, const outputs_t *outputs,
                        const bool *is_ready, void *room) {
    const size_t node_count = expression->node_count;
    formula_step_t *steps = room;
    part_t *parts = (part_t *)(steps + node_count + 2 * outputs->count);
    translator_t translator = {expression->nodes,
                               node_count,
                               parts,
                               (uint16_t *)(parts + node_count),
                               steps,
                               .output_count = outputs->count};
    give_roles(&translator, outputs, is_ready);
    const size_t input_count = add_sources(&translator, ROLE_INPUT);
    const size_t scalar_count = add_sources(&translator, ROLE_SCALAR);
    for (size_t i = 0; i < node_count; i++)
        if (parts[i].role == ROLE_STEP)
            parts[i].number = add_node(&translator, &expression->nodes[i]);
    add_outputs(&translator, outputs);
    formula_t formula = {outputs->count, scalar_count, translator.step_count, .steps = steps};
    formula_set_phases(&formula, steps, first_step(&translator));
    return (translation_t){formula, input_count, translator.sources};
}
