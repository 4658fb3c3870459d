/* Fills an array from the blocks of Philox4x32-10. docs/random.md has the formulas. */
#ifndef DEVBUF_BACKEND_RANDOM_H
#define DEVBUF_BACKEND_RANDOM_H

#include "backend/array.h"

/* Numbered as in shaders/random.comp. */
typedef enum { DRAW_BITS, DRAW_INTEGERS, DRAW_FLOATS, DRAW_NORMAL } draw_kind_t;

enum { DRAW_BLOCK_BYTES = 16 };

typedef struct {
    draw_kind_t kind;
    array_t result;
    uint64_t seed, counter;
    /* A word picks one of `span` integers from `base` on; a span of 0 is all that it can hold. */
    uint64_t base, span;
    uint64_t rejected; /* a product of word and span is drawn again if its low half is below this */
    int exponent;      /* a float is its integer times 2^exponent, rounded down */
    double mean, deviation;
} draw_t;

/* How much of a block an element takes. */
static inline int64_t draw_word_bytes(draw_kind_t kind, devbuf_type_t type) {
    return kind == DRAW_BITS || type_size(type) > 4 ? (int64_t)type_size(type) : 4;
}

#endif
