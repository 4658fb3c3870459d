/* The host's gather: a slot of backend_calls_t. */
#ifndef DEVBUF_HOST_GATHER_H
#define DEVBUF_HOST_GATHER_H

#include "backend/backend.h"

devbuf_status_t host_gather(backend_t *backend, const gather_t *gather);
devbuf_status_t host_scatter(backend_t *backend, const gather_t *scatter);
bool host_can_scatter(const backend_t *backend, devbuf_scatter_op_t op, devbuf_type_t type);

#endif
