/* The system's CBLAS, opened when it is first asked for. DEVBUF_BLAS names one, or is "none". */
#ifndef DEVBUF_HOST_BLAS_H
#define DEVBUF_HOST_BLAS_H

#include "host/kernels/matmul.h"

#include <devbuf/status.h>

/* The largest extent or pitch that every CBLAS takes. */
#define BLAS_LIMIT INT32_MAX

/* Gives the way to multiply blocks of this type, or NULL where there is none. It uses threads of
 * its own. Fails only for a DEVBUF_BLAS that names no CBLAS. */
devbuf_status_t blas_find(devbuf_type_t type, multiplier_t **out);

#endif
