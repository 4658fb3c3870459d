/* Item kernels over every type and layout. */
#include "items.h"

#include <stdio.h>

static void check_type(devbuf_type_t type, random_t *random) {
    enum { LENGTH = 9000 };
    const char *name = devbuf_type_name(type);
    char params[64];
    snprintf(params, sizeof params, "%s a, in %s x, inout %s y", name, name, name);
    AUTO_ITEM *kernel = item_of(params, "y += a * x;");
    devbuf_scalar_t a;
    assert_ok(devbuf_scalar_cast(DEVBUF_SCALAR(3), type, &a));

    void *xs = scratch(LENGTH * size_of(type)), *ys = scratch(LENGTH * size_of(type));
    const int64_t lowest = devbuf_type_holds(type, DEVBUF_I8) ? -3 : 0;
    for (size_t i = 0; i < LENGTH; i++)
        set_number(type, xs, i, (long double)random_between(random, lowest, 3));
    DEVBUF_AUTO devbuf_t *x = buffer_from(test_device(), type, xs, LENGTH);
    DEVBUF_AUTO devbuf_t *y = buffer_from(test_device(), type, ys, LENGTH);
    /* Whole tiles, heads and tails, buffers out of step, and less than a vector. */
    static const size_t cases[][3] = {{0, 0, LENGTH}, {3, 19, 8192}, {1, 2, 8300}, {5, 5, 2},
                                      {7, 7, 30},     {8, 0, 1},     {9, 9, 0}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const size_t y_start = cases[i][0], x_start = cases[i][1], len = cases[i][2];
        DEVBUF_AUTO devbuf_t *y_part = slice_of(y, y_start, len),
                             *x_part = slice_of(x, x_start, len);
        assert_ok(devbuf_item_kernel_run(
            kernel, DEVBUF_ARGS({.kind = DEVBUF_ARG_VALUE, .value = &a}, IN(x_part), OUT(y_part))));
        for (size_t k = 0; k < len; k++)
            set_number(type, ys, y_start + k,
                       number_at(type, ys, y_start + k) + 3 * number_at(type, xs, x_start + k));
        assert_holds(y, ys);
    }
}

TEST(every_scalar_type_works_at_any_offset_and_spares_the_neighbours) {
    random_t random = random_seeded(1);
    FOR_SCALAR_TYPES(type) {
        if (devbuf_device_computes(test_device(), type))
            check_type(type, &random);
    }
}

TEST(sixteen_bit_results_round_as_casts_do) {
    AUTO_ITEM *kernel = item_of("in f32 x, out f16 h, out bf16 b", "h = x; b = x;");
    samples_t samples = hard_samples(DEVBUF_F32);
    uint32_t *bits = samples.elements;
    for (size_t i = 0; i < samples.len; i++) /* a device may flush these, or change their payload */
        if (fpclassify(((float *)samples.elements)[i]) == FP_SUBNORMAL || bits[i] << 1 > 0xFF000000)
            bits[i] = 0;
    DEVBUF_AUTO devbuf_t *x = buffer_from(test_device(), DEVBUF_F32, bits, samples.len);
    DEVBUF_AUTO devbuf_t *h = new_buffer(test_device(), DEVBUF_F16, samples.len);
    DEVBUF_AUTO devbuf_t *b = new_buffer(test_device(), DEVBUF_BF16, samples.len);
    assert_ok(devbuf_item_kernel_run(kernel, DEVBUF_ARGS(IN(x), OUT(h), OUT(b))));
    void *expected = scratch(samples.len * 2);
    reference_cast(DEVBUF_F16, expected, DEVBUF_F32, bits, samples.len);
    assert_holds(h, expected);
    reference_cast(DEVBUF_BF16, expected, DEVBUF_F32, bits, samples.len);
    assert_holds(b, expected);
}

