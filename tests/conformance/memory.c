/* Memory kinds, the pool, staging, and what the counters and the report say of them. */
#define _GNU_SOURCE
#include "support/files.h"
#include "support/support.h"

static devbuf_device_t *fresh_device(uint64_t limit) {
    devbuf_device_t *device = open_test_device(limit);
    assert_ok(devbuf_device_trim(device)); /* the host is never new */
    return device;
}

static devbuf_t *floats_in(devbuf_memory_t kind, size_t len, float first) {
    float *values = scratch(len * sizeof *values);
    for (size_t i = 0; i < len; i++)
        values[i] = first + (float)(i % 1000);
    devbuf_t *b = new_in_memory(test_device(), kind, DEVBUF_F32, len);
    assert_ok(devbuf_write(b, DEVBUF_F32, values, len));
    return b;
}

TEST(operations_work_between_every_two_kinds_of_memory) {
    const size_t sizes[] = {37, 70001}; /* the second goes by the copy engines */
    for (size_t i = 0; i < COUNT_OF(sizes) * 9; i++) {
        const size_t len = sizes[i / 9];
        const devbuf_memory_t to = (devbuf_memory_t)(i % 3), from = (devbuf_memory_t)(i / 3 % 3);
        DEVBUF_AUTO devbuf_t *x = floats_in(from, len, 1);
        DEVBUF_AUTO devbuf_t *y = floats_in(to, len, 500);
        DEVBUF_AUTO devbuf_t *result = new_in_memory(test_device(), from, DEVBUF_I16, len);
        assert_ok(devbuf_copy(y, x));
        assert_ok(devbuf_fill(x, DEVBUF_SCALAR(3)));
        assert_ok(devbuf_axpy(y, DEVBUF_SCALAR(2), x));
        assert_ok(devbuf_cast_into(result, y));
        int16_t *expected = scratch(len * sizeof *expected);
        for (size_t j = 0; j < len; j++)
            expected[j] = (int16_t)(7 + j % 1000);
        assert_holds(result, expected);
    }
}

TEST(a_share_of_mapped_memory_has_its_value_before_the_call_returns) {
    for (devbuf_memory_t kind = DEVBUF_MEMORY_PINNED; kind <= DEVBUF_MEMORY_UNIFIED; kind++) {
        DEVBUF_AUTO devbuf_t *b = floats_in(kind, 3, 1);
        float *data = map_of(b, DEVBUF_READ_WRITE);
        DEVBUF_AUTO devbuf_t *shared = share_of(b);
        DEVBUF_AUTO devbuf_t *dense = NULL;
        assert_ok(devbuf_contiguous(b, DEVBUF_ROW_MAJOR, &dense));
        data[0] = 9;
        assert_numbers(shared, 1, 2, 3);
        assert_numbers(dense, 1, 2, 3);
        assert_int_equal(devbuf_memory(dense), devbuf_memory(b));
    }
}

/* ---- The pool ---- */

TEST(the_counters_follow_allocations_and_ignore_views) {
    devbuf_device_t *device = fresh_device(0);
    devbuf_t *small = new_buffer(device, DEVBUF_F32, 250);
    devbuf_t *large = new_buffer(device, DEVBUF_U8, MIB(20));
    DEVBUF_AUTO devbuf_t *shared = share_of(small);
    devbuf_release(small);
    const devbuf_device_stats_t both = stats_of(device);
    assert_int_equal(both.live_allocations, 2);
    assert_int_equal(both.used_bytes, MIB(20) + 1000);
    assert_true(both.reserved_bytes >= both.used_bytes);

    devbuf_release(large);
    devbuf_release(new_buffer(device, DEVBUF_U8, MIB(20)));
    const devbuf_device_stats_t one = stats_of(device);
    assert_int_equal(one.used_bytes, 1000);
    assert_true(one.peak_bytes >= both.used_bytes);
    assert_int_equal(one.reserved_bytes, both.reserved_bytes);
    assert_int_equal(one.pool_hits, both.pool_hits + 1);
    assert_int_equal(one.pool_misses, both.pool_misses);
    devbuf_device_release(device);
}

