/* Large work on operands whose axes lie in different orders, which both backends do in boxes. */
#include "support/model.h"
#include "support/support.h"

typedef struct {
    dims_t shape;
    int64_t strides[2][6];
} layouts_t;

/* In positions, on the test device. */
static int64_t least_for_boxes(void) {
    const bool is_gpu = !testing_host() && info_of(test_device()).kind != DEVBUF_DEVICE_SOFTWARE;
    return is_gpu ? 1 << 23 : 1 << 16;
}

/* Enough positions for boxes on a software device. */
static const layouts_t cases[] = {
    {{6, {6, 5, 7, 5, 6, 15}}, {{15, 3780, 540, 18900, 90, 1}, {0, 1, 5, 0, 35, 210}}},
    {{4, {33, 3, 11, 65}}, {{1, 2145, -6435, 33}, {2145, 715, 65, 1}}},
    {{2, {523, 131}}, {{-2, 1048}, {1, 0}}},
    {{4, {4, 64, 64, 5}}, {{64, 1280, 1, 256}, {0, 5, 320, -1}}},
};

TEST(short_axes_are_permuted_and_cast_at_every_width) {
    const devbuf_type_t pairs[][2] = {{DEVBUF_F16, DEVBUF_F16},
                                      {DEVBUF_F32, DEVBUF_F16},
                                      {DEVBUF_U64, DEVBUF_U64},
                                      {DEVBUF_U8, DEVBUF_F64}};
    for (size_t i = 0; i < 2 * COUNT_OF(cases); i++) {
        random_t random = random_seeded(i);
        const layouts_t *layouts = &cases[i / 2];
        const devbuf_type_t *types = pairs[(i + i / 4) % COUNT_OF(pairs)];
        CANVAS input = {0};
        CANVAS output = {0};
        MODEL src = model_in(&input, types[0], 0, layouts->shape, layouts->strides[0], &random);
        MODEL dst = model_in(&output, types[1], 0, layouts->shape, NULL, &random);
        model_cast(&dst, &src);
        assert_canvas(&output);
    }
}

TEST(a_permutation_leaves_the_gaps_of_its_destination_alone) {
    const dims_t shape = DIMS(37, 53, 35);
    for (int64_t step = 1; step <= 2; step++) {
        random_t random = random_seeded(1);
        CANVAS input = {0};
        CANVAS output = {0};
        MODEL src = model_in(&input, DEVBUF_U16, 0, shape, DIMS(1, 1295, 37).at, &random);
        MODEL dst = model_in(&output, DEVBUF_U16, 0, shape, DIMS(-4000, 73, step).at, &random);
        model_cast(&dst, &src);
        assert_canvas(&output);
    }
}

/* Of unsigned integers, whose low bytes come first. */
static void expect_sum(const model_t *sum, const model_t *a, const model_t *b, size_t size) {
    for (size_t i = 0; i < sum->len; i++) {
        uint64_t terms[2] = {0};
        memcpy(&terms[0], a->canvas->expected + a->places[i], size);
        memcpy(&terms[1], b->canvas->expected + b->places[i], size);
        terms[0] += terms[1];
        memcpy(sum->canvas->expected + sum->places[i], terms, size);
    }
}

TEST(sources_in_orders_of_their_own_are_added_and_then_added_in_place) {
    const bool has_u64 = info_of(test_device()).features & DEVBUF_FEATURE_INT64;
    const devbuf_type_t types[] = {DEVBUF_U16, has_u64 ? DEVBUF_U64 : DEVBUF_U32, DEVBUF_U32,
                                   DEVBUF_U8};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        random_t random = random_seeded(i);
        const dims_t shape = cases[i].shape;
        CANVAS first = {0};
        CANVAS second = {0};
        CANVAS output = {0};
        MODEL a = model_in(&first, types[i], 0, shape, cases[i].strides[0], &random);
        MODEL b = model_in(&second, types[i], 0, shape, cases[i].strides[1], &random);
        MODEL sum = model_in(&output, types[i], 0, shape, NULL, &random);
        assert_ok(devbuf_binary_into(sum.view, DEVBUF_OP_ADD, a.view, b.view));
        expect_sum(&sum, &a, &b, size_of(types[i]));
        assert_canvas(&output);
        assert_ok(devbuf_binary_into(sum.view, DEVBUF_OP_ADD, sum.view, a.view));
        expect_sum(&sum, &sum, &a, size_of(types[i]));
        assert_canvas(&output);
    }
}

