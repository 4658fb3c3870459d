/* Vulkan devices that cross the interface, in either direction. */
#include "base/error.h"
#include "base/heap.h"
#include "core/sized.h"
#include "share/share.h"
#include "vk/device.h"

typedef struct {
    devbuf_vulkan_needs_t needs; /* first, as the caller's pointer is to both */
    feature_chain_t chain;
    const char *extensions[EXTENSION_COUNT];
} whole_needs_t;

devbuf_status_t devbuf_vulkan_needs_new(PFN_vkGetInstanceProcAddr get_instance_proc_addr,
                                        VkInstance instance, uint32_t api_version,
                                        VkPhysicalDevice physical_device,
                                        devbuf_vulkan_needs_t **out) {
    BEGIN_CALL_WITH(out);
    REQUIRE(get_instance_proc_addr);
    REQUIRE(instance);
    REQUIRE(physical_device);
    instance_t adopted;
    capabilities_t device;
    devbuf_device_info_t info;
    TRY(loader_adopt_instance(get_instance_proc_addr, instance, api_version, &adopted));
    TRY(capabilities_query(&adopted, physical_device, &device));
    TRY(choose_for_device(&device, 0, &info));

    whole_needs_t *whole = heap_malloc(sizeof *whole);
    if (!whole)
        return FAIL_HOST_MEMORY(sizeof *whole);
    feature_chain_t *chain = &whole->chain;
    features_write(&device.features, device.properties.apiVersion, chain);
    const queue_choice_t queues = choose_queues(device.families, device.family_count);
    whole->needs = (devbuf_vulkan_needs_t){
        .features = &chain->core,
        .features_11 = &chain->v11,
        .features_12 = &chain->v12,
        .features_13 = device.properties.apiVersion >= VK_API_VERSION_1_3 ? &chain->v13 : NULL,
        .extensions = whole->extensions,
        .extension_count = features_list_extensions(&device.features, whole->extensions),
        .compute_family = (uint32_t)queues.compute_family,
        .transfer_family = (uint32_t)MAX(queues.transfer_family, 0),
        .transfer_queue_count = queues.transfer_queues};
    *out = &whole->needs;
    return DEVBUF_OK;
}

void devbuf_vulkan_needs_release(devbuf_vulkan_needs_t *needs) {
    free(needs);
}

static devbuf_status_t check_complete(const devbuf_vulkan_device_t *vulkan) {
    REQUIRE(vulkan->get_instance_proc_addr);
    REQUIRE(vulkan->instance);
    REQUIRE(vulkan->physical_device);
    REQUIRE(vulkan->device);
    REQUIRE(vulkan->features);
    if (vulkan->family_count > 0)
        REQUIRE(vulkan->families);
    if (!vulkan->lock_queue != !vulkan->unlock_queue)
        return FAIL(DEVBUF_ERR_INVALID_ARGUMENT, "lock_queue and unlock_queue go together");
    return check_names(vulkan->extension_count, vulkan->extensions, "vulkan->extensions");
}

devbuf_status_t devbuf_device_from_vulkan(const devbuf_vulkan_device_t *vulkan,
                                          const devbuf_device_options_t *options,
                                          devbuf_device_t **out) {
    BEGIN_CALL_WITH(out);
    REQUIRE(vulkan);
    devbuf_vulkan_device_t given;
    devbuf_device_options_t ours;
    TRY(read_sized(&given, sizeof given, vulkan, "vulkan"));
    TRY(read_sized(&ours, sizeof ours, options, "options"));
    TRY(check_complete(&given));
    devbuf_device_t *device = NULL;
    TRY(device_new(&device));
    return device_deliver(gpu_adopt(&given, &ours, &device->backend), device, out);
}

devbuf_status_t devbuf_device_to_vulkan(const devbuf_device_t *device,
                                        devbuf_vulkan_device_t *vulkan) {
    BEGIN_CALL();
    gpu_t *gpu = NULL;
    TRY(gpu_of_device(device, &gpu));
    devbuf_vulkan_device_t shown = gpu->shown;
    shown.release = NULL;
    return write_sized(vulkan, &shown, sizeof shown, "vulkan");
}
