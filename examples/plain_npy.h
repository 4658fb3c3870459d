/* The header of a .npy file as NumPy writes it for little-endian numbers. What follows such a
 * header is raw elements, which a program can stream. devbuf_load reads every other header too. */
#ifndef EXAMPLES_PLAIN_NPY_H
#define EXAMPLES_PLAIN_NPY_H

#include <buf.h>

#define NPY_MAGIC "\x93NUMPY"

enum { PLAIN_NPY_MAX_BYTES = 1024 /* holds the longest shape */ };

typedef struct {
    devbuf_type_t type;
    bool is_column_major;
    size_t rank;
    uint64_t shape[DEVBUF_MAX_RANK];
} plain_npy_t;

/* Both give the length of the header; parsing gives 0 if `start` does not hold a plain one. */
size_t plain_npy_parse(const char *start, size_t bytes, plain_npy_t *array);
size_t plain_npy_format(const plain_npy_t *array, char header[PLAIN_NPY_MAX_BYTES]);

/* The size of the elements, or 0 if it overflows. */
uint64_t plain_npy_bytes(const plain_npy_t *array);

#endif
