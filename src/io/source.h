/* Bytes to be parsed, from memory, a file or a pipe, with the offset that messages give. */
#ifndef DEVBUF_IO_SOURCE_H
#define DEVBUF_IO_SOURCE_H

#include "base/arithmetic.h"
#include "base/error.h"
#include "base/os_file.h"

#include <inttypes.h>

/* A failure at a place in the input. The format is a literal, with at least one argument. */
#define FAIL_AT(status, offset, format, ...)                                                       \
    FAIL(status, "at byte %" PRIu64 ": " format, (uint64_t)(offset), __VA_ARGS__)

typedef struct {
    const uint8_t *next; /* the bytes in hand */
    size_t available;
    uint64_t offset; /* of `next` */
    uint64_t size;   /* the offset of the end, or SIZE_UNKNOWN */

    uint8_t *window; /* NULL where the source is memory */
    os_input_t file;
    int error; /* a failed read looks like the end, until source_close reports it */
} source_t;

source_t source_of_memory(const void *data, size_t bytes, uint64_t offset);
devbuf_status_t source_open(source_t *source, const char *path);
/* Gives the outcome of the parse, unless a read failed. */
devbuf_status_t source_close(source_t *source, devbuf_status_t outcome);

/* A file that grows meanwhile still ends where it did, so that offsets never pass `size`. */
static inline size_t source_within_size(const source_t *source, uint64_t offset, size_t bytes) {
    return (size_t)MIN(bytes, source->size - offset);
}

void source_refill(source_t *source);

/* Whether this many bytes, which must be few, can be had at `next`. */
static inline bool source_has(source_t *source, size_t bytes) {
    if (source->available < bytes)
        source_refill(source);
    return source->available >= bytes;
}

/* Passes over bytes that are in hand. */
static inline void source_skip(source_t *source, size_t bytes) {
    source->next += bytes;
    source->available -= bytes;
    source->offset += bytes;
}

bool source_starts_with(source_t *source, const char *text);

/* In these, `what` names a part of the file, as in "the header". */
devbuf_status_t source_read(source_t *source, void *data, size_t bytes, const char *what);
/* Fails if the source is known to hold fewer bytes than this from here on. */
devbuf_status_t source_check_holds(const source_t *source, uint64_t bytes, const char *what);
/* The same, and also if it is known to hold more. */
devbuf_status_t source_check_holds_only(const source_t *source, uint64_t bytes, const char *what);
devbuf_status_t source_check_ended(source_t *source, const char *what);

#endif
