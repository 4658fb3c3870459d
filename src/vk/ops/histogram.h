/* Histograms on a device. */
#ifndef DEVBUF_VK_OPS_HISTOGRAM_H
#define DEVBUF_VK_OPS_HISTOGRAM_H

#include "backend/backend.h"

devbuf_status_t run_histogram(backend_t *backend, const histogram_t *histogram);

#endif
