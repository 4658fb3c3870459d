/**
 * @file
 * Mirrors: one array on the host and on a device, copied only when a side is stale.
 *
 * A side is dirty once it has been written, through any handle, and while it is mapped for write.
 * Taking a view of the other side copies the array there, and then both are clean.
 */
#ifndef DEVBUF_MIRROR_H
#define DEVBUF_MIRROR_H

#include "buffer.h"

DEVBUF_BEGIN_DECLS_

/** A host buffer and its counterpart on a device. Threads may take views of one together. */
typedef struct devbuf_mirror_s devbuf_mirror_t;

/** One of a mirror's two buffers. */
typedef enum devbuf_side_e {
    DEVBUF_SIDE_HOST = 0,
    DEVBUF_SIDE_DEVICE,
    DEVBUF_SIDE_MAX_ENUM = 0x7FFFFFFF
} devbuf_side_t;

/**
 * Mirrors `host`, a host, pinned or unified buffer of any layout, on `device`. It allocates the
 * device side and copies nothing: the host side starts dirty, unless it is empty. The mirror of a
 * read-only handle gives only read-only views.
 *
 * The library cannot see a write through your own pointer to wrapped memory. Make such writes
 * while the buffer is mapped for write.
 *
 * Ownership: the mirror keeps a view of `host`, which stays the caller's. Release `*out` with
 * devbuf_mirror_release().
 * Fails: DEVICE_MISMATCH if `host` is not mappable.
 */
DEVBUF_API devbuf_status_t devbuf_mirror_new(devbuf_t *host, devbuf_device_t *device,
                                             devbuf_mirror_t **out);

/**
 * A view of one side, which is first brought up to date if the other is dirty. With
 * `DEVBUF_WRITE | DEVBUF_DISCARD` nothing is copied and the other side's changes are given up, so
 * write all of the view. A view is an ordinary handle: it does not follow later writes to the other
 * side, so take a new one.
 *
 * Ownership: release `*out` with devbuf_release(), before or after the mirror.
 * Waits: for work on the device side, when it is copied to ordinary host memory.
 * Fails: BUSY if both sides are dirty, unless it discards; READ_ONLY.
 */
DEVBUF_API devbuf_status_t devbuf_mirror_view(devbuf_mirror_t *m, devbuf_side_t side,
                                              devbuf_access_t access, devbuf_t **out);

/** Whether that side has changes that the other lacks. False for NULL or an unknown side. */
DEVBUF_API bool devbuf_mirror_is_dirty(const devbuf_mirror_t *m, devbuf_side_t side);

/** Releases a mirror, without copying a dirty side. NULL is fine. */
DEVBUF_API void devbuf_mirror_release(devbuf_mirror_t *m);

DEVBUF_END_DECLS_

#endif
