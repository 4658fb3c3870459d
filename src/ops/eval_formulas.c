#include "ops/eval_formulas.h"

#include "base/error.h"
#include "expr/translate.h"

/* The stores that have the same extents. */
typedef struct {
    const int64_t *extents;
    size_t store_count, stores[FORMULA_MAX_OPERANDS]; /* which are also their claims' numbers */
    translation_t translation;
} pass_t;

/* ---- The formula ---- */

/* Of the stores that have a bit in `chosen`. */
__attribute__((noinline)) static translation_t translate_stores(const evaluation_t *evaluation,
                                                                size_t count, const store_t *stores,
                                                                uint64_t chosen) {
    outputs_t outputs;
    outputs.count = 0;
    for (size_t i = 0; i < count; i++)
        if (chosen >> i & 1)
            outputs.nodes[outputs.count++] = (uint16_t)stores[i].node;
    bool is_ready[EXPRESSION_MAX_NODES];
    for (size_t i = 0; i < evaluation->expression->node_count; i++)
        is_ready[i] = evaluation->states[i].buffer != NULL;
    return translate(evaluation->expression, &outputs, is_ready, evaluation->translation);
}

static void give_scalars(const evaluation_t *evaluation, translation_t *translation) {
    const uint16_t *nodes = translation->sources + translation->input_count;
    for (size_t i = 0; i < translation->formula.scalar_count; i++)
        evaluation->scalars[i] = evaluation->states[nodes[i]].value;
    translation->formula.scalars = evaluation->scalars;
}

/* ---- The loop ---- */

static loop_t *write_loop(const evaluation_t *evaluation, const pass_t *pass) {
    loop_t *loop = evaluation->loop;
    loop->rank = evaluation->rank;
    loop->operand_count = 0;
    for (size_t axis = 0; axis < loop->rank; axis++)
        loop->extents[axis] = pass->extents[axis];
    for (size_t i = 0; i < pass->store_count; i++) {
        const claim_t *claim = &evaluation->claims[pass->stores[i]];
        loop_add(loop, claim->view, claim);
    }
    for (size_t i = 0; i < pass->translation.input_count; i++) {
        const state_t *state = &evaluation->states[pass->translation.sources[i]];
        if (state->buffer) {
            const claim_t *claim = &evaluation->claims[state->claim];
            loop_add(loop, claim->view, claim);
            continue;
        }
        operand_t *counter = loop_operand(loop, loop->operand_count++);
        *counter = (operand_t){.type = DEVBUF_U8};
        for (size_t axis = 0; axis < loop->rank; axis++)
            counter->strides[axis] = state->extents[axis] > 1;
    }
    return loop;
}

/* Folds `count` parts of each row, from the one numbered `first`, which become a new axis. */
static devbuf_status_t fold_parts(const evaluation_t *evaluation, const pass_t *pass, int64_t first,
                                  int64_t count, int64_t length) {
    loop_t *loop = write_loop(evaluation, pass);
    const size_t parts = loop->rank++;
    for (size_t i = 0; i < loop->operand_count; i++) {
        int64_t *strides = loop_operand(loop, i)->strides;
        strides[parts] = i == 0 ? 1 : strides[0] * PART_LENGTH;
    }
    loop->operands[0].strides[0] = 0;
    loop->extents[0] = length;
    loop_narrow(loop, parts, first, count);
    loop_plan_rows(loop);
    backend_t *backend = evaluation->device->backend;
    return backend->calls->elementwise(backend, &pass->translation.formula, loop);
}

static devbuf_status_t run_pass(const evaluation_t *evaluation, const pass_t *pass) {
    const int64_t length = pass->extents[0];
    if (pass->translation.formula.rounds > 0 && length > FOLD_MAX_LENGTH) {
        TRY(fold_parts(evaluation, pass, 0, length / PART_LENGTH, PART_LENGTH));
        return length % PART_LENGTH == 0
                   ? DEVBUF_OK
                   : fold_parts(evaluation, pass, length / PART_LENGTH, 1, length % PART_LENGTH);
    }
    loop_t *loop = write_loop(evaluation, pass);
    if (pass->translation.formula.rounds > 0)
        loop_plan_rows(loop);
    else
        loop_plan(loop);
    backend_t *backend = evaluation->device->backend;
    return backend->calls->elementwise(backend, &pass->translation.formula, loop);
}

/* ---- Passes ---- */

static bool share_pass(const evaluation_t *evaluation, const store_t *a, const store_t *b) {
    return a == b || memcmp(a->extents, b->extents, evaluation->rank * sizeof *a->extents) == 0;
}

static devbuf_status_t run_passes(const evaluation_t *evaluation, size_t count,
                                  const store_t *stores, const translation_t *whole) {
    uint64_t done = 0;
    for (size_t first = 0; first < count; first++) {
        if (done >> first & 1)
            continue;
        pass_t pass;
        pass.extents = stores[first].extents;
        pass.store_count = 0;
        const uint64_t before = done;
        for (size_t i = first; i < count; i++) {
            if (share_pass(evaluation, &stores[first], &stores[i])) {
                pass.stores[pass.store_count++] = i;
                done |= UINT64_C(1) << i;
            }
        }
        pass.translation = pass.store_count == count
                               ? *whole
                               : translate_stores(evaluation, count, stores, done ^ before);
        give_scalars(evaluation, &pass.translation);
        TRY(run_pass(evaluation, &pass));
    }
    return DEVBUF_OK;
}

/* An input may be an output too only if one pass reads each element once, just before it writes. */
static size_t list_claims(const evaluation_t *evaluation, size_t count, const store_t *stores,
                          const translation_t *whole) {
    bool is_one_pass = true;
    claim_t *claim = evaluation->claims;
    for (size_t i = 0; i < count; i++, claim++) {
        claim->view = stores[i].dst;
        claim->kind = CLAIM_OVERWRITE;
        is_one_pass &= share_pass(evaluation, stores, &stores[i]);
    }
    for (size_t i = 0; i < whole->input_count; i++) {
        state_t *state = &evaluation->states[whole->sources[i]];
        if (!state->buffer)
            continue;
        state->claim = (uint16_t)(claim - evaluation->claims);
        claim->view = state->buffer;
        const devbuf_t *b = state->buffer;
        const bool repeats =
            stores->extents[0] > 1 && (state->extents[0] == 1 || b->strides[b->rank - 1] == 0);
        claim->kind = is_one_pass && !repeats ? CLAIM_READ_IN_STEP : CLAIM_READ;
        claim++;
    }
    return (size_t)(claim - evaluation->claims);
}

devbuf_status_t evaluation_store(evaluation_t *evaluation, size_t count, const store_t *stores) {
    translation_t whole = evaluation->expression->whole;
    if (whole.formula.output_count != count && count <= FORMULA_MAX_OPERANDS)
        whole = translate_stores(evaluation, count, stores, UINT64_MAX);
    if (count + whole.input_count > FORMULA_MAX_OPERANDS)
        return FAIL(DEVBUF_ERR_TOO_LARGE,
                    "the buffers read, the buffers written and the indices are more than %d",
                    FORMULA_MAX_OPERANDS);
    const size_t claim_count = list_claims(evaluation, count, stores, &whole);
    TRY(claims_begin(claim_count, evaluation->claims));
    return claims_end(claim_count, evaluation->claims,
                      run_passes(evaluation, count, stores, &whole));
}
