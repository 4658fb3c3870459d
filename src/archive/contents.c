#define _GNU_SOURCE

#include "archive/contents.h"

#include "base/arithmetic.h"
#include "base/types.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdlib.h>

devbuf_status_t contents_new(const char *path, devbuf_archive_t **out) {
    devbuf_archive_t *archive = *out = malloc(sizeof *archive);
    if (!archive)
        return FAIL_HOST_MEMORY(sizeof *archive);
    *archive = (devbuf_archive_t){.path = strdup(path),
                                  .file.descriptor = -1,
                                  .indices = json_object(),
                                  .metadata = json_object()};
    if (!archive->path || !archive->indices || !archive->metadata)
        return FAIL_NO_ROOM("an archive");
    return os_file_status(os_input_open(&archive->file, path), "open");
}

void contents_free(devbuf_archive_t *archive) {
    for (size_t i = 0; i < archive->count; i++) {
        if (archive->entries[i].home == archive) {
            free(archive->entries[i].name);
            free(archive->entries[i].refusal);
        }
    }
    if (archive->file.descriptor >= 0)
        os_input_close(&archive->file);
    json_decref(archive->indices);
    json_decref(archive->metadata);
    free(archive->pairs);
    free(archive->entries);
    free(archive->path);
    free(archive);
}

/* ---- The list ---- */

devbuf_status_t contents_reserve(devbuf_archive_t *archive, size_t count) {
    archive->entries = calloc(MAX(count, 1), sizeof *archive->entries);
    return archive->entries ? DEVBUF_OK : FAIL_HOST_MEMORY(count * sizeof *archive->entries);
}

devbuf_status_t contents_borrow(devbuf_archive_t *archive, const entry_t *entry) {
    if (json_object_get(archive->indices, entry->name))
        return FAIL(DEVBUF_ERR_BAD_FORMAT, "the name is repeated");
    if (json_object_set_new_nocheck(archive->indices, entry->name,
                                    json_integer((json_int_t)archive->count)) != 0)
        return FAIL_NO_ROOM("the list of entries");
    archive->entries[archive->count++] = *entry;
    return DEVBUF_OK;
}

devbuf_status_t contents_add(devbuf_archive_t *archive, const char *name, entry_t **out) {
    const entry_t entry = {.home = archive, .name = strdup(name)};
    if (!entry.name)
        return FAIL_HOST_MEMORY(strlen(name));
    const devbuf_status_t status = contents_borrow(archive, &entry);
    if (status == DEVBUF_OK)
        *out = &archive->entries[archive->count - 1];
    else
        free(entry.name);
    return status;
}

devbuf_status_t contents_add_metadata(devbuf_archive_t *archive, json_t *object) {
    const char *key;
    json_t *value;
    json_object_foreach(object, key, value) {
        char *text = json_is_string(value) ? NULL : json_dumps(value, JSON_ENCODE_ANY);
        json_t *string = json_is_string(value) ? json_incref(value) : json_string(text);
        free(text);
        if (json_object_set_new(archive->metadata, key, string) != 0)
            return FAIL_NO_ROOM("the metadata");
    }
    return DEVBUF_OK;
}

const entry_t *contents_find(const devbuf_archive_t *archive, const char *name) {
    const json_t *index = json_object_get(archive->indices, name);
    return index ? &archive->entries[json_integer_value(index)] : NULL;
}

devbuf_status_t contents_require(const devbuf_archive_t *archive, const char *name,
                                 const entry_t **out) {
    REQUIRE(archive);
    REQUIRE(name);
    *out = contents_find(archive, name);
    if (*out)
        return DEVBUF_OK;
    return error_about(archive->path,
                       FAIL(DEVBUF_ERR_OUT_OF_RANGE,
                            "none of the %zu entries is called \"%.500s\"; devbuf_archive_name "
                            "lists them",
                            archive->count, name));
}

/* ---- Entries and their bytes ---- */

devbuf_status_t contents_read(const devbuf_archive_t *archive, uint64_t offset, void *data,
                              size_t bytes) {
    size_t got = 0;
    TRY(os_file_status(os_input_read(&archive->file, offset, data, bytes, &got), "read"));
    if (got < bytes)
        return FAIL(DEVBUF_ERR_BAD_FORMAT,
                    "the file has been cut short: it had %" PRIu64
                    " bytes, and now has no byte %" PRIu64,
                    archive->file.size, offset + got);
    return DEVBUF_OK;
}

devbuf_status_t entry_refuse(entry_t *entry, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *refusal = NULL;
    const int length = vasprintf(&refusal, format, arguments);
    va_end(arguments);
    if (length < 0)
        return FAIL_NO_ROOM("the list of entries");
    entry->refusal = refusal;
    entry->layout.type = 0;
    return DEVBUF_OK;
}

devbuf_status_t entry_check(const entry_t *entry, devbuf_type_t *type) {
    if (*type != 0 && !type_is_known(*type))
        return FAIL(DEVBUF_ERR_INVALID_ARGUMENT, "unknown type %d", (int)*type);
    if (entry->refusal)
        return entry_about(entry, FAIL(DEVBUF_ERR_UNSUPPORTED, "%s", entry->refusal));
    if (*type == 0)
        *type = entry->layout.type;
    return DEVBUF_OK;
}
