#include "vk/shader_support.h"

#include "base/arithmetic.h"
#include "base/error.h"

#include <spirv/unified1/spirv.h>
#include <string.h>

/* Whether the device has a floating-point mode at each width for which the shader sets it. */
static bool has_widths(uint32_t widths, VkBool32 has_16, VkBool32 has_32, VkBool32 has_64) {
    return (widths & ~(16 * has_16 + 32 * has_32 + 64 * has_64)) == 0 &&
           (has_16 || has_32 || has_64);
}

#define WAY_OUT "the device's options can ask for Vulkan extensions and features"

#define NAME_OF(name) #name
#define CAPABILITY(name, is_offered)                                                               \
    { NAME_OF(name), SpvCapability##name, is_offered }
#define BY_FEATURE(name, feature) CAPABILITY(name, has[FEATURE_##feature])
#define SUBGROUPS(name, bit)                                                                       \
    CAPABILITY(GroupNonUniform##name, subgroups &VK_SUBGROUP_FEATURE_##bit##_BIT)
#define FLOAT_MODE(name)                                                                           \
    CAPABILITY(                                                                                    \
        name,                                                                                      \
        (wanted & DEVBUF_FEATURE_FLOAT_CONTROLS) &&                                                \
            has_widths(                                                                            \
                shader->float_mode_widths[SpvCapability##name - SpvCapabilityDenormPreserve],      \
                modes->shader##name##Float16, modes->shader##name##Float32,                        \
                modes->shader##name##Float64))

static devbuf_status_t check_capability(const capabilities_t *device, uint64_t wanted,
                                        const spirv_interface_t *shader, uint32_t number) {
    const bool *has = device->features.has;
    const VkPhysicalDeviceVulkan12Properties *modes = &device->properties_12;
    const VkSubgroupFeatureFlags subgroups =
        wanted & DEVBUF_FEATURE_SUBGROUPS ? device->properties_11.subgroupSupportedOperations : 0;
    const struct {
        const char *name;
        uint32_t number;
        bool is_offered;
    } known[] = {
        CAPABILITY(Matrix, true),
        CAPABILITY(Shader, true),
        CAPABILITY(StorageBuffer16BitAccess, true),
        CAPABILITY(StorageBuffer8BitAccess, true),
        CAPABILITY(PhysicalStorageBufferAddresses, true),
        BY_FEATURE(Float16, shaderFloat16),
        BY_FEATURE(Float64, shaderFloat64),
        BY_FEATURE(Int8, shaderInt8),
        BY_FEATURE(Int16, shaderInt16),
        BY_FEATURE(Int64, shaderInt64),
        BY_FEATURE(UniformAndStorageBuffer16BitAccess, uniformAndStorageBuffer16BitAccess),
        BY_FEATURE(StoragePushConstant16, storagePushConstant16),
        BY_FEATURE(UniformAndStorageBuffer8BitAccess, uniformAndStorageBuffer8BitAccess),
        BY_FEATURE(StoragePushConstant8, storagePushConstant8),
        BY_FEATURE(VariablePointersStorageBuffer, variablePointersStorageBuffer),
        BY_FEATURE(VariablePointers, variablePointers),
        BY_FEATURE(VulkanMemoryModel, vulkanMemoryModel),
        BY_FEATURE(VulkanMemoryModelDeviceScope, vulkanMemoryModelDeviceScope),
        BY_FEATURE(Int64Atomics, shaderBufferInt64Atomics),
        BY_FEATURE(AtomicFloat16AddEXT, shaderBufferFloat16AtomicAdd),
        BY_FEATURE(AtomicFloat32AddEXT, shaderBufferFloat32AtomicAdd),
        BY_FEATURE(AtomicFloat64AddEXT, shaderBufferFloat64AtomicAdd),
        BY_FEATURE(AtomicFloat32MinMaxEXT, shaderBufferFloat32AtomicMinMax),
        BY_FEATURE(AtomicFloat64MinMaxEXT, shaderBufferFloat64AtomicMinMax),
        BY_FEATURE(DotProductKHR, shaderIntegerDotProduct),
        BY_FEATURE(DotProductInputAllKHR, shaderIntegerDotProduct),
        BY_FEATURE(DotProductInput4x8BitKHR, shaderIntegerDotProduct),
        BY_FEATURE(DotProductInput4x8BitPackedKHR, shaderIntegerDotProduct),
        SUBGROUPS(, BASIC),
        SUBGROUPS(Vote, VOTE),
        SUBGROUPS(Arithmetic, ARITHMETIC),
        SUBGROUPS(Ballot, BALLOT),
        SUBGROUPS(Shuffle, SHUFFLE),
        SUBGROUPS(ShuffleRelative, SHUFFLE_RELATIVE),
        SUBGROUPS(Clustered, CLUSTERED),
        SUBGROUPS(Quad, QUAD),
        FLOAT_MODE(DenormPreserve),
        FLOAT_MODE(DenormFlushToZero),
        FLOAT_MODE(SignedZeroInfNanPreserve),
        FLOAT_MODE(RoundingModeRTE),
        FLOAT_MODE(RoundingModeRTZ),
    };
    for (size_t i = 0; i < COUNT_OF(known); i++)
        if (known[i].number == number)
            return known[i].is_offered
                       ? DEVBUF_OK
                       : FAIL(DEVBUF_ERR_UNSUPPORTED,
                              "the shader needs the capability %s, which %s lacks or has disabled",
                              known[i].name, device->properties.deviceName);
    if (device->features.has_unknown)
        return DEVBUF_OK;
    return FAIL(
        DEVBUF_ERR_UNSUPPORTED,
        "the shader needs SPIR-V capability %u, which the library does not enable; " WAY_OUT,
        number);
}

static devbuf_status_t check_extension(const char *name) {
    /* Those that are part of Vulkan 1.2, and those whose capabilities are judged above. */
    static const char *const known[] = {
        "SPV_KHR_16bit_storage",
        "SPV_KHR_8bit_storage",
        "SPV_KHR_float_controls",
        "SPV_KHR_physical_storage_buffer",
        "SPV_EXT_physical_storage_buffer",
        "SPV_KHR_storage_buffer_storage_class",
        "SPV_KHR_variable_pointers",
        "SPV_KHR_vulkan_memory_model",
        "SPV_EXT_descriptor_indexing",
        "SPV_KHR_no_integer_wrap_decoration",
        "SPV_EXT_shader_atomic_float_add",
        "SPV_EXT_shader_atomic_float16_add",
        "SPV_EXT_shader_atomic_float_min_max",
        "SPV_KHR_integer_dot_product",
    };
    for (size_t i = 0; i < COUNT_OF(known); i++)
        if (strcmp(name, known[i]) == 0)
            return DEVBUF_OK;
    return FAIL(DEVBUF_ERR_UNSUPPORTED,
                "the shader needs the extension %.64s, which the library does not enable; " WAY_OUT,
                name);
}

static devbuf_status_t check_limits(const capabilities_t *device, const spirv_interface_t *shader) {
    const VkPhysicalDeviceLimits *limits = &device->properties.limits;
    const uint32_t *size = shader->group_size;
    const struct {
        const char *what;
        uint64_t needed, limit;
    } needs[] = {
        {"threads along x of a group", size[0], limits->maxComputeWorkGroupSize[0]},
        {"threads along y of a group", size[1], limits->maxComputeWorkGroupSize[1]},
        {"threads along z of a group", size[2], limits->maxComputeWorkGroupSize[2]},
        {"threads in a group", (uint64_t)size[0] * size[1] * size[2],
         limits->maxComputeWorkGroupInvocations},
        {"bytes of shared memory", shader->shared_bytes, limits->maxComputeSharedMemorySize},
        {"bytes of push constants", shader->push_bytes, limits->maxPushConstantsSize},
        {"bindings", shader->binding_count, limits->maxPerStageDescriptorStorageBuffers},
    };
    for (size_t i = 0; i < COUNT_OF(needs); i++)
        if (needs[i].needed > needs[i].limit)
            return FAIL(DEVBUF_ERR_UNSUPPORTED, "the shader has %ju %s, and %s allows %ju",
                        (uintmax_t)needs[i].needed, needs[i].what, device->properties.deviceName,
                        (uintmax_t)needs[i].limit);
    return DEVBUF_OK;
}

devbuf_status_t check_shader_fits(const capabilities_t *device, uint64_t wanted,
                                  const spirv_interface_t *shader) {
    const bool is_1_3 = device->properties.apiVersion >= VK_API_VERSION_1_3;
    const uint32_t minor = shader->words[1] >> 8 & 0xFF;
    if (minor > (is_1_3 ? 6U : 5U))
        return FAIL(DEVBUF_ERR_UNSUPPORTED,
                    "the module is SPIR-V 1.%u, and %s takes up to 1.%d; compile it for vulkan1.%d",
                    minor, device->properties.deviceName, 5 + is_1_3, 2 + is_1_3);
    if (shader->has_size_by_id && !device->features.has[FEATURE_maintenance4])
        return FAIL(DEVBUF_ERR_UNSUPPORTED, "the shader uses LocalSizeId, which needs the feature "
                                            "maintenance4; compile it for vulkan1.2");
    /* Extensions first, as they give a name to the capabilities that they bring. */
    for (size_t i = 0; i < shader->extension_count && !device->features.has_unknown; i++)
        TRY(check_extension(shader->extensions[i]));
    for (size_t i = 0; i < shader->capability_count; i++)
        TRY(check_capability(device, wanted, shader, shader->capabilities[i]));
    return check_limits(device, shader);
}
