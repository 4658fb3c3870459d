/* Calls on the same bytes take effect in call order, and a source is read before it is overwritten.
 * The long chains here read nothing back until the end: on a GPU they show a missing barrier. */
#include "support/support.h"

static const devbuf_memory_t memories[] = {DEVBUF_MEMORY_DEVICE, DEVBUF_MEMORY_PINNED,
                                           DEVBUF_MEMORY_UNIFIED};

TEST(a_copy_between_overlapping_slices_acts_as_memmove) {
    random_t random = random_seeded(1);
    const size_t sizes[] = {2, 67, 4099, MIB(3) + 5};
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        const size_t len = sizes[i], shifts[] = {0, 1, 16, len / 2, len - 1, len};
        CANVAS canvas = canvas_new(test_device(), DEVBUF_MEMORY_DEVICE, 2 * len + 32, &random);
        for (size_t j = 0; j < COUNT_OF(shifts); j++) {
            const patch_t low = {&canvas, DEVBUF_U8, 3, len};
            const patch_t high = {&canvas, DEVBUF_U8, 3 + shifts[j], len};
            patch_cast(high, low);
            assert_canvas(&canvas);
            patch_cast(low, high);
            patch_cast(low, high);
            assert_canvas(&canvas);
        }
    }
}

TEST(a_cast_may_overwrite_its_own_source) {
    random_t random = random_seeded(2);
    const devbuf_type_t pairs[][2] = {
        {DEVBUF_I8, DEVBUF_F32}, {DEVBUF_F32, DEVBUF_I8}, {DEVBUF_I32, DEVBUF_F32}};
    const size_t len = 70001, offsets[][2] = {{0, 0}, {0, 16}, {16, 0}, {40000, 0}, {0, 40000}};
    for (size_t i = 0; i < COUNT_OF(pairs); i++) {
        for (size_t j = 0; j < COUNT_OF(offsets); j++) {
            CANVAS canvas = canvas_new(test_device(), DEVBUF_MEMORY_DEVICE, 5 * len, &random);
            patch_cast((patch_t){&canvas, pairs[i][1], offsets[j][1], len},
                       (patch_t){&canvas, pairs[i][0], offsets[j][0], len});
            assert_canvas(&canvas);
        }
    }
}

TEST(two_wraps_of_the_same_memory_count_as_overlapping) {
    random_t random = random_seeded(3);
    const size_t len = 100003;
    uint32_t *data = random_scratch(&random, (len + 1) * sizeof *data);
    const uint32_t *before = memcpy(scratch(len * sizeof *data), data, len * sizeof *data);
    DEVBUF_AUTO devbuf_t *low = NULL;
    DEVBUF_AUTO devbuf_t *high = NULL;
    assert_ok(DEVBUF_WRAP(data, len, &low));
    assert_ok(DEVBUF_WRAP(data + 1, len, &high));
    assert_true(devbuf_may_alias(low, high));
    assert_ok(devbuf_copy(high, low));
    assert_holds(high, before);
}

TEST(a_write_from_the_buffers_own_mapping_acts_as_memmove) {
    random_t random = random_seeded(4);
    const size_t len = MIB(3);
    for (size_t i = 1; i < COUNT_OF(memories); i++) {
        CANVAS canvas = canvas_new(test_device(), memories[i], len + 5, &random);
        DEVBUF_AUTO devbuf_t *high = slice_of(canvas.bytes, 5, len);
        const void *low = map_of(canvas.bytes, DEVBUF_READ);
        assert_ok(devbuf_write(high, DEVBUF_U8, low, len));
        devbuf_unmap(canvas.bytes, low);
        memmove(canvas.expected + 5, canvas.expected, len);
        assert_canvas(&canvas);
    }
}

TEST(a_write_has_finished_with_its_source_when_it_returns) {
    random_t random = random_seeded(5);
    const size_t sizes[] = {4, 4096, MIB(5)};
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        const size_t len = sizes[i];
        const uint8_t *first = random_scratch(&random, len);
        uint8_t *source = scratch(len);
        DEVBUF_AUTO devbuf_t *wrapped = NULL;
        assert_ok(DEVBUF_WRAP(source, len, &wrapped));
        DEVBUF_AUTO devbuf_t *written = new_buffer(test_device(), DEVBUF_U8, len);
        DEVBUF_AUTO devbuf_t *copied = new_buffer(test_device(), DEVBUF_U8, len);

        memcpy(source, first, len);
        assert_ok(devbuf_write(written, DEVBUF_U8, source, len));
        memset(source, 0, len);
        assert_holds(written, first);

        memcpy(source, first, len);
        assert_ok(devbuf_copy(copied, wrapped));
        memset(source, 0, len);
        assert_holds(copied, first);
    }
}

TEST(each_of_many_dependent_steps_sees_the_one_before) {
    const size_t len = 4099, steps = 3000;
    DEVBUF_AUTO devbuf_t *ones = NULL;
    DEVBUF_AUTO devbuf_t *count = NULL;
    assert_ok(devbuf_ones(test_device(), DEVBUF_F32, len, &ones));
    assert_ok(devbuf_zeros(test_device(), DEVBUF_F32, len, &count));
    for (size_t i = 0; i < steps; i++)
        assert_ok(devbuf_axpy(count, DEVBUF_SCALAR(1), ones));
    float *expected = scratch(len * sizeof *expected);
    for (size_t i = 0; i < len; i++)
        expected[i] = (float)steps;
    assert_holds(count, expected);
}

