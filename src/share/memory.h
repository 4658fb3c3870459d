/* Shareable memory. */
#ifndef DEVBUF_SHARE_MEMORY_H
#define DEVBUF_SHARE_MEMORY_H

#include "share/share.h"

/* New memory for all that the draft reaches. */
devbuf_status_t shareable_new(devbuf_device_t *device, devbuf_t *draft, devbuf_t **out);
devbuf_status_t shareable_export(gpu_t *gpu, const foreign_t *foreign, int *descriptor);

#endif
