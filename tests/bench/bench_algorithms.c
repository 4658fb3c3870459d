/* Scans, sorts, lists, counts and random numbers: algorithms/WORK/DATA/SHAPE. Most take a quarter
 * of the usual size. The data does not repeat, since a sort would notice. */
#include "bench.h"

#include <devbuf/compress.h>
#include <devbuf/random.h>
#include <devbuf/scan.h>
#include <devbuf/scatter.h>
#include <devbuf/sort.h>

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { TOP = 50, BINS = 256, LONG_ROW = 131072, CHECKED = 1 << 22 };

typedef struct {
    devbuf_device_t *device;
    const char *data;
    size_t length, columns; /* of the source, or for a scatter the number of places */
    int64_t axis;
    devbuf_scatter_op_t op;
    devbuf_t *source, *other, *result, *indices;
    devbuf_random_t random;
} work_t;

static devbuf_t *matrix_new(const work_t *work, devbuf_type_t type, size_t rows, size_t columns) {
    devbuf_t *b = NULL;
    const int64_t shape[] = {(int64_t)rows, (int64_t)columns};
    must(devbuf_new_nd(work->device, type, rows > 1 ? 2 : 1, shape + (rows <= 1), NULL, &b));
    return b;
}

static devbuf_t *integers_below(work_t *work, size_t rows, size_t columns, int64_t limit) {
    devbuf_t *b = matrix_new(work, DEVBUF_I32, rows, columns);
    const bool is_constant = strcmp(work->data, "constant") == 0;
    must(devbuf_random_uniform(b, &work->random, DEVBUF_SCALAR(0),
                               DEVBUF_SCALAR(is_constant ? 1 : limit)));
    if (strcmp(work->data, "sorted") == 0)
        must(devbuf_sort_into(b, NULL, b, -1, false));
    for (int round = 0; round < 3 && strcmp(work->data, "skewed") == 0; round++) {
        DEVBUF_AUTO devbuf_t *mask = matrix_new(work, DEVBUF_I32, rows, columns);
        must(devbuf_random_bits(mask, &work->random));
        must(devbuf_binary_into(b, DEVBUF_OP_AND, b, mask));
    }
    return b;
}

static devbuf_t *integers_as(work_t *work, devbuf_type_t type, size_t rows, size_t columns,
                             int64_t limit) {
    DEVBUF_AUTO devbuf_t *integers = integers_below(work, rows, columns, limit);
    devbuf_t *b = NULL;
    must(devbuf_cast(integers, type, &b));
    return b;
}

/* The last `count` elements in row-major order, for the caller to free. */
static double *numbers_of(const devbuf_t *b, size_t count) {
    DEVBUF_AUTO devbuf_t *flat = NULL, *end = NULL, *wide = NULL;
    double *numbers = malloc(count * sizeof *numbers);
    must(devbuf_reshape(b, 1, &(int64_t){(int64_t)devbuf_len(b)}, DEVBUF_ROW_MAJOR, &flat));
    must(devbuf_slice(flat, devbuf_len(b) - count, count, &end));
    must(devbuf_wrap(DEVBUF_F64, numbers, count, &wide));
    must(devbuf_cast_into(wide, end));
    return numbers;
}

static double reduced(devbuf_reduce_op_t op, const devbuf_t *b) {
    DEVBUF_AUTO devbuf_t *total = NULL;
    devbuf_scalar_t value;
    must(devbuf_reduce(op, b, DEVBUF_ALL_AXES, NULL, &total));
    must(devbuf_get(total, 0, NULL, &value));
    must(devbuf_scalar_cast(&value, DEVBUF_F64, &value));
    return value.value.f64;
}

static double sum_of(const devbuf_t *b) {
    return reduced(DEVBUF_REDUCE_SUM, b);
}

static bool is_near(double a, double b) {
    return fabs(a - b) <= 1e-3 * fabs(b);
}

static void measure(bench_t *bench, work_t *work, size_t bytes, devbuf_status_t (*run)(void *),
                    bool (*verify)(void *)) {
    bench_measure(bench, &(bench_case_t){work->length, bytes, work, run, verify});
    devbuf_t *const operands[] = {work->source, work->other, work->result, work->indices};
    for (size_t i = 0; i < sizeof operands / sizeof(devbuf_t *); i++)
        devbuf_release(operands[i]);
}

/* ---- Scans ---- */

static devbuf_status_t run_scan(void *context) {
    const work_t *work = context;
    return devbuf_scan_into(work->result, DEVBUF_REDUCE_SUM, work->source, work->axis, false);
}

static bool verify_scan(void *context) {
    const work_t *work = context;
    must(run_scan(context));
    DEVBUF_AUTO devbuf_t *ends = NULL;
    must(
        devbuf_select(work->result, work->axis, devbuf_shape(work->result)[work->axis] - 1, &ends));
    return is_near(sum_of(ends), sum_of(work->source));
}

