/* The reductions' rules at their edges: no elements, very many, NaN, rounding and bad arguments. */
#include "support/files.h"
#include "support/layouts.h"
#include "support/support.h"

#include <math.h>

static devbuf_t *reduced(devbuf_reduce_op_t op, const devbuf_t *a, size_t count,
                         const int64_t *axes) {
    devbuf_t *result = NULL;
    assert_ok(devbuf_reduce(op, a, count, axes, &result));
    return result;
}

static double whole(devbuf_reduce_op_t op, const devbuf_t *a) {
    DEVBUF_AUTO devbuf_t *result = reduced(op, a, DEVBUF_ALL_AXES, NULL);
    assert_int_equal(devbuf_rank(result), 0);
    return (double)number_at(devbuf_type(result), elements_of(result), 0);
}

static devbuf_t *filled(const devbuf_scalar_t *value, size_t rank, const int64_t *shape) {
    devbuf_t *flat = NULL;
    assert_ok(devbuf_full(test_device(), value->type, count_elements(rank, shape), value, &flat));
    return with_shape(flat, rank, shape);
}

TEST(no_elements_give_the_neutral_value) {
    DEVBUF_AUTO devbuf_t *empty = filled(DEVBUF_SCALAR(1.0f), INTEGERS(2, 0));
    DEVBUF_AUTO devbuf_t *sums = reduced(DEVBUF_REDUCE_SUM, empty, INTEGERS(1));
    assert_numbers(sums, 0, 0);
    assert_true(whole(DEVBUF_REDUCE_PRODUCT, empty) == 1);
    assert_true(isnan(whole(DEVBUF_REDUCE_MEAN, empty)));
    assert_true(isnan(whole(DEVBUF_REDUCE_VARIANCE, empty)));
    assert_true(whole(DEVBUF_REDUCE_ALL, empty) == 1);
    assert_true(whole(DEVBUF_REDUCE_ANY, empty) == 0);
    DEVBUF_AUTO devbuf_t *none = reduced(DEVBUF_REDUCE_MAX, empty, INTEGERS(0));
    assert_int_equal(devbuf_len(none), 0);
}

TEST(nan_is_the_extreme_at_both_ends) {
    DEVBUF_AUTO devbuf_t *a = BUFFER_OF(DEVBUF_F32, 2, NAN, 7, -NAN);
    assert_true(isnan(whole(DEVBUF_REDUCE_MAX, a)));
    assert_true(isnan(whole(DEVBUF_REDUCE_MIN, a)));
    assert_true(whole(DEVBUF_REDUCE_ARGMAX, a) == 1);
    assert_true(whole(DEVBUF_REDUCE_ARGMIN, a) == 1);
    assert_true(isnan(whole(DEVBUF_REDUCE_SUM, a)));
    assert_true(isnan(whole(DEVBUF_REDUCE_VARIANCE, a)));
}

static bool keeps_special_values(void) {
    return info_of(test_device()).features & DEVBUF_FEATURE_FLOAT_CONTROLS;
}

/* `len` numbers: the first half one value and the rest another. */
static devbuf_t *halves(devbuf_type_t type, size_t len, double first, double second) {
    double *numbers = scratch(len * sizeof *numbers);
    for (size_t i = 0; i < len; i++)
        numbers[i] = i < len / 2 ? first : second;
    return buffer_of_numbers(test_device(), type, len, numbers);
}

TEST(the_negative_zero_is_the_lower) {
    FOR_ALL_TYPES(type) {
        for (size_t len = 2; len < 3000 && is_float(type) && is_in_sample(type, 3); len *= 37) {
            DEVBUF_AUTO devbuf_t *rising = halves(type, len, -0.0, 0);
            DEVBUF_AUTO devbuf_t *falling = halves(type, len, 0, -0.0);
            assert_false(signbit(whole(DEVBUF_REDUCE_MAX, rising)));
            assert_false(signbit(whole(DEVBUF_REDUCE_MAX, falling)));
            assert_true(signbit(whole(DEVBUF_REDUCE_MIN, rising)));
            assert_true(signbit(whole(DEVBUF_REDUCE_MIN, falling)));
        }
    }
}

