/* Sort, top-k, search and unique, against qsort on exact numbers. */
#include "support/arrays.h"

#include <devbuf/sort.h>

#define INFINITE ((double)INFINITY)

typedef struct {
    long double number;
    size_t position;
    int direction;
} entry_t;

static int compare_entries(const void *left, const void *right) {
    const entry_t *a = left, *b = right;
    const int order = a->direction * compare_in_order(a->number, b->number);
    return order ? order : (a->position > b->position) - (a->position < b->position);
}

static void sort_line(entry_t *entries, const plain_t *a, size_t start, size_t pitch, size_t length,
                      bool descending) {
    for (size_t i = 0; i < length; i++)
        entries[i] = (entry_t){plain_at(a, start + i * pitch), i, descending ? -1 : 1};
    qsort(entries, length, sizeof *entries, compare_entries);
}

/* A `k` of the whole extent is the sort. */
static void check_first(random_t *random, const plain_t *plain, size_t axis, size_t k) {
    const bool descending = random_one_in(random, 2);
    const size_t pitch = plain_pitch(plain, axis), length = (size_t)plain->shape[axis];
    plain_t shaped = *plain;
    shaped.shape[axis] = (int64_t)k;
    const plain_t values = plain_zeros(plain->type, plain->rank, shaped.shape),
                  indices = plain_zeros(DEVBUF_I64, plain->rank, shaped.shape);
    entry_t *entries = scratch(length * sizeof *entries);
    for (size_t line = 0; line < plain->len / length; line++) {
        const size_t start = line / pitch * pitch * length + line % pitch,
                     first = line / pitch * pitch * k + line % pitch;
        sort_line(entries, plain, start, pitch, length, descending);
        for (size_t i = 0; i < k; i++) {
            plain_copy_element(&values, first + i * pitch, plain,
                               start + entries[i].position * pitch);
            ((int64_t *)indices.elements)[first + i * pitch] = (int64_t)entries[i].position;
        }
    }
    DEVBUF_AUTO devbuf_t *a = plain_view(random, plain), *sorted = NULL, *order = NULL;
    assert_ok(k == length ? devbuf_sort(a, (int64_t)axis, descending, &sorted, &order)
                          : devbuf_top_k(a, (int64_t)axis, k, descending, &sorted, &order));
    assert_holds(order, indices.elements);
    assert_holds(sorted, values.elements);
    if (pipelines_are_slow() && !random_one_in(random, 3))
        return;
    assert_ok(devbuf_fill(sorted, DEVBUF_SCALAR(0)));
    assert_ok(devbuf_fill(order, DEVBUF_SCALAR(0)));
    assert_ok(devbuf_top_k_into(sorted, NULL, a, (int64_t)axis, k, descending));
    assert_ok(devbuf_top_k_into(NULL, order, a, (int64_t)axis, k, descending));
    assert_holds(sorted, values.elements);
    assert_holds(order, indices.elements);
}

static void check_shape(random_t *random, devbuf_type_t type, size_t rank, const int64_t *shape,
                        size_t axis, size_t k) {
    const plain_t plain = plain_awkward(random, type, rank, shape);
    check_first(random, &plain, axis, MIN(k, (size_t)shape[axis]));
}

TEST(every_type_sorts_as_the_model) {
    require_sample(1, 4);
    random_t random = random_seeded(1);
    FOR_SOME_TYPES(type, 0, 17) {
        if (is_complex(type))
            continue;
        check_shape(&random, type, INTEGERS(3, random_between(&random, 1, 500), 2), 1, SIZE_MAX);
        check_shape(&random, type, INTEGERS(2, random_between(&random, 4097, 6000)), 1, SIZE_MAX);
        check_shape(&random, type, INTEGERS(2, random_between(&random, 2000, 6000)), 1,
                    random_below(&random, 60));
    }
}

