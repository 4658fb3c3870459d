/* y += alpha * x for floats, integers and complex numbers. */
#include "support/support.h"

static const devbuf_type_t float_types[] = {DEVBUF_F16, DEVBUF_BF16, DEVBUF_F32, DEVBUF_F64};

#define FOR_COMPUTED_FLOATS(type)                                                                  \
    FOR_ALL_TYPES(type) if (is_float(type) && devbuf_device_computes(test_device(), type))

static void write_small_integers(patch_t patch, random_t *random) {
    void *elements = scratch(patch.len * size_of(patch.type));
    for (size_t i = 0; i < patch.len; i++)
        set_number(patch.type, elements, i, (long double)random_between(random, -20, 20));
    patch_write(patch, elements);
}

TEST(only_f64_needs_a_feature) {
    const bool has_f64 = info_of(test_device()).features & DEVBUF_FEATURE_FLOAT64;
    for (size_t i = 0; i < COUNT_OF(float_types); i++)
        assert_int_equal(devbuf_device_computes(test_device(), float_types[i]),
                         float_types[i] != DEVBUF_F64 || has_f64);

    DEVBUF_AUTO devbuf_t *y = BUFFER_OF(DEVBUF_F64, 1, 2);
    if (has_f64) {
        assert_ok(devbuf_axpy(y, DEVBUF_SCALAR(2), y));
        assert_numbers(y, 3, 6);
    } else {
        assert_fails(devbuf_axpy(y, DEVBUF_SCALAR(2), y), UNSUPPORTED, "f64");
        assert_numbers(y, 1, 2);
    }
}

TEST(any_length_and_offset_works_and_spares_the_neighbours) {
    random_t random = random_seeded(1);
    FOR_COMPUTED_FLOATS(type) {
        const size_t size = size_of(type), half = 512 * size;
        CANVAS canvas = canvas_new(test_device(), DEVBUF_MEMORY_DEVICE, 2 * half, &random);
        for (size_t start = 0; start < 10; start++) {
            for (size_t i = 0; i < LENGTH_COUNT; i++) {
                const size_t x_start = start % 2 ? start : random_below(&random, 10);
                const patch_t y = {&canvas, type, start * size, lengths[i]};
                const patch_t x = {&canvas, type, half + x_start * size, lengths[i]};
                write_small_integers(y, &random);
                write_small_integers(x, &random);
                patch_axpy(y, -2.5, x);
                assert_canvas(&canvas);
            }
        }
    }
}

TEST(an_overlapping_x_is_read_before_y_is_written) {
    random_t random = random_seeded(2);
    const size_t len = 5003, starts[] = {0, 63, 64, 65, 128, 64 + len - 1};
    FOR_COMPUTED_FLOATS(type) {
        const size_t size = size_of(type);
        CANVAS canvas = canvas_new(test_device(), DEVBUF_MEMORY_DEVICE, 3 * len * size, &random);
        for (size_t i = 0; i < COUNT_OF(starts); i++) {
            write_small_integers((patch_t){&canvas, type, 0, 3 * len}, &random);
            patch_axpy((patch_t){&canvas, type, 64 * size, len}, 3,
                       (patch_t){&canvas, type, starts[i] * size, len});
            assert_canvas(&canvas);
        }
    }
}

TEST(a_large_saxpy_is_right_throughout) {
    random_t random = random_seeded(3);
    const size_t len = 1000003;
    CANVAS canvas = canvas_new(test_device(), DEVBUF_MEMORY_DEVICE, MIB(8), &random);
    const patch_t y = {&canvas, DEVBUF_F32, 4, len}, x = {&canvas, DEVBUF_F32, MIB(4), len};
    write_small_integers(y, &random);
    write_small_integers(x, &random);
    patch_axpy(y, 0.5, x);
    assert_canvas(&canvas);
}

/* Every sum and product of these is a normal number or zero, so flushing cannot show. */
static void *ordinary_numbers(devbuf_type_t type, size_t len, random_t *random) {
    void *elements = scratch(len * size_of(type));
    for (size_t i = 0; i < len; i++) {
        const long double magnitude = 2 + ldexpl((long double)random_bits(random), -58);
        set_number(type, elements, i, random_one_in(random, 2) ? magnitude : -magnitude);
    }
    return elements;
}

static uint64_t expected_bits(devbuf_type_t type, double alpha, double x, double y, bool fused) {
    uint64_t bits = 0;
    if (type == DEVBUF_F64) {
        const volatile double product = alpha * x;
        set_number(type, &bits, 0, fused ? fma(alpha, x, y) : product + y);
    } else {
        const volatile float product = (float)alpha * (float)x;
        set_number(type, &bits, 0,
                   fused ? fmaf((float)alpha, (float)x, (float)y) : product + (float)y);
    }
    return bits;
}

