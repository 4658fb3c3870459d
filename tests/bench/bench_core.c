/* Fill, copy and saxpy. */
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

static devbuf_status_t run_copy(void *context) {
    const operands_t *operands = context;
    return devbuf_copy(operands->destination, operands->source);
}

static bool verify_copy(void *context) {
    const operands_t *operands = context;
    samples_t expected;
    samples_read(operands->source, &expected);
    samples_spoil(operands->destination);
    must(run_copy(context));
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

/* `passes` is how many times a run reads or writes an operand. */
static void measure_on_f32(bench_t *bench, bench_case_t work, size_t passes) {
    work.length = bench->bytes / sizeof(float);
    DEVBUF_AUTO devbuf_t *source = bench_input(bench, DEVBUF_F32, 0, work.length);
    DEVBUF_AUTO devbuf_t *destination = bench_output(bench, DEVBUF_F32, 0, work.length);
    work.bytes = passes * devbuf_bytes(source);
    work.context = &(operands_t){destination, source};
    bench_measure(bench, &work);
}

void bench_core(bench_t *bench) {
    for (devbuf_type_t type = DEVBUF_U8; type <= DEVBUF_F64; type++) {
        if (!bench_select(bench, "fill/%s", devbuf_type_name(type)))
            continue;
        const size_t length = bench->bytes / devbuf_type_size(type);
        DEVBUF_AUTO devbuf_t *destination = bench_output(bench, type, 0, length);
        bench_measure(bench, &(bench_case_t){length, devbuf_bytes(destination), destination,
                                             run_fill, verify_fill});
    }
    if (bench_select(bench, "copy"))
        measure_on_f32(bench, (bench_case_t){.run = run_copy, .verify = verify_copy}, 2);
    if (bench_select(bench, "saxpy"))
        measure_on_f32(bench, (bench_case_t){.run = run_saxpy, .verify = verify_saxpy}, 3);
}
