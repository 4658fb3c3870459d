/* Holds the arguments of an item kernel against its parameters. */
#ifndef DEVBUF_GLSL_ITEM_ARGUMENTS_H
#define DEVBUF_GLSL_ITEM_ARGUMENTS_H

#include "glsl/parameters.h"

devbuf_status_t glsl_check_arguments(const devbuf_device_t *device,
                                     const item_parameters_t *parameters, size_t count,
                                     const devbuf_arg_t *args);

#endif
