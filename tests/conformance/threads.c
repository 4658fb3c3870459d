/* What threads may do together, and what happens across fork and at exit. */
#include "support/sanitizers.h"
#include "support/support.h"

#include <pthread.h>
#include <stdatomic.h>

enum { THREADS = 8, LEN = 259 };

static bool all_are(const devbuf_t *b, int32_t expected) {
    int32_t values[LEN];
    if (DEVBUF_TO_ARRAY(b, values, LEN) != DEVBUF_OK)
        return false;
    for (size_t i = 0; i < LEN; i++)
        if (values[i] != expected)
            return false;
    return true;
}

static bool fill_and_check(devbuf_t *b, int32_t value) {
    return devbuf_fill(b, DEVBUF_SCALAR(value)) == DEVBUF_OK && all_are(b, value);
}

static bool fill_own_buffer(void *device, size_t thread) {
    DEVBUF_AUTO devbuf_t *b = NULL;
    bool right = devbuf_new(device, DEVBUF_I32, LEN, &b) == DEVBUF_OK;
    for (int32_t round = 0; right && round < 1000; round++)
        right = fill_and_check(b, round * THREADS + (int32_t)thread);
    return right;
}

TEST(a_read_always_sees_the_threads_latest_fill) {
    run_threads(THREADS, fill_own_buffer, test_device());
}

static bool fill_own_part(void *whole, size_t thread) {
    DEVBUF_AUTO devbuf_t *part = NULL;
    return devbuf_slice(whole, thread * LEN, LEN, &part) == DEVBUF_OK && fill_and_check(part, -1) &&
           fill_and_check(part, (int32_t)thread);
}

/* The buffer is shared, so the threads also race to be the one that copies it. */
TEST(threads_write_disjoint_views_of_one_buffer) {
    int32_t zeros[THREADS * LEN] = {0}, expected[THREADS * LEN];
    for (size_t i = 0; i < COUNT_OF(expected); i++)
        expected[i] = (int32_t)(i / LEN);
    for (size_t round = 0; round < 50; round++) {
        DEVBUF_AUTO devbuf_t *b = buffer_from(test_device(), DEVBUF_I32, zeros, COUNT_OF(zeros));
        DEVBUF_AUTO devbuf_t *shared = share_of(b);
        run_threads(THREADS, fill_own_part, b);
        assert_holds(b, expected);
        assert_holds(shared, zeros);
    }
}

static bool write_own_element(void *owners, size_t thread) {
    devbuf_t *owner = ((devbuf_t **)owners)[thread];
    return devbuf_set(owner, DEVBUF_DIMS((int64_t)thread), DEVBUF_SCALAR(1)) == DEVBUF_OK;
}

/* One of them ends up as the block's last owner, and must not write while another still copies. */
TEST(threads_write_different_owners_of_one_block) {
    const size_t len = KIB(256);
    uint8_t *expected = scratch(len);
    for (size_t round = 0; round < 30; round++) {
        devbuf_t *owners[THREADS] = {buffer_from(test_device(), DEVBUF_U8, expected, len)};
        for (size_t i = 1; i < THREADS; i++)
            owners[i] = cow_of(owners[0]);
        run_threads(THREADS, write_own_element, owners);
        for (size_t i = 0; i < THREADS; i++) {
            expected[i] = 1;
            assert_holds(owners[i], expected);
            expected[i] = 0;
            devbuf_release(owners[i]);
        }
    }
}

static bool read_map_and_share(void *b, size_t thread) {
    bool right = true;
    for (size_t round = 0; right && round < 100; round++) {
        DEVBUF_AUTO devbuf_t *shared = NULL;
        DEVBUF_AUTO devbuf_t *lazy = NULL;
        const int32_t *data = NULL;
        right = DEVBUF_MAP(b, DEVBUF_READ, &data) == DEVBUF_OK && data[thread] == 7 &&
                devbuf_share(b, &shared) == DEVBUF_OK && devbuf_cow(b, &lazy) == DEVBUF_OK &&
                fill_and_check(lazy, (int32_t)thread) && all_are(shared, 7) && all_are(b, 7);
        devbuf_unmap(b, data);
    }
    return right;
}

