/* Reductions within expressions, on rows of every length, and interleaved channels. */
#include "support/arrays.h"

static const char SOFTMAX[] = "let e = exp(x - max(x)); e / sum(e)";
static const char LAYER_NORM[] = "(x - mean(x)) * rsqrt(var(x) + 1e-5) * gain";

/* Each side of what one thread, one subgroup, one group and one fold hold, and of a host's block.
 */
static const int64_t row_lengths[] = {1,     2,     3,     10,     23,     24,    33,
                                      100,   256,   511,   768,    1025,   4096,  4099,
                                      32768, 50257, 65528, 131072, 131073, 147456};

static void require_special_values(void) {
    if (!testing_host() && !(info_of(test_device()).features & DEVBUF_FEATURE_FLOAT_CONTROLS))
        skip();
}

static void assert_close(const devbuf_t *result, const plain_t *exact, long double relative,
                         long double absolute) {
    const plain_t got = plain_of(result);
    assert_int_equal(got.len, exact->len);
    for (size_t i = 0; i < got.len; i++) {
        const long double wanted = plain_at(exact, i), error = fabsl(plain_at(&got, i) - wanted);
        if (!(error <= fabsl(wanted) * relative + absolute))
            fail_at(HERE, "element %zu of %zu is %g, not %g", i, got.len, (double)plain_at(&got, i),
                    (double)wanted);
    }
}

static plain_t sixteenths(random_t *random, devbuf_type_t type, size_t rank, const int64_t *shape) {
    const plain_t plain = plain_zeros(type, rank, shape);
    for (size_t i = 0; i < plain.len; i++)
        plain_set(&plain, i, (long double)random_between(random, -64, 64) / 16);
    return plain;
}

static void expect_rows(const plain_t *x, const plain_t *gain, plain_t *softmax, plain_t *norm) {
    const size_t length = gain->len;
    double *row = scratch(length * sizeof *row);
    for (size_t start = 0; start < x->len; start += length) {
        double total = 0, mean = 0, variance = 0;
        for (size_t i = 0; i < length; i++) {
            row[i] = (double)plain_at(x, start + i);
            total += exp(row[i]);
            mean += row[i];
        }
        mean /= (double)length;
        for (size_t i = 0; i < length; i++)
            variance += (row[i] - mean) * (row[i] - mean) / (double)length;
        for (size_t i = 0; i < length; i++) {
            ((double *)softmax->elements)[start + i] = exp(row[i]) / total;
            ((double *)norm->elements)[start + i] =
                (row[i] - mean) / sqrt(variance + 1e-5) * (double)plain_at(gain, i);
        }
    }
}

TEST(softmax_and_layer_norm_are_right_on_rows_of_any_length) {
    random_t random = random_seeded(1);
    for (size_t i = 0; i < COUNT_OF(row_lengths); i++) {
        const int64_t length = row_lengths[i];
        const int64_t shape[] = {2, MAX(3000 / length, 1) + (length < 10000), length};
        const devbuf_type_t type = random_one_in(&random, 2) ? DEVBUF_F16 : DEVBUF_F32;
        if (!is_in_sample(i, 4) || (is_emulated() && length > 5000 && length != 131073))
            continue;
        const plain_t values = sixteenths(&random, type, 3, shape),
                      gains = sixteenths(&random, type, 1, &length);
        plain_t softmax = plain_zeros(DEVBUF_F64, 3, shape),
                norm = plain_zeros(DEVBUF_F64, 3, shape);
        expect_rows(&values, &gains, &softmax, &norm);
        DEVBUF_AUTO devbuf_t *x = plain_view(&random, &values), *gain = plain_view(&random, &gains),
                             *out = NULL;
        const long double relative = type == DEVBUF_F16 ? 0x1.1p-11L : 0x1p-19L;
        assert_ok(devbuf_eval(SOFTMAX, DEVBUF_VARS(x), &out));
        assert_close(out, &softmax, relative, type == DEVBUF_F16 ? 0x1p-24L : 0);
        assert_ok(devbuf_eval_into(x, LAYER_NORM, DEVBUF_VARS(x, gain)));
        assert_close(x, &norm, relative, 0x1p-17L);
    }
}

