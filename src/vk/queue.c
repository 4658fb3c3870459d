#include "vk/queue.h"

#include "base/error.h"
#include "base/os.h"
#include "vk/gpu.h"

/* A batch is submitted once it moves this much: a tenth of a second on the slowest device of each
 * kind, far from any watchdog, and on the fastest still long beside the gap between two batches. */
#define DISCRETE_BATCH_COST MIB(8192)
#define OTHER_BATCH_COST MIB(512)
/* Waking from a blocking wait takes up to 50 us, so a wait polls until that is a hundredth
 * of it. */
enum { POLL_NANOSECONDS = 5000000 };

void queue_init(queue_t *queue) {
    pthread_mutex_init(&queue->mutex, NULL);
}

devbuf_status_t queue_create(gpu_t *gpu) {
    queue_t *queue = &gpu->queue;
    const devbuf_vulkan_device_t *shown = &gpu->shown;
    const bool is_discrete = gpu->backend.info.kind == DEVBUF_DEVICE_DISCRETE;
    queue->scheduler.lane_count = 1 + shown->transfer_queue_count;
    queue->scheduler.full_cost = is_discrete ? DISCRETE_BATCH_COST : OTHER_BATCH_COST;
    TRY(encoder_create(gpu, &queue->encoders[LANE_COMPUTE], shown->compute_family,
                       shown->compute_index, true));
    for (uint32_t i = 0; i < shown->transfer_queue_count; i++)
        TRY(encoder_create(gpu, &queue->encoders[LANE_UPLOAD + i], shown->transfer_family,
                           shown->transfer_index + i, false));
    return DEVBUF_OK;
}

void queue_destroy(gpu_t *gpu) {
    queue_t *queue = &gpu->queue;
    /* Even on a lost device. A shortage of memory may have passed by the second try. */
    for (size_t i = 0; i < queue->scheduler.lane_count; i++) {
        const lane_t *lane = &queue->scheduler.lanes[i];
        if (lane->submitted > 0 &&
            encoder_wait(gpu, &queue->encoders[i], lane->submitted, UINT64_MAX) != VK_SUCCESS)
            (void)encoder_wait(gpu, &queue->encoders[i], lane->submitted, UINT64_MAX);
    }
    for (size_t i = 0; i < queue->scheduler.lane_count; i++)
        encoder_destroy(gpu, &queue->encoders[i]);
}

/* ---- Timelines, which need no lock ---- */

static devbuf_status_t read_timeline(gpu_t *gpu, size_t lane, uint64_t *ticket) {
    uint64_t value;
    TRY(VULKAN(gpu, GetSemaphoreCounterValue, gpu->device, gpu->queue.encoders[lane].timeline,
               &value));
    if (value == UINT64_MAX) /* how some drivers release the waiters on a lost device */
        return health_lose(gpu, "its driver gave up on the queued work");
    *ticket = value;
    return DEVBUF_OK;
}

/* Always ends in the driver's wait, even for a ticket that has been reached: after a reset, Mesa's
 * timelines advance as if the work were done, and only its wait asks the kernel. */
static devbuf_status_t await(gpu_t *gpu, size_t lane, uint64_t ticket) {
    /* A software device needs the processor that polling would take. */
    const bool polls = gpu->backend.info.kind != DEVBUF_DEVICE_SOFTWARE;
    const uint64_t deadline = os_nanoseconds() + (polls ? POLL_NANOSECONDS : 0);
    uint64_t reached = 0;
    do
        TRY(read_timeline(gpu, lane, &reached));
    while (reached < ticket && os_nanoseconds() < deadline);

    TRY(health_result(gpu, encoder_wait(gpu, &gpu->queue.encoders[lane], ticket, UINT64_MAX),
                      "vkWaitSemaphores"));
    return reached < ticket ? read_timeline(gpu, lane, &reached) : DEVBUF_OK;
}

/* ---- Under the lock ---- */

static void note_finished(gpu_t *gpu, size_t index, uint64_t ticket) {
    lane_t *lane = &gpu->queue.scheduler.lanes[index];
    while (lane->finished < ticket)
        encoder_retire(gpu, &gpu->queue.encoders[index], ++lane->finished);
}

