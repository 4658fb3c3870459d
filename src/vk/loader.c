#include "vk/loader.h"

#include "base/os.h"

#include <string.h>

vulkan_functions_t vk;

bool has_extension(const VkExtensionProperties *extensions, uint32_t count, const char *name) {
    for (uint32_t i = 0; i < count; i++)
        if (strcmp(extensions[i].extensionName, name) == 0)
            return true;
    return false;
}

const char *result_name(VkResult result) {
#define NAME(result)                                                                               \
    case result: return #result
    switch (result) {
        NAME(VK_ERROR_OUT_OF_HOST_MEMORY);
        NAME(VK_ERROR_OUT_OF_DEVICE_MEMORY);
        NAME(VK_ERROR_INITIALIZATION_FAILED);
        NAME(VK_ERROR_DEVICE_LOST);
        NAME(VK_ERROR_MEMORY_MAP_FAILED);
        NAME(VK_ERROR_EXTENSION_NOT_PRESENT);
        NAME(VK_ERROR_FEATURE_NOT_PRESENT);
        NAME(VK_ERROR_TOO_MANY_OBJECTS);
    default: return "an unexpected error";
    }
}

static VkResult create_instance(PFN_vkGetInstanceProcAddr find, VkInstance *instance) {
    static const char *const portability = "VK_KHR_portability_enumeration";
    const VkApplicationInfo application = {.sType = VK_STRUCTURE_TYPE_APPLICATION_INFO,
                                           .pEngineName = "libdevbuf",
                                           .apiVersion = VK_API_VERSION_1_2};
    /* Without this a loader hides drivers such as MoltenVK. An older loader refuses it. */
    VkInstanceCreateInfo info = {.sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
                                 .flags = 1, /* ENUMERATE_PORTABILITY, which old headers lack */
                                 .pApplicationInfo = &application,
                                 .enabledExtensionCount = 1,
                                 .ppEnabledExtensionNames = &portability};
    const PFN_vkCreateInstance create = (PFN_vkCreateInstance)find(NULL, "vkCreateInstance");
    if (!create)
        return VK_ERROR_INITIALIZATION_FAILED;
    const VkResult result = create(&info, NULL, instance);
    if (result != VK_ERROR_EXTENSION_NOT_PRESENT)
        return result;
    info.flags = info.enabledExtensionCount = 0;
    return create(&info, NULL, instance);
}

const char *loader_create_instance(VkInstance *instance) {
    const PFN_vkGetInstanceProcAddr find =
        (PFN_vkGetInstanceProcAddr)os_vulkan_function("vkGetInstanceProcAddr");
    if (!find)
        return "the Vulkan loader is not installed";
    const VkResult result = create_instance(find, instance);
    if (result == VK_ERROR_INCOMPATIBLE_DRIVER)
        return "the Vulkan loader finds no driver";
    if (result != VK_SUCCESS)
        return "the Vulkan loader cannot create an instance";

    bool is_complete = true;
#define FIND(name)                                                                                 \
    vk.name = (PFN_vk##name)find(*instance, "vk" #name);                                           \
    is_complete &= vk.name != NULL;
    FOR_EACH_VULKAN_FUNCTION(FIND)
    return is_complete ? NULL : "the Vulkan loader is older than version 1.2";
}
