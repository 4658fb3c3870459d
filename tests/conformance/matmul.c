/* Matrix products. support/products.h states the error that a float may have. */
#include "support/products.h"

typedef struct {
    int64_t batch, rows, inner, columns;
} sizes_t;

/* Between them they reach each kernel, whole and split, with and without edges. */
static const sizes_t TILED = {2, 70, 37, 133}, ALIGNED = {1, 160, 96, 144},
                     DEEP = {1, 24, 1104, 32};
static const sizes_t VECTOR = {1, 1, 520, 272}, THIN = {2, 5, 301, 67}, TALL = {1, 200, 64, 8};
static const sizes_t TINY = {301, 4, 4, 4}, DOT = {1, 1, 40003, 1};

static devbuf_type_t sum_type_of(devbuf_type_t result) {
    return is_float(result) && size_of(result) < 4 ? DEVBUF_F32 : result;
}

static bool can_multiply(devbuf_type_t type) {
    return is_integer(type) || devbuf_device_computes(test_device(), type);
}

enum { TRANSPOSE_A = 1, TRANSPOSE_B = 2, SCATTERED = 4 };

static devbuf_t *laid_out(random_t *random, const plain_t *plain, unsigned layout) {
    if (layout == SCATTERED)
        return plain_scattered(random, plain);
    return layout ? plain_transposed(plain) : plain_buffer(plain);
}

static void check_product(random_t *random, devbuf_type_t left, devbuf_type_t right,
                          devbuf_type_t expected, sizes_t n, unsigned layout) {
    if (!can_multiply(expected))
        return;
    const bool is_small = is_float(part_of(expected)) != is_float(part_of(left));
    const int64_t shape[] = {n.batch, n.rows, n.inner};
    const plain_t a = is_small ? plain_wholes(random, left, 3, shape, -2, 3)
                               : plain_factors(random, left, 3, shape);
    const plain_t b = plain_factors(random, right, INTEGERS(n.batch, n.inner, n.columns));
    DEVBUF_AUTO devbuf_t *x = laid_out(random, &a, layout & ~(unsigned)TRANSPOSE_B);
    DEVBUF_AUTO devbuf_t *y = laid_out(random, &b, layout & ~(unsigned)TRANSPOSE_A);
    DEVBUF_AUTO devbuf_t *product = NULL;
    assert_ok(devbuf_matmul(x, y, &product));
    assert_int_equal(devbuf_type(product), expected);
    assert_sum_of(product, sum_type_of(expected), {1, "nik,nkj->nij", {&a, &b}});
}

static devbuf_type_t square_type(devbuf_type_t type) {
    if (!is_float(part_of(type)))
        return size_of(type) < 4 ? DEVBUF_I32 : type;
    return size_of(type) == 1 ? DEVBUF_F32 : type;
}

TEST(every_type_multiplies_in_tiles_and_in_thin_blocks) {
    random_t random = random_seeded(1);
    FOR_ALL_TYPES(type) {
        if (is_in_sample(type, 17))
            check_product(&random, type, type, square_type(type), TILED, type % 5);
        if (is_in_sample(type + 7, 17))
            check_product(&random, type, type, square_type(type), THIN, (type + 2) % 5);
    }
}

TEST(every_kernel_takes_every_layout) {
    random_t random = random_seeded(2);
    const sizes_t sizes[] = {TILED, ALIGNED, DEEP, VECTOR, THIN, TALL, TINY, DOT};
    const devbuf_type_t types[] = {DEVBUF_F32, DEVBUF_F16, DEVBUF_BF16, DEVBUF_I8, DEVBUF_C128};
    for (size_t i = 0; i < COUNT_OF(sizes); i++)
        for (size_t t = 0; t < COUNT_OF(types); t++)
            for (unsigned layout = 0; layout <= SCATTERED; layout++)
                if (is_in_sample(i * 25 + t * 5 + layout, 199))
                    check_product(&random, types[t], types[t], square_type(types[t]), sizes[i],
                                  layout);
}

