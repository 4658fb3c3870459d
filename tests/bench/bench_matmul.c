/* Matrix products. A case's name has its types, whether a and b are transposed, and its batch,
 * rows, inner extent and columns. */
#define _GNU_SOURCE
#include "bench.h"

#include <devbuf/products.h>

#include <math.h>
#include <stdlib.h>
#include <time.h>

enum { BATCH, ROWS, INNER, COLUMNS, SIDES };
enum { BLAS_POLLING_NANOSECONDS = 500000000 };

typedef struct {
    const char *group;
    devbuf_type_t a, b;
    const char *layout;
    int64_t sides[SIDES]; /* where the operands have FULL_BYTES */
    bool is_for_host;
} shape_t;

#define F16 DEVBUF_F16, DEVBUF_F16
#define F32 DEVBUF_F32, DEVBUF_F32
static const shape_t SHAPES[] = {
    {"square", F32, "nn", {1, 8192, 8192, 8192}, true},
    {"square", F32, "nt", {1, 8192, 8192, 8192}, true},
    {"even", F32, "nn", {1, 1024, 1024, 1024}, true},
    {"odd", F32, "nn", {1, 1000, 1000, 1000}, false},
    {"even", F32, "nn", {1, 4096, 4096, 4096}, false},
    {"odd", F32, "nn", {1, 4097, 4097, 4097}, false},
    {"layer", F32, "nn", {1, 32, 768, 3072}, true},
    {"vector", F32, "nt", {1, 1, 12288, 12288}, true},
    {"vector", F32, "nn", {1, 1, 12288, 12288}, true},
    {"tiny", F32, "nn", {1000000, 4, 4, 4}, true},
    {"square", DEVBUF_F64, DEVBUF_F64, "nn", {1, 4096, 4096, 4096}, true},
    {"square", DEVBUF_I8, DEVBUF_I8, "nt", {1, 8192, 8192, 8192}, false},
    {"square", DEVBUF_BF16, DEVBUF_BF16, "nt", {1, 8192, 8192, 8192}, false},
    {"square", F16, "nn", {1, 8192, 8192, 8192}, false},
    {"square", F16, "nt", {1, 8192, 8192, 8192}, false},
    {"even", F16, "nn", {1, 1024, 1024, 1024}, false},
    {"odd", F16, "nn", {1, 1000, 1000, 1000}, false},
    {"even", F16, "nn", {1, 4096, 4096, 4096}, false},
    {"odd", F16, "nn", {1, 4097, 4097, 4097}, false},
    {"attention", F16, "nt", {128, 1024, 64, 1024}, false},
    {"attention", F16, "nn", {128, 1024, 1024, 64}, false},
    {"vector", F16, "nn", {1, 1, 16384, 16384}, false},
    {"vector", F16, "nt", {1, 1, 16384, 16384}, false},
    {"vectors", F16, "nn", {1, 4, 16384, 16384}, false},
    {"vectors", F16, "nt", {1, 4, 16384, 16384}, false},
    {"vectors", F16, "nn", {1, 8, 16384, 16384}, false},
    {"vectors", F16, "nt", {1, 8, 16384, 16384}, false},
    {"mixed", DEVBUF_F32, DEVBUF_F16, "nt", {1, 1, 16384, 16384}, false},
};

enum { FULL_BYTES = 1 << 30, CHECKED_SUMS = 4 };
/* Keeps sums within f16, even that of a row which the repeating values make equal to its column. */
static const double ALPHA = 0x1p-12;

typedef struct {
    const int64_t *sides;
    devbuf_t *dst;
    const devbuf_t *a, *b;
    double alpha;
} operands_t;

static devbuf_status_t run(void *context) {
    const operands_t *work = context;
    return devbuf_gemm(work->dst, DEVBUF_SCALAR(work->alpha), work->a, work->b, NULL, NULL);
}

/* One row or column of one matrix, for the caller to free. */
static double *line_of(const devbuf_t *b, int64_t batch, int64_t axis, int64_t index) {
    DEVBUF_AUTO devbuf_t *matrix = NULL, *line = NULL, *wide = NULL;
    must(devbuf_select(b, 0, batch, &matrix));
    must(devbuf_select(matrix, axis, index, &line));
    must(devbuf_cast(line, DEVBUF_F64, &wide));
    double *numbers = malloc(devbuf_bytes(wide));
    must(devbuf_read(wide, DEVBUF_F64, numbers, devbuf_len(wide)));
    return numbers;
}

/* Some sums from the first to the last. Their roundings mostly cancel, so the slack is far below
 * the bound that the tests use, and below a single product. */
