/* Stands in for the whole backend in a build without Vulkan. No device is listed or opens. */
#include "backend/kernel.h"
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

devbuf_status_t vulkan_program_new(backend_t *backend, const spirv_interface_t *interface,
                                   program_t **out) {
    (void)backend, (void)interface, (void)out;
    return vulkan_device_info(0, NULL);
}

void vulkan_program_release(backend_t *backend, program_t *program) {
    (void)backend, (void)program;
}

devbuf_status_t vulkan_dispatch(backend_t *backend, program_t *program,
                                const dispatch_t *dispatch) {
    (void)backend, (void)program, (void)dispatch;
    return vulkan_device_info(0, NULL);
}
