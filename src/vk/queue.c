#include "vk/queue.h"

#include "base/error.h"
#include "base/os.h"
#include "vk/gpu.h"

/* A batch is submitted once it moves this much: a tenth of a second on the slowest device of each
 * kind, far from any watchdog, and on the fastest still long beside the gap between two batches. */
#define DISCRETE_BATCH_COST MIB(8192)
#define OTHER_BATCH_COST MIB(512)
/* A command this large does not join a batch that is many times smaller. */
#define HEAVY_COST MIB(64)
enum { HEAVY_RATIO = 4 };
/* Waking from a blocking wait takes up to 50 us, so a wait polls until that is a hundredth
 * of it. */
enum { POLL_NANOSECONDS = 5000000 };

static devbuf_status_t create_lane(gpu_t *gpu, lane_t *lane, int family, uint32_t index) {
    const bool computes = family == gpu->families.compute_family;
    lane->stages =
        VK_PIPELINE_STAGE_TRANSFER_BIT | (computes ? VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT : 0);
    lane->reads = VK_ACCESS_TRANSFER_READ_BIT | (computes ? VK_ACCESS_SHADER_READ_BIT : 0);
    lane->writes = VK_ACCESS_TRANSFER_WRITE_BIT | (computes ? VK_ACCESS_SHADER_WRITE_BIT : 0);
    vk.GetDeviceQueue(gpu->device, (uint32_t)family, index, &lane->queue);

    const VkSemaphoreTypeCreateInfo type = {.sType = VK_STRUCTURE_TYPE_SEMAPHORE_TYPE_CREATE_INFO,
                                            .semaphoreType = VK_SEMAPHORE_TYPE_TIMELINE};
    const VkSemaphoreCreateInfo semaphore_info = {.sType = VK_STRUCTURE_TYPE_SEMAPHORE_CREATE_INFO,
                                                  .pNext = &type};
    VkSemaphore timeline;
    TRY(VULKAN(gpu, CreateSemaphore, gpu->device, &semaphore_info, NULL, &timeline));
    lane->timeline = timeline;

    const VkCommandPoolCreateInfo pool_info = {.sType = VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO,
                                               .flags =
                                                   VK_COMMAND_POOL_CREATE_RESET_COMMAND_BUFFER_BIT,
                                               .queueFamilyIndex = (uint32_t)family};
    VkCommandPool pool;
    TRY(VULKAN(gpu, CreateCommandPool, gpu->device, &pool_info, NULL, &pool));
    lane->pool = pool;

    const VkCommandBufferAllocateInfo buffer_info = {
        .sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO,
        .commandPool = pool,
        .commandBufferCount = LANE_BATCHES};
    VkCommandBuffer buffers[LANE_BATCHES];
    TRY(VULKAN(gpu, AllocateCommandBuffers, gpu->device, &buffer_info, buffers));
    for (size_t i = 0; i < LANE_BATCHES; i++)
        lane->batches[i].commands = buffers[i];
    return DEVBUF_OK;
}

devbuf_status_t queue_create(gpu_t *gpu) {
    queue_t *queue = &gpu->queue;
    queue->lane_count = 1 + gpu->families.transfer_queues;
    TRY(create_lane(gpu, &queue->lanes[LANE_COMPUTE], gpu->families.compute_family, 0));
    for (uint32_t i = 0; i < gpu->families.transfer_queues; i++)
        TRY(create_lane(gpu, &queue->lanes[LANE_UPLOAD + i], gpu->families.transfer_family, i));
    return DEVBUF_OK;
}

void queue_destroy(gpu_t *gpu) {
    for (size_t i = 0; i < gpu->queue.lane_count; i++) {
        vk.DestroyCommandPool(gpu->device, gpu->queue.lanes[i].pool, NULL);
        vk.DestroySemaphore(gpu->device, gpu->queue.lanes[i].timeline, NULL);
    }
}

/* ---- Timelines, which need no lock ---- */

static devbuf_status_t read_timeline(gpu_t *gpu, const lane_t *lane, uint64_t *ticket) {
    uint64_t value;
    TRY(VULKAN(gpu, GetSemaphoreCounterValue, gpu->device, lane->timeline, &value));
    if (value == UINT64_MAX) /* how some drivers release the waiters on a lost device */
        return health_lose(gpu, "its driver gave up on the queued work");
    *ticket = value;
    return DEVBUF_OK;
}