static void check_products(devbuf_type_t type) {
    double counting[300];
    for (size_t i = 0; i < COUNT_OF(counting); i++)
        counting[i] = (double)i;
    for (size_t len = 61; len <= COUNT_OF(counting); len += 239) {
        DEVBUF_AUTO devbuf_t *a = buffer_of_numbers(test_device(), type, len, counting);
        assert_true(whole(DEVBUF_REDUCE_PRODUCT, a) == 0);
    }
    for (size_t len = 400; len <= 400000; len *= 1000) {
        DEVBUF_AUTO devbuf_t *cancelling = halves(type, len, 0x1p14, -0x1p-14);
        DEVBUF_AUTO devbuf_t *zeroed = halves(type, len, 0x1p14, 0);
        DEVBUF_AUTO devbuf_t *tiny = halves(type, len, 2, 0x1p-14);
        assert_true(whole(DEVBUF_REDUCE_PRODUCT, cancelling) == 1);
        assert_true(whole(DEVBUF_REDUCE_PRODUCT, zeroed) == 0);
        assert_true(whole(DEVBUF_REDUCE_PRODUCT, tiny) == 0);
        DEVBUF_AUTO devbuf_t *rows =
            with_shape(view_of(cancelling, DEVBUF_READ), INTEGERS((int64_t)len / 4, 4));
        DEVBUF_AUTO devbuf_t *columns = reduced(DEVBUF_REDUCE_PRODUCT, rows, INTEGERS(0));
        assert_numbers(columns, 1, 1, 1, 1);
    }
}

TEST(only_the_result_of_a_product_overflows_or_vanishes) {
    const devbuf_type_t types[] = {DEVBUF_F16, DEVBUF_F32, DEVBUF_F64};
    for (size_t i = 0; i < COUNT_OF(types); i++)
        if (devbuf_device_computes(test_device(), types[i]) && is_in_sample(i, 2))
            check_products(types[i]);
}

TEST(products_reach_both_ends_of_the_range) {
    static const struct {
        double factors[3], product;
    } cases[] = {
        {{0x1p100, 0x1.8p100, 0x1p-73}, 0x1.8p127}, {{0x1p-100, 0x1p-100, -0x1p74}, -0x1p-126},
        {{0x1p100, -0x1p100, 1}, -INFINITY},        {{0x1p-100, INFINITY, 0x1p-100}, INFINITY},
        {{0x1p100, -0.0, 0x1p100}, -0.0},           {{0x1p-149, 0x3p-140, 0x1p127}, 0},
        {{0x1p-149, 0x3p100, 0x1p49}, 3},           {{0x1p-100, 0x3p-49, 1}, 0x3p-149},
    };
    /* The last two need subnormals, and the four before them special values. */
    const size_t count = testing_host() ? COUNT_OF(cases) : keeps_special_values() ? 6 : 2;
    for (size_t i = 0; i < count; i++) {
        DEVBUF_AUTO devbuf_t *a = buffer_of_numbers(test_device(), DEVBUF_F32, 3, cases[i].factors);
        DEVBUF_AUTO devbuf_t *product = reduced(DEVBUF_REDUCE_PRODUCT, a, INTEGERS(0));
        assert_numbers(product, cases[i].product);
    }
    DEVBUF_AUTO devbuf_t *undefined = BUFFER_OF(DEVBUF_F32, 0, 2, INFINITY);
    assert_true(!keeps_special_values() || isnan(whole(DEVBUF_REDUCE_PRODUCT, undefined)));
}

TEST(an_infinity_is_the_mean_and_leaves_no_variance) {
    DEVBUF_AUTO devbuf_t *a = BUFFER_OF(DEVBUF_F32, 2, -INFINITY, 7, 1);
    assert_true(whole(DEVBUF_REDUCE_MEAN, a) == -(double)INFINITY);
    assert_true(isnan(whole(DEVBUF_REDUCE_VARIANCE, a)));
}

TEST(a_destination_that_shares_with_the_source_leaves_it_its_values) {
    DEVBUF_AUTO devbuf_t *a = with_shape(BUFFER_OF(DEVBUF_F32, 1, 2, 3, 4), INTEGERS(2, 2));
    DEVBUF_AUTO devbuf_t *copy = NULL;
    DEVBUF_AUTO devbuf_t *row = NULL;
    assert_ok(devbuf_cow(a, &copy));
    assert_ok(devbuf_select(copy, 0, 1, &row));
    assert_ok(devbuf_reduce_into(row, DEVBUF_REDUCE_SUM, a, INTEGERS(1)));
    assert_numbers(copy, 1, 2, 3, 7);
    assert_numbers(a, 1, 2, 3, 4);
}

