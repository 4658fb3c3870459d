/* Lists a model's weights, or converts them to another format or type a piece at a time. */
#include "command_line.h"

#include <devbuf/archive.h>

#include <getopt.h>
#include <inttypes.h>
#include <signal.h>
#include <stdlib.h>
#include <strings.h>
#include <unistd.h>

const char program_name[] = "weights";

static const char usage[] =
    "usage: weights INPUT\n"
    "       weights [OPTION...] INPUT OUTPUT\n"
    "\n"
    "Lists the entries of an archive, or writes them all to another. INPUT is\n"
    "safetensors, the JSON index of a sharded model, or a NumPy .npz. OUTPUT ends in\n"
    ".safetensors or .npz, and is written whole or not at all.\n"
    "\n"
    "The files may be larger than memory. Only an entry in Fortran order that goes\n"
    "to safetensors has to fit.\n"
    "\n"
    "  -t, --to TYPE      cast the floating-point entries, and keep the others:\n"
    "                     f8_e4m3 f8_e5m2 f16 bf16 f32 f64, or names such as float16\n"
    "  -z, --deflate      compress a .npz\n"
    "      --no-metadata  leave the metadata out\n"
    "  -q, --quiet        print only errors\n"
    "  -h, --help         show this text\n";

typedef struct {
    const char *input_path, *output_path;
    devbuf_archive_format_t format;
    devbuf_type_t to;
    bool deflates, drops_metadata, quiet;
} settings_t;

static bool is_float(devbuf_type_t type) {
    return type && (devbuf_type_name(type)[0] == 'f' || type == DEVBUF_BF16);
}

static devbuf_archive_format_t format_of(const char *path, bool deflates) {
    const char *extension = strrchr(path, '.');
    if (extension && strcasecmp(extension, ".npz") == 0)
        return deflates ? DEVBUF_ARCHIVE_NPZ_DEFLATED : DEVBUF_ARCHIVE_NPZ;
    if (!extension || strcasecmp(extension, ".safetensors") != 0)
        exit_misused("the output %s must end in .safetensors or .npz", path);
    if (deflates)
        exit_misused("--deflate is for a .npz; safetensors is never compressed");
    return DEVBUF_ARCHIVE_SAFETENSORS;
}

static settings_t parse_arguments(int argc, char **argv) {
    static const struct option options[] = {
        {"to", required_argument, NULL, 't'},    {"deflate", no_argument, NULL, 'z'},
        {"no-metadata", no_argument, NULL, 'm'}, {"quiet", no_argument, NULL, 'q'},
        {"help", no_argument, NULL, 'h'},        {NULL, 0, NULL, 0},
    };
    settings_t settings = {.quiet = false};
    for (int option; (option = getopt_long(argc, argv, "t:zqh", options, NULL)) != -1;) {
        switch (option) {
        case 't':
            if (devbuf_type_parse(optarg, &settings.to) != DEVBUF_OK || !is_float(settings.to))
                exit_misused("--to takes a floating-point type, not \"%s\"", optarg);
            break;
        case 'z': settings.deflates = true; break;
        case 'm': settings.drops_metadata = true; break;
        case 'q': settings.quiet = true; break;
        case 'h': exit_with_usage(usage);
        default: exit_misused(NULL);
        }
    }
    if (argc - optind < 1 || argc - optind > 2)
        exit_misused("expected an input and perhaps an output, but got %d files", argc - optind);
    settings.input_path = argv[optind];
    settings.output_path = argv[optind + 1];
    if (settings.output_path)
        settings.format = format_of(settings.output_path, settings.deflates);
    else if (settings.to || settings.deflates || settings.drops_metadata)
        exit_misused("converting needs an output");
    return settings;
}

static devbuf_archive_entry_t entry_at(const devbuf_archive_t *archive, size_t index) {
    devbuf_archive_entry_t entry = {.struct_size = sizeof entry};
    if (!succeeded(devbuf_archive_describe(archive, devbuf_archive_name(archive, index), &entry)))
        exit(EXIT_FAILURE);
    return entry;
}

/* ---- Listing ---- */

