/* The Vulkan extensions and features that the library knows, as one set of flags, and the way
 * between such a set and Vulkan's chains of structs. */
#ifndef DEVBUF_VK_FEATURES_H
#define DEVBUF_VK_FEATURES_H

#include "vk/loader.h"

#include <devbuf/device.h>

/* X(name without VK_, what it takes) */
#define FOR_EACH_EXTENSION(X)                                                                      \
    X(KHR_portability_subset, NOTHING)                                                             \
    X(KHR_maintenance4, NEVER)                                                                     \
    X(KHR_external_memory_fd, NOTHING)                                                             \
    X(KHR_external_semaphore_fd, NOTHING)                                                          \
    X(EXT_shader_atomic_float, NOTHING)                                                            \
    X(EXT_shader_atomic_float2, NOTHING)                                                           \
    X(KHR_cooperative_matrix, MATRIX_UNITS)                                                        \
    X(KHR_shader_bfloat16, MATRIX_UNITS)                                                           \
    X(NV_cooperative_matrix2, MATRIX_UNITS)

/* X(name, its struct in feature_chain_t, what it takes). Beyond the baseline and the library's own
 * needs, these are what ordinary compute shaders use and what costs other shaders nothing. */
#define FOR_EACH_FEATURE(X)                                                                        \
    X(timelineSemaphore, v12, BASELINE)                                                            \
    X(bufferDeviceAddress, v12, BASELINE)                                                          \
    X(storageBuffer8BitAccess, v12, BASELINE)                                                      \
    X(storageBuffer16BitAccess, v11, BASELINE)                                                     \
    X(shaderInt8, v12, INT8)                                                                       \
    X(shaderInt16, core, INT16)                                                                    \
    X(shaderInt64, core, INT64)                                                                    \
    X(shaderFloat16, v12, FLOAT16)                                                                 \
    X(shaderFloat64, core, FLOAT64)                                                                \
    X(hostQueryReset, v12, NOTHING)                                                                \
    X(uniformAndStorageBuffer8BitAccess, v12, NOTHING)                                             \
    X(uniformAndStorageBuffer16BitAccess, v11, NOTHING)                                            \
    X(storagePushConstant8, v12, NOTHING)                                                          \
    X(storagePushConstant16, v11, NOTHING)                                                         \
    X(variablePointersStorageBuffer, v11, NOTHING)                                                 \
    X(variablePointers, v11, NOTHING)                                                              \
    X(scalarBlockLayout, v12, NOTHING)                                                             \
    X(shaderSubgroupExtendedTypes, v12, NOTHING)                                                   \
    X(subgroupBroadcastDynamicId, v12, NOTHING)                                                    \
    X(vulkanMemoryModel, v12, NOTHING)                                                             \
    X(vulkanMemoryModelDeviceScope, v12, NOTHING)                                                  \
    X(maintenance4, v13, NOTHING)                                                                  \
    X(shaderIntegerDotProduct, v13, NOTHING)                                                       \
    X(subgroupSizeControl, v13, SUBGROUPS)                                                         \
    X(computeFullSubgroups, v13, SUBGROUPS)                                                        \
    X(shaderBufferInt64Atomics, v12, INT64)                                                        \
    X(shaderSharedInt64Atomics, v12, INT64)                                                        \
    X(shaderBufferFloat32Atomics, atomics, NOTHING)                                                \
    X(shaderBufferFloat32AtomicAdd, atomics, NOTHING)                                              \
    X(shaderSharedFloat32Atomics, atomics, NOTHING)                                                \
    X(shaderSharedFloat32AtomicAdd, atomics, NOTHING)                                              \
    X(shaderBufferFloat64Atomics, atomics, FLOAT64)                                                \
    X(shaderBufferFloat64AtomicAdd, atomics, FLOAT64)                                              \
    X(shaderSharedFloat64Atomics, atomics, FLOAT64)                                                \
    X(shaderSharedFloat64AtomicAdd, atomics, FLOAT64)                                              \
    X(shaderBufferFloat16Atomics, atomics_2, FLOAT16)                                              \
    X(shaderBufferFloat16AtomicAdd, atomics_2, FLOAT16)                                            \
    X(shaderBufferFloat32AtomicMinMax, atomics_2, NOTHING)                                         \
    X(shaderSharedFloat32AtomicMinMax, atomics_2, NOTHING)                                         \
    X(shaderBufferFloat64AtomicMinMax, atomics_2, FLOAT64)                                         \
    X(cooperativeMatrix, matrices, MATRIX_UNITS)                                                   \
    X(shaderBFloat16Type, bfloat16, MATRIX_UNITS)                                                  \
    X(shaderBFloat16CooperativeMatrix, bfloat16, MATRIX_UNITS)                                     \
    X(cooperativeMatrixWorkgroupScope, matrices_2, MATRIX_UNITS)                                   \
    X(cooperativeMatrixFlexibleDimensions, matrices_2, MATRIX_UNITS)                               \
    X(cooperativeMatrixConversions, matrices_2, MATRIX_UNITS)                                      \
    X(cooperativeMatrixPerElementOperations, matrices_2, MATRIX_UNITS)                             \
    X(cooperativeMatrixTensorAddressing, matrices_2, MATRIX_UNITS)

