/* Handles, owners and blocks: a test for each rule of docs/ownership.md. */
#include "support/support.h"

#include <stdatomic.h>

static uint64_t live_allocations(void) {
    return stats_of(test_device()).live_allocations;
}

/* 1, 2, 3, 4 in memory that can be mapped on every backend, so that a copy shows in the address. */
static devbuf_t *mappable_counting(void) {
    devbuf_t *b = new_in_memory(test_device(), DEVBUF_MEMORY_PINNED, DEVBUF_I32, 4);
    assert_ok(devbuf_write(b, DEVBUF_I32, (const int32_t[]){1, 2, 3, 4}, 4));
    return b;
}

typedef devbuf_t *sharer_t(const devbuf_t *src);
static sharer_t *const sharers[] = {share_of, cow_of};
#define FOR_SHARE_AND_COW(i) for (size_t i = 0; (i) < COUNT_OF(sharers); (i)++)

/* ---- Lifetimes ---- */

TEST(a_view_outlives_its_source) {
    const uint64_t before = live_allocations();
    DEVBUF_AUTO devbuf_t *b = BUFFER_OF(DEVBUF_I32, 1, 2, 3, 4);
    DEVBUF_AUTO devbuf_t *view = slice_of(b, 1, 2);
    release_now(&b);
    DEVBUF_AUTO devbuf_t *successor = BUFFER_OF(DEVBUF_I32, 0, 0, 0, 0);
    assert_numbers(view, 2, 3);
    release_now(&view);
    assert_int_equal(live_allocations(), before + 1);
}

TEST(a_buffer_outlives_the_release_of_its_device) {
    devbuf_device_t *device = open_test_device(0);
    DEVBUF_AUTO devbuf_t *b = new_buffer(device, DEVBUF_I32, 2);
    devbuf_device_release(device);
    assert_ok(devbuf_fill(b, DEVBUF_SCALAR(5)));
    assert_numbers(b, 5, 5);
    assert_ok(devbuf_fill(b, DEVBUF_SCALAR(6))); /* still queued when the device goes */
}

TEST(adopted_memory_is_released_once_after_its_last_owner) {
    int32_t data[] = {1, 2, 3};
    int releases = 0;
    DEVBUF_AUTO devbuf_t *b = NULL;
    assert_ok(devbuf_adopt(DEVBUF_I32, data, 3, DEVBUF_READ_WRITE, count_release, &releases, &b));
    DEVBUF_AUTO devbuf_t *view = slice_of(b, 1, 1);
    DEVBUF_AUTO devbuf_t *shared = share_of(b);
    assert_int_equal(address_of(shared), (uintptr_t)data);
    release_now(&b);
    release_now(&view);
    assert_int_equal(releases, 0);
    release_now(&shared);
    assert_int_equal(releases, 1);
}

TEST(empty_foreign_memory_is_released_too) {
    int releases = 0;
    DEVBUF_AUTO devbuf_t *b = NULL;
    assert_ok(devbuf_adopt(DEVBUF_U8, NULL, 0, DEVBUF_READ, count_release, &releases, &b));
    release_now(&b);
    assert_int_equal(releases, 1);
}

/* ---- Views and owners ---- */

TEST(a_write_shows_through_every_view) {
    DEVBUF_AUTO devbuf_t *b = BUFFER_OF(DEVBUF_I32, 1, 2, 3, 4);
    DEVBUF_AUTO devbuf_t *tail = slice_of(b, 2, 2);
    DEVBUF_AUTO devbuf_t *reader = view_of(b, DEVBUF_READ);
    DEVBUF_AUTO devbuf_t *halves = bitcast_of(tail, DEVBUF_U16);
    put(tail, 0, 30);
    put(b, 3, 40);
    assert_numbers(reader, 1, 2, 30, 40);
    assert_numbers(halves, 30, 0, 40, 0);
    assert_int_equal(devbuf_share_count(b), 1);
}

