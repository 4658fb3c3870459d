/* Scans and segments, against loops over exact numbers. */
#include "support/arrays.h"

#include <devbuf/scan.h>

#define SUM DEVBUF_REDUCE_SUM
#define PRODUCT DEVBUF_REDUCE_PRODUCT

static const devbuf_reduce_op_t operations[] = {SUM, PRODUCT, DEVBUF_REDUCE_MIN, DEVBUF_REDUCE_MAX};

static bool is_taken(devbuf_reduce_op_t op, devbuf_type_t type) {
    if (op != SUM && is_complex(type))
        return false;
    return op > PRODUCT || !is_float(part_of(type)) || devbuf_device_computes(test_device(), type);
}

static devbuf_type_t type_of_result(devbuf_reduce_op_t op, devbuf_type_t type) {
    if (op > PRODUCT || is_float(part_of(type)))
        return type;
    return devbuf_type_name(type)[0] == 'u' ? DEVBUF_U64 : DEVBUF_I64;
}

static long double identity(devbuf_reduce_op_t op, devbuf_type_t type) {
    if (op <= PRODUCT || type == DEVBUF_BOOL)
        return op == PRODUCT || op == DEVBUF_REDUCE_MIN;
    const plain_t extreme = plain_zeros(type, 0, NULL);
    plain_set(&extreme, 0,
              (type == DEVBUF_F8_E4M3 ? 448 : (long double)INFINITY) *
                  (op == DEVBUF_REDUCE_MIN ? 1 : -1));
    return plain_at(&extreme, 0);
}

static long double join(devbuf_reduce_op_t op, long double a, long double b) {
    if (op <= PRODUCT)
        return op == SUM ? a + b : a * b;
    return isnan(b) || (op == DEVBUF_REDUCE_MIN ? b < a : b > a) ? b : a;
}

/* Numbers whose totals are exact in any order. A NaN would end all interest in a row, so few stay.
 */
static plain_t make_source(random_t *random, devbuf_reduce_op_t op, devbuf_type_t type, size_t rank,
                           const int64_t *shape) {
    const plain_t plain = op <= PRODUCT ? plain_wholes(random, type, rank, shape, -3, 3)
                                        : plain_awkward(random, type, rank, shape);
    for (size_t i = 0; i < plain.len && op != SUM; i++) {
        if (op == PRODUCT)
            plain_set(&plain, i,
                      random_one_in(random, plain.len / 8 + 1) ? 2
                      : plain_at(&plain, i) < 0                ? -1
                                                               : 1);
        else if (isnan(plain_at(&plain, i)) && !random_one_in(random, plain.len / 8 + 1))
            plain_set(&plain, i, 0);
    }
    return plain;
}

static plain_t model_scan(devbuf_reduce_op_t op, const plain_t *a, size_t axis, bool exclusive) {
    const plain_t result = plain_zeros(type_of_result(op, a->type), a->rank, a->shape);
    const size_t pitch = plain_pitch(a, axis) * (is_complex(a->type) ? 2 : 1),
                 length = (size_t)a->shape[axis];
    const long double start = identity(op, a->type);
    for (size_t line = 0; line < a->len * (is_complex(a->type) ? 2 : 1) / length; line++) {
        long double total = start;
        for (size_t i = 0, at = line / pitch * pitch * length + line % pitch; i < length;
             i++, at += pitch) {
            const long double before = total;
            total = join(op, total, number_at(part_of(a->type), a->elements, at));
            set_number(part_of(result.type), result.elements, at, exclusive ? before : total);
        }
    }
    return result;
}

static void check_scan(random_t *random, devbuf_reduce_op_t op, devbuf_type_t type, size_t rank,
                       const int64_t *shape, size_t axis) {
    const bool exclusive = random_one_in(random, 2);
    const plain_t plain = make_source(random, op, type, rank, shape),
                  expected = model_scan(op, &plain, axis, exclusive);
    const plain_t zeros = plain_zeros(expected.type, rank, shape);
    DEVBUF_AUTO devbuf_t *a = plain_view(random, &plain), *result = NULL;
    if (random_one_in(random, 2)) {
        assert_ok(devbuf_scan(op, a, (int64_t)axis, exclusive, &result));
    } else {
        result = plain_view(random, &zeros);
        assert_ok(devbuf_scan_into(result, op, a, (int64_t)axis - (int64_t)rank, exclusive));
    }
    assert_same_numbers(result, &expected);
}