TEST(whole_numbers_reduce_exactly_on_rows_of_any_length) {
    random_t random = random_seeded(2);
    for (size_t i = 0; i < COUNT_OF(row_lengths); i++) {
        const int64_t length = row_lengths[i], rows = length < 1000 ? 131 : 2;
        if (!is_in_sample(i + 1, 4) || (is_emulated() && length > 5000 && length != 147456))
            continue;
        const plain_t values =
            plain_wholes(&random, DEVBUF_I16, INTEGERS(rows, length), -30000, 30000);
        const plain_t expected = plain_zeros(DEVBUF_F32, INTEGERS(rows));
        for (int64_t row = 0; row < rows; row++) {
            const int16_t *own = (const int16_t *)values.elements + row * length;
            int64_t total = 0, lowest = 0;
            for (int64_t at = 0; at < length; at++) {
                total += own[at] % 8 + at % 3;
                lowest = own[at] < own[lowest] ? at : lowest;
            }
            plain_set(&expected, (size_t)row, (long double)(total + own[lowest] + lowest));
        }
        DEVBUF_AUTO devbuf_t *x = plain_view(&random, &values),
                             *out = plain_view(&random, &(plain_t){DEVBUF_F32,
                                                                   1,
                                                                   (size_t)rows,
                                                                   {rows},
                                                                   scratch((size_t)rows * 4)});
        assert_ok(devbuf_eval_into(
            out, "sum(f32(x % 8 + i32(index(x, 1)) % 3)) + min(x) + argmax(-x)", DEVBUF_VARS(x)));
        assert_same_numbers(out, &expected);
    }
}

TEST(a_long_sum_is_pairwise_and_takes_no_copy_of_its_terms) {
    const size_t len = MIB(4) + 5;
    DEVBUF_AUTO devbuf_t *x = NULL, *total = NULL;
    devbuf_device_t *device = open_test_device(MIB(20));
    assert_ok(devbuf_full(device, DEVBUF_U8, len, DEVBUF_SCALAR(1), &x));
    assert_ok(devbuf_eval("sum(x * 0.1)", DEVBUF_VARS(x), &total));
    float value = 0;
    assert_ok(devbuf_read(total, DEVBUF_F32, &value, 1));
    assert_true(fabs(value / ((double)len * 0.1F) - 1) < 1e-6);
    assert_true(testing_host() || stats_of(device).peak_bytes < MIB(6));
    devbuf_device_release(device);
}

TEST(masked_rows_and_large_means_give_the_right_result) {
    require_special_values();
    enum { LENGTH = 5000 };
    DEVBUF_AUTO devbuf_t *x = NULL, *gain = BUFFER_OF(DEVBUF_F16, 1), *out = NULL, *norm = NULL;
    assert_ok(devbuf_new_nd(test_device(), DEVBUF_F16, DEVBUF_DIMS(2, LENGTH), NULL, &x));
    assert_ok(devbuf_eval("x = index(x, 0) == 0 && index(x, 1) == 4321 ? 0 : -inf", DEVBUF_VARS(x),
                          NULL));
    assert_ok(devbuf_eval(SOFTMAX, DEVBUF_VARS(x), &out));
    const plain_t expected = plain_zeros(DEVBUF_F16, INTEGERS(2, LENGTH));
    plain_set(&expected, 4321, 1);
    for (size_t i = LENGTH; i < 2 * LENGTH; i++)
        plain_set(&expected, i, NAN);
    assert_same_numbers(out, &expected);

    DEVBUF_AUTO devbuf_t *level = NULL;
    assert_ok(devbuf_full(test_device(), DEVBUF_F16, 256, DEVBUF_SCALAR(1234), &level));
    assert_ok(devbuf_eval(LAYER_NORM, DEVBUF_VARS(DEVBUF_VAR("x", level), gain), &norm));
    const plain_t zeros = plain_zeros(DEVBUF_F16, INTEGERS(256));
    assert_same_numbers(norm, &zeros);
}

TEST(extremes_see_every_nan_and_the_sign_of_zero) {
    const uint32_t rows[][3] = {{0x3F800000, 0xFFC00001, 0x7F800000},
                                {0xFF800000, 0x7F800001, 0},
                                {0x80000000, 0, 0x80000000},
                                {0xFF800000, 0xBF800000, 0x7F800000}};
    DEVBUF_AUTO devbuf_t *x =
        with_shape(buffer_from(test_device(), DEVBUF_F32, rows, 12), INTEGERS(4, 3));
    DEVBUF_AUTO devbuf_t *out = NULL;
    assert_ok(
        devbuf_eval("let low = min(x); let high = max(x);"
                    "isnan(low) && isnan(high) ? 9 : signbit(low) - signbit(high) + (low < high)",
                    DEVBUF_VARS(x), &out));
    assert_numbers(out, 9, 9, 1, 2);
}

