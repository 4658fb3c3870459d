/* Changing the length of a buffer. */
#include "support/support.h"

static const int32_t values[] = {1, 2, 3, 4, 5, 6};

static void assert_starts_with(const devbuf_t *b, size_t rows, const int32_t *expected) {
    DEVBUF_AUTO devbuf_t *head = slice_of(b, 0, rows);
    assert_holds(head, expected);
}

TEST(resize_keeps_the_prefix_and_the_memory_kind) {
    const size_t steps[] = {6, 7, 1000, 4, 5, 100000, 2, 0, 3};
    for (devbuf_memory_t kind = 0; kind <= DEVBUF_MEMORY_UNIFIED; kind++) {
        DEVBUF_AUTO devbuf_t *b = new_in_memory(test_device(), kind, DEVBUF_I32, 6);
        assert_ok(devbuf_write(b, DEVBUF_I32, values, 6));
        size_t kept = 6;
        for (size_t i = 0; i < COUNT_OF(steps); i++) {
            assert_ok(devbuf_resize(b, steps[i]));
            kept = MIN(kept, steps[i]);
            assert_int_equal(devbuf_len(b), steps[i]);
            assert_int_equal(devbuf_memory(b), kind);
            DEVBUF_AUTO devbuf_t *rest = slice_of(b, kept, steps[i] - kept);
            assert_ok(devbuf_fill(rest, DEVBUF_SCALAR(-1)));
            assert_starts_with(b, kept, values);
        }
    }
}

TEST(appending_moves_the_buffer_a_logarithmic_number_of_times) {
    enum { LEN = 2000 };
    int32_t expected[LEN];
    DEVBUF_AUTO devbuf_t *b = new_buffer(test_device(), DEVBUF_I32, 0);
    size_t moves = 0;
    for (int32_t i = 0; i < LEN; i++) {
        const uint64_t before = stats_of(test_device()).used_bytes;
        assert_ok(devbuf_resize(b, (size_t)i + 1));
        moves += stats_of(test_device()).used_bytes != before;
        put(b, i, expected[i] = i);
    }
    assert_in_range(moves, 1, 25);
    assert_in_range(stats_of(test_device()).used_bytes, sizeof expected, 2 * sizeof expected);
    assert_holds(b, expected);
}

TEST(a_resized_handle_parts_from_its_views_and_sharers) {
    for (size_t len = 5; len <= 7; len += 2) {
        DEVBUF_AUTO devbuf_t *b = buffer_from(test_device(), DEVBUF_I32, values, 6);
        DEVBUF_AUTO devbuf_t *other = len == 5 ? slice_of(b, 0, 6) : share_of(b);
        assert_ok(devbuf_resize(b, 6));
        assert_true(devbuf_may_alias(b, other) || devbuf_share_count(b) == 2);
        assert_ok(devbuf_resize(b, len));
        assert_starts_with(b, 5, values);
        assert_ok(devbuf_fill(b, DEVBUF_SCALAR(0)));
        assert_holds(other, values);
    }
}

TEST(a_buffer_that_grew_in_place_is_shared_and_copied_whole) {
    DEVBUF_AUTO devbuf_t *b = buffer_from(test_device(), DEVBUF_I32, values, 6);
    assert_ok(devbuf_resize(b, 2));
    assert_ok(devbuf_resize(b, 6));
    assert_ok(devbuf_write(b, DEVBUF_I32, values, 6));
    DEVBUF_AUTO devbuf_t *shared = share_of(b);
    put(b, 0, 9);
    assert_numbers(b, 9, 2, 3, 4, 5, 6);
    assert_holds(shared, values);
}

TEST(resize_counts_rows_in_any_layout) {
    for (devbuf_order_t order = 0; order <= DEVBUF_COL_MAJOR; order++) {
        DEVBUF_AUTO devbuf_t *b = NULL;
        assert_ok(devbuf_new_nd(test_device(), DEVBUF_I32, DEVBUF_DIMS(3, 2),
                                DEVBUF_OPTIONS(.order = order), &b));
        assert_ok(devbuf_write(b, DEVBUF_I32, values, 6));
        assert_ok(devbuf_resize(b, 2));
        assert_holds(b, values);
        assert_ok(devbuf_resize(b, 5));
        assert_int_equal(devbuf_len(b), 10);
        assert_int_equal(devbuf_shape(b)[1], 2);
        assert_starts_with(b, 2, values);
    }
}

