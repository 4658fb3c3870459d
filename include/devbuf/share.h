/**
 * @file
 * Trading a GPU's memory with other processes and with CUDA, without a copy through the host. It
 * takes a shareable buffer, whose memory holds nothing else.
 *
 * A call that gives a file descriptor gives a new one, for you to close. A call that takes one
 * leaves it yours, whether it succeeds or not.
 */
#ifndef DEVBUF_SHARE_H
#define DEVBUF_SHARE_H

#include "buffer.h"

DEVBUF_BEGIN_DECLS_

/* ---- Memory ---- */

/**
 * An uninitialised, row-major buffer in device memory that can be exported. Since others may change
 * it unseen, devbuf_share() and devbuf_cow() of it copy at once, and so its bytes never move. It is
 * not pooled, and `memory_limit` does not count it.
 *
 * Ownership: release `*out` with devbuf_release().
 * Fails: UNSUPPORTED on the host, and on a device that cannot export memory.
 */
DEVBUF_API devbuf_status_t devbuf_new_shareable(devbuf_device_t *device, devbuf_type_t type,
                                                size_t rank, const int64_t *shape, devbuf_t **out);

/** Whether the handle is a view of shareable memory, made here or imported. */
DEVBUF_API bool devbuf_is_shareable(const devbuf_t *b);

/**
 * An export. To pass it to another process, send the struct as it is, and `descriptor` over a Unix
 * socket. To Vulkan and CUDA it is a dedicated allocation with an opaque descriptor.
 */
typedef struct devbuf_shared_memory_s {
    size_t struct_size;
    uint64_t allocation_bytes; /**< of the VkDeviceMemory */
    uint64_t buffer_bytes;     /**< of the VkBuffer that it is dedicated to */
    uint64_t offset;           /**< in both, of element zero */
    uint8_t device_uuid[16], driver_uuid[16];
    int descriptor;
} devbuf_shared_memory_t;

/**
 * Exports all of the memory that `b` is a view of. Set `struct_size` first. Work on the two sides
 * is not ordered: use a timeline, or devbuf_device_sync().
 *
 * Ownership: close `descriptor`. The memory lasts while any descriptor or buffer stands for it.
 * Fails: UNSUPPORTED unless `b` is shareable; READ_ONLY, since the other side could write.
 */
DEVBUF_API devbuf_status_t devbuf_export_memory(const devbuf_t *b, devbuf_shared_memory_t *memory);

/**
 * A shareable, row-major buffer over exported memory, from its `offset` on.
 *
 * Ownership: release `*out` with devbuf_release().
 * Fails: DEVICE_MISMATCH unless it is the same GPU under the same driver; OUT_OF_RANGE if the shape
 * passes the memory's end; MISALIGNED; INVALID_ARGUMENT for a descriptor that is no such export;
 * UNSUPPORTED as devbuf_new_shareable().
 */
DEVBUF_API devbuf_status_t devbuf_import_memory(devbuf_device_t *device,
                                                const devbuf_shared_memory_t *memory,
                                                devbuf_type_t type, size_t rank,
                                                const int64_t *shape, devbuf_t **out);

/* ---- Order ---- */

/** A counter on a GPU that only rises: one side signals a value, and the other waits for it. */
typedef struct devbuf_timeline_s devbuf_timeline_t;

/**
 * A new timeline, at 0.
 *
 * Ownership: release `*out` with devbuf_timeline_release(). It keeps its device alive.
 * Fails: UNSUPPORTED on the host.
 */
DEVBUF_API devbuf_status_t devbuf_timeline_new(devbuf_device_t *device, devbuf_timeline_t **out);

/**
 * Exports a timeline. To Vulkan and CUDA it is a timeline semaphore with an opaque descriptor.
 *
 * Ownership: close `*descriptor`.
 * Fails: UNSUPPORTED on a device that cannot export semaphores.
 */
DEVBUF_API devbuf_status_t devbuf_export_timeline(const devbuf_timeline_t *timeline,
                                                  int *descriptor);

/**
 * Imports a timeline that was exported on the same GPU under the same driver.
 *
 * Ownership: release `*out` with devbuf_timeline_release().
 * Fails: UNSUPPORTED as devbuf_export_timeline(); INVALID_ARGUMENT for a descriptor that is no such
 * export.
 */
DEVBUF_API devbuf_status_t devbuf_import_timeline(devbuf_device_t *device, int descriptor,
                                                  devbuf_timeline_t **out);

/**
 * Raises the timeline to `value` once the work queued on these bytes of `b` is done. Values must
 * rise in the order in which they are signalled.
 *
 * Fails: DEVICE_MISMATCH; INVALID_ARGUMENT for a value that this handle has signalled or passed.
 */
DEVBUF_API devbuf_status_t devbuf_timeline_signal(devbuf_timeline_t *timeline, uint64_t value,
                                                  const devbuf_t *b);

/**
 * Makes later work on these bytes of `b` wait until the timeline reaches `value`. The call itself
 * returns at once, and other work goes on, however late the signal comes.
 *
 * Fails: DEVICE_MISMATCH.
 */
DEVBUF_API devbuf_status_t devbuf_timeline_wait(devbuf_timeline_t *timeline, uint64_t value,
                                                const devbuf_t *b);

/**
 * Raises the timeline to `value` without regard to any buffer, unless it is there already. That
 * lets waiting work go on when the other side has died. No other signal of `value` or less may
 * still be to come.
 */
DEVBUF_API devbuf_status_t devbuf_timeline_raise(devbuf_timeline_t *timeline, uint64_t value);

/** Releases a timeline, even if queued work still needs it. NULL is fine. */
DEVBUF_API void devbuf_timeline_release(devbuf_timeline_t *timeline);

/* ---- CUDA ---- */

/** Where CUDA finds a buffer's element zero, in the primary context of that device. */
typedef struct devbuf_cuda_place_s {
    void *data;
    int device;
} devbuf_cuda_place_t;

/**
 * Makes later work on a CUDA stream wait for the work queued on a shareable buffer. `stream` is a
 * CUstream or cudaStream_t, and NULL is the default stream. `place` may be NULL.
 *
 * Ownership: the place is good while any handle on that memory lasts. The last one's release waits
 * for CUDA's work.
 * Waits: only for a late semaphore that the work on `b` awaits.
 * Fails: UNSUPPORTED unless `b` is shareable and the CUDA driver knows its GPU.
 */
DEVBUF_API devbuf_status_t devbuf_hand_to_cuda(const devbuf_t *b, void *stream,
                                               devbuf_cuda_place_t *place);

/**
 * The way back: later work on the buffer waits for what is on the stream now. Call it before the
 * library touches bytes that CUDA has read or written.
 *
 * Fails: as devbuf_hand_to_cuda().
 */
DEVBUF_API devbuf_status_t devbuf_take_from_cuda(const devbuf_t *b, void *stream);

/**
 * Copies CUDA's memory into a new shareable buffer, on the GPU and in the stream's order. Strides
 * are in elements, and the result has the same; NULL means row-major.
 *
 * Ownership: release `*out` with devbuf_release(). The source is free when the call returns.
 * Waits: for the stream.
 * Fails: DEVICE_MISMATCH if `data` is not memory of that GPU; UNSUPPORTED as devbuf_hand_to_cuda().
 */
DEVBUF_API devbuf_status_t devbuf_copy_from_cuda(devbuf_device_t *device, devbuf_type_t type,
                                                 const void *data, size_t rank,
                                                 const int64_t *shape, const int64_t *strides,
                                                 void *stream, devbuf_t **out);

DEVBUF_END_DECLS_

#endif
