/* Short rows of a dense result, which a device stores as whole vectors that run from one row into
 * the next; and sources that are read more than once. */
#include "support/model.h"
#include "support/support.h"

typedef struct {
    dims_t shape;
    int64_t strides[5];
} layout_t;

static void try_cast(devbuf_type_t from, devbuf_type_t to, int64_t offset, const layout_t *layout) {
    random_t random = random_seeded((uint64_t)offset);
    CANVAS input = {0};
    CANVAS output = {0};
    MODEL src = model_in(&input, from, 0, layout->shape, layout->strides, &random);
    MODEL dst = model_in(&output, to, offset, layout->shape, NULL, &random);
    model_cast(&dst, &src);
    assert_canvas(&output);
}

/* A vector of bytes spans two rows, or several, or several of the next axis too, or everything. */
static const layout_t ragged[] = {
    {{2, {301, 15}}, {17, 1}},      {{3, {37, 11, 29}}, {0, -60, 2}},
    {{3, {53, 7, 9}}, {100, 1, 0}}, {{5, {19, 3, 2, 2, 3}}, {1, 700, -300, 100, 20}},
    {{2, {2, 3}}, {40, 10}},
};

TEST(rows_that_end_within_vectors_are_copied_and_cast_at_any_offset) {
    for (size_t i = 0; i < COUNT_OF(ragged); i++) {
        const devbuf_type_t type = type_of_each_width[1 + i % 3];
        try_cast(DEVBUF_U8, DEVBUF_U8, (int64_t)(5 * i), &ragged[i]);
        try_cast(type, i % 2 ? type : DEVBUF_U16, (int64_t)i + 1, &ragged[i]);
    }
}

TEST(such_rows_are_added_in_place_with_a_dense_source_and_a_single_element) {
    for (size_t i = 0; i < 3; i++) {
        random_t random = random_seeded(i);
        const dims_t shape = ragged[i].shape;
        CANVAS first = {0};
        CANVAS second = {0};
        CANVAS third = {0};
        CANVAS fourth = {0};
        MODEL a = model_in(&first, DEVBUF_U8, 3, shape, NULL, &random);
        MODEL b = model_in(&second, DEVBUF_U8, 0, shape, ragged[i].strides, &random);
        MODEL c = model_in(&third, DEVBUF_U8, 3 * (int64_t)i, shape, NULL, &random);
        MODEL d = model_in(&fourth, DEVBUF_U8, 1, shape, DIMS(0, 0, 0).at, &random);
        assert_ok(devbuf_eval_into(a.view, "a + b * c + d",
                                   DEVBUF_VARS(DEVBUF_VAR("a", a.view), DEVBUF_VAR("b", b.view),
                                               DEVBUF_VAR("c", c.view), DEVBUF_VAR("d", d.view))));
        for (size_t at = 0; at < a.len; at++)
            first.expected[a.places[at]] +=
                (uint8_t)(second.expected[b.places[at]] * third.expected[c.places[at]] +
                          fourth.expected[d.places[at]]);
        assert_canvas(&first);
    }
}

TEST(planes_are_interleaved_by_several_groups_and_end_within_one) {
    try_cast(DEVBUF_U8, DEVBUF_U8, 0, &(layout_t){{2, {4999, 7}}, {1, 5003}});
    try_cast(DEVBUF_F32, DEVBUF_F16, 0, &(layout_t){{3, {5, 232, 6}}, {240, 1, 0}});
    try_cast(DEVBUF_U64, DEVBUF_U64, 2, &(layout_t){{2, {701, 8}}, {1, 701}});
}

/* Each part is too large to stay in a cache. */
TEST(parts_that_read_the_same_memory_are_each_written_once) {
    if (testing_host())
        skip();
    try_cast(DEVBUF_U64, DEVBUF_U8, 1, &(layout_t){{2, {3, 200001}}, {0, 8}});
    try_cast(DEVBUF_U64, DEVBUF_U16, 0, &(layout_t){{4, {2, 2, 22301, 9}}, {99, 0, 73, 8}});
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(rows_that_end_within_vectors_are_copied_and_cast_at_any_offset),
        cmocka_unit_test(such_rows_are_added_in_place_with_a_dense_source_and_a_single_element),
        cmocka_unit_test(planes_are_interleaved_by_several_groups_and_end_within_one),
        cmocka_unit_test(parts_that_read_the_same_memory_are_each_written_once),
    };
    return RUN_DEVICE_TESTS(tests);
}
