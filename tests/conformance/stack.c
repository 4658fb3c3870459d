/* A call on the host uses at most 32 KiB of its thread's stack. Each family of calls runs on a
 * painted stack, and prints how much of the paint it wore off. */
#include "support/files.h"
#include "support/layouts.h"
#include "support/sanitizers.h"
#include "support/support.h"

#include <pthread.h>

enum { LIMIT_BYTES = 32 << 10, STACK_BYTES = 1 << 20, PAINT = 0xA5, ROWS = 1500, COLUMNS = 1500 };

/* Large enough for threads, tiles and streaming stores. */
typedef struct {
    devbuf_t *matrix, *transposed, *reversed, *halves, *integers;
} operands_t;

/* Gives false if a call failed: a cmocka assertion cannot leave another thread. */
typedef bool family_t(const operands_t *operands);

typedef struct {
    family_t *family;
    operands_t operands;
    uintptr_t top;
    bool has_worked;
} trial_t;

static void *run_family(void *context) {
    trial_t *trial = context;
    trial->top = (uintptr_t)__builtin_frame_address(0);
    trial->has_worked = trial->family(&trial->operands);
    return NULL;
}

static void measure(family_t *family) {
    if (!testing_host() || IS_SANITIZED)
        skip();
    DEVBUF_AUTO devbuf_t *flat = NULL, *transposed = NULL, *reversed = NULL;
    DEVBUF_AUTO devbuf_t *halves = NULL, *integers = NULL;
    assert_ok(devbuf_ones(test_device(), DEVBUF_F64, ROWS * COLUMNS, &flat));
    DEVBUF_AUTO devbuf_t *matrix =
        with_shape(view_of(flat, DEVBUF_READ_WRITE), INTEGERS(ROWS, COLUMNS));
    assert_ok(devbuf_permute(matrix, INTEGERS(1, 0), &transposed));
    assert_ok(devbuf_reverse(matrix, INTEGERS(1), &reversed));
    assert_ok(devbuf_cast(matrix, DEVBUF_F16, &halves));
    assert_ok(devbuf_ones(test_device(), DEVBUF_I32, 300000, &integers));
    trial_t trial = {family, {matrix, transposed, reversed, halves, integers}, 0, false};

    uint8_t *stack = memset(scratch(STACK_BYTES), PAINT, STACK_BYTES);
    pthread_attr_t attributes;
    pthread_t thread;
    assert_int_equal(pthread_attr_init(&attributes), 0);
    assert_int_equal(pthread_attr_setstack(&attributes, stack, STACK_BYTES), 0);
    assert_int_equal(pthread_create(&thread, &attributes, run_family, &trial), 0);
    assert_int_equal(pthread_join(thread, NULL), 0);
    pthread_attr_destroy(&attributes);
    assert_true(trial.has_worked);
    while (*stack == PAINT)
        stack++;
    print_message("%zu bytes of stack\n", (size_t)(trial.top - (uintptr_t)stack));
    assert_in_range(trial.top - (uintptr_t)stack, 1, LIMIT_BYTES);
}

/* Takes a call's status and releases its result. */
static bool made(devbuf_status_t status, devbuf_t *const *result) {
    devbuf_release(*result);
    return status == DEVBUF_OK;
}

static bool reduce(const operands_t *o) {
    devbuf_t *out = NULL;
    bool ok =
        made(devbuf_reduce(DEVBUF_REDUCE_SUM, o->integers, DEVBUF_ALL_AXES, NULL, &out), &out);
    for (devbuf_reduce_op_t op = DEVBUF_REDUCE_SUM; op <= DEVBUF_REDUCE_ANY; op++)
        ok &= made(devbuf_reduce(op, o->halves, INTEGERS(0), &out), &out);
    DEVBUF_AUTO devbuf_t *row = NULL;
    return ok && devbuf_select(o->halves, 0, 0, &row) == DEVBUF_OK &&
           devbuf_reduce_into(row, DEVBUF_REDUCE_VARIANCE, o->halves, INTEGERS(1)) == DEVBUF_OK;
}

