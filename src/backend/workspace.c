#include "backend/workspace.h"

array_t workspace_take(workspace_t *workspace, devbuf_type_t type, int64_t len) {
    if (len == 0 || workspace->status != DEVBUF_OK)
        return (array_t){0};
    allocation_t *allocation = &workspace->allocations[workspace->count];
    *allocation = (allocation_t){.bytes = (uint64_t)len * type_size(type)};
    workspace->status = workspace->backend->calls->allocate(workspace->backend, allocation);
    if (workspace->status != DEVBUF_OK)
        return (array_t){0};
    workspace->count++;
    return (array_t){allocation, 0, type, len};
}

devbuf_status_t workspace_end(workspace_t *workspace, devbuf_status_t status) {
    while (workspace->count > 0)
        workspace->backend->calls->free(workspace->backend,
                                        &workspace->allocations[--workspace->count]);
    return status;
}
