/* What the caches make of a loop's sources when they are read in the loop's own order. */
#ifndef DEVBUF_VK_OPS_LOCALITY_H
#define DEVBUF_VK_OPS_LOCALITY_H

#include "backend/loop.h"

/* Whether a group uses enough of each sector that it fetches, so that no reordering would pay. */
bool reads_well_in_order(const loop_t *loop, size_t output_count);
/* Whether each thread of a subgroup loads from another cache line, which even the nearest cache
 * serves slowly. */
bool has_far_steps(const loop_t *loop, size_t output_count);
/* The first axis, from `first_axis` on, at each step of which a source is fetched again from
 * memory; or else the rank. */
size_t find_rereading(const loop_t *loop, size_t output_count, size_t first_axis);

#endif
