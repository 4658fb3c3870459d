/* Contiguous, concat, embed-diagonal and triangles, and arrays of structs. */
#include "support/model.h"
#include "support/support.h"

enum { CANVAS_BYTES = 256 << 10 };

static canvas_t random_canvas(uint64_t seed) {
    random_t random = random_seeded(seed);
    return canvas_new(test_device(), DEVBUF_MEMORY_DEVICE, CANVAS_BYTES, &random);
}

/* Zeroed room for the elements of a result. */
static uint8_t *room_for(devbuf_type_t type, const dims_t *shape) {
    return scratch((dims_product(shape) + 1) * size_of(type));
}

static void assert_new_result(const devbuf_t *result, dims_t shape, const void *expected) {
    assert_shape(result, shape);
    assert_true(devbuf_is_contiguous(result, DEVBUF_ROW_MAJOR));
    assert_true(devbuf_is_writable(result));
    assert_ptr_equal(devbuf_device(result), test_device());
    assert_holds(result, expected);
}

TEST(contiguous_gives_the_same_elements_in_either_order) {
    CANVAS canvas = random_canvas(1);
    FOR_ALL_TYPES(type) {
        MODEL src = model_new(&canvas, type, 100, DIMS(3, 4, 5), DIMS(-30, 1, 6).at);
        for (devbuf_order_t order = DEVBUF_ROW_MAJOR; order <= DEVBUF_COL_MAJOR; order++) {
            DEVBUF_AUTO devbuf_t *dense = NULL;
            assert_ok(devbuf_contiguous(src.view, order, &dense));
            assert_true(devbuf_is_contiguous(dense, order));
            assert_false(devbuf_may_alias(dense, src.view));
            assert_like_model(dense, &src);
        }
    }
}

TEST(contiguous_puts_off_a_copy_that_changes_no_order_and_is_still_a_value_of_its_own) {
    DEVBUF_AUTO devbuf_t *numbers = counting(test_device(), DEVBUF_I32, DIMS(2, 2)), *matrix = NULL;
    assert_ok(devbuf_clone(numbers, &matrix)); /* only the library's own memory can be shared */
    DEVBUF_AUTO devbuf_t *transposed = permuted(matrix, DIMS(1, 0));
    DEVBUF_AUTO devbuf_t *rows = NULL;
    DEVBUF_AUTO devbuf_t *columns = NULL;
    assert_ok(devbuf_contiguous(matrix, DEVBUF_ROW_MAJOR, &rows));
    assert_ok(devbuf_contiguous(transposed, DEVBUF_COL_MAJOR, &columns));
    assert_int_equal(devbuf_share_count(matrix), 3);
    assert_ok(devbuf_set(matrix, DEVBUF_DIMS(0, 1), DEVBUF_SCALAR(7)));
    assert_ok(devbuf_set(rows, DEVBUF_DIMS(1, 1), DEVBUF_SCALAR(8)));
    assert_numbers(matrix, 0, 7, 2, 3);
    assert_numbers(rows, 0, 1, 2, 8);
    assert_numbers(columns, 0, 2, 1, 3);
}

TEST(contiguous_does_not_depend_on_borrowed_memory) {
    uint8_t data[] = {1, 2};
    DEVBUF_AUTO devbuf_t *borrowed = NULL;
    DEVBUF_AUTO devbuf_t *dense = NULL;
    assert_ok(devbuf_wrap_const(DEVBUF_U8, data, 2, &borrowed));
    assert_ok(devbuf_contiguous(borrowed, DEVBUF_ROW_MAJOR, &dense));
    release_now(&borrowed);
    data[0] = 9;
    assert_numbers(dense, 1, 2);
}

