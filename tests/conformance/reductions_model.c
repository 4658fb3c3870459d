/* Every reduction of every type, on random views and axes, against a naive model. */
#include "support/files.h"
#include "support/layouts.h"
#include "support/support.h"

#include <math.h>
#include <string.h>

enum { MAX_TRIAL_RANK = 5, USUAL_RANK = 4 };

typedef struct {
    devbuf_reduce_op_t op;
    devbuf_type_t type;
    size_t rank, axis_count, len;
    int64_t shape[MAX_TRIAL_RANK], axes[MAX_TRIAL_RANK];
    bool is_reduced[MAX_TRIAL_RANK];
    uint8_t *elements;
} trial_t;

static bool is_complex(devbuf_type_t type) {
    return part_of(type) != type;
}

static bool is_possible(devbuf_reduce_op_t op, devbuf_type_t type) {
    if (op <= DEVBUF_REDUCE_VARIANCE && !devbuf_device_computes(test_device(), type))
        return false;
    if (op == DEVBUF_REDUCE_MEAN || op == DEVBUF_REDUCE_VARIANCE)
        return is_float(type);
    return !is_complex(type) || op == DEVBUF_REDUCE_SUM || op >= DEVBUF_REDUCE_ALL;
}

/* ---- Trials ---- */

/* Some axes are long enough for several slices, tiles and threads. */
static void choose_shape(trial_t *trial, random_t *random) {
    static const int64_t longest[] = {3, 40, 700, 40000};
    int64_t room = random_one_in(random, testing_host() ? 8 : 2) ? 100000 : 3000;
    trial->rank = random_one_in(random, 20) ? 0 : 1 + random_below(random, USUAL_RANK);
    const size_t first = random_below(random, USUAL_RANK);
    for (size_t i = 0; i < trial->rank; i++) {
        const size_t axis = (first + i) % trial->rank;
        const int64_t limit = longest[random_below(random, COUNT_OF(longest))];
        trial->shape[axis] = random_between(random, 1, MIN(limit, room));
        room /= trial->shape[axis];
        trial->is_reduced[axis] = !random_one_in(random, 3);
        if (trial->is_reduced[axis])
            trial->axes[trial->axis_count++] =
                (int64_t)axis - (random_one_in(random, 2) ? (int64_t)trial->rank : 0);
    }
    trial->len = count_elements(trial->rank, trial->shape);
}

/* A few terms for each of many results, along short axes and long ones. */
static void choose_shallow_shape(trial_t *trial, random_t *random) {
    trial->rank = 3 + random_below(random, MAX_TRIAL_RANK - 2);
    const size_t reduced = random_below(random, trial->rank),
                 last = (reduced + 1 + random_below(random, trial->rank - 1)) % trial->rank;
    int64_t room = 6000;
    for (size_t axis = 0; axis < trial->rank; axis++) {
        trial->shape[axis] = random_between(random, 2, random_one_in(random, 3) ? 45 : 9);
        room /= axis == reduced || axis == last ? 1 : trial->shape[axis];
    }
    trial->shape[last] = room + 2;
    trial->is_reduced[reduced] = true;
    trial->axes[trial->axis_count++] = (int64_t)reduced;
    trial->len = count_elements(trial->rank, trial->shape);
}

/* Floats whose sums and products are exact in any order. */
static long double exact_operand(const trial_t *trial, random_t *random) {
    if (trial->op != DEVBUF_REDUCE_PRODUCT)
        return (long double)random_between(random, -20, 30);
    const long double factor = random_one_in(random, trial->len / 8 + 2) ? 2 : 1;
    return random_one_in(random, 2) ? factor : -1 / factor;
}

