/* New values that put off their copy for as long as they can. */
#ifndef DEVBUF_API_SHARE_H
#define DEVBUF_API_SHARE_H

#include "api/handle.h"

/* Whether a new owner, writable or not, could keep src's present value without a copy. */
bool share_can_defer(const devbuf_t *src, bool is_writable);
/* That new owner, with src's layout and its origin at 0. */
devbuf_status_t share_deferred(const devbuf_t *src, bool is_writable, devbuf_t **out);

#endif