/* A failure leaves `finished` behind, which is safe; a loss shows at the next check. */
static void refresh(gpu_t *gpu, size_t index) {
    const lane_t *lane = &gpu->queue.scheduler.lanes[index];
    if (lane->finished == lane->submitted)
        return;
    uint64_t reached = 0;
    error_mute();
    (void)read_timeline(gpu, index, &reached);
    error_unmute();
    note_finished(gpu, index, reached);
}

static void refresh_all_but(gpu_t *gpu, size_t skipped) {
    for (size_t i = 0; i < gpu->queue.scheduler.lane_count; i++)
        if (i != skipped)
            refresh(gpu, i);
}

/* A batch that the driver refuses for want of memory stays closed, to be offered again. */
static devbuf_status_t submit(gpu_t *gpu, size_t index) {
    queue_t *queue = &gpu->queue;
    lane_t *lane = &queue->scheduler.lanes[index];
    const uint64_t ticket = lane->submitted + 1;
    if (lane->next == NEXT_OPEN) {
        lane_closed(lane);
        TRY(encoder_close(gpu, &queue->encoders[index], ticket));
    }
    TRY(encoder_submit(gpu, &queue->encoders[index], ticket, queue->encoders,
                       &lane_next_batch(lane)->waits));
    lane_submitted(lane);
    atomic_fetch_add_explicit(&queue->submissions, 1, memory_order_relaxed);
    return DEVBUF_OK;
}

/* Submits what these tickets need, and turns them into those that the host has to await before it
 * trusts the results: batches that were only seen to finish count too. */
static devbuf_status_t start(gpu_t *gpu, tickets_t *tickets) {
    for (size_t i = 0; i < gpu->queue.scheduler.lane_count; i++) {
        const lane_t *lane = &gpu->queue.scheduler.lanes[i];
        if (tickets->on[i] > lane->submitted)
            TRY(submit(gpu, i));
        const uint64_t ticket = MAX(tickets->on[i], lane->finished);
        tickets->on[i] = ticket > gpu->queue.confirmed.on[i] ? ticket : 0;
    }
    return DEVBUF_OK;
}

static devbuf_status_t record(gpu_t *gpu, const command_t *command, const step_t *step) {
    scheduler_t *scheduler = &gpu->queue.scheduler;
    TRY(encoder_record(gpu, &gpu->queue.encoders[step->lane], step->ticket, command,
                       step->needs_barrier));
    lane_recorded(&scheduler->lanes[step->lane], &command->work, step);
    refresh(gpu, step->lane);
    if (scheduler_is_due(scheduler, step->lane)) {
        error_mute(); /* the command is queued either way */
        (void)submit(gpu, step->lane);
        error_unmute();
    }
    return health_check(gpu);
}

/* Takes the scheduler's steps until the command is recorded, or until one of them is to wait. */
static devbuf_status_t place(gpu_t *gpu, const command_t *command, tickets_t *awaited) {
    scheduler_t *scheduler = &gpu->queue.scheduler;
    refresh_all_but(gpu, scheduler_lane(scheduler, command->work.lane));
    for (;;) {
        const step_t step = scheduler_next_step(scheduler, &command->work);
        switch (step.kind) {
        case STEP_SUBMIT: TRY(submit(gpu, step.lane)); break;
        case STEP_AWAIT: awaited->on[step.lane] = step.ticket; return DEVBUF_OK;
        case STEP_OPEN:
            TRY(encoder_open(gpu, &gpu->queue.encoders[step.lane], step.ticket));
            lane_opened(&scheduler->lanes[step.lane]);
            break;
        case STEP_RECORD: return record(gpu, command, &step);
        }
    }
}

/* ---- The calls ---- */

/* Passes on the status of the work done under the lock. */
static devbuf_status_t unlock(gpu_t *gpu, devbuf_status_t status) {
    pthread_mutex_unlock(&gpu->queue.mutex);
    return status;
}

/* Checks before, as a forked child may inherit the lock held, and after, as its holder may have
 * lost the device. */
