/* Gather, against a model that copies one element at a time. */
#include "support/layouts.h"
#include "support/support.h"

#define CHECK DEVBUF_BOUNDS_CHECK
#define CLAMP DEVBUF_BOUNDS_CLAMP

typedef struct {
    devbuf_type_t type;
    size_t rank;
    int64_t shape[3];
    void *elements;
} array_t;

static array_t random_array(random_t *random, devbuf_type_t type, size_t rank, int64_t longest) {
    array_t array = {.type = type, .rank = rank};
    for (size_t axis = 0; axis < rank; axis++)
        array.shape[axis] = random_one_in(random, 3) ? 16 : random_between(random, 1, longest);
    array.elements = random_scratch(random, count_elements(rank, array.shape) * size_of(type));
    return array;
}

static void *model_gather(const array_t *source, size_t axis, const array_t *indices) {
    const size_t outer = count_elements(axis, source->shape), extent = (size_t)source->shape[axis];
    const size_t count = count_elements(indices->rank, indices->shape);
    const size_t bytes =
        count_elements(source->rank - axis - 1, source->shape + axis + 1) * size_of(source->type);
    uint8_t *result = scratch(outer * count * bytes);
    for (size_t i = 0; i < outer * count; i++) {
        const long double index = number_at(indices->type, indices->elements, i % count);
        const size_t clamped = index < 0 ? 0 : MIN((size_t)index, extent - 1);
        memcpy(result + i * bytes,
               (const uint8_t *)source->elements + (i / count * extent + clamped) * bytes, bytes);
    }
    return result;
}

static void run_trial(random_t *random, devbuf_type_t index_type, devbuf_bounds_t bounds) {
    const devbuf_type_t type = (devbuf_type_t)random_between(random, DEVBUF_U8, DEVBUF_C128);
    const array_t source = random_array(random, type, 1 + random_below(random, 3), 20);
    const array_t indices = random_array(random, index_type, random_below(random, 3), 12);
    const size_t axis = random_below(random, source.rank);
    for (size_t i = 0; i < count_elements(indices.rank, indices.shape); i++)
        if (bounds == CHECK || !random_one_in(random, 4))
            set_number(index_type, indices.elements, i,
                       (long double)random_between(random, 0, source.shape[axis] - 1));
    const void *expected = model_gather(&source, axis, &indices);

    DEVBUF_AUTO devbuf_t *src =
        scattered_array(random, type, source.rank, source.shape, source.elements);
    DEVBUF_AUTO devbuf_t *picks =
        scattered_array(random, index_type, indices.rank, indices.shape, indices.elements);
    DEVBUF_AUTO devbuf_t *result = NULL;
    assert_ok(devbuf_gather(src, (int64_t)axis, picks, bounds, &result));
    assert_int_equal(devbuf_rank(result), source.rank - 1 + indices.rank);
    assert_memory_equal(devbuf_shape(result) + axis, indices.shape, indices.rank * sizeof(int64_t));
    assert_holds(result, expected);
    if (pipelines_are_slow() && !random_one_in(random, 4))
        return;

    DEVBUF_AUTO devbuf_t *dst = scattered_array(
        random, type, devbuf_rank(result), devbuf_shape(result), scratch(devbuf_bytes(result)));
    assert_ok(devbuf_gather_into(dst, src, (int64_t)axis - (int64_t)source.rank, picks, bounds));
    assert_holds(dst, expected);
}

TEST(any_views_and_index_type_match_the_model) {
    random_t random = random_seeded(1);
    FOR_SCALAR_TYPES(index_type) {
        for (int round = 0; round < (testing_host() ? 20 : 1) && is_integer(index_type); round++) {
            run_trial(&random, index_type, CHECK);
            run_trial(&random, index_type, CLAMP);
        }
    }
}