TEST(an_owner_moves_to_its_copy_with_all_its_views) {
    FOR_SHARE_AND_COW(i) {
        DEVBUF_AUTO devbuf_t *b = BUFFER_OF(DEVBUF_I32, 1, 2, 3, 4);
        DEVBUF_AUTO devbuf_t *tail = slice_of(b, 2, 2);
        DEVBUF_AUTO devbuf_t *other = sharers[i](b);
        DEVBUF_AUTO devbuf_t *other_tail = slice_of(other, 2, 2);
        assert_false(devbuf_may_alias(b, other));
        put(tail, 0, 30);
        assert_numbers(b, 1, 2, 30, 4);
        assert_numbers(other, 1, 2, 3, 4);
        assert_numbers(other_tail, 3, 4);
        assert_int_equal(devbuf_share_count(b), 1);
        assert_int_equal(devbuf_share_count(other), 1);
    }
}

TEST(a_shared_handle_is_read_only_until_it_is_made_mutable) {
    DEVBUF_AUTO devbuf_t *b = BUFFER_OF(DEVBUF_I32, 1, 2);
    DEVBUF_AUTO devbuf_t *shared = share_of(b);
    assert_false(devbuf_is_writable(shared));
    assert_fails(devbuf_fill(shared, DEVBUF_SCALAR(0)), READ_ONLY, "devbuf_make_mut");
    assert_ok(devbuf_make_mut(shared));
    assert_int_equal(devbuf_share_count(b), 1);
    put(shared, 0, 9);
    assert_numbers(shared, 9, 2);
    assert_numbers(b, 1, 2);
}

TEST(the_last_owner_writes_in_place) {
    DEVBUF_AUTO devbuf_t *b = mappable_counting();
    const uintptr_t address = address_of(b);
    DEVBUF_AUTO devbuf_t *lazy = cow_of(b);
    release_now(&b);
    put(lazy, 0, 9);
    assert_int_equal(address_of(lazy), address);
}

TEST(an_operation_may_read_the_owner_that_it_parts_from) {
    DEVBUF_AUTO devbuf_t *x = BUFFER_OF(DEVBUF_F32, 1, 2, 3);
    DEVBUF_AUTO devbuf_t *y = cow_of(x);
    assert_ok(devbuf_axpy(y, DEVBUF_SCALAR(2), x));
    assert_numbers(y, 3, 6, 9);
    DEVBUF_AUTO devbuf_t *kept = share_of(x);
    assert_ok(devbuf_axpy(x, DEVBUF_SCALAR(1), x));
    assert_numbers(x, 2, 4, 6);
    assert_numbers(kept, 1, 2, 3);

    /* Here the whole destination is overwritten, but its old contents are also the source. */
    DEVBUF_AUTO devbuf_t *also_kept = share_of(y);
    DEVBUF_AUTO devbuf_t *as_integers = bitcast_of(y, DEVBUF_I32);
    assert_ok(devbuf_cast_into(as_integers, y));
    assert_numbers(as_integers, 3, 6, 9);
    assert_numbers(also_kept, 3, 6, 9);
}

/* ---- When sharing copies ---- */

TEST(sharing_all_of_a_buffer_copies_nothing) {
    DEVBUF_AUTO devbuf_t *b = BUFFER_OF(DEVBUF_I32, 1, 2, 3, 4);
    DEVBUF_AUTO devbuf_t *bytes = bitcast_of(b, DEVBUF_U8);
    DEVBUF_AUTO devbuf_t *columns = NULL;
    assert_ok(devbuf_new_nd(test_device(), DEVBUF_U8, DEVBUF_DIMS(2, 3),
                            DEVBUF_OPTIONS(.order = DEVBUF_COL_MAJOR), &columns));
    const uint64_t before = live_allocations();
    FOR_SHARE_AND_COW(i) {
        DEVBUF_AUTO devbuf_t *of_buffer = sharers[i](b);
        DEVBUF_AUTO devbuf_t *of_bytes = sharers[i](bytes);
        DEVBUF_AUTO devbuf_t *of_columns = sharers[i](columns);
        assert_int_equal(live_allocations(), before);
        assert_int_equal(devbuf_share_count(b), 3);
        assert_int_equal(devbuf_share_count(of_columns), 2);
        assert_int_equal(devbuf_is_writable(of_buffer), sharers[i] == cow_of);
    }
    assert_int_equal(devbuf_share_count(b), 1);
}