TEST(rows_of_any_length_sort_as_the_model) {
    require_sample(0, 2);
    random_t random = random_seeded(2);
    static const int64_t shapes[][2] = {{3, 1},    {2, 1000}, {1, 2048}, {700, 2},
                                        {300, 7},  {9, 32},   {9, 33},   {3, 1024},
                                        {2, 1025}, {1, 4096}, {3, 8192}, {1, 140003}};
    for (size_t i = 0; i < COUNT_OF(shapes); i++)
        if (is_in_sample(i, 3))
            check_shape(&random, DEVBUF_F32, 2, shapes[i], 1, SIZE_MAX);
    if (is_in_sample(4, 5))
        check_shape(&random, DEVBUF_I64, INTEGERS(5000), 0, SIZE_MAX);
    if (!pipelines_are_slow()) /* a GPU has larger tiles for more than 2^17 keys */
        check_shape(&random, DEVBUF_I64, INTEGERS(3, 50001), 1, SIZE_MAX);
    const plain_t few = plain_wholes(&random, DEVBUF_F32, INTEGERS(70000), 1, 2);
    check_first(&random, &few, 0, few.len);
    check_first(&random, &few, 0, 50);
}

/* The host has networks for powers of two, splits longer rows, and shares the longest. */
TEST(wide_keys_sort_around_each_power_of_two_on_several_threads) {
    if (!testing_host())
        skip();
    random_t random = random_seeded(7);
    static const devbuf_type_t types[] = {DEVBUF_I32, DEVBUF_F32, DEVBUF_U64, DEVBUF_F64};
    for (int64_t power = 8; power <= 65536; power *= 2) {
        for (size_t i = 0; i < COUNT_OF(types); i++) {
            assert_ok(devbuf_set_host_threads(i % 2 ? 5 : 16));
            const int64_t length = power + random_between(&random, -1, 1);
            const size_t k = (size_t)(random_one_in(&random, 3) ? length * 2 / 3 : length);
            const plain_t wholes = plain_wholes(&random, types[i], INTEGERS(length), 0,
                                                random_one_in(&random, 2) ? 3 : length);
            check_first(&random, &wholes, 0, k);
            check_shape(&random, types[i], INTEGERS(length), 0, k);
        }
    }
    assert_ok(devbuf_set_host_threads(1)); /* and so parts that are split in place */
    for (size_t i = 0; i < COUNT_OF(types); i++)
        check_shape(&random, types[i], INTEGERS(20011), 0, SIZE_MAX);
    assert_ok(devbuf_set_host_threads(16));
    for (size_t i = 0; i < COUNT_OF(types); i++) { /* the lowest or the highest key fills buckets */
        const plain_t ends = plain_wholes(&random, types[i], INTEGERS(40000), 0, 9);
        for (size_t at = 0; at < ends.len; at++)
            if (plain_at(&ends, at) > 1)
                plain_set(&ends, at,
                          at % 2               ? 0
                          : is_float(types[i]) ? (long double)NAN
                                               : INT32_MAX);
        for (int round = 0; round < 3; round++)
            check_first(&random, &ends, 0, ends.len);
    }
    assert_ok(devbuf_set_host_threads(0));
}

TEST(top_k_is_the_start_of_the_sort_for_any_k) {
    require_sample(2, 4);
    random_t random = random_seeded(3);
    const plain_t rising = plain_zeros(DEVBUF_F32, INTEGERS(54822));
    for (size_t i = 0; i < rising.len; i++)
        plain_set(&rising, i, (long double)i);
    static const size_t counts[] = {0, 1, 50, 200, 1025};
    for (size_t i = 0; i < COUNT_OF(counts); i++) {
        check_first(&random, &rising, 0, counts[i]);
        check_shape(&random, DEVBUF_F32, INTEGERS(2, 20001), 1, counts[i]);
    }
}

