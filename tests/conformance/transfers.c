/* Elements on their way between the host, a device, and a second device. */
#include "support/support.h"

typedef struct {
    devbuf_device_t *device;
    devbuf_memory_t memory;
} place_t;

enum { PLACE_COUNT = 6 };

static place_t place(size_t index) {
    const place_t places[PLACE_COUNT] = {
        {devbuf_host(), DEVBUF_MEMORY_DEVICE},   {test_device(), DEVBUF_MEMORY_DEVICE},
        {second_device(), DEVBUF_MEMORY_DEVICE}, {test_device(), DEVBUF_MEMORY_PINNED},
        {test_device(), DEVBUF_MEMORY_UNIFIED},  {second_device(), DEVBUF_MEMORY_PINNED},
    };
    return places[index];
}

static canvas_t canvas_at(size_t index, size_t bytes, random_t *random) {
    return canvas_new(place(index).device, place(index).memory, bytes, random);
}

TEST(every_type_and_length_makes_the_round_trip) {
    random_t random = random_seeded(1);
    FOR_ALL_TYPES(type) {
        for (size_t i = 0; i < LENGTH_COUNT; i++) {
            const void *data = random_scratch(&random, lengths[i] * size_of(type));
            DEVBUF_AUTO devbuf_t *b = buffer_from(test_device(), type, data, lengths[i]);
            assert_int_equal(devbuf_len(b), lengths[i]);
            assert_holds(b, data);
        }
    }
}

/* Larger than any staging area, and a multiple of no chunk size. */
TEST(a_long_odd_transfer_passes_through_both_devices) {
    random_t random = random_seeded(2);
    const size_t len = 9337791;
    const uint64_t *data = random_scratch(&random, len * sizeof *data);
    DEVBUF_AUTO devbuf_t *first = buffer_from(test_device(), DEVBUF_U64, data, len);
    assert_holds(first, data);
    DEVBUF_AUTO devbuf_t *second = NULL;
    DEVBUF_AUTO devbuf_t *back = NULL;
    assert_ok(devbuf_to_device(first, second_device(), &second));
    assert_ok(devbuf_to_device(second, devbuf_host(), &back));
    assert_holds(back, data);
}

static void between_all_places(devbuf_type_t to, devbuf_type_t from, random_t *random) {
    const size_t bytes = 4 * (LONGEST_LENGTH + 32);
    for (size_t pair = 0; pair < PLACE_COUNT * PLACE_COUNT; pair++) {
        CANVAS source = canvas_at(pair / PLACE_COUNT, bytes, random);
        CANVAS target = canvas_at(pair % PLACE_COUNT, bytes, random);
        for (size_t i = 0; i < LENGTH_COUNT; i++) {
            const size_t dst_offset = size_of(to) * random_below(random, 18);
            const size_t src_offset = size_of(from) * random_below(random, 18);
            patch_cast((patch_t){&target, to, dst_offset, lengths[i]},
                       (patch_t){&source, from, src_offset, lengths[i]});
            assert_canvas(&target);
        }
        assert_canvas(&source);
    }
}

TEST(copies_work_between_any_two_places) {
    random_t random = random_seeded(3);
    between_all_places(DEVBUF_U8, DEVBUF_U8, &random);
}

TEST(narrowing_and_widening_casts_work_between_any_two_places) {
    random_t random = random_seeded(4);
    between_all_places(DEVBUF_F16, DEVBUF_F32, &random);
    between_all_places(DEVBUF_F32, DEVBUF_I8, &random);
}

TEST(a_large_cast_is_relayed_over_three_devices_in_order) {
    random_t random = random_seeded(5);
    const size_t len = 2500001, bytes = 4 * (len + 4);
    CANVAS host = canvas_at(0, bytes, &random);
    CANVAS first = canvas_at(1, bytes, &random);
    CANVAS second = canvas_at(2, bytes, &random);
    const patch_t wide = {&first, DEVBUF_F32, 4, len}, narrow = {&second, DEVBUF_F16, 6, len};
    patch_cast(wide, (patch_t){&host, DEVBUF_I8, 1, len});
    patch_cast(narrow, wide);
    patch_fill(wide, &(float){7});
    patch_cast((patch_t){&host, DEVBUF_F16, 2, len}, narrow);
    assert_canvas(&host);
    assert_canvas(&first);
    assert_canvas(&second);
}

TEST(a_copy_to_wrapped_memory_has_arrived_when_it_returns) {
    int32_t data[3] = {0};
    DEVBUF_AUTO devbuf_t *wrapped = NULL;
    assert_ok(DEVBUF_WRAP(data, 3, &wrapped));
    DEVBUF_AUTO devbuf_t *b = new_buffer(test_device(), DEVBUF_I32, 3);
    assert_ok(devbuf_fill(b, DEVBUF_SCALAR(9)));
    assert_ok(devbuf_copy(wrapped, b));
    assert_memory_equal(data, ((const int32_t[]){9, 9, 9}), sizeof data);
}

TEST(a_cast_between_a_pinned_buffer_and_its_own_mapping_reads_first) {
    const size_t len = MIB(9); /* more than one piece of a transfer */
    for (int is_upload = 0; is_upload <= 1; is_upload++) {
        DEVBUF_AUTO devbuf_t *pinned =
            new_in_memory(test_device(), DEVBUF_MEMORY_PINNED, DEVBUF_I32, len);
        int32_t *data = map_of(pinned, DEVBUF_READ_WRITE);
        for (size_t i = 0; i < len; i++)
            data[i] = (int32_t)i;
        DEVBUF_AUTO devbuf_t *wrapped = NULL, *backwards = NULL;
        assert_ok(devbuf_wrap(DEVBUF_U32, data, len, &wrapped));
        assert_ok(devbuf_reverse(is_upload ? wrapped : pinned, DEVBUF_DIMS(0), &backwards));
        assert_ok(devbuf_cast_into(is_upload ? pinned : wrapped, backwards));
        const int32_t *result = map_of(pinned, DEVBUF_READ);
        size_t right = 0;
        while (right < len && result[right] == (int32_t)(len - 1 - right))
            right++;
        assert_int_equal(right, len);
    }
}

