/* Memory and timelines that are shared by file descriptor, and CUDA where there is none. */
#define _GNU_SOURCE
#include "io/dlpack_abi.h"
#include "support/support.h"

#include <dirent.h>
#include <dlfcn.h>
#include <fcntl.h>
#include <unistd.h>

static devbuf_t *shareable_of(size_t count, const double *numbers) {
    DEVBUF_AUTO devbuf_t *values = buffer_of_numbers(test_device(), DEVBUF_I32, count, numbers);
    devbuf_t *b = NULL;
    assert_ok(devbuf_new_shareable(test_device(), DEVBUF_I32, DEVBUF_DIMS((int64_t)count), &b));
    assert_ok(devbuf_copy(b, values));
    assert_ok(devbuf_device_sync(test_device()));
    return b;
}

static devbuf_shared_memory_t export_of(const devbuf_t *b) {
    devbuf_shared_memory_t memory = {.struct_size = sizeof memory};
    assert_ok(devbuf_export_memory(b, &memory));
    return memory;
}

/* On the second device, as another process would have it. */
static devbuf_t *other_side_of(const devbuf_t *b) {
    const devbuf_shared_memory_t memory = export_of(b);
    devbuf_t *imported = NULL;
    assert_ok(devbuf_import_memory(second_device(), &memory, devbuf_type(b), devbuf_rank(b),
                                   devbuf_shape(b), &imported));
    assert_int_equal(close(memory.descriptor), 0);
    return imported;
}

TEST(the_other_side_changes_only_the_buffer_that_it_was_given) {
    DEVBUF_AUTO devbuf_t *first = shareable_of(NUMBERS(1, 2)),
                         *second = shareable_of(NUMBERS(3, 4));
    DEVBUF_AUTO devbuf_t *snapshot = share_of(second), *theirs = other_side_of(second);
    assert_true(devbuf_is_shareable(theirs) && !devbuf_is_shareable(snapshot) &&
                !devbuf_is_shareable(NULL));
    assert_numbers(snapshot, 3, 4);
    assert_numbers(theirs, 3, 4);
    assert_ok(devbuf_fill(theirs, DEVBUF_SCALAR(9)));
    assert_ok(devbuf_device_sync(second_device()));
    assert_numbers(first, 1, 2);
    assert_numbers(second, 9, 9);
    assert_numbers(snapshot, 3, 4);
}

TEST(an_export_of_a_view_starts_there_and_outlives_its_exporter) {
    const uint64_t used = stats_of(test_device()).used_bytes;
    devbuf_t *whole = shareable_of(NUMBERS(1, 2, 3, 4)), *tail = slice_of(whole, 2, 2);
    assert_int_equal(stats_of(test_device()).used_bytes, used + 16);
    DEVBUF_AUTO devbuf_t *theirs = other_side_of(tail);
    devbuf_release(whole);
    devbuf_release(tail);
    assert_numbers(theirs, 3, 4);
}

