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

/* Fewer rows than this could leave threads idle, so long ones are cut into blocks. That costs a
 * second reading. */
enum { MANY_ROWS = 16, LONG_ROW = 4 * RANGE_ELEMENTS };

typedef struct {
    scan_t scan; /* with complex numbers as two columns of their parts */
    devbuf_type_t wide;
    uint64_t identity;
    joiner_t *along, *across;
    int64_t strips;                      /* of TOTALS_WIDTH columns */
    uint64_t *block_numbers;             /* of the row that is being cut into blocks, */
    int64_t *block_exponents, row_start; /* which starts here */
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

/* Takes `rows` rows of `width` columns, from the element at `start`, into the totals. */
static void run_rows(const job_t *job, totals_t *totals, int64_t start, int64_t rows, int64_t width,
                     bool writes) {
    const scan_t *scan = &job->scan;
    const bool is_along = scan->inner == 1;
    const int64_t step = is_along ? TOTALS_WIDTH : scan->inner, end = start + rows * scan->inner;
    _Alignas(CACHE_LINE_BYTES) uint64_t room[TOTALS_WIDTH], results[TOTALS_WIDTH];
    for (; start < end; start += step) {
        const int64_t count = is_along ? MIN(step, end - start) : width;
        const uint64_t *values =
            cast_values(room, job->wide, array_at(scan->source, start), scan->source.type, count);
        (is_along ? job->along : job->across)(totals, results, values, count, scan->is_exclusive);
        if (writes)
            store_values(array_at(scan->result, start), scan->result.type, results, job->wide,
                         count);
    }
}

static int64_t strip_width(const job_t *job, int64_t item) {
    return MIN(TOTALS_WIDTH, job->scan.inner - item % job->strips * TOTALS_WIDTH);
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

static void total_block(const void *context, int64_t block, int64_t begin, int64_t end) {
    const job_t *job = context;
    totals_t totals;
    reset(&totals, job, 1);
    run_rows(job, &totals, job->row_start + begin, end - begin, 1, false);
    job->block_numbers[block] = totals.numbers[0];
    job->block_exponents[block] = totals.exponents[0];
}

/* Replaces each block's total by that of the blocks before it. */
static void scan_block_totals(const void *context, int64_t number, int64_t begin, int64_t end) {
    (void)number;
    const job_t *job = context;
    totals_t totals;
    reset(&totals, job, 1);
    for (int64_t block = begin; block < end; block++) {
        const uint64_t own = job->block_numbers[block];
        const int64_t exponent = job->block_exponents[block];
        job->block_numbers[block] = totals.numbers[0];
        job->block_exponents[block] = totals.exponents[0];
        job->along(&totals, &(uint64_t){0}, &own, 1, false);
        totals.exponents[0] += exponent;
    }
}

static void scan_block(const void *context, int64_t block, int64_t begin, int64_t end) {
    const job_t *job = context;
    totals_t totals;
    totals.numbers[0] = job->block_numbers[block];
    totals.exponents[0] = job->block_exponents[block];
    run_rows(job, &totals, job->row_start + begin, end - begin, 1, true);
}

devbuf_status_t host_scan(backend_t *backend, const scan_t *scan) {
    job_t job = plan(scan);
    const int64_t length = scan->length, outer = scan->source.len / length / scan->inner;
    if (job.scan.inner > 1 || outer >= MANY_ROWS || length < LONG_ROW) {
        for_ranges(outer * job.strips, count_ranges(RANGE_ELEMENTS, length * strip_width(&job, 0)),
                   scan_strips, &job);
        return DEVBUF_OK;
    }
    const int64_t blocks = count_ranges(length, RANGE_ELEMENTS);
    workspace_t workspace = {.backend = backend};
    job.block_numbers = array_at_or_null(workspace_take(&workspace, DEVBUF_U64, blocks), 0);
    job.block_exponents = array_at_or_null(workspace_take(&workspace, DEVBUF_I64, blocks), 0);
    for (; job.row_start < scan->source.len && workspace.status == DEVBUF_OK;
         job.row_start += length) {
        for_ranges(length, RANGE_ELEMENTS, total_block, &job);
        for_ranges(blocks, blocks, scan_block_totals, &job);
        for_ranges(length, RANGE_ELEMENTS, scan_block, &job);
    }
    return workspace_end(&workspace, workspace.status);
}

/* ---- Segments ---- */

static int64_t offset_at(const scan_t *scan, int64_t index) {
    const int64_t offset = load_index(array_at(scan->offsets, index), scan->offsets.type);
    return MAX(MIN(offset, scan->length), 0);
}

static void total_strips(const void *context, int64_t number, int64_t begin, int64_t end) {
    (void)number;
    const job_t *job = context;
    const scan_t *scan = &job->scan;
    totals_t totals;
    uint64_t results[TOTALS_WIDTH];
    for (int64_t item = begin; item < end; item++) {
        const int64_t segment = item / job->strips, column = item % job->strips * TOTALS_WIDTH;
        const int64_t low = offset_at(scan, segment), width = strip_width(job, item);
        reset(&totals, job, width);
        run_rows(job, &totals, low * scan->inner + column, offset_at(scan, segment + 1) - low,
                 width, false);
        job->across(&totals, results, totals.numbers, width, true); /* only to finish the totals */
        store_values(array_at(scan->result, segment * scan->inner + column), scan->result.type,
                     results, job->wide, width);
    }
}

devbuf_status_t host_segments(backend_t *backend, const scan_t *scan) {
    (void)backend;
    const job_t job = plan(scan);
    const int64_t segments = scan->offsets.len - 1,
                  usual = (scan->length / segments + 1) * strip_width(&job, 0);
    for_ranges(segments * job.strips, count_ranges(RANGE_ELEMENTS, usual), total_strips, &job);
    return DEVBUF_OK;
}
