/* Scans and segments. Elements are widened to 64 bits a stage at a time, so floats are summed in
 * f64. How the work is cut depends on the shape alone, and so the bits do not depend on the
 * threads. */
#include "host/scan.h"

#include "backend/workspace.h"
#include "base/convert.h"
#include "base/error.h"
#include "host/indices.h"
#include "host/kernels/scan.h"
#include "host/kernels/store.h"
#include "host/ranges.h"

#include <stdatomic.h>

/* Fewer strips than this could leave threads idle, so long ones are cut into blocks. That costs a
 * scan a second reading. */
enum { MANY_STRIPS = 16, FEWEST_BLOCKS = 4 };
/* How far ahead of a row's arithmetic its memory is asked for, in elements. */
enum { AHEAD = 2 * TOTALS_WIDTH };
/* Several times the longest segment that uses a window, so that few elements are widened twice. */
enum { WINDOW = 4 * TOTALS_WIDTH };
/* Starting a segment takes as long as this many elements. */
enum { SEGMENT_WORK = 16 };

typedef struct {
    scan_t scan; /* with complex numbers as two columns of their parts */
    devbuf_type_t wide;
    uint64_t identity;
    joiner_t *along, *across;
    int64_t strips; /* of TOTALS_WIDTH columns */
    /* The rows that are being cut into blocks. Each block has a total for each column. */
    int64_t first_row, rows, block_rows;
    uint64_t *block_numbers;
    int64_t *block_exponents;
    int64_t segment; /* that those rows are */
    /* A bit for each group of neighbouring segments, set if one of them is long. */
    _Atomic uint64_t *long_groups;
    int64_t group_length;
} job_t;

static array_t as_parts(array_t array, int64_t parts) {
    return (array_t){array.allocation, array.offset, type_part(array.type), array.len * parts};
}

static job_t plan(const scan_t *scan) {
    const devbuf_type_t type = scan->identity.type;
    const int64_t parts = type_class(type) == CLASS_COMPLEX ? 2 : 1;
    const bool is_float = type_class(type_part(type)) == CLASS_FLOAT;
    job_t job = {*scan, .wide = is_float ? DEVBUF_F64 : reduction_working_type(type)};
    job.scan.result = as_parts(scan->result, parts);
    job.scan.source = as_parts(scan->source, parts);
    job.scan.inner *= parts;
    job.strips = count_ranges(job.scan.inner, TOTALS_WIDTH);
    job.block_rows = RANGE_ELEMENTS / MIN(job.scan.inner, TOTALS_WIDTH);
    job.identity = scalar_convert(&scan->identity, job.wide).value.u64;

    const join_t sum = is_float ? JOIN_FLOAT_SUM : JOIN_INTEGER_SUM;
    const join_t least = is_float                 ? JOIN_FLOAT_MIN
                         : job.wide == DEVBUF_I64 ? JOIN_SIGNED_MIN
                                                  : JOIN_UNSIGNED_MIN;
    const join_t kind = reduction_is_arithmetic(scan->op)
                            ? sum + (scan->op == DEVBUF_REDUCE_PRODUCT)
                            : least + (scan->op == DEVBUF_REDUCE_MAX);
    job.along = CHOOSE_FAMILY(joiners)->along[kind];
    job.across = CHOOSE_FAMILY(joiners)->across[kind];
    return job;
}

static void reset(totals_t *totals, const job_t *job, int64_t width) {
    for (int64_t i = 0; i < width; i++) {
        totals->numbers[i] = job->identity;
        totals->exponents[i] = 0;
    }
}

static void prefetch(array_t array, int64_t start) {
    const int64_t end = MIN(start + TOTALS_WIDTH, array.len),
                  step = CACHE_LINE_BYTES / (int64_t)type_size(array.type);
    for (; start < end; start += step)
        __builtin_prefetch(array_at(array, start));
}

