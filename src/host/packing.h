/* A small source that a loop reads many times over is gathered only once, into a dense copy. */
#ifndef DEVBUF_HOST_PACKING_H
#define DEVBUF_HOST_PACKING_H

#include "backend/formula.h"

/* As walk_loop, with such copies. They are gone afterwards, and the loop is of no more use. */
devbuf_status_t walk_packed(const formula_t *formula, loop_t *loop);

#endif
