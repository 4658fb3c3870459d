/* For a build without Vulkan. */
#include "support/adopted.h"
#include "support/checks.h"

devbuf_status_t open_adopted(const devbuf_device_options_t *options, devbuf_device_t **out) {
    return devbuf_device_open("vulkan", options, out);
}

devbuf_t *new_wrapped(devbuf_device_t *device, devbuf_type_t type, size_t len) {
    (void)device, (void)type, (void)len;
    fail_at(HERE, "this build has no Vulkan");
}

bool guards_were_untouched(void) {
    return true;
}
