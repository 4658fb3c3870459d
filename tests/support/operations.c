#include "support/operations.h"

#include "support/support.h"

#include <float.h>

bool is_unary(int op) {
    return op < DEVBUF_OP_ADD;
}

bool gives_bool(int op) {
    return op == DEVBUF_OP_IS_NAN || op == DEVBUF_OP_IS_FINITE || op >= DEVBUF_OP_EQ;
}

static bool is_transcendental(int op) {
    return (op >= DEVBUF_OP_EXP && op <= DEVBUF_OP_TANH) || op == DEVBUF_OP_SIGMOID ||
           op == DEVBUF_OP_POW;
}

static bool is_complex(devbuf_type_t type) {
    return part_of(type) != type;
}

static bool is_signed(devbuf_type_t type) {
    return type == DEVBUF_I8 || type == DEVBUF_I16 || type == DEVBUF_I32 || type == DEVBUF_I64;
}

bool has_meaning(int op, devbuf_type_t type) {
    const bool is_logic = op == DEVBUF_OP_NOT || (op >= DEVBUF_OP_AND && op <= DEVBUF_OP_XOR);
    if (is_complex(type))
        return op == DEVBUF_OP_NEG || (op >= DEVBUF_OP_ADD && op <= DEVBUF_OP_DIV) ||
               op == DEVBUF_OP_EQ || op == DEVBUF_OP_NE;
    if (type == DEVBUF_BOOL)
        return is_logic || op == DEVBUF_OP_MIN || op == DEVBUF_OP_MAX || op >= DEVBUF_OP_EQ;
    if (is_float(type))
        return !is_logic;
    return !is_unary(op) || allowed_error(op, DEVBUF_F32) == 0;
}

bool is_supported(int op, devbuf_type_t type) {
    if (type == DEVBUF_F64 && is_transcendental(op))
        return testing_host();
    return gives_bool(op) || devbuf_device_computes(test_device(), type);
}

double allowed_error(int op, devbuf_type_t type) {
    if (!is_float(part_of(type)))
        return 0;
    if (is_transcendental(op) || (is_complex(type) && op == DEVBUF_OP_MUL))
        return 4;
    if (op == DEVBUF_OP_DIV || op == DEVBUF_OP_RECIP || op == DEVBUF_OP_SQRT)
        return is_complex(type) ? 8 : 3;
    return 0;
}

devbuf_status_t operate(int op, const devbuf_t *a, const devbuf_t *b, devbuf_t **out) {
    return is_unary(op) ? devbuf_unary((devbuf_unary_op_t)op, a, out)
                        : devbuf_binary((devbuf_binary_op_t)op, a, b, out);
}

/* ---- Expected results ---- */

static bool expected_truth(int op, long double a, long double b) {
    switch (op) {
    case DEVBUF_OP_IS_NAN: return isnan(a);
    case DEVBUF_OP_IS_FINITE: return isfinite(a);
    case DEVBUF_OP_EQ: return a == b;
    case DEVBUF_OP_NE: return a != b;
    case DEVBUF_OP_LT: return a < b;
    case DEVBUF_OP_LE: return a <= b;
    case DEVBUF_OP_GT: return a > b;
    case DEVBUF_OP_GE: return a >= b;
    default: fail_at(HERE, "the tests do not state predicate %d", op);
    }
}

static uint64_t wrapped(long double whole) {
    return whole < 0 ? (uint64_t)(int64_t)whole : (uint64_t)whole;
}

static uint64_t wrapped_power(uint64_t base, uint64_t exponent) {
    uint64_t result = 1;
    for (int bit = 63; bit >= 0; bit--)
        result = result * result * (exponent >> bit & 1 ? base : 1);
    return result;
}

