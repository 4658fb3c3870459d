/* The scheduler against a model of a device that keeps only the order which Vulkan promises. The
 * model knows which commands are sure to end before which others start, by barriers, by waits
 * between lanes and by what the host has seen. Any two that conflict must be so ordered. */
#include "vk/scheduler.h"
#include "support/random.h"
#include "support/runner.h"

#include <string.h>

enum { MAX_COMMANDS = 1024, MAX_BATCHES = 2 * MAX_COMMANDS, MOST_USES = 4, MEMORY_BYTES = 64 };

typedef struct {
    uint64_t words[MAX_COMMANDS / 64];
} set_t;

static void add(set_t *set, size_t command) {
    set->words[command / 64] |= UINT64_C(1) << command % 64;
}

static bool has(const set_t *set, size_t command) {
    return set->words[command / 64] >> command % 64 & 1;
}

static void join(set_t *set, const set_t *other) {
    for (size_t i = 0; i < COUNT_OF(set->words); i++)
        set->words[i] |= other->words[i];
}

typedef struct {
    uint64_t reads, writes; /* a bit for each byte of the model's memory */
} access_t;

typedef struct {
    uint64_t submitted, finished;
    bool is_open, has_ended;
    size_t members[BATCH_USES], member_count, use_count; /* of the open batch */
    set_t fenced;                                        /* ended by the lane's latest barrier */
    set_t recorded;                                      /* will have ended by its next */
    set_t done_with[MAX_BATCHES];                        /* ended once that ticket is reached */
} model_lane_t;

typedef struct {
    scheduler_t scheduler;
    random_t random;
    model_lane_t lanes[LANE_COUNT];
    size_t count, barriers;
    access_t accesses[MAX_COMMANDS];
    set_t before[MAX_COMMANDS]; /* sure to have ended when that command starts */
    set_t seen;                 /* known by the host to have ended */
} model_t;

static model_t *model_new(size_t lane_count, uint64_t seed) {
    static model_t model;
    memset(&model, 0, sizeof model);
    model.scheduler.lane_count = lane_count;
    model.scheduler.full_cost = MIB(512);
    model.random = random_seeded(seed);
    return &model;
}

static access_t access_of(const use_t *uses, size_t count) {
    access_t access = {0, 0};
    for (size_t i = 0; i < count; i++)
        for (uint64_t byte = uses[i].span.begin; byte < uses[i].span.end; byte++)
            *(uses[i].is_write ? &access.writes : &access.reads) |= UINT64_C(1) << byte;
    return access;
}

static bool clash(access_t a, access_t b) {
    return a.writes & (b.reads | b.writes) || a.reads & b.writes;
}

static void require_order(const model_t *model, access_t access, size_t earlier_count,
                          const set_t *ended) {
    for (size_t earlier = 0; earlier < earlier_count; earlier++)
        if (clash(access, model->accesses[earlier]) && !has(ended, earlier))
            fail_msg("command %zu may still be running when %zu starts", earlier, earlier_count);
}

/* A batch's waits hold all of its commands back, so they are judged only now. */
static void submit(model_t *model, size_t index) {
    model_lane_t *lane = &model->lanes[index];
    const tickets_t *waits = &lane_next_batch(&model->scheduler.lanes[index])->waits;
    assert_true(lane->is_open);
    set_t awaited = model->seen;
    for (size_t other = 0; other < LANE_COUNT; other++) {
        assert_true(waits->on[other] <= model->lanes[other].submitted); /* so nothing deadlocks */
        join(&awaited, &model->lanes[other].done_with[waits->on[other]]);
    }
    for (size_t i = 0; i < lane->member_count; i++) {
        const size_t command = lane->members[i];
        join(&model->before[command], &awaited);
        require_order(model, model->accesses[command], command, &model->before[command]);
    }
    join(&lane->recorded, &awaited);
    lane->done_with[++lane->submitted] = lane->fenced = lane->recorded;
    lane->is_open = false;
    lane_submitted(&model->scheduler.lanes[index]);
}

