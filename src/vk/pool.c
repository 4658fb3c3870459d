#include "vk/pool.h"

#include "base/error.h"
#include "base/heap.h"
#include "vk/gpu.h"

#include <inttypes.h>

/* Buffers up to this size share chunks. It rises with the peak, to a 256th of it, so that even a
 * full device stays far below the 4,096 allocations that a driver may limit us to. */
#define SMALL_BYTES MIB(2)
enum { PEAK_PER_SMALL = 256, SMALL_PER_CHUNK = 4 };
/* Under a tight limit shared chunks shrink, so that one tiny buffer cannot block a large one. */
enum { LIMIT_PER_SMALL = 128 };
/* Idle chunks stay while the reserve is within this, or within a quarter above the peak. */
#define IDLE_ALLOWANCE MIB(128)
/* A large buffer reuses a chunk up to a 16th above its size, or as the loose one 4 times it. */
enum { TIGHT_FRACTION = 16, LOOSE_FACTOR = 4 };
/* What the loose one wastes cannot be given back, so it stays a sliver of what is allowed. */
enum { ALLOWED_PER_WASTED = 64 };
/* Allocations left for staging and for the driver itself. */
enum { SPARE_ALLOCATIONS = 16 };

typedef struct {
    chunk_t chunk; /* first, as a range's arena is both */
    link_t link;
    range_allocator_t *allocator;
    range_t *first;
} pooled_t;

void pool_init(pool_t *pool, uint64_t limit) {
    pool->limit = limit ? limit : UINT64_MAX;
    os_mutex_init(&pool->growth_mutex);
    os_mutex_init(&pool->mutex);
    list_init(&pool->chunks);
}

static uint32_t heap_of(const gpu_t *gpu, devbuf_memory_t kind) {
    return chunk_memory_type(gpu, kind).heapIndex;
}

static uint64_t allowed_bytes(const gpu_t *gpu, devbuf_memory_t kind) {
    return MIN(gpu->pool.limit, chunk_heap_bytes(gpu, kind));
}

/* ---- Under the mutex ---- */

static uint64_t small_bytes(const pool_t *pool) {
    const uint64_t scaled = MAX(SMALL_BYTES, pool->peak / PEAK_PER_SMALL);
    return align_up(MIN(scaled, pool->limit / LIMIT_PER_SMALL), CHUNK_ALIGNMENT);
}

/* Whether the limit, the heap and the driver's count leave room for a new chunk. */
static bool has_room(const gpu_t *gpu, const reserve_t *reserve, devbuf_memory_t kind,
                     uint64_t bytes) {
    return reserve->chunk_count + SPARE_ALLOCATIONS <
               gpu->capabilities.properties.limits.maxMemoryAllocationCount &&
           bytes <= gpu->pool.limit - reserve->bytes &&
           bytes <= chunk_heap_bytes(gpu, kind) - reserve->in_heap[heap_of(gpu, kind)];
}

static devbuf_status_t take(pool_t *pool, range_t *range, uint64_t size, allocation_t *allocation) {
    pooled_t *pooled = range->arena;
    const bool is_shared = pooled->allocator == &pool->shared[allocation->memory];
    if (!range_take(pooled->allocator, range, is_shared ? size : range->size))
        return FAIL_HOST_MEMORY(sizeof *range);
    if (range->size > size + size / TIGHT_FRACTION && !pool->loose)
        pool->loose = range;
    const allocation_t *whole = &pooled->chunk.whole;
    allocation->token = range;
    allocation->address = whole->address + range->offset;
    allocation->host = whole->host ? whole->host + range->offset : NULL;
    pool->used += size;
    pool->used_of[allocation->memory] += size;
    pool->peak = MAX(pool->peak, pool->used);
    return DEVBUF_OK;
}

static range_t *find(const gpu_t *gpu, devbuf_memory_t kind, uint64_t size) {
    const pool_t *pool = &gpu->pool;
    range_t *range = range_find(&pool->shared[kind], size);
    if (range)
        return range;
    range = range_find(&pool->whole[kind], size);
    if (!range || range->size <= size + size / TIGHT_FRACTION)
        return range;
    /* One loose fit spares a program that alternates between two sizes a new chunk each time. */
    const bool is_affordable = !pool->loose && range->size / LOOSE_FACTOR <= size &&
                               range->size - size <= allowed_bytes(gpu, kind) / ALLOWED_PER_WASTED;
    return is_affordable ? range : NULL;
}

static pooled_t *oldest_idle(const pool_t *pool) {
    for (link_t *link = pool->chunks.next; link != &pool->chunks; link = link->next) {
        pooled_t *pooled = LIST_ITEM(link, pooled_t, link);
        if (range_arena_is_idle(pooled->first))
            return pooled;
    }
    return NULL;
}