TEST(nans_zeros_and_infinities_take_their_places) {
    DEVBUF_AUTO devbuf_t *nans = BUFFER_OF(DEVBUF_F32, 3, (double)NAN, 1, -(double)NAN, 0),
                         *zeros = BUFFER_OF(DEVBUF_F32, 0.0, -0.0, 0.0, -0.0);
    DEVBUF_AUTO devbuf_t *lows = BUFFER_OF(DEVBUF_F32, -INFINITE, 5, -INFINITE),
                         *five = new_buffer(test_device(), DEVBUF_U8, 5);
    DEVBUF_AUTO devbuf_t *four = slice_of(five, 0, 4), *two = slice_of(five, 0, 2);
    assert_ok(devbuf_sort_into(NULL, five, nans, 0, false));
    assert_numbers(five, 4, 2, 0, 1, 3);
    for (int descending = 0; descending < 2; descending++) {
        assert_ok(devbuf_sort_into(zeros, four, zeros, -1, descending));
        assert_numbers(four, 0, 1, 2, 3);
        assert_holds(zeros, ((float[]){0.0F, -0.0F, 0.0F, -0.0F}));
    }
    assert_ok(devbuf_top_k_into(NULL, two, lows, 0, 2, true));
    assert_numbers(two, 1, 0);
}

TEST(rows_move_with_their_keys_and_shared_owners_keep_theirs) {
    DEVBUF_AUTO devbuf_t *keys = BUFFER_OF(DEVBUF_F32, 2, 7, 2, 5),
                         *tags = BUFFER_OF(DEVBUF_C128, 10, 11, 12, 13), *shared = share_of(tags);
    DEVBUF_AUTO devbuf_t *pairs =
        with_shape(BUFFER_OF(DEVBUF_U8, 0, 1, 2, 3, 4, 5, 6, 7), INTEGERS(4, 2));
    assert_ok(devbuf_sort_by_key(keys, 2, (devbuf_t *[]){tags, pairs}, true));
    assert_numbers(keys, 7, 5, 2, 2);
    assert_numbers(tags, 11, 13, 10, 12);
    assert_numbers(pairs, 2, 3, 6, 7, 0, 1, 4, 5);
    assert_numbers(shared, 10, 11, 12, 13);
    assert_ok(devbuf_sort_by_key(keys, 0, NULL, false));
    assert_numbers(keys, 2, 2, 5, 7);
}

static void check_unique_and_search(random_t *random, devbuf_type_t type, int64_t rows) {
    const plain_t plain = plain_awkward(random, type, INTEGERS(rows, 3));
    const plain_t inverse = plain_zeros(DEVBUF_I64, INTEGERS(rows, 3)),
                  lefts = plain_zeros(DEVBUF_I64, INTEGERS(rows, 3));
    const plain_t rights = plain_zeros(DEVBUF_I64, INTEGERS(rows, 3)),
                  sorted = plain_zeros(type, INTEGERS(rows * 3));
    const plain_t values = plain_zeros(type, INTEGERS(rows * 3)),
                  counts = plain_zeros(DEVBUF_I64, INTEGERS(rows * 3));
    entry_t *entries = scratch(plain.len * sizeof *entries + 1);
    sort_line(entries, &plain, 0, 1, plain.len, false);
    size_t distinct = 0;
    for (size_t first = 0, end = 0; first < plain.len; first = end, distinct++) {
        while (end < plain.len && compare_in_order(entries[first].number, entries[end].number) == 0)
            end++;
        plain_copy_element(&values, distinct, &plain, entries[first].position);
        plain_set(&counts, distinct, (long double)(end - first));
        for (size_t i = first; i < end; i++) {
            plain_copy_element(&sorted, i, &plain, entries[i].position);
            plain_set(&inverse, entries[i].position, (long double)distinct);
            plain_set(&lefts, entries[i].position, (long double)first);
            plain_set(&rights, entries[i].position, (long double)end);
        }
    }
    DEVBUF_AUTO devbuf_t *a = plain_view(random, &plain), *table = plain_view(random, &sorted);
    DEVBUF_AUTO devbuf_t *found = NULL, *lengths_found = NULL, *places = NULL, *searched = NULL;
    assert_ok(devbuf_unique(a, &found, &lengths_found, &places));
    assert_int_equal(devbuf_len(found), distinct);
    assert_holds(found, values.elements);
    assert_holds(lengths_found, counts.elements);
    assert_same_numbers(places, &inverse);
    assert_ok(devbuf_search_sorted(table, a, false, &searched));
    assert_same_numbers(searched, &lefts);
    assert_ok(devbuf_search_sorted_into(searched, table, a, true));
    assert_same_numbers(searched, &rights);
}

