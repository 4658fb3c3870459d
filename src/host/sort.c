/* A radix sort, from the lowest byte of the keys up. Many rows are shared among the threads whole;
 * of a few long ones, each pass is. Short rows go through a network instead, several at a time, and
 * wide keys through a quicksort where the CPU level has one. */
#include "host/sort.h"

#include "backend/workspace.h"
#include "host/kernels/order.h"
#include "host/kernels/template.h"
#include "host/quicksort.h"
#include "host/ranges.h"

#include <stdatomic.h>
#include <stdlib.h>

enum {
    DIGITS = 256,
    STAGE = 1024,
    SHORT_ROW = 32, /* up to here, insertion beats going through the counts of every digit */
    /* Doubled for each byte of the keys, the longest row that a network sorts sooner. */
    NETWORK_LENGTH = 128,
    MIN_QUICK_ROW = 8,
    /* With positions, a quicksort of a longer row has left the cache, and makes more passes. */
    MAX_QUICK_ENTRIES = 1 << 17,
    /* A shared quicksort waits for its largest bucket, so threads gain about half as much. */
    SHARED_QUICK_LOSS = 2,
    /* A shared radix sort overtakes it with more threads, or where its buckets leave the caches. */
    MAX_QUICK_SHARERS = 32,
    MAX_SHARED_QUICK_ROW = 1 << 22,
};

/* Elements with their positions. Those are NULL where they are not wanted or, in a pass's source,
 * where each element is still at its own. */
typedef struct {
    uint8_t *values;
    int64_t *positions;
} entries_t;

typedef struct {
    const order_t *order;
    size_t digit;
    entries_t from, to;
    int64_t (*places)[DIGITS]; /* for each piece: first its counts */
} pass_t;

/* ---- One pass ---- */

static void find_digits(uint8_t *digits, const pass_t *pass, int64_t begin, int64_t count) {
    const int64_t size = (int64_t)pass->order->size;
    CHOOSE_FAMILY(keyers)->digits[size_order(size)](digits, pass->from.values + begin * size, count,
                                                    pass->order, pass->digit);
}

/* In two tables, so that a run of one digit does not wait on a single counter. */
static void count_piece(const void *context, int64_t piece, int64_t begin, int64_t end) {
    const pass_t *pass = context;
    int64_t *counts = memset(pass->places[piece], 0, sizeof *pass->places), odd[DIGITS] = {0};
    uint8_t digits[STAGE];
    for (; begin < end; begin += STAGE) {
        const int64_t count = MIN(STAGE, end - begin);
        find_digits(digits, pass, begin, count);
        for (int64_t i = 0; i + 1 < count; i += 2) {
            counts[digits[i]]++;
            odd[digits[i + 1]]++;
        }
        counts[digits[count - 1]] += count % 2;
    }
    for (size_t digit = 0; digit < DIGITS; digit++)
        counts[digit] += odd[digit];
}

/* False if every element has the same digit. */
static bool place_pieces(const pass_t *pass, int64_t pieces, int64_t length) {
    bool differs = true;
    for (int64_t digit = 0, place = 0; digit < DIGITS; digit++) {
        const int64_t first = place;
        for (int64_t piece = 0; piece < pieces; piece++) {
            const int64_t count = pass->places[piece][digit];
            pass->places[piece][digit] = place;
            place += count;
        }
        differs &= place - first < length;
    }
    return differs;
}

/* A long row's places lie in hundreds of streams, too many for a processor to fetch ahead unasked.
 */
TEMPLATE void move_stage(size_t size, entries_t to, entries_t from, int64_t *places,
                         const uint8_t *digits, int64_t begin, int64_t count) {
    for (int64_t i = 0; i < count; i++) {
        const int64_t place = places[digits[i]]++;
        store_bits(to.values, place, size, load_bits(from.values, begin + i, size));
        __builtin_prefetch(to.values + place * (int64_t)size + CACHE_LINE_BYTES, 1);
        if (to.positions) {
            to.positions[place] = from.positions ? from.positions[begin + i] : begin + i;
            __builtin_prefetch((uint8_t *)&to.positions[place] + CACHE_LINE_BYTES, 1);
        }
    }
}

