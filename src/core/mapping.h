/* Addresses lent to the caller. A mapping is a pin that outlasts its call. */
#ifndef DEVBUF_CORE_MAPPING_H
#define DEVBUF_CORE_MAPPING_H

#include "core/handle.h"

typedef struct mapping_s {
    struct mapping_s *next;
    const devbuf_t *handle;
    void *data;
    bool is_write;
    pin_t pin;
} mapping_t;

/* Returns once the host may read the pinned bytes of b or, with `is_write`, change them. */
devbuf_status_t wait_for_bytes(const devbuf_t *b, const pin_t *pin, bool is_write);
/* Ends b's newest mapping at that address, or at any for NULL. Does nothing if there is none. */
void mapping_end(const devbuf_t *b, const void *data);
devbuf_status_t check_unmapped(const devbuf_t *b);

#endif