TEST(one_small_buffer_reserves_little_and_trim_returns_all_the_rest) {
    devbuf_device_t *device = fresh_device(0);
    DEVBUF_AUTO devbuf_t *small = buffer_of_numbers(device, DEVBUF_U8, NUMBERS(1, 2, 3));
    assert_numbers(small, 1, 2, 3);
    const devbuf_device_stats_t alone = stats_of(device);
    assert_in_range(alone.reserved_bytes + alone.staging_bytes, 3, MIB(32));

    devbuf_t *large = buffer_from(device, DEVBUF_U8, scratch(MIB(12)), MIB(12));
    assert_ok(devbuf_fill(large, DEVBUF_SCALAR(1)));
    devbuf_release(large);
    assert_ok(devbuf_device_trim(device));
    assert_int_equal(stats_of(device).reserved_bytes, alone.reserved_bytes);
    assert_int_equal(stats_of(device).staging_bytes, 0);
    assert_numbers(small, 1, 2, 3);
    release_now(&small);
    assert_ok(devbuf_device_trim(device));
    assert_int_equal(stats_of(device).reserved_bytes, 0);
    devbuf_device_release(device);
}

TEST(a_refusal_leaves_the_pool_as_it_was_and_the_device_working) {
    require_vulkan();
    devbuf_device_t *device = fresh_device(MIB(64));
    DEVBUF_AUTO devbuf_t *kept = new_buffer(device, DEVBUF_U8, MIB(40));
    devbuf_release(new_buffer(device, DEVBUF_U8, MIB(10)));
    const devbuf_device_stats_t before = stats_of(device);
    devbuf_t *out = NULL;
    assert_fails(devbuf_new(device, DEVBUF_U8, MIB(30), &out), OUT_OF_DEVICE_MEMORY, "31457280",
                 "41943040 are in use", "67108864 allowed");
    assert_fails(devbuf_new(device, DEVBUF_U8, MIB(65), &out), OUT_OF_DEVICE_MEMORY, "68157440");
    assert_int_equal(stats_of(device).reserved_bytes, before.reserved_bytes);

    DEVBUF_AUTO devbuf_t *rest = new_buffer(device, DEVBUF_U8, MIB(24) - KIB(1));
    DEVBUF_AUTO devbuf_t *crumb = buffer_of_numbers(device, DEVBUF_U8, NUMBERS(4, 5));
    assert_numbers(crumb, 4, 5);
    assert_in_range(stats_of(device).reserved_bytes, 0, MIB(64));
    devbuf_device_release(device);
}

TEST(a_small_buffer_does_not_tie_up_the_memory_of_a_larger_one_under_a_limit) {
    require_vulkan();
    devbuf_device_t *device = fresh_device(MIB(64));
    devbuf_release(new_buffer(device, DEVBUF_U8, MIB(16)));
    DEVBUF_AUTO devbuf_t *small = new_buffer(device, DEVBUF_U8, MIB(4));
    DEVBUF_AUTO devbuf_t *large = new_buffer(device, DEVBUF_U8, MIB(58));
    assert_int_equal(stats_of(device).used_bytes, MIB(62));
    devbuf_device_release(device);
}

TEST(the_limit_covers_every_kind_of_memory) {
    require_vulkan();
    devbuf_device_t *device = fresh_device(MIB(16));
    DEVBUF_AUTO devbuf_t *pinned = new_in_memory(device, DEVBUF_MEMORY_PINNED, DEVBUF_U8, MIB(10));
    devbuf_t *out = NULL;
    assert_fails(devbuf_new(device, DEVBUF_U8, MIB(10), &out), OUT_OF_DEVICE_MEMORY, "16777216");
    release_now(&pinned);
    devbuf_release(new_in_memory(device, DEVBUF_MEMORY_UNIFIED, DEVBUF_U8, MIB(10)));
    devbuf_release(new_buffer(device, DEVBUF_U8, MIB(16)));
    devbuf_device_release(device);
}

