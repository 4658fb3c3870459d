/* Wrapping an application's VkBuffers, lending it the library's, and the semaphores between them.
 */
#define _GNU_SOURCE
#include "sharing/mapped.h"
#include "support/model.h"
#include "support/support.h"

#include <sys/mman.h>
#include <unistd.h>

static devbuf_t *wrap(const devbuf_vulkan_buffer_t *range, devbuf_type_t type,
                      devbuf_access_t access) {
    devbuf_t *b = NULL;
    assert_ok(devbuf_from_vulkan(test_device(), range, type,
                                 DEVBUF_DIMS((int64_t)(range->bytes / size_of(type))), NULL, access,
                                 &b));
    return b;
}

/* The application's side of the device under test. */
static application_t application;

static void find_application(void) {
    devbuf_vulkan_device_t vulkan = {.struct_size = sizeof vulkan};
    assert_ok(devbuf_device_to_vulkan(test_device(), &vulkan));
    application = (application_t){.device = vulkan.device,
                                  .family = vulkan.compute_family,
                                  .description = vulkan,
                                  .queue_mutex = PTHREAD_MUTEX_INITIALIZER};
    vkGetDeviceQueue(vulkan.device, vulkan.compute_family, vulkan.compute_index,
                     &application.queue);
}

static VkSemaphore new_semaphore(VkSemaphoreType type) {
    find_application();
    VkSemaphore semaphore;
    assert_ok(application_semaphore(&application, type, &semaphore));
    return semaphore;
}

static void destroy_semaphore(VkSemaphore semaphore) {
    assert_ok(devbuf_device_sync(test_device()));
    assert_ok(VK(vkQueueWaitIdle, application.queue));
    vkDestroySemaphore(application.device, semaphore, NULL);
}

static void submit(VkCommandBuffer commands, const devbuf_vulkan_semaphore_t *wait,
                   const devbuf_vulkan_semaphore_t *signal) {
    const devbuf_vulkan_device_t *vulkan = &application.description;
    vulkan->lock_queue(vulkan->context, vulkan->compute_family, vulkan->compute_index);
    const devbuf_status_t status = application_submit(&application, commands, wait, signal);
    vulkan->unlock_queue(vulkan->context, vulkan->compute_family, vulkan->compute_index);
    assert_ok(status);
}

/* Makes later work on b wait for a signal that nobody has submitted. */
static void hold_back(const devbuf_t *b, const devbuf_vulkan_semaphore_t *late) {
    devbuf_vulkan_loan_t *loan = NULL;
    assert_ok(devbuf_to_vulkan(b, DEVBUF_WRITE, NULL, &loan));
    assert_ok(devbuf_vulkan_give_back(loan, late));
}

static bool is_ready(const devbuf_t *b) {
    bool ready = false;
    assert_ok(devbuf_is_ready(b, DEVBUF_READ, &ready));
    return ready;
}

/* ---- Wrapping ---- */

TEST(two_wraps_of_the_same_bytes_are_ordered_like_views) {
    enum { LEN = 5000 };
    const mapped_t mapped = mapped_new(test_device(), 4 * (LEN + 2));
    int32_t *values = (int32_t *)mapped.bytes;
    for (int32_t i = 0; i < LEN + 2; i++)
        values[i] = i;
    const devbuf_vulkan_buffer_t low = range_of(&mapped, 0, 4 * LEN),
                                 high = range_of(&mapped, 4, 4 * LEN);
    devbuf_t *a = wrap(&low, DEVBUF_I32, DEVBUF_READ),
             *b = wrap(&high, DEVBUF_I32, DEVBUF_READ_WRITE);
    assert_true(devbuf_may_alias(a, b) && !devbuf_is_writable(a) && !devbuf_is_mappable(b) &&
                !devbuf_is_shareable(b));
    DEVBUF_AUTO devbuf_t *snapshot = share_of(b);
    for (int round = 0; round < 100; round++)
        assert_ok(devbuf_copy(b, a));
    devbuf_release(a);
    devbuf_release(b);
    assert_ok(devbuf_device_sync(test_device()));
    for (int32_t i = 0; i <= LEN; i++)
        assert_int_equal(values[i], MAX(i - 100, 0));
    assert_int_equal(values[LEN + 1], LEN + 1);
    DEVBUF_AUTO devbuf_t *start = slice_of(snapshot, 0, 2);
    assert_numbers(start, 1, 2);
    mapped_destroy(&mapped);
}

