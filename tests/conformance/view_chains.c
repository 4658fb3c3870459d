/* Random chains of views, against a model that follows each element by its index. */
#include "support/model.h"
#include "support/support.h"

enum { MAX_LEN = 1500, CANVAS_BYTES = 4 * MAX_LEN * sizeof(devbuf_c128_t), MAX_LINKS = 6 };

/* On each axis of the source, an element of the view has the index start + step
 * * index[follows]. */
typedef struct {
    dims_t shape;
    int64_t starts[DEVBUF_MAX_RANK], steps[DEVBUF_MAX_RANK];
    size_t follows[DEVBUF_MAX_RANK];
} rule_t;

static rule_t unchanged(const model_t *model) {
    rule_t rule = {.shape = model->shape};
    for (size_t axis = 0; axis < model->shape.rank; axis++) {
        rule.steps[axis] = 1;
        rule.follows[axis] = axis;
    }
    return rule;
}

static void drop_axis(rule_t *rule, size_t dropped) {
    for (size_t axis = dropped + 1; axis < rule->shape.rank; axis++) {
        rule->shape.at[axis - 1] = rule->shape.at[axis];
        rule->follows[axis] = axis - 1;
    }
    rule->shape.rank--;
}

static void replace(model_t *model, model_t successor) {
    model_release(model);
    *model = successor;
}

static void follow(model_t *model, devbuf_t *view, const rule_t *rule) {
    const model_t next = model_beside(model, view, rule->shape);
    for (size_t i = 0; i < next.len; i++) {
        const dims_t index = index_at(&next.shape, i, DEVBUF_ROW_MAJOR);
        dims_t source = {.rank = model->shape.rank};
        for (size_t axis = 0; axis < source.rank; axis++)
            source.at[axis] =
                rule->starts[axis] + rule->steps[axis] * index.at[rule->follows[axis]];
        next.places[i] = model->places[position_of(&model->shape, &source, DEVBUF_ROW_MAJOR)];
    }
    replace(model, next);
}

/* Half of the time, counted from the end. */
static int64_t spell(random_t *random, size_t axis, size_t rank) {
    return (int64_t)axis - (random_one_in(random, 2) ? (int64_t)rank : 0);
}

static void shuffle_axes(random_t *random, size_t rank, size_t *axes, int64_t *spelt) {
    for (size_t i = 0; i < rank; i++) {
        const size_t other = random_below(random, i + 1);
        axes[i] = i;
        axes[i] = axes[other];
        axes[other] = i;
    }
    for (size_t i = 0; i < rank; i++)
        spelt[i] = spell(random, axes[i], rank);
}

static void link_slice(model_t *model, random_t *random) {
    const size_t rank = model->shape.rank;
    if (rank == 0)
        return;
    const size_t axis = random_below(random, rank);
    const int64_t extent = model->shape.at[axis], stride = random_between(random, 1, 3);
    const int64_t skipped = random_between(random, 0, extent / 2);
    const int64_t count = random_one_in(random, 30) ? 0 : (extent - skipped + stride - 1) / stride;
    const bool is_backwards = random_one_in(random, 2);
    rule_t rule = unchanged(model);
    rule.shape.at[axis] = count;
    rule.starts[axis] = is_backwards ? extent - 1 - skipped : skipped;
    rule.steps[axis] = is_backwards ? -stride : stride;
    devbuf_t *view = NULL;
    assert_ok(devbuf_slice_axis(model->view, spell(random, axis, rank), rule.starts[axis], count,
                                rule.steps[axis], &view));
    follow(model, view, &rule);
}

