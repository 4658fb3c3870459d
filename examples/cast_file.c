/* Converts a raw binary file or a .npy from one element type to another, a chunk at a time. */
#include "command_line.h"
#include "output_file.h"
#include "plain_npy.h"

#include <errno.h>
#include <getopt.h>
#include <inttypes.h>
#include <stdlib.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

const char program_name[] = "cast_file";

static const char usage[] =
    "usage: cast_file [--from TYPE] --to TYPE [OPTION...] INPUT OUTPUT\n"
    "\n"
    "Converts a file of any size: raw elements in this machine's byte order, or a\n"
    "NumPy .npy file, which names its own type.\n"
    "The output is .npy, of the same shape, if its name ends in .npy; else raw.\n"
    "\"-\" is standard input or output. A file is written whole or not at all.\n"
    "Floats round to nearest even; float to integer truncates and saturates;\n"
    "integer to integer wraps. Every device gives the same bits.\n"
    "\n"
    "The whole array must fit in memory to go from a raw pipe to .npy or from Fortran\n"
    "order to raw, and for a .npy that is big-endian or has a header unlike NumPy's.\n"
    "\n"
    "  -f, --from TYPE    u8 i8 u16 i16 f16 bf16 u32 i32 f32 u64 i64 f64 bool\n"
    "  -t, --to TYPE      c64 c128 f8_e4m3 f8_e5m2, or names such as float32\n" DEVICE_USAGE
    "  -n, --npy          write .npy whatever the output's name\n"
    "  -c, --chunk N      elements converted at a time (default 4M)\n"
    "  -q, --quiet        print only errors\n"
    "  -h, --help         show this text\n";

/* Enough that the wait for each chunk does not count, and little enough for any device. */
enum { DEFAULT_CHUNK_LENGTH = 4 << 20 };
static const char ZIP_MAGIC[] = "PK\x03\x04";

typedef struct {
    const char *selector, *input_path, *output_path;
    devbuf_type_t from, to;
    size_t chunk_length;
    bool quiet, writes_npy;
} settings_t;

typedef struct {
    FILE *file;
    const char *name;     /* for messages */
    uint64_t total_bytes; /* 0 where it is not known, as for a pipe */
    uint64_t read_bytes;
    /* The first bytes, read ahead to tell the format, since a pipe cannot be rewound. */
    char start[PLAIN_NPY_MAX_BYTES];
    size_t start_bytes;
    bool is_npy;
    /* Where either file is .npy and the input is streamed: its array, and where that lies. */
    plain_npy_t plain;
    uint64_t header_bytes, expected_bytes;
    devbuf_t *array; /* all of the input, on the host, where it cannot be streamed */
} input_t;

static devbuf_type_t parse_type(const char *option, const char *name) {
    devbuf_type_t type = DEVBUF_U8;
    if (devbuf_type_parse(name, &type) != DEVBUF_OK)
        exit_misused("%s: %s", option, devbuf_last_error());
    return type;
}

