#include "vk/shader_support.h"

#include "base/arithmetic.h"
#include "base/error.h"

#include <string.h>

features_t choose_features(const capabilities_t *device, uint64_t wanted) {
    const VkPhysicalDeviceVulkan11Features *has_11 = &device->features_11;
    const VkPhysicalDeviceVulkan12Features *has_12 = &device->features_12;
    const bool has_int64 = wanted & DEVBUF_FEATURE_INT64;
    /* The model without its device scope would forbid the atomics of plain GLSL. */
    const bool has_model = has_12->vulkanMemoryModel && has_12->vulkanMemoryModelDeviceScope;
    return (features_t){
        .core = {.shaderInt16 = !!(wanted & DEVBUF_FEATURE_INT16),
                 .shaderInt64 = has_int64,
                 .shaderFloat64 = !!(wanted & DEVBUF_FEATURE_FLOAT64)},
        .v11 = {.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_1_FEATURES,
                .storageBuffer16BitAccess = VK_TRUE,
                .uniformAndStorageBuffer16BitAccess = has_11->uniformAndStorageBuffer16BitAccess,
                .storagePushConstant16 = has_11->storagePushConstant16,
                .variablePointersStorageBuffer = has_11->variablePointersStorageBuffer,
                .variablePointers = has_11->variablePointers},
        .v12 = {.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_FEATURES,
                .timelineSemaphore = VK_TRUE,
                .bufferDeviceAddress = VK_TRUE,
                .storageBuffer8BitAccess = VK_TRUE,
                .uniformAndStorageBuffer8BitAccess = has_12->uniformAndStorageBuffer8BitAccess,
                .storagePushConstant8 = has_12->storagePushConstant8,
                .scalarBlockLayout = has_12->scalarBlockLayout,
                .shaderInt8 = !!(wanted & DEVBUF_FEATURE_INT8),
                .shaderFloat16 = !!(wanted & DEVBUF_FEATURE_FLOAT16),
                .shaderBufferInt64Atomics = has_int64 && has_12->shaderBufferInt64Atomics,
                .shaderSharedInt64Atomics = has_int64 && has_12->shaderSharedInt64Atomics,
                .shaderSubgroupExtendedTypes = has_12->shaderSubgroupExtendedTypes,
                .subgroupBroadcastDynamicId = has_12->subgroupBroadcastDynamicId,
                .vulkanMemoryModel = has_model,
                .vulkanMemoryModelDeviceScope = has_model}};
}

/* Whether the device has a floating-point mode at each width for which the shader sets it. */
static bool has_widths(uint32_t widths, VkBool32 has_16, VkBool32 has_32, VkBool32 has_64) {
    return (widths & ~(16 * has_16 + 32 * has_32 + 64 * has_64)) == 0 &&
           (has_16 || has_32 || has_64);
}

