/* Rows that fit in shared memory are sorted there, and longer ones by their digits. */
#include "vk/ops/sort.h"

#include "backend/workspace.h"
#include "base/error.h"
#include "vk/ops/arrays.h"
#include "vk/ops/scan.h"

static void begin_on_keys(launch_t *launch, module_t module, devbuf_type_t type) {
    launch_init(launch, module);
    launch->key.constants[CONSTANT_TYPES + 1] = type;
}

/* Vectors where every row starts with one. Narrow ones stay short, to keep the unrolled code so. */
static int64_t set_lanes(launch_t *launch, array_t rows, int64_t length) {
    const uint64_t size = type_size(rows.type), lanes = MIN(VECTOR_BYTES / size, 4);
    const uint64_t pitch = length < rows.len ? (uint64_t)length * size : 0;
    launch->key.constants[CONSTANT_LANES] = (uint32_t)lanes;
    launch->key.constants[CONSTANT_MODES + 1] = mode_for(array_address(rows) | pitch, lanes * size);
    return (int64_t)lanes;
}

/* ---- The network ---- */

enum {
    HELD = 8,            /* entries for each thread, as in sort_network.comp */
    LARGEST_TILE = 4096, /* beyond this, the stages outnumber the passes over the digits too far */
    RANKED = 8,          /* entries for each group that counts */
    MOST_COUNTED = 2048, /* entries in all: about as many groups as a large GPU runs at once */
};

int64_t network_capacity(const backend_t *backend, devbuf_type_t type) {
    const gpu_t *gpu = (const gpu_t *)backend;
    const uint64_t threads = (uint64_t)largest_group(gpu);
    const uint64_t entries = gpu->capabilities.properties.limits.maxComputeSharedMemorySize /
                             (sizeof(uint32_t) + MAX(type_size(type), 4));
    return INT64_C(1) << log2_floor(MIN(MIN(entries, threads * HELD), LARGEST_TILE));
}

static devbuf_status_t sort_by_network(gpu_t *gpu, const sort_t *sort, int64_t entries) {
    const int64_t rows = sort->source.len / sort->length;
    const unsigned counted_bits = log2_ceil((uint64_t)MAX(entries, RANKED));
    const bool counts = rows <= MOST_COUNTED >> counted_bits;
    const unsigned row_bits = counts ? counted_bits : log2_ceil((uint64_t)entries);
    const int64_t tile = MAX(INT64_C(1) << row_bits, GROUP_THREADS * HELD);
    launch_t launch;
    begin_on_keys(&launch, MODULE_sort_network, sort->source.type);
    launch_array(&launch, sort->values, true);
    launch_array(&launch, sort->positions, true);
    launch_array(&launch, sort->source, false);
    launch_array(&launch, sort->runs, false);
    launch_pair(&launch, rows);
    launch_word(&launch, sort->length);
    launch_word(&launch, sort->kept);
    launch_word(&launch, log2_ceil((uint64_t)sort->run_length));
    launch_word(&launch, -(int64_t)sort->is_descending);
    launch_word(&launch, row_bits);
    launch.key.constants[CONSTANT_VARIANT] = counts ? RANKED : 0;
    return launch_groups(gpu, &launch, tile / HELD, rows << row_bits, counts ? RANKED : tile);
}

/* ---- Digits ---- */

enum {
    DIGITS = 256,
    ELEMENTS_PER_THREAD = 16,
    MAX_TEAM = 32, /* a word has a bit for each member */
    TEAMS = 8,
    /* Neighbouring tiles write parts of the same cache lines, which is quickest if they run at the
     * same time. So a chunk is one tile, until the table of counts would grow too large. */
    WANTED_GROUPS = 1 << 16,
    SOFTWARE_GROUPS = 64,
    MAX_CHUNK_TILES = 64,
    COUNT_UNROLL = 4,
};

