/* Every cast gives the reference's bits, on every backend and in every floating-point mode. */
#include "support/support.h"

#include <fenv.h>

/* Results worked out by hand. They check the reference as much as the library. */
static const struct {
    devbuf_type_t from, to;
    uint64_t bits, expected;
} known[] = {
    /* Rounding twice, by way of f32, would turn these two into ties. */
    {DEVBUF_F64, DEVBUF_F16, 0x3FF0020000400000, 0x3C01}, /* 1 + 2^-11 + 2^-30 */
    {DEVBUF_I32, DEVBUF_BF16, 33685505, 0x4C01},
    {DEVBUF_U64, DEVBUF_F32, 0x8000008000000001, 0x5F000001}, /* and this by way of f64 */
    {DEVBUF_U64, DEVBUF_F64, UINT64_MAX, 0x43F0000000000000},
    /* NaNs stay NaNs, keep their sign and leading payload, and become quiet. */
    {DEVBUF_F32, DEVBUF_BF16, 0x7F800001, 0x7FC0},
    {DEVBUF_F32, DEVBUF_F16, 0xFFA02000, 0xFF01},
    {DEVBUF_BF16, DEVBUF_F32, 0x7F81, 0x7FC10000},
    {DEVBUF_F16, DEVBUF_F64, 0x7C01, 0x7FF8040000000000},
    {DEVBUF_F32, DEVBUF_F32, 0x7F800001, 0x7F800001},
    /* The edge of overflow, and ties among subnormals. */
    {DEVBUF_F32, DEVBUF_F16, 0x477FEF00, 0x7BFF}, /* 65519 */
    {DEVBUF_F32, DEVBUF_F16, 0x477FF000, 0x7C00}, /* 65520 */
    {DEVBUF_F32, DEVBUF_F16, 0x33000000, 0x0000}, /* 2^-25 */
    {DEVBUF_F32, DEVBUF_F16, 0x33C00000, 0x0002}, /* 3 x 2^-25 */
    {DEVBUF_F32, DEVBUF_F16, 0x80000001, 0x8000},
    {DEVBUF_F32, DEVBUF_F64, 0x00000001, 0x36A0000000000000},
    {DEVBUF_F32, DEVBUF_BOOL, 0x00000001, 1},
    {DEVBUF_F32, DEVBUF_BOOL, 0x80000000, 0},
    /* Of the 8-bit floats, one overflows to NaN and the other to infinity. */
    {DEVBUF_F32, DEVBUF_F8_E4M3, 0x43E00000, 0x7E},         /* 448 */
    {DEVBUF_F32, DEVBUF_F8_E4M3, 0x43E80000, 0x7E},         /* 464 */
    {DEVBUF_F32, DEVBUF_F8_E4M3, 0x43E88000, 0x7F},         /* 465 */
    {DEVBUF_F32, DEVBUF_F8_E4M3, 0x7F800000, 0x7F},         /* infinity */
    {DEVBUF_F32, DEVBUF_F8_E5M2, 0x47629000, 0x7B},         /* 58000 */
    {DEVBUF_F32, DEVBUF_F8_E5M2, 0x47700000, 0x7C},         /* 61440 */
    {DEVBUF_F32, DEVBUF_F8_E4M3, 0xBB400000, 0x82},         /* -3 x 2^-10 */
    {DEVBUF_F64, DEVBUF_F8_E4M3, 0x3FF1000000000001, 0x39}, /* 1 + 2^-4 + 2^-52 */
    {DEVBUF_F8_E4M3, DEVBUF_F32, 0xFF, 0xFFC00000},
    {DEVBUF_F8_E4M3, DEVBUF_F16, 0x78, 0x5C00}, /* 256 */
    {DEVBUF_F8_E5M2, DEVBUF_F16, 0x7D, 0x7F00},
    {DEVBUF_F8_E5M2, DEVBUF_F8_E4M3, 0xFC, 0xFF},
    /* Floats saturate. */
    {DEVBUF_F32, DEVBUF_I8, 0x43000000, 127},         /* 128 */
    {DEVBUF_F32, DEVBUF_I8, 0xC3010000, 0x80},        /* -129 */
    {DEVBUF_F32, DEVBUF_I8, 0x7FC00000, 0},           /* NaN */
    {DEVBUF_F32, DEVBUF_I8, 0x7F800000, 127},         /* infinity */
    {DEVBUF_F32, DEVBUF_I8, 0xBFF00000, 0xFF},        /* -1.875 */
    {DEVBUF_F32, DEVBUF_U8, 0xBFF00000, 0},           /* -1.875 */
    {DEVBUF_F32, DEVBUF_I32, 0x4F000000, 2147483647}, /* 2^31 */
    {DEVBUF_F64, DEVBUF_U64, 0x43F0000000000000, UINT64_MAX},
    /* Integers wrap. */
    {DEVBUF_I8, DEVBUF_U64, 0xFF, UINT64_MAX},
    {DEVBUF_U8, DEVBUF_I32, 0xFF, 255},
    {DEVBUF_I32, DEVBUF_U8, 300, 44},
    {DEVBUF_BOOL, DEVBUF_F32, 0x80, 0x3F800000},
    {DEVBUF_C64, DEVBUF_BOOL, 0x0000000100000000, 1},
    {DEVBUF_C64, DEVBUF_F16, 0x400000003F800000, 0x3C00},
    {DEVBUF_I8, DEVBUF_C64, 0xFF, 0x00000000BF800000},
};