TEST(a_range_is_given_up_once_and_only_when_its_work_is_done) {
    const devbuf_vulkan_semaphore_t late = {.semaphore = new_semaphore(VK_SEMAPHORE_TYPE_TIMELINE),
                                            .value = 1};
    const mapped_t mapped = mapped_new(test_device(), 8);
    int releases = 0;
    devbuf_vulkan_buffer_t range = range_of(&mapped, 1, 5);
    range.release = count_release;
    range.context = &releases;
    devbuf_release(wrap(&range, DEVBUF_U8, DEVBUF_READ));
    assert_int_equal(releases, 1);

    memset(mapped.bytes, 0, 8);
    devbuf_t *b = wrap(&range, DEVBUF_U8, DEVBUF_READ_WRITE);
    hold_back(b, &late);
    assert_ok(devbuf_fill(b, DEVBUF_SCALAR(7)));
    devbuf_release(b);
    assert_ok(devbuf_device_flush(test_device()));
    assert_int_equal(releases, 1);
    submit(VK_NULL_HANDLE, NULL, &late);
    for (int tries = 0; tries < 10000 && releases == 1; tries++, usleep(1000))
        assert_ok(devbuf_device_flush(test_device()));
    assert_int_equal(releases, 2);
    destroy_semaphore(late.semaphore);
    assert_memory_equal(mapped.bytes, "\0\7\7\7\7\7\0\0", 8);
    mapped_destroy(&mapped);
}

TEST(a_bad_range_is_refused_and_not_released) {
    const mapped_t mapped = mapped_new(test_device(), 64);
    int releases = 0;
    devbuf_vulkan_buffer_t right = range_of(&mapped, 0, 16), wrong;
    right.release = count_release;
    right.context = &releases;
    devbuf_t *b = NULL;
#define assert_refused(change, ...)                                                                \
    wrong = right;                                                                                 \
    wrong.change;                                                                                  \
    assert_fails(devbuf_from_vulkan(test_device(), &wrong, DEVBUF_F32, DEVBUF_DIMS(4), NULL,       \
                                    DEVBUF_READ, &b),                                              \
                 __VA_ARGS__)
    assert_refused(bytes = 15, OUT_OF_RANGE, "16 bytes", "15");
    assert_refused(bytes = VK_WHOLE_SIZE, TOO_LARGE, "VK_WHOLE_SIZE");
    assert_refused(offset = 2, MISALIGNED, "multiple of 4");
    assert_refused(usage = VK_BUFFER_USAGE_STORAGE_BUFFER_BIT, UNSUPPORTED, "DEVBUF_VULKAN_USAGE");
    assert_refused(buffer = VK_NULL_HANDLE, INVALID_ARGUMENT, "buffer");
    assert_fails(
        devbuf_from_vulkan(devbuf_host(), &right, DEVBUF_U8, 0, NULL, NULL, DEVBUF_READ, &b),
        UNSUPPORTED, "host");
    assert_int_equal(releases, 0);
    mapped_destroy(&mapped);
}

static void assert_same(const devbuf_t *wrapped, const devbuf_t *own) {
    void *expected = scratch(devbuf_bytes(own));
    assert_ok(devbuf_read(own, devbuf_type(own), expected, devbuf_len(own)));
    assert_holds(wrapped, expected);
}

/* Each kernel that loads vectors, on rows that are not whole ones. */
static void read_in_every_way(const devbuf_t *bytes, size_t start, int64_t rows, int64_t columns) {
    DEVBUF_AUTO devbuf_t *part = slice_of(bytes, start, (size_t)(rows * columns)), *on_host = NULL;
    assert_ok(devbuf_to_device(part, devbuf_host(), &on_host));
    devbuf_t *results[2][6] = {{NULL}};
    for (size_t side = 0; side < 2; side++) {
        DEVBUF_AUTO devbuf_t *matrix = reshaped(side ? on_host : part, DIMS(rows, columns));
        DEVBUF_AUTO devbuf_t *transposed = permuted(matrix, DIMS(1, 0)), *reversed = NULL;
        assert_ok(devbuf_reverse(matrix, DEVBUF_DIMS(0, 1), &reversed));
        assert_ok(devbuf_clone(matrix, &results[side][0]));
        assert_ok(devbuf_clone(transposed, &results[side][1]));
        assert_ok(devbuf_clone(reversed, &results[side][2]));
        assert_ok(devbuf_binary(DEVBUF_OP_ADD, matrix, matrix, &results[side][3]));
        assert_ok(devbuf_reduce(DEVBUF_REDUCE_MAX, matrix, DEVBUF_DIMS(0), &results[side][4]));
        assert_ok(devbuf_reduce(DEVBUF_REDUCE_MAX, matrix, DEVBUF_DIMS(1), &results[side][5]));
    }
    for (size_t i = 0; i < COUNT_OF(results[0]); i++) {
        assert_same(results[0][i], results[1][i]);
        devbuf_release(results[0][i]);
        devbuf_release(results[1][i]);
    }
}

