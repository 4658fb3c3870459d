/* Precompiled shaders that are used rightly. */
#include "builds.h"
#include "modules.h"

#include <stdio.h>
#include <unistd.h>

#define DECLARE_BUILD(build)                                                                       \
    extern const uint32_t bound_##build[], addressed_##build[], grid_##build[];                    \
    extern const size_t bound_##build##_bytes, addressed_##build##_bytes, grid_##build##_bytes;
FOR_EACH_BUILD(DECLARE_BUILD)

static void check_saxpy(const uint32_t *spirv, size_t bytes, bool is_bound) {
    AUTO_KERNEL *kernel = kernel_of(spirv, bytes);
    DEVBUF_AUTO devbuf_t *x = BUFFER_OF(DEVBUF_F32, 1, 2, 3),
                         *y = BUFFER_OF(DEVBUF_F32, 10, 20, 30);
    DEVBUF_AUTO devbuf_t *fixed = share_of(x);
    assert_ok((is_bound ? run_bound : run_addressed)(kernel, y, 2, fixed));
    assert_numbers(y, 12, 24, 36);

    /* However it was built, the reader finds which buffer the shader writes. */
    const devbuf_arg_t count = DEVBUF_VALUE(3U), a = DEVBUF_VALUE(2.0F);
    devbuf_arg_t read = DEVBUF_ADDRESS(x, DEVBUF_READ);
    if (is_bound)
        read.kind = DEVBUF_ARG_BINDING;
    assert_fails(devbuf_kernel_dispatch(kernel, 1, 1, 1, DEVBUF_ARGS(count, read, a, read)),
                 READ_ONLY, "args[3]", "written by the shader");
}

static void check_grid(const uint32_t *spirv, size_t bytes) {
    const devbuf_scalar_t constants[] = {*DEVBUF_SCALAR(3),
                                         *DEVBUF_SCALAR(2U),
                                         *DEVBUF_SCALAR(2.0F),
                                         {0},
                                         *DEVBUF_SCALAR((bool)true)};
    AUTO_KERNEL *kernel = NULL;
    assert_ok(devbuf_kernel_new(
        test_device(), spirv, bytes,
        DEVBUF_KERNEL_OPTIONS(.constant_count = COUNT_OF(constants), .constants = constants),
        &kernel));
    uint32_t size[3];
    devbuf_kernel_group_size(kernel, size);
    assert_memory_equal(size, ((uint32_t[]){3, 2, 2}), sizeof size);

    enum { WIDTH = 3 * 2, HEIGHT = 2 * 4, DEPTH = 2 * 5 };
    int32_t expected[DEPTH * HEIGHT * WIDTH];
    for (int i = 0; i < (int)COUNT_OF(expected); i++)
        expected[i] =
            -2 * (2 * (i % WIDTH + 10 * (i / WIDTH % HEIGHT) + 100 * (i / WIDTH / HEIGHT)) + 7);
    DEVBUF_AUTO devbuf_t *places = new_buffer(test_device(), DEVBUF_I32, COUNT_OF(expected));
    const int32_t weights[] = {1, 10, 100}, extra[] = {7, 1};
    assert_ok(devbuf_kernel_dispatch(
        kernel, 2, 4, 5,
        DEVBUF_ARGS(DEVBUF_BINDING(places, DEVBUF_WRITE), DEVBUF_BYTES(weights, sizeof weights),
                    DEVBUF_VALUE((bool)true), DEVBUF_BYTES(extra, sizeof extra))));
    assert_holds(places, expected);
}

TEST(descriptor_shaders_run_from_every_compiler_and_target) {
#define CHECK_BOUND(build) check_saxpy(MODULE(bound_##build), true);
    FOR_EACH_BUILD(CHECK_BOUND)
    check_saxpy(MODULE(bound_spirv), true);
}

TEST(address_shaders_run_from_every_compiler_and_target) {
#define CHECK_ADDRESSED(build) check_saxpy(MODULE(addressed_##build), false);
    FOR_EACH_BUILD(CHECK_ADDRESSED)
    check_saxpy(MODULE(addressed_spirv), false);
}

TEST(constants_vectors_and_structs_reach_a_grid_of_three_dimensions) {
#define CHECK_GRID(build) check_grid(MODULE(grid_##build));
    FOR_EACH_BUILD(CHECK_GRID)
    check_grid(MODULE(grid_spirv));
}

TEST(a_module_may_be_unaligned_and_in_the_other_byte_order) {
    uint8_t *bytes = (uint8_t *)scratch(bound_spirv_bytes + 1) + 1;
    for (size_t i = 0; i < bound_spirv_bytes; i++)
        bytes[i] = ((const uint8_t *)bound_spirv)[i ^ 3];
    AUTO_KERNEL *kernel = kernel_of(bytes, bound_spirv_bytes);
    memset(bytes, 0, bound_spirv_bytes);
    DEVBUF_AUTO devbuf_t *y = BUFFER_OF(DEVBUF_F32, 1, 2);
    assert_ok(run_bound(kernel, y, 2, y));
    assert_numbers(y, 3, 6);
}

