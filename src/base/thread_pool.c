/* One job runs at a time. Its caller offers seats, works, withdraws the seats that nobody took and
 * waits for the workers that did sit down. So a worker that is slow to wake delays nothing.
 *
 * Each thread has a seat of its own, with the same share of every job, and does that before it
 * helps with the others. Work that repeats then finds its data in that thread's cache. */
#include "base/thread_pool.h"

#include "base/arithmetic.h"
#include "base/heap.h"
#include "base/os.h"
#include "base/os_lock.h"
#include "base/os_thread.h"

#include <stdatomic.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

enum {
    /* About what sleeping and being woken can cost, and longer than the gap between the jobs of a
     * busy caller. */
    SPIN_NANOSECONDS = 100 * 1000,
    POLLS_PER_CLOCK_READING = 32, /* a reading costs about as much as one or two polls */
    /* A smaller share of a copy is done before another thread could have joined in. */
    MIN_COPY_PIECE_BYTES = 256 << 10,
    COPY_PIECE_ALIGNMENT = 4096, /* every piece is then aligned as the whole is */
    SCRATCH_ALIGNMENT = 64,      /* a cache line */
    MAX_SHARES_SEEN = 64,        /* by a worker that looks for more to do */
    SEAT_NUMBER_BITS = 10,
};
_Static_assert(PARALLEL_MAX_THREADS <= 1 << SEAT_NUMBER_BITS, "every seat has a condition");

typedef struct {
    parallel_task_t *task; /* or else the next */
    parallel_scratch_task_t *scratch_task;
    void *context;
    size_t count, threads;
    uint8_t *scratch; /* an area for each thread that may join */
    size_t scratch_bytes;
} job_t;

typedef enum { SEAT_EMPTY, SEAT_OFFERED, SEAT_TAKEN } seat_state_t;

/* All that a thread polls or writes is on one cache line, which no other needs until the end. */
typedef struct {
    _Alignas(64) _Atomic seat_state_t state;
    atomic_bool has_sleeper; /* the worker, who waits for an offer */
    const job_t *job;
    atomic_size_t next; /* of its share of the tasks */
    size_t end;
} seat_t;

static struct {
    seat_t seats[PARALLEL_MAX_THREADS]; /* the first is the caller's */
    _Alignas(64) atomic_bool caller_sleeps;
    os_mutex_t mutex;
    os_condition_t left;
    /* Seats from one power of two to the next share one, so that a job wakes its workers in few
     * calls, and few others. */
    os_condition_t offered[SEAT_NUMBER_BITS];
    _Alignas(64) atomic_bool taken; /* by a caller, who alone may offer seats and start workers */
    size_t workers;
} pool;

static os_once_t pool_once = OS_ONCE_INIT;
static bool survives_fork;
static atomic_size_t thread_count; /* 0 until the default is first needed */

/* May return early. Whoever brings that state about must then see to `sleeps`. */
static void await_state(const seat_t *seat, seat_state_t state, atomic_bool *sleeps,
                        os_condition_t *condition) {
    const uint64_t deadline = os_nanoseconds() + SPIN_NANOSECONDS;
    do {
        for (int poll = 0; poll < POLLS_PER_CLOCK_READING; poll++) {
            if (atomic_load(&seat->state) == state)
                return;
            os_relax();
        }
    } while (os_nanoseconds() < deadline);

    os_mutex_lock(&pool.mutex);
    atomic_store(sleeps, true);
    while (atomic_load(&seat->state) != state && atomic_load(sleeps))
        os_condition_wait(condition, &pool.mutex, NO_DEADLINE);
    atomic_store(sleeps, false);
    os_mutex_unlock(&pool.mutex);
}

/* True if a thread sleeps there, or is about to, and so its condition needs waking. */
static bool end_sleep(atomic_bool *sleeps) {
    return atomic_load(sleeps) && atomic_exchange(sleeps, false);
}

