/* Crops a PPM image and turns it into planes of f16, as a neural network takes them. The crop and
 * the change of layout are views, so the device does everything in the one pass of the cast. */
#include "command_line.h"
#include "output_file.h"

#include <ctype.h>
#include <errno.h>
#include <getopt.h>
#include <stdlib.h>

const char program_name[] = "planar_image";

static const char usage[] =
    "usage: planar_image [OPTION...] INPUT.ppm OUTPUT\n"
    "\n"
    "Crops a binary PPM image (P6, 8 bits a sample) and writes its red, green and\n"
    "blue planes as raw f16 of shape [3, height, width], with the samples' own\n"
    "values. \"-\" is standard input or output.\n"
    "\n"
    "  -c, --crop WxH+X+Y keep W by H pixels, X from the left and Y from the top\n"
    "                     (default: all)\n" DEVICE_USAGE "  -h, --help         show this text\n";

enum { CHANNELS = 3 };
/* Beyond any real image, and small enough that no product of sizes overflows. */
enum { LARGEST_NUMBER = 1 << 24 };

typedef struct {
    int64_t width, height, left, top;
} window_t;

typedef struct {
    const char *selector, *input_path, *output_path;
    bool crops;
    window_t window;
} settings_t;

/* Reads a number and the character that must follow it. */
static bool parse_part(const char **text, char follower, int64_t *number) {
    char *end = NULL;
    *number = strtoll(*text, &end, 10);
    const bool is_right =
        isdigit((unsigned char)**text) && *number <= LARGEST_NUMBER && *end == follower;
    *text = end + 1;
    return is_right;
}

static window_t parse_window(const char *text) {
    window_t window;
    const char *rest = text;
    if (!parse_part(&rest, 'x', &window.width) || !parse_part(&rest, '+', &window.height) ||
        !parse_part(&rest, '+', &window.left) || !parse_part(&rest, '\0', &window.top))
        exit_misused("--crop takes WxH+X+Y, such as 224x224+16+0, not \"%s\"", text);
    return window;
}

static settings_t parse_arguments(int argc, char **argv) {
    static const struct option options[] = {
        {"crop", required_argument, NULL, 'c'},
        {"device", required_argument, NULL, 'd'},
        {"help", no_argument, NULL, 'h'},
        {NULL, 0, NULL, 0},
    };
    settings_t settings = {.selector = "auto"};
    for (int option; (option = getopt_long(argc, argv, "c:d:h", options, NULL)) != -1;) {
        switch (option) {
        case 'c':
            settings.window = parse_window(optarg);
            settings.crops = true;
            break;
        case 'd': settings.selector = optarg; break;
        case 'h': exit_with_usage(usage);
        default: exit_misused(NULL);
        }
    }
    if (argc - optind != 2)
        exit_misused("expected two files, the image and the output, but got %d", argc - optind);
    settings.input_path = argv[optind];
    settings.output_path = argv[optind + 1];
    const char *extension = strrchr(settings.output_path, '.');
    if (extension && strcmp(extension, ".npy") == 0)
        exit_misused("the output is raw f16, so %s is no name for it", settings.output_path);
    return settings;
}

/* In a header, a comment counts as the line break that ends it. */
static int header_character(FILE *file) {
    int character = getc(file);
    if (character == '#')
        while (character != '\n' && character != '\r' && character != EOF)
            character = getc(file);
    return character;
}

/* Reads a positive number and the one blank after it, or gives 0. */
static int64_t header_number(FILE *file) {
    int character = header_character(file);
    while (isspace(character))
        character = header_character(file);
    int64_t number = 0;
    for (; isdigit(character) && number <= LARGEST_NUMBER; character = header_character(file))
        number = number * 10 + (character - '0');
    return isspace(character) && number <= LARGEST_NUMBER ? number : 0;
}

