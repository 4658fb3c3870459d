#include "vk/capabilities.h"

#include "base/arithmetic.h"
#include "base/error.h"
#include "base/heap.h"

/* After success the caller frees the list. */
static devbuf_status_t list_extensions(const instance_t *instance, VkPhysicalDevice physical,
                                       VkExtensionProperties **list, uint32_t *count) {
    VkResult result = instance->vk.EnumerateDeviceExtensionProperties(physical, NULL, count, NULL);
    *list = result < 0 ? NULL : heap_calloc(*count + 1, sizeof **list);
    if (*list)
        result = instance->vk.EnumerateDeviceExtensionProperties(physical, NULL, count, *list);
    else if (result >= 0)
        result = VK_ERROR_OUT_OF_HOST_MEMORY;
    if (result >= 0)
        return DEVBUF_OK;
    free(*list);
    *list = NULL;
    *count = 0;
    return FAIL(status_of_result(result), "cannot list a device's extensions: %s",
                result_name(result));
}

devbuf_status_t check_extensions(const instance_t *instance, VkPhysicalDevice physical,
                                 size_t count, const char *const *names) {
    VkExtensionProperties *offered = NULL;
    uint32_t offered_count = 0;
    TRY(list_extensions(instance, physical, &offered, &offered_count));
    size_t i = 0;
    while (i < count && has_extension(offered, offered_count, names[i]))
        i++;
    free(offered);
    if (i < count)
        return FAIL(DEVBUF_ERR_NO_DEVICE, "the device lacks the extension %.256s", names[i]);
    return DEVBUF_OK;
}

static devbuf_status_t query_features(const instance_t *instance, VkPhysicalDevice physical,
                                      capabilities_t *device) {
    VkExtensionProperties *offered = NULL;
    uint32_t count = 0;
    TRY(list_extensions(instance, physical, &offered, &count));
    for (uint32_t i = 0; i < count; i++)
        features_add_extension(&device->features, offered[i].extensionName);
    free(offered);
    feature_chain_t chain;
    features_write(&device->features, device->properties.apiVersion, &chain);
    instance->vk.GetPhysicalDeviceFeatures2(physical, &chain.core);
    features_read(&device->features, &chain.core);
    return DEVBUF_OK;
}

static void query_properties(const instance_t *instance, VkPhysicalDevice physical,
                             capabilities_t *device) {
    VkPhysicalDeviceMaintenance4Properties maintenance_4 = {
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_MAINTENANCE_4_PROPERTIES};
    device->properties_13.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_3_PROPERTIES;
    device->properties_12.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_PROPERTIES;
    if (device->properties.apiVersion >= VK_API_VERSION_1_3)
        device->properties_12.pNext = &device->properties_13;
    else if (device->features.has[EXTENSION_KHR_maintenance4])
        device->properties_12.pNext = &maintenance_4;
    device->properties_11.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_1_PROPERTIES;
    device->properties_11.pNext = &device->properties_12;
    VkPhysicalDeviceProperties2 properties = {
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2, .pNext = &device->properties_11};
    instance->vk.GetPhysicalDeviceProperties2(physical, &properties);
    device->max_buffer_size = MAX(maintenance_4.maxBufferSize, device->properties_13.maxBufferSize);
    device->properties_11.pNext = device->properties_12.pNext = NULL;
}

#ifdef VK_KHR_cooperative_matrix

static devbuf_type_t type_of_component(VkComponentTypeKHR component) {
    switch (component) {
    case VK_COMPONENT_TYPE_UINT8_KHR: return DEVBUF_U8;
    case VK_COMPONENT_TYPE_SINT8_KHR: return DEVBUF_I8;
    case VK_COMPONENT_TYPE_UINT32_KHR: return DEVBUF_U32;
    case VK_COMPONENT_TYPE_SINT32_KHR: return DEVBUF_I32;
    case VK_COMPONENT_TYPE_FLOAT16_KHR: return DEVBUF_F16;
    case VK_COMPONENT_TYPE_FLOAT32_KHR: return DEVBUF_F32;
#ifdef VK_KHR_shader_bfloat16
    case VK_COMPONENT_TYPE_BFLOAT16_KHR: return DEVBUF_BF16;
#endif
    default: return 0;
    }
}

static void query_matrices(const instance_t *instance, VkPhysicalDevice physical,
                           capabilities_t *device) {
    VkCooperativeMatrixPropertiesKHR offered[2 * MAX_MATRIX_SHAPES];
    uint32_t count = COUNT_OF(offered);
    for (uint32_t i = 0; i < count; i++)
        offered[i] = (VkCooperativeMatrixPropertiesKHR){
            .sType = VK_STRUCTURE_TYPE_COOPERATIVE_MATRIX_PROPERTIES_KHR};
    const PFN_vkGetPhysicalDeviceCooperativeMatrixPropertiesKHR query =
        (PFN_vkGetPhysicalDeviceCooperativeMatrixPropertiesKHR)instance->find(
            instance->handle, "vkGetPhysicalDeviceCooperativeMatrixPropertiesKHR");
    if (!device->features.has[FEATURE_cooperativeMatrix] || !query ||
        query(physical, &count, offered) < 0)
        return;
    for (uint32_t i = 0; i < count && device->matrix_shape_count < MAX_MATRIX_SHAPES; i++) {
        const VkCooperativeMatrixPropertiesKHR *one = &offered[i];
        const matrix_shape_t shape = {one->MSize, one->NSize, one->KSize,
                                      type_of_component(one->AType), type_of_component(one->CType)};
        if (shape.inputs && shape.sums && one->AType == one->BType &&
            one->CType == one->ResultType && !one->saturatingAccumulation &&
            one->scope == VK_SCOPE_SUBGROUP_KHR)
            device->matrix_shapes[device->matrix_shape_count++] = shape;
    }
}

#endif

devbuf_status_t capabilities_query(const instance_t *instance, VkPhysicalDevice physical,
                                   capabilities_t *capabilities) {
    *capabilities = (capabilities_t){.family_count = MAX_QUEUE_FAMILIES};
    VkPhysicalDeviceProperties *properties = &capabilities->properties;
    instance->vk.GetPhysicalDeviceProperties(physical, properties);
    instance->vk.GetPhysicalDeviceMemoryProperties(physical, &capabilities->memory);
    instance->vk.GetPhysicalDeviceQueueFamilyProperties(physical, &capabilities->family_count,
                                                        capabilities->families);
    properties->apiVersion = MIN(properties->apiVersion, instance->api_version);
    if (properties->apiVersion < VK_API_VERSION_1_2)
        return DEVBUF_OK;
    TRY(query_features(instance, physical, capabilities));
    query_properties(instance, physical, capabilities);
#ifdef VK_KHR_cooperative_matrix
    query_matrices(instance, physical, capabilities);
#endif
    return DEVBUF_OK;
}
