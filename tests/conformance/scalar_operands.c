/* What arithmetic keeps of a scalar beyond its value as the buffer's type, and complex infinities.
 */
#include "support/operations.h"
#include "support/support.h"

#include <complex.h>

static void require_special_values(void) {
    if (!(info_of(test_device()).features & DEVBUF_FEATURE_FLOAT_CONTROLS))
        skip();
}

#define FOR_COMPUTED_COMPLEX(type)                                                                 \
    FOR_ALL_TYPES(type) if (part_of(type) != (type) && devbuf_device_computes(test_device(), type))

TEST(an_odd_exponent_stays_odd) {
    const devbuf_scalar_t odd[] = {*DEVBUF_SCALAR(16777217),      *DEVBUF_SCALAR(-16777217.0),
                                   *DEVBUF_SCALAR(INT64_MAX),     *DEVBUF_SCALAR(UINT64_MAX),
                                   *DEVBUF_SCALAR(INT64_MIN + 1), *DEVBUF_SCALAR(3)};
    const devbuf_scalar_t even[] = {*DEVBUF_SCALAR(16777218), *DEVBUF_SCALAR(0x1p63),
                                    *DEVBUF_SCALAR(1e30), *DEVBUF_SCALAR(INT64_MIN)};
    FOR_ALL_TYPES(type) {
        if (!is_float(type) || !is_supported(DEVBUF_OP_POW, type))
            continue;
        DEVBUF_AUTO devbuf_t *bases = BUFFER_OF(type, -1, 1), *powers = BUFFER_OF(type, 0, 0);
        for (size_t i = 0; i < COUNT_OF(odd); i++) {
            assert_ok(devbuf_binary_scalar_into(powers, DEVBUF_OP_POW, bases, &odd[i]));
            assert_numbers(powers, -1, 1);
        }
        for (size_t i = 0; i < COUNT_OF(even); i++) {
            assert_ok(devbuf_binary_scalar_into(powers, DEVBUF_OP_POW, bases, &even[i]));
            assert_numbers(powers, 1, 1);
        }
    }
}

TEST(a_large_odd_power_keeps_the_sign_of_zeros_and_infinities) {
    require_special_values();
    DEVBUF_AUTO devbuf_t *x = BUFFER_OF(DEVBUF_F32, -2, -0.5, -0.0, -INFINITY, 2);
    assert_ok(devbuf_binary_scalar_into(x, DEVBUF_OP_POW, x, DEVBUF_SCALAR(16777217)));
    assert_numbers(x, -INFINITY, -0.0, -0.0, -INFINITY, INFINITY);
}

TEST(a_real_scalar_acts_on_each_part) {
    FOR_COMPUTED_COMPLEX(type) {
        DEVBUF_AUTO devbuf_t *parts = BUFFER_OF(part_of(type), 1, 2, -3, 5);
        DEVBUF_AUTO devbuf_t *z = bitcast_of(parts, type);
        assert_ok(devbuf_binary_scalar_into(z, DEVBUF_OP_MUL, z, DEVBUF_SCALAR(6)));
        assert_ok(devbuf_binary_scalar_into(z, DEVBUF_OP_DIV, z, DEVBUF_SCALAR(-2.0f)));
        assert_ok(devbuf_binary_scalar_into(z, DEVBUF_OP_ADD, z, DEVBUF_SCALAR(10)));
        assert_ok(devbuf_binary_scalar_into(z, DEVBUF_OP_SUB, z, DEVBUF_SCALAR(1)));
        assert_ok(devbuf_axpy(z, DEVBUF_SCALAR(0.5), z));
        assert_numbers(parts, 9, -9, 27, -22.5);
    }
}