static void wake(os_condition_t *condition) {
    /* Whoever has said that it sleeps is inside its wait once the mutex comes free. */
    os_mutex_lock(&pool.mutex);
    os_mutex_unlock(&pool.mutex);
    os_condition_wake_all(condition);
}

/* Also what a forked child needs: it has none of the threads, whatever they were doing. */
static void reset_pool(void) {
    for (seat_t *seat = pool.seats; seat <= pool.seats + pool.workers; seat++) {
        atomic_store(&seat->state, SEAT_EMPTY);
        atomic_store(&seat->has_sleeper, false);
    }
    os_mutex_init(&pool.mutex);
    for (size_t i = 0; i < SEAT_NUMBER_BITS; i++)
        os_condition_init(&pool.offered[i]);
    os_condition_init(&pool.left);
    pool.workers = 0;
    atomic_store(&pool.caller_sleeps, false);
    atomic_store(&pool.taken, false);
}

static void set_up_pool(void) {
    reset_pool();
    survives_fork = os_on_fork(NULL, NULL, reset_pool);
}

static void run_task(const job_t *job, size_t index, size_t thread) {
    if (job->task)
        job->task(job->context, index);
    else
        job->scratch_task(job->context, index, job->scratch + thread * job->scratch_bytes);
}

static void work_on(const job_t *job, size_t thread, size_t shares) {
    for (size_t i = 0; i < shares; i++) {
        seat_t *seat = &pool.seats[(thread + i) % job->threads];
        while (atomic_load_explicit(&seat->next, memory_order_relaxed) < seat->end) {
            const size_t index = atomic_fetch_add_explicit(&seat->next, 1, memory_order_relaxed);
            if (index < seat->end)
                run_task(job, index, thread);
        }
    }
}

static bool answer_offer(seat_t *seat, seat_state_t answer) {
    seat_state_t state = SEAT_OFFERED;
    return atomic_load(&seat->state) == state &&
           atomic_compare_exchange_strong(&seat->state, &state, answer);
}

static void *run_worker(void *own) {
    seat_t *seat = own;
    const size_t thread = (size_t)(seat - pool.seats);
    for (;;) {
        await_state(seat, SEAT_OFFERED, &seat->has_sleeper, &pool.offered[log2_floor(thread)]);
        if (!answer_offer(seat, SEAT_TAKEN))
            continue;
        work_on(seat->job, thread, MIN(seat->job->threads, MAX_SHARES_SEEN));
        atomic_store(&seat->state, SEAT_EMPTY);
        if (end_sleep(&pool.caller_sleeps))
            wake(&pool.left);
    }
    return NULL;
}

static void start_workers(size_t wanted) {
    os_thread_t thread;
    while (pool.workers < wanted &&
           os_thread_start(&thread, run_worker, &pool.seats[1 + pool.workers])) {
        os_thread_detach(thread);
        pool.workers++;
    }
}

static bool take_pool(void) {
    os_once(&pool_once, set_up_pool);
    return survives_fork && !atomic_exchange(&pool.taken, true);
}

static size_t threads_for(size_t count) {
    const size_t allowed = parallel_threads();
    return MIN(count, allowed);
}

static void offer_seats(const job_t *job) {
    for (size_t i = 0, first = 0; i < job->threads; i++) {
        pool.seats[i].job = job;
        atomic_store_explicit(&pool.seats[i].next, first, memory_order_relaxed);
        first += (job->count - first) / (job->threads - i);
        pool.seats[i].end = first;
    }
    /* These stores do not wait for each other. A worker that misses one as it falls asleep only
     * misses this job, and the exchange, which serves as a fence, makes that rare. */
    for (size_t i = 1; i < job->threads; i++)
        atomic_store_explicit(&pool.seats[i].state, SEAT_OFFERED, memory_order_release);
    atomic_exchange(&pool.seats->state, SEAT_TAKEN);
    unsigned conditions = 0;
    for (size_t i = 1; i < job->threads; i++)
        conditions |= (unsigned)end_sleep(&pool.seats[i].has_sleeper) << log2_floor(i);
    for (; conditions != 0; conditions &= conditions - 1)
        wake(&pool.offered[__builtin_ctz(conditions)]);
}

