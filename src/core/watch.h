/* Notices writes to the bytes of one view, through whichever handle of its owner they come. */
#ifndef DEVBUF_CORE_WATCH_H
#define DEVBUF_CORE_WATCH_H

#include "core/handle.h"

typedef struct {
    devbuf_t *view;
    member_t bytes; /* among the owner's unwritten ones, until a write takes it out */
} watch_t;

/* Takes over the view. The watch must stay at this address until it ends. */
void watch_begin(watch_t *watch, devbuf_t *view, bool is_written);
/* Releases the view. Takes a watch that is all zero. */
void watch_end(watch_t *watch);

/* Whether its bytes were written since it was last cleared, or are mapped for write now. */
bool watch_is_dirty(const watch_t *watch);
void watch_clear(watch_t *watch);

#endif
