/* Counts elements by their keys, as backend/order.h makes them. */
#ifndef DEVBUF_BACKEND_HISTOGRAM_H
#define DEVBUF_BACKEND_HISTOGRAM_H

#include "backend/array.h"

typedef struct {
    array_t counts; /* i64, to be added to */
    array_t source;
    array_t edges;     /* u64: the lowest key of each bin, never falling */
    uint64_t last_key; /* of the last bin */
    double low, scale; /* (value - low) * scale is a good guess at the bin */
} histogram_t;

#endif