static void link_crop(model_t *model, random_t *random) {
    const size_t rank = model->shape.rank;
    if (rank == 0)
        return;
    int64_t origin[DEVBUF_MAX_RANK];
    for (size_t axis = 0; axis < rank; axis++)
        origin[axis] = random_between(random, -9, 9);
    const size_t axis = random_below(random, rank);
    rule_t rule = unchanged(model);
    rule.starts[axis] = random_between(random, 0, model->shape.at[axis] / 3);
    rule.shape.at[axis] -= rule.starts[axis] + model->shape.at[axis] / 4;
    DEVBUF_AUTO devbuf_t *moved = NULL;
    assert_ok(devbuf_translate(model->view, rank, origin, &moved));
    origin[axis] += rule.starts[axis];
    devbuf_t *view = NULL;
    assert_ok(
        devbuf_crop(moved, spell(random, axis, rank), origin[axis], rule.shape.at[axis], &view));
    assert_memory_equal(devbuf_origin(view), origin, rank * sizeof *origin);
    follow(model, view, &rule);
}

static void link_select(model_t *model, random_t *random) {
    const size_t rank = model->shape.rank;
    if (rank == 0 || model->len == 0)
        return;
    const size_t axis = random_below(random, rank);
    rule_t rule = unchanged(model);
    rule.starts[axis] = random_between(random, 0, model->shape.at[axis] - 1);
    rule.steps[axis] = 0;
    drop_axis(&rule, axis);
    devbuf_t *view = NULL;
    assert_ok(devbuf_select(model->view, spell(random, axis, rank), rule.starts[axis], &view));
    follow(model, view, &rule);
}

static void link_permute(model_t *model, random_t *random) {
    size_t axes[DEVBUF_MAX_RANK];
    int64_t spelt[DEVBUF_MAX_RANK];
    shuffle_axes(random, model->shape.rank, axes, spelt);
    rule_t rule = unchanged(model);
    for (size_t i = 0; i < model->shape.rank; i++) {
        rule.shape.at[i] = model->shape.at[axes[i]];
        rule.follows[axes[i]] = i;
    }
    devbuf_t *view = NULL;
    assert_ok(devbuf_permute(model->view, model->shape.rank, spelt, &view));
    follow(model, view, &rule);
}

static void link_reverse(model_t *model, random_t *random) {
    size_t axes[DEVBUF_MAX_RANK] = {0};
    int64_t spelt[DEVBUF_MAX_RANK];
    shuffle_axes(random, model->shape.rank, axes, spelt);
    const size_t count = random_below(random, model->shape.rank + 1);
    rule_t rule = unchanged(model);
    for (size_t i = 0; i < count; i++) {
        rule.starts[axes[i]] = model->shape.at[axes[i]] - 1;
        rule.steps[axes[i]] = -1;
    }
    devbuf_t *view = NULL;
    assert_ok(devbuf_reverse(model->view, count, spelt, &view));
    follow(model, view, &rule);
}

static void link_diagonal(model_t *model, random_t *random) {
    if (model->shape.rank < 2)
        return;
    size_t axes[DEVBUF_MAX_RANK];
    int64_t spelt[DEVBUF_MAX_RANK];
    shuffle_axes(random, model->shape.rank, axes, spelt);
    const size_t lower = MIN(axes[0], axes[1]), higher = MAX(axes[0], axes[1]);
    rule_t rule = unchanged(model);
    rule.shape.at[lower] = MIN(model->shape.at[lower], model->shape.at[higher]);
    rule.follows[higher] = lower;
    drop_axis(&rule, higher);
    devbuf_t *view = NULL;
    assert_ok(devbuf_diagonal(model->view, spelt[0], spelt[1], &view));
    follow(model, view, &rule);
}