static void choose_elements(trial_t *trial, random_t *random) {
    static const long double few[] = {0, -0.0L, 1, -1, INFINITY, -INFINITY, 100};
    const devbuf_type_t part = part_of(trial->type);
    const size_t parts = trial->len * (is_complex(trial->type) ? 2 : 1), size = size_of(part);
    const size_t kinds = random_below(random, COUNT_OF(few) + 1); /* 0: any bits */
    const size_t rarity = 1 + random_below(random, parts + 1);
    trial->elements = random_scratch(random, parts * size);
    for (size_t i = 0; i < parts; i++) {
        if (trial->op <= DEVBUF_REDUCE_VARIANCE && is_float(part))
            set_number(part, trial->elements, i, exact_operand(trial, random));
        else if (trial->op <= DEVBUF_REDUCE_VARIANCE)
            trial->elements[i * size] |= trial->op == DEVBUF_REDUCE_PRODUCT;
        else if (trial->op >= DEVBUF_REDUCE_ALL) {
            if (random_one_in(random, rarity) == (trial->op == DEVBUF_REDUCE_ALL))
                set_number(part, trial->elements, i, few[random_below(random, 2)]);
        } else if (kinds > 0 ? !random_one_in(random, rarity + 9)
                             : isnan(number_at(part, trial->elements, i)))
            set_number(part, trial->elements, i, few[random_below(random, MAX(kinds, 1))]);
    }
}

/* ---- The model ---- */

typedef struct {
    size_t count, place;
    long double sum, imaginary, squares, product, extreme;
    uint64_t whole_sum, whole_product;
    bool has_zero, has_other;
} tally_t;

static void add_element(tally_t *tally, const trial_t *trial, size_t index) {
    const long double value = number_at(trial->type, trial->elements, index);
    const long double imaginary =
        is_complex(trial->type) ? number_at(part_of(trial->type), trial->elements, 2 * index + 1)
                                : 0;
    if (tally->count == 0)
        *tally = (tally_t){.product = 1, .whole_product = 1, .extreme = value};
    if (is_float(part_of(trial->type))) {
        tally->sum += value;
        tally->imaginary += imaginary;
        tally->squares += value * value;
        tally->product *= trial->op == DEVBUF_REDUCE_PRODUCT ? value : 1;
    } else {
        const uint64_t whole = value < 0 ? (uint64_t)(int64_t)value : (uint64_t)value;
        tally->whole_sum += whole;
        tally->whole_product *= whole;
    }
    const bool seeks_least = trial->op == DEVBUF_REDUCE_MIN || trial->op == DEVBUF_REDUCE_ARGMIN;
    if (!isnan(tally->extreme) &&
        (isnan(value) || (seeks_least ? value < tally->extreme : value > tally->extreme))) {
        tally->extreme = value;
        tally->place = tally->count;
    }
    *(value == 0 && imaginary == 0 ? &tally->has_zero : &tally->has_other) = true;
    tally->count++;
}

static size_t result_index(const trial_t *trial, size_t index) {
    size_t result = 0, stride = 1;
    for (size_t axis = trial->rank; axis-- > 0; index /= (size_t)trial->shape[axis]) {
        if (!trial->is_reduced[axis]) {
            result += index % (size_t)trial->shape[axis] * stride;
            stride *= (size_t)trial->shape[axis];
        }
    }
    return result;
}

static long double expected_number(const tally_t *tally, devbuf_reduce_op_t op) {
    const long double count = (long double)tally->count, mean = tally->sum / count;
    switch (op) {
    case DEVBUF_REDUCE_SUM: return tally->sum;
    case DEVBUF_REDUCE_PRODUCT: return tally->product;
    case DEVBUF_REDUCE_MEAN: return mean;
    case DEVBUF_REDUCE_VARIANCE: return tally->squares / count - mean * mean;
    case DEVBUF_REDUCE_ARGMIN:
    case DEVBUF_REDUCE_ARGMAX: return (long double)tally->place;
    case DEVBUF_REDUCE_ALL: return !tally->has_zero;
    case DEVBUF_REDUCE_ANY: return tally->has_other;
    default: return tally->extreme;
    }
}

static devbuf_type_t expected_type(const trial_t *trial) {
    if (trial->op >= DEVBUF_REDUCE_ARGMIN)
        return trial->op >= DEVBUF_REDUCE_ALL ? DEVBUF_BOOL : DEVBUF_I64;
    if (trial->op > DEVBUF_REDUCE_PRODUCT || is_float(part_of(trial->type)))
        return trial->type;
    return devbuf_type_name(trial->type)[0] == 'u' ? DEVBUF_U64 : DEVBUF_I64;
}

