/* The shaders that an open device's features allow. */
#ifndef DEVBUF_VK_SHADER_SUPPORT_H
#define DEVBUF_VK_SHADER_SUPPORT_H

#include "spirv/interface.h"
#include "vk/choice.h"

/* Fails, naming the capability, extension or limit, unless the device runs the shader. */
devbuf_status_t check_shader_fits(const capabilities_t *device, uint64_t wanted,
                                  const spirv_interface_t *shader);

#endif
