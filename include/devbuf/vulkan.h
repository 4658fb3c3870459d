/**
 * @file
 * Working inside an application's own Vulkan device, and lending the library's to it. buf.h does
 * not include this header, and a build without Vulkan lacks these calls.
 *
 * The library's compute queue may be one that the application submits to as well. It then takes the
 * application's lock around each submission, so call nothing of the library while you hold it.
 */
#ifndef DEVBUF_VULKAN_H
#define DEVBUF_VULKAN_H

#include "buffer.h"
#include "device.h"

#include <vulkan/vulkan_core.h>

DEVBUF_BEGIN_DECLS_

/* ---- Devices ---- */

/** A VkDevice, what was enabled on it, and the queues that the library uses. */
typedef struct devbuf_vulkan_device_s {
    size_t struct_size;
    PFN_vkGetInstanceProcAddr get_instance_proc_addr;
    VkInstance instance;
    VkPhysicalDevice physical_device;
    VkDevice device;
    uint32_t api_version; /**< that of the instance's VkApplicationInfo: 1.2 or later */

    uint32_t extension_count;
    const char *const *extensions;             /**< those enabled on the device */
    const VkPhysicalDeviceFeatures2 *features; /**< likewise, with its chain */

    uint32_t compute_family, compute_index;
    uint32_t transfer_family, transfer_index; /**< the first of the queues for the bus */
    uint32_t transfer_queue_count;            /**< 0 is fine; the library uses up to 2 */
    uint32_t family_count;
    const uint32_t *families; /**< further families that may touch the library's buffers */

    void (*lock_queue)(void *context, uint32_t family, uint32_t index); /**< NULL if unshared */
    void (*unlock_queue)(void *context, uint32_t family, uint32_t index);
    void (*release)(void *context); /**< called when the library is done with it; may be NULL */
    void *context;
} devbuf_vulkan_device_t;

/** What an application should enable for the library. Its structs are yours to change. */
typedef struct devbuf_vulkan_needs_s {
    VkPhysicalDeviceFeatures2 *features; /**< a chain, for the pNext of VkDeviceCreateInfo */
    VkPhysicalDeviceVulkan11Features *features_11; /**< these three are in that chain */
    VkPhysicalDeviceVulkan12Features *features_12;
    VkPhysicalDeviceVulkan13Features *features_13; /**< NULL before Vulkan 1.3 */
    const char *const *extensions;
    uint32_t extension_count;
    uint32_t compute_family; /**< the families that the library would choose */
    uint32_t transfer_family, transfer_queue_count;
} devbuf_vulkan_needs_t;

/**
 * Says what the library can use of a physical device. Only timelineSemaphore, bufferDeviceAddress,
 * storageBuffer8BitAccess and storageBuffer16BitAccess are required; without the rest it acts as on
 * a lesser device.
 *
 * Ownership: release `*out` with devbuf_vulkan_needs_release().
 * Fails: NO_DEVICE, naming what the device lacks.
 */
DEVBUF_API devbuf_status_t devbuf_vulkan_needs_new(PFN_vkGetInstanceProcAddr get_instance_proc_addr,
                                                   VkInstance instance, uint32_t api_version,
                                                   VkPhysicalDevice physical_device,
                                                   devbuf_vulkan_needs_t **out);

/** Releases what devbuf_vulkan_needs_new() gave. NULL is fine. */
DEVBUF_API void devbuf_vulkan_needs_release(devbuf_vulkan_needs_t *needs);

/**
 * Makes a device of the library out of an application's. The library uses nothing that was not
 * enabled, and never idles or destroys the VkDevice. `options` may be NULL; their Vulkan extensions
 * and features do not apply.
 *
 * Ownership: release `*out` with devbuf_device_release(). The VkDevice must outlive it and its
 * buffers, that is, until `release` is called. Nothing else of `vulkan` is needed after the call.
 * Fails: NO_DEVICE, naming the feature or version that is missing; INVALID_ARGUMENT for a queue
 * that the device cannot have.
 */
DEVBUF_API devbuf_status_t devbuf_device_from_vulkan(const devbuf_vulkan_device_t *vulkan,
                                                     const devbuf_device_options_t *options,
                                                     devbuf_device_t **out);

/**
 * Describes the VkDevice behind a device. Set `struct_size` first. Submit to its queues only
 * between `lock_queue` and `unlock_queue`, where it has them. `features` has those structs that the
 * library knows, `families` all that share its buffers, and `release` is NULL.
 *
 * Ownership: everything stays the device's, and lasts as long.
 * Fails: UNSUPPORTED on the host.
 */
DEVBUF_API devbuf_status_t devbuf_device_to_vulkan(const devbuf_device_t *device,
                                                   devbuf_vulkan_device_t *vulkan);

DEVBUF_END_DECLS_

#endif