static uint64_t expected_integer(int op, devbuf_type_t type, long double a, long double b) {
    const uint64_t x = wrapped(a), y = wrapped(b);
    switch (op) {
    case DEVBUF_OP_NEG: return -x;
    case DEVBUF_OP_ABS: return wrapped(fabsl(a));
    case DEVBUF_OP_RELU: return wrapped(fmaxl(a, 0));
    case DEVBUF_OP_NOT: return type == DEVBUF_BOOL ? !x : ~x;
    case DEVBUF_OP_ADD: return x + y;
    case DEVBUF_OP_SUB: return x - y;
    case DEVBUF_OP_MUL: return x * y;
    case DEVBUF_OP_DIV:
        if (b == 0 || b == -1)
            return x * y;
        return is_signed(type) ? (uint64_t)((int64_t)x / (int64_t)y) : x / y;
    case DEVBUF_OP_POW: return b < 0 && fabsl(a) != 1 ? 0 : wrapped_power(x, y);
    case DEVBUF_OP_MIN: return wrapped(fminl(a, b));
    case DEVBUF_OP_MAX: return wrapped(fmaxl(a, b));
    case DEVBUF_OP_PRELU: return a < 0 ? x * y : x;
    case DEVBUF_OP_AND: return x & y;
    case DEVBUF_OP_OR: return x | y;
    case DEVBUF_OP_XOR: return x ^ y;
    case DEVBUF_OP_FLOOR:
    case DEVBUF_OP_CEIL:
    case DEVBUF_OP_ROUND: return x;
    default: fail_at(HERE, "the tests do not state operation %d of integers", op);
    }
}

static long double maximum(long double a, long double b) {
    return isnan(a) || a > b || (a == b && signbit(b)) ? a : b;
}

/* IEEE's basic operations are taken in double. That has digits enough for a second rounding, to
 * f32, to be harmless, which long double has not for f64. */
static long double expected_float(int op, long double a, long double b) {
    switch (op) {
    case DEVBUF_OP_NEG: return -a;
    case DEVBUF_OP_ABS: return fabsl(a);
    case DEVBUF_OP_SQRT: return sqrtl(a);
    case DEVBUF_OP_RECIP: return 1 / a;
    case DEVBUF_OP_EXP: return expl(a);
    case DEVBUF_OP_LOG: return logl(a);
    case DEVBUF_OP_SIN: return sinl(a);
    case DEVBUF_OP_COS: return cosl(a);
    case DEVBUF_OP_TAN: return tanl(a);
    case DEVBUF_OP_TANH: return tanhl(a);
    case DEVBUF_OP_RELU: return maximum(a, 0);
    case DEVBUF_OP_SIGMOID: return 1 / (1 + expl(-a));
    case DEVBUF_OP_FLOOR: return floorl(a);
    case DEVBUF_OP_CEIL: return ceill(a);
    case DEVBUF_OP_ROUND: return nearbyintl(a);
    case DEVBUF_OP_ADD: return (double)a + (double)b;
    case DEVBUF_OP_SUB: return (double)a - (double)b;
    case DEVBUF_OP_MUL: return (double)a * (double)b;
    case DEVBUF_OP_DIV: return a / b;
    case DEVBUF_OP_POW: return powl(a, b);
    case DEVBUF_OP_MIN: return -maximum(-a, -b);
    case DEVBUF_OP_MAX: return maximum(a, b);
    case DEVBUF_OP_PRELU: return a < 0 ? (double)a * (double)b : a;
    default: fail_at(HERE, "the tests do not state operation %d of floats", op);
    }
}

/* ---- Errors ---- */

typedef struct {
    int digits, lowest_exponent, highest_exponent; /* the exponents of normal numbers */
} format_t;

static format_t format_of(devbuf_type_t type) {
    switch (type) {
    case DEVBUF_F8_E4M3: return (format_t){4, -6, 8};
    case DEVBUF_F8_E5M2: return (format_t){3, -14, 15};
    case DEVBUF_F16: return (format_t){11, -14, 15};
    case DEVBUF_BF16: return (format_t){8, -126, 127};
    case DEVBUF_F32: return (format_t){24, -126, 127};
    default: return (format_t){53, -1022, 1023};
    }
}

/* In units of the last place of `scale`. Infinity counts as the next number after the largest. */
static double distance(devbuf_type_t type, long double result, long double expected,
                       long double scale) {
    const format_t format = format_of(type);
    const long double end = ldexpl(1, format.highest_exponent + 1);
    const long double apart = fmaxl(fminl(result, end), -end) - fmaxl(fminl(expected, end), -end);
    const int exponent = MIN(MAX(ilogbl(scale), format.lowest_exponent), format.highest_exponent);
    return (double)ldexpl(fabsl(apart), format.digits - 1 - exponent);
}

static long double rounded(devbuf_type_t type, long double number) {
    uint64_t element;
    set_number(type, &element, 0, type == DEVBUF_F64 ? number : (float)number);
    return number_at(type, &element, 0);
}

