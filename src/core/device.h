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

devbuf_status_t device_open_vulkan(size_t index, const devbuf_device_options_t *options,
                                   devbuf_device_t **out);

#endif