TEST(wrapped_memory_is_left_alone_and_a_read_only_handle_stays_so) {
    int32_t data[] = {1, 2, 3};
    DEVBUF_AUTO devbuf_t *wrapped = NULL;
    assert_ok(DEVBUF_WRAP(data, 3, &wrapped));
    assert_ok(devbuf_resize(wrapped, 2));
    put(wrapped, 0, 9);
    assert_int_equal(data[0], 1);

    DEVBUF_AUTO devbuf_t *b = buffer_from(test_device(), DEVBUF_I32, values, 6);
    DEVBUF_AUTO devbuf_t *shared = share_of(b);
    assert_ok(devbuf_resize(shared, 9));
    assert_false(devbuf_is_writable(shared));
    assert_starts_with(shared, 6, values);
}

TEST(spare_room_is_given_up_before_growth_is_refused) {
    require_vulkan();
    devbuf_device_t *device = open_test_device(MIB(9));
    DEVBUF_AUTO devbuf_t *b = new_buffer(device, DEVBUF_U8, MIB(4));
    devbuf_device_release(device);
    put(b, 0, 7);
    devbuf_set_error(DEVBUF_OK, "");
    assert_ok(devbuf_resize(b, MIB(4) + 1));
    assert_string_equal(devbuf_last_error(), "");
    assert_fails(devbuf_resize(b, MIB(8)), OUT_OF_DEVICE_MEMORY, "8388608");
    assert_int_equal(devbuf_len(b), MIB(4) + 1);
    DEVBUF_AUTO devbuf_t *first = slice_of(b, 0, 1);
    assert_numbers(first, 7);
}

static void resize_badly(devbuf_device_t *device) {
    DEVBUF_AUTO devbuf_t *b = new_in_memory(device, DEVBUF_MEMORY_PINNED, DEVBUF_I32, 6);
    DEVBUF_AUTO devbuf_t *scalar = NULL;
    assert_ok(devbuf_new_nd(device, DEVBUF_I32, 0, NULL, NULL, &scalar));
    assert_fails(devbuf_resize(NULL, 1), INVALID_ARGUMENT, "NULL");
    assert_fails(devbuf_resize(scalar, 1), RANK_MISMATCH, "rank 0");
    assert_fails(devbuf_resize(b, SIZE_MAX), TOO_LARGE, "");
    assert_fails(devbuf_resize(b, SIZE_MAX / 4), TOO_LARGE, "");
    DEVBUF_AUTO devbuf_t *far = NULL;
    assert_ok(devbuf_translate(b, DEVBUF_DIMS(INT64_MAX - 50), &far));
    assert_fails(devbuf_resize(far, 100), TOO_LARGE, "origin");
    (void)map_of(b, DEVBUF_READ);
    assert_fails(devbuf_resize(b, 1), BUSY, "devbuf_unmap");
    assert_int_equal(devbuf_len(b), 6);
}

TEST(a_bad_resize_is_refused_alike_everywhere) {
    assert_fails_alike(resize_badly);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(resize_keeps_the_prefix_and_the_memory_kind),
        cmocka_unit_test(appending_moves_the_buffer_a_logarithmic_number_of_times),
        cmocka_unit_test(a_resized_handle_parts_from_its_views_and_sharers),
        cmocka_unit_test(a_buffer_that_grew_in_place_is_shared_and_copied_whole),
        cmocka_unit_test(resize_counts_rows_in_any_layout),
        cmocka_unit_test(wrapped_memory_is_left_alone_and_a_read_only_handle_stays_so),
        cmocka_unit_test(spare_room_is_given_up_before_growth_is_refused),
        cmocka_unit_test(a_bad_resize_is_refused_alike_everywhere),
    };
    return RUN_DEVICE_TESTS(tests);
}
