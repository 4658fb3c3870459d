#include "vk/ops/compaction.h"

#include "backend/widths.h"
#include "backend/workspace.h"
#include "base/error.h"
#include "vk/ops/arrays.h"
#include "vk/ops/scan.h"

enum { COUNT, LIST_VALUES, LIST_COORDINATES }; /* as in compaction.comp */
/* More loads under way would leave registers for fewer groups. */
enum { UNROLL = 4 };

/* `table` is the tiles' counts while they are counted, and then their places. */
static devbuf_status_t run_pass(gpu_t *gpu, const compaction_t *compaction, int64_t threads,
                                uint32_t pass, array_t table) {
    const array_t absent = {0}, chooser = compaction->chooser;
    const array_t result = pass == COUNT ? absent : compaction->result,
                  values = pass == LIST_VALUES ? compaction->values : absent;
    const int64_t tile = threads * VECTOR_BYTES,
                  rank =
                      pass == LIST_COORDINATES && result.allocation ? (int64_t)compaction->rank : 0;
    /* The last tile alone finds the count. */
    const int64_t first_tile = pass != COUNT && !result.allocation ? (chooser.len - 1) / tile : 0;
    launch_t launch;
    launch_init(&launch, MODULE_compaction);
    uint32_t *constants = launch.key.constants;
    constants[CONSTANT_OPERATION] = pass;
    constants[CONSTANT_TYPES] =
        values.allocation ? type_of_size(type_size(values.type)) : DEVBUF_U8;
    constants[CONSTANT_TYPES + 1] = chooser.type;
    constants[CONSTANT_LANES] = VECTOR_BYTES;
    constants[CONSTANT_UNROLL] = UNROLL;
    constants[CONSTANT_MODES + 1] = mode_for(array_address(chooser), VECTOR_BYTES);
    constants[CONSTANT_VARIANT] = compaction->finds_runs;
    launch_array(&launch, chooser, false);
    launch_pair(&launch, chooser.len);
    launch_array(&launch, table, pass == COUNT);
    launch_word(&launch, first_tile);
    launch_array(&launch, result, true);
    launch_pair(&launch, result.len / MAX(rank, 1));
    launch_array(&launch, pass == COUNT ? absent : compaction->count, true);
    launch_array(&launch, values, false);
    launch_word(&launch, rank);
    for (int64_t axis = rank - 1; axis > 0; axis--)
        launch_pair(&launch, compaction->shape[axis]);
    return launch_groups(gpu, &launch, threads, chooser.len - first_tile * tile, tile);
}

devbuf_status_t run_compaction(backend_t *backend, const compaction_t *compaction) {
    gpu_t *gpu = gpu_of(backend);
    const int64_t threads =
        large_group(gpu, 2 * GROUP_THREADS * (VECTOR_BYTES + 1) * sizeof(uint32_t));
    const int64_t tiles = (compaction->chooser.len - 1) / (threads * VECTOR_BYTES) + 1;
    workspace_t workspace = {.backend = backend};
    const array_t counts = workspace_take(&workspace, DEVBUF_U32, tiles > 1 ? tiles : 0);
    const array_t places = workspace_take(&workspace, DEVBUF_U64, counts.len);
    devbuf_status_t status = workspace.status;
    if (status == DEVBUF_OK && tiles > 1)
        status = run_pass(gpu, compaction, threads, COUNT, counts);
    if (status == DEVBUF_OK && tiles > 1)
        status = scan_counts(backend, places, counts, tiles);
    if (status == DEVBUF_OK)
        status = run_pass(gpu, compaction, threads,
                          compaction->values.allocation ? LIST_VALUES : LIST_COORDINATES, places);
    return workspace_end(&workspace, status);
}
