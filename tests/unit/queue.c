/* The queue and the pipelines over a driver that the test watches and misleads. No shader runs. */
#include "core/device.h"
#include "support/support.h"
#include "vk/gpu.h"
#include "vk/instance.h"

#include <unistd.h>

static vulkan_functions_t real;

static struct {
    char stream[64]; /* D for a dispatch, B for a barrier, H for one that includes the host */
    atomic_int pipelines, compiling, waiting;
    atomic_bool is_stuck, is_reset, holds_compiler;
} driver;

static void note(char command) {
    const size_t length = strlen(driver.stream);
    if (length + 1 < sizeof driver.stream)
        driver.stream[length] = command;
}

#pragma GCC diagnostic ignored "-Wunused-parameter"
/* NOLINTBEGIN(misc-unused-parameters) */

static VKAPI_ATTR void VKAPI_CALL barrier(VkCommandBuffer commands, VkPipelineStageFlags from,
                                          VkPipelineStageFlags to, VkDependencyFlags flags,
                                          uint32_t count, const VkMemoryBarrier *memory,
                                          uint32_t buffer_count,
                                          const VkBufferMemoryBarrier *buffers,
                                          uint32_t image_count,
                                          const VkImageMemoryBarrier *images) {
    if (from & to & VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT && count == 1 &&
        memory->srcAccessMask & VK_ACCESS_SHADER_WRITE_BIT &&
        memory->dstAccessMask & VK_ACCESS_SHADER_READ_BIT)
        note(to & VK_PIPELINE_STAGE_HOST_BIT && memory->dstAccessMask & VK_ACCESS_HOST_READ_BIT
                 ? 'H'
                 : 'B');
}

static VKAPI_ATTR void VKAPI_CALL dispatch(VkCommandBuffer commands, uint32_t x, uint32_t y,
                                           uint32_t z) {
    note('D');
}

static VKAPI_ATTR void VKAPI_CALL bind(VkCommandBuffer commands, VkPipelineBindPoint point,
                                       VkPipeline pipeline) {}

static VKAPI_ATTR VkResult VKAPI_CALL compile(VkDevice device, VkPipelineCache cache,
                                              uint32_t count,
                                              const VkComputePipelineCreateInfo *info,
                                              const VkAllocationCallbacks *allocator,
                                              VkPipeline *pipeline) {
    if (atomic_fetch_add(&driver.compiling, 1) == 0)
        while (driver.holds_compiler)
            usleep(100);
    driver.compiling--;
    driver.pipelines++;
    *pipeline = VK_NULL_HANDLE;
    return VK_SUCCESS;
}

static VKAPI_ATTR void VKAPI_CALL destroy(VkDevice device, VkPipeline pipeline,
                                          const VkAllocationCallbacks *allocator) {
    driver.pipelines--;
}

static VKAPI_ATTR VkResult VKAPI_CALL count(VkDevice device, VkSemaphore semaphore,
                                            uint64_t *value) {
    *value = 0;
    return driver.is_stuck ? VK_SUCCESS : real.GetSemaphoreCounterValue(device, semaphore, value);
}

/* As in Mesa, only a wait learns of a reset. */
static VKAPI_ATTR VkResult VKAPI_CALL await(VkDevice device, const VkSemaphoreWaitInfo *info,
                                            uint64_t timeout) {
    driver.waiting++;
    while (driver.is_stuck)
        usleep(100);
    driver.waiting--;
    const VkResult result = real.WaitSemaphores(device, info, timeout);
    return driver.is_reset ? VK_ERROR_DEVICE_LOST : result;
}

/* NOLINTEND(misc-unused-parameters) */

/* ---- Barriers ---- */

#define assert_stream(expected)                                                                    \
    (assert_string_equal(driver.stream, expected), memset(driver.stream, 0, sizeof driver.stream))

/* Leaves the device busy, so that what follows shares a batch. */
static void get_stuck(devbuf_t *b) {
    driver.is_stuck = true;
    assert_ok(devbuf_fill(b, DEVBUF_SCALAR(0)));
    memset(driver.stream, 0, sizeof driver.stream);
}

TEST(the_driver_gets_a_barrier_between_just_the_commands_that_conflict) {
    require_vulkan();
    devbuf_device_t *device = open_test_device(0);
    DEVBUF_AUTO devbuf_t *a = new_buffer(device, DEVBUF_I32, 100),
                         *b = new_buffer(device, DEVBUF_I32, 100),
                         *c = new_buffer(device, DEVBUF_I32, 100);
    DEVBUF_AUTO devbuf_t *end = slice_of(a, 99, 1), *picked = NULL, *sum = NULL;
    devbuf_device_release(device);
    get_stuck(a);
    assert_ok(devbuf_copy(b, a));
    assert_ok(devbuf_copy(c, a));
    assert_stream("DD");
    assert_ok(devbuf_fill(end, DEVBUF_SCALAR(1))); /* a write after a read */
    assert_stream("BD");
    assert_ok(devbuf_gather(a, 0, b, DEVBUF_BOUNDS_CLAMP, &picked)); /* it may read a's end */
    assert_stream("BD");
    assert_ok(devbuf_reduce(DEVBUF_REDUCE_MAX, picked, DEVBUF_ALL_AXES, NULL, &sum));
    assert_stream("BD");
    assert_ok(devbuf_fill(sum, DEVBUF_SCALAR(1))); /* a write after a write */
    assert_ok(devbuf_device_flush(device));
    assert_stream("BDH");
    driver.is_stuck = false;
}

