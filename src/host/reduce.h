/* The host's reductions: a slot of backend_calls_t. */
#ifndef DEVBUF_HOST_REDUCE_H
#define DEVBUF_HOST_REDUCE_H

#include "backend/backend.h"

devbuf_status_t host_reduce(backend_t *backend, const reduction_t *reduction);

#endif
