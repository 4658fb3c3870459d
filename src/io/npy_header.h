/* The text at the start of a .npy file, a Python dictionary:
 *
 *     {'descr': '<f4', 'fortran_order': False, 'shape': (2, 3), } */
#ifndef DEVBUF_IO_NPY_HEADER_H
#define DEVBUF_IO_NPY_HEADER_H

#include "io/pieces.h"
#include "io/source.h"

typedef struct {
    layout_t layout;
    bool is_big_endian;
} npy_header_t;

/* The source holds the text and its padding, and nothing more. */
devbuf_status_t npy_header_parse(source_t *text, npy_header_t *header);

enum { NPY_TEXT_BYTES = 64 + DEVBUF_MAX_RANK * 21 /* the keys, and the longest shape */ };

/* Gives the length of the text, which is not padded. */
size_t npy_header_format(char text[NPY_TEXT_BYTES], const devbuf_t *b, devbuf_order_t order);

#endif
