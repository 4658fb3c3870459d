/* The kernels that turn dense elements of each size into what a sort needs of their keys. */
#ifndef DEVBUF_HOST_KERNELS_ORDER_H
#define DEVBUF_HOST_KERNELS_ORDER_H

#include "backend/order.h"
#include "host/kernels/family.h"

typedef struct {
    /* Byte `digit` of each key. */
    void (*digits[SIZE_ORDERS - 1])(uint8_t *digits, const void *elements, int64_t count,
                                    const order_t *order, size_t digit);
    /* Of each of `count` runs of LONGEST_RUN elements, one with the lowest key. */
    void (*leaders[SIZE_ORDERS - 1])(void *leaders, const void *elements, int64_t count,
                                     const order_t *order);
} keyers_t;

DECLARE_FAMILY(keyers_t, keyers);

#endif