/* Joins a dense part, an empty one and one that is stored in the opposite order. */
static void try_concat(canvas_t *canvas, devbuf_type_t type, int64_t axis) {
    const size_t along = (size_t)(axis + 3) % 3, size = size_of(type);
    dims_t shape = DIMS(4, 3, 7), none = shape, some = shape;
    none.at[along] = 0;
    some.at[along] = 2;
    MODEL first = model_new(canvas, type, 1, shape, NULL);
    MODEL empty = model_new(canvas, type, 0, none, NULL);
    MODEL last = model_new(canvas, type, 9, some, DIMS(-1, 4, 12).at);
    DEVBUF_AUTO devbuf_t *joined = NULL;
    assert_ok(devbuf_concat(3, (devbuf_t *[]){first.view, empty.view, last.view}, axis, &joined));

    shape.at[along] += 2;
    uint8_t *expected = room_for(type, &shape);
    for (size_t i = 0; i < dims_product(&shape); i++) {
        dims_t index = index_at(&shape, i, DEVBUF_ROW_MAJOR);
        const bool is_first = index.at[along] < first.shape.at[along];
        index.at[along] -= is_first ? 0 : first.shape.at[along];
        memcpy(expected + i * size, model_element(is_first ? &first : &last, &index), size);
    }
    assert_new_result(joined, shape, expected);
}

TEST(concat_joins_views_along_any_axis) {
    CANVAS canvas = random_canvas(2);
    FOR_ALL_TYPES(type) {
        for (int64_t axis = -1; axis < 2; axis++)
            try_concat(&canvas, type, axis);
    }
}

TEST(concat_takes_one_part_and_the_same_part_many_times) {
    DEVBUF_AUTO devbuf_t *part = BUFFER_OF(DEVBUF_U8, 1, 2);
    DEVBUF_AUTO devbuf_t *once = NULL;
    DEVBUF_AUTO devbuf_t *thrice = NULL;
    assert_ok(devbuf_concat(1, &part, 0, &once));
    assert_ok(devbuf_concat(3, (devbuf_t *[]){part, part, part}, 0, &thrice));
    put(part, 0, 9);
    assert_numbers(once, 1, 2);
    assert_numbers(thrice, 1, 2, 1, 2, 1, 2);
}

static void try_embedding(const model_t *src, size_t along, size_t inserted) {
    DEVBUF_AUTO devbuf_t *result = NULL;
    assert_ok(devbuf_embed_diagonal(src->view, (int64_t)along - 2, (int64_t)inserted, &result));
    const size_t size = size_of(src->type);
    const size_t outer = inserted == 0 ? 1 : 0, inner = inserted == 2 ? 1 : 2;
    dims_t shape = {.rank = 3};
    shape.at[inserted] = src->shape.at[along];
    shape.at[outer] = src->shape.at[0];
    shape.at[inner] = src->shape.at[1];
    uint8_t *expected = room_for(src->type, &shape);
    for (size_t i = 0; i < dims_product(&shape); i++) {
        const dims_t index = index_at(&shape, i, DEVBUF_ROW_MAJOR);
        const dims_t source = DIMS(index.at[outer], index.at[inner]);
        if (source.at[along] == index.at[inserted])
            memcpy(expected + i * size, model_element(src, &source), size);
    }
    assert_new_result(result, shape, expected);
}

TEST(embed_diagonal_puts_the_new_axis_anywhere_and_zero_off_the_diagonal) {
    CANVAS canvas = random_canvas(3);
    FOR_ALL_TYPES(type) {
        MODEL src = model_new(&canvas, type, 20, DIMS(3, 4), DIMS(1, -5).at);
        for (size_t along = 0; along < 2; along++)
            for (size_t inserted = 0; inserted < 3; inserted++)
                try_embedding(&src, along, inserted);
    }
}

