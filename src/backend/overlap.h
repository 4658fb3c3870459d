/* Whether strided sets of bytes meet. The exact question is NP-hard, so both tests may answer yes
 * for a layout that is merely intricate; they never answer no wrongly. */
#ifndef DEVBUF_BACKEND_OVERLAP_H
#define DEVBUF_BACKEND_OVERLAP_H

#include "base/arithmetic.h"

#include <stddef.h>

/* The bytes of a view that is not empty, in any order of axes. */
typedef struct {
    uint64_t address; /* of the first element */
    size_t element_size, rank;
    const int64_t *extents, *strides;
} footprint_t;

span_t footprint_span(const footprint_t *footprint);
/* The longest step between neighbours, in bytes; 0 for a single element. */
uint64_t footprint_period(const footprint_t *footprint);
/* What holds the bytes modulo `period`. It begins below that, and may end in the next period. */
span_t footprint_phase(const footprint_t *footprint, uint64_t period);
bool phases_overlap(span_t a, span_t b, uint64_t period);

bool footprints_may_overlap(const footprint_t *a, const footprint_t *b);
/* Whether two positions may be one element. With `ignore_repeats`, axes of stride 0 do
 * not count. */
bool footprint_may_overlap_itself(const footprint_t *footprint, bool ignore_repeats);

#endif