/* What is not a finite number other than zero must be just so. */
static double float_error(int op, devbuf_type_t type, long double result, long double expected) {
    if (type == DEVBUF_F8_E4M3 && isnan(rounded(type, expected))) /* it overflows to NaN */
        expected = NAN;
    if (isnan(expected) || isnan(result))
        return isnan(expected) && isnan(result) ? 0 : INFINITY;
    if (!signbit(result) != !signbit(expected))
        return INFINITY;
    if (allowed_error(op, type) == 0 || isinf(expected) || expected == 0)
        return result == rounded(type, expected) ? 0 : INFINITY;
    return distance(type, result, expected, expected);
}

static long double flushed(devbuf_type_t type, long double number) {
    const bool is_subnormal = fabsl(number) < (type == DEVBUF_F64 ? DBL_MIN : FLT_MIN);
    return is_subnormal ? copysignl(0, number) : number;
}

/* Whether flushing some of the operands, or the result, explains what a device gave. */
static bool is_flushed_result(int op, devbuf_type_t type, long double a, long double b,
                              long double result) {
    for (int which = 0; which < 4; which++) {
        const long double expected =
            expected_float(op, which & 1 ? flushed(type, a) : a, which & 2 ? flushed(type, b) : b);
        const double allowed = allowed_error(op, type);
        if (float_error(op, type, result, expected) <= allowed ||
            (result == 0 && expected != 0 &&
             flushed(type, expected * (1 - ldexpl(allowed, 1 - format_of(part_of(type)).digits))) ==
                 0))
            return true;
    }
    return false;
}

static bool is_ordinary(long double number) {
    return isfinite(number) && number != 0;
}

/* Without float controls a device promises nothing about infinities, NaN and the sign of zero, and
 * may round either way. */
static bool is_loose_result(int op, devbuf_type_t type, long double a, long double b,
                            long double result) {
    const long double expected = expected_float(op, a, b);
    return !is_ordinary(a) || !(is_unary(op) || is_ordinary(b)) ||
           !isfinite(rounded(type, expected)) || distance(type, result, expected, expected) <= 1;
}

typedef struct {
    int op;
    devbuf_type_t type;
    const void *a, *b, *results;
    bool has_controls, may_flush;
} trial_t;

static double real_error(const trial_t *trial, size_t i) {
    const devbuf_type_t type = trial->type;
    const long double a = number_at(type, trial->a, i), b = number_at(type, trial->b, i);
    if (gives_bool(trial->op))
        return ((const uint8_t *)trial->results)[i] == expected_truth(trial->op, a, b) ? 0
                                                                                       : INFINITY;
    if (!is_float(type)) {
        const uint64_t expected = expected_integer(trial->op, type, a, b);
        const uint8_t *result = (const uint8_t *)trial->results + i * size_of(type);
        return memcmp(result, &expected, size_of(type)) == 0 ? 0 : INFINITY;
    }
    const long double result = number_at(type, trial->results, i);
    const double error = float_error(trial->op, type, result, expected_float(trial->op, a, b));
    const bool is_gone = result == 0 && trial->may_flush; /* no error to report, if flushed */
    if (error == 0 || (error <= allowed_error(trial->op, type) && !is_gone))
        return error;
    const bool is_excused =
        (trial->may_flush && is_flushed_result(trial->op, type, a, b, result)) ||
        (!trial->has_controls && is_loose_result(trial->op, type, a, b, result));
    return is_excused ? 0 : error;
}

/* A part this far from the ends of the range keeps its digits through a product or a quotient. */
static bool is_moderate(devbuf_type_t part, long double number) {
    return number == 0 ||
           (isfinite(number) && abs(ilogbl(number)) < format_of(part).highest_exponent / 3);
}

/* The error of a product or a quotient is measured against its larger part. */
static double complex_error(const trial_t *trial, size_t i) {
    trial_t parts = *trial;
    const devbuf_type_t part = parts.type = part_of(trial->type);
    const long double a = number_at(part, trial->a, 2 * i),
                      b = number_at(part, trial->a, 2 * i + 1);
    const long double c = number_at(part, trial->b, 2 * i),
                      d = number_at(part, trial->b, 2 * i + 1);
    if (gives_bool(trial->op)) {
        const bool expected = (a == c && b == d) == (trial->op == DEVBUF_OP_EQ);
        return ((const uint8_t *)trial->results)[i] == expected ? 0 : INFINITY;
    }
    if (allowed_error(trial->op, trial->type) == 0)
        return real_error(&parts, 2 * i) + real_error(&parts, 2 * i + 1);
    const bool divides = trial->op == DEVBUF_OP_DIV;
    const long double norm = divides ? c * c + d * d : 1, by = divides ? -d : d;
    if (!is_moderate(part, a) || !is_moderate(part, b) || !is_moderate(part, c) ||
        !is_moderate(part, d) || norm == 0)
        return 0;
    const long double expected[] = {(a * c - b * by) / norm, (a * by + b * c) / norm};
    const long double scale = fmaxl(fabsl(expected[0]), fabsl(expected[1]));
    double error = 0;
    for (size_t k = 0; k < 2; k++) {
        const long double result = number_at(part, trial->results, 2 * i + k);
        error = isnan(result) ? INFINITY : fmax(error, distance(part, result, expected[k], scale));
    }
    return error;
}