TEST(every_type_and_operation_matches_the_model) {
    random_t random = random_seeded(1);
    for (size_t i = 0; i < COUNT_OF(operations); i++) {
        FOR_SOME_TYPES(type, 7 * i, 29) {
            if (!is_taken(operations[i], type))
                continue;
            check_scan(&random, operations[i], type, INTEGERS(3, random_between(&random, 1, 9000)),
                       1);
            check_scan(
                &random, operations[i], type,
                INTEGERS(2, random_between(&random, 1, 300), 4 * random_between(&random, 1, 9)), 1);
        }
    }
}

TEST(rows_and_columns_of_any_length_match_the_model) {
    random_t random = random_seeded(2);
    static const int64_t shapes[][3] = {
        {1, 1, 1},     {5000, 3, 1}, {3, 8192, 1}, {2, 140001, 1}, {1, 700000, 1}, {1, 2000, 3},
        {1, 2, 70001}, {40, 7, 5},   {500, 12, 1}, {2, 600, 300},  {5, 20004, 1}};
    for (size_t i = 0; i < COUNT_OF(shapes); i++)
        if (is_in_sample(i, 4))
            check_scan(&random, SUM, DEVBUF_F32, 3, shapes[i], 1);
    if (is_in_sample(0, 3))
        check_scan(&random, PRODUCT, DEVBUF_F32, INTEGERS(140001), 0);
    if (is_in_sample(1, 3))
        check_scan(&random, SUM, DEVBUF_I64, INTEGERS(140001), 0);
    if (is_in_sample(2, 3))
        check_scan(&random, SUM, DEVBUF_C64, INTEGERS(70001), 0);
}

/* Long enough for a GPU's largest tiles, in rows that are longer and shorter than those. */
TEST(rows_start_anywhere_in_the_largest_tiles) {
    if (pipelines_are_slow())
        skip(); /* it has none */
    static const int64_t extents[] = {16384, 50004, 50001, 1000, 7};
    for (size_t i = 0; i < COUNT_OF(extents); i++) {
        const plain_t expected =
            plain_zeros(DEVBUF_F32, INTEGERS((1 << 22) / extents[i] + 1, extents[i]));
        for (size_t at = 0; at < expected.len; at++)
            ((float *)expected.elements)[at] = (float)(at % (size_t)extents[i] + 1);
        DEVBUF_AUTO devbuf_t *a = plain_buffer(&expected);
        assert_ok(devbuf_fill(a, DEVBUF_SCALAR(1)));
        assert_ok(devbuf_scan_into(a, SUM, a, 1, false));
        assert_holds(a, expected.elements);
    }
}

TEST(columns_may_outnumber_the_groups_of_a_dispatch) {
    const plain_t expected = plain_zeros(DEVBUF_F32, INTEGERS(2, 1280, 1280));
    for (size_t i = 0; i < expected.len; i++)
        ((float *)expected.elements)[i] = i < expected.len / 2 ? 1 : 2;
    DEVBUF_AUTO devbuf_t *ones = plain_buffer(&expected), *sums = NULL;
    assert_ok(devbuf_fill(ones, DEVBUF_SCALAR(1)));
    assert_ok(devbuf_scan(SUM, ones, 0, false, &sums));
    assert_holds(sums, expected.elements);
}

static int repeats(void) {
    return pipelines_are_slow() || testing_host() ? 3 : 100;
}

TEST(no_tile_takes_a_stale_total) {
    enum { LEN = 524288 };
    DEVBUF_AUTO devbuf_t *trues = NULL, *counts = new_buffer(test_device(), DEVBUF_I64, LEN);
    assert_ok(devbuf_ones(test_device(), DEVBUF_BOOL, LEN, &trues));
    int64_t *expected = scratch(LEN * sizeof *expected);
    for (int64_t i = 0; i < LEN; i++)
        expected[i] = i + 1;
    for (int round = 0; round < (repeats() > 3 ? 1000 : 3); round++) {
        assert_ok(devbuf_scan_into(counts, SUM, trues, 0, false));
        assert_holds(counts, expected);
    }
}

