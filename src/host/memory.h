/* The host's memory: small allocations from malloc, large ones from a pool of page mappings. */
#ifndef DEVBUF_HOST_MEMORY_H
#define DEVBUF_HOST_MEMORY_H

#include "backend/backend.h"

/* Runs once, before the rest, with the host's memory sizes. */
void host_memory_set_up(const devbuf_device_info_t *info);

/* Slots of backend_calls_t. */
devbuf_status_t host_allocate(backend_t *backend, allocation_t *allocation);
void host_free(backend_t *backend, allocation_t *allocation);
devbuf_status_t host_trim(backend_t *backend);
void host_stats(backend_t *backend, devbuf_device_stats_t *stats);

#endif