TEST(what_cannot_be_shared_is_refused_with_the_cause) {
    DEVBUF_AUTO devbuf_t *pooled = BUFFER_OF(DEVBUF_I32, 1), *b = shareable_of(NUMBERS(1, 2));
    DEVBUF_AUTO devbuf_t *fixed = view_of(b, DEVBUF_READ);
    devbuf_shared_memory_t right = export_of(b), wrong = {.struct_size = sizeof wrong};
    devbuf_t *out = NULL;
    assert_fails(devbuf_export_memory(pooled, &wrong), UNSUPPORTED, "devbuf_new_shareable");
    assert_fails(devbuf_export_memory(fixed, &wrong), READ_ONLY, "");
    assert_fails(devbuf_export_memory(b, &(devbuf_shared_memory_t){0}), INVALID_ARGUMENT,
                 "struct_size");
    assert_fails(devbuf_new_shareable(devbuf_host(), DEVBUF_U8, 0, NULL, &out), UNSUPPORTED,
                 "host");
    assert_fails(
        devbuf_new_shareable(test_device(), DEVBUF_U8, DEVBUF_DIMS(INT64_C(1) << 50), &out),
        OUT_OF_DEVICE_MEMORY, "at most");
#define assert_refused(change, ...)                                                                \
    wrong = right;                                                                                 \
    wrong.change;                                                                                  \
    assert_fails(devbuf_import_memory(second_device(), &wrong, DEVBUF_I32, DEVBUF_DIMS(1), &out),  \
                 __VA_ARGS__)
    assert_refused(device_uuid[3]++, DEVICE_MISMATCH, "another GPU");
    assert_refused(offset += 5, OUT_OF_RANGE, "passes");
    assert_refused(offset = 0, OUT_OF_RANGE, "passes");
    assert_refused(offset += 2, MISALIGNED, "multiple of 4");
    assert_refused(buffer_bytes = 0, OUT_OF_RANGE, "passes");
    assert_refused(allocation_bytes++, INVALID_ARGUMENT, "allocation_bytes");
    assert_refused(descriptor = -1, INVALID_ARGUMENT, "descriptor");
    assert_refused(descriptor = 999, INVALID_ARGUMENT, "descriptor 999");
    assert_int_equal(close(right.descriptor), 0);
}

static size_t open_descriptors(void) {
    DIR *folder = opendir("/proc/self/fd");
    size_t count = 0;
    while (folder && readdir(folder))
        count++;
    assert_true(folder && closedir(folder) == 0);
    return count;
}

static void share_and_open_a_file(const devbuf_t *b) {
    devbuf_shared_memory_t memory = export_of(b), wrong = memory;
    devbuf_t *imported = NULL, *refused = NULL;
    assert_ok(devbuf_import_memory(second_device(), &memory, DEVBUF_I32, 0, NULL, &imported));
    wrong.descriptor = open("/dev/null", O_RDONLY);
    assert_int_not_equal(
        devbuf_import_memory(second_device(), &wrong, DEVBUF_I32, 0, NULL, &refused), DEVBUF_OK);
    assert_int_equal(close(memory.descriptor) | close(wrong.descriptor), 0);
    const int file = open("/dev/zero", O_RDONLY); /* it gets the lowest number that is free */
    devbuf_release(imported);
    char byte;
    assert_int_equal(read(file, &byte, 1), 1);
    assert_int_equal(close(file), 0);
}

TEST(no_descriptor_leaks_or_is_closed_twice) {
    DEVBUF_AUTO devbuf_t *b = shareable_of(NUMBERS(1));
    share_and_open_a_file(b);
    const size_t before = open_descriptors();
    /* A GPU's driver takes a millisecond for each round. */
    const bool is_long =
        info_of(test_device()).kind == DEVBUF_DEVICE_SOFTWARE || is_switched_on("DEVBUF_TEST_LONG");
    for (int round = 0; round < (is_long ? 10000 : 500); round++)
        share_and_open_a_file(b);
    assert_int_equal(open_descriptors(), before);
}

/* ---- Timelines ---- */

static bool is_ready(const devbuf_t *b) {
    bool ready = false;
    assert_ok(devbuf_is_ready(b, DEVBUF_READ, &ready));
    return ready;
}

static void add_one_in_turn(devbuf_timeline_t *timeline, uint64_t turn, devbuf_t *b) {
    assert_ok(devbuf_timeline_wait(timeline, turn, b));
    assert_ok(devbuf_binary_scalar_into(b, DEVBUF_OP_ADD, b, DEVBUF_SCALAR(1)));
    assert_ok(devbuf_timeline_signal(timeline, turn + 1, b));
}

