/* .npy files: the header, and then the elements. */
#include "io/formats.h"

#include "base/arithmetic.h"
#include "base/heap.h"
#include "io/npy_header.h"

#include <devbuf/view.h>

#include <stdlib.h>
#include <string.h>

enum { MAX_HEADER_BYTES = 1 << 20 /* a thousand times what an array of numbers needs */ };

/* ---- Reading ---- */

static devbuf_status_t read_header_length(source_t *source, uint32_t *length) {
    span_t text;
    if (!source_has(source, NPY_PREFIX_BYTES))
        return FAIL_AT(DEVBUF_ERR_BAD_FORMAT, source->available, "%s",
                       "the input is truncated: it ends within the header");
    TRY(npy_header_find(source->next, &text));
    source_skip(source, (size_t)text.begin);
    *length = (uint32_t)(text.end - text.begin);
    if (*length > MAX_HEADER_BYTES)
        return FAIL_AT(DEVBUF_ERR_BAD_FORMAT, NPY_LENGTH_AT,
                       "the header claims %" PRIu32 " bytes, above the limit of 1 MiB", *length);
    return source_check_holds(source, *length, "the header");
}

static devbuf_status_t read_header(source_t *source, npy_header_t *header) {
    uint32_t length = 0;
    TRY(read_header_length(source, &length));
    char *chars = heap_malloc(MAX(length, 1));
    if (!chars)
        return FAIL_HOST_MEMORY(length);
    devbuf_status_t status = source_read(source, chars, length, "the header");
    if (status == DEVBUF_OK) {
        source_t text = source_of_memory(chars, length, source->offset - length);
        status = npy_header_parse(&text, header);
    }
    free(chars);
    return status;
}

typedef struct {
    source_t *source;
    const npy_header_t *header;
} reader_t;

static devbuf_status_t read_piece(void *context, uint8_t *data, size_t bytes) {
    const reader_t *reader = context;
    TRY(source_read(reader->source, data, bytes, "the elements"));
    if (reader->header->is_big_endian)
        npy_reverse_bytes(data, bytes, reader->header->layout.type);
    return DEVBUF_OK;
}

devbuf_status_t npy_read(source_t *source, devbuf_device_t *device, devbuf_t **out) {
    npy_header_t header = {.is_big_endian = false};
    TRY(read_header(source, &header));
    const layout_t *layout = &header.layout;
    TRY(source_check_holds_only(source, layout->bytes, "the elements"));
    reader_t reader = {source, &header};
    const producer_t producer = {read_piece, &reader, source->size != SIZE_UNKNOWN};
    TRY(pieces_collect(device, layout, &producer, out));
    return source_check_ended(source, "the elements");
}

/* ---- Writing ---- */

static devbuf_status_t write_header(sink_t *sink, const devbuf_t *b, devbuf_order_t order) {
    const layout_t layout = layout_of(b, order);
    uint8_t header[NPY_WRITTEN_HEADER_BYTES];
    const size_t end = npy_header_format(header, &layout);
    TRY(sink_expect(sink, end + devbuf_bytes(b)));
    return sink_write(sink, header, end);
}

static devbuf_status_t write_piece(void *sink, const uint8_t *data, size_t bytes) {
    return sink_write(sink, data, bytes);
}

devbuf_status_t npy_write(sink_t *sink, const devbuf_t *b) {
    if (devbuf_is_contiguous(b, DEVBUF_ROW_MAJOR) || !devbuf_is_contiguous(b, DEVBUF_COL_MAJOR)) {
        TRY(write_header(sink, b, DEVBUF_ROW_MAJOR));
        return pieces_emit(b, write_piece, sink);
    }
    DEVBUF_AUTO devbuf_t *vector = NULL;
    TRY(devbuf_reshape(b, DEVBUF_DIMS((int64_t)devbuf_len(b)), DEVBUF_COL_MAJOR, &vector));
    TRY(write_header(sink, b, DEVBUF_COL_MAJOR));
    return pieces_emit(vector, write_piece, sink);
}