typedef struct {
    gpu_t *gpu;
    const sort_t *sort;
    int64_t subgroup; /* 0 for the kernel that needs none */
    int64_t team, threads, held, chunk_length, chunks, groups;
    array_t counts, places;
    array_t values[2], positions[2]; /* the passes before the last write to these in turn */
} radix_t;

static bool unrolls(const gpu_t *gpu, const sort_t *sort) {
    return !is_software(gpu) && !is_small_work(sort->source.len);
}

static radix_t plan_radix(gpu_t *gpu, const sort_t *sort) {
    const capabilities_t *device = &gpu->capabilities;
    const int64_t subgroup = gpu->backend.info.subgroup_threads, team = MIN(subgroup, MAX_TEAM);
    const uint64_t words =
        (uint64_t)(TEAMS * team * (ELEMENTS_PER_THREAD + 1)) + (TEAMS + 2) * DIGITS;
    radix_t radix = {gpu, sort, 0, MAX_TEAM, .threads = GROUP_THREADS};
    if (gpu->backend.info.features & DEVBUF_FEATURE_SUBGROUPS &&
        device->features.has[FEATURE_computeFullSubgroups] && subgroup >= 4 &&
        device->properties_11.subgroupSupportedOperations & VK_SUBGROUP_FEATURE_BALLOT_BIT &&
        large_group(gpu, words * sizeof(uint32_t)) > GROUP_THREADS)
        radix = (radix_t){gpu, sort, subgroup, team, .threads = TEAMS * team};
    /* Without subgroups, the tile must have room for the teams' masks of each digit. */
    radix.held = unrolls(gpu, sort) ? ELEMENTS_PER_THREAD : radix.subgroup ? 4 : DIGITS / MAX_TEAM;
    const int64_t tile = radix.threads * radix.held;
    const int64_t groups = is_software(gpu) ? SOFTWARE_GROUPS : WANTED_GROUPS;
    radix.chunk_length = tile * MIN(sort->source.len / tile / groups + 1, MAX_CHUNK_TILES);
    radix.chunks = (sort->length - 1) / radix.chunk_length + 1;
    radix.groups = sort->source.len / sort->length * radix.chunks;
    return radix;
}

static void begin_pass(launch_t *launch, module_t module, const radix_t *radix, size_t pass,
                       array_t source) {
    const bool counts = module == MODULE_sort_count;
    begin_on_keys(launch, module, source.type);
    launch_array(launch, source, false);
    launch_array(launch, counts ? radix->counts : radix->places, counts);
    launch_pair(launch, radix->sort->length);
    launch_word(launch, radix->groups);
    launch_word(launch, radix->chunks);
    launch_word(launch, radix->chunk_length);
    launch_word(launch, 8 * (int64_t)pass);
    launch_word(launch, -(int64_t)radix->sort->is_descending);
}

static devbuf_type_t place_type(const sort_t *sort) {
    return sort->length > UINT32_MAX ? DEVBUF_U64 : DEVBUF_U32;
}

