/* Footprints, among which those that meet another are found without a look at the rest: rows,
 * columns and tiles of one array all take logarithmic time. The caller serialises calls. */
#ifndef DEVBUF_BACKEND_FOOTPRINT_SET_H
#define DEVBUF_BACKEND_FOOTPRINT_SET_H

#include "backend/overlap.h"

/* What encloses some footprints: a span, and a part of each period if they share one. */
typedef struct {
    span_t span, phase;
    uint64_t period; /* 0 for none */
} hull_t;

/* It sits inside the caller's item, and stays at its address while it is in a set. */
typedef struct member_s {
    footprint_t footprint;
    bool is_in_set;
    struct member_s *parent, *children[2];
    hull_t own, subtree;
} member_t;

/* All zero is empty. */
typedef struct {
    member_t *root;
} footprint_set_t;

void footprint_set_add(footprint_set_t *set, member_t *member, footprint_t footprint);
void footprint_set_remove(footprint_set_t *set, member_t *member);
/* The lowest member that may overlap the footprint, and the newest among equals; or NULL. */
member_t *footprint_set_find(const footprint_set_t *set, const footprint_t *footprint);
void footprint_set_remove_overlapping(footprint_set_t *set, const footprint_t *footprint);

#endif
