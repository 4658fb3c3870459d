/* Origins, the limits of views, and what bad arguments to views and structural operations give. */
#include "support/model.h"
#include "support/support.h"

static devbuf_t *translated(const devbuf_t *buffer, dims_t origin) {
    devbuf_t *view = NULL;
    assert_ok(devbuf_translate(buffer, origin.rank, origin.at, &view));
    return view;
}

static void assert_origin(const devbuf_t *buffer, dims_t origin) {
    assert_int_equal(devbuf_rank(buffer), origin.rank);
    assert_memory_equal(devbuf_origin(buffer), origin.at, origin.rank * sizeof *origin.at);
}

/* One element repeated, which is how to have a huge shape with no memory. */
static devbuf_t *repeated(devbuf_device_t *device, dims_t shape) {
    DEVBUF_AUTO devbuf_t *one = counting(device, DEVBUF_U8, DIMS(1));
    devbuf_t *view = NULL;
    assert_ok(devbuf_broadcast(one, shape.rank, shape.at, &view));
    return view;
}

TEST(elements_keep_their_coordinates_through_crops) {
    DEVBUF_AUTO devbuf_t *image = counting(test_device(), DEVBUF_U8, DIMS(3, 4));
    DEVBUF_AUTO devbuf_t *moved = translated(image, DIMS(-1, 10));
    DEVBUF_AUTO devbuf_t *wide = NULL;
    DEVBUF_AUTO devbuf_t *narrow = NULL;
    assert_ok(devbuf_crop(moved, 1, 11, 3, &wide));
    assert_ok(devbuf_crop(wide, 1, 12, 1, &narrow));
    assert_origin(image, DIMS(0, 0));
    assert_origin(narrow, DIMS(-1, 12));
    assert_numbers(narrow, 2, 6, 10);
    assert_null(devbuf_origin(NULL));
}

TEST(only_view_permute_share_and_cow_carry_an_origin) {
    DEVBUF_AUTO devbuf_t *image = counting(test_device(), DEVBUF_U8, DIMS(3, 4));
    DEVBUF_AUTO devbuf_t *moved = translated(image, DIMS(5, -7));
    DEVBUF_AUTO devbuf_t *transposed = permuted(moved, DIMS(1, 0));
    assert_origin(transposed, DIMS(-7, 5));
    devbuf_t *results[8] = {view_of(moved, DEVBUF_READ), share_of(moved), cow_of(moved),
                            slice_of(moved, 0, 3), reshaped(moved, DIMS(3, 4))};
    assert_ok(devbuf_reverse(moved, 0, NULL, &results[5]));
    assert_ok(devbuf_contiguous(moved, DEVBUF_ROW_MAJOR, &results[6]));
    assert_ok(devbuf_tril(moved, 0, &results[7]));
    for (size_t i = 0; i < COUNT_OF(results); i++) {
        assert_origin(results[i], i < 3 ? DIMS(5, -7) : DIMS(0, 0));
        devbuf_release(results[i]);
    }
}

TEST(sliding_windows_are_read_only) {
    DEVBUF_AUTO devbuf_t *signal = BUFFER_OF(DEVBUF_I16, 1, 2, 3, 4);
    DEVBUF_AUTO devbuf_t *windows = NULL;
    assert_ok(devbuf_as_strided(signal, 0, DEVBUF_DIMS(3, 2), DIMS(1, 1).at, &windows));
    assert_numbers(windows, 1, 2, 2, 3, 3, 4);
    assert_fails(devbuf_fill(windows, DEVBUF_SCALAR(0)), READ_ONLY, "read-only");
}

