#include "io/npy_header.h"

#include "base/arithmetic.h"
#include "base/types.h"
#include "io/scanner.h"

#include <string.h>

/* ---- Types ---- */

typedef struct {
    char chars[16];
} type_code_t;

/* NumPy's kind and size, as in "f4". It has no bf16, which ml_dtypes stores as two opaque bytes. */
static type_code_t type_code(devbuf_type_t type) {
    static const char kinds[] = {[CLASS_UNSIGNED] = 'u',
                                 [CLASS_SIGNED] = 'i',
                                 [CLASS_FLOAT] = 'f',
                                 [CLASS_BOOL] = 'b',
                                 [CLASS_COMPLEX] = 'c'};
    type_code_t code;
    (void)snprintf(code.chars, sizeof code.chars, "%c%u",
                   type == DEVBUF_BF16 ? 'V' : kinds[type_class(type)], type_infos[type].size);
    return code;
}

/* For an 8-bit float ml_dtypes writes either "V1", which stands for several of its types, or "f1",
 * which NumPy cannot read. The type's name is exact, and NumPy reads it once ml_dtypes is imported.
 */
static type_code_t descr_of(devbuf_type_t type) {
    type_code_t descr;
    if (type_class(type) == CLASS_FLOAT && type_size(type) == 1)
        (void)snprintf(descr.chars, sizeof descr.chars, "%s", type_infos[type].long_name);
    else
        (void)snprintf(descr.chars, sizeof descr.chars, "%c%.8s", type_size(type) == 1 ? '|' : '<',
                       type_code(type).chars);
    return descr;
}

/* Other writers use whatever numpy.dtype() takes: also a name, or the letter of a C type. The
 * letters for long are left out, because its size depends on the machine that wrote the file. */
static bool names_type(const char *code, devbuf_type_t type) {
    static const char letters[TYPE_END] = {
        [DEVBUF_U8] = 'B',  [DEVBUF_I8] = 'b',  [DEVBUF_U16] = 'H', [DEVBUF_I16] = 'h',
        [DEVBUF_F16] = 'e', [DEVBUF_U32] = 'I', [DEVBUF_I32] = 'i', [DEVBUF_F32] = 'f',
        [DEVBUF_U64] = 'Q', [DEVBUF_I64] = 'q', [DEVBUF_F64] = 'd', [DEVBUF_BOOL] = '?',
        [DEVBUF_C64] = 'F', [DEVBUF_C128] = 'D'};
    static const char *const c_names[TYPE_END] = {
        [DEVBUF_U8] = "ubyte",     [DEVBUF_I8] = "byte",    [DEVBUF_U16] = "ushort",
        [DEVBUF_I16] = "short",    [DEVBUF_F16] = "half",   [DEVBUF_U32] = "uintc",
        [DEVBUF_I32] = "intc",     [DEVBUF_F32] = "single", [DEVBUF_U64] = "ulonglong",
        [DEVBUF_I64] = "longlong", [DEVBUF_F64] = "double", [DEVBUF_C64] = "csingle",
        [DEVBUF_C128] = "cdouble"};
    return (strcmp(code, type_code(type).chars) == 0 &&
            type != DEVBUF_F8_E4M3 /* "f1" is e5m2 */) ||
           (c_names[type] && strcmp(code, c_names[type]) == 0) ||
           strcmp(code, type_infos[type].long_name) == 0 ||
           (code[0] && code[0] == letters[type] && !code[1]);
}

static const char *foreign_elements(const char *code) {
    if (strcmp(code, "f12") == 0 || strcmp(code, "f16") == 0 || strcmp(code, "c24") == 0 ||
        strcmp(code, "c32") == 0)
        return "long doubles";
    switch (code[0]) {
    case 'O': return "pickled Python objects";
    case 'S':
    case 'U':
    case 'a': return "strings";
    case 'M': return "dates";
    case 'm': return "time spans";
    case 'V': return "opaque records";
    default: return "an unknown type";
    }
}

/* ---- Parsing ---- */