static void count_chunk(const gpu_t *gpu, reserve_t *reserve, const pooled_t *pooled,
                        int64_t change) {
    const allocation_t *whole = &pooled->chunk.whole;
    reserve->chunk_count += (size_t)change;
    reserve->bytes += (uint64_t)change * whole->bytes;
    reserve->in_heap[heap_of(gpu, whole->memory)] += (uint64_t)change * whole->bytes;
}

/* Whether there would be room with every idle chunk gone. If not, they may as well stay. */
static bool could_have_room(const gpu_t *gpu, devbuf_memory_t kind, uint64_t bytes) {
    const link_t *chunks = &gpu->pool.chunks;
    reserve_t reserve = gpu->pool.reserve;
    for (link_t *link = chunks->next; !has_room(gpu, &reserve, kind, bytes); link = link->next) {
        if (link == chunks)
            return false;
        const pooled_t *pooled = LIST_ITEM(link, pooled_t, link);
        if (range_arena_is_idle(pooled->first))
            count_chunk(gpu, &reserve, pooled, -1);
    }
    return bytes <= chunk_largest(gpu, kind);
}

/* ---- Under both mutexes; the inner one is let go to call the driver, and both to wait ---- */

static void lock_both(pool_t *pool) {
    os_mutex_lock(&pool->growth_mutex);
    os_mutex_lock(&pool->mutex);
}

static void unlock_both(pool_t *pool) {
    os_mutex_unlock(&pool->mutex);
    os_mutex_unlock(&pool->growth_mutex);
}

static void destroy_idle(gpu_t *gpu, pooled_t *pooled) {
    range_remove_arena(pooled->allocator, pooled->first);
    list_remove(&pooled->link);
    count_chunk(gpu, &gpu->pool.reserve, pooled, -1);
    os_mutex_unlock(&gpu->pool.mutex);
    chunk_destroy(gpu, &pooled->chunk);
    free(pooled);
    os_mutex_lock(&gpu->pool.mutex);
}

/* Returns a chunk to the driver. If work that was queued on its former buffers is not done, this
 * only waits for that work, with no lock held, and the caller has to look again. */
static devbuf_status_t evict(gpu_t *gpu, pooled_t *pooled) {
    const use_t use = use_of(chunk_region(&pooled->chunk), true);
    if (!queue_is_busy(gpu, use)) {
        destroy_idle(gpu, pooled);
        return DEVBUF_OK;
    }
    unlock_both(&gpu->pool);
    const devbuf_status_t status = queue_wait(gpu, use);
    lock_both(&gpu->pool);
    return status;
}

/* Staging memory too. */
static devbuf_status_t evict_all(gpu_t *gpu) {
    unlock_both(&gpu->pool);
    const devbuf_status_t status = rings_trim(gpu);
    lock_both(&gpu->pool);
    TRY(status);
    for (pooled_t *idle; (idle = oldest_idle(&gpu->pool));)
        TRY(evict(gpu, idle));
    return DEVBUF_OK;
}

static devbuf_status_t make_room(gpu_t *gpu, devbuf_memory_t kind, uint64_t chunk_bytes,
                                 uint64_t size) {
    pool_t *pool = &gpu->pool;
    const uint64_t peak = MAX(pool->peak, pool->used + size);
    const uint64_t allowance = MAX(IDLE_ALLOWANCE, peak + peak / 4);
    for (pooled_t *idle; (idle = oldest_idle(pool));) {
        if (pool->reserve.bytes + chunk_bytes <= allowance &&
            has_room(gpu, &pool->reserve, kind, chunk_bytes))
            break;
        TRY(evict(gpu, idle));
    }
    return DEVBUF_OK;
}

/* Small buffers are what the host reads and writes piecemeal. Where it can map the device's whole
 * heap, that takes no command. Large ones stay unmapped, since the copy engine is the quicker. */
static memory_use_t use_of_chunk(const gpu_t *gpu, devbuf_memory_t kind, bool is_shared) {
    const bool maps = is_shared && kind == DEVBUF_MEMORY_DEVICE &&
                      heap_of(gpu, DEVBUF_MEMORY_UNIFIED) == heap_of(gpu, kind);
    return maps ? USE_UNIFIED : (memory_use_t)kind;
}

