/* The loop planner against a naive walk over every index. */
#include "backend/loop.h"

#include "support/support.h"

enum { ROUNDS = 2000, MAX_AXES = 5, MAX_EXTENT = 4, MAX_POSITIONS = 1024 };

/* The byte offset of each operand at one position of a loop. */
typedef struct {
    int64_t offsets[LOOP_MAX_OPERANDS];
} position_t;

typedef struct {
    size_t count;
    position_t positions[MAX_POSITIONS];
} walk_t;

static void walk_on(walk_t *walk, const loop_t *loop) {
    int64_t index[DEVBUF_MAX_RANK] = {0};
    size_t axis = 0;
    do {
        assert_true(walk->count < MAX_POSITIONS);
        position_t position = {{0}};
        for (size_t i = 0; i < loop->operand_count; i++) {
            const operand_t *operand = &loop->operands[i];
            position.offsets[i] = operand->offset;
            for (size_t j = 0; j < loop->rank; j++)
                position.offsets[i] +=
                    index[j] * operand->strides[j] * (int64_t)size_of(operand->type);
        }
        walk->positions[walk->count++] = position;
        for (axis = 0; axis < loop->rank && ++index[axis] == loop->extents[axis]; axis++)
            index[axis] = 0;
    } while (axis < loop->rank);
}

static walk_t walk_of(const loop_t *loop) {
    walk_t walk = {0};
    walk_on(&walk, loop);
    return walk;
}

static void assert_same_walk(const walk_t *a, const walk_t *b) {
    assert_int_equal(a->count, b->count);
    assert_memory_equal(a->positions, b->positions, a->count * sizeof(position_t));
}

/* A dense array with its axes permuted and turned, and with `gaps` also padded. */
static void scramble_strides(loop_t *loop, size_t operand, bool gaps, random_t *random) {
    size_t order[MAX_AXES] = {0};
    for (size_t i = 0; i < loop->rank; i++) {
        const size_t place = random_one_in(random, 2) ? i : random_below(random, i + 1);
        order[i] = order[place];
        order[place] = i;
    }
    int64_t stride = 1;
    for (size_t i = 0; i < loop->rank; i++) {
        stride += gaps && random_one_in(random, 5);
        loop->operands[operand].strides[order[i]] = random_one_in(random, 4) ? -stride : stride;
        stride *= loop->extents[order[i]];
    }
}

static loop_t random_loop(random_t *random, bool gaps) {
    loop_t loop = {.rank = random_below(random, MAX_AXES + 1),
                   .operand_count = 1 + random_below(random, LOOP_MAX_OPERANDS)};
    for (size_t axis = 0; axis < loop.rank; axis++)
        loop.extents[axis] = random_between(random, 1, MAX_EXTENT);
    for (size_t i = 0; i < loop.operand_count; i++) {
        operand_t *operand = &loop.operands[i];
        operand->type = (devbuf_type_t)random_between(random, DEVBUF_U8, DEVBUF_C128);
        operand->offset = (int64_t)MIB(1) + 16 * random_between(random, 0, 9);
        if (i == 0 || (gaps && random_one_in(random, 2)))
            scramble_strides(&loop, i, gaps, random);
        else
            memcpy(operand->strides, loop.operands[0].strides, sizeof operand->strides);
        if (i > 0 && gaps && random_one_in(random, 4))
            operand->strides[random_below(random, MAX_AXES)] = 0;
    }
    return loop;
}

static int by_destination(const void *a, const void *b) {
    const int64_t first = ((const position_t *)a)->offsets[0];
    const int64_t second = ((const position_t *)b)->offsets[0];
    return (first > second) - (first < second);
}

TEST(a_plan_pairs_the_same_elements_and_walks_the_destination_forwards) {
    random_t random = random_seeded(1);
    for (size_t round = 0; round < ROUNDS; round++) {
        loop_t loop = random_loop(&random, true);
        walk_t before = walk_of(&loop);
        qsort(before.positions, before.count, sizeof(position_t), by_destination);
        loop_plan(&loop);
        const walk_t after = walk_of(&loop);
        assert_same_walk(&after, &before);
        assert_true(loop.rank >= 1);
        for (size_t axis = 0; axis < loop.rank; axis++)
            assert_true(loop.extents[axis] > 1 || after.count == 1);
    }
}

