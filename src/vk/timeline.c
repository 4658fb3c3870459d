#include "vk/timeline.h"

#include "base/error.h"
#include "vk/gpu.h"

devbuf_status_t timeline_create(gpu_t *gpu, const void *next, const char *name, VkSemaphore *out) {
    const VkSemaphoreTypeCreateInfo type = {.sType = VK_STRUCTURE_TYPE_SEMAPHORE_TYPE_CREATE_INFO,
                                            .pNext = next,
                                            .semaphoreType = VK_SEMAPHORE_TYPE_TIMELINE};
    const VkSemaphoreCreateInfo info = {.sType = VK_STRUCTURE_TYPE_SEMAPHORE_CREATE_INFO,
                                        .pNext = &type};
    VkSemaphore timeline;
    TRY(VULKAN(gpu, CreateSemaphore, gpu->device, &info, NULL, &timeline));
    NAME_OBJECT(gpu, SEMAPHORE, timeline, name);
    *out = timeline;
    return DEVBUF_OK;
}

devbuf_status_t timeline_read(gpu_t *gpu, VkSemaphore timeline, uint64_t *value) {
    uint64_t read;
    TRY(VULKAN(gpu, GetSemaphoreCounterValue, gpu->device, timeline, &read));
    if (read == UINT64_MAX) /* how some drivers release the waiters on a lost device */
        return health_lose(gpu, "its driver gave up on the queued work");
    *value = read;
    return DEVBUF_OK;
}

VkResult timeline_wait(const gpu_t *gpu, VkSemaphore timeline, uint64_t value, uint64_t timeout) {
    const VkSemaphoreWaitInfo info = {.sType = VK_STRUCTURE_TYPE_SEMAPHORE_WAIT_INFO,
                                      .semaphoreCount = 1,
                                      .pSemaphores = &timeline,
                                      .pValues = &value};
    return gpu->vk.WaitSemaphores(gpu->device, &info, timeout);
}
