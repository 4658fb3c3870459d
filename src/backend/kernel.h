/* Users' kernels, which only the Vulkan backend runs. The rules of backend.h hold here too. */
#ifndef DEVBUF_BACKEND_KERNEL_H
#define DEVBUF_BACKEND_KERNEL_H

#include "backend/backend.h"
#include "backend/spirv.h"

typedef struct program_s program_t;

typedef struct {
    region_t region;
    bool is_binding, is_written;
} dispatch_buffer_t;

typedef struct {
    uint32_t groups[3];
    uint8_t push[SPIRV_MAX_PUSH_BYTES];
    size_t buffer_count;
    dispatch_buffer_t buffers[2 * SPIRV_MAX_PARAMETERS]; /* none empty; bindings in their order */
} dispatch_t;

/* Refuses a shader that needs more than the device has. The interface must last until the program
 * is released. */
devbuf_status_t vulkan_program_new(backend_t *backend, const spirv_interface_t *interface,
                                   program_t **out);
/* Never waits: the backend keeps the program for as long as queued work needs it. NULL is fine. */
void vulkan_program_release(backend_t *backend, program_t *program);
devbuf_status_t vulkan_dispatch(backend_t *backend, program_t *program, const dispatch_t *dispatch);

#endif
