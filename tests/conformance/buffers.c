/* Making buffers, asking about them, and reaching their elements from the host. */
#include "support/support.h"

static void assert_layout(const devbuf_t *b, size_t rank, const int64_t *shape,
                          const int64_t *strides) {
    assert_int_equal(devbuf_rank(b), rank);
    assert_memory_equal(devbuf_shape(b), shape, rank * sizeof *shape);
    assert_memory_equal(devbuf_strides(b), strides, rank * sizeof *strides);
}

static void assert_all_are(const devbuf_t *b, long double number) {
    void *expected = scratch(devbuf_bytes(b));
    for (size_t i = 0; i < devbuf_len(b); i++)
        set_number(devbuf_type(b), expected, i, number);
    assert_holds(b, expected);
}

TEST(a_new_buffer_describes_itself) {
    FOR_ALL_TYPES(type) {
        for (size_t i = 0; i < LENGTH_COUNT; i++) {
            DEVBUF_AUTO devbuf_t *b = new_buffer(test_device(), type, lengths[i]);
            assert_ptr_equal(devbuf_device(b), test_device());
            assert_int_equal(devbuf_type(b), type);
            assert_int_equal(devbuf_memory(b), DEVBUF_MEMORY_DEVICE);
            assert_int_equal(devbuf_len(b), lengths[i]);
            assert_int_equal(devbuf_bytes(b), lengths[i] * size_of(type));
            assert_layout(b, DEVBUF_DIMS((int64_t)lengths[i]), (const int64_t[]){1});
            assert_true(devbuf_is_contiguous(b, DEVBUF_ROW_MAJOR));
            assert_true(devbuf_is_contiguous(b, DEVBUF_COL_MAJOR));
            assert_true(devbuf_is_writable(b));
            assert_int_equal(devbuf_is_mappable(b), testing_host());
            assert_int_equal(devbuf_share_count(b), 1);
        }
    }
}

TEST(accessors_give_zero_for_null) {
    assert_null(devbuf_device(NULL));
    assert_null(devbuf_shape(NULL));
    assert_null(devbuf_strides(NULL));
    assert_int_equal(devbuf_type(NULL), 0);
    assert_int_equal(devbuf_memory(NULL), 0);
    assert_int_equal(devbuf_len(NULL), 0);
    assert_int_equal(devbuf_bytes(NULL), 0);
    assert_int_equal(devbuf_rank(NULL), 0);
    assert_int_equal(devbuf_share_count(NULL), 0);
    assert_false(devbuf_is_contiguous(NULL, DEVBUF_ROW_MAJOR));
    assert_false(devbuf_is_writable(NULL));
    assert_false(devbuf_is_mappable(NULL));
    assert_false(devbuf_may_alias(NULL, NULL));
    assert_false(devbuf_device_computes(NULL, DEVBUF_F32));
    devbuf_unmap(NULL, NULL);
    devbuf_release(NULL);
}

/* In this order, zeros gets pooled memory that is not zero already. */
TEST(full_zeros_and_ones_set_every_element_of_every_type) {
    FOR_ALL_TYPES(type) {
        for (size_t i = 0; i < LENGTH_COUNT; i++) {
            DEVBUF_AUTO devbuf_t *b = NULL;
            assert_ok(devbuf_full(test_device(), type, lengths[i], DEVBUF_SCALAR(100.0), &b));
            assert_all_are(b, 100);
            release_now(&b);
            assert_ok(devbuf_zeros(test_device(), type, lengths[i], &b));
            assert_all_are(b, 0);
            release_now(&b);
            assert_ok(devbuf_ones(test_device(), type, lengths[i], &b));
            assert_int_equal(devbuf_len(b), lengths[i]);
            assert_all_are(b, 1);
        }
    }
}

TEST(get_and_set_reach_one_element_of_any_type) {
    random_t random = random_seeded(1);
    FOR_SCALAR_TYPES(type) {
        const size_t size = size_of(type);
        uint8_t *expected = random_scratch(&random, 19 * size);
        DEVBUF_AUTO devbuf_t *b = buffer_from(test_device(), type, expected, 19);
        for (size_t i = 0; i < 19; i += 3) {
            devbuf_scalar_t value;
            assert_ok(devbuf_get(b, DEVBUF_DIMS((int64_t)i), &value));
            assert_int_equal(value.type, type);
            assert_memory_equal(&value.value, expected + i * size, size);
            random_fill(&random, expected + i * size, size);
            value = scalar_at(type, expected, i);
            assert_ok(devbuf_set(b, DEVBUF_DIMS((int64_t)i), &value));
        }
        assert_holds(b, expected);
    }
}

