/* libzip drives the writing: as it closes the archive, it asks each member for bytes and hands the
 * result to the output. */
#include "archive/npz.h"
#include "base/arithmetic.h"
#include "io/npy_header.h"

#include <errno.h>
#include <stdlib.h>

enum {
    MAX_TEXT_BYTES = UINT16_MAX, /* of a name, and of the comment */
    DEFLATE_LEVEL = 6,           /* zlib's default and NumPy's; libzip's is far slower */
    /* The first day that a zip can name, so that the same arrays always give the same file. */
    DOS_DATE = 1 << 5 | 1,
};

typedef struct {
    const parcel_t *parcel;
    const os_output_t *output;
    uint64_t position, size; /* in the output */
    devbuf_status_t status;  /* of a failure on our side, which has recorded why */
    zip_error_t error;

    /* The member under way: its bytes in hand, which are the header and then each piece. */
    const uint8_t *next;
    size_t available, elements_taken;
    devbuf_t *piece;
    uint8_t header[NPY_WRITTEN_HEADER_BYTES];
} writer_t;

typedef struct {
    writer_t *writer;
    size_t index;
} member_t;

/* Gives libzip the result, or its kind of failure. */
static zip_int64_t answer(writer_t *writer, devbuf_status_t status, uint64_t result) {
    if (status == DEVBUF_OK)
        return (zip_int64_t)result;
    writer->status = status;
    zip_error_set(&writer->error, ZIP_ER_WRITE, EIO);
    return -1;
}

/* ---- The members ---- */

static devbuf_status_t take_piece(writer_t *writer, size_t index) {
    const parcel_t *parcel = writer->parcel;
    const layout_t *layout = &parcel->items[index].layout;
    devbuf_release(writer->piece);
    writer->piece = NULL;
    if (writer->elements_taken == layout->bytes / devbuf_type_size(layout->type))
        return DEVBUF_OK;
    void *data = NULL;
    TRY(parcel->supply(parcel->context, index, writer->elements_taken, &writer->piece, &data));
    writer->elements_taken += devbuf_len(writer->piece);
    writer->next = data;
    writer->available = devbuf_bytes(writer->piece);
    return DEVBUF_OK;
}

static zip_int64_t give_bytes(const member_t *member, void *data, zip_uint64_t wanted) {
    writer_t *writer = member->writer;
    const devbuf_status_t status =
        writer->available ? DEVBUF_OK : take_piece(writer, member->index);
    const size_t bytes = (size_t)MIN(wanted, writer->available);
    memcpy(data, writer->next, bytes);
    writer->next += bytes;
    writer->available -= bytes;
    return answer(writer, status, bytes);
}

static zip_int64_t serve_member(void *context, void *data, zip_uint64_t length,
                                zip_source_cmd_t command) {
    const member_t *member = context;
    writer_t *writer = member->writer;
    const layout_t *layout = &writer->parcel->items[member->index].layout;
    switch (command) {
    case ZIP_SOURCE_SUPPORTS: return ZIP_SOURCE_SUPPORTS_READABLE;
    case ZIP_SOURCE_READ: return give_bytes(member, data, length);
    case ZIP_SOURCE_ERROR: return zip_error_to_data(&writer->error, data, length);
    case ZIP_SOURCE_OPEN:
        writer->next = writer->header;
        writer->available = npy_header_format(writer->header, layout);
        writer->elements_taken = 0;
        return 0;
    case ZIP_SOURCE_STAT: { /* the size tells libzip whether ZIP64 is needed */
        uint8_t header[NPY_WRITTEN_HEADER_BYTES];
        ((zip_stat_t *)data)->size = npy_header_format(header, layout) + layout->bytes;
        ((zip_stat_t *)data)->valid |= ZIP_STAT_SIZE;
        return sizeof(zip_stat_t);
    }
    default: return 0;
    }
}

/* ---- The output, which libzip sees as an empty archive that it replaces ---- */

static devbuf_status_t write_bytes(writer_t *writer, const void *data, size_t bytes) {
    writer->position += bytes;
    writer->size = MAX(writer->size, writer->position);
    return parcel_check_written(writer->parcel, os_output_write(writer->output, data, bytes));
}

static zip_int64_t seek_output(writer_t *writer, void *request, zip_uint64_t length) {
    const zip_int64_t position = zip_source_seek_compute_offset(writer->position, writer->size,
                                                                request, length, &writer->error);
    if (position < 0)
        return -1;
    writer->position = (uint64_t)position;
    const int error = os_output_seek(writer->output, writer->position);
    return answer(writer, parcel_check_written(writer->parcel, error), 0);
}

static zip_int64_t serve_output(void *context, void *data, zip_uint64_t length,
                                zip_source_cmd_t command) {
    writer_t *writer = context;
    switch (command) {
    case ZIP_SOURCE_SUPPORTS: return ZIP_SOURCE_SUPPORTS_WRITABLE;
    case ZIP_SOURCE_WRITE: return answer(writer, write_bytes(writer, data, (size_t)length), length);
    case ZIP_SOURCE_SEEK_WRITE: return seek_output(writer, data, length);
    case ZIP_SOURCE_TELL_WRITE: return (zip_int64_t)writer->position;
    case ZIP_SOURCE_ERROR: return zip_error_to_data(&writer->error, data, length);
    case ZIP_SOURCE_STAT:
        ((zip_stat_t *)data)->size = 0;
        ((zip_stat_t *)data)->valid |= ZIP_STAT_SIZE;
        return sizeof(zip_stat_t);
    default: return 0;
    }
}

/* ---- The archive ---- */

