/* krnl stores a triple: the type's name in capitals, the number of elements, and a list of words.
 * A word is the next 8 bytes of the elements, padded with zeros and read as a big-endian number.
 *
 * JSON:     ["U32",4,[72057594071482368,216172782180892672]]
 * bincode:  the name's length, the name, the count, the list's length, and the words, with every
 *           number as a little-endian u64. */
#include "io/formats.h"

#include "base/arithmetic.h"
#include "base/types.h"
#include "io/pieces.h"
#include "io/scanner.h"

#include <string.h>

enum {
    WORD_BYTES = sizeof(uint64_t),
    MAX_DIGITS = 20,
    SHORTEST_NAME = 2,      /* U8 */
    LONGEST_NAME = 4,       /* BF16 */
    BATCH_BYTES = 16 << 10, /* written at a time: fits any thread's stack */
};

static bool krnl_has(devbuf_type_t type) {
    return type <= DEVBUF_F64; /* the list starts with its twelve */
}

static uint64_t word_count(size_t bytes) {
    return divide_up(bytes, WORD_BYTES);
}

devbuf_status_t krnl_check(const devbuf_t *b) {
    if (!krnl_has(devbuf_type(b)))
        return FAIL(DEVBUF_ERR_UNSUPPORTED,
                    "krnl has no type %s; use DEVBUF_FORMAT_NPY, or devbuf_cast first",
                    type_name(devbuf_type(b)));
    if (devbuf_rank(b) != 1)
        return FAIL(DEVBUF_ERR_UNSUPPORTED,
                    "krnl holds rank 1, not rank %zu; use DEVBUF_FORMAT_NPY, or devbuf_reshape "
                    "first",
                    devbuf_rank(b));
    return DEVBUF_OK;
}

/* ---- Reading ---- */

typedef struct {
    source_t *source;
    scanner_t scanner; /* for JSON */
    layout_t layout;
    uint64_t words_read;
} reader_t;

static devbuf_status_t take_type(reader_t *reader, const token_t *name) {
    error_mute();
    const devbuf_status_t status = devbuf_type_parse(name->chars, &reader->layout.type);
    error_unmute();
    if (status != DEVBUF_OK || !krnl_has(reader->layout.type))
        return FAIL_AT(DEVBUF_ERR_BAD_FORMAT, name->offset,
                       "\"%s\" is not one of krnl's types, such as U8 or F32", name->chars);
    return DEVBUF_OK;
}

static devbuf_status_t fail_count(const reader_t *reader, uint64_t offset, const char *has,
                                  uint64_t words) {
    const layout_t *layout = &reader->layout;
    return FAIL_AT(DEVBUF_ERR_BAD_FORMAT, offset,
                   "a count of %" PRId64 " %s needs %" PRIu64 " words, but %s %" PRIu64,
                   layout->shape[0], type_name(layout->type), word_count(layout->bytes), has,
                   words);
}

/* Stores the word's bytes, or as many as there is room for. The rest must be padding. */
static inline devbuf_status_t store_word(uint64_t word, uint64_t offset, uint8_t *data,
                                         size_t room) {
    const uint64_t bytes = __builtin_bswap64(word);
    if (room >= WORD_BYTES) {
        memcpy(data, &bytes, WORD_BYTES);
        return DEVBUF_OK;
    }
    if (bytes >> (8 * room) != 0)
        return FAIL_AT(DEVBUF_ERR_BAD_FORMAT, offset,
                       "the last word, %" PRIu64 ", holds data past the count; the count is wrong, "
                       "or a tool has rounded the numbers",
                       word);
    memcpy(data, &bytes, room);
    return DEVBUF_OK;
}

