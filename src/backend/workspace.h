/* The scratch arrays of one piece of work. It takes them all, and then asks `status` once. */
#ifndef DEVBUF_BACKEND_WORKSPACE_H
#define DEVBUF_BACKEND_WORKSPACE_H

#include "backend/backend.h"

enum { WORKSPACE_ARRAYS = 8 };

/* Starts as {.backend = backend}. */
typedef struct {
    backend_t *backend;
    devbuf_status_t status;
    size_t count;
    allocation_t allocations[WORKSPACE_ARRAYS];
} workspace_t;

/* Absent for no elements, and from the first failure on. */
array_t workspace_take(workspace_t *workspace, devbuf_type_t type, int64_t len);
/* Frees the arrays, and passes on the status of the work. */
devbuf_status_t workspace_end(workspace_t *workspace, devbuf_status_t status);

#endif
