/* Matrix products on the host, block by block. */
#ifndef DEVBUF_HOST_MATMUL_H
#define DEVBUF_HOST_MATMUL_H

#include "backend/backend.h"

devbuf_status_t host_matmul(backend_t *backend, const matmul_t *matmul);

#endif