/* Takes `rows` rows of `width` columns, from the element at `start`, into the totals. */
static void run_rows(const job_t *job, totals_t *totals, int64_t start, int64_t rows, int64_t width,
                     bool writes) {
    const scan_t *scan = &job->scan;
    const bool is_along = scan->inner == 1;
    const int64_t step = is_along ? TOTALS_WIDTH : scan->inner, end = start + rows * scan->inner;
    _Alignas(CACHE_LINE_BYTES) uint64_t room[TOTALS_WIDTH], results[TOTALS_WIDTH];
    for (; start < end; start += step) {
        const int64_t count = is_along ? MIN(step, end - start) : width;
        if (is_along && count == step)
            prefetch(scan->source, start + AHEAD);
        if (is_along && count == step && writes)
            prefetch(scan->result, start + AHEAD);
        const uint64_t *values =
            cast_values(room, job->wide, array_at(scan->source, start), scan->source.type, count);
        (is_along ? job->along : job->across)(totals, is_along && !writes ? NULL : results, values,
                                              count, scan->is_exclusive);
        if (writes)
            store_values(array_at(scan->result, start), scan->result.type, results, job->wide,
                         count);
    }
}

static int64_t strip_width(const job_t *job, int64_t item) {
    return MIN(TOTALS_WIDTH, job->scan.inner - item % job->strips * TOTALS_WIDTH);
}

/* Where a strip of a block or of a segment starts among their totals. */
static int64_t block_place(const job_t *job, int64_t item) {
    return item / job->strips * job->scan.inner + item % job->strips * TOTALS_WIDTH;
}

/* ---- Blocks ---- */

static int64_t count_blocks(const job_t *job) {
    return count_ranges(job->rows, job->block_rows);
}

/* For all the rows, and for one block more. */
static devbuf_status_t take_blocks(job_t *job, workspace_t *workspace) {
    const int64_t count = (count_ranges(job->scan.length, job->block_rows) + 1) * job->scan.inner;
    job->block_numbers = array_at_or_null(workspace_take(workspace, DEVBUF_U64, 2 * count), 0);
    TRY(workspace->status);
    job->block_exponents = (int64_t *)job->block_numbers + count;
    return DEVBUF_OK;
}

static void load_block(const job_t *job, totals_t *totals, int64_t item) {
    const size_t bytes = (size_t)strip_width(job, item) * sizeof(uint64_t);
    memcpy(totals->numbers, job->block_numbers + block_place(job, item), bytes);
    memcpy(totals->exponents, job->block_exponents + block_place(job, item), bytes);
}

static void save_block(const job_t *job, const totals_t *totals, int64_t item) {
    const size_t bytes = (size_t)strip_width(job, item) * sizeof(uint64_t);
    memcpy(job->block_numbers + block_place(job, item), totals->numbers, bytes);
    memcpy(job->block_exponents + block_place(job, item), totals->exponents, bytes);
}

static void run_block(const job_t *job, totals_t *totals, int64_t item, bool writes) {
    const int64_t first = item / job->strips * job->block_rows;
    run_rows(job, totals,
             (job->first_row + first) * job->scan.inner + item % job->strips * TOTALS_WIDTH,
             MIN(job->block_rows, job->rows - first), strip_width(job, item), writes);
}

static void total_block(const void *context, int64_t item, int64_t begin, int64_t end) {
    (void)begin, (void)end;
    const job_t *job = context;
    totals_t totals;
    reset(&totals, job, strip_width(job, item));
    run_block(job, &totals, item, false);
    save_block(job, &totals, item);
}

static void scan_block_totals(const void *context, int64_t strip, int64_t begin, int64_t end) {
    (void)begin, (void)end;
    const job_t *job = context;
    const int64_t width = strip_width(job, strip), items = count_blocks(job) * job->strips;
    totals_t totals, own;
    uint64_t unused[TOTALS_WIDTH];
    reset(&totals, job, width);
    for (int64_t item = strip; item < items; item += job->strips) {
        load_block(job, &own, item);
        save_block(job, &totals, item);
        job->across(&totals, unused, own.numbers, width, false);
        for (int64_t i = 0; i < width; i++)
            totals.exponents[i] += own.exponents[i];
    }
    save_block(job, &totals, items + strip);
}