/* A software device reads the mapped bytes themselves, so a read beyond the range would crash. */
TEST(no_read_leaves_a_wrapped_range) {
    const size_t page = (size_t)sysconf(_SC_PAGESIZE), bytes = MIB(2);
    const mapped_t mapped = mapped_new(test_device(), bytes + 3 * page);
    uint8_t *first = mapped.bytes + page + -(uintptr_t)mapped.bytes % page;
    random_t random = random_seeded(1);
    random_fill(&random, first, bytes);
    const int closed =
        info_of(test_device()).kind == DEVBUF_DEVICE_SOFTWARE ? PROT_NONE : PROT_READ | PROT_WRITE;
    assert_int_equal(mprotect(first - page, page, closed) | mprotect(first + bytes, page, closed),
                     0);

    const devbuf_vulkan_buffer_t range = range_of(&mapped, (size_t)(first - mapped.bytes), bytes);
    devbuf_t *all = wrap(&range, DEVBUF_U8, DEVBUF_READ);
    const int64_t shapes[][2] = {{37, 45}, {64, 48}, {1, 1100001}};
    for (size_t i = 0; i < COUNT_OF(shapes); i++) {
        read_in_every_way(all, 0, shapes[i][0], shapes[i][1]);
        read_in_every_way(all, bytes - (size_t)(shapes[i][0] * shapes[i][1]), shapes[i][0],
                          shapes[i][1]);
    }
    devbuf_release(all);
    assert_ok(devbuf_device_sync(test_device()));
    assert_int_equal(mprotect(first - page, bytes + 2 * page, PROT_READ | PROT_WRITE), 0);
    mapped_destroy(&mapped);
}

/* ---- Lending ---- */

/* Each round the library adds 1 to the first element, and the application copies it to the second,
 * which the library copies back. */
static void take_turns(VkSemaphoreType type) {
    enum { ROUNDS = 50 };
    VkSemaphore lent = new_semaphore(type), used = new_semaphore(type);
    const VkCommandPoolCreateInfo pool_info = {VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO, NULL, 0,
                                               application.family};
    VkCommandPool pool;
    assert_ok(VK(vkCreateCommandPool, application.device, &pool_info, NULL, &pool));
    const VkCommandBufferAllocateInfo info = {VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO, NULL,
                                              pool, VK_COMMAND_BUFFER_LEVEL_PRIMARY, ROUNDS};
    VkCommandBuffer commands[ROUNDS];
    assert_ok(VK(vkAllocateCommandBuffers, application.device, &info, commands));

    DEVBUF_AUTO devbuf_t *pair = BUFFER_OF(DEVBUF_I32, 0, 0);
    DEVBUF_AUTO devbuf_t *first = slice_of(pair, 0, 1), *second = slice_of(pair, 1, 1);
    for (uint64_t round = 0; round < ROUNDS; round++) {
        const uint64_t value = type == VK_SEMAPHORE_TYPE_TIMELINE ? round + 1 : 0;
        const devbuf_vulkan_semaphore_t ready = {lent, value, false},
                                        done = {used, value, round % 2};
        devbuf_vulkan_loan_t *loan = NULL;
        assert_ok(devbuf_binary_scalar_into(first, DEVBUF_OP_ADD, second, DEVBUF_SCALAR(1)));
        assert_ok(devbuf_to_vulkan(pair, DEVBUF_READ_WRITE, &ready, &loan));
        assert_ok(
            VK(vkBeginCommandBuffer, commands[round],
               &(VkCommandBufferBeginInfo){.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO}));
        vkCmdCopyBuffer(commands[round], loan->buffer, loan->buffer, 1,
                        &(VkBufferCopy){loan->offset, loan->offset + 4, 4});
        assert_ok(VK(vkEndCommandBuffer, commands[round]));
        submit(commands[round], &ready, &done);
        assert_ok(devbuf_vulkan_give_back(loan, &done));
    }
    assert_numbers(pair, ROUNDS, ROUNDS);
    destroy_semaphore(lent);
    destroy_semaphore(used);
    vkDestroyCommandPool(application.device, pool, NULL);
}

TEST(the_library_and_an_application_take_turns_on_timeline_semaphores) {
    take_turns(VK_SEMAPHORE_TYPE_TIMELINE);
}

