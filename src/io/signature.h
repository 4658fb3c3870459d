/* Telling a file's format by its first bytes. */
#ifndef DEVBUF_IO_SIGNATURE_H
#define DEVBUF_IO_SIGNATURE_H

#include <stddef.h>
#include <stdint.h>

#define NPY_MAGIC "\x93NUMPY"

enum { NPY_MAGIC_BYTES = sizeof NPY_MAGIC - 1, SIGNATURE_BYTES = 64 /* all that is looked at */ };

typedef struct {
    enum {
        FILE_UNKNOWN,
        FILE_NPY,
        FILE_SAFETENSORS,
        FILE_ZIP,
        FILE_JSON_OBJECT,
        FILE_FOREIGN /* known, but read by no call of ours */
    } kind;
    const char *advice; /* follows "the file is", for a caller that does not read this kind */
} signature_t;

signature_t signature_of(const uint8_t *start, size_t bytes);

#endif