static void compare(devbuf_type_t from, samples_t samples, devbuf_type_t to, const void *actual) {
    void *expected = malloc(samples.len * size_of(to) + 1);
    assert_non_null(expected);
    reference_cast(to, expected, from, samples.elements, samples.len);
    const size_t wrong = first_difference(actual, expected, samples.len, size_of(to));
    if (wrong < samples.len)
        fail_at(HERE, "%s %s (element %zu) gave %s %s instead of %s", devbuf_type_name(from),
                hex_of(from, samples.elements, wrong).text, wrong, devbuf_type_name(to),
                hex_of(to, actual, wrong).text, hex_of(to, expected, wrong).text);
    free(expected);
}

static void cast_to_host(const devbuf_t *src, devbuf_type_t to, void *data) {
    DEVBUF_AUTO devbuf_t *result = NULL;
    assert_ok(devbuf_cast(src, to, &result));
    assert_ptr_equal(devbuf_device(result), devbuf_device(src));
    assert_ok(devbuf_read(result, to, data, devbuf_len(src)));
}

TEST(known_cases_give_their_known_bits) {
    for (size_t i = 0; i < COUNT_OF(known); i++) {
        uint64_t by_reference = 0, by_library = 0;
        reference_cast(known[i].to, &by_reference, known[i].from, &known[i].bits, 1);
        assert_int_equal(by_reference, known[i].expected);
        DEVBUF_AUTO devbuf_t *src = buffer_from(test_device(), known[i].from, &known[i].bits, 1);
        cast_to_host(src, known[i].to, &by_library);
        assert_int_equal(by_library, known[i].expected);
    }
}

/* Of a software device's pairs, each type is on each side of a few. */
static bool is_pair_tried(devbuf_type_t from, devbuf_type_t to) {
    return is_in_sample(from + to, 4);
}

/* For tests that repeat the hard values in another setting. */
static samples_t repeated_samples(devbuf_type_t type) {
    const size_t step = is_emulated() ? 17 : 1, size = size_of(type);
    const samples_t all = hard_samples(type), few = {all.elements, all.len / step};
    uint8_t *bytes = all.elements;
    for (size_t i = 0; i < few.len; i++)
        memmove(bytes + i * size, bytes + i * step * size, size);
    return few;
}

TEST(all_pairs_match_the_reference_on_hard_values) {
    FOR_ALL_TYPES(from) {
        const samples_t samples = hard_samples(from);
        void *actual = scratch(samples.len * sizeof(devbuf_c128_t));
        DEVBUF_AUTO devbuf_t *src = buffer_from(test_device(), from, samples.elements, samples.len);
        FOR_ALL_TYPES(to) {
            if (!is_pair_tried(from, to))
                continue;
            cast_to_host(src, to, actual);
            compare(from, samples, to, actual);
        }
    }
}

