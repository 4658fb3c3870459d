/* Lists each device with its features, or with the reason that it cannot be used. */
#include "command_line.h"

#include <inttypes.h>

const char program_name[] = "devices";

static const char usage[] =
    "usage: devices\n"
    "\n"
    "Lists the host and each Vulkan device under the name that opens it, with its\n"
    "features or the reason that it is unusable, and shows which one \"auto\" picks.\n";

static const char *kind_name(devbuf_device_kind_t kind) {
    switch (kind) {
    case DEVBUF_DEVICE_HOST: return "CPU";
    case DEVBUF_DEVICE_DISCRETE: return "discrete GPU";
    case DEVBUF_DEVICE_INTEGRATED: return "integrated GPU";
    case DEVBUF_DEVICE_VIRTUAL: return "virtual GPU";
    case DEVBUF_DEVICE_SOFTWARE: return "software, which \"auto\" and \"gpu\" pass over";
    default: return "unknown";
    }
}

static void print_features(uint64_t features) {
    static const struct {
        uint64_t bit;
        const char *name;
    } names[] = {
        {DEVBUF_FEATURE_INT8, "int8"},           {DEVBUF_FEATURE_INT16, "int16"},
        {DEVBUF_FEATURE_INT64, "int64"},         {DEVBUF_FEATURE_FLOAT16, "float16"},
        {DEVBUF_FEATURE_FLOAT64, "float64"},     {DEVBUF_FEATURE_FLOAT_CONTROLS, "float-controls"},
        {DEVBUF_FEATURE_SUBGROUPS, "subgroups"},
    };
    printf("  features:  %s", features ? "" : " none");
    for (size_t i = 0; i < sizeof names / sizeof *names; i++)
        if (features & names[i].bit)
            printf(" %s", names[i].name);
    printf("\n");
}

static double gibibytes(uint64_t bytes) {
    return (double)bytes / (1 << 30);
}

static void print_info(const char *selector, const devbuf_device_info_t *info) {
    printf("%s: %s\n", selector, info->name);
    printf("  kind:       %s\n", kind_name(info->kind));
    printf("  memory:     %.1f GiB; buffers of up to %.1f GiB\n", gibibytes(info->memory_bytes),
           gibibytes(info->max_buffer_bytes));
    print_features(info->features);
    if (info->kind != DEVBUF_DEVICE_HOST)
        printf("  workgroups: up to %" PRIu32 " threads, in subgroups of %" PRIu32 "\n",
               info->max_group_threads, info->subgroup_threads);
}

static bool print_host(void) {
    devbuf_device_info_t info = {.struct_size = sizeof info};
    if (!succeeded(devbuf_device_info(devbuf_host(), &info)))
        return false;
    print_info("host", &info);
    return true;
}

static bool print_vulkan_device(size_t index) {
    devbuf_device_info_t info = {.struct_size = sizeof info};
    if (!succeeded(devbuf_vulkan_device_info(index, &info)))
        return false;
    char selector[32];
    snprintf(selector, sizeof selector, "vulkan:%zu", index);
    print_info(selector, &info);

    /* A device that has all it needs can still refuse to open, so try. */
    devbuf_device_t *device = NULL;
    if (info.unusable_reason[0])
        printf("  unusable:   %s\n", info.unusable_reason);
    else if (devbuf_device_open(selector, NULL, &device) != DEVBUF_OK)
        printf("  unusable:   %s\n", devbuf_last_error());
    devbuf_device_release(device);
    return true;
}

static bool print_default(void) {
    devbuf_device_t *device = NULL;
    devbuf_device_info_t info = {.struct_size = sizeof info};
    const bool opened =
        succeeded(devbuf_device_default(&device)) && succeeded(devbuf_device_info(device, &info));
    if (opened)
        printf("auto: %s\n", info.name);
    devbuf_device_release(device);
    return opened;
}

int main(int argc, char **argv) {
    if (argc > 1 && (strcmp(argv[1], "--help") == 0 || strcmp(argv[1], "-h") == 0))
        exit_with_usage(usage);
    if (argc > 1)
        exit_misused("unexpected argument \"%s\"", argv[1]);

    bool success = print_host();
    const size_t count = devbuf_vulkan_device_count();
    if (count == 0)
        printf("No Vulkan device: the loader or a driver is missing, or the driver found none.\n");
    for (size_t index = 0; index < count; index++)
        success = print_vulkan_device(index) && success;
    return exit_status(print_default() && success);
}