TEST(the_library_and_an_application_take_turns_on_binary_semaphores) {
    take_turns(VK_SEMAPHORE_TYPE_BINARY);
}

/* Reads or writes a loan as the application would. */
static devbuf_t *wrap_loan(const devbuf_vulkan_loan_t *loan) {
    const devbuf_vulkan_buffer_t range = {sizeof range, loan->buffer, loan->offset, loan->bytes,
                                          .usage = DEVBUF_VULKAN_USAGE};
    return wrap(&range, DEVBUF_I32, DEVBUF_READ_WRITE);
}

TEST(lent_bytes_stay_in_place_and_copy_on_write_stays_right) {
    devbuf_t *b = BUFFER_OF(DEVBUF_I32, 1, 2, 3);
    DEVBUF_AUTO devbuf_t *before = share_of(b);
    devbuf_vulkan_loan_t *read = NULL, *written = NULL;
    assert_ok(devbuf_to_vulkan(b, DEVBUF_READ, NULL, &read));
    assert_ok(devbuf_to_vulkan(b, DEVBUF_WRITE, NULL, &written)); /* which moves b */
    assert_true(read->address != written->address && read->bytes == 12);
    DEVBUF_AUTO devbuf_t *during = share_of(b);
    devbuf_t *old = wrap_loan(read), *new = wrap_loan(written);
    assert_ok(devbuf_fill(new, DEVBUF_SCALAR(9)));
    assert_numbers(b, 9, 9, 9);
    assert_numbers(before, 1, 2, 3);
    assert_numbers(during, 1, 2, 3);

    devbuf_release(b);
    release_now(&before);
    DEVBUF_AUTO devbuf_t *intruder = BUFFER_OF(DEVBUF_I32, 0, 0, 0);
    assert_numbers(old, 1, 2, 3);
    assert_numbers(new, 9, 9, 9);
    devbuf_release(old);
    devbuf_release(new);
    assert_ok(devbuf_vulkan_give_back(read, NULL));
    assert_ok(devbuf_vulkan_give_back(written, NULL));
}

TEST(a_loan_follows_the_rules_of_a_mapping) {
    DEVBUF_AUTO devbuf_t *b = BUFFER_OF(DEVBUF_I32, 1, 2, 3), *reversed = NULL;
    DEVBUF_AUTO devbuf_t *fixed = view_of(b, DEVBUF_READ), *empty = slice_of(b, 0, 0);
    DEVBUF_AUTO devbuf_t *on_host = new_buffer(devbuf_host(), DEVBUF_U8, 1);
    assert_ok(devbuf_reverse(b, DEVBUF_DIMS(0), &reversed));
    devbuf_vulkan_loan_t *loan = NULL;
    assert_fails(devbuf_to_vulkan(fixed, DEVBUF_WRITE, NULL, &loan), READ_ONLY, "");
    assert_fails(devbuf_to_vulkan(reversed, DEVBUF_READ, NULL, &loan), LAYOUT, "DEVBUF_STRIDED");
    assert_fails(devbuf_to_vulkan(on_host, DEVBUF_READ, NULL, &loan), UNSUPPORTED, "host");
    assert_fails(devbuf_to_vulkan(b, DEVBUF_READ, &(devbuf_vulkan_semaphore_t){0}, &loan),
                 INVALID_ARGUMENT, "semaphore");
    assert_ok(devbuf_to_vulkan(reversed, DEVBUF_READ | DEVBUF_STRIDED, NULL, &loan));
    assert_true(loan->bytes == 12 && loan->first_offset == loan->offset + 8);
    assert_ok(devbuf_vulkan_give_back(loan, NULL));
    assert_ok(devbuf_to_vulkan(empty, DEVBUF_WRITE, NULL, &loan));
    assert_true(loan->bytes == 0 && !loan->buffer);
    assert_ok(devbuf_vulkan_give_back(loan, NULL));
}

/* ---- Late signals ---- */

static bool work_elsewhere(void *context, size_t thread) {
    (void)context;
    bool is_right = true;
    for (int32_t round = 0; round < 100 && is_right; round++) {
        DEVBUF_AUTO devbuf_t *b = NULL;
        int32_t values[300] = {0};
        const int32_t value = round * 4 + (int32_t)thread;
        is_right =
            !devbuf_full(test_device(), DEVBUF_I32, COUNT_OF(values), DEVBUF_SCALAR(value), &b) &&
            !DEVBUF_TO_ARRAY(b, values, COUNT_OF(values)) && values[299] == value;
    }
    return is_right;
}

/* The signal goes to the very queue that the waiting work is for, after more work than that holds.
 */
