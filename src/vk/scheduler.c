#include "vk/scheduler.h"

/* A command this large does not join a batch that is many times smaller. */
#define HEAVY_COST MIB(64)
enum { HEAVY_RATIO = 4 };

bool uses_conflict(const use_t *a, size_t a_count, const use_t *b, size_t b_count) {
    for (size_t i = 0; i < a_count; i++)
        for (size_t j = 0; j < b_count; j++)
            if ((a[i].is_write || b[j].is_write) && spans_overlap(a[i].span, b[j].span))
                return true;
    return false;
}

static bool conflicts(const batch_t *batch, size_t from, const use_t *uses, size_t count) {
    return uses_conflict(uses, count, batch->uses + from, batch->use_count - from);
}

static uint64_t last_conflict(const lane_t *lane, const use_t *uses, size_t count) {
    for (uint64_t ticket = lane_newest_ticket(lane); ticket > lane->finished; ticket--)
        if (conflicts(&lane->batches[ticket % LANE_BATCHES], 0, uses, count))
            return ticket;
    return 0;
}

tickets_t scheduler_conflicts(const scheduler_t *scheduler, use_t use) {
    tickets_t tickets = {{0}};
    for (size_t i = 0; i < scheduler->lane_count; i++)
        tickets.on[i] = last_conflict(&scheduler->lanes[i], &use, 1);
    return tickets;
}

/* Earlier commands should not come to wait, by sharing a batch, for what they do not need. */
static bool may_join(const batch_t *batch, const work_t *work, const tickets_t *waits) {
    if (batch->command_count == 0)
        return true;
    if (batch->has_ended || work->starts_batch)
        return false;
    for (size_t i = 0; i < LANE_COUNT; i++)
        if (waits->on[i] > batch->waits.on[i])
            return false;
    return batch->command_count < BATCH_USES && batch->use_count + work->use_count <= BATCH_USES &&
           work->cost <= batch->patience &&
           (work->cost < HEAVY_COST || work->cost / HEAVY_RATIO <= batch->cost);
}

step_t scheduler_next_step(const scheduler_t *scheduler, const work_t *work) {
    const size_t own = scheduler_lane(scheduler, work->lane);
    tickets_t waits = {{0}};
    for (size_t i = 0; i < scheduler->lane_count; i++) {
        const lane_t *other = &scheduler->lanes[i];
        waits.on[i] = i == own ? 0 : last_conflict(other, work->uses, work->use_count);
        if (waits.on[i] > other->submitted)
            return (step_t){.kind = STEP_SUBMIT, .lane = i, .ticket = waits.on[i]};
    }

    const lane_t *lane = &scheduler->lanes[own];
    const batch_t *batch = lane_next_batch(lane);
    const uint64_t ticket = lane->submitted + 1;
    if (lane->next == NEXT_EMPTY && ticket - lane->finished > LANE_BATCHES)
        return (step_t){.kind = STEP_AWAIT, .lane = own, .ticket = ticket - LANE_BATCHES};
    if (lane->next == NEXT_EMPTY)
        return (step_t){.kind = STEP_OPEN, .lane = own, .ticket = ticket};
    if (lane->next == NEXT_CLOSED || !may_join(batch, work, &waits))
        return (step_t){.kind = STEP_SUBMIT, .lane = own, .ticket = ticket};
    return (step_t){STEP_RECORD, own, ticket,
                    conflicts(batch, batch->ordered_count, work->uses, work->use_count), waits};
}

/* Transfers gain nothing from company, and an idle device should not stay so. */
bool scheduler_is_due(const scheduler_t *scheduler, size_t lane) {
    const lane_t *own = &scheduler->lanes[lane];
    return lane != LANE_COMPUTE || own->finished == own->submitted ||
           lane_next_batch(own)->has_ended || lane_next_batch(own)->cost >= scheduler->full_cost;
}

static batch_t *next_batch(lane_t *lane) {
    return &lane->batches[(lane->submitted + 1) % LANE_BATCHES];
}

void lane_opened(lane_t *lane) {
    batch_t *batch = next_batch(lane);
    batch->use_count = batch->ordered_count = batch->command_count = 0;
    batch->cost = 0;
    batch->has_ended = false;
    batch->patience = UINT64_MAX;
    batch->waits = (tickets_t){{0}};
    lane->next = NEXT_OPEN;
}

void lane_recorded(lane_t *lane, const work_t *work, const step_t *step) {
    batch_t *batch = next_batch(lane);
    if (step->needs_barrier)
        batch->ordered_count = batch->use_count;
    batch->command_count++;
    batch->has_ended = work->ends_batch;
    batch->cost += work->cost;
    batch->patience -= work->cost;
    for (size_t i = 0; i < work->use_count; i++) {
        const use_t *use = &work->uses[i];
        batch->uses[batch->use_count++] = *use;
        if (use->is_write && use->is_mappable)
            batch->patience = MIN(batch->patience, BATCH_PATIENCE);
    }
    for (size_t i = 0; i < LANE_COUNT; i++)
        batch->waits.on[i] = MAX(batch->waits.on[i], step->waits.on[i]);
}
