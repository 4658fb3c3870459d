/* What a call costs when there is next to nothing to move. */
#define _GNU_SOURCE
#include "bench.h"

#include <spawn.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

enum { LENGTH = 16, VALUE = 42 };

typedef struct {
    devbuf_t *source, *destination; /* f32 */
    devbuf_t *halves;
    float value;
} operands_t;

static devbuf_status_t fill(void *context) {
    return devbuf_fill(((operands_t *)context)->destination, DEVBUF_SCALAR((float)VALUE));
}

static devbuf_status_t cast(void *context) {
    const operands_t *operands = context;
    return devbuf_cast_into(operands->halves, operands->source);
}

static devbuf_status_t axpy(void *context) {
    const operands_t *operands = context;
    return devbuf_axpy(operands->destination, DEVBUF_SCALAR(1.0f), operands->source);
}

static devbuf_status_t axpy_and_wait(void *context) {
    must(axpy(context));
    return devbuf_device_sync(devbuf_device(((operands_t *)context)->destination));
}

static devbuf_status_t read_back(void *context) {
    operands_t *operands = context;
    devbuf_scalar_t element;
    must(devbuf_get(operands->source, DEVBUF_DIMS(1), &element));
    operands->value = element.value.f32;
    return DEVBUF_OK;
}

static devbuf_status_t slice(void *context) {
    operands_t *operands = context;
    devbuf_t *part = NULL;
    const devbuf_status_t status = devbuf_slice(operands->source, 1, LENGTH - 2, &part);
    devbuf_release(part);
    return status;
}

static bool holds_value(const devbuf_t *buffer) {
    samples_t expected;
    for (size_t i = 0; i < sizeof expected.values / sizeof *expected.values; i++)
        expected.values[i] = *DEVBUF_SCALAR(VALUE);
    return samples_match(buffer, &expected);
}

static bool verify_fill(void *context) {
    samples_spoil(((operands_t *)context)->destination);
    must(fill(context));
    return holds_value(((operands_t *)context)->destination);
}

static bool verify_cast(void *context) {
    must(cast(context));
    return holds_value(((operands_t *)context)->halves);
}

static bool verify_axpy(void *context) {
    must(devbuf_fill(((operands_t *)context)->destination, DEVBUF_SCALAR(0)));
    must(axpy(context));
    return holds_value(((operands_t *)context)->destination);
}

static bool verify_read(void *context) {
    must(read_back(context));
    return ((operands_t *)context)->value == VALUE;
}

static bool verify_slice(void *context) {
    DEVBUF_AUTO devbuf_t *part = NULL;
    must(devbuf_slice(((operands_t *)context)->source, 1, LENGTH - 2, &part));
    return devbuf_len(part) == LENGTH - 2 && holds_value(part);
}

static void measure(bench_t *bench, const char *name, bench_case_t work) {
    if (!bench_select(bench, "%s", name))
        return;
    DEVBUF_AUTO devbuf_t *source = NULL, *destination = NULL, *halves = NULL;
    must(devbuf_full(bench->device, DEVBUF_F32, LENGTH, DEVBUF_SCALAR(VALUE), &source));
    must(devbuf_zeros(bench->device, DEVBUF_F32, LENGTH, &destination));
    must(devbuf_zeros(bench->device, DEVBUF_F16, LENGTH, &halves));
    work.length = LENGTH;
    work.bytes = devbuf_bytes(source);
    work.context = &(operands_t){source, destination, halves, 0};
    bench_measure(bench, &work);
}

/* The first use of casts that no other case makes, for each pipeline. */
static void time_first_uses(bench_t *bench, const bench_case_t *work) {
    DEVBUF_AUTO devbuf_t *source = NULL;
    must(devbuf_full(bench->device, DEVBUF_C64, LENGTH, DEVBUF_SCALAR(VALUE), &source));
    double seconds = 0;
    bool right = true;
    for (devbuf_type_t type = DEVBUF_U8; type <= DEVBUF_F64; type++) {
        DEVBUF_AUTO devbuf_t *result = NULL;
        const double start = seconds_now();
        must(devbuf_cast(source, type, &result));
        must(devbuf_device_sync(bench->device));
        seconds += seconds_now() - start;
        right = right && holds_value(result);
    }
    bench_record(bench, work, right, seconds / DEVBUF_F64);
}

/* What time_first_uses measures in a new process, or 0 if that fails. */
static double seconds_in_new_process(const bench_t *bench) {
    char *const arguments[] = {
        "devbuf_bench",          "--json", "--filter=latency/pipeline", "--device",
        (char *)bench->selector, NULL};
    FILE *output = tmpfile();
    if (!output)
        return 0;
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, fileno(output), STDOUT_FILENO);
    pid_t child;
    if (posix_spawn(&child, "/proc/self/exe", &actions, NULL, arguments, environ) == 0)
        waitpid(child, NULL, 0);
    posix_spawn_file_actions_destroy(&actions);

    static const char key[] = "\"seconds\":";
    char text[1024];
    rewind(output);
    text[fread(text, 1, sizeof text - 1, output)] = '\0';
    fclose(output);
    const char *found = strstr(text, key);
    return found ? strtod(found + strlen(key), NULL) : 0;
}

/* In the second of two runs, which finds what the first left in the driver's cache. */
static void measure_pipelines(bench_t *bench) {
    static const char is_child[] = "DEVBUF_BENCH_CHILD";
    const bench_case_t work = {.length = LENGTH, .bytes = LENGTH * sizeof(devbuf_c64_t)};
    if (bench->device == devbuf_host() || !bench_select(bench, "pipeline"))
        return;
    if (getenv(is_child) || setenv(is_child, "1", 1) != 0) {
        time_first_uses(bench, &work);
        return;
    }
    (void)seconds_in_new_process(bench);
    const double seconds = seconds_in_new_process(bench);
    bench_record(bench, &work, seconds > 0, seconds);
}

void bench_latency(bench_t *bench) {
    measure(bench, "fill", (bench_case_t){.run = fill, .verify = verify_fill});
    measure(bench, "cast", (bench_case_t){.run = cast, .verify = verify_cast});
    measure(bench, "dependent", (bench_case_t){.run = axpy, .verify = verify_axpy});
    measure(bench, "wait", (bench_case_t){.run = axpy_and_wait, .verify = verify_axpy});
    measure(bench, "read", (bench_case_t){.run = read_back, .verify = verify_read});
    measure(bench, "slice", (bench_case_t){.run = slice, .verify = verify_slice});
    measure_pipelines(bench);
}
