/* Copies and casts that change the order of the axes, which both backends do in tiles. */
#include "support/model.h"
#include "support/support.h"

/* `batch` matrices of rows by columns are read, and written transposed. */
typedef struct {
    int64_t batch, rows, columns;
    int64_t src_offset, dst_offset;
    int64_t padding; /* unused elements after each row, on both sides */
    bool flips_rows, flips_columns;
} transpose_t;

static canvas_t canvas_for(devbuf_type_t type, int64_t len, random_t *random) {
    /* Some bytes beyond the last element stand guard. */
    return canvas_new(test_device(), DEVBUF_MEMORY_DEVICE, (size_t)len * size_of(type) + 64,
                      random);
}

static void try_transpose(devbuf_type_t from, devbuf_type_t to, transpose_t t) {
    random_t random = random_seeded((uint64_t)(t.rows * 1000 + t.columns));
    const int64_t src_pitch = t.columns + t.padding, dst_pitch = t.rows + t.padding;
    const int64_t src_matrix = t.rows * src_pitch, dst_matrix = t.columns * dst_pitch;
    CANVAS input = canvas_for(from, t.src_offset + t.batch * src_matrix, &random);
    CANVAS output = canvas_for(to, t.dst_offset + t.batch * dst_matrix, &random);
    const int64_t corner =
        t.flips_rows * (t.rows - 1) * src_pitch + t.flips_columns * (t.columns - 1);
    const dims_t shape = DIMS(t.batch, t.columns, t.rows);
    const dims_t strides =
        DIMS(src_matrix, t.flips_columns ? -1 : 1, t.flips_rows ? -src_pitch : src_pitch);
    MODEL src = model_new(&input, from, t.src_offset + corner, shape, strides.at);
    MODEL dst = model_new(&output, to, t.dst_offset, shape, DIMS(dst_matrix, dst_pitch, 1).at);
    model_cast(&dst, &src);
    assert_canvas(&output);
}

static void try_each_width(transpose_t transpose) {
    for (size_t i = 0; i < WIDTH_COUNT; i++)
        if (is_in_sample(i + (size_t)(transpose.rows / 16 + transpose.batch), 3))
            try_transpose(type_of_each_width[i], type_of_each_width[i], transpose);
}

TEST(matrices_of_whole_vectors_transpose_at_every_width) {
    const int64_t sizes[][2] = {{16, 16}, {64, 64}, {128, 128}, {48, 144}, {272, 80}, {288, 272}};
    for (size_t i = 0; i < COUNT_OF(sizes); i++)
        try_each_width((transpose_t){.batch = 1, sizes[i][0], sizes[i][1]});
}

TEST(matrices_just_below_and_above_a_tile_transpose_at_every_width) {
    const int64_t sizes[][2] = {{15, 17},   {17, 63},   {63, 65}, {65, 15}, {127, 129},
                                {129, 127}, {259, 257}, {7, 300}, {300, 9}};
    for (size_t i = 0; i < COUNT_OF(sizes); i++)
        try_each_width((transpose_t){.batch = 1, sizes[i][0], sizes[i][1]});
}

TEST(a_transpose_at_odd_offsets_or_between_padded_rows_leaves_the_gaps_alone) {
    try_each_width((transpose_t){1, 128, 64, .src_offset = 1});
    try_each_width((transpose_t){1, 64, 128, .dst_offset = 3});
    try_each_width((transpose_t){2, 67, 131, .src_offset = 5, .dst_offset = 2, .padding = 3});
    try_each_width((transpose_t){1, 70, 134, .padding = 10});
}

TEST(tall_columns_that_start_at_every_alignment_are_written_to_both_ends) {
    try_each_width((transpose_t){2, 289, 37, .dst_offset = 5, .padding = 2});
    try_each_width((transpose_t){1, 384, 48, .dst_offset = 31});
    try_transpose(DEVBUF_F32, DEVBUF_F16, (transpose_t){1, 321, 70, .flips_rows = true});
    try_transpose(DEVBUF_U8, DEVBUF_F32, (transpose_t){1, 193, 300, .dst_offset = 1});
}

