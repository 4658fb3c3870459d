/* A small source that a loop would gather many times over is gathered once, into a dense copy. */
#ifndef DEVBUF_BACKEND_PACKING_H
#define DEVBUF_BACKEND_PACKING_H

#include "backend/workspace.h"

typedef struct {
    int64_t most_bytes; /* of one copy */
    /* Also where a source keeps the rows short, as a bias does for each channel of small images.
     * Its copy then repeats the elements for a longer row. */
    bool lengthens_rows;
} packing_t;

/* For a formula without folds. Points the loop at such copies, which last as long as the workspace.
 * A source stays as it is if there is no memory for one. */
devbuf_status_t pack_sources(workspace_t *workspace, const formula_t *formula, loop_t *loop,
                             packing_t packing);

#endif