TEST(read_and_write_take_data_at_any_address) {
    random_t random = random_seeded(2);
    const uint8_t *data = random_scratch(&random, 1 + 67 * sizeof(double));
    uint8_t *copy = scratch(3 + 67 * sizeof(double));
    DEVBUF_AUTO devbuf_t *b = buffer_from(test_device(), DEVBUF_F64, data + 1, 67);
    assert_ok(devbuf_read(b, DEVBUF_F64, copy + 3, 67));
    assert_memory_equal(copy + 3, data + 1, 67 * sizeof(double));
}

TEST(a_clone_is_a_writable_copy_made_at_once) {
    DEVBUF_AUTO devbuf_t *b = BUFFER_OF(DEVBUF_I16, 1, 2, 3);
    DEVBUF_AUTO devbuf_t *reader = view_of(b, DEVBUF_READ);
    DEVBUF_AUTO devbuf_t *clone = NULL;
    assert_ok(devbuf_clone(reader, &clone));
    assert_int_equal(devbuf_share_count(b), 1);
    assert_false(devbuf_may_alias(b, clone));
    put(clone, 0, 9);
    assert_numbers(clone, 9, 2, 3);
    assert_numbers(b, 1, 2, 3);
}

TEST(wrapped_memory_is_used_in_place) {
    float data[] = {1, 2, 3};
    DEVBUF_AUTO devbuf_t *b = NULL;
    assert_ok(devbuf_wrap(DEVBUF_F32, data + 1, 2, &b));
    assert_ptr_equal(devbuf_device(b), devbuf_host());
    data[2] = 4;
    assert_ok(devbuf_axpy(b, DEVBUF_SCALAR(1), b));
    assert_memory_equal(data, ((const float[]){1, 4, 8}), sizeof data);
}

/* ---- Memory kinds ---- */

TEST(pinned_and_unified_buffers_map_after_queued_work) {
    const size_t len = MIB(2);
    for (devbuf_memory_t memory = DEVBUF_MEMORY_PINNED; memory <= DEVBUF_MEMORY_UNIFIED; memory++) {
        DEVBUF_AUTO devbuf_t *b = new_in_memory(test_device(), memory, DEVBUF_F32, len);
        assert_ptr_equal(devbuf_device(b), test_device());
        assert_true(devbuf_is_mappable(b));
        assert_ok(devbuf_fill(b, DEVBUF_SCALAR(2)));
        float *data = map_of(b, DEVBUF_READ_WRITE);
        assert_true(data[len - 1] == 2);
        data[len - 2] = 5;
        devbuf_unmap(b, data);

        DEVBUF_AUTO devbuf_t *tail = slice_of(b, len - 3, 3);
        assert_ok(devbuf_axpy(b, DEVBUF_SCALAR(2), b));
        assert_memory_equal(map_of(tail, DEVBUF_READ), ((const float[]){6, 15, 6}), 12);
    }
}

TEST(mapping_for_write_waits_for_work_that_only_reads) {
    const size_t len = MIB(8);
    DEVBUF_AUTO devbuf_t *pinned =
        new_in_memory(test_device(), DEVBUF_MEMORY_PINNED, DEVBUF_U8, len);
    DEVBUF_AUTO devbuf_t *b = new_buffer(test_device(), DEVBUF_U8, len);
    uint8_t *data = memset(map_of(pinned, DEVBUF_WRITE), 1, len);
    devbuf_unmap(pinned, data);
    assert_ok(devbuf_copy(b, pinned));
    memset(map_of(pinned, DEVBUF_WRITE | DEVBUF_DISCARD), 2, len);
    assert_holds(b, memset(scratch(len), 1, len));
}

TEST(device_memory_is_not_mappable) {
    require_vulkan();
    DEVBUF_AUTO devbuf_t *b = BUFFER_OF(DEVBUF_U8, 1);
    void *data = &data;
    assert_fails(devbuf_map(b, DEVBUF_U8, DEVBUF_READ, &data), NOT_MAPPABLE,
                 "DEVBUF_MEMORY_PINNED");
    assert_null(data);
}

TEST(new_like_and_a_copy_on_write_keep_the_memory_kind_and_other_results_do_not) {
    require_vulkan();
    for (devbuf_memory_t memory = DEVBUF_MEMORY_PINNED; memory <= DEVBUF_MEMORY_UNIFIED; memory++) {
        DEVBUF_AUTO devbuf_t *b = new_in_memory(test_device(), memory, DEVBUF_U8, 4);
        DEVBUF_AUTO devbuf_t *like = NULL;
        DEVBUF_AUTO devbuf_t *clone = NULL;
        DEVBUF_AUTO devbuf_t *cast = NULL;
        DEVBUF_AUTO devbuf_t *lazy = cow_of(b);
        DEVBUF_AUTO devbuf_t *thawed = share_of(b);
        put(lazy, 0, 1);
        assert_ok(devbuf_make_mut(thawed));
        assert_ok(devbuf_new_like(b, DEVBUF_F32, &like));
        assert_ok(devbuf_clone(b, &clone));
        assert_ok(devbuf_cast(b, DEVBUF_I8, &cast));
        assert_int_equal(devbuf_memory(b), memory);
        assert_int_equal(devbuf_memory(lazy), memory);
        assert_int_equal(devbuf_memory(thawed), memory);
        assert_int_equal(devbuf_memory(like), memory);
        assert_int_equal(devbuf_memory(clone), DEVBUF_MEMORY_DEVICE);
        assert_int_equal(devbuf_memory(cast), DEVBUF_MEMORY_DEVICE);
    }
}