static void finish(model_t *model, size_t index, uint64_t ticket) {
    model_lane_t *lane = &model->lanes[index];
    assert_true(ticket <= lane->submitted);
    model->scheduler.lanes[index].finished = lane->finished = MAX(lane->finished, ticket);
    join(&model->seen, &lane->done_with[ticket]);
}

static void open_batch(model_t *model, size_t index) {
    model_lane_t *lane = &model->lanes[index];
    assert_false(lane->is_open);
    assert_true(lane->submitted - lane->finished < LANE_BATCHES); /* its place is free */
    lane->is_open = true;
    lane->has_ended = false;
    lane->member_count = lane->use_count = 0;
    lane_opened(&model->scheduler.lanes[index]);
}

static void record(model_t *model, const work_t *work, const step_t *step) {
    model_lane_t *lane = &model->lanes[step->lane];
    const size_t command = model->count++;
    assert_true(lane->is_open && model->scheduler.lanes[step->lane].next == NEXT_OPEN);
    assert_true(lane->member_count < (work->starts_batch ? 1 : BATCH_USES) && !lane->has_ended);
    lane->has_ended = work->ends_batch;
    assert_true((lane->use_count += work->use_count) <= BATCH_USES);
    model->accesses[command] = access_of(work->uses, work->use_count);

    bool is_needed = false;
    for (size_t i = 0; i < lane->member_count; i++)
        is_needed |= !has(&lane->fenced, lane->members[i]) &&
                     clash(model->accesses[command], model->accesses[lane->members[i]]);
    assert_true(is_needed || !step->needs_barrier);
    if (step->needs_barrier) {
        lane->fenced = lane->recorded;
        model->barriers++;
    }
    model->before[command] = lane->fenced;
    add(&lane->recorded, command);
    lane->members[lane->member_count++] = command;
    lane_recorded(&model->scheduler.lanes[step->lane], work, step);
}

/* Gives the ticket of the work's batch. */
static uint64_t queue(model_t *model, const work_t *work) {
    for (size_t steps = 0; steps < 2 * LANE_COUNT + 2; steps++) {
        const step_t step = scheduler_next_step(&model->scheduler, work);
        switch (step.kind) {
        case STEP_SUBMIT: submit(model, step.lane); break;
        case STEP_AWAIT: finish(model, step.lane, step.ticket); break;
        case STEP_OPEN: open_batch(model, step.lane); break;
        case STEP_RECORD:
            record(model, work, &step);
            if (!scheduler_is_due(&model->scheduler, step.lane))
                return step.ticket;
            if (random_one_in(&model->random, 8)) /* the driver is out of memory */
                lane_closed(&model->scheduler.lanes[step.lane]);
            else
                submit(model, step.lane);
            return step.ticket;
        }
    }
    fail_msg("the steps do not end");
    return 0;
}

static void touch_from_host(model_t *model, use_t use) {
    const tickets_t tickets = scheduler_conflicts(&model->scheduler, use);
    for (size_t i = 0; i < LANE_COUNT; i++) {
        if (tickets.on[i] > model->lanes[i].submitted)
            submit(model, i);
        finish(model, i, tickets.on[i]);
    }
    require_order(model, access_of(&use, 1), model->count, &model->seen);
}

static use_t random_use(random_t *random, size_t longest) {
    const uint64_t bytes = 1 + random_below(random, longest);
    const uint64_t begin = random_below(random, MEMORY_BYTES - bytes + 1);
    return (use_t){{begin, begin + bytes}, random_one_in(random, 3), random_one_in(random, 16)};
}