static bool read_header(FILE *file, const char *path, window_t *whole) {
    char magic[2];
    if (fread(magic, 1, 2, file) != 2 || memcmp(magic, "P6", 2) != 0)
        return ferror(file) ? complain("cannot read %s: %s", path, strerror(errno))
                            : complain("%s is not a binary PPM image, which starts with P6", path);
    whole->width = header_number(file);
    whole->height = header_number(file);
    const int64_t brightest = header_number(file);
    if (whole->width == 0 || whole->height == 0 || brightest == 0)
        return complain("the header of %s lacks a valid width, height or largest value", path);
    return brightest <= UINT8_MAX || complain("%s has more than 8 bits a sample", path);
}

/* Gives u8 of shape [height, width, 3] on the host. */
static bool read_image(FILE *file, const char *path, devbuf_t **image) {
    window_t whole = {0};
    void *pixels = NULL;
    if (!read_header(file, path, &whole) ||
        !succeeded(devbuf_new_nd(devbuf_host(), DEVBUF_U8,
                                 DEVBUF_DIMS(whole.height, whole.width, CHANNELS), NULL, image)) ||
        !succeeded(devbuf_map(*image, DEVBUF_U8, DEVBUF_WRITE, &pixels)))
        return false;
    const size_t bytes = fread(pixels, 1, devbuf_bytes(*image), file);
    devbuf_unmap(*image, pixels);
    return bytes == devbuf_bytes(*image) ||
           complain("%s ends after %zu of %zu bytes of pixels", path, bytes, devbuf_bytes(*image));
}

static bool make_planes(const devbuf_t *image, window_t window, devbuf_t **planes) {
    DEVBUF_AUTO devbuf_t *rows = NULL;
    DEVBUF_AUTO devbuf_t *cropped = NULL;
    DEVBUF_AUTO devbuf_t *planar = NULL;
    return succeeded(devbuf_crop(image, 0, window.top, window.height, &rows)) &&
           succeeded(devbuf_crop(rows, 1, window.left, window.width, &cropped)) &&
           succeeded(devbuf_permute(cropped, DEVBUF_DIMS(2, 0, 1), &planar)) &&
           succeeded(devbuf_cast(planar, DEVBUF_F16, planes));
}

static bool write_planes(devbuf_t *planes, const char *path, FILE *input) {
    void *elements = NULL;
    output_t output;
    if (!succeeded(devbuf_move(planes, devbuf_host(), DEVBUF_F16)) ||
        !succeeded(devbuf_map(planes, DEVBUF_F16, DEVBUF_READ, &elements)))
        return false;
    const bool is_written =
        output_open(&output, path, input) &&
        output_close(&output, output_write(&output, elements, devbuf_bytes(planes)));
    devbuf_unmap(planes, elements);
    return is_written;
}

static bool convert(devbuf_device_t *device, const settings_t *settings, FILE *input) {
    DEVBUF_AUTO devbuf_t *image = NULL;
    DEVBUF_AUTO devbuf_t *planes = NULL;
    if (!read_image(input, input == stdin ? "standard input" : settings->input_path, &image))
        return false;
    const window_t whole = {.width = devbuf_shape(image)[1], .height = devbuf_shape(image)[0]};
    const window_t window = settings->crops ? settings->window : whole;
    if (window.left + window.width > whole.width || window.top + window.height > whole.height)
        return complain("--crop reaches outside the image, which is %jdx%jd", (intmax_t)whole.width,
                        (intmax_t)whole.height);
    return succeeded(devbuf_move(image, device, DEVBUF_U8)) &&
           make_planes(image, window, &planes) &&
           write_planes(planes, settings->output_path, input);
}

int main(int argc, char **argv) {
    const settings_t settings = parse_arguments(argc, argv);
    FILE *input = strcmp(settings.input_path, "-") == 0 ? stdin : fopen(settings.input_path, "rb");
    if (!input) {
        complain("cannot read %s: %s", settings.input_path, strerror(errno));
        return EXIT_FAILURE;
    }
    devbuf_device_t *device = NULL;
    const bool success = succeeded(devbuf_device_open(settings.selector, NULL, &device)) &&
                         convert(device, &settings, input);
    devbuf_device_release(device);
    fclose(input);
    return success ? EXIT_SUCCESS : EXIT_FAILURE;
}
