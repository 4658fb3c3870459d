/* The kernels that turn dense elements of each size into what a sort needs of their keys. */
#ifndef DEVBUF_HOST_KERNELS_ORDER_H
#define DEVBUF_HOST_KERNELS_ORDER_H

#include "backend/order.h"
#include "host/kernels/family.h"

enum { NETWORK_ROWS = 4, NETWORK_POSITION_BITS = 16 };
/* Searches go in step, so that their loads are under way together. */
enum { SEARCHED_TOGETHER = 64 };

typedef struct {
    /* Byte `digit` of each key. */
    void (*digits[SIZE_ORDERS - 1])(uint8_t *digits, const void *elements, int64_t count,
                                    const order_t *order, size_t digit);
    /* Of each of `count` runs of LONGEST_RUN elements, one with the lowest key. */
    void (*leaders[SIZE_ORDERS - 1])(void *leaders, const void *elements, int64_t count,
                                     const order_t *order);
    /* Sorts NETWORK_ROWS rows that follow each other, in a room of as many entries. There the rows
     * take turns, and an entry's low bits are a position in its row. Not for 8-byte elements. */
    void (*network[SIZE_ORDERS - 2])(uint64_t *entries, const void *elements, int64_t length,
                                     const order_t *order);
    /* The keys as signed integers. False if one does not tell its element: -0 and most NaNs. */
    bool (*to_keys[SIZE_ORDERS - 1])(void *keys, const void *elements, int64_t count,
                                     const order_t *order);
    void (*from_keys[SIZE_ORDERS - 1])(void *elements, const void *keys, int64_t count,
                                       const order_t *order);
    /* Of 4-byte elements: signed integers with the key above, and in the low 32 bits a position.
     * Those count from `first` or, if that is negative, are in the entries already. */
    void (*to_entries)(int64_t *entries, int64_t first, const void *elements, int64_t count,
                       const order_t *order);
    /* For up to SEARCHED_TOGETHER values, their places among `length` sorted elements. */
    void (*search[SIZE_ORDERS - 1])(int64_t *places, const void *values, int64_t count,
                                    const void *sorted, int64_t length, const order_t *order,
                                    bool is_right);
} keyers_t;

DECLARE_FAMILY(keyers_t, keyers);

#endif
