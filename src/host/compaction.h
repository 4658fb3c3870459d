/* Compaction on the host. */
#ifndef DEVBUF_HOST_COMPACTION_H
#define DEVBUF_HOST_COMPACTION_H

#include "backend/backend.h"

devbuf_status_t host_compact(backend_t *backend, const compaction_t *compaction);

#endif