TEST(each_matrix_of_a_batch_is_transposed) {
    try_each_width((transpose_t){.batch = 3, 80, 144});
    try_each_width((transpose_t){.batch = 5, 33, 21});
    try_each_width((transpose_t){.batch = 70, 3, 3});
}

TEST(quarter_turns_transpose_and_reverse_in_one_copy) {
    try_each_width((transpose_t){1, 80, 272, .flips_rows = true});
    try_each_width((transpose_t){2, 67, 261, .flips_columns = true});
    try_each_width((transpose_t){1, 300, 3, .flips_rows = true, .flips_columns = true});
    try_each_width((transpose_t){1, 3, 300, .flips_columns = true});
}

/* Between NHWC and NCHW, with as many pixels as suit vectors and with an odd number. */
static void try_channels(devbuf_type_t from, devbuf_type_t to, int64_t channels) {
    const int64_t pixel_counts[] = {48 * 48, 37 * 31};
    for (size_t i = 0; i < COUNT_OF(pixel_counts); i++) {
        try_transpose(from, to, (transpose_t){.batch = 2, pixel_counts[i], channels});
        try_transpose(from, to, (transpose_t){.batch = 2, channels, pixel_counts[i]});
    }
}

TEST(images_of_2_to_4_channels_become_planar_and_interleaved) {
    for (int64_t channels = 2; channels <= 4; channels++)
        for (size_t i = 0; i < WIDTH_COUNT; i++)
            if (is_in_sample(i + (size_t)channels, channels == 3 ? 2 : WIDTH_COUNT))
                try_channels(type_of_each_width[i], type_of_each_width[i], channels);
}

TEST(a_cast_fuses_with_a_change_of_channel_order) {
    try_channels(DEVBUF_U8, DEVBUF_F16, 3);
    try_channels(DEVBUF_F32, DEVBUF_U8, 3);
    try_channels(DEVBUF_U8, DEVBUF_F32, 4);
    try_transpose(DEVBUF_U8, DEVBUF_F16, (transpose_t){1, 30000, 3, 1, .dst_offset = 1});
    try_transpose(DEVBUF_F16, DEVBUF_U8, (transpose_t){1, 3, 30000, 1, .dst_offset = 1});
}

TEST(a_cast_fuses_with_a_transpose_between_any_widths) {
    /* A device takes every seventh pair, which still has each type on each side. */
    const size_t every = testing_host() ? 1 : 7;
    size_t pair = 0;
    FOR_ALL_TYPES(from) {
        FOR_ALL_TYPES(to) {
            if (pair++ % every != 0 || !is_in_sample(pair / every, 5))
                continue;
            try_transpose(from, to, (transpose_t){.batch = 1, 80, 48});
            try_transpose(from, to, (transpose_t){1, 67, 35, 1, .dst_offset = 3});
        }
    }
}

TEST(every_order_of_four_axes_copies) {
    random_t random = random_seeded(1);
    const dims_t shape = DIMS(3, 20, 5, 36), orders = DIMS(4, 4, 4, 4);
    const int64_t strides[] = {3600, 180, 36, 1};
    CANVAS input = canvas_for(DEVBUF_U16, 3 * strides[0], &random);
    CANVAS output = canvas_for(DEVBUF_U16, 3 * strides[0], &random);
    for (size_t i = 0; i < dims_product(&orders); i++) {
        const dims_t axes = index_at(&orders, i, DEVBUF_ROW_MAJOR);
        dims_t new_shape = shape, new_strides = shape;
        unsigned used = 0;
        for (size_t axis = 0; axis < 4; axis++) {
            new_shape.at[axis] = shape.at[axes.at[axis]];
            new_strides.at[axis] = strides[axes.at[axis]];
            used |= 1U << axes.at[axis];
        }
        if (used != 0xF)
            continue;
        MODEL src = model_new(&input, DEVBUF_U16, 0, new_shape, new_strides.at);
        MODEL dst = model_new(&output, DEVBUF_U16, 0, new_shape, NULL);
        model_cast(&dst, &src);
        assert_canvas(&output);
    }
}

