/* The operations' names, and cases of the array API standard in which the C library is no guide. */
#include "support/operations.h"
#include "support/support.h"

static void require_special_values(void) {
    if (!(info_of(test_device()).features & DEVBUF_FEATURE_FLOAT_CONTROLS))
        skip();
}

static devbuf_t *result_of(int op, const devbuf_t *a, const devbuf_t *b) {
    devbuf_t *result = NULL;
    assert_ok(operate(op, a, b, &result));
    return result;
}

static int parsed(const char *name, bool as_unary) {
    devbuf_unary_op_t unary = DEVBUF_OP_NEG;
    devbuf_binary_op_t binary = DEVBUF_OP_ADD;
    assert_ok(as_unary ? devbuf_unary_op_parse(name, &unary)
                       : devbuf_binary_op_parse(name, &binary));
    return as_unary ? (int)unary : (int)binary;
}

TEST(every_operation_is_found_by_its_name) {
    FOR_ALL_OPERATIONS(op) {
        const char *name = name_of_operation(op);
        assert_int_equal(parsed(name, is_unary(op)), op);
        assert_string_equal(devbuf_unary_op_name((devbuf_unary_op_t)op),
                            is_unary(op) ? name : "unknown");
        assert_string_equal(devbuf_binary_op_name((devbuf_binary_op_t)op),
                            is_unary(op) ? "unknown" : name);
    }
    assert_int_equal(parsed("logical_not", true), DEVBUF_OP_NOT);
    assert_int_equal(parsed("logical_and", false), DEVBUF_OP_AND);
    assert_int_equal(parsed("logical_or", false), DEVBUF_OP_OR);
    assert_int_equal(parsed("logical_xor", false), DEVBUF_OP_XOR);
    assert_int_equal(parsed("divide", false), DEVBUF_OP_DIV);
    for (int op = LAST_BINARY + 1; op < 300; op++) {
        assert_string_equal(devbuf_unary_op_name((devbuf_unary_op_t)op), "unknown");
        assert_string_equal(devbuf_binary_op_name((devbuf_binary_op_t)op), "unknown");
    }
}

TEST(a_wrong_name_is_explained) {
    devbuf_unary_op_t unary = DEVBUF_OP_EXP;
    devbuf_binary_op_t binary = DEVBUF_OP_MIN;
    assert_fails(devbuf_unary_op_parse("ex", &unary), INVALID_ARGUMENT, "unknown", "\"ex\"");
    assert_fails(devbuf_unary_op_parse("", &unary), INVALID_ARGUMENT, "unknown");
    assert_fails(devbuf_unary_op_parse("add", &unary), INVALID_ARGUMENT, "devbuf_binary_op_parse");
    assert_fails(devbuf_binary_op_parse("exp", &binary), INVALID_ARGUMENT, "devbuf_unary_op_parse");
    assert_fails(devbuf_binary_op_parse("clip", &binary), INVALID_ARGUMENT, "three", "devbuf_eval");
    assert_fails(devbuf_binary_op_parse("odd_pow", &binary), INVALID_ARGUMENT, "unknown");
    assert_fails(devbuf_unary_op_parse(NULL, &unary), INVALID_ARGUMENT, "name is NULL");
    assert_fails(devbuf_unary_op_parse("exp", NULL), INVALID_ARGUMENT, "out is NULL");
    assert_fails(devbuf_binary_op_parse("add", NULL), INVALID_ARGUMENT, "out is NULL");
    assert_int_equal(unary, DEVBUF_OP_EXP);
    assert_int_equal(binary, DEVBUF_OP_MIN);
}