static void measure_scan(bench_t *bench, work_t work, const char *shape) {
    if (!bench_select(bench, "scan/random/%s", shape))
        return;
    const size_t rows = work.length / work.columns;
    work.length = rows * work.columns;
    work.source = integers_as(&work, DEVBUF_F32, rows, work.columns, 4);
    work.result = matrix_new(&work, DEVBUF_F32, rows, work.columns);
    measure(bench, &work, 8 * work.length, run_scan, verify_scan);
}

/* ---- Sorts ---- */

static devbuf_status_t run_sort(void *context) {
    const work_t *work = context;
    const size_t kept = (size_t)devbuf_shape(work->result)[devbuf_rank(work->result) - 1];
    return devbuf_top_k_into(work->result, work->indices, work->source, -1, kept,
                             kept < work->columns);
}

static bool verify_sort(void *context) {
    const work_t *work = context;
    must(run_sort(context));
    const size_t kept = (size_t)devbuf_shape(work->result)[devbuf_rank(work->result) - 1],
                 count = kept < CHECKED ? kept : CHECKED;
    const bool is_all = kept == work->columns;
    double *numbers = numbers_of(work->result, count);
    bool right = is_all ? sum_of(work->result) == sum_of(work->source)
                        : reduced(DEVBUF_REDUCE_MAX, work->result) ==
                              reduced(DEVBUF_REDUCE_MAX, work->source);
    for (size_t i = 1; i < count; i++)
        right &= is_all ? numbers[i - 1] <= numbers[i] : numbers[i - 1] >= numbers[i];
    free(numbers);
    if (!work->indices)
        return right;
    DEVBUF_AUTO devbuf_t *picked = NULL, *same = NULL;
    must(devbuf_gather_along(work->source, -1, work->indices, DEVBUF_BOUNDS_CHECK, &picked));
    must(devbuf_binary(DEVBUF_OP_EQ, picked, work->result, &same));
    return right && reduced(DEVBUF_REDUCE_ALL, same) == 1;
}

static void measure_sort(bench_t *bench, work_t work, const char *name, const char *shape) {
    if (work.length < work.columns || !bench_select(bench, "%s/%s/%s", name, work.data, shape))
        return;
    const bool is_top = strcmp(name, "top") == 0;
    const size_t rows = work.length / work.columns, kept = is_top ? TOP : work.columns;
    work.length = rows * work.columns;
    work.source =
        integers_as(&work, is_top ? DEVBUF_F32 : DEVBUF_I32, rows, work.columns, INT32_MAX);
    work.result = matrix_new(&work, devbuf_type(work.source), rows, kept);
    work.indices = strcmp(name, "sort") == 0 ? NULL : matrix_new(&work, DEVBUF_I64, rows, kept);
    measure(bench, &work, 4 * work.length, run_sort, verify_sort);
}

/* ---- Lists and counts, each made anew as the peers' are ---- */

static devbuf_status_t run_list(void *context) {
    work_t *work = context;
    devbuf_release(work->result);
    return work->source ? devbuf_compress(work->source, 0, work->other, &work->result)
                        : devbuf_nonzero(work->other, &work->result);
}

static bool verify_list(void *context) {
    const work_t *work = context;
    must(run_list(context));
    double *truths = numbers_of(work->other, BINS), *listed = numbers_of(work->result, BINS / 4);
    double *values = work->source ? numbers_of(work->source, BINS) : NULL;
    bool right = (double)devbuf_len(work->result) == sum_of(work->other);
    for (size_t i = BINS, place = BINS / 4; i-- > 0 && place > 0;)
        if (truths[i] != 0)
            right &= listed[--place] == (values ? values[i] : (double)(work->length - BINS + i));
    free(truths);
    free(listed);
    free(values);
    return right;
}

static void measure_list(bench_t *bench, work_t work, bool has_values) {
    if (!bench_select(bench, "%s/random/half", has_values ? "compress" : "nonzero"))
        return;
    work.other = integers_as(&work, DEVBUF_BOOL, 1, work.length, 2);
    work.source = has_values ? integers_as(&work, DEVBUF_F32, 1, work.length, INT32_MAX) : NULL;
    measure(bench, &work, (has_values ? 7 : 5) * work.length, run_list, verify_list);
}

static devbuf_status_t run_histogram(void *context) {
    work_t *work = context;
    devbuf_release(work->result);
    return devbuf_histogram(work->source, BINS, 0, BINS, &work->result);
}

/* The totals of ones by place say what the sum of the places is. */
static bool agrees_with_places(const work_t *work, const devbuf_t *places) {
    const size_t count = devbuf_len(work->result);
    double *totals = numbers_of(work->result, count), sum = 0, weighted = 0;
    for (size_t i = 0; i < count; i++) {
        sum += totals[i];
        weighted += totals[i] * (double)i;
    }
    free(totals);
    return is_near(sum, (double)work->length) && is_near(weighted, sum_of(places));
}