TEST(comparisons_tell_subnormals_apart_but_not_zeros) {
    DEVBUF_AUTO devbuf_t *a = BUFFER_OF(DEVBUF_F32, 0, -0.0, 0x1p-149, 0x1p-148);
    assert_true(whole(DEVBUF_REDUCE_ARGMIN, a) == 0);
    assert_true(whole(DEVBUF_REDUCE_ARGMAX, a) == 3);
    assert_true(whole(DEVBUF_REDUCE_MAX, a) == 0x1p-148);
    assert_true(whole(DEVBUF_REDUCE_ANY, a) == 1);
}

TEST(long_columns_are_summed_to_their_end) {
    DEVBUF_AUTO devbuf_t *ones = filled(DEVBUF_SCALAR(1.0f), INTEGERS(70000, 2));
    DEVBUF_AUTO devbuf_t *sums = reduced(DEVBUF_REDUCE_SUM, ones, INTEGERS(0));
    assert_numbers(sums, 70000, 70000);
    DEVBUF_AUTO devbuf_t *means = reduced(DEVBUF_REDUCE_MEAN, ones, INTEGERS(0));
    assert_numbers(means, 1, 1);
}

TEST(more_results_than_one_dispatch_has_groups_are_all_written) {
    enum { ROWS = 65535 * 64 + 1 };
    DEVBUF_AUTO devbuf_t *a = filled(DEVBUF_SCALAR((uint8_t)7), INTEGERS(ROWS, 2));
    assert_ok(devbuf_set(a, INTEGERS(ROWS - 1, 1), DEVBUF_SCALAR(9)));
    DEVBUF_AUTO devbuf_t *highest = reduced(DEVBUF_REDUCE_MAX, a, INTEGERS(1));
    uint8_t *expected = memset(scratch(ROWS), 7, ROWS);
    expected[ROWS - 1] = 9;
    assert_holds(highest, expected);
}

/* Added one after another, these would be wrong in the third digit. */
TEST(float_sums_are_pairwise_along_every_axis) {
    enum { LONG = 1 << 19, SHORT = 8 };
    DEVBUF_AUTO devbuf_t *wide = filled(DEVBUF_SCALAR(0.1f), INTEGERS(SHORT, LONG));
    DEVBUF_AUTO devbuf_t *tall = filled(DEVBUF_SCALAR(0.1f), INTEGERS(LONG / SHORT, SHORT * SHORT));
    DEVBUF_AUTO devbuf_t *rows = reduced(DEVBUF_REDUCE_SUM, wide, INTEGERS(1));
    DEVBUF_AUTO devbuf_t *columns = reduced(DEVBUF_REDUCE_SUM, tall, INTEGERS(0));
    const float *row_sums = elements_of(rows), *column_sums = elements_of(columns);
    for (size_t i = 0; i < SHORT; i++) {
        assert_true(fabs(row_sums[i] / (0.1 * LONG) - 1) < 1e-6);
        assert_true(fabs(column_sums[i] / (0.1 * LONG / SHORT) - 1) < 1e-6);
    }
    assert_true(fabs(whole(DEVBUF_REDUCE_SUM, wide) / (0.1 * LONG * SHORT) - 1) < 1e-6);
}

TEST(float_sums_repeat_on_any_number_of_threads) {
    enum { LEN = 1 << 20 };
    random_t random = random_seeded(1);
    float *values = scratch(LEN * sizeof *values);
    for (size_t i = 0; i < LEN; i++)
        values[i] = (float)random_between(&random, -1000000, 1000000) / 3;
    DEVBUF_AUTO devbuf_t *a = buffer_from(test_device(), DEVBUF_F32, values, LEN);
    const double first = whole(DEVBUF_REDUCE_SUM, a);
    for (size_t threads = 4; threads-- > 0;) { /* 0 restores the default */
        assert_ok(devbuf_set_host_threads(threads));
        assert_true(whole(DEVBUF_REDUCE_SUM, a) == first);
    }
}

