/* The kernel of random numbers. */
#ifndef DEVBUF_HOST_KERNELS_RANDOM_H
#define DEVBUF_HOST_KERNELS_RANDOM_H

#include "backend/random.h"
#include "host/kernels/family.h"

typedef struct {
    /* Writes elements `begin` to `end` of the result. The first one starts a block. */
    void (*draw)(const draw_t *draw, int64_t begin, int64_t end);
} drawers_t;

DECLARE_FAMILY(drawers_t, drawers);

#endif