static void move_piece(const void *context, int64_t piece, int64_t begin, int64_t end) {
    const pass_t *pass = context;
    int64_t *places = pass->places[piece];
    uint8_t digits[STAGE];
    for (; begin < end; begin += STAGE) {
        const int64_t count = MIN(STAGE, end - begin);
        find_digits(digits, pass, begin, count);
        switch (pass->order->size) {
        case 1: move_stage(1, pass->to, pass->from, places, digits, begin, count); break;
        case 2: move_stage(2, pass->to, pass->from, places, digits, begin, count); break;
        case 4: move_stage(4, pass->to, pass->from, places, digits, begin, count); break;
        default: move_stage(8, pass->to, pass->from, places, digits, begin, count);
        }
    }
}

/* ---- One row ---- */

typedef struct {
    const sort_t *sort;
    order_t order;
    int64_t room, piece_length; /* the most entries of a row, and of a thread's share of a pass */
    array_t values, positions,
        places;          /* for each range of rows: two rooms, and each piece's places */
    array_t entries;     /* for each range, a network's; none if the rows do not suit one */
    size_t quick_size;   /* of the integers that a quicksort gets; 0 if it does not suit the rows */
    int64_t row_threads; /* that it has for each row */
} job_t;

static void sort_by_insertion(const order_t *order, entries_t to, entries_t from, int64_t count) {
    uint64_t keys[SHORT_ROW];
    int64_t sources[SHORT_ROW];
    for (int64_t i = 0; i < count; i++) {
        const uint64_t key = order_key_at(order, from.values, i);
        int64_t at = i;
        for (; at > 0 && keys[at - 1] > key; at--) {
            keys[at] = keys[at - 1];
            sources[at] = sources[at - 1];
        }
        keys[at] = key;
        sources[at] = i;
    }
    for (int64_t i = 0; i < count; i++) {
        store_bits(to.values, i, order->size, load_bits(from.values, sources[i], order->size));
        if (to.positions)
            to.positions[i] = from.positions ? from.positions[sources[i]] : sources[i];
    }
}

/* Ends in `last` or, where that has no values, in a room; and says where. */
static entries_t sort_entries(const job_t *job, pass_t pass, int64_t count,
                              const entries_t rooms[2], entries_t last) {
    for (; pass.digit < job->order.size; pass.digit++) {
        const bool is_last = count <= SHORT_ROW || pass.digit + 1 == job->order.size;
        const entries_t room = rooms[pass.from.values == rooms[0].values];
        pass.to = is_last && last.values ? last : room;
        if (count <= SHORT_ROW) {
            sort_by_insertion(&job->order, pass.to, pass.from, count);
            break;
        }
        for_ranges(count, job->piece_length, count_piece, &pass);
        if (place_pieces(&pass, count_ranges(count, job->piece_length), count) || is_last) {
            for_ranges(count, job->piece_length, move_piece, &pass);
            pass.from = pass.to;
        }
    }
    return pass.to;
}

static int compare_numbers(const void *a, const void *b) {
    return (*(const int64_t *)a > *(const int64_t *)b) -
           (*(const int64_t *)a < *(const int64_t *)b);
}

/* Puts a row's chosen runs in the first of two rooms, in their own order, and counts their
 * elements. */
static int64_t collect_runs(const job_t *job, int64_t row, int64_t room) {
    const sort_t *sort = job->sort;
    int64_t *positions = array_at(job->positions, room);
    const size_t size = type_size(sort->source.type);
    int64_t *runs = memcpy(positions + job->room, array_at(sort->runs, row * sort->kept),
                           (size_t)sort->kept * sizeof *runs);
    qsort(runs, (size_t)sort->kept, sizeof *runs, compare_numbers);
    const void *elements = array_at(sort->source, row * sort->length);
    int64_t count = 0;
    for (const int64_t *run = runs; run < runs + sort->kept; run++) {
        for (int64_t at = *run * sort->run_length;
             at < MIN((*run + 1) * sort->run_length, sort->length); at++) {
            store_bits(array_at(job->values, room), count, size, load_bits(elements, at, size));
            positions[count++] = at;
        }
    }
    return count;
}

