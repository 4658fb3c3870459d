/* A backend, with the references and the accounts that are the same for every backend. */
#ifndef DEVBUF_CORE_DEVICE_H
#define DEVBUF_CORE_DEVICE_H

#include "backend/backend.h"
#include "core/ledger.h"

#include <stdatomic.h>

struct devbuf_device_s {
    backend_t *backend;
    atomic_size_t references; /* not kept for the host, which lives for ever */
    ledger_t ledger;
};

static inline bool device_is_host(const devbuf_device_t *device) {
    return device->backend->info.kind == DEVBUF_DEVICE_HOST;
}

/* A device that still lacks its backend; and the end of the call that has tried to open one. */
devbuf_status_t device_new(devbuf_device_t **out);
devbuf_status_t device_deliver(devbuf_status_t status, devbuf_device_t *device,
                               devbuf_device_t **out);
/* That a list of extensions, and each name in it, is present. */
devbuf_status_t check_names(size_t count, const char *const *names, const char *list);

devbuf_status_t device_open_vulkan(size_t index, const devbuf_device_options_t *options,
                                   devbuf_device_t **out);

#endif
