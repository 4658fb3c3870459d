/* The header of a safetensors file. */
#include "archive/formats.h"
#include "archive/json.h"
#include "archive/safetensors.h"
#include "base/arithmetic.h"

#include <inttypes.h>
#include <stdlib.h>

static bool is_list_of_counts(const json_t *list) {
    for (size_t i = 0; i < json_array_size(list); i++)
        if (!json_is_integer(json_array_get(list, i)) ||
            json_integer_value(json_array_get(list, i)) < 0)
            return false;
    return json_is_array(list);
}

static uint64_t count_at(const json_t *list, size_t index) {
    return (uint64_t)json_integer_value(json_array_get(list, index));
}

/* `data` is where the elements of all the tensors lie in the file. */
static devbuf_status_t take_offsets(entry_t *entry, const json_t *offsets, span_t data) {
    if (!is_list_of_counts(offsets) || json_array_size(offsets) != 2)
        return FAIL(DEVBUF_ERR_BAD_FORMAT, "\"data_offsets\" is not a pair of whole numbers");
    const uint64_t begin = count_at(offsets, 0), end = count_at(offsets, 1);
    if (begin > end)
        return FAIL(DEVBUF_ERR_BAD_FORMAT, "its offsets [%" PRIu64 ", %" PRIu64 "] run backwards",
                    begin, end);
    if (end > data.end - data.begin)
        return FAIL(DEVBUF_ERR_BAD_FORMAT,
                    "its offsets [%" PRIu64 ", %" PRIu64 "] pass the end of the %" PRIu64
                    " bytes of data; the file may be truncated",
                    begin, end, data.end - data.begin);
    entry->offset = data.begin + begin;
    entry->layout.bytes = (size_t)(end - begin);
    return DEVBUF_OK;
}

static devbuf_type_t type_named(const char *dtype) {
    for (devbuf_type_t type = DEVBUF_U8; *dtype && type_is_known(type); type++)
        if (strcmp(dtype, dtype_of(type).chars) == 0)
            return type;
    return 0;
}

static devbuf_status_t take_layout(entry_t *entry, const char *dtype, const json_t *shape) {
    if (!dtype)
        return FAIL(DEVBUF_ERR_BAD_FORMAT, "\"dtype\" is not a string");
    if (!is_list_of_counts(shape))
        return FAIL(DEVBUF_ERR_BAD_FORMAT, "\"shape\" is not a list of whole numbers");
    (void)snprintf(entry->stored_type, sizeof entry->stored_type, "%s", dtype);
    const size_t rank = json_array_size(shape), stored_bytes = entry->layout.bytes;
    if (rank > DEVBUF_MAX_RANK)
        return entry_refuse(entry, "it has %zu axes, and the limit is %d", rank, DEVBUF_MAX_RANK);
    uint64_t extents[DEVBUF_MAX_RANK];
    for (size_t axis = 0; axis < rank; axis++)
        extents[axis] = count_at(shape, axis);

    layout_t *layout = &entry->layout;
    const devbuf_type_t type = type_named(dtype);
    layout->type = type ? type : DEVBUF_U8;
    TRY(layout_set_shape(layout, rank, extents, entry->offset));
    if (!type) {
        layout->bytes = stored_bytes;
        return entry_refuse(entry, "there is no type here for %s", entry->stored_type);
    }
    if (layout->bytes != stored_bytes)
        return FAIL(DEVBUF_ERR_BAD_FORMAT,
                    "its shape needs %zu bytes of %s, but its offsets span %zu", layout->bytes,
                    dtype, stored_bytes);
    return DEVBUF_OK;
}

static devbuf_status_t take_member(devbuf_archive_t *archive, const char *name, json_t *value,
                                   span_t data) {
    const bool is_metadata = strcmp(name, METADATA_KEY) == 0;
    if (!json_is_object(value) && !(is_metadata && json_is_null(value)))
        return FAIL(DEVBUF_ERR_BAD_FORMAT, "it is not a JSON object");
    if (is_metadata)
        return contents_add_metadata(archive, value);
    entry_t *entry = NULL;
    TRY(contents_add(archive, name, &entry));
    TRY(take_offsets(entry, json_object_get(value, "data_offsets"), data));
    return take_layout(entry, json_string_value(json_object_get(value, "dtype")),
                       json_object_get(value, "shape"));
}

static devbuf_status_t take_header(devbuf_archive_t *archive, json_t *header, span_t data) {
    TRY(contents_reserve(archive, json_object_size(header)));
    const char *name;
    json_t *value;
    json_object_foreach(header, name, value) {
        TRY(error_about(name, take_member(archive, name, value, data)));
    }
    return DEVBUF_OK;
}

/* ---- Every byte belongs to one tensor, so that a file cannot also be something else ---- */

typedef struct {
    span_t span;
    const char *name;
} claim_t;

static int compare_claims(const void *a, const void *b) {
    const span_t left = ((const claim_t *)a)->span, right = ((const claim_t *)b)->span;
    if (left.begin != right.begin)
        return left.begin < right.begin ? -1 : 1;
    return (left.end > right.end) - (left.end < right.end);
}

static devbuf_status_t check_sorted_claims(const claim_t *claims, size_t count, span_t data) {
    for (size_t i = 1; i < count; i++)
        if (claims[i].span.begin < claims[i - 1].span.end)
            return error_about(claims[i].name,
                               FAIL(DEVBUF_ERR_BAD_FORMAT, "its bytes overlap those of \"%.500s\"",
                                    claims[i - 1].name));
    uint64_t end = data.begin;
    for (size_t i = 0; i < count; end = claims[i++].span.end)
        if (claims[i].span.begin > end)
            return error_about(claims[i].name,
                               FAIL(DEVBUF_ERR_BAD_FORMAT,
                                    "the %" PRIu64 " bytes before it belong to no tensor",
                                    claims[i].span.begin - end));
    if (end < data.end)
        return FAIL(DEVBUF_ERR_BAD_FORMAT, "the file's last %" PRIu64 " bytes belong to no tensor",
                    data.end - end);
    return DEVBUF_OK;
}

static devbuf_status_t check_claims(const devbuf_archive_t *archive, span_t data) {
    claim_t *claims = calloc(MAX(archive->count, 1), sizeof *claims);
    if (!claims)
        return FAIL_HOST_MEMORY(archive->count * sizeof *claims);
    for (size_t i = 0; i < archive->count; i++) {
        const entry_t *entry = &archive->entries[i];
        claims[i] = (claim_t){{entry->offset, entry->offset + entry->layout.bytes}, entry->name};
    }
    qsort(claims, archive->count, sizeof *claims, compare_claims);
    const devbuf_status_t status = check_sorted_claims(claims, archive->count, data);
    free(claims);
    return status;
}

devbuf_status_t safetensors_list(devbuf_archive_t *archive) {
    uint64_t length = 0;
    json_t *header = NULL;
    TRY(contents_read(archive, 0, &length, sizeof length));
    devbuf_status_t status =
        json_read_object(archive, sizeof length, length, "the header", &header);
    const span_t data = {sizeof length + length, archive->file.size};
    if (status == DEVBUF_OK)
        status = take_header(archive, header, data);
    json_decref(header);
    return status == DEVBUF_OK ? check_claims(archive, data) : status;
}
