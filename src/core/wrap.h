/* The steps from someone else's memory to a buffer. */
#ifndef DEVBUF_CORE_WRAP_H
#define DEVBUF_CORE_WRAP_H

#include "core/handle.h"

/* Checks a layout, and drafts it with the offset of element zero above its lowest element. NULL
 * strides are row-major. It is writable if `access` says so and no element stands twice. */
devbuf_status_t draft_layout(devbuf_t *draft, devbuf_type_t type, size_t rank, const int64_t *shape,
                             const int64_t *strides, devbuf_access_t access);

#endif