/* Thread 0 maps, and writes only once thread 1 has finished sharing. */
typedef struct {
    devbuf_t *buffer;
    pthread_barrier_t step;
} race_t;

static bool map_or_share(void *context, size_t thread) {
    race_t *race = context;
    bool right = true;
    for (int32_t round = 0; round < 2000; round++) {
        DEVBUF_AUTO devbuf_t *shared = NULL;
        int32_t *data = NULL;
        pthread_barrier_wait(&race->step);
        right &= (thread == 0 ? DEVBUF_MAP(race->buffer, DEVBUF_READ_WRITE, &data)
                              : devbuf_share(race->buffer, &shared)) == DEVBUF_OK;
        pthread_barrier_wait(&race->step);
        for (size_t i = 0; data && i < LEN; i++)
            data[i] = round + 1;
        devbuf_unmap(race->buffer, data);
        pthread_barrier_wait(&race->step);
        right &= thread == 0 ? all_are(race->buffer, round + 1) : all_are(shared, round);
        if (thread == 0) /* queued work widens the race: the next mapping has to wait for it */
            right &= devbuf_fill(race->buffer, DEVBUF_SCALAR(round + 1)) == DEVBUF_OK;
    }
    return right;
}

TEST(a_share_keeps_its_value_while_another_thread_maps_for_write) {
    DEVBUF_AUTO devbuf_t *b = new_in_memory(test_device(), DEVBUF_MEMORY_PINNED, DEVBUF_I32, LEN);
    assert_ok(devbuf_fill(b, DEVBUF_SCALAR(0)));
    race_t race = {.buffer = b};
    assert_int_equal(pthread_barrier_init(&race.step, NULL, 2), 0);
    run_threads(2, map_or_share, &race);
    pthread_barrier_destroy(&race.step);
}

TEST(threads_read_map_and_share_one_handle) {
    DEVBUF_AUTO devbuf_t *b = new_in_memory(test_device(), DEVBUF_MEMORY_PINNED, DEVBUF_I32, LEN);
    assert_ok(devbuf_fill(b, DEVBUF_SCALAR(7)));
    run_threads(THREADS, read_map_and_share, b);
    assert_int_equal(devbuf_share_count(b), 1);
    assert_ok(devbuf_move(b, test_device(), DEVBUF_U32)); /* no mapping is left */
}

/* Large enough for the library's own threads and for several staging chunks. */
enum { LARGE_BYTES = 6000007 };

static bool move_large_data(void *device, size_t thread) {
    uint8_t *sent = malloc(2 * (size_t)LARGE_BYTES);
    if (!sent)
        return false;
    uint8_t *received = sent + LARGE_BYTES;
    random_t random = random_seeded(thread);
    bool right = true;
    for (size_t round = 0; right && round < 3; round++) {
        DEVBUF_AUTO devbuf_t *b = NULL;
        DEVBUF_AUTO devbuf_t *clone = NULL;
        random_fill(&random, sent, LARGE_BYTES);
        right = DEVBUF_FROM_ARRAY(device, sent, LARGE_BYTES, &b) == DEVBUF_OK &&
                devbuf_clone(b, &clone) == DEVBUF_OK && devbuf_device_trim(device) == DEVBUF_OK &&
                DEVBUF_TO_ARRAY(clone, received, LARGE_BYTES) == DEVBUF_OK &&
                memcmp(sent, received, LARGE_BYTES) == 0;
    }
    free(sent);
    return right;
}

TEST(threads_transfer_allocate_and_trim_together) {
    run_threads(4, move_large_data, test_device());
}

static bool fail_in_own_words(void *context, size_t thread) {
    (void)context;
    char message[] = {(char)('a' + thread), '\0'};
    bool right = strcmp(devbuf_last_error(), "") == 0;
    for (size_t round = 0; right && round < 1000; round++) {
        devbuf_set_error(DEVBUF_ERR_IO, message);
        right = strcmp(devbuf_last_error(), message) == 0;
    }
    return right;
}