static devbuf_status_t await(gpu_t *gpu, const lane_t *lane, uint64_t ticket) {
    /* A software device needs the processor that polling would take. */
    const bool polls = gpu->backend.info.kind != DEVBUF_DEVICE_SOFTWARE;
    const uint64_t deadline = os_nanoseconds() + (polls ? POLL_NANOSECONDS : 0);
    const VkSemaphoreWaitInfo info = {.sType = VK_STRUCTURE_TYPE_SEMAPHORE_WAIT_INFO,
                                      .semaphoreCount = 1,
                                      .pSemaphores = &lane->timeline,
                                      .pValues = &ticket};
    for (;;) {
        uint64_t reached = 0;
        TRY(read_timeline(gpu, lane, &reached));
        if (reached >= ticket)
            return health_check(gpu);
        if (os_nanoseconds() >= deadline)
            TRY(VULKAN(gpu, WaitSemaphores, gpu->device, &info, UINT64_MAX));
    }
}

/* ---- Batches, under the lock ---- */

static batch_t *batch_at(lane_t *lane, uint64_t ticket) {
    return &lane->batches[ticket % LANE_BATCHES];
}

static uint64_t newest_ticket(const lane_t *lane) {
    return lane->submitted + (lane->next != NEXT_EMPTY);
}

/* A failure leaves `finished` behind, which is safe; a loss shows at the next check. */
static void refresh(gpu_t *gpu, lane_t *lane) {
    if (lane->finished == lane->submitted)
        return;
    error_mute();
    (void)read_timeline(gpu, lane, &lane->finished);
    error_unmute();
}

static bool conflicts(const batch_t *batch, size_t from, const use_t *uses, size_t count) {
    for (const use_t *use = uses; use < uses + count; use++)
        for (const use_t *earlier = batch->uses + from; earlier < batch->uses + batch->use_count;
             earlier++)
            if ((use->is_write || earlier->is_write) && spans_overlap(use->span, earlier->span))
                return true;
    return false;
}

/* The newest unfinished batch that these uses must follow, or 0. */
static uint64_t last_conflict(gpu_t *gpu, lane_t *lane, const use_t *uses, size_t count) {
    refresh(gpu, lane);
    for (uint64_t ticket = newest_ticket(lane); ticket > lane->finished; ticket--)
        if (conflicts(batch_at(lane, ticket), 0, uses, count))
            return ticket;
    return 0;
}

static void barrier(const lane_t *lane, batch_t *batch, bool includes_host) {
    const VkMemoryBarrier memory = {
        .sType = VK_STRUCTURE_TYPE_MEMORY_BARRIER,
        .srcAccessMask = lane->writes,
        .dstAccessMask = lane->reads | lane->writes |
                         (includes_host ? VK_ACCESS_HOST_READ_BIT | VK_ACCESS_HOST_WRITE_BIT : 0)};
    vk.CmdPipelineBarrier(batch->commands, lane->stages,
                          lane->stages | (includes_host ? VK_PIPELINE_STAGE_HOST_BIT : 0), 0, 1,
                          &memory, 0, NULL, 0, NULL);
    batch->ordered_count = batch->use_count;
}

/* A batch that the driver refuses for want of memory stays closed, to be offered again. */
static devbuf_status_t submit(gpu_t *gpu, lane_t *lane) {
    if (lane->next == NEXT_EMPTY)
        return DEVBUF_OK;
    const uint64_t ticket = lane->submitted + 1;
    batch_t *batch = batch_at(lane, ticket);
    if (lane->next == NEXT_RECORDING) {
        barrier(lane, batch, true); /* before the host, and before all of the next batch */
        lane->next = NEXT_CLOSED;
        if (vk.EndCommandBuffer(batch->commands) != VK_SUCCESS)
            return health_lose(gpu, "its driver failed to record the queued work");
    }

    VkSemaphore timelines[LANE_COUNT];
    uint64_t tickets[LANE_COUNT];
    VkPipelineStageFlags stages[LANE_COUNT];
    uint32_t count = 0;
    for (size_t i = 0; i < gpu->queue.lane_count; i++) {
        timelines[count] = gpu->queue.lanes[i].timeline;
        tickets[count] = batch->waits[i];
        stages[count] = lane->stages;
        count += batch->waits[i] != 0;
    }
    const VkTimelineSemaphoreSubmitInfo values = {
        .sType = VK_STRUCTURE_TYPE_TIMELINE_SEMAPHORE_SUBMIT_INFO,
        .waitSemaphoreValueCount = count,
        .pWaitSemaphoreValues = tickets,
        .signalSemaphoreValueCount = 1,
        .pSignalSemaphoreValues = &ticket};
    const VkSubmitInfo info = {.sType = VK_STRUCTURE_TYPE_SUBMIT_INFO,
                               .pNext = &values,
                               .waitSemaphoreCount = count,
                               .pWaitSemaphores = timelines,
                               .pWaitDstStageMask = stages,
                               .commandBufferCount = 1,
                               .pCommandBuffers = &batch->commands,
                               .signalSemaphoreCount = 1,
                               .pSignalSemaphores = &lane->timeline};
    TRY(VULKAN(gpu, QueueSubmit, lane->queue, 1, &info, VK_NULL_HANDLE));
    lane->submitted = ticket;
    lane->next = NEXT_EMPTY;
    atomic_fetch_add_explicit(&gpu->queue.submissions, 1, memory_order_relaxed);
    return DEVBUF_OK;
}

