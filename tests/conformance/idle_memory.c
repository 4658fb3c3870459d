/* Memory that is kept for reuse neither piles up nor stands in the way. */
#include "support/sanitizers.h"
#include "support/support.h"

#include <stdio.h>
#include <sys/resource.h>
#include <unistd.h>

enum { ROOM_BYTES = 160 << 20, LARGE_BYTES = 16 << 20 };

TEST(a_buffer_that_grows_reuses_its_memory) {
    devbuf_device_t *device = test_device();
    assert_ok(devbuf_device_trim(device));
    const devbuf_device_stats_t before = stats_of(device);
    DEVBUF_AUTO devbuf_t *x = NULL, *tail = NULL;
    assert_ok(devbuf_zeros(device, DEVBUF_U8, LARGE_BYTES, &x));
    assert_ok(devbuf_ones(device, DEVBUF_U8, KIB(64), &tail));
    uint64_t most = 0;
    for (int step = 0; step < 100; step++) {
        devbuf_t *longer = NULL;
        assert_ok(devbuf_concat(2, (devbuf_t *[]){x, tail}, 0, &longer));
        devbuf_release(x);
        x = longer;
        most = MAX(most, stats_of(device).reserved_bytes - before.reserved_bytes);
    }
    /* Two buffers are alive at once. A Vulkan device reserves in larger steps. */
    assert_in_range(most, 1, testing_host() ? devbuf_bytes(x) * 9 / 4 : MIB(256));
    if (testing_host())
        assert_in_range(stats_of(device).pool_misses - before.pool_misses, 1, 10);
}

TEST(sizes_that_alternate_each_keep_a_block) {
    uint64_t misses = 0;
    for (int round = 0; round < 10; round++) {
        if (round == 2)
            misses = stats_of(test_device()).pool_misses;
        for (size_t mebibytes = 2; mebibytes < 10; mebibytes++)
            devbuf_release(new_buffer(test_device(), DEVBUF_U8, MIB(mebibytes)));
    }
    assert_int_equal(stats_of(test_device()).pool_misses, misses);
}

/* Sanitizers and emulators manage addresses themselves. */
static bool in_process_with_own_addresses(void) {
    if (IS_SANITIZED || getenv("DEVBUF_TEST_EMULATOR"))
        skip();
    return in_child_process(NULL);
}

/* Leaves the process ROOM_BYTES more addresses than it has. */
static void limit_addresses(void) {
    char sizes[128] = "";
    FILE *file = fopen("/proc/self/statm", "r");
    assert_true(file && fgets(sizes, sizeof sizes, file) && fclose(file) == 0);
    struct rlimit limit;
    assert_int_equal(getrlimit(RLIMIT_AS, &limit), 0);
    limit.rlim_cur = strtoull(sizes, NULL, 10) * (uint64_t)sysconf(_SC_PAGESIZE) + ROOM_BYTES;
    assert_int_equal(setrlimit(RLIMIT_AS, &limit), 0);
}

static void fill_the_room_and_release_it(void) {
    devbuf_t *buffers[ROOM_BYTES / LARGE_BYTES + 1];
    size_t count = 0;
    while (count < COUNT_OF(buffers) &&
           devbuf_new(devbuf_host(), DEVBUF_U8, LARGE_BYTES, &buffers[count]) == DEVBUF_OK)
        count++;
    assert_in_range(count, COUNT_OF(buffers) / 2, COUNT_OF(buffers) - 1);
    while (count > 0)
        devbuf_release(buffers[--count]);
}

TEST(small_allocations_take_back_idle_host_memory) {
    if (!in_process_with_own_addresses())
        return;
    enum { VIEWS = 60000 }; /* whose handles need more than the large buffers leave */
    static devbuf_t *views[VIEWS];
    DEVBUF_AUTO devbuf_t *small = new_buffer(test_device(), DEVBUF_U8, 1);
    assert_non_null(devbuf_host());
    limit_addresses();
    fill_the_room_and_release_it();
    for (size_t i = 0; i < VIEWS; i++)
        views[i] = view_of(small, DEVBUF_READ);
    for (size_t i = 0; i < VIEWS; i++)
        devbuf_release(views[i]);
}

TEST(a_limited_program_keeps_most_of_its_room) {
    if (!testing_host())
        skip(); /* opening another device has set up the host already */
    if (!in_process_with_own_addresses())
        return;
    limit_addresses();
    fill_the_room_and_release_it();
    void *volatile own = malloc(ROOM_BYTES / 2);
    assert_non_null(own);
    free(own);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_buffer_that_grows_reuses_its_memory),
        cmocka_unit_test(sizes_that_alternate_each_keep_a_block),
        cmocka_unit_test(small_allocations_take_back_idle_host_memory),
        cmocka_unit_test(a_limited_program_keeps_most_of_its_room),
    };
    return RUN_DEVICE_TESTS(tests);
}