TEST(sharing_part_of_a_shared_buffer_copies_nothing) {
    DEVBUF_AUTO devbuf_t *b = mappable_counting();
    DEVBUF_AUTO devbuf_t *shared = share_of(b);
    DEVBUF_AUTO devbuf_t *part = slice_of(shared, 1, 2);
    FOR_SHARE_AND_COW(i) {
        DEVBUF_AUTO devbuf_t *other = sharers[i](part);
        assert_int_equal(address_of(other), address_of(b) + sizeof(int32_t));
        assert_int_equal(devbuf_share_count(b), 3);
        assert_numbers(other, 2, 3);
    }
}

TEST(sharing_part_of_a_writable_buffer_copies_now) {
    DEVBUF_AUTO devbuf_t *b = BUFFER_OF(DEVBUF_I32, 1, 2, 3, 4);
    DEVBUF_AUTO devbuf_t *part = slice_of(b, 1, 2);
    DEVBUF_AUTO devbuf_t *read_only_part = view_of(part, DEVBUF_READ);
    FOR_SHARE_AND_COW(i) {
        DEVBUF_AUTO devbuf_t *other = sharers[i](part);
        DEVBUF_AUTO devbuf_t *another = sharers[i](read_only_part);
        assert_int_equal(devbuf_share_count(b), 1);
        assert_numbers(other, 2, 3);
        assert_numbers(another, 2, 3);
    }
}

TEST(of_borrowed_read_only_memory_share_copies_now_and_cow_later) {
    static const int32_t data[] = {1, 2, 3};
    DEVBUF_AUTO devbuf_t *b = NULL;
    assert_ok(devbuf_wrap_const(DEVBUF_I32, data, 3, &b));
    DEVBUF_AUTO devbuf_t *shared = share_of(b);
    assert_int_not_equal(address_of(shared), (uintptr_t)data);
    DEVBUF_AUTO devbuf_t *lazy = cow_of(b);
    assert_int_equal(address_of(lazy), (uintptr_t)data);

    /* It is still borrowed when it is reached through the cow, and even by its only owner. */
    DEVBUF_AUTO devbuf_t *shared_again = share_of(lazy);
    assert_int_not_equal(address_of(shared_again), (uintptr_t)data);
    release_now(&b);
    put(lazy, 0, 9);
    assert_numbers(lazy, 9, 2, 3);
    assert_numbers(shared, 1, 2, 3);
}

TEST(a_borrow_lasts_as_long_as_an_unwritten_cow_of_it) {
    int32_t data[] = {1, 2, 3};
    int releases = 0;
    DEVBUF_AUTO devbuf_t *b = NULL;
    assert_ok(devbuf_wrap_strided(DEVBUF_I32, data, DEVBUF_DIMS(3), (const int64_t[]){1},
                                  DEVBUF_READ, count_release, &releases, &b));
    DEVBUF_AUTO devbuf_t *lazy = cow_of(b);
    release_now(&b);
    assert_int_equal(releases, 0);
    put(lazy, 0, 9);
    assert_int_equal(releases, 1);
    assert_int_equal(data[0], 1);
}

TEST(sharing_borrowed_writable_memory_copies_now) {
    FOR_SHARE_AND_COW(i) {
        int32_t data[] = {1, 2, 3};
        DEVBUF_AUTO devbuf_t *b = NULL;
        assert_ok(devbuf_wrap(DEVBUF_I32, data, 3, &b));
        DEVBUF_AUTO devbuf_t *reader = view_of(b, DEVBUF_READ);
        DEVBUF_AUTO devbuf_t *other = sharers[i](reader);
        data[0] = 9;
        put(b, 1, 8);
        assert_int_equal(data[1], 8);
        assert_numbers(other, 1, 2, 3);
    }
}

TEST(sharing_copies_now_while_any_view_is_mapped_for_write) {
    FOR_SHARE_AND_COW(i) {
        DEVBUF_AUTO devbuf_t *b = mappable_counting();
        DEVBUF_AUTO devbuf_t *tail = slice_of(b, 3, 1);
        map_of(tail, DEVBUF_READ_WRITE);
        DEVBUF_AUTO devbuf_t *eager = sharers[i](b);
        assert_int_equal(devbuf_share_count(b), 1);
        *(int32_t *)map_of(tail, DEVBUF_READ_WRITE) = 9;
        assert_numbers(eager, 1, 2, 3, 4);

        release_now(&tail); /* which ends both mappings */
        DEVBUF_AUTO devbuf_t *lazy = sharers[i](b);
        assert_int_equal(devbuf_share_count(b), 2);
        assert_numbers(lazy, 1, 2, 3, 9);
    }
}