devbuf_status_t npy_header_find(const uint8_t prefix[NPY_PREFIX_BYTES], span_t *text) {
    const unsigned major = prefix[NPY_MAGIC_BYTES], minor = prefix[NPY_MAGIC_BYTES + 1];
    if (major < 1 || major > 3)
        return FAIL_AT(DEVBUF_ERR_UNSUPPORTED, NPY_MAGIC_BYTES,
                       "the .npy version is %u.%u, and only 1 to 3 are known", major, minor);
    const size_t length_bytes = major == 1 ? 2 : 4;
    uint32_t length = 0;
    memcpy(&length, prefix + NPY_LENGTH_AT, length_bytes);
    text->begin = NPY_LENGTH_AT + length_bytes;
    text->end = text->begin + length;
    return DEVBUF_OK;
}

typedef struct {
    scanner_t scanner;
    npy_header_t *header;
    /* The shape waits here for the type, which may come after it. */
    size_t rank;
    uint64_t extents[DEVBUF_MAX_RANK], shape_offset;
} parser_t;

/* Python 2 marks some strings with a u. */
static devbuf_status_t parse_string(scanner_t *scanner, token_t *token) {
    (void)scan_accept(scanner, 'u');
    return scan_string(scanner, token);
}

static devbuf_status_t parse_type(parser_t *parser) {
    scanner_t *scanner = &parser->scanner;
    const int first = scan_peek(scanner);
    if (first == '[' || first == '(' || first == '{')
        return FAIL_AT(DEVBUF_ERR_UNSUPPORTED, scanner->source->offset, "%s",
                       "the array holds records with fields; save each field as an array of its "
                       "own");
    token_t token;
    TRY(parse_string(scanner, &token));
    (void)snprintf(parser->header->descr, sizeof parser->header->descr, "%s", token.chars);
    const char *code = token.chars + (strspn(token.chars, "<>|=") > 0);
    parser->header->is_big_endian = token.chars[0] == '>';
    for (devbuf_type_t type = DEVBUF_U8; type_is_known(type); type++) {
        if (names_type(code, type)) {
            parser->header->layout.type = type;
            return DEVBUF_OK;
        }
    }
    if (strcmp(code, "V1") == 0)
        return FAIL_AT(DEVBUF_ERR_UNSUPPORTED, token.offset,
                       "the array holds '%s', which ml_dtypes writes for float8_e4m3fn and several "
                       "other types alike; save its view('uint8') and use devbuf_bitcast, or save "
                       "it as safetensors",
                       token.chars);
    return FAIL_AT(DEVBUF_ERR_UNSUPPORTED, token.offset,
                   "the array holds %s ('%s'); convert it to integers, floats of up to 64 bits or "
                   "bools, with NumPy's astype",
                   foreign_elements(code), token.chars);
}

static devbuf_status_t parse_order(parser_t *parser) {
    static const char *const spellings[] = {"False", "True", "false", "true", "0", "1"};
    const token_t word = scan_word(&parser->scanner);
    for (size_t i = 0; i < COUNT_OF(spellings); i++) {
        if (strcmp(word.chars, spellings[i]) == 0) {
            parser->header->layout.order = i % 2 ? DEVBUF_COL_MAJOR : DEVBUF_ROW_MAJOR;
            return DEVBUF_OK;
        }
    }
    return FAIL_AT(DEVBUF_ERR_BAD_FORMAT, word.offset,
                   "'fortran_order' is \"%s\", not True or False", word.chars);
}

static devbuf_status_t parse_shape(parser_t *parser) {
    scanner_t *scanner = &parser->scanner;
    const bool is_list = scan_peek(scanner) == '[';
    const char closing = is_list ? ']' : ')';
    parser->shape_offset = scanner->source->offset;
    TRY(scan_expect(scanner, is_list ? '[' : '('));
    while (!scan_accept(scanner, closing)) {
        if (parser->rank == DEVBUF_MAX_RANK)
            return FAIL_AT(DEVBUF_ERR_UNSUPPORTED, parser->shape_offset,
                           "the shape has more than %d axes", DEVBUF_MAX_RANK);
        TRY(scan_number(scanner, &parser->extents[parser->rank++]));
        (void)scan_accept(scanner, 'L'); /* Python 2's long integers */
        if (!scan_accept(scanner, ','))
            return scan_expect(scanner, closing);
    }
    return DEVBUF_OK;
}

