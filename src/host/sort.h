/* Sorting and searching on the host. */
#ifndef DEVBUF_HOST_SORT_H
#define DEVBUF_HOST_SORT_H

#include "backend/backend.h"

devbuf_status_t host_sort(backend_t *backend, const sort_t *sort);
int64_t host_sort_capacity(const backend_t *backend, devbuf_type_t type);
devbuf_status_t host_leaders(backend_t *backend, const leaders_t *leaders);
devbuf_status_t host_search(backend_t *backend, const search_t *search);

#endif
