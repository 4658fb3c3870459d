/* Adopting an application's device, showing the library's own, and asking for more features. */
#include "atomics_spirv.h"
#include "clock_spirv.h"
#include "sharing/mapped.h"
#include "support/support.h"

static void assert_computes(devbuf_device_t *device) {
    DEVBUF_AUTO devbuf_t *x = buffer_of_numbers(device, DEVBUF_F32, NUMBERS(1, 2, 3));
    assert_ok(devbuf_axpy(x, DEVBUF_SCALAR(2), x));
    assert_numbers(x, 3, 6, 9);
}

/* ---- An application that watches what the library does ---- */

static struct {
    application_t application;
    PFN_vkQueueSubmit submit;
    int locks, submissions, misdeeds, releases;
    bool is_locked;
} watched;

static VKAPI_ATTR VkResult VKAPI_CALL watched_submit(VkQueue queue, uint32_t count,
                                                     const VkSubmitInfo *info, VkFence fence) {
    watched.submissions++;
    watched.misdeeds += !watched.is_locked;
    return watched.submit(queue, count, info, fence);
}

static VKAPI_ATTR void VKAPI_CALL forbidden(void) {
    watched.misdeeds++;
}

static VKAPI_ATTR PFN_vkVoidFunction VKAPI_CALL find_watched(VkInstance instance,
                                                             const char *name) {
    if (strstr(name, "WaitIdle") || strcmp(name, "vkDestroyDevice") == 0)
        return forbidden;
    if (strcmp(name, "vkQueueSubmit") != 0)
        return vkGetInstanceProcAddr(instance, name);
    watched.submit = (PFN_vkQueueSubmit)vkGetInstanceProcAddr(instance, name);
    return (PFN_vkVoidFunction)watched_submit;
}

static void note_lock(void *context, uint32_t family, uint32_t index) {
    watched.misdeeds +=
        context != &watched.releases || family != watched.application.family || index != 0;
    watched.locks += watched.is_locked = !watched.is_locked;
}

TEST(an_adopted_device_is_used_under_its_lock_and_never_idled_or_destroyed) {
    assert_ok(application_open(&watched.application));
    devbuf_vulkan_device_t given = watched.application.description;
    given.get_instance_proc_addr = find_watched;
    given.lock_queue = given.unlock_queue = note_lock;
    given.release = count_release;
    given.context = &watched.releases;
    devbuf_device_t *device = NULL;
    assert_ok(devbuf_device_from_vulkan(&given, NULL, &device));
    assert_computes(test_device()); /* whose functions are its own */
    assert_int_equal(watched.submissions, 0);
    assert_computes(device);

    devbuf_t *last = new_buffer(device, DEVBUF_U8, MIB(1));
    assert_ok(devbuf_fill(last, DEVBUF_SCALAR(1)));
    devbuf_device_release(device);
    assert_int_equal(watched.releases, 0);
    devbuf_release(last);
    assert_int_equal(watched.releases, 1);
    assert_true(watched.submissions > 0 && watched.locks == watched.submissions);
    assert_int_equal(watched.misdeeds, 0);
    application_close(&watched.application);
}