/* ---- Shapes ---- */

TEST(a_column_major_buffer_is_still_read_and_written_by_rows) {
    DEVBUF_AUTO devbuf_t *b = NULL;
    assert_ok(devbuf_new_nd(
        test_device(), DEVBUF_I32, DEVBUF_DIMS(2, 3),
        DEVBUF_OPTIONS(.memory = DEVBUF_MEMORY_PINNED, .order = DEVBUF_COL_MAJOR), &b));
    assert_layout(b, DEVBUF_DIMS(2, 3), (const int64_t[]){1, 2});
    assert_true(devbuf_is_contiguous(b, DEVBUF_COL_MAJOR));
    assert_false(devbuf_is_contiguous(b, DEVBUF_ROW_MAJOR));
    assert_ok(devbuf_write(b, DEVBUF_I32, (const int32_t[]){1, 2, 3, 4, 5, 6}, 6));
    assert_ok(devbuf_set(b, DEVBUF_DIMS(1, 0), DEVBUF_SCALAR(40)));
    assert_numbers(b, 1, 2, 3, 40, 5, 6);
    assert_memory_equal(map_of(b, DEVBUF_READ | DEVBUF_STRIDED),
                        ((const int32_t[]){1, 40, 2, 5, 3, 6}), 24);

    DEVBUF_AUTO devbuf_t *row = slice_of(b, 1, 1);
    assert_numbers(row, 40, 5, 6);
    DEVBUF_AUTO devbuf_t *cast = NULL;
    assert_ok(devbuf_cast(b, DEVBUF_F32, &cast));
    assert_layout(cast, DEVBUF_DIMS(2, 3), (const int64_t[]){3, 1});
    assert_numbers(cast, 1, 2, 3, 40, 5, 6);
}

TEST(rank_0_holds_one_element_and_rank_32_works) {
    int64_t shape[DEVBUF_MAX_RANK], last[DEVBUF_MAX_RANK];
    for (size_t axis = 0; axis < DEVBUF_MAX_RANK; axis++) {
        shape[axis] = axis % 8 == 0 ? 2 : 1;
        last[axis] = shape[axis] - 1;
    }
    for (size_t rank = 0; rank <= DEVBUF_MAX_RANK; rank += DEVBUF_MAX_RANK) {
        DEVBUF_AUTO devbuf_t *b = NULL;
        DEVBUF_AUTO devbuf_t *on_host = NULL;
        assert_ok(devbuf_new_nd(test_device(), DEVBUF_F32, rank, rank ? shape : NULL, NULL, &b));
        assert_int_equal(devbuf_len(b), rank ? 16 : 1);
        assert_ok(devbuf_fill(b, DEVBUF_SCALAR(2)));
        assert_ok(devbuf_axpy(b, DEVBUF_SCALAR(3), b));
        assert_ok(devbuf_to_device(b, devbuf_host(), &on_host));
        assert_int_equal(devbuf_rank(on_host), rank);
        assert_all_are(on_host, 8);
        devbuf_scalar_t value;
        assert_ok(devbuf_get(b, rank, rank ? last : NULL, &value));
        assert_true(value.value.f32 == 8);
    }
}