TEST(each_thread_has_its_own_last_error) {
    devbuf_set_error(DEVBUF_ERR_IO, "of the main thread");
    run_threads(THREADS, fail_in_own_words, NULL);
    assert_string_equal(devbuf_last_error(), "of the main thread");
}

static bool cast_to_i32(void *src, size_t thread) {
    (void)thread;
    DEVBUF_AUTO devbuf_t *result = NULL;
    return devbuf_cast(src, DEVBUF_I32, &result) == DEVBUF_OK && all_are(result, 100);
}

TEST(threads_may_race_to_the_first_use_of_a_cast) {
    const devbuf_type_t never_cast[] = {DEVBUF_BF16, DEVBUF_I16, DEVBUF_F64};
    for (size_t i = 0; i < COUNT_OF(never_cast); i++) {
        DEVBUF_AUTO devbuf_t *src = NULL;
        assert_ok(devbuf_full(test_device(), never_cast[i], LEN, DEVBUF_SCALAR(100), &src));
        run_threads(4, cast_to_i32, src);
    }
}

static bool use_default_device(void *devices, size_t thread) {
    devbuf_device_t **device = (devbuf_device_t **)devices + thread;
    DEVBUF_AUTO devbuf_t *b = NULL;
    return devbuf_device_default(device) == DEVBUF_OK &&
           devbuf_new(*device, DEVBUF_I32, LEN, &b) == DEVBUF_OK && fill_and_check(b, 3);
}

TEST(threads_may_race_to_the_first_use_of_the_library) {
    char setting[64];
    snprintf(setting, sizeof setting, "DEVBUF_DEVICE=%s", test_selector());
    if (!in_child_process(setting, NULL))
        return;
    devbuf_device_t *devices[THREADS] = {NULL};
    run_threads(THREADS, use_default_device, devices);
    for (size_t i = 0; i < THREADS; i++) {
        assert_ptr_equal(devices[i], devices[0]);
        devbuf_device_release(devices[i]);
    }
}

/* Each trim makes the next buffer come from the driver. */
static bool open_and_allocate(void *unused, size_t thread) {
    (void)unused;
    bool is_fine = true;
    for (int round = 0; round < 3 && is_fine; round++) {
        devbuf_device_t *device = NULL;
        is_fine = devbuf_device_open(test_selector(), NULL, &device) == DEVBUF_OK;
        for (size_t i = 0; i < 4 * thread && is_fine; i++) {
            DEVBUF_AUTO devbuf_t *b = NULL;
            is_fine = devbuf_device_trim(device) == DEVBUF_OK &&
                      devbuf_new(device, DEVBUF_I32, LEN, &b) == DEVBUF_OK;
        }
        devbuf_device_release(device);
    }
    return is_fine;
}

TEST(threads_open_and_close_devices_while_others_allocate) {
    run_threads(THREADS, open_and_allocate, NULL);
}

/* ---- Exit ---- */

/* A crash at exit is a race, which may show once in a hundred runs. DEVBUF_TEST_REPEAT=N runs each
 * case N times. */
static bool in_repeated_child(void) {
    const char *setting = getenv("DEVBUF_TEST_REPEAT");
    for (long left = setting ? strtol(setting, NULL, 10) : 1; !in_child_process(NULL); left--)
        if (left <= 1)
            return false;
    return true;
}

static devbuf_t *volatile survivor;

static void start_work_on_survivor(void) {
    devbuf_device_t *device = open_test_device(0);
    survivor = new_buffer(device, DEVBUF_I32, MIB(8));
    devbuf_device_release(device);
    for (int round = 0; round < 4; round++)
        assert_ok(devbuf_fill(survivor, DEVBUF_SCALAR(round)));
}

static void release_survivor(void) {
    devbuf_release(survivor);
}

TEST(exit_is_clean_after_releasing_everything) {
    if (!in_repeated_child())
        return;
    start_work_on_survivor();
    release_survivor();
}

TEST(exit_is_clean_with_handles_alive_and_work_running) {
    if (!in_repeated_child())
        return;
    start_work_on_survivor();
    assert_ok(devbuf_device_flush(devbuf_device(survivor)));
}

