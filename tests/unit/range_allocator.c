/* The range allocator against a model that marks each unit of each arena. */
#include "base/range_allocator.h"

#include "support/support.h"

enum { ARENAS = 3, LARGEST_ARENA = 1500, SLOTS = 80, STEPS = 20000 };

typedef struct {
    size_t size;
    bool taken[LARGEST_ARENA];
    range_t *first;
} arena_model_t;

static size_t longest_gap(const arena_model_t *arenas) {
    size_t longest = 0;
    for (size_t i = 0; i < ARENAS; i++) {
        for (size_t unit = 0, run = 0; unit < arenas[i].size; unit++) {
            run = arenas[i].taken[unit] ? 0 : run + 1;
            longest = run > longest ? run : longest;
        }
    }
    return longest;
}

static void mark(const range_t *range, bool taken) {
    arena_model_t *arena = range->arena;
    assert_true(range->offset + range->size <= arena->size);
    for (uint64_t unit = range->offset; unit < range->offset + range->size; unit++) {
        assert_int_not_equal(arena->taken[unit], taken);
        arena->taken[unit] = taken;
    }
}

static range_t *take(range_allocator_t *allocator, uint64_t size) {
    range_t *range = range_find(allocator, size);
    if (range) {
        assert_true(range->is_free && range->size >= size);
        assert_true(range_take(allocator, range, size));
        assert_int_equal(range->size, size);
    }
    return range;
}

static void give_back(range_allocator_t *allocator, range_t **slot) {
    mark(*slot, false);
    range_give_back(allocator, *slot);
    *slot = NULL;
}

TEST(ranges_never_overlap_and_room_is_found_wherever_there_is_some) {
    random_t random = random_seeded(1);
    range_allocator_t allocator = {0};
    arena_model_t arenas[ARENAS] = {{.size = 64}, {.size = 1000}, {.size = LARGEST_ARENA}};
    for (size_t i = 0; i < ARENAS; i++)
        arenas[i].first = range_add_arena(&allocator, &arenas[i], arenas[i].size);

    range_t *slots[SLOTS] = {NULL};
    for (size_t step = 0; step < STEPS; step++) {
        range_t **slot = &slots[random_below(&random, SLOTS)];
        if (*slot) {
            give_back(&allocator, slot);
            continue;
        }
        const size_t size = 1 + random_below(&random, random_one_in(&random, 4) ? 600 : 40);
        *slot = take(&allocator, size);
        if (*slot)
            mark(*slot, true);
        else /* Bins may hide a gap that is only just large enough. */
            assert_true(longest_gap(arenas) < size + size / 8 + 1);
    }

    for (size_t i = 0; i < SLOTS; i++)
        if (slots[i])
            give_back(&allocator, &slots[i]);
    for (size_t i = 0; i < ARENAS; i++) {
        assert_true(range_arena_is_idle(arenas[i].first));
        assert_int_equal(arenas[i].first->size, arenas[i].size);
        range_remove_arena(&allocator, arenas[i].first);
    }
    assert_null(range_find(&allocator, 1));
}

TEST(an_arena_of_any_size_serves_a_request_for_all_of_it) {
    const uint64_t sizes[] = {1, 7, 9, 1001, (UINT64_C(1) << 32) + 64, INT64_MAX};
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        range_allocator_t allocator = {0};
        range_t *first = range_add_arena(&allocator, NULL, sizes[i]);
        assert_null(range_find(&allocator, sizes[i] + 1));
        assert_ptr_equal(take(&allocator, sizes[i]), first);
        assert_false(range_arena_is_idle(first));
        assert_null(range_find(&allocator, 1));
        range_give_back(&allocator, first);
        range_remove_arena(&allocator, first);
    }
}

TEST(a_small_request_leaves_the_large_gaps_alone) {
    range_allocator_t allocator = {0};
    const uint64_t sizes[] = {4096, 100, 40, 65536};
    range_t *firsts[COUNT_OF(sizes)];
    for (size_t i = 0; i < COUNT_OF(sizes); i++)
        firsts[i] = range_add_arena(&allocator, NULL, sizes[i]);
    assert_ptr_equal(range_find(&allocator, 64), firsts[1]);
    assert_ptr_equal(range_find(&allocator, 101), firsts[0]);
    for (size_t i = 0; i < COUNT_OF(sizes); i++)
        range_remove_arena(&allocator, firsts[i]);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(ranges_never_overlap_and_room_is_found_wherever_there_is_some),
        cmocka_unit_test(an_arena_of_any_size_serves_a_request_for_all_of_it),
        cmocka_unit_test(a_small_request_leaves_the_large_gaps_alone),
    };
    return RUN_TESTS(tests);
}