double check_results(int op, devbuf_type_t type, const void *a, const void *b,
                     const devbuf_t *results) {
    const devbuf_type_t result_type = gives_bool(op) ? DEVBUF_BOOL : type;
    void *elements = scratch(devbuf_bytes(results));
    assert_ok(devbuf_read(results, result_type, elements, devbuf_len(results)));
    const bool has_controls = info_of(test_device()).features & DEVBUF_FEATURE_FLOAT_CONTROLS;
    const trial_t trial = {op, type, a, b, elements, has_controls, !testing_host()};
    double largest = 0;
    for (size_t i = 0; i < devbuf_len(results); i++) {
        const double error = is_complex(type) ? complex_error(&trial, i) : real_error(&trial, i);
        if (!(error <= allowed_error(op, type)))
            fail_at(HERE, "operation %d of %s %s and %s gives %s, off by %g ULP (element %zu)", op,
                    devbuf_type_name(type), hex_of(type, a, i).text, hex_of(type, b, i).text,
                    hex_of(result_type, elements, i).text, error, i);
        largest = fmax(largest, error);
    }
    return largest;
}

double check_operation(int op, devbuf_type_t type, const void *a, const void *b, size_t len) {
    DEVBUF_AUTO devbuf_t *first = buffer_from(test_device(), type, a, len);
    DEVBUF_AUTO devbuf_t *second = buffer_from(test_device(), type, b, len);
    DEVBUF_AUTO devbuf_t *results = NULL;
    assert_ok(operate(op, first, second, &results));
    return check_results(op, type, a, b, results);
}

/* ---- Operands ---- */

enum { SPECIALS = 32 };
_Static_assert(SPECIAL_PAIRS == SPECIALS * SPECIALS, "each special value meets every other");

/* An integer type saturates, which turns the large ones into its limits. */
static long double special_value(devbuf_type_t part, size_t index) {
    const format_t format = format_of(part);
    const long double lowest = ldexpl(1, format.lowest_exponent);
    const long double last_place = ldexpl(1, 1 - format.digits);
    const long double magnitudes[SPECIALS / 2] = {0,
                                                  0.5,
                                                  1,
                                                  1.5,
                                                  2,
                                                  2.5,
                                                  3,
                                                  7,
                                                  100,
                                                  INFINITY,
                                                  NAN,
                                                  lowest,
                                                  lowest * last_place,
                                                  1 + last_place,
                                                  1 / last_place + 1,
                                                  ldexpl(2 - last_place, format.highest_exponent)};
    return index % 2 ? -magnitudes[index / 2] : magnitudes[index / 2];
}

pairs_t hard_pairs(devbuf_type_t type, size_t len, uint64_t seed) {
    random_t random = random_seeded(seed);
    const devbuf_type_t part = part_of(type);
    const size_t parts = len * size_of(type) / size_of(part);
    const pairs_t pairs = {random_scratch(&random, len * size_of(type)),
                           random_scratch(&random, len * size_of(type))};
    for (size_t i = 0; i < SPECIAL_PAIRS; i++) {
        set_number(part, pairs.a, i, special_value(part, i / SPECIALS));
        set_number(part, pairs.b, i, special_value(part, i % SPECIALS));
    }
    for (size_t i = (SPECIAL_PAIRS + parts) / 2; i < parts; i++) {
        const int exponent = (int)random_between(&random, -66, -56);
        const long double a = ldexpl((long double)(int64_t)random_bits(&random), exponent);
        const long double b = ldexpl((long double)(int64_t)random_bits(&random), -58);
        set_number(part, pairs.a, i, a);
        set_number(part, pairs.b, i, random_one_in(&random, 4) ? a : i % 3 ? b : truncl(b));
    }
    return pairs;
}
