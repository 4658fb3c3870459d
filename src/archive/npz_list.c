/* The directory of a .npz, and the header of each member. */
#include "archive/json.h"
#include "archive/npz.h"
#include "base/arithmetic.h"
#include "io/npy_header.h"

#include <stdlib.h>

enum {
    DEFLATE_MAX_RATIO = 1032, /* two bits can stand for 258 bytes, and no more */
    LOCAL_HEADER_BYTES = 30,  /* before a member's name */
};

static bool ends_with(const char *text, const char *end) {
    return strlen(text) >= strlen(end) && strcmp(text + strlen(text) - strlen(end), end) == 0;
}

/* The first NPY_PREFIX_BYTES have been read, into memory with room for the whole header. */
static devbuf_status_t parse_header(cursor_t *cursor, uint8_t *start, uint64_t member_bytes,
                                    npy_header_t *header) {
    span_t text;
    TRY(npy_header_find(start, &text));
    if (text.end > MIN(member_bytes, MAX_HEADER_BYTES) || text.end < NPY_PREFIX_BYTES)
        return FAIL(DEVBUF_ERR_BAD_FORMAT,
                    "its header claims %" PRIu64 " of the member's %" PRIu64
                    " bytes, and may have from %d to %d",
                    text.end, member_bytes, NPY_PREFIX_BYTES, MAX_HEADER_BYTES);
    TRY(member_read(cursor, start + NPY_PREFIX_BYTES, (size_t)text.end - NPY_PREFIX_BYTES));
    source_t source =
        source_of_memory(start + text.begin, (size_t)(text.end - text.begin), text.begin);
    return npy_header_parse(&source, header);
}

typedef struct {
    devbuf_archive_t *archive;
    cursor_t cursor;
    uint64_t unclaimed; /* of the file's bytes, by the members so far */
    char earlier_error[ERROR_MESSAGE_BYTES];
    uint8_t header[MAX_HEADER_BYTES];
} lister_t;

static devbuf_status_t take_array(lister_t *lister, entry_t *entry, uint64_t member_bytes) {
    cursor_t *cursor = &lister->cursor;
    TRY(member_open(cursor, entry));
    TRY(member_read(cursor, lister->header, (size_t)MIN(member_bytes, NPY_PREFIX_BYTES)));
    if (member_bytes < NPY_PREFIX_BYTES || memcmp(lister->header, NPY_MAGIC, NPY_MAGIC_BYTES) != 0)
        return entry_refuse(entry, "the member is not a .npy file");
    npy_header_t header = {.is_big_endian = false};
    const devbuf_status_t status = parse_header(cursor, lister->header, member_bytes, &header);
    (void)snprintf(entry->stored_type, sizeof entry->stored_type, "%s", header.descr);
    if (status == DEVBUF_ERR_UNSUPPORTED) {
        TRY(entry_refuse(entry, "%s", error_cause()));
        return devbuf_set_error(DEVBUF_OK, lister->earlier_error); /* the call has not failed */
    }
    TRY(status);
    entry->layout = header.layout;
    entry->is_big_endian = header.is_big_endian;
    entry->offset = cursor->position;
    if (member_bytes - entry->offset != header.layout.bytes)
        return FAIL(DEVBUF_ERR_BAD_FORMAT,
                    "its shape needs %zu bytes, but the member has %" PRIu64 " after its header",
                    header.layout.bytes, member_bytes - entry->offset);
    return header.layout.bytes == 0 ? member_finish(cursor) : DEVBUF_OK;
}

/* These bound by the file's size what a load allocates, and what opening inflates. */
static devbuf_status_t check_sizes(lister_t *lister, const zip_stat_t *member) {
    if (member->comp_size > lister->unclaimed ||
        lister->unclaimed - member->comp_size < LOCAL_HEADER_BYTES)
        return FAIL(DEVBUF_ERR_BAD_FORMAT,
                    "its %" PRIu64 " bytes overlap other members, or pass the end of the file",
                    (uint64_t)member->comp_size);
    lister->unclaimed -= member->comp_size + LOCAL_HEADER_BYTES;
    const bool is_plain = member->encryption_method == ZIP_EM_NONE;
    if ((member->comp_method == ZIP_CM_STORE && is_plain && member->size != member->comp_size) ||
        (member->comp_method == ZIP_CM_DEFLATE &&
         member->size / DEFLATE_MAX_RATIO > member->comp_size))
        return FAIL(DEVBUF_ERR_BAD_FORMAT,
                    "it declares %" PRIu64 " bytes, which its %" PRIu64 " in the file cannot hold",
                    (uint64_t)member->size, (uint64_t)member->comp_size);
    return DEVBUF_OK;
}