TEST(unique_and_search_match_the_model) {
    require_sample(1, 4);
    random_t random = random_seeded(4);
    FOR_SOME_TYPES(type, 0, 17) {
        if (!is_complex(type))
            check_unique_and_search(&random, type, random_between(&random, 1, 300));
    }
    check_unique_and_search(&random, DEVBUF_F32, 0);
    check_unique_and_search(&random, DEVBUF_F32, 5000);
    DEVBUF_AUTO devbuf_t *values = BUFFER_OF(DEVBUF_F32, -1, 9), *places = NULL;
    DEVBUF_AUTO devbuf_t *none = new_buffer(test_device(), DEVBUF_F32, 0);
    assert_ok(devbuf_search_sorted(none, values, true, &places));
    assert_numbers(places, 0, 0);
}

TEST(a_sort_without_room_for_its_scratch_changes_nothing) {
    require_vulkan();
    devbuf_device_t *device = open_test_device(MIB(20));
    DEVBUF_AUTO devbuf_t *a = NULL;
    assert_ok(devbuf_ones(device, DEVBUF_F32, MIB(2), &a));
    devbuf_device_release(device);
    put(a, 0, 5);
    assert_fails(devbuf_sort_into(a, NULL, a, 0, false), OUT_OF_DEVICE_MEMORY, "bytes");
    DEVBUF_AUTO devbuf_t *start = slice_of(a, 0, 2);
    assert_numbers(start, 5, 1);
}

static void sort_wrongly(devbuf_device_t *device) {
    DEVBUF_AUTO devbuf_t *a = new_buffer(device, DEVBUF_I32, 200),
                         *z = new_buffer(device, DEVBUF_C64, 200),
                         *small = new_buffer(device, DEVBUF_I8, 200);
    DEVBUF_AUTO devbuf_t *part = slice_of(a, 0, 4),
                         *square = with_shape(view_of(part, DEVBUF_READ_WRITE), INTEGERS(2, 2));
    devbuf_t *values = a, *indices = a;
    assert_fails(devbuf_sort(z, 0, false, &values, &indices), TYPE_MISMATCH, "c64");
    assert_true(!values && !indices);
    assert_fails(devbuf_sort(a, 0, false, NULL, NULL), INVALID_ARGUMENT, "NULL");
    assert_fails(devbuf_top_k(a, 0, 201, true, &values, NULL), OUT_OF_RANGE, "201", "200");
    assert_fails(devbuf_sort_into(NULL, small, a, 0, false), TYPE_MISMATCH, "199", "i8");
    assert_fails(devbuf_sort_into(a, a, a, 0, false), INVALID_ARGUMENT, "overlap");
    assert_fails(devbuf_sort_by_key(a, 1, &part, false), SHAPE_MISMATCH, "[4]");
    assert_fails(devbuf_sort_by_key(a, 1, &a, false), INVALID_ARGUMENT, "overlap");
    assert_fails(devbuf_search_sorted(square, a, false, &values), RANK_MISMATCH, "[2, 2]");
    assert_fails(devbuf_search_sorted(a, small, false, &values), TYPE_MISMATCH, "i8");
    assert_fails(devbuf_unique(z, &values, NULL, NULL), TYPE_MISMATCH, "c64");
}