TEST(types_mix_and_narrow_integers_wrap) {
    AUTO_ITEM *kernel = item_of("f16 scale, bool on, in c64 z, in i8 n, inout u8 w, out bool big",
                                "if (on) w += uint(z.x * z.y * scale) + uint(n);\nbig = n > 0;");
    const devbuf_c64_t zs[] = {{1, 2}, {3, 4}, {5, 6}};
    DEVBUF_AUTO devbuf_t *z = buffer_from(test_device(), DEVBUF_C64, zs, 3);
    DEVBUF_AUTO devbuf_t *n = BUFFER_OF(DEVBUF_I8, -1, 100, -128),
                         *w = BUFFER_OF(DEVBUF_U8, 0, 200, 1);
    DEVBUF_AUTO devbuf_t *big = new_buffer(test_device(), DEVBUF_BOOL, 3);
    assert_ok(
        devbuf_item_kernel_run(kernel, DEVBUF_ARGS(DEVBUF_VALUE(0.5F), DEVBUF_VALUE((bool)true),
                                                   IN(z), IN(n), OUT(w), OUT(big))));
    assert_numbers(w, 0, 50, 144);
    assert_numbers(big, 0, 1, 0);
}

enum { MOST_AXES = 4, ROOM = 30000 };

typedef struct {
    size_t rank;
    int64_t offset, shape[MOST_AXES], strides[MOST_AXES];
} layout_t;

/* Axes in any order, with gaps and reversals; an input may also repeat along some. */
static layout_t random_layout(random_t *random, layout_t layout, bool may_repeat) {
    int64_t step = 1;
    layout.offset = random_between(random, 0, 5);
    const size_t first = random_below(random, MOST_AXES);
    for (size_t i = 0; i < layout.rank; i++) {
        const size_t axis = (first + layout.rank - i) % layout.rank;
        step += random_one_in(random, 4);
        layout.strides[axis] = random_one_in(random, 4) ? -step : step;
        if (may_repeat && random_one_in(random, 4)) {
            layout.shape[axis] = 1;
            layout.strides[axis] = 0;
        }
        layout.offset += layout.strides[axis] < 0 ? step * (layout.shape[axis] - 1) : 0;
        step *= layout.shape[axis];
    }
    return layout;
}

static devbuf_t *view_in(const devbuf_t *b, const layout_t *layout) {
    devbuf_t *view = NULL;
    assert_ok(
        devbuf_as_strided(b, layout->offset, layout->rank, layout->shape, layout->strides, &view));
    return view;
}

static int64_t place_of(const layout_t *layout, const devbuf_t *y, int64_t position) {
    const int64_t *shape = devbuf_shape(y);
    int64_t place = layout->offset;
    for (size_t axis = 0; axis < layout->rank; position /= shape[axis++])
        place += position % shape[axis] * layout->strides[axis];
    return place;
}

TEST(any_layouts_broadcast_and_overlap_as_if_inputs_were_read_first) {
    AUTO_ITEM *kernel = item_of("in u32 x, inout u32 y", "y = 3 * y + x;");
    random_t random = random_seeded(2);
    uint32_t *model = random_scratch(&random, ROOM * sizeof *model);
    uint32_t *before = scratch(ROOM * sizeof *before);
    DEVBUF_AUTO devbuf_t *all = buffer_from(test_device(), DEVBUF_U32, model, ROOM);
    for (size_t round = 0; round < 100; round++) {
        layout_t shape = {.rank = random_below(&random, MOST_AXES + 1)};
        for (size_t axis = 0; axis < shape.rank; axis++)
            shape.shape[axis] = random_between(&random, 1, shape.rank > 2 ? 8 : 70);
        const layout_t to = random_layout(&random, shape, false);
        layout_t from = random_layout(&random, shape, true);
        from.offset += random_one_in(&random, 4) ? 0 : ROOM / 2;
        DEVBUF_AUTO devbuf_t *y = view_in(all, &to), *x = view_in(all, &from);
        assert_ok(devbuf_item_kernel_run(kernel, DEVBUF_ARGS(IN(x), OUT(y))));
        memcpy(before, model, ROOM * sizeof *model);
        for (int64_t i = 0; i < (int64_t)devbuf_len(y); i++) {
            const int64_t place = place_of(&to, y, i);
            model[place] = 3 * before[place] + before[place_of(&from, y, i)];
        }
        assert_holds(all, model);
    }
}

