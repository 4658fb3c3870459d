/* The operations that may round more than once, against long double. Each prints its largest error.
 * DEVBUF_TEST_THOROUGH=1 takes a hundred times the samples. */
#include "support/operations.h"
#include "support/support.h"

static const long double QUARTER_TURN = 1.57079632679489661923132169163975144L;

static size_t sample_count(devbuf_type_t type) {
    const size_t usual = type == DEVBUF_F32 ? 1 << 16 : 1 << 13;
    return is_switched_on("DEVBUF_TEST_THOROUGH") ? 100 * usual : usual;
}

static long double uniform(random_t *random, long double lowest, long double highest) {
    return lowest + (highest - lowest) * ldexpl((long double)random_bits(random), -64);
}

/* Bases of every size, and some close to 1, with exponents that take them across the range. */
static void aim_power(devbuf_type_t type, pairs_t pairs, size_t i, random_t *random) {
    const long double reach = type == DEVBUF_F16 || size_of(type) == 1 ? 18 : 105;
    const int closeness = (int)random_between(random, -7, 20);
    set_number(type, pairs.a, i, expl(ldexpl(uniform(random, -1, 1), -closeness)));
    set_number(type, pairs.b, i,
               uniform(random, -reach, reach) / logl(number_at(type, pairs.a, i)));
}

/* Gives every other random operand a value where this operation is at its weakest. */
static void aim(int op, devbuf_type_t type, pairs_t pairs, size_t len) {
    random_t random = random_seeded(2);
    for (size_t i = SPECIAL_PAIRS; i < len; i += 2) {
        const int size = (int)random_between(&random, 0, 30);
        if (op == DEVBUF_OP_POW)
            aim_power(type, pairs, i, &random);
        else if (op >= DEVBUF_OP_SIN && op <= DEVBUF_OP_TAN)
            set_number(type, pairs.a, i,
                       QUARTER_TURN / 2 * roundl(ldexpl(uniform(&random, -1, 1), size)));
        else if (op == DEVBUF_OP_LOG)
            set_number(type, pairs.a, i, 1 + ldexpl(uniform(&random, -1, 1), -size));
        else if (op == DEVBUF_OP_EXP || op == DEVBUF_OP_SIGMOID)
            set_number(type, pairs.a, i, uniform(&random, -105, 90));
    }
}

static double largest_error(int op, devbuf_type_t type) {
    if (is_unary(op) && size_of(type) <= 2) {
        const samples_t all = hard_samples(type);
        return check_operation(op, type, all.elements, all.elements, all.len);
    }
    const size_t len = sample_count(type);
    const pairs_t pairs = hard_pairs(type, len, 1);
    aim(op, type, pairs, len);
    return check_operation(op, type, pairs.a, pairs.b, len);
}

static void measure(const char *name, int op) {
    char line[128];
    int length = snprintf(line, sizeof line, "%-8s", name);
    FOR_ALL_TYPES(type) {
        if (is_float(type) && is_supported(op, type))
            length += snprintf(line + length, sizeof line - (size_t)length, "  %s %.2f",
                               devbuf_type_name(type), largest_error(op, type));
    }
    print_message("largest error in ULP: %s\n", line);
}

TEST(division_and_roots_are_within_3_ulp) {
    measure("div", DEVBUF_OP_DIV);
    measure("recip", DEVBUF_OP_RECIP);
    measure("sqrt", DEVBUF_OP_SQRT);
}

TEST(exponentials_are_within_4_ulp) {
    measure("exp", DEVBUF_OP_EXP);
    measure("tanh", DEVBUF_OP_TANH);
    measure("sigmoid", DEVBUF_OP_SIGMOID);
}

TEST(logarithms_and_powers_are_within_4_ulp) {
    measure("log", DEVBUF_OP_LOG);
    measure("pow", DEVBUF_OP_POW);
}

TEST(trigonometry_is_within_4_ulp) {
    measure("sin", DEVBUF_OP_SIN);
    measure("cos", DEVBUF_OP_COS);
    measure("tan", DEVBUF_OP_TAN);
}

/* The last three lie extremely close to a multiple of a quarter turn. */
TEST(large_angles_lose_no_digits) {
    const float angles[] = {1e6F,           1e38F,          -3.4028235e38F,
                            0x1.f37c8ap95F, 0x1.47d0fep34F, 252.898209F};
    for (int op = DEVBUF_OP_SIN; op <= DEVBUF_OP_TAN; op++)
        assert_true(check_operation(op, DEVBUF_F32, angles, angles, COUNT_OF(angles)) <= 4);
}

TEST(plain_cases_are_exact) {
    DEVBUF_AUTO devbuf_t *bases = BUFFER_OF(DEVBUF_F32, -2, 0, 3, 10, 4, 2, -1);
    DEVBUF_AUTO devbuf_t *exponents = BUFFER_OF(DEVBUF_F32, 3, 0, 2, 5, 0.5, -126, 16777215);
    assert_ok(devbuf_binary_into(bases, DEVBUF_OP_POW, bases, exponents));
    assert_numbers(bases, -8, 1, 9, 100000, 2, 0x1p-126, -1);

    DEVBUF_AUTO devbuf_t *x = BUFFER_OF(DEVBUF_F32, 100, -100, 0);
    assert_ok(devbuf_unary_into(x, DEVBUF_OP_TANH, x));
    assert_numbers(x, 1, -1, 0);

    DEVBUF_AUTO devbuf_t *one = BUFFER_OF(DEVBUF_F32, 1);
    assert_ok(devbuf_unary_into(one, DEVBUF_OP_LOG, one));
    assert_numbers(one, 0);
    assert_ok(devbuf_unary_into(one, DEVBUF_OP_EXP, one));
    assert_numbers(one, 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(division_and_roots_are_within_3_ulp),
        cmocka_unit_test(exponentials_are_within_4_ulp),
        cmocka_unit_test(logarithms_and_powers_are_within_4_ulp),
        cmocka_unit_test(trigonometry_is_within_4_ulp),
        cmocka_unit_test(large_angles_lose_no_digits),
        cmocka_unit_test(plain_cases_are_exact),
    };
    return RUN_DEVICE_TESTS(tests);
}
