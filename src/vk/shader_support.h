/* The features that a device is opened with, and the shaders that they allow. */
#ifndef DEVBUF_VK_SHADER_SUPPORT_H
#define DEVBUF_VK_SHADER_SUPPORT_H

#include "spirv/interface.h"
#include "vk/choice.h"

typedef struct {
    VkPhysicalDeviceFeatures core;
    VkPhysicalDeviceVulkan11Features v11;
    VkPhysicalDeviceVulkan12Features v12;
} features_t;

/* The baseline, the DEVBUF_FEATURE bits in `wanted`, and whatever else the device has that
 * ordinary compute shaders use and that costs other shaders nothing. */
features_t choose_features(const capabilities_t *device, uint64_t wanted);

/* Fails, naming the capability, extension or limit, unless a device so opened runs the shader. */
devbuf_status_t check_shader_fits(const capabilities_t *device, uint64_t wanted,
                                  const spirv_interface_t *shader);

#endif