static void try_triangles(const model_t *src, int64_t k) {
    const size_t size = size_of(src->type), rank = src->shape.rank;
    uint8_t *below = room_for(src->type, &src->shape), *above = room_for(src->type, &src->shape);
    for (size_t i = 0; i < src->len; i++) {
        const dims_t index = index_at(&src->shape, i, DEVBUF_ROW_MAJOR);
        if (index.at[rank - 1] - index.at[rank - 2] <= k)
            memcpy(below + i * size, model_element(src, &index), size);
        if (index.at[rank - 1] - index.at[rank - 2] >= k)
            memcpy(above + i * size, model_element(src, &index), size);
    }
    DEVBUF_AUTO devbuf_t *lower = NULL;
    DEVBUF_AUTO devbuf_t *upper = NULL;
    assert_ok(devbuf_tril(src->view, k, &lower));
    assert_ok(devbuf_triu(src->view, k, &upper));
    assert_new_result(lower, src->shape, below);
    assert_new_result(upper, src->shape, above);
}

TEST(triangles_keep_the_right_side_of_every_diagonal) {
    CANVAS canvas = random_canvas(4);
    const dims_t shapes[] = {DIMS(3, 5), DIMS(5, 3), DIMS(1, 4), DIMS(4, 1), DIMS(1, 1)};
    for (size_t i = 0; i < COUNT_OF(shapes); i++) {
        MODEL src = model_new(&canvas, DEVBUF_F32, 0, shapes[i], NULL);
        for (int64_t k = -6; k <= 6; k++)
            try_triangles(&src, k);
        try_triangles(&src, INT64_MIN);
        try_triangles(&src, INT64_MAX);
    }
}

TEST(triangles_keep_the_bits_of_every_type_in_batches_and_views) {
    CANVAS canvas = random_canvas(5);
    FOR_ALL_TYPES(type) {
        MODEL aligned = model_new(&canvas, type, 0, DIMS(2, 48, 80), NULL);
        MODEL odd = model_new(&canvas, type, 3, DIMS(37, 71), NULL);
        MODEL transposed = model_new(&canvas, type, 1, DIMS(2, 19, 33), DIMS(0, 1, 21).at);
        try_triangles(&aligned, 0);
        try_triangles(&odd, 5);
        try_triangles(&transposed, -2);
    }
}

TEST(empty_shapes_pass_through_every_operation) {
    CANVAS canvas = random_canvas(6);
    MODEL empty = model_new(&canvas, DEVBUF_I16, 0, DIMS(2, 0), NULL);
    MODEL other = model_new(&canvas, DEVBUF_I16, 1, DIMS(2, 0), DIMS(1, 2).at);
    model_cast(&empty, &other);
    assert_canvas(&canvas);
    try_triangles(&empty, 0);
    try_embedding(&empty, 0, 1);
    try_embedding(&empty, 1, 0);
    DEVBUF_AUTO devbuf_t *joined = NULL;
    DEVBUF_AUTO devbuf_t *dense = NULL;
    assert_ok(devbuf_concat(2, (devbuf_t *[]){empty.view, other.view}, 0, &joined));
    assert_ok(devbuf_contiguous(other.view, DEVBUF_COL_MAJOR, &dense));
    assert_shape(joined, DIMS(4, 0));
    assert_shape(dense, DIMS(2, 0));
}

TEST(structural_operations_keep_the_elements_on_their_device) {
    require_vulkan();
    DEVBUF_AUTO devbuf_t *matrix = counting(test_device(), DEVBUF_F32, DIMS(3, 5));
    devbuf_t *results[4] = {NULL};
    const devbuf_device_stats_t before = stats_of(test_device());
    assert_ok(devbuf_contiguous(matrix, DEVBUF_COL_MAJOR, &results[0]));
    assert_ok(devbuf_concat(2, (devbuf_t *[]){matrix, matrix}, 1, &results[1]));
    assert_ok(devbuf_embed_diagonal(matrix, 0, 0, &results[2]));
    assert_ok(devbuf_tril(matrix, 0, &results[3]));
    const devbuf_device_stats_t after = stats_of(test_device());
    for (size_t i = 0; i < COUNT_OF(results); i++)
        devbuf_release(results[i]);
    assert_int_equal(after.downloaded_bytes, before.downloaded_bytes);
    assert_int_equal(after.uploaded_bytes, before.uploaded_bytes);
}

