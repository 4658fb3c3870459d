#include "vk/features.h"

#include "base/arithmetic.h"

#include <string.h>

/* What enabling something takes, beside the public bits of the same names. */
#define DEVBUF_FEATURE_NOTHING UINT64_C(0)
#define DEVBUF_FEATURE_BASELINE (UINT64_C(1) << 62)
#define DEVBUF_FEATURE_NEVER (UINT64_C(1) << 63) /* it only tells what may be asked of a device */

#define TYPE(name) VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_##name
#define MEMBER(member) offsetof(feature_chain_t, member), sizeof(((feature_chain_t *)0)->member)

/* The structs of feature_chain_t, in its order. */
typedef struct {
    size_t offset, bytes;
    VkStructureType type;
    uint32_t version;
    feature_t extension; /* where there is no version */
} group_t;

static const group_t groups[] = {
    {MEMBER(core), TYPE(FEATURES_2), VK_API_VERSION_1_2, 0},
    {MEMBER(v11), TYPE(VULKAN_1_1_FEATURES), VK_API_VERSION_1_2, 0},
    {MEMBER(v12), TYPE(VULKAN_1_2_FEATURES), VK_API_VERSION_1_2, 0},
    {MEMBER(v13), TYPE(VULKAN_1_3_FEATURES), VK_API_VERSION_1_3, 0},
    {MEMBER(atomics), TYPE(SHADER_ATOMIC_FLOAT_FEATURES_EXT), 0, EXTENSION_EXT_shader_atomic_float},
    {MEMBER(atomics_2), TYPE(SHADER_ATOMIC_FLOAT_2_FEATURES_EXT), 0,
     EXTENSION_EXT_shader_atomic_float2},
#ifdef VK_KHR_cooperative_matrix
    {MEMBER(matrices), TYPE(COOPERATIVE_MATRIX_FEATURES_KHR), 0, EXTENSION_KHR_cooperative_matrix},
#define IN_matrices(name) offsetof(feature_chain_t, matrices.name)
#else
#define IN_matrices(name) 0
#endif
#ifdef VK_KHR_shader_bfloat16
    {MEMBER(bfloat16), TYPE(SHADER_BFLOAT16_FEATURES_KHR), 0, EXTENSION_KHR_shader_bfloat16},
#define IN_bfloat16(name) offsetof(feature_chain_t, bfloat16.name)
#else
#define IN_bfloat16(name) 0
#endif
#ifdef VK_NV_cooperative_matrix2
    {MEMBER(matrices_2), TYPE(COOPERATIVE_MATRIX_2_FEATURES_NV), 0,
     EXTENSION_NV_cooperative_matrix2},
#define IN_matrices_2(name) offsetof(feature_chain_t, matrices_2.name)
#else
#define IN_matrices_2(name) 0
#endif
};

/* NOLINTBEGIN(bugprone-macro-parentheses) */
#define IN_core(name) offsetof(feature_chain_t, core.features.name)
#define IN_v11(name) offsetof(feature_chain_t, v11.name)
#define IN_v12(name) offsetof(feature_chain_t, v12.name)
#define IN_v13(name) offsetof(feature_chain_t, v13.name)
#define IN_atomics(name) offsetof(feature_chain_t, atomics.name)
#define IN_atomics_2(name) offsetof(feature_chain_t, atomics_2.name)
/* NOLINTEND(bugprone-macro-parentheses) */

#define EXTENSION_ROW(name, takes) {"VK_" #name, 0, DEVBUF_FEATURE_##takes},
#define FEATURE_ROW(name, group, takes) {#name, IN_##group(name), DEVBUF_FEATURE_##takes},
static const struct {
    const char *name;
    size_t offset; /* in feature_chain_t, or 0 */
    uint64_t takes;
} rows[FEATURE_COUNT] = {FOR_EACH_EXTENSION(EXTENSION_ROW) FOR_EACH_FEATURE(FEATURE_ROW)};