TEST(a_deferred_copy_covers_only_what_its_owner_reaches_and_keeps_alignment_and_kind) {
    random_t random = random_seeded(1);
    CANVAS canvas = canvas_new(test_device(), DEVBUF_MEMORY_PINNED, MIB(1), &random);
    DEVBUF_AUTO devbuf_t *shared = share_of(canvas.bytes);
    DEVBUF_AUTO devbuf_t *part = slice_of(shared, 5003, 29);
    DEVBUF_AUTO devbuf_t *lazy = cow_of(part);
    DEVBUF_AUTO devbuf_t *aligned_bytes = slice_of(lazy, 5, 16);
    DEVBUF_AUTO devbuf_t *wide = bitcast_of(aligned_bytes, DEVBUF_C128);

    const uint64_t used = stats_of(test_device()).used_bytes;
    put(lazy, 0, canvas.expected[5003]);
    assert_in_range(stats_of(test_device()).used_bytes - used, 29, 4096);
    assert_int_equal(address_of(wide) % 16, 0);
    assert_int_equal(devbuf_memory(lazy), devbuf_memory(canvas.bytes));
    assert_holds(lazy, canvas.expected + 5003);
    assert_holds(wide, canvas.expected + 5008);
    assert_canvas(&canvas);
}

/* ---- Make-mut and move ---- */

TEST(make_mut_of_a_writable_handle_unshares_it_and_keeps_its_views) {
    DEVBUF_AUTO devbuf_t *b = BUFFER_OF(DEVBUF_I32, 1, 2);
    DEVBUF_AUTO devbuf_t *view = slice_of(b, 0, 1);
    DEVBUF_AUTO devbuf_t *shared = share_of(b);
    assert_ok(devbuf_make_mut(b));
    assert_int_equal(devbuf_share_count(shared), 1);
    put(b, 0, 9);
    assert_numbers(view, 9);
    assert_numbers(shared, 1, 2);
}

TEST(make_mut_of_a_read_only_handle_parts_it_from_its_views) {
    DEVBUF_AUTO devbuf_t *b = BUFFER_OF(DEVBUF_I32, 1, 2);
    DEVBUF_AUTO devbuf_t *reader = view_of(b, DEVBUF_READ);
    assert_ok(devbuf_make_mut(reader));
    put(reader, 0, 9);
    put(b, 1, 8);
    assert_numbers(reader, 9, 2);
    assert_numbers(b, 1, 8);

    DEVBUF_AUTO devbuf_t *shared = share_of(b);
    DEVBUF_AUTO devbuf_t *shared_view = slice_of(shared, 0, 1);
    release_now(&b);
    assert_ok(devbuf_make_mut(shared));
    put(shared, 0, 7);
    assert_false(devbuf_is_writable(shared_view));
    assert_numbers(shared_view, 1);
}

TEST(make_mut_reuses_bytes_that_nothing_else_refers_to) {
    DEVBUF_AUTO devbuf_t *b = mappable_counting();
    const uintptr_t address = address_of(b);
    DEVBUF_AUTO devbuf_t *shared = share_of(b);
    release_now(&b);
    assert_ok(devbuf_make_mut(shared));
    assert_true(devbuf_is_writable(shared));
    assert_int_equal(address_of(shared), address);
}

TEST(make_mut_never_reuses_borrowed_or_read_only_memory) {
    int32_t data[] = {1, 2};
    devbuf_t *handles[3] = {NULL};
    assert_ok(devbuf_wrap_const(DEVBUF_I32, data, 2, &handles[0]));
    assert_ok(devbuf_adopt(DEVBUF_I32, data, 2, DEVBUF_READ, NULL, NULL, &handles[1]));
    DEVBUF_AUTO devbuf_t *writable = NULL;
    assert_ok(devbuf_wrap(DEVBUF_I32, data, 2, &writable));
    handles[2] = view_of(writable, DEVBUF_READ);
    release_now(&writable);
    for (size_t i = 0; i < COUNT_OF(handles); i++) {
        assert_ok(devbuf_make_mut(handles[i]));
        put(handles[i], 0, 9);
        assert_numbers(handles[i], 9, 2);
        assert_int_equal(data[0], 1);
        devbuf_release(handles[i]);
    }
}