#define EXTENSION_ENUMERATOR(name, ...) EXTENSION_##name,
#define FEATURE_ENUMERATOR(name, ...) FEATURE_##name,
typedef enum {
    FOR_EACH_EXTENSION(EXTENSION_ENUMERATOR) FOR_EACH_FEATURE(FEATURE_ENUMERATOR) FEATURE_COUNT,
    EXTENSION_COUNT = FEATURE_timelineSemaphore
} feature_t;

typedef struct {
    bool has[FEATURE_COUNT];
    bool has_unknown; /* the application enabled more, which its own shaders may use */
} features_t;

/* Where the headers are older than an extension, its features are never present. */
typedef struct {
    VkPhysicalDeviceFeatures2 core;
    VkPhysicalDeviceVulkan11Features v11;
    VkPhysicalDeviceVulkan12Features v12;
    VkPhysicalDeviceVulkan13Features v13;
    VkPhysicalDeviceShaderAtomicFloatFeaturesEXT atomics;
    VkPhysicalDeviceShaderAtomicFloat2FeaturesEXT atomics_2;
#ifdef VK_KHR_cooperative_matrix
    VkPhysicalDeviceCooperativeMatrixFeaturesKHR matrices;
#endif
#ifdef VK_KHR_shader_bfloat16
    VkPhysicalDeviceShaderBfloat16FeaturesKHR bfloat16;
#endif
#ifdef VK_NV_cooperative_matrix2
    VkPhysicalDeviceCooperativeMatrix2FeaturesNV matrices_2;
#endif
} feature_chain_t;

/* The name of the first feature of the baseline that the set lacks, or NULL. */
const char *features_lacking(const features_t *features);
/* What to enable of all that a device offers, given the DEVBUF_FEATURE bits that are wanted. */
features_t features_choose(const features_t *offered, uint64_t wanted);

void features_add_extension(features_t *features, const char *name);
/* Writes up to EXTENSION_COUNT names, and gives their number. */
uint32_t features_list_extensions(const features_t *features, const char **names);

/* Adds those that any chain has switched on. */
void features_read(features_t *features, const void *chain);
/* The name of a feature that the chain gives in an older struct than its version's, or NULL. */
const char *features_in_older_struct(const void *chain);
/* Links the structs of the set's extensions and of that version of Vulkan, starting at `core`, and
 * switches the set's features on. The chain must then stay at this address. */
void features_write(const features_t *features, uint32_t api_version, feature_chain_t *chain);
/* Adds another's chain. Structs that both have are merged, as far as the first that we lack; from
 * there on it is linked as it is, since a struct of unknown size cannot be copied. Gives the struct
 * of ours that now points into it. */
VkBaseOutStructure *features_join(feature_chain_t *chain, const void *other);

#endif