static devbuf_status_t start_batch(gpu_t *gpu, lane_t *lane) {
    const uint64_t ticket = lane->submitted + 1;
    if (ticket - lane->finished > LANE_BATCHES) {
        TRY(await(gpu, lane, ticket - LANE_BATCHES));
        lane->finished = ticket - LANE_BATCHES;
    }
    batch_t *batch = batch_at(lane, ticket);
    const VkCommandBufferBeginInfo info = {.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO,
                                           .flags = VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT};
    TRY(VULKAN(gpu, BeginCommandBuffer, batch->commands, &info));
    batch->use_count = batch->ordered_count = batch->cost = 0;
    for (size_t i = 0; i < LANE_COUNT; i++)
        batch->waits[i] = 0;
    lane->next = NEXT_RECORDING;
    return DEVBUF_OK;
}

/* Finds on each lane but `skipped` the ticket that these uses must follow, and submits it. */
static devbuf_status_t find_waits(gpu_t *gpu, const use_t *uses, size_t count,
                                  const lane_t *skipped, uint64_t waits[LANE_COUNT]) {
    for (size_t i = 0; i < gpu->queue.lane_count; i++) {
        lane_t *lane = &gpu->queue.lanes[i];
        waits[i] = lane == skipped ? 0 : last_conflict(gpu, lane, uses, count);
        if (waits[i] > lane->submitted)
            TRY(submit(gpu, lane));
    }
    return DEVBUF_OK;
}

/* Earlier commands should not come to wait, by sharing a batch, for what they do not need. */
static bool may_join(const batch_t *batch, const command_t *command,
                     const uint64_t waits[LANE_COUNT]) {
    for (size_t i = 0; i < LANE_COUNT; i++)
        if (waits[i] > batch->waits[i])
            return false;
    return batch->use_count + command->use_count <= BATCH_USES &&
           (command->cost < HEAVY_COST || command->cost / HEAVY_RATIO <= batch->cost);
}

static lane_t *lane_of(gpu_t *gpu, const command_t *command) {
    return &gpu->queue.lanes[MIN((size_t)command->lane, gpu->queue.lane_count - 1)];
}

static devbuf_status_t place(gpu_t *gpu, const command_t *command, VkCommandBuffer *commands) {
    lane_t *lane = lane_of(gpu, command);
    uint64_t waits[LANE_COUNT] = {0};
    TRY(find_waits(gpu, command->uses, command->use_count, lane, waits));
    if (lane->next == NEXT_CLOSED || !may_join(batch_at(lane, lane->submitted + 1), command, waits))
        TRY(submit(gpu, lane));
    if (lane->next == NEXT_EMPTY)
        TRY(start_batch(gpu, lane));

    batch_t *batch = batch_at(lane, lane->submitted + 1);
    if (conflicts(batch, batch->ordered_count, command->uses, command->use_count))
        barrier(lane, batch, false);
    for (size_t i = 0; i < command->use_count; i++)
        batch->uses[batch->use_count++] = command->uses[i];
    for (size_t i = 0; i < LANE_COUNT; i++)
        batch->waits[i] = MAX(batch->waits[i], waits[i]);
    batch->cost += command->cost;
    *commands = batch->commands;
    return DEVBUF_OK;
}

/* ---- The calls ---- */

static void unlock(gpu_t *gpu) {
    pthread_mutex_unlock(&gpu->queue.mutex);
}