/* Enough blocks for the largest tiles, and on the host more than one along each axis. */
TEST(large_products_are_right_on_every_thread) {
    random_t random = random_seeded(3);
    const sizes_t wide = {1, 1032, 24, 2056};
    if (is_in_sample(1, 8))
        check_product(&random, DEVBUF_F32, DEVBUF_F32, DEVBUF_F32, wide, 0);
    if (is_in_sample(5, 8))
        check_product(&random, DEVBUF_F16, DEVBUF_F16, DEVBUF_F16, wide, TRANSPOSE_B);
    if (is_in_sample(3, 8))
        check_product(&random, DEVBUF_F32, DEVBUF_F16, DEVBUF_F32, (sizes_t){1, 2, 72, 4500}, 0);
}

TEST(operands_of_different_types_promote) {
    static const devbuf_type_t rules[][3] = {
        {DEVBUF_F32, DEVBUF_F16, DEVBUF_F32},     {DEVBUF_F16, DEVBUF_BF16, DEVBUF_F32},
        {DEVBUF_I8, DEVBUF_F32, DEVBUF_F32},      {DEVBUF_I64, DEVBUF_F16, DEVBUF_F16},
        {DEVBUF_U8, DEVBUF_I8, DEVBUF_I32},       {DEVBUF_U16, DEVBUF_I8, DEVBUF_I32},
        {DEVBUF_U32, DEVBUF_I8, DEVBUF_I64},      {DEVBUF_U8, DEVBUF_U64, DEVBUF_U64},
        {DEVBUF_BOOL, DEVBUF_U32, DEVBUF_I64},    {DEVBUF_BOOL, DEVBUF_BF16, DEVBUF_BF16},
        {DEVBUF_F64, DEVBUF_F32, DEVBUF_F64},     {DEVBUF_F16, DEVBUF_C64, DEVBUF_C64},
        {DEVBUF_F8_E4M3, DEVBUF_F16, DEVBUF_F16}, {DEVBUF_F8_E5M2, DEVBUF_I8, DEVBUF_F32},
        {DEVBUF_F32, DEVBUF_F8_E4M3, DEVBUF_F32}, {DEVBUF_F8_E4M3, DEVBUF_F8_E5M2, DEVBUF_F32},
        {DEVBUF_F64, DEVBUF_C64, DEVBUF_C128},    {DEVBUF_I64, DEVBUF_C64, DEVBUF_C64},
    };
    random_t random = random_seeded(4);
    for (size_t i = 0; i < COUNT_OF(rules); i++) {
        for (size_t side = 0; side < 2 && can_multiply(rules[i][2]); side++) {
            DEVBUF_AUTO devbuf_t *a =
                with_shape(new_buffer(test_device(), rules[i][side], 0), INTEGERS(0, 0));
            DEVBUF_AUTO devbuf_t *b = new_buffer(test_device(), rules[i][!side], 0),
                                 *product = NULL;
            assert_ok(devbuf_matmul(a, b, &product));
            assert_int_equal(devbuf_type(product), rules[i][2]);
        }
        if (is_in_sample(i, 19))
            check_product(&random, rules[i][0], rules[i][1], rules[i][2], i % 2 ? TILED : VECTOR,
                          i % 4);
    }
}

static void check_shapes(random_t *random, const char *subscripts, const plain_t *a,
                         const plain_t *b) {
    for (int round = 0; round < (testing_host() ? 8 : 1); round++) {
        DEVBUF_AUTO devbuf_t *x = round % 2 ? plain_scattered(random, a) : plain_buffer(a);
        DEVBUF_AUTO devbuf_t *y = round / 2 ? plain_scattered(random, b) : plain_buffer(b);
        DEVBUF_AUTO devbuf_t *product = NULL;
        assert_ok(devbuf_matmul(x, y, &product));
        assert_sum_of(product, DEVBUF_I32, {1, subscripts, {a, b}});
    }
}

TEST(vectors_and_batches_have_the_shapes_of_numpy) {
    require_sample(0, 8);
    random_t random = random_seeded(5);
    const plain_t vector = plain_factors(&random, DEVBUF_I32, INTEGERS(3));
    const plain_t matrix = plain_factors(&random, DEVBUF_I32, INTEGERS(3, 3));
    const plain_t stack = plain_factors(&random, DEVBUF_I32, INTEGERS(5, 3, 3));
    const plain_t stacks = plain_factors(&random, DEVBUF_I32, INTEGERS(2, 4, 1, 2, 3));
    check_shapes(&random, "k,k->", &vector, &vector);
    check_shapes(&random, "k,nkj->nj", &vector, &stack);
    check_shapes(&random, "nik,k->ni", &stack, &vector);
    check_shapes(&random, "nik,kj->nij", &stack, &matrix);
    check_shapes(&random, "ik,nkj->nij", &matrix, &stack);
    check_shapes(&random, "lmnik,nkj->lmnij", &stacks, &stack);
}

