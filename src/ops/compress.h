/* Runs of equal elements, for the operations that are made of them. */
#ifndef DEVBUF_OPS_COMPRESS_H
#define DEVBUF_OPS_COMPRESS_H

#include "core/handle.h"

/* New i64 offsets of `count` segments: the runs of the sorted elements, and then empty ones. The
 * caller releases them, even after a failure. */
devbuf_status_t find_runs(const devbuf_t *sorted, size_t count, devbuf_t **offsets);

#endif
