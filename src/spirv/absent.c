/* Stands in for the reader in a build without Vulkan, where no device runs kernels. */
#include "spirv/interface.h"

#include "base/error.h"

devbuf_status_t spirv_read(const void *spirv, size_t bytes, const devbuf_kernel_options_t *options,
                           spirv_interface_t *interface) {
    (void)spirv, (void)bytes, (void)options, (void)interface;
    return FAIL(DEVBUF_ERR_UNSUPPORTED, "this library was built with DEVBUF_VULKAN=OFF");
}

void spirv_free(spirv_interface_t *interface) {
    (void)interface;
}
