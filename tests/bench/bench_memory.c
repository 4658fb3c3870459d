/* Transfers, their overlap with compute, and what the pool costs in time and in memory. */
#include "bench.h"

#include <math.h>
#include <stdlib.h>

static devbuf_device_info_t info_of(const bench_t *bench) {
    devbuf_device_info_t info = {.struct_size = sizeof info};
    must(devbuf_device_info(bench->device, &info));
    return info;
}

static devbuf_device_stats_t stats_of(const bench_t *bench) {
    devbuf_device_stats_t stats = {.struct_size = sizeof stats};
    must(devbuf_device_stats(bench->device, &stats));
    return stats;
}

/* Prints a case that is a size, not a time: so many bytes were held for `needed` bytes of data. */
static void print_held(const bench_t *bench, uint64_t held, uint64_t needed) {
    if (bench->json)
        printf("{\"case\": \"%s\", \"length\": %zu, \"bytes\": %zu}\n", bench->case_name,
               (size_t)needed, (size_t)held);
    else
        printf("%-24s %9.2f MiB held for %.2f MiB\n", bench->case_name, (double)held * 0x1p-20,
               (double)needed * 0x1p-20);
}

/* Pinning takes far longer than a transfer, so the cases share their pinned buffers. */
static devbuf_t *pinned(const bench_t *bench, devbuf_t **kept) {
    if (!*kept) {
        const int64_t length = (int64_t)(bench->bytes / sizeof(float));
        must(devbuf_new_nd(bench->device, DEVBUF_F32, 1, &length,
                           DEVBUF_OPTIONS(.memory = DEVBUF_MEMORY_PINNED), kept));
    }
    return *kept;
}

/* ---- One transfer ---- */

typedef struct {
    devbuf_t *destination, *source;
} transfer_t;

static devbuf_status_t run_transfer(void *context) {
    const transfer_t *transfer = context;
    return devbuf_copy(transfer->destination, transfer->source);
}

static bool verify_transfer(void *context) {
    const transfer_t *transfer = context;
    samples_t expected;
    bench_randomize(transfer->source);
    samples_read(transfer->source, &expected);
    samples_spoil(transfer->destination);
    must(run_transfer(context));
    return samples_match(transfer->destination, &expected);
}

static void measure_transfer(bench_t *bench, devbuf_t *outside, bool is_upload) {
    const size_t length = devbuf_len(outside);
    DEVBUF_AUTO devbuf_t *inside = bench_output(bench, DEVBUF_F32, 0, length);
    transfer_t transfer = {is_upload ? inside : outside, is_upload ? outside : inside};
    bench_measure(bench, &(bench_case_t){length, devbuf_bytes(outside), &transfer, run_transfer,
                                         verify_transfer});
}

static devbuf_t *pageable(const bench_t *bench, devbuf_t **kept) {
    if (!*kept) {
        void *data = malloc(bench->bytes);
        must(data ? devbuf_adopt(DEVBUF_F32, data, bench->bytes / sizeof(float), DEVBUF_READ_WRITE,
                                 free, data, kept)
                  : devbuf_set_error(DEVBUF_ERR_OUT_OF_HOST_MEMORY, "try a smaller --size"));
    }
    return *kept;
}

/* ---- A pipeline ---- */

/* With this many pieces, filling and draining the pipeline adds a 16th. The passes make computing
 * take a good part of a transfer's time, so that a failure to overlap it shows. */
enum { PIECES = 32, PASSES = 24, SLOTS = 2 };
enum { UPLOAD = 1, COMPUTE = 2, DOWNLOAD = 4, ALL_STAGES = 7 };

typedef struct {
    unsigned stages, passes;
    devbuf_t *source, *destination, *inputs[SLOTS], *outputs[SLOTS];
} pipeline_t;