/* The validation layer objects if the library uses what this device was not given. */
TEST(a_device_with_only_the_baseline_in_the_older_structs_is_enough) {
    application_t application;
    assert_ok(application_open(&application));
    VkPhysicalDeviceTimelineSemaphoreFeatures timelines = {
        VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_TIMELINE_SEMAPHORE_FEATURES, NULL, VK_TRUE};
    VkPhysicalDeviceBufferDeviceAddressFeatures addresses = {
        VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_BUFFER_DEVICE_ADDRESS_FEATURES, &timelines,
        .bufferDeviceAddress = VK_TRUE};
    VkPhysicalDevice8BitStorageFeatures bytes = {
        VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_8BIT_STORAGE_FEATURES, &addresses,
        .storageBuffer8BitAccess = VK_TRUE};
    VkPhysicalDevice16BitStorageFeatures halves = {
        VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_16BIT_STORAGE_FEATURES, &bytes,
        .storageBuffer16BitAccess = VK_TRUE};
    const VkPhysicalDeviceFeatures2 features = {
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2, .pNext = &halves};
    const VkDeviceQueueCreateInfo queue = {
        VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO, NULL, 0, application.family, 1, &(float){1}};
    const VkDeviceCreateInfo info = {.sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
                                     .pNext = &features,
                                     .queueCreateInfoCount = 1,
                                     .pQueueCreateInfos = &queue};
    devbuf_vulkan_device_t given = application.description;
    assert_ok(VK(vkCreateDevice, application.physical, &info, NULL, &given.device));
    given.features = &features;
    given.extension_count = given.transfer_queue_count = 0;
    given.api_version = VK_API_VERSION_1_2;

    devbuf_device_t *device = NULL;
    assert_ok(devbuf_device_from_vulkan(&given, NULL, &device));
    assert_false(devbuf_device_computes(device, DEVBUF_F64) ||
                 devbuf_device_computes(device, DEVBUF_I64));
    assert_computes(device);
    devbuf_t *shareable = NULL;
    assert_fails(devbuf_new_shareable(device, DEVBUF_U8, 0, NULL, &shareable), UNSUPPORTED,
                 "VK_KHR_external_memory_fd");
    devbuf_kernel_t *kernel = NULL;
    assert_fails(devbuf_kernel_new(device, atomics_spirv, atomics_spirv_bytes, NULL, &kernel),
                 UNSUPPORTED, "SPIR-V 1.6", "vulkan1.2");
    devbuf_event_t *event = NULL;
    double seconds;
    assert_ok(devbuf_event_record(device, &event));
    assert_ok(devbuf_event_wait(event, UINT64_MAX, NULL));
    assert_fails(devbuf_event_elapsed(event, event, &seconds), UNSUPPORTED, "hostQueryReset");
    devbuf_event_release(event);
    devbuf_device_release(device);
    vkDestroyDevice(given.device, NULL);
    application_close(&application);
}

TEST(a_device_that_lacks_something_is_refused_with_its_name) {
    application_t application;
    assert_ok(application_open(&application));
    int releases = 0;
    devbuf_vulkan_device_t right = application.description, wrong;
    right.release = count_release;
    right.context = &releases;
    devbuf_device_t *device = NULL;
#define assert_refused(change, ...)                                                                \
    wrong = right;                                                                                 \
    wrong.change;                                                                                  \
    assert_fails(devbuf_device_from_vulkan(&wrong, NULL, &device), __VA_ARGS__)
    assert_refused(api_version = VK_API_VERSION_1_1, NO_DEVICE, "Vulkan 1.2", "1.1");
    assert_refused(device = NULL, INVALID_ARGUMENT, "device is NULL");
    assert_refused(features = NULL, INVALID_ARGUMENT, "features is NULL");
    assert_refused(extensions = NULL, INVALID_ARGUMENT, "extensions");
    assert_refused(unlock_queue = NULL, INVALID_ARGUMENT, "unlock_queue");
    assert_refused(compute_family = 99, INVALID_ARGUMENT, "compute queue 0 in family 99");
    assert_refused(compute_index = 99, INVALID_ARGUMENT, "compute queue 99");
    assert_refused(transfer_queue_count = 99, INVALID_ARGUMENT, "transfer queue 98");
    assert_refused(family_count = 1, INVALID_ARGUMENT, "families is NULL");
    assert_refused(struct_size = 0, INVALID_ARGUMENT, "struct_size");
    application.needs->features_12->bufferDeviceAddress = VK_FALSE;
    assert_fails(devbuf_device_from_vulkan(&right, NULL, &device), NO_DEVICE, "bufferDeviceAddress",
                 "devbuf_vulkan_needs_new");
    assert_true(releases == 0 && !device);
    assert_fails(devbuf_device_to_vulkan(devbuf_host(), &wrong), UNSUPPORTED, "not the host");
    application_close(&application);
}

/* ---- The library's own ---- */

TEST(the_librarys_device_can_be_adopted_as_it_is_shown) {
    devbuf_vulkan_device_t shown = {.struct_size = sizeof shown};
    assert_ok(devbuf_device_to_vulkan(test_device(), &shown));
    assert_true(shown.lock_queue && !shown.release && shown.families[0] == shown.compute_family);
    devbuf_device_t *guest = NULL;
    assert_ok(devbuf_device_from_vulkan(&shown, NULL, &guest));
    assert_int_equal(devbuf_device_computes(guest, DEVBUF_F64),
                     devbuf_device_computes(test_device(), DEVBUF_F64));
    assert_computes(guest);
    devbuf_device_release(guest);
    assert_computes(test_device());
}

