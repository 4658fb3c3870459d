#include "vk/pipelines.h"

#include "base/error.h"
#include "base/heap.h"
#include "spirv/float_modes.h"
#include "spirv/link.h"
#include "spirv/specialise.h"
#include "vk/gpu.h"

#include <string.h>

#define MODULE(name)                                                                               \
    extern const uint32_t spirv_##name[];                                                          \
    extern const size_t spirv_##name##_bytes;
#include "modules.h"
#undef MODULE

static const struct {
    const char *name;
    const uint32_t *code;
    const size_t *bytes;
} embedded[MODULE_COUNT] = {
#define MODULE(name) {#name, spirv_##name, &spirv_##name##_bytes},
#include "modules.h"
#undef MODULE
};

typedef struct kept_pipeline_s {
    struct kept_pipeline_s *next; /* in its bucket */
    link_t link;
    pipeline_key_t key;
    pipeline_t *pipeline;
    uint32_t recipe[]; /* the key's */
} kept_t;

void pipelines_init(pipelines_t *pipelines) {
    os_mutex_init(&pipelines->mutex);
    list_init(&pipelines->by_age);
}

/* ---- Under the mutex ---- */

static bool is_same(const pipeline_key_t *a, const pipeline_key_t *b) {
    return memcmp(a, b, offsetof(pipeline_key_t, recipe)) == 0 &&
           a->body.digest == b->body.digest &&
           (!a->recipe || memcmp(a->recipe, b->recipe, a->recipe_words * sizeof *a->recipe) == 0);
}

/* The link that points to the key's entry, or else the end of its bucket. */
static kept_t **place_of(pipelines_t *pipelines, const pipeline_key_t *key) {
    uint32_t hash = key->module + (uint32_t)key->body.digest;
    for (size_t i = 0; i < CONSTANT_COUNT; i++)
        hash = hash * 31 + key->constants[i];
    for (size_t i = 0; i < key->recipe_words; i++)
        hash = hash * 31 + key->recipe[i];
    kept_t **place = &pipelines->buckets[(hash ^ hash >> 16) % PIPELINE_BUCKETS];
    while (*place && !is_same(&(*place)->key, key))
        place = &(*place)->next;
    return place;
}

static kept_t *remove_oldest(pipelines_t *pipelines) {
    kept_t *oldest = LIST_ITEM(pipelines->by_age.next, kept_t, link);
    *place_of(pipelines, &oldest->key) = oldest->next;
    list_remove(&oldest->link);
    pipelines->kept_count--;
    return oldest;
}

/* Gives the entry that has to go: the oldest, or the new one if another thread was quicker. */
static kept_t *insert(pipelines_t *pipelines, kept_t *entry, size_t limit) {
    kept_t **place = place_of(pipelines, &entry->key);
    if (*place)
        return entry;
    *place = entry;
    list_append(&pipelines->by_age, &entry->link);
    return ++pipelines->kept_count > limit ? remove_oldest(pipelines) : NULL;
}

/* ---- Without it ---- */

static void discard(gpu_t *gpu, kept_t *entry) {
    if (entry && entry->pipeline)
        let_go(gpu, &entry->pipeline->retained);
    free(entry);
}

void pipelines_destroy(gpu_t *gpu) {
    while (gpu->pipelines.kept_count > 0)
        discard(gpu, remove_oldest(&gpu->pipelines));
}

/* All that the device has, used or not, since it may demand the same mode for several. */
static uint32_t controlled_widths(uint64_t features) {
    if (!(features & DEVBUF_FEATURE_FLOAT_CONTROLS))
        return 0;
    return (features & DEVBUF_FEATURE_FLOAT16 ? 16U : 0) | 32U |
           (features & DEVBUF_FEATURE_FLOAT64 ? 64U : 0);
}

/* The module as the driver gets it, which the caller frees. */
static devbuf_status_t edit(const gpu_t *gpu, const pipeline_key_t *key, uint32_t **out,
                            size_t *bytes) {
    const uint64_t features = gpu->backend.info.features;
    uint32_t constants[] = {[CONSTANT_NATIVE_F16] = gpu->has_native_f16,
                            [CONSTANT_INT64] = (features & DEVBUF_FEATURE_INT64) != 0};
    memcpy(constants, key->constants, sizeof key->constants);
    const spirv_knowledge_t knowledge = {constants, key->recipe, key->recipe_words};
    uint32_t *residue = NULL;
    *bytes = *embedded[key->module].bytes;
    TRY(spirv_specialise(embedded[key->module].code, bytes, &knowledge, &residue));
    if (key->body.shader)
        TRY(spirv_link(&residue, bytes, key->body.shader));
    const uint32_t exact_widths =
        gpu->has_native_f16 ? 16 | widths_tied_to_f16(&gpu->capabilities, features) : 0;
    const devbuf_status_t status =
        spirv_add_float_modes(residue, bytes, controlled_widths(features), exact_widths, out);
    free(residue);
    return status;
}

static devbuf_status_t specialise(gpu_t *gpu, const pipeline_key_t *key, pipeline_t **out) {
    uint32_t *code = NULL;
    size_t bytes = 0;
    TRY(edit(gpu, key, &code, &bytes));
    const shader_t shader = {.code = code,
                             .bytes = bytes,
                             .entry = "main",
                             .name = key->body.shader ? "kernel" : embedded[key->module].name,
                             .subgroup_threads = key->subgroup_threads,
                             .signature = {.push_bytes = PUSH_WORDS * sizeof(uint32_t)}};
    const devbuf_status_t status = pipeline_new(gpu, &shader, out);
    free(code);
    return status;
}

static devbuf_status_t add(gpu_t *gpu, const pipeline_key_t *key, pipeline_t **out) {
    const size_t recipe_bytes = key->recipe_words * sizeof *key->recipe;
    kept_t *entry = heap_malloc(sizeof *entry + recipe_bytes);
    if (!entry)
        return FAIL_HOST_MEMORY(sizeof *entry + recipe_bytes);
    *entry = (kept_t){.key = *key};
    entry->key.body.shader = NULL;
    if (key->recipe)
        entry->key.recipe = memcpy(entry->recipe, key->recipe, recipe_bytes);
    const devbuf_status_t status = specialise(gpu, key, &entry->pipeline);
    if (status == DEVBUF_OK) {
        const bool is_software = gpu->backend.info.kind == DEVBUF_DEVICE_SOFTWARE;
        *out = pipeline_of(retain(&entry->pipeline->retained));
        os_mutex_lock(&gpu->pipelines.mutex);
        entry =
            insert(&gpu->pipelines, entry, is_software ? SOFTWARE_PIPELINES_KEPT : PIPELINES_KEPT);
        os_mutex_unlock(&gpu->pipelines.mutex);
    }
    discard(gpu, entry);
    return status;
}

devbuf_status_t pipelines_get(gpu_t *gpu, const pipeline_key_t *key, pipeline_t **out) {
    TRY(health_check(gpu)); /* a forked child may have inherited the mutex held */
    pipelines_t *pipelines = &gpu->pipelines;
    os_mutex_lock(&pipelines->mutex);
    kept_t *entry = *place_of(pipelines, key);
    if (entry) {
        list_remove(&entry->link);
        list_append(&pipelines->by_age, &entry->link);
        *out = pipeline_of(retain(&entry->pipeline->retained));
    }
    os_mutex_unlock(&pipelines->mutex);
    if (!entry)
        return add(gpu, key, out);
    atomic_fetch_add_explicit(&pipelines->hits, 1, memory_order_relaxed);
    return DEVBUF_OK;
}
