/* From a selector to an open device. */
#include "backend/ranking.h"
#include "base/error.h"
#include "core/check.h"
#include "core/device.h"

#include <stdlib.h>
#include <string.h>

/* Devices beyond these are reached by "vulkan:N" alone. */
enum { MAX_RANKED_DEVICES = 32 };

static devbuf_status_t explain_no_device(const devbuf_device_info_t *devices, size_t count) {
    if (count == 0)
        return FAIL(DEVBUF_ERR_NO_DEVICE, "no Vulkan device: %s", vulkan_absence());
    for (size_t index = 0; index < count; index++)
        if (devices[index].unusable_reason[0])
            return FAIL(DEVBUF_ERR_NO_DEVICE, "no usable device: %s %s", devices[index].name,
                        devices[index].unusable_reason);
    return FAIL(DEVBUF_ERR_NO_DEVICE,
                "no GPU: %s is a software device, which the selector \"vulkan\" accepts",
                devices[0].name);
}

/* Tries the devices from the best down, since one that is listed may still fail to open. */
static devbuf_status_t open_best(bool allow_software, const devbuf_device_options_t *options,
                                 devbuf_device_t **out) {
    devbuf_device_info_t devices[MAX_RANKED_DEVICES];
    size_t order[MAX_RANKED_DEVICES];
    const size_t listed = vulkan_device_count(), count = MIN(listed, MAX_RANKED_DEVICES);
    for (size_t index = 0; index < count; index++)
        TRY(vulkan_device_info(index, &devices[index]));
    const size_t ranked = rank_devices(devices, count, allow_software, order);
    if (ranked == 0)
        return explain_no_device(devices, count);
    devbuf_status_t status = DEVBUF_ERR_NO_DEVICE;
    for (size_t i = 0; i < ranked && status != DEVBUF_OK; i++)
        status = device_open_vulkan(order[i], options, out);
    return status;
}

static devbuf_device_t *try_gpu(const devbuf_device_options_t *options) {
    devbuf_device_t *device = NULL;
    error_mute();
    (void)open_best(false, options, &device);
    error_unmute();
    return device;
}

static bool parse_vulkan_index(const char *selector, size_t *index) {
    static const char prefix[] = "vulkan:";
    if (strncmp(selector, prefix, sizeof prefix - 1) != 0)
        return false;
    const char *digits = selector + sizeof prefix - 1;
    if (!*digits || digits[strspn(digits, "0123456789")])
        return false;
    *index = strtoul(digits, NULL, 10); /* saturates, to an index that no device has */
    return true;
}

static devbuf_status_t open_selected(const char *selector, const devbuf_device_options_t *options,
                                     devbuf_device_t **out) {
    const char *source = "";
    if (!selector || strcmp(selector, "auto") == 0) {
        selector = getenv("DEVBUF_DEVICE");
        source = " in DEVBUF_DEVICE";
        if (!selector || !*selector || strcmp(selector, "auto") == 0) {
            devbuf_device_t *gpu = try_gpu(options);
            *out = gpu ? gpu : devbuf_host();
            return DEVBUF_OK;
        }
    }
    size_t index;
    if (strcmp(selector, "host") == 0) {
        *out = devbuf_host();
        return DEVBUF_OK;
    }
    if (strcmp(selector, "gpu") == 0)
        return open_best(false, options, out);
    if (strcmp(selector, "vulkan") == 0)
        return open_best(true, options, out);
    if (parse_vulkan_index(selector, &index))
        return device_open_vulkan(index, options, out);
    return FAIL(DEVBUF_ERR_INVALID_ARGUMENT,
                "unknown selector \"%.64s\"%s; use auto, host, gpu, vulkan or vulkan:N", selector,
                source);
}

devbuf_status_t devbuf_device_open(const char *selector, const devbuf_device_options_t *options,
                                   devbuf_device_t **out) {
    BEGIN_CALL_WITH(out);
    devbuf_device_options_t ours;
    TRY(read_sized(&ours, sizeof ours, options, "options"));
    TRY(check_names(ours.vulkan_extension_count, ours.vulkan_extensions,
                    "options->vulkan_extensions"));
    return open_selected(selector, &ours, out);
}

static const devbuf_device_options_t default_options = {.struct_size = sizeof default_options};

devbuf_status_t devbuf_device_default(devbuf_device_t **out) {
    static _Atomic(devbuf_device_t *) chosen;
    BEGIN_CALL_WITH(out);
    devbuf_device_t *device = atomic_load(&chosen);
    if (!device) {
        /* Racing first calls each open one and all but one let go: no lock to inherit in a fork. */
        devbuf_device_t *opened = NULL;
        TRY(open_selected(NULL, &default_options, &opened));
        if (atomic_compare_exchange_strong(&chosen, &device, opened))
            device = opened;
        else
            devbuf_device_release(opened);
    }
    *out = devbuf_device_retain(device);
    return DEVBUF_OK;
}

bool devbuf_gpu_available(void) {
    enum { UNKNOWN, ABSENT, PRESENT };
    static atomic_int answer;
    if (atomic_load(&answer) == UNKNOWN) {
        devbuf_device_t *gpu = try_gpu(&default_options);
        atomic_store(&answer, gpu ? PRESENT : ABSENT);
        devbuf_device_release(gpu);
    }
    return atomic_load(&answer) == PRESENT;
}