TEST(a_late_signal_holds_back_only_its_own_work_and_no_other_thread) {
    enum { STEPS = 3000, LEN = 300 };
    const devbuf_vulkan_semaphore_t late = {.semaphore = new_semaphore(VK_SEMAPHORE_TYPE_TIMELINE),
                                            .value = 5};
    DEVBUF_AUTO devbuf_t *count = NULL, *ones = NULL;
    assert_ok(devbuf_zeros(test_device(), DEVBUF_I32, LEN, &count));
    assert_ok(devbuf_ones(test_device(), DEVBUF_I32, LEN, &ones));
    hold_back(count, &late);
    for (size_t step = 0; step < STEPS; step++) {
        DEVBUF_AUTO devbuf_t *sum = NULL; /* whose memory the other threads must not be given */
        if (step % 100 == 0)
            assert_ok(devbuf_binary(DEVBUF_OP_ADD, count, ones, &sum));
        assert_ok(sum ? devbuf_copy(count, sum) : devbuf_axpy(count, DEVBUF_SCALAR(1), ones));
    }
    DEVBUF_AUTO devbuf_t *head = slice_of(count, 0, 1), *ends = slice_of(count, 0, 2);
    assert_ok(devbuf_write(head, DEVBUF_I32, &(int32_t){-1}, 1));
    devbuf_event_t *event = NULL;
    assert_ok(devbuf_event_record(test_device(), &event));

    run_threads(3, work_elsewhere, NULL);
    bool is_done = true;
    assert_ok(devbuf_event_wait(event, 2000000, &is_done));
    assert_true(!is_done && !is_ready(count) && is_ready(ones));
    submit(VK_NULL_HANDLE, NULL, &late);
    assert_ok(devbuf_event_wait(event, UINT64_MAX, &is_done));
    assert_true(is_done && is_ready(count));
    assert_numbers(ends, -1, STEPS);
    devbuf_event_release(event);
    destroy_semaphore(late.semaphore);
}

TEST(a_newer_late_signal_may_arrive_before_an_older_one) {
    devbuf_vulkan_semaphore_t late[2];
    devbuf_t *b[2];
    for (size_t i = 0; i < 2; i++) {
        late[i] = (devbuf_vulkan_semaphore_t){
            .semaphore = new_semaphore(VK_SEMAPHORE_TYPE_TIMELINE), .value = 1};
        hold_back(b[i] = BUFFER_OF(DEVBUF_I32, 1), &late[i]);
        assert_ok(devbuf_axpy(b[i], DEVBUF_SCALAR(1), b[i]));
    }
    for (size_t i = 2; i-- > 0;) {
        assert_false(is_ready(b[i]));
        submit(VK_NULL_HANDLE, NULL, &late[i]);
        assert_numbers(b[i], 2);
        devbuf_release(b[i]);
    }
    destroy_semaphore(late[0].semaphore);
    destroy_semaphore(late[1].semaphore);
}

TEST(exit_does_not_wait_for_a_signal_that_never_comes) {
    if (!in_child_process(NULL))
        return;
    static devbuf_timeline_t *volatile never;
    static devbuf_t *volatile survivor;
    devbuf_device_t *device = open_test_device(0);
    devbuf_timeline_t *timeline = NULL;
    assert_ok(devbuf_timeline_new(device, &timeline));
    never = timeline;
    survivor = new_buffer(device, DEVBUF_U8, 4);
    assert_ok(devbuf_timeline_wait(never, 1, survivor));
    assert_ok(devbuf_fill(survivor, DEVBUF_SCALAR(1)));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(two_wraps_of_the_same_bytes_are_ordered_like_views),
        cmocka_unit_test(a_range_is_given_up_once_and_only_when_its_work_is_done),
        cmocka_unit_test(a_bad_range_is_refused_and_not_released),
        cmocka_unit_test(no_read_leaves_a_wrapped_range),
        cmocka_unit_test(the_library_and_an_application_take_turns_on_timeline_semaphores),
        cmocka_unit_test(the_library_and_an_application_take_turns_on_binary_semaphores),
        cmocka_unit_test(lent_bytes_stay_in_place_and_copy_on_write_stays_right),
        cmocka_unit_test(a_loan_follows_the_rules_of_a_mapping),
        cmocka_unit_test(a_late_signal_holds_back_only_its_own_work_and_no_other_thread),
        cmocka_unit_test(a_newer_late_signal_may_arrive_before_an_older_one),
        cmocka_unit_test(exit_does_not_wait_for_a_signal_that_never_comes),
    };
    return RUN_DEVICE_TESTS(tests);
}
