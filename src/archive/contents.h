/* What an open archive holds, whatever its format. Nothing here changes once it is open. */
#ifndef DEVBUF_ARCHIVE_CONTENTS_H
#define DEVBUF_ARCHIVE_CONTENTS_H

#include "base/error.h"
#include "base/os_file.h"
#include "io/pieces.h"

#include <devbuf/archive.h>

#include <jansson.h>

typedef struct {
    const devbuf_archive_t *home; /* whose file holds the elements, and who owns the strings */
    char *name;
    char *refusal; /* NULL where it can be loaded */
    char stored_type[32];
    layout_t layout;
    bool is_big_endian;
    uint64_t member; /* its number in a zip */
    uint64_t offset; /* of the elements, in the file or in that member */
} entry_t;

struct devbuf_archive_s {
    char *path;
    os_input_t file;
    size_t count;
    entry_t *entries;
    json_t *indices;         /* from a name to its entry's index */
    json_t *metadata;        /* of strings */
    const char **pairs;      /* the same, as users get it */
    devbuf_archive_t *shard; /* an index's first shard, or a shard's next */
    struct zip_pool_s *zips; /* NULL unless it is a .npz */
};

/* Opens the file. Whatever the status, `*out` is to be released. */
devbuf_status_t contents_new(const char *path, devbuf_archive_t **out);
/* Frees one archive, but neither its shards nor its zips. */
void contents_free(devbuf_archive_t *archive);

/* Makes room for all the entries, once. */
devbuf_status_t contents_reserve(devbuf_archive_t *archive, size_t count);
/* Lists an entry, with the name set and the rest for the caller to fill in. */
devbuf_status_t contents_add(devbuf_archive_t *archive, const char *name, entry_t **out);
/* Lists an entry of a shard. */
devbuf_status_t contents_borrow(devbuf_archive_t *archive, const entry_t *entry);
/* Takes over the pairs of a JSON object. Anything else is passed over. */
devbuf_status_t contents_add_metadata(devbuf_archive_t *archive, json_t *object);

const entry_t *contents_find(const devbuf_archive_t *archive, const char *name); /* or NULL */
/* Fails, with the file's name, unless the entry is there. */
devbuf_status_t contents_require(const devbuf_archive_t *archive, const char *name,
                                 const entry_t **out);

/* Reads exactly these bytes of the file. */
devbuf_status_t contents_read(const devbuf_archive_t *archive, uint64_t offset, void *data,
                              size_t bytes);

/* Keeps an entry listed, and leaves this failure for whoever loads it. */
__attribute__((format(printf, 2, 3))) devbuf_status_t entry_refuse(entry_t *entry,
                                                                   const char *format, ...);
/* That the entry can be loaded as `*type`, which becomes the stored type if it is 0. */
devbuf_status_t entry_check(const entry_t *entry, devbuf_type_t *type);

/* Yields the status, with the names of the entry and its file before a failure's cause. */
static inline devbuf_status_t entry_about(const entry_t *entry, devbuf_status_t status) {
    return error_about(entry->home->path, error_about(entry->name, status));
}

#define FAIL_NO_ROOM(what) FAIL(DEVBUF_ERR_OUT_OF_HOST_MEMORY, "the host has no room for " what)

#endif