static void check_gemm(random_t *random, devbuf_type_t type, devbuf_type_t dst_type, sizes_t n,
                       bool is_bias) {
    if (!can_multiply(type))
        return;
    const plain_t a = plain_factors(random, type, INTEGERS(n.batch, n.rows, n.inner));
    const plain_t b = plain_factors(random, type, INTEGERS(n.inner, n.columns));
    const plain_t old = plain_factors(random, dst_type, INTEGERS(n.batch, n.rows, n.columns));
    const plain_t bias = plain_factors(random, part_of(type), INTEGERS(n.columns));
    DEVBUF_AUTO devbuf_t *x = plain_buffer(&a), *y = plain_transposed(&b);
    DEVBUF_AUTO devbuf_t *dst = is_bias ? plain_scattered(random, &old) : plain_buffer(&old);
    DEVBUF_AUTO devbuf_t *c = plain_buffer(&bias);
    assert_ok(devbuf_gemm(dst, DEVBUF_SCALAR(3), x, y, DEVBUF_SCALAR(-2), is_bias ? c : dst));
    assert_sum_of(dst, sum_type_of(square_type(type)), {3, "nik,kj->nij", {&a, &b}},
                  {-2, is_bias ? "j->nij" : "nij->nij", {is_bias ? &bias : &old}});
}

TEST(gemm_scales_and_adds_a_bias_or_the_destination) {
    static const devbuf_type_t types[][2] = {{DEVBUF_F32, DEVBUF_F32},   {DEVBUF_F16, DEVBUF_F32},
                                             {DEVBUF_BF16, DEVBUF_BF16}, {DEVBUF_I8, DEVBUF_I16},
                                             {DEVBUF_C128, DEVBUF_C128}, {DEVBUF_C64, DEVBUF_C64},
                                             {DEVBUF_F64, DEVBUF_F16}};
    const sizes_t sizes[] = {ALIGNED, TILED, DEEP, VECTOR};
    random_t random = random_seeded(6);
    for (size_t t = 0; t < COUNT_OF(types); t++)
        for (size_t i = 0; i < 2 * COUNT_OF(sizes); i++)
            if (is_in_sample(8 * t + i, 59))
                check_gemm(&random, types[t][0], types[t][1], sizes[i / 2], i % 2);
}

TEST(complex_factors_turn_the_result) {
    require_sample(1, 8);
    const devbuf_c64_t values[] = {{1, 2}, {3, -1}}, expected = {-4, 8};
    DEVBUF_AUTO devbuf_t *a = buffer_from(test_device(), DEVBUF_C64, values, 2);
    DEVBUF_AUTO devbuf_t *dst =
        with_shape(buffer_from(test_device(), DEVBUF_C64, values, 1), 0, NULL);
    const devbuf_scalar_t alpha = {DEVBUF_C64, {.c64 = {0, 1}}},
                          beta = {DEVBUF_C64, {.c64 = {0, 3}}};
    assert_ok(devbuf_gemm(dst, &alpha, a, a, &beta, dst)); /* i (5 - 2i) + 3i (1 + 2i) */
    assert_holds(dst, &expected);
}

TEST(a_factor_of_zero_leaves_its_operands_unread) {
    require_sample(3, 8);
    DEVBUF_AUTO devbuf_t *a = with_shape(BUFFER_OF(DEVBUF_F32, 1, 2), INTEGERS(1, 2));
    DEVBUF_AUTO devbuf_t *b = BUFFER_OF(DEVBUF_F32, 3, 4), *dst = BUFFER_OF(DEVBUF_F32, NAN);
    DEVBUF_AUTO devbuf_t *spoilt = BUFFER_OF(DEVBUF_F32, NAN, INFINITY);
    assert_ok(devbuf_gemm(dst, NULL, a, b, DEVBUF_SCALAR(0), dst));
    assert_numbers(dst, 11);
    assert_ok(devbuf_gemm(dst, DEVBUF_SCALAR(0), a, spoilt, DEVBUF_SCALAR(2), dst));
    assert_numbers(dst, 22);
}