typedef struct {
    float position[2];
    uint16_t age, kind;
} particle_t;

static devbuf_t *records_from(const particle_t *particles, size_t count) {
    DEVBUF_AUTO devbuf_t *bytes =
        buffer_from(test_device(), DEVBUF_U8, particles, count * sizeof *particles);
    return reshaped(bytes, DIMS(-1, sizeof *particles));
}

static devbuf_t *field_of(const devbuf_t *records, size_t offset, size_t size, devbuf_type_t type) {
    DEVBUF_AUTO devbuf_t *bytes = NULL;
    assert_ok(devbuf_slice_axis(records, 1, (int64_t)offset, (int64_t)size, 1, &bytes));
    return bitcast_of(bytes, type);
}

TEST(a_field_of_an_array_of_structs_is_a_slice_and_a_bitcast) {
    particle_t particles[] = {{{1, 2}, 10, 5}, {{3, 4}, 20, 6}, {{5, 6}, 30, 7}};
    DEVBUF_AUTO devbuf_t *records = records_from(particles, 3);
    DEVBUF_AUTO devbuf_t *positions =
        field_of(records, offsetof(particle_t, position), sizeof particles->position, DEVBUF_F32);
    DEVBUF_AUTO devbuf_t *ages =
        field_of(records, offsetof(particle_t, age), sizeof particles->age, DEVBUF_U16);
    assert_shape(positions, DIMS(3, 2));
    assert_numbers(positions, 1, 2, 3, 4, 5, 6);
    assert_numbers(ages, 10, 20, 30);
    assert_false(devbuf_may_alias(positions, ages));

    assert_ok(devbuf_fill(ages, DEVBUF_SCALAR(999)));
    for (size_t i = 0; i < COUNT_OF(particles); i++)
        particles[i].age = 999;
    assert_holds(records, particles);
}

TEST(a_pattern_fill_is_a_copy_of_one_struct_broadcast) {
    enum { COUNT = 1001 };
    const particle_t pattern = {{0.5F, -1}, 3, 4};
    particle_t *particles = scratch(COUNT * sizeof pattern);
    DEVBUF_AUTO devbuf_t *records = records_from(particles, COUNT);
    DEVBUF_AUTO devbuf_t *one = records_from(&pattern, 1);
    DEVBUF_AUTO devbuf_t *repeated = NULL;
    assert_ok(devbuf_broadcast(one, 2, devbuf_shape(records), &repeated));
    assert_ok(devbuf_copy(records, repeated));
    for (size_t i = 0; i < COUNT; i++)
        particles[i] = pattern;
    assert_holds(records, particles);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(contiguous_gives_the_same_elements_in_either_order),
        cmocka_unit_test(
            contiguous_puts_off_a_copy_that_changes_no_order_and_is_still_a_value_of_its_own),
        cmocka_unit_test(contiguous_does_not_depend_on_borrowed_memory),
        cmocka_unit_test(concat_joins_views_along_any_axis),
        cmocka_unit_test(concat_takes_one_part_and_the_same_part_many_times),
        cmocka_unit_test(embed_diagonal_puts_the_new_axis_anywhere_and_zero_off_the_diagonal),
        cmocka_unit_test(triangles_keep_the_right_side_of_every_diagonal),
        cmocka_unit_test(triangles_keep_the_bits_of_every_type_in_batches_and_views),
        cmocka_unit_test(empty_shapes_pass_through_every_operation),
        cmocka_unit_test(structural_operations_keep_the_elements_on_their_device),
        cmocka_unit_test(a_field_of_an_array_of_structs_is_a_slice_and_a_bitcast),
        cmocka_unit_test(a_pattern_fill_is_a_copy_of_one_struct_broadcast),
    };
    return RUN_DEVICE_TESTS(tests);
}
