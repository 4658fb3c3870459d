/* A user's kernel: what its shader takes, and the backend's program for it. */
#ifndef DEVBUF_OPS_KERNEL_ARGUMENTS_H
#define DEVBUF_OPS_KERNEL_ARGUMENTS_H

#include "core/device.h"
#include "spirv/interface.h"

struct devbuf_kernel_s {
    devbuf_device_t *device;
    program_t *program;
    spirv_interface_t interface;
};

/* Checks the arguments of a dispatch, and gives the parameter that each one fills. */
devbuf_status_t match_arguments(const devbuf_kernel_t *kernel, size_t count,
                                const devbuf_arg_t *args, const spirv_parameter_t **parameters);
/* For a binding, once it is known where in its allocation it starts. */
devbuf_status_t check_binding_start(const devbuf_kernel_t *kernel, size_t number, uint64_t offset);

#endif
