/* A part of the keys is split from one array into the same place of the other, until a network can
 * sort it in registers.
 *
 * Threads begin as in a sample sort: each splits a slice of the keys by the same pivots, and then
 * collects one bucket from all the slices. So a key changes caches only once. */
#include "host/quicksort.h"

#include "base/arithmetic.h"
#include "base/thread_pool.h"
#include "host/kernels/quicksort.h"

#include <string.h>

enum {
    SAMPLES = 16,
    /* A part this large is split in place, which takes half the cache but longer to start. */
    IN_PLACE_BYTES = 16 << 10,
    /* Fewer keys are sorted before they could have moved to another thread. */
    MIN_SHARE = 2048,
    MAX_SHARES = 16, /* the most that one network's sample divides evenly enough */
};

typedef struct {
    int64_t first, count;
    int64_t lowest, highest; /* that its keys can be */
    unsigned moves, splits;  /* that led to it */
} part_t;

typedef struct {
    const quicksort_t *sort;
    const quicksorter_t *kernels;
    int64_t highest; /* of the type */
    unsigned levels; /* of splits, that make a bucket for each share */
    int64_t shares;
    int64_t pivots[MAX_SHARES];                 /* the highest key of each bucket */
    int64_t starts[MAX_SHARES][MAX_SHARES + 1]; /* of the buckets, in each slice */
} job_t;

typedef union {
    int32_t narrow[QUICKSORT_FEW_BYTES / sizeof(int32_t)];
    int64_t wide[QUICKSORT_FEW_BYTES / sizeof(int64_t)];
} sample_t;

static uint8_t *keys_at(const job_t *job, int64_t first, unsigned moves) {
    return (moves % 2 ? job->sort->spare : job->sort->keys) + first * (int64_t)job->sort->size;
}

/* ---- One thread ---- */

static bool is_wide(const job_t *job) {
    return job->sort->size == sizeof(int64_t);
}

static inline void take_sample(sample_t *sample, int64_t size, const job_t *job,
                               const part_t *part) {
    const int64_t step = part->count / size;
    const uint8_t *keys = keys_at(job, part->first + step / 2, part->moves);
    for (int64_t i = 0; i < size && is_wide(job); i++)
        sample->wide[i] = ((const int64_t *)keys)[i * step];
    for (int64_t i = 0; i < size && !is_wide(job); i++)
        sample->narrow[i] = ((const int32_t *)keys)[i * step];
    job->kernels->sort_few(sample, sample, size);
}

static int64_t sampled(const job_t *job, const sample_t *sample, int64_t place) {
    return is_wide(job) ? sample->wide[place] : sample->narrow[place];
}

/* The median of a sample. Once too many of those were poor, halving the keys' range bounds the
 * time. Its sample stays out of the recursion's frames. */
static __attribute__((noinline)) int64_t choose_pivot(const job_t *job, const part_t *part) {
    if (part->splits > 2 * log2_ceil((uint64_t)job->sort->count))
        return part->lowest + (int64_t)(((uint64_t)part->highest - (uint64_t)part->lowest) / 2);
    sample_t sample;
    take_sample(&sample, SAMPLES, job, part);
    return MIN(sampled(job, &sample, SAMPLES / 2), part->highest - 1);
}

static bool needs_split(const job_t *job, const part_t *part) {
    return part->count > job->kernels->few && part->lowest < part->highest &&
           part->first < job->sort->kept;
}

/* Leaves the lower keys in `part`, and gives the others. */
static part_t split(const job_t *job, part_t *part) {
    const int64_t pivot = choose_pivot(job, part);
    const part_t whole = *part;
    part->moves += whole.count * (int64_t)job->sort->size < IN_PLACE_BYTES;
    part->count = job->kernels->split(keys_at(job, whole.first, part->moves),
                                      keys_at(job, whole.first, whole.moves), whole.count, pivot);
    part->highest = pivot;
    part->splits++;
    return (part_t){whole.first + part->count,
                    whole.count - part->count,
                    pivot + 1,
                    whole.highest,
                    part->moves,
                    part->splits};
}

/* NOLINTNEXTLINE(misc-no-recursion): only for the shorter side */
static void sort_part(const job_t *job, part_t part) {
    while (needs_split(job, &part)) {
        const part_t higher = split(job, &part);
        sort_part(job, higher.count < part.count ? higher : part);
        part = higher.count < part.count ? part : higher;
    }
    uint8_t *dst = keys_at(job, part.first, 0);
    const uint8_t *src = keys_at(job, part.first, part.moves);
    if (part.first >= job->sort->kept)
        return;
    if (part.lowest == part.highest)
        memmove(dst, src, (size_t)part.count * job->sort->size);
    else
        job->kernels->sort_few(dst, src, part.count);
    job->sort->deliver(job->sort->context, part.first,
                       MIN(part.count, job->sort->kept - part.first));
}

