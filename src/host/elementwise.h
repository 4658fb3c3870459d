/* Which kernel and which operands each elementwise operation means. */
#ifndef DEVBUF_HOST_ELEMENTWISE_H
#define DEVBUF_HOST_ELEMENTWISE_H

#include "backend/backend.h"
#include "host/kernels/table.h"

extern kernel_table_t host_kernels; /* filled when the backend is set up */

devbuf_status_t host_elementwise(backend_t *backend, const operation_t *operation,
                                 const loop_t *loop);

#endif
