/* Each thread counts its share in bins of its own, which are then added up. */
#include "host/histogram.h"

#include "backend/order.h"
#include "backend/workspace.h"
#include "host/kernels/cast.h"
#include "host/kernels/template.h"
#include "host/ranges.h"

enum {
    /* Equal keys wait for each other's store, so neighbours go to different sets of bins: where
     * those fit the first-level cache, and take little time to clear and add up. */
    SETS = 4,
    MAX_BINS_IN_SETS = 1024,
    MIN_KEYS_PER_BIN = 8 * SETS,
};

typedef struct {
    const histogram_t *histogram;
    int64_t *counts, pitch; /* from one set to the next, which shares no cache line with it */
    int64_t ranges, sets;   /* of each range */
} job_t;

/* The last bin whose edge is not above the key; or -1. */
static int64_t search_bin(const uint64_t *edges, int64_t bins, uint64_t key) {
    int64_t count = 0;
    for (; bins > 0; bins /= 2)
        count += edges[count + bins / 2] <= key ? bins - bins / 2 : 0;
    return count - 1;
}

/* Bins of one integer each. The last also takes the keys beyond it, up to `span`. */
typedef struct {
    uint64_t sign, first_key, bins, span;
    int64_t last;
} direct_t;

TEMPLATE void count_directly(int64_t *counts, const direct_t *direct, uint64_t bits) {
    const uint64_t bin = (bits ^ direct->sign) - direct->first_key;
    if (__builtin_expect(bin < direct->bins, true))
        counts[bin]++;
    else if (bin <= direct->span)
        counts[direct->last]++;
}

/* `values` is NULL where there are no edges. */
TEMPLATE void count_stage(size_t size, int64_t *counts, const job_t *job, const void *elements,
                          const double *values, int64_t length) {
    const histogram_t *histogram = job->histogram;
    const int64_t apart = job->sets > 1 ? job->pitch : 0;
    const order_t order = order_of(histogram->source.type, false);
    const uint64_t *edges = array_at_or_null(histogram->edges, 0), first_key = histogram->first_key,
                   last_key = histogram->last_key;
    const int64_t last = histogram->counts.len - 1;
    const double low = histogram->low, scale = histogram->scale, limit = (double)last;
    const direct_t direct = {order.sign, first_key, MIN(last_key - first_key, (uint64_t)last) + 1,
                             last_key - first_key, last};
    const int64_t direct_length = values || last_key < first_key ? 0 : length;
    const int64_t grouped = direct_length & -SETS;
    for (int64_t i = 0; i < grouped; i += SETS) {
#pragma GCC unroll 4
        for (int64_t set = 0; set < SETS; set++)
            count_directly(counts + set * apart, &direct, load_bits(elements, i + set, size));
    }
    for (int64_t i = grouped; i < direct_length; i++)
        count_directly(counts, &direct, load_bits(elements, i, size));
    for (int64_t i = 0; values && i < length; i++) {
        const uint64_t key = order_key(&order, load_bits(elements, i, size));
        if (key < first_key || key > last_key)
            continue;
        /* Without a branch, which data near the first bin would make hard to predict. */
        const double guess = (values[i] - low) * scale;
        int64_t bin = (int64_t)f64_from_bits(f64_to_bits(MIN(guess, limit)) & mask_64(guess > 0));
        if (key < edges[bin] || (bin < last && key >= edges[bin + 1]))
            bin = search_bin(edges, last + 1, key);
        counts[bin]++;
    }
}

static void count_range(const void *context, int64_t range, int64_t begin, int64_t end) {
    const job_t *job = context;
    const histogram_t *histogram = job->histogram;
    const int64_t own = job->sets * job->pitch;
    int64_t *counts = memset(job->counts + range * own, 0, (size_t)own * sizeof *counts);
    double room[STAGE_LENGTH];
    for (; begin < end; begin += STAGE_LENGTH) {
        const int64_t length = MIN(STAGE_LENGTH, end - begin);
        const void *elements = array_at(histogram->source, begin);
        const double *values =
            !histogram->edges.allocation
                ? NULL
                : cast_values(room, DEVBUF_F64, elements, histogram->source.type, length);
        switch (type_size(histogram->source.type)) {
        case 1: count_stage(1, counts, job, elements, values, length); break;
        case 2: count_stage(2, counts, job, elements, values, length); break;
        case 4: count_stage(4, counts, job, elements, values, length); break;
        default: count_stage(8, counts, job, elements, values, length);
        }
    }
}

static void add_up(const void *context, int64_t number, int64_t begin, int64_t end) {
    (void)number;
    const job_t *job = context;
    int64_t *totals = array_at(job->histogram->counts, 0);
    for (int64_t set = 0; set < job->ranges * job->sets; set++) {
        const int64_t *counts = job->counts + set * job->pitch;
        for (int64_t bin = begin; bin < end; bin++)
            totals[bin] += counts[bin];
    }
}

devbuf_status_t host_histogram(backend_t *backend, const histogram_t *histogram) {
    const int64_t len = histogram->source.len, bins = histogram->counts.len;
    const int64_t length = range_per_thread(len, MAX(RANGE_ELEMENTS, bins)),
                  ranges = count_ranges(len, length);
    const bool has_sets = !histogram->edges.allocation && bins <= MAX_BINS_IN_SETS &&
                          MIN(len, length) >= MIN_KEYS_PER_BIN * bins;
    const int64_t line = CACHE_LINE_BYTES / sizeof(int64_t);
    /* An odd number of lines keeps a bin's sets from looking alike to the core's store buffer. */
    job_t job = {histogram, .pitch = (count_ranges(bins, line) | has_sets) * line, .ranges = ranges,
                 .sets = has_sets ? SETS : 1};
    workspace_t workspace = {.backend = backend};
    job.counts =
        array_at_or_null(workspace_take(&workspace, DEVBUF_I64, ranges * job.sets * job.pitch), 0);
    if (!job.counts)
        return workspace.status;
    for_ranges(len, length, count_range, &job);
    for_ranges(bins, count_ranges(RANGE_ELEMENTS, ranges), add_up, &job);
    return workspace_end(&workspace, DEVBUF_OK);
}