/* An application may have enabled these through the structs of the extensions that they came in. */
#define ALIAS(name, type, structure)                                                               \
    { FEATURE_##name, TYPE(type##_FEATURES), offsetof(VkPhysicalDevice##structure##Features, name) }
static const struct {
    feature_t feature;
    VkStructureType type;
    size_t offset;
} aliases[] = {
    ALIAS(timelineSemaphore, TIMELINE_SEMAPHORE, TimelineSemaphore),
    ALIAS(bufferDeviceAddress, BUFFER_DEVICE_ADDRESS, BufferDeviceAddress),
    ALIAS(storageBuffer8BitAccess, 8BIT_STORAGE, 8BitStorage),
    ALIAS(storageBuffer16BitAccess, 16BIT_STORAGE, 16BitStorage),
    ALIAS(shaderInt8, SHADER_FLOAT16_INT8, ShaderFloat16Int8),
    ALIAS(shaderFloat16, SHADER_FLOAT16_INT8, ShaderFloat16Int8),
    ALIAS(hostQueryReset, HOST_QUERY_RESET, HostQueryReset),
    ALIAS(scalarBlockLayout, SCALAR_BLOCK_LAYOUT, ScalarBlockLayout),
    ALIAS(shaderBufferInt64Atomics, SHADER_ATOMIC_INT64, ShaderAtomicInt64),
    ALIAS(vulkanMemoryModel, VULKAN_MEMORY_MODEL, VulkanMemoryModel),
    ALIAS(vulkanMemoryModelDeviceScope, VULKAN_MEMORY_MODEL, VulkanMemoryModel),
    ALIAS(maintenance4, MAINTENANCE_4, Maintenance4),
};

const char *features_lacking(const features_t *features) {
    for (size_t i = 0; i < FEATURE_COUNT; i++)
        if (rows[i].takes == DEVBUF_FEATURE_BASELINE && !features->has[i])
            return rows[i].name;
    return NULL;
}

features_t features_choose(const features_t *offered, uint64_t wanted) {
    features_t chosen = {.has_unknown = false};
    for (size_t i = 0; i < FEATURE_COUNT; i++)
        chosen.has[i] = offered->has[i] && !(rows[i].takes & ~(wanted | DEVBUF_FEATURE_BASELINE));
    /* The model without its device scope would forbid the atomics of plain GLSL. */
    chosen.has[FEATURE_vulkanMemoryModel] &= chosen.has[FEATURE_vulkanMemoryModelDeviceScope];
    return chosen;
}

void features_add_extension(features_t *features, const char *name) {
    size_t i = 0;
    while (i < EXTENSION_COUNT && strcmp(rows[i].name, name) != 0)
        i++;
    *(i < EXTENSION_COUNT ? &features->has[i] : &features->has_unknown) = true;
}

uint32_t features_list_extensions(const features_t *features, const char **names) {
    uint32_t count = 0;
    for (size_t i = 0; i < EXTENSION_COUNT; i++)
        if (features->has[i])
            names[count++] = rows[i].name;
    return count;
}

/* ---- Chains ---- */

static const group_t *group_of(const VkBaseInStructure *structure) {
    for (size_t i = 0; i < COUNT_OF(groups); i++)
        if (groups[i].type == structure->sType)
            return &groups[i];
    return NULL;
}

static VkBool32 *flag_at(const void *base, size_t offset) {
    return (VkBool32 *)((const char *)base + offset);
}

void features_read(features_t *features, const void *chain) {
    for (const VkBaseInStructure *at = chain; at; at = at->pNext) {
        const group_t *group = group_of(at);
        for (size_t i = EXTENSION_COUNT; group && i < FEATURE_COUNT; i++)
            if (rows[i].offset > group->offset && rows[i].offset < group->offset + group->bytes)
                features->has[i] |= *flag_at(at, rows[i].offset - group->offset) != VK_FALSE;
        for (size_t i = 0; i < COUNT_OF(aliases); i++)
            if (aliases[i].type == at->sType)
                features->has[aliases[i].feature] |= *flag_at(at, aliases[i].offset) != VK_FALSE;
    }
}

static VkBaseOutStructure *struct_of(feature_chain_t *chain, const group_t *group) {
    return (VkBaseOutStructure *)((char *)chain + group->offset);
}

void features_write(const features_t *features, uint32_t api_version, feature_chain_t *chain) {
    memset(chain, 0, sizeof *chain);
    VkBaseOutStructure *next = NULL;
    for (const group_t *group = groups + COUNT_OF(groups); group-- > groups;) {
        if (group->version ? api_version < group->version : !features->has[group->extension])
            continue;
        *struct_of(chain, group) = (VkBaseOutStructure){group->type, next};
        next = struct_of(chain, group);
    }
    for (size_t i = EXTENSION_COUNT; i < FEATURE_COUNT; i++)
        if (features->has[i] && rows[i].offset != 0)
            *flag_at(chain, rows[i].offset) = VK_TRUE;
}

static bool is_in(const VkBaseInStructure *chain, VkStructureType type) {
    while (chain && chain->sType != type)
        chain = chain->pNext;
    return chain != NULL;
}

const char *features_in_older_struct(const void *chain) {
    for (size_t i = 0; i < COUNT_OF(aliases); i++)
        if (is_in(chain, aliases[i].type))
            return rows[aliases[i].feature].name;
    return NULL;
}

VkBaseOutStructure *features_join(feature_chain_t *chain, const void *other) {
    VkBaseOutStructure *last = struct_of(chain, groups);
    const VkBaseInStructure *rest = other;
    for (; rest && is_in((const VkBaseInStructure *)last, rest->sType); rest = rest->pNext) {
        const group_t *group = group_of(rest);
        for (size_t at = sizeof *rest; at < group->bytes; at += sizeof(VkBool32))
            *flag_at(chain, group->offset + at) |= *flag_at(rest, at);
    }
    /* No type may stand twice, so what comes again in the rest replaces ours. */
    while (last->pNext) {
        if (is_in(rest, last->pNext->sType))
            last->pNext = last->pNext->pNext;
        else
            last = last->pNext;
    }
    last->pNext = (VkBaseOutStructure *)rest;
    return last;
}