static devbuf_status_t run_pass(const radix_t *radix, size_t pass) {
    const sort_t *sort = radix->sort;
    const bool is_last = pass + 1 == type_size(sort->source.type);
    const array_t source = pass == 0 ? sort->source : radix->values[(pass - 1) % 2];
    const array_t positions = is_last ? sort->positions : radix->positions[pass % 2];
    launch_t launch;
    begin_pass(&launch, MODULE_sort_count, radix, pass, source);
    set_lanes(&launch, source, sort->length);
    launch.key.constants[CONSTANT_UNROLL] = unrolls(radix->gpu, sort) ? COUNT_UNROLL : 1;
    TRY(launch_groups(radix->gpu, &launch, large_group(radix->gpu, 0), radix->groups, 1));
    TRY(scan_counts(&radix->gpu->backend, radix->places, radix->counts, DIGITS * radix->chunks));

    begin_pass(&launch, radix->subgroup ? MODULE_sort_move_subgroups : MODULE_sort_move, radix,
               pass, source);
    uint32_t *constants = launch.key.constants;
    constants[CONSTANT_VARIANT] = launch.key.subgroup_threads = (uint32_t)radix->subgroup;
    constants[CONSTANT_LANES] = (uint32_t)radix->team;
    constants[CONSTANT_UNROLL] = (uint32_t)radix->held;
    constants[CONSTANT_MODES] = positions.allocation ? (uint32_t)type_size(positions.type) : 0;
    constants[CONSTANT_MODES + 2] = (uint32_t)type_size(place_type(sort));
    launch_array(&launch, is_last ? sort->values : radix->values[pass % 2], true);
    launch_array(&launch, positions, true);
    launch_array(&launch, pass == 0 ? (array_t){0} : radix->positions[(pass - 1) % 2], false);
    launch_pair(&launch, is_last ? sort->kept : sort->length);
    return launch_groups(radix->gpu, &launch, radix->threads, radix->groups, 1);
}

/* Only the last pass writes the results, so a failure before it has changed nothing. */
static devbuf_status_t sort_by_digits(gpu_t *gpu, const sort_t *sort) {
    const size_t passes = type_size(sort->source.type);
    radix_t radix = plan_radix(gpu, sort);
    workspace_t workspace = {.backend = &gpu->backend};
    radix.counts = workspace_take(&workspace, DEVBUF_U32, radix.groups * DIGITS);
    radix.places = workspace_take(&workspace, DEVBUF_U64, radix.groups * DIGITS);
    for (size_t i = 0; i < MIN(passes - 1, 2); i++) {
        radix.values[i] = workspace_take(&workspace, sort->source.type, sort->source.len);
        radix.positions[i] = workspace_take(&workspace, place_type(sort),
                                            sort->positions.allocation ? sort->source.len : 0);
    }
    devbuf_status_t status = workspace.status;
    for (size_t pass = 0; pass < passes && status == DEVBUF_OK; pass++)
        status = run_pass(&radix, pass);
    return workspace_end(&workspace, status);
}

/* ---- The slots ---- */

devbuf_status_t run_sort(backend_t *backend, const sort_t *sort) {
    const int64_t entries = sort->runs.allocation ? sort->kept * sort->run_length : sort->length;
    return entries <= network_capacity(backend, sort->source.type)
               ? sort_by_network(gpu_of(backend), sort, entries)
               : sort_by_digits(gpu_of(backend), sort);
}

devbuf_status_t run_leaders(backend_t *backend, const leaders_t *leaders) {
    launch_t launch;
    begin_on_keys(&launch, MODULE_leaders, leaders->source.type);
    const int64_t lanes = set_lanes(&launch, leaders->source, leaders->length);
    launch.key.constants[CONSTANT_UNROLL] = (uint32_t)(leaders->run_length / lanes);
    launch_array(&launch, leaders->leaders, true);
    launch_array(&launch, leaders->source, false);
    launch_pair(&launch, leaders->leaders.len);
    launch_word(&launch, leaders->length);
    launch_word(&launch, (leaders->length - 1) / leaders->run_length + 1);
    launch_word(&launch, -(int64_t)leaders->is_descending);
    return launch_groups(gpu_of(backend), &launch, GROUP_THREADS, leaders->leaders.len,
                         GROUP_THREADS);
}

devbuf_status_t run_search(backend_t *backend, const search_t *search) {
    launch_t launch;
    begin_on_keys(&launch, MODULE_search, search->values.type);
    launch_array(&launch, search->positions, true);
    launch_array(&launch, search->sorted, false);
    launch_array(&launch, search->values, false);
    launch_pair(&launch, search->sorted.len);
    launch_pair(&launch, search->values.len);
    launch_word(&launch, search->is_right);
    return launch_groups(gpu_of(backend), &launch, GROUP_THREADS, search->values.len,
                         GROUP_THREADS);
}