TEST(a_long_or_negative_shift_moves_every_bit_out) {
    FOR_ALL_TYPES(type) {
        if (!is_integer(type) || !is_supported(DEVBUF_OP_SHIFT_LEFT, type) ||
            !is_in_sample(type, 3))
            continue;
        enum { COUNTS = 140, LENGTH = 2 * COUNTS };
        void *values = scratch(LENGTH * size_of(type)), *counts = scratch(LENGTH * size_of(type));
        for (size_t i = 0; i < LENGTH; i++) {
            const int64_t value = i < COUNTS ? -3 : 5, count = (int64_t)(i % COUNTS) - COUNTS / 2;
            memcpy((uint8_t *)values + i * size_of(type), &value, size_of(type));
            memcpy((uint8_t *)counts + i * size_of(type), &count, size_of(type));
        }
        check_operation(DEVBUF_OP_SHIFT_LEFT, type, values, counts, LENGTH);
        check_operation(DEVBUF_OP_SHIFT_RIGHT, type, values, counts, LENGTH);
    }
}

TEST(the_remainders_of_integers_differ_in_their_signs) {
    DEVBUF_AUTO devbuf_t *a = BUFFER_OF(DEVBUF_I32, -7, 7, -6, INT32_MIN, -5);
    DEVBUF_AUTO devbuf_t *b = BUFFER_OF(DEVBUF_I32, 2, -2, 3, -1, 0);
    DEVBUF_AUTO devbuf_t *truncated = result_of(DEVBUF_OP_MOD, a, b);
    DEVBUF_AUTO devbuf_t *floored = result_of(DEVBUF_OP_REMAINDER, a, b);
    DEVBUF_AUTO devbuf_t *quotients = result_of(DEVBUF_OP_FLOOR_DIVIDE, a, b);
    assert_numbers(truncated, -1, 1, 0, 0, 0);
    assert_numbers(floored, 1, -1, 0, 0, 0);
    assert_numbers(quotients, -4, -4, -2, INT32_MIN, 0);
}

/* The f32 nearest to 0.1 is above it, so it goes into 1 only nine times. */
TEST(a_floored_quotient_goes_with_its_remainder) {
    require_special_values();
    DEVBUF_AUTO devbuf_t *a = BUFFER_OF(DEVBUF_F32, 1, -7.5, 6, 1, -INFINITY, -0.0);
    DEVBUF_AUTO devbuf_t *b = BUFFER_OF(DEVBUF_F32, 0.1F, 2, -3, -INFINITY, 2, 5);
    DEVBUF_AUTO devbuf_t *quotients = result_of(DEVBUF_OP_FLOOR_DIVIDE, a, b);
    DEVBUF_AUTO devbuf_t *remainders = result_of(DEVBUF_OP_REMAINDER, a, b);
    DEVBUF_AUTO devbuf_t *of_finite = slice_of(remainders, 0, 4);
    assert_numbers(quotients, 9, -4, -2, -0.0, -INFINITY, -0.0);
    assert_numbers(of_finite, 1 - 9 * (double)0.1F, 0.5, -0.0, -INFINITY);
}

TEST(a_narrow_float_steps_to_its_own_neighbours) {
    FOR_ALL_TYPES(type) {
        if (!is_float(type) || size_of(type) > 2)
            continue;
        const samples_t all = hard_samples(type);
        void *aims = scratch(all.len * size_of(type));
        for (int side = -1; side <= 1; side += 2) {
            for (size_t i = 0; i < all.len; i++)
                set_number(type, aims, i, (float)side * (type == DEVBUF_F8_E4M3 ? 448 : INFINITY));
            check_operation(DEVBUF_OP_NEXTAFTER, type, all.elements, aims, all.len);
        }
    }
}

TEST(a_power_of_the_base_has_a_whole_logarithm) {
    const devbuf_type_t types[] = {DEVBUF_F32, DEVBUF_F64};
    for (size_t i = 0; i < COUNT_OF(types) && is_supported(DEVBUF_OP_LOG2, types[i]); i++) {
        DEVBUF_AUTO devbuf_t *twos = BUFFER_OF(types[i], 0x1p-126, 0.5, 2, 8, 0x1p29, 0x1p127);
        DEVBUF_AUTO devbuf_t *tens =
            BUFFER_OF(types[i], 10, 100, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10);
        assert_ok(devbuf_unary_into(twos, DEVBUF_OP_LOG2, twos));
        assert_ok(devbuf_unary_into(tens, DEVBUF_OP_LOG10, tens));
        assert_numbers(twos, -126, -1, 1, 3, 29, 127);
        assert_numbers(tens, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10);
    }
}

