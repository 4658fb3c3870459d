/* Sorting and searching on a device. */
#ifndef DEVBUF_VK_OPS_SORT_H
#define DEVBUF_VK_OPS_SORT_H

#include "backend/backend.h"

devbuf_status_t run_sort(backend_t *backend, const sort_t *sort);
int64_t network_capacity(const backend_t *backend, devbuf_type_t type);
devbuf_status_t run_leaders(backend_t *backend, const leaders_t *leaders);
devbuf_status_t run_search(backend_t *backend, const search_t *search);

#endif
