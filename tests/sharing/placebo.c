/* One device, shared with the real libplacebo: it draws into a texture, and the library sums that.
 */
#include "sharing/mapped.h"
#include "support/support.h"

#include <libplacebo/vulkan.h>

enum { WIDTH = 40, HEIGHT = 30 };

static void lock_queue(void *placebo, uint32_t family, uint32_t index) {
    ((pl_vulkan)placebo)->lock_queue(placebo, (int)family, (int)index);
}

static void unlock_queue(void *placebo, uint32_t family, uint32_t index) {
    ((pl_vulkan)placebo)->unlock_queue(placebo, (int)family, (int)index);
}

static pl_vulkan open_placebo(void) {
    static VkPhysicalDeviceBufferDeviceAddressFeatures addresses = {
        VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_BUFFER_DEVICE_ADDRESS_FEATURES,
        .bufferDeviceAddress = VK_TRUE};
    static VkPhysicalDevice8BitStorageFeatures bytes = {
        VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_8BIT_STORAGE_FEATURES, &addresses,
        .storageBuffer8BitAccess = VK_TRUE};
    static VkPhysicalDevice16BitStorageFeatures halves = {
        VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_16BIT_STORAGE_FEATURES, &bytes,
        .storageBuffer16BitAccess = VK_TRUE};
    static const VkPhysicalDeviceFeatures2 features = {VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2,
                                                       .pNext = &halves};
    const struct pl_vk_inst_params instance = {.extensions = (const char *[]){"VK_EXT_debug_utils"},
                                               .num_extensions = 1};
    const struct pl_vulkan_params wishes = {.instance_params = &instance,
                                            .get_proc_addr = vkGetInstanceProcAddr,
                                            .allow_software = true,
                                            .queue_count = 1,
                                            .features = &features};
    return pl_vulkan_create(NULL, &wishes);
}

static devbuf_device_t *adopt(pl_vulkan placebo) {
    const devbuf_vulkan_device_t given = {.struct_size = sizeof given,
                                          .get_instance_proc_addr = vkGetInstanceProcAddr,
                                          .instance = placebo->instance,
                                          .physical_device = placebo->phys_device,
                                          .device = placebo->device,
                                          .api_version = placebo->api_version,
                                          .has_debug_utils = true,
                                          .extension_count = (uint32_t)placebo->num_extensions,
                                          .extensions = placebo->extensions,
                                          .features = placebo->features,
                                          .compute_family = placebo->queue_graphics.index,
                                          .lock_queue = lock_queue,
                                          .unlock_queue = unlock_queue,
                                          .context = (void *)placebo};
    devbuf_device_t *device = NULL;
    assert_ok(devbuf_device_from_vulkan(&given, NULL, &device));
    return device;
}

/* Copies the image once libplacebo has signalled 1 and the library 2, and signals 3. */
static VkCommandPool copy_image(pl_vulkan placebo, VkImage image, VkSemaphore timeline,
                                const devbuf_vulkan_loan_t *loan) {
    application_t side = {.device = placebo->device,
                          .family = placebo->queue_graphics.index,
                          .queue_mutex = PTHREAD_MUTEX_INITIALIZER};
    vkGetDeviceQueue(side.device, side.family, 0, &side.queue);
    VkCommandPool pool;
    VkCommandBuffer commands;
    assert_ok(VK(vkCreateCommandPool, side.device,
                 &(VkCommandPoolCreateInfo){VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO, NULL, 0,
                                            side.family},
                 NULL, &pool));
    assert_ok(VK(vkAllocateCommandBuffers, side.device,
                 &(VkCommandBufferAllocateInfo){VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO,
                                                NULL, pool, VK_COMMAND_BUFFER_LEVEL_PRIMARY, 1},
                 &commands));
    assert_ok(
        VK(vkBeginCommandBuffer, commands,
           &(VkCommandBufferBeginInfo){.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO}));
    const VkBufferImageCopy whole = {
        loan->offset, 0, 0, {VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, 1}, {0, 0, 0}, {WIDTH, HEIGHT, 1}};
    vkCmdCopyImageToBuffer(commands, image, VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL, loan->buffer, 1,
                           &whole);
    assert_ok(VK(vkEndCommandBuffer, commands));
    assert_ok(application_submit(&side, commands, &(devbuf_vulkan_semaphore_t){timeline, 2, true},
                                 &(devbuf_vulkan_semaphore_t){timeline, 3, true}));
    return pool;
}