static bool verify(void *context) {
    const operands_t *work = context;
    must(devbuf_fill(work->dst, DEVBUF_SCALAR(1)));
    must(run(context));
    bool is_right = true;
    for (int64_t i = 0; i < CHECKED_SUMS; i++) {
        int64_t at[SIDES];
        for (size_t side = 0; side < SIDES; side++)
            at[side] = (work->sides[side] - 1) * i / (CHECKED_SUMS - 1);
        double *row = line_of(work->a, at[BATCH], 0, at[ROWS]);
        double *column = line_of(work->b, at[BATCH], 1, at[COLUMNS]);
        double *results = line_of(work->dst, at[BATCH], 0, at[ROWS]);
        double sum = 0, magnitude = 0;
        for (int64_t k = 0; k < work->sides[INNER]; k++) {
            sum += work->alpha * row[k] * column[k];
            magnitude += fabs(work->alpha * row[k] * column[k]);
        }
        const double rounding = devbuf_type_size(devbuf_type(work->dst)) == 2 ? 0x1p-8 : 0;
        is_right &= fabs(results[at[COLUMNS]] - sum) <= fabs(sum) * rounding + magnitude * 0x1p-16;
        free(row);
        free(column);
        free(results);
    }
    return is_right;
}

static devbuf_t *matrices(const devbuf_t *flat, int64_t offset, const int64_t *sides, size_t rows,
                          size_t columns, char layout) {
    const int64_t shape[] = {sides[BATCH], sides[rows], sides[columns]};
    const int64_t strides[] = {shape[1] * shape[2], layout == 't' ? 1 : shape[2],
                               layout == 't' ? shape[1] : 1};
    devbuf_t *view = NULL;
    must(devbuf_as_strided(flat, offset, 3, shape, strides, &view));
    return view;
}

static void measure(bench_t *bench, const shape_t *shape, const int64_t *sides) {
    const int64_t a_length = sides[BATCH] * sides[ROWS] * sides[INNER];
    const int64_t b_length = sides[BATCH] * sides[INNER] * sides[COLUMNS];
    const size_t length = (size_t)(sides[BATCH] * sides[ROWS] * sides[COLUMNS]);
    const bool is_integer = shape->a == DEVBUF_I8;
    DEVBUF_AUTO devbuf_t *input = bench_input(bench, shape->b, 0, (size_t)(a_length + b_length));
    DEVBUF_AUTO devbuf_t *output =
        bench_output(bench, is_integer ? DEVBUF_I32 : shape->a, 0, length);
    DEVBUF_AUTO devbuf_t *b = matrices(input, 0, sides, INNER, COLUMNS, shape->layout[1]);
    DEVBUF_AUTO devbuf_t *values = matrices(input, b_length, sides, ROWS, INNER, shape->layout[0]);
    DEVBUF_AUTO devbuf_t *dst = matrices(output, 0, sides, ROWS, COLUMNS, 'n'), *a = NULL;
    if (shape->a != shape->b)
        must(devbuf_cast(values, shape->a, &a));
    operands_t work = {sides, dst, a ? a : values, b, is_integer ? 1 : ALPHA};
    const size_t bytes = devbuf_bytes(work.a) + devbuf_bytes(b) + devbuf_bytes(dst);
    bench_measure(bench, &(bench_case_t){length, bytes, &work, run, verify});
}

void bench_matmul(bench_t *bench) {
    const size_t selected_before = bench->selected;
    /* With less memory the batch shrinks, or else the sides, so that the operands still fit. */
    const double share = fmin((double)bench->bytes / FULL_BYTES, 1);
    for (size_t i = 0; i < sizeof SHAPES / sizeof *SHAPES; i++) {
        const shape_t *shape = &SHAPES[i];
        int64_t sides[SIDES];
        const double scale = shape->sides[ROWS] < 64 && shape->sides[BATCH] > 1 ? 0 : sqrt(share);
        for (size_t side = 0; side < SIDES; side++) {
            const double full = (double)shape->sides[side];
            const double factor =
                scale == 0 ? (side == BATCH ? share : 1) : (side == BATCH || full <= 8 ? 1 : scale);
            sides[side] = (int64_t)ceil(full * factor);
        }
        if ((shape->is_for_host || bench->device != devbuf_host()) &&
            devbuf_device_computes(bench->device, shape->a) &&
            bench_select(bench, "%s/%s/%s/%s/%lldx%lldx%lldx%lld", shape->group,
                         devbuf_type_name(shape->a), devbuf_type_name(shape->b), shape->layout,
                         (long long)sides[BATCH], (long long)sides[ROWS], (long long)sides[INNER],
                         (long long)sides[COLUMNS]))
            measure(bench, shape, sides);
    }
    /* A BLAS's threads go on polling for a while, and would take cores from the next topic. */
    if (bench->device == devbuf_host() && !bench->list && bench->selected > selected_before)
        nanosleep(&(struct timespec){.tv_nsec = BLAS_POLLING_NANOSECONDS}, NULL);
}
