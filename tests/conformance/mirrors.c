/* Mirrors. The device's counters of transferred bytes show what was copied, and when. */
#include "support/support.h"

#define HOST DEVBUF_SIDE_HOST
#define DEVICE DEVBUF_SIDE_DEVICE
#define OVERWRITE (DEVBUF_WRITE | DEVBUF_DISCARD)

static devbuf_t *host_numbers(void) {
    return buffer_of_numbers(devbuf_host(), DEVBUF_I32, NUMBERS(1, 2, 3, 4));
}

static devbuf_mirror_t *mirror_of(devbuf_t *host) {
    devbuf_mirror_t *m = NULL;
    assert_ok(devbuf_mirror_new(host, test_device(), &m));
    return m;
}

/* A view for whose sake exactly `bytes` went to that side, and none the other way. */
static devbuf_t *view_moving(devbuf_mirror_t *m, devbuf_side_t side, devbuf_access_t access,
                             uint64_t bytes) {
    devbuf_t *view = NULL;
    const devbuf_device_stats_t before = stats_of(test_device());
    assert_ok(devbuf_mirror_view(m, side, access, &view));
    const devbuf_device_stats_t after = stats_of(test_device());
    const uint64_t crossed = testing_host() ? 0 : bytes;
    assert_int_equal(after.uploaded_bytes - before.uploaded_bytes, side == DEVICE ? crossed : 0);
    assert_int_equal(after.downloaded_bytes - before.downloaded_bytes, side == HOST ? crossed : 0);
    return view;
}

static devbuf_mirror_t *clean_mirror_of(devbuf_t *host) {
    devbuf_mirror_t *m = mirror_of(host);
    devbuf_release(view_moving(m, DEVICE, DEVBUF_READ, devbuf_bytes(host)));
    return m;
}

#define assert_dirty(m, on_host, on_device)                                                        \
    do {                                                                                           \
        assert_int_equal(devbuf_mirror_is_dirty(m, HOST), on_host);                                \
        assert_int_equal(devbuf_mirror_is_dirty(m, DEVICE), on_device);                            \
    } while (0)

TEST(a_stale_side_is_copied_once_and_a_clean_one_never) {
    DEVBUF_AUTO devbuf_t *host = host_numbers();
    devbuf_mirror_t *m = mirror_of(host);
    assert_dirty(m, true, false);
    devbuf_release(view_moving(m, HOST, DEVBUF_READ, 0));
    DEVBUF_AUTO devbuf_t *device = view_moving(m, DEVICE, DEVBUF_READ_WRITE, 16);
    assert_ptr_equal(devbuf_device(device), test_device());
    assert_numbers(device, 1, 2, 3, 4);
    assert_dirty(m, false, false); /* being writable is not being written */
    devbuf_release(view_moving(m, HOST, DEVBUF_READ_WRITE, 0));
    devbuf_release(view_moving(m, DEVICE, DEVBUF_READ, 0));

    put(device, 1, 9);
    assert_dirty(m, false, true);
    devbuf_release(view_moving(m, DEVICE, DEVBUF_READ, 0));
    assert_numbers(host, 1, 2, 3, 4);
    DEVBUF_AUTO devbuf_t *back = view_moving(m, HOST, DEVBUF_READ, 16);
    assert_false(devbuf_is_writable(back));
    assert_numbers(host, 1, 9, 3, 4);
    assert_dirty(m, false, false);
    devbuf_mirror_release(m);
    assert_numbers(back, 1, 9, 3, 4);
    assert_numbers(device, 1, 9, 3, 4);
}

TEST(a_write_through_any_handle_makes_its_side_dirty) {
    DEVBUF_AUTO devbuf_t *host = host_numbers();
    DEVBUF_AUTO devbuf_t *older = bitcast_of(host, DEVBUF_U32);
    devbuf_mirror_t *m = clean_mirror_of(host);
    DEVBUF_AUTO devbuf_t *newer = slice_of(host, 3, 1);
    devbuf_t *const handles[] = {host, older, newer};
    for (size_t i = 0; i < COUNT_OF(handles); i++) {
        put(handles[i], 0, 7 + (int)i);
        assert_dirty(m, true, false);
        devbuf_release(view_moving(m, DEVICE, DEVBUF_READ, 16));
    }
    DEVBUF_AUTO devbuf_t *device = view_moving(m, DEVICE, DEVBUF_READ, 0);
    assert_numbers(device, 8, 2, 3, 9);
    devbuf_mirror_release(m);
}

TEST(a_write_elsewhere_in_the_buffer_leaves_a_mirror_clean) {
    DEVBUF_AUTO devbuf_t *whole = host_numbers();
    DEVBUF_AUTO devbuf_t *even = NULL;
    assert_ok(devbuf_slice_axis(whole, 0, 0, 2, 2, &even));
    DEVBUF_AUTO devbuf_t *last = slice_of(whole, 3, 1);
    devbuf_mirror_t *of_even = clean_mirror_of(even), *of_last = clean_mirror_of(last);
    put(whole, 1, 9);
    assert_dirty(of_even, false, false);
    assert_dirty(of_last, false, false);
    devbuf_unmap(last, map_of(last, DEVBUF_WRITE));
    assert_dirty(of_even, false, false);
    assert_dirty(of_last, true, false);
    devbuf_mirror_release(of_last);
    put(whole, 2, 8);
    DEVBUF_AUTO devbuf_t *device = view_moving(of_even, DEVICE, DEVBUF_READ, 8);
    assert_numbers(device, 1, 8);
    devbuf_mirror_release(of_even);
}