TEST(steps_that_are_never_taken_may_be_any_size) {
    DEVBUF_AUTO devbuf_t *b = BUFFER_OF(DEVBUF_F64, 1, 2, 3);
    DEVBUF_AUTO devbuf_t *one = NULL;
    DEVBUF_AUTO devbuf_t *corner = NULL;
    DEVBUF_AUTO devbuf_t *diagonal = NULL;
    assert_ok(devbuf_slice_axis(b, 0, 2, 1, INT64_MIN, &one));
    const dims_t strides = DIMS(INT64_MAX / 8, INT64_MAX / 8, 1);
    assert_ok(devbuf_as_strided(b, 1, DEVBUF_DIMS(1, 1, 2), strides.at, &corner));
    assert_ok(devbuf_diagonal(corner, 0, 1, &diagonal));
    DEVBUF_AUTO devbuf_t *halves = bitcast_of(diagonal, DEVBUF_U32);
    assert_numbers(one, 3);
    assert_numbers(diagonal, 2, 3);
    assert_shape(halves, DIMS(1, 4));
}

TEST(a_view_of_a_shared_buffer_stays_read_only) {
    DEVBUF_AUTO devbuf_t *matrix = counting(test_device(), DEVBUF_U8, DIMS(2, 2));
    DEVBUF_AUTO devbuf_t *shared = share_of(matrix);
    devbuf_t *views[5] = {reshaped(shared, DIMS(4)), permuted(shared, DIMS(1, 0))};
    assert_ok(devbuf_as_strided(shared, 0, DEVBUF_DIMS(2), NULL, &views[2]));
    assert_ok(devbuf_diagonal(shared, 0, 1, &views[3]));
    assert_ok(devbuf_crop(shared, 0, 0, 1, &views[4]));
    for (size_t i = 0; i < COUNT_OF(views); i++) {
        assert_false(devbuf_is_writable(views[i]));
        devbuf_release(views[i]);
    }
}

static void name_bad_axes(devbuf_device_t *device) {
    DEVBUF_AUTO devbuf_t *b = counting(device, DEVBUF_F32, DIMS(2, 3));
    DEVBUF_AUTO devbuf_t *scalar = counting(device, DEVBUF_F32, (dims_t){0});
    devbuf_t *out = b;
    assert_fails(devbuf_slice_axis(b, 2, 0, 1, 1, &out), BAD_AXIS, "axis 2", "-2 to 1");
    assert_null(out);
    assert_fails(devbuf_select(b, -3, 0, &out), BAD_AXIS, "axis -3");
    assert_fails(devbuf_select(scalar, 0, 0, &out), BAD_AXIS, "rank 0");
    assert_fails(devbuf_crop(b, INT64_MIN, 0, 1, &out), BAD_AXIS, "-9223372036854775808");
    assert_fails(devbuf_permute(b, DEVBUF_DIMS(1, -1), &out), BAD_AXIS, "repeated", "[1, -1]");
    assert_fails(devbuf_permute(b, DEVBUF_DIMS(0, 2), &out), BAD_AXIS, "axis 2");
    assert_fails(devbuf_reverse(b, DEVBUF_DIMS(0, 1, 0), &out), BAD_AXIS, "repeated");
    assert_fails(devbuf_diagonal(b, 0, -2, &out), BAD_AXIS, "repeated");
    assert_fails(devbuf_broadcast_in_dim(b, DEVBUF_DIMS(2, 3), DEVBUF_DIMS(1, 1), &out), BAD_AXIS,
                 "repeated");
    assert_fails(devbuf_concat(1, &b, 2, &out), BAD_AXIS, "axis 2");
    assert_fails(devbuf_concat(1, &scalar, 0, &out), BAD_AXIS, "rank 0");
    assert_fails(devbuf_embed_diagonal(b, 2, 0, &out), BAD_AXIS, "rank 2");
    assert_fails(devbuf_embed_diagonal(b, 0, 3, &out), BAD_AXIS, "rank 3");
}

TEST(an_absent_or_repeated_axis_is_refused) {
    assert_fails_alike(name_bad_axes);
}

