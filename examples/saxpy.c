/* Computes y += alpha * x on a device, checks every element, and measures the speed. */
#include "command_line.h"

#include <float.h>
#include <getopt.h>
#include <math.h>
#include <stdlib.h>

const char program_name[] = "saxpy";

static const char usage[] =
    "usage: saxpy [--device NAME] [--length N] [--alpha A]\n"
    "\n"
    "Computes y += alpha * x in f32, checks the result, and prints the device and\n"
    "the speed, counting the bytes read and written.\n"
    "\n" DEVICE_USAGE "  -n, --length N     elements; K, M and G are powers of 1024 (default 64M)\n"
    "  -a, --alpha A      the factor (default 2)\n"
    "  -h, --help         show this text\n";

/* Long enough for a GPU to leave its idle clocks and for one wait not to count. */
static const double MIN_TIMED_SECONDS = 0.4;
/* An empty buffer takes no time, however often it is run. */
enum { MAX_REPETITIONS = 1 << 16 };

typedef struct {
    const char *selector;
    size_t length;
    float alpha;
} settings_t;

static float parse_alpha(const char *text) {
    char *end = NULL;
    const float alpha = strtof(text, &end);
    if (end == text || *end != '\0' || !isfinite(alpha))
        exit_misused("--alpha takes a finite f32 such as 2.5, not \"%s\"", text);
    return alpha;
}

static settings_t parse_arguments(int argc, char **argv) {
    static const struct option options[] = {
        {"device", required_argument, NULL, 'd'},
        {"length", required_argument, NULL, 'n'},
        {"alpha", required_argument, NULL, 'a'},
        {"help", no_argument, NULL, 'h'},
        {NULL, 0, NULL, 0},
    };
    settings_t settings = {.selector = "auto", .length = 64 << 20, .alpha = 2};
    for (int option; (option = getopt_long(argc, argv, "d:n:a:h", options, NULL)) != -1;) {
        switch (option) {
        case 'd': settings.selector = optarg; break;
        case 'n': settings.length = parse_count("--length", optarg); break;
        case 'a': settings.alpha = parse_alpha(optarg); break;
        case 'h': exit_with_usage(usage);
        default: exit_misused(NULL);
        }
    }
    if (optind < argc)
        exit_misused("unexpected argument \"%s\"", argv[optind]);
    return settings;
}

/* The periods are prime, so an element that lands in the wrong place shows. With x below 1, no
 * finite alpha overflows. */
static float x_at(size_t index) {
    return (float)(index % 1021) / 1024;
}

static float y_at(size_t index) {
    return (float)(index % 509) - 254.5f;
}

static bool upload(devbuf_t *buffer, float *values, float (*value_at)(size_t)) {
    const size_t length = devbuf_len(buffer);
    for (size_t i = 0; i < length; i++)
        values[i] = value_at(i);
    return succeeded(devbuf_write(buffer, DEVBUF_F32, values, length));
}

static bool is_correct(const float *values, size_t length, float alpha) {
    for (size_t i = 0; i < length; i++) {
        const double product = (double)alpha * x_at(i);
        const double expected = product + y_at(i);
        /* A device may round after the multiply as well as after the add. */
        const double tolerance = FLT_EPSILON * (fabs(product) + fabs(expected));
        if (!(fabs(values[i] - expected) <= tolerance))
            return complain("y[%zu] is %.9g, and should be %.9g", i, values[i], expected);
    }
    return true;
}

static bool compute_and_check(devbuf_t *y, float alpha, devbuf_t *x) {
    const size_t length = devbuf_len(y);
    float *values = calloc(length + 1, sizeof *values); /* calloc may refuse a count of 0 */
    if (!values)
        return complain("the host has no room for %zu elements; try a smaller --length", length);
    const bool correct = upload(x, values, x_at) && upload(y, values, y_at) &&
                         succeeded(devbuf_axpy(y, DEVBUF_SCALAR(alpha), x)) &&
                         succeeded(DEVBUF_TO_ARRAY(y, values, length)) &&
                         is_correct(values, length, alpha);
    free(values);
    return correct;
}

/* Calls only queue their work, so a timing ends with a sync. */
static bool print_speed(devbuf_t *y, float alpha, const devbuf_t *x) {
    double seconds = 0;
    for (int repetitions = 1; repetitions <= MAX_REPETITIONS; repetitions *= 2) {
        const double start = seconds_now();
        for (int i = 0; i < repetitions; i++)
            if (!succeeded(devbuf_axpy(y, DEVBUF_SCALAR(alpha), x)))
                return false;
        if (!succeeded(devbuf_device_sync(devbuf_device(y))))
            return false;
        seconds = (seconds_now() - start) / repetitions;
        if (seconds * repetitions >= MIN_TIMED_SECONDS)
            break;
    }
    const double bytes = 3.0 * (double)devbuf_bytes(y); /* x and y are read, and y is written */
    printf("speed:  %.1f GB/s, %.3g ms a call\n", bytes / seconds * 1e-9, seconds * 1e3);
    return true;
}

static bool run(devbuf_device_t *device, const settings_t *settings) {
    devbuf_device_info_t info = {.struct_size = sizeof info};
    DEVBUF_AUTO devbuf_t *x = NULL;
    DEVBUF_AUTO devbuf_t *y = NULL;
    if (!succeeded(devbuf_device_info(device, &info)) ||
        !succeeded(devbuf_new(device, DEVBUF_F32, settings->length, &x)) ||
        !succeeded(devbuf_new_like(x, DEVBUF_F32, &y)))
        return false;

    printf("device: %s\n", info.name);
    if (!compute_and_check(y, settings->alpha, x))
        return false;
    printf("result: y += %g * x is correct in all %zu elements\n", settings->alpha,
           settings->length);
    return print_speed(y, settings->alpha, x);
}

int main(int argc, char **argv) {
    const settings_t settings = parse_arguments(argc, argv);
    devbuf_device_t *device = NULL;
    const bool success =
        succeeded(devbuf_device_open(settings.selector, NULL, &device)) && run(device, &settings);
    devbuf_device_release(device);
    return exit_status(success);
}