/* The last columns are a narrow tile of their own, or the end of a wide one. */
TEST(the_nan_of_a_column_sum_repeats_on_any_number_of_threads) {
    enum { ROWS = 9, COLUMNS = 17 * 1024 + 3 };
    static const float rows[ROWS] = {1, -INFINITY, INFINITY, NAN};
    DEVBUF_AUTO devbuf_t *a = NULL, *first = NULL;
    DEVBUF_AUTO devbuf_t *column = buffer_from(test_device(), DEVBUF_F32, rows, ROWS), *wide = NULL;
    assert_ok(
        devbuf_as_strided(column, 0, DEVBUF_DIMS(ROWS, COLUMNS), (const int64_t[]){1, 0}, &wide));
    assert_ok(devbuf_clone(wide, &a));
    assert_ok(devbuf_set_host_threads(1));
    assert_ok(devbuf_reduce(DEVBUF_REDUCE_SUM, a, DEVBUF_DIMS(0), &first));
    for (size_t threads = 12; threads > 0; threads -= 3) {
        DEVBUF_AUTO devbuf_t *again = NULL;
        assert_ok(devbuf_set_host_threads(threads));
        assert_ok(devbuf_reduce(DEVBUF_REDUCE_SUM, a, DEVBUF_DIMS(0), &again));
        assert_holds(again, elements_of(first));
    }
    assert_ok(devbuf_set_host_threads(0));
}

TEST(sixteen_bit_sums_are_kept_in_f32) {
    DEVBUF_AUTO devbuf_t *a = BUFFER_OF(DEVBUF_F16, 60000, 60000, 60000, -60000, -60000);
    assert_true(whole(DEVBUF_REDUCE_SUM, a) == 60000);
}

TEST(a_variance_survives_a_mean_that_cannot_be_held) {
    DEVBUF_AUTO devbuf_t *a = BUFFER_OF(DEVBUF_F32, 1e7, 1e7 + 1, 1e7, 1e7 + 1);
    assert_true(whole(DEVBUF_REDUCE_VARIANCE, a) == 0.25);
}

/* Rows and columns, of a few loads and of many slices. The first element may lie far from the rest.
 */
TEST(long_variances_keep_their_digits) {
    static const struct { double mean, first; } cases[] = {{0, 0}, {1e7, 1e7}, {-1e7, 0}, {3, 1e6}};
    static const int64_t extents[] = {771, 70001};
    enum { LINES = 5 };
    random_t random = random_seeded(2);
    for (size_t trial = 0; trial < COUNT_OF(cases) * 4; trial++) {
        const int64_t length = extents[trial / 2 % 2], axis = (int64_t)trial % 2;
        const size_t len = (size_t)length * LINES;
        float *values = scratch(len * sizeof *values);
        double sums[LINES] = {0}, squares[LINES] = {0};
        for (size_t i = 0; i < len; i++) {
            const size_t line = axis ? i / (size_t)length : i % LINES;
            const size_t place = axis ? i % (size_t)length : i / LINES;
            const double mean = cases[trial / 4].mean;
            const double noise = (double)random_between(&random, -1000, 1000) / 300;
            values[i] = (float)(place == 0 ? cases[trial / 4].first : mean + noise);
            sums[line] += (double)values[i] - mean;
            squares[line] += pow((double)values[i] - mean, 2);
        }
        DEVBUF_AUTO devbuf_t *a =
            with_shape(buffer_from(test_device(), DEVBUF_F32, values, len),
                       INTEGERS(axis ? LINES : length, axis ? length : LINES));
        DEVBUF_AUTO devbuf_t *result = reduced(DEVBUF_REDUCE_VARIANCE, a, 1, &axis);
        const float *variances = elements_of(result);
        for (size_t i = 0; i < LINES; i++) {
            const double exact = squares[i] / (double)length - pow(sums[i] / (double)length, 2);
            assert_true(fabs((double)variances[i] / exact - 1) < 1e-6);
        }
    }
}

TEST(a_variance_that_overflows_is_infinite) {
    const float values[1000] = {3e38F, -3e38F, [500] = -3e38F, 3e38F};
    DEVBUF_AUTO devbuf_t *a = buffer_from(test_device(), DEVBUF_F32, values, COUNT_OF(values));
    assert_true(!keeps_special_values() || whole(DEVBUF_REDUCE_VARIANCE, a) == (double)INFINITY);
}

