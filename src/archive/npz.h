/* A .npz is a zip archive of .npy files, each named for its array. */
#ifndef DEVBUF_ARCHIVE_NPZ_H
#define DEVBUF_ARCHIVE_NPZ_H

#include "archive/formats.h"
#include "archive/zip_pool.h"

enum {
    /* Every header is inflated when the archive opens. NumPy itself refuses one above 10,000. */
    MAX_HEADER_BYTES = 64 << 10,
    MAX_MEMBERS = 1 << 18,
};

static inline bool is_ascii(const char *text) {
    while (*text && (unsigned char)*text < 0x80)
        text++;
    return !*text;
}

/* Puts the cursor at the first byte of the entry's member. */
devbuf_status_t member_open(cursor_t *cursor, const entry_t *entry);
devbuf_status_t member_read(cursor_t *cursor, void *data, size_t bytes);
/* At the member's declared end, checks that it does end and that its checksum is right. */
devbuf_status_t member_finish(cursor_t *cursor);

#endif