static void link_broadcast(model_t *model, random_t *random) {
    const size_t old_rank = model->shape.rank;
    const size_t rank = old_rank + (old_rank < DEVBUF_MAX_RANK && random_one_in(random, 2));
    const bool is_trailing = random_one_in(random, 2);
    rule_t rule = {.shape.rank = rank};
    int64_t spelt[DEVBUF_MAX_RANK];
    shuffle_axes(random, rank, rule.follows, spelt);
    for (size_t axis = 0; axis < rank; axis++)
        rule.shape.at[axis] = 1;
    for (size_t axis = 0; axis < old_rank; axis++) {
        if (is_trailing)
            rule.follows[axis] = rank - old_rank + axis;
        rule.shape.at[rule.follows[axis]] = model->shape.at[axis];
        rule.steps[axis] = model->shape.at[axis] != 1;
    }
    for (size_t axis = 0; axis < rank; axis++)
        if (rule.shape.at[axis] == 1 && dims_product(&rule.shape) * 3 <= MAX_LEN)
            rule.shape.at[axis] = random_between(random, 1, 3);
    devbuf_t *view = NULL;
    assert_ok(is_trailing ? devbuf_broadcast(model->view, rank, rule.shape.at, &view)
                          : devbuf_broadcast_in_dim(model->view, rank, rule.shape.at, old_rank,
                                                    spelt, &view));
    assert_false(devbuf_is_writable(view));
    follow(model, view, &rule);
}

/* Deals the prime factors of `len` among the axes; 0 goes to one of them. */
static dims_t random_factors(random_t *random, size_t len, size_t rank) {
    dims_t shape = {.rank = rank};
    for (size_t axis = 0; axis < rank; axis++)
        shape.at[axis] = 1;
    if (len == 0)
        shape.at[random_below(random, rank)] = 0;
    for (size_t factor = 2; len > 1; factor++)
        for (; len % factor == 0; len /= factor)
            shape.at[random_below(random, rank)] *= (int64_t)factor;
    return shape;
}

/* Whether every step along an axis moves as far as the first one does. */
static bool has_strides(const model_t *model) {
    size_t span = 1;
    for (size_t axis = model->shape.rank; axis-- > 0; span *= (size_t)model->shape.at[axis])
        for (size_t i = 0; i < model->len; i++)
            if (index_at(&model->shape, i, DEVBUF_ROW_MAJOR).at[axis] > 0 &&
                model->places[i] - model->places[i - span] !=
                    model->places[span] - model->places[0])
                return false;
    return true;
}

/* A reshape must succeed exactly when some strides describe its result. */
static void link_reshape(model_t *model, random_t *random) {
    const devbuf_order_t order = random_one_in(random, 2) ? DEVBUF_ROW_MAJOR : DEVBUF_COL_MAJOR;
    const size_t rank =
        model->shape.rank > 8 ? DEVBUF_MAX_RANK : random_below(random, 5) + (model->len != 1);
    dims_t asked = random_factors(random, model->len, rank);
    model_t next = model_beside(model, NULL, asked);
    for (size_t i = 0; i < next.len; i++) {
        const dims_t from = index_at(&model->shape, i, order), to = index_at(&asked, i, order);
        next.places[position_of(&asked, &to, DEVBUF_ROW_MAJOR)] =
            model->places[position_of(&model->shape, &from, DEVBUF_ROW_MAJOR)];
    }
    if (next.len > 0 && rank > 0 && random_one_in(random, 2))
        asked.at[random_below(random, rank)] = -1;
    if (has_strides(&next)) {
        assert_ok(devbuf_reshape(model->view, rank, asked.at, order, &next.view));
        replace(model, next);
    } else {
        assert_fails(devbuf_reshape(model->view, rank, asked.at, order, &next.view), LAYOUT,
                     "devbuf_contiguous");
        model_release(&next);
    }
}

/* Broadcasting comes last, so that it can be left out. */
static void (*const links[])(model_t *, random_t *) = {
    link_slice,   link_crop,     link_select,  link_permute,
    link_reverse, link_diagonal, link_reshape, link_broadcast,
};

static model_t random_dense(canvas_t *canvas, devbuf_type_t type, dims_t shape, random_t *random) {
    return model_new(canvas, type, random_between(random, 0, 40), shape, NULL);
}