#define NAME_OF(name) #name
#define FLOAT_MODE(number, name)                                                                   \
    {                                                                                              \
        NAME_OF(name), 4464 + (number),                                                            \
            (wanted & DEVBUF_FEATURE_FLOAT_CONTROLS) &&                                            \
                has_widths(shader->float_mode_widths[number], modes->shader##name##Float16,        \
                           modes->shader##name##Float32, modes->shader##name##Float64)             \
    }

static devbuf_status_t check_capability(const capabilities_t *device, uint64_t wanted,
                                        const spirv_interface_t *shader, uint32_t number) {
    const features_t has = choose_features(device, wanted);
    const VkPhysicalDeviceVulkan12Properties *modes = &device->properties_12;
    const VkSubgroupFeatureFlags subgroups =
        wanted & DEVBUF_FEATURE_SUBGROUPS ? device->properties_11.subgroupSupportedOperations : 0;
    const struct {
        const char *name;
        uint32_t number;
        bool is_offered;
    } known[] = {
        {"Matrix", 0, true},
        {"Shader", 1, true},
        {"Float16", 9, has.v12.shaderFloat16},
        {"Float64", 10, has.core.shaderFloat64},
        {"Int64", 11, has.core.shaderInt64},
        {"Int64Atomics", 12, has.v12.shaderBufferInt64Atomics},
        {"Int16", 22, has.core.shaderInt16},
        {"Int8", 39, has.v12.shaderInt8},
        {"GroupNonUniform", 61, subgroups & VK_SUBGROUP_FEATURE_BASIC_BIT},
        {"GroupNonUniformVote", 62, subgroups & VK_SUBGROUP_FEATURE_VOTE_BIT},
        {"GroupNonUniformArithmetic", 63, subgroups & VK_SUBGROUP_FEATURE_ARITHMETIC_BIT},
        {"GroupNonUniformBallot", 64, subgroups & VK_SUBGROUP_FEATURE_BALLOT_BIT},
        {"GroupNonUniformShuffle", 65, subgroups & VK_SUBGROUP_FEATURE_SHUFFLE_BIT},
        {"GroupNonUniformShuffleRelative", 66,
         subgroups & VK_SUBGROUP_FEATURE_SHUFFLE_RELATIVE_BIT},
        {"GroupNonUniformClustered", 67, subgroups & VK_SUBGROUP_FEATURE_CLUSTERED_BIT},
        {"GroupNonUniformQuad", 68, subgroups & VK_SUBGROUP_FEATURE_QUAD_BIT},
        {"StorageBuffer16BitAccess", 4433, true},
        {"UniformAndStorageBuffer16BitAccess", 4434, has.v11.uniformAndStorageBuffer16BitAccess},
        {"StoragePushConstant16", 4435, has.v11.storagePushConstant16},
        {"VariablePointersStorageBuffer", 4441, has.v11.variablePointersStorageBuffer},
        {"VariablePointers", 4442, has.v11.variablePointers},
        {"StorageBuffer8BitAccess", 4448, true},
        {"UniformAndStorageBuffer8BitAccess", 4449, has.v12.uniformAndStorageBuffer8BitAccess},
        {"StoragePushConstant8", 4450, has.v12.storagePushConstant8},
        FLOAT_MODE(0, DenormPreserve),
        FLOAT_MODE(1, DenormFlushToZero),
        FLOAT_MODE(2, SignedZeroInfNanPreserve),
        FLOAT_MODE(3, RoundingModeRTE),
        FLOAT_MODE(4, RoundingModeRTZ),
        {"VulkanMemoryModel", 5345, has.v12.vulkanMemoryModel},
        {"VulkanMemoryModelDeviceScope", 5346, has.v12.vulkanMemoryModelDeviceScope},
        {"PhysicalStorageBufferAddresses", 5347, true},
    };
    for (size_t i = 0; i < COUNT_OF(known); i++)
        if (known[i].number == number)
            return known[i].is_offered
                       ? DEVBUF_OK
                       : FAIL(DEVBUF_ERR_UNSUPPORTED,
                              "the shader needs the capability %s, which %s lacks or has disabled",
                              known[i].name, device->properties.deviceName);
    return FAIL(DEVBUF_ERR_UNSUPPORTED,
                "the shader needs SPIR-V capability %u, which the library does not enable", number);
}

static devbuf_status_t check_extension(const char *name) {
    /* Those that are part of Vulkan 1.2. */
    static const char *const known[] = {
        "SPV_KHR_16bit_storage",           "SPV_KHR_8bit_storage",
        "SPV_KHR_float_controls",          "SPV_KHR_physical_storage_buffer",
        "SPV_EXT_physical_storage_buffer", "SPV_KHR_storage_buffer_storage_class",
        "SPV_KHR_variable_pointers",       "SPV_KHR_vulkan_memory_model",
        "SPV_EXT_descriptor_indexing",     "SPV_KHR_no_integer_wrap_decoration",
    };
    for (size_t i = 0; i < COUNT_OF(known); i++)
        if (strcmp(name, known[i]) == 0)
            return DEVBUF_OK;
    return FAIL(DEVBUF_ERR_UNSUPPORTED,
                "the shader needs the extension %.64s, which the library does not enable", name);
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
    /* Extensions first, as they give a name to the capabilities that they bring. */
    for (size_t i = 0; i < shader->extension_count; i++)
        TRY(check_extension(shader->extensions[i]));
    for (size_t i = 0; i < shader->capability_count; i++)
        TRY(check_capability(device, wanted, shader, shader->capabilities[i]));
    return check_limits(device, shader);
}
