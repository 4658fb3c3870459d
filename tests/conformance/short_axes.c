/* Many elements along short axes, which the host moves by tables and not row by row. */
#include "support/layouts.h"
#include "support/model.h"
#include "support/support.h"

#include <math.h>

enum { ELEMENTS = 6000, SHARED_ELEMENTS = 150000 /* enough for several threads */ };

/* A device compiles a kernel for most cases, and has no tables to test. */
static size_t case_count(size_t on_host) {
    return testing_host() ? on_host : 3;
}

static dims_t draw_shape(random_t *random, size_t elements) {
    dims_t shape = {.rank = 1 + random_below(random, 5)};
    for (size_t axis = 0; axis < shape.rank; axis++)
        shape.at[axis] = random_between(random, 2, random_one_in(random, 2) ? 5 : 12);
    while (dims_product(&shape) < elements) {
        int64_t *extent = &shape.at[random_below(random, (shape.rank + 1) / 2)];
        *extent += *extent / 4 + 1;
    }
    return shape;
}

/* The canvas ends with the highest element, so that a sanitizer sees any read beyond it. */
static model_t draw_model(random_t *random, canvas_t *canvas, devbuf_type_t type, dims_t shape,
                          bool may_repeat) {
    size_t order[DEVBUF_MAX_RANK] = {0};
    const bool permutes = random_one_in(random, 2);
    for (size_t i = 0; i < shape.rank; i++) {
        const size_t other = permutes ? random_below(random, i + 1) : i;
        order[i] = order[other];
        order[other] = shape.rank - 1 - i;
    }
    int64_t strides[DEVBUF_MAX_RANK] = {0}, span = 1, offset = 0;
    for (size_t i = 0; i < shape.rank; i++) {
        if (may_repeat && random_one_in(random, 4))
            continue;
        const int64_t stride = span + (random_one_in(random, 4) ? random_between(random, 1, 2) : 0);
        const int64_t reach = stride * (shape.at[order[i]] - 1);
        const bool turns = random_one_in(random, 5);
        strides[order[i]] = turns ? -stride : stride;
        offset += turns ? reach : 0;
        span += reach;
    }
    *canvas = canvas_new(test_device(), DEVBUF_MEMORY_DEVICE, (size_t)span * size_of(type), random);
    return model_new(canvas, type, offset, shape, strides);
}

TEST(copies_casts_and_fills_between_any_layouts_leave_the_gaps_alone) {
    for (size_t seed = 0; seed < case_count(150); seed++) {
        random_t random = random_seeded(seed);
        const dims_t shape = draw_shape(&random, seed % 50 == 4 ? SHARED_ELEMENTS : ELEMENTS);
        const devbuf_type_t from = type_of_each_width[seed % WIDTH_COUNT];
        const devbuf_type_t to = seed % 3 == 0 ? DEVBUF_U16 : from;
        CANVAS input = {0};
        CANVAS output = {0};
        MODEL src = draw_model(&random, &input, from, shape, true);
        MODEL dst = draw_model(&random, &output, to, shape, false);
        model_cast(&dst, &src);
        assert_canvas(&output);
        if (seed % 7 == 0) {
            model_fill(&dst, random_scratch(&random, size_of(to)));
            assert_canvas(&output);
        }
    }
}

TEST(a_formula_in_place_takes_each_element_once_from_any_layouts) {
    for (size_t seed = 0; seed < case_count(60); seed++) {
        random_t random = random_seeded(seed);
        const dims_t shape = draw_shape(&random, seed % 30 == 4 ? SHARED_ELEMENTS : ELEMENTS);
        CANVAS first = {0};
        CANVAS second = {0};
        CANVAS third = {0};
        MODEL a = draw_model(&random, &first, DEVBUF_U8, shape, false);
        MODEL b = draw_model(&random, &second, DEVBUF_U8, shape, true);
        MODEL c = draw_model(&random, &third, DEVBUF_U8, shape, true);
        assert_ok(devbuf_binary_into(a.view, DEVBUF_OP_ADD, a.view, b.view));
        assert_ok(devbuf_eval_into(a.view, "a * 3 + b * c",
                                   DEVBUF_VARS(DEVBUF_VAR("a", a.view), DEVBUF_VAR("b", b.view),
                                               DEVBUF_VAR("c", c.view))));
        for (size_t i = 0; i < a.len; i++) {
            uint8_t *result = &first.expected[a.places[i]];
            const int term = second.expected[b.places[i]];
            *result = (uint8_t)((*result + term) * 3 + term * third.expected[c.places[i]]);
        }
        assert_canvas(&first);
    }
}

