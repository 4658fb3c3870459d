/* The order of queued work, as a pure function of the addresses that each command reads and writes:
 * barriers within a batch, waits between lanes, where batches end, and what the host must wait for.
 * Since addresses outlive buffers, reused memory is ordered like any other.
 *
 * It knows nothing of Vulkan, locks or time. Its user asks for the next step, carries it out, and
 * reports that. */
#ifndef DEVBUF_VK_SCHEDULER_H
#define DEVBUF_VK_SCHEDULER_H

#include "base/arithmetic.h"

typedef struct {
    span_t span;
    bool is_write;
    bool is_mappable; /* so the host is likely to wait for a write */
} use_t;

/* A lane is one of the device's queues. Where it has fewer, a transfer lane is another name for an
 * earlier one. */
typedef enum { LANE_COMPUTE, LANE_UPLOAD, LANE_DOWNLOAD, LANE_COUNT } lane_name_t;

/* A command, as far as its order goes. */
typedef struct {
    lane_name_t lane;
    const use_t *uses;
    size_t use_count; /* at most BATCH_USES */
    uint64_t cost;    /* about the bytes that it moves */
    bool starts_batch, ends_batch;
} work_t;

/* The batches of a lane are numbered by tickets from 1, and finish in that order. 0 is none. */
typedef struct {
    uint64_t on[LANE_COUNT];
} tickets_t;

enum {
    /* About a hundred small commands: enough to make the cost of a submission vanish. A batch has
     * no more commands than this either. */
    BATCH_USES = 256,
    /* How far recording may run ahead of the device before it waits. Each event and each semaphore
     * ends a batch, and a few frames in flight have some tens of those. */
    LANE_BATCHES = 64,
};

/* The host waits for whole batches. So once a batch has written to mappable memory, only this much
 * more work joins it: a few microseconds on a fast device, about the gap between two batches. */
#define BATCH_PATIENCE MIB(16)

typedef struct {
    use_t uses[BATCH_USES];
    size_t use_count, ordered_count; /* the first ordered_count uses are behind a barrier */
    size_t command_count;
    uint64_t cost, patience;
    bool has_ended;
    tickets_t waits; /* on the other lanes */
} batch_t;

typedef struct {
    uint64_t submitted, finished;
    /* The batch after `submitted`. A closed one takes no more work, and has yet to be submitted. */
    enum { NEXT_EMPTY, NEXT_OPEN, NEXT_CLOSED } next;
    batch_t batches[LANE_BATCHES];
} lane_t;

/* All zero but for the first two members is a scheduler with no work. */
typedef struct {
    size_t lane_count;
    uint64_t full_cost; /* a batch is submitted once it has this much */
    lane_t lanes[LANE_COUNT];
} scheduler_t;

typedef enum {
    STEP_SUBMIT, /* the lane's next batch, which ends in a barrier */
    STEP_AWAIT,  /* the ticket, whose place in the lane is needed */
    STEP_OPEN,   /* the lane's next batch */
    STEP_RECORD, /* the work itself, which is the last step */
} step_kind_t;

typedef struct {
    step_kind_t kind;
    size_t lane;
    uint64_t ticket;
    bool needs_barrier; /* these two only for STEP_RECORD */
    tickets_t waits;
} step_t;

/* ---- Questions ---- */

bool uses_conflict(const use_t *a, size_t a_count, const use_t *b, size_t b_count);

static inline bool tickets_are_none(const tickets_t *tickets) {
    for (size_t i = 0; i < LANE_COUNT; i++)
        if (tickets->on[i] != 0)
            return false;
    return true;
}

static inline size_t scheduler_lane(const scheduler_t *scheduler, lane_name_t name) {
    return MIN((size_t)name, scheduler->lane_count - 1);
}

static inline uint64_t lane_newest_ticket(const lane_t *lane) {
    return lane->submitted + (lane->next != NEXT_EMPTY);
}

static inline const batch_t *lane_next_batch(const lane_t *lane) {
    return &lane->batches[(lane->submitted + 1) % LANE_BATCHES];
}

step_t scheduler_next_step(const scheduler_t *scheduler, const work_t *work);
/* Whether the lane's open batch should be submitted now, although nothing waits for it. */
bool scheduler_is_due(const scheduler_t *scheduler, size_t lane);
/* On each lane, the newest unfinished batch that this use must follow. */
tickets_t scheduler_conflicts(const scheduler_t *scheduler, use_t use);

/* ---- Reports ---- */

void lane_opened(lane_t *lane);
void lane_recorded(lane_t *lane, const work_t *work, const step_t *step);

static inline void lane_closed(lane_t *lane) {
    lane->next = NEXT_CLOSED;
}

static inline void lane_submitted(lane_t *lane) {
    lane->submitted++;
    lane->next = NEXT_EMPTY;
}

#endif