TEST(a_real_scalar_has_no_imaginary_part_to_meet_an_infinity) {
    require_special_values();
    FOR_COMPUTED_COMPLEX(type) {
        DEVBUF_AUTO devbuf_t *parts = BUFFER_OF(part_of(type), INFINITY, 0, 3, -INFINITY, 3, -0.0);
        DEVBUF_AUTO devbuf_t *z = bitcast_of(parts, type);
        assert_ok(devbuf_binary_scalar_into(z, DEVBUF_OP_MUL, z, DEVBUF_SCALAR(1)));
        assert_ok(devbuf_binary_scalar_into(z, DEVBUF_OP_DIV, z, DEVBUF_SCALAR(1.0)));
        assert_ok(devbuf_binary_scalar_into(z, DEVBUF_OP_ADD, z, DEVBUF_SCALAR(2)));
        assert_ok(devbuf_binary_scalar_into(z, DEVBUF_OP_SUB, z, DEVBUF_SCALAR(2)));
        assert_numbers(parts, INFINITY, 0, 3, -INFINITY, 3, -0.0);
        assert_ok(devbuf_axpy(z, DEVBUF_SCALAR(1), z));
        assert_numbers(parts, INFINITY, 0, 6, -INFINITY, 6, -0.0);
    }
}

TEST(a_finite_number_over_an_infinite_one_is_the_zero_of_c) {
    require_special_values();
    const double divisors[][2] = {
        {INFINITY, INFINITY}, {-INFINITY, INFINITY}, {INFINITY, -INFINITY}, {-INFINITY, -INFINITY},
        {INFINITY, 3},        {-3, INFINITY},        {NAN, -INFINITY},      {-INFINITY, NAN}};
    const double dividends[][2] = {{1, 2}, {-3e38, 1e38}};
    FOR_COMPUTED_COMPLEX(type) {
        for (size_t i = 0; i < COUNT_OF(divisors) * COUNT_OF(dividends); i++) {
            const double *a = dividends[i % COUNT_OF(dividends)],
                         *b = divisors[i / COUNT_OF(dividends)];
            double complex operands[2];
            memcpy(&operands[0], a, sizeof operands[0]);
            memcpy(&operands[1], b, sizeof operands[1]);
            const double complex expected = operands[0] / operands[1];
            assert_true(expected == 0);
            DEVBUF_AUTO devbuf_t *a_parts = BUFFER_OF(part_of(type), a[0], a[1]);
            DEVBUF_AUTO devbuf_t *b_parts = BUFFER_OF(part_of(type), b[0], b[1]);
            DEVBUF_AUTO devbuf_t *x = bitcast_of(a_parts, type), *y = bitcast_of(b_parts, type);
            assert_ok(devbuf_binary_into(x, DEVBUF_OP_DIV, x, y));
            assert_numbers(a_parts, creal(expected), cimag(expected));
        }
    }
}

/* Or else an operation could be added that no test runs. */
TEST(the_library_has_no_operation_beyond_those_of_the_tests) {
    bool is_tested[300] = {false};
    FOR_ALL_OPERATIONS(op) {
        is_tested[op] = true;
    }
    DEVBUF_AUTO devbuf_t *a = BUFFER_OF(DEVBUF_F32, 1);
    for (int op = 0; op < (int)COUNT_OF(is_tested); op++) {
        if (is_tested[op])
            continue;
        assert_fails(devbuf_unary_into(a, (devbuf_unary_op_t)op, a), INVALID_ARGUMENT, "unknown");
        assert_fails(devbuf_binary_into(a, (devbuf_binary_op_t)op, a, a), INVALID_ARGUMENT,
                     "unknown");
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_odd_exponent_stays_odd),
        cmocka_unit_test(a_large_odd_power_keeps_the_sign_of_zeros_and_infinities),
        cmocka_unit_test(a_real_scalar_acts_on_each_part),
        cmocka_unit_test(a_real_scalar_has_no_imaginary_part_to_meet_an_infinity),
        cmocka_unit_test(a_finite_number_over_an_infinite_one_is_the_zero_of_c),
        cmocka_unit_test(the_library_has_no_operation_beyond_those_of_the_tests),
    };
    return RUN_DEVICE_TESTS(tests);
}
