/* A small Vulkan application: the part that a renderer or a player has already. It opens a device
 * with what the library asks for, and shares its one working queue with it. */
#ifndef EXAMPLES_APPLICATION_H
#define EXAMPLES_APPLICATION_H

#include <buf.h>
#include <devbuf/vulkan.h>

#include <pthread.h>

typedef struct {
    VkInstance instance;
    VkPhysicalDevice physical;
    VkDevice device;
    VkQueue queue;
    uint32_t family;
    pthread_mutex_t queue_mutex;
    devbuf_vulkan_needs_t *needs;
    devbuf_vulkan_device_t description; /* for devbuf_device_from_vulkan */
} application_t;

/* On a GPU if there is one. Whatever the status, application_close must follow. */
devbuf_status_t application_open(application_t *application);
void application_close(application_t *application);

/* Records a failure of Vulkan as the library records its own. */
devbuf_status_t vulkan_status(VkResult result, const char *function);
#define VK(function, ...) vulkan_status(function(__VA_ARGS__), #function)

devbuf_status_t application_allocate(const application_t *application, VkMemoryRequirements needs,
                                     VkMemoryPropertyFlags wanted, VkDeviceMemory *memory);
devbuf_status_t application_semaphore(const application_t *application, VkSemaphoreType type,
                                      VkSemaphore *semaphore);
/* The commands and either semaphore may be absent. */
devbuf_status_t application_submit(application_t *application, VkCommandBuffer commands,
                                   const devbuf_vulkan_semaphore_t *wait,
                                   const devbuf_vulkan_semaphore_t *signal);

#endif
