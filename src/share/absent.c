/* Stands in for share.h and vulkan.h in a build without Vulkan, which has nothing to share. */
#include "base/error.h"

#include <devbuf/share.h>

#pragma GCC diagnostic ignored "-Wunused-parameter"
/* NOLINTBEGIN(misc-unused-parameters,readability-non-const-parameter) */

#define REFUSAL FAIL(DEVBUF_ERR_UNSUPPORTED, "this needs a Vulkan device, not the host")
#define REFUSE(name, ...)                                                                          \
    DEVBUF_API devbuf_status_t name(__VA_ARGS__) {                                                 \
        BEGIN_CALL();                                                                              \
        return REFUSAL;                                                                            \
    }
#define REFUSE_WITH_OUT(name, ...)                                                                 \
    DEVBUF_API devbuf_status_t name(__VA_ARGS__) {                                                 \
        BEGIN_CALL_WITH(out);                                                                      \
        return REFUSAL;                                                                            \
    }

REFUSE_WITH_OUT(devbuf_new_shareable, devbuf_device_t *device, devbuf_type_t type, size_t rank,
                const int64_t *shape, devbuf_t **out)
REFUSE(devbuf_export_memory, const devbuf_t *b, devbuf_shared_memory_t *memory)
REFUSE_WITH_OUT(devbuf_import_memory, devbuf_device_t *device, const devbuf_shared_memory_t *memory,
                devbuf_type_t type, size_t rank, const int64_t *shape, devbuf_t **out)
REFUSE_WITH_OUT(devbuf_timeline_new, devbuf_device_t *device, devbuf_timeline_t **out)
REFUSE(devbuf_export_timeline, const devbuf_timeline_t *timeline, int *descriptor)
REFUSE_WITH_OUT(devbuf_import_timeline, devbuf_device_t *device, int descriptor,
                devbuf_timeline_t **out)
REFUSE(devbuf_timeline_signal, devbuf_timeline_t *timeline, uint64_t value, const devbuf_t *b)
REFUSE(devbuf_timeline_wait, devbuf_timeline_t *timeline, uint64_t value, const devbuf_t *b)
REFUSE(devbuf_timeline_raise, devbuf_timeline_t *timeline, uint64_t value)
REFUSE(devbuf_hand_to_cuda, const devbuf_t *b, void *stream, devbuf_cuda_place_t *place)
REFUSE(devbuf_take_from_cuda, const devbuf_t *b, void *stream)
REFUSE_WITH_OUT(devbuf_copy_from_cuda, devbuf_device_t *device, devbuf_type_t type,
                const void *data, size_t rank, const int64_t *shape, const int64_t *strides,
                void *stream, devbuf_t **out)

bool devbuf_is_shareable(const devbuf_t *b) {
    return false;
}

void devbuf_timeline_release(devbuf_timeline_t *timeline) {}

/* vulkan.h needs Vulkan's headers, so here its handles and structs are plain pointers. */
REFUSE_WITH_OUT(devbuf_vulkan_needs_new, void (*get_instance_proc_addr)(void), void *instance,
                uint32_t api_version, void *physical_device, void **out)
REFUSE_WITH_OUT(devbuf_device_from_vulkan, const void *vulkan,
                const devbuf_device_options_t *options, devbuf_device_t **out)
REFUSE(devbuf_device_to_vulkan, const devbuf_device_t *device, void *vulkan)
REFUSE_WITH_OUT(devbuf_from_vulkan, devbuf_device_t *device, const void *range, devbuf_type_t type,
                size_t rank, const int64_t *shape, const int64_t *strides, devbuf_access_t access,
                devbuf_t **out)
REFUSE_WITH_OUT(devbuf_to_vulkan, const devbuf_t *b, devbuf_access_t access, const void *ready,
                void **out)
REFUSE(devbuf_vulkan_give_back, void *loan, const void *done)

DEVBUF_API void devbuf_vulkan_needs_release(void *needs) {}

/* NOLINTEND(misc-unused-parameters,readability-non-const-parameter) */