static bool compute(const operands_t *o) {
    devbuf_t *out = NULL;
    DEVBUF_AUTO devbuf_t *mask = NULL, *crossed = NULL;
    return made(devbuf_binary(DEVBUF_OP_POW, o->reversed, o->transposed, &out), &out) &&
           devbuf_permute(o->halves, INTEGERS(1, 0), &crossed) == DEVBUF_OK &&
           devbuf_binary_into(o->halves, DEVBUF_OP_POW, o->halves, crossed) == DEVBUF_OK &&
           made(devbuf_unary(DEVBUF_OP_TAN, crossed, &out), &out) &&
           devbuf_axpy(o->matrix, DEVBUF_SCALAR(2), o->reversed) == DEVBUF_OK &&
           devbuf_binary_scalar(DEVBUF_OP_GT, o->halves, DEVBUF_SCALAR(0), &mask) == DEVBUF_OK &&
           made(devbuf_where(mask, o->reversed, o->transposed, &out), &out);
}

static bool copy(const operands_t *o) {
    devbuf_t *out = NULL;
    DEVBUF_AUTO devbuf_t *shared = NULL;
    return devbuf_cast_into(o->halves, o->transposed) == DEVBUF_OK &&
           devbuf_copy(o->reversed, o->transposed) == DEVBUF_OK &&
           made(devbuf_cast(o->halves, DEVBUF_C128, &out), &out) &&
           devbuf_cow(o->transposed, &shared) == DEVBUF_OK &&
           devbuf_set(shared, INTEGERS(1, 1), DEVBUF_SCALAR(2)) == DEVBUF_OK &&
           devbuf_move(shared, devbuf_host(), DEVBUF_F16) == DEVBUF_OK &&
           devbuf_fill(o->reversed, DEVBUF_SCALAR(1)) == DEVBUF_OK &&
           devbuf_resize(o->integers, 400000) == DEVBUF_OK;
}

static bool arrange(const operands_t *o) {
    devbuf_t *out = NULL, *const parts[] = {o->transposed, o->reversed};
    DEVBUF_AUTO devbuf_t *few = NULL;
    return made(devbuf_concat(2, parts, 1, &out), &out) &&
           made(devbuf_tril(o->transposed, 3, &out), &out) &&
           made(devbuf_contiguous(o->reversed, DEVBUF_COL_MAJOR, &out), &out) &&
           devbuf_slice(o->integers, 0, 500, &few) == DEVBUF_OK &&
           made(devbuf_embed_diagonal(few, 0, 1, &out), &out) &&
           made(devbuf_gather(o->transposed, 0, few, DEVBUF_BOUNDS_CHECK, &out), &out) &&
           made(devbuf_cast_checked(o->halves, DEVBUF_U8, &out), &out);
}

static bool order(const operands_t *o) {
    devbuf_t *out = NULL;
    DEVBUF_AUTO devbuf_t *places = NULL, *values = NULL, *counts = NULL, *row = NULL;
    const devbuf_scatter_op_t add = DEVBUF_SCATTER_ADD;
    return devbuf_random_normal(o->transposed, &(devbuf_random_t){0}, 0, 1) == DEVBUF_OK &&
           made(devbuf_scan(DEVBUF_REDUCE_SUM, o->reversed, 0, false, &out), &out) &&
           devbuf_top_k(o->transposed, 0, 3, true, NULL, &places) == DEVBUF_OK &&
           devbuf_unique(o->integers, &values, &counts, NULL) == DEVBUF_OK &&
           devbuf_select(o->halves, 0, 0, &row) == DEVBUF_OK &&
           devbuf_scatter(o->halves, add, 0, places, row, DEVBUF_BOUNDS_CHECK) == DEVBUF_OK &&
           devbuf_scatter_along(o->halves, add, 0, places, row, DEVBUF_BOUNDS_WRAP) == DEVBUF_OK &&
           made(devbuf_histogram(o->reversed, 9, 0, 1, &out), &out) &&
           made(devbuf_nonzero(o->integers, &out), &out);
}

/* A CBLAS has its own need of stack, so these are products that never go to one. */
static bool multiply(const operands_t *o) {
    devbuf_t *out = NULL;
    DEVBUF_AUTO devbuf_t *row = NULL, *bytes = NULL, *few = NULL;
    return devbuf_select(o->halves, 0, 0, &row) == DEVBUF_OK &&
           made(devbuf_matmul(o->transposed, row, &out), &out) &&
           devbuf_cast(o->halves, DEVBUF_I8, &bytes) == DEVBUF_OK &&
           devbuf_slice_axis(bytes, 0, 0, 40, 1, &few) == DEVBUF_OK &&
           made(devbuf_einsum("ij,kj->ik", 2, (const devbuf_t *[]){few, bytes}, &out), &out);
}

