/* The tokens that JSON and the Python of a .npy header have in common. Each call first passes over
 * white space. */
#ifndef DEVBUF_IO_SCANNER_H
#define DEVBUF_IO_SCANNER_H

#include "io/source.h"

enum { SCAN_END = -1 };

typedef struct {
    source_t *source;
    const char *what;  /* names the text, as in "the header" */
    size_t unit_bytes; /* 1, or 2 for UTF-16 */
    bool is_big_endian;
} scanner_t;

/* Long enough for any key or type that is known. More is cut off. */
typedef struct {
    char chars[32];
    uint64_t offset;
} token_t;

/* Takes the encoding from a byte-order mark, if there is one. */
scanner_t scanner_of(source_t *source, const char *what);

int scan_peek(scanner_t *scanner); /* a character, or SCAN_END */
bool scan_accept(scanner_t *scanner, char wanted);
devbuf_status_t scan_expect(scanner_t *scanner, char wanted);
/* Fails, saying what stands here instead. */
devbuf_status_t scan_fail(scanner_t *scanner, const char *expected);

devbuf_status_t scan_number(scanner_t *scanner, uint64_t *number); /* whole, and not negative */
devbuf_status_t scan_string(scanner_t *scanner, token_t *token);   /* in either kind of quotes */
token_t scan_word(scanner_t *scanner);                             /* letters and digits, if any */

#endif
