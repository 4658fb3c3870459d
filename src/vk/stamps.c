#include "vk/stamps.h"

#include "base/error.h"
#include "base/heap.h"
#include "base/os.h"
#include "vk/gpu.h"

/* A transfer queue cannot reset a stamp, so the host does. */
uint32_t stamp_bits(const gpu_t *gpu, uint32_t family) {
    const capabilities_t *device = &gpu->capabilities;
    return device->features.has[FEATURE_hostQueryReset]
               ? device->families[family].timestampValidBits
               : 0;
}

devbuf_status_t stamps_create(gpu_t *gpu, uint32_t count, VkQueryPool *out) {
    const VkQueryPoolCreateInfo info = {.sType = VK_STRUCTURE_TYPE_QUERY_POOL_CREATE_INFO,
                                        .queryType = VK_QUERY_TYPE_TIMESTAMP,
                                        .queryCount = count};
    VkQueryPool stamps;
    TRY(VULKAN(gpu, CreateQueryPool, gpu->device, &info, NULL, &stamps));
    gpu->vk.ResetQueryPool(gpu->device, stamps, 0, count);
    *out = stamps;
    return DEVBUF_OK;
}

void stamps_write(const gpu_t *gpu, VkCommandBuffer commands, VkQueryPool stamps, uint32_t index) {
    gpu->vk.CmdWriteTimestamp(commands, VK_PIPELINE_STAGE_BOTTOM_OF_PIPE_BIT, stamps, index);
}

devbuf_status_t stamps_read(gpu_t *gpu, VkQueryPool stamps, uint32_t first, uint32_t count,
                            uint64_t *ticks) {
    return VULKAN(gpu, GetQueryPoolResults, gpu->device, stamps, first, count,
                  count * sizeof *ticks, ticks, sizeof *ticks,
                  VK_QUERY_RESULT_64_BIT | VK_QUERY_RESULT_WAIT_BIT);
}

double stamps_nanoseconds(const gpu_t *gpu, uint32_t bits, uint64_t from, uint64_t to) {
    const int64_t ticks = (int64_t)((to - from) << (64 - bits)) >> (64 - bits);
    return (double)ticks * gpu->capabilities.properties.limits.timestampPeriod;
}

/* ---- The trace of one lane ---- */

typedef struct {
    const char *name;
    uint64_t bytes;
    trace_note_t note;
} entry_t;

typedef struct {
    uint64_t submitted_at;
    uint32_t count;
    entry_t entries[BATCH_USES];
} page_t;

struct profile_s {
    unsigned track;
    uint32_t bits;
    VkQueryPool stamps; /* two for each entry */
    /* The latest stamp, and the earliest host time that it can stand for, given that no batch
     * starts before it is submitted. An idle device starts within microseconds, so the bound is
     * close. */
    uint64_t anchor_ticks, anchor_time;
    page_t pages[LANE_BATCHES];
};

devbuf_status_t profile_new(gpu_t *gpu, lane_name_t lane, uint32_t family, profile_t **out) {
    static const char *const names[LANE_COUNT] = {"compute", "upload", "download"};
    if (!trace_is_on || stamp_bits(gpu, family) == 0)
        return DEVBUF_OK;
    profile_t *profile = *out = heap_calloc(1, sizeof *profile);
    if (!profile)
        return FAIL_HOST_MEMORY(sizeof *profile);
    profile->track = trace_new_track(gpu->backend.info.name, names[lane]);
    profile->bits = stamp_bits(gpu, family);
    return stamps_create(gpu, 2 * BATCH_USES * LANE_BATCHES, &profile->stamps);
}

void profile_destroy(gpu_t *gpu, profile_t *profile) {
    if (profile)
        gpu->vk.DestroyQueryPool(gpu->device, profile->stamps, NULL);
    free(profile);
}

static uint32_t first_stamp(uint64_t ticket, uint32_t entry) {
    return 2 * ((uint32_t)(ticket % LANE_BATCHES) * BATCH_USES + entry);
}

void profile_begin(const gpu_t *gpu, profile_t *profile, uint64_t ticket,
                   VkCommandBuffer commands) {
    const page_t *page = &profile->pages[ticket % LANE_BATCHES];
    stamps_write(gpu, commands, profile->stamps, first_stamp(ticket, page->count));
}

void profile_end(const gpu_t *gpu, profile_t *profile, uint64_t ticket, VkCommandBuffer commands,
                 const command_t *command) {
    page_t *page = &profile->pages[ticket % LANE_BATCHES];
    stamps_write(gpu, commands, profile->stamps, first_stamp(ticket, page->count) + 1);
    page->entries[page->count++] = (entry_t){
        command->kind == COMMAND_DISPATCH ? pipeline_of(command->retained)->name : "transfer",
        command->bytes, *(command->note ? command->note : trace_note())};
}

void profile_submitting(profile_t *profile, uint64_t ticket) {
    profile->pages[ticket % LANE_BATCHES].submitted_at = os_nanoseconds();
}

static uint64_t host_time(const gpu_t *gpu, profile_t *profile, uint64_t ticks, uint64_t earliest) {
    const double passed = stamps_nanoseconds(gpu, profile->bits, profile->anchor_ticks, ticks);
    const uint64_t time =
        profile->anchor_time + (profile->anchor_time && passed > 0 ? (uint64_t)passed : 0);
    profile->anchor_ticks = ticks;
    return profile->anchor_time = MAX(time, earliest);
}

void profile_finished(gpu_t *gpu, profile_t *profile, uint64_t ticket) {
    page_t *page = &profile->pages[ticket % LANE_BATCHES];
    if (page->count == 0)
        return;
    uint64_t ticks[2 * BATCH_USES];
    error_mute();
    const bool is_read =
        health_check(gpu) == DEVBUF_OK && stamps_read(gpu, profile->stamps, first_stamp(ticket, 0),
                                                      2 * page->count, ticks) == DEVBUF_OK;
    error_unmute();
    for (size_t i = 0; i < page->count && is_read; i++) {
        const entry_t *entry = &page->entries[i];
        const uint64_t begin = host_time(gpu, profile, ticks[2 * i], page->submitted_at);
        const uint64_t end = host_time(gpu, profile, ticks[2 * i + 1], begin);
        trace_write(
            &(trace_span_t){profile->track, begin, end, entry->name, &entry->note, entry->bytes});
    }
    gpu->vk.ResetQueryPool(gpu->device, profile->stamps, first_stamp(ticket, 0), 2 * page->count);
    page->count = 0;
}