/* Row i rises to its greatest value at one of the last places, and stays there. */
TEST(the_first_extreme_is_found_at_the_end_of_a_row) {
    static const devbuf_type_t types[] = {DEVBUF_I8, DEVBUF_BF16, DEVBUF_F32};
    static const int64_t extents[] = {21, 32768, 65536 + 19};
    enum { ROWS = 20 };
    for (size_t trial = 0; trial < COUNT_OF(types) * COUNT_OF(extents); trial++) {
        const devbuf_type_t type = types[trial / COUNT_OF(extents)];
        const size_t length = (size_t)extents[trial % COUNT_OF(extents)];
        void *values = scratch(ROWS * length * size_of(type));
        int64_t expected[ROWS];
        for (size_t row = 0; row < ROWS; row++) {
            expected[row] = (int64_t)(length - 1 - row);
            for (size_t place = length - 1 - row; place < length; place++)
                set_number(type, values, row * length + place, 1);
        }
        DEVBUF_AUTO devbuf_t *a =
            with_shape(buffer_from(test_device(), type, values, ROWS * length),
                       INTEGERS(ROWS, (int64_t)length));
        DEVBUF_AUTO devbuf_t *places = reduced(DEVBUF_REDUCE_ARGMAX, a, INTEGERS(1));
        assert_holds(places, expected);
    }
}

TEST(positions_may_outgrow_the_rest_of_a_narrow_word) {
    static const devbuf_type_t types[] = {DEVBUF_U8, DEVBUF_F16};
    for (size_t i = 0; i < COUNT_OF(types); i++) {
        const int64_t fitting = INT64_C(1) << (32 - 8 * size_of(types[i]));
        for (int64_t last = fitting - 1; last <= fitting; last++) {
            DEVBUF_AUTO devbuf_t *a = NULL;
            assert_ok(devbuf_zeros(test_device(), types[i], (size_t)last + 1, &a));
            assert_ok(devbuf_set(a, 1, &last, DEVBUF_SCALAR(1)));
            assert_true(whole(DEVBUF_REDUCE_ARGMAX, a) == (double)last);
        }
    }
}

TEST(a_broadcast_source_counts_each_repeat) {
    DEVBUF_AUTO devbuf_t *row = BUFFER_OF(DEVBUF_I8, -1, 5, 2), *repeated = NULL;
    assert_ok(devbuf_broadcast(row, INTEGERS(1000, 3), &repeated));
    DEVBUF_AUTO devbuf_t *sums = reduced(DEVBUF_REDUCE_SUM, repeated, INTEGERS(0));
    assert_numbers(sums, -1000, 5000, 2000);
    assert_true(whole(DEVBUF_REDUCE_ARGMAX, repeated) == 1);
}

TEST(rank_32_works) {
    int64_t shape[DEVBUF_MAX_RANK], axes[DEVBUF_MAX_RANK / 2];
    for (size_t axis = 0; axis < DEVBUF_MAX_RANK; axis++) {
        shape[axis] = axis < 12 ? 2 : 1;
        axes[axis / 2] = (int64_t)axis;
    }
    DEVBUF_AUTO devbuf_t *a = filled(DEVBUF_SCALAR(3), DEVBUF_MAX_RANK, shape);
    DEVBUF_AUTO devbuf_t *sums = reduced(DEVBUF_REDUCE_SUM, a, COUNT_OF(axes), axes);
    assert_int_equal(devbuf_len(sums), 64);
    const int64_t *values = elements_of(sums);
    for (size_t i = 0; i < 64; i++)
        assert_int_equal(values[i], 3 * 64);
}

/* Overlapping rows make that many positions of little memory. */
TEST(positions_have_64_bits) {
    if (!is_switched_on("DEVBUF_TEST_LARGE") && (testing_host() || pipelines_are_slow()))
        skip(); /* it takes a processor many seconds */
    enum { SIDE = (1 << 16) + 3 };
    DEVBUF_AUTO devbuf_t *line = filled(DEVBUF_SCALAR((uint8_t)1), INTEGERS(2 * SIDE - 1));
    put(line, 2 * SIDE - 2, 2);
    DEVBUF_AUTO devbuf_t *square = NULL;
    assert_ok(devbuf_as_strided(line, 0, INTEGERS(SIDE, SIDE), (int64_t[]){1, 1}, &square));
    assert_true(whole(DEVBUF_REDUCE_ARGMAX, square) == (double)SIDE * SIDE - 1);
    assert_true(whole(DEVBUF_REDUCE_SUM, square) == (double)SIDE * SIDE + 1);
}

TEST(an_overlapping_source_is_read_first) {
    DEVBUF_AUTO devbuf_t *a = with_shape(BUFFER_OF(DEVBUF_F32, 1, 2, 3, 4), INTEGERS(2, 2));
    DEVBUF_AUTO devbuf_t *last_row = NULL;
    assert_ok(devbuf_select(a, 0, 1, &last_row));
    assert_ok(devbuf_reduce_into(last_row, DEVBUF_REDUCE_SUM, a, INTEGERS(1)));
    assert_numbers(a, 1, 2, 3, 7);
}