static devbuf_status_t take_member(lister_t *lister, const char *name, const zip_stat_t *member) {
    entry_t *entry = NULL;
    TRY(check_sizes(lister, member));
    TRY(contents_add(lister->archive, name, &entry));
    entry->member = member->index;
    entry->layout.bytes = (size_t)member->size;
    if (member->encryption_method != ZIP_EM_NONE)
        return entry_refuse(entry, "the member is encrypted");
    if (member->comp_method != ZIP_CM_STORE && member->comp_method != ZIP_CM_DEFLATE)
        return entry_refuse(entry, "the member has compression method %u, and not NumPy's deflate",
                            (unsigned)member->comp_method);
    return take_array(lister, entry, member->size);
}

static devbuf_status_t list_member(lister_t *lister, zip_uint64_t index) {
    zip_handle_t *handle = lister->cursor.handle;
    zip_stat_t member;
    if (zip_stat_index(handle->zip, index, 0, &member) != 0)
        return zip_handle_failure(handle, zip_get_error(handle->zip));
    /* libzip turns control characters into the pictures that DOS had for them. */
    const char *raw_name = zip_get_name(handle->zip, index, ZIP_FL_ENC_RAW);
    if (raw_name && is_ascii(raw_name))
        member.name = raw_name;
    if (ends_with(member.name, "/") && member.size == 0) /* a folder */
        return DEVBUF_OK;
    if (ends_with(member.name, "/data.pkl"))
        return FAIL(DEVBUF_ERR_UNSUPPORTED, "the file is a PyTorch checkpoint, which only Python "
                                            "can read; write it with safetensors.torch.save_file");
    char *name = strdup(member.name);
    if (!name)
        return FAIL_NO_ROOM("a name");
    if (ends_with(name, ".npy"))
        *strrchr(name, '.') = '\0';
    const devbuf_status_t status = error_about(name, take_member(lister, name, &member));
    free(name);
    return status;
}

/* A comment that is not a JSON object is someone else's. */
static devbuf_status_t take_comment(lister_t *lister) {
    int length = 0;
    const char *text = zip_get_archive_comment(lister->cursor.handle->zip, &length, ZIP_FL_ENC_RAW);
    if (!text || length <= 0)
        return DEVBUF_OK;
    if (json_check_limits(text, (size_t)length, "the comment") != DEVBUF_OK)
        return devbuf_set_error(DEVBUF_OK, lister->earlier_error);
    json_t *object = json_loadb(text, (size_t)length, 0, NULL);
    const devbuf_status_t status = contents_add_metadata(lister->archive, object);
    json_decref(object);
    return status;
}

static devbuf_status_t list_members(lister_t *lister) {
    TRY(zip_pool_take(lister->archive, &lister->cursor.handle));
    const zip_int64_t count = zip_get_num_entries(lister->cursor.handle->zip, 0);
    if (count > MAX_MEMBERS)
        return FAIL(DEVBUF_ERR_TOO_LARGE, "the zip archive has more than %d members", MAX_MEMBERS);
    TRY(contents_reserve(lister->archive, (size_t)count));
    for (zip_int64_t index = 0; index < count; index++)
        TRY(list_member(lister, (zip_uint64_t)index));
    return take_comment(lister);
}

devbuf_status_t npz_list(devbuf_archive_t *archive) {
    TRY(zip_pool_new(&archive->zips));
    lister_t *lister = calloc(1, sizeof *lister);
    if (!lister)
        return FAIL_HOST_MEMORY(sizeof *lister);
    lister->archive = archive;
    lister->unclaimed = archive->file.size;
    (void)snprintf(lister->earlier_error, sizeof lister->earlier_error, "%s", devbuf_last_error());
    const devbuf_status_t status = list_members(lister);
    cursor_close(&lister->cursor);
    free(lister);
    return status;
}