static const struct {
    const char *key;
    devbuf_status_t (*parse)(parser_t *parser);
} entries[] = {{"descr", parse_type}, {"fortran_order", parse_order}, {"shape", parse_shape}};

static devbuf_status_t parse_entry(parser_t *parser, bool *seen) {
    token_t key;
    TRY(parse_string(&parser->scanner, &key));
    TRY(scan_expect(&parser->scanner, ':'));
    size_t i = 0;
    while (i < COUNT_OF(entries) && strcmp(key.chars, entries[i].key) != 0)
        i++;
    if (i == COUNT_OF(entries) || seen[i])
        return FAIL_AT(DEVBUF_ERR_BAD_FORMAT, key.offset, "the header has the %s key '%s'",
                       i == COUNT_OF(entries) ? "unknown" : "repeated", key.chars);
    seen[i] = true;
    return entries[i].parse(parser);
}

devbuf_status_t npy_header_parse(source_t *text, npy_header_t *header) {
    parser_t parser = {.scanner = scanner_of(text, "the header"), .header = header};
    scanner_t *scanner = &parser.scanner;
    bool seen[COUNT_OF(entries)] = {false};
    TRY(scan_expect(scanner, '{'));
    while (scan_peek(scanner) != '}') {
        TRY(parse_entry(&parser, seen));
        if (!scan_accept(scanner, ','))
            break;
    }
    TRY(scan_expect(scanner, '}'));
    for (size_t i = 0; i < COUNT_OF(entries); i++)
        if (!seen[i])
            return FAIL_AT(DEVBUF_ERR_BAD_FORMAT, text->offset, "the header lacks the key '%s'",
                           entries[i].key);
    while (scan_peek(scanner) != SCAN_END)
        if (!scan_accept(scanner, '\0'))
            return scan_fail(scanner, "only padding after the '}'");
    return layout_set_shape(&header->layout, parser.rank, parser.extents, parser.shape_offset);
}

/* ---- Byte order ---- */

/* Inlined for each width, which the compiler then turns into one instruction. */
static inline void reverse_each(uint8_t *data, size_t bytes, size_t width) {
    for (size_t at = 0; at < bytes; at += width) {
        uint64_t number = 0;
        memcpy(&number, data + at, width);
        number = __builtin_bswap64(number) >> (64 - 8 * width);
        memcpy(data + at, &number, width);
    }
}

void npy_reverse_bytes(uint8_t *data, size_t bytes, devbuf_type_t type) {
    switch (type_alignment(type)) {
    case 2: reverse_each(data, bytes, 2); break;
    case 4: reverse_each(data, bytes, 4); break;
    case 8: reverse_each(data, bytes, 8); break;
    default: break;
    }
}

/* ---- Formatting ---- */

static size_t format_text(char *text, size_t room, const layout_t *layout) {
    size_t length = (size_t)snprintf(text, room, "{'descr': '%s', 'fortran_order': %s, 'shape': (",
                                     descr_of(layout->type).chars,
                                     layout->order == DEVBUF_COL_MAJOR ? "True" : "False");
    for (size_t axis = 0; axis < layout->rank; axis++)
        length += (size_t)snprintf(text + length, room - length, "%s%" PRId64, axis ? ", " : "",
                                   layout->shape[axis]);
    return length +
           (size_t)snprintf(text + length, room - length, "%s), }", layout->rank == 1 ? "," : "");
}

size_t npy_header_format(uint8_t header[NPY_WRITTEN_HEADER_BYTES], const layout_t *layout) {
    enum {
        TEXT_AT = NPY_LENGTH_AT + sizeof(uint16_t),
        ALIGNMENT = 64, /* as NumPy pads, so that a mapped file suits vector loads */
    };
    const size_t text_end =
        TEXT_AT + format_text((char *)header + TEXT_AT, NPY_WRITTEN_HEADER_BYTES - TEXT_AT, layout);
    const size_t end = (size_t)align_up(text_end + 1, ALIGNMENT);
    const uint16_t length = (uint16_t)(end - TEXT_AT);
    memcpy(header, NPY_MAGIC "\x01", NPY_LENGTH_AT); /* version 1.0 */
    memcpy(header + NPY_LENGTH_AT, &length, sizeof length);
    memset(header + text_end, ' ', end - text_end);
    header[end - 1] = '\n';
    return end;
}