/* Gives each block of these rows the total of those before it, and one more block that of all. */
static void total_blocks(job_t *job, int64_t first_row, int64_t rows) {
    job->first_row = first_row;
    job->rows = rows;
    for_ranges(count_blocks(job) * job->strips, 1, total_block, job);
    for_ranges(job->strips, 1, scan_block_totals, job);
}

/* ---- Scans ---- */

static void scan_strips(const void *context, int64_t number, int64_t begin, int64_t end) {
    (void)number;
    const job_t *job = context;
    const int64_t plane = job->scan.length * job->scan.inner;
    totals_t totals;
    for (int64_t item = begin; item < end; item++) {
        const int64_t width = strip_width(job, item);
        reset(&totals, job, width);
        run_rows(job, &totals, item / job->strips * plane + item % job->strips * TOTALS_WIDTH,
                 job->scan.length, width, true);
    }
}

static void scan_block(const void *context, int64_t item, int64_t begin, int64_t end) {
    (void)begin, (void)end;
    const job_t *job = context;
    totals_t totals;
    load_block(job, &totals, item);
    run_block(job, &totals, item, true);
}

devbuf_status_t host_scan(backend_t *backend, const scan_t *scan) {
    job_t job = plan(scan);
    const int64_t length = scan->length, outer = scan->source.len / length / scan->inner;
    if (outer * job.strips >= MANY_STRIPS || length < FEWEST_BLOCKS * job.block_rows) {
        for_ranges(outer * job.strips, count_ranges(RANGE_ELEMENTS, length * strip_width(&job, 0)),
                   scan_strips, &job);
        return DEVBUF_OK;
    }
    workspace_t workspace = {.backend = backend};
    TRY(take_blocks(&job, &workspace));
    for (int64_t plane = 0; plane < outer; plane++) {
        total_blocks(&job, plane * length, length);
        for_ranges(count_blocks(&job) * job.strips, 1, scan_block, &job);
    }
    return workspace_end(&workspace, DEVBUF_OK);
}

/* ---- Segments ---- */

static int64_t offset_at(const scan_t *scan, int64_t index) {
    const int64_t offset = load_index(array_at(scan->offsets, index), scan->offsets.type);
    return MAX(MIN(offset, scan->length), 0);
}

/* Whether the other threads would have to wait for such a segment. */
static bool is_long(const job_t *job, int64_t rows) {
    return rows >= FEWEST_BLOCKS * job->block_rows &&
           rows / job->strips >= job->scan.length / MANY_STRIPS;
}

static void leave_for_later(const job_t *job, int64_t segment) {
    atomic_fetch_or(job->long_groups, (uint64_t)1 << segment / job->group_length);
}

static void store_totals(const job_t *job, totals_t *totals, int64_t item, int64_t width) {
    const scan_t *scan = &job->scan;
    uint64_t results[TOTALS_WIDTH];
    job->across(totals, results, totals->numbers, width, true); /* only to finish the totals */
    store_values(array_at(scan->result, block_place(job, item)), scan->result.type, results,
                 job->wide, width);
}

static void total_strips(const void *context, int64_t number, int64_t begin, int64_t end) {
    (void)number;
    const job_t *job = context;
    const scan_t *scan = &job->scan;
    totals_t totals;
    for (int64_t item = begin; item < end; item++) {
        const int64_t segment = item / job->strips, column = item % job->strips * TOTALS_WIDTH;
        const int64_t low = offset_at(scan, segment), rows = offset_at(scan, segment + 1) - low;
        if (is_long(job, rows)) {
            leave_for_later(job, segment);
            continue;
        }
        reset(&totals, job, strip_width(job, item));
        run_rows(job, &totals, low * scan->inner + column, rows, strip_width(job, item), false);
        store_totals(job, &totals, item, strip_width(job, item));
    }
}

/* Elements that were widened together, for the short segments that lie among them. */
typedef struct {
    _Alignas(CACHE_LINE_BYTES) uint64_t room[WINDOW];
    const uint64_t *values;
    int64_t low, high;
} window_t;