TEST(operands_that_are_dense_alike_end_as_one_axis_of_stride_1) {
    random_t random = random_seeded(2);
    for (size_t round = 0; round < ROUNDS; round++) {
        loop_t loop = random_loop(&random, false);
        loop_plan(&loop);
        assert_int_equal(loop.rank, 1);
        for (size_t i = 0; i < loop.operand_count; i++)
            assert_int_equal(loop.operands[i].strides[0], 1);
    }
}

TEST(merging_keeps_the_order_of_the_elements) {
    random_t random = random_seeded(3);
    for (size_t round = 0; round < ROUNDS; round++) {
        loop_t loop = random_loop(&random, true);
        const walk_t before = walk_of(&loop);
        loop_merge(&loop);
        const walk_t after = walk_of(&loop);
        assert_same_walk(&after, &before);
    }
}

static void assert_measures(const loop_t *loop, const walk_t *walk, size_t operand) {
    const int64_t size = (int64_t)size_of(loop->operands[operand].type);
    const int64_t first = walk->positions[0].offsets[operand];
    int64_t lowest = first, highest = first;
    bool dense = true;
    for (size_t i = 0; i < walk->count; i++) {
        const int64_t offset = walk->positions[i].offsets[operand];
        lowest = offset < lowest ? offset : lowest;
        highest = offset > highest ? offset : highest;
        dense &= offset == first + (int64_t)i * size;
    }
    assert_int_equal(loop_region(loop, operand).offset, lowest);
    assert_int_equal(loop_region(loop, operand).bytes, highest + size - lowest);
    assert_int_equal(loop_is_dense(loop, operand), dense);
}

TEST(counts_regions_and_density_are_those_of_the_walk) {
    random_t random = random_seeded(4);
    for (size_t round = 0; round < ROUNDS; round++) {
        const loop_t loop = random_loop(&random, true);
        const walk_t walk = walk_of(&loop);
        assert_int_equal(loop_elements(&loop), walk.count);
        for (size_t i = 0; i < loop.operand_count; i++)
            assert_measures(&loop, &walk, i);
    }
}

typedef struct {
    walk_t walk;
    int64_t limit;
    size_t visits, failing_visit;
} pieces_t;

static devbuf_status_t collect(void *context, const loop_t *piece) {
    pieces_t *pieces = context;
    assert_in_range(loop_elements(piece), 1, pieces->limit);
    walk_on(&pieces->walk, piece);
    return ++pieces->visits == pieces->failing_visit ? DEVBUF_ERR_IO : DEVBUF_OK;
}

TEST(pieces_keep_to_their_limit_and_add_up_to_the_loop_in_order) {
    random_t random = random_seeded(5);
    for (size_t round = 0; round < ROUNDS; round++) {
        const loop_t loop = random_loop(&random, true);
        const walk_t whole = walk_of(&loop);
        pieces_t pieces = {.limit = random_between(&random, 1, 40)};
        assert_ok(loop_for_pieces(&loop, pieces.limit, collect, &pieces));
        assert_same_walk(&pieces.walk, &whole);
    }
}

TEST(a_failed_visit_is_the_last) {
    const loop_t loop = {2, 1, {10, 10}, {{.type = DEVBUF_U8, .strides = {1, 20}}}};
    pieces_t pieces = {.limit = 4, .failing_visit = 5};
    assert_int_equal(loop_for_pieces(&loop, pieces.limit, collect, &pieces), DEVBUF_ERR_IO);
    assert_int_equal(pieces.visits, 5);
}

TEST(sizes_beyond_32_bits_are_kept_whole) {
    const int64_t big = (INT64_C(1) << 32) + 1;
    loop_t loop = {2, 1, {3, big}, {{.type = DEVBUF_U16, .strides = {big, 1}}}};
    loop_plan(&loop);
    assert_int_equal(loop.rank, 1);
    assert_int_equal(loop_elements(&loop), 3 * big);
    assert_int_equal(loop_region(&loop, 0).bytes, 6 * big);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_plan_pairs_the_same_elements_and_walks_the_destination_forwards),
        cmocka_unit_test(operands_that_are_dense_alike_end_as_one_axis_of_stride_1),
        cmocka_unit_test(merging_keeps_the_order_of_the_elements),
        cmocka_unit_test(counts_regions_and_density_are_those_of_the_walk),
        cmocka_unit_test(pieces_keep_to_their_limit_and_add_up_to_the_loop_in_order),
        cmocka_unit_test(a_failed_visit_is_the_last),
        cmocka_unit_test(sizes_beyond_32_bits_are_kept_whole),
    };
    return RUN_TESTS(tests);
}
