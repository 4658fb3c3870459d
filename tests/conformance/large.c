/* Buffers of more than 2^32 elements. These tests need 13 GiB on the device and 4 GiB on the host,
 * and run only with DEVBUF_TEST_LARGE=1. */
#include "support/support.h"

#define TWO_TO(power) (INT64_C(1) << (power))
#define LEN ((size_t)TWO_TO(32) + MIB(1) + 19)

/* On both sides of each boundary at which a narrower index would wrap. */
static const int64_t marks[] = {0,
                                TWO_TO(30) + 1,
                                TWO_TO(31) - 1,
                                TWO_TO(31) + 7,
                                TWO_TO(32) - 1,
                                TWO_TO(32) + 1,
                                (int64_t)LEN - 1};
enum { BACKGROUND = 200 };

static void require_room(void) {
    if (!is_switched_on("DEVBUF_TEST_LARGE") || info_of(test_device()).memory_bytes < MIB(13 << 10))
        skip();
}

static int64_t element(const devbuf_t *b, int64_t index) {
    devbuf_scalar_t value;
    assert_ok(devbuf_get(b, 1, &index, &value));
    assert_ok(devbuf_scalar_cast(&value, DEVBUF_I64, &value));
    return value.value.i64;
}

static devbuf_t *marked_bytes(void) {
    devbuf_t *b = NULL;
    assert_ok(devbuf_full(test_device(), DEVBUF_U8, LEN, DEVBUF_SCALAR(BACKGROUND), &b));
    for (size_t i = 0; i < COUNT_OF(marks); i++)
        put(b, marks[i], (int)i);
    return b;
}

static void assert_marked(const devbuf_t *b) {
    for (size_t i = 0; i < COUNT_OF(marks); i++) {
        assert_int_equal(element(b, marks[i]), i);
        assert_int_equal(element(b, marks[i] + (i == 0 ? 1 : -1)), BACKGROUND);
    }
}

TEST(fill_copy_and_cast_reach_every_part) {
    require_room();
    DEVBUF_AUTO devbuf_t *b = marked_bytes();
    assert_marked(b);
    DEVBUF_AUTO devbuf_t *other = NULL;
    assert_ok(devbuf_clone(b, &other));
    assert_marked(other);
    release_now(&other);
    assert_ok(devbuf_cast(b, DEVBUF_F16, &other));
    assert_marked(other);
    assert_ok(devbuf_fill(b, DEVBUF_SCALAR(99)));
    assert_ok(devbuf_cast_into(b, other));
    assert_marked(b);
}

TEST(a_transfer_carries_every_byte_both_ways_through_bounded_staging) {
    require_room();
    DEVBUF_AUTO devbuf_t *b = marked_bytes();
    DEVBUF_AUTO devbuf_t *host = NULL;
    assert_ok(devbuf_to_device(b, devbuf_host(), &host));
    const uint8_t *bytes = map_of(host, DEVBUF_READ);
    for (size_t i = 0; i + 1 < COUNT_OF(marks); i++) {
        const uint8_t *gap = bytes + marks[i] + 1;
        assert_int_equal(gap[0], BACKGROUND);
        assert_true(memcmp(gap, gap + 1, (size_t)(marks[i + 1] - marks[i] - 2)) == 0);
    }
    assert_marked(host);
    assert_ok(devbuf_fill(b, DEVBUF_SCALAR(99)));
    assert_ok(devbuf_copy(b, host));
    assert_marked(b);
    assert_in_range(stats_of(test_device()).staging_bytes, 0, MIB(256));
}

TEST(strides_and_offsets_may_pass_32_bits) {
    require_room();
    DEVBUF_AUTO devbuf_t *b = marked_bytes();
    DEVBUF_AUTO devbuf_t *ends = NULL;
    assert_ok(devbuf_slice_axis(b, 0, 0, 2, TWO_TO(32) + 1, &ends));
    assert_numbers(ends, 0, 5);
    assert_ok(devbuf_fill(ends, DEVBUF_SCALAR(9)));
    assert_int_equal(element(b, TWO_TO(32) + 1), 9);
    assert_int_equal(element(b, 1), BACKGROUND);

    DEVBUF_AUTO devbuf_t *backwards = NULL;
    DEVBUF_AUTO devbuf_t *reversed = NULL;
    assert_ok(devbuf_slice_axis(b, 0, (int64_t)LEN - 1, (int64_t)LEN, -1, &backwards));
    assert_ok(devbuf_clone(backwards, &reversed));
    for (size_t i = 0; i < COUNT_OF(marks); i++)
        assert_int_equal(element(reversed, (int64_t)LEN - 1 - marks[i]), element(b, marks[i]));
}

/* A kernel cannot reach that far, so the work is cut across the rows of the dense result. */
TEST(short_rows_may_come_from_gigabytes_apart) {
    require_room();
    DEVBUF_AUTO devbuf_t *b = marked_bytes();
    DEVBUF_AUTO devbuf_t *apart = NULL, *rows = NULL;
    const int64_t strides[] = {8, TWO_TO(31) - 1};
    assert_ok(devbuf_as_strided(b, 0, 2, (const int64_t[]){9, 2}, strides, &apart));
    assert_ok(devbuf_clone(apart, &rows));
    uint8_t expected[9][2];
    memset(expected, BACKGROUND, sizeof expected);
    expected[0][0] = 0;
    expected[0][1] = 2;
    expected[1][1] = 3;
    assert_holds(rows, expected);
}

/* As in the state of 32 qubits. No two axes merge. */
TEST(a_permutation_may_have_the_highest_rank) {
    enum { RANK = DEVBUF_MAX_RANK, REVERSED = 8 };
    require_room();
    int64_t shape[RANK], strides[RANK];
    for (int axis = 0; axis < RANK; axis++) {
        shape[axis] = 2;
        strides[axis] = TWO_TO(axis < RANK - REVERSED ? RANK - 1 - (axis ^ 1) : axis % REVERSED);
    }
    DEVBUF_AUTO devbuf_t *b = marked_bytes(), *view = NULL, *copy = NULL, *flat = NULL;
    assert_ok(devbuf_as_strided(b, 0, RANK, shape, strides, &view));
    assert_ok(devbuf_clone(view, &copy));
    assert_ok(devbuf_reshape(copy, DEVBUF_DIMS(-1), DEVBUF_ROW_MAJOR, &flat));
    assert_int_equal(element(flat, 1), BACKGROUND);
    assert_int_equal(element(flat, TWO_TO(31) + 128), 1);
    assert_int_equal(element(flat, TWO_TO(30) + 128 + 64 + 32), 3);
    assert_int_equal(element(flat, TWO_TO(32) - 1), 4);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(fill_copy_and_cast_reach_every_part),
        cmocka_unit_test(a_transfer_carries_every_byte_both_ways_through_bounded_staging),
        cmocka_unit_test(strides_and_offsets_may_pass_32_bits),
        cmocka_unit_test(short_rows_may_come_from_gigabytes_apart),
        cmocka_unit_test(a_permutation_may_have_the_highest_rank),
    };
    return RUN_DEVICE_TESTS(tests);
}
