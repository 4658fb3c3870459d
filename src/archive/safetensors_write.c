#include "archive/formats.h"
#include "archive/json.h"
#include "archive/safetensors.h"
#include "base/arithmetic.h"

#include <stdlib.h>

/* The data starts at a multiple of this, and wider types come first, so every tensor is aligned. */
enum { WIDEST = 8 };

static bool has_width(const item_t *item, size_t width) {
    return type_size(item->layout.type) == width;
}

static devbuf_status_t check_item(const item_t *item) {
    if (strcmp(item->name, METADATA_KEY) == 0)
        return FAIL(DEVBUF_ERR_INVALID_ARGUMENT, "safetensors keeps that name for its metadata");
    if (!dtype_of(item->layout.type).chars[0])
        return FAIL(DEVBUF_ERR_UNSUPPORTED, "safetensors has no type %s; cast it, or write a .npz",
                    type_name(item->layout.type));
    return DEVBUF_OK;
}

/* NULL without memory. */
static json_t *describe(const layout_t *layout, uint64_t offset) {
    json_t *shape = json_array();
    for (size_t axis = 0; axis < layout->rank; axis++)
        json_array_append_new(shape, json_integer(layout->shape[axis]));
    json_t *tensor = json_array_size(shape) != layout->rank
                         ? NULL
                         : json_pack("{sssOs[II]}", "dtype", dtype_of(layout->type).chars, "shape",
                                     shape, "data_offsets", (json_int_t)offset,
                                     (json_int_t)offset + (json_int_t)layout->bytes);
    json_decref(shape);
    return tensor;
}

static devbuf_status_t fill_header(const parcel_t *parcel, json_t *header) {
    uint64_t offsets[WIDEST + 1] = {0}; /* by width, where the next such tensor goes */
    int64_t total = 0;
    for (size_t i = 0; i < parcel->count; i++) {
        const item_t *item = &parcel->items[i];
        TRY(error_about(item->name, check_item(item)));
        if (!checked_add(total, (int64_t)item->layout.bytes, &total))
            return FAIL(DEVBUF_ERR_TOO_LARGE, "the size of the file overflows");
        for (size_t width = 1; width < type_size(item->layout.type); width *= 2)
            offsets[width] += item->layout.bytes;
    }
    bool has_failed = json_object_size(parcel->metadata) > 0 &&
                      json_object_set(header, METADATA_KEY, parcel->metadata) != 0;
    for (size_t i = 0; i < parcel->count && !has_failed; i++) {
        const item_t *item = &parcel->items[i];
        uint64_t *offset = &offsets[type_size(item->layout.type)];
        has_failed = json_object_set_new(header, item->name, describe(&item->layout, *offset)) != 0;
        *offset += item->layout.bytes;
    }
    return has_failed ? FAIL_NO_ROOM("the header") : DEVBUF_OK;
}

static devbuf_status_t write_text(const parcel_t *parcel, const os_output_t *output,
                                  const char *text) {
    if (!text)
        return FAIL_NO_ROOM("the header");
    const size_t bytes = strlen(text);
    const uint64_t padded = align_up(bytes, WIDEST);
    TRY(json_check_limits(text, bytes, "the header")); /* so that it can be read again */
    TRY(parcel_check_written(parcel, os_output_write(output, &padded, sizeof padded)));
    TRY(parcel_check_written(parcel, os_output_write(output, text, bytes)));
    return parcel_check_written(parcel, os_output_write(output, "        ", padded - bytes));
}

static devbuf_status_t write_header(const parcel_t *parcel, const os_output_t *output) {
    json_t *header = json_object();
    devbuf_status_t status = fill_header(parcel, header);
    char *text = status == DEVBUF_OK ? json_dumps(header, JSON_COMPACT) : NULL;
    json_decref(header);
    if (status == DEVBUF_OK)
        status = write_text(parcel, output, text);
    free(text);
    return status;
}

static devbuf_status_t write_item(const parcel_t *parcel, const os_output_t *output, size_t index) {
    const layout_t *layout = &parcel->items[index].layout;
    for (size_t start = 0; start < layout->bytes / type_size(layout->type);) {
        DEVBUF_AUTO devbuf_t *piece = NULL;
        void *data = NULL;
        TRY(parcel->supply(parcel->context, index, start, &piece, &data));
        TRY(parcel_check_written(parcel, os_output_write(output, data, devbuf_bytes(piece))));
        start += devbuf_len(piece);
    }
    return DEVBUF_OK;
}

devbuf_status_t safetensors_write(const parcel_t *parcel, const os_output_t *output) {
    TRY(write_header(parcel, output));
    for (size_t width = WIDEST; width > 0; width /= 2)
        for (size_t i = 0; i < parcel->count; i++)
            if (has_width(&parcel->items[i], width))
                TRY(write_item(parcel, output, i));
    return DEVBUF_OK;
}
