/* The operations that may round more than once, against long double. Each prints its largest error.
 * DEVBUF_TEST_THOROUGH=1 takes a hundred times the samples. */
#include "support/operations.h"
#include "support/support.h"

static const long double QUARTER_TURN = 1.57079632679489661923132169163975144L;

static size_t sample_count(devbuf_type_t type) {
    const size_t usual = type == DEVBUF_F32 ? 1 << 14 : 1 << 12;
    return is_switched_on("DEVBUF_TEST_THOROUGH") ? 100 * usual : usual;
}

static long double uniform(random_t *random, long double lowest, long double highest) {
    return lowest + (highest - lowest) * ldexpl((long double)random_bits(random), -64);
}

/* A little more than the logarithm of the type's largest and smallest numbers. */
static long double reach_of(devbuf_type_t part) {
    return 0.7L * (format_of(part).highest_exponent + format_of(part).digits);
}

/* Of every size from 2^-30 to `highest`, with either sign. */
static long double any_size(random_t *random, int highest) {
    return ldexpl(uniform(random, -1, 1), (int)random_between(random, -30, highest));
}

/* Where this operation is at its weakest: near a zero, a pole, or the end of the range. */
static long double weak_spot(int op, devbuf_type_t part, random_t *random) {
    if (random_one_in(random, 3))
        return uniform(random, -2.5, 2.5); /* where most change from one form to another */
    switch (op) {
    case DEVBUF_OP_SIN:
    case DEVBUF_OP_COS:
    case DEVBUF_OP_TAN: return QUARTER_TURN / 2 * roundl(any_size(random, 60));
    case DEVBUF_OP_EXP:
    case DEVBUF_OP_EXPM1:
    case DEVBUF_OP_SINH:
    case DEVBUF_OP_COSH:
    case DEVBUF_OP_SIGMOID: return uniform(random, -1, 1) * reach_of(part);
    default: return (long double)random_between(random, -1, 1) + any_size(random, 2);
    }
}

/* Bases of every size, and some close to 1, with exponents that take them across the range. */
static void aim_power(devbuf_type_t type, pairs_t pairs, size_t i, random_t *random) {
    set_number(type, pairs.a, i, expl(any_size(random, ilogbl(reach_of(type)))));
    set_number(type, pairs.b, i,
               uniform(random, -1, 1) * reach_of(type) / logl(number_at(type, pairs.a, i)));
}

static void aim(int op, devbuf_type_t type, pairs_t pairs, size_t len) {
    random_t random = random_seeded(2);
    const devbuf_type_t part = part_of(type);
    const size_t step = size_of(type) / size_of(part);
    for (size_t i = SPECIAL_PAIRS; i < len; i += 2) {
        for (size_t k = step * i; k < step * (i + 1); k++) {
            set_number(part, pairs.a, k, weak_spot(op, part, &random));
            set_number(part, pairs.b, k, weak_spot(op, part, &random));
        }
        if (op == DEVBUF_OP_POW && type == part)
            aim_power(type, pairs, i, &random);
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

/* The sample has each operation for one of these types. */
static void measure(size_t count, const devbuf_type_t *types) {
    FOR_ALL_OPERATIONS(op) {
        char line[128];
        size_t length = 0;
        for (size_t i = 0; i < count; i++)
            if (allowed_error(op, types[i]) > 0 && is_supported(op, types[i]) &&
                is_in_sample((size_t)op + i, count))
                length += (size_t)snprintf(line + length, sizeof line - length, "  %s %.2f",
                                           devbuf_type_name(types[i]), largest_error(op, types[i]));
        if (length > 0)
            print_message("largest error in ULP: %-12s%s\n", name_of_operation(op), line);
    }
}

#define MEASURE(...)                                                                               \
    measure(COUNT_OF(((devbuf_type_t[]){__VA_ARGS__})), (devbuf_type_t[]){__VA_ARGS__})

TEST(floats_below_32_bits_are_within_their_bounds) {
    MEASURE(DEVBUF_F8_E4M3, DEVBUF_F8_E5M2, DEVBUF_F16, DEVBUF_BF16);
}

TEST(f32_is_within_its_bounds) {
    MEASURE(DEVBUF_F32);
}

TEST(f64_is_within_its_bounds) {
    MEASURE(DEVBUF_F64);
}

TEST(complex_numbers_are_within_their_bounds) {
    MEASURE(DEVBUF_C64, DEVBUF_C128);
}

/* The last three of each lie extremely close to a multiple of a quarter turn. */
TEST(large_angles_lose_no_digits) {
    const float angles[] = {1e6F,           1e38F,          -3.4028235e38F,
                            0x1.f37c8ap95F, 0x1.47d0fep34F, 252.898209F};
    const double wide[] = {1e22, -1.7976931348623157e308, 0x1.6ac5b262ca1ffp849,
                           0x1.b951f1572eba5p23, 0x1.6c6cbc45dc8dep5};
    for (int op = DEVBUF_OP_SIN; op <= DEVBUF_OP_TAN; op++) {
        assert_true(check_operation(op, DEVBUF_F32, angles, angles, COUNT_OF(angles)) <= 4);
        if (is_supported(op, DEVBUF_F64))
            assert_true(check_operation(op, DEVBUF_F64, wide, wide, COUNT_OF(wide)) <= 4);
    }
}

/* A device changes its method at 8,192, which is between 5,215 and 5,216 quarter turns. */
TEST(the_angle_of_a_tiny_vector_loses_no_digits) {
    /* Their differences are subnormal, and so is the last pair. */
    const float y[] = {0x1.8p-126F, -0x1.1p-126F, 0x1.5p-125F, -0x1.88p-127F};
    const float x[] = {0x1p-126F, 0x1.9p-126F, -0x1.4p-125F, 0x1.28p-127F};
    assert_true(check_operation(DEVBUF_OP_ATAN2, DEVBUF_F32, y, x, COUNT_OF(y)) <= 4);
}

TEST(moderate_angles_lose_no_digits_near_any_quarter_turn) {
    enum { COUNT = 2 * 5300 };
    const devbuf_type_t types[] = {DEVBUF_F32, DEVBUF_F64};
    for (size_t i = 0; i < COUNT_OF(types); i++) {
        void *angles = scratch(COUNT * size_of(types[i]));
        for (size_t eighths = 0; eighths < COUNT; eighths++)
            set_number(types[i], angles, eighths, QUARTER_TURN / 2 * (long double)eighths);
        for (int op = DEVBUF_OP_SIN; op <= DEVBUF_OP_TAN && is_supported(op, types[i]); op++)
            assert_true(check_operation(op, types[i], angles, angles, COUNT) <= 4);
    }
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
        cmocka_unit_test(floats_below_32_bits_are_within_their_bounds),
        cmocka_unit_test(f32_is_within_its_bounds),
        cmocka_unit_test(f64_is_within_its_bounds),
        cmocka_unit_test(complex_numbers_are_within_their_bounds),
        cmocka_unit_test(large_angles_lose_no_digits),
        cmocka_unit_test(the_angle_of_a_tiny_vector_loses_no_digits),
        cmocka_unit_test(moderate_angles_lose_no_digits_near_any_quarter_turn),
        cmocka_unit_test(plain_cases_are_exact),
    };
    return RUN_DEVICE_TESTS(tests);
}