static void give_wrong_ranks(devbuf_device_t *device) {
    DEVBUF_AUTO devbuf_t *b = counting(device, DEVBUF_F32, DIMS(2, 3));
    DEVBUF_AUTO devbuf_t *vector = reshaped(b, DIMS(6));
    int64_t ones[DEVBUF_MAX_RANK + 1];
    for (size_t axis = 0; axis < COUNT_OF(ones); axis++)
        ones[axis] = 1;
    DEVBUF_AUTO devbuf_t *deepest = NULL;
    assert_ok(devbuf_as_strided(b, 0, DEVBUF_MAX_RANK, ones, NULL, &deepest));
    devbuf_t *out = NULL;
    assert_fails(devbuf_permute(b, DEVBUF_DIMS(0), &out), RANK_MISMATCH, "axes", "[2, 3]");
    assert_fails(devbuf_translate(b, DEVBUF_DIMS(0, 0, 0), &out), RANK_MISMATCH, "origin", "3");
    assert_fails(devbuf_broadcast(b, DEVBUF_DIMS(3), &out), RANK_MISMATCH, "[3]", "[2, 3]");
    assert_fails(devbuf_broadcast_in_dim(b, DEVBUF_DIMS(2, 3), DEVBUF_DIMS(0), &out), RANK_MISMATCH,
                 "dims");
    assert_fails(devbuf_concat(2, ((devbuf_t *[]){b, vector}), 0, &out), RANK_MISMATCH, "part 1");
    assert_fails(devbuf_tril(vector, 0, &out), RANK_MISMATCH, "[6]");
    assert_fails(devbuf_triu(vector, 0, &out), RANK_MISMATCH, "[6]");
    assert_fails(devbuf_reshape(deepest, 33, ones, DEVBUF_ROW_MAJOR, &out), INVALID_ARGUMENT, "33");
    assert_fails(devbuf_broadcast(deepest, 33, ones, &out), INVALID_ARGUMENT, "33");
    assert_fails(devbuf_embed_diagonal(deepest, 0, -1, &out), INVALID_ARGUMENT, "33");
}

TEST(a_wrong_rank_is_refused) {
    assert_fails_alike(give_wrong_ranks);
}

static void mismatch_shapes(devbuf_device_t *device) {
    DEVBUF_AUTO devbuf_t *b = counting(device, DEVBUF_F32, DIMS(2, 3));
    DEVBUF_AUTO devbuf_t *turned = permuted(b, DIMS(1, 0));
    DEVBUF_AUTO devbuf_t *bits = bitcast_of(b, DEVBUF_U32);
    DEVBUF_AUTO devbuf_t *empty = slice_of(b, 0, 0);
    const devbuf_order_t rows = DEVBUF_ROW_MAJOR;
    devbuf_t *out = NULL;
    assert_fails(devbuf_reshape(b, DEVBUF_DIMS(7), rows, &out), SHAPE_MISMATCH, "[7]", "6");
    assert_fails(devbuf_reshape(b, DEVBUF_DIMS(4, -1), rows, &out), SHAPE_MISMATCH, "[4, -1]");
    assert_fails(devbuf_reshape(b, DEVBUF_DIMS(0, -1), rows, &out), SHAPE_MISMATCH, "[0, -1]");
    assert_fails(devbuf_reshape(b, DEVBUF_DIMS(-1, -1), rows, &out), INVALID_ARGUMENT, "one -1");
    assert_fails(devbuf_reshape(b, DEVBUF_DIMS(-2, -3), rows, &out), INVALID_ARGUMENT, "negative");
    assert_fails(devbuf_reshape(empty, DEVBUF_DIMS(0, -1), rows, &out), INVALID_ARGUMENT, "any");
    assert_fails(devbuf_reshape(turned, DEVBUF_DIMS(6), rows, &out), LAYOUT, "devbuf_contiguous");
    assert_fails(devbuf_broadcast(b, DEVBUF_DIMS(4, 3), &out), SHAPE_MISMATCH, "[2, 3]", "[4, 3]");
    assert_fails(devbuf_concat(2, ((devbuf_t *[]){b, turned}), 0, &out), SHAPE_MISMATCH, "[3, 2]");
    assert_fails(devbuf_concat(2, ((devbuf_t *[]){b, bits}), 0, &out), TYPE_MISMATCH, "u32");
    assert_fails(devbuf_copy(b, turned), SHAPE_MISMATCH, "[3, 2]", "[2, 3]");
    assert_numbers(b, 0, 1, 2, 3, 4, 5);
}

