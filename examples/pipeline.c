/* Streams an array through a device in pieces, so that one piece goes up while the one before is
 * computed and the one before that comes down. It takes no streams or events: copies to and from
 * pinned memory are queued, and the library overlaps whatever touches different bytes. */
#include "command_line.h"

#include <getopt.h>
#include <stdlib.h>

const char program_name[] = "pipeline";

static const char usage[] =
    "usage: pipeline [--device NAME] [--length N] [--piece N]\n"
    "\n"
    "Casts an i32 array to f32 on a device, a piece at a time, first with one pair of\n"
    "buffers and a wait after each piece, then double-buffered. Checks both results\n"
    "and prints the speeds, counting the bytes that go up.\n"
    "\n" DEVICE_USAGE "  -n, --length N     elements; K, M and G are powers of 1024 (default 64M)\n"
    "  -p, --piece N      elements in a piece (default 4M)\n"
    "  -h, --help         show this text\n";

enum { SLOTS = 2 };

typedef struct {
    const char *selector;
    size_t length, piece;
} settings_t;

typedef struct {
    size_t piece;
    devbuf_t *source, *result;                /* pinned, of the whole length */
    devbuf_t *inputs[SLOTS], *outputs[SLOTS]; /* on the device, of one piece each */
} pipeline_t;

static settings_t parse_arguments(int argc, char **argv) {
    static const struct option options[] = {
        {"device", required_argument, NULL, 'd'},
        {"length", required_argument, NULL, 'n'},
        {"piece", required_argument, NULL, 'p'},
        {"help", no_argument, NULL, 'h'},
        {NULL, 0, NULL, 0},
    };
    settings_t settings = {.selector = "auto", .length = 64 << 20, .piece = 4 << 20};
    for (int option; (option = getopt_long(argc, argv, "d:n:p:h", options, NULL)) != -1;) {
        switch (option) {
        case 'd': settings.selector = optarg; break;
        case 'n': settings.length = parse_count("--length", optarg); break;
        case 'p': settings.piece = parse_count("--piece", optarg); break;
        case 'h': exit_with_usage(usage);
        default: exit_misused(NULL);
        }
    }
    if (optind < argc)
        exit_misused("unexpected argument \"%s\"", argv[optind]);
    if (settings.length == 0 || settings.piece == 0 || settings.length > INT64_MAX)
        exit_misused("--length and --piece must be at least 1, and below 2^63");
    if (settings.piece > settings.length)
        settings.piece = settings.length;
    return settings;
}

/* None of these calls waits. */
static bool queue_piece(const pipeline_t *pipeline, size_t start, size_t slot) {
    const size_t left = devbuf_len(pipeline->source) - start;
    const size_t count = left < pipeline->piece ? left : pipeline->piece;
    DEVBUF_AUTO devbuf_t *from = NULL;
    DEVBUF_AUTO devbuf_t *input = NULL;
    DEVBUF_AUTO devbuf_t *output = NULL;
    DEVBUF_AUTO devbuf_t *to = NULL;
    return succeeded(devbuf_slice(pipeline->source, start, count, &from)) &&
           succeeded(devbuf_slice(pipeline->inputs[slot], 0, count, &input)) &&
           succeeded(devbuf_slice(pipeline->outputs[slot], 0, count, &output)) &&
           succeeded(devbuf_slice(pipeline->result, start, count, &to)) &&
           succeeded(devbuf_copy(input, from)) && succeeded(devbuf_cast_into(output, input)) &&
           succeeded(devbuf_copy(to, output));
}

static bool stream(const pipeline_t *pipeline, bool overlaps) {
    devbuf_device_t *device = devbuf_device(pipeline->source);
    size_t slot = 0;
    for (size_t start = 0; start < devbuf_len(pipeline->source); start += pipeline->piece) {
        if (!queue_piece(pipeline, start, slot))
            return false;
        if (overlaps)
            slot = (slot + 1) % SLOTS;
        else if (!succeeded(devbuf_device_sync(device)))
            return false;
    }
    return succeeded(devbuf_device_sync(device));
}

/* The period is prime, so a piece that lands in the wrong place shows. */
static int32_t value_at(size_t index) {
    return (int32_t)(index % 1000003);
}

static bool write_source(const devbuf_t *source) {
    int32_t *values = NULL;
    if (!succeeded(DEVBUF_MAP(source, DEVBUF_WRITE, &values)))
        return false;
    const size_t length = devbuf_len(source);
    for (size_t i = 0; i < length; i++)
        values[i] = value_at(i);
    devbuf_unmap(source, values);
    return true;
}

static bool is_correct(const devbuf_t *result) {
    const float *values = NULL;
    if (!succeeded(DEVBUF_MAP(result, DEVBUF_READ, &values)))
        return false;
    const size_t length = devbuf_len(result);
    size_t i = 0;
    while (i < length && values[i] == (float)value_at(i))
        i++;
    devbuf_unmap(result, values);
    return i == length || complain("element %zu is wrong", i);
}

static bool measure(const pipeline_t *pipeline, bool overlaps) {
    if (!succeeded(devbuf_fill(pipeline->result, DEVBUF_SCALAR(-1))) ||
        !succeeded(devbuf_device_sync(devbuf_device(pipeline->result))))
        return false;
    const double start = seconds_now();
    if (!stream(pipeline, overlaps))
        return false;
    const double seconds = seconds_now() - start;
    if (!is_correct(pipeline->result))
        return false;
    printf("%-16s %7.2f GB/s\n", overlaps ? "double-buffered:" : "one at a time:",
           (double)devbuf_bytes(pipeline->source) / seconds * 1e-9);
    return true;
}

static bool allocate(pipeline_t *pipeline, devbuf_device_t *device, size_t length) {
    const int64_t extent = (int64_t)length;
    const devbuf_options_t *pinned = DEVBUF_OPTIONS(.memory = DEVBUF_MEMORY_PINNED);
    if (!succeeded(devbuf_new_nd(device, DEVBUF_I32, 1, &extent, pinned, &pipeline->source)) ||
        !succeeded(devbuf_new_like(pipeline->source, DEVBUF_F32, &pipeline->result)))
        return false;
    for (size_t slot = 0; slot < SLOTS; slot++)
        if (!succeeded(devbuf_new(device, DEVBUF_I32, pipeline->piece, &pipeline->inputs[slot])) ||
            !succeeded(devbuf_new(device, DEVBUF_F32, pipeline->piece, &pipeline->outputs[slot])))
            return false;
    return true;
}

static bool run(devbuf_device_t *device, const settings_t *settings) {
    pipeline_t pipeline = {.piece = settings->piece};
    /* One piece goes ahead of the timings, as the first cast has its kernel compiled. */
    const bool success = allocate(&pipeline, device, settings->length) &&
                         write_source(pipeline.source) && queue_piece(&pipeline, 0, 0) &&
                         measure(&pipeline, false) && measure(&pipeline, true);
    if (success)
        printf("result: correct in all %zu elements\n", settings->length);
    for (size_t slot = 0; slot < SLOTS; slot++) {
        devbuf_release(pipeline.inputs[slot]);
        devbuf_release(pipeline.outputs[slot]);
    }
    devbuf_release(pipeline.source);
    devbuf_release(pipeline.result);
    return success;
}

int main(int argc, char **argv) {
    const settings_t settings = parse_arguments(argc, argv);
    devbuf_device_t *device = NULL;
    const bool success =
        succeeded(devbuf_device_open(settings.selector, NULL, &device)) && run(device, &settings);
    devbuf_device_release(device);
    return exit_status(success);
}
