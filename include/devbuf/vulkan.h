/**
 * @file
 * Working inside an application's own Vulkan device, and lending the library's to it. buf.h does
 * not include this header, and in a build without Vulkan these calls are UNSUPPORTED.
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
    bool has_debug_utils; /**< the instance has VK_EXT_debug_utils, so objects get names */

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

/* ---- Buffers ---- */

/** The usage that a VkBuffer needs to be wrapped, and that a lent one has. */
#define DEVBUF_VULKAN_USAGE                                                                        \
    (VK_BUFFER_USAGE_STORAGE_BUFFER_BIT | VK_BUFFER_USAGE_SHADER_DEVICE_ADDRESS_BIT |              \
     VK_BUFFER_USAGE_TRANSFER_SRC_BIT | VK_BUFFER_USAGE_TRANSFER_DST_BIT)

/** A range of an application's VkBuffer, whose memory was allocated with device addresses. */
typedef struct devbuf_vulkan_buffer_s {
    size_t struct_size;
    VkBuffer buffer;
    VkDeviceSize offset, bytes;
    VkBufferUsageFlags usage;       /**< as it was created */
    void (*release)(void *context); /**< may be NULL */
    void *context;
} devbuf_vulkan_buffer_t;

/**
 * A buffer over a range of a VkBuffer, without a copy. No access leaves the range. The lowest
 * element is at its start; strides are in elements, and NULL means row-major. Two wraps of the same
 * bytes of one VkBuffer are ordered like views.
 *
 * Only the library's compute queue touches the range, so the VkBuffer must be exclusive to that
 * queue's family, or concurrent with it. Your earlier work on it must be done. To order more of it
 * against the library's, borrow the range back with devbuf_to_vulkan().
 *
 * Ownership: release `*out` with devbuf_release(). `release` is called once, when no handle or
 * queued work needs the range, and never if the call fails. That is within the last release, or
 * within a later flush, sync, trim, event wait, wrap, or release of a wrap or of the device, on
 * that call's thread. It must not call the library. Fails: UNSUPPORTED on the host or for a missing
 * usage; OUT_OF_RANGE if the elements pass the end; MISALIGNED unless `offset` is a multiple of an
 * element's size.
 */
DEVBUF_API devbuf_status_t devbuf_from_vulkan(devbuf_device_t *device,
                                              const devbuf_vulkan_buffer_t *range,
                                              devbuf_type_t type, size_t rank, const int64_t *shape,
                                              const int64_t *strides, devbuf_access_t access,
                                              devbuf_t **out);

/** A semaphore of the application's. It must last until the work that uses it is done. */
typedef struct devbuf_vulkan_semaphore_s {
    VkSemaphore semaphore;
    uint64_t value;    /**< above 0 for a timeline; 0 for a binary one */
    bool is_submitted; /**< a promise that its signal has been, as a binary one's must be */
} devbuf_vulkan_semaphore_t;

/** Where a lent buffer lies. All zero for an empty one. */
typedef struct devbuf_vulkan_loan_s {
    VkBuffer buffer;
    VkDeviceSize offset, bytes; /**< from its lowest element to the end of its highest */
    VkDeviceSize first_offset;  /**< of element zero; `offset` unless a stride is negative */
    VkDeviceAddress address;    /**< likewise */
} devbuf_vulkan_loan_t;

/**
 * Lends a buffer's bytes to the application. `access` is DEVBUF_READ, DEVBUF_WRITE or both, with
 * DEVBUF_STRIDED for a handle that is not row-major contiguous. As with a mapping, the bytes stay
 * where they are until they are given back, and a loan for write unshares them first.
 *
 * `ready` is signalled once the library's queued work allows that access; the signal has been
 * submitted when the call returns. The library's own buffers may be used, with no transfer of
 * ownership, on queues of the device's `families`.
 *
 * Ownership: give `*out` back with devbuf_vulkan_give_back(). The handle may be released first.
 * Waits: for the queued work on these bytes if `ready` is NULL; else only for a late semaphore that
 * this work awaits.
 * Fails: UNSUPPORTED on the host; READ_ONLY; LAYOUT.
 */
DEVBUF_API devbuf_status_t devbuf_to_vulkan(const devbuf_t *b, devbuf_access_t access,
                                            const devbuf_vulkan_semaphore_t *ready,
                                            devbuf_vulkan_loan_t **out);

/**
 * Ends a loan. The library's later work on those bytes waits for `done`; NULL says that the
 * application's work on them has finished. If the signal of `done` is submitted, the GPU does the
 * waiting. If not, the work that depends on it is held on the host, so that nothing else stalls
 * behind it, however late it comes.
 *
 * Ownership: it consumes the loan, unless it fails with another status than DEVICE_LOST.
 */
DEVBUF_API devbuf_status_t devbuf_vulkan_give_back(devbuf_vulkan_loan_t *loan,
                                                   const devbuf_vulkan_semaphore_t *done);

DEVBUF_END_DECLS_

#endif