static bool verify_histogram(void *context) {
    must(run_histogram(context));
    return agrees_with_places(context, ((work_t *)context)->source);
}

static devbuf_status_t run_scatter(void *context) {
    const work_t *work = context;
    return devbuf_scatter(work->result, work->op, 0, work->indices, work->source,
                          DEVBUF_BOUNDS_CLAMP);
}

static bool verify_scatter(void *context) {
    const work_t *work = context;
    must(devbuf_fill(work->result, DEVBUF_SCALAR(0)));
    must(run_scatter(context));
    /* Ones added in turn stop counting at 2^24. */
    return reduced(DEVBUF_REDUCE_MAX, work->result) >= 0x1p24 ||
           agrees_with_places(work, work->indices);
}

static void measure_counts(bench_t *bench, work_t work) {
    if (bench_select(bench, "histogram/%s/%d", work.data, BINS)) {
        work_t counting = work;
        counting.source = integers_below(&work, 1, work.length, BINS);
        measure(bench, &counting, 4 * work.length, run_histogram, verify_histogram);
    }
    for (int variant = 0; variant < 4; variant++) {
        work.op = variant < 2 ? DEVBUF_SCATTER_ADD_ANY_ORDER : DEVBUF_SCATTER_ADD;
        work.columns = variant % 2 ? 1 << 20 : BINS;
        if (!bench_select(bench, "%s/%s/%zu", variant < 2 ? "add_any" : "add", work.data,
                          work.columns))
            continue;
        work.indices = integers_as(&work, DEVBUF_I64, 1, work.length, (int64_t)work.columns);
        work.result = matrix_new(&work, DEVBUF_F32, 1, work.columns);
        must(devbuf_ones(work.device, DEVBUF_F32, work.length, &work.source));
        measure(bench, &work, 12 * work.length, run_scatter, verify_scatter);
    }
}

/* ---- Random numbers ---- */

static devbuf_status_t run_draw(void *context) {
    work_t *work = context;
    return strcmp(work->data, "normal") == 0
               ? devbuf_random_normal(work->result, &work->random, 0.5, 1)
               : devbuf_random_uniform(work->result, &work->random, DEVBUF_SCALAR(0),
                                       DEVBUF_SCALAR(1));
}

static bool verify_draw(void *context) {
    const work_t *work = context;
    must(run_draw(context));
    const double variance = strcmp(work->data, "normal") == 0 ? 1 : 1.0 / 12,
                 slack = 8 / sqrt((double)work->length);
    return fabs(reduced(DEVBUF_REDUCE_MEAN, work->result) - 0.5) < slack &&
           fabs(reduced(DEVBUF_REDUCE_VARIANCE, work->result) - variance) < slack;
}

void bench_algorithms(bench_t *bench) {
    static const char *const kinds[] = {"random", "sorted", "constant", "skewed"};
    static const char *const sizes[] = {"1000", "30000", "1000000"};
    devbuf_device_t *device = bench->device;
    const size_t length = bench->bytes / sizeof(float), quarter = length / 4,
                 side = (size_t)sqrt((double)length);
    measure_scan(bench, (work_t){device, "random", length, .columns = length}, "whole");
    measure_scan(bench, (work_t){device, "random", length, side, .axis = 0}, "columns");
    measure_scan(bench, (work_t){device, "random", length, side, .axis = 1}, "rows");
    for (size_t i = 0; i < sizeof kinds / sizeof *kinds; i++) {
        const work_t work = {device, kinds[i], quarter, .columns = quarter};
        measure_sort(bench, work, "sort", "whole");
        measure_sort(bench, work, "argsort", "whole");
        measure_sort(bench, (work_t){device, kinds[i], quarter, .columns = 1024}, "argsort",
                     "rows");
        measure_sort(bench, (work_t){device, kinds[i], quarter / 2, .columns = LONG_ROW}, "top",
                     "rows");
        measure_counts(bench, work);
    }
    measure_sort(bench, (work_t){device, "random", LONG_ROW, .columns = LONG_ROW}, "top", "whole");
    for (size_t i = 0; i < sizeof sizes / sizeof *sizes; i++) {
        const size_t size = strtoul(sizes[i], NULL, 10);
        measure_scan(bench, (work_t){device, "random", size, .columns = size}, sizes[i]);
        measure_sort(bench, (work_t){device, "random", size, .columns = size}, "argsort", sizes[i]);
    }
    measure_list(bench, (work_t){device, "random", .length = length}, true);
    measure_list(bench, (work_t){device, "random", .length = length}, false);
    for (int is_normal = 0; is_normal < 2; is_normal++) {
        work_t work = {device, is_normal ? "normal" : "uniform", .length = length};
        if (!bench_select(bench, "%s/random/whole", work.data))
            continue;
        work.result = matrix_new(&work, DEVBUF_F32, 1, length);
        measure(bench, &work, 4 * length, run_draw, verify_draw);
    }
}