TEST(bad_arguments_are_refused) {
    assert_fails_alike(sort_wrongly);
}

TEST(nans_of_either_sign_come_last_among_millions) {
    require_sample(3, 4);
    enum { LEN = 1 << 22 };
    const float pattern[] = {3, NAN, 1, -NAN, 0};
    static const int ranks[] = {2, 3, 1, 3, 0};
    const plain_t plain = plain_zeros(DEVBUF_F32, INTEGERS(LEN));
    int64_t *expected = scratch(LEN * sizeof *expected), *next = expected;
    for (int64_t i = 0; i < LEN; i++)
        ((float *)plain.elements)[i] = pattern[i % 5];
    for (int rank = 0; rank < 4; rank++)
        for (int64_t i = 0; i < LEN; i++)
            if (ranks[i % 5] == rank)
                *next++ = i;
    DEVBUF_AUTO devbuf_t *a = plain_buffer(&plain), *order = NULL;
    assert_ok(devbuf_sort(a, 0, false, NULL, &order));
    assert_holds(order, expected);
}

/* Lavapipe's subgroups have a thread for each 32 bits of its vectors. */
TEST(subgroups_of_other_sizes_sort_alike) {
#ifdef _WIN32
    skip(); /* under Wine the driver is Linux's, which a child's environment does not reach */
#endif
    const devbuf_device_info_t info = info_of(test_device());
    if (!strstr(info.name, "llvmpipe") || !(info.features & DEVBUF_FEATURE_SUBGROUPS))
        skip();
    if (!(is_in_sample(0, 2) && in_child_process("LP_NATIVE_VECTOR_WIDTH=128", NULL)) &&
        !(is_in_sample(1, 2) && in_child_process("LP_NATIVE_VECTOR_WIDTH=512", NULL)))
        return;
    const char *width = getenv("LP_NATIVE_VECTOR_WIDTH");
    assert_int_equal(info.subgroup_threads, strtoul(width ? width : "", NULL, 10) / 32);
    random_t random = random_seeded(5);
    check_shape(&random, DEVBUF_U8, INTEGERS(2, 5001), 1, SIZE_MAX);
}

TEST(scratch_counts_towards_the_peak_and_is_given_back) {
    require_sample(1, 4);
    if (testing_host() && !in_child_process(NULL))
        return;
    devbuf_device_t *device = open_test_device(0);
    DEVBUF_AUTO devbuf_t *a = NULL, *sorted = new_buffer(device, DEVBUF_U16, 100000);
    assert_ok(devbuf_ones(device, DEVBUF_U16, 100000, &a));
    const uint64_t before = stats_of(device).used_bytes;
    assert_ok(devbuf_sort_into(sorted, NULL, a, 0, false));
    assert_true(stats_of(device).peak_bytes >= before + devbuf_bytes(a));
    assert_int_equal(stats_of(device).used_bytes, before);
    devbuf_device_release(device);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_type_sorts_as_the_model),
        cmocka_unit_test(rows_of_any_length_sort_as_the_model),
        cmocka_unit_test(wide_keys_sort_around_each_power_of_two_on_several_threads),
        cmocka_unit_test(top_k_is_the_start_of_the_sort_for_any_k),
        cmocka_unit_test(nans_zeros_and_infinities_take_their_places),
        cmocka_unit_test(rows_move_with_their_keys_and_shared_owners_keep_theirs),
        cmocka_unit_test(unique_and_search_match_the_model),
        cmocka_unit_test(a_sort_without_room_for_its_scratch_changes_nothing),
        cmocka_unit_test(bad_arguments_are_refused),
        cmocka_unit_test(nans_of_either_sign_come_last_among_millions),
        cmocka_unit_test(subgroups_of_other_sizes_sort_alike),
        cmocka_unit_test(scratch_counts_towards_the_peak_and_is_given_back),
    };
    return RUN_DEVICE_TESTS(tests);
}