TEST(a_move_parts_the_handle_from_its_views_only_if_it_changes_something) {
    DEVBUF_AUTO devbuf_t *b = BUFFER_OF(DEVBUF_I32, 1, 2);
    DEVBUF_AUTO devbuf_t *view = slice_of(b, 0, 2);
    assert_ok(devbuf_move(b, test_device(), DEVBUF_I32));
    put(b, 0, 9);
    assert_numbers(view, 9, 2);
    assert_ok(devbuf_move(b, test_device(), DEVBUF_U32)); /* though no bit changes */
    put(b, 1, 8);
    assert_numbers(b, 9, 8);
    assert_numbers(view, 9, 2);
}

TEST(a_mapped_handle_is_busy_until_its_last_mapping_ends) {
    DEVBUF_AUTO devbuf_t *b = mappable_counting();
    DEVBUF_AUTO devbuf_t *shared = share_of(b);
    const void *outer = map_of(shared, DEVBUF_READ), *inner = map_of(shared, DEVBUF_READ);
    assert_ptr_equal(inner, outer);
    devbuf_unmap(shared, inner);
    assert_fails(devbuf_make_mut(shared), BUSY, "mapped");
    assert_fails(devbuf_move(shared, test_device(), DEVBUF_U32), BUSY, "mapped");
    assert_ok(devbuf_move(shared, test_device(), DEVBUF_I32));
    assert_false(devbuf_is_writable(shared));
    devbuf_unmap(shared, outer);
    assert_ok(devbuf_make_mut(shared));
}

/* ---- Mappings ---- */

TEST(mapping_for_read_never_copies_and_for_write_unshares) {
    DEVBUF_AUTO devbuf_t *b = mappable_counting();
    DEVBUF_AUTO devbuf_t *lazy = cow_of(b);
    assert_int_equal(address_of(lazy), address_of(b));
    assert_int_equal(devbuf_share_count(b), 2);
    int32_t *data = map_of(lazy, DEVBUF_WRITE);
    data[1] = 9;
    devbuf_unmap(lazy, data);
    assert_numbers(lazy, 1, 9, 3, 4);
    assert_numbers(b, 1, 2, 3, 4);
}

TEST(discarding_part_of_a_shared_owner_keeps_the_rest) {
    DEVBUF_AUTO devbuf_t *b = mappable_counting();
    DEVBUF_AUTO devbuf_t *shared = share_of(b);
    DEVBUF_AUTO devbuf_t *part = slice_of(b, 1, 1);
    int32_t *data = map_of(part, DEVBUF_WRITE | DEVBUF_DISCARD);
    *data = 9;
    devbuf_unmap(part, data);
    assert_numbers(b, 1, 9, 3, 4);
    assert_numbers(shared, 1, 2, 3, 4);
}

TEST(a_mapping_stays_good_when_its_owner_moves_whatever_the_other_owner_does) {
    DEVBUF_AUTO devbuf_t *b = mappable_counting();
    DEVBUF_AUTO devbuf_t *head = slice_of(b, 0, 2);
    DEVBUF_AUTO devbuf_t *tail = slice_of(b, 2, 2);
    DEVBUF_AUTO devbuf_t *lazy = cow_of(b);
    const int32_t *data = map_of(head, DEVBUF_READ);
    put(tail, 0, 9);
    put(lazy, 0, 7);
    assert_numbers(lazy, 7, 2, 3, 4);
    assert_int_equal(data[0], 1);

    release_now(&lazy);
    DEVBUF_AUTO devbuf_t *successor = mappable_counting();
    assert_ok(devbuf_fill(successor, DEVBUF_SCALAR(0)));
    assert_ok(devbuf_device_sync(test_device()));
    assert_int_equal(data[0], 1);
    devbuf_unmap(head, data);
}

enum { WRITERS = 2, ROW_LEN = 4096 };

typedef struct {
    devbuf_t *whole;
    int rounds;
    atomic_int finished;
} tally_t;

