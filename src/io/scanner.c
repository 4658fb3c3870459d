#include "io/scanner.h"

#include <stdio.h>

scanner_t scanner_of(source_t *source, const char *what) {
    scanner_t scanner = {source, what, 1, source_starts_with(source, "\xFE\xFF")};
    if (scanner.is_big_endian || source_starts_with(source, "\xFF\xFE")) {
        scanner.unit_bytes = 2;
        source_skip(source, 2);
    } else if (source_starts_with(source, "\xEF\xBB\xBF")) {
        source_skip(source, 3);
    }
    return scanner;
}

static inline int current(const scanner_t *scanner) {
    if (!source_has(scanner->source, scanner->unit_bytes))
        return SCAN_END;
    const uint8_t *unit = scanner->source->next;
    if (scanner->unit_bytes == 1)
        return unit[0];
    return scanner->is_big_endian ? unit[0] << 8 | unit[1] : unit[1] << 8 | unit[0];
}

static inline int advance(const scanner_t *scanner) {
    source_skip(scanner->source, scanner->unit_bytes);
    return current(scanner);
}

/* Those of <ctype.h> follow the locale. */

static bool is_digit(int character) {
    return character >= '0' && character <= '9';
}

static bool is_letter(int character) {
    return (character | 0x20) >= 'a' && (character | 0x20) <= 'z';
}

static bool is_printable(int character) {
    return character >= ' ' && character <= '~';
}

int scan_peek(scanner_t *scanner) {
    int character = current(scanner);
    while (character == ' ' || (character >= '\t' && character <= '\r'))
        character = advance(scanner);
    return character;
}

bool scan_accept(scanner_t *scanner, char wanted) {
    if (scan_peek(scanner) != wanted)
        return false;
    advance(scanner);
    return true;
}

devbuf_status_t scan_fail(scanner_t *scanner, const char *expected) {
    const int found = scan_peek(scanner);
    const uint64_t offset = scanner->source->offset;
    if (found == SCAN_END)
        return FAIL_AT(DEVBUF_ERR_BAD_FORMAT, offset, "%s is truncated: expected %s", scanner->what,
                       expected);
    char shown[16];
    (void)snprintf(shown, sizeof shown, is_printable(found) ? "'%c'" : "code %d", found);
    return FAIL_AT(DEVBUF_ERR_BAD_FORMAT, offset, "expected %s in %s, but found %s", expected,
                   scanner->what, shown);
}

devbuf_status_t scan_expect(scanner_t *scanner, char wanted) {
    const char quoted[] = {'\'', wanted, '\'', '\0'};
    return scan_accept(scanner, wanted) ? DEVBUF_OK : scan_fail(scanner, quoted);
}

devbuf_status_t scan_number(scanner_t *scanner, uint64_t *number) {
    int character = scan_peek(scanner);
    const uint64_t offset = scanner->source->offset;
    if (!is_digit(character))
        return scan_fail(scanner, "a whole number that is not negative");
    uint64_t value = 0;
    for (; is_digit(character); character = advance(scanner))
        if (__builtin_mul_overflow(value, 10U, &value) ||
            __builtin_add_overflow(value, (unsigned)(character - '0'), &value))
            return FAIL_AT(DEVBUF_ERR_TOO_LARGE, offset, "a number in %s overflows 64 bits",
                           scanner->what);
    if (character == SCAN_END) /* so the number may be incomplete */
        return scan_fail(scanner, "more after a number");
    if (character == '.' || character == 'e' || character == 'E')
        return FAIL_AT(DEVBUF_ERR_BAD_FORMAT, offset,
                       "a number in %s has a fraction or an exponent; a tool that holds numbers "
                       "as doubles may have rewritten it and lost digits",
                       scanner->what);
    *number = value;
    return DEVBUF_OK;
}

static void append(token_t *token, size_t *length, int character) {
    if (*length < sizeof token->chars - 1)
        token->chars[(*length)++] = (char)character;
}

devbuf_status_t scan_string(scanner_t *scanner, token_t *token) {
    const int quote = scan_peek(scanner);
    *token = (token_t){.offset = scanner->source->offset};
    if (quote != '"' && quote != '\'')
        return scan_fail(scanner, "a string in quotes");
    size_t length = 0;
    for (int character = advance(scanner); character != quote; character = advance(scanner)) {
        if (!is_printable(character))
            return scan_fail(scanner, "a closing quote");
        append(token, &length, character);
    }
    advance(scanner);
    return DEVBUF_OK;
}

token_t scan_word(scanner_t *scanner) {
    int character = scan_peek(scanner);
    token_t token = {.offset = scanner->source->offset};
    for (size_t length = 0; is_letter(character) || is_digit(character);
         character = advance(scanner))
        append(&token, &length, character);
    return token;
}