/* Such a source is gathered only once. */
TEST(a_small_scattered_source_may_be_repeated_many_times) {
    const dims_t shape = DIMS(least_for_boxes() / 9000 + 2, 5, 13, 151);
    for (size_t i = 0; i < WIDTH_COUNT; i++) {
        random_t random = random_seeded(i);
        CANVAS input = {0};
        CANVAS output = {0};
        MODEL src =
            model_in(&input, type_of_each_width[i], 1, shape, DIMS(0, 1, 0, -37).at, &random);
        MODEL dst = model_in(&output, type_of_each_width[i], 0, shape, NULL, &random);
        model_cast(&dst, &src);
        assert_canvas(&output);
    }
}

/* Such a source is copied for a longer row. The last layouts have gaps, which end that row early.
 */
TEST(a_small_source_that_keeps_the_rows_short_is_added_in_place) {
    const dims_t shape = DIMS(least_for_boxes() / 2000 + 9, 23, 5, 7, 3);
    static const int64_t strides[][2][5] = {{{2415, 105, 21, 3, 1}, {0, 1, 0, 0, 0}},
                                            {{2415, 105, 21, 3, 1}, {0, 5, -1, 0, 115}},
                                            {{2415, 105, 21, 3, 1}, {1, 0, 0, 0, 0}},
                                            {{2530, 110, 22, 3, 1}, {0, 0, 7, 1, 0}},
                                            {{-2530, 110, 21, 3, 1}, {0, 3, 0, 0, 1}}};
    for (size_t i = 0; i < 2 * COUNT_OF(strides); i++) {
        random_t random = random_seeded(i);
        const devbuf_type_t type = i % 2 ? DEVBUF_U32 : DEVBUF_U8;
        CANVAS input = {0};
        CANVAS output = {0};
        MODEL sum = model_in(&output, type, 1, shape, strides[i / 2][0], &random);
        MODEL bias = model_in(&input, type, 0, shape, strides[i / 2][1], &random);
        assert_ok(devbuf_binary_into(sum.view, DEVBUF_OP_ADD, sum.view, bias.view));
        expect_sum(&sum, &sum, &bias, size_of(type));
        assert_canvas(&output);
    }
}

/* Bytes that count up from 0 and wrap, seen through these strides. */
static devbuf_t *counting_through(devbuf_device_t *device, dims_t shape, dims_t strides) {
    int64_t length = 1;
    for (size_t axis = 0; axis < shape.rank; axis++)
        length += (shape.at[axis] - 1) * strides.at[axis];
    uint8_t *bytes = scratch((size_t)length);
    for (int64_t i = 0; i < length; i++)
        bytes[i] = (uint8_t)i;
    DEVBUF_AUTO devbuf_t *values = buffer_from(device, DEVBUF_U8, bytes, (size_t)length);
    devbuf_t *view = NULL;
    assert_ok(devbuf_as_strided(values, 0, shape.rank, shape.at, strides.at, &view));
    return view;
}

TEST(small_images_take_a_gain_and_a_bias_for_each_channel) {
    enum { CHANNELS = 101, PIXELS = 9 };
    const dims_t shape = DIMS(least_for_boxes() / 900 + 1, CHANNELS, PIXELS);
    DEVBUF_AUTO devbuf_t *x =
        counting_through(test_device(), shape, DIMS(CHANNELS * PIXELS, PIXELS, 1));
    DEVBUF_AUTO devbuf_t *gain = counting_through(test_device(), shape, DIMS(0, 1, 0));
    DEVBUF_AUTO devbuf_t *bias = counting_through(test_device(), shape, DIMS(0, 2, 0)), *y = NULL;
    assert_ok(devbuf_eval("u8((x * gain + bias) & 255)", DEVBUF_VARS(x, gain, bias), &y));
    uint8_t *expected = scratch(devbuf_len(y));
    for (size_t i = 0; i < devbuf_len(y); i++)
        expected[i] = (uint8_t)((i + 2) * (i / PIXELS % CHANNELS));
    assert_holds(y, expected);
}