/* Each step frees bytes that queued work has yet to read, and the next takes them from the pool. */
TEST(released_memory_is_not_reused_ahead_of_the_work_that_reads_it) {
    random_t random = random_seeded(6);
    const size_t len = KIB(256);
    const uint8_t *data = random_scratch(&random, len), *noise = random_scratch(&random, len);
    DEVBUF_AUTO devbuf_t *relay = buffer_from(test_device(), DEVBUF_U8, data, len);
    for (size_t step = 0; step < 90; step++) {
        const devbuf_memory_t memory = memories[step / 30];
        devbuf_t *next = new_in_memory(test_device(), memory, DEVBUF_U8, len);
        assert_ok(devbuf_copy(next, relay));
        devbuf_release(relay);
        relay = next;

        DEVBUF_AUTO devbuf_t *intruder = new_in_memory(test_device(), memory, DEVBUF_U8, len);
        if (step % 3 == 0)
            assert_ok(devbuf_fill(intruder, DEVBUF_SCALAR(0)));
        else if (step % 3 == 1 || !devbuf_is_mappable(intruder))
            assert_ok(devbuf_write(intruder, DEVBUF_U8, noise, len));
        else
            memset(map_of(intruder, DEVBUF_WRITE | DEVBUF_DISCARD), 0, len);
    }
    assert_holds(relay, data);
}

/* ---- Random chains ---- */

enum { CHAIN_CANVASES = 3 };

typedef struct {
    random_t random;
    canvas_t canvases[CHAIN_CANVASES];
    size_t bytes;
    const uint8_t *noise;
} chain_t;

static patch_t random_patch(chain_t *chain, devbuf_type_t type, size_t len) {
    const size_t size = size_of(type);
    return (patch_t){&chain->canvases[random_below(&chain->random, CHAIN_CANVASES)], type,
                     size * random_below(&chain->random, chain->bytes / size - len + 1), len};
}

static void check_or_change_by_mapping(chain_t *chain, patch_t patch) {
    DEVBUF_AUTO devbuf_t *view = patch_view(patch);
    if (!devbuf_is_mappable(view) || random_one_in(&chain->random, 3)) {
        assert_holds(view, patch_expected(patch));
    } else if (random_one_in(&chain->random, 2)) {
        assert_memory_equal(map_of(view, DEVBUF_READ), patch_expected(patch), patch.len);
    } else {
        memcpy(map_of(view, DEVBUF_WRITE), chain->noise, patch.len);
        memcpy(patch_expected(patch), chain->noise, patch.len);
    }
}

/* Mostly copies and widening casts, which carry a wrong byte onward instead of erasing it. */
static void take_step(chain_t *chain, bool host_joins_in) {
    random_t *random = &chain->random;
    const size_t len = 1 + random_below(random, random_one_in(random, 4) ? 64 : chain->bytes / 8);
    const patch_t bytes = random_patch(chain, DEVBUF_U8, len);
    const uint8_t *noise = chain->noise + random_below(random, chain->bytes / 2);
    const size_t choice = random_below(random, host_joins_in ? 20 : 17);
    if (choice < 10) {
        patch_cast(bytes, random_patch(chain, DEVBUF_U8, len));
    } else if (choice < 13) {
        const patch_t words = random_patch(chain, DEVBUF_I32, len / 4);
        patch_cast(words, random_patch(chain, DEVBUF_I16, words.len));
    } else if (choice < 14) {
        patch_fill(random_patch(chain, DEVBUF_U32, len / 4), noise);
    } else if (choice < 17) {
        patch_write(bytes, noise);
    } else if (choice < 19) {
        check_or_change_by_mapping(chain, bytes);
    } else {
        assert_ok(devbuf_device_flush(test_device()));
    }
}

static void run_chain(uint64_t seed, size_t bytes, size_t steps, bool mixed) {
    chain_t chain = {.random = random_seeded(seed), .bytes = bytes};
    chain.noise = random_scratch(&chain.random, bytes);
    for (size_t i = 0; i < CHAIN_CANVASES; i++)
        chain.canvases[i] =
            canvas_new(test_device(), memories[mixed ? i : 0], bytes, &chain.random);
    for (size_t step = 1; step <= steps; step++) {
        take_step(&chain, mixed);
        /* Seldom enough for long batches, often enough that a wrong byte is still there. */
        for (size_t i = 0; step % 100 == 0 && i < CHAIN_CANVASES; i++)
            assert_canvas(&chain.canvases[i]);
    }
    for (size_t i = 0; i < CHAIN_CANVASES; i++)
        canvas_release(&chain.canvases[i]);
}

TEST(a_chain_of_small_overlapping_operations_runs_in_order) {
    run_chain(7, KIB(4), 3000, false);
}

TEST(a_chain_of_large_overlapping_operations_runs_in_order) {
    run_chain(8, MIB(4), 400, false);
}

TEST(a_chain_over_all_memory_kinds_with_maps_and_reads_runs_in_order) {
    run_chain(9, KIB(16), 2000, true);
    run_chain(10, MIB(2), 300, true);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_copy_between_overlapping_slices_acts_as_memmove),
        cmocka_unit_test(a_cast_may_overwrite_its_own_source),
        cmocka_unit_test(two_wraps_of_the_same_memory_count_as_overlapping),
        cmocka_unit_test(a_write_from_the_buffers_own_mapping_acts_as_memmove),
        cmocka_unit_test(a_write_has_finished_with_its_source_when_it_returns),
        cmocka_unit_test(each_of_many_dependent_steps_sees_the_one_before),
        cmocka_unit_test(released_memory_is_not_reused_ahead_of_the_work_that_reads_it),
        cmocka_unit_test(a_chain_of_small_overlapping_operations_runs_in_order),
        cmocka_unit_test(a_chain_of_large_overlapping_operations_runs_in_order),
        cmocka_unit_test(a_chain_over_all_memory_kinds_with_maps_and_reads_runs_in_order),
    };
    return RUN_DEVICE_TESTS(tests);
}
