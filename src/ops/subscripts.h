/* Einsum's subscripts, read into a label for each axis. */
#ifndef DEVBUF_OPS_SUBSCRIPTS_H
#define DEVBUF_OPS_SUBSCRIPTS_H

#include "core/handle.h"

/* The axes of "..." come first, from its last, and then the letters in ASCII order. */
enum { FIRST_LETTER_LABEL = DEVBUF_MAX_RANK, LABEL_COUNT = FIRST_LETTER_LABEL + 'z' - 'A' + 1 };

typedef struct {
    size_t count;
    uint8_t of_axis[DEVBUF_MAX_RANK];
} labels_t;

typedef struct {
    labels_t result;
    int64_t extents[LABEL_COUNT]; /* after broadcasting */
} subscripts_t;

/* Checks the subscripts against the operands' shapes, and fills one entry of `labels` for each. */
devbuf_status_t subscripts_read(const char *text, size_t count, const devbuf_t *const *operands,
                                labels_t *labels, subscripts_t *out);

/* The first axis with that label, or the count. */
static inline size_t labels_find(const labels_t *labels, uint8_t label) {
    size_t axis = 0;
    while (axis < labels->count && labels->of_axis[axis] != label)
        axis++;
    return axis;
}

static inline bool labels_have(const labels_t *labels, uint8_t label) {
    return labels_find(labels, label) < labels->count;
}

#endif