TEST(shapes_that_do_not_match_are_refused) {
    assert_fails_alike(mismatch_shapes);
}

static void leave_the_buffer(devbuf_device_t *device) {
    DEVBUF_AUTO devbuf_t *b = counting(device, DEVBUF_F32, DIMS(6));
    DEVBUF_AUTO devbuf_t *head = slice_of(b, 0, 4);
    DEVBUF_AUTO devbuf_t *moved = translated(b, DIMS(-10));
    DEVBUF_AUTO devbuf_t *evens = NULL;
    assert_ok(devbuf_slice_axis(b, 0, 0, 3, 2, &evens));
    devbuf_t *out = NULL;
    assert_fails(devbuf_slice_axis(b, 0, 0, 4, 2, &out), OUT_OF_RANGE, "steps of 2", "[6]");
    assert_fails(devbuf_slice_axis(b, 0, 2, 4, -1, &out), OUT_OF_RANGE, "steps of -1");
    assert_fails(devbuf_slice_axis(b, 0, -1, 1, 1, &out), OUT_OF_RANGE, "from -1");
    assert_fails(devbuf_slice_axis(b, 0, 7, 0, 1, &out), OUT_OF_RANGE, "from 7");
    assert_fails(devbuf_slice_axis(b, 0, 0, 5, 1LL << 62, &out), OUT_OF_RANGE, "5 elements");
    assert_fails(devbuf_select(b, 0, 6, &out), OUT_OF_RANGE, "index 6");
    assert_fails(devbuf_select(b, 0, -1, &out), OUT_OF_RANGE, "index -1");
    assert_fails(devbuf_crop(moved, 0, -11, 2, &out), OUT_OF_RANGE, "from -11", "6 from -10");
    assert_fails(devbuf_crop(moved, 0, -5, 2, &out), OUT_OF_RANGE, "from -5");
    assert_fails(devbuf_crop(moved, 0, INT64_MAX, 1, &out), OUT_OF_RANGE, "6 from -10");
    const dims_t forwards = DIMS(2), backwards = DIMS(-2);
    assert_fails(devbuf_as_strided(head, 0, DEVBUF_DIMS(3), forwards.at, &out), OUT_OF_RANGE,
                 "strides [2]", "4 elements");
    assert_fails(devbuf_as_strided(b, 3, DEVBUF_DIMS(3), backwards.at, &out), OUT_OF_RANGE,
                 "offset 3");
    assert_fails(devbuf_as_strided(b, INT64_MAX, 0, NULL, NULL, &out), OUT_OF_RANGE, "offset");
    assert_fails(devbuf_as_strided(b, 6, 0, NULL, NULL, &out), OUT_OF_RANGE, "offset 6");
    assert_fails(devbuf_as_strided(b, 7, DEVBUF_DIMS(0), NULL, &out), OUT_OF_RANGE, "offset 7");
    assert_fails(devbuf_as_strided(evens, 0, 0, NULL, NULL, &out), LAYOUT, "devbuf_contiguous");
}

TEST(a_view_cannot_leave_its_source) {
    assert_fails_alike(leave_the_buffer);
}

static void overflow_sizes(devbuf_device_t *device) {
    const int64_t huge = 1LL << 62;
    DEVBUF_AUTO devbuf_t *b = counting(device, DEVBUF_F32, DIMS(1));
    DEVBUF_AUTO devbuf_t *vast = repeated(device, DIMS(huge));
    devbuf_t *out = NULL;
    assert_fails(devbuf_broadcast(b, DEVBUF_DIMS(huge), &out), TOO_LARGE, "overflows");
    assert_fails(devbuf_reshape(b, DEVBUF_DIMS(huge, 4, -1), DEVBUF_ROW_MAJOR, &out), TOO_LARGE,
                 "overflows");
    assert_fails(devbuf_as_strided(b, 0, DEVBUF_DIMS(1), &huge, &out), TOO_LARGE, "strides");
    assert_fails(devbuf_as_strided(b, 0, DEVBUF_DIMS(0), DIMS(INT64_MIN).at, &out), TOO_LARGE,
                 "strides");
    assert_fails(devbuf_translate(b, DEVBUF_DIMS(INT64_MAX), &out), TOO_LARGE, "origin");
    assert_fails(devbuf_concat(2, ((devbuf_t *[]){vast, vast}), 0, &out), TOO_LARGE, "part 1");
    assert_fails(devbuf_embed_diagonal(vast, 0, 0, &out), TOO_LARGE, "overflows");
}