TEST(an_output_is_unshared_and_may_be_its_own_input) {
    AUTO_ITEM *kernel = item_of("in i32 x, in i32 bias, out i32 y", "y = 2 * x + bias;");
    DEVBUF_AUTO devbuf_t *flat = BUFFER_OF(DEVBUF_I32, 1, 2, 3, 4), *before = share_of(flat);
    DEVBUF_AUTO devbuf_t *bias = BUFFER_OF(DEVBUF_I32, 10, 20), *y = NULL;
    assert_ok(devbuf_reshape(flat, DEVBUF_DIMS(2, 2), DEVBUF_ROW_MAJOR, &y));
    assert_ok(devbuf_item_kernel_run(kernel, DEVBUF_ARGS(IN(y), IN(bias), OUT(y))));
    assert_numbers(flat, 12, 24, 16, 28);
    assert_numbers(before, 1, 2, 3, 4);
}

static uint8_t byte_at(const devbuf_t *b, size_t index) {
    devbuf_scalar_t element;
    assert_ok(devbuf_get(b, DEVBUF_DIMS((int64_t)index), &element));
    return element.value.u8;
}

TEST(more_than_four_billion_positions_are_all_reached) {
    const size_t len = (size_t)(MIB(4096) + 18);
    if (pipelines_are_slow() || info_of(test_device()).max_buffer_bytes < 2 * len)
        skip();
    AUTO_ITEM *kernel = item_of("in u8 x, inout u8 y", "y += x;");
    DEVBUF_AUTO devbuf_t *y = NULL, *step = BUFFER_OF(DEVBUF_U8, 5);
    assert_ok(devbuf_ones(test_device(), DEVBUF_U8, len, &y));
    assert_ok(devbuf_item_kernel_run(kernel, DEVBUF_ARGS(IN(y), OUT(y))));
    assert_ok(devbuf_item_kernel_run(kernel, DEVBUF_ARGS(IN(step), OUT(y))));
    for (size_t eighth = 0; eighth <= 8; eighth++)
        assert_int_equal(byte_at(y, (len - 1) * eighth / 8), 7);
}

static bool add_one_strided(void *kernel, size_t thread) {
    DEVBUF_AUTO devbuf_t *one = NULL, *y = NULL;
    int32_t values[3] = {0, 0, (int32_t)thread};
    return !devbuf_ones(test_device(), DEVBUF_I32, 1, &one) &&
           !DEVBUF_FROM_ARRAY(test_device(), values, 3, &y) &&
           !devbuf_item_kernel_run(kernel, DEVBUF_ARGS(IN(one), OUT(y))) &&
           !DEVBUF_TO_ARRAY(y, values, 3) && values[2] == (int32_t)thread + 1;
}

TEST(threads_may_race_to_the_first_use_of_a_layout) {
    AUTO_ITEM *kernel = item_of("in i32 x, inout i32 y", "y += x;");
    run_threads(3, add_one_strided, kernel);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_scalar_type_works_at_any_offset_and_spares_the_neighbours),
        cmocka_unit_test(sixteen_bit_results_round_as_casts_do),
        cmocka_unit_test(types_mix_and_narrow_integers_wrap),
        cmocka_unit_test(any_layouts_broadcast_and_overlap_as_if_inputs_were_read_first),
        cmocka_unit_test(an_output_is_unshared_and_may_be_its_own_input),
        cmocka_unit_test(more_than_four_billion_positions_are_all_reached),
        cmocka_unit_test(threads_may_race_to_the_first_use_of_a_layout),
    };
    return testing_host() ? EXIT_SKIPPED : RUN_DEVICE_TESTS(tests);
}