TEMPLATE void take_element(size_t size, entries_t to, int64_t place, const void *row,
                           int64_t position) {
    if (to.values)
        store_bits(to.values, place, size, load_bits(row, position, size));
    if (to.positions)
        to.positions[place] = position;
}

TEMPLATE void take_entries(size_t size, entries_t to, const void *row, const uint64_t *entries,
                           int64_t count) {
    for (int64_t i = 0; i < count; i++)
        take_element(size, to, i, row,
                     (int64_t)(entries[i * NETWORK_ROWS] % (1U << NETWORK_POSITION_BITS)));
}

static entries_t results_of(const sort_t *sort, int64_t row) {
    return (entries_t){array_at_or_null(sort->values, row * sort->kept),
                       array_at_or_null(sort->positions, row * sort->kept)};
}

static void sort_by_network(const job_t *job, int64_t range, int64_t first) {
    const sort_t *sort = job->sort;
    uint64_t *entries = array_at(job->entries, range * NETWORK_ROWS * sort->length);
    CHOOSE_FAMILY(keyers)->network[size_order((int64_t)job->order.size)](
        entries, array_at(sort->source, first * sort->length), sort->length, &job->order);
    for (int64_t row = first; row < first + NETWORK_ROWS; row++, entries++) {
        const void *values = array_at(sort->source, row * sort->length);
        switch (job->order.size) {
        case 1: take_entries(1, results_of(sort, row), values, entries, sort->kept); break;
        case 2: take_entries(2, results_of(sort, row), values, entries, sort->kept); break;
        default: take_entries(4, results_of(sort, row), values, entries, sort->kept);
        }
    }
}

/* ---- One row, by quicksort ---- */

typedef struct {
    const order_t *order;
    entries_t from, results;
    const uint8_t *row;
    uint8_t *keys;
    atomic_bool loses_bits;
} quick_row_t;

static void prepare_keys(void *context, int64_t first, int64_t count) {
    quick_row_t *quick = context;
    const int64_t size = (int64_t)quick->order->size;
    if (!CHOOSE_FAMILY(keyers)->to_keys[size_order(size)](
            quick->keys + first * size, quick->row + first * size, count, quick->order))
        atomic_store(&quick->loses_bits, true);
}

static void deliver_keys(void *context, int64_t first, int64_t count) {
    const quick_row_t *quick = context;
    const int64_t size = (int64_t)quick->order->size;
    CHOOSE_FAMILY(keyers)->from_keys[size_order(size)](
        quick->results.values + first * size, quick->keys + first * size, count, quick->order);
}

static void prepare_entries(void *context, int64_t first, int64_t count) {
    const quick_row_t *quick = context;
    CHOOSE_FAMILY(keyers)->to_entries(
        (int64_t *)quick->keys + first, quick->from.positions ? -1 : first,
        (const uint32_t *)quick->from.values + first, count, quick->order);
}

static void deliver_entries(void *context, int64_t first, int64_t count) {
    const quick_row_t *quick = context;
    const entries_t results = quick->results;
    const int64_t *entries = (const int64_t *)quick->keys;
    for (int64_t i = first; i < first + count; i++)
        take_element(sizeof(uint32_t), results, i, quick->row, entries[i] & UINT32_MAX);
}

/* Zeros have one key and NaNs another, so their places take them from the row again. */
static void restore_bits(const job_t *job, const quick_row_t *quick, int64_t count) {
    const order_t *order = &job->order;
    int64_t places[2] = {-1, -1}; /* of the next zero, and the next NaN */
    for (int64_t i = 0; i < count; i++) {
        const uint64_t bits = load_bits(quick->row, i, order->size),
                       size = bits & ~order->float_sign;
        if (size - 1 < order->highest)
            continue;
        int64_t *place = &places[size != 0];
        if (*place < 0)
            CHOOSE_FAMILY(keyers)->search[size_order((int64_t)order->size)](
                place, quick->row + i * (int64_t)order->size, 1, quick->results.values,
                job->sort->kept, order, false);
        if (*place < job->sort->kept)
            store_bits(quick->results.values, (*place)++, order->size, bits);
    }
}

