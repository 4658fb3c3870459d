#include "io/npy_header.h"

#include "base/arithmetic.h"
#include "base/types.h"
#include "io/scanner.h"

#include <string.h>

/* ---- Types ---- */

typedef struct {
    char chars[8];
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
    return strcmp(code, type_code(type).chars) == 0 ||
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
    const char *code = token.chars + (strspn(token.chars, "<>|=") > 0);
    parser->header->is_big_endian = token.chars[0] == '>';
    for (devbuf_type_t type = DEVBUF_U8; type_is_known(type); type++) {
        if (names_type(code, type)) {
            parser->header->layout.type = type;
            return DEVBUF_OK;
        }
    }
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

/* ---- Formatting ---- */

size_t npy_header_format(char text[NPY_TEXT_BYTES], const devbuf_t *b, devbuf_order_t order) {
    const devbuf_type_t type = devbuf_type(b);
    const size_t rank = devbuf_rank(b);
    size_t length =
        (size_t)snprintf(text, NPY_TEXT_BYTES, "{'descr': '%c%s', 'fortran_order': %s, 'shape': (",
                         type_size(type) == 1 ? '|' : '<', type_code(type).chars,
                         order == DEVBUF_COL_MAJOR ? "True" : "False");
    for (size_t axis = 0; axis < rank; axis++)
        length += (size_t)snprintf(text + length, NPY_TEXT_BYTES - length, "%s%" PRId64,
                                   axis ? ", " : "", devbuf_shape(b)[axis]);
    return length +
           (size_t)snprintf(text + length, NPY_TEXT_BYTES - length, "%s), }", rank == 1 ? "," : "");
}
