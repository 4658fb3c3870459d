/* Sums of a matrix, and lookups of a table's rows: reductions/sum/TYPE/AXES and
 * reductions/gather/TYPE/BOUNDS. */
#include "bench.h"

#include <math.h>

/* A matrix has this many columns, or half as many again and again until it has as many rows. */
enum { MAX_COLUMNS = 16384 };
enum { TABLE_ROW_BYTES = 4096 };
/* Row i of a lookup is the table's i * SCATTER, modulo its rows: a prime, so each is read once. */
enum { SCATTER = 1000003 };

typedef struct {
    devbuf_t *result;
    const devbuf_t *source, *indices;
    int64_t axis; /* negative for all */
    devbuf_bounds_t bounds;
} operands_t;

static devbuf_t *as_matrix(devbuf_t *flat, size_t columns) {
    const int64_t shape[] = {(int64_t)(devbuf_len(flat) / columns), (int64_t)columns};
    devbuf_t *matrix = NULL;
    must(devbuf_reshape(flat, 2, shape, DEVBUF_ROW_MAJOR, &matrix));
    devbuf_release(flat);
    return matrix;
}

static devbuf_t *line_of(const devbuf_t *matrix, int64_t axis, int64_t index) {
    devbuf_t *line = NULL;
    must(devbuf_select(matrix, axis, index, &line));
    return line;
}

/* ---- Sums ---- */

static devbuf_status_t run_sum(void *context) {
    const operands_t *sum = context;
    return devbuf_reduce_into(sum->result, DEVBUF_REDUCE_SUM, sum->source,
                              sum->axis < 0 ? DEVBUF_ALL_AXES : 1, &sum->axis);
}

/* Adds up a buffer of rank 1 here, in f64. */
static double add_up(const devbuf_t *line) {
    const size_t length = devbuf_len(line);
    double *values = NULL, sum = 0;
    DEVBUF_AUTO devbuf_t *wide = NULL;
    must(devbuf_new(devbuf_host(), DEVBUF_F64, length, &wide));
    must(devbuf_cast_into(wide, line));
    must(devbuf_map(wide, DEVBUF_F64, DEVBUF_READ, (void **)&values));
    for (size_t i = 0; i < length; i++)
        sum += values[i];
    return sum;
}

static bool is_close(const devbuf_t *result, size_t rank, int64_t index, double exact,
                     double terms) {
    devbuf_scalar_t actual, expected;
    must(devbuf_get(result, rank, &index, &actual));
    must(devbuf_scalar_cast(DEVBUF_SCALAR(exact), actual.type, &expected));
    must(devbuf_scalar_cast(&actual, DEVBUF_F64, &actual));
    must(devbuf_scalar_cast(&expected, DEVBUF_F64, &expected));
    /* The final rounding, and one of 128 in f32 for each term: the data repeats, so the errors of
     * the partial sums add up and do not cancel. A sum in f16 may be infinite. */
    const double rounding = devbuf_type(result) == DEVBUF_F16 ? 0x1p-10 : 0x1p-20;
    return actual.value.f64 == expected.value.f64 ||
           fabs(actual.value.f64 - exact) <= rounding * fabs(exact) + terms * 128 * 0x1p-24;
}

/* Reading everything back would take longer than the whole benchmark, so the whole sum is compared
 * with that of the rows' sums, which are checked in their own case. */
static bool verify_whole_sum(const operands_t *sum) {
    DEVBUF_AUTO devbuf_t *singles = NULL, *rows = NULL;
    must(devbuf_cast(sum->source, DEVBUF_F32, &singles));
    must(devbuf_reduce(DEVBUF_REDUCE_SUM, singles, 1, (int64_t[]){1}, &rows));
    return is_close(sum->result, 0, 0, add_up(rows), (double)devbuf_len(sum->source));
}

static bool verify_sum(void *context) {
    const operands_t *sum = context;
    must(devbuf_fill(sum->result, DEVBUF_SCALAR(NAN)));
    must(run_sum(context));
    if (sum->axis < 0)
        return verify_whole_sum(sum);
    for (size_t window = 0; window < SAMPLE_WINDOWS; window++) {
        const int64_t index =
            (int64_t)((devbuf_len(sum->result) - 1) * window / (SAMPLE_WINDOWS - 1));
        DEVBUF_AUTO devbuf_t *line = line_of(sum->source, 1 - sum->axis, index);
        if (!is_close(sum->result, 1, index, add_up(line), (double)devbuf_len(line)))
            return false;
    }
    return true;
}

