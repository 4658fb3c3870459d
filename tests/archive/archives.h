/* What the tests of archives share. */
#ifndef DEVBUF_TESTS_ARCHIVES_H
#define DEVBUF_TESTS_ARCHIVES_H

#include "support/files.h"
#include "support/layouts.h"
#include "support/support.h"

#include <devbuf/archive.h>

#define FOR_ALL_FORMATS(format)                                                                    \
    for (devbuf_archive_format_t format = DEVBUF_ARCHIVE_SAFETENSORS;                              \
         (format) <= DEVBUF_ARCHIVE_NPZ_DEFLATED; (format)++)

#define NAMES(...) ((const char *const[]){__VA_ARGS__})
#define BUFFERS(...) ((const devbuf_t *const[]){__VA_ARGS__})

#define AUTO_ARCHIVE __attribute__((cleanup(release_archive), unused)) devbuf_archive_t
static inline void release_archive(devbuf_archive_t **archive) {
    devbuf_archive_release(*archive);
}

static inline devbuf_archive_t *opened(const char *path) {
    devbuf_archive_t *archive = NULL;
    assert_ok(devbuf_archive_open(path, &archive));
    return archive;
}

/* On the device under test. */
static inline devbuf_t *loaded(devbuf_archive_t *archive, const char *name, devbuf_type_t type) {
    devbuf_t *b = NULL;
    assert_ok(devbuf_archive_load(archive, name, test_device(), type, &b));
    assert_ptr_equal(devbuf_device(b), test_device());
    return b;
}

static inline devbuf_archive_entry_t described(const devbuf_archive_t *archive, const char *name) {
    devbuf_archive_entry_t entry = {.struct_size = sizeof entry};
    assert_ok(devbuf_archive_describe(archive, name, &entry));
    return entry;
}

/* As the specification lays it out, with no padding. */
static inline bytes_t safetensors_of(const char *header, bytes_t data) {
    const uint64_t length = strlen(header);
    const bytes_t file = {scratch(8 + length + data.len), 8 + length + data.len};
    memcpy(file.data, &length, 8);
    memcpy(file.data + 8, header, length);
    memcpy(file.data + 8 + length, data.data, data.len);
    return file;
}

#define TENSOR(name, dtype, shape, offsets)                                                        \
    "\"" name "\":{\"dtype\":\"" dtype "\",\"shape\":" shape ",\"data_offsets\":" offsets "}"

#endif