TEST(copies_of_small_sources_never_take_the_last_memory_that_the_work_needs) {
    enum { CRUMBS = 12, MOST_BALLAST = 200 };
    require_vulkan();
    devbuf_device_t *device = open_test_device(MIB(4));
    const dims_t shape = DIMS(40, 23, 5, 7, 3);
    DEVBUF_AUTO devbuf_t *x = counting(device, DEVBUF_U8, shape),
                         *y = counting(device, DEVBUF_U8, shape);
    DEVBUF_AUTO devbuf_t *b = counting_through(device, shape, DIMS(0, 1, 0, 23, 0));
    DEVBUF_AUTO devbuf_t *c = counting_through(device, shape, DIMS(1, 0, 40, 0, 200));
    devbuf_t *held[CRUMBS + MOST_BALLAST];
    size_t count = 0;
    while (count < CRUMBS)
        assert_ok(devbuf_new(device, DEVBUF_U8, 1, &held[count++]));
    for (size_t bytes = MIB(4); bytes > 0; bytes /= 2)
        while (count < COUNT_OF(held) &&
               devbuf_new(device, DEVBUF_U8, bytes, &held[count]) == DEVBUF_OK)
            count++;
    assert_true(count < COUNT_OF(held));
    for (size_t i = 0; i < count; i++) {
        devbuf_release(held[i]);
        assert_ok(devbuf_eval_into(y, "u8(x + b + c)", DEVBUF_VARS(x, b, c)));
    }
    devbuf_device_release(device);
}

/* Large enough for the host's widest tiles, whose rows here begin anywhere in a cache line. */
TEST(a_large_transposed_source_is_added_to_a_dense_one) {
    enum { ROWS = 1301, COLUMNS = 2203 };
    DEVBUF_AUTO devbuf_t *a = counting(test_device(), DEVBUF_I32, DIMS(ROWS, COLUMNS));
    DEVBUF_AUTO devbuf_t *other = counting(test_device(), DEVBUF_I32, DIMS(COLUMNS, ROWS));
    DEVBUF_AUTO devbuf_t *b = permuted(other, DIMS(1, 0)), *sum = NULL;
    assert_ok(devbuf_binary(DEVBUF_OP_ADD, a, b, &sum));
    assert_ok(devbuf_binary_into(sum, DEVBUF_OP_ADD, sum, b));
    int32_t *expected = scratch(devbuf_bytes(sum));
    for (int32_t row = 0; row < ROWS; row++)
        for (int32_t column = 0; column < COLUMNS; column++)
            expected[row * COLUMNS + column] = row * COLUMNS + column + 2 * (column * ROWS + row);
    assert_holds(sum, expected);
}

/* ---- Random layouts ---- */

/* With just enough positions for boxes on the test device, and axes of very different lengths. */
static dims_t draw_shape(random_t *random) {
    dims_t shape = {.rank = 2 + random_below(random, 4)};
    for (size_t axis = 0; axis < shape.rank; axis++)
        shape.at[axis] = 2;
    while (dims_product(&shape) < (size_t)least_for_boxes()) {
        int64_t *extent = &shape.at[random_below(random, 2 + random_below(random, shape.rank - 1))];
        *extent += *extent / 4 + 1;
    }
    for (size_t axis = 1; axis < shape.rank; axis++) {
        const size_t other = random_below(random, axis + 1);
        const int64_t extent = shape.at[axis];
        shape.at[axis] = shape.at[other];
        shape.at[other] = extent;
    }
    return shape;
}

/* Axes may run backwards, and have margins. A source's lie in any order, and may skip elements or
 * repeat one. */