/* Handlers run in reverse, so this one runs after any that the library or a driver registers. */
TEST(exit_is_clean_when_an_early_atexit_handler_releases) {
    if (!in_repeated_child())
        return;
    assert_int_equal(atexit(release_survivor), 0);
    start_work_on_survivor();
}

TEST(exit_is_clean_when_a_late_atexit_handler_releases) {
    if (!in_repeated_child())
        return;
    start_work_on_survivor();
    assert_int_equal(atexit(release_survivor), 0);
}

#ifndef _WIN32

#include <sys/wait.h>
#include <unistd.h>

/* ---- Fork ---- */

static void use_inherited_device(devbuf_t *b, devbuf_t *pinned) {
    devbuf_t *out = NULL;
    int32_t values[LEN] = {0};
    void *data = NULL;
    assert_fails(devbuf_fill(b, DEVBUF_SCALAR(1)), DEVICE_LOST, "fork");
    assert_fails(devbuf_read(b, DEVBUF_I32, values, LEN), DEVICE_LOST, "fork");
    assert_fails(devbuf_write(b, DEVBUF_I32, values, LEN), DEVICE_LOST, "fork");
    assert_fails(devbuf_map(pinned, DEVBUF_I32, DEVBUF_READ, &data), DEVICE_LOST, "fork");
    assert_fails(devbuf_new(devbuf_device(b), DEVBUF_I32, LEN, &out), DEVICE_LOST, "fork");
    assert_fails(devbuf_device_sync(devbuf_device(b)), DEVICE_LOST, "fork");
}

static void use_inherited_host_buffer(devbuf_t *large) {
    assert_ok(devbuf_fill(large, DEVBUF_SCALAR(2)));
    DEVBUF_AUTO devbuf_t *clone = NULL;
    assert_ok(devbuf_clone(large, &clone));
    DEVBUF_AUTO devbuf_t *end = slice_of(clone, devbuf_len(clone) - LEN, LEN);
    assert_true(all_are(end, 2));
}

/* A process of its own, where a failed assertion ends the forked child instead of letting it run
 * the remaining tests. ThreadSanitizer must be told to allow new threads after a fork. */
static bool in_forking_process(void) {
    char setting[1024];
    const char *options = getenv("TSAN_OPTIONS");
    snprintf(setting, sizeof setting, "TSAN_OPTIONS=%s die_after_fork=0", options ? options : "");
    return in_child_process(setting, NULL);
}

TEST(a_forked_child_loses_the_device_but_not_the_host_and_the_parent_is_unharmed) {
    if (!in_forking_process())
        return;
    devbuf_device_t *device = open_test_device(0);
    DEVBUF_AUTO devbuf_t *large = NULL; /* so that the library's threads exist before the fork */
    assert_ok(devbuf_ones(devbuf_host(), DEVBUF_I32, MIB(8), &large));
    DEVBUF_AUTO devbuf_t *b = new_buffer(device, DEVBUF_I32, LEN);
    DEVBUF_AUTO devbuf_t *pinned = new_in_memory(device, DEVBUF_MEMORY_PINNED, DEVBUF_I32, LEN);
    devbuf_device_release(device);
    assert_ok(devbuf_fill(b, DEVBUF_SCALAR(5)));

    const pid_t child = fork();
    if (child == 0) {
        alarm(60); /* a hang must not outlive the test */
        if (!testing_host())
            use_inherited_device(b, pinned);
        release_now(&b);
        release_now(&pinned);
        use_inherited_host_buffer(large);
        _exit(EXIT_SUCCESS);
    }
    int status = -1;
    assert_int_equal(waitpid(child, &status, 0), child);
    assert_int_equal(status, 0);
    assert_true(all_are(b, 5));
    assert_true(fill_and_check(b, 6));
    DEVBUF_AUTO devbuf_t *start = slice_of(large, 0, LEN);
    assert_true(all_are(start, 1));
}

/* Host buffers, each of which one thread keeps inside one of the library's locks. */
typedef struct {
    devbuf_t *read, *moved, *mirrored;
    devbuf_mirror_t *mirror;
    atomic_bool is_done;
} busy_t;