TEST(two_devices_take_turns_and_a_withheld_signal_stops_the_other_side) {
    enum { TURNS = 200 };
    devbuf_timeline_t *ours = NULL, *theirs = NULL;
    int descriptor = 0;
    assert_ok(devbuf_timeline_new(test_device(), &ours));
    if (devbuf_export_timeline(ours, &descriptor) == DEVBUF_ERR_UNSUPPORTED) {
        assert_fails(devbuf_import_timeline(test_device(), 0, &theirs), UNSUPPORTED,
                     "VK_KHR_external_semaphore_fd");
        assert_int_equal(descriptor, -1);
        devbuf_timeline_release(ours);
        skip();
    }
    assert_ok(devbuf_import_timeline(second_device(), descriptor, &theirs));
    assert_int_equal(close(descriptor), 0);
    DEVBUF_AUTO devbuf_t *b = shareable_of(NUMBERS(0)), *other = other_side_of(b);
    for (uint64_t turn = 1; turn < TURNS; turn += 2)
        add_one_in_turn(theirs, turn, other);
    usleep(20000);
    assert_false(is_ready(other));
    assert_numbers(b, 0);
    for (uint64_t turn = 0; turn < TURNS; turn += 2)
        add_one_in_turn(ours, turn, b);
    devbuf_timeline_release(ours);
    devbuf_timeline_release(theirs);
    assert_numbers(other, TURNS);
    assert_ok(devbuf_device_sync(test_device()));
    assert_ok(devbuf_device_sync(second_device()));
}

TEST(a_timeline_orders_work_on_one_device_and_its_signals_keep_their_order) {
    devbuf_timeline_t *gate = NULL, *progress = NULL;
    assert_ok(devbuf_timeline_new(test_device(), &gate));
    assert_ok(devbuf_timeline_new(test_device(), &progress));
    DEVBUF_AUTO devbuf_t *held = shareable_of(NUMBERS(1)), *loose = BUFFER_OF(DEVBUF_I32, 2);
    DEVBUF_AUTO devbuf_t *follower = BUFFER_OF(DEVBUF_I32, 3), *nothing = slice_of(loose, 0, 0);
    assert_ok(devbuf_timeline_wait(gate, 1, held));
    assert_ok(devbuf_timeline_signal(progress, 1, held));
    assert_ok(devbuf_timeline_signal(progress, 2, loose));
    add_one_in_turn(progress, 2, follower);
    usleep(20000);
    assert_false(is_ready(follower));
    assert_fails(devbuf_timeline_signal(progress, 3, loose), INVALID_ARGUMENT, "not above 3");
    assert_fails(devbuf_timeline_wait(progress, UINT64_MAX, loose), INVALID_ARGUMENT, "UINT64_MAX");
    DEVBUF_AUTO devbuf_t *elsewhere = new_buffer(second_device(), DEVBUF_U8, 1);
    assert_fails(devbuf_timeline_wait(progress, 1, elsewhere), DEVICE_MISMATCH,
                 "timeline's device");

    assert_ok(devbuf_timeline_signal(gate, 1, nothing));
    devbuf_timeline_release(gate);
    devbuf_timeline_release(progress);
    assert_numbers(follower, 4);
    assert_fails(devbuf_timeline_new(devbuf_host(), &gate), UNSUPPORTED, "host");
}

/* ---- CUDA ---- */

TEST(without_cuda_every_way_to_it_says_so) {
    if (dlopen("libcuda.so.1", RTLD_LAZY) && info_of(test_device()).kind != DEVBUF_DEVICE_SOFTWARE)
        skip();
    DEVBUF_AUTO devbuf_t *b = shareable_of(NUMBERS(1)), *pooled = BUFFER_OF(DEVBUF_I32, 1);
    dlpack_versioned_t *exported = NULL;
    assert_fails(devbuf_hand_to_cuda(pooled, NULL, NULL), UNSUPPORTED, "not shareable");
    assert_fails(devbuf_hand_to_cuda(b, NULL, NULL), UNSUPPORTED, "CUDA");
    assert_fails(devbuf_take_from_cuda(b, NULL), UNSUPPORTED, "CUDA");
    assert_fails(devbuf_to_dlpack(b, &exported), UNSUPPORTED, "CUDA");
    dlpack_versioned_t tensor = {
        .major = 1,
        .tensor = {.data = &tensor, .device_type = DLPACK_CUDA, .type = {CODE_INT, 32, 1}}};
    devbuf_t *out = NULL;
    assert_fails(devbuf_from_dlpack_to(&tensor, test_device(), NULL, &out), UNSUPPORTED, "CUDA");
    assert_numbers(b, 1);
}