/* Only a mean and a variance round more than once. */
static long double tolerance(const trial_t *trial) {
    if (trial->op != DEVBUF_REDUCE_MEAN && trial->op != DEVBUF_REDUCE_VARIANCE)
        return 0;
    switch (trial->type) {
    case DEVBUF_F8_E4M3: return 0x1p-3L;
    case DEVBUF_F8_E5M2: return 0x1p-2L;
    case DEVBUF_F16: return 0x1p-10L;
    case DEVBUF_BF16: return 0x1p-7L;
    case DEVBUF_F32: return 0x1p-20L;
    default: return 0x1p-49L;
    }
}

static bool agrees(const trial_t *trial, const tally_t *tally, const void *results, size_t index) {
    const devbuf_type_t type = expected_type(trial);
    if (trial->op <= DEVBUF_REDUCE_PRODUCT && is_integer(type))
        return ((const uint64_t *)results)[index] ==
               (trial->op == DEVBUF_REDUCE_SUM ? tally->whole_sum : tally->whole_product);
    if (is_complex(type) && number_at(part_of(type), results, 2 * index + 1) != tally->imaginary)
        return false;
    if (type == DEVBUF_BOOL && ((const uint8_t *)results)[index] > 1)
        return false;
    devbuf_c128_t rounded;
    set_number(type, &rounded, 0, expected_number(tally, trial->op));
    const long double expected = number_at(type, &rounded, 0);
    const long double actual = number_at(type, results, index);
    return actual == expected || (isnan(actual) && isnan(expected)) ||
           fabsl(actual - expected) <= tolerance(trial) * fabsl(expected);
}

static void check_result(const trial_t *trial, const devbuf_t *source, const devbuf_t *result) {
    assert_int_equal(devbuf_type(result), expected_type(trial));
    assert_int_equal(devbuf_rank(result), trial->rank - trial->axis_count);
    for (size_t axis = 0, kept = 0; axis < trial->rank; axis++)
        if (!trial->is_reduced[axis])
            assert_int_equal(devbuf_shape(result)[kept++], trial->shape[axis]);

    tally_t *tallies = scratch(devbuf_len(result) * sizeof *tallies);
    for (size_t i = 0; i < trial->len; i++)
        add_element(&tallies[result_index(trial, i)], trial, i);
    DEVBUF_AUTO devbuf_t *on_host = NULL;
    assert_ok(devbuf_to_device(result, devbuf_host(), &on_host));
    const void *results = elements_of(on_host);
    for (size_t i = 0; i < devbuf_len(result); i++)
        if (!agrees(trial, &tallies[i], results, i))
            fail_at(HERE, "reduction %d of %zu %s at rank %zu: result %zu of %zu is %Lg, not %Lg",
                    (int)trial->op, trial->len, devbuf_type_name(trial->type), devbuf_rank(source),
                    i, devbuf_len(result), number_at(devbuf_type(result), results, i),
                    expected_number(&tallies[i], trial->op));
}

static void run_trial(devbuf_reduce_op_t op, devbuf_type_t type, random_t *random,
                      void (*shape)(trial_t *, random_t *)) {
    trial_t trial = {.op = op, .type = type};
    shape(&trial, random);
    choose_elements(&trial, random);
    DEVBUF_AUTO devbuf_t *source =
        scattered_array(random, type, trial.rank, trial.shape, trial.elements);
    DEVBUF_AUTO devbuf_t *result = NULL;
    assert_ok(devbuf_reduce(op, source, trial.axis_count, trial.axes, &result));
    check_result(&trial, source, result);
    if (!testing_host() && !random_one_in(random, 6))
        return;

    DEVBUF_AUTO devbuf_t *dst =
        scattered_array(random, devbuf_type(result), devbuf_rank(result), devbuf_shape(result),
                        random_scratch(random, devbuf_bytes(result)));
    assert_ok(devbuf_reduce_into(dst, op, source, trial.axis_count, trial.axes));
    check_result(&trial, source, dst);
}

