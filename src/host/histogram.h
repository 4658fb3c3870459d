/* Histograms on the host. */
#ifndef DEVBUF_HOST_HISTOGRAM_H
#define DEVBUF_HOST_HISTOGRAM_H

#include "backend/backend.h"

devbuf_status_t host_histogram(backend_t *backend, const histogram_t *histogram);

#endif