/* The text is the file's, so it must not be able to steer the terminal. */
static void print_text(const char *text) {
    for (; *text; text++) {
        if ((unsigned char)*text < ' ' || *text == 0x7F)
            printf("\\x%02x", (unsigned)*text);
        else
            putchar(*text);
    }
}

static void print_entry(const char *name, const devbuf_archive_entry_t *entry) {
    enum { SHAPE_COLUMNS = 20 };
    printf("%-8s %13" PRIu64 "  ", entry->type ? devbuf_type_name(entry->type) : "?", entry->bytes);
    int columns = printf("[");
    for (size_t axis = 0; axis < entry->rank; axis++)
        columns += printf("%s%" PRId64, axis ? ", " : "", entry->shape[axis]);
    printf("%-*s ", columns < SHAPE_COLUMNS ? SHAPE_COLUMNS - columns : 0, "]");
    print_text(name);
    if (entry->refusal) {
        printf("  (cannot be loaded: ");
        print_text(entry->refusal);
        putchar(')');
    }
    putchar('\n');
}

static void list(const devbuf_archive_t *archive) {
    for (const char *const *pair = devbuf_archive_metadata(archive); *pair; pair += 2) {
        printf("# ");
        print_text(pair[0]);
        printf(": ");
        print_text(pair[1]);
        putchar('\n');
    }
    const size_t count = devbuf_archive_count(archive);
    uint64_t bytes = 0;
    for (size_t i = 0; i < count; i++) {
        const devbuf_archive_entry_t entry = entry_at(archive, i);
        print_entry(devbuf_archive_name(archive, i), &entry);
        bytes += entry.bytes;
    }
    printf("%zu %s, %" PRIu64 " bytes\n", count, count == 1 ? "entry" : "entries", bytes);
}

/* ---- Converting ---- */

static volatile sig_atomic_t stopping_signal;

static void note_signal(int number) {
    stopping_signal = number;
}

/* The conversion then stops at its next piece, and removes what it has written. */
static void stop_on_signals(void) {
    static const int numbers[] = {SIGHUP, SIGINT, SIGTERM};
    for (size_t i = 0; i < sizeof numbers / sizeof *numbers; i++)
        if (signal(numbers[i], note_signal) == SIG_IGN)
            signal(numbers[i], SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
}

static devbuf_status_t show_progress(void *progress, uint64_t done, uint64_t total) {
    progress_draw(progress, done, total);
    return stopping_signal ? DEVBUF_ERR_BUSY : DEVBUF_OK;
}

static bool convert(devbuf_archive_t *archive, const settings_t *settings) {
    const size_t count = devbuf_archive_count(archive);
    devbuf_type_t *types = calloc(count + 1, sizeof *types);
    if (!types)
        return complain("out of memory");
    for (size_t i = 0; i < count; i++)
        types[i] = is_float(entry_at(archive, i).type) ? settings->to : 0;

    progress_t progress = {.wanted = !settings->quiet && isatty(STDERR_FILENO)};
    const double start = seconds_now();
    stop_on_signals();
    const devbuf_status_t status =
        devbuf_archive_convert(archive, settings->output_path, settings->format, types,
                               settings->drops_metadata ? NULL : devbuf_archive_metadata(archive),
                               show_progress, &progress);
    progress_erase(&progress);
    free(types);
    if (stopping_signal) {
        signal(stopping_signal, SIG_DFL);
        raise(stopping_signal);
    }
    if (status == DEVBUF_OK && !settings->quiet)
        fprintf(stderr, "Wrote %zu %s to %s in %.2f s.\n", count, count == 1 ? "entry" : "entries",
                settings->output_path, seconds_now() - start);
    return succeeded(status);
}

int main(int argc, char **argv) {
    const settings_t settings = parse_arguments(argc, argv);
    devbuf_archive_t *archive = NULL;
    bool success = succeeded(devbuf_archive_open(settings.input_path, &archive));
    if (success && settings.output_path)
        success = convert(archive, &settings);
    else if (success)
        list(archive);
    devbuf_archive_release(archive);
    return exit_status(success);
}