TEST(scalar_casts_match_the_reference_on_hard_values) {
    if (!testing_host())
        skip();
    FOR_ALL_TYPES(from) {
        const samples_t samples = repeated_samples(from);
        uint8_t *actual = scratch(samples.len * sizeof(devbuf_c128_t));
        FOR_ALL_TYPES(to) {
            for (size_t i = 0; i < samples.len; i++) {
                devbuf_scalar_t value = scalar_at(from, samples.elements, i);
                assert_ok(devbuf_scalar_cast(&value, to, &value));
                assert_int_equal(value.type, to);
                memcpy(actual + i * size_of(to), &value.value, size_of(to));
            }
            compare(from, samples, to, actual);
        }
    }
}

/* Random elements of the samples, so that heads and tails meet hard values too. */
static void write_samples(patch_t patch, samples_t samples, random_t *random) {
    const size_t size = size_of(patch.type);
    uint8_t elements[LONGEST_LENGTH * sizeof(devbuf_c128_t)];
    for (size_t i = 0; i < patch.len; i++)
        memcpy(elements + i * size,
               (const uint8_t *)samples.elements + random_below(random, samples.len) * size, size);
    patch_write(patch, elements);
}

/* A software device gets half of the pairs of widths, and a few more pairs of types. */
static bool is_sampled(devbuf_type_t from, devbuf_type_t to) {
    const bool from_sampled =
        from == DEVBUF_I8 || from == DEVBUF_F16 || from == DEVBUF_F32 || from == DEVBUF_I64;
    const bool to_sampled =
        to == DEVBUF_U8 || to == DEVBUF_BF16 || to == DEVBUF_I32 || to == DEVBUF_F64;
    const bool is_looked_up = from == DEVBUF_F8_E4M3 && to == DEVBUF_F16;
    return (from_sampled && to_sampled && is_in_sample(from / 2 + to / 2, 2)) || is_looked_up ||
           is_in_sample(18 * from + to, 97);
}

enum { MAX_SKEW = 17, CANVAS_BYTES = (LONGEST_LENGTH + 2 * MAX_SKEW) * sizeof(devbuf_c128_t) };

static void cast_each_length(patch_t dst, patch_t src, samples_t samples, random_t *random) {
    for (size_t i = 0; i < LENGTH_COUNT; i++) {
        dst.len = src.len = lengths[i];
        write_samples(src, samples, random);
        patch_cast(dst, src);
        assert_canvas(dst.canvas);
    }
}

TEST(all_pairs_work_at_any_length_and_offset_and_spare_their_neighbours) {
    random_t random = random_seeded(1);
    CANVAS source = canvas_new(test_device(), DEVBUF_MEMORY_DEVICE, CANVAS_BYTES, &random);
    CANVAS target = canvas_new(test_device(), DEVBUF_MEMORY_DEVICE, CANVAS_BYTES, &random);
    FOR_ALL_TYPES(from) {
        const samples_t samples = hard_samples(from);
        FOR_ALL_TYPES(to) {
            patch_t src = {&source, from, 0, 0}, dst = {&target, to, 0, 0};
            if (is_sampled(from, to) || is_in_sample(from + to, 12))
                cast_each_length(dst, src, samples, &random);
            if (!is_sampled(from, to))
                continue;
            for (size_t round = 0; round < 4; round++) {
                const size_t skew = 1 + random_below(&random, MAX_SKEW);
                src.offset = size_of(from) * skew;
                dst.offset = size_of(to) * (round == 0 ? skew : random_below(&random, MAX_SKEW));
                cast_each_length(dst, src, samples, &random);
            }
        }
    }
    assert_canvas(&source);
}

/* Beyond 2^17 elements, a GPU's threads take several vectors each. */
TEST(long_casts_at_odd_offsets_spare_their_neighbours) {
    enum { LEN = 140003, BYTES = (LEN + MAX_SKEW) * sizeof(float) };
    static const devbuf_type_t pairs[][2] = {
        {DEVBUF_F32, DEVBUF_F16}, {DEVBUF_I8, DEVBUF_I32}, {DEVBUF_F8_E4M3, DEVBUF_F16}};
    random_t random = random_seeded(2);
    CANVAS source = canvas_new(test_device(), DEVBUF_MEMORY_DEVICE, BYTES, &random);
    CANVAS target = canvas_new(test_device(), DEVBUF_MEMORY_DEVICE, BYTES, &random);
    for (size_t i = 0; i < COUNT_OF(pairs); i++) {
        const devbuf_type_t from = pairs[i][0], to = pairs[i][1];
        patch_cast((patch_t){&target, to, 3 * size_of(to), LEN},
                   (patch_t){&source, from, i * size_of(from), LEN});
        assert_canvas(&target);
    }
}

