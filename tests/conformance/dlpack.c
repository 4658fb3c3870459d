/* DLPack's rules of ownership and layout. The structs are the library's own here; tests/interop
 * checks them against NumPy's. */
#include "support/support.h"

#include "io/dlpack_abi.h"

static devbuf_t *mappable(devbuf_type_t type, const void *data, size_t len) {
    devbuf_t *b = new_in_memory(test_device(), DEVBUF_MEMORY_PINNED, type, len);
    assert_ok(devbuf_write(b, type, data, len));
    return b;
}

static void count_versioned(dlpack_versioned_t *self) {
    count_release(self->context);
}

static void count_legacy(dlpack_legacy_t *self) {
    count_release(self->context);
}

static int32_t numbers[] = {1, 2, 3, 4, 5, 6};
static int64_t two_by_two[] = {2, 2};

static dlpack_versioned_t counted_tensor(int *deletions) {
    const dlpack_tensor_t tensor = {numbers, 1, 0, 2, {0, 32, 1}, two_by_two, NULL, 0};
    return (dlpack_versioned_t){1, 7, deletions, count_versioned, 0, tensor};
}

TEST(every_type_goes_out_and_comes_back_without_a_copy) {
    random_t random = random_seeded(1);
    FOR_ALL_TYPES(type) {
        const void *data = random_scratch(&random, 5 * size_of(type));
        DEVBUF_AUTO devbuf_t *b = mappable(type, data, 5);
        DEVBUF_AUTO devbuf_t *back = NULL;
        DEVBUF_AUTO devbuf_t *legacy_back = NULL;
        dlpack_versioned_t *tensor = NULL;
        dlpack_legacy_t *legacy = NULL;
        assert_ok(devbuf_to_dlpack(b, &tensor));
        assert_ok(devbuf_to_dlpack_legacy(b, &legacy));
        assert_ok(devbuf_from_dlpack(tensor, &back));
        assert_ok(devbuf_from_dlpack_legacy(legacy, &legacy_back));
        assert_int_equal(devbuf_type(back), type);
        assert_int_equal(address_of(back), address_of(b));
        assert_int_equal(address_of(legacy_back), address_of(b));
        release_now(&b);
        assert_holds(back, data);
    }
}

TEST(an_export_waits_for_queued_work_and_describes_the_view) {
    DEVBUF_AUTO devbuf_t *b = mappable(DEVBUF_I32, numbers, 6);
    DEVBUF_AUTO devbuf_t *view = NULL;
    dlpack_versioned_t *exported = NULL;
    assert_ok(devbuf_slice_axis(b, 0, 5, 3, -2, &view));
    assert_ok(devbuf_fill(view, DEVBUF_SCALAR(40)));
    assert_ok(devbuf_to_dlpack(view, &exported));
    const dlpack_tensor_t *tensor = &exported->tensor;
    assert_true(exported->major == 1 && exported->flags == 0 && tensor->device_type == 1);
    assert_true(tensor->rank == 1 && tensor->shape[0] == 3 && tensor->strides[0] == -2);
    int32_t *first = tensor->data;
    assert_int_equal(first[-2], 40);
    first[0] = 0;
    exported->deleter(exported);
    assert_numbers(b, 1, 40, 3, 40, 5, 0);
}

TEST(writes_through_an_export_never_reach_a_share) {
    DEVBUF_AUTO devbuf_t *b = mappable(DEVBUF_I32, numbers, 2);
    DEVBUF_AUTO devbuf_t *before = share_of(b);
    dlpack_versioned_t *exported = NULL;
    assert_ok(devbuf_to_dlpack(b, &exported));
    DEVBUF_AUTO devbuf_t *during = share_of(b);
    *(int32_t *)exported->tensor.data = 9;
    exported->deleter(exported);
    assert_numbers(b, 9, 2);
    assert_numbers(before, 1, 2);
    assert_numbers(during, 1, 2);
}

TEST(read_only_is_a_flag_or_for_legacy_a_copy) {
    DEVBUF_AUTO devbuf_t *b = mappable(DEVBUF_I32, numbers, 2);
    DEVBUF_AUTO devbuf_t *read_only = view_of(b, DEVBUF_READ);
    DEVBUF_AUTO devbuf_t *back = NULL;
    dlpack_versioned_t *exported = NULL;
    dlpack_legacy_t *legacy = NULL;
    assert_ok(devbuf_to_dlpack(read_only, &exported));
    assert_int_equal(exported->flags, 1);
    assert_ok(devbuf_from_dlpack(exported, &back));
    assert_false(devbuf_is_writable(back));
    assert_int_equal(address_of(back), address_of(b));
    assert_ok(devbuf_to_dlpack_legacy(read_only, &legacy));
    assert_memory_equal(legacy->tensor.data, numbers, 8);
    *(int32_t *)legacy->tensor.data = 9;
    legacy->deleter(legacy);
    assert_numbers(b, 1, 2);
}