static model_t random_chain(canvas_t *canvas, devbuf_type_t type, size_t rank, bool is_writable,
                            random_t *random) {
    const size_t lens[] = {0, 1, 30, 64, 360, 1001, 1024, 1440};
    const size_t len = rank == 0 ? 1 : lens[random_below(random, COUNT_OF(lens))];
    model_t model = random_dense(canvas, type, random_factors(random, len, rank), random);
    for (size_t count = random_below(random, MAX_LINKS) + 1; count > 0; count--)
        links[random_below(random, COUNT_OF(links) - is_writable)](&model, random);
    assert_true(devbuf_is_writable(model.view) || !is_writable);
    return model;
}

/* A view of that shape with its axes stored in any order and direction. */
static model_t random_layout(canvas_t *canvas, devbuf_type_t type, dims_t shape, random_t *random) {
    size_t axes[DEVBUF_MAX_RANK];
    int64_t spelt[DEVBUF_MAX_RANK], strides[DEVBUF_MAX_RANK];
    shuffle_axes(random, shape.rank, axes, spelt);
    int64_t stride = random_between(random, 1, 2), offset = random_between(random, 0, 40);
    for (size_t i = 0; i < shape.rank; i++) {
        const int64_t extent = dims_product(&shape) > 0 ? shape.at[axes[i]] : 1;
        const bool is_backwards = random_one_in(random, 4);
        strides[axes[i]] = is_backwards ? -stride : stride;
        offset += is_backwards ? (extent - 1) * stride : 0;
        stride *= extent;
    }
    return model_new(canvas, type, offset, shape, strides);
}

typedef void trial_t(canvas_t *canvas, devbuf_type_t type, size_t rank, random_t *random);

/* Nearly every trial needs another pipeline on a device. */
static void run_trials(trial_t *trial, size_t lowest_rank, size_t highest_rank, uint64_t seed) {
    const size_t count = testing_host() ? 400 : pipelines_are_slow() ? 15 : 40;
    random_t random = random_seeded(seed);
    CANVAS canvas = canvas_new(test_device(), DEVBUF_MEMORY_DEVICE, CANVAS_BYTES, &random);
    for (size_t i = 0; i < count; i++) {
        const size_t rank = lowest_rank + random_below(&random, highest_rank - lowest_rank + 1);
        trial(&canvas, type_of_each_width[i % WIDTH_COUNT], rank, &random);
        assert_canvas(&canvas);
    }
}

static void try_reading(canvas_t *canvas, devbuf_type_t type, size_t rank, random_t *random) {
    MODEL model = random_chain(canvas, type, rank, false, random);
    assert_like_model(model.view, &model);
    if (model.len == 0)
        return;
    const dims_t index = index_at(&model.shape, random_below(random, model.len), DEVBUF_ROW_MAJOR);
    devbuf_scalar_t element;
    assert_ok(devbuf_get(model.view, index.rank, index.at, &element));
    assert_memory_equal(&element.value, model_element(&model, &index), size_of(type));
}

static void try_writing(canvas_t *canvas, devbuf_type_t type, size_t rank, random_t *random) {
    MODEL model = random_chain(canvas, type, rank, true, random);
    const void *elements = random_scratch(random, (model.len + 1) * size_of(type));
    if (random_one_in(random, 2))
        model_write(&model, elements);
    else
        model_fill(&model, elements);
}

/* Both views lie near the start of one canvas, so they mostly overlap. */
static void try_copying(canvas_t *canvas, devbuf_type_t type, size_t rank, random_t *random) {
    const bool writes_chain = random_one_in(random, 2);
    MODEL chain = random_chain(canvas, type, rank, writes_chain, random);
    MODEL other = random_layout(canvas, type, chain.shape, random);
    model_cast(writes_chain ? &chain : &other, writes_chain ? &other : &chain);
}

static void try_casting(canvas_t *canvas, devbuf_type_t type, size_t rank, random_t *random) {
    const devbuf_type_t to = (devbuf_type_t)random_between(random, DEVBUF_U8, DEVBUF_C128);
    MODEL src = random_chain(canvas, type, rank, false, random);
    MODEL dst = random_layout(canvas, to, src.shape, random);
    model_cast(&dst, &src);
}

