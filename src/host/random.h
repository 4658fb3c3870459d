/* Random numbers on the host. */
#ifndef DEVBUF_HOST_RANDOM_H
#define DEVBUF_HOST_RANDOM_H

#include "backend/backend.h"

devbuf_status_t host_draw(backend_t *backend, const draw_t *draw);

#endif
