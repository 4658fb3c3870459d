/* Takes work through a whole loop: cuts it into pieces for the threads, and those into rows. */
#ifndef DEVBUF_HOST_WALK_H
#define DEVBUF_HOST_WALK_H

#include "host/row.h"

/* The loop gives the extents alone; the work has the operands. */
void walk_loop(const work_t *work, const loop_t *loop);

#endif
