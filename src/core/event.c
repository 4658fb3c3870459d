/* Events. The host queues nothing, so one of its events is only a time. */
#include "base/error.h"
#include "base/heap.h"
#include "base/os.h"
#include "core/check.h"

#include <devbuf/event.h>

struct devbuf_event_s {
    devbuf_device_t *device;
    event_t *queued; /* NULL on the host */
    uint64_t nanoseconds;
};

devbuf_status_t devbuf_event_record(devbuf_device_t *device, devbuf_event_t **out) {
    BEGIN_CALL_WITH(out);
    REQUIRE(device);
    devbuf_event_t *event = heap_malloc(sizeof *event);
    if (!event)
        return FAIL_HOST_MEMORY(sizeof *event);
    *event = (devbuf_event_t){devbuf_device_retain(device), NULL, os_nanoseconds()};
    backend_t *backend = device->backend;
    const devbuf_status_t status =
        device_is_host(device) ? DEVBUF_OK : backend->calls->event_record(backend, &event->queued);
    if (status == DEVBUF_OK)
        *out = event;
    else
        devbuf_event_release(event);
    return status;
}

devbuf_status_t devbuf_event_wait(devbuf_event_t *event, uint64_t timeout_ns, bool *done) {
    BEGIN_CALL();
    if (done)
        *done = false;
    REQUIRE(event);
    bool is_done = true;
    if (event->queued) {
        const uint64_t now = timeout_ns > 0 ? os_nanoseconds() : 0;
        backend_t *backend = event->device->backend;
        TRY(backend->calls->event_wait(backend, event->queued,
                                       now + MIN(timeout_ns, UINT64_MAX - now), &is_done));
    }
    if (done)
        *done = is_done;
    return DEVBUF_OK;
}

/* NOLINTNEXTLINE(readability-non-const-parameter): waiting is no mere reading */
devbuf_status_t devbuf_event_elapsed(devbuf_event_t *from, devbuf_event_t *to, double *seconds) {
    BEGIN_CALL();
    REQUIRE(from);
    REQUIRE(to);
    REQUIRE(seconds);
    if (from->device != to->device)
        return FAIL(DEVBUF_ERR_DEVICE_MISMATCH,
                    "the events are of different devices, whose clocks have nothing in common");
    backend_t *backend = from->device->backend;
    if (from->queued)
        return backend->calls->event_elapsed(backend, from->queued, to->queued, seconds);
    *seconds = (double)(int64_t)(to->nanoseconds - from->nanoseconds) * 1e-9;
    return DEVBUF_OK;
}

void devbuf_event_release(devbuf_event_t *event) {
    if (!event)
        return;
    backend_t *backend = event->device->backend;
    if (event->queued)
        backend->calls->event_release(backend, event->queued);
    devbuf_device_release(event->device);
    free(event);
}

devbuf_status_t devbuf_is_ready(const devbuf_t *b, devbuf_access_t access, bool *ready) {
    BEGIN_CALL();
    REQUIRE(ready);
    *ready = false;
    REQUIRE(b);
    TRY(check_access(access, DEVBUF_DISCARD | DEVBUF_STRIDED));
    if (b->len == 0 || device_is_host(handle_device(b))) {
        *ready = true;
        return DEVBUF_OK;
    }
    const pin_t pin = owner_pin_read(b->owner);
    backend_t *backend = handle_device(b)->backend;
    const region_t region = handle_region(b, &pin.block->allocation, pin.shift);
    const devbuf_status_t status =
        backend->calls->is_ready(backend, region, access & DEVBUF_WRITE, ready);
    owner_unpin(&pin);
    return status;
}
