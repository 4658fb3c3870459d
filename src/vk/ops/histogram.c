#include "vk/ops/histogram.h"

#include "vk/ops/slots.h"

enum {
    UNROLL = 4,
    FEW_BINS = 256,
    SHARED_BINS = 1024, /* with 64-bit edges, these take 12 KiB */
    /* Each group adds all its bins to the result, so there are only enough to fill a large GPU. */
    WANTED_GROUPS = 4096,
    MAX_CHUNK_STEPS = 32,
};

static void append_float(launch_t *launch, double value) {
    launch_append(launch, &(float){(float)value}, sizeof(float));
}

devbuf_status_t run_histogram(backend_t *backend, const histogram_t *histogram) {
    const array_t source = histogram->source;
    const bool is_small = is_small_work(source.len);
    const int64_t bins = histogram->counts.len,
                  lanes = is_small ? 1 : (int64_t)MIN(VECTOR_BYTES / type_size(source.type), 4);
    const bool has_slots = bins > SHARED_BINS;
    const slots_t slots =
        has_slots ? choose_slots(gpu_of(backend), sizeof(uint32_t)) : (slots_t){0, GROUP_THREADS};
    const int64_t step = lanes * slots.threads * UNROLL,
                  groups = has_slots ? SLOT_GROUPS : WANTED_GROUPS;
    const int64_t chunk_length = step * MIN(source.len / step / groups + 1, MAX_CHUNK_STEPS);
    launch_t launch;
    launch_init(&launch, MODULE_histogram);
    uint32_t *constants = launch.key.constants;
    constants[CONSTANT_TYPES] = source.len <= UINT32_MAX ? DEVBUF_U32 : DEVBUF_U64;
    constants[CONSTANT_TYPES + 1] = source.type;
    constants[CONSTANT_LANES] = (uint32_t)lanes;
    constants[CONSTANT_UNROLL] = is_small ? 1 : UNROLL;
    constants[CONSTANT_MODES + 1] =
        mode_for(array_address(source), (uint64_t)lanes * type_size(source.type));
    constants[CONSTANT_MODES + 2] = histogram->edges.allocation ? MODE_ALIGNED : MODE_COUNTED;
    constants[CONSTANT_OPERATION] = slots.bits;
    constants[CONSTANT_VARIANT] = has_slots ? 0 : bins <= FEW_BINS ? FEW_BINS : SHARED_BINS;
    launch_array(&launch, histogram->counts, true);
    launch_array(&launch, source, false);
    launch_array(&launch, histogram->edges, false);
    launch_pair(&launch, source.len);
    launch_pair(&launch, (int64_t)histogram->first_key);
    launch_pair(&launch, (int64_t)histogram->last_key);
    launch_word(&launch, bins);
    launch_word(&launch, chunk_length);
    append_float(&launch, histogram->low);
    append_float(&launch, histogram->scale);
    return launch_groups(gpu_of(backend), &launch, slots.threads, source.len, chunk_length);
}