/* The host goes a quicker way through stretches that lack such numbers as `far`. */
static void check_among(devbuf_unary_op_t op, long double far, long double f32_span,
                        long double f64_span) {
    enum { LENGTH = 20001, GAP = 5 };
    const devbuf_type_t types[] = {DEVBUF_F32, DEVBUF_F64};
    for (size_t i = 0; i < COUNT_OF(types) && is_supported((int)op, types[i]); i++) {
        const size_t size = size_of(types[i]);
        void *alone = scratch(LENGTH * size), *spaced = scratch(GAP * size * LENGTH);
        for (size_t at = 0; at < LENGTH; at++) {
            const long double x =
                ((long double)at / LENGTH - 0.5L) * (i == 0 ? f32_span : f64_span);
            set_number(types[i], alone, at, x);
            set_number(types[i], spaced, GAP * at, x);
            set_number(types[i], spaced, GAP * at + 1, far);
        }
        DEVBUF_AUTO devbuf_t *a = buffer_from(test_device(), types[i], alone, LENGTH),
                             *b =
                                 buffer_from(test_device(), types[i], spaced, (size_t)GAP * LENGTH),
                             *picked = NULL;
        assert_ok(devbuf_unary_into(a, op, a));
        assert_ok(devbuf_unary_into(b, op, b));
        assert_ok(devbuf_as_strided(b, 0, 1, &(int64_t){LENGTH}, &(int64_t){GAP}, &picked));
        assert_ok(devbuf_read(picked, types[i], alone, LENGTH));
        assert_holds(a, alone);
    }
}

TEST(an_exponential_does_not_depend_on_its_neighbours) {
    check_among(DEVBUF_OP_EXP, -1000, 240, 1900);
}

TEST(a_sine_or_cosine_does_not_depend_on_its_neighbours) {
    check_among(DEVBUF_OP_SIN, 1e9L, 20000, 20000);
    check_among(DEVBUF_OP_COS, 1e9L, 20000, 20000);
}

TEST(a_narrow_quotient_that_is_exact_stays_so) {
    enum { LENGTH = 2000 };
    uint16_t *elements = scratch(LENGTH * sizeof *elements), *ones = scratch(LENGTH * sizeof *ones);
    for (size_t i = 0; i < LENGTH; i++) {
        set_number(DEVBUF_F16, elements, i, (long double)i + 1);
        set_number(DEVBUF_F16, ones, i, 1);
    }
    DEVBUF_AUTO devbuf_t *x = buffer_from(test_device(), DEVBUF_F16, elements, LENGTH);
    assert_ok(devbuf_eval_into(x, "floor(x / x)", DEVBUF_VARS(x)));
    assert_holds(x, ones);
}

TEST(the_sign_of_zero_chooses_the_side_of_a_cut) {
    require_special_values();
    DEVBUF_AUTO devbuf_t *parts = BUFFER_OF(DEVBUF_F32, -4, 0, -4, -0.0);
    DEVBUF_AUTO devbuf_t *z = bitcast_of(parts, DEVBUF_C64);
    DEVBUF_AUTO devbuf_t *sizes = result_of(DEVBUF_OP_ABS, z, z);
    assert_int_equal(devbuf_type(sizes), DEVBUF_F32);
    assert_numbers(sizes, 4, 4);
    assert_ok(devbuf_unary_into(z, DEVBUF_OP_SQRT, z));
    assert_numbers(parts, 0, 2, 0, -2);
}