/* ---- Loss ---- */

TEST(a_reset_that_only_a_wait_reveals_is_not_taken_for_finished_work) {
    require_vulkan();
    for (int polls = 0; polls <= 1; polls++) {
        devbuf_device_t *device = open_test_device(0);
        DEVBUF_AUTO devbuf_t *b = new_in_memory(device, DEVBUF_MEMORY_PINNED, DEVBUF_I32, 1);
        DEVBUF_AUTO devbuf_t *other = new_buffer(device, DEVBUF_I32, 1);
        devbuf_device_release(device);
        assert_ok(devbuf_fill(b, DEVBUF_SCALAR(1)));
        usleep(50000);
        if (polls) /* which sees the timeline advance */
            assert_ok(devbuf_fill(other, DEVBUF_SCALAR(1)));
        driver.is_reset = true;
        int32_t value;
        const devbuf_status_t status = DEVBUF_TO_ARRAY(b, &value, 1);
        driver.is_reset = false;
        assert_int_equal(status, DEVBUF_ERR_DEVICE_LOST);
    }
}

/* ---- Locks ---- */

typedef struct {
    devbuf_t *b;
    void (*other_work)(devbuf_t *b);
    atomic_int *blocked;
    atomic_bool *holds;
} race_t;

/* Thread 0 fills until it blocks in the driver. Thread 1 works meanwhile, and then frees it. */
static bool work_beside_a_blocked_thread(void *context, size_t thread) {
    const race_t *race = context;
    while (thread == 0 && *race->holds)
        if (devbuf_fill(race->b, DEVBUF_SCALAR(1)) != DEVBUF_OK)
            return false;
    if (thread == 1) {
        while (*race->blocked == 0)
            usleep(100);
        race->other_work(race->b);
        *race->holds = false;
    }
    return true;
}

static void flush(devbuf_t *b) {
    assert_ok(devbuf_device_flush(devbuf_device(b)));
}

static void compile_another(devbuf_t *b) {
    DEVBUF_AUTO devbuf_t *cast = NULL;
    assert_ok(devbuf_cast(b, DEVBUF_F32, &cast));
}

TEST(a_thread_that_waits_or_compiles_holds_up_no_other) {
    require_vulkan();
    devbuf_device_t *device = open_test_device(0);
    DEVBUF_AUTO devbuf_t *b = new_buffer(device, DEVBUF_I32, 1);
    devbuf_device_release(device);
    driver.holds_compiler = true;
    run_threads(2, work_beside_a_blocked_thread,
                &(race_t){b, compile_another, &driver.compiling, &driver.holds_compiler});
    driver.is_stuck = true;
    run_threads(2, work_beside_a_blocked_thread,
                &(race_t){b, flush, &driver.waiting, &driver.is_stuck});
}

/* ---- Pipelines ---- */

static void use_pipeline(gpu_t *gpu, uint32_t number) {
    pipeline_t *pipeline = NULL;
    assert_ok(pipelines_get(gpu, &(pipeline_key_t){.constants = {number}}, &pipeline));
    let_go(gpu, &pipeline->retained);
}

TEST(pipelines_are_bounded_and_those_in_use_outlast_their_eviction) {
    require_vulkan();
    assert_int_equal(driver.pipelines, 0);
    devbuf_device_t *device = open_test_device(0);
    gpu_t *gpu = gpu_of(device->backend);
    const int kept = pipelines_are_slow() ? SOFTWARE_PIPELINES_KEPT : PIPELINES_KEPT;
    devbuf_t *b = new_buffer(device, DEVBUF_U8, 1);
    get_stuck(b);
    for (uint32_t number = 1; number <= 2 * (uint32_t)kept; number++) {
        use_pipeline(gpu, 0);
        use_pipeline(gpu, number);
    }
    assert_int_equal(stats_of(device).pipelines, 2 * kept + 2); /* number 0 was made once */
    assert_int_equal(driver.pipelines, kept + 1);
    driver.is_stuck = false;
    assert_ok(devbuf_device_sync(device));
    assert_int_equal(driver.pipelines, kept);
    devbuf_release(b);
    devbuf_device_release(device);
    assert_int_equal(driver.pipelines, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_driver_gets_a_barrier_between_just_the_commands_that_conflict),
        cmocka_unit_test(a_reset_that_only_a_wait_reveals_is_not_taken_for_finished_work),
        cmocka_unit_test(a_thread_that_waits_or_compiles_holds_up_no_other),
        cmocka_unit_test(pipelines_are_bounded_and_those_in_use_outlast_their_eviction),
    };
    if (devbuf_vulkan_device_count() > 0) {
        vulkan_functions_t *vk = &instance_of_process()->vk;
        real = *vk;
        vk->CmdPipelineBarrier = barrier;
        vk->CmdDispatch = dispatch;
        vk->CmdBindPipeline = bind;
        vk->CreateComputePipelines = compile;
        vk->DestroyPipeline = destroy;
        vk->GetSemaphoreCounterValue = count;
        vk->WaitSemaphores = await;
    }
    return RUN_DEVICE_TESTS(tests);
}
