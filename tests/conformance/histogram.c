/* Histograms, against exact comparisons with each edge. */
#include "support/arrays.h"

#include <devbuf/scatter.h>

static void check_histogram(random_t *random, devbuf_type_t type, int64_t len, size_t bins,
                            double low, double high) {
    long double *edges = scratch((bins + 1) * sizeof *edges);
    for (size_t i = 0; i <= bins; i++)
        edges[i] = (long double)(i == bins ? high : low + (high - low) * (double)i / (double)bins);
    const plain_t plain = plain_awkward(random, type, INTEGERS(len)),
                  expected = plain_zeros(DEVBUF_I64, INTEGERS((int64_t)bins));
    for (size_t i = 0; i < plain.len; i++) {
        if (i % 2)
            plain_set(&plain, i,
                      edges[random_below(random, bins + 1)] +
                          (long double)random_between(random, -1, 1) / 4);
        const long double value = plain_at(&plain, i);
        size_t bin = 0;
        while (bin + 1 < bins && edges[bin + 1] <= value)
            bin++;
        ((int64_t *)expected.elements)[bin] += value >= edges[0] && value <= edges[bins];
    }
    DEVBUF_AUTO devbuf_t *a = plain_view(random, &plain), *counts = NULL;
    assert_ok(devbuf_histogram(a, bins, low, high, &counts));
    assert_same_numbers(counts, &expected);
}

TEST(every_type_is_compared_with_the_edges_exactly) {
    random_t random = random_seeded(1);
    FOR_SOME_TYPES(type, 0, 5) {
        if (!is_integer(type) && !is_float(type))
            continue;
        check_histogram(&random, type, 600, 37, -100.3, 300.1);
        check_histogram(&random, type, 600, 8, -1e30, 1e30);
        check_histogram(&random, type, 600, 5, 0x1p62, 0x1p62 + 8192);
        check_histogram(&random, type, 600, 3, -1e-42, 1e-42);
        check_histogram(&random, type, 600, 3, -70000, -66000);
    }
    check_histogram(&random, DEVBUF_F32, 600, 1000, 0, 1);
    check_histogram(&random, DEVBUF_F32, 600, 1500, 0, 1);
    check_histogram(&random, DEVBUF_F32, testing_host() ? 600 : 9000, 6000, 0, 3000);
    check_histogram(&random, DEVBUF_I64, 70001, 4, -2, 2);
    if (testing_host()) /* whose threads then share the bins */
        check_histogram(&random, DEVBUF_I32, 3000, 40000, -7, 39993);
    check_histogram(&random, DEVBUF_F32, 0, 4, -2, 2);
}

TEST(bins_of_about_one_integer_each_keep_their_edges) {
    random_t random = random_seeded(2);
    check_histogram(&random, DEVBUF_I8, 600, 100, -30, 70);
    check_histogram(&random, DEVBUF_I8, 600, 100, -30.5, 69.5);
    check_histogram(&random, DEVBUF_I8, 600, 100, -30.25, 69.75);
    check_histogram(&random, DEVBUF_I8, 600, 100, -150, -50); /* the first are below the type */
    check_histogram(&random, DEVBUF_I8, 600, 100, 50, 150);   /* the last above it */
    check_histogram(&random, DEVBUF_U8, 600, 256, 0, 255);
    check_histogram(&random, DEVBUF_U8, 600, 1, 3, 200);
    check_histogram(&random, DEVBUF_I8, 70003, 100, -30,
                    70); /* the host has several sets of bins */
    check_histogram(&random, DEVBUF_I32, testing_host() ? 600 : 9000, 6000, -1000, 5000);
    check_histogram(&random, DEVBUF_I64, 600, 100, 0x1p32 - 50, 0x1p32 + 50);
    check_histogram(&random, DEVBUF_I64, 600, 101, 0x1p53 - 51, 0x1p53 + 50); /* edges round */
}

/* Beyond 2^17 samples, a device's threads take several vectors at a time. */
TEST(many_samples_are_compared_exactly_too) {
    random_t random = random_seeded(3);
    check_histogram(&random, DEVBUF_F16, 140001, 37, -100.3, 300.1);
    check_histogram(&random, DEVBUF_I64, 140003, 4, -2, 2);
}

TEST(bins_are_not_computed_in_the_type_of_the_samples) {
    DEVBUF_AUTO devbuf_t *one = BUFFER_OF(DEVBUF_BF16, 1),
                         *counts = new_buffer(test_device(), DEVBUF_U8, 602),
                         *middle = slice_of(counts, 300, 3);
    assert_ok(devbuf_histogram_into(counts, one, 602, 0, 2));
    assert_numbers(middle, 0, 1, 0);
}

TEST(counts_do_not_stall) {
    DEVBUF_AUTO devbuf_t *ones = NULL, *counts = NULL;
    assert_ok(devbuf_ones(test_device(), DEVBUF_U8, (1 << 24) + 2, &ones));
    assert_ok(devbuf_histogram(ones, 2, 0, 1, &counts));
    assert_numbers(counts, 0, 16777218);
    DEVBUF_AUTO devbuf_t *some = slice_of(ones, 0, 100001), *many = NULL;
    assert_ok(devbuf_histogram(some, 2000, 0, 2000, &many));
    DEVBUF_AUTO devbuf_t *first = slice_of(many, 0, 3);
    assert_numbers(first, 0, 100001, 0);
}

static void count_wrongly(devbuf_device_t *device) {
    DEVBUF_AUTO devbuf_t *a = new_buffer(device, DEVBUF_I8, 200),
                         *z = new_buffer(device, DEVBUF_C64, 2), *out = NULL;
    assert_fails(devbuf_histogram(z, 4, 0, 1, &out), TYPE_MISMATCH, "c64");
    assert_fails(devbuf_histogram(a, 0, 0, 1, &out), INVALID_ARGUMENT, "0 bins");
    assert_fails(devbuf_histogram(a, 4, 1, 1, &out), INVALID_ARGUMENT, "rise");
    assert_fails(devbuf_histogram(a, 4, -1e308, 1e308, &out), INVALID_ARGUMENT, "finite");
    assert_fails(devbuf_histogram(a, SIZE_MAX, 0, 1, &out), TOO_LARGE, "limit");
    assert_fails(devbuf_histogram_into(a, a, 200, 0, 1), TYPE_MISMATCH, "200", "i8");
}

TEST(bad_arguments_are_refused) {
    assert_fails_alike(count_wrongly);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_type_is_compared_with_the_edges_exactly),
        cmocka_unit_test(bins_of_about_one_integer_each_keep_their_edges),
        cmocka_unit_test(many_samples_are_compared_exactly_too),
        cmocka_unit_test(bins_are_not_computed_in_the_type_of_the_samples),
        cmocka_unit_test(counts_do_not_stall),
        cmocka_unit_test(bad_arguments_are_refused),
    };
    return RUN_DEVICE_TESTS(tests);
}
