#include "vk/staging.h"

#include "base/error.h"
#include "base/os.h"
#include "base/thread_pool.h"
#include "vk/gpu.h"

#include <stdlib.h>
#include <string.h>

/* A piece is large enough for many threads to share, and a ring holds enough of them to keep both
 * the threads and the bus at work. */
#define LARGEST_PIECE MIB(16)
#define SMALLEST_PIECE KIB(256)
enum { RING_PIECES = 4 };
/* Writes up to this size skip the ring. */
enum { UPDATE_BYTES = 4096 };
/* This much is a few loads, which even from uncached memory take less than one submission. */
enum { PEEK_BYTES = 64 };

void staging_init(staging_t *staging) {
    const char *forced = getenv("DEVBUF_VULKAN_STAGING");
    staging->is_forced = forced && strcmp(forced, "1") == 0;
    staging->cache_bytes = os_cache_bytes();
}

static uint64_t piece_bytes(uint64_t transfer_bytes) {
    const uint64_t share = UINT64_C(1) << log2_ceil(transfer_bytes / RING_PIECES);
    return MIN(MAX(share, SMALLEST_PIECE), LARGEST_PIECE);
}

static devbuf_status_t fit_ring(gpu_t *gpu, ring_t *ring, uint64_t piece) {
    error_mute();
    const devbuf_status_t status = ring_fit(gpu, ring, piece * RING_PIECES);
    error_unmute();
    if (status == DEVBUF_OK)
        return DEVBUF_OK;
    TRY(pool_trim(gpu));
    return ring_fit(gpu, ring, piece * RING_PIECES);
}

static uint8_t *host_address(region_t region) {
    return region.allocation->host + region.offset;
}

static region_t piece_at(region_t region, uint64_t piece, uint64_t index) {
    const uint64_t done = index * piece;
    return (region_t){region.allocation, region.offset + done, MIN(piece, region.bytes - done)};
}

/* A call that runs out of memory promises to have changed nothing. Should the driver fail once a
 * piece has arrived, the only true answer left is that the device is lost. */
static devbuf_status_t after_pieces(gpu_t *gpu, uint64_t arrived, devbuf_status_t status) {
    if (status == DEVBUF_OK || arrived == 0)
        return status;
    return health_lose(gpu, "its driver failed part of the way through a transfer");
}

/* As a cast on the host, which writes the largest pieces around the caches where memcpy would not.
 */
static devbuf_status_t copy_on_host(void *dst, const void *src, uint64_t bytes) {
    const allocation_t to = {.bytes = bytes, .host = dst},
                       from = {.bytes = bytes, .host = (uint8_t *)src};
    loop_t loop = {.rank = 1,
                   .operand_count = 2,
                   .extents = {(int64_t)bytes},
                   .operands = {{.allocation = &to, .type = DEVBUF_U8, .strides = {1}},
                                {.allocation = &from, .type = DEVBUF_U8, .strides = {1}}}};
    return backend_apply(host_backend(), STEP_CAST, &loop, NULL);
}

/* ---- Uploads ---- */

/* The bus reads faster from the caches. But a slot that has left them by its next turn would be
 * fetched only to be overwritten. Until then, the whole ring and as much data pass through them. A
 * cache of unknown size counts as too small. */
static devbuf_status_t fill_slot(const gpu_t *gpu, region_t slot, const void *data) {
    if (gpu->staging.cache_bytes < slot.bytes * RING_PIECES * 2)
        return copy_on_host(host_address(slot), data, slot.bytes);
    parallel_copy(host_address(slot), data, slot.bytes);
    return DEVBUF_OK;
}

static devbuf_status_t upload_through(gpu_t *gpu, ring_t *ring, region_t dst, const uint8_t *data) {
    const uint64_t piece = piece_bytes(dst.bytes);
    const lane_name_t lane = dst.bytes >= TRANSFER_LANE_BYTES ? LANE_UPLOAD : LANE_COMPUTE;
    TRY(fit_ring(gpu, ring, piece));
    for (uint64_t i = 0; i < divide_up(dst.bytes, piece); i++) {
        const region_t part = piece_at(dst, piece, i), slot = ring_next_slot(ring, part.bytes);
        TRY(after_pieces(gpu, i, queue_wait(gpu, use_of(slot, true))));
        TRY(after_pieces(gpu, i, fill_slot(gpu, slot, data + i * piece)));
        TRY(after_pieces(gpu, i, chunk_flush(gpu, slot)));
        TRY(after_pieces(gpu, i, record_copy(gpu, lane, part, slot)));
    }
    return DEVBUF_OK;
}