/* Sorts the keys alone or, where there are positions, with one below each, which makes it stable.
 * Those of `from` can only be in the first room. */
static void sort_quickly(const job_t *job, int64_t row, entries_t from, int64_t count,
                         const entries_t rooms[2]) {
    const sort_t *sort = job->sort;
    const bool is_paired = rooms[0].positions;
    const entries_t results = results_of(sort, row);
    /* Where the results have room for all keys, sorting them there takes less of the cache. */
    uint8_t *keys = is_paired             ? (uint8_t *)rooms[0].positions
                    : count == sort->kept ? results.values
                                          : rooms[0].values;
    quick_row_t quick = {&job->order, from, results, array_at(sort->source, row * sort->length),
                         keys,        false};
    quicksort_run(&(quicksort_t){
        quick.keys, is_paired ? (uint8_t *)rooms[1].positions : rooms[1].values, job->quick_size,
        count, sort->kept, job->row_threads, is_paired ? prepare_entries : prepare_keys,
        is_paired ? deliver_entries : deliver_keys, &quick});
    if (atomic_load(&quick.loses_bits))
        restore_bits(job, &quick, count);
}

/* ---- All rows ---- */

static void sort_rows(const void *context, int64_t range, int64_t begin, int64_t end) {
    const job_t *job = context;
    const sort_t *sort = job->sort;
    const int64_t first = 2 * range * job->room, second = first + job->room;
    const entries_t rooms[] = {
        {array_at(job->values, first), array_at_or_null(job->positions, first)},
        {array_at(job->values, second), array_at_or_null(job->positions, second)}};
    pass_t pass = {&job->order,
                   .places = array_at(job->places,
                                      range * count_ranges(job->room, job->piece_length) * DIGITS)};
    for (; job->entries.allocation && begin + NETWORK_ROWS <= end; begin += NETWORK_ROWS)
        sort_by_network(job, range, begin);
    for (int64_t row = begin; row < end; row++) {
        const entries_t results = results_of(sort, row);
        const int64_t count = sort->runs.allocation ? collect_runs(job, row, first) : sort->length;
        pass.from = sort->runs.allocation
                        ? rooms[0]
                        : (entries_t){array_at(sort->source, row * sort->length), NULL};
        if (job->quick_size > 0) {
            sort_quickly(job, row, pass.from, count, rooms);
            continue;
        }
        const entries_t sorted =
            sort_entries(job, pass, count, rooms, count == sort->kept ? results : (entries_t){0});
        if (results.values && sorted.values != results.values)
            parallel_copy(results.values, sorted.values, (size_t)sort->kept * job->order.size);
        if (results.positions && sorted.positions != results.positions)
            parallel_copy(results.positions, sorted.positions,
                          (size_t)sort->kept * sizeof(int64_t));
    }
}

static size_t choose_quick_size(const job_t *job, bool has_positions) {
    const size_t size = job->order.size;
    if (quicksort_least(sizeof(int32_t)) == 0 || job->room < MIN_QUICK_ROW)
        return 0;
    if (!has_positions)
        return size >= sizeof(int32_t) ? size : 0;
    const bool suits = size == sizeof(int32_t) && job->room <= MAX_QUICK_ENTRIES &&
                       job->sort->length <= UINT32_MAX;
    return suits ? sizeof(int64_t) : 0;
}

static bool network_suits(const job_t *job) {
    const int64_t longest =
        job->quick_size > 0 ? quicksort_least(job->quick_size) : NETWORK_LENGTH << job->order.size;
    return job->order.size < sizeof(uint64_t) && job->sort->length <= longest &&
           !job->sort->runs.allocation;
}