static void run_job(job_t *job, size_t threads) {
    if (threads < 2 || !take_pool()) {
        for (size_t index = 0; index < job->count; index++)
            run_task(job, index, 0);
        return;
    }
    start_workers(threads - 1);
    job->threads = MIN(threads, 1 + pool.workers);
    offer_seats(job);
    work_on(job, 0, job->threads);
    for (seat_t *seat = pool.seats + 1; seat < pool.seats + job->threads; seat++)
        while (!answer_offer(seat, SEAT_EMPTY) && atomic_load(&seat->state) != SEAT_EMPTY)
            await_state(seat, SEAT_EMPTY, &pool.caller_sleeps, &pool.left);
    atomic_store(&pool.taken, false);
}

void parallel_for(size_t count, parallel_task_t *task, void *context) {
    run_job(&(job_t){.task = task, .context = context, .count = count}, threads_for(count));
}

bool parallel_for_with_scratch(size_t count, size_t scratch_bytes, parallel_scratch_task_t *task,
                               void *context) {
    const size_t bytes = (size_t)align_up(scratch_bytes, SCRATCH_ALIGNMENT);
    const size_t threads = threads_for(count);
    /* Aligned by hand, because aligned_alloc bypasses malloc's per-thread caches. */
    uint8_t *memory = heap_malloc(threads * bytes + SCRATCH_ALIGNMENT);
    if (!memory)
        return false;
    job_t job = {.scratch_task = task, .context = context, .count = count};
    job.scratch = memory + -(uintptr_t)memory % SCRATCH_ALIGNMENT;
    job.scratch_bytes = bytes;
    run_job(&job, threads);
    free(memory);
    return true;
}

typedef struct {
    uint8_t *dst;
    const uint8_t *src;
    size_t bytes, piece_bytes;
} copy_t;

static void copy_piece(void *context, size_t index) {
    const copy_t *copy = context;
    const size_t start = index * copy->piece_bytes;
    memcpy(copy->dst + start, copy->src + start, MIN(copy->piece_bytes, copy->bytes - start));
}

void parallel_copy(void *dst, const void *src, size_t bytes) {
    /* One piece a thread, because memcpy keeps its fastest method for the largest sizes. */
    const size_t threads = parallel_threads();
    const size_t pieces = MIN(bytes / MIN_COPY_PIECE_BYTES, threads);
    if (pieces < 2) {
        if (bytes > 0)
            memcpy(dst, src, bytes);
        return;
    }
    const size_t piece_bytes = (size_t)align_up(divide_up(bytes, pieces), COPY_PIECE_ALIGNMENT);
    copy_t copy = {dst, src, bytes, piece_bytes};
    parallel_for((size_t)divide_up(bytes, piece_bytes), copy_piece, &copy);
}

static size_t default_threads(void) {
    const char *text = getenv("DEVBUF_THREADS");
    char *end = NULL;
    const long count = text ? strtol(text, &end, 10) : 0;
    const size_t threads = count > 0 && *end == '\0' ? (size_t)count : os_allowed_cpus();
    return MIN(threads, PARALLEL_MAX_THREADS);
}

void parallel_set_threads(size_t count) {
    atomic_store(&thread_count, MIN(count, PARALLEL_MAX_THREADS));
}

size_t parallel_threads(void) {
    size_t count = atomic_load_explicit(&thread_count, memory_order_relaxed);
    if (count != 0)
        return count;
    const size_t fallback = default_threads();
    return atomic_compare_exchange_strong(&thread_count, &count, fallback) ? fallback : count;
}