static devbuf_status_t read_json_piece(void *context, uint8_t *data, size_t bytes) {
    reader_t *reader = context;
    scanner_t *scanner = &reader->scanner;
    for (size_t at = 0; at < bytes; at += WORD_BYTES, reader->words_read++) {
        if (scan_peek(scanner) == ']')
            return fail_count(reader, reader->source->offset, "the list has", reader->words_read);
        if (reader->words_read > 0)
            TRY(scan_expect(scanner, ','));
        const uint64_t offset = reader->source->offset;
        uint64_t word = 0;
        TRY(scan_number(scanner, &word));
        TRY(store_word(word, offset, data + at, bytes - at));
    }
    return DEVBUF_OK;
}

static devbuf_status_t read_json_start(reader_t *reader) {
    scanner_t *scanner = &reader->scanner;
    const source_t *source = reader->source;
    token_t name;
    uint64_t count = 0;
    TRY(scan_expect(scanner, '['));
    TRY(scan_string(scanner, &name));
    TRY(take_type(reader, &name));
    TRY(scan_expect(scanner, ','));
    const uint64_t count_offset = source->offset;
    TRY(scan_number(scanner, &count));
    TRY(layout_set_shape(&reader->layout, 1, &count, count_offset));
    TRY(scan_expect(scanner, ','));
    TRY(scan_expect(scanner, '['));
    /* A word takes at least a digit and a comma. */
    const uint64_t room = (source->size - source->offset) / 2;
    if (word_count(reader->layout.bytes) > room)
        return fail_count(reader, count_offset, "the text is truncated or has room for only", room);
    return DEVBUF_OK;
}

static devbuf_status_t read_json_end(reader_t *reader) {
    scanner_t *scanner = &reader->scanner;
    const int next = scan_peek(scanner);
    if (next == ',' || (next >= '0' && next <= '9' && reader->words_read == 0))
        return fail_count(reader, reader->source->offset, "the list goes on after",
                          reader->words_read);
    TRY(scan_expect(scanner, ']'));
    TRY(scan_expect(scanner, ']'));
    (void)scan_peek(scanner);
    return source_check_ended(reader->source, "the closing bracket");
}

devbuf_status_t krnl_json_read(source_t *source, devbuf_device_t *device, devbuf_t **out) {
    reader_t reader = {.source = source, .scanner = scanner_of(source, "krnl's JSON")};
    if (scan_peek(&reader.scanner) != '[')
        return FAIL_AT(DEVBUF_ERR_BAD_FORMAT, source->offset, "%s",
                       "the input is not .npy, nor krnl's bincode, nor its JSON, which starts with "
                       "'[' and has no comments; for raw elements use devbuf_from_host");
    TRY(read_json_start(&reader));
    const producer_t producer = {read_json_piece, &reader, source->size != SIZE_UNKNOWN};
    TRY(pieces_collect(device, &reader.layout, &producer, out));
    return read_json_end(&reader);
}

bool krnl_is_bincode(source_t *source) {
    uint64_t name_length = 0;
    if (source_has(source, sizeof name_length) || source->available > 0)
        memcpy(&name_length, source->next, MIN(source->available, sizeof name_length));
    return name_length >= SHORTEST_NAME && name_length <= LONGEST_NAME;
}

static devbuf_status_t read_bincode_piece(void *context, uint8_t *data, size_t bytes) {
    source_t *source = context;
    const size_t whole = bytes - bytes % WORD_BYTES;
    uint64_t word = 0;
    TRY(source_read(source, data, whole, "the words"));
    for (size_t at = 0; at < whole; at += WORD_BYTES) {
        memcpy(&word, data + at, WORD_BYTES);
        TRY(store_word(word, 0, data + at, WORD_BYTES));
    }
    if (whole == bytes)
        return DEVBUF_OK;
    TRY(source_read(source, &word, WORD_BYTES, "the words"));
    return store_word(word, source->offset - WORD_BYTES, data + whole, bytes - whole);
}

