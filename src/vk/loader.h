/* The Vulkan functions in use, found at run time so that the library loads without Vulkan. */
#ifndef DEVBUF_VK_LOADER_H
#define DEVBUF_VK_LOADER_H

#include <devbuf/status.h>

#include <stdbool.h>

#define VK_NO_PROTOTYPES
#include <vulkan/vulkan_core.h>

#define FOR_EACH_VULKAN_FUNCTION(X)                                                                \
    X(AllocateCommandBuffers)                                                                      \
    X(AllocateDescriptorSets)                                                                      \
    X(AllocateMemory)                                                                              \
    X(BeginCommandBuffer)                                                                          \
    X(BindBufferMemory)                                                                            \
    X(CmdBindDescriptorSets)                                                                       \
    X(CmdBindPipeline)                                                                             \
    X(CmdCopyBuffer)                                                                               \
    X(CmdDispatch)                                                                                 \
    X(CmdPipelineBarrier)                                                                          \
    X(CmdPushConstants)                                                                            \
    X(CmdUpdateBuffer)                                                                             \
    X(CreateBuffer)                                                                                \
    X(CreateCommandPool)                                                                           \
    X(CreateComputePipelines)                                                                      \
    X(CreateDescriptorPool)                                                                        \
    X(CreateDescriptorSetLayout)                                                                   \
    X(CreateDevice)                                                                                \
    X(CreatePipelineLayout)                                                                        \
    X(CreateSemaphore)                                                                             \
    X(CreateShaderModule)                                                                          \
    X(DestroyBuffer)                                                                               \
    X(DestroyCommandPool)                                                                          \
    X(DestroyDescriptorPool)                                                                       \
    X(DestroyDescriptorSetLayout)                                                                  \
    X(DestroyDevice)                                                                               \
    X(DestroyPipeline)                                                                             \
    X(DestroyPipelineLayout)                                                                       \
    X(DestroySemaphore)                                                                            \
    X(DestroyShaderModule)                                                                         \
    X(DeviceWaitIdle)                                                                              \
    X(EndCommandBuffer)                                                                            \
    X(EnumerateDeviceExtensionProperties)                                                          \
    X(EnumeratePhysicalDevices)                                                                    \
    X(FreeMemory)                                                                                  \
    X(GetBufferDeviceAddress)                                                                      \
    X(GetBufferMemoryRequirements)                                                                 \
    X(GetDeviceQueue)                                                                              \
    X(GetPhysicalDeviceFeatures2)                                                                  \
    X(GetPhysicalDeviceMemoryProperties)                                                           \
    X(GetPhysicalDeviceProperties)                                                                 \
    X(GetPhysicalDeviceProperties2)                                                                \
    X(GetPhysicalDeviceQueueFamilyProperties)                                                      \
    X(GetSemaphoreCounterValue)                                                                    \
    X(MapMemory)                                                                                   \
    X(QueueSubmit)                                                                                 \
    X(ResetDescriptorPool)                                                                         \
    X(UpdateDescriptorSets)                                                                        \
    X(WaitSemaphores)

#define VULKAN_FUNCTION_SLOT(name) PFN_vk##name name;
typedef struct {
    FOR_EACH_VULKAN_FUNCTION(VULKAN_FUNCTION_SLOT)
} vulkan_functions_t;

/* Every Vulkan call goes through this table, which is filled along with the instance. */
extern vulkan_functions_t vk;

/* Opens the loader, makes an instance and fills the table. On failure, gives the reason. */
const char *loader_create_instance(VkInstance *instance);

bool has_extension(const VkExtensionProperties *extensions, uint32_t count, const char *name);
const char *result_name(VkResult result);

#endif