static devbuf_status_t lock(gpu_t *gpu) {
    TRY(health_check(gpu));
    pthread_mutex_lock(&gpu->queue.mutex);
    const devbuf_status_t status = health_check(gpu);
    return status == DEVBUF_OK ? status : unlock(gpu, status);
}

static bool is_none(const tickets_t *tickets) {
    for (size_t i = 0; i < LANE_COUNT; i++)
        if (tickets->on[i] != 0)
            return false;
    return true;
}

static devbuf_status_t await_all(gpu_t *gpu, const tickets_t *tickets) {
    for (size_t i = 0; i < LANE_COUNT; i++) {
        if (tickets->on[i] == 0)
            continue;
        TRY(await(gpu, i, tickets->on[i]));
        TRY(lock(gpu));
        note_finished(gpu, i, tickets->on[i]);
        gpu->queue.confirmed.on[i] = MAX(gpu->queue.confirmed.on[i], tickets->on[i]);
        (void)unlock(gpu, DEVBUF_OK);
    }
    return health_check(gpu);
}

devbuf_status_t queue_add(gpu_t *gpu, const command_t *command) {
    for (;;) {
        tickets_t awaited = {{0}};
        TRY(lock(gpu));
        TRY(unlock(gpu, place(gpu, command, &awaited)));
        if (is_none(&awaited))
            return DEVBUF_OK;
        TRY(await_all(gpu, &awaited));
    }
}

devbuf_status_t record_copy(gpu_t *gpu, lane_name_t lane, region_t dst, region_t src) {
    const use_t uses[] = {use_of(dst, true), use_of(src, false)};
    return queue_add(gpu, &(command_t){{lane, uses, COUNT_OF(uses), dst.bytes * BUS_COST},
                                       COMMAND_COPY,
                                       .copy = {dst, src}});
}

devbuf_status_t record_update(gpu_t *gpu, region_t dst, const void *data) {
    const use_t use = use_of(dst, true);
    return queue_add(
        gpu,
        &(command_t){{LANE_COMPUTE, &use, 1, dst.bytes}, COMMAND_UPDATE, .update = {dst, data}});
}

bool queue_is_busy(gpu_t *gpu, use_t use) {
    if (lock(gpu) != DEVBUF_OK)
        return true;
    refresh_all_but(gpu, LANE_COUNT);
    const tickets_t tickets = scheduler_conflicts(&gpu->queue.scheduler, use);
    (void)unlock(gpu, DEVBUF_OK);
    return !is_none(&tickets);
}

bool queue_would_delay(gpu_t *gpu, use_t use) {
    if (lock(gpu) != DEVBUF_OK)
        return false;
    refresh(gpu, LANE_COMPUTE);
    const lane_t *lane = &gpu->queue.scheduler.lanes[LANE_COMPUTE];
    const uint64_t needed = scheduler_conflicts(&gpu->queue.scheduler, use).on[LANE_COMPUTE];
    const bool would_delay = lane_newest_ticket(lane) > MAX(needed, lane->finished);
    (void)unlock(gpu, DEVBUF_OK);
    return would_delay;
}

devbuf_status_t queue_wait(gpu_t *gpu, use_t use) {
    TRY(lock(gpu));
    tickets_t tickets = scheduler_conflicts(&gpu->queue.scheduler, use);
    TRY(unlock(gpu, start(gpu, &tickets)));
    return await_all(gpu, &tickets);
}

static devbuf_status_t start_all(gpu_t *gpu, tickets_t *tickets) {
    TRY(lock(gpu));
    for (size_t i = 0; i < LANE_COUNT; i++)
        tickets->on[i] = lane_newest_ticket(&gpu->queue.scheduler.lanes[i]);
    return unlock(gpu, start(gpu, tickets));
}

devbuf_status_t queue_flush(gpu_t *gpu) {
    tickets_t tickets;
    return start_all(gpu, &tickets);
}

devbuf_status_t queue_sync(gpu_t *gpu) {
    tickets_t tickets;
    TRY(start_all(gpu, &tickets));
    return await_all(gpu, &tickets);
}