/* ---- Several threads ---- */

static part_t slice_of(const job_t *job, size_t number) {
    const int64_t length = job->sort->count / job->shares, first = (int64_t)number * length;
    const bool is_last = (int64_t)number + 1 == job->shares;
    return (part_t){
        first, is_last ? job->sort->count - first : length, -job->highest - 1, job->highest, 0, 0};
}

static void prepare_slice(void *context, size_t number) {
    const job_t *job = context;
    const part_t slice = slice_of(job, number);
    job->sort->prepare(job->sort->context, slice.first, slice.count);
}

/* A key that is the pivot of several buckets would fill the first of them alone. So the slices give
 * it to those in turn. */
static bool passes_pivot_on(const job_t *job, int64_t bucket, size_t slice) {
    int64_t first = bucket, end = bucket + 1;
    while (first > 0 && job->pivots[first - 1] == job->pivots[bucket])
        first--;
    while (end < job->shares && job->pivots[end] == job->pivots[bucket])
        end++;
    return bucket < first + (int64_t)slice % (end - first);
}

static void split_slice(void *context, size_t number) {
    job_t *job = context;
    const part_t slice = slice_of(job, number);
    int64_t *starts = job->starts[number];
    starts[0] = slice.first;
    starts[job->shares] = slice.first + slice.count;
    for (unsigned level = 0; level < job->levels; level++) {
        const int64_t half = job->shares >> (level + 1);
        for (int64_t i = half; i < job->shares; i += 2 * half) {
            const int64_t first = starts[i - half], count = starts[i + half] - first,
                          pivot = job->pivots[i - 1];
            const bool passes = passes_pivot_on(job, i - 1, number);
            uint8_t *dst = keys_at(job, first, level + 1), *src = keys_at(job, first, level);
            starts[i] = first;
            if (passes && pivot == -job->highest - 1)
                memcpy(dst, src, (size_t)count * job->sort->size);
            else
                starts[i] += job->kernels->split(dst, src, count, pivot - passes);
        }
    }
}

static part_t bucket_of(const job_t *job, size_t number) {
    part_t bucket = {0,
                     0,
                     number > 0 ? job->pivots[number - 1] : -job->highest - 1,
                     job->pivots[number],
                     job->levels + 1,
                     job->levels};
    for (int64_t slice = 0; slice < job->shares; slice++) {
        bucket.first += job->starts[slice][number] - job->starts[slice][0];
        bucket.count += job->starts[slice][number + 1] - job->starts[slice][number];
    }
    return bucket;
}

static void collect_bucket(void *context, size_t number) {
    const job_t *job = context;
    int64_t place = bucket_of(job, number).first;
    for (int64_t slice = 0; slice < job->shares; slice++) {
        const int64_t first = job->starts[slice][number],
                      count = job->starts[slice][number + 1] - first;
        memcpy(keys_at(job, place, job->levels + 1), keys_at(job, first, job->levels),
               (size_t)count * job->sort->size);
        place += count;
    }
}

static void sort_bucket(void *context, size_t number) {
    sort_part(context, bucket_of(context, number));
}

static void sort_shared(job_t *job, const part_t *all) {
    parallel_for((size_t)job->shares, prepare_slice, job);
    sample_t sample;
    take_sample(&sample, job->kernels->few, job, all);
    for (int64_t i = 1; i < job->shares; i++)
        job->pivots[i - 1] = sampled(job, &sample, i * job->kernels->few / job->shares);
    job->pivots[job->shares - 1] = job->highest;
    parallel_for((size_t)job->shares, split_slice, job);
    parallel_for((size_t)job->shares, collect_bucket, job);
    parallel_for((size_t)job->shares, sort_bucket, job);
}

static const quicksorter_t *find_kernels(size_t size) {
    const quicksorters_t *kernels = CHOOSE_FAMILY(quicksorters);
    return size == sizeof(int64_t) ? &kernels->of_i64 : &kernels->of_i32;
}

int64_t quicksort_least(size_t size) {
    return find_kernels(size)->least;
}

void quicksort_run(const quicksort_t *sort) {
    job_t job; /* no initialiser: clearing the tables would show in short rows */
    job.sort = sort;
    job.kernels = find_kernels(sort->size);
    job.highest = is_wide(&job) ? INT64_MAX : INT32_MAX;
    const part_t all = {0, sort->count, -job.highest - 1, job.highest, 0, 0};
    const int64_t shares = MIN(MIN(sort->kept / MIN_SHARE, MAX_SHARES), sort->threads);
    if (shares < 2) {
        sort->prepare(sort->context, 0, sort->count);
        sort_part(&job, all);
        return;
    }
    job.levels = log2_floor((uint64_t)shares);
    job.shares = INT64_C(1) << job.levels;
    sort_shared(&job, &all);
}
