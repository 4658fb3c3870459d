/* What each format provides: a list of its entries, their bytes, and a writer. */
#ifndef DEVBUF_ARCHIVE_FORMATS_H
#define DEVBUF_ARCHIVE_FORMATS_H

#include "archive/contents.h"

/* ---- Listing ---- */

devbuf_status_t safetensors_list(devbuf_archive_t *archive);
devbuf_status_t shards_list(devbuf_archive_t *index);
devbuf_status_t npz_list(devbuf_archive_t *archive);

/* ---- Reading ---- */

/* Part of an entry's stored bytes: runs of one length at even steps. All but the rows of an entry
 * in Fortran order are a single run. */
typedef struct {
    const entry_t *entry;
    uint64_t first, run_bytes, step;
} selection_t;

static inline selection_t select_whole(const entry_t *entry) {
    return (selection_t){entry, 0, entry->layout.bytes, entry->layout.bytes};
}

/* Whole elements to be read, counted through a selection's runs. It is not empty. */
typedef struct {
    const selection_t *from;
    uint64_t start;
    size_t bytes;
    uint8_t *data;
} segment_t;

/* A reader's place in a zip, where going back means starting again. It begins as zeros. */
typedef struct {
    struct zip_handle_s *handle;
    struct zip_file *member;
    const entry_t *entry; /* of the open member */
    uint64_t position;    /* in it */
} cursor_t;

/* A failure of these names the file and the entry. */
devbuf_status_t safetensors_read(const segment_t *segments, size_t count);
devbuf_status_t npz_read(cursor_t *cursor, const segment_t *segments, size_t count);
void cursor_close(cursor_t *cursor);

/* The segments belong to one archive, or to the shards of one. */
static inline devbuf_status_t read_segments(cursor_t *cursor, const segment_t *segments,
                                            size_t count) {
    return segments->from->entry->home->zips ? npz_read(cursor, segments, count)
                                             : safetensors_read(segments, count);
}

/* ---- Writing ---- */

typedef struct {
    const char *name;
    layout_t layout;
} item_t;

/* Gives the next elements of an item, from element `start`, as a mapped buffer for the caller to
 * release. A writer takes one item from start to end before it turns to another. */
typedef devbuf_status_t supply_t(void *context, size_t index, size_t start, devbuf_t **piece,
                                 void **data);

/* What is to be written. The names are distinct, and UTF-8. */
typedef struct {
    const char *path;
    devbuf_archive_format_t format;
    size_t count;
    item_t *items;
    json_t *metadata;
    supply_t *supply;
    void *context;
} parcel_t;

devbuf_status_t safetensors_write(const parcel_t *parcel, const os_output_t *output);
devbuf_status_t npz_write(const parcel_t *parcel, const os_output_t *output);

static inline devbuf_status_t parcel_check_written(const parcel_t *parcel, int error) {
    return error_about(parcel->path, os_file_status(error, "write"));
}

#endif
