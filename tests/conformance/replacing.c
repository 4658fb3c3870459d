/* What a save leaves of the file that it replaces, and what it waits for. */
#define _GNU_SOURCE
#include "support/files.h"
#include "support/support.h"

#include <errno.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/xattr.h>
#include <unistd.h>

static const char ACCESS[] = "system.posix_acl_access", DEFAULT[] = "system.posix_acl_default";
enum { READ = 4, READ_WRITE = 6, FRIEND = 1234, STRANGER = 4321 };

/* As Linux stores the list of `setfacl -m u:1234:rw`. */
typedef struct {
    uint32_t version;
    struct {
        uint16_t tag, rights;
        uint32_t id;
    } entries[5];
} list_t;

static list_t list_with(uint16_t group_rights) {
    return (list_t){2,
                    {{0x01, READ_WRITE, UINT32_MAX},
                     {0x02, READ_WRITE, FRIEND},
                     {0x04, group_rights, UINT32_MAX},
                     {0x10, READ_WRITE, UINT32_MAX},
                     {0x20, 0, UINT32_MAX}}};
}

static void set_list(const char *path, const char *name, list_t list) {
    if (setxattr(path, name, &list, sizeof list, 0) != 0)
        skip(); /* this file system has no lists */
}

static void assert_list(const char *path, list_t expected) {
    list_t list;
    assert_int_equal(getxattr(path, ACCESS, &list, sizeof list), sizeof list);
    assert_memory_equal(&list, &expected, sizeof list);
}

static devbuf_status_t save(const char *path) {
    DEVBUF_AUTO devbuf_t *b = BUFFER_OF(DEVBUF_U8, 1, 2, 3);
    return devbuf_save(b, path, DEVBUF_FORMAT_NPY);
}

static struct stat status_of(const char *path) {
    struct stat status;
    assert_int_equal(stat(path, &status), 0);
    return status;
}

TEST(the_access_list_and_other_attributes_are_kept) {
    IN_NEW_FOLDER;
    write_file("file", BYTES("old"));
    set_list("file", ACCESS, list_with(0));
    const bool has_note = setxattr("file", "user.note", "kept", 4, 0) == 0;
    assert_ok(save("file"));
    assert_list("file", list_with(0));
    char note[8] = "";
    getxattr("file", "user.note", note, sizeof note - 1);
    assert_string_equal(note, has_note ? "kept" : "");
}

TEST(the_folders_default_list_goes_to_a_new_file_but_not_to_a_replaced_one) {
    IN_NEW_FOLDER;
    write_file("old", BYTES("old"));
    assert_int_equal(chmod("old", 0640), 0);
    set_list(".", DEFAULT, list_with(READ));
    assert_ok(save("old"));
    assert_ok(save("new"));
    assert_int_equal(getxattr("old", ACCESS, NULL, 0), -1);
    assert_int_equal(status_of("old").st_mode & 0777, 0640);
    assert_list("new", list_with(READ));
}

TEST(the_owner_is_kept_and_a_group_that_cannot_be_kept_passes_on_no_rights) {
    if (geteuid() != 0)
        skip();
    IN_NEW_FOLDER;
    write_file("file", BYTES("old"));
    set_list("file", ACCESS, list_with(READ));
    assert_int_equal(chown("file", STRANGER, STRANGER), 0);
    assert_ok(save("file"));
    assert_true(status_of("file").st_uid == STRANGER && status_of("file").st_gid == STRANGER);

    assert_int_equal(chmod(".", 0333), 0); /* and a folder that cannot be opened for a sync */
    assert_int_equal(seteuid(FRIEND), 0);
    const devbuf_status_t status = save("file");
    assert_int_equal(seteuid(0), 0);
    assert_ok(status);
    assert_list("file", list_with(0));
}

/* ---- The library's calls of fsync come here ---- */

static struct {
    const char *path;
    bool file_before_name, folder_after_name, fails_folder;
    ino_t file, folder;
} watched;

int fsync(int fd) {
    struct stat synced, named;
    if (watched.path && fstat(fd, &synced) == 0) {
        const ino_t now_named = stat(watched.path, &named) == 0 ? named.st_ino : 0;
        if (S_ISREG(synced.st_mode)) {
            watched.file = synced.st_ino;
            watched.file_before_name = now_named != watched.file;
        } else if (watched.fails_folder) {
            errno = EIO;
            return -1;
        } else {
            watched.folder = synced.st_ino;
            watched.folder_after_name = now_named == watched.file;
        }
    }
    return (int)syscall(SYS_fsync, fd);
}

TEST(the_file_is_synced_before_its_rename_and_its_folder_after) {
    IN_NEW_FOLDER;
    assert_int_equal(mkdir("inner", 0700), 0);
    assert_int_equal(symlink("inner/file", "link"), 0);
    watched.path = "inner/file";
    assert_ok(save("link"));
    assert_true(watched.file_before_name && watched.folder_after_name);
    assert_int_equal(watched.folder, status_of("inner").st_ino);
    watched.fails_folder = true;
    assert_int_equal(save("link"), DEVBUF_ERR_IO);
    watched.path = NULL;
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_access_list_and_other_attributes_are_kept),
        cmocka_unit_test(the_folders_default_list_goes_to_a_new_file_but_not_to_a_replaced_one),
        cmocka_unit_test(the_owner_is_kept_and_a_group_that_cannot_be_kept_passes_on_no_rights),
        cmocka_unit_test(the_file_is_synced_before_its_rename_and_its_folder_after),
    };
    return RUN_DEVICE_TESTS(tests);
}
