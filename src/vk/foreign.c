#include "vk/foreign.h"

#include "base/error.h"
#include "base/heap.h"
#include "vk/gpu.h"

static void end_foreign(gpu_t *gpu, retained_t *retained) {
    pile_add(&gpu->foreigns.ended, retained);
}

static devbuf_status_t foreign_new(gpu_t *gpu, foreign_t **out) {
    TRY(health_check(gpu));
    foreign_collect(gpu);
    foreign_t *foreign = *out = heap_malloc(sizeof *foreign);
    if (!foreign)
        return FAIL_HOST_MEMORY(sizeof *foreign);
    *foreign = (foreign_t){.retained = {.references = 1, .end = end_foreign}};
    return DEVBUF_OK;
}

devbuf_status_t foreign_wrap(gpu_t *gpu, VkDescriptorBufferInfo range, foreign_t **out) {
    TRY(foreign_new(gpu, out));
    chunk_wrap(gpu, range, &(*out)->chunk);
    return DEVBUF_OK;
}

devbuf_status_t foreign_share(gpu_t *gpu, uint64_t bytes, const sharing_t *sharing,
                              foreign_t **out) {
    foreign_t *foreign = NULL;
    TRY(foreign_new(gpu, &foreign));
    error_mute();
    devbuf_status_t status = chunk_create_shared(gpu, bytes, sharing, &foreign->chunk);
    error_unmute();
    if (status == DEVBUF_ERR_OUT_OF_DEVICE_MEMORY)
        (void)pool_trim(gpu);
    if (status != DEVBUF_OK && (status = health_check(gpu)) == DEVBUF_OK)
        status = chunk_create_shared(gpu, bytes, sharing, &foreign->chunk);
    if (status == DEVBUF_OK)
        *out = foreign;
    else
        free(foreign);
    return status;
}

void foreign_drop(gpu_t *gpu, foreign_t *foreign) {
    if (atomic_load(&gpu->health.is_abandoned))
        return;
    const region_t all = chunk_region(&foreign->chunk);
    error_mute();
    const bool is_kept = !queue_is_busy(gpu, use_of(all, true)) ||
                         record_keep(gpu, all, &foreign->retained) == DEVBUF_OK;
    error_unmute();
    if (is_kept)
        let_go(gpu, &foreign->retained);
    else
        pile_add(&gpu->foreigns.orphans, &foreign->retained);
    foreign_collect(gpu);
}

static void destroy_all(gpu_t *gpu, pile_t *pile) {
    for (retained_t *at = pile_take(pile), *next; at; at = next) {
        next = at->next;
        foreign_t *foreign = LIST_ITEM(at, foreign_t, retained);
        if (foreign->release)
            foreign->release(foreign->context);
        if (foreign->chunk.memory)
            chunk_destroy(gpu, &foreign->chunk);
        free(foreign);
    }
}

void foreign_collect(gpu_t *gpu) {
    destroy_all(gpu, &gpu->foreigns.ended);
}

void foreigns_destroy(gpu_t *gpu) {
    destroy_all(gpu, &gpu->foreigns.orphans);
    destroy_all(gpu, &gpu->foreigns.ended);
}
