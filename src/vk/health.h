/* Whether a device can still be used. It ends in one of three ways: the driver reports it lost, a
 * fork leaves it behind in the parent, or the process starts to exit. */
#ifndef DEVBUF_VK_HEALTH_H
#define DEVBUF_VK_HEALTH_H

#include "base/list.h"
#include "vk/loader.h"

#include <stdatomic.h>

typedef struct gpu_s gpu_t;

typedef struct {
    _Atomic(const char *) loss; /* the first reason, kept: a driver need not report it twice */
    atomic_bool is_abandoned;   /* the driver must not be called again, even to free */
    link_t link;
} health_t;

/* From here until health_unwatch, a fork or the exit reaches the device. */
void health_watch(gpu_t *gpu);
void health_unwatch(gpu_t *gpu);
/* To call once a driver may have registered more exit handlers, as on making a pipeline. */
void health_drain_first_at_exit(void);

devbuf_status_t health_check(const gpu_t *gpu);
devbuf_status_t health_lose(gpu_t *gpu, const char *reason);
/* The status for what the named Vulkan function returned, with the message and the latch. */
devbuf_status_t health_result(gpu_t *gpu, VkResult result, const char *function);

/* For a descriptor that could not be copied; and the status of a driver's import of that copy. */
devbuf_status_t fail_descriptor(int descriptor);
devbuf_status_t end_import(gpu_t *gpu, VkResult result, int copy, int original);

/* For debuggers and the validation layer, as "devbuf: name". */
void name_object(const gpu_t *gpu, VkObjectType type, uint64_t handle, const char *name);
#define NAME_OBJECT(gpu, type, handle, name)                                                       \
    name_object(gpu, VK_OBJECT_TYPE_##type, (uint64_t)(handle), name)

#define VULKAN(gpu, function, ...)                                                                 \
    health_result(gpu, (gpu)->vk.function(__VA_ARGS__), "vk" #function)

#endif