static devbuf_status_t run_pipeline(void *context) {
    const pipeline_t *pipeline = context;
    const size_t length = devbuf_len(pipeline->inputs[0]);
    for (size_t piece = 0; piece < PIECES; piece++) {
        devbuf_t *input = pipeline->inputs[piece % SLOTS];
        devbuf_t *output = pipeline->outputs[piece % SLOTS];
        DEVBUF_AUTO devbuf_t *from = NULL;
        DEVBUF_AUTO devbuf_t *to = NULL;
        must(devbuf_slice(pipeline->source, piece * length, length, &from));
        must(devbuf_slice(pipeline->destination, piece * length, length, &to));
        if (pipeline->stages & UPLOAD)
            must(devbuf_copy(input, from));
        for (size_t pass = 0; pipeline->stages & COMPUTE && pass < pipeline->passes; pass++)
            must(devbuf_copy(output, input));
        if (pipeline->stages & DOWNLOAD)
            must(devbuf_copy(to, output));
    }
    return DEVBUF_OK;
}

/* A stage alone has no result, so the check is always that of the whole. */
static bool verify_pipeline(void *context) {
    pipeline_t whole = *(pipeline_t *)context;
    whole.stages = ALL_STAGES;
    samples_t expected;
    samples_read(whole.source, &expected);
    samples_spoil(whole.destination);
    must(run_pipeline(&whole));
    return samples_match(whole.destination, &expected);
}

static void measure_pipeline(bench_t *bench, unsigned stages, devbuf_t *source,
                             const devbuf_t *destination) {
    const size_t length = devbuf_len(source) / PIECES;
    const bool is_software = info_of(bench).kind == DEVBUF_DEVICE_SOFTWARE;
    pipeline_t pipeline = {.stages = stages, .passes = is_software ? 1 : PASSES};
    bench_randomize(source);
    must(devbuf_slice(source, 0, length * PIECES, &pipeline.source));
    must(devbuf_slice(destination, 0, length * PIECES, &pipeline.destination));
    for (size_t slot = 0; slot < SLOTS; slot++) {
        pipeline.inputs[slot] = bench_output(bench, DEVBUF_F32, slot * length, length);
        pipeline.outputs[slot] = bench_output(bench, DEVBUF_F32, (SLOTS + slot) * length, length);
    }
    bench_measure(bench, &(bench_case_t){length * PIECES, devbuf_bytes(pipeline.source), &pipeline,
                                         run_pipeline, verify_pipeline});
    for (size_t slot = 0; slot < SLOTS; slot++) {
        devbuf_release(pipeline.inputs[slot]);
        devbuf_release(pipeline.outputs[slot]);
    }
    devbuf_release(pipeline.source);
    devbuf_release(pipeline.destination);
}

static void bench_bus(bench_t *bench) {
    DEVBUF_AUTO devbuf_t *ordinary = NULL;
    DEVBUF_AUTO devbuf_t *source = NULL;
    DEVBUF_AUTO devbuf_t *destination = NULL;
    for (int is_upload = 1; is_upload >= 0; is_upload--) {
        const char *direction = is_upload ? "upload" : "download";
        if (bench_select(bench, "pageable/%s", direction))
            measure_transfer(bench, pageable(bench, &ordinary), is_upload);
        if (bench_select(bench, "pinned/%s", direction))
            measure_transfer(bench, pinned(bench, &source), is_upload);
    }
    if (bench_select(bench, "held/staging")) {
        DEVBUF_AUTO devbuf_t *inside =
            bench_output(bench, DEVBUF_F32, 0, bench->bytes / sizeof(float));
        must(devbuf_copy(pageable(bench, &ordinary), inside));
        must(devbuf_copy(inside, ordinary));
        print_held(bench, stats_of(bench).staging_bytes, bench->bytes);
    }
    static const struct {
        const char *name;
        unsigned stages;
    } parts[] = {{"upload", UPLOAD},
                 {"compute", COMPUTE},
                 {"download", DOWNLOAD},
                 {"both_ways", UPLOAD | DOWNLOAD},
                 {"whole", ALL_STAGES}};
    for (size_t i = 0; i < sizeof parts / sizeof *parts; i++)
        if (bench_select(bench, "pipeline/%s", parts[i].name))
            measure_pipeline(bench, parts[i].stages, pinned(bench, &source),
                             pinned(bench, &destination));
}