TEST(rows_of_any_length_and_alignment_are_copied_whole) {
    enum { ROWS = 50, PICKS = 300 };
    random_t random = random_seeded(2);
    const int64_t widths[] = {1, 6, 20, 24, 4096};
    for (size_t i = 0; i < 2 * COUNT_OF(widths); i++) {
        const size_t bytes = ROWS * (size_t)widths[i / 2], start = i % 2 * 4;
        uint8_t *table = random_scratch(&random, start + bytes);
        const array_t source = {DEVBUF_U8, 2, {ROWS, widths[i / 2]}, table + start};
        const array_t indices = {DEVBUF_I8, 1, {PICKS}, random_scratch(&random, PICKS)};
        DEVBUF_AUTO devbuf_t *all = buffer_from(test_device(), DEVBUF_U8, table, start + bytes);
        DEVBUF_AUTO devbuf_t *src = with_shape(slice_of(all, start, bytes), 2, source.shape);
        DEVBUF_AUTO devbuf_t *picks =
            buffer_from(test_device(), DEVBUF_I8, indices.elements, PICKS);
        DEVBUF_AUTO devbuf_t *result = NULL;
        assert_ok(devbuf_gather(src, 0, picks, CLAMP, &result));
        assert_holds(result, model_gather(&source, 0, &indices));
    }
}

TEST(overlapping_operands_are_read_first) {
    DEVBUF_AUTO devbuf_t *a = BUFFER_OF(DEVBUF_I32, 1, 2, 3, 0);
    assert_ok(devbuf_gather_into(a, a, 0, a, CHECK));
    assert_numbers(a, 2, 3, 0, 1);
    DEVBUF_AUTO devbuf_t *table = BUFFER_OF(DEVBUF_I32, 10, 11, 12, 13);
    assert_ok(devbuf_gather_into(a, table, 0, a, CLAMP));
    assert_numbers(a, 12, 13, 10, 11);
}

TEST(a_gather_follows_queued_writes_to_the_far_end_of_its_source) {
    DEVBUF_AUTO devbuf_t *table = BUFFER_OF(DEVBUF_I32, 1, 2, 3, 4), *end = slice_of(table, 3, 1);
    DEVBUF_AUTO devbuf_t *last = BUFFER_OF(DEVBUF_I32, 3), *result = NULL;
    assert_ok(devbuf_fill(end, DEVBUF_SCALAR(8)));
    assert_ok(devbuf_gather(table, 0, last, CLAMP, &result));
    assert_ok(devbuf_fill(end, DEVBUF_SCALAR(9)));
    assert_numbers(result, 8);
}

TEST(empty_operands_give_empty_results) {
    DEVBUF_AUTO devbuf_t *none = new_buffer(test_device(), DEVBUF_I32, 0), *a = NULL, *b = NULL;
    assert_ok(devbuf_gather(none, 0, none, CHECK, &a));
    assert_int_equal(devbuf_len(a), 0);
    DEVBUF_AUTO devbuf_t *rows =
        with_shape(new_buffer(test_device(), DEVBUF_F32, 0), INTEGERS(3, 0));
    DEVBUF_AUTO devbuf_t *picks = BUFFER_OF(DEVBUF_I32, 2, 1);
    assert_ok(devbuf_gather(rows, 0, picks, CHECK, &b));
    assert_memory_equal(devbuf_shape(b), ((int64_t[]){2, 0}), 2 * sizeof(int64_t));
}

static void bad_indices(devbuf_device_t *device) {
    DEVBUF_AUTO devbuf_t *src = buffer_of_numbers(device, DEVBUF_F32, NUMBERS(7, 8, 9));
    DEVBUF_AUTO devbuf_t *wide = buffer_of_numbers(device, DEVBUF_I64, NUMBERS(0, 0x1p32 + 1));
    DEVBUF_AUTO devbuf_t *top = buffer_of_numbers(device, DEVBUF_U64, NUMBERS(2, 0x1p63));
    DEVBUF_AUTO devbuf_t *grid =
        with_shape(buffer_of_numbers(device, DEVBUF_I8, NUMBERS(0, 3, -1, 2)), INTEGERS(2, 2));
    DEVBUF_AUTO devbuf_t *transposed = NULL, *clamped = NULL;
    DEVBUF_AUTO devbuf_t *none = new_buffer(device, DEVBUF_F32, 0);
    assert_ok(devbuf_permute(grid, INTEGERS(1, 0), &transposed));
    devbuf_t *out = NULL;
    assert_fails(devbuf_gather(src, 0, wide, CHECK, &out), OUT_OF_RANGE, "[1] is 4294967297",
                 "extent 3");
    assert_fails(devbuf_gather(src, 0, top, CHECK, &out), OUT_OF_RANGE, "9223372036854775808");
    assert_fails(devbuf_gather(src, 0, grid, CHECK, &out), OUT_OF_RANGE, "[0, 1] is 3");
    assert_fails(devbuf_gather(src, 0, transposed, CHECK, &out), OUT_OF_RANGE, "[0, 1] is -1");
    assert_fails(devbuf_gather(none, 0, wide, CLAMP, &out), OUT_OF_RANGE, "empty");
    assert_null(out);
    assert_ok(devbuf_gather(src, 0, wide, CLAMP, &clamped));
    assert_numbers(clamped, 7, 9);
}

