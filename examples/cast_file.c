/* Converts a raw binary file from one element type to another, a chunk at a time. */
#include "command_line.h"
#include "output_file.h"

#include <errno.h>
#include <getopt.h>
#include <inttypes.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

const char program_name[] = "cast_file";

static const char usage[] =
    "usage: cast_file --from TYPE --to TYPE [OPTION...] INPUT OUTPUT\n"
    "\n"
    "Converts a file of raw elements, of any size and in this machine's byte order.\n"
    "\"-\" is standard input or output. A file is written whole or not at all.\n"
    "Floats round to nearest even; float to integer truncates and saturates;\n"
    "integer to integer wraps. Every device gives the same bits.\n"
    "\n"
    "  -f, --from TYPE    u8 i8 u16 i16 f16 bf16 u32 i32 f32 u64 i64 f64, or\n"
    "  -t, --to TYPE      NumPy's names, such as float32\n" DEVICE_USAGE
    "  -c, --chunk N      elements converted at a time (default 4M)\n"
    "  -q, --quiet        print only errors\n"
    "  -h, --help         show this text\n";

/* Enough that the wait for each chunk does not count, and little enough for any device. */
enum { DEFAULT_CHUNK_LENGTH = 4 << 20 };
/* As often as an eye can follow. */
static const double PROGRESS_SECONDS = 0.1;

typedef struct {
    const char *selector, *input_path, *output_path;
    devbuf_type_t from, to;
    size_t chunk_length;
    bool quiet;
} settings_t;

typedef struct {
    FILE *file;
    const char *name;     /* for messages */
    uint64_t total_bytes; /* 0 where it is not known, as for a pipe */
    uint64_t read_bytes;
} input_t;

typedef struct {
    bool wanted, visible;
    double drawn_at;
} progress_t;

static devbuf_type_t parse_type(const char *option, const char *name) {
    devbuf_type_t type = DEVBUF_U8;
    if (devbuf_type_parse(name, &type) != DEVBUF_OK)
        exit_misused("%s: %s", option, devbuf_last_error());
    return type;
}

static settings_t parse_arguments(int argc, char **argv) {
    static const struct option options[] = {
        {"from", required_argument, NULL, 'f'},
        {"to", required_argument, NULL, 't'},
        {"device", required_argument, NULL, 'd'},
        {"chunk", required_argument, NULL, 'c'},
        {"quiet", no_argument, NULL, 'q'},
        {"help", no_argument, NULL, 'h'},
        {NULL, 0, NULL, 0},
    };
    settings_t settings = {.selector = "auto", .chunk_length = DEFAULT_CHUNK_LENGTH};
    for (int option; (option = getopt_long(argc, argv, "f:t:d:c:qh", options, NULL)) != -1;) {
        switch (option) {
        case 'f': settings.from = parse_type("--from", optarg); break;
        case 't': settings.to = parse_type("--to", optarg); break;
        case 'd': settings.selector = optarg; break;
        case 'c': settings.chunk_length = parse_count("--chunk", optarg); break;
        case 'q': settings.quiet = true; break;
        case 'h': exit_with_usage(usage);
        default: exit_misused(NULL);
        }
    }
    if (!settings.from || !settings.to)
        exit_misused("%s is missing", settings.from ? "--to TYPE" : "--from TYPE");
    if (settings.chunk_length == 0)
        exit_misused("--chunk must be at least 1");
    if (argc - optind != 2)
        exit_misused("expected two files, the input and the output, but got %d", argc - optind);
    settings.input_path = argv[optind];
    settings.output_path = argv[optind + 1];
    return settings;
}

static bool cannot_read(const input_t *input) {
    return complain("cannot read %s: %s", input->name, strerror(errno));
}

static bool holds_whole_elements(const input_t *input, uint64_t bytes, devbuf_type_t type) {
    return bytes % devbuf_type_size(type) == 0 ||
           complain("%s has %" PRIu64 " bytes, which is not a whole number of %zu-byte %s elements",
                    input->name, bytes, devbuf_type_size(type), devbuf_type_name(type));
}

