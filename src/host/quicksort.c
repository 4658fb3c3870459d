/* A part of the keys is split from one array into the same place of the other, until a network can
 * sort it in registers. */
#include "host/quicksort.h"

#include "base/arithmetic.h"
#include "base/thread_pool.h"
#include "host/kernels/quicksort.h"

#include <string.h>

enum {
    SAMPLES = 16,
    /* Fewer keys are sorted before they could have moved to another thread. */
    MIN_SHARE = 2048,
    /* The first splits have few threads, and by now take most of the time. */
    MAX_SHARES = 16,
};

typedef struct {
    int64_t first, count;
    int64_t lowest, highest; /* that its keys can be */
    unsigned splits;         /* that led to it */
} part_t;

typedef struct {
    const quicksort_t *sort;
    const quicksorter_t *kernels;
    size_t share_count;
    part_t shares[MAX_SHARES];
} job_t;

static uint8_t *keys_of(const quicksort_t *sort, const part_t *part, unsigned splits) {
    return (splits % 2 ? sort->spare : sort->keys) + part->first * (int64_t)sort->size;
}

/* The median of a sample. Once too many of those were poor, halving the keys' range bounds the
 * time. */
static int64_t choose_pivot(const job_t *job, const part_t *part) {
    const quicksort_t *sort = job->sort;
    if (part->splits > 2 * log2_ceil((uint64_t)sort->count))
        return part->lowest + (int64_t)(((uint64_t)part->highest - (uint64_t)part->lowest) / 2);
    const uint8_t *keys = keys_of(sort, part, part->splits);
    const int64_t step = part->count / SAMPLES;
    union {
        int32_t narrow[SAMPLES];
        int64_t wide[SAMPLES];
    } samples;
    const bool is_wide = sort->size == sizeof(int64_t);
    for (int64_t i = 0; i < SAMPLES && is_wide; i++)
        samples.wide[i] = ((const int64_t *)keys)[i * step + step / 2];
    for (int64_t i = 0; i < SAMPLES && !is_wide; i++)
        samples.narrow[i] = ((const int32_t *)keys)[i * step + step / 2];
    job->kernels->sort_few(&samples, &samples, SAMPLES);
    return MIN(is_wide ? samples.wide[SAMPLES / 2] : samples.narrow[SAMPLES / 2],
               part->highest - 1);
}

static bool needs_split(const job_t *job, const part_t *part) {
    return part->count > job->kernels->few && part->lowest < part->highest &&
           part->first < job->sort->kept;
}

/* Leaves the lower keys in `part`, and gives the others. */
static part_t split(const job_t *job, part_t *part) {
    const int64_t pivot = choose_pivot(job, part);
    const part_t whole = *part;
    part->count = job->kernels->split(keys_of(job->sort, part, whole.splits + 1),
                                      keys_of(job->sort, part, whole.splits), whole.count, pivot);
    part->highest = pivot;
    part->splits++;
    return (part_t){whole.first + part->count, whole.count - part->count, pivot + 1, whole.highest,
                    part->splits};
}

/* NOLINTNEXTLINE(misc-no-recursion): only for the shorter side */
static void sort_part(const job_t *job, part_t part) {
    while (needs_split(job, &part)) {
        const part_t higher = split(job, &part);
        sort_part(job, higher.count < part.count ? higher : part);
        part = higher.count < part.count ? part : higher;
    }
    uint8_t *dst = keys_of(job->sort, &part, 0);
    const uint8_t *src = keys_of(job->sort, &part, part.splits);
    if (part.first >= job->sort->kept)
        return;
    if (part.lowest == part.highest)
        memmove(dst, src, (size_t)part.count * job->sort->size);
    else
        job->kernels->sort_few(dst, src, part.count);
    job->sort->deliver(job->sort->context, part.first,
                       MIN(part.count, job->sort->kept - part.first));
}

static void split_share(void *context, size_t index) {
    job_t *job = context;
    if (needs_split(job, &job->shares[index]))
        job->shares[job->share_count + index] = split(job, &job->shares[index]);
}

static void sort_share(void *context, size_t index) {
    const job_t *job = context;
    sort_part(job, job->shares[index]);
}

static const quicksorter_t *find_kernels(size_t size) {
    const quicksorters_t *kernels = CHOOSE_FAMILY(quicksorters);
    return size == sizeof(int64_t) ? &kernels->of_i64 : &kernels->of_i32;
}

int64_t quicksort_least(size_t size) {
    return find_kernels(size)->least;
}

void quicksort_run(const quicksort_t *sort) {
    const int64_t highest = sort->size == sizeof(int64_t) ? INT64_MAX : INT32_MAX;
    job_t job = {sort, find_kernels(sort->size), 1, {{0, sort->count, -highest - 1, highest, 0}}};
    const size_t threads = MIN(parallel_threads(), MAX_SHARES);
    for (; 2 * job.share_count <= MIN(threads, (size_t)sort->kept / MIN_SHARE);
         job.share_count *= 2)
        parallel_for(job.share_count, split_share, &job);
    parallel_for(job.share_count, sort_share, &job);
}