/* Checks before, as a forked child may inherit the lock held, and after, as its holder may have
 * lost the device. */
static devbuf_status_t lock(gpu_t *gpu) {
    TRY(health_check(gpu));
    pthread_mutex_lock(&gpu->queue.mutex);
    const devbuf_status_t status = health_check(gpu);
    if (status != DEVBUF_OK)
        unlock(gpu);
    return status;
}

devbuf_status_t queue_begin(gpu_t *gpu, const command_t *command, VkCommandBuffer *commands) {
    TRY(lock(gpu));
    const devbuf_status_t status = place(gpu, command, commands);
    if (status != DEVBUF_OK)
        unlock(gpu);
    return status;
}

devbuf_status_t queue_end(gpu_t *gpu, const command_t *command) {
    lane_t *lane = lane_of(gpu, command);
    const bool is_discrete = gpu->backend.info.kind == DEVBUF_DEVICE_DISCRETE;
    refresh(gpu, lane);
    if (lane != &gpu->queue.lanes[LANE_COMPUTE] || lane->finished == lane->submitted ||
        batch_at(lane, lane->submitted + 1)->cost >=
            (is_discrete ? DISCRETE_BATCH_COST : OTHER_BATCH_COST)) {
        error_mute(); /* the command is queued either way */
        (void)submit(gpu, lane);
        error_unmute();
    }
    unlock(gpu);
    return health_check(gpu);
}

uint64_t queue_open_ticket(const gpu_t *gpu) {
    return gpu->queue.lanes[LANE_COMPUTE].submitted + 1;
}

uint64_t queue_finished_ticket(gpu_t *gpu) {
    error_mute();
    const devbuf_status_t status = lock(gpu);
    error_unmute();
    if (status != DEVBUF_OK)
        return 0;
    lane_t *lane = &gpu->queue.lanes[LANE_COMPUTE];
    refresh(gpu, lane);
    const uint64_t finished = lane->finished;
    unlock(gpu);
    return finished;
}

bool queue_is_busy(gpu_t *gpu, use_t use) {
    if (lock(gpu) != DEVBUF_OK)
        return true;
    bool is_busy = false;
    for (size_t i = 0; i < gpu->queue.lane_count && !is_busy; i++)
        is_busy = last_conflict(gpu, &gpu->queue.lanes[i], &use, 1) != 0;
    unlock(gpu);
    return is_busy;
}

bool queue_would_delay(gpu_t *gpu, use_t use) {
    if (lock(gpu) != DEVBUF_OK)
        return false;
    lane_t *lane = &gpu->queue.lanes[LANE_COMPUTE];
    const uint64_t needed = last_conflict(gpu, lane, &use, 1);
    const bool would_delay = newest_ticket(lane) > MAX(needed, lane->finished);
    unlock(gpu);
    return would_delay;
}

static devbuf_status_t await_all(gpu_t *gpu, const uint64_t tickets[LANE_COUNT]) {
    for (size_t i = 0; i < LANE_COUNT; i++)
        if (tickets[i] != 0)
            TRY(await(gpu, &gpu->queue.lanes[i], tickets[i]));
    return health_check(gpu);
}

devbuf_status_t queue_wait(gpu_t *gpu, use_t use) {
    uint64_t tickets[LANE_COUNT] = {0};
    TRY(lock(gpu));
    const devbuf_status_t status = find_waits(gpu, &use, 1, NULL, tickets);
    unlock(gpu);
    TRY(status);
    return await_all(gpu, tickets);
}

static devbuf_status_t submit_all(gpu_t *gpu, uint64_t unfinished[LANE_COUNT]) {
    TRY(lock(gpu));
    devbuf_status_t status = DEVBUF_OK;
    for (size_t i = 0; i < gpu->queue.lane_count && status == DEVBUF_OK; i++) {
        lane_t *lane = &gpu->queue.lanes[i];
        status = submit(gpu, lane);
        unfinished[i] = lane->submitted > lane->finished ? lane->submitted : 0;
    }
    unlock(gpu);
    return status;
}

devbuf_status_t queue_flush(gpu_t *gpu) {
    uint64_t tickets[LANE_COUNT];
    return submit_all(gpu, tickets);
}

devbuf_status_t queue_sync(gpu_t *gpu) {
    uint64_t tickets[LANE_COUNT] = {0};
    TRY(submit_all(gpu, tickets));
    return await_all(gpu, tickets);
}
