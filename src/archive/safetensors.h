/* A safetensors file is the length of its header as a little-endian u64, the header, and the
 * tensors' row-major elements, with no byte unused. The header is JSON, and its offsets count from
 * its end:
 *
 *     {"__metadata__": {"key": "value"},
 *      "bias": {"dtype": "F16", "shape": [2, 3], "data_offsets": [0, 12]}} */
#ifndef DEVBUF_ARCHIVE_SAFETENSORS_H
#define DEVBUF_ARCHIVE_SAFETENSORS_H

#include "base/types.h"

#define METADATA_KEY "__metadata__"

typedef struct {
    char chars[16];
} dtype_t;

/* The format's name for a type is ours in capitals. It has no c128, for which this is empty. */
static inline dtype_t dtype_of(devbuf_type_t type) {
    dtype_t dtype = {""};
    char *next = dtype.chars;
    for (const char *letter = type_name(type); *letter && type != DEVBUF_C128; letter++)
        *next++ = (char)(*letter >= 'a' ? *letter - 'a' + 'A' : *letter);
    return dtype;
}

#endif
