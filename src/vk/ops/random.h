/* Random numbers on a device. */
#ifndef DEVBUF_VK_OPS_RANDOM_H
#define DEVBUF_VK_OPS_RANDOM_H

#include "backend/backend.h"

devbuf_status_t run_draw(backend_t *backend, const draw_t *draw);

#endif
