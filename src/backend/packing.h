/* A small source that a loop would gather many times over, or that keeps its rows short, is copied
 * once, in the loop's order. */
#ifndef DEVBUF_BACKEND_PACKING_H
#define DEVBUF_BACKEND_PACKING_H

#include "backend/workspace.h"

typedef struct {
    int64_t most_bytes;  /* of one copy */
    int64_t spare_bytes; /* that the work itself may have to allocate */
    /* Whether copies repeat elements to make rows longer, as those of a gain and a bias for each
     * channel of small images would. */
    bool lengthens_rows;
} packing_t;

/* For a formula without folds. Points the loop at such copies, which last as long as the workspace.
 * A source stays as it is if there is no memory for one. */
devbuf_status_t pack_sources(workspace_t *workspace, const formula_t *formula, loop_t *loop,
                             const packing_t *packing);

#endif