static bool input_open(input_t *input, const char *path, devbuf_type_t type) {
    const bool is_dash = strcmp(path, "-") == 0;
    input->name = is_dash ? "standard input" : path;
    input->file = is_dash ? stdin : fopen(path, "rb");
    struct stat status;
    if (!input->file || fstat(fileno(input->file), &status) != 0)
        return cannot_read(input);
    /* Standard input may be a file whose header something else has already read. */
    const off_t position = S_ISREG(status.st_mode) ? ftello(input->file) : -1;
    if (position >= 0 && position < status.st_size)
        input->total_bytes = (uint64_t)(status.st_size - position);
    return holds_whole_elements(input, input->total_bytes, type);
}

/* Reads up to `*length` elements and sets it to how many there were: none at the end. */
static bool input_read(input_t *input, devbuf_type_t type, void *data, size_t *length) {
    const size_t bytes = fread(data, 1, *length * devbuf_type_size(type), input->file);
    if (ferror(input->file))
        return cannot_read(input);
    input->read_bytes += bytes;
    *length = bytes / devbuf_type_size(type);
    return holds_whole_elements(input, input->read_bytes, type);
}

/* The cursor goes back to the start of the line, so that an error message overwrites it. */
static void progress_draw(progress_t *progress, const input_t *input) {
    const double now = seconds_now();
    if (!progress->wanted || now - progress->drawn_at < PROGRESS_SECONDS)
        return;
    const double done = (double)input->read_bytes, total = (double)input->total_bytes;
    if (total >= done)
        fprintf(stderr, "%3.0f%%: %.0f of %.0f MB\r", 100 * done / total, done / 1e6, total / 1e6);
    else
        fprintf(stderr, "%.0f MB\033[K\r", done / 1e6);
    progress->visible = true;
    progress->drawn_at = now;
}

static void progress_erase(const progress_t *progress) {
    if (progress->visible)
        fputs("\033[K", stderr);
}

/* Replaces the elements at `data` with their casts. The device's pool reuses both buffers. */
static bool cast_chunk(devbuf_device_t *device, const settings_t *settings, void *data,
                       size_t length) {
    DEVBUF_AUTO devbuf_t *source = NULL;
    DEVBUF_AUTO devbuf_t *result = NULL;
    return succeeded(devbuf_from_host(device, settings->from, data, length, &source)) &&
           succeeded(devbuf_cast(source, settings->to, &result)) &&
           succeeded(devbuf_read(result, settings->to, data, length));
}

static bool cast_stream(devbuf_device_t *device, const settings_t *settings, input_t *input,
                        output_t *output) {
    const size_t from_size = devbuf_type_size(settings->from);
    const size_t to_size = devbuf_type_size(settings->to);
    size_t length = settings->chunk_length;
    void *data = calloc(length, from_size > to_size ? from_size : to_size);
    if (!data)
        return complain("the host has no room for %zu elements; try a smaller --chunk", length);

    progress_t progress = {.wanted = !settings->quiet && isatty(STDERR_FILENO)};
    bool success = input_read(input, settings->from, data, &length);
    while (success && length > 0) {
        progress_draw(&progress, input);
        success = cast_chunk(device, settings, data, length) &&
                  output_write(output, data, length * to_size) &&
                  input_read(input, settings->from, data, &length);
    }
    progress_erase(&progress);
    free(data);
    return success;
}

static bool cast_file(devbuf_device_t *device, const settings_t *settings, input_t *input) {
    devbuf_device_info_t info = {.struct_size = sizeof info};
    output_t output;
    const double start = seconds_now();
    if (!succeeded(devbuf_device_info(device, &info)) ||
        !output_open(&output, settings->output_path, input->file) ||
        !output_close(&output, cast_stream(device, settings, input, &output)))
        return false;
    if (!settings->quiet)
        fprintf(stderr, "Cast %" PRIu64 " elements from %s to %s on %s in %.2f s.\n",
                input->read_bytes / devbuf_type_size(settings->from),
                devbuf_type_name(settings->from), devbuf_type_name(settings->to), info.name,
                seconds_now() - start);
    return true;
}

int main(int argc, char **argv) {
    const settings_t settings = parse_arguments(argc, argv);
    input_t input = {.file = NULL};
    devbuf_device_t *device = NULL;
    const bool success = input_open(&input, settings.input_path, settings.from) &&
                         succeeded(devbuf_device_open(settings.selector, NULL, &device)) &&
                         cast_file(device, &settings, &input);
    devbuf_device_release(device);
    if (input.file)
        fclose(input.file);
    return success ? EXIT_SUCCESS : EXIT_FAILURE;
}
