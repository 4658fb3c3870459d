/* A .npy file is the magic string, a version of two bytes, the length of the header (two bytes in
 * version 1, then four), the header, and the elements. */
#include "io/formats.h"

#include "base/arithmetic.h"
#include "base/types.h"
#include "io/npy_header.h"

#include <devbuf/view.h>

#include <stdlib.h>
#include <string.h>

enum {
    MAGIC_BYTES = sizeof NPY_MAGIC - 1,
    MAX_HEADER_BYTES = 1 << 20, /* a thousand times what an array of numbers needs */
    DATA_ALIGNMENT = 64,        /* as NumPy pads, so that a mapped file suits vector loads */
};

/* ---- Reading ---- */

static devbuf_status_t read_header_length(source_t *source, uint32_t *length) {
    uint8_t start[MAGIC_BYTES + 2];
    TRY(source_read(source, start, sizeof start, "the version"));
    const unsigned major = start[MAGIC_BYTES], minor = start[MAGIC_BYTES + 1];
    if (major < 1 || major > 3)
        return FAIL_AT(DEVBUF_ERR_UNSUPPORTED, MAGIC_BYTES,
                       "the .npy version is %u.%u, and only 1 to 3 are known", major, minor);
    *length = 0;
    TRY(source_read(source, length, major == 1 ? 2 : 4, "the length of the header"));
    if (*length > MAX_HEADER_BYTES)
        return FAIL_AT(DEVBUF_ERR_BAD_FORMAT, sizeof start,
                       "the header claims %" PRIu32 " bytes, above the limit of 1 MiB", *length);
    return source_check_holds(source, *length, "the header");
}

static devbuf_status_t read_header(source_t *source, npy_header_t *header) {
    uint32_t length = 0;
    TRY(read_header_length(source, &length));
    char *chars = malloc(MAX(length, 1));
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

/* Inlined for each width, which the compiler then turns into one instruction. */
static inline void reverse_each(uint8_t *data, size_t bytes, size_t width) {
    for (size_t at = 0; at < bytes; at += width) {
        uint64_t number = 0;
        memcpy(&number, data + at, width);
        number = __builtin_bswap64(number) >> (64 - 8 * width);
        memcpy(data + at, &number, width);
    }
}

typedef struct {
    source_t *source;
    size_t reversed_width; /* of each number, where they are big-endian */
} reader_t;

static devbuf_status_t read_piece(void *context, uint8_t *data, size_t bytes) {
    const reader_t *reader = context;
    TRY(source_read(reader->source, data, bytes, "the elements"));
    switch (reader->reversed_width) {
    case 2: reverse_each(data, bytes, 2); break;
    case 4: reverse_each(data, bytes, 4); break;
    case 8: reverse_each(data, bytes, 8); break;
    default: break;
    }
    return DEVBUF_OK;
}

devbuf_status_t npy_read(source_t *source, devbuf_device_t *device, devbuf_t **out) {
    npy_header_t header = {.is_big_endian = false};
    TRY(read_header(source, &header));
    const layout_t *layout = &header.layout;
    TRY(source_check_holds_only(source, layout->bytes, "the elements"));
    reader_t reader = {source, header.is_big_endian ? type_alignment(layout->type) : 0};
    const producer_t producer = {read_piece, &reader, source->size != SIZE_UNKNOWN};
    TRY(pieces_collect(device, layout, &producer, out));
    return source_check_ended(source, "the elements");
}

/* ---- Writing ---- */

static devbuf_status_t write_header(sink_t *sink, const devbuf_t *b, devbuf_order_t order) {
    enum { LENGTH_AT = MAGIC_BYTES + 2, TEXT_AT = LENGTH_AT + sizeof(uint16_t) };
    char header[TEXT_AT + NPY_TEXT_BYTES + DATA_ALIGNMENT] = NPY_MAGIC "\x01"; /* version 1.0 */
    const size_t text_end = TEXT_AT + npy_header_format(header + TEXT_AT, b, order);
    const size_t end = (size_t)align_up(text_end + 1, DATA_ALIGNMENT);
    const uint16_t length = (uint16_t)(end - TEXT_AT);
    memcpy(header + LENGTH_AT, &length, sizeof length);
    memset(header + text_end, ' ', end - text_end);
    header[end - 1] = '\n';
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