TEST(integer_sums_promote_with_c_unless_it_is_unread) {
    require_sample(3, 8);
    DEVBUF_AUTO devbuf_t *a = BUFFER_OF(DEVBUF_U32, 65536), *c = BUFFER_OF(DEVBUF_I8, -1);
    DEVBUF_AUTO devbuf_t *row = with_shape(BUFFER_OF(DEVBUF_U32, 65536), INTEGERS(1, 1));
    DEVBUF_AUTO devbuf_t *dst = BUFFER_OF(DEVBUF_I64, 5);
    assert_ok(devbuf_gemm(dst, DEVBUF_SCALAR(0), row, a, NULL, c));
    assert_numbers(dst, -1);
    assert_ok(devbuf_gemm(dst, NULL, row, a, DEVBUF_SCALAR(0), dst));
    assert_numbers(dst, 0);
}

TEST(narrow_floats_accumulate_in_f32_and_round_once) {
    require_sample(2, 8);
    DEVBUF_AUTO devbuf_t *ones = new_buffer(test_device(), DEVBUF_F16, 4097 * 16), *dot = NULL;
    assert_ok(devbuf_fill(ones, DEVBUF_SCALAR(1)));
    DEVBUF_AUTO devbuf_t *vector = slice_of(ones, 0, 4096);
    assert_ok(devbuf_matmul(vector, vector, &dot));
    assert_numbers(dot, 4096);

    DEVBUF_AUTO devbuf_t *wide = with_shape(share_of(ones), INTEGERS(16, 4097));
    DEVBUF_AUTO devbuf_t *tall = with_shape(share_of(ones), INTEGERS(4097, 16));
    DEVBUF_AUTO devbuf_t *sums =
        with_shape(new_buffer(test_device(), DEVBUF_F32, 256), INTEGERS(16, 16));
    assert_ok(devbuf_matmul_into(sums, wide, tall));
    float expected[256];
    for (size_t i = 0; i < COUNT_OF(expected); i++)
        expected[i] = 4097;
    assert_holds(sums, expected);
}

TEST(an_empty_inner_extent_gives_zeros_or_beta_c) {
    require_sample(5, 8);
    DEVBUF_AUTO devbuf_t *a =
        with_shape(new_buffer(test_device(), DEVBUF_F32, 0), INTEGERS(3, 2, 0));
    DEVBUF_AUTO devbuf_t *b =
        with_shape(new_buffer(test_device(), DEVBUF_F32, 0), INTEGERS(3, 0, 3));
    DEVBUF_AUTO devbuf_t *dst =
        with_shape(new_buffer(test_device(), DEVBUF_F32, 18), INTEGERS(3, 2, 3));
    DEVBUF_AUTO devbuf_t *one = BUFFER_OF(DEVBUF_F32, 1);
    float expected[18] = {0};
    assert_ok(devbuf_fill(dst, DEVBUF_SCALAR(NAN)));
    assert_ok(devbuf_matmul_into(dst, a, b));
    assert_holds(dst, expected);
    assert_ok(devbuf_gemm(dst, DEVBUF_SCALAR(INFINITY), a, b, DEVBUF_SCALAR(2), one));
    for (size_t i = 0; i < COUNT_OF(expected); i++)
        expected[i] = 2;
    assert_holds(dst, expected);
}

/* A view at offset 1 with an odd pitch, in a buffer that is otherwise NaN. */
static devbuf_t *among_nans(const plain_t *array, devbuf_t **all) {
    const int64_t pitch = (array->shape[1] + 1) | 1;
    devbuf_t *view = NULL;
    *all = new_buffer(test_device(), array->type, (size_t)(pitch * (array->shape[0] + 1)));
    assert_ok(devbuf_fill(*all, DEVBUF_SCALAR(NAN)));
    assert_ok(devbuf_as_strided(*all, 1, 2, array->shape, (int64_t[]){pitch, 1}, &view));
    assert_ok(devbuf_write(view, array->type, array->elements, devbuf_len(view)));
    return view;
}