static const uint64_t *widened(const job_t *job, window_t *window, int64_t low, int64_t high) {
    const array_t source = job->scan.source;
    if (low < window->low || high > window->high) {
        window->low = low;
        window->high = MIN(low + WINDOW, job->scan.length);
        window->values = cast_values(window->room, job->wide, array_at(source, low), source.type,
                                     window->high - low);
    }
    return window->values + (low - window->low);
}

/* The segment that starts after this much work. It rises with that, even if the offsets do not. */
static int64_t find_segment(const scan_t *scan, int64_t work) {
    int64_t first = 0;
    for (int64_t count = scan->offsets.len - 1; count > 0; count /= 2) {
        const int64_t middle = first + count / 2;
        first += offset_at(scan, middle) + middle * SEGMENT_WORK < work ? count - count / 2 : 0;
    }
    return first;
}

/* With one column, neighbouring segments share the casts of their elements and of their totals.
 * The range is one of work, since a few segments may hold most of the elements. */
static void total_column(const void *context, int64_t number, int64_t begin, int64_t end) {
    (void)number;
    const job_t *job = context;
    begin = find_segment(&job->scan, begin);
    end = find_segment(&job->scan, end);
    window_t window;
    window.low = window.high = 0;
    totals_t totals, own;
    for (; begin < end; begin += TOTALS_WIDTH) {
        const int64_t count = MIN(TOTALS_WIDTH, end - begin);
        for (int64_t i = 0, low = offset_at(&job->scan, begin), high; i < count; i++, low = high) {
            high = offset_at(&job->scan, begin + i + 1);
            reset(&own, job, 1);
            if (is_long(job, high - low))
                leave_for_later(job, begin + i); /* and store its total again then */
            else if (high - low > TOTALS_WIDTH)
                run_rows(job, &own, low, high - low, 1, false);
            else if (high > low)
                job->along(&own, NULL, widened(job, &window, low, high), high - low, false);
            totals.numbers[i] = own.numbers[0];
            totals.exponents[i] = own.exponents[0];
        }
        store_totals(job, &totals, begin, count);
    }
}

static void store_long_segment(const void *context, int64_t strip, int64_t begin, int64_t end) {
    (void)begin, (void)end;
    const job_t *job = context;
    totals_t totals;
    load_block(job, &totals, count_blocks(job) * job->strips + strip);
    store_totals(job, &totals, job->segment * job->strips + strip, strip_width(job, strip));
}

static void total_long_segments(job_t *job, int64_t first, int64_t end) {
    for (job->segment = first; job->segment < end; job->segment++) {
        const int64_t low = offset_at(&job->scan, job->segment),
                      rows = offset_at(&job->scan, job->segment + 1) - low;
        if (is_long(job, rows)) {
            total_blocks(job, low, rows);
            for_ranges(job->strips, 1, store_long_segment, job);
        }
    }
}

devbuf_status_t host_segments(backend_t *backend, const scan_t *scan) {
    job_t job = plan(scan);
    const int64_t segments = scan->offsets.len - 1;
    _Atomic uint64_t long_groups = 0;
    job.long_groups = &long_groups;
    job.group_length = count_ranges(segments, 64);
    workspace_t workspace = {.backend = backend};
    if (is_long(&job, scan->length))
        TRY(take_blocks(&job, &workspace));
    const int64_t usual = (scan->length / segments + 1) * strip_width(&job, 0);
    const int64_t share = count_ranges(RANGE_ELEMENTS, usual);
    const int64_t work = scan->length + segments * SEGMENT_WORK;
    if (job.scan.inner == 1)
        for_ranges(work, count_ranges(work, count_ranges(segments, share)), total_column, &job);
    else
        for_ranges(segments * job.strips, share, total_strips, &job);
    for (uint64_t groups = long_groups; groups != 0; groups &= groups - 1) {
        const int64_t first = __builtin_ctzll(groups) * job.group_length;
        total_long_segments(&job, first, MIN(first + job.group_length, segments));
    }
    return workspace_end(&workspace, DEVBUF_OK);
}
