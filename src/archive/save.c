/* The calls that write. They differ only in where the elements come from. */
#include "archive/formats.h"
#include "base/arithmetic.h"
#include "base/types.h"

#include <devbuf/ops.h>

#include <stdlib.h>

/* Small enough to stay in the processor's cache from the read, through the cast, to the write. */
enum { CONVERTED_BYTES = 8 << 20 };

/* ---- What both calls do ---- */

/* A JSON object serves as the set, and Jansson checks the encoding. */
static devbuf_status_t add_distinct(json_t *object, const char *key, const char *value) {
    if (!value)
        return FAIL(DEVBUF_ERR_INVALID_ARGUMENT, "the key has no value");
    if (json_object_get(object, key))
        return FAIL(DEVBUF_ERR_INVALID_ARGUMENT, "it is given twice");
    json_error_t error = {.position = 0};
    json_t *pair = json_pack_ex(&error, 0, "{ss}", key, value);
    const bool is_added = pair && json_object_update(object, pair) == 0;
    json_decref(pair);
    if (!is_added && json_error_code(&error) == json_error_invalid_utf8)
        return FAIL(DEVBUF_ERR_INVALID_ARGUMENT, "the text is not UTF-8");
    return is_added ? DEVBUF_OK : FAIL_NO_ROOM("the names");
}

static devbuf_status_t check_names(const parcel_t *parcel) {
    json_t *seen = json_object();
    devbuf_status_t status = DEVBUF_OK;
    for (size_t i = 0; i < parcel->count && status == DEVBUF_OK; i++)
        status = error_about(parcel->items[i].name, add_distinct(seen, parcel->items[i].name, ""));
    json_decref(seen);
    return status;
}

static devbuf_status_t take_metadata(json_t *object, const char *const *pairs) {
    for (; pairs && pairs[0]; pairs += 2)
        TRY(error_about(pairs[0], add_distinct(object, pairs[0], pairs[1])));
    return DEVBUF_OK;
}

/* Whatever the status, parcel_free must follow. */
static devbuf_status_t parcel_prepare(parcel_t *parcel, const char *const *metadata) {
    if ((unsigned)parcel->format > DEVBUF_ARCHIVE_NPZ_DEFLATED)
        return FAIL(DEVBUF_ERR_INVALID_ARGUMENT, "unknown format %d", (int)parcel->format);
    parcel->items = calloc(MAX(parcel->count, 1), sizeof *parcel->items);
    parcel->metadata = json_object();
    if (!parcel->items || !parcel->metadata)
        return FAIL_NO_ROOM("the list of entries");
    return take_metadata(parcel->metadata, metadata);
}

static void parcel_free(const parcel_t *parcel) {
    free(parcel->items);
    json_decref(parcel->metadata);
}

static devbuf_status_t parcel_write(const parcel_t *parcel) {
    TRY(check_names(parcel));
    os_output_t output;
    TRY(parcel_check_written(parcel, os_output_open(&output, parcel->path)));
    const devbuf_status_t status = parcel->format == DEVBUF_ARCHIVE_SAFETENSORS
                                       ? safetensors_write(parcel, &output)
                                       : npz_write(parcel, &output);
    const int error = os_output_close(&output, status == DEVBUF_OK);
    return status == DEVBUF_OK ? parcel_check_written(parcel, error) : status;
}

/* ---- From buffers ---- */

static devbuf_status_t supply_from_buffer(void *buffers, size_t index, size_t start,
                                          devbuf_t **piece, void **data) {
    return pieces_take(((const devbuf_t *const *)buffers)[index], start, piece, data);
}

static devbuf_status_t save(parcel_t *parcel, const char *const *names,
                            const devbuf_t *const *buffers, const char *const *metadata) {
    TRY(parcel_prepare(parcel, metadata));
    for (size_t i = 0; i < parcel->count; i++) {
        if (!names[i] || !buffers[i])
            return FAIL(DEVBUF_ERR_INVALID_ARGUMENT, "%s[%zu] is NULL",
                        names[i] ? "buffers" : "names", i);
        parcel->items[i] = (item_t){names[i], layout_of(buffers[i], DEVBUF_ROW_MAJOR)};
    }
    return parcel_write(parcel);
}