TEST(a_side_is_dirty_for_as_long_as_it_is_mapped_for_write) {
    DEVBUF_AUTO devbuf_t *host = host_numbers();
    devbuf_mirror_t *m = clean_mirror_of(host);
    devbuf_unmap(host, map_of(host, DEVBUF_READ));
    assert_dirty(m, false, false);
    int32_t *data = map_of(host, DEVBUF_READ_WRITE);
    devbuf_release(view_moving(m, DEVICE, DEVBUF_READ, 16));
    assert_dirty(m, true, false);
    data[0] = 5;
    devbuf_unmap(host, data);
    DEVBUF_AUTO devbuf_t *device = view_moving(m, DEVICE, DEVBUF_READ, 16);
    assert_numbers(device, 5, 2, 3, 4);
    assert_dirty(m, false, false);
    devbuf_mirror_release(m);
}

TEST(with_both_sides_dirty_a_view_is_busy_unless_it_discards) {
    DEVBUF_AUTO devbuf_t *host = host_numbers();
    devbuf_mirror_t *m = mirror_of(host);
    DEVBUF_AUTO devbuf_t *device = view_moving(m, DEVICE, OVERWRITE, 0);
    assert_ok(devbuf_fill(device, DEVBUF_SCALAR(6)));
    assert_dirty(m, false, true);
    put(host, 0, 9);
    devbuf_t *out = host;
    assert_fails(devbuf_mirror_view(m, HOST, DEVBUF_READ, &out), BUSY, "DEVBUF_DISCARD");
    assert_fails(devbuf_mirror_view(m, DEVICE, DEVBUF_WRITE, &out), BUSY, "DEVBUF_DISCARD");
    assert_null(out);
    assert_dirty(m, true, true);
    assert_numbers(device, 6, 6, 6, 6);

    devbuf_release(view_moving(m, HOST, OVERWRITE, 0));
    devbuf_release(view_moving(m, DEVICE, DEVBUF_READ, 16));
    assert_numbers(device, 9, 2, 3, 4);
    devbuf_mirror_release(m);
}

TEST(a_mirror_follows_its_buffer_through_a_copy_on_write) {
    DEVBUF_AUTO devbuf_t *host = host_numbers();
    devbuf_mirror_t *m = clean_mirror_of(host);
    DEVBUF_AUTO devbuf_t *lazy = cow_of(host);
    put(lazy, 0, 9);
    DEVBUF_AUTO devbuf_t *first = share_of(host);
    assert_ok(devbuf_make_mut(host));
    assert_dirty(m, false, false);

    DEVBUF_AUTO devbuf_t *second = share_of(host);
    assert_ok(devbuf_fill(host, DEVBUF_SCALAR(5)));
    DEVBUF_AUTO devbuf_t *device = view_moving(m, DEVICE, DEVBUF_WRITE, 16);
    DEVBUF_AUTO devbuf_t *third = share_of(host);
    put(device, 3, 6);
    devbuf_release(view_moving(m, HOST, DEVBUF_READ, 16));
    assert_dirty(m, false, false);
    assert_numbers(host, 5, 5, 5, 6);
    assert_numbers(second, 1, 2, 3, 4);
    assert_numbers(third, 5, 5, 5, 5);
    devbuf_mirror_release(m);
}

TEST(one_buffer_mirrored_twice_passes_changes_from_device_to_device) {
    DEVBUF_AUTO devbuf_t *host = host_numbers();
    devbuf_mirror_t *a = clean_mirror_of(host), *b = clean_mirror_of(host);
    release_now(&host);
    DEVBUF_AUTO devbuf_t *written = view_moving(a, DEVICE, DEVBUF_WRITE, 0);
    put(written, 2, 0);
    devbuf_release(view_moving(a, HOST, DEVBUF_READ, 16));
    DEVBUF_AUTO devbuf_t *seen = view_moving(b, DEVICE, DEVBUF_READ, 16);
    assert_numbers(seen, 1, 2, 0, 4);
    devbuf_mirror_release(a);
    devbuf_mirror_release(b);
}