TEST(more_than_the_device_has_is_refused_at_once) {
    devbuf_t *out = NULL;
    const devbuf_device_info_t info = info_of(test_device());
    const size_t bytes = (size_t)(info.memory_bytes + info.max_buffer_bytes) * 2;
    const uint64_t reserved = stats_of(test_device()).reserved_bytes;
    if (testing_host())
        assert_fails(devbuf_new(test_device(), DEVBUF_U8, bytes, &out), OUT_OF_HOST_MEMORY, "has");
    else
        assert_fails(devbuf_new(test_device(), DEVBUF_U8, bytes, &out), OUT_OF_DEVICE_MEMORY, "");
    assert_int_equal(stats_of(test_device()).reserved_bytes, reserved);
}

TEST(under_random_allocations_the_reserve_stays_close_to_the_peak) {
    require_vulkan();
    devbuf_device_t *device = fresh_device(0);
    devbuf_t *live[48] = {NULL};
    random_t random = random_seeded(4);
    for (size_t step = 0; step < 600; step++) {
        devbuf_t **slot = &live[random_below(&random, COUNT_OF(live))];
        release_now(slot);
        const size_t octave = KIB(1) << random_below(&random, 15);
        *slot = new_buffer(device, DEVBUF_U8, octave + random_below(&random, octave));
        const devbuf_device_stats_t stats = stats_of(device);
        assert_in_range(stats.reserved_bytes, stats.used_bytes,
                        MAX(MIB(160), stats.peak_bytes * 13 / 10));
    }
    for (size_t i = 0; i < COUNT_OF(live); i++)
        devbuf_release(live[i]);
    devbuf_device_release(device);
}

/* ---- Transfers ---- */

TEST(a_transfer_longer_than_its_staging_arrives_whole) {
    const size_t bytes = MIB(80) + 13;
    devbuf_device_t *device = fresh_device(0);
    random_t random = random_seeded(5);
    const void *sent = random_scratch(&random, bytes);
    DEVBUF_AUTO devbuf_t *b = buffer_from(device, DEVBUF_U8, sent, bytes);
    void *received = scratch(bytes);
    assert_ok(devbuf_read(b, DEVBUF_U8, received, bytes));
    assert_true(memcmp(sent, received, bytes) == 0);
    assert_in_range(stats_of(device).staging_bytes, 0, MIB(64));
    devbuf_device_release(device);
}

TEST(a_cast_across_devices_sends_the_narrower_type) {
    require_vulkan();
    enum { LEN = 1000 };
    devbuf_device_t *const places[] = {devbuf_host(), test_device(), second_device()};
    for (size_t i = 0; i < COUNT_OF(places) * 2; i++) {
        devbuf_device_t *from = places[i / 2], *to = places[(i / 2 + 1) % COUNT_OF(places)];
        DEVBUF_AUTO devbuf_t *src = NULL;
        assert_ok(devbuf_ones(from, i % 2 ? DEVBUF_U8 : DEVBUF_F32, LEN, &src));
        DEVBUF_AUTO devbuf_t *dst = new_buffer(to, i % 2 ? DEVBUF_F32 : DEVBUF_U8, LEN);
        const uint64_t down = stats_of(from).downloaded_bytes, up = stats_of(to).uploaded_bytes;
        assert_ok(devbuf_cast_into(dst, src));
        assert_int_equal(stats_of(from).downloaded_bytes - down, from == places[0] ? 0 : LEN);
        assert_int_equal(stats_of(to).uploaded_bytes - up, to == places[0] ? 0 : LEN);
        DEVBUF_AUTO devbuf_t *end = slice_of(dst, LEN - 1, 1);
        assert_numbers(end, 1);
    }
}

/* ---- The report ---- */

static devbuf_t *labelled(devbuf_device_t *device, const char *label, devbuf_memory_t kind,
                          devbuf_type_t type, int64_t len) {
    char passing[32];
    snprintf(passing, sizeof passing, "%s", label);
    devbuf_t *b = NULL;
    assert_ok(
        devbuf_new_nd(device, type, 1, &len, DEVBUF_OPTIONS(.memory = kind, .label = passing), &b));
    return b;
}