TEST(only_arithmetic_on_64_bits_needs_a_feature) {
    const devbuf_type_t wide[] = {DEVBUF_I64, DEVBUF_F64};
    for (size_t i = 0; i < COUNT_OF(wide); i++) {
        DEVBUF_AUTO devbuf_t *a = BUFFER_OF(wide[i], -3, 0x1p40), *out = NULL;
        assert_true(whole(DEVBUF_REDUCE_MAX, a) == 0x1p40);
        if (devbuf_device_computes(test_device(), wide[i]))
            assert_true(whole(DEVBUF_REDUCE_SUM, a) == 0x1p40 - 3);
        else
            assert_fails(devbuf_reduce(DEVBUF_REDUCE_SUM, a, 0, NULL, &out), UNSUPPORTED,
                         "DEVBUF_FEATURE_");
    }
}

static void bad_arguments(devbuf_device_t *device) {
    const devbuf_reduce_op_t sum = DEVBUF_REDUCE_SUM;
    DEVBUF_AUTO devbuf_t *a = with_shape(new_buffer(device, DEVBUF_I32, 6), INTEGERS(2, 3));
    DEVBUF_AUTO devbuf_t *empty = new_buffer(device, DEVBUF_I32, 0);
    DEVBUF_AUTO devbuf_t *pairs = new_buffer(device, DEVBUF_C64, 2);
    DEVBUF_AUTO devbuf_t *dst = buffer_of_numbers(device, DEVBUF_I64, NUMBERS(5, 6));
    DEVBUF_AUTO devbuf_t *fixed = view_of(dst, DEVBUF_READ);
    devbuf_t *out = NULL;
    assert_fails(devbuf_reduce(sum, NULL, 0, NULL, &out), INVALID_ARGUMENT, "a is NULL");
    assert_fails(devbuf_reduce(sum, a, 1, NULL, &out), INVALID_ARGUMENT, "axes is NULL");
    assert_fails(devbuf_reduce(DEVBUF_REDUCE_ANY + 1, a, 0, NULL, &out), INVALID_ARGUMENT, "211");
    assert_fails(devbuf_reduce(sum, a, INTEGERS(2), &out), BAD_AXIS, "axis 2");
    assert_fails(devbuf_reduce(sum, a, INTEGERS(1, -1), &out), BAD_AXIS, "repeated");
    assert_fails(devbuf_reduce(DEVBUF_REDUCE_MEAN, a, 0, NULL, &out), TYPE_MISMATCH, "mean", "i32");
    assert_fails(devbuf_reduce(DEVBUF_REDUCE_MAX, pairs, 0, NULL, &out), TYPE_MISMATCH, "c64");
    assert_fails(devbuf_reduce(DEVBUF_REDUCE_ARGMIN, empty, INTEGERS(0), &out), INVALID_ARGUMENT,
                 "argmin", "[0]");
    assert_null(out);
    assert_fails(devbuf_reduce_into(NULL, sum, a, INTEGERS(1)), INVALID_ARGUMENT, "dst");
    assert_fails(devbuf_reduce_into(fixed, sum, a, INTEGERS(1)), READ_ONLY, "read-only");
    assert_fails(devbuf_reduce_into(dst, sum, a, INTEGERS(0)), SHAPE_MISMATCH, "[3]", "[2]");
    assert_fails(devbuf_reduce_into(dst, DEVBUF_REDUCE_ANY, a, INTEGERS(1)), TYPE_MISMATCH, "bool",
                 "i64");
    DEVBUF_AUTO devbuf_t *row = with_shape(view_of(dst, DEVBUF_WRITE), INTEGERS(1, 2));
    assert_fails(devbuf_reduce_into(row, sum, a, INTEGERS(1)), SHAPE_MISMATCH, "[2, 1]", "[1, 2]");
    const devbuf_type_t unfit[] = {DEVBUF_I16, DEVBUF_U64, DEVBUF_F64};
    for (size_t i = 0; i < COUNT_OF(unfit); i++) {
        DEVBUF_AUTO devbuf_t *other = new_buffer(device, unfit[i], 2);
        assert_fails(devbuf_reduce_into(other, DEVBUF_REDUCE_MAX, a, INTEGERS(1)), TYPE_MISMATCH,
                     "i32", devbuf_type_name(unfit[i]));
    }
    assert_numbers(dst, 5, 6);
}