/* The copy may stay queued for any length of time, so it gets memory of its own, not a ring. */
static devbuf_status_t upload_held(gpu_t *gpu, region_t dst, const void *data) {
    allocation_t pinned = {.bytes = dst.bytes, .memory = DEVBUF_MEMORY_PINNED};
    const region_t source = {&pinned, 0, dst.bytes};
    TRY(pool_allocate(gpu, &pinned));
    devbuf_status_t status = queue_wait(gpu, use_of(source, true));
    if (status == DEVBUF_OK) {
        parallel_copy(pinned.host, data, dst.bytes);
        status = record_copy(gpu, LANE_COMPUTE, dst, source);
    }
    pool_free(gpu, &pinned);
    return status;
}

static bool is_reachable(const gpu_t *gpu, const allocation_t *allocation) {
    return allocation->host &&
           !(gpu->staging.is_forced && allocation->memory == DEVBUF_MEMORY_DEVICE);
}

static devbuf_status_t upload(gpu_t *gpu, region_t dst, const void *data) {
    TRY(health_check(gpu));
    /* Bytes that are still in use get the data in their turn, so that the caller need not wait. */
    if (is_reachable(gpu, dst.allocation) && !queue_is_busy(gpu, use_of(dst, true))) {
        parallel_copy(host_address(dst), data, dst.bytes);
        return health_check(gpu); /* asking may have found it lost */
    }
    if (dst.bytes <= UPDATE_BYTES && ((dst.allocation->address + dst.offset) | dst.bytes) % 4 == 0)
        return record_update(gpu, dst, data);
    if (queue_is_held(gpu, use_of(dst, true)))
        return upload_held(gpu, dst, data);
    ring_t *ring = ring_take(gpu);
    const devbuf_status_t status = upload_through(gpu, ring, dst, data);
    ring_give_back(ring);
    return status;
}

devbuf_status_t staging_upload(gpu_t *gpu, region_t dst, const void *data) {
    TRY(upload(gpu, dst, data));
    atomic_fetch_add_explicit(&gpu->staging.uploaded, dst.bytes, memory_order_relaxed);
    return DEVBUF_OK;
}

/* ---- Downloads ---- */

static devbuf_status_t download_through(gpu_t *gpu, ring_t *ring, uint8_t *data, region_t src) {
    const uint64_t piece = piece_bytes(src.bytes), count = divide_up(src.bytes, piece);
    const bool goes_aside =
        src.bytes >= TRANSFER_LANE_BYTES || queue_would_delay(gpu, use_of(src, false));
    const lane_name_t lane = goes_aside ? LANE_DOWNLOAD : LANE_COMPUTE;
    TRY(fit_ring(gpu, ring, piece));
    if (count > 1) /* so that the pieces in flight lie side by side */
        ring->head = 0;
    region_t slots[RING_PIECES];
    uint64_t asked = 0;
    for (uint64_t i = 0; i < count; i++) {
        for (; asked < MIN(count, i + RING_PIECES); asked++) {
            const region_t part = piece_at(src, piece, asked);
            slots[asked % RING_PIECES] = ring_next_slot(ring, part.bytes);
            TRY(after_pieces(gpu, i, record_copy(gpu, lane, slots[asked % RING_PIECES], part)));
        }
        const region_t slot = slots[i % RING_PIECES];
        TRY(after_pieces(gpu, i, queue_wait(gpu, use_of(slot, false))));
        TRY(after_pieces(gpu, i, chunk_invalidate(gpu, slot)));
        TRY(after_pieces(gpu, i, copy_on_host(data + i * piece, host_address(slot), slot.bytes)));
    }
    return DEVBUF_OK;
}

/* The host reads uncached memory a thousand times slower than the device copies it. But a ring that
 * is uncached too would only add that copy. */
static bool is_quicker_in_place(const gpu_t *gpu, region_t src) {
    return src.bytes <= PEEK_BYTES || chunk_is_cached(gpu, chunk_of(src.allocation)->use) ||
           !chunk_is_cached(gpu, USE_STAGING);
}

static devbuf_status_t download(gpu_t *gpu, void *data, region_t src) {
    TRY(health_check(gpu));
    if (is_reachable(gpu, src.allocation) && is_quicker_in_place(gpu, src)) {
        TRY(queue_wait(gpu, use_of(src, false)));
        parallel_copy(data, host_address(src), src.bytes);
        return DEVBUF_OK;
    }
    TRY(queue_wait_for_held(gpu, use_of(src, false)));
    ring_t *ring = ring_take(gpu);
    const devbuf_status_t status = download_through(gpu, ring, data, src);
    ring_give_back(ring);
    return status;
}

devbuf_status_t staging_download(gpu_t *gpu, void *data, region_t src) {
    TRY(download(gpu, data, src));
    atomic_fetch_add_explicit(&gpu->staging.downloaded, src.bytes, memory_order_relaxed);
    return DEVBUF_OK;
}
