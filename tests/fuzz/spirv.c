/* Any bytes as a module: the reader refuses them, or gives an interface that is safe to follow. */
#include "spirv/interface.h"

#include <stdlib.h>
#include <string.h>

static void require(bool holds) {
    if (!holds)
        abort();
}

static void check_interface(const spirv_interface_t *interface, size_t bytes) {
    require(strlen(interface->entry) < bytes && interface->push_bytes <= KERNEL_MAX_PUSH_BYTES);
    for (size_t i = 0; i < interface->member_count; i++) {
        const spirv_parameter_t *member = &interface->members[i];
        require(strlen(member->name) < bytes);
        require((uint64_t)member->place + member->bytes <= interface->push_bytes);
        require(member->padded_bytes >= member->bytes);
        require(!member->takes_address || member->bytes == sizeof(uint64_t));
        require(member->kind != DEVBUF_ARG_VALUE ||
                member->bytes == devbuf_type_size(member->type));
    }
    for (size_t i = 0; i < interface->binding_count; i++) {
        require(strlen(interface->bindings[i].name) < bytes);
        require(i == 0 || interface->bindings[i - 1].place < interface->bindings[i].place);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    const devbuf_kernel_options_t *choices[] = {
        DEVBUF_KERNEL_OPTIONS(.entry = NULL),
        DEVBUF_KERNEL_OPTIONS(.entry = "two"),
        DEVBUF_KERNEL_OPTIONS(.constant_count = 1, .constants = DEVBUF_SCALAR(7)),
    };
    for (size_t i = 0; i < sizeof choices / sizeof(void *); i++) {
        spirv_interface_t interface;
        if (spirv_read(data, size, choices[i], &interface) == DEVBUF_OK)
            check_interface(&interface, size);
        spirv_free(&interface);
    }
    return 0;
}
