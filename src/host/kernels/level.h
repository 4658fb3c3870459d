/* All the templates. Each level_*.c includes this, and so compiles them with its own options. */
#ifndef DEVBUF_HOST_KERNELS_LEVEL_H
#define DEVBUF_HOST_KERNELS_LEVEL_H

#include "host/kernels/cast.h"
#include "host/kernels/move.h"
#include "host/kernels/where.h"

static void install_templates(kernel_table_t *table) {
    install_movers(table);
    install_casts(table);
    install_where(table);
}

#endif