TEST(blocks_stay_within_unaligned_views) {
    require_sample(4, 8);
    random_t random = random_seeded(7);
    for (int64_t rows = 3; rows < 50; rows += 42) {
        const plain_t a = plain_wholes(&random, DEVBUF_F16, INTEGERS(rows, 29), -2, 3);
        const plain_t b = plain_wholes(&random, DEVBUF_F16, INTEGERS(29, 51), -2, 3);
        const plain_t old = plain_wholes(&random, DEVBUF_F16, INTEGERS(rows, 51), -2, 3);
        DEVBUF_AUTO devbuf_t *all_a = NULL, *all_b = NULL, *all_dst = NULL;
        DEVBUF_AUTO devbuf_t *x = among_nans(&a, &all_a), *y = among_nans(&b, &all_b);
        DEVBUF_AUTO devbuf_t *dst = among_nans(&old, &all_dst);
        assert_ok(devbuf_matmul_into(dst, x, y));
        assert_sum_of(dst, DEVBUF_F64, {1, "ik,kj->ij", {&a, &b}});
        float *after = scratch(devbuf_len(all_dst) * sizeof *after);
        assert_ok(devbuf_read(all_dst, DEVBUF_F16, after, devbuf_len(all_dst)));
        size_t numbers = 0;
        for (size_t i = 0; i < devbuf_len(all_dst); i++)
            numbers += isnan(number_at(DEVBUF_F16, after, i)) ? 0U : 1U;
        assert_int_equal(numbers, devbuf_len(dst));
    }
}

TEST(overlapping_operands_are_read_first_and_other_owners_keep_their_values) {
    require_sample(0, 8);
    DEVBUF_AUTO devbuf_t *x = with_shape(BUFFER_OF(DEVBUF_I32, 1, 2, 3, 4), INTEGERS(2, 2));
    DEVBUF_AUTO devbuf_t *before = share_of(x), *turned = NULL;
    assert_ok(devbuf_gemm(x, NULL, x, x, NULL, x));
    assert_numbers(x, 8, 12, 18, 26);
    assert_numbers(before, 1, 2, 3, 4);
    assert_ok(devbuf_permute(x, INTEGERS(1, 0), &turned));
    assert_ok(devbuf_gemm(x, NULL, before, before, NULL, turned));
    assert_numbers(x, 15, 28, 27, 48);
    assert_ok(devbuf_matmul_into(x, before, x));
    assert_numbers(x, 69, 124, 153, 276);
}

TEST(a_transposed_narrow_operand_is_not_copied) {
    require_sample(6, 8);
    random_t random = random_seeded(8);
    const plain_t a = plain_factors(&random, DEVBUF_F32, INTEGERS(16, 512));
    const plain_t b = plain_factors(&random, DEVBUF_F16, INTEGERS(512, 1024));
    require_vulkan();
    devbuf_device_t *device = open_test_device(0);
    DEVBUF_AUTO devbuf_t *x =
        with_shape(buffer_from(device, a.type, a.elements, 16 * 512), 2, a.shape);
    DEVBUF_AUTO devbuf_t *turned =
        with_shape(buffer_from(device, b.type, b.elements, 512 * 1024), INTEGERS(1024, 512));
    DEVBUF_AUTO devbuf_t *y = NULL, *product = NULL;
    assert_ok(devbuf_permute(turned, INTEGERS(1, 0), &y));
    const uint64_t before = stats_of(device).peak_bytes;
    assert_ok(devbuf_matmul(x, y, &product));
    assert_true(stats_of(device).peak_bytes - before < devbuf_bytes(y));
    devbuf_device_release(device);
}

TEST(split_sums_repeat_bit_for_bit) {
    require_sample(6, 8);
    random_t random = random_seeded(9);
    const plain_t a = plain_factors(&random, DEVBUF_F32, INTEGERS(DOT.inner));
    DEVBUF_AUTO devbuf_t *x = plain_buffer(&a);
    float first = 0;
    for (int round = 0; round < 20; round++) {
        DEVBUF_AUTO devbuf_t *dot = NULL;
        assert_ok(devbuf_matmul(x, x, &dot));
        if (round == 0)
            assert_ok(devbuf_read(dot, DEVBUF_F32, &first, 1));
        assert_holds(dot, &first);
    }
}