TEST(a_tensor_of_the_cpu_is_copied_to_the_device) {
    int32_t values[] = {4, 5};
    dlpack_versioned_t tensor = {
        .major = 1,
        .tensor = {values, DLPACK_CPU, 0, 1, {CODE_INT, 32, 1}, (int64_t[]){2}, NULL, 0}};
    DEVBUF_AUTO devbuf_t *b = NULL;
    assert_ok(devbuf_from_dlpack_to(&tensor, test_device(), NULL, &b));
    values[0] = 0;
    assert_ptr_equal(devbuf_device(b), test_device());
    assert_numbers(b, 4, 5);
}

/* ---- Work that is held ---- */

TEST(a_large_write_to_held_bytes_returns_and_a_missing_signal_can_be_given) {
    enum { LEN = 50001 };
    random_t random = random_seeded(1);
    uint8_t *data = random_scratch(&random, LEN);
    const void *expected = memcpy(scratch(LEN), data, LEN);
    devbuf_timeline_t *gate = NULL;
    assert_ok(devbuf_timeline_new(test_device(), &gate));
    DEVBUF_AUTO devbuf_t *b = new_buffer(test_device(), DEVBUF_U8, LEN);
    devbuf_t *shareable = shareable_of(NUMBERS(1)), *nothing = slice_of(shareable, 0, 0);
    assert_ok(devbuf_timeline_wait(gate, 1, nothing)); /* which must not need its memory */
    devbuf_release(nothing);
    devbuf_release(shareable);
    assert_ok(devbuf_timeline_wait(gate, 2, b));
    assert_ok(devbuf_write(b, DEVBUF_U8, data, LEN));
    memset(data, 0, LEN);
    assert_false(is_ready(b));
    assert_ok(devbuf_timeline_raise(gate, 1));
    assert_ok(devbuf_timeline_raise(gate, 2));
    assert_holds(b, expected);
    assert_ok(devbuf_timeline_raise(gate, 1)); /* which is passed, and changes nothing */
    devbuf_timeline_release(gate);
}

TEST(memory_that_was_held_comes_back_before_an_allocation_is_refused) {
    devbuf_device_t *device = open_test_device(MIB(64));
    devbuf_timeline_t *gate = NULL;
    assert_ok(devbuf_timeline_new(device, &gate));
    devbuf_t *b = new_buffer(device, DEVBUF_U8, MIB(48));
    assert_ok(devbuf_timeline_wait(gate, 1, b));
    release_now(&b);
    assert_fails(devbuf_new(device, DEVBUF_U8, MIB(48), &b), OUT_OF_DEVICE_MEMORY, "in use");
    assert_ok(devbuf_timeline_raise(gate, 1));
    for (int tries = 0; tries < 10000 && devbuf_new(device, DEVBUF_U8, MIB(48), &b) != DEVBUF_OK;
         tries++)
        usleep(1000);
    assert_non_null(b);
    devbuf_release(b);
    devbuf_timeline_release(gate);
    devbuf_device_release(device);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_other_side_changes_only_the_buffer_that_it_was_given),
        cmocka_unit_test(an_export_of_a_view_starts_there_and_outlives_its_exporter),
        cmocka_unit_test(what_cannot_be_shared_is_refused_with_the_cause),
        cmocka_unit_test(no_descriptor_leaks_or_is_closed_twice),
        cmocka_unit_test(two_devices_take_turns_and_a_withheld_signal_stops_the_other_side),
        cmocka_unit_test(a_timeline_orders_work_on_one_device_and_its_signals_keep_their_order),
        cmocka_unit_test(without_cuda_every_way_to_it_says_so),
        cmocka_unit_test(a_tensor_of_the_cpu_is_copied_to_the_device),
        cmocka_unit_test(a_large_write_to_held_bytes_returns_and_a_missing_signal_can_be_given),
        cmocka_unit_test(memory_that_was_held_comes_back_before_an_allocation_is_refused),
    };
    return RUN_DEVICE_TESTS(tests);
}