TEST(the_report_lists_live_allocations_largest_first) {
    devbuf_device_t *device = fresh_device(0);
    DEVBUF_AUTO devbuf_t *bias = labelled(device, "bias %s", DEVBUF_MEMORY_PINNED, DEVBUF_F16, 50);
    DEVBUF_AUTO devbuf_t *weights = labelled(device, "weights", 0, DEVBUF_F32, 10);
    DEVBUF_AUTO devbuf_t *plain = new_buffer(device, DEVBUF_U8, 100);
    devbuf_release(labelled(device, "gone", 0, DEVBUF_U8, 7));
    assert_ok(devbuf_resize(weights, 1000));

    FILE *file = tmpfile();
    assert_ok(devbuf_device_report(device, file));
    const char *text = text_of_stream(file);
    assert_non_null(strstr(text, info_of(device).name));
    assert_non_null(strstr(text, "3 live allocations, 4200 bytes in use"));
    assert_string_equal(strchr(text, '\n') + 1,
                        "          4000 bytes  f32   device   weights\n"
                        "           100 bytes  f16   pinned   bias %s\n"
                        "           100 bytes  u8    device   (no label)\n");
    devbuf_device_release(device);
}

TEST(a_report_that_cannot_be_written_says_so) {
    FILE *file = read_only_stream();
    assert_fails(devbuf_device_report(test_device(), file), IO, "cannot write");
    fclose(file);
    assert_fails(devbuf_device_report(test_device(), NULL), INVALID_ARGUMENT, "file");
}

TEST(the_largest_buffer_that_a_device_promises_can_be_made) {
    require_vulkan();
    const uint64_t limits[] = {0, MIB(3) + 100};
    for (size_t i = 0; i < COUNT_OF(limits); i++) {
        devbuf_device_t *device = fresh_device(limits[i]);
        devbuf_release(new_buffer(device, DEVBUF_U8, (size_t)info_of(device).max_buffer_bytes));
        devbuf_device_release(device);
    }
}

TEST(a_refusal_names_fragmentation_where_that_is_the_cause) {
    require_vulkan();
    devbuf_device_t *device = fresh_device(MIB(64));
    devbuf_t *small[128], *out = NULL;
    for (size_t i = 0; i < COUNT_OF(small); i++)
        small[i] = new_buffer(device, DEVBUF_U8, KIB(500));
    for (size_t i = 0; i < COUNT_OF(small); i += 2)
        release_now(&small[i]);
    assert_fails(devbuf_new(device, DEVBUF_U8, MIB(16), &out), OUT_OF_DEVICE_MEMORY, "fragmented");
    for (size_t i = 0; i < COUNT_OF(small); i++)
        devbuf_release(small[i]);
    devbuf_device_release(device);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(operations_work_between_every_two_kinds_of_memory),
        cmocka_unit_test(a_share_of_mapped_memory_has_its_value_before_the_call_returns),
        cmocka_unit_test(the_counters_follow_allocations_and_ignore_views),
        cmocka_unit_test(one_small_buffer_reserves_little_and_trim_returns_all_the_rest),
        cmocka_unit_test(a_refusal_leaves_the_pool_as_it_was_and_the_device_working),
        cmocka_unit_test(a_small_buffer_does_not_tie_up_the_memory_of_a_larger_one_under_a_limit),
        cmocka_unit_test(the_limit_covers_every_kind_of_memory),
        cmocka_unit_test(more_than_the_device_has_is_refused_at_once),
        cmocka_unit_test(under_random_allocations_the_reserve_stays_close_to_the_peak),
        cmocka_unit_test(a_transfer_longer_than_its_staging_arrives_whole),
        cmocka_unit_test(a_cast_across_devices_sends_the_narrower_type),
        cmocka_unit_test(the_report_lists_live_allocations_largest_first),
        cmocka_unit_test(a_report_that_cannot_be_written_says_so),
        cmocka_unit_test(the_largest_buffer_that_a_device_promises_can_be_made),
        cmocka_unit_test(a_refusal_names_fragmentation_where_that_is_the_cause),
    };
    return RUN_DEVICE_TESTS(tests);
}