/* Too large for a model. Where `to` differs from `from`, it is wider, and both are unsigned. */
static void try_large(devbuf_type_t from, devbuf_type_t to, size_t rows, size_t columns,
                      size_t dst_offset) {
    random_t random = random_seeded(rows);
    const size_t len = rows * columns, from_size = size_of(from), to_size = size_of(to);
    const uint8_t *data = random_scratch(&random, len * from_size);
    DEVBUF_AUTO devbuf_t *vector = buffer_from(test_device(), from, data, len);
    DEVBUF_AUTO devbuf_t *matrix = reshaped(vector, DIMS((int64_t)rows, -1));
    DEVBUF_AUTO devbuf_t *src = permuted(matrix, DIMS(1, 0));
    CANVAS output = canvas_for(to, (int64_t)(dst_offset + len), &random);
    const patch_t patch = {&output, to, dst_offset * to_size, len};
    DEVBUF_AUTO devbuf_t *flat = patch_view(patch);
    DEVBUF_AUTO devbuf_t *dst = reshaped(flat, DIMS((int64_t)columns, -1));
    assert_ok(devbuf_cast_into(dst, src));

    uint8_t *expected = memset(patch_expected(patch), 0, len * to_size);
    for (size_t column = 0; column < columns; column++)
        for (size_t row = 0; row < rows; row++, expected += to_size)
            memcpy(expected, data + (row * columns + column) * from_size, from_size);
    assert_canvas(&output);
}

/* From 32 MiB read and written, the host stores whole cache lines around the caches. */
TEST(large_transposes_are_right_whether_or_not_their_rows_start_cache_lines) {
    try_large(DEVBUF_U64, DEVBUF_U64, 2048, 1024, 0);
    try_large(DEVBUF_U32, DEVBUF_U32, 2049, 2051, 1);
    try_large(DEVBUF_U16, DEVBUF_U64, 1795, 1901, 0);
    if (testing_host()) /* which takes rows this short in boxes */
        try_large(DEVBUF_U16, DEVBUF_U16, 333, 25301, 1);
}

TEST(large_images_are_right_planar_and_interleaved) {
    try_large(DEVBUF_U8, DEVBUF_U64, 1250003, 3, 1);
    try_large(DEVBUF_U32, DEVBUF_U32, 3, 1400001, 1);
}

TEST(a_transpose_with_more_tiles_than_a_dispatch_has_groups_is_all_written) {
    try_large(DEVBUF_U8, DEVBUF_U8, 2, 1 << 22, 0);
    try_large(DEVBUF_U8, DEVBUF_U8, 1 << 22, 2, 0);
}

TEST(a_matrix_can_be_transposed_onto_itself) {
    random_t random = random_seeded(2);
    CANVAS canvas = canvas_for(DEVBUF_F32, 150 * 150, &random);
    MODEL rows = model_new(&canvas, DEVBUF_F32, 0, DIMS(150, 150), NULL);
    MODEL columns = model_new(&canvas, DEVBUF_F32, 0, DIMS(150, 150), DIMS(1, 150).at);
    model_cast(&rows, &columns);
    assert_canvas(&canvas);
}

TEST(adding_a_matrix_to_its_own_transpose_reads_it_first) {
    const int64_t sides[] = {2, 100};
    for (size_t i = 0; i < COUNT_OF(sides); i++) {
        const int64_t side = sides[i];
        DEVBUF_AUTO devbuf_t *x = counting(test_device(), DEVBUF_F32, DIMS(side, side));
        DEVBUF_AUTO devbuf_t *transposed = permuted(x, DIMS(1, 0));
        assert_ok(devbuf_axpy(x, DEVBUF_SCALAR(1), transposed));
        float *expected = scratch(devbuf_bytes(x));
        for (int64_t row = 0; row < side; row++)
            for (int64_t column = 0; column < side; column++)
                expected[row * side + column] = (float)((row + column) * (side + 1));
        assert_holds(x, expected);
    }
}

