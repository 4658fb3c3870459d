/* Compiles a sample of every family of kernels with AMD's real compiler, and fails where one is
 * invalid or needs more registers than the GPU has. Mesa's driver runs over a stub of the kernel's,
 * so nothing executes: submitted work is done at once, and every element reads as zero. */
#include "core/device.h"
#include "support/support.h"
#include "vk/gpu.h"

enum { LONG = 1 << 22, SIDE = 1 << 10 };

static const devbuf_type_t types[] = {DEVBUF_I8,  DEVBUF_I32, DEVBUF_I64, DEVBUF_F16,
                                      DEVBUF_F32, DEVBUF_F64, DEVBUF_C64};
static const char *const module_names[] = {
#define MODULE(name) #name,
#include "modules.h"
};

static devbuf_device_t *device;
static vulkan_functions_t real;
static PFN_vkGetPipelineExecutableStatisticsKHR get_statistics;
static const char *running_call;
static size_t pipeline_count, spill_count;
static bool is_compiled[MODULE_COUNT];

/* ---- The driver ---- */

/* A GPU gets modules that no software device does, so the validation layer never sees them. */
static VkResult validate(VkDevice handle, const VkShaderModuleCreateInfo *info,
                         const VkAllocationCallbacks *allocator, VkShaderModule *out) {
    /* NOLINTNEXTLINE(cert-env33-c): the command is the build's own */
    FILE *validator = popen("LD_PRELOAD= '" SPIRV_VAL "' --target-env vulkan1.2 -", "w");
    assert_non_null(validator);
    const size_t written = fwrite(info->pCode, 1, info->codeSize, validator);
    if (pclose(validator) != 0 || written != info->codeSize)
        fail_at(HERE, "spirv-val does not pass a module of %s", running_call);
    return real.CreateShaderModule(handle, info, allocator, out);
}

static VkResult compile(VkDevice handle, VkPipelineCache cache, uint32_t count,
                        const VkComputePipelineCreateInfo *info,
                        const VkAllocationCallbacks *allocator, VkPipeline *out) {
    VkComputePipelineCreateInfo counting = *info;
    counting.flags |= VK_PIPELINE_CREATE_CAPTURE_STATISTICS_BIT_KHR;
    return real.CreateComputePipelines(handle, cache, count, &counting, allocator, out);
}

/* An array that is indexed at run time also ends up in scratch memory, and is as slow. Scalar
 * registers spill into vector ones, which costs no memory access. */
static void check_statistics(VkDevice handle, VkPipeline pipeline, const char *module) {
    VkPipelineExecutableStatisticKHR statistics[64];
    uint32_t count = COUNT_OF(statistics), seen = 0;
    for (uint32_t i = 0; i < count; i++)
        statistics[i] = (VkPipelineExecutableStatisticKHR){
            .sType = VK_STRUCTURE_TYPE_PIPELINE_EXECUTABLE_STATISTIC_KHR};
    const VkPipelineExecutableInfoKHR which = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_EXECUTABLE_INFO_KHR, .pipeline = pipeline};
    assert_int_equal(get_statistics(handle, &which, &count, statistics), VK_SUCCESS);
    for (const VkPipelineExecutableStatisticKHR *at = statistics; at < statistics + count; at++) {
        if (strcmp(at->name, "Spilled VGPRs") != 0 && strcmp(at->name, "Scratch size") != 0)
            continue;
        seen++;
        spill_count += at->value.u64 > 0;
        if (at->value.u64 > 0)
            print_error("%s has %s %ju in %s\n", module, at->name, (uintmax_t)at->value.u64,
                        running_call);
    }
    assert_int_equal(seen, 2);
}

/* The library names each pipeline after its module. */
static VkResult inspect(VkDevice handle, const VkDebugUtilsObjectNameInfoEXT *info) {
    if (info->objectType != VK_OBJECT_TYPE_PIPELINE)
        return VK_SUCCESS;
    const char *module = strchr(info->pObjectName, ' ') + 1;
    for (size_t i = 0; i < MODULE_COUNT; i++)
        is_compiled[i] |= strncmp(module, module_names[i], strlen(module_names[i])) == 0;
    pipeline_count++;
    VkPipeline pipeline;
    memcpy((void *)&pipeline, &info->objectHandle, sizeof info->objectHandle);
    check_statistics(handle, pipeline, module);
    return VK_SUCCESS;
}