static bool refuse(const operands_t *o) {
    devbuf_t *out = NULL;
    return devbuf_set(o->integers, INTEGERS(5), DEVBUF_SCALAR(1e-300)) != DEVBUF_OK &&
           devbuf_set(o->matrix, INTEGERS(5, 5), DEVBUF_SCALAR(-1e300)) == DEVBUF_OK &&
           devbuf_cast_checked(o->matrix, DEVBUF_U8, &out) != DEVBUF_OK &&
           devbuf_set(o->integers, INTEGERS(5), DEVBUF_SCALAR(-1)) == DEVBUF_OK &&
           devbuf_gather(o->integers, 0, o->integers, DEVBUF_BOUNDS_CHECK, &out) != DEVBUF_OK &&
           devbuf_load(devbuf_host(), "absent.npy", &out) != DEVBUF_OK;
}

static bool store(const operands_t *o) {
    devbuf_t *out = NULL;
    bool ok = devbuf_save(o->reversed, "matrix", DEVBUF_FORMAT_NPY) == DEVBUF_OK &&
              made(devbuf_load(devbuf_host(), "matrix", &out), &out);
    for (devbuf_format_t format = DEVBUF_FORMAT_NPY; format <= DEVBUF_FORMAT_KRNL_JSON; format++)
        ok = ok && devbuf_save(o->integers, "integers", format) == DEVBUF_OK &&
             made(devbuf_load(devbuf_host(), "integers", &out), &out) &&
             made(devbuf_serialize(o->integers, format, &out), &out);
    FILE *file = fopen("printed", "w");
    ok = ok && file && devbuf_print(o->transposed, file) == DEVBUF_OK;
    return file && fclose(file) == 0 && ok;
}

static bool evaluate(const operands_t *o) {
    enum { DEPTH = 200 };
    char source[DEPTH * 16] = "";
    for (size_t i = 0; i < DEPTH; i++)
        (void)snprintf(source + 12 * i, 13, "1 + 0.5*abs(");
    source[12 * DEPTH] = 'x';
    memset(source + 12 * DEPTH + 1, ')', DEPTH);
    const devbuf_t *x = o->transposed, *y = o->halves;
    devbuf_t *out = NULL;
    return made(devbuf_eval(source, DEVBUF_VARS(DEVBUF_VAR("x", o->integers)), &out), &out) &&
           made(devbuf_eval("x + y", DEVBUF_VARS(x, y), &out), &out) &&
           made(devbuf_eval("y / sum(y) + argmax(x * 2) + var(x)", DEVBUF_VARS(x, y), &out), &out);
}

/* The source is packed, into a copy that is itself large and repeats its elements. */
static bool pack(const operands_t *o) {
    const int64_t shape[] = {8, 4096, 4, 8, 8, 2}, strides[] = {0, 1, 0, 0, 0, 4096};
    DEVBUF_AUTO devbuf_t *bytes = NULL, *x = NULL;
    devbuf_t *out = NULL;
    return devbuf_bitcast(o->integers, DEVBUF_U8, &bytes) == DEVBUF_OK &&
           devbuf_as_strided(bytes, 0, COUNT_OF(shape), shape, strides, &x) == DEVBUF_OK &&
           made(devbuf_eval("u8(x + 1)", DEVBUF_VARS(x), &out), &out);
}

TEST(packing_a_source_fits) {
    measure(pack);
}

TEST(expressions_fit) {
    measure(evaluate);
}

TEST(reductions_fit) {
    measure(reduce);
}

TEST(arithmetic_fits) {
    measure(compute);
}

TEST(copies_and_casts_fit) {
    measure(copy);
}

TEST(joining_and_gathering_fit) {
    measure(arrange);
}

TEST(sorting_and_scattering_fit) {
    measure(order);
}

TEST(products_fit) {
    measure(multiply);
}

TEST(failures_fit) {
    measure(refuse);
}

TEST(files_and_printing_fit) {
    IN_NEW_FOLDER;
    measure(store);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(packing_a_source_fits),
        cmocka_unit_test(expressions_fit),
        cmocka_unit_test(reductions_fit),
        cmocka_unit_test(arithmetic_fits),
        cmocka_unit_test(copies_and_casts_fit),
        cmocka_unit_test(joining_and_gathering_fit),
        cmocka_unit_test(sorting_and_scattering_fit),
        cmocka_unit_test(products_fit),
        cmocka_unit_test(failures_fit),
        cmocka_unit_test(files_and_printing_fit),
    };
    return RUN_DEVICE_TESTS(tests);
}