/* Only the elements that the views have are ever touched, so the memory costs little. */
TEST(operands_may_span_more_than_a_kernel_counts) {
    require_sample(7, 8);
    const int64_t stride = (INT64_C(1) << 29) + 16;
    DEVBUF_AUTO devbuf_t *room = NULL, *spread = NULL, *dot = NULL;
    if (devbuf_new(test_device(), DEVBUF_U8, (size_t)(2 * stride + 16), &room) != DEVBUF_OK)
        skip();
    for (int64_t i = 0; i < 3; i++) {
        DEVBUF_AUTO devbuf_t *row = slice_of(room, (size_t)(i * stride), 2);
        assert_ok(devbuf_write(row, DEVBUF_U8, (uint8_t[]){(uint8_t)(i + 1), 10}, 2));
    }
    assert_ok(devbuf_as_strided(room, 0, INTEGERS(3, 2), (int64_t[]){stride, 1}, &spread));
    DEVBUF_AUTO devbuf_t *three = BUFFER_OF(DEVBUF_U8, 1, 2, 3), *two = slice_of(three, 0, 2);
    assert_ok(devbuf_matmul(three, spread, &dot));
    assert_numbers(dot, 14, 60);
    release_now(&dot);
    assert_ok(devbuf_matmul(spread, two, &dot));
    assert_numbers(dot, 21, 22, 23);
}

static void make_mistakes(devbuf_device_t *device) {
    DEVBUF_AUTO devbuf_t *six = buffer_of_numbers(device, DEVBUF_I32, NUMBERS(1, 2, 3, 4, 5, 6));
    DEVBUF_AUTO devbuf_t *a = with_shape(share_of(six), INTEGERS(2, 3));
    DEVBUF_AUTO devbuf_t *twos = with_shape(share_of(six), INTEGERS(2, 3, 1));
    DEVBUF_AUTO devbuf_t *threes = with_shape(share_of(six), INTEGERS(3, 1, 2));
    DEVBUF_AUTO devbuf_t *three = slice_of(six, 0, 3), *dst = slice_of(six, 4, 2);
    DEVBUF_AUTO devbuf_t *single = with_shape(slice_of(six, 0, 1), 0, NULL);
    DEVBUF_AUTO devbuf_t *floats = bitcast_of(dst, DEVBUF_F32), *reader = view_of(dst, DEVBUF_READ);
    DEVBUF_AUTO devbuf_t *huge = new_buffer(device, DEVBUF_U64, 3),
                         *real = bitcast_of(three, DEVBUF_F32);
    devbuf_t *out = a;
    assert_fails(devbuf_matmul(NULL, a, &out), INVALID_ARGUMENT, "a is NULL");
    assert_null(out);
    assert_fails(devbuf_matmul(a, NULL, &out), INVALID_ARGUMENT, "b is NULL");
    assert_fails(devbuf_matmul(a, three, NULL), INVALID_ARGUMENT, "out is NULL");
    assert_fails(devbuf_matmul_into(NULL, a, three), INVALID_ARGUMENT, "dst is NULL");
    assert_fails(devbuf_matmul(a, single, &out), RANK_MISMATCH, "b has rank 0");
    assert_fails(devbuf_matmul(a, a, &out), SHAPE_MISMATCH, "[2, 3]", "3 columns", "2 rows");
    assert_fails(devbuf_matmul(twos, threes, &out), SHAPE_MISMATCH, "[2, 3, 1]", "broadcast");
    assert_fails(devbuf_matmul(a, huge, &out), TYPE_MISMATCH, "i32", "u64");
    assert_fails(devbuf_matmul_into(three, a, three), SHAPE_MISMATCH, "[2]", "[3]");
    assert_fails(devbuf_matmul_into(floats, a, three), TYPE_MISMATCH, "i32", "f32");
    assert_fails(devbuf_matmul_into(reader, a, three), READ_ONLY, "read-only");
    assert_fails(devbuf_gemm(dst, NULL, a, three, NULL, three), SHAPE_MISMATCH, "[2]", "[3]");
    assert_fails(devbuf_gemm(dst, NULL, a, three, NULL, floats), TYPE_MISMATCH, "c has type f32");
    assert_fails(devbuf_gemm(dst, DEVBUF_SCALAR(0.5), a, three, NULL, NULL), NOT_REPRESENTABLE,
                 "0.5");
    const devbuf_scalar_t turning = {DEVBUF_C64, {.c64 = {0, 1}}};
    assert_fails(devbuf_gemm(floats, &turning, a, real, NULL, NULL), NOT_REPRESENTABLE, "f32");
    assert_numbers(six, 1, 2, 3, 4, 5, 6);
}