/* Pixels to planes, planes to pixels, and pixels to fewer channels, at any offset. */
TEST(interleaved_channels_meet_planes_and_a_value_for_each) {
    random_t random = random_seeded(3);
    for (size_t round = 0; round < 36; round++) {
        const int64_t pitch = random_between(&random, 2, 9),
                      channels = pitch - random_one_in(&random, 3);
        const int64_t count = random_one_in(&random, 2) ? 512 : random_between(&random, 1, 300);
        const plain_t all = plain_wholes(&random, round % 2 ? DEVBUF_U8 : DEVBUF_F32,
                                         INTEGERS(2, count, pitch), 0, 99);
        const plain_t shifts = plain_wholes(&random, DEVBUF_F32, INTEGERS(channels), 0, 99);
        const plain_t expected = plain_zeros(DEVBUF_F16, INTEGERS(2, count, channels));
        const int64_t first = (int64_t)random_below(&random, (size_t)(pitch - channels) + 1);
        if (!is_in_sample(round, 5))
            continue;
        for (int64_t i = 0; i < 2 * count * channels; i++)
            plain_set(&expected, (size_t)i,
                      plain_at(&all, (size_t)(i / channels * pitch + i % channels + first)) * 2 -
                          plain_at(&shifts, (size_t)(i % channels)) +
                          (long double)(i / channels % count));
        DEVBUF_AUTO devbuf_t *whole = plain_buffer(&all), *shift = plain_buffer(&shifts);
        DEVBUF_AUTO devbuf_t *x = NULL, *memory = NULL, *dst = NULL;
        assert_ok(devbuf_slice_axis(whole, 2, first, channels, 1, &x));
        const bool is_planar = round % 3 == 0;
        assert_ok(devbuf_new_nd(
            test_device(), DEVBUF_F16,
            DEVBUF_DIMS(2, is_planar ? channels : count, is_planar ? count : channels), NULL,
            &memory));
        assert_ok(
            devbuf_permute(memory, DEVBUF_DIMS(0, is_planar ? 2 : 1, is_planar ? 1 : 2), &dst));
        assert_ok(devbuf_eval_into(dst, "x * 2 - shift + index(x, 1)", DEVBUF_VARS(x, shift)));
        assert_same_numbers(dst, &expected);
    }
}

TEST(a_value_for_each_row_is_read_before_it_is_written) {
    enum { LENGTH = 4096 };
    DEVBUF_AUTO devbuf_t *x = NULL, *m = with_shape(BUFFER_OF(DEVBUF_F32, 1, 1), INTEGERS(2, 1)),
                         *old = NULL;
    assert_ok(devbuf_full(test_device(), DEVBUF_F32, 2 * LENGTH, DEVBUF_SCALAR(5), &x));
    x = with_shape(x, INTEGERS(2, LENGTH));
    assert_ok(devbuf_broadcast(m, DEVBUF_DIMS(2, LENGTH), &old));
    assert_ok(devbuf_eval("m = max(x); x -= old", DEVBUF_VARS(m, x, old), NULL));
    const plain_t fours = plain_wholes(&(random_t){1}, DEVBUF_F32, INTEGERS(2, LENGTH), 4, 4);
    assert_same_numbers(x, &fours);
    assert_numbers(m, 5, 5);
}

TEST(a_variance_beyond_the_range_is_infinite) {
    require_special_values();
    DEVBUF_AUTO devbuf_t *x = BUFFER_OF(DEVBUF_F32, 0x1p90, 0x1p90, 0x1.2p90), *out = NULL;
    assert_ok(devbuf_eval("var(x)", DEVBUF_VARS(x), &out));
    assert_numbers(out, INFINITY);
}

TEST(an_operand_may_lie_across_long_rows) {
    random_t random = random_seeded(4);
    for (size_t round = 0; round < 6; round++) {
        const int64_t rows = random_between(&random, 40, 70), columns = round % 2 ? 256 : 301;
        const devbuf_type_t type = round < 2 ? DEVBUF_F32 : round < 4 ? DEVBUF_F16 : DEVBUF_U8;
        const plain_t own = plain_wholes(&random, type, INTEGERS(2, rows, columns), 0, 50);
        const plain_t other = plain_wholes(&random, type, INTEGERS(columns, 2, rows), 0, 50);
        if (!is_in_sample(round, 3))
            continue;
        DEVBUF_AUTO devbuf_t *a = plain_buffer(&own), *stored = plain_buffer(&other), *b = NULL;
        assert_ok(devbuf_permute(stored, DEVBUF_DIMS(1, 2, 0), &b));
        assert_ok(devbuf_eval("a += b + (index(a, 2) == 70)", DEVBUF_VARS(a, b), NULL));
        for (size_t i = 0; i < own.len; i++) {
            const size_t column = i % (size_t)columns;
            plain_set(&own, i,
                      plain_at(&own, i) + (column == 70) +
                          plain_at(&other, column * 2 * (size_t)rows + i / (size_t)columns));
        }
        assert_same_numbers(a, &own);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(softmax_and_layer_norm_are_right_on_rows_of_any_length),
        cmocka_unit_test(whole_numbers_reduce_exactly_on_rows_of_any_length),
        cmocka_unit_test(a_long_sum_is_pairwise_and_takes_no_copy_of_its_terms),
        cmocka_unit_test(masked_rows_and_large_means_give_the_right_result),
        cmocka_unit_test(extremes_see_every_nan_and_the_sign_of_zero),
        cmocka_unit_test(interleaved_channels_meet_planes_and_a_value_for_each),
        cmocka_unit_test(a_value_for_each_row_is_read_before_it_is_written),
        cmocka_unit_test(a_variance_beyond_the_range_is_infinite),
        cmocka_unit_test(an_operand_may_lie_across_long_rows),
    };
    return RUN_DEVICE_TESTS(tests);
}