TEST(the_library_sums_what_libplacebo_drew_on_its_device) {
    pl_vulkan placebo = open_placebo();
    assert_non_null(placebo);
    devbuf_device_t *device = adopt(placebo);
    pl_tex texture = pl_tex_create(
        placebo->gpu, &(struct pl_tex_params){.w = WIDTH,
                                              .h = HEIGHT,
                                              .format = pl_find_named_fmt(placebo->gpu, "rgba8"),
                                              .blit_dst = true,
                                              .host_readable = true});
    assert_non_null(texture);
    VkSemaphore timeline;
    assert_ok(application_semaphore(&(application_t){.device = placebo->device},
                                    VK_SEMAPHORE_TYPE_TIMELINE, &timeline));
    pl_tex_clear(placebo->gpu, texture, (const float[]){1, 0, 0.2F, 1});
    assert_true(pl_vulkan_hold(placebo->gpu, texture, VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL,
                               (pl_vulkan_sem){timeline, 1}));

    devbuf_t *pixels = NULL, *sums = NULL;
    devbuf_vulkan_loan_t *loan = NULL;
    assert_ok(devbuf_new_nd(device, DEVBUF_U8, DEVBUF_DIMS(HEIGHT, WIDTH, 4), NULL, &pixels));
    assert_ok(devbuf_fill(pixels, DEVBUF_SCALAR(7)));
    assert_ok(devbuf_to_vulkan(pixels, DEVBUF_WRITE,
                               &(devbuf_vulkan_semaphore_t){timeline, 2, false}, &loan));
    VkCommandPool pool =
        copy_image(placebo, pl_vulkan_unwrap(placebo->gpu, texture, NULL, NULL), timeline, loan);
    assert_ok(devbuf_vulkan_give_back(loan, &(devbuf_vulkan_semaphore_t){timeline, 3, true}));
    pl_vulkan_release(placebo->gpu, texture, VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL,
                      (pl_vulkan_sem){timeline, 3});
    assert_ok(devbuf_reduce(DEVBUF_REDUCE_SUM, pixels, DEVBUF_DIMS(0, 1), &sums));
    assert_numbers(sums, 255 * WIDTH * HEIGHT, 0, 51 * WIDTH * HEIGHT, 255 * WIDTH * HEIGHT);
    devbuf_release(sums);
    devbuf_release(pixels);
    devbuf_device_release(device);

    /* libplacebo goes on with its device. */
    pl_buf texels = pl_buf_create(
        placebo->gpu, &(struct pl_buf_params){.size = 4 * WIDTH * HEIGHT, .host_mapped = true});
    assert_true(pl_tex_download(placebo->gpu,
                                &(struct pl_tex_transfer_params){.tex = texture, .buf = texels}));
    pl_gpu_finish(placebo->gpu);
    assert_ok(VK(vkDeviceWaitIdle, placebo->device));
    assert_int_equal(texels->data[4 * WIDTH * HEIGHT - 2], 51);
    pl_buf_destroy(placebo->gpu, &texels);
    pl_tex_destroy(placebo->gpu, &texture);
    vkDestroyCommandPool(placebo->device, pool, NULL);
    vkDestroySemaphore(placebo->device, timeline, NULL);
    pl_vulkan_destroy(&placebo);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_library_sums_what_libplacebo_drew_on_its_device),
    };
    return RUN_DEVICE_TESTS(tests);
}