static devbuf_status_t add_chunk(gpu_t *gpu, devbuf_memory_t kind, uint64_t bytes, bool is_shared,
                                 range_t **first) {
    pool_t *pool = &gpu->pool;
    if (!has_room(gpu, &pool->reserve, kind, bytes))
        return DEVBUF_ERR_OUT_OF_DEVICE_MEMORY;
    pooled_t *pooled = heap_malloc(sizeof *pooled);
    if (!pooled)
        return FAIL_HOST_MEMORY(sizeof *pooled);
    os_mutex_unlock(&pool->mutex);
    devbuf_status_t status =
        chunk_create(gpu, use_of_chunk(gpu, kind, is_shared), bytes, &pooled->chunk);
    os_mutex_lock(&pool->mutex);
    if (status == DEVBUF_OK) {
        pooled->allocator = is_shared ? &pool->shared[kind] : &pool->whole[kind];
        *first = pooled->first = range_add_arena(pooled->allocator, pooled, bytes);
        if (*first) {
            list_append(&pool->chunks, &pooled->link);
            count_chunk(gpu, &pool->reserve, pooled, 1);
            return DEVBUF_OK;
        }
        chunk_destroy(gpu, &pooled->chunk);
        status = FAIL_HOST_MEMORY(sizeof **first);
    }
    free(pooled);
    return status;
}

static devbuf_status_t grow(gpu_t *gpu, devbuf_memory_t kind, uint64_t size, range_t **range) {
    if (!could_have_room(gpu, kind, size))
        return DEVBUF_ERR_OUT_OF_DEVICE_MEMORY;
    const uint64_t small = small_bytes(&gpu->pool);
    const bool is_shared = size <= small && could_have_room(gpu, kind, small * SMALL_PER_CHUNK);
    const uint64_t bytes = is_shared ? small * SMALL_PER_CHUNK : size;
    TRY(make_room(gpu, kind, bytes, size));
    error_mute();
    const devbuf_status_t status = add_chunk(gpu, kind, bytes, is_shared, range);
    error_unmute();
    if (status == DEVBUF_OK)
        return DEVBUF_OK;
    /* Once more, with nothing idle and nothing to spare. */
    TRY(health_check(gpu));
    TRY(evict_all(gpu));
    return add_chunk(gpu, kind, size, false, range);
}

/* ---- Giving back ---- */

static void give_back(gpu_t *gpu, const allocation_t *allocation) {
    pool_t *pool = &gpu->pool;
    range_t *range = allocation->token;
    pooled_t *pooled = range->arena;
    os_mutex_lock(&pool->mutex);
    if (pool->loose == range)
        pool->loose = NULL;
    const uint64_t size = align_up(allocation->bytes, CHUNK_ALIGNMENT);
    pool->used -= size;
    pool->used_of[allocation->memory] -= size;
    range_give_back(pooled->allocator, range);
    list_remove(&pooled->link);
    list_append(&pool->chunks, &pooled->link);
    os_mutex_unlock(&pool->mutex);
}

/* Bytes that a held command uses stay out of the pool, or their next user would be held too. */
typedef struct {
    retained_t retained;
    allocation_t allocation;
} late_t;

static void end_late(gpu_t *gpu, retained_t *late) {
    pile_add(&gpu->pool.returned, late);
}

static bool give_back_later(gpu_t *gpu, const allocation_t *allocation) {
    const region_t all = {allocation, 0, allocation->bytes};
    late_t *late = queue_is_held(gpu, use_of(all, true)) ? heap_malloc(sizeof *late) : NULL;
    if (!late)
        return false;
    *late = (late_t){{.references = 1, .end = end_late}, *allocation};
    atomic_fetch_add(&gpu->pool.late_count, 1);
    error_mute();
    (void)record_keep(gpu, all, &late->retained);
    error_unmute();
    let_go(gpu, &late->retained);
    return true;
}

static void collect_late(gpu_t *gpu) {
    for (retained_t *at = pile_take(&gpu->pool.returned), *next; at; at = next) {
        next = at->next;
        give_back(gpu, &((late_t *)at)->allocation);
        free(at);
        atomic_fetch_sub(&gpu->pool.late_count, 1);
    }
}

/* Gets back all that is no longer held. */
static devbuf_status_t await_late(gpu_t *gpu) {
    if (atomic_load(&gpu->pool.late_count) > 0)
        TRY(queue_sync_unheld(gpu));
    collect_late(gpu);
    return DEVBUF_OK;
}

void pool_free(gpu_t *gpu, const allocation_t *allocation) {
    if (!atomic_load_explicit(&gpu->health.is_abandoned, memory_order_relaxed) &&
        !give_back_later(gpu, allocation))
        give_back(gpu, allocation);
}

/* ---- The calls ---- */

#define FAIL_REFUSED(format, ...)                                                                  \
    error_record("cannot allocate %" PRIu64 " bytes on %s: " format, allocation->bytes,            \
                 gpu->backend.info.name, __VA_ARGS__)