TEST(a_float_scan_repeats_its_bits_on_any_number_of_threads) {
    random_t random = random_seeded(3);
    const size_t len = repeats() > 3 ? 1 << 22 : 1 << 19;
    float *values = scratch(len * sizeof *values);
    for (size_t i = 0; i < len; i++)
        values[i] = (float)random_between(&random, -1000000, 1000000) / 777;
    DEVBUF_AUTO devbuf_t *a = buffer_from(test_device(), DEVBUF_F32, values, len), *sums = NULL;
    assert_ok(devbuf_scan(SUM, a, 0, false, &sums));
    const plain_t first = plain_of(sums);
    for (int round = 0; round < repeats(); round++) {
        assert_ok(devbuf_set_host_threads((size_t)round % 4 + 1));
        assert_ok(devbuf_scan_into(sums, SUM, a, 0, false));
        assert_holds(sums, first.elements);
    }
    assert_ok(devbuf_set_host_threads(0));
}

TEST(a_zero_keeps_a_running_product_at_zero) {
    const plain_t halves = plain_zeros(DEVBUF_F32, INTEGERS(100)),
                  zeros = plain_zeros(DEVBUF_F32, INTEGERS(100));
    for (size_t i = 0; i < halves.len; i++)
        plain_set(&halves, i, (long double)i / 2);
    DEVBUF_AUTO devbuf_t *a = plain_buffer(&halves),
                         *b = BUFFER_OF(DEVBUF_F32, 0x1p100, 0x1p100, 0x1p-100, 0);
    assert_ok(devbuf_scan_into(a, PRODUCT, a, 0, false));
    assert_same_numbers(a, &zeros);
    assert_ok(devbuf_scan_into(b, PRODUCT, b, 0, false));
    assert_numbers(b, 0x1p100, (double)INFINITY, 0x1p100, 0);
}

static void check_segments(random_t *random, devbuf_reduce_op_t op, devbuf_type_t type,
                           int64_t rows, int64_t columns) {
    const devbuf_type_t offset_type =
        random_one_in(random, 2) || rows > UINT16_MAX ? DEVBUF_I64 : DEVBUF_U16;
    const plain_t plain = make_source(random, op, type, INTEGERS(rows, columns));
    const plain_t ends =
        plain_wholes(random, offset_type, INTEGERS(13), -rows / 4 - 1, rows + rows / 4 + 1);
    const plain_t expected = plain_zeros(type_of_result(op, type), INTEGERS(12, columns));
    const size_t pitch = (size_t)columns * (is_complex(type) ? 2 : 1);
    for (size_t i = 0; i < 12 * pitch; i++) {
        long double total = identity(op, type);
        const int64_t low = (int64_t)plain_at(&ends, i / pitch),
                      high = (int64_t)plain_at(&ends, i / pitch + 1);
        for (int64_t row = MAX(low, 0); row < MIN(high, rows); row++)
            total = join(op, total,
                         number_at(part_of(type), plain.elements, (size_t)row * pitch + i % pitch));
        set_number(part_of(expected.type), expected.elements, i, total);
    }
    DEVBUF_AUTO devbuf_t *a = plain_view(random, &plain), *offsets = plain_view(random, &ends),
                         *result = NULL;
    assert_ok(devbuf_reduce_segments(op, a, offsets, &result));
    assert_same_numbers(result, &expected);
    assert_ok(devbuf_fill(result, DEVBUF_SCALAR(0)));
    assert_ok(devbuf_reduce_segments_into(result, op, a, offsets));
    assert_same_numbers(result, &expected);
}

