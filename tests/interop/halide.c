/* Exchange with Halide: its own header, and a pipeline that its compiler made. */
#include "support/support.h"

#include <HalideRuntime.h>

/* output(x, y) = input(x, y) + input(x + 1, y) + 100 * x + 1000 * y, from bf16 to f32. */
int sum_neighbours(halide_buffer_t *input, halide_buffer_t *output);

/* [4, 5], holding 0 to 19. */
static devbuf_t *image(devbuf_type_t type) {
    DEVBUF_AUTO devbuf_t *flat = new_in_memory(test_device(), DEVBUF_MEMORY_PINNED, type, 20);
    for (int i = 0; i < 20; i++)
        put(flat, i, i);
    devbuf_t *b = NULL;
    assert_ok(devbuf_reshape(flat, DEVBUF_DIMS(4, 5), DEVBUF_ROW_MAJOR, &b));
    return b;
}

static halide_buffer_t *export_crop(const devbuf_t *b, int64_t x, int64_t width) {
    DEVBUF_AUTO devbuf_t *rows = NULL;
    DEVBUF_AUTO devbuf_t *crop = NULL;
    halide_buffer_t *exported = NULL;
    assert_ok(devbuf_crop(b, 0, 1, 2, &rows));
    assert_ok(devbuf_crop(rows, 1, x, width, &crop));
    assert_ok(devbuf_to_halide(crop, &exported));
    return exported;
}

TEST(a_pipeline_reads_one_crop_and_writes_another_in_place) {
    DEVBUF_AUTO devbuf_t *input = image(DEVBUF_BF16);
    DEVBUF_AUTO devbuf_t *output = image(DEVBUF_F32);
    halide_buffer_t *from = export_crop(input, 1, 4), *to = export_crop(output, 2, 2);
    assert_int_equal(sum_neighbours(from, to), 0);

    DEVBUF_AUTO devbuf_t *back = NULL;
    assert_ok(devbuf_from_halide(to, &back));
    assert_memory_equal(devbuf_origin(back), ((const int64_t[]){1, 2}), 16);
    assert_numbers(back, 1215, 1317, 2225, 2327);
    devbuf_halide_release(from);
    devbuf_halide_release(to);
    assert_numbers(output, 0, 1, 2, 3, 4, 5, 6, 1215, 1317, 9, 10, 11, 2225, 2327, 14, 15, 16, 17,
                   18, 19);
}

TEST(every_type_has_halides_code_and_lanes_may_be_zero) {
    FOR_TYPES_UP_TO(DEVBUF_BOOL, type) {
        DEVBUF_AUTO devbuf_t *b = new_in_memory(test_device(), DEVBUF_MEMORY_UNIFIED, type, 3);
        DEVBUF_AUTO devbuf_t *back = NULL;
        halide_buffer_t *exported = NULL;
        assert_ok(devbuf_to_halide(b, &exported));
        assert_int_equal(exported->type.code, type == DEVBUF_BF16              ? halide_type_bfloat
                                              : is_float(type)                 ? halide_type_float
                                              : *devbuf_type_name(type) == 'i' ? halide_type_int
                                                                               : halide_type_uint);
        assert_int_equal(exported->type.bits, type == DEVBUF_BOOL ? 1 : 8 * size_of(type));
        assert_int_equal(exported->type.lanes, 1);
        assert_int_equal(exported->flags, halide_buffer_flag_host_dirty);
        exported->type.lanes = 0;
        assert_ok(devbuf_from_halide(exported, &back));
        assert_int_equal(devbuf_type(back), type);
        assert_int_equal(address_of(back), address_of(b));
        devbuf_halide_release(exported);
    }
}

/* What a pipeline compares with the type that it was compiled for: all four bytes, as one word. */
static uint32_t type_word(halide_buffer_t *exported) {
    uint32_t word;
    memcpy(&word, &exported->type, sizeof word);
    devbuf_halide_release(exported);
    return word;
}