static settings_t parse_arguments(int argc, char **argv) {
    static const struct option options[] = {
        {"from", required_argument, NULL, 'f'},   {"to", required_argument, NULL, 't'},
        {"device", required_argument, NULL, 'd'}, {"npy", no_argument, NULL, 'n'},
        {"chunk", required_argument, NULL, 'c'},  {"quiet", no_argument, NULL, 'q'},
        {"help", no_argument, NULL, 'h'},         {NULL, 0, NULL, 0},
    };
    settings_t settings = {.selector = "auto", .chunk_length = DEFAULT_CHUNK_LENGTH};
    for (int option; (option = getopt_long(argc, argv, "f:t:d:nc:qh", options, NULL)) != -1;) {
        switch (option) {
        case 'f': settings.from = parse_type("--from", optarg); break;
        case 't': settings.to = parse_type("--to", optarg); break;
        case 'd': settings.selector = optarg; break;
        case 'n': settings.writes_npy = true; break;
        case 'c': settings.chunk_length = parse_count("--chunk", optarg); break;
        case 'q': settings.quiet = true; break;
        case 'h': exit_with_usage(usage);
        default: exit_misused(NULL);
        }
    }
    if (!settings.to)
        exit_misused("--to TYPE is missing");
    if (settings.chunk_length == 0)
        exit_misused("--chunk must be at least 1");
    if (argc - optind != 2)
        exit_misused("expected two files, the input and the output, but got %d", argc - optind);
    settings.input_path = argv[optind];
    settings.output_path = argv[optind + 1];
    const char *extension = strrchr(settings.output_path, '.');
    if (extension && strcasecmp(extension, ".npz") == 0)
        exit_misused(
            "cannot write a .npz archive; name the output .npy, or see the weights example");
    settings.writes_npy |= extension && strcasecmp(extension, ".npy") == 0;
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

static bool input_open(input_t *input, const char *path) {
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
    input->start_bytes = fread(input->start, 1, sizeof input->start, input->file);
    input->is_npy = memcmp(input->start, NPY_MAGIC, strlen(NPY_MAGIC)) == 0;
    return !ferror(input->file) || cannot_read(input);
}

/* Reads up to `*length` elements and sets it to how many there were: none at the end. */
static bool input_read(input_t *input, devbuf_type_t type, char *data, size_t *length) {
    const size_t wanted = *length * devbuf_type_size(type);
    size_t bytes = 0;
    for (; bytes < wanted && input->read_bytes + bytes < input->start_bytes; bytes++)
        data[bytes] = input->start[input->read_bytes + bytes];
    bytes += fread(data + bytes, 1, wanted - bytes, input->file);
    if (ferror(input->file))
        return cannot_read(input);
    input->read_bytes += bytes;
    *length = bytes / devbuf_type_size(type);
    return holds_whole_elements(input, input->read_bytes, type);
}

/* Reads to the end, as raw elements. Resizing is amortised, so the buffer can simply grow. */
static bool input_read_all(input_t *input, devbuf_type_t type, devbuf_t **all) {
    bool success = succeeded(devbuf_new(devbuf_host(), type, 0, all));
    for (size_t length = DEFAULT_CHUNK_LENGTH; success && length == DEFAULT_CHUNK_LENGTH;) {
        const size_t kept = devbuf_len(*all);
        void *data = NULL;
        success = succeeded(devbuf_resize(*all, kept + length)) &&
                  succeeded(devbuf_map(*all, type, DEVBUF_READ_WRITE, &data)) &&
                  input_read(input, type, (char *)data + kept * devbuf_type_size(type), &length);
        devbuf_unmap(*all, data);
        success = success && succeeded(devbuf_resize(*all, kept + length));
    }
    return success;
}

static bool input_load_npy(input_t *input) {
    if (input->file != stdin && input->total_bytes > 0)
        return succeeded(devbuf_load(devbuf_host(), input->name, &input->array));
    DEVBUF_AUTO devbuf_t *bytes = NULL;
    const uint8_t *data = NULL;
    return input_read_all(input, DEVBUF_U8, &bytes) &&
           succeeded(DEVBUF_MAP(bytes, DEVBUF_READ, &data)) &&
           succeeded(devbuf_deserialize(devbuf_host(), data, devbuf_len(bytes), &input->array));
}

/* A file of the wrong length is left to devbuf_load, which says what is wrong with it. */
static bool input_skip_npy_header(input_t *input, const settings_t *settings) {
    const size_t header_bytes = plain_npy_parse(input->start, input->start_bytes, &input->plain);
    const uint64_t bytes = header_bytes ? plain_npy_bytes(&input->plain) : 0;
    if (bytes == 0 || (input->plain.is_column_major && !settings->writes_npy) ||
        (input->total_bytes > 0 && input->total_bytes != header_bytes + bytes))
        return false;
    input->read_bytes = input->header_bytes = header_bytes;
    input->expected_bytes = header_bytes + bytes;
    return true;
}

static bool input_prepare_raw(input_t *input, const settings_t *settings) {
    if (!settings->from && memcmp(input->start, ZIP_MAGIC, strlen(ZIP_MAGIC)) == 0)
        return complain("%s is a zip archive, such as a .npz; the weights example converts those",
                        input->name);
    if (!settings->from)
        exit_misused("--from TYPE is missing, and %s is not a .npy file", input->name);
    if (!holds_whole_elements(input, input->total_bytes, settings->from))
        return false;
    if (!settings->writes_npy)
        return true;
    /* The header comes first and holds the length, which a pipe tells only by ending. */
    if (input->total_bytes == 0)
        return input_read_all(input, settings->from, &input->array);
    input->expected_bytes = input->total_bytes;
    input->plain =
        (plain_npy_t){.rank = 1, .shape = {input->total_bytes / devbuf_type_size(settings->from)}};
    return true;
}

/* Settles the input's type, and loads the input if it cannot be streamed. */
static bool input_prepare(input_t *input, settings_t *settings) {
    if (!input->is_npy)
        return input_prepare_raw(input, settings);
    if (!input_skip_npy_header(input, settings) && !input_load_npy(input))
        return false;
    const devbuf_type_t type = input->array ? devbuf_type(input->array) : input->plain.type;
    if (settings->from && settings->from != type)
        return complain("%s holds %s, not %s; a .npy file needs no --from", input->name,
                        devbuf_type_name(type), devbuf_type_name(settings->from));
    settings->from = type;
    return true;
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

static bool write_npy_header(output_t *output, plain_npy_t array, devbuf_type_t type) {
    char header[PLAIN_NPY_MAX_BYTES];
    array.type = type;
    return output_write(output, header, plain_npy_format(&array, header));
}

static bool has_expected_length(const input_t *input) {
    return input->expected_bytes == 0 || input->read_bytes == input->expected_bytes ||
           complain("%s is %s: it has %" PRIu64 " bytes, and its array ends at byte %" PRIu64,
                    input->name,
                    input->read_bytes < input->expected_bytes ? "truncated" : "too long",
                    input->read_bytes, input->expected_bytes);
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
    bool success = input_read(input, settings->from, data, &length) &&
                   (!settings->writes_npy || write_npy_header(output, input->plain, settings->to));
    while (success && length > 0) {
        progress_draw(&progress, input->read_bytes, input->total_bytes);
        success = cast_chunk(device, settings, data, length) &&
                  output_write(output, data, length * to_size) &&
                  input_read(input, settings->from, data, &length);
    }
    progress_erase(&progress);
    free(data);
    return success && has_expected_length(input);
}

/* Both buffers are vectors on the host. */
static bool cast_vector(devbuf_device_t *device, const settings_t *settings, const devbuf_t *source,
                        const devbuf_t *result) {
    for (size_t start = 0, length; start < devbuf_len(source); start += length) {
        const size_t left = devbuf_len(source) - start;
        length = left < settings->chunk_length ? left : settings->chunk_length;
        DEVBUF_AUTO devbuf_t *from = NULL;
        DEVBUF_AUTO devbuf_t *to = NULL;
        DEVBUF_AUTO devbuf_t *uploaded = NULL;
        DEVBUF_AUTO devbuf_t *cast = NULL;
        if (!succeeded(devbuf_slice(source, start, length, &from)) ||
            !succeeded(devbuf_slice(result, start, length, &to)) ||
            !succeeded(devbuf_to_device(from, device, &uploaded)) ||
            !succeeded(devbuf_cast(uploaded, settings->to, &cast)) ||
            !succeeded(devbuf_copy(to, cast)))
            return false;
    }
    return true;
}

static bool flatten(const devbuf_t *b, devbuf_t **vector) {
    return succeeded(
        devbuf_reshape(b, DEVBUF_DIMS((int64_t)devbuf_len(b)), DEVBUF_ROW_MAJOR, vector));
}

static bool cast_array(devbuf_device_t *device, const settings_t *settings, const devbuf_t *array,
                       output_t *output) {
    DEVBUF_AUTO devbuf_t *row_major = NULL;
    DEVBUF_AUTO devbuf_t *result = NULL;
    DEVBUF_AUTO devbuf_t *from = NULL;
    DEVBUF_AUTO devbuf_t *to = NULL;
    DEVBUF_AUTO devbuf_t *npy = NULL;
    if (!succeeded(devbuf_contiguous(array, DEVBUF_ROW_MAJOR, &row_major)) ||
        !succeeded(devbuf_new_like(array, settings->to, &result)) || !flatten(row_major, &from) ||
        !flatten(result, &to) || !cast_vector(device, settings, from, to))
        return false;
    /* Not devbuf_save: this output may be a stream, and is cleaned up after a signal. */
    if (settings->writes_npy && !succeeded(devbuf_serialize(result, DEVBUF_FORMAT_NPY, &npy)))
        return false;
    const devbuf_t *written = npy ? npy : result;
    void *data = NULL;
    return succeeded(devbuf_map(written, devbuf_type(written), DEVBUF_READ, &data)) &&
           output_write(output, data, devbuf_bytes(written));
}

static bool cast_file(devbuf_device_t *device, const settings_t *settings, input_t *input) {
    devbuf_device_info_t info = {.struct_size = sizeof info};
    output_t output;
    const double start = seconds_now();
    if (!succeeded(devbuf_device_info(device, &info)) ||
        !output_open(&output, settings->output_path, input->file) ||
        !output_close(&output, input->array ? cast_array(device, settings, input->array, &output)
                                            : cast_stream(device, settings, input, &output)))
        return false;
    if (!settings->quiet)
        fprintf(stderr, "Cast %" PRIu64 " elements from %s to %s on %s in %.2f s.\n",
                input->array
                    ? devbuf_len(input->array)
                    : (input->read_bytes - input->header_bytes) / devbuf_type_size(settings->from),
                devbuf_type_name(settings->from), devbuf_type_name(settings->to), info.name,
                seconds_now() - start);
    return true;
}

int main(int argc, char **argv) {
    settings_t settings = parse_arguments(argc, argv);
    input_t input = {.file = NULL};
    devbuf_device_t *device = NULL;
    const bool success = input_open(&input, settings.input_path) &&
                         input_prepare(&input, &settings) &&
                         succeeded(devbuf_device_open(settings.selector, NULL, &device)) &&
                         cast_file(device, &settings, &input);
    devbuf_release(input.array);
    devbuf_device_release(device);
    if (input.file)
        fclose(input.file);
    return success ? EXIT_SUCCESS : EXIT_FAILURE;
}