/* Names the first of the causes that holds. */
static void explain_refusal(const gpu_t *gpu, const allocation_t *allocation, uint64_t size) {
    const pool_t *pool = &gpu->pool;
    const devbuf_memory_t kind = allocation->memory;
    const uint64_t allowed = allowed_bytes(gpu, kind);
    uint64_t used = 0; /* of what is allowed: the limit covers all kinds, and a heap only some */
    for (devbuf_memory_t other = 0; other <= DEVBUF_MEMORY_UNIFIED; other++)
        if (allowed == pool->limit || heap_of(gpu, other) == heap_of(gpu, kind))
            used += pool->used_of[other];
    const uint64_t largest = MIN(largest_allocation(&gpu->capabilities), chunk_largest(gpu, kind));

    if (size > largest && (size <= allowed || largest < allowed / 2))
        FAIL_REFUSED("one allocation may have at most %" PRIu64 "; split the buffer", largest);
    else if (size > allowed - used)
        FAIL_REFUSED("%" PRIu64 " are in use and %" PRIu64 " allowed (sizes round up to %d); "
                     "devbuf_device_report lists them",
                     used, allowed, CHUNK_ALIGNMENT);
    else if (!has_room(gpu, &pool->reserve, kind, 0))
        FAIL_REFUSED("its driver allows no more than the %zu allocations that are in use",
                     pool->reserve.chunk_count);
    else if (!could_have_room(gpu, kind, size))
        FAIL_REFUSED("its memory is fragmented: only %" PRIu64 " of %" PRIu64 " are in use, but "
                     "they lie scattered over %" PRIu64 "; devbuf_device_report lists them",
                     used, allowed, pool->reserve.bytes);
    else
        FAIL_REFUSED("its driver refused, although the library uses only %" PRIu64 " of %" PRIu64
                     "; other programs may hold the rest",
                     used, allowed);
}

static devbuf_status_t allocate_anew(gpu_t *gpu, uint64_t size, allocation_t *allocation) {
    pool_t *pool = &gpu->pool;
    lock_both(pool);
    pool->misses++;
    range_t *range = find(gpu, allocation->memory, size); /* another thread may have added one */
    devbuf_status_t status = range ? DEVBUF_OK : grow(gpu, allocation->memory, size, &range);
    if (status == DEVBUF_OK)
        status = take(pool, range, size, allocation);
    if (status == DEVBUF_ERR_OUT_OF_DEVICE_MEMORY)
        explain_refusal(gpu, allocation, size);
    unlock_both(pool);
    return status;
}

devbuf_status_t pool_allocate(gpu_t *gpu, allocation_t *allocation) {
    TRY(health_check(gpu));
    collect_late(gpu);
    pool_t *pool = &gpu->pool;
    const uint64_t size = align_up(allocation->bytes, CHUNK_ALIGNMENT);
    os_mutex_lock(&pool->mutex);
    range_t *range = find(gpu, allocation->memory, size);
    const devbuf_status_t status = range ? take(pool, range, size, allocation) : DEVBUF_OK;
    pool->hits += range != NULL;
    os_mutex_unlock(&pool->mutex);
    if (range)
        return status;
    if (atomic_load(&pool->late_count) > 0) { /* a refusal is not final yet */
        error_mute();
        const bool is_granted = allocate_anew(gpu, size, allocation) == DEVBUF_OK;
        error_unmute();
        if (is_granted)
            return DEVBUF_OK;
        TRY(await_late(gpu));
    }
    return allocate_anew(gpu, size, allocation);
}

devbuf_status_t pool_trim(gpu_t *gpu) {
    TRY(health_check(gpu));
    TRY(await_late(gpu));
    lock_both(&gpu->pool);
    const devbuf_status_t status = evict_all(gpu);
    gpu->pool.peak = gpu->pool.used;
    unlock_both(&gpu->pool);
    return status;
}

void pool_destroy(gpu_t *gpu) {
    collect_late(gpu);
    lock_both(&gpu->pool);
    for (pooled_t *idle; (idle = oldest_idle(&gpu->pool));)
        destroy_idle(gpu, idle);
    unlock_both(&gpu->pool);
}

void pool_stats(gpu_t *gpu, devbuf_device_stats_t *stats) {
    stats->staging_bytes = atomic_load(&gpu->rings.reserved);
    if (atomic_load(&gpu->health.is_abandoned))
        return;
    os_mutex_lock(&gpu->pool.mutex);
    stats->reserved_bytes = gpu->pool.reserve.bytes;
    stats->pool_hits = gpu->pool.hits;
    stats->pool_misses = gpu->pool.misses;
    os_mutex_unlock(&gpu->pool.mutex);
}
