/* Values as words, for messages. Each result lives to the end of the expression that asks for it:
 * FAIL(status, "shape %s", shape_text(b).chars). */
#ifndef DEVBUF_CORE_TEXT_H
#define DEVBUF_CORE_TEXT_H

#include "core/handle.h"

typedef struct {
    char chars[DEVBUF_MAX_RANK * 22 + 3]; /* the longest list of 64-bit numbers */
} text_t;

text_t list_text(size_t count, const int64_t *values); /* "[2, 3]" */
text_t shape_text(const devbuf_t *b);
text_t scalar_text(const devbuf_scalar_t *scalar);

#endif