#pragma push_macro("HALIDE_VERSION_MAJOR")
TEST(the_type_is_marked_for_the_halide_whose_header_is_included) {
    enum { UP_TO_21 = 0x00012002, FROM_22 = 0x00002002 }; /* f32 */
    DEVBUF_AUTO devbuf_t *b = image(DEVBUF_F32);
    halide_buffer_t *exported = NULL;
#undef HALIDE_VERSION_MAJOR
    assert_ok(devbuf_to_halide(b, &exported));
    assert_int_equal(type_word(exported), UP_TO_21);
#define HALIDE_VERSION_MAJOR 21
    assert_ok(devbuf_to_halide(b, &exported));
    assert_int_equal(type_word(exported), UP_TO_21);
#undef HALIDE_VERSION_MAJOR
#define HALIDE_VERSION_MAJOR 22
    assert_ok(devbuf_to_halide(b, &exported));
    assert_int_equal(type_word(exported), FROM_22);
    assert_ok((devbuf_to_halide)(b, &exported)); /* as release 0.1.0 compiled it */
    assert_int_equal(type_word(exported), UP_TO_21);
    for (unsigned major = 14; major <= 23; major++) {
        assert_ok(devbuf_to_halide_version(b, major, &exported));
        assert_int_equal(type_word(exported), major >= 22 ? FROM_22 : UP_TO_21);
    }
}
#undef HALIDE_VERSION_MAJOR
#pragma pop_macro("HALIDE_VERSION_MAJOR")

TEST(a_read_only_buffer_gives_a_copy_with_the_same_coordinates) {
    DEVBUF_AUTO devbuf_t *b = image(DEVBUF_U8);
    DEVBUF_AUTO devbuf_t *read_only = view_of(b, DEVBUF_READ);
    halide_buffer_t *exported = export_crop(read_only, 2, 3);
    assert_memory_equal(exported->dim, ((halide_dimension_t[]){{2, 3, 1, 0}, {1, 2, 3, 0}}), 32);
    assert_memory_equal(exported->host, ((const uint8_t[]){7, 8, 9, 12, 13, 14}), 6);
    assert_int_not_equal((uintptr_t)exported->host, address_of(b) + 7);
    devbuf_halide_release(exported);
}

/* A device whose side holds 42, and whose handle is the code that a copy returns. */
static int copy_to_host(void *user_context, halide_buffer_t *buffer) {
    (void)user_context;
    buffer->host[0] = 42;
    return (int)buffer->device;
}

static int frees;

static int device_free(void *user_context, halide_buffer_t *buffer) {
    (void)user_context, (void)buffer;
    frees++;
    return 0;
}

static const struct halide_device_interface_t interface = {.copy_to_host = copy_to_host,
                                                           .device_free = device_free};

TEST(a_dirty_device_side_is_fetched_on_import) {
    halide_buffer_t buffer = {.device = 7,
                              .device_interface = &interface,
                              .host = scratch(1),
                              .flags = halide_buffer_flag_device_dirty,
                              .type = {halide_type_uint, 8, 1}};
    DEVBUF_AUTO devbuf_t *b = NULL;
    assert_fails(devbuf_from_halide(&buffer, &b), DEVICE_LOST, "code 7");
    buffer.device = buffer.host[0] = 0;
    assert_ok(devbuf_from_halide(&buffer, &b));
    assert_numbers(b, 42);
    assert_int_equal(buffer.flags, halide_buffer_flag_host_dirty);
    devbuf_t *out;
    buffer.flags |= halide_buffer_flag_device_dirty;
    assert_fails(devbuf_from_halide(&buffer, &out), BUSY, "both");
}

TEST(what_a_pipeline_left_on_its_device_is_fetched_on_release) {
    DEVBUF_AUTO devbuf_t *b = buffer_from(devbuf_host(), DEVBUF_U8, "\1\2", 2);
    halide_buffer_t *exported = NULL;
    assert_ok(devbuf_to_halide(b, &exported));
    exported->device_interface = &interface;
    exported->flags = halide_buffer_flag_device_dirty;
    devbuf_halide_release(exported);
    assert_numbers(b, 42, 2);
    assert_int_equal(frees, 1);
}