static model_t draw_model(canvas_t *canvas, devbuf_type_t type, dims_t shape, bool is_source,
                          random_t *random) {
    int64_t strides[DEVBUF_MAX_RANK], stride = 1 + (is_source && random_below(random, 4) == 0);
    size_t axes[DEVBUF_MAX_RANK] = {0};
    for (size_t i = 0; i < shape.rank; i++) {
        const size_t other = is_source ? random_below(random, i + 1) : i;
        axes[i] = axes[other];
        axes[other] = shape.rank - 1 - i;
    }
    for (const size_t *axis = axes; axis < axes + shape.rank; axis++) {
        const size_t kind = random_below(random, 8);
        strides[*axis] = kind == 0 && is_source ? 0 : kind == 1 ? -stride : stride;
        stride *= strides[*axis] == 0 ? 1 : shape.at[*axis] + (kind == 2);
    }
    return model_in(canvas, type, (int64_t)random_below(random, 3), shape, strides, random);
}

TEST(sources_in_random_layouts_are_copied_and_chosen_from) {
    for (size_t i = 0; i < 3 * (size_t)WIDTH_COUNT; i++) {
        random_t random = random_seeded(i);
        const devbuf_type_t type = type_of_each_width[i % WIDTH_COUNT];
        const dims_t shape = draw_shape(&random);
        CANVAS bools = {0};
        CANVAS first = {0};
        CANVAS second = {0};
        CANVAS output = {0};
        MODEL a = draw_model(&first, type, shape, true, &random);
        MODEL dst = draw_model(&output, type, shape, false, &random);
        model_cast(&dst, &a);
        assert_canvas(&output);

        MODEL condition = draw_model(&bools, DEVBUF_BOOL, shape, true, &random);
        MODEL b = draw_model(&second, type, shape, true, &random);
        assert_ok(devbuf_where_into(dst.view, condition.view, a.view, b.view));
        for (size_t at = 0; at < dst.len; at++) {
            const model_t *chosen = bools.expected[condition.places[at]] ? &a : &b;
            memcpy(output.expected + dst.places[at], chosen->canvas->expected + chosen->places[at],
                   size_of(type));
        }
        assert_canvas(&output);
    }
}

/* Large enough for boxes on a GPU. */
TEST(a_formula_with_scalars_takes_a_large_transposed_source) {
    enum { ROWS = 2999, COLUMNS = 2803 };
    DEVBUF_AUTO devbuf_t *a = counting(test_device(), DEVBUF_I32, DIMS(ROWS, COLUMNS));
    DEVBUF_AUTO devbuf_t *other = counting(test_device(), DEVBUF_I32, DIMS(COLUMNS, ROWS));
    DEVBUF_AUTO devbuf_t *b = permuted(other, DIMS(1, 0)), *result = NULL;
    assert_ok(devbuf_eval("a * 3 + b * 5 + 7", DEVBUF_VARS(a, b), &result));
    int32_t *expected = scratch(devbuf_bytes(result));
    for (int32_t row = 0; row < ROWS; row++)
        for (int32_t column = 0; column < COLUMNS; column++)
            expected[row * COLUMNS + column] =
                (row * COLUMNS + column) * 3 + (column * ROWS + row) * 5 + 7;
    assert_holds(result, expected);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(short_axes_are_permuted_and_cast_at_every_width),
        cmocka_unit_test(a_permutation_leaves_the_gaps_of_its_destination_alone),
        cmocka_unit_test(sources_in_orders_of_their_own_are_added_and_then_added_in_place),
        cmocka_unit_test(a_small_scattered_source_may_be_repeated_many_times),
        cmocka_unit_test(a_small_source_that_keeps_the_rows_short_is_added_in_place),
        cmocka_unit_test(small_images_take_a_gain_and_a_bias_for_each_channel),
        cmocka_unit_test(copies_of_small_sources_never_take_the_last_memory_that_the_work_needs),
        cmocka_unit_test(a_large_transposed_source_is_added_to_a_dense_one),
        cmocka_unit_test(sources_in_random_layouts_are_copied_and_chosen_from),
        cmocka_unit_test(a_formula_with_scalars_takes_a_large_transposed_source),
    };
    return RUN_DEVICE_TESTS(tests);
}
