/* Dense bytes between the caller's memory and a device, and between its kinds of memory. */
#ifndef DEVBUF_VK_STAGING_H
#define DEVBUF_VK_STAGING_H

#include "vk/chunk.h"
#include "vk/queue.h"

typedef struct {
    bool is_forced;       /* even where the host could reach device memory itself */
    uint64_t cache_bytes; /* the processor's */
    atomic_uint_least64_t uploaded, downloaded;
} staging_t;

void staging_init(staging_t *staging);
devbuf_status_t staging_upload(gpu_t *gpu, region_t dst, const void *data);
devbuf_status_t staging_download(gpu_t *gpu, void *data, region_t src);

/* Below this, the semaphore between two lanes costs more than their overlap can gain. */
#define TRANSFER_LANE_BYTES KIB(256)

#endif