enum { BUSY_KINDS = 3, BUSY_LEN = 20000 };

static bool use_busy(busy_t *busy, size_t kind) {
    DEVBUF_AUTO devbuf_t *other = NULL;
    devbuf_scalar_t value;
    if (kind == 0)
        return devbuf_get(busy->read, DEVBUF_DIMS(0), &value) == DEVBUF_OK && value.value.i32 == 1;
    if (kind == 1)
        return devbuf_share(busy->moved, &other) == DEVBUF_OK &&
               devbuf_set(busy->moved, DEVBUF_DIMS(0), DEVBUF_SCALAR(2)) == DEVBUF_OK;
    return devbuf_set(busy->mirrored, DEVBUF_DIMS(0), DEVBUF_SCALAR(3)) == DEVBUF_OK &&
           devbuf_mirror_view(busy->mirror, DEVBUF_SIDE_DEVICE, DEVBUF_READ, &other) == DEVBUF_OK;
}

static bool child_uses_busy(busy_t *busy) {
    const pid_t child = fork();
    if (child == 0) {
        alarm(60);
        _exit(use_busy(busy, 0) && use_busy(busy, 1) && use_busy(busy, 2) ? 0 : 1);
    }
    int status = -1;
    return child > 0 && waitpid(child, &status, 0) == child && status == 0;
}

static bool stay_busy_or_fork(void *context, size_t thread) {
    busy_t *busy = context;
    bool right = true;
    while (thread < BUSY_KINDS && right && !atomic_load(&busy->is_done))
        right = use_busy(busy, thread);
    for (int round = 0; thread == BUSY_KINDS && right && round < 150; round++)
        right = child_uses_busy(busy);
    atomic_store(&busy->is_done, true);
    return right;
}

TEST(a_forked_child_uses_host_buffers_that_other_threads_were_using) {
    if (!CAN_FORK_DURING_MALLOC || !testing_host())
        skip();
    if (!in_forking_process())
        return;
    busy_t busy = {0};
    devbuf_t **const buffers[] = {&busy.read, &busy.moved, &busy.mirrored};
    for (size_t i = 0; i < BUSY_KINDS; i++)
        assert_ok(devbuf_ones(devbuf_host(), DEVBUF_I32, BUSY_LEN, buffers[i]));
    assert_ok(devbuf_mirror_new(busy.mirrored, devbuf_host(), &busy.mirror));
    run_threads(BUSY_KINDS + 1, stay_busy_or_fork, &busy);
    devbuf_mirror_release(busy.mirror);
    for (size_t i = 0; i < BUSY_KINDS; i++)
        devbuf_release(*buffers[i]);
}

#endif

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_read_always_sees_the_threads_latest_fill),
        cmocka_unit_test(threads_write_disjoint_views_of_one_buffer),
        cmocka_unit_test(threads_write_different_owners_of_one_block),
        cmocka_unit_test(a_share_keeps_its_value_while_another_thread_maps_for_write),
        cmocka_unit_test(threads_read_map_and_share_one_handle),
        cmocka_unit_test(threads_transfer_allocate_and_trim_together),
        cmocka_unit_test(each_thread_has_its_own_last_error),
        cmocka_unit_test(threads_may_race_to_the_first_use_of_a_cast),
        cmocka_unit_test(threads_may_race_to_the_first_use_of_the_library),
        cmocka_unit_test(threads_open_and_close_devices_while_others_allocate),
        cmocka_unit_test(exit_is_clean_after_releasing_everything),
        cmocka_unit_test(exit_is_clean_with_handles_alive_and_work_running),
        cmocka_unit_test(exit_is_clean_when_an_early_atexit_handler_releases),
        cmocka_unit_test(exit_is_clean_when_a_late_atexit_handler_releases),
#ifndef _WIN32
        cmocka_unit_test(
            a_forked_child_loses_the_device_but_not_the_host_and_the_parent_is_unharmed),
        cmocka_unit_test(a_forked_child_uses_host_buffers_that_other_threads_were_using),
#endif
    };
    return RUN_DEVICE_TESTS(tests);
}
