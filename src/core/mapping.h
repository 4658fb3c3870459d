/* Addresses lent to the caller. A mapping is a pin that outlasts its call. */
#ifndef DEVBUF_CORE_MAPPING_H
#define DEVBUF_CORE_MAPPING_H

#include "core/owner.h"

/* Maps these bytes of the owner, or none for NULL, and adds the mapping to a handle's. The
 * footprint's arrays must outlast the mapping. PIN_OVERWRITE moves the owner at once. */
devbuf_status_t mapping_begin(footprint_set_t *mappings, owner_t *owner, const footprint_t *bytes,
                              pin_mode_t mode, void **data);
/* Ends the newest mapping at that address, or any for NULL. Does nothing if there is none. */
void mapping_end(footprint_set_t *mappings, owner_t *owner, const void *data);

#endif
