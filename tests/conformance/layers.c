/* What a library that is built on this one takes from it. */
#include "support/support.h"

#include <devbuf/layer.h>

static devbuf_status_t inner_layer(devbuf_t **out) {
    devbuf_call_begin(__func__);
    const devbuf_status_t status = devbuf_new(test_device(), (devbuf_type_t)99, 1, out);
    devbuf_call_end();
    return status;
}

static devbuf_status_t outer_layer(devbuf_t **out) {
    devbuf_call_begin(__func__);
    devbuf_status_t status = inner_layer(out);
    status = devbuf_fail(status, "step %d, %s", 2, devbuf_last_error());
    devbuf_call_end();
    return status;
}

TEST(a_failure_has_the_name_of_the_outermost_call_until_that_ends) {
    devbuf_t *out;
    assert_fails(inner_layer(&out), INVALID_ARGUMENT, "99");
    assert_fails(outer_layer(&out), INVALID_ARGUMENT, "step 2, outer_layer: ", "99");
    devbuf_call_end(); /* one too many */
    assert_fails(devbuf_slice(NULL, 0, 0, &out), INVALID_ARGUMENT, "NULL");
    assert_int_equal(devbuf_fail(DEVBUF_ERR_IO, NULL), DEVBUF_ERR_IO);
    assert_string_equal(devbuf_last_error(), "devbuf: DEVBUF_ERR_IO");
}

static void add_index(void *numbers, size_t index) {
    ((size_t *)numbers)[index] += index + 1;
}

TEST(the_hosts_threads_run_each_task_once) {
    enum { COUNT = 1000 };
    size_t *numbers = scratch((COUNT + 1) * sizeof *numbers);
    assert_ok(devbuf_parallel_for(0, add_index, numbers));
    assert_ok(devbuf_parallel_for(COUNT, add_index, numbers));
    for (size_t i = 0; i <= COUNT; i++)
        assert_int_equal(numbers[i], i < COUNT ? i + 1 : 0);
    assert_fails(devbuf_parallel_for(1, NULL, NULL), INVALID_ARGUMENT, "task");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_failure_has_the_name_of_the_outermost_call_until_that_ends),
        cmocka_unit_test(the_hosts_threads_run_each_task_once),
    };
    return RUN_DEVICE_TESTS(tests);
}
