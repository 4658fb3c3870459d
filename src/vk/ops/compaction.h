/* Compaction on a device. */
#ifndef DEVBUF_VK_OPS_COMPACTION_H
#define DEVBUF_VK_OPS_COMPACTION_H

#include "backend/backend.h"

devbuf_status_t run_compaction(backend_t *backend, const compaction_t *compaction);

#endif