/* Any gaps hold random bytes. */
static void run_strided(trial_t trial, const int64_t *strides, random_t *random) {
    trial.is_reduced[trial.axes[0]] = true;
    trial.len = count_elements(trial.rank, trial.shape);
    choose_elements(&trial, random);
    size_t span = 1;
    for (size_t axis = 0; axis < trial.rank; axis++)
        span += (size_t)((trial.shape[axis] - 1) * strides[axis]);
    DEVBUF_AUTO devbuf_t *memory = buffer_from(
        test_device(), trial.type, random_scratch(random, span * size_of(trial.type)), span);
    DEVBUF_AUTO devbuf_t *source = NULL, *result = NULL;
    assert_ok(devbuf_as_strided(memory, 0, trial.rank, trial.shape, strides, &source));
    assert_ok(devbuf_write(source, trial.type, trial.elements, trial.len));
    assert_ok(devbuf_reduce(trial.op, source, 1, trial.axes, &result));
    check_result(&trial, source, result);
}

/* `depths` gives each axis its place in memory, from the outermost. */
static void run_layout(trial_t trial, const int64_t *depths, random_t *random) {
    int64_t strides[MAX_TRIAL_RANK];
    for (size_t axis = 0; axis < trial.rank; axis++) {
        strides[axis] = 1;
        for (size_t other = 0; other < trial.rank; other++)
            strides[axis] *= depths[other] > depths[axis] ? trial.shape[other] : 1;
    }
    run_strided(trial, strides, random);
}

static void run_trials(devbuf_reduce_op_t first, devbuf_reduce_op_t last) {
    random_t random = random_seeded(first);
    size_t turn = random_below(&random, 3);
    for (devbuf_reduce_op_t op = first; op <= last; op++, turn++) {
        FOR_ALL_TYPES(type) {
            if (!is_possible(op, type) || !is_in_sample(turn + type, 5))
                continue;
            for (int round = 0; round < (testing_host() ? 12 : 1); round++)
                run_trial(op, type, &random, choose_shape);
        }
    }
}

TEST(sums_and_products_match_the_model) {
    run_trials(DEVBUF_REDUCE_SUM, DEVBUF_REDUCE_PRODUCT);
}

TEST(means_and_variances_match_the_model) {
    run_trials(DEVBUF_REDUCE_MEAN, DEVBUF_REDUCE_VARIANCE);
}

TEST(extremes_and_their_positions_match_the_model) {
    run_trials(DEVBUF_REDUCE_MIN, DEVBUF_REDUCE_ARGMAX);
}

TEST(all_and_any_match_the_model) {
    run_trials(DEVBUF_REDUCE_ALL, DEVBUF_REDUCE_ANY);
}

/* Short rows, a short kept axis, and kept axes in another order than the results'. */
TEST(many_results_of_few_elements_match_the_model) {
    static const struct {
        int64_t shape[MAX_TRIAL_RANK], depths[USUAL_RANK], axis;
    } layouts[] = {{{1, 3, 150, 43}, {0, 1, 2, 3}, 3},   {{1, 1, 300, 127}, {0, 1, 2, 3}, 3},
                   {{1, 1000, 19, 13}, {0, 1, 2, 3}, 2}, {{700, 1, 5, 4}, {0, 1, 2, 3}, 2},
                   {{3, 600, 2, 5}, {0, 1, 3, 2}, 3},    {{2, 130, 140, 3}, {0, 3, 2, 1}, 0}};
    static const devbuf_type_t types[] = {DEVBUF_U8, DEVBUF_F16, DEVBUF_F32, DEVBUF_I64};
    static const devbuf_reduce_op_t ops[] = {DEVBUF_REDUCE_ARGMIN, DEVBUF_REDUCE_ARGMAX,
                                             DEVBUF_REDUCE_SUM};
    if (!testing_host())
        skip();
    random_t random = random_seeded(9);
    for (size_t i = 0; i < COUNT_OF(layouts); i++) {
        for (size_t turn = 0; turn < COUNT_OF(types) * COUNT_OF(ops); turn++) {
            trial_t trial = {ops[turn % COUNT_OF(ops)], types[turn / COUNT_OF(ops)], USUAL_RANK, 1,
                             .axes = {layouts[i].axis}};
            memcpy(trial.shape, layouts[i].shape, sizeof trial.shape);
            run_layout(trial, layouts[i].depths, &random);
        }
    }
}