TEST(mistakes_are_named_and_change_nothing) {
    assert_fails_alike(make_mistakes);
}

TEST(what_the_device_cannot_do_is_refused) {
    require_vulkan();
    DEVBUF_AUTO devbuf_t *here = BUFFER_OF(DEVBUF_F64, 1);
    DEVBUF_AUTO devbuf_t *there = buffer_of_numbers(devbuf_host(), DEVBUF_F64, NUMBERS(1));
    devbuf_t *out = NULL;
    assert_fails(devbuf_matmul(here, there, &out), DEVICE_MISMATCH, "devbuf_to_device");
    if (!can_multiply(DEVBUF_F64))
        assert_fails(devbuf_matmul(here, here, &out), UNSUPPORTED, "DEVBUF_FEATURE_FLOAT64");
}

/* Each sum is one infinite product and finite ones, through every way of adding them up. */
TEST(a_complex_infinity_gains_no_nan) {
    const sizes_t sizes[] = {{1, 1, 2, 1}, DOT, {1, 20, 9, 20}};
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        if (!is_in_sample(2 * i + 3, 8))
            continue;
        random_t random = random_seeded(10);
        const sizes_t n = sizes[i];
        const plain_t a = plain_wholes(&random, DEVBUF_C64, INTEGERS(n.rows, n.inner), 1, 1),
                      b = plain_wholes(&random, DEVBUF_C64, INTEGERS(n.inner, n.columns), 1, 1),
                      expected = plain_zeros(DEVBUF_C64, INTEGERS(n.rows, n.columns));
        for (int64_t row = 0; row < n.rows; row++)
            ((devbuf_c64_t *)a.elements)[row * n.inner] = (devbuf_c64_t){INFINITY, 0};
        for (size_t part = 0; part < 2 * expected.len; part++)
            ((float *)expected.elements)[part] = INFINITY;
        DEVBUF_AUTO devbuf_t *x = plain_buffer(&a), *y = plain_buffer(&b),
                             *dst = plain_buffer(&expected);
        assert_ok(devbuf_gemm(dst, NULL, x, y, DEVBUF_SCALAR(2), dst));
        assert_same_numbers(dst, &expected);
    }
}

TEST(a_few_columns_beside_the_tiles_are_multiplied_too) {
    random_t random = random_seeded(2);
    for (int64_t columns = 3; columns < 48 && testing_host(); columns += columns < 17 ? 1 : 5)
        check_product(
            &random, DEVBUF_F32, DEVBUF_F32, DEVBUF_F32,
            (sizes_t){.batch = 2, .rows = 3 + columns % 7, .inner = 5, .columns = columns}, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_type_multiplies_in_tiles_and_in_thin_blocks),
        cmocka_unit_test(every_kernel_takes_every_layout),
        cmocka_unit_test(large_products_are_right_on_every_thread),
        cmocka_unit_test(operands_of_different_types_promote),
        cmocka_unit_test(vectors_and_batches_have_the_shapes_of_numpy),
        cmocka_unit_test(gemm_scales_and_adds_a_bias_or_the_destination),
        cmocka_unit_test(complex_factors_turn_the_result),
        cmocka_unit_test(a_factor_of_zero_leaves_its_operands_unread),
        cmocka_unit_test(integer_sums_promote_with_c_unless_it_is_unread),
        cmocka_unit_test(narrow_floats_accumulate_in_f32_and_round_once),
        cmocka_unit_test(an_empty_inner_extent_gives_zeros_or_beta_c),
        cmocka_unit_test(blocks_stay_within_unaligned_views),
        cmocka_unit_test(overlapping_operands_are_read_first_and_other_owners_keep_their_values),
        cmocka_unit_test(a_transposed_narrow_operand_is_not_copied),
        cmocka_unit_test(split_sums_repeat_bit_for_bit),
        cmocka_unit_test(operands_may_span_more_than_a_kernel_counts),
        cmocka_unit_test(mistakes_are_named_and_change_nothing),
        cmocka_unit_test(what_the_device_cannot_do_is_refused),
        cmocka_unit_test(a_complex_infinity_gains_no_nan),
        cmocka_unit_test(a_few_columns_beside_the_tiles_are_multiplied_too),
    };
    return RUN_DEVICE_TESTS(tests);
}
