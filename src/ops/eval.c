/* The calls that run an expression. */
#include "base/error.h"
#include "base/heap.h"
#include "core/check.h"
#include "core/create.h"
#include "core/scalar.h"
#include "expr/cache.h"
#include "expr/translate.h"
#include "ops/eval_passes.h"
#include "ops/eval_states.h"

/* Most calls need no more than this, which is on the stack. */
enum { FEW_VARIABLES = 32, LITTLE_ROOM = 4 << 10 };

static devbuf_status_t take_buffer(evaluation_t *evaluation, const devbuf_t *b) {
    if (evaluation->device && evaluation->device != handle_device(b))
        return check_same_device(evaluation->some_buffer, b);
    evaluation->some_buffer = b;
    evaluation->device = handle_device(b);
    evaluation->rank = MAX(evaluation->rank, b->rank);
    return DEVBUF_OK;
}

static devbuf_status_t declare(evaluation_t *evaluation, size_t index, declaration_t *declared) {
    const devbuf_var_t *var = &evaluation->vars[index];
    if (!var->name)
        return FAIL(DEVBUF_ERR_INVALID_ARGUMENT, "the name of variable %zu is NULL", index);
    if (!var->buffer == !var->value)
        return FAIL(DEVBUF_ERR_INVALID_ARGUMENT, "the variable \"%.64s\" %s", var->name,
                    var->buffer ? "has both a buffer and a value" : "is NULL");
    TRY(var->buffer ? take_buffer(evaluation, var->buffer) : check_type(var->value->type));
    const devbuf_type_t type = var->buffer ? var->buffer->type : weak_type(var->value->type);
    *declared = (declaration_t){var->name, (uint8_t)type, var->buffer != NULL};
    return DEVBUF_OK;
}

static devbuf_status_t look_up(evaluation_t *evaluation, bool has_result, declaration_t *variables,
                               expression_t **expression) {
    const devbuf_t *dst = evaluation->result;
    if (dst)
        TRY(take_buffer(evaluation, dst));
    for (size_t i = 0; i < evaluation->count; i++)
        TRY(declare(evaluation, i, &variables[i]));
    if (!evaluation->device)
        return FAIL(DEVBUF_ERR_INVALID_ARGUMENT,
                    "no variable is a buffer, so there is no device to compute on");
    return expression_get(&(expression_key_t){evaluation->source, evaluation->count, variables,
                                              has_result, dst ? dst->type : 0},
                          expression);
}

static devbuf_status_t find_expression(evaluation_t *evaluation, bool has_result,
                                       expression_t **expression) {
    const size_t count = evaluation->count;
    if (count > EXPRESSION_MAX_NAMES)
        return FAIL(DEVBUF_ERR_TOO_LARGE, "there are more than %d names", EXPRESSION_MAX_NAMES);
    declaration_t few[FEW_VARIABLES];
    declaration_t *variables = count <= FEW_VARIABLES ? few : heap_malloc(count * sizeof *few);
    if (!variables)
        return FAIL_HOST_MEMORY(count * sizeof *few);
    const devbuf_status_t status = look_up(evaluation, has_result, variables, expression);
    if (variables != few)
        free(variables);
    return status;
}

/* ---- Running ---- */

static void *take_room(uintptr_t *next, size_t bytes) {
    *next += bytes;
    return (void *)(*next - bytes); /* NOLINT(performance-no-int-to-ptr) */
}

/* Gives the bytes that it took. All sizes are multiples of 8. */
static size_t share_out(evaluation_t *evaluation, void *room) {
    const size_t nodes = evaluation->expression->node_count;
    const size_t stores = evaluation->expression->store_count;
    const size_t operands = MIN(evaluation->expression->input_count + stores, FORMULA_MAX_OPERANDS);
    uintptr_t next = (uintptr_t)room;
    evaluation->states = take_room(&next, nodes * sizeof(state_t));
    evaluation->extents = take_room(&next, (nodes + stores) * evaluation->rank * sizeof(int64_t));
    evaluation->stores = take_room(&next, stores * sizeof(store_t));
    evaluation->translation = take_room(&next, translation_bytes(nodes, stores));
    evaluation->scalars = take_room(&next, nodes * sizeof(devbuf_scalar_t));
    evaluation->claims = take_room(&next, operands * sizeof(claim_t));
    evaluation->loop = take_room(&next, loop_bytes(MAX(operands, LOOP_MAX_OPERANDS)));
    return next - (uintptr_t)room;
}

static devbuf_status_t make_result(evaluation_t *evaluation, devbuf_t **result) {
    const expression_t *expression = evaluation->expression;
    const state_t *state = &evaluation->states[expression->node_count - 1];
    int64_t shape[DEVBUF_MAX_RANK];
    state_shape(state, shape);
    TRY(result_new(evaluation->device, expression->nodes[expression->node_count - 1].type,
                   state->rank, shape, result));
    evaluation->result = *result;
    return DEVBUF_OK;
}

static devbuf_status_t run(evaluation_t *evaluation, devbuf_t **out) {
    TRY(evaluation_resolve(evaluation));
    devbuf_t *result = NULL;
    if (out)
        TRY(make_result(evaluation, &result));
    const devbuf_status_t status = evaluation_run(evaluation);
    const expression_t *expression = evaluation->expression;
    for (size_t i = 0; i < expression->node_count && expression->has_reductions; i++) {
        devbuf_release(evaluation->states[i].own);
        devbuf_release(evaluation->states[i].column);
    }
    return out ? handle_deliver(status, result, out) : status;
}

__attribute__((noinline)) static devbuf_status_t run_with_room(evaluation_t *evaluation,
                                                               devbuf_t **out) {
    uint64_t little[LITTLE_ROOM / sizeof(uint64_t)];
    const size_t bytes = share_out(evaluation, little);
    if (bytes <= sizeof little)
        return run(evaluation, out);
    void *room = heap_malloc(bytes);
    if (!room)
        return FAIL_HOST_MEMORY(bytes);
    share_out(evaluation, room);
    const devbuf_status_t status = run(evaluation, out);
    free(room);
    return status;
}

static devbuf_status_t evaluate(const devbuf_t *dst, const char *source, size_t count,
                                const devbuf_var_t *vars, devbuf_t **out) {
    REQUIRE(source);
    if (count > 0)
        REQUIRE(vars);
    evaluation_t evaluation = {
        .source = source, .count = count, .vars = vars, .result = dst, .rank = 1};
    expression_t *expression = NULL;
    TRY(find_expression(&evaluation, dst || out, &expression));
    evaluation.expression = expression;
    const devbuf_status_t status = run_with_room(&evaluation, out);
    expression_release(expression);
    return status;
}

devbuf_status_t devbuf_eval(const char *source, size_t count, const devbuf_var_t *vars,
                            devbuf_t **out) {
    BEGIN_CALL();
    if (out)
        *out = NULL;
    return evaluate(NULL, source, count, vars, out);
}

devbuf_status_t devbuf_eval_into(devbuf_t *dst, const char *source, size_t count,
                                 const devbuf_var_t *vars) {
    BEGIN_CALL();
    REQUIRE(dst);
    return evaluate(dst, source, count, vars, NULL);
}