devbuf_status_t krnl_bincode_read(source_t *source, devbuf_device_t *device, devbuf_t **out) {
    reader_t reader = {.source = source};
    token_t name = {.offset = WORD_BYTES};
    uint64_t name_length = 0, count = 0, words = 0;
    TRY(source_read(source, &name_length, WORD_BYTES, "the type"));
    TRY(source_read(source, name.chars, (size_t)MIN(name_length, LONGEST_NAME), "the type"));
    for (char *letter = name.chars; *letter; letter++) /* it may go into a message */
        if (*letter < ' ' || *letter > '~')
            *letter = '?';
    TRY(take_type(&reader, &name));
    TRY(source_read(source, &count, WORD_BYTES, "the count"));
    TRY(layout_set_shape(&reader.layout, 1, &count, source->offset - WORD_BYTES));
    TRY(source_read(source, &words, WORD_BYTES, "the length of the list"));
    if (words != word_count(reader.layout.bytes))
        return fail_count(&reader, source->offset - WORD_BYTES, "the list has", words);
    TRY(source_check_holds_only(source, words * WORD_BYTES, "the words"));
    const producer_t producer = {read_bincode_piece, source, source->size != SIZE_UNKNOWN};
    TRY(pieces_collect(device, &reader.layout, &producer, out));
    return source_check_ended(source, "the words");
}

/* ---- Writing ---- */

typedef struct {
    sink_t *sink;
    bool is_json, has_words;
    size_t length;
    char batch[BATCH_BYTES];
} writer_t;

static void put(writer_t *writer, const void *data, size_t bytes) {
    memcpy(writer->batch + writer->length, data, bytes);
    writer->length += bytes;
}

static void put_number(writer_t *writer, uint64_t number) {
    if (!writer->is_json) {
        put(writer, &number, sizeof number);
        return;
    }
    char digits[MAX_DIGITS];
    size_t first = MAX_DIGITS;
    do
        digits[--first] = (char)('0' + number % 10);
    while ((number /= 10) > 0);
    put(writer, digits + first, MAX_DIGITS - first);
}

static void put_name(writer_t *writer, devbuf_type_t type) {
    for (const char *letter = type_name(type); *letter; letter++)
        writer->batch[writer->length++] = (char)(*letter >= 'a' ? *letter - 'a' + 'A' : *letter);
}

static devbuf_status_t write_batch(writer_t *writer) {
    const size_t length = writer->length;
    writer->length = 0;
    return sink_write(writer->sink, writer->batch, length);
}

/* Leaves room in the batch for another word, or for the closing brackets. */
static devbuf_status_t write_words(void *context, const uint8_t *data, size_t bytes) {
    writer_t *writer = context;
    for (size_t at = 0; at < bytes; at += WORD_BYTES) {
        uint64_t word = 0;
        if (bytes - at >= WORD_BYTES)
            memcpy(&word, data + at, WORD_BYTES);
        else
            memcpy(&word, data + at, bytes - at);
        if (writer->is_json && writer->has_words)
            put(writer, ",", 1);
        put_number(writer, __builtin_bswap64(word));
        writer->has_words = true;
        if (BATCH_BYTES - writer->length <= MAX_DIGITS)
            TRY(write_batch(writer));
    }
    return DEVBUF_OK;
}

devbuf_status_t krnl_json_write(sink_t *sink, const devbuf_t *b) {
    writer_t writer = {.sink = sink, .is_json = true};
    put(&writer, "[\"", 2);
    put_name(&writer, devbuf_type(b));
    put(&writer, "\",", 2);
    put_number(&writer, devbuf_len(b));
    put(&writer, ",[", 2);
    TRY(pieces_emit(b, write_words, &writer));
    put(&writer, "]]", 2);
    return write_batch(&writer);
}

devbuf_status_t krnl_bincode_write(sink_t *sink, const devbuf_t *b) {
    const uint64_t words = word_count(devbuf_bytes(b));
    writer_t writer = {.sink = sink};
    put_number(&writer, strlen(type_name(devbuf_type(b))));
    put_name(&writer, devbuf_type(b));
    put_number(&writer, devbuf_len(b));
    put_number(&writer, words);
    TRY(sink_expect(sink, writer.length + (size_t)words * WORD_BYTES));
    TRY(pieces_emit(b, write_words, &writer));
    return write_batch(&writer);
}
