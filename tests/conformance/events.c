/* Events, and asking whether a buffer is ready. */
#include "support/support.h"

#include <time.h>

static devbuf_event_t *event_on(devbuf_device_t *device) {
    devbuf_event_t *event = NULL;
    assert_ok(devbuf_event_record(device, &event));
    return event;
}

static double seconds_between(devbuf_event_t *from, devbuf_event_t *to) {
    double seconds = 0;
    assert_ok(devbuf_event_elapsed(from, to, &seconds));
    return seconds;
}

static double seconds_now(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

/* Queues work that ends in a transfer to `pinned`, whose bytes then all hold `last`. */
static void queue_work(devbuf_t *pinned, int last) {
    DEVBUF_AUTO devbuf_t *b = new_buffer(test_device(), DEVBUF_U8, devbuf_len(pinned));
    for (int value = last - 20; value <= last; value++)
        assert_ok(devbuf_fill(b, DEVBUF_SCALAR(value)));
    assert_ok(devbuf_copy(pinned, b));
}

/* The bytes are read through an earlier mapping, so that nothing else waits for them. */
TEST(polling_alone_brings_work_and_its_transfer_to_an_end) {
    DEVBUF_AUTO devbuf_t *pinned =
        new_in_memory(test_device(), DEVBUF_MEMORY_PINNED, DEVBUF_U8, MIB(4));
    const volatile uint8_t *bytes = map_of(pinned, DEVBUF_READ);
    queue_work(pinned, 50);
    devbuf_event_t *event = event_on(test_device());
    for (bool is_done = false; !is_done;)
        assert_ok(devbuf_event_wait(event, 0, &is_done));
    assert_int_equal(bytes[MIB(4) - 1], 50);
    devbuf_event_release(event);

    queue_work(pinned, 90);
    for (bool is_ready = false; !is_ready;)
        assert_ok(devbuf_is_ready(pinned, DEVBUF_READ, &is_ready));
    assert_int_equal(bytes[MIB(4) - 1], 90);
}

TEST(work_that_only_reads_a_buffer_keeps_it_from_writing_alone) {
    require_vulkan();
    devbuf_timeline_t *gate = NULL;
    DEVBUF_AUTO devbuf_t *source = BUFFER_OF(DEVBUF_U8, 1), *copy = BUFFER_OF(DEVBUF_U8, 0);
    DEVBUF_AUTO devbuf_t *empty = slice_of(copy, 0, 0);
    assert_ok(devbuf_device_sync(test_device()));
    assert_ok(devbuf_timeline_new(test_device(), &gate));
    assert_ok(devbuf_timeline_wait(gate, 1, copy));
    assert_ok(devbuf_copy(copy, source));
    bool for_read = false, for_write = true, of_nothing = false;
    assert_ok(devbuf_is_ready(source, DEVBUF_READ, &for_read));
    assert_ok(devbuf_is_ready(source, DEVBUF_WRITE, &for_write));
    assert_ok(devbuf_is_ready(empty, DEVBUF_WRITE, &of_nothing));
    assert_ok(devbuf_timeline_signal(gate, 1, empty));
    assert_true(for_read && !for_write && of_nothing);
    assert_numbers(copy, 1);
    devbuf_timeline_release(gate);
}

TEST(elapsed_times_add_up_and_lie_within_the_hosts) {
    DEVBUF_AUTO devbuf_t *pinned =
        new_in_memory(test_device(), DEVBUF_MEMORY_PINNED, DEVBUF_U8, MIB(4));
    const double start = seconds_now();
    devbuf_event_t *events[3] = {event_on(test_device())};
    for (size_t i = 1; i < COUNT_OF(events); i++) {
        queue_work(pinned, 30);
        events[i] = event_on(test_device());
    }
    const double whole = seconds_between(events[0], events[2]);
    const double first = seconds_between(events[0], events[1]),
                 second = seconds_between(events[1], events[2]);
    assert_true(first > 0 && second > 0 && whole <= (seconds_now() - start) * 1.01);
    assert_float_equal((float)(first + second), (float)whole, 1e-6);
    assert_float_equal((float)seconds_between(events[2], events[0]), (float)-whole, 1e-6);
    assert_true(seconds_between(events[1], events[1]) == 0);
    for (size_t i = 0; i < COUNT_OF(events); i++)
        devbuf_event_release(events[i]);
}

static bool record_and_wait(void *shared, size_t thread) {
    bool is_right = true;
    for (size_t round = 0; round < 100 && is_right; round++) {
        devbuf_event_t *event = NULL;
        double seconds = 0;
        is_right = devbuf_event_record(test_device(), &event) == DEVBUF_OK;
        if (is_right && (round + thread) % 3 == 0) /* the others are released unfinished */
            is_right = devbuf_event_elapsed(shared, event, &seconds) == DEVBUF_OK && seconds >= 0;
        devbuf_event_release(event);
    }
    return is_right;
}

TEST(threads_record_events_and_share_one) {
    devbuf_event_t *first = event_on(test_device());
    run_threads(4, record_and_wait, first);
    devbuf_event_release(first);
}

TEST(an_event_keeps_its_device_alive) {
    devbuf_device_t *device = open_test_device(0);
    devbuf_event_t *event = event_on(device);
    devbuf_device_release(device);
    bool is_done = false;
    assert_ok(devbuf_event_wait(event, UINT64_MAX - 1, &is_done));
    assert_true(is_done);
    devbuf_event_release(event);
}

TEST(mistakes_with_events_are_named) {
    devbuf_event_t *event = event_on(test_device()), *on_host = event_on(devbuf_host()),
                   *out = event;
    DEVBUF_AUTO devbuf_t *b = BUFFER_OF(DEVBUF_U8, 1);
    bool answer = true;
    double seconds;
    assert_fails(devbuf_event_record(NULL, &out), INVALID_ARGUMENT, "device");
    assert_fails(devbuf_event_wait(NULL, 0, &answer), INVALID_ARGUMENT, "event");
    assert_true(!out && !answer);
    assert_fails(devbuf_event_elapsed(event, event, NULL), INVALID_ARGUMENT, "seconds");
    assert_fails(devbuf_is_ready(b, 0, &answer), INVALID_ARGUMENT, "access");
    if (!testing_host())
        assert_fails(devbuf_event_elapsed(event, on_host, &seconds), DEVICE_MISMATCH, "clocks");
    devbuf_event_release(event);
    devbuf_event_release(on_host);
    devbuf_event_release(NULL);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(polling_alone_brings_work_and_its_transfer_to_an_end),
        cmocka_unit_test(work_that_only_reads_a_buffer_keeps_it_from_writing_alone),
        cmocka_unit_test(elapsed_times_add_up_and_lie_within_the_hosts),
        cmocka_unit_test(threads_record_events_and_share_one),
        cmocka_unit_test(an_event_keeps_its_device_alive),
        cmocka_unit_test(mistakes_with_events_are_named),
    };
    return RUN_DEVICE_TESTS(tests);
}