TEST(pixels_lose_their_alpha_in_an_image_larger_than_the_caches) {
    if (!testing_host())
        skip();
    const int64_t pixels = 6000001;
    random_t random = random_seeded(1);
    const uint8_t *bytes = random_scratch(&random, (size_t)pixels * 4);
    DEVBUF_AUTO devbuf_t *all = buffer_from(test_device(), DEVBUF_U8, bytes, (size_t)pixels * 4);
    DEVBUF_AUTO devbuf_t *colours = NULL, *room = NULL, *packed = NULL;
    assert_ok(devbuf_as_strided(all, 0, INTEGERS(pixels, 3), (const int64_t[]){4, 1}, &colours));
    const size_t end = (size_t)pixels * 3;
    uint8_t *around = memset(scratch(end + 2), 7, end + 2),
            *actual = around + 1; /* within a line */
    assert_ok(devbuf_wrap(DEVBUF_U8, around, end + 2, &room));
    assert_ok(devbuf_as_strided(room, 1, INTEGERS(pixels, 3), NULL, &packed));
    assert_ok(devbuf_cast_into(packed, colours));
    assert_true(around[0] == 7 && actual[end] == 7);
    int64_t right = 0;
    while (right < pixels && memcmp(actual + 3 * right, bytes + 4 * right, 3) == 0)
        right++;
    assert_int_equal(right, pixels);
}

TEST(a_gather_takes_short_rows_whole_and_zeroes_those_that_it_skips) {
    enum { ROWS = 9, PICKED = 300 };
    const size_t widths[] = {3, 4, 7, 2, 8, 12, 16, 100};
    for (size_t i = 0; i < case_count(COUNT_OF(widths)); i++) {
        random_t random = random_seeded(i);
        const size_t width = widths[i];
        const uint8_t *bytes = random_scratch(&random, ROWS * width);
        uint8_t *expected = memset(scratch(PICKED * width), 0, PICKED * width);
        int32_t picks[PICKED];
        for (size_t row = 0; row < PICKED; row++) {
            picks[row] = (int32_t)random_between(&random, -1, ROWS);
            if (picks[row] >= 0 && picks[row] < ROWS)
                memcpy(expected + row * width, bytes + (size_t)picks[row] * width, width);
        }
        DEVBUF_AUTO devbuf_t *table = with_shape(
            buffer_from(test_device(), DEVBUF_U8, bytes, ROWS * width), INTEGERS(ROWS, -1));
        DEVBUF_AUTO devbuf_t *indices = buffer_from(test_device(), DEVBUF_I32, picks, PICKED);
        DEVBUF_AUTO devbuf_t *rows = NULL;
        assert_ok(devbuf_gather(table, 0, indices, DEVBUF_BOUNDS_SKIP, &rows));
        uint8_t *actual = scratch(PICKED * width);
        assert_ok(devbuf_read(rows, DEVBUF_U8, actual, PICKED * width));
        assert_memory_equal(actual, expected, PICKED * width);
    }
}

/* Whole numbers, whose sums are exact in any order. */
static void check_sums(random_t *random, int64_t rows, int64_t length, int64_t channels) {
    const size_t len = (size_t)(rows * length * channels), count = (size_t)(rows * channels);
    float *values = scratch(len * sizeof *values);
    double(*moments)[2] = memset(scratch(count * sizeof *moments), 0, count * sizeof *moments);
    for (int64_t i = 0; i < (int64_t)len; i++) {
        const int64_t result = i / (length * channels) * channels + i % channels;
        values[i] = (float)(random_between(random, -9, 9) + result);
        moments[result][0] += values[i];
        moments[result][1] += (double)values[i] * values[i];
    }
    DEVBUF_AUTO devbuf_t *a = with_shape(buffer_from(test_device(), DEVBUF_F32, values, len),
                                         INTEGERS(rows, length, channels));
    DEVBUF_AUTO devbuf_t *sums = NULL, *variances = NULL;
    assert_ok(devbuf_reduce(DEVBUF_REDUCE_SUM, a, INTEGERS(1), &sums));
    assert_ok(devbuf_reduce(DEVBUF_REDUCE_VARIANCE, a, INTEGERS(1), &variances));
    float *actual_sums = scratch(2 * count * sizeof(float)),
          *actual_variances = actual_sums + count;
    assert_ok(devbuf_read(sums, DEVBUF_F32, actual_sums, count));
    assert_ok(devbuf_read(variances, DEVBUF_F32, actual_variances, count));
    for (size_t i = 0; i < count; i++) {
        const double mean = moments[i][0] / (double)length;
        assert_true(actual_sums[i] == moments[i][0]);
        assert_true(fabs(actual_variances[i] - (moments[i][1] / (double)length - mean * mean)) <
                    1e-3);
    }
}

TEST(rows_and_interleaved_channels_of_any_length_keep_their_own_sums) {
    random_t random = random_seeded(1);
    for (size_t i = 0; i < case_count(100); i++)
        check_sums(&random, random_between(&random, 1, 70), 2 + (int64_t)(i * i / 16 + i),
                   i % 3 == 2 ? random_between(&random, 2, 5) : 1);
    check_sums(&random, 1, 100003, 3); /* in slices, for several threads */
}

static int64_t place_of_extreme(const float *row, int64_t length, bool is_max) {
    int64_t best = 0;
    for (int64_t i = 1; i < length && !isnan(row[best]); i++)
        if (isnan(row[i]) || (is_max ? row[i] > row[best] : row[i] < row[best]))
            best = i;
    return best;
}