TEST(bad_arguments_fail_alike_and_change_nothing) {
    assert_fails_alike(bad_arguments);
}

TEST(nothing_crosses_devices) {
    require_vulkan();
    DEVBUF_AUTO devbuf_t *a = BUFFER_OF(DEVBUF_F32, 1, 2);
    DEVBUF_AUTO devbuf_t *dst = new_buffer(devbuf_host(), DEVBUF_F32, 2);
    assert_fails(devbuf_reduce_into(dst, DEVBUF_REDUCE_SUM, a, 0, NULL), DEVICE_MISMATCH,
                 "devbuf_to_device");
}

static double whole_as(devbuf_type_t type, devbuf_reduce_op_t op, const devbuf_t *a) {
    DEVBUF_AUTO devbuf_t *result = with_shape(new_buffer(test_device(), type, 1), 0, NULL);
    assert_ok(devbuf_reduce_into(result, op, a, DEVBUF_ALL_AXES, NULL));
    return (double)number_at(type, elements_of(result), 0);
}

TEST(a_destination_may_keep_the_reduced_axes) {
    random_t random = random_seeded(2);
    const float values[] = {1, 3, 10, 20, 5, 7, 30, 40}, stale[] = {-1, -1};
    DEVBUF_AUTO devbuf_t *a = scattered_array(&random, DEVBUF_F32, INTEGERS(2, 2, 2), values);
    DEVBUF_AUTO devbuf_t *dst = scattered_array(&random, DEVBUF_F32, INTEGERS(1, 2, 1), stale);
    assert_ok(devbuf_reduce_into(dst, DEVBUF_REDUCE_SUM, a, INTEGERS(0, -1)));
    assert_numbers(dst, 16, 100);
    assert_ok(devbuf_reduce_into(dst, DEVBUF_REDUCE_VARIANCE, a, INTEGERS(0, -1)));
    assert_numbers(dst, 5, 125);
    DEVBUF_AUTO devbuf_t *empty = slice_of(a, 0, 0);
    assert_ok(devbuf_reduce_into(dst, DEVBUF_REDUCE_PRODUCT, empty, INTEGERS(0, -1)));
    assert_numbers(dst, 1, 1);
}

TEST(a_wider_destination_gets_what_the_source_type_cannot_hold) {
    DEVBUF_AUTO devbuf_t *frame = halves(DEVBUF_F16, 921600, 100, 100);
    assert_true(whole(DEVBUF_REDUCE_SUM, frame) == (double)INFINITY || !keeps_special_values());
    assert_true(whole_as(DEVBUF_F32, DEVBUF_REDUCE_SUM, frame) == 92160000);
    DEVBUF_AUTO devbuf_t *a = BUFFER_OF(DEVBUF_F16, 2048, 2047);
    assert_true(whole_as(DEVBUF_F32, DEVBUF_REDUCE_MEAN, a) == 2047.5);
    assert_true(whole_as(DEVBUF_F32, DEVBUF_REDUCE_PRODUCT, a) == 2048 * 2047);
    DEVBUF_AUTO devbuf_t *spread = BUFFER_OF(DEVBUF_F16, 0, 2047);
    assert_true(whole_as(DEVBUF_F32, DEVBUF_REDUCE_VARIANCE, spread) == 1023.5 * 1023.5);
    DEVBUF_AUTO devbuf_t *bytes = BUFFER_OF(DEVBUF_F8_E4M3, 448, 448, 1);
    assert_true(whole_as(DEVBUF_F16, DEVBUF_REDUCE_SUM, bytes) == 897);
}

