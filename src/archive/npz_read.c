#include "archive/npz.h"

#include "base/arithmetic.h"
#include "io/npy_header.h"

enum { SKIP_BYTES = 8 << 10 /* what libzip reads at a time */ };

/* ---- Members, as streams ---- */

static void member_close(cursor_t *cursor) {
    if (cursor->member)
        zip_fclose(cursor->member);
    cursor->member = NULL;
    cursor->entry = NULL;
}

void cursor_close(cursor_t *cursor) {
    member_close(cursor);
    if (cursor->handle)
        zip_pool_return(cursor->handle);
    cursor->handle = NULL;
}

devbuf_status_t member_open(cursor_t *cursor, const entry_t *entry) {
    member_close(cursor);
    if (!cursor->handle)
        TRY(zip_pool_take(entry->home, &cursor->handle));
    zip_t *zip = cursor->handle->zip;
    cursor->member = zip_fopen_index(zip, entry->member, 0);
    if (!cursor->member)
        return zip_handle_failure(cursor->handle, zip_get_error(zip));
    cursor->entry = entry;
    cursor->position = 0;
    return DEVBUF_OK;
}

static devbuf_status_t fail_member(const cursor_t *cursor) {
    return zip_handle_failure(cursor->handle, zip_file_get_error(cursor->member));
}

devbuf_status_t member_read(cursor_t *cursor, void *data, size_t bytes) {
    for (size_t done = 0; done < bytes;) {
        /* zlib counts in 32 bits. */
        const zip_int64_t got =
            zip_fread(cursor->member, (uint8_t *)data + done, MIN(bytes - done, INT32_MAX));
        if (got < 0)
            return fail_member(cursor);
        if (got == 0)
            return FAIL(DEVBUF_ERR_BAD_FORMAT,
                        "the member ends after %" PRIu64 " bytes, short of its declared size",
                        cursor->position);
        done += (size_t)got;
        cursor->position += (uint64_t)got;
    }
    return DEVBUF_OK;
}

devbuf_status_t member_finish(cursor_t *cursor) {
    uint8_t more;
    const zip_int64_t got = zip_fread(cursor->member, &more, 1);
    if (got > 0)
        return FAIL(DEVBUF_ERR_BAD_FORMAT,
                    "the member inflates beyond its declared size of %" PRIu64 " bytes",
                    cursor->position);
    TRY(got < 0 ? fail_member(cursor) : DEVBUF_OK);
    member_close(cursor);
    return DEVBUF_OK;
}

static bool is_stored(const cursor_t *cursor, const entry_t *entry) {
    zip_stat_t member;
    return zip_stat_index(cursor->handle->zip, entry->member, 0, &member) == 0 &&
           member.comp_method == ZIP_CM_STORE;
}

/* The header is read and not jumped over, so that the checksum of a whole member is complete. */
static devbuf_status_t move_to(cursor_t *cursor, const entry_t *entry, uint64_t position) {
    if (cursor->entry != entry || cursor->position > position)
        TRY(member_open(cursor, entry));
    if (position - cursor->position > MAX_HEADER_BYTES && is_stored(cursor, entry)) {
        if (zip_fseek(cursor->member, (zip_int64_t)position, SEEK_SET) != 0)
            return fail_member(cursor);
        cursor->position = position;
    }
    uint8_t skipped[SKIP_BYTES];
    while (cursor->position < position)
        TRY(member_read(cursor, skipped, (size_t)MIN(position - cursor->position, SKIP_BYTES)));
    return DEVBUF_OK;
}

/* ---- Elements ---- */

static devbuf_status_t read_segment(cursor_t *cursor, const segment_t *segment) {
    const selection_t *from = segment->from;
    const entry_t *entry = from->entry;
    for (size_t done = 0, bytes; done < segment->bytes; done += bytes) {
        const uint64_t run = (segment->start + done) / from->run_bytes;
        const uint64_t within = (segment->start + done) % from->run_bytes;
        bytes = (size_t)MIN(segment->bytes - done, from->run_bytes - within);
        TRY(move_to(cursor, entry, entry->offset + from->first + run * from->step + within));
        TRY(member_read(cursor, segment->data + done, bytes));
    }
    if (entry->is_big_endian)
        npy_reverse_bytes(segment->data, segment->bytes, entry->layout.type);
    const bool is_at_end = cursor->position == entry->offset + entry->layout.bytes;
    return is_at_end ? member_finish(cursor) : DEVBUF_OK;
}

devbuf_status_t npz_read(cursor_t *cursor, const segment_t *segments, size_t count) {
    for (size_t i = 0; i < count; i++)
        TRY(entry_about(segments[i].from->entry, read_segment(cursor, &segments[i])));
    return DEVBUF_OK;
}
