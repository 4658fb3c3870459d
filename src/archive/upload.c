/* Reads are gathered into batches, so that many small entries keep all threads busy. Bytes that the
 * host can put where they belong go straight there. The rest pass through a slot of pinned memory,
 * which the device empties while the threads fill the next. */
#include "archive/upload.h"

#include "base/arithmetic.h"
#include "base/types.h"

#include <devbuf/ops.h>
#include <devbuf/view.h>

#include <stdlib.h>

enum {
    /* Enough for sixteen threads to share. Half of it is too little, and twice gains nothing. */
    SLOT_BYTES = 16 << 20,
    SLOTS = 3, /* one to fill, one on the bus, and one so that neither waits */
    /* Under a memory limit, which counts pinned memory, the share of it that a slot may take. */
    SLOTS_IN_LIMIT = 32,
    /* A load this small goes through the device's own staging, where a slot would make it wait for
     * the load before. */
    UNPINNED_BYTES = 1 << 20,
    BATCH_SEGMENTS = 512,
    WIDEST = sizeof(devbuf_c128_t),
};

typedef struct {
    devbuf_device_t *device;
    cursor_t cursor;

    devbuf_t *slots[SLOTS];
    size_t slot_count, slot_bytes, turn;
    uint8_t *slot; /* the one whose turn it is, once mapped */
    size_t used, count;
    segment_t segments[BATCH_SEGMENTS];
    const devbuf_t *vectors[BATCH_SEGMENTS]; /* of those that pass through the slot */
} batch_t;

static size_t stored_bytes(const target_t *target) {
    return devbuf_len(target->vector) * type_size(target->from.entry->layout.type);
}

static bool is_direct(const target_t *target) {
    return devbuf_is_mappable(target->vector) &&
           devbuf_type(target->vector) == target->from.entry->layout.type;
}

static devbuf_status_t deliver(const batch_t *batch, const devbuf_t *slot, size_t index) {
    const segment_t *segment = &batch->segments[index];
    const devbuf_type_t type = segment->from->entry->layout.type;
    DEVBUF_AUTO devbuf_t *part = NULL, *src = NULL, *dst = NULL;
    TRY(devbuf_slice(slot, (size_t)(segment->data - batch->slot), segment->bytes, &part));
    TRY(devbuf_bitcast(part, type, &src));
    TRY(devbuf_slice(batch->vectors[index], (size_t)(segment->start / type_size(type)),
                     devbuf_len(src), &dst));
    return devbuf_cast_into(dst, src);
}

static devbuf_status_t empty_slot(batch_t *batch) {
    const devbuf_t *slot = batch->slots[batch->turn];
    devbuf_unmap(slot, batch->slot);
    for (size_t i = 0; i < batch->count; i++)
        if (batch->vectors[i])
            TRY(deliver(batch, slot, i));
    batch->slot = NULL;
    batch->used = 0;
    batch->turn = (batch->turn + 1) % batch->slot_count;
    return DEVBUF_OK;
}

static devbuf_status_t flush(batch_t *batch) {
    if (batch->count > 0)
        TRY(read_segments(&batch->cursor, batch->segments, batch->count));
    if (batch->slot)
        TRY(empty_slot(batch));
    batch->count = 0;
    return DEVBUF_OK;
}

static devbuf_status_t append(batch_t *batch, segment_t segment, const devbuf_t *vector) {
    batch->segments[batch->count] = segment;
    batch->vectors[batch->count++] = vector;
    return batch->count == BATCH_SEGMENTS ? flush(batch) : DEVBUF_OK;
}

/* Leaves room in a mapped slot for at least one element of this size. */
static devbuf_status_t make_room(batch_t *batch, size_t size) {
    if (align_up(batch->used, size) == batch->slot_bytes)
        TRY(flush(batch));
    batch->used = (size_t)align_up(batch->used, size);
    if (batch->slot)
        return DEVBUF_OK;
    return DEVBUF_MAP(batch->slots[batch->turn], DEVBUF_WRITE, &batch->slot);
}

static devbuf_status_t add(batch_t *batch, const target_t *target) {
    const devbuf_type_t type = target->from.entry->layout.type;
    const size_t total = stored_bytes(target);
    if (total > 0 && is_direct(target)) {
        void *data = NULL;
        TRY(devbuf_map(target->vector, type, DEVBUF_WRITE, &data));
        return append(batch, (segment_t){&target->from, 0, total, data}, NULL);
    }
    for (size_t start = 0, bytes; start < total; start += bytes) {
        TRY(make_room(batch, type_size(type)));
        bytes = MIN(total - start, batch->slot_bytes - batch->used);
        const segment_t segment = {&target->from, start, bytes, batch->slot + batch->used};
        batch->used += bytes;
        TRY(append(batch, segment, target->vector));
    }
    return DEVBUF_OK;
}

/* All are made first, so that a refusal changes nothing. A small load needs fewer, and smaller. */
static devbuf_status_t make_slots(batch_t *batch, const target_t *targets, size_t count) {
    size_t total = 0;
    for (size_t i = 0; i < count; i++)
        total += is_direct(&targets[i]) ? 0 : stored_bytes(&targets[i]) + WIDEST;
    devbuf_device_info_t info = {.struct_size = sizeof info};
    TRY(devbuf_device_info(batch->device, &info));
    const uint64_t most = MIN(SLOT_BYTES, info.max_buffer_bytes / SLOTS_IN_LIMIT + 1);
    batch->slot_bytes = (size_t)align_up(MIN(total, most), WIDEST);
    const bool needs_one = total <= batch->slot_bytes || batch->device == devbuf_host();
    batch->slot_count = total == 0 ? 0 : needs_one ? 1 : SLOTS;
    for (size_t i = 0; i < batch->slot_count; i++)
        TRY(devbuf_new_nd(total <= UNPINNED_BYTES ? devbuf_host() : batch->device, DEVBUF_U8,
                          DEVBUF_DIMS((int64_t)batch->slot_bytes),
                          DEVBUF_OPTIONS(.memory = DEVBUF_MEMORY_PINNED), &batch->slots[i]));
    return DEVBUF_OK;
}

static int compare_places(const void *a, const void *b) {
    const entry_t *left = ((const target_t *)a)->from.entry;
    const entry_t *right = ((const target_t *)b)->from.entry;
    if (left->home != right->home)
        return strcmp(left->home->path, right->home->path);
    if (left->member != right->member)
        return left->member < right->member ? -1 : 1;
    return (left->offset > right->offset) - (left->offset < right->offset);
}

static devbuf_status_t run(batch_t *batch, const target_t *targets, size_t count) {
    TRY(make_slots(batch, targets, count));
    for (size_t i = 0; i < count; i++)
        TRY(add(batch, &targets[i]));
    return flush(batch);
}

devbuf_status_t upload(devbuf_device_t *device, target_t *targets, size_t count) {
    batch_t *batch = calloc(1, sizeof *batch);
    if (!batch)
        return FAIL_HOST_MEMORY(sizeof *batch);
    batch->device = device;
    qsort(targets, count, sizeof *targets, compare_places);
    const devbuf_status_t status = run(batch, targets, count);
    cursor_close(&batch->cursor);
    for (size_t i = 0; i < SLOTS; i++)
        devbuf_release(batch->slots[i]);
    free(batch);
    return status;
}