TEST(spirv_1_6_with_float_and_64_bit_atomics_runs_unasked) {
    devbuf_kernel_t *kernel = NULL;
    assert_ok(devbuf_kernel_new(
        test_device(), atomics_spirv, atomics_spirv_bytes,
        DEVBUF_KERNEL_OPTIONS(.constants = DEVBUF_SCALAR(16U), .constant_count = 1), &kernel));
    uint32_t threads[3];
    devbuf_kernel_group_size(kernel, threads);
    assert_int_equal(threads[0], 16);
    DEVBUF_AUTO devbuf_t *real = BUFFER_OF(DEVBUF_F32, 0.5), *whole = BUFFER_OF(DEVBUF_U64, 1);
    assert_ok(devbuf_kernel_dispatch(kernel, 4, 1, 1,
                                     DEVBUF_ARGS(DEVBUF_BINDING(real, DEVBUF_READ_WRITE),
                                                 DEVBUF_BINDING(whole, DEVBUF_READ_WRITE))));
    devbuf_kernel_release(kernel);
    assert_numbers(real, 64.5);
    assert_numbers(whole, 64 * 0x1p32 + 1);
}

TEST(the_options_enable_more_extensions_and_features) {
    VkPhysicalDeviceShaderClockFeaturesKHR clock = {
        VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SHADER_CLOCK_FEATURES_KHR,
        .shaderSubgroupClock = VK_TRUE};
    VkPhysicalDeviceVulkan12Features newer = {VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_FEATURES,
                                              &clock, .imagelessFramebuffer = VK_TRUE};
    VkPhysicalDeviceFeatures2 features = {
        VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2, &newer, {.robustBufferAccess = VK_TRUE}};
    const char *names[] = {"VK_KHR_shader_clock", "VK_KHR_external_memory_fd"};
    const devbuf_device_options_t *options =
        DEVBUF_DEVICE_OPTIONS(.vulkan_extension_count = 2, .vulkan_extensions = names,
                              .vulkan_features = &features);
    devbuf_device_t *device = NULL;
    devbuf_kernel_t *kernel = NULL;
    assert_fails(devbuf_kernel_new(test_device(), clock_spirv, clock_spirv_bytes, NULL, &kernel),
                 UNSUPPORTED, "SPV_KHR_shader_clock", "options");
    assert_ok(devbuf_device_open(test_selector(), options, &device));
    devbuf_vulkan_device_t shown = {.struct_size = sizeof shown};
    assert_ok(devbuf_device_to_vulkan(device, &shown));
    assert_true(shown.features->features.robustBufferAccess);
    assert_string_equal(shown.extensions[shown.extension_count - 1], names[0]);

    DEVBUF_AUTO devbuf_t *result = buffer_of_numbers(device, DEVBUF_U32, NUMBERS(0));
    assert_ok(devbuf_kernel_new(device, clock_spirv, clock_spirv_bytes, NULL, &kernel));
    assert_ok(
        devbuf_kernel_dispatch(kernel, 1, 1, 1, DEVBUF_ARGS(DEVBUF_BINDING(result, DEVBUF_WRITE))));
    uint32_t time = 0;
    assert_ok(DEVBUF_TO_ARRAY(result, &time, 1));
    assert_true(time & 1);
    devbuf_kernel_release(kernel);
    devbuf_device_release(device);

    features.pNext = &clock;
    clock.pNext = &newer;
    newer.pNext = NULL;
    assert_fails(devbuf_device_open(test_selector(), options, &device), INVALID_ARGUMENT,
                 "timelineSemaphore", "first");
    features.pNext = &(VkPhysicalDeviceShaderFloat16Int8Features){
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SHADER_FLOAT16_INT8_FEATURES};
    assert_fails(devbuf_device_open(test_selector(), options, &device), INVALID_ARGUMENT,
                 "older struct", "shaderInt8");
    names[1] = "VK_EXT_not_invented";
    assert_fails(devbuf_device_open(test_selector(), options, &device), NO_DEVICE, names[1]);
    names[1] = NULL;
    assert_fails(devbuf_device_open(test_selector(), options, &device), INVALID_ARGUMENT, "name 1");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_adopted_device_is_used_under_its_lock_and_never_idled_or_destroyed),
        cmocka_unit_test(a_device_with_only_the_baseline_in_the_older_structs_is_enough),
        cmocka_unit_test(a_device_that_lacks_something_is_refused_with_its_name),
        cmocka_unit_test(the_librarys_device_can_be_adopted_as_it_is_shown),
        cmocka_unit_test(spirv_1_6_with_float_and_64_bit_atomics_runs_unasked),
        cmocka_unit_test(the_options_enable_more_extensions_and_features),
    };
    return RUN_DEVICE_TESTS(tests);
}