static void write_small_numbers(const model_t *model, random_t *random) {
    void *elements = scratch((model->len + 1) * size_of(model->type));
    for (size_t i = 0; i < model->len; i++)
        set_number(model->type, elements, i, (long double)random_between(random, 1, 60));
    model_write(model, elements);
}

static void try_axpy(canvas_t *canvas, devbuf_type_t type, size_t rank, random_t *random) {
    if (!is_float(type) || !devbuf_device_computes(test_device(), type))
        type = DEVBUF_F32;
    MODEL y = random_chain(canvas, type, rank, true, random);
    MODEL x = random_layout(canvas, type, y.shape, random);
    write_small_numbers(&y, random);
    write_small_numbers(&x, random);
    assert_ok(devbuf_axpy(y.view, DEVBUF_SCALAR(0.5), x.view));
    void *sources = model_elements(&x);
    for (size_t i = 0; i < y.len; i++) {
        uint8_t *element = canvas->expected + y.places[i];
        set_number(type, element, 0, number_at(type, element, 0) + number_at(type, sources, i) / 2);
    }
    free(sources);
}

TEST(a_chain_of_views_reads_the_elements_that_its_indices_name) {
    run_trials(try_reading, 0, 5, 1);
}

TEST(writes_and_fills_through_a_chain_touch_nothing_else) {
    run_trials(try_writing, 0, 5, 2);
}

TEST(copies_between_overlapping_views_read_their_source_first) {
    run_trials(try_copying, 0, 5, 3);
}

TEST(casts_take_any_layout_on_both_sides) {
    run_trials(try_casting, 0, 4, 4);
}

TEST(axpy_takes_any_layout_on_both_sides) {
    run_trials(try_axpy, 0, 4, 5);
}

TEST(chains_work_at_rank_24_and_32) {
    run_trials(try_reading, 24, 24, 6);
    run_trials(try_copying, DEVBUF_MAX_RANK, DEVBUF_MAX_RANK, 7);
}

TEST(a_permutation_of_24_axes_that_cannot_merge_reverses_the_bits_of_an_index) {
    enum { RANK = 24 };
    const size_t len = (size_t)1 << RANK;
    dims_t shape = {.rank = RANK}, axes = {.rank = RANK};
    for (size_t axis = 0; axis < RANK; axis++) {
        shape.at[axis] = 2;
        axes.at[axis] = RANK - 1 - (int64_t)axis;
    }
    random_t random = random_seeded(8);
    const uint8_t *data = random_scratch(&random, len);
    uint8_t *expected = scratch(len);
    for (size_t i = 0, reversed = 0; i < len; i++) {
        expected[reversed] = data[i];
        /* Adds one at the top bit, carrying downwards. */
        size_t bit = len / 2;
        for (; reversed & bit; bit /= 2)
            reversed ^= bit;
        reversed |= bit;
    }
    DEVBUF_AUTO devbuf_t *vector = buffer_from(test_device(), DEVBUF_U8, data, len);
    DEVBUF_AUTO devbuf_t *tensor = reshaped(vector, shape);
    DEVBUF_AUTO devbuf_t *view = permuted(tensor, axes);
    assert_holds(view, expected);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_chain_of_views_reads_the_elements_that_its_indices_name),
        cmocka_unit_test(writes_and_fills_through_a_chain_touch_nothing_else),
        cmocka_unit_test(copies_between_overlapping_views_read_their_source_first),
        cmocka_unit_test(casts_take_any_layout_on_both_sides),
        cmocka_unit_test(axpy_takes_any_layout_on_both_sides),
        cmocka_unit_test(chains_work_at_rank_24_and_32),
        cmocka_unit_test(a_permutation_of_24_axes_that_cannot_merge_reverses_the_bits_of_an_index),
    };
    return RUN_DEVICE_TESTS(tests);
}