TEST(segments_that_overlap_fall_or_pass_the_ends_match_the_model) {
    random_t random = random_seeded(4);
    for (size_t i = 0; i < COUNT_OF(operations); i++) {
        FOR_SOME_TYPES(type, 7 * i, 29) {
            if (is_taken(operations[i], type))
                check_segments(&random, operations[i], type, random_between(&random, 1, 1500),
                               random_between(&random, 1, 3));
        }
        if (is_in_sample(i, 4))
            check_segments(&random, operations[i], DEVBUF_F32, 0, 2);
    }
    check_segments(&random, SUM, DEVBUF_F32, 50000, 1);
    check_segments(&random, SUM, DEVBUF_F32, 40, 300);
    if (pipelines_are_slow())
        return;
    /* The host shares such segments among its threads. */
    check_segments(&random, SUM, DEVBUF_F32, 1000, 300);
    check_segments(&random, PRODUCT, DEVBUF_F32, 250000, 1);
}

static void scan_wrongly(devbuf_device_t *device) {
    DEVBUF_AUTO devbuf_t *a = new_buffer(device, DEVBUF_I32, 4),
                         *z = new_buffer(device, DEVBUF_C64, 4), *none = slice_of(a, 0, 0);
    DEVBUF_AUTO devbuf_t *square = with_shape(view_of(a, DEVBUF_READ), INTEGERS(2, 2)), *out = NULL;
    assert_fails(devbuf_scan(DEVBUF_REDUCE_MEAN, a, 0, false, &out), INVALID_ARGUMENT, "SUM");
    assert_fails(devbuf_scan(SUM, a, 1, false, &out), BAD_AXIS, "1");
    assert_fails(devbuf_scan(DEVBUF_REDUCE_MAX, z, 0, false, &out), TYPE_MISMATCH, "c64");
    assert_fails(devbuf_scan_into(a, SUM, a, 0, false), TYPE_MISMATCH, "i64");
    assert_fails(devbuf_reduce_segments(SUM, a, z, &out), TYPE_MISMATCH, "offsets");
    assert_fails(devbuf_reduce_segments(SUM, a, square, &out), RANK_MISMATCH, "[2, 2]");
    assert_fails(devbuf_reduce_segments(SUM, a, none, &out), INVALID_ARGUMENT, "n + 1");
    assert_fails(devbuf_reduce_segments_into(a, DEVBUF_REDUCE_MAX, a, a), SHAPE_MISMATCH, "[3]");
    assert_ok(devbuf_scan(SUM, none, 0, true, &out));
    assert_int_equal(devbuf_len(out), 0);
}

TEST(bad_arguments_are_refused) {
    assert_fails_alike(scan_wrongly);
}

TEST(a_long_segment_is_found_among_many_short_ones) {
    enum { SHORT = 3000, LONG = 140000, LENGTH = 2 * (SHORT + LONG), COUNT = 2 * SHORT + 2 };
    int64_t *ends = scratch((COUNT + 1) * sizeof *ends), *expected = scratch(COUNT * sizeof *ends);
    for (size_t i = 0; i < COUNT; i++) {
        expected[i] = i == SHORT / 2 || i + 1 == COUNT ? LONG : 1;
        ends[i + 1] = ends[i] + expected[i];
    }
    DEVBUF_AUTO devbuf_t *offsets = buffer_from(test_device(), DEVBUF_I64, ends, COUNT + 1);
    DEVBUF_AUTO devbuf_t *ones = NULL, *sums = NULL;
    assert_ok(devbuf_ones(test_device(), DEVBUF_I32, LENGTH, &ones));
    assert_ok(devbuf_reduce_segments(SUM, ones, offsets, &sums));
    assert_holds(sums, expected);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_type_and_operation_matches_the_model),
        cmocka_unit_test(rows_and_columns_of_any_length_match_the_model),
        cmocka_unit_test(rows_start_anywhere_in_the_largest_tiles),
        cmocka_unit_test(columns_may_outnumber_the_groups_of_a_dispatch),
        cmocka_unit_test(no_tile_takes_a_stale_total),
        cmocka_unit_test(a_float_scan_repeats_its_bits_on_any_number_of_threads),
        cmocka_unit_test(a_zero_keeps_a_running_product_at_zero),
        cmocka_unit_test(segments_that_overlap_fall_or_pass_the_ends_match_the_model),
        cmocka_unit_test(bad_arguments_are_refused),
        cmocka_unit_test(a_long_segment_is_found_among_many_short_ones),
    };
    return RUN_DEVICE_TESTS(tests);
}