static devbuf_status_t fail_zip(const writer_t *writer, zip_error_t *error) {
    if (writer->status != DEVBUF_OK)
        return writer->status;
    return FAIL(zip_error_code_zip(error) == ZIP_ER_MEMORY ? DEVBUF_ERR_OUT_OF_HOST_MEMORY
                                                           : DEVBUF_ERR_IO,
                "cannot write the zip archive: %s", zip_error_strerror(error));
}

/* libzip never marks a name with a control character as UTF-8, so readers would garble the rest. */
static bool is_markable(const char *name) {
    bool has_control = false;
    for (const unsigned char *at = (const unsigned char *)name; *at; at++)
        has_control |= *at < ' ' && !strchr("\t\r\n", *at);
    return is_ascii(name) || !has_control;
}

static devbuf_status_t add_member(zip_t *zip, member_t *member, const char *array_name) {
    const size_t bytes = strlen(array_name) + strlen(".npy");
    if (bytes > MAX_TEXT_BYTES)
        return FAIL(DEVBUF_ERR_TOO_LARGE, "a name in a zip has at most %d bytes", MAX_TEXT_BYTES);
    if (!is_markable(array_name))
        return FAIL(DEVBUF_ERR_UNSUPPORTED,
                    "a name in a .npz may have control characters only if it is ASCII");
    char *name = malloc(bytes + 1);
    if (!name)
        return FAIL_HOST_MEMORY(bytes);
    (void)snprintf(name, bytes + 1, "%s.npy", array_name);
    zip_source_t *source = zip_source_function(zip, serve_member, member);
    const bool is_added = source && zip_file_add(zip, name, source, ZIP_FL_ENC_GUESS) >= 0;
    free(name);
    if (!is_added)
        zip_source_free(source);
    const bool deflates = member->writer->parcel->format == DEVBUF_ARCHIVE_NPZ_DEFLATED;
    if (!is_added || zip_file_set_dostime(zip, member->index, 0, DOS_DATE, 0) != 0 ||
        zip_set_file_compression(zip, member->index, deflates ? ZIP_CM_DEFLATE : ZIP_CM_STORE,
                                 deflates ? DEFLATE_LEVEL : 0) != 0)
        return fail_zip(member->writer, zip_get_error(zip));
    return DEVBUF_OK;
}

/* Success frees the zip. */
static devbuf_status_t fill_and_close(writer_t *writer, zip_t *zip, member_t *members,
                                      const char *comment) {
    for (size_t i = 0; i < writer->parcel->count; i++) {
        const char *name = writer->parcel->items[i].name;
        members[i] = (member_t){writer, i};
        TRY(error_about(name, add_member(zip, &members[i], name)));
    }
    if (zip_set_archive_comment(zip, comment, (zip_uint16_t)strlen(comment)) != 0 ||
        zip_close(zip) != 0)
        return fail_zip(writer, zip_get_error(zip));
    return DEVBUF_OK;
}

static devbuf_status_t write_members(writer_t *writer, const char *comment) {
    member_t *members = calloc(writer->parcel->count, sizeof *members);
    if (!members)
        return FAIL_HOST_MEMORY(writer->parcel->count * sizeof *members);
    zip_source_t *source = zip_source_function_create(serve_output, writer, &writer->error);
    zip_t *zip = source ? zip_open_from_source(source, ZIP_TRUNCATE, &writer->error) : NULL;
    const devbuf_status_t status =
        zip ? fill_and_close(writer, zip, members, comment) : fail_zip(writer, &writer->error);
    if (!zip)
        zip_source_free(source);
    else if (status != DEVBUF_OK)
        zip_discard(zip);
    free(members);
    return status;
}

/* libzip removes an archive with no members instead of writing it. It is the end record alone. */
static devbuf_status_t write_empty(writer_t *writer, const char *comment) {
    const struct {
        char signature[4], counts_and_offsets[16];
        uint16_t comment_bytes;
    } record = {{'P', 'K', 5, 6}, {0}, (uint16_t)strlen(comment)};
    TRY(write_bytes(writer, &record, sizeof record));
    return write_bytes(writer, comment, record.comment_bytes);
}

static devbuf_status_t write_with_comment(writer_t *writer, const char *comment) {
    if (!comment)
        return FAIL_NO_ROOM("the metadata");
    if (strlen(comment) > MAX_TEXT_BYTES)
        return FAIL(DEVBUF_ERR_TOO_LARGE,
                    "the metadata takes %zu bytes, and a .npz has room for %d; leave it out",
                    strlen(comment), MAX_TEXT_BYTES);
    return writer->parcel->count ? write_members(writer, comment) : write_empty(writer, comment);
}

devbuf_status_t npz_write(const parcel_t *parcel, const os_output_t *output) {
    if (!output->partial_path)
        return error_about(parcel->path,
                           FAIL(DEVBUF_ERR_UNSUPPORTED, "a .npz is not written in order, so it "
                                                        "needs a file and not a pipe or a device"));
    if (parcel->count > MAX_MEMBERS)
        return FAIL(DEVBUF_ERR_TOO_LARGE, "a .npz may have at most %d members", MAX_MEMBERS);
    writer_t writer = {.parcel = parcel, .output = output};
    zip_error_init(&writer.error);
    char *comment = json_object_size(parcel->metadata) > 0
                        ? json_dumps(parcel->metadata, JSON_COMPACT | JSON_ENSURE_ASCII)
                        : strdup("");
    const devbuf_status_t status = write_with_comment(&writer, comment);
    free(comment);
    devbuf_release(writer.piece);
    zip_error_fini(&writer.error);
    return status;
}
