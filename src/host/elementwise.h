/* Which kernel and which operands each elementwise operation means. */
#ifndef DEVBUF_HOST_ELEMENTWISE_H
#define DEVBUF_HOST_ELEMENTWISE_H

#include "backend/backend.h"
#include "host/kernels/move.h"

/* For backend.c and gather.c, in place of kernel_level_choose and mover_of_size. */
extern movers_t host_kernels;
static inline const char *kernel_table_fill(movers_t *table) {
    const char *name = kernel_level_choose();
    *table = *CHOOSE_FAMILY(movers);
    return name;
}

devbuf_status_t host_elementwise(backend_t *backend, const operation_t *operation,
                                 const loop_t *loop);

#endif
