#include "core/text.h"

#include "base/convert.h"
#include "base/types.h"

#include <inttypes.h>
#include <stdlib.h>

text_t list_text(size_t count, const int64_t *values) {
    text_t text = {"["};
    size_t length = 1;
    for (size_t i = 0; i < MIN(count, DEVBUF_MAX_RANK); i++)
        length += (size_t)snprintf(text.chars + length, sizeof text.chars - length, "%s%" PRId64,
                                   i ? ", " : "", values[i]);
    text.chars[length] = ']';
    return text;
}

text_t shape_text(const devbuf_t *b) {
    return list_text(b->rank, b->shape);
}

/* Whole numbers in full, others in the fewest digits that identify them among their type. */
static void print_real(char *chars, size_t size, double value, bool is_double) {
    if (value > -1e20 && value < 1e20 &&
        (value > 0x1p53 || value < -0x1p53 || value == (double)(int64_t)value)) {
        (void)snprintf(chars, size, "%.0f", value);
        return;
    }
    for (int digits = 1; digits <= 17; digits++) {
        (void)snprintf(chars, size, "%.*g", digits, value);
        if ((is_double ? strtod(chars, NULL) : (double)strtof(chars, NULL)) == value)
            return;
    }
}

text_t scalar_text(const devbuf_scalar_t *scalar) {
    text_t text;
    const type_class_t kind = type_class(scalar->type);
    if (kind == CLASS_SIGNED) {
        (void)snprintf(text.chars, sizeof text.chars, "%" PRId64,
                       scalar_convert(scalar, DEVBUF_I64).value.i64);
    } else if (kind == CLASS_UNSIGNED || kind == CLASS_BOOL) {
        (void)snprintf(text.chars, sizeof text.chars, "%" PRIu64,
                       scalar_convert(scalar, DEVBUF_U64).value.u64);
    } else {
        const devbuf_c128_t value = scalar_convert(scalar, DEVBUF_C128).value.c128;
        const bool is_double = type_part(scalar->type) == DEVBUF_F64;
        char real[32], imaginary[32];
        print_real(real, sizeof real, value.re, is_double);
        print_real(imaginary, sizeof imaginary, value.im, is_double);
        (void)snprintf(text.chars, sizeof text.chars, kind == CLASS_COMPLEX ? "(%s, %s)" : "%s",
                       real, imaginary);
    }
    return text;
}
