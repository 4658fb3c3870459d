#include "support/devices.h"

#include "support/adopted.h"
#include "support/checks.h"

#include <stdlib.h>
#include <string.h>

#ifndef _WIN32
#include <dlfcn.h>
#endif

#define ALL_FEATURES                                                                               \
    (DEVBUF_FEATURE_INT8 | DEVBUF_FEATURE_INT16 | DEVBUF_FEATURE_INT64 | DEVBUF_FEATURE_FLOAT16 |  \
     DEVBUF_FEATURE_FLOAT64 | DEVBUF_FEATURE_FLOAT_CONTROLS | DEVBUF_FEATURE_SUBGROUPS |           \
     DEVBUF_FEATURE_MATRIX_UNITS)

static devbuf_device_t *first, *second;

const char *test_selector(void) {
    const char *selector = getenv("DEVBUF_TEST_DEVICE");
    return selector && *selector ? selector : "vulkan";
}

bool testing_host(void) {
    return strcmp(test_selector(), "host") == 0;
}

void require_vulkan(void) {
    if (testing_host())
        skip();
}

static devbuf_status_t try_to_open(uint64_t memory_limit, devbuf_device_t **out) {
    const uint64_t disabled = is_switched_on("DEVBUF_TEST_BASELINE") ? ALL_FEATURES
                              : is_switched_on("DEVBUF_TEST_LOOSE")  ? DEVBUF_FEATURE_FLOAT_CONTROLS
                                                                     : 0;
    const devbuf_device_options_t *options =
        DEVBUF_DEVICE_OPTIONS(.memory_limit = memory_limit, .disabled_features = disabled);
    return is_switched_on("DEVBUF_TEST_ADOPTED")
               ? open_adopted(options, out)
               : devbuf_device_open(test_selector(), options, out);
}

devbuf_device_t *open_test_device(uint64_t memory_limit) {
    devbuf_device_t *device = NULL;
    assert_ok(try_to_open(memory_limit, &device));
    return device;
}

devbuf_device_t *test_device(void) {
    if (!first)
        first = open_test_device(0);
    return first;
}

devbuf_device_t *second_device(void) {
    if (!second)
        second = open_test_device(0);
    return second;
}

devbuf_device_info_t info_of(const devbuf_device_t *device) {
    devbuf_device_info_t info = {.struct_size = sizeof info};
    assert_ok(devbuf_device_info(device, &info));
    return info;
}

devbuf_device_stats_t stats_of(const devbuf_device_t *device) {
    devbuf_device_stats_t stats = {.struct_size = sizeof stats};
    assert_ok(devbuf_device_stats(device, &stats));
    return stats;
}

bool pipelines_are_slow(void) {
    return info_of(test_device()).kind == DEVBUF_DEVICE_SOFTWARE ||
           is_switched_on("DEVBUF_TEST_DRESS");
}

static size_t sample_number(void) {
    const char *number = getenv("DEVBUF_TEST_SAMPLE");
    return number ? strtoul(number, NULL, 10) : 0;
}

bool is_in_sample(size_t number, size_t period) {
    if (is_switched_on("DEVBUF_TEST_BASELINE") || is_switched_on("DEVBUF_TEST_ADOPTED"))
        period *= 2;
    const bool is_sampled =
        pipelines_are_slow() || (!testing_host() && getenv("DEVBUF_TEST_SAMPLE"));
    return !is_sampled || is_switched_on("DEVBUF_TEST_THOROUGH") ||
           number % period == sample_number() % period;
}

/* DEVBUF_CPU is only a cap: on a lesser CPU the run would repeat a lower level under a
 * false name. */
static bool cpu_has_level(const char *level) {
#if defined(__x86_64__)
    if (strcmp(level, "avx2") == 0)
        return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma");
    if (strcmp(level, "avx512") == 0)
        return __builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512dq") &&
               __builtin_cpu_supports("avx512vl");
#elif defined(__aarch64__)
    if (strcmp(level, "neon") == 0)
        return true;
#endif
    return strcmp(level, "scalar") == 0;
}

/* The loader passes over a missing layer in silence, and the run would look clean. */
static bool validation_layer_is_loaded(void) {
#ifdef _WIN32
    return false;
#else
    void *layer = dlopen("libVkLayer_khronos_validation.so", RTLD_LAZY | RTLD_NOLOAD);
    if (layer)
        dlclose(layer);
    return layer != NULL;
#endif
}

/* EXIT_SUCCESS if the tests can run, else the status to end with. */
static int prepare_configuration(void) {
    const char *level = getenv("DEVBUF_CPU");
    if (testing_host() && level && *level && !cpu_has_level(level)) {
        print_message("This CPU lacks the level \"%s\".\n", level);
        return EXIT_SKIPPED;
    }
    const devbuf_status_t status = try_to_open(0, &first);
    if (status != DEVBUF_OK) {
        print_error("%s\n", devbuf_last_error());
        return status == DEVBUF_ERR_NO_DEVICE && !is_switched_on("CI") ? EXIT_SKIPPED
                                                                       : EXIT_FAILURE;
    }
    print_message("Testing on %s.\n", info_of(first).name);
    if (pipelines_are_slow())
        print_message("It gets the cases of DEVBUF_TEST_SAMPLE=%zu.\n", sample_number());
    if (!testing_host() && is_switched_on("DEVBUF_TEST_VALIDATION") &&
        !validation_layer_is_loaded()) {
        print_error("The Khronos validation layer is not installed.\n");
        if (is_switched_on("CI"))
            return EXIT_FAILURE;
    }
    return EXIT_SUCCESS;
}

static bool no_buffer_was_left(void) {
    /* A failed test leaves its buffers behind, which is no fault of the next one. */
    static uint64_t left_earlier;
    if (is_switched_on("DEVBUF_TEST_WRAPPED") && first &&
        (devbuf_device_sync(first) != DEVBUF_OK || !guards_were_untouched())) {
        print_error("The test changed bytes beside a wrapped range, or lost the device.\n");
        return false;
    }
    uint64_t live = stats_of(devbuf_host()).live_allocations;
    if (!testing_host())
        live += stats_of(first).live_allocations + (second ? stats_of(second).live_allocations : 0);
    const uint64_t before = left_earlier;
    left_earlier = live;
    if (live > before)
        print_error("The test left %llu allocations alive.\n", (unsigned long long)(live - before));
    return live <= before;
}

int run_device_tests(const struct CMUnitTest *tests, size_t count) {
    int status = is_child_process() ? EXIT_SUCCESS : prepare_configuration();
    if (status == EXIT_SUCCESS)
        status = run_test_list(tests, count, no_buffer_was_left);
    devbuf_device_release(first);
    devbuf_device_release(second);
    return status;
}
