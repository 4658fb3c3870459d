/* Scans, sorts and lists of more than 2^32 elements. DEVBUF_TEST_LARGE=1 runs them, and they then
 * need 40 GiB on the device. */
#include "support/arrays.h"

#include <devbuf/compress.h>
#include <devbuf/random.h>
#include <devbuf/scan.h>
#include <devbuf/scatter.h>
#include <devbuf/sort.h>

#define LEN ((INT64_C(1) << 32) + 2)

/* Zeros, and a 1 at the end. */
static devbuf_t *large_buffer(devbuf_type_t type) {
    if (!is_switched_on("DEVBUF_TEST_LARGE"))
        skip();
    devbuf_t *b = NULL;
    assert_ok(devbuf_zeros(test_device(), type, LEN, &b));
    put(b, LEN - 1, 1);
    return b;
}

TEST(positions_and_counts_pass_32_bits) {
    DEVBUF_AUTO devbuf_t *a = large_buffer(DEVBUF_U8), *truths = bitcast_of(a, DEVBUF_BOOL),
                         *found = NULL, *counts = NULL, *totals = NULL, *places = NULL;
    DEVBUF_AUTO devbuf_t *offsets = BUFFER_OF(DEVBUF_I64, 1, LEN - 1, LEN),
                         *one = BUFFER_OF(DEVBUF_U8, 1);
    assert_ok(devbuf_nonzero(truths, &found));
    assert_numbers(found, LEN - 1);
    assert_ok(devbuf_histogram(a, 2, 0, 1, &counts));
    assert_numbers(counts, LEN - 1, 1);
    assert_ok(devbuf_search_sorted(a, one, false, &places));
    assert_numbers(places, LEN - 1);
    assert_ok(devbuf_scatter(a, DEVBUF_SCATTER_ADD, 0, places, one, DEVBUF_BOUNDS_CHECK));
    assert_ok(devbuf_reduce_segments(DEVBUF_REDUCE_SUM, a, offsets, &totals));
    assert_numbers(totals, 0, 2);
}

TEST(a_scan_and_a_sort_reach_the_end) {
    DEVBUF_AUTO devbuf_t *a = large_buffer(DEVBUF_U8), *result = NULL, *values = NULL,
                         *indices = NULL;
    put(a, 5, 1);
    put(a, LEN - 1, 9);
    assert_ok(devbuf_scan(DEVBUF_REDUCE_MAX, a, 0, false, &result));
    DEVBUF_AUTO devbuf_t *end = slice_of(result, LEN - 2, 2);
    assert_numbers(end, 1, 9);
    assert_ok(devbuf_fill(end, DEVBUF_SCALAR(0)));
    assert_ok(devbuf_sort_into(result, NULL, a, 0, false));
    assert_numbers(end, 1, 9);
    if (testing_host())
        return; /* its scratch would take 64 GiB */
    assert_ok(devbuf_top_k(a, 0, 3, true, &values, &indices));
    assert_numbers(indices, LEN - 1, 5, 0);
}

TEST(a_stream_goes_on_past_32_bits) {
    DEVBUF_AUTO devbuf_t *a = large_buffer(DEVBUF_U8), *end = slice_of(a, LEN - 2, 2),
                         *alone = new_buffer(test_device(), DEVBUF_U8, 2);
    assert_ok(devbuf_random_bits(a, &(devbuf_random_t){.seed = 3}));
    assert_ok(devbuf_random_bits(alone, &(devbuf_random_t){3, (LEN - 2) / 16}));
    assert_holds(end, plain_of(alone).elements);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(positions_and_counts_pass_32_bits),
        cmocka_unit_test(a_scan_and_a_sort_reach_the_end),
        cmocka_unit_test(a_stream_goes_on_past_32_bits),
    };
    return RUN_DEVICE_TESTS(tests);
}