TEST(the_first_of_equal_extremes_is_found_in_rows_of_any_length_and_direction) {
    const float rare[] = {NAN, -NAN, INFINITY, -INFINITY, 1e-42F, -1};
    const int64_t row_lengths[] = {10, 33, 1025, 70001};
    for (size_t seed = 0; seed < case_count(24); seed++) {
        random_t random = random_seeded(seed);
        const int64_t length = row_lengths[seed % COUNT_OF(row_lengths)], rows = 1 + 20000 / length;
        float *values = scratch((size_t)(rows * length) * sizeof *values);
        for (int64_t i = 0; i < rows * length; i++)
            values[i] = random_one_in(&random, (size_t)length / 3)
                            ? rare[random_below(&random, COUNT_OF(rare))]
                            : copysignf(0, (float)random_between(&random, -1, 0));
        DEVBUF_AUTO devbuf_t *matrix =
            scattered_array(&random, DEVBUF_F32, INTEGERS(rows, length), values);
        int64_t *actual = scratch((size_t)rows * sizeof *actual);
        for (int is_max = 0; is_max < 2; is_max++) {
            DEVBUF_AUTO devbuf_t *places = NULL;
            assert_ok(devbuf_reduce(is_max ? DEVBUF_REDUCE_ARGMAX : DEVBUF_REDUCE_ARGMIN, matrix,
                                    INTEGERS(1), &places));
            assert_ok(devbuf_read(places, DEVBUF_I64, actual, (size_t)rows));
            for (int64_t row = 0; row < rows; row++)
                assert_int_equal(actual[row],
                                 place_of_extreme(values + row * length, length, is_max));
        }
    }
}

TEST(transposed_sources_may_have_steps_run_backwards_and_repeat) {
    static const struct {
        dims_t shape;
        int64_t strides[4];
    } layouts[] = {{{3, {9, 150, 45}}, {1, 9, 1350}},
                   {{3, {7, 130, 67}}, {-2, 14, -1821}},
                   {{4, {30, 11, 5, 37}}, {-1, 0, 30, 151}},
                   {{4, {6, 5, 700, 3}}, {1, 0, 19, 6}}};
    for (size_t i = 0; i < case_count(COUNT_OF(layouts) * WIDTH_COUNT); i++) {
        random_t random = random_seeded(i);
        const devbuf_type_t type = type_of_each_width[i % WIDTH_COUNT];
        const dims_t shape = layouts[i / WIDTH_COUNT].shape;
        CANVAS input = {0};
        CANVAS output = {0};
        MODEL src = model_in(&input, type, 0, shape, layouts[i / WIDTH_COUNT].strides, &random);
        MODEL dst = model_in(&output, type, 0, shape, NULL, &random);
        model_cast(&dst, &src);
        assert_canvas(&output);
    }
}

TEST(cropped_rows_are_joined_in_a_result_larger_than_the_caches) {
    if (!testing_host())
        skip();
    enum { ROWS = 12001, COLUMNS = 1481, PITCH = 1500 };
    random_t random = random_seeded(2);
    const uint8_t *bytes = random_scratch(&random, (size_t)ROWS * PITCH);
    DEVBUF_AUTO devbuf_t *all = buffer_from(test_device(), DEVBUF_U8, bytes, (size_t)ROWS * PITCH);
    DEVBUF_AUTO devbuf_t *rows = NULL, *doubled = NULL;
    assert_ok(
        devbuf_as_strided(all, 0, INTEGERS(ROWS, COLUMNS), (const int64_t[]){PITCH, 1}, &rows));
    assert_ok(devbuf_binary(DEVBUF_OP_ADD, rows, rows, &doubled));
    uint8_t *expected = scratch((size_t)ROWS * COLUMNS);
    for (size_t row = 0; row < ROWS; row++)
        for (size_t column = 0; column < COLUMNS; column++)
            expected[row * COLUMNS + column] = (uint8_t)(2 * bytes[row * PITCH + column]);
    assert_holds(doubled, expected);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(copies_casts_and_fills_between_any_layouts_leave_the_gaps_alone),
        cmocka_unit_test(a_formula_in_place_takes_each_element_once_from_any_layouts),
        cmocka_unit_test(pixels_lose_their_alpha_in_an_image_larger_than_the_caches),
        cmocka_unit_test(a_gather_takes_short_rows_whole_and_zeroes_those_that_it_skips),
        cmocka_unit_test(rows_and_interleaved_channels_of_any_length_keep_their_own_sums),
        cmocka_unit_test(the_first_of_equal_extremes_is_found_in_rows_of_any_length_and_direction),
        cmocka_unit_test(transposed_sources_may_have_steps_run_backwards_and_repeat),
        cmocka_unit_test(cropped_rows_are_joined_in_a_result_larger_than_the_caches),
    };
    return RUN_DEVICE_TESTS(tests);
}
