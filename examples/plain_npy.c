#include "plain_npy.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

/* Version 1.0 is followed by the length of the text, in two bytes. */
static const char PREFIX[8] = NPY_MAGIC "\x01";
enum { LENGTH_AT = sizeof PREFIX, TEXT_AT = LENGTH_AT + sizeof(uint16_t) };
/* What NumPy pads a header to a multiple of: today, and before version 1.14. */
enum { ALIGNMENT = 64, OLD_ALIGNMENT = 16 };

static const char *const type_codes[] = {[DEVBUF_U8] = "|u1",
                                         [DEVBUF_I8] = "|i1",
                                         [DEVBUF_U16] = "<u2",
                                         [DEVBUF_I16] = "<i2",
                                         [DEVBUF_F16] = "<f2",
                                         [DEVBUF_BF16] = "<V2",
                                         [DEVBUF_U32] = "<u4",
                                         [DEVBUF_I32] = "<i4",
                                         [DEVBUF_F32] = "<f4",
                                         [DEVBUF_U64] = "<u8",
                                         [DEVBUF_I64] = "<i8",
                                         [DEVBUF_F64] = "<f8",
                                         [DEVBUF_BOOL] = "|b1",
                                         [DEVBUF_C64] = "<c8",
                                         [DEVBUF_C128] = "<c16",
                                         [DEVBUF_F8_E4M3] = "float8_e4m3fn",
                                         [DEVBUF_F8_E5M2] = "float8_e5m2"};

static size_t format_text(const plain_npy_t *array, char *text) {
    enum { ROOM = PLAIN_NPY_MAX_BYTES - TEXT_AT };
    size_t length =
        (size_t)snprintf(text, ROOM, "{'descr': '%s', 'fortran_order': %s, 'shape': (",
                         type_codes[array->type], array->is_column_major ? "True" : "False");
    for (size_t axis = 0; axis < array->rank; axis++)
        length += (size_t)snprintf(text + length, ROOM - length, axis ? ", %" PRIu64 : "%" PRIu64,
                                   array->shape[axis]);
    return length + (size_t)snprintf(text + length, ROOM - length, "%s",
                                     array->rank == 1 ? ",), }" : "), }");
}

size_t plain_npy_format(const plain_npy_t *array, char header[PLAIN_NPY_MAX_BYTES]) {
    size_t end = TEXT_AT + format_text(array, header + TEXT_AT);
    while ((end + 1) % ALIGNMENT != 0)
        header[end++] = ' ';
    header[end++] = '\n';
    const uint16_t length = (uint16_t)(end - TEXT_AT);
    memcpy(header, PREFIX, sizeof PREFIX);
    memcpy(header + LENGTH_AT, &length, sizeof length);
    return end;
}

static plain_npy_t guess_array(const char *text) {
    plain_npy_t array = {.type = DEVBUF_U8, .is_column_major = strstr(text, "True") != NULL};
    while (array.type < DEVBUF_F8_E5M2 && !strstr(text, type_codes[array.type]))
        array.type++;
    const char *next = strchr(text, '(');
    for (char *end = NULL; next && *next && array.rank < DEVBUF_MAX_RANK; next = end) {
        array.shape[array.rank] = strtoull(next + 1, &end, 10);
        if (end == next + 1)
            break;
        array.rank++;
    }
    return array;
}

/* A header is plain if a guess at its meaning, written out again, gives the same text. */
size_t plain_npy_parse(const char *start, size_t bytes, plain_npy_t *array) {
    char text[PLAIN_NPY_MAX_BYTES] = "", expected[PLAIN_NPY_MAX_BYTES];
    uint16_t length = 0;
    if (bytes < TEXT_AT || memcmp(start, PREFIX, sizeof PREFIX) != 0)
        return 0;
    memcpy(&length, start + LENGTH_AT, sizeof length);
    const size_t end = TEXT_AT + (size_t)length;
    if (end > bytes || end > sizeof text || end % OLD_ALIGNMENT != 0)
        return 0;
    memcpy(text, start + TEXT_AT, length);
    *array = guess_array(text);
    const size_t used = format_text(array, expected);
    const bool is_plain =
        memcmp(text, expected, used) == 0 && used + strspn(text + used, " \n") == length;
    return is_plain ? end : 0;
}

uint64_t plain_npy_bytes(const plain_npy_t *array) {
    int64_t bytes = (int64_t)devbuf_type_size(array->type);
    for (size_t axis = 0; axis < array->rank; axis++)
        if (__builtin_mul_overflow(bytes, array->shape[axis], &bytes))
            return 0;
    return (uint64_t)bytes;
}
