/* Elements to and from the caller's memory, in row-major order, at any alignment. */
#ifndef DEVBUF_CORE_ACCESS_H
#define DEVBUF_CORE_ACCESS_H

#include "core/handle.h"

devbuf_status_t read_elements(const devbuf_t *b, void *data);
devbuf_status_t write_elements(const devbuf_t *b, const void *data);

#endif