static bool add_or_share(void *context, size_t thread) {
    tally_t *tally = context;
    bool right = true;
    for (bool is_cow = false; thread == WRITERS; is_cow = !is_cow) {
        DEVBUF_AUTO devbuf_t *snapshot = NULL;
        right = (is_cow ? devbuf_cow : devbuf_share)(tally->whole, &snapshot) == DEVBUF_OK;
        if (!right || atomic_load(&tally->finished) == WRITERS)
            return right;
    }
    DEVBUF_AUTO devbuf_t *row = NULL;
    right = devbuf_slice(tally->whole, thread * ROW_LEN, ROW_LEN, &row) == DEVBUF_OK;
    for (int round = 0; right && round < tally->rounds; round++)
        right = devbuf_binary_scalar_into(row, DEVBUF_OP_ADD, row, DEVBUF_SCALAR(1)) == DEVBUF_OK;
    atomic_fetch_add(&tally->finished, 1);
    return right;
}

/* A snapshot may be torn, which is a race, so the name keeps this from ThreadSanitizer. */
TEST(no_write_is_lost_to_a_share_that_runs_beside_it) {
    DEVBUF_AUTO devbuf_t *whole = NULL;
    assert_ok(devbuf_zeros(test_device(), DEVBUF_I32, WRITERS * ROW_LEN, &whole));
    tally_t tally = {whole, testing_host() ? 200000 : 1000, 0};
    run_threads(WRITERS + 1, add_or_share, &tally);
    int32_t *expected = scratch(devbuf_bytes(whole));
    for (size_t i = 0; i < devbuf_len(whole); i++)
        expected[i] = tally.rounds;
    assert_holds(whole, expected);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_write_is_lost_to_a_share_that_runs_beside_it),
        cmocka_unit_test(a_view_outlives_its_source),
        cmocka_unit_test(a_buffer_outlives_the_release_of_its_device),
        cmocka_unit_test(adopted_memory_is_released_once_after_its_last_owner),
        cmocka_unit_test(empty_foreign_memory_is_released_too),
        cmocka_unit_test(a_write_shows_through_every_view),
        cmocka_unit_test(an_owner_moves_to_its_copy_with_all_its_views),
        cmocka_unit_test(a_shared_handle_is_read_only_until_it_is_made_mutable),
        cmocka_unit_test(the_last_owner_writes_in_place),
        cmocka_unit_test(an_operation_may_read_the_owner_that_it_parts_from),
        cmocka_unit_test(sharing_all_of_a_buffer_copies_nothing),
        cmocka_unit_test(sharing_part_of_a_shared_buffer_copies_nothing),
        cmocka_unit_test(sharing_part_of_a_writable_buffer_copies_now),
        cmocka_unit_test(of_borrowed_read_only_memory_share_copies_now_and_cow_later),
        cmocka_unit_test(a_borrow_lasts_as_long_as_an_unwritten_cow_of_it),
        cmocka_unit_test(sharing_borrowed_writable_memory_copies_now),
        cmocka_unit_test(sharing_copies_now_while_any_view_is_mapped_for_write),
        cmocka_unit_test(
            a_deferred_copy_covers_only_what_its_owner_reaches_and_keeps_alignment_and_kind),
        cmocka_unit_test(make_mut_of_a_writable_handle_unshares_it_and_keeps_its_views),
        cmocka_unit_test(make_mut_of_a_read_only_handle_parts_it_from_its_views),
        cmocka_unit_test(make_mut_reuses_bytes_that_nothing_else_refers_to),
        cmocka_unit_test(make_mut_never_reuses_borrowed_or_read_only_memory),
        cmocka_unit_test(a_move_parts_the_handle_from_its_views_only_if_it_changes_something),
        cmocka_unit_test(a_mapped_handle_is_busy_until_its_last_mapping_ends),
        cmocka_unit_test(mapping_for_read_never_copies_and_for_write_unshares),
        cmocka_unit_test(discarding_part_of_a_shared_owner_keeps_the_rest),
        cmocka_unit_test(a_mapping_stays_good_when_its_owner_moves_whatever_the_other_owner_does),
    };
    return RUN_DEVICE_TESTS(tests);
}