TEST(device_memory_is_not_exported) {
    require_vulkan();
    DEVBUF_AUTO devbuf_t *b = BUFFER_OF(DEVBUF_U8, 1);
    DEVBUF_AUTO devbuf_t *read_only = view_of(b, DEVBUF_READ);
    dlpack_versioned_t *exported;
    dlpack_legacy_t *legacy;
    assert_fails(devbuf_to_dlpack(b, &exported), NOT_MAPPABLE, "devbuf_to_device");
    assert_fails(devbuf_to_dlpack_legacy(read_only, &legacy), NOT_MAPPABLE, "devbuf_to_device");
    assert_true(!exported && !legacy);
}

TEST(the_deleter_runs_once_after_the_last_view) {
    int deletions = 0;
    dlpack_versioned_t tensor = counted_tensor(&deletions);
    dlpack_legacy_t legacy = {tensor.tensor, &deletions, count_legacy};
    for (int turn = 0; turn < 2; turn++) {
        devbuf_t *b = NULL;
        assert_ok(turn ? devbuf_from_dlpack_legacy(&legacy, &b) : devbuf_from_dlpack(&tensor, &b));
        devbuf_t *row = slice_of(b, 1, 1);
        devbuf_release(b);
        assert_int_equal(deletions, turn);
        assert_numbers(row, 3, 4);
        devbuf_release(row);
        assert_int_equal(deletions, turn + 1);
    }
}

TEST(an_import_follows_the_offset_and_negative_strides_and_needs_no_deleter) {
    dlpack_versioned_t tensor = counted_tensor(NULL);
    tensor.deleter = NULL;
    tensor.tensor.byte_offset = 3 * sizeof(int32_t);
    tensor.tensor.strides = (int64_t[]){-3, 2};
    DEVBUF_AUTO devbuf_t *b = NULL;
    assert_ok(devbuf_from_dlpack(&tensor, &b));
    assert_numbers(b, 4, 6, 1, 3);
}

TEST(a_failed_import_consumes_its_tensor) {
    int deletions = 0;
    dlpack_versioned_t tensors[8];
    for (size_t i = 0; i < COUNT_OF(tensors); i++)
        tensors[i] = counted_tensor(&deletions);
    devbuf_t *out;
    tensors[0].major = 2;
    assert_fails(devbuf_from_dlpack(&tensors[0], &out), UNSUPPORTED, "version 2.7");
    tensors[1].tensor.device_type = 2;
    assert_fails(devbuf_from_dlpack(&tensors[1], &out), UNSUPPORTED, "device type 2");
    tensors[2].tensor.type.bits = 4;
    assert_fails(devbuf_from_dlpack(&tensors[2], &out), UNSUPPORTED, "4 bits");
    tensors[3].tensor.type.lanes = 4;
    assert_fails(devbuf_from_dlpack(&tensors[3], &out), UNSUPPORTED, "4 lanes");
    tensors[4].tensor.byte_offset = 1;
    assert_fails(devbuf_from_dlpack(&tensors[4], &out), MISALIGNED, "multiple of 4");
    tensors[5].tensor.rank = -1;
    assert_fails(devbuf_from_dlpack(&tensors[5], &out), INVALID_ARGUMENT, "rank -1");
    tensors[6].tensor.data = NULL;
    assert_fails(devbuf_from_dlpack(&tensors[6], &out), INVALID_ARGUMENT, "data");
    assert_fails(devbuf_from_dlpack(&tensors[7], NULL), INVALID_ARGUMENT, "out");
    dlpack_legacy_t legacy = {tensors[1].tensor, &deletions, count_legacy};
    assert_fails(devbuf_from_dlpack_legacy(&legacy, &out), UNSUPPORTED, "device type 2");
    assert_fails(devbuf_from_dlpack(NULL, &out), INVALID_ARGUMENT, "tensor");
    assert_int_equal(deletions, COUNT_OF(tensors) + 1);
}

TEST(the_8_bit_floats_have_the_codes_of_version_1_1) {
    FOR_ALL_TYPES(type) {
        DEVBUF_AUTO devbuf_t *b = mappable(type, scratch(16), 1);
        dlpack_versioned_t *exported = NULL;
        assert_ok(devbuf_to_dlpack(b, &exported));
        assert_int_equal(exported->minor, type >= DEVBUF_F8_E4M3);
        assert_int_equal(exported->tensor.type.code == 10, type == DEVBUF_F8_E4M3);
        assert_int_equal(exported->tensor.type.code == 12, type == DEVBUF_F8_E5M2);
        exported->deleter(exported);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_type_goes_out_and_comes_back_without_a_copy),
        cmocka_unit_test(an_export_waits_for_queued_work_and_describes_the_view),
        cmocka_unit_test(writes_through_an_export_never_reach_a_share),
        cmocka_unit_test(read_only_is_a_flag_or_for_legacy_a_copy),
        cmocka_unit_test(device_memory_is_not_exported),
        cmocka_unit_test(the_deleter_runs_once_after_the_last_view),
        cmocka_unit_test(an_import_follows_the_offset_and_negative_strides_and_needs_no_deleter),
        cmocka_unit_test(a_failed_import_consumes_its_tensor),
        cmocka_unit_test(the_8_bit_floats_have_the_codes_of_version_1_1),
    };
    return RUN_DEVICE_TESTS(tests);
}
