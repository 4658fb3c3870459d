/* Gather on a device. */
#ifndef DEVBUF_VK_OPS_GATHER_H
#define DEVBUF_VK_OPS_GATHER_H

#include "vk/gpu.h"

devbuf_status_t run_gather(backend_t *backend, const gather_t *gather);
devbuf_status_t run_scatter(backend_t *backend, const gather_t *scatter);
bool has_atomics_for(const backend_t *backend, devbuf_scatter_op_t op, devbuf_type_t type);

#endif