/* ---- The pool ---- */

enum { POOLED_BYTES = 64 << 10, SMALL_BYTES = 1 << 10 };

static devbuf_status_t run_allocate(void *device) {
    DEVBUF_AUTO devbuf_t *buffer = NULL;
    return devbuf_new(device, DEVBUF_U8, POOLED_BYTES, &buffer);
}

static bool verify_allocate(void *device) {
    DEVBUF_AUTO devbuf_t *buffer = NULL;
    must(devbuf_new(device, DEVBUF_U8, POOLED_BYTES, &buffer));
    return devbuf_bytes(buffer) == POOLED_BYTES;
}

static void empty_device(bench_t *bench) {
    bench_release_operands(bench);
    must(devbuf_device_trim(bench->device));
}

static void measure_one_small_buffer(bench_t *bench) {
    uint8_t data[SMALL_BYTES] = {0};
    DEVBUF_AUTO devbuf_t *buffer = NULL;
    empty_device(bench);
    must(DEVBUF_FROM_ARRAY(bench->device, data, sizeof data, &buffer));
    must(DEVBUF_TO_ARRAY(buffer, data, sizeof data));
    const devbuf_device_stats_t stats = stats_of(bench);
    print_held(bench, stats.reserved_bytes + stats.staging_bytes, sizeof data);
}

static double random_fraction(uint64_t *state) {
    *state = *state * 6364136223846793005u + 1442695040888963407u;
    return (double)(*state >> 11) * 0x1p-53;
}

/* Replaces random buffers by ones of 1 KiB to a quarter of --size, each octave equally likely, and
 * gives the moment at which the reserve was furthest above a peak of at least --size. */
static void measure_random_allocations(bench_t *bench) {
    enum { LIVE_BUFFERS = 64, STEPS = 2000 };
    devbuf_t *live[LIVE_BUFFERS] = {NULL};
    const uint64_t room = info_of(bench).memory_bytes / 3 * 2;
    empty_device(bench);
    uint64_t state = 1, peak = 0, worst_reserved = 0, worst_peak = 1;
    for (size_t step = 0; step < STEPS; step++) {
        devbuf_t **slot = &live[(size_t)(random_fraction(&state) * LIVE_BUFFERS)];
        const double span = (double)bench->bytes / 4 / SMALL_BYTES;
        const size_t bytes = (size_t)(SMALL_BYTES * pow(span, random_fraction(&state)));
        devbuf_release(*slot);
        *slot = NULL;
        if (stats_of(bench).used_bytes + bytes <= room)
            must(devbuf_new(bench->device, DEVBUF_U8, bytes, slot));
        const devbuf_device_stats_t stats = stats_of(bench);
        peak = stats.used_bytes > peak ? stats.used_bytes : peak;
        if (peak >= bench->bytes && (double)stats.reserved_bytes / (double)peak >
                                        (double)worst_reserved / (double)worst_peak) {
            worst_reserved = stats.reserved_bytes;
            worst_peak = peak;
        }
    }
    for (size_t i = 0; i < LIVE_BUFFERS; i++)
        devbuf_release(live[i]);
    print_held(bench, worst_reserved, worst_peak);
}

void bench_memory(bench_t *bench) {
    if (bench->device != devbuf_host())
        bench_bus(bench);
    if (bench_select(bench, "allocate"))
        bench_measure(
            bench, &(bench_case_t){POOLED_BYTES, 0, bench->device, run_allocate, verify_allocate});
    if (bench_select(bench, "held/small"))
        measure_one_small_buffer(bench);
    if (bench_select(bench, "held/random")) {
        measure_random_allocations(bench);
        empty_device(bench);
    }
}
