/* The index of a sharded model names the safetensors file, beside it, that holds each tensor:
 *
 *     {"metadata": {"total_size": 24}, "weight_map": {"bias": "model-00001-of-00002.safetensors"}}
 */
#include "archive/formats.h"
#include "archive/json.h"
#include "base/arithmetic.h"
#include "io/signature.h"

#include <stdlib.h>

enum { MAX_SHARDS = 4096 /* each is searched for by name, and holds a descriptor */ };

/* The name alone is judged. Whoever can put a link in the folder has more power than an index. */
static bool stays_in_folder(const char *name) {
    if (name[0] == '/' || name[0] == '\0')
        return false;
    for (const char *part = name; *part; part += strspn(part, "/")) {
        const size_t length = strcspn(part, "/");
        if (length == 2 && strncmp(part, "..", 2) == 0)
            return false;
        part += length;
    }
    return true;
}

static devbuf_status_t open_shard(const char *path, devbuf_archive_t **shard) {
    TRY(contents_new(path, shard));
    uint8_t start[SIGNATURE_BYTES];
    const uint64_t size = (*shard)->file.size;
    const size_t bytes = size == SIZE_UNKNOWN ? 0 : (size_t)MIN(size, sizeof start);
    TRY(contents_read(*shard, 0, start, bytes));
    const signature_t signature = signature_of(start, bytes);
    if (signature.kind == FILE_FOREIGN)
        return FAIL(DEVBUF_ERR_UNSUPPORTED, "the shard is %s", signature.advice);
    if (signature.kind != FILE_SAFETENSORS)
        return FAIL(DEVBUF_ERR_BAD_FORMAT, "the shard is not a safetensors file");
    return safetensors_list(*shard);
}

static devbuf_status_t find_shard(devbuf_archive_t *index, const char *path,
                                  const devbuf_archive_t **out) {
    devbuf_archive_t **link = &index->shard;
    size_t count = 0;
    for (; *link && strcmp((*link)->path, path) != 0; link = &(*link)->shard)
        count++;
    if (count == MAX_SHARDS)
        return FAIL(DEVBUF_ERR_TOO_LARGE, "the index names more than %d shards", MAX_SHARDS);
    if (!*link) {
        TRY(open_shard(path, link));
        TRY(contents_add_metadata(index, (*link)->metadata));
    }
    *out = *link;
    return DEVBUF_OK;
}

static devbuf_status_t take_tensor(devbuf_archive_t *index, const char *name, const char *file) {
    if (!file)
        return FAIL(DEVBUF_ERR_BAD_FORMAT, "the name of its shard is not a string");
    if (!stays_in_folder(file))
        return FAIL(DEVBUF_ERR_BAD_FORMAT, "its shard \"%.500s\" is outside the index's folder",
                    file);
    char *path = os_path_beside(index->path, file);
    if (!path)
        return FAIL_NO_ROOM("a path");
    const devbuf_archive_t *shard = NULL;
    const devbuf_status_t status = find_shard(index, path, &shard);
    free(path);
    if (status != DEVBUF_OK)
        return error_about(file, status);
    const entry_t *entry = contents_find(shard, name);
    if (!entry)
        return FAIL(DEVBUF_ERR_BAD_FORMAT, "its shard \"%.500s\" does not hold it", file);
    return contents_borrow(index, entry);
}

static devbuf_status_t take_index(devbuf_archive_t *index, const json_t *root) {
    json_t *map = json_object_get(root, "weight_map"), *file;
    if (!json_is_object(map))
        return FAIL(DEVBUF_ERR_BAD_FORMAT, "the file is JSON, but lacks the \"weight_map\" object "
                                           "that the index of a sharded model has");
    TRY(contents_reserve(index, json_object_size(map)));
    const char *name;
    json_object_foreach(map, name, file) {
        TRY(error_about(name, take_tensor(index, name, json_string_value(file))));
    }
    return contents_add_metadata(index, json_object_get(root, "metadata"));
}

devbuf_status_t shards_list(devbuf_archive_t *index) {
    json_t *root = NULL;
    devbuf_status_t status = json_read_object(index, 0, index->file.size, "the index", &root);
    if (status == DEVBUF_OK)
        status = take_index(index, root);
    json_decref(root);
    return status;
}