devbuf_status_t devbuf_archive_save(const char *path, devbuf_archive_format_t format, size_t count,
                                    const char *const *names, const devbuf_t *const *buffers,
                                    const char *const *metadata) {
    BEGIN_CALL();
    REQUIRE(path);
    if (count > 0) {
        REQUIRE(names);
        REQUIRE(buffers);
    }
    parcel_t parcel = {.path = path,
                       .format = format,
                       .count = count,
                       .supply = supply_from_buffer,
                       .context = (void *)buffers};
    const devbuf_status_t status = save(&parcel, names, buffers, metadata);
    parcel_free(&parcel);
    return status;
}

/* ---- From another archive ---- */

typedef struct {
    devbuf_archive_t *archive;
    parcel_t parcel;
    cursor_t cursor;
    devbuf_t *whole; /* the entry under way, if it has to change its order */
    devbuf_status_t (*progress)(void *context, uint64_t done, uint64_t total);
    void *context;
    uint64_t done, total;
} conversion_t;

static devbuf_status_t convert_piece(conversion_t *conversion, const entry_t *entry,
                                     devbuf_type_t type, size_t start, devbuf_t **piece,
                                     void **data) {
    const devbuf_type_t stored = entry->layout.type;
    const size_t size = type_size(stored);
    const size_t length =
        MIN(entry->layout.bytes / size - start, CONVERTED_BYTES / MAX(size, type_size(type)));
    TRY(devbuf_new(devbuf_host(), stored, length, piece));
    TRY(devbuf_map(*piece, stored, DEVBUF_WRITE, data));
    const selection_t from = select_whole(entry);
    TRY(read_segments(&conversion->cursor, &(segment_t){&from, start * size, length * size, *data},
                      1));
    devbuf_unmap(*piece, *data);
    TRY(devbuf_move(*piece, devbuf_host(), type));
    return devbuf_map(*piece, type, DEVBUF_READ, data);
}

static devbuf_status_t supply_from_archive(void *context, size_t index, size_t start,
                                           devbuf_t **piece, void **data) {
    conversion_t *conversion = context;
    const entry_t *entry = &conversion->archive->entries[index];
    const layout_t *layout = &conversion->parcel.items[index].layout;
    if (start == 0) {
        devbuf_release(conversion->whole);
        conversion->whole = NULL;
        if (layout->order != entry->layout.order)
            TRY(devbuf_archive_load(conversion->archive, entry->name, devbuf_host(), layout->type,
                                    &conversion->whole));
    }
    TRY(conversion->whole ? pieces_take(conversion->whole, start, piece, data)
                          : convert_piece(conversion, entry, layout->type, start, piece, data));
    conversion->done += devbuf_len(*piece) * type_size(entry->layout.type);
    if (!conversion->progress)
        return DEVBUF_OK;
    const devbuf_status_t status =
        conversion->progress(conversion->context, conversion->done, conversion->total);
    return status == DEVBUF_OK ? status : FAIL(status, "the progress function stopped it");
}

static devbuf_status_t convert(conversion_t *conversion, const devbuf_type_t *types,
                               const char *const *metadata) {
    parcel_t *parcel = &conversion->parcel;
    TRY(parcel_prepare(parcel, metadata));
    for (size_t i = 0; i < parcel->count; i++) {
        const entry_t *entry = &conversion->archive->entries[i];
        item_t *item = &parcel->items[i];
        *item = (item_t){entry->name, entry->layout};
        item->layout.type = types ? types[i] : 0;
        TRY(entry_check(entry, &item->layout.type));
        item->layout.bytes =
            entry->layout.bytes / type_size(entry->layout.type) * type_size(item->layout.type);
        if (parcel->format == DEVBUF_ARCHIVE_SAFETENSORS)
            item->layout.order = DEVBUF_ROW_MAJOR;
        conversion->total += entry->layout.bytes;
    }
    return parcel_write(parcel);
}

devbuf_status_t
devbuf_archive_convert(devbuf_archive_t *archive, const char *path, devbuf_archive_format_t format,
                       const devbuf_type_t *types, const char *const *metadata,
                       devbuf_status_t (*progress)(void *context, uint64_t done, uint64_t total),
                       void *context) {
    BEGIN_CALL();
    REQUIRE(archive);
    REQUIRE(path);
    conversion_t conversion = {.archive = archive, .progress = progress, .context = context};
    conversion.parcel = (parcel_t){.path = path,
                                   .format = format,
                                   .count = archive->count,
                                   .supply = supply_from_archive,
                                   .context = &conversion};
    const devbuf_status_t status = convert(&conversion, types, metadata);
    devbuf_release(conversion.whole);
    cursor_close(&conversion.cursor);
    parcel_free(&conversion.parcel);
    return status;
}