static struct {
    VkSemaphore semaphore;
    uint64_t value;
} timelines[LANE_COUNT];

static uint64_t *value_of(VkSemaphore semaphore) {
    size_t i = 0;
    while (timelines[i].semaphore && timelines[i].semaphore != semaphore)
        assert_in_range(++i, 0, LANE_COUNT - 1);
    timelines[i].semaphore = semaphore;
    return &timelines[i].value;
}

static VkResult submit(VkQueue queue, uint32_t count, const VkSubmitInfo *infos, VkFence fence) {
    (void)queue, (void)fence;
    for (const VkSubmitInfo *info = infos; info < infos + count; info++) {
        const VkTimelineSemaphoreSubmitInfo *values = info->pNext;
        for (uint32_t i = 0; i < info->signalSemaphoreCount; i++)
            *value_of(info->pSignalSemaphores[i]) = values->pSignalSemaphoreValues[i];
    }
    return VK_SUCCESS;
}

static VkResult read_timeline(VkDevice handle, VkSemaphore semaphore, uint64_t *value) {
    (void)handle;
    *value = *value_of(semaphore);
    return VK_SUCCESS;
}

static VkResult wait_for_nothing(VkDevice handle, const VkSemaphoreWaitInfo *info,
                                 uint64_t timeout) {
    (void)handle, (void)info, (void)timeout;
    return VK_SUCCESS;
}

static devbuf_status_t open_device(void) {
    static const char *const extension = VK_KHR_PIPELINE_EXECUTABLE_PROPERTIES_EXTENSION_NAME;
    VkPhysicalDevicePipelineExecutablePropertiesFeaturesKHR feature = {
        VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PIPELINE_EXECUTABLE_PROPERTIES_FEATURES_KHR, NULL,
        VK_TRUE};
    const VkPhysicalDeviceFeatures2 features = {
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2, .pNext = &feature};
    const devbuf_status_t status = devbuf_device_open(
        "gpu",
        DEVBUF_DEVICE_OPTIONS(.vulkan_extension_count = 1, .vulkan_extensions = &extension,
                              .vulkan_features = &features),
        &device);
    if (status != DEVBUF_OK)
        return status;
    gpu_t *gpu = gpu_of(device->backend);
    get_statistics = (PFN_vkGetPipelineExecutableStatisticsKHR)gpu->shown.get_instance_proc_addr(
        gpu->shown.instance, "vkGetPipelineExecutableStatisticsKHR");
    real = gpu->vk;
    gpu->vk.CreateShaderModule = validate;
    gpu->vk.CreateComputePipelines = compile;
    gpu->vk.SetDebugUtilsObjectNameEXT = inspect;
    gpu->vk.QueueSubmit = submit;
    gpu->vk.GetSemaphoreCounterValue = read_timeline;
    gpu->vk.WaitSemaphores = wait_for_nothing;
    return DEVBUF_OK;
}

/* ---- The sample ---- */

static devbuf_t *made[256], *out;
static size_t made_count;

static devbuf_t *keep(devbuf_t *b) {
    assert_in_range(made_count, 0, COUNT_OF(made) - 1);
    return made[made_count++] = b;
}

#define ARRAY(type, ...) array(type, DEVBUF_DIMS(__VA_ARGS__))
static devbuf_t *array(devbuf_type_t type, size_t rank, const int64_t *shape) {
    devbuf_t *b = NULL;
    assert_ok(devbuf_new_nd(device, type, rank, shape, NULL, &b));
    return keep(b);
}

static devbuf_t *transposed(devbuf_type_t type, int64_t rows, int64_t columns) {
    devbuf_t *view = NULL;
    assert_ok(devbuf_permute(ARRAY(type, columns, rows), DEVBUF_DIMS(1, 0), &view));
    return keep(view);
}

static devbuf_t *unaligned(devbuf_type_t type) {
    return keep(slice_of(ARRAY(type, LONG + 1), 1, LONG));
}

