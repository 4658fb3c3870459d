/* This layer is written on the public calls, each of which puts its own name on a failure. */
#ifndef DEVBUF_IO_CALL_H
#define DEVBUF_IO_CALL_H

#include "base/error.h"

/* Yields the status, after giving a failure the name of the enclosing public call. */
#define END_CALL(status) end_call(__func__, NULL, status)
/* The same, with a file's name before the cause. */
#define END_CALL_ON(path, status) end_call(__func__, path, status)

devbuf_status_t end_call(const char *call, const char *path, devbuf_status_t status);

#endif
