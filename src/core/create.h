/* New buffers, for the calls that allocate their result. */
#ifndef DEVBUF_CORE_CREATE_H
#define DEVBUF_CORE_CREATE_H

#include "core/handle.h"

/* An uninitialised buffer of the kind's type. Checks the type and the shape. */
devbuf_status_t buffer_new(const block_kind_t *kind, size_t rank, const int64_t *shape,
                           devbuf_order_t order, devbuf_t **out);
/* The usual result of an operation: row-major, in the device's own memory. */
devbuf_status_t result_new(devbuf_device_t *device, devbuf_type_t type, size_t rank,
                           const int64_t *shape, devbuf_t **out);
/* The same, of rank 1, for a device and a length that are still unchecked. */
devbuf_status_t vector_new(devbuf_device_t *device, devbuf_type_t type, size_t len, devbuf_t **out);
/* The elements of src, cast to the kind's type, in a new buffer. */
devbuf_status_t buffer_copy(const block_kind_t *kind, const devbuf_t *src, devbuf_order_t order,
                            devbuf_t **out);
devbuf_status_t result_copy(devbuf_device_t *device, devbuf_type_t type, const devbuf_t *src,
                            devbuf_t **out);

#endif
