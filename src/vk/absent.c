/* Stands in for the whole backend in a build without Vulkan. No device is listed or opens. */
#include "backend/backend.h"
#include "base/error.h"

size_t vulkan_device_count(void) {
    return 0;
}

const char *vulkan_absence(void) {
    return "this library was built with DEVBUF_VULKAN=OFF";
}

devbuf_status_t vulkan_device_info(size_t index, devbuf_device_info_t *info) {
    (void)index, (void)info;
    return FAIL(DEVBUF_ERR_NO_DEVICE, "no Vulkan device: %s", vulkan_absence());
}

devbuf_status_t vulkan_open(size_t index, const devbuf_device_options_t *options, backend_t **out) {
    (void)options, (void)out;
    return vulkan_device_info(index, NULL);
}
