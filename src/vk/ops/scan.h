/* Scans and segments on a device. */
#ifndef DEVBUF_VK_OPS_SCAN_H
#define DEVBUF_VK_OPS_SCAN_H

#include "backend/backend.h"

devbuf_status_t run_scan(backend_t *backend, const scan_t *scan);
devbuf_status_t run_segments(backend_t *backend, const scan_t *scan);
/* In each row of u32 counts, the u64 sums of those before. */
devbuf_status_t scan_counts(backend_t *backend, array_t places, array_t counts, int64_t length);

#endif
