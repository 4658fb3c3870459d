/* Searches for whole numbers outside a range: the check of a cast, and of indices. */
#ifndef DEVBUF_OPS_CHECKED_H
#define DEVBUF_OPS_CHECKED_H

#include "core/text.h"

typedef struct {
    int64_t low;
    uint64_t high;
} whole_range_t;

/* Queues the search. Leaves the verdict NULL where no element can be outside. */
devbuf_status_t begin_search(const devbuf_t *b, whole_range_t range, devbuf_t **verdict);
/* Takes over the verdict of a call that has come this far with `status`. Gives -1 for no find. */
devbuf_status_t end_search(devbuf_status_t status, devbuf_t *verdict, int64_t *position);

typedef struct {
    text_t index, value;
} culprit_t;

devbuf_status_t describe_element(const devbuf_t *b, int64_t position, culprit_t *culprit);

#endif