static void measure_sum(bench_t *bench, devbuf_type_t type, const char *name, int64_t axis) {
    if (!bench_select(bench, "sum/%s/%s", devbuf_type_name(type), name))
        return;
    size_t length = bench->bytes / devbuf_type_size(type), columns = MAX_COLUMNS;
    while (columns > 1 && columns * columns > length)
        columns /= 2;
    length -= length % columns;
    DEVBUF_AUTO devbuf_t *source = as_matrix(bench_input(bench, type, 0, length), columns);
    DEVBUF_AUTO devbuf_t *result = NULL;
    must(devbuf_new_nd(bench->device, type, axis >= 0, devbuf_shape(source) + (axis == 0), NULL,
                       &result));
    operands_t sum = {.result = result, .source = source, .axis = axis};
    bench_measure(bench, &(bench_case_t){length, devbuf_bytes(source), &sum, run_sum, verify_sum});
}

/* ---- Gather ---- */

static devbuf_status_t run_gather(void *context) {
    const operands_t *gather = context;
    return devbuf_gather_into(gather->result, gather->source, 0, gather->indices, gather->bounds);
}

static bool verify_gather(void *context) {
    const operands_t *gather = context;
    const int64_t rows = devbuf_shape(gather->source)[0];
    must(devbuf_fill(gather->result, DEVBUF_SCALAR(NAN)));
    must(run_gather(context));
    for (int64_t window = 0; window < SAMPLE_WINDOWS; window++) {
        const int64_t row = (rows - 1) * window / (SAMPLE_WINDOWS - 1);
        DEVBUF_AUTO devbuf_t *source = line_of(gather->source, 0, row * SCATTER % rows);
        DEVBUF_AUTO devbuf_t *result = line_of(gather->result, 0, row);
        samples_t expected;
        samples_read(source, &expected);
        if (!samples_match(result, &expected))
            return false;
    }
    return true;
}

static devbuf_t *scattered_indices(devbuf_device_t *device, int64_t rows) {
    DEVBUF_AUTO devbuf_t *on_host = NULL;
    int64_t *values = NULL;
    must(devbuf_new(devbuf_host(), DEVBUF_I64, (size_t)rows, &on_host));
    must(devbuf_map(on_host, DEVBUF_I64, DEVBUF_WRITE, (void **)&values));
    for (int64_t row = 0; row < rows; row++)
        values[row] = row * SCATTER % rows;
    devbuf_t *indices = NULL;
    must(devbuf_to_device(on_host, device, &indices));
    return indices;
}

static void measure_gather(bench_t *bench, devbuf_type_t type, const char *name,
                           devbuf_bounds_t bounds) {
    const size_t rows = bench->bytes / TABLE_ROW_BYTES;
    if (rows == 0 || !bench_select(bench, "gather/%s/%s", devbuf_type_name(type), name))
        return;
    const size_t columns = TABLE_ROW_BYTES / devbuf_type_size(type), length = rows * columns;
    DEVBUF_AUTO devbuf_t *table = as_matrix(bench_input(bench, type, 0, length), columns);
    DEVBUF_AUTO devbuf_t *result = as_matrix(bench_output(bench, type, 0, length), columns);
    DEVBUF_AUTO devbuf_t *indices = scattered_indices(bench->device, (int64_t)rows);
    operands_t gather = {result, table, indices, 0, bounds};
    bench_measure(bench, &(bench_case_t){length, 2 * devbuf_bytes(table), &gather, run_gather,
                                         verify_gather});
}

void bench_reductions(bench_t *bench) {
    static const devbuf_type_t types[] = {DEVBUF_F32, DEVBUF_F16};
    for (size_t i = 0; i < sizeof types / sizeof *types; i++) {
        measure_sum(bench, types[i], "whole", -1);
        measure_sum(bench, types[i], "rows", 1);
        measure_sum(bench, types[i], "columns", 0);
        measure_gather(bench, types[i], "clamped", DEVBUF_BOUNDS_CLAMP);
        measure_gather(bench, types[i], "checked", DEVBUF_BOUNDS_CHECK);
    }
}
