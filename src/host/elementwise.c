#include "host/elementwise.h"

#include "backend/packing.h"
#include "host/folds.h"
#include "host/kernels/arithmetic.h"
#include "host/walk.h"

enum { MIN_PACKED_WORK = 1 << 16 /* elements */, MAX_PACKED_BYTES = 4 << 20 };

/* Whether it widens two narrow floats, does one operation and rounds back, and a kernel does all
 * that. */
static bool fuses(const formula_t *formula, size_t first_step) {
    const formula_step_t *steps = formula->steps;
    if (formula->step_count != 4 || formula->output_count != 1)
        return false;
    const devbuf_type_t type = steps[3].to;
    for (size_t i = 0; i < 2; i++)
        if (steps[i].op != STEP_LOOSE_CAST || steps[i].from != type ||
            steps[2].arguments[i] != first_step + i)
            return false;
    return steps[3].op == STEP_LOOSE_CAST && steps[3].arguments[0] == first_step + 2 &&
           type != DEVBUF_F32 && CHOOSE_FAMILY(arithmetic)->find(steps[2].op, type);
}

static devbuf_status_t walk_fused(const formula_t *formula, const loop_t *loop) {
    if (!fuses(formula, loop->operand_count + formula->scalar_count))
        return walk_loop(formula, loop);
    const formula_step_t *steps = formula->steps;
    formula_step_t step = step_on(steps[2].op, steps[3].to, steps[3].to, steps[0].arguments[0], 2);
    step.arguments[1] = steps[1].arguments[0];
    formula_t fused = *formula;
    fused.steps = &step;
    fused.step_count = 1;
    return walk_loop(&fused, loop);
}

devbuf_status_t host_elementwise(backend_t *backend, const formula_t *formula, loop_t *loop) {
    if (formula->rounds > 0)
        return run_folds(formula, loop);
    if (loop->rank == 1 || loop_elements(loop) < MIN_PACKED_WORK)
        return walk_fused(formula, loop);
    workspace_t workspace = {.backend = backend};
    const packing_t packing = {MAX_PACKED_BYTES, .lengthens_rows = true};
    const devbuf_status_t status = pack_sources(&workspace, formula, loop, &packing);
    return workspace_end(&workspace, status == DEVBUF_OK ? walk_fused(formula, loop) : status);
}