TEST(what_halide_cannot_describe_is_not_exported) {
    DEVBUF_AUTO devbuf_t *complex = new_buffer(devbuf_host(), DEVBUF_C64, 1);
    DEVBUF_AUTO devbuf_t *b = new_buffer(devbuf_host(), DEVBUF_U8, 1);
    DEVBUF_AUTO devbuf_t *far = NULL;
    DEVBUF_AUTO devbuf_t *long_axis = NULL;
    DEVBUF_AUTO devbuf_t *long_stride = NULL;
    assert_ok(devbuf_translate(b, DEVBUF_DIMS(INT64_C(1) << 31), &far));
    assert_ok(devbuf_broadcast(b, DEVBUF_DIMS(INT64_C(1) << 50), &long_axis));
    assert_ok(devbuf_new_nd(devbuf_host(), DEVBUF_U8, DEVBUF_DIMS(0, 1 << 16, 1 << 16), NULL,
                            &long_stride));
    halide_buffer_t *out;
    assert_fails(devbuf_to_halide(complex, &out), UNSUPPORTED, "c64");
    DEVBUF_AUTO devbuf_t *narrow = new_buffer(devbuf_host(), DEVBUF_F8_E5M2, 1);
    assert_fails(devbuf_to_halide(narrow, &out), UNSUPPORTED, "f8_e5m2");
    assert_fails(devbuf_to_halide(far, &out), TOO_LARGE, "origin 2147483648");
    assert_fails(devbuf_to_halide(long_axis, &out), TOO_LARGE, "extent");
    assert_fails(devbuf_to_halide(long_stride, &out), TOO_LARGE, "stride 4294967296");
    assert_null(out);
}

TEST(a_refused_export_does_not_count_as_a_write) {
    DEVBUF_AUTO devbuf_t *b = new_buffer(devbuf_host(), DEVBUF_U8, 4);
    DEVBUF_AUTO devbuf_t *other_side = NULL, *long_stride = NULL;
    devbuf_mirror_t *m = NULL;
    assert_ok(devbuf_mirror_new(b, devbuf_host(), &m));
    assert_ok(devbuf_mirror_view(m, DEVBUF_SIDE_DEVICE, DEVBUF_READ, &other_side));
    assert_ok(
        devbuf_as_strided(b, 0, DEVBUF_DIMS(1, 4), (int64_t[]){INT64_C(1) << 40, 1}, &long_stride));
    halide_buffer_t *out;
    assert_fails(devbuf_to_halide(long_stride, &out), TOO_LARGE, "stride");
    assert_false(devbuf_mirror_is_dirty(m, DEVBUF_SIDE_HOST));
    devbuf_mirror_release(m);
}

TEST(what_is_not_an_array_on_the_host_is_not_imported) {
    halide_buffer_t buffer = {.type = {halide_type_handle, 64, 1}};
    devbuf_t *out;
    assert_fails(devbuf_from_halide(&buffer, &out), NOT_MAPPABLE, "no host memory");
    buffer.host = scratch(8);
    assert_fails(devbuf_from_halide(&buffer, &out), UNSUPPORTED, "code 3");
    buffer.dimensions = 33;
    assert_fails(devbuf_from_halide(&buffer, &out), INVALID_ARGUMENT, "33");
    assert_fails(devbuf_from_halide(NULL, &out), INVALID_ARGUMENT, "buffer");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_pipeline_reads_one_crop_and_writes_another_in_place),
        cmocka_unit_test(every_type_has_halides_code_and_lanes_may_be_zero),
        cmocka_unit_test(the_type_is_marked_for_the_halide_whose_header_is_included),
        cmocka_unit_test(a_read_only_buffer_gives_a_copy_with_the_same_coordinates),
        cmocka_unit_test(a_dirty_device_side_is_fetched_on_import),
        cmocka_unit_test(what_a_pipeline_left_on_its_device_is_fetched_on_release),
        cmocka_unit_test(what_halide_cannot_describe_is_not_exported),
        cmocka_unit_test(a_refused_export_does_not_count_as_a_write),
        cmocka_unit_test(what_is_not_an_array_on_the_host_is_not_imported),
    };
    return RUN_DEVICE_TESTS(tests);
}