TEST(a_complex_power_of_zero_or_by_zero_is_as_for_reals) {
    require_special_values();
    DEVBUF_AUTO devbuf_t *base_parts = BUFFER_OF(DEVBUF_F32, 0, 0, INFINITY, 3, 0, 0);
    DEVBUF_AUTO devbuf_t *exponent_parts = BUFFER_OF(DEVBUF_F32, 0, 0, 0, 0, 2, 0);
    DEVBUF_AUTO devbuf_t *bases = bitcast_of(base_parts, DEVBUF_C64);
    DEVBUF_AUTO devbuf_t *exponents = bitcast_of(exponent_parts, DEVBUF_C64);
    assert_ok(devbuf_binary_into(bases, DEVBUF_OP_POW, bases, exponents));
    assert_numbers(base_parts, 1, 0, 1, 0, 0, 0);
}

TEST(clip_and_fma_work_on_every_real_type) {
    FOR_REAL_TYPES(type) {
        if (!is_supported(DEVBUF_OP_ADD, type) || !is_in_sample(type, 3))
            continue;
        DEVBUF_AUTO devbuf_t *x = BUFFER_OF(type, 1, 3, 6), *y = BUFFER_OF(type, 0, 0, 0);
        DEVBUF_AUTO devbuf_t *low = BUFFER_OF(type, 2), *high = BUFFER_OF(type, 4);
        assert_ok(devbuf_eval("y = fma(x, low, high); x = clip(x, low, high)",
                              DEVBUF_VARS(x, y, low, high), NULL));
        assert_numbers(x, 2, 3, 4);
        assert_numbers(y, 6, 10, 16);
    }
}

TEST(clip_gives_nan_if_any_operand_is) {
    require_special_values();
    DEVBUF_AUTO devbuf_t *x = BUFFER_OF(DEVBUF_F32, NAN, 1, 1, 1);
    DEVBUF_AUTO devbuf_t *low = BUFFER_OF(DEVBUF_F32, 0, NAN, 0, 0);
    DEVBUF_AUTO devbuf_t *high = BUFFER_OF(DEVBUF_F32, 2, 2, NAN, 2), *is_lost = NULL;
    assert_ok(devbuf_eval("isnan(clip(x, low, high))", DEVBUF_VARS(x, low, high), &is_lost));
    assert_numbers(is_lost, 1, 1, 1, 0);
}

/* The square of 1 + 2^-12 ends in 2^-24, which f32 has no room for. */
TEST(only_fma_is_fused) {
    DEVBUF_AUTO devbuf_t *x = BUFFER_OF(DEVBUF_F32, 1 + 0x1p-12), *y = BUFFER_OF(DEVBUF_F32, 0);
    assert_ok(devbuf_eval_into(y, "x * x - 1", DEVBUF_VARS(x)));
    assert_numbers(y, 0x1p-11);
    assert_ok(devbuf_eval_into(y, "fma(x, x, -1)", DEVBUF_VARS(x)));
    float result = 0;
    assert_ok(devbuf_read(y, DEVBUF_F32, &result, 1));
    assert_true(result == 0x1p-11F + 0x1p-24F || (!testing_host() && result == 0x1p-11F));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_operation_is_found_by_its_name),
        cmocka_unit_test(a_wrong_name_is_explained),
        cmocka_unit_test(a_long_or_negative_shift_moves_every_bit_out),
        cmocka_unit_test(the_remainders_of_integers_differ_in_their_signs),
        cmocka_unit_test(a_floored_quotient_goes_with_its_remainder),
        cmocka_unit_test(a_narrow_float_steps_to_its_own_neighbours),
        cmocka_unit_test(a_power_of_the_base_has_a_whole_logarithm),
        cmocka_unit_test(an_exponential_does_not_depend_on_its_neighbours),
        cmocka_unit_test(a_sine_or_cosine_does_not_depend_on_its_neighbours),
        cmocka_unit_test(a_narrow_quotient_that_is_exact_stays_so),
        cmocka_unit_test(the_sign_of_zero_chooses_the_side_of_a_cut),
        cmocka_unit_test(a_complex_power_of_zero_or_by_zero_is_as_for_reals),
        cmocka_unit_test(clip_and_fma_work_on_every_real_type),
        cmocka_unit_test(clip_gives_nan_if_any_operand_is),
        cmocka_unit_test(only_fma_is_fused),
    };
    return RUN_DEVICE_TESTS(tests);
}