TEST(a_mirror_keeps_the_order_and_the_origin_and_takes_pinned_memory) {
    DEVBUF_AUTO devbuf_t *columns = NULL;
    DEVBUF_AUTO devbuf_t *host = NULL;
    assert_ok(devbuf_new_nd(
        test_device(), DEVBUF_I32, DEVBUF_DIMS(2, 3),
        DEVBUF_OPTIONS(.memory = DEVBUF_MEMORY_PINNED, .order = DEVBUF_COL_MAJOR), &columns));
    assert_ok(devbuf_write(columns, DEVBUF_I32, (const int32_t[]){1, 2, 3, 4, 5, 6}, 6));
    assert_ok(devbuf_translate(columns, DEVBUF_DIMS(10, -20), &host));
    devbuf_mirror_t *m = mirror_of(host);
    DEVBUF_AUTO devbuf_t *device = view_moving(m, DEVICE, DEVBUF_READ, 24);
    assert_true(devbuf_is_contiguous(device, DEVBUF_COL_MAJOR));
    assert_int_equal(devbuf_origin(device)[1], -20);
    assert_numbers(device, 1, 2, 3, 4, 5, 6);
    devbuf_mirror_release(m);
}

TEST(an_empty_mirror_is_never_dirty) {
    DEVBUF_AUTO devbuf_t *host = new_buffer(devbuf_host(), DEVBUF_F32, 0);
    devbuf_mirror_t *m = mirror_of(host);
    assert_dirty(m, false, false);
    DEVBUF_AUTO devbuf_t *device = view_moving(m, DEVICE, DEVBUF_WRITE, 0);
    assert_int_equal(devbuf_len(device), 0);
    devbuf_mirror_release(m);
}

static bool read_device_side(void *m, size_t thread) {
    DEVBUF_AUTO devbuf_t *view = NULL;
    devbuf_scalar_t value;
    return devbuf_mirror_view(m, DEVICE, DEVBUF_READ, &view) == DEVBUF_OK &&
           devbuf_get(view, DEVBUF_DIMS((int64_t)thread), &value) == DEVBUF_OK &&
           value.value.i32 == (int32_t)thread + 1;
}

TEST(threads_that_ask_for_a_stale_side_together_copy_it_once) {
    DEVBUF_AUTO devbuf_t *host = host_numbers();
    devbuf_mirror_t *m = mirror_of(host);
    const uint64_t before = stats_of(test_device()).uploaded_bytes;
    run_threads(4, read_device_side, m);
    assert_int_equal(stats_of(test_device()).uploaded_bytes - before, testing_host() ? 0 : 16);
    devbuf_mirror_release(m);
}

TEST(bad_arguments_are_refused_and_change_nothing) {
    DEVBUF_AUTO devbuf_t *host = host_numbers();
    DEVBUF_AUTO devbuf_t *constant = view_of(host, DEVBUF_READ);
    devbuf_mirror_t *m = NULL;
    devbuf_t *out = NULL;
    assert_fails(devbuf_mirror_new(NULL, test_device(), &m), INVALID_ARGUMENT, "host");
    assert_fails(devbuf_mirror_new(host, NULL, &m), INVALID_ARGUMENT, "device");
    assert_fails(devbuf_mirror_view(NULL, HOST, DEVBUF_READ, &out), INVALID_ARGUMENT, "NULL");
    if (!testing_host()) {
        DEVBUF_AUTO devbuf_t *far = BUFFER_OF(DEVBUF_I32, 1);
        assert_fails(devbuf_mirror_new(far, test_device(), &m), DEVICE_MISMATCH,
                     "devbuf_to_device");
    }
    assert_false(devbuf_mirror_is_dirty(NULL, HOST));
    devbuf_mirror_release(NULL);

    m = mirror_of(constant);
    assert_fails(devbuf_mirror_view(m, (devbuf_side_t)2, DEVBUF_READ, &out), INVALID_ARGUMENT, "2");
    assert_fails(devbuf_mirror_view(m, DEVICE, DEVBUF_READ | DEVBUF_DISCARD, &out),
                 INVALID_ARGUMENT, "DEVBUF_WRITE");
    assert_fails(devbuf_mirror_view(m, DEVICE, OVERWRITE, &out), READ_ONLY, "read-only");
    assert_false(devbuf_mirror_is_dirty(m, (devbuf_side_t)2));
    assert_dirty(m, true, false);
    devbuf_mirror_release(m);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_stale_side_is_copied_once_and_a_clean_one_never),
        cmocka_unit_test(a_write_through_any_handle_makes_its_side_dirty),
        cmocka_unit_test(a_write_elsewhere_in_the_buffer_leaves_a_mirror_clean),
        cmocka_unit_test(a_side_is_dirty_for_as_long_as_it_is_mapped_for_write),
        cmocka_unit_test(with_both_sides_dirty_a_view_is_busy_unless_it_discards),
        cmocka_unit_test(a_mirror_follows_its_buffer_through_a_copy_on_write),
        cmocka_unit_test(one_buffer_mirrored_twice_passes_changes_from_device_to_device),
        cmocka_unit_test(a_mirror_keeps_the_order_and_the_origin_and_takes_pinned_memory),
        cmocka_unit_test(an_empty_mirror_is_never_dirty),
        cmocka_unit_test(threads_that_ask_for_a_stale_side_together_copy_it_once),
        cmocka_unit_test(bad_arguments_are_refused_and_change_nothing),
    };
    return RUN_DEVICE_TESTS(tests);
}
