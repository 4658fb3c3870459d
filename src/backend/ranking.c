#include "backend/ranking.h"

static bool is_better(const devbuf_device_info_t *a, const devbuf_device_info_t *b) {
    /* The kinds are numbered in order of preference. */
    return a->kind != b->kind ? a->kind < b->kind : a->memory_bytes > b->memory_bytes;
}

size_t rank_devices(const devbuf_device_info_t *devices, size_t count, bool allow_software,
                    size_t *order) {
    size_t ranked = 0;
    for (size_t index = 0; index < count; index++) {
        const devbuf_device_info_t *device = &devices[index];
        if (device->unusable_reason[0] ||
            (device->kind == DEVBUF_DEVICE_SOFTWARE && !allow_software))
            continue;
        size_t at = ranked++;
        for (; at > 0 && is_better(device, &devices[order[at - 1]]); at--)
            order[at] = order[at - 1];
        order[at] = index;
    }
    return ranked;
}
