/* Bad arguments get the same status and the same words on every backend, and change nothing. */
#include "support/support.h"

/* A test whose body runs on the host and on the device under test, with the messages compared. */
#define TEST_ALIKE(name)                                                                           \
    static void name##_on(devbuf_device_t *device);                                                \
    TEST(name) {                                                                                   \
        assert_fails_alike(name##_on);                                                             \
    }                                                                                              \
    static void name##_on(devbuf_device_t *device)

/* For a call that gives a handle through `out`: it must also set that to NULL. */
#define assert_gives_nothing(call, ...)                                                            \
    do {                                                                                           \
        devbuf_t *out = (devbuf_t *)scratch(1);                                                    \
        assert_fails(call, __VA_ARGS__);                                                           \
        assert_null(out);                                                                          \
    } while (0)

#define ONE DEVBUF_SCALAR(1)

static devbuf_t *one_two_three(devbuf_device_t *device, devbuf_type_t type) {
    return buffer_of_numbers(device, type, NUMBERS(1, 2, 3));
}

TEST_ALIKE(a_null_device_is_refused) {
    DEVBUF_AUTO devbuf_t *b = one_two_three(device, DEVBUF_U8);
    const char *const words = "device is NULL";
    assert_gives_nothing(devbuf_new(NULL, DEVBUF_U8, 1, &out), INVALID_ARGUMENT, words);
    assert_gives_nothing(devbuf_new_nd(NULL, DEVBUF_U8, 0, NULL, NULL, &out), INVALID_ARGUMENT,
                         words);
    assert_gives_nothing(devbuf_zeros(NULL, DEVBUF_U8, 1, &out), INVALID_ARGUMENT, words);
    assert_gives_nothing(devbuf_ones(NULL, DEVBUF_U8, 1, &out), INVALID_ARGUMENT, words);
    assert_gives_nothing(devbuf_full(NULL, DEVBUF_U8, 1, ONE, &out), INVALID_ARGUMENT, words);
    assert_gives_nothing(devbuf_from_host(NULL, DEVBUF_U8, "a", 1, &out), INVALID_ARGUMENT, words);
    assert_gives_nothing(devbuf_to_device(b, NULL, &out), INVALID_ARGUMENT, words);
    assert_fails(devbuf_move(b, NULL, DEVBUF_U8), INVALID_ARGUMENT, words);
    assert_fails(devbuf_device_info(NULL, NULL), INVALID_ARGUMENT, words);
    assert_fails(devbuf_device_stats(NULL, NULL), INVALID_ARGUMENT, words);
    assert_fails(devbuf_device_flush(NULL), INVALID_ARGUMENT, words);
    assert_fails(devbuf_device_sync(NULL), INVALID_ARGUMENT, words);
    assert_fails(devbuf_device_trim(NULL), INVALID_ARGUMENT, words);
}

TEST_ALIKE(a_null_handle_is_refused) {
    DEVBUF_AUTO devbuf_t *b = one_two_three(device, DEVBUF_F32);
    devbuf_scalar_t value;
    void *data = NULL;
    assert_gives_nothing(devbuf_new_like(NULL, DEVBUF_U8, &out), INVALID_ARGUMENT, "like is NULL");
    assert_gives_nothing(devbuf_share(NULL, &out), INVALID_ARGUMENT, "src is NULL");
    assert_gives_nothing(devbuf_cow(NULL, &out), INVALID_ARGUMENT, "src is NULL");
    assert_gives_nothing(devbuf_clone(NULL, &out), INVALID_ARGUMENT, "src is NULL");
    assert_gives_nothing(devbuf_to_device(NULL, device, &out), INVALID_ARGUMENT, "src is NULL");
    assert_gives_nothing(devbuf_cast(NULL, DEVBUF_U8, &out), INVALID_ARGUMENT, "src is NULL");
    assert_gives_nothing(devbuf_slice(NULL, 0, 0, &out), INVALID_ARGUMENT, "b is NULL");
    assert_gives_nothing(devbuf_view(NULL, DEVBUF_READ, &out), INVALID_ARGUMENT, "b is NULL");
    assert_gives_nothing(devbuf_bitcast(NULL, DEVBUF_U8, &out), INVALID_ARGUMENT, "b is NULL");
    assert_fails(devbuf_make_mut(NULL), INVALID_ARGUMENT, "b is NULL");
    assert_fails(devbuf_move(NULL, device, DEVBUF_U8), INVALID_ARGUMENT, "b is NULL");
    assert_fails(devbuf_read(NULL, DEVBUF_U8, &value, 1), INVALID_ARGUMENT, "b is NULL");
    assert_fails(devbuf_write(NULL, DEVBUF_U8, "a", 1), INVALID_ARGUMENT, "b is NULL");
    assert_fails(devbuf_get(NULL, 0, NULL, &value), INVALID_ARGUMENT, "b is NULL");
    assert_fails(devbuf_set(NULL, 0, NULL, ONE), INVALID_ARGUMENT, "b is NULL");
    assert_fails(devbuf_map(NULL, DEVBUF_U8, DEVBUF_READ, &data), INVALID_ARGUMENT, "b is NULL");
    assert_fails(devbuf_fill(NULL, ONE), INVALID_ARGUMENT, "dst is NULL");
    assert_fails(devbuf_copy(NULL, b), INVALID_ARGUMENT, "dst is NULL");
    assert_fails(devbuf_copy(b, NULL), INVALID_ARGUMENT, "src is NULL");
    assert_fails(devbuf_cast_into(NULL, b), INVALID_ARGUMENT, "dst is NULL");
    assert_fails(devbuf_cast_into(b, NULL), INVALID_ARGUMENT, "src is NULL");
    assert_fails(devbuf_axpy(NULL, ONE, b), INVALID_ARGUMENT, "y is NULL");
    assert_fails(devbuf_axpy(b, ONE, NULL), INVALID_ARGUMENT, "x is NULL");
}

TEST_ALIKE(other_null_pointers_are_refused) {
    DEVBUF_AUTO devbuf_t *b = one_two_three(device, DEVBUF_F32);
    devbuf_scalar_t value;
    assert_fails(devbuf_new(device, DEVBUF_U8, 1, NULL), INVALID_ARGUMENT, "out is NULL");
    assert_fails(devbuf_share(b, NULL), INVALID_ARGUMENT, "out is NULL");
    assert_fails(devbuf_slice(b, 0, 1, NULL), INVALID_ARGUMENT, "out is NULL");
    assert_fails(devbuf_cast(b, DEVBUF_U8, NULL), INVALID_ARGUMENT, "out is NULL");
    assert_fails(devbuf_get(b, DEVBUF_DIMS(0), NULL), INVALID_ARGUMENT, "out is NULL");
    assert_fails(devbuf_device_open("host", NULL, NULL), INVALID_ARGUMENT, "out is NULL");
    assert_fails(devbuf_device_default(NULL), INVALID_ARGUMENT, "out is NULL");
    assert_fails(devbuf_device_info(device, NULL), INVALID_ARGUMENT, "info is NULL");
    assert_fails(devbuf_device_stats(device, NULL), INVALID_ARGUMENT, "stats is NULL");
    assert_fails(devbuf_get(b, 1, NULL, &value), INVALID_ARGUMENT, "index is NULL");
    assert_fails(devbuf_set(b, DEVBUF_DIMS(0), NULL), INVALID_ARGUMENT, "value is NULL");
    assert_fails(devbuf_fill(b, NULL), INVALID_ARGUMENT, "value is NULL");
    assert_fails(devbuf_axpy(b, NULL, b), INVALID_ARGUMENT, "alpha is NULL");
    assert_fails(devbuf_read(b, DEVBUF_F32, NULL, 3), INVALID_ARGUMENT, "data is NULL");
    assert_fails(devbuf_write(b, DEVBUF_F32, NULL, 3), INVALID_ARGUMENT, "data is NULL");
    assert_fails(devbuf_map(b, DEVBUF_F32, DEVBUF_READ, NULL), INVALID_ARGUMENT, "data is NULL");
    assert_gives_nothing(devbuf_wrap(DEVBUF_U8, NULL, 1, &out), INVALID_ARGUMENT, "data is NULL");
    assert_gives_nothing(devbuf_from_host(device, DEVBUF_U8, NULL, 1, &out), INVALID_ARGUMENT,
                         "data is NULL");
    assert_gives_nothing(devbuf_new_nd(device, DEVBUF_U8, 1, NULL, NULL, &out), INVALID_ARGUMENT,
                         "shape is NULL");
}

TEST_ALIKE(unknown_enum_values_and_flags_are_refused) {
    DEVBUF_AUTO devbuf_t *b = new_in_memory(device, DEVBUF_MEMORY_PINNED, DEVBUF_F32, 1);
    const devbuf_type_t type = (devbuf_type_t)99;
    const devbuf_scalar_t value = {.type = type};
    void *data = NULL;
    assert_gives_nothing(devbuf_new(device, type, 1, &out), INVALID_ARGUMENT, "type 99");
    assert_gives_nothing(devbuf_new_like(b, type, &out), INVALID_ARGUMENT, "type 99");
    assert_gives_nothing(devbuf_zeros(device, type, 1, &out), INVALID_ARGUMENT, "type 99");
    assert_gives_nothing(devbuf_wrap_const(type, "a", 1, &out), INVALID_ARGUMENT, "type 99");
    assert_gives_nothing(devbuf_cast(b, type, &out), INVALID_ARGUMENT, "type 99");
    assert_gives_nothing(devbuf_bitcast(b, type, &out), INVALID_ARGUMENT, "type 99");
    assert_fails(devbuf_move(b, device, type), INVALID_ARGUMENT, "type 99");
    assert_fails(devbuf_read(b, type, &data, 1), INVALID_ARGUMENT, "type 99");
    assert_fails(devbuf_fill(b, &value), INVALID_ARGUMENT, "type 99");
    assert_fails(devbuf_axpy(b, &value, b), INVALID_ARGUMENT, "type 99");

    const devbuf_options_t *memory = DEVBUF_OPTIONS(.memory = (devbuf_memory_t)3);
    const devbuf_options_t *order = DEVBUF_OPTIONS(.order = (devbuf_order_t)2);
    assert_gives_nothing(devbuf_new_nd(device, DEVBUF_U8, 0, NULL, memory, &out), INVALID_ARGUMENT,
                         "memory", "3");
    assert_gives_nothing(devbuf_new_nd(device, DEVBUF_U8, 0, NULL, order, &out), INVALID_ARGUMENT,
                         "order", "2");
    const devbuf_access_t accesses[] = {0, DEVBUF_READ | DEVBUF_DISCARD, DEVBUF_READ | 16};
    for (size_t i = 0; i < COUNT_OF(accesses); i++) {
        assert_gives_nothing(devbuf_view(b, accesses[i], &out), INVALID_ARGUMENT, "access");
        assert_fails(devbuf_map(b, DEVBUF_F32, accesses[i], &data), INVALID_ARGUMENT, "access");
    }
}

TEST_ALIKE(impossible_shapes_are_refused) {
    const int64_t zeros[DEVBUF_MAX_RANK + 1] = {0}, big = INT64_C(1) << 32;
    assert_gives_nothing(devbuf_new_nd(device, DEVBUF_U8, COUNT_OF(zeros), zeros, NULL, &out),
                         INVALID_ARGUMENT, "33", "32");
    assert_gives_nothing(devbuf_new_nd(device, DEVBUF_U8, DEVBUF_DIMS(2, -1), NULL, &out),
                         INVALID_ARGUMENT, "[2, -1]");
    assert_gives_nothing(devbuf_new_nd(device, DEVBUF_U8, DEVBUF_DIMS(big, big), NULL, &out),
                         TOO_LARGE, "[4294967296, 4294967296]");
    assert_gives_nothing(devbuf_new(device, DEVBUF_U8, SIZE_MAX, &out), TOO_LARGE, "overflows");
    assert_gives_nothing(devbuf_zeros(device, DEVBUF_F64, SIZE_MAX / 8 + 2, &out), TOO_LARGE,
                         "overflows");
    assert_gives_nothing(devbuf_wrap_const(DEVBUF_I64, zeros, SIZE_MAX / 8 + 2, &out), TOO_LARGE,
                         "overflows");
}

TEST(a_buffer_too_big_for_its_device_is_refused_and_the_device_works_on) {
    const size_t len = (size_t)1 << 60;
    if (testing_host())
        assert_gives_nothing(devbuf_new(test_device(), DEVBUF_U8, len, &out), OUT_OF_HOST_MEMORY,
                             "1152921504606846976");
    else
        assert_gives_nothing(devbuf_new(test_device(), DEVBUF_U8, len, &out), OUT_OF_DEVICE_MEMORY,
                             "1152921504606846976");
    devbuf_t *largest = NULL; /* rounding this size up must not wrap around */
    assert_int_equal(devbuf_new(test_device(), DEVBUF_U8, INT64_MAX, &largest),
                     testing_host() ? DEVBUF_ERR_OUT_OF_HOST_MEMORY
                                    : DEVBUF_ERR_OUT_OF_DEVICE_MEMORY);
    DEVBUF_AUTO devbuf_t *b = one_two_three(test_device(), DEVBUF_U8);
    assert_numbers(b, 1, 2, 3);
}

TEST(a_failed_wrap_never_calls_release) {
    int64_t data[2] = {0};
    int releases = 0;
    assert_gives_nothing(
        devbuf_adopt(DEVBUF_F32, (char *)data + 2, 1, DEVBUF_READ, count_release, &releases, &out),
        MISALIGNED, "f32", "4");
    assert_gives_nothing(devbuf_adopt(DEVBUF_F32, data, 1, 0, count_release, &releases, &out),
                         INVALID_ARGUMENT, "access");
    const int64_t strides[] = {INT64_MAX, INT64_MIN, INT64_MAX / 8};
    for (size_t i = 0; i < COUNT_OF(strides); i++)
        assert_gives_nothing(devbuf_wrap_strided(DEVBUF_I64, data, DEVBUF_DIMS(3), &strides[i],
                                                 DEVBUF_READ, count_release, &releases, &out),
                             TOO_LARGE, "strides");
    assert_int_equal(releases, 0);
}

TEST_ALIKE(ranges_and_indices_must_lie_inside_the_buffer) {
    DEVBUF_AUTO devbuf_t *b = one_two_three(device, DEVBUF_I32);
    devbuf_scalar_t value;
    assert_gives_nothing(devbuf_slice(b, 2, 7, &out), OUT_OF_RANGE, "2", "7", "3");
    assert_gives_nothing(devbuf_slice(b, 4, 0, &out), OUT_OF_RANGE, "4", "3");
    assert_gives_nothing(devbuf_slice(b, 2, SIZE_MAX, &out), OUT_OF_RANGE, "3");
    assert_gives_nothing(devbuf_slice(b, SIZE_MAX, 2, &out), OUT_OF_RANGE, "3");
    assert_fails(devbuf_get(b, DEVBUF_DIMS(3), &value), OUT_OF_RANGE, "[3]");
    assert_fails(devbuf_set(b, DEVBUF_DIMS(-1), ONE), OUT_OF_RANGE, "[-1]", "[3]");
    assert_fails(devbuf_set(b, DEVBUF_DIMS(4294967297), ONE), OUT_OF_RANGE, "[4294967297]");
    assert_numbers(b, 1, 2, 3);
}

TEST_ALIKE(ranks_must_agree) {
    DEVBUF_AUTO devbuf_t *b = one_two_three(device, DEVBUF_I32);
    DEVBUF_AUTO devbuf_t *single = NULL;
    assert_ok(devbuf_new_nd(device, DEVBUF_I32, 0, NULL, NULL, &single));
    devbuf_scalar_t value;
    assert_fails(devbuf_get(b, DEVBUF_DIMS(0, 0), &value), RANK_MISMATCH, "2", "1");
    assert_fails(devbuf_set(b, 0, NULL, ONE), RANK_MISMATCH, "0", "1");
    assert_gives_nothing(devbuf_slice(single, 0, 1, &out), RANK_MISMATCH, "rank 0");
}

TEST_ALIKE(types_must_agree) {
    DEVBUF_AUTO devbuf_t *b = one_two_three(device, DEVBUF_F32);
    DEVBUF_AUTO devbuf_t *halves = one_two_three(device, DEVBUF_F16);
    DEVBUF_AUTO devbuf_t *flags = one_two_three(device, DEVBUF_BOOL);
    DEVBUF_AUTO devbuf_t *pinned = new_in_memory(device, DEVBUF_MEMORY_PINNED, DEVBUF_F32, 1);
    int32_t integers[3] = {0};
    void *data = NULL;
    assert_fails(devbuf_copy(b, halves), TYPE_MISMATCH, "f16", "f32", "devbuf_cast_into");
    assert_fails(devbuf_axpy(b, ONE, halves), TYPE_MISMATCH, "f16", "f32");
    assert_fails(devbuf_axpy(flags, ONE, flags), TYPE_MISMATCH, "bool");
    assert_fails(devbuf_read(b, DEVBUF_I32, integers, 3), TYPE_MISMATCH, "i32", "f32");
    assert_fails(devbuf_write(b, DEVBUF_I32, integers, 3), TYPE_MISMATCH, "i32", "f32");
    assert_fails(devbuf_map(pinned, DEVBUF_I32, DEVBUF_READ, &data), TYPE_MISMATCH, "i32", "f32");
    assert_int_equal(integers[0], 0);
    assert_numbers(b, 1, 2, 3);
}

TEST_ALIKE(shapes_must_agree) {
    DEVBUF_AUTO devbuf_t *b = one_two_three(device, DEVBUF_F32);
    DEVBUF_AUTO devbuf_t *two = slice_of(b, 1, 2);
    DEVBUF_AUTO devbuf_t *column = NULL;
    assert_ok(devbuf_new_nd(device, DEVBUF_F32, DEVBUF_DIMS(3, 1), NULL, &column));
    float data[4] = {0};
    assert_fails(devbuf_copy(b, two), SHAPE_MISMATCH, "source has shape [2], destination [3]");
    assert_fails(devbuf_copy(b, column), SHAPE_MISMATCH, "[3, 1]", "[3]");
    assert_fails(devbuf_cast_into(two, b), SHAPE_MISMATCH, "[2]", "[3]");
    assert_fails(devbuf_axpy(b, ONE, two), SHAPE_MISMATCH, "[2]", "[3]");
    assert_fails(devbuf_read(b, DEVBUF_F32, data, 2), SHAPE_MISMATCH, "2", "3");
    assert_fails(devbuf_write(b, DEVBUF_F32, data, 4), SHAPE_MISMATCH, "4", "3");
    assert_gives_nothing(devbuf_bitcast(b, DEVBUF_F64, &out), SHAPE_MISMATCH, "12", "8");
    assert_gives_nothing(devbuf_bitcast(two, DEVBUF_F64, &out), MISALIGNED, "4", "8");
    assert_numbers(b, 1, 2, 3);
}

TEST_ALIKE(a_read_only_handle_refuses_every_write) {
    DEVBUF_AUTO devbuf_t *b = new_in_memory(device, DEVBUF_MEMORY_PINNED, DEVBUF_F32, 1);
    put(b, 0, 5);
    DEVBUF_AUTO devbuf_t *reader = view_of(b, DEVBUF_READ);
    const char *const words = "read-only";
    void *data = NULL;
    assert_fails(devbuf_fill(reader, ONE), READ_ONLY, words);
    assert_fails(devbuf_set(reader, DEVBUF_DIMS(0), ONE), READ_ONLY, words);
    assert_fails(devbuf_write(reader, DEVBUF_F32, &(float){0}, 1), READ_ONLY, words);
    assert_fails(devbuf_copy(reader, b), READ_ONLY, words);
    assert_fails(devbuf_cast_into(reader, b), READ_ONLY, words);
    assert_fails(devbuf_axpy(reader, ONE, b), READ_ONLY, words);
    assert_fails(devbuf_map(reader, DEVBUF_F32, DEVBUF_WRITE, &data), READ_ONLY, words);
    assert_gives_nothing(devbuf_view(reader, DEVBUF_READ_WRITE, &out), READ_ONLY, words);
    assert_numbers(b, 5);
}

TEST_ALIKE(a_mapping_needs_consent_to_strides_and_keeps_its_handle_busy) {
    DEVBUF_AUTO devbuf_t *b = NULL;
    assert_ok(devbuf_new_nd(
        device, DEVBUF_U8, DEVBUF_DIMS(2, 3),
        DEVBUF_OPTIONS(.memory = DEVBUF_MEMORY_PINNED, .order = DEVBUF_COL_MAJOR), &b));
    void *data = NULL;
    assert_fails(devbuf_map(b, DEVBUF_U8, DEVBUF_READ, &data), LAYOUT, "[1, 2]", "DEVBUF_STRIDED");
    map_of(b, DEVBUF_READ | DEVBUF_STRIDED);
    assert_fails(devbuf_move(b, device, DEVBUF_I8), BUSY, "devbuf_unmap");
    assert_int_equal(devbuf_type(b), DEVBUF_U8);
}

TEST_ALIKE(an_integer_buffer_refuses_a_scalar_that_it_cannot_hold) {
    DEVBUF_AUTO devbuf_t *b = one_two_three(device, DEVBUF_U8);
    DEVBUF_AUTO devbuf_t *shared = share_of(b);
    assert_fails(devbuf_fill(b, DEVBUF_SCALAR(300)), NOT_REPRESENTABLE, "300", "u8");
    assert_fails(devbuf_fill(b, DEVBUF_SCALAR(1.5)), NOT_REPRESENTABLE, "1.5", "u8");
    assert_fails(devbuf_fill(b, DEVBUF_SCALAR(NAN)), NOT_REPRESENTABLE, "u8");
    assert_fails(devbuf_fill(b, DEVBUF_SCALAR((devbuf_c64_t){1, 1})), NOT_REPRESENTABLE, "u8");
    assert_fails(devbuf_set(b, DEVBUF_DIMS(0), DEVBUF_SCALAR(-1)), NOT_REPRESENTABLE, "-1", "u8");
    assert_gives_nothing(devbuf_full(device, DEVBUF_I64, 1, DEVBUF_SCALAR(UINT64_MAX), &out),
                         NOT_REPRESENTABLE, "18446744073709551615", "i64");
    assert_int_equal(devbuf_share_count(b), 2);
    assert_numbers(b, 1, 2, 3);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_null_device_is_refused),
        cmocka_unit_test(a_null_handle_is_refused),
        cmocka_unit_test(other_null_pointers_are_refused),
        cmocka_unit_test(unknown_enum_values_and_flags_are_refused),
        cmocka_unit_test(impossible_shapes_are_refused),
        cmocka_unit_test(a_buffer_too_big_for_its_device_is_refused_and_the_device_works_on),
        cmocka_unit_test(a_failed_wrap_never_calls_release),
        cmocka_unit_test(ranges_and_indices_must_lie_inside_the_buffer),
        cmocka_unit_test(ranks_must_agree),
        cmocka_unit_test(types_must_agree),
        cmocka_unit_test(shapes_must_agree),
        cmocka_unit_test(a_read_only_handle_refuses_every_write),
        cmocka_unit_test(a_mapping_needs_consent_to_strides_and_keeps_its_handle_busy),
        cmocka_unit_test(an_integer_buffer_refuses_a_scalar_that_it_cannot_hold),
    };
    return RUN_DEVICE_TESTS(tests);
}