TEST(sizes_that_overflow_are_refused) {
    assert_fails_alike(overflow_sizes);
}

static void pass_nonsense(devbuf_device_t *device) {
    DEVBUF_AUTO devbuf_t *b = counting(device, DEVBUF_F32, DIMS(4));
    devbuf_t *out = NULL;
    assert_fails(devbuf_slice_axis(b, 0, 0, 2, 0, &out), INVALID_ARGUMENT, "devbuf_broadcast");
    assert_fails(devbuf_slice_axis(b, 0, 0, -1, 1, &out), INVALID_ARGUMENT, "count -1");
    assert_fails(devbuf_crop(b, 0, 0, -1, &out), INVALID_ARGUMENT, "extent -1");
    assert_fails(devbuf_contiguous(b, (devbuf_order_t)2, &out), INVALID_ARGUMENT, "order 2");
    assert_fails(devbuf_concat(0, &b, 0, &out), INVALID_ARGUMENT, "count is 0");
    assert_fails(devbuf_concat(1, NULL, 0, &out), INVALID_ARGUMENT, "parts is NULL");
    assert_fails(devbuf_concat(2, ((devbuf_t *[]){b, NULL}), 0, &out), INVALID_ARGUMENT,
                 "parts[1]");
    assert_fails(devbuf_reshape(b, 1, NULL, DEVBUF_ROW_MAJOR, &out), INVALID_ARGUMENT, "shape is");
    assert_fails(devbuf_permute(b, 1, NULL, &out), INVALID_ARGUMENT, "axes is NULL");
    assert_fails(devbuf_reverse(b, 1, NULL, &out), INVALID_ARGUMENT, "axes is NULL");
    assert_fails(devbuf_translate(b, 1, NULL, &out), INVALID_ARGUMENT, "origin is NULL");
    assert_fails(devbuf_diagonal(NULL, 0, 1, &out), INVALID_ARGUMENT, "b is NULL");
    assert_fails(devbuf_tril(b, 0, NULL), INVALID_ARGUMENT, "out is NULL");
}

TEST(null_and_meaningless_arguments_are_refused) {
    assert_fails_alike(pass_nonsense);
}

TEST(concat_does_not_move_parts_between_devices) {
    require_vulkan();
    DEVBUF_AUTO devbuf_t *here = counting(test_device(), DEVBUF_U8, DIMS(2));
    DEVBUF_AUTO devbuf_t *there = counting(devbuf_host(), DEVBUF_U8, DIMS(2));
    devbuf_t *out = NULL;
    assert_fails(devbuf_concat(2, ((devbuf_t *[]){here, there}), 0, &out), DEVICE_MISMATCH,
                 "devbuf_to_device");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(elements_keep_their_coordinates_through_crops),
        cmocka_unit_test(only_view_permute_share_and_cow_carry_an_origin),
        cmocka_unit_test(sliding_windows_are_read_only),
        cmocka_unit_test(steps_that_are_never_taken_may_be_any_size),
        cmocka_unit_test(a_view_of_a_shared_buffer_stays_read_only),
        cmocka_unit_test(an_absent_or_repeated_axis_is_refused),
        cmocka_unit_test(a_wrong_rank_is_refused),
        cmocka_unit_test(shapes_that_do_not_match_are_refused),
        cmocka_unit_test(a_view_cannot_leave_its_source),
        cmocka_unit_test(sizes_that_overflow_are_refused),
        cmocka_unit_test(null_and_meaningless_arguments_are_refused),
        cmocka_unit_test(concat_does_not_move_parts_between_devices),
    };
    return RUN_DEVICE_TESTS(tests);
}