TEST(a_destination_of_f64_makes_the_arithmetic_f64) {
    enum { HALF = 50000 };
    DEVBUF_AUTO devbuf_t *a = halves(DEVBUF_F32, 2 * HALF, 0x1p30, 1);
    DEVBUF_AUTO devbuf_t *dst = new_buffer(test_device(), DEVBUF_F64, 1);
    if (!devbuf_device_computes(test_device(), DEVBUF_F64)) {
        assert_fails(devbuf_reduce_into(dst, DEVBUF_REDUCE_SUM, a, INTEGERS(0)), UNSUPPORTED,
                     "DEVBUF_FEATURE_FLOAT64");
        return;
    }
    assert_true(whole_as(DEVBUF_F64, DEVBUF_REDUCE_SUM, a) == HALF * (0x1p30 + 1));
    DEVBUF_AUTO devbuf_t *far = BUFFER_OF(DEVBUF_BF16, 0x1p100, 0x3p100);
    assert_true(whole_as(DEVBUF_F64, DEVBUF_REDUCE_PRODUCT, far) == 0x3p200);
    assert_true(whole_as(DEVBUF_F64, DEVBUF_REDUCE_VARIANCE, far) == 0x1p200);
    const float parts[] = {0x1p30f, 1, 1, -0x1p30f};
    DEVBUF_AUTO devbuf_t *pairs = buffer_from(test_device(), DEVBUF_C64, parts, 2);
    DEVBUF_AUTO devbuf_t *sum = new_buffer(test_device(), DEVBUF_C128, 1);
    assert_ok(devbuf_reduce_into(sum, DEVBUF_REDUCE_SUM, pairs, INTEGERS(0)));
    assert_holds(sum, ((const double[]){0x1p30 + 1, 1 - 0x1p30}));
}

TEST(an_extreme_keeps_its_value_in_a_wider_type) {
    DEVBUF_AUTO devbuf_t *signed_bytes = BUFFER_OF(DEVBUF_I8, 5, -128);
    DEVBUF_AUTO devbuf_t *unsigned_bytes = BUFFER_OF(DEVBUF_U8, 5, 255);
    DEVBUF_AUTO devbuf_t *floats = BUFFER_OF(DEVBUF_F16, 3, -0x1p-24);
    DEVBUF_AUTO devbuf_t *undefined = BUFFER_OF(DEVBUF_F16, 3, NAN);
    assert_true(whole_as(DEVBUF_I64, DEVBUF_REDUCE_MIN, signed_bytes) == -128);
    assert_true(whole_as(DEVBUF_I16, DEVBUF_REDUCE_MAX, unsigned_bytes) == 255);
    assert_true(whole_as(DEVBUF_F64, DEVBUF_REDUCE_MIN, floats) == -0x1p-24);
    assert_true(isnan(whole_as(DEVBUF_F32, DEVBUF_REDUCE_MAX, undefined)));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_elements_give_the_neutral_value),
        cmocka_unit_test(nan_is_the_extreme_at_both_ends),
        cmocka_unit_test(the_negative_zero_is_the_lower),
        cmocka_unit_test(only_the_result_of_a_product_overflows_or_vanishes),
        cmocka_unit_test(products_reach_both_ends_of_the_range),
        cmocka_unit_test(an_infinity_is_the_mean_and_leaves_no_variance),
        cmocka_unit_test(a_destination_that_shares_with_the_source_leaves_it_its_values),
        cmocka_unit_test(comparisons_tell_subnormals_apart_but_not_zeros),
        cmocka_unit_test(long_columns_are_summed_to_their_end),
        cmocka_unit_test(more_results_than_one_dispatch_has_groups_are_all_written),
        cmocka_unit_test(float_sums_are_pairwise_along_every_axis),
        cmocka_unit_test(float_sums_repeat_on_any_number_of_threads),
        cmocka_unit_test(the_nan_of_a_column_sum_repeats_on_any_number_of_threads),
        cmocka_unit_test(sixteen_bit_sums_are_kept_in_f32),
        cmocka_unit_test(a_variance_survives_a_mean_that_cannot_be_held),
        cmocka_unit_test(long_variances_keep_their_digits),
        cmocka_unit_test(a_variance_that_overflows_is_infinite),
        cmocka_unit_test(the_first_extreme_is_found_at_the_end_of_a_row),
        cmocka_unit_test(positions_may_outgrow_the_rest_of_a_narrow_word),
        cmocka_unit_test(a_broadcast_source_counts_each_repeat),
        cmocka_unit_test(rank_32_works),
        cmocka_unit_test(positions_have_64_bits),
        cmocka_unit_test(an_overlapping_source_is_read_first),
        cmocka_unit_test(only_arithmetic_on_64_bits_needs_a_feature),
        cmocka_unit_test(bad_arguments_fail_alike_and_change_nothing),
        cmocka_unit_test(nothing_crosses_devices),
        cmocka_unit_test(a_destination_may_keep_the_reduced_axes),
        cmocka_unit_test(a_wider_destination_gets_what_the_source_type_cannot_hold),
        cmocka_unit_test(a_destination_of_f64_makes_the_arithmetic_f64),
        cmocka_unit_test(an_extreme_keeps_its_value_in_a_wider_type),
    };
    return RUN_DEVICE_TESTS(tests);
}