TEST(to_device_gives_a_writable_value_of_its_own_in_device_memory) {
    for (size_t pair = 0; pair < PLACE_COUNT * 3; pair++) {
        const place_t from = place(pair / 3), to = place(pair % 3);
        DEVBUF_AUTO devbuf_t *src = new_in_memory(from.device, from.memory, DEVBUF_I16, 2);
        assert_ok(devbuf_write(src, DEVBUF_I16, (const int16_t[]){1, 2}, 2));
        DEVBUF_AUTO devbuf_t *reader = view_of(src, DEVBUF_READ);
        DEVBUF_AUTO devbuf_t *result = NULL;
        assert_ok(devbuf_to_device(reader, to.device, &result));
        assert_ptr_equal(devbuf_device(result), to.device);
        assert_int_equal(devbuf_memory(result), DEVBUF_MEMORY_DEVICE);
        put(src, 0, 7);
        put(result, 1, 8);
        assert_numbers(src, 7, 2);
        assert_numbers(result, 1, 8);
    }
}

TEST(move_changes_the_device_and_the_type_in_place) {
    DEVBUF_AUTO devbuf_t *b = buffer_of_numbers(devbuf_host(), DEVBUF_F32, NUMBERS(1.5, -2, 3e9));
    assert_ok(devbuf_move(b, test_device(), DEVBUF_F32));
    assert_ptr_equal(devbuf_device(b), test_device());
    assert_numbers(b, 1.5, -2, 3e9);
    assert_ok(devbuf_move(b, test_device(), DEVBUF_F16));
    assert_int_equal(devbuf_type(b), DEVBUF_F16);
    assert_numbers(b, 1.5, -2, INFINITY);
    assert_ok(devbuf_move(b, second_device(), DEVBUF_F16));
    assert_ptr_equal(devbuf_device(b), second_device());
    assert_ok(devbuf_move(b, devbuf_host(), DEVBUF_I8));
    assert_ptr_equal(devbuf_device(b), devbuf_host());
    assert_numbers(b, 1, -2, 127);
}

TEST(work_on_a_device_never_passes_through_the_host) {
    require_vulkan();
    DEVBUF_AUTO devbuf_t *b = new_buffer(test_device(), DEVBUF_F32, 1000);
    const devbuf_device_stats_t before = stats_of(test_device());
    assert_ok(devbuf_fill(b, DEVBUF_SCALAR(2)));
    DEVBUF_AUTO devbuf_t *lazy = cow_of(b);
    assert_ok(devbuf_axpy(lazy, DEVBUF_SCALAR(3), b));
    DEVBUF_AUTO devbuf_t *half = NULL;
    assert_ok(devbuf_cast(lazy, DEVBUF_F16, &half));
    assert_ok(devbuf_device_sync(test_device()));
    assert_int_equal(stats_of(test_device()).uploaded_bytes, before.uploaded_bytes);
    assert_int_equal(stats_of(test_device()).downloaded_bytes, before.downloaded_bytes);

    uint16_t bits[1000];
    assert_ok(devbuf_read(half, DEVBUF_F16, bits, 1000));
    assert_int_equal(bits[999], 0x4800);
    assert_int_equal(stats_of(test_device()).downloaded_bytes - before.downloaded_bytes, 2000);
}

TEST(axpy_refuses_to_cross_devices_and_names_the_way_out) {
    require_vulkan();
    DEVBUF_AUTO devbuf_t *y = BUFFER_OF(DEVBUF_F32, 1);
    DEVBUF_AUTO devbuf_t *on_host = buffer_of_numbers(devbuf_host(), DEVBUF_F32, NUMBERS(2));
    DEVBUF_AUTO devbuf_t *on_second = buffer_of_numbers(second_device(), DEVBUF_F32, NUMBERS(3));
    assert_fails(devbuf_axpy(y, DEVBUF_SCALAR(1), on_host), DEVICE_MISMATCH, "devbuf_to_device");
    assert_fails(devbuf_axpy(on_host, DEVBUF_SCALAR(1), y), DEVICE_MISMATCH, "devbuf_to_device");
    assert_fails(devbuf_axpy(y, DEVBUF_SCALAR(1), on_second), DEVICE_MISMATCH, "devbuf_to_device");
    assert_numbers(y, 1);
    assert_numbers(on_host, 2);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_type_and_length_makes_the_round_trip),
        cmocka_unit_test(a_long_odd_transfer_passes_through_both_devices),
        cmocka_unit_test(copies_work_between_any_two_places),
        cmocka_unit_test(narrowing_and_widening_casts_work_between_any_two_places),
        cmocka_unit_test(a_large_cast_is_relayed_over_three_devices_in_order),
        cmocka_unit_test(a_copy_to_wrapped_memory_has_arrived_when_it_returns),
        cmocka_unit_test(a_cast_between_a_pinned_buffer_and_its_own_mapping_reads_first),
        cmocka_unit_test(to_device_gives_a_writable_value_of_its_own_in_device_memory),
        cmocka_unit_test(move_changes_the_device_and_the_type_in_place),
        cmocka_unit_test(work_on_a_device_never_passes_through_the_host),
        cmocka_unit_test(axpy_refuses_to_cross_devices_and_names_the_way_out),
    };
    return RUN_DEVICE_TESTS(tests);
}
