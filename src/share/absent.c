/* Stands in for share.h in a build without Vulkan, where there is nothing to share. */
#include "base/error.h"

#include <devbuf/share.h>

#pragma GCC diagnostic ignored "-Wunused-parameter"
/* NOLINTBEGIN(misc-unused-parameters,readability-non-const-parameter) */

#define REFUSAL FAIL(DEVBUF_ERR_UNSUPPORTED, "this needs a Vulkan device, not the host")
#define REFUSE(name, ...)                                                                          \
    devbuf_status_t name(__VA_ARGS__) {                                                            \
        BEGIN_CALL();                                                                              \
        return REFUSAL;                                                                            \
    }
#define REFUSE_WITH_OUT(name, ...)                                                                 \
    devbuf_status_t name(__VA_ARGS__) {                                                            \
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

/* NOLINTEND(misc-unused-parameters,readability-non-const-parameter) */