TEST(every_call_takes_an_empty_buffer) {
    DEVBUF_AUTO devbuf_t *b = NULL;
    assert_ok(devbuf_new_nd(test_device(), DEVBUF_F32, DEVBUF_DIMS(2, 0),
                            DEVBUF_OPTIONS(.memory = DEVBUF_MEMORY_PINNED), &b));
    devbuf_t *made[6] = {share_of(b), cow_of(b), slice_of(b, 2, 0)};
    assert_ok(devbuf_clone(b, &made[3]));
    assert_ok(devbuf_cast(b, DEVBUF_U8, &made[4]));
    assert_ok(devbuf_to_device(b, devbuf_host(), &made[5]));
    assert_ok(devbuf_fill(b, DEVBUF_SCALAR(1)));
    assert_ok(devbuf_copy(b, made[5]));
    assert_ok(devbuf_cast_into(b, made[4]));
    assert_ok(devbuf_axpy(b, DEVBUF_SCALAR(1), made[3]));
    assert_ok(devbuf_write(b, DEVBUF_F32, NULL, 0));
    assert_ok(devbuf_read(b, DEVBUF_F32, NULL, 0));
    assert_false(devbuf_may_alias(b, b));
    devbuf_unmap(b, map_of(b, DEVBUF_READ_WRITE));
    assert_ok(devbuf_make_mut(made[0]));
    assert_ok(devbuf_move(b, devbuf_host(), DEVBUF_I8));
    assert_memory_equal(devbuf_shape(b), ((const int64_t[]){2, 0}), 16);
    for (size_t i = 0; i < COUNT_OF(made); i++) {
        assert_int_equal(devbuf_len(made[i]), 0);
        assert_int_equal(devbuf_rank(made[i]), 2);
        devbuf_release(made[i]);
    }
}

TEST(strided_memory_goes_to_a_device_and_back_and_its_gaps_are_spared) {
    int16_t data[] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11};
    DEVBUF_AUTO devbuf_t *wrapped = NULL;
    assert_ok(devbuf_wrap_strided(DEVBUF_I16, data + 7, DEVBUF_DIMS(2, 3), (const int64_t[]){-6, 2},
                                  DEVBUF_READ_WRITE, NULL, NULL, &wrapped));
    assert_layout(wrapped, DEVBUF_DIMS(2, 3), (const int64_t[]){-6, 2});
    assert_int_equal(address_of(wrapped), (uintptr_t)(data + 7));
    DEVBUF_AUTO devbuf_t *b = NULL;
    assert_ok(devbuf_to_device(wrapped, test_device(), &b));
    assert_numbers(b, 7, 9, 11, 1, 3, 5);

    assert_ok(devbuf_write(b, DEVBUF_I16, (const int16_t[]){-1, -2, -3, -4, -5, -6}, 6));
    assert_ok(devbuf_copy(wrapped, b));
    assert_memory_equal(data, ((const int16_t[]){0, -4, 2, -5, 4, -6, 6, -1, 8, -2, 10, -3}),
                        sizeof data);
}

TEST(a_wrap_whose_elements_overlap_is_read_only) {
    int32_t data[] = {1, 2, 3};
    const int64_t strides[][2] = {{0, 1}, {1, 1}};
    for (size_t i = 0; i < COUNT_OF(strides); i++) {
        DEVBUF_AUTO devbuf_t *b = NULL;
        assert_ok(devbuf_wrap_strided(DEVBUF_I32, data, DEVBUF_DIMS(2, 2), strides[i],
                                      DEVBUF_READ_WRITE, NULL, NULL, &b));
        assert_false(devbuf_is_writable(b));
        DEVBUF_AUTO devbuf_t *lazy = cow_of(b);
        assert_ok(devbuf_make_mut(b));
        assert_ok(devbuf_set(b, DEVBUF_DIMS(1, 0), DEVBUF_SCALAR(9)));
        assert_ok(devbuf_set(lazy, DEVBUF_DIMS(1, 0), DEVBUF_SCALAR(8)));
        assert_numbers(b, 1, 2, 9, data[i + 1]);
        assert_numbers(lazy, 1, 2, 8, data[i + 1]);
        assert_memory_equal(data, ((const int32_t[]){1, 2, 3}), sizeof data);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_new_buffer_describes_itself),
        cmocka_unit_test(accessors_give_zero_for_null),
        cmocka_unit_test(full_zeros_and_ones_set_every_element_of_every_type),
        cmocka_unit_test(get_and_set_reach_one_element_of_any_type),
        cmocka_unit_test(read_and_write_take_data_at_any_address),
        cmocka_unit_test(a_clone_is_a_writable_copy_made_at_once),
        cmocka_unit_test(wrapped_memory_is_used_in_place),
        cmocka_unit_test(pinned_and_unified_buffers_map_after_queued_work),
        cmocka_unit_test(mapping_for_write_waits_for_work_that_only_reads),
        cmocka_unit_test(device_memory_is_not_mappable),
        cmocka_unit_test(
            new_like_and_a_copy_on_write_keep_the_memory_kind_and_other_results_do_not),
        cmocka_unit_test(a_column_major_buffer_is_still_read_and_written_by_rows),
        cmocka_unit_test(rank_0_holds_one_element_and_rank_32_works),
        cmocka_unit_test(every_call_takes_an_empty_buffer),
        cmocka_unit_test(strided_memory_goes_to_a_device_and_back_and_its_gaps_are_spared),
        cmocka_unit_test(a_wrap_whose_elements_overlap_is_read_only),
    };
    return RUN_DEVICE_TESTS(tests);
}
