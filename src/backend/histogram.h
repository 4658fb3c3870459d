/* Counts elements by their keys, as backend/order.h makes them. */
#ifndef DEVBUF_BACKEND_HISTOGRAM_H
#define DEVBUF_BACKEND_HISTOGRAM_H

#include "backend/array.h"

typedef struct {
    array_t counts; /* i64 zeros, for the bins that start within the type's range */
    array_t source;
    /* u64: the lowest key of each bin, never falling. Absent for integers whose keys would count up
     * by one. */
    array_t edges;
    uint64_t first_key, last_key; /* of the first bin and of the last */
    double low, scale;            /* (value - low) * scale is a good guess at the bin */
} histogram_t;

#endif
