/* The exit status of a test program. Each case runs a list of tests in a process of its own. */
#include "support/runner.h"

#include <stdio.h>
#include <stdlib.h>

TEST(passes) {
    assert_false(is_child_process());
}

TEST(skips) {
    skip();
}

TEST(fails) {
    fail();
}

static void assert_pair_gives(CMUnitTestFunction first, CMUnitTestFunction second, int expected,
                              const char *setting) {
    if (!in_child_process("DEVBUF_TEST_FILTER", "DEVBUF_TEST_SKIP", setting, NULL))
        return;
    /* The list is to run as a program's own would, and its report is not this program's. */
    unsetenv("DEVBUF_TEST_CHILD");
    unsetenv("CMOCKA_TEST_ABORT");
    assert_true(freopen("/dev/null", "w", stdout) && freopen("/dev/null", "w", stderr));
    const struct CMUnitTest tests[] = {{.name = "first_test", .test_func = first},
                                       {.name = "second_test", .test_func = second}};
    assert_int_equal(RUN_TESTS(tests), expected);
}

TEST(a_program_whose_tests_all_skip_reports_a_skip) {
    assert_pair_gives(skips, skips, EXIT_SKIPPED, NULL);
}

TEST(so_does_one_that_is_told_to_skip_them_all) {
    assert_pair_gives(passes, fails, EXIT_SKIPPED, "DEVBUF_TEST_SKIP=_test");
}

TEST(so_does_one_whose_filter_leaves_only_a_skip) {
    assert_pair_gives(passes, skips, EXIT_SKIPPED, "DEVBUF_TEST_FILTER=second");
}

TEST(a_pass_beside_a_skip_is_a_pass) {
    assert_pair_gives(skips, passes, EXIT_SUCCESS, NULL);
}

TEST(a_failure_beside_a_skip_is_a_failure) {
    assert_pair_gives(skips, fails, EXIT_FAILURE, NULL);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_program_whose_tests_all_skip_reports_a_skip),
        cmocka_unit_test(so_does_one_that_is_told_to_skip_them_all),
        cmocka_unit_test(so_does_one_whose_filter_leaves_only_a_skip),
        cmocka_unit_test(a_pass_beside_a_skip_is_a_pass),
        cmocka_unit_test(a_failure_beside_a_skip_is_a_failure),
    };
    return RUN_TESTS(tests);
}
