/* Dispatches among other work: order, lifetimes, threads and forks. */
#include "modules.h"

#include <sys/wait.h>
#include <unistd.h>

/* A part of 64 floats starts where any device can bind it. */
enum { VALUES = 4, PARTS = 4, PART = 64, LENGTH = PARTS * PART };

typedef struct {
    random_t random;
    devbuf_kernel_t *bound, *addressed;
    devbuf_t *buffers[VALUES];
    float models[VALUES][LENGTH];
} mix_t;

/* Sums of two floats are the same everywhere, and fills keep them finite. */
static void change_a_part(mix_t *mix, size_t to, size_t from) {
    const size_t y_start = random_below(&mix->random, PARTS) * PART;
    const size_t x_start = random_below(&mix->random, PARTS) * PART;
    DEVBUF_AUTO devbuf_t *y = slice_of(mix->buffers[to], y_start, PART);
    DEVBUF_AUTO devbuf_t *x = slice_of(mix->buffers[from], x_start, PART);
    float *y_model = mix->models[to] + y_start;
    const float *x_model = mix->models[from] + x_start;
    const float a = random_one_in(&mix->random, 2) ? 1 : -1;
    switch (random_below(&mix->random, 6)) {
    case 0:
        for (size_t i = 0; i < PART; i++)
            y_model[i] = (float)random_between(&mix->random, 1, 99);
        assert_ok(devbuf_write(y, DEVBUF_F32, y_model, PART));
        return;
    case 1:
        memmove(y_model, x_model, PART * sizeof(float));
        assert_ok(devbuf_copy(y, x));
        return;
    case 2:
        for (size_t i = 0; i < PART; i++)
            y_model[i] = a;
        assert_ok(devbuf_fill(y, DEVBUF_SCALAR(a)));
        return;
    case 3: assert_ok(devbuf_axpy(y, DEVBUF_SCALAR(a), x)); break;
    case 4: assert_ok(run_bound(mix->bound, y, a, x)); break;
    default: assert_ok(run_addressed(mix->addressed, y, a, x));
    }
    for (size_t i = 0; i < PART; i++)
        y_model[i] += a * x_model[i];
}

TEST(random_mixes_of_built_in_work_and_kernels_take_effect_in_order) {
    AUTO_KERNEL *bound = kernel_of(MODULE(bound_spirv));
    AUTO_KERNEL *addressed = kernel_of(MODULE(addressed_spirv));
    mix_t mix = {.random = random_seeded(6), .bound = bound, .addressed = addressed};
    for (size_t i = 0; i < VALUES; i++)
        mix.buffers[i] = buffer_from(test_device(), DEVBUF_F32, mix.models[i], LENGTH);
    for (size_t step = 0; step < 3000; step++) {
        const size_t to = random_below(&mix.random, VALUES),
                     from = random_below(&mix.random, VALUES);
        if (random_one_in(&mix.random, 20)) {
            devbuf_t *twin = cow_of(mix.buffers[from]);
            devbuf_release(mix.buffers[to]);
            mix.buffers[to] = twin;
            memmove(mix.models[to], mix.models[from], sizeof mix.models[to]);
        } else if (random_one_in(&mix.random, 30)) {
            assert_holds(mix.buffers[to], mix.models[to]);
        } else {
            change_a_part(&mix, to, from);
        }
    }
    for (size_t i = 0; i < VALUES; i++) {
        assert_holds(mix.buffers[i], mix.models[i]);
        devbuf_release(mix.buffers[i]);
    }
}

TEST(thousands_of_dispatches_queue_without_a_wait_between_them) {
    AUTO_KERNEL *kernel = kernel_of(MODULE(bound_spirv));
    DEVBUF_AUTO devbuf_t *x = BUFFER_OF(DEVBUF_F32, 1), *y = BUFFER_OF(DEVBUF_F32, 0);
    for (size_t i = 0; i < 5000; i++)
        assert_ok(run_bound(kernel, y, 1, x));
    assert_numbers(y, 5000);
}

TEST(a_kernel_and_its_arguments_may_be_released_while_it_is_queued) {
    DEVBUF_AUTO devbuf_t *y = BUFFER_OF(DEVBUF_F32, 0);
    for (size_t round = 0; round < 8; round++) {
        AUTO_KERNEL *kernel = kernel_of(MODULE(bound_spirv));
        for (size_t i = 0; i < 20; i++) {
            DEVBUF_AUTO devbuf_t *x = BUFFER_OF(DEVBUF_F32, (double)i);
            assert_ok(run_bound(kernel, y, 1, x));
        }
    }
    assert_numbers(y, 8 * 190);
}

static bool count_up(void *shared, size_t thread) {
    const float step = (float)thread + 1;
    DEVBUF_AUTO devbuf_t *x = NULL, *y = NULL;
    AUTO_KERNEL *own = NULL;
    bool failed = devbuf_ones(test_device(), DEVBUF_F32, 1, &x) ||
                  devbuf_zeros(test_device(), DEVBUF_F32, 1, &y) ||
                  devbuf_kernel_new(test_device(), MODULE(bound_spirv), NULL, &own);
    for (size_t i = 0; i < 200 && !failed; i++)
        failed = run_bound(i % 2 ? shared : own, y, step, x);
    float total = 0;
    return !failed && !devbuf_read(y, DEVBUF_F32, &total, 1) && total == 200 * step;
}

TEST(threads_make_share_and_release_kernels_together) {
    AUTO_KERNEL *kernel = kernel_of(MODULE(bound_spirv));
    run_threads(4, count_up, kernel);
}

TEST(after_a_fork_the_child_gets_errors_and_may_release) {
    AUTO_KERNEL *kernel = kernel_of(MODULE(bound_spirv));
    DEVBUF_AUTO devbuf_t *y = BUFFER_OF(DEVBUF_F32, 1);
    assert_ok(run_bound(kernel, y, 1, y));
    const pid_t child = fork();
    if (child == 0) {
        devbuf_kernel_t *another = NULL;
        const bool is_lost = run_bound(kernel, y, 1, y) == DEVBUF_ERR_DEVICE_LOST &&
                             devbuf_kernel_new(test_device(), MODULE(bound_spirv), NULL,
                                               &another) == DEVBUF_ERR_DEVICE_LOST;
        devbuf_kernel_release(kernel);
        _exit(!is_lost);
    }
    int status = -1;
    assert_int_equal(waitpid(child, &status, 0), child);
    assert_int_equal(status, 0);
    assert_numbers(y, 2);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_mixes_of_built_in_work_and_kernels_take_effect_in_order),
        cmocka_unit_test(thousands_of_dispatches_queue_without_a_wait_between_them),
        cmocka_unit_test(a_kernel_and_its_arguments_may_be_released_while_it_is_queued),
        cmocka_unit_test(threads_make_share_and_release_kernels_together),
        cmocka_unit_test(after_a_fork_the_child_gets_errors_and_may_release),
    };
    return testing_host() ? EXIT_SKIPPED : RUN_DEVICE_TESTS(tests);
}
