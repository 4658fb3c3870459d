/* The shared library as a plug-in's dependency: loaded, used, and closed again. */
#define _GNU_SOURCE
#include "support/support.h"

#include <dlfcn.h>
#include <limits.h>
#include <sys/wait.h>
#include <unistd.h>

/* From beside this program, wherever the build was copied to. */
static void *open_library(void) {
    char path[PATH_MAX + sizeof LIBRARY_FROM_PROGRAM] = "";
    assert_true(readlink("/proc/self/exe", path, PATH_MAX - 1) > 0);
    memcpy(strrchr(path, '/') + 1, LIBRARY_FROM_PROGRAM, sizeof LIBRARY_FROM_PROGRAM);
    void *library = dlopen(path, RTLD_NOW | RTLD_LOCAL);
    if (!library)
        fail_at(HERE, "%s", dlerror());
    return library;
}

/* Declares `name` as the loaded library's devbuf_name. */
#define IMPORT(name)                                                                               \
    __typeof__ (&devbuf_##name)(name) = NULL;                                                      \
    memcpy((void *)&(name), (const void *)&(void *){dlsym(library, "devbuf_" #name)},              \
           sizeof(name));                                                                          \
    assert_non_null(name)

/* Large enough to start the library's threads. */
static void load_use_and_close(void) {
    void *library = open_library();
    IMPORT(device_open);
    IMPORT(device_release);
    IMPORT(ones);
    IMPORT(get);
    IMPORT(release);
    const char *const selectors[] = {"host", test_selector()};
    for (size_t i = 0; i < COUNT_OF(selectors); i++) {
        devbuf_device_t *device = NULL;
        devbuf_t *b = NULL;
        devbuf_scalar_t last;
        const devbuf_status_t status = device_open(selectors[i], NULL, &device);
        if (status == DEVBUF_ERR_NO_DEVICE)
            continue;
        assert_int_equal(status, DEVBUF_OK);
        assert_int_equal(ones(device, DEVBUF_I32, MIB(2), &b), DEVBUF_OK);
        assert_int_equal(get(b, DEVBUF_DIMS((int64_t)MIB(2) - 1), &last), DEVBUF_OK);
        assert_int_equal(last.value.i32, 1);
        release(b);
        device_release(device);
    }
    assert_int_equal(dlclose(library), 0);
}

TEST(the_library_may_be_closed_and_opened_again_and_the_exit_is_clean) {
    if (!in_child_process(NULL))
        return;
    for (int round = 0; round < 3; round++)
        load_use_and_close();
}

TEST(a_fork_after_closing_the_library_runs_no_stale_handler) {
    if (!in_child_process(NULL))
        return;
    load_use_and_close();
    const pid_t child = fork();
    if (child == 0)
        _exit(EXIT_SUCCESS);
    int status = -1;
    assert_int_equal(waitpid(child, &status, 0), child);
    assert_int_equal(status, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_library_may_be_closed_and_opened_again_and_the_exit_is_clean),
        cmocka_unit_test(a_fork_after_closing_the_library_runs_no_stale_handler),
    };
    return RUN_TESTS(tests);
}
