/* How one pass of a reduction divides its work among the threads of reduce.comp. */
#ifndef DEVBUF_VK_OPS_REDUCE_PLAN_H
#define DEVBUF_VK_OPS_REDUCE_PLAN_H

#include "backend/reduction.h"
#include "vk/gpu.h"

/* Items that a thread takes from one slice. A group then reads 64 KiB, which hides its start and
 * its end, and yet a large source makes many more groups than run at once. Up to twice as many are
 * taken where that saves a pass. */
enum { SLICE_SHARE = 32 };

typedef struct {
    gpu_t *gpu;
    const reduction_t *reduction; /* the caller's */
    const loop_t *reduced;        /* this pass's */
    bool reads_partials, may_load_vectors;
} pass_t;

/* The threads that share each item of one piece of the kept loop. */
typedef struct {
    const pass_t *pass;
    loop_t kept;
    bool is_kept_first;
    uint64_t size;    /* a power of two */
    uint64_t spacing; /* in threads, from one member to the next; also a power of two */
} teams_t;

/* Of one piece of the reduced loop. */
typedef struct {
    loop_t reduced;
    uint64_t lanes, unroll, row_items, kept_items, reduced_items, slice_items, slices;
} division_t;

/* For results that lie in another order than their source. Teams take a strip of items in the
 * source's order, and then follow the result's first axes, so that a group uses whole sectors of
 * both. */
typedef struct {
    size_t rank, axes[DEVBUF_MAX_RANK]; /* those of the kept loop that are followed; or none */
    uint64_t positions;                 /* along them */
    /* The rest are powers of two. */
    uint64_t threads, strip;
    uint64_t burst; /* positions whose results lie before those of an item's next lane */
} crossing_t;

#define NO_CROSSING ((crossing_t){.positions = 1, .threads = GROUP_THREADS, .strip = 1, .burst = 1})

/* As totals.glsl lays them out. */
uint64_t total_bytes(const reduction_t *reduction);
/* Whether the kernel can break ties by the order in which it meets the elements. */
bool pass_searches(const pass_t *pass);

void plan_teams(teams_t *teams, const pass_t *pass, const loop_t *piece);
void plan_division(division_t *division, const teams_t *teams, const loop_t *reduced);
void plan_crossing(crossing_t *crossing, const teams_t *teams, const division_t *division);

static inline devbuf_type_t element_type(const reduction_t *reduction) {
    return reduction->kept.operands[KEPT_SOURCE].type;
}

#endif
