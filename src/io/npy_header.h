/* A .npy file starts with the magic string, a version of two bytes, the length of a text (two bytes
 * in version 1, then four), and that text, which is a padded Python dictionary:
 *
 *     {'descr': '<f4', 'fortran_order': False, 'shape': (2, 3), } */
#ifndef DEVBUF_IO_NPY_HEADER_H
#define DEVBUF_IO_NPY_HEADER_H

#include "io/pieces.h"
#include "io/signature.h"
#include "io/source.h"

enum {
    NPY_LENGTH_AT = NPY_MAGIC_BYTES + 2,
    NPY_PREFIX_BYTES = NPY_LENGTH_AT + 4, /* shorter than any header, and enough to find its text */
    NPY_WRITTEN_HEADER_BYTES = 160 + DEVBUF_MAX_RANK * 21, /* with the longest shape, and padding */
};

typedef struct {
    layout_t layout;
    bool is_big_endian;
    char descr[32]; /* set even where the type is refused */
} npy_header_t;

devbuf_status_t npy_header_find(const uint8_t prefix[NPY_PREFIX_BYTES], span_t *text);
/* The source holds the text and its padding, and nothing more. */
devbuf_status_t npy_header_parse(source_t *text, npy_header_t *header);

/* Turns big-endian elements into the host's. */
void npy_reverse_bytes(uint8_t *data, size_t bytes, devbuf_type_t type);

/* Writes all that comes before the elements, and gives its length. */
size_t npy_header_format(uint8_t header[NPY_WRITTEN_HEADER_BYTES], const layout_t *layout);

#endif