/* Each reduces its first axis. */
TEST(the_gaps_between_close_results_do_not_count) {
    static const struct {
        int64_t shape[MAX_TRIAL_RANK], strides[USUAL_RANK];
    } layouts[] = {{{19, 3, 401, 3}, {5200, 1700, 4, 1}}, /* RGB of RGBA */
                   {{7, 211, 3, 5}, {3200, 15, 1, 3}},    /* results in another order */
                   {{2100, 1, 1, 33}, {67, 0, 0, 2}},     /* slices of one tile */
                   {{29, 1, 3, 70}, {2, 0, 5000, 58}},    /* short rows with gaps */
                   {{37, 2, 40, 5}, {7, 11000, 270, 1}},  /* narrow columns of each kind */
                   {{37, 2, 40, 9}, {9, 14000, 333, 1}},  {{37, 2, 20, 23}, {24, 18000, 890, 1}}};
    static const devbuf_type_t types[] = {DEVBUF_U8, DEVBUF_F16, DEVBUF_BF16, DEVBUF_F32,
                                          DEVBUF_F64};
    static const devbuf_reduce_op_t ops[] = {DEVBUF_REDUCE_SUM, DEVBUF_REDUCE_VARIANCE,
                                             DEVBUF_REDUCE_MAX, DEVBUF_REDUCE_ARGMIN};
    if (!testing_host())
        skip();
    random_t random = random_seeded(10);
    for (size_t i = 0; i < COUNT_OF(layouts); i++) {
        for (size_t turn = 0; turn < COUNT_OF(types) * COUNT_OF(ops); turn++) {
            trial_t trial = {ops[turn % COUNT_OF(ops)], types[turn / COUNT_OF(ops)], USUAL_RANK, 1,
                             .axes = {0}};
            memcpy(trial.shape, layouts[i].shape, sizeof trial.shape);
            if (is_possible(trial.op, trial.type))
                run_strided(trial, layouts[i].strides, &random);
        }
    }
}

TEST(many_results_may_lie_in_another_order_than_their_source) {
    static const devbuf_reduce_op_t ops[] = {DEVBUF_REDUCE_SUM, DEVBUF_REDUCE_VARIANCE,
                                             DEVBUF_REDUCE_MIN, DEVBUF_REDUCE_ARGMAX};
    static const devbuf_type_t types[] = {DEVBUF_U8, DEVBUF_F16, DEVBUF_F32, DEVBUF_F64};
    random_t random = random_seeded(1);
    for (size_t op = 0; op < COUNT_OF(ops); op++)
        for (size_t type = 0; type < COUNT_OF(types); type++)
            for (int round = 0; round < 2 && is_possible(ops[op], types[type]); round++)
                run_trial(ops[op], types[type], &random, choose_shallow_shape);

    /* Short rows; and planes whose results are interleaved. */
    run_layout(
        (trial_t){DEVBUF_REDUCE_ARGMIN, DEVBUF_F16, 3, 1, .shape = {131, 43, 11}, .axes = {2}},
        (const int64_t[]){1, 0, 2}, &random);
    run_layout((trial_t){DEVBUF_REDUCE_SUM, DEVBUF_F32, 3, 1, .shape = {3, 1501, 5}, .axes = {0}},
               (const int64_t[]){0, 2, 1}, &random);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sums_and_products_match_the_model),
        cmocka_unit_test(means_and_variances_match_the_model),
        cmocka_unit_test(extremes_and_their_positions_match_the_model),
        cmocka_unit_test(all_and_any_match_the_model),
        cmocka_unit_test(many_results_of_few_elements_match_the_model),
        cmocka_unit_test(the_gaps_between_close_results_do_not_count),
        cmocka_unit_test(many_results_may_lie_in_another_order_than_their_source),
    };
    return RUN_DEVICE_TESTS(tests);
}