/* Each program has a character of its own: with a slow device and few transfers, batches fill. */
static void run_program(model_t *model) {
    random_t *random = &model->random;
    const size_t longest = (size_t)1 << random_below(random, 6);
    const size_t most_uses = random_below(random, MOST_USES + 1);
    const size_t transfer_odds = (size_t)1 << random_below(random, 11);
    const size_t progress_odds = (size_t)1 << random_below(random, 11);
    const size_t cost_bits = random_below(random, 32);
    while (model->count < MAX_COMMANDS) {
        use_t uses[MOST_USES];
        work_t work = {.uses = uses, .use_count = random_below(random, most_uses + 1)};
        work.cost = UINT64_C(1) << random_below(random, cost_bits + 1);
        work.starts_batch = random_one_in(random, 4 * transfer_odds);
        work.ends_batch = random_one_in(random, 4 * transfer_odds);
        for (size_t i = 0; i < work.use_count; i++)
            uses[i] = random_use(random, longest);
        if (random_one_in(random, transfer_odds))
            work.lane = (lane_name_t)random_below(random, LANE_COUNT);
        (void)queue(model, &work);

        const size_t lane = random_below(random, LANE_COUNT);
        if (random_one_in(random, progress_odds))
            finish(model, lane, random_below(random, model->lanes[lane].submitted + 1));
        if (random_one_in(random, 8 * progress_odds))
            touch_from_host(model, random_use(random, longest));
    }
    for (size_t i = 0; i < LANE_COUNT; i++)
        if (model->lanes[i].is_open)
            submit(model, i);
    touch_from_host(model, (use_t){{0, MEMORY_BYTES}, true, false});
}

TEST(in_random_programs_every_conflict_is_ordered_and_no_barrier_is_idle) {
    size_t barriers = 0;
    for (uint64_t seed = 0; seed < 150; seed++) {
        model_t *model = model_new(1 + seed % LANE_COUNT, seed);
        run_program(model);
        barriers += model->barriers;
    }
    assert_true(barriers > 1000);
}

/* ---- Where batches end ---- */

static uint64_t queue_write(model_t *model, lane_name_t lane, uint64_t byte, bool is_mappable,
                            uint64_t cost) {
    return queue(model, &(work_t){lane, &(use_t){{byte, byte + 1}, true, is_mappable}, 1, cost,
                                  false, false});
}

static model_t *busy_model(void) {
    model_t *model = model_new(LANE_COUNT, 1);
    open_batch(model, LANE_COMPUTE);
    submit(model, LANE_COMPUTE);
    return model;
}

TEST(behind_a_busy_device_small_commands_share_a_batch) {
    model_t *model = busy_model();
    const uint64_t first = queue_write(model, LANE_COMPUTE, 0, true, KIB(4));
    for (size_t i = 1; i < BATCH_USES; i++)
        assert_int_equal(queue_write(model, LANE_COMPUTE, i % 8, true, KIB(4)), first);
    assert_int_equal(queue_write(model, LANE_COMPUTE, 0, true, KIB(4)), first + 1);
}

TEST(a_write_to_mappable_memory_does_not_wait_for_long_work_that_follows) {
    model_t *model = busy_model();
    const uint64_t first = queue_write(model, LANE_COMPUTE, 0, false, MIB(32));
    assert_int_equal(queue_write(model, LANE_COMPUTE, 1, true, MIB(32)), first);
    assert_int_equal(queue_write(model, LANE_COMPUTE, 2, true, MIB(32)), first + 1);
    assert_int_equal(queue_write(model, LANE_COMPUTE, 3, false, BATCH_PATIENCE), first + 1);
    assert_int_equal(queue_write(model, LANE_COMPUTE, 4, false, 1), first + 2);
}

TEST(work_does_not_come_to_wait_for_a_transfer_that_only_later_work_needs) {
    model_t *model = busy_model();
    const uint64_t upload = queue_write(model, LANE_UPLOAD, 0, false, 1);
    const uint64_t unrelated = queue_write(model, LANE_COMPUTE, 1, false, 1);
    assert_int_equal(queue_write(model, LANE_COMPUTE, 0, false, 1), unrelated + 1);
    assert_int_equal(lane_next_batch(&model->scheduler.lanes[LANE_COMPUTE])->waits.on[LANE_UPLOAD],
                     upload);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(in_random_programs_every_conflict_is_ordered_and_no_barrier_is_idle),
        cmocka_unit_test(behind_a_busy_device_small_commands_share_a_batch),
        cmocka_unit_test(a_write_to_mappable_memory_does_not_wait_for_long_work_that_follows),
        cmocka_unit_test(work_does_not_come_to_wait_for_a_transfer_that_only_later_work_needs),
    };
    return RUN_TESTS(tests);
}
