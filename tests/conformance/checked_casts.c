/* The cast that refuses to wrap or saturate. */
#include "support/layouts.h"
#include "support/support.h"

#include <math.h>

typedef struct {
    long double low, high;
} limits_t;

static limits_t limits_of(devbuf_type_t integer) {
    uint64_t ends[2];
    set_number(integer, ends, 0, -INFINITY);
    set_number(integer, ends, 1, INFINITY);
    return (limits_t){number_at(integer, ends, 0), number_at(integer, ends, 1)};
}

/* Whether the one element of `value` is accepted, and then converted as by a plain cast. */
static bool is_accepted(devbuf_type_t to, devbuf_type_t from, const void *value) {
    DEVBUF_AUTO devbuf_t *src = buffer_from(test_device(), from, value, 1), *result = NULL;
    const devbuf_status_t status = devbuf_cast_checked(src, to, &result);
    if (status == DEVBUF_ERR_NOT_REPRESENTABLE)
        return false;
    assert_ok(status);
    uint64_t expected;
    reference_cast(to, &expected, from, value, 1);
    assert_holds(result, &expected);
    return true;
}

/* Tries the source's values on either side of the one nearest to `number`. */
static void check_around(devbuf_type_t to, devbuf_type_t from, long double number) {
    const limits_t limits = limits_of(to);
    uint64_t nearest = 0;
    set_number(from, &nearest, 0, number);
    for (uint64_t bits = nearest - 1; bits != nearest + 2; bits++) {
        const long double value = number_at(from, &bits, 0);
        if (is_accepted(to, from, &bits) != (value >= limits.low && value <= limits.high))
            fail_at(HERE, "%s %.21Lg to %s got the wrong verdict", devbuf_type_name(from), value,
                    devbuf_type_name(to));
    }
}

TEST(the_limits_of_every_integer_type_are_exact) {
    FOR_REAL_TYPES(from) FOR_SCALAR_TYPES(to) {
        if (!is_integer(to) || !is_in_sample(from + 2 * to, 7))
            continue;
        const long double numbers[] = {limits_of(to).low, limits_of(to).high, -0.0L,
                                       INFINITY,          -INFINITY,          NAN};
        for (size_t i = 0; i < COUNT_OF(numbers); i++)
            check_around(to, from, numbers[i]);
    }
}

TEST(f32_fits_i32_up_to_its_last_value_below_the_limit) {
    const float accepted[] = {-2147483648.0f, 2147483520.0f, 0.5f, -0.5f};
    const float refused[] = {2147483648.0f, -2147483904.0f, INFINITY, NAN};
    for (size_t i = 0; i < COUNT_OF(accepted); i++) {
        assert_true(is_accepted(DEVBUF_I32, DEVBUF_F32, &accepted[i]));
        assert_false(is_accepted(DEVBUF_I32, DEVBUF_F32, &refused[i]));
    }
}

TEST(the_range_is_checked_before_the_fraction_is_dropped) {
    assert_true(is_accepted(DEVBUF_U8, DEVBUF_F32, &(float){254.5f}));
    assert_false(is_accepted(DEVBUF_U8, DEVBUF_F32, &(float){255.5f}));
    assert_false(is_accepted(DEVBUF_U8, DEVBUF_F32, &(float){-0.5f}));
}

TEST(only_the_real_part_and_only_integer_targets_are_checked) {
    assert_true(is_accepted(DEVBUF_I8, DEVBUF_C64, &(devbuf_c64_t){5, NAN}));
    assert_false(is_accepted(DEVBUF_I8, DEVBUF_C64, &(devbuf_c64_t){128, 0}));
    assert_true(is_accepted(DEVBUF_F16, DEVBUF_F32, &(float){1e30f}));
    assert_true(is_accepted(DEVBUF_BOOL, DEVBUF_F32, &(float){NAN}));
    assert_true(is_accepted(DEVBUF_I8, DEVBUF_BOOL, &(uint8_t){200}));
}

static void bad_elements(devbuf_device_t *device) {
    enum { ROWS = 300, COLUMNS = 500 };
    DEVBUF_AUTO devbuf_t *flat = NULL, *transposed = NULL, *reversed = NULL;
    assert_ok(devbuf_zeros(device, DEVBUF_F32, ROWS * COLUMNS, &flat));
    put(flat, 7 * COLUMNS + 499, 256);
    put(flat, 299 * COLUMNS + 3, -1);
    DEVBUF_AUTO devbuf_t *a = with_shape(view_of(flat, DEVBUF_READ), INTEGERS(ROWS, COLUMNS));
    assert_ok(devbuf_permute(a, INTEGERS(1, 0), &transposed));
    assert_ok(devbuf_reverse(a, INTEGERS(0, 1), &reversed));
    DEVBUF_AUTO devbuf_t *pairs = bitcast_of(flat, DEVBUF_C64);
    put(flat, 299 * COLUMNS + 4, 1000);
    devbuf_t *out = NULL;
    assert_fails(devbuf_cast_checked(a, DEVBUF_U8, &out), NOT_REPRESENTABLE, "[7, 499] is 256",
                 "u8 holds 0 to 255");
    assert_fails(devbuf_cast_checked(transposed, DEVBUF_U8, &out), NOT_REPRESENTABLE,
                 "[3, 299] is -1");
    assert_fails(devbuf_cast_checked(reversed, DEVBUF_U8, &out), NOT_REPRESENTABLE,
                 "[0, 495] is 1000");
    assert_fails(devbuf_cast_checked(pairs, DEVBUF_U8, &out), NOT_REPRESENTABLE,
                 "[74752] is (1000, 0)");
    assert_fails(devbuf_cast_checked(NULL, DEVBUF_U8, &out), INVALID_ARGUMENT, "src");
    assert_fails(devbuf_cast_checked(a, 99, &out), INVALID_ARGUMENT, "99");
    assert_null(out);
}

TEST(the_first_bad_element_in_row_major_order_is_named) {
    assert_fails_alike(bad_elements);
}

TEST(an_empty_buffer_has_nothing_to_refuse) {
    DEVBUF_AUTO devbuf_t *none = new_buffer(test_device(), DEVBUF_F32, 0), *result = NULL;
    assert_ok(devbuf_cast_checked(none, DEVBUF_U8, &result));
    assert_int_equal(devbuf_type(result), DEVBUF_U8);
    assert_int_equal(devbuf_len(result), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_limits_of_every_integer_type_are_exact),
        cmocka_unit_test(f32_fits_i32_up_to_its_last_value_below_the_limit),
        cmocka_unit_test(the_range_is_checked_before_the_fraction_is_dropped),
        cmocka_unit_test(only_the_real_part_and_only_integer_targets_are_checked),
        cmocka_unit_test(the_first_bad_element_in_row_major_order_is_named),
        cmocka_unit_test(an_empty_buffer_has_nothing_to_refuse),
    };
    return RUN_DEVICE_TESTS(tests);
}
