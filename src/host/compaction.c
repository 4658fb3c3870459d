/* Two passes over ranges: one counts the chosen positions, and one lists what is at them. */
#include "host/compaction.h"

#include "backend/order.h"
#include "backend/workspace.h"
#include "base/error.h"
#include "host/kernels/template.h"
#include "host/ranges.h"

enum { STAGE = 1024, RANGE_LENGTH = 4 * RANGE_ELEMENTS };

typedef struct {
    const compaction_t *compaction;
    int64_t *places; /* for each range: first its count */
} job_t;

/* Lists the chosen positions of a stage, counted from its start. Nothing branches on the data. */
static int64_t choose(uint16_t *chosen, const compaction_t *compaction, int64_t begin,
                      int64_t length) {
    const uint8_t *elements = array_at(compaction->chooser, begin);
    int64_t count = 0;
    if (!compaction->finds_runs) {
        for (int64_t i = 0; i < length; i++) {
            chosen[count] = (uint16_t)i;
            count += elements[i] != 0;
        }
        return count;
    }
    const order_t order = order_of(compaction->chooser.type, false);
    uint64_t before =
        begin > 0 ? order_key_at(&order, elements, -1) : ~order_key_at(&order, elements, 0);
    for (int64_t i = 0; i < length; i++) {
        const uint64_t key = order_key_at(&order, elements, i);
        chosen[count] = (uint16_t)i;
        count += key != before;
        before = key;
    }
    return count;
}

/* Eight at a time: each byte that is not zero gets its top bit set, and a product adds those. */
static int64_t count_true(const uint8_t *bools, int64_t length) {
    const uint64_t ones = UINT64_MAX / UINT8_MAX, low_bits = 0x7F * ones;
    int64_t count = 0, i = 0;
    for (uint64_t word; i + 8 <= length; i += 8) {
        memcpy(&word, bools + i, sizeof word);
        count += (int64_t)(((((word & low_bits) + low_bits) | word) >> 7 & ones) * ones >> 56);
    }
    for (; i < length; i++)
        count += bools[i] != 0;
    return count;
}

static void count_range(const void *context, int64_t range, int64_t begin, int64_t end) {
    const job_t *job = context;
    const compaction_t *compaction = job->compaction;
    uint16_t chosen[STAGE];
    int64_t count =
        compaction->finds_runs ? 0 : count_true(array_at(compaction->chooser, begin), end - begin);
    for (; compaction->finds_runs && begin < end; begin += STAGE)
        count += choose(chosen, compaction, begin, MIN(STAGE, end - begin));
    job->places[range] = count;
}

TEMPLATE void pick(size_t size, uint8_t *to, const uint8_t *from, const uint16_t *chosen,
                   int64_t count) {
    for (int64_t i = 0; i < count; i++)
        memcpy(to + (size_t)i * size, from + chosen[i] * size, size);
}

static void list_values(const compaction_t *compaction, int64_t place, int64_t begin,
                        const uint16_t *chosen, int64_t count) {
    uint8_t *to = array_at(compaction->result, place);
    const uint8_t *from = array_at(compaction->values, begin);
    switch (type_size(compaction->values.type)) {
    case 1: pick(1, to, from, chosen, count); break;
    case 2: pick(2, to, from, chosen, count); break;
    case 4: pick(4, to, from, chosen, count); break;
    case 8: pick(8, to, from, chosen, count); break;
    default: pick(16, to, from, chosen, count);
    }
}

static void list_coordinates(const compaction_t *compaction, int64_t place, int64_t begin,
                             const uint16_t *chosen, int64_t count) {
    const size_t rank = compaction->rank;
    int64_t *to = array_at(compaction->result, place * (int64_t)rank);
    for (int64_t i = 0; i < count; i++, to += rank) {
        int64_t position = begin + chosen[i];
        for (size_t axis = rank - 1; axis > 0; position /= compaction->shape[axis--])
            to[axis] = position % compaction->shape[axis];
        to[0] = position;
    }
}

static void list_range(const void *context, int64_t range, int64_t begin, int64_t end) {
    const job_t *job = context;
    const compaction_t *compaction = job->compaction;
    const bool has_values = compaction->values.allocation;
    const int64_t room = compaction->result.len / (has_values ? 1 : (int64_t)compaction->rank);
    uint16_t chosen[STAGE] = {0};
    for (int64_t place = job->places[range]; begin < end && place < room; begin += STAGE) {
        const int64_t count = choose(chosen, compaction, begin, MIN(STAGE, end - begin));
        (has_values ? list_values : list_coordinates)(compaction, place, begin, chosen,
                                                      MIN(count, room - place));
        place += count;
    }
}

devbuf_status_t host_compact(backend_t *backend, const compaction_t *compaction) {
    const int64_t len = compaction->chooser.len, ranges = count_ranges(len, RANGE_LENGTH);
    workspace_t workspace = {.backend = backend};
    const job_t job = {compaction,
                       array_at_or_null(workspace_take(&workspace, DEVBUF_I64, ranges), 0)};
    if (!job.places)
        return workspace.status;
    for_ranges(len, RANGE_LENGTH, count_range, &job);
    int64_t total = 0;
    for (int64_t range = 0; range < ranges; range++) {
        total += job.places[range];
        job.places[range] = total - job.places[range];
    }
    if (compaction->result.allocation)
        for_ranges(len, RANGE_LENGTH, list_range, &job);
    if (compaction->count.allocation)
        *(int64_t *)array_at(compaction->count, 0) = total;
    return workspace_end(&workspace, DEVBUF_OK);
}
