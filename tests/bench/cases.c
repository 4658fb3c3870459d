/* Fill, cast and saxpy on given operands, for the topics that vary those. */
#include "bench.h"

#include <float.h>
#include <math.h>

/* Every type holds it, and in none wider than a byte could a memset write it. */
enum { FILL_VALUE = 42 };
static const float ALPHA = 0.75f;

typedef struct {
    devbuf_t *destination;
    const devbuf_t *source;
} operands_t;

static devbuf_status_t run_fill(void *destination) {
    return devbuf_fill(destination, DEVBUF_SCALAR(FILL_VALUE));
}

static bool verify_fill(void *destination) {
    samples_t expected;
    samples_spoil(destination);
    samples_read(destination, &expected);
    for (size_t i = 0; i < expected.count; i++)
        expected.values[i] = *DEVBUF_SCALAR(FILL_VALUE);
    must(run_fill(destination));
    return samples_match(destination, &expected);
}

static devbuf_status_t run_cast(void *context) {
    const operands_t *operands = context;
    return devbuf_cast_into(operands->destination, operands->source);
}

static bool verify_cast(void *context) {
    const operands_t *operands = context;
    samples_t expected;
    samples_read(operands->source, &expected);
    samples_spoil(operands->destination);
    must(run_cast(context));
    return samples_match(operands->destination, &expected);
}

static devbuf_status_t run_saxpy(void *context) {
    const operands_t *operands = context;
    return devbuf_axpy(operands->destination, DEVBUF_SCALAR(ALPHA), operands->source);
}

static bool verify_saxpy(void *context) {
    const operands_t *operands = context;
    samples_t x, y, result;
    bench_randomize(operands->destination);
    samples_read(operands->source, &x);
    samples_read(operands->destination, &y);
    must(run_saxpy(context));
    samples_read(operands->destination, &result);
    for (size_t i = 0; i < result.count; i++) {
        const double product = (double)ALPHA * x.values[i].value.f32;
        const double sum = product + y.values[i].value.f32;
        if (!(fabs(result.values[i].value.f32 - sum) <= FLT_EPSILON * (fabs(product) + fabs(sum))))
            return false;
    }
    return true;
}

void bench_fill(bench_t *bench, devbuf_t *destination) {
    bench_measure(bench, &(bench_case_t){devbuf_len(destination), devbuf_bytes(destination),
                                         destination, run_fill, verify_fill});
}

void bench_cast(bench_t *bench, devbuf_t *destination, const devbuf_t *source) {
    bench_measure(
        bench, &(bench_case_t){devbuf_len(source), devbuf_bytes(source) + devbuf_bytes(destination),
                               &(operands_t){destination, source}, run_cast, verify_cast});
}

void bench_saxpy(bench_t *bench, devbuf_t *y, const devbuf_t *x) {
    bench_measure(bench, &(bench_case_t){devbuf_len(x), 3 * devbuf_bytes(x), &(operands_t){y, x},
                                         run_saxpy, verify_saxpy});
}