/* This alpha is no f16 or bf16, so rounding it to the buffer's type would show. */
TEST(results_are_those_of_f32_or_f64_arithmetic_rounded_once) {
    random_t random = random_seeded(4);
    const size_t len = 20011;
    const double alpha = 1.2345678901234567;
    FOR_COMPUTED_FLOATS(type) {
        const void *xs = ordinary_numbers(type, len, &random);
        const void *ys = ordinary_numbers(type, len, &random);
        DEVBUF_AUTO devbuf_t *x = buffer_from(test_device(), type, xs, len);
        DEVBUF_AUTO devbuf_t *y = buffer_from(test_device(), type, ys, len);
        assert_ok(devbuf_axpy(y, DEVBUF_SCALAR(alpha), x));
        uint8_t *results = scratch(devbuf_bytes(y));
        assert_ok(devbuf_read(y, type, results, len));
        for (size_t i = 0; i < len; i++) {
            const double x_i = (double)number_at(type, xs, i), y_i = (double)number_at(type, ys, i);
            uint64_t bits = 0;
            memcpy(&bits, results + i * size_of(type), size_of(type));
            if (bits != expected_bits(type, alpha, x_i, y_i, true))
                assert_int_equal(bits, expected_bits(type, alpha, x_i, y_i, false));
        }
        assert_holds(x, xs);
    }
}

TEST(sixteen_bit_products_do_not_overflow_on_the_way) {
    DEVBUF_AUTO devbuf_t *x = BUFFER_OF(DEVBUF_F16, 1, 0x1p-10, 2);
    DEVBUF_AUTO devbuf_t *y = BUFFER_OF(DEVBUF_F16, -65504, 0, 0);
    assert_ok(devbuf_axpy(y, DEVBUF_SCALAR(65536), x));
    assert_numbers(y, 32, 64, INFINITY);
}

TEST(special_values_behave_as_in_c) {
    if (!(info_of(test_device()).features & DEVBUF_FEATURE_FLOAT_CONTROLS))
        skip();
    FOR_COMPUTED_FLOATS(type) {
        if (type == DEVBUF_F8_E4M3) /* which has no infinity */
            continue;
        DEVBUF_AUTO devbuf_t *x = BUFFER_OF(type, INFINITY, NAN, -1, 1, 1);
        DEVBUF_AUTO devbuf_t *y = BUFFER_OF(type, 1, 1, -0.0, -0.0, -INFINITY);
        assert_ok(devbuf_axpy(y, DEVBUF_SCALAR(0), x));
        double results[5];
        assert_ok(devbuf_read(y, type, results, 5));
        assert_true(isnan(number_at(type, results, 0)));
        assert_true(isnan(number_at(type, results, 1)));
        DEVBUF_AUTO devbuf_t *rest = slice_of(y, 2, 3);
        assert_numbers(rest, -0.0, 0, -INFINITY);
    }
}

TEST(integers_wrap) {
    random_t random = random_seeded(5);
    const size_t len = 1003;
    FOR_SCALAR_TYPES(type) {
        if (!is_integer(type) || !devbuf_device_computes(test_device(), type))
            continue;
        const size_t size = size_of(type);
        const uint8_t *xs = random_scratch(&random, len * size);
        uint8_t *ys = random_scratch(&random, len * size);
        const uint64_t alpha = random_bits(&random);
        const devbuf_scalar_t scalar = scalar_at(type, &alpha, 0);
        DEVBUF_AUTO devbuf_t *x = buffer_from(test_device(), type, xs, len);
        DEVBUF_AUTO devbuf_t *y = buffer_from(test_device(), type, ys, len);
        assert_ok(devbuf_axpy(y, &scalar, x));
        assert_fails(devbuf_axpy(y, DEVBUF_SCALAR(1.5), x), NOT_REPRESENTABLE, "1.5");
        for (size_t at = 0; at < len * size; at += size) {
            uint64_t term = 0, sum = 0;
            memcpy(&term, xs + at, size);
            memcpy(&sum, ys + at, size);
            sum += alpha * term;
            memcpy(ys + at, &sum, size);
        }
        assert_holds(y, ys);
    }
}

TEST(complex_numbers_take_a_complex_alpha) {
    const devbuf_c64_t alpha = {2, -3};
    for (devbuf_type_t type = DEVBUF_C64; type <= DEVBUF_C128; type++) {
        if (!devbuf_device_computes(test_device(), type))
            continue;
        DEVBUF_AUTO devbuf_t *x_parts = BUFFER_OF(part_of(type), 1, 0, 0, 1, 4, 5);
        DEVBUF_AUTO devbuf_t *y_parts = BUFFER_OF(part_of(type), 10, 20, 30, 40, 50, 60);
        DEVBUF_AUTO devbuf_t *x = bitcast_of(x_parts, type);
        DEVBUF_AUTO devbuf_t *y = bitcast_of(y_parts, type);
        assert_ok(devbuf_axpy(y, DEVBUF_SCALAR(alpha), x));
        assert_numbers(y_parts, 12, 17, 33, 42, 73, 58);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_f64_needs_a_feature),
        cmocka_unit_test(any_length_and_offset_works_and_spares_the_neighbours),
        cmocka_unit_test(an_overlapping_x_is_read_before_y_is_written),
        cmocka_unit_test(a_large_saxpy_is_right_throughout),
        cmocka_unit_test(results_are_those_of_f32_or_f64_arithmetic_rounded_once),
        cmocka_unit_test(sixteen_bit_products_do_not_overflow_on_the_way),
        cmocka_unit_test(special_values_behave_as_in_c),
        cmocka_unit_test(integers_wrap),
        cmocka_unit_test(complex_numbers_take_a_complex_alpha),
    };
    return RUN_DEVICE_TESTS(tests);
}
