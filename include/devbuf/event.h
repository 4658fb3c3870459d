/**
 * @file
 * Asking whether queued work is done, and timing it on its device. Order needs none of this: calls
 * on the same bytes take effect in call order by themselves.
 */
#ifndef DEVBUF_EVENT_H
#define DEVBUF_EVENT_H

#include "buffer.h"

DEVBUF_BEGIN_DECLS_

/** A point in a device's work. Threads may wait on one together. */
typedef struct devbuf_event_s devbuf_event_t;

/**
 * Marks the end of all work queued on the device so far, transfers included, and starts that work.
 * An event of the host is done at once.
 *
 * Ownership: release `*out` with devbuf_event_release(). It keeps its device alive.
 * Waits: only if the device is 64 batches behind. Each event and each semaphore ends a batch.
 */
DEVBUF_API devbuf_status_t devbuf_event_record(devbuf_device_t *device, devbuf_event_t **out);

/**
 * Says whether the work before the event is done. Running out of time is no error. `done` may be
 * NULL.
 *
 * Waits: for that work, but at most `timeout_ns` nanoseconds: 0 only asks, and UINT64_MAX waits for
 * ever.
 */
DEVBUF_API devbuf_status_t devbuf_event_wait(devbuf_event_t *event, uint64_t timeout_ns,
                                             bool *done);

/**
 * The time from one event to another by their device's clock; negative if `to` came first.
 *
 * Waits: for both.
 * Fails: DEVICE_MISMATCH; UNSUPPORTED on a device without timestamps.
 */
DEVBUF_API devbuf_status_t devbuf_event_elapsed(devbuf_event_t *from, devbuf_event_t *to,
                                                double *seconds);

/** Releases an event, done or not. NULL is fine. */
DEVBUF_API void devbuf_event_release(devbuf_event_t *event);

/**
 * Whether the queued work that devbuf_map() with this access would wait for is done. It takes any
 * buffer, mappable or not. It starts that work, so a loop that only asks still ends.
 */
DEVBUF_API devbuf_status_t devbuf_is_ready(const devbuf_t *b, devbuf_access_t access, bool *ready);

DEVBUF_END_DECLS_

#endif