TEST(several_transposed_sources_of_different_widths_share_a_pass) {
    random_t random = random_seeded(3);
    const dims_t shape = DIMS(131, 270), across = DIMS(1, 131);
    CANVAS input = canvas_for(DEVBUF_U32, 2 * 131 * 270, &random);
    for (size_t i = 0; i < 131 * 270; i++)
        input.expected[i] %= 2;
    assert_ok(devbuf_write(input.bytes, DEVBUF_U8, input.expected, devbuf_len(input.bytes)));
    MODEL condition = model_new(&input, DEVBUF_BOOL, 0, shape, across.at);
    MODEL a = model_new(&input, DEVBUF_U32, 131 * 270, shape, across.at);
    MODEL b = model_new(&input, DEVBUF_U32, 20000, shape, DIMS(-1, 131).at);
    DEVBUF_AUTO devbuf_t *chosen = NULL;
    assert_ok(devbuf_where(condition.view, a.view, b.view, &chosen));
    uint32_t *expected = scratch(devbuf_bytes(chosen));
    for (size_t i = 0; i < a.len; i++) {
        const model_t *source = input.expected[condition.places[i]] ? &a : &b;
        memcpy(&expected[i], input.expected + source->places[i], sizeof *expected);
    }
    assert_holds(chosen, expected);
}

TEST(a_repeated_transpose_makes_no_pipeline_no_temporary_and_no_transfer) {
    require_vulkan();
    DEVBUF_AUTO devbuf_t *matrix = counting(test_device(), DEVBUF_F32, DIMS(128, 192));
    DEVBUF_AUTO devbuf_t *dst = counting(test_device(), DEVBUF_F16, DIMS(192, 128));
    DEVBUF_AUTO devbuf_t *src = permuted(matrix, DIMS(1, 0));
    assert_ok(devbuf_cast_into(dst, src));
    const devbuf_device_stats_t before = stats_of(test_device());
    for (int i = 0; i < 3; i++)
        assert_ok(devbuf_cast_into(dst, src));
    const devbuf_device_stats_t after = stats_of(test_device());
    assert_int_equal(after.pipelines, before.pipelines);
    assert_int_equal(after.pipeline_hits, before.pipeline_hits + 3);
    assert_int_equal(after.pool_hits + after.pool_misses, before.pool_hits + before.pool_misses);
    assert_int_equal(after.downloaded_bytes, before.downloaded_bytes);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(matrices_of_whole_vectors_transpose_at_every_width),
        cmocka_unit_test(matrices_just_below_and_above_a_tile_transpose_at_every_width),
        cmocka_unit_test(a_transpose_at_odd_offsets_or_between_padded_rows_leaves_the_gaps_alone),
        cmocka_unit_test(tall_columns_that_start_at_every_alignment_are_written_to_both_ends),
        cmocka_unit_test(each_matrix_of_a_batch_is_transposed),
        cmocka_unit_test(quarter_turns_transpose_and_reverse_in_one_copy),
        cmocka_unit_test(images_of_2_to_4_channels_become_planar_and_interleaved),
        cmocka_unit_test(a_cast_fuses_with_a_change_of_channel_order),
        cmocka_unit_test(a_cast_fuses_with_a_transpose_between_any_widths),
        cmocka_unit_test(every_order_of_four_axes_copies),
        cmocka_unit_test(large_transposes_are_right_whether_or_not_their_rows_start_cache_lines),
        cmocka_unit_test(large_images_are_right_planar_and_interleaved),
        cmocka_unit_test(a_transpose_with_more_tiles_than_a_dispatch_has_groups_is_all_written),
        cmocka_unit_test(a_matrix_can_be_transposed_onto_itself),
        cmocka_unit_test(adding_a_matrix_to_its_own_transpose_reads_it_first),
        cmocka_unit_test(several_transposed_sources_of_different_widths_share_a_pass),
        cmocka_unit_test(a_repeated_transpose_makes_no_pipeline_no_temporary_and_no_transfer),
    };
    return RUN_DEVICE_TESTS(tests);
}