devbuf_status_t host_sort(backend_t *backend, const sort_t *sort) {
    const int64_t rows = sort->source.len / sort->length;
    const bool has_positions = sort->positions.allocation || sort->runs.allocation;
    job_t job = {sort, order_of(sort->source.type, sort->is_descending),
                 .room = sort->runs.allocation ? sort->kept * sort->run_length : sort->length};
    /* A row takes long enough to be worth a thread at a fraction of the usual size. */
    int64_t range_rows = range_per_thread(rows, RANGE_ELEMENTS / 8 / job.room);
    job.piece_length = job.room;
    job.quick_size = choose_quick_size(&job, has_positions);
    const int64_t sharers = MIN((int64_t)parallel_threads(), job.room / RANGE_ELEMENTS);
    if (sharers > rows * (job.quick_size > 0 ? SHARED_QUICK_LOSS : 1)) {
        job.piece_length = range_per_thread(job.room, RANGE_ELEMENTS);
        if (sharers > MAX_QUICK_SHARERS || job.room > MAX_SHARED_QUICK_ROW)
            job.quick_size = 0;
        range_rows = rows;
    }
    const int64_t ranges = count_ranges(rows, range_rows), rooms = 2 * ranges * job.room;
    job.row_threads = ranges == 1 ? (int64_t)parallel_threads() : 1;
    workspace_t workspace = {.backend = backend};
    job.values = workspace_take(&workspace, sort->source.type, rooms);
    job.positions = workspace_take(&workspace, DEVBUF_I64, has_positions ? rooms : 0);
    job.places = workspace_take(&workspace, DEVBUF_I64,
                                ranges * count_ranges(job.room, job.piece_length) * DIGITS);
    if (network_suits(&job) && MIN(rows, range_rows) >= NETWORK_ROWS)
        job.entries = workspace_take(&workspace, DEVBUF_U64, ranges * NETWORK_ROWS * sort->length);
    if (workspace.status == DEVBUF_OK)
        for_ranges(rows, range_rows, sort_rows, &job);
    return workspace_end(&workspace, workspace.status);
}

int64_t host_sort_capacity(const backend_t *backend, devbuf_type_t type) {
    (void)backend;
    (void)type;
    return INT64_MAX;
}

/* ---- Leaders and searches ---- */

static void find_leaders(const void *context, int64_t range, int64_t begin, int64_t end) {
    (void)range;
    const leaders_t *job = context;
    const order_t order = order_of(job->source.type, job->is_descending);
    const int64_t row_runs = count_ranges(job->length, job->run_length);
    for (int64_t whole; begin < end; begin += MAX(whole, 1)) {
        const int64_t first = begin % row_runs * job->run_length, left = job->length - first;
        const void *run = array_at(job->source, begin / row_runs * job->length + first);
        whole = job->run_length == LONGEST_RUN ? MIN(left / LONGEST_RUN, end - begin) : 0;
        CHOOSE_FAMILY(keyers)->leaders[size_order((int64_t)order.size)](
            array_at(job->leaders, begin), run, whole, &order);
        if (whole > 0)
            continue;
        uint64_t least = order.mask;
        for (int64_t i = 0; i < MIN(left, job->run_length); i++)
            least = MIN(least, order_key_at(&order, run, i));
        store_bits(array_at(job->leaders, begin), 0, order.size, order_bits(&order, least));
    }
}

devbuf_status_t host_leaders(backend_t *backend, const leaders_t *leaders) {
    (void)backend;
    for_ranges(leaders->leaders.len, 2 * RANGE_ELEMENTS / leaders->run_length, find_leaders,
               leaders);
    return DEVBUF_OK;
}

static void search_range(const void *context, int64_t range, int64_t begin, int64_t end) {
    (void)range;
    const search_t *search = context;
    const order_t order = order_of(search->values.type, false);
    const void *sorted = search->sorted.len > 0 ? array_at(search->sorted, 0) : NULL;
    for (; begin < end; begin += SEARCHED_TOGETHER)
        CHOOSE_FAMILY(keyers)->search[size_order((int64_t)order.size)](
            array_at(search->positions, begin), array_at(search->values, begin),
            MIN(SEARCHED_TOGETHER, end - begin), sorted, search->sorted.len, &order,
            search->is_right);
}

devbuf_status_t host_search(backend_t *backend, const search_t *search) {
    (void)backend;
    for_ranges(search->values.len, RANGE_ELEMENTS / 16, search_range, search);
    return DEVBUF_OK;
}