/* A call may refuse a type, or indices that it takes to be out of range. */
#define SAMPLE(call) (running_call = #call, end_call(call))
static void end_call(devbuf_status_t status) {
    if (status != DEVBUF_OK && status != DEVBUF_ERR_UNSUPPORTED &&
        status != DEVBUF_ERR_TYPE_MISMATCH)
        fail_at(HERE, "%s: %s", running_call, devbuf_last_error());
    release_now(&out);
    while (made_count > 0)
        devbuf_release(made[--made_count]);
}

static void assert_none_spills(void (*sample)(devbuf_type_t type)) {
    pipeline_count = spill_count = 0;
    for (size_t i = 0; i < COUNT_OF(types); i++) {
        const size_t before = spill_count;
        sample(types[i]);
        if (spill_count > before)
            print_error("That was with %s.\n", devbuf_type_name(types[i]));
    }
    print_message("%zu pipelines\n", pipeline_count);
    assert_true(pipeline_count > 0);
    assert_int_equal(spill_count, 0);
}

#define FAMILY(name)                                                                               \
    static void sample_##name(devbuf_type_t type);                                                 \
    TEST(name##_do_not_spill) {                                                                    \
        assert_none_spills(sample_##name);                                                         \
    }                                                                                              \
    static void sample_##name(devbuf_type_t type)

FAMILY(casts) {
    SAMPLE(devbuf_cast(unaligned(type), DEVBUF_BF16, &out));
    SAMPLE(devbuf_cast(ARRAY(DEVBUF_F8_E4M3, LONG), type, &out));
    SAMPLE(devbuf_cast_into(ARRAY(type, SIDE, SIDE), transposed(DEVBUF_F32, SIDE, SIDE)));
    SAMPLE(devbuf_copy(ARRAY(type, 3, LONG), transposed(type, 3, LONG)));
    SAMPLE(devbuf_copy(ARRAY(type, SIDE * SIDE, 17), transposed(type, SIDE * SIDE, 17)));
}

FAMILY(elementwise_operations) {
    SAMPLE(devbuf_binary(DEVBUF_OP_DIV, unaligned(type), ARRAY(type, LONG), &out));
    SAMPLE(devbuf_binary(DEVBUF_OP_POW, ARRAY(type, LONG), ARRAY(type, LONG), &out));
    SAMPLE(devbuf_binary(DEVBUF_OP_LT, ARRAY(type, SIDE, SIDE), ARRAY(type, SIDE, 1), &out));
    SAMPLE(
        devbuf_binary(DEVBUF_OP_ADD, ARRAY(type, 3001, 3001), transposed(type, 3001, 3001), &out));
    SAMPLE(devbuf_unary(DEVBUF_OP_TAN, ARRAY(type, LONG), &out));
    SAMPLE(devbuf_where(ARRAY(DEVBUF_BOOL, LONG), unaligned(type), ARRAY(type, LONG), &out));
}

static devbuf_status_t evaluate(const char *source, devbuf_type_t type, int64_t columns) {
    const devbuf_t *x = ARRAY(type, 64, columns), *gain = ARRAY(DEVBUF_F32, columns);
    return devbuf_eval(source, DEVBUF_VARS(x, gain), &out);
}

FAMILY(expressions) {
    SAMPLE(
        evaluate("let t = tanh(x + 0.04 * x * x * x); sigmoid(x - gain) * t + exp(x)", type, SIDE));
    SAMPLE(evaluate("let e = exp(x - max(x)); e / sum(e)", type, 4096));
    SAMPLE(evaluate("(x - mean(x)) * rsqrt(var(x) + 1e-5) * gain", type, 768));
}

FAMILY(reductions) {
    SAMPLE(devbuf_reduce(DEVBUF_REDUCE_VARIANCE, ARRAY(type, LONG), DEVBUF_DIMS(0), &out));
    SAMPLE(devbuf_reduce(DEVBUF_REDUCE_ARGMAX, ARRAY(type, SIDE, SIDE), DEVBUF_DIMS(0), &out));
    SAMPLE(devbuf_reduce(DEVBUF_REDUCE_ARGMIN, ARRAY(type, 5, LONG + 1), DEVBUF_DIMS(0), &out));
    SAMPLE(devbuf_reduce_segments(DEVBUF_REDUCE_SUM, ARRAY(type, LONG), ARRAY(DEVBUF_I32, SIDE),
                                  &out));
}

FAMILY(scans) {
    SAMPLE(devbuf_scan(DEVBUF_REDUCE_SUM, ARRAY(type, LONG), 0, false, &out));
    SAMPLE(devbuf_scan(DEVBUF_REDUCE_MAX, ARRAY(type, SIDE, SIDE), 0, true, &out));
    SAMPLE(devbuf_compress_into(ARRAY(type, LONG), array(DEVBUF_I64, 0, NULL), ARRAY(type, LONG), 0,
                                ARRAY(DEVBUF_BOOL, LONG)));
}

FAMILY(sorts) {
    SAMPLE(
        devbuf_sort_into(ARRAY(type, LONG), ARRAY(DEVBUF_I64, LONG), ARRAY(type, LONG), 0, false));
    SAMPLE(devbuf_sort(ARRAY(type, SIDE, 500), 1, true, NULL, &out));
    SAMPLE(devbuf_top_k(ARRAY(type, LONG), 0, 10, true, NULL, &out));
    SAMPLE(devbuf_search_sorted(ARRAY(type, SIDE), ARRAY(type, LONG), false, &out));
}

FAMILY(indexing_operations) {
    SAMPLE(
        devbuf_gather(ARRAY(type, SIDE, 8), 0, ARRAY(DEVBUF_I32, SIDE), DEVBUF_BOUNDS_CLAMP, &out));
    SAMPLE(devbuf_histogram(ARRAY(type, LONG), 256, 0, 1, &out));
    for (devbuf_scatter_op_t op = DEVBUF_SCATTER_ADD; op <= DEVBUF_SCATTER_SET_ANY; op++)
        SAMPLE(devbuf_scatter(ARRAY(type, SIDE), op, 0, ARRAY(DEVBUF_I32, LONG), ARRAY(type, LONG),
                              DEVBUF_BOUNDS_CLAMP));
}

FAMILY(random_numbers) {
    devbuf_random_t random = {1, 0};
    SAMPLE(devbuf_random_bits(ARRAY(type, LONG), &random));
    SAMPLE(devbuf_random_normal(ARRAY(type, LONG), &random, 0, 1));
}

FAMILY(products) {
    SAMPLE(devbuf_matmul(ARRAY(type, 2 * SIDE, SIDE), ARRAY(type, SIDE, 2 * SIDE), &out));
    SAMPLE(devbuf_matmul(transposed(type, 101, 103), transposed(type, 103, 105), &out));
    SAMPLE(devbuf_matmul(ARRAY(type, SIDE, SIDE), ARRAY(type, SIDE), &out));
}

/* A module whose name extends another's is a variant, and one of a family's variants is enough. */
TEST(the_sample_reaches_every_family_of_modules) {
    size_t missed = 0;
    for (size_t i = 0; i < MODULE_COUNT; i++) {
        bool is_reached = false;
        for (size_t j = 0; j < MODULE_COUNT; j++)
            is_reached |= is_compiled[j] &&
                          strncmp(module_names[i], module_names[j], strlen(module_names[j])) == 0;
        missed += !is_reached;
        if (!is_reached)
            print_error("No call in %s compiles the module %s.\n", __FILE__, module_names[i]);
    }
    assert_int_equal(missed, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(casts_do_not_spill),
        cmocka_unit_test(elementwise_operations_do_not_spill),
        cmocka_unit_test(expressions_do_not_spill),
        cmocka_unit_test(reductions_do_not_spill),
        cmocka_unit_test(scans_do_not_spill),
        cmocka_unit_test(sorts_do_not_spill),
        cmocka_unit_test(indexing_operations_do_not_spill),
        cmocka_unit_test(random_numbers_do_not_spill),
        cmocka_unit_test(products_do_not_spill),
        cmocka_unit_test(the_sample_reaches_every_family_of_modules),
    };
    if (open_device() != DEVBUF_OK) {
        print_error("%s\ntests/run fetches AMD's driver.\n", devbuf_last_error());
        return is_switched_on("CI") ? EXIT_FAILURE : EXIT_SKIPPED;
    }
    print_message("Compiling for %s.\n", info_of(device).name);
    const int status = RUN_TESTS(tests);
    devbuf_device_release(device);
    return status;
}