static void enter_odd_mode(int rounding) {
    assert_int_equal(fesetround(rounding), 0);
#if defined(__x86_64__)
    __builtin_ia32_ldmxcsr(__builtin_ia32_stmxcsr() | 1U << 15 | 1U << 6); /* flush subnormals */
#elif defined(__aarch64__)
    fenv_t environment;
    assert_int_equal(fegetenv(&environment), 0);
    environment.__fpcr |= 1U << 24 | 1U << 25; /* flush subnormals, and drop NaN payloads */
    assert_int_equal(fesetenv(&environment), 0);
#endif
}

/* Whether the mode was still upward or downward rounding with subnormals flushed. */
static bool leave_odd_mode(void) {
    volatile float one = 1, tiny = 0x1p-60F, least_normal = 0x1p-126F;
    volatile float above = one + tiny, below = one - tiny, subnormal = least_normal / 2;
    fesetenv(FE_DFL_ENV);
    return above != below && subnormal == 0;
}

TEST(the_callers_rounding_and_flushing_change_no_bit_and_are_kept) {
    FOR_REAL_TYPES(from) {
        const samples_t samples = repeated_samples(from);
        void *actual = scratch(samples.len * sizeof(double));
        DEVBUF_AUTO devbuf_t *src = buffer_from(test_device(), from, samples.elements, samples.len);
        FOR_REAL_TYPES(to) {
            if ((is_integer(from) && is_integer(to)) || !is_pair_tried(from, to))
                continue;
            enter_odd_mode((from + to) % 2 ? FE_UPWARD : FE_DOWNWARD);
            cast_to_host(src, to, actual);
            assert_true(leave_odd_mode());
            compare(from, samples, to, actual);
        }
    }
}

TEST(scalar_arguments_are_cast_alike_in_any_mode) {
    DEVBUF_AUTO devbuf_t *b = new_buffer(test_device(), DEVBUF_F32, 2);
    DEVBUF_AUTO devbuf_t *second = slice_of(b, 1, 1);
    enter_odd_mode(FE_UPWARD);
    const devbuf_status_t filled = devbuf_fill(b, DEVBUF_SCALAR(0x1p-149));
    const devbuf_status_t refilled = devbuf_fill(second, DEVBUF_SCALAR(16777217));
    assert_true(leave_odd_mode());
    assert_ok(filled);
    assert_ok(refilled);
    assert_numbers(b, 0x1p-149, 16777216);
}

/* A thread inherits the mode of the one that starts it, so the library's must start in an
 * odd one. */
TEST(threads_started_in_an_odd_mode_cast_alike) {
    if (!in_child_process("DEVBUF_THREADS=3", NULL))
        return;
    const samples_t hard = hard_samples(DEVBUF_F64);
    const samples_t many = {scratch(MIB(8)), MIB(1)};
    for (size_t i = 0; i < many.len; i++)
        ((uint64_t *)many.elements)[i] = ((const uint64_t *)hard.elements)[i % hard.len];
    void *actual = scratch(many.len * sizeof(float));

    enter_odd_mode(FE_UPWARD);
    DEVBUF_AUTO devbuf_t *src = buffer_from(test_device(), DEVBUF_F64, many.elements, many.len);
    cast_to_host(src, DEVBUF_F32, actual);
    assert_true(leave_odd_mode());
    compare(DEVBUF_F64, many, DEVBUF_F32, actual);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(known_cases_give_their_known_bits),
        cmocka_unit_test(all_pairs_match_the_reference_on_hard_values),
        cmocka_unit_test(scalar_casts_match_the_reference_on_hard_values),
        cmocka_unit_test(all_pairs_work_at_any_length_and_offset_and_spare_their_neighbours),
        cmocka_unit_test(long_casts_at_odd_offsets_spare_their_neighbours),
        cmocka_unit_test(the_callers_rounding_and_flushing_change_no_bit_and_are_kept),
        cmocka_unit_test(scalar_arguments_are_cast_alike_in_any_mode),
        cmocka_unit_test(threads_started_in_an_odd_mode_cast_alike),
    };
    return RUN_DEVICE_TESTS(tests);
}