TEST(the_first_bad_index_is_named) {
    assert_fails_alike(bad_indices);
}

static void bad_arguments(devbuf_device_t *device) {
    DEVBUF_AUTO devbuf_t *src = buffer_of_numbers(device, DEVBUF_F32, NUMBERS(7, 8, 9));
    DEVBUF_AUTO devbuf_t *picks = buffer_of_numbers(device, DEVBUF_U8, NUMBERS(0, 1));
    DEVBUF_AUTO devbuf_t *fixed = view_of(src, DEVBUF_READ);
    int64_t ones[DEVBUF_MAX_RANK];
    for (size_t axis = 0; axis < DEVBUF_MAX_RANK; axis++)
        ones[axis] = 1;
    DEVBUF_AUTO devbuf_t *deep = with_shape(slice_of(picks, 0, 1), DEVBUF_MAX_RANK, ones);
    devbuf_t *out = NULL;
    assert_fails(devbuf_gather(NULL, 0, picks, CHECK, &out), INVALID_ARGUMENT, "src");
    assert_fails(devbuf_gather(src, 0, NULL, CHECK, &out), INVALID_ARGUMENT, "indices");
    assert_fails(devbuf_gather(src, 0, picks, DEVBUF_BOUNDS_WRAP + 1, &out), INVALID_ARGUMENT,
                 "bounds 4");
    assert_fails(devbuf_gather(src, 1, picks, CHECK, &out), BAD_AXIS, "axis 1");
    assert_fails(devbuf_gather(src, 0, src, CHECK, &out), TYPE_MISMATCH, "f32");
    assert_fails(devbuf_gather(deep, 0, deep, CHECK, &out), INVALID_ARGUMENT, "rank 63");
    assert_fails(devbuf_gather_into(fixed, src, 0, picks, CHECK), READ_ONLY, "read-only");
    assert_fails(devbuf_gather_into(picks, src, 0, picks, CHECK), TYPE_MISMATCH, "f32", "u8");
    assert_fails(devbuf_gather_into(src, src, 0, picks, CHECK), SHAPE_MISMATCH, "[2]", "[3]");
    assert_numbers(src, 7, 8, 9);
}

TEST(bad_arguments_fail_alike_and_change_nothing) {
    assert_fails_alike(bad_arguments);
}

TEST(nothing_crosses_devices) {
    require_vulkan();
    DEVBUF_AUTO devbuf_t *here = BUFFER_OF(DEVBUF_I32, 0), *out = NULL;
    DEVBUF_AUTO devbuf_t *there = buffer_of_numbers(devbuf_host(), DEVBUF_I32, NUMBERS(0));
    assert_fails(devbuf_gather(here, 0, there, CHECK, &out), DEVICE_MISMATCH, "devbuf_to_device");
    assert_fails(devbuf_gather_into(there, here, 0, here, CHECK), DEVICE_MISMATCH, "devices");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_views_and_index_type_match_the_model),
        cmocka_unit_test(rows_of_any_length_and_alignment_are_copied_whole),
        cmocka_unit_test(overlapping_operands_are_read_first),
        cmocka_unit_test(a_gather_follows_queued_writes_to_the_far_end_of_its_source),
        cmocka_unit_test(empty_operands_give_empty_results),
        cmocka_unit_test(the_first_bad_index_is_named),
        cmocka_unit_test(bad_arguments_fail_alike_and_change_nothing),
        cmocka_unit_test(nothing_crosses_devices),
    };
    return RUN_DEVICE_TESTS(tests);
}
