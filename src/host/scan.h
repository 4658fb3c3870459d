/* Scans and segments on the host. */
#ifndef DEVBUF_HOST_SCAN_H
#define DEVBUF_HOST_SCAN_H

#include "backend/backend.h"

devbuf_status_t host_scan(backend_t *backend, const scan_t *scan);
devbuf_status_t host_segments(backend_t *backend, const scan_t *scan);

#endif
