/* The caller's structs that start with struct_size, and so may be older or newer than ours. */
#ifndef DEVBUF_CORE_SIZED_H
#define DEVBUF_CORE_SIZED_H

#include <devbuf/status.h>

#include <stddef.h>

/* Takes NULL, and gives zero for what is absent. */
devbuf_status_t read_sized(void *ours, size_t size, const void *callers, const char *name);
devbuf_status_t write_sized(void *callers, const void *ours, size_t size, const char *name);

#endif