TEST(a_module_loads_from_a_file) {
    char path[] = "/tmp/devbuf-kernel-XXXXXX";
    const int file = mkstemp(path);
    assert_int_equal(write(file, MODULE(count_spirv)), count_spirv_bytes);
    close(file);
    AUTO_KERNEL *kernel = NULL, *missing = NULL;
    const devbuf_status_t status = devbuf_kernel_load(test_device(), path, NULL, &kernel);
    remove(path);
    assert_ok(status);
    assert_fails(devbuf_kernel_load(test_device(), path, NULL, &missing), IO, path);
    assert_fails(devbuf_kernel_load(test_device(), "/", NULL, &missing), IO, "cannot read");

    DEVBUF_AUTO devbuf_t *total = BUFFER_OF(DEVBUF_U32, 1);
    const devbuf_arg_t arg = DEVBUF_BINDING(total, DEVBUF_READ_WRITE);
    assert_ok(devbuf_kernel_dispatch(kernel, 2, 3, 1, 1, &arg));
    assert_ok(devbuf_kernel_dispatch(kernel, 2, 0, 1, 1, &arg));
    assert_numbers(total, 49);
}

TEST(each_entry_point_has_its_own_bindings_and_group) {
    for (uint32_t number = 1; number <= 2; number++) {
        AUTO_KERNEL *kernel = NULL;
        assert_ok(devbuf_kernel_new(test_device(), MODULE(entries),
                                    DEVBUF_KERNEL_OPTIONS(.entry = number == 1 ? "one" : "two"),
                                    &kernel));
        uint32_t size[3];
        devbuf_kernel_group_size(kernel, size);
        assert_int_equal(size[0], number);
        DEVBUF_AUTO devbuf_t *word = BUFFER_OF(DEVBUF_U32, 0);
        assert_ok(devbuf_kernel_dispatch(kernel, 1, 1, 1,
                                         DEVBUF_ARGS(DEVBUF_BINDING(word, DEVBUF_WRITE))));
        assert_numbers(word, number);
    }
}

TEST(an_address_takes_any_slice_in_any_memory) {
    AUTO_KERNEL *kernel = kernel_of(MODULE(addressed_spirv));
    for (devbuf_memory_t memory = 0; memory <= DEVBUF_MEMORY_UNIFIED; memory++) {
        float model[2 * LONGEST_LENGTH + 16];
        for (size_t i = 0; i < COUNT_OF(model); i++)
            model[i] = (float)i;
        DEVBUF_AUTO devbuf_t *all =
            new_in_memory(test_device(), memory, DEVBUF_F32, COUNT_OF(model));
        assert_ok(devbuf_write(all, DEVBUF_F32, model, COUNT_OF(model)));
        for (size_t start = 0; start < LENGTH_COUNT; start++) {
            const size_t len = lengths[start], x_start = COUNT_OF(model) - len;
            DEVBUF_AUTO devbuf_t *y = slice_of(all, start, len), *x = slice_of(all, x_start, len);
            assert_ok(run_addressed(kernel, y, 2, x));
            for (size_t i = 0; i < len; i++)
                model[start + i] += 2 * model[x_start + i];
            assert_holds(all, model);
        }
    }
}

TEST(a_written_argument_is_unshared_first) {
    AUTO_KERNEL *kernel = kernel_of(MODULE(bound_spirv));
    DEVBUF_AUTO devbuf_t *x = BUFFER_OF(DEVBUF_F32, 1, 2), *y = cow_of(x), *z = cow_of(x);
    assert_ok(run_bound(kernel, y, 2, x));
    assert_int_equal(devbuf_share_count(x), 2);
    assert_ok(run_bound(kernel, z, 3, z));
    assert_numbers(x, 1, 2);
    assert_numbers(y, 3, 6);
    assert_numbers(z, 4, 8);
}

TEST(a_discarded_argument_leaves_its_former_value_to_its_sharers) {
    AUTO_KERNEL *kernel = NULL;
    assert_ok(devbuf_kernel_new(test_device(), MODULE(entries),
                                DEVBUF_KERNEL_OPTIONS(.entry = "two"), &kernel));
    DEVBUF_AUTO devbuf_t *word = BUFFER_OF(DEVBUF_U32, 9), *before = share_of(word);
    assert_ok(devbuf_kernel_dispatch(
        kernel, 1, 1, 1, DEVBUF_ARGS(DEVBUF_BINDING(word, DEVBUF_WRITE | DEVBUF_DISCARD))));
    assert_numbers(word, 2);
    assert_numbers(before, 9);
}

TEST(a_kernel_keeps_its_device_alive) {
    devbuf_device_t *device = open_test_device(0);
    AUTO_KERNEL *kernel = NULL;
    assert_ok(devbuf_kernel_new(device, MODULE(bound_spirv), NULL, &kernel));
    devbuf_device_release(device);
    DEVBUF_AUTO devbuf_t *y = buffer_of_numbers(device, DEVBUF_F32, NUMBERS(1, 2));
    assert_ok(run_bound(kernel, y, 1, y));
    assert_numbers(y, 2, 4);
    assert_ok(run_bound(kernel, y, 1, y)); /* still queued when everything goes */
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(descriptor_shaders_run_from_every_compiler_and_target),
        cmocka_unit_test(address_shaders_run_from_every_compiler_and_target),
        cmocka_unit_test(constants_vectors_and_structs_reach_a_grid_of_three_dimensions),
        cmocka_unit_test(a_module_may_be_unaligned_and_in_the_other_byte_order),
        cmocka_unit_test(a_module_loads_from_a_file),
        cmocka_unit_test(each_entry_point_has_its_own_bindings_and_group),
        cmocka_unit_test(an_address_takes_any_slice_in_any_memory),
        cmocka_unit_test(a_written_argument_is_unshared_first),
        cmocka_unit_test(a_discarded_argument_leaves_its_former_value_to_its_sharers),
        cmocka_unit_test(a_kernel_keeps_its_device_alive),
    };
    return testing_host() ? EXIT_SKIPPED : RUN_DEVICE_TESTS(tests);
}
