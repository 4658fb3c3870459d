#include "io/source.h"

#include "base/arithmetic.h"
#include "base/heap.h"

#include <stdlib.h>
#include <string.h>

enum {
    WINDOW_BYTES = 64 << 10 /* makes the cost of a system call vanish, and stays in the cache */
};

source_t source_of_memory(const void *data, size_t bytes, uint64_t offset) {
    return (source_t){.next = data, .available = bytes, .offset = offset, .size = offset + bytes};
}

devbuf_status_t source_open(source_t *source, const char *path) {
    os_input_t file;
    TRY(os_file_status(os_input_open(&file, path), "open"));
    uint8_t *window = heap_malloc(WINDOW_BYTES);
    if (!window) {
        os_input_close(&file);
        return FAIL_HOST_MEMORY(WINDOW_BYTES);
    }
    *source = (source_t){.next = window, .size = file.size, .window = window, .file = file};
    return DEVBUF_OK;
}

devbuf_status_t source_close(source_t *source, devbuf_status_t outcome) {
    os_input_close(&source->file);
    free(source->window);
    if (source->error)
        return FAIL_AT(DEVBUF_ERR_IO, source->offset, "cannot read the file: %s",
                       strerror(source->error));
    return outcome;
}

void source_refill(source_t *source) {
    if (!source->window || source->error)
        return;
    const size_t kept = source->available;
    const uint64_t offset = source->offset + kept;
    size_t got = 0;
    source->next = memmove(source->window, source->next, kept);
    source->error = os_input_read(&source->file, offset, source->window + kept,
                                  source_within_size(source, offset, WINDOW_BYTES - kept), &got);
    source->available += got;
}

bool source_starts_with(source_t *source, const char *text) {
    const size_t length = strlen(text);
    return source_has(source, length) && memcmp(source->next, text, length) == 0;
}

devbuf_status_t source_check_holds(const source_t *source, uint64_t bytes, const char *what) {
    const uint64_t remaining = source->size - source->offset;
    if (source->size != SIZE_UNKNOWN && remaining < bytes)
        return FAIL_AT(DEVBUF_ERR_BAD_FORMAT, source->size,
                       "the input is truncated: it has %" PRIu64 " of the %" PRIu64 " bytes of %s",
                       remaining, bytes, what);
    return DEVBUF_OK;
}

static devbuf_status_t fail_excess(uint64_t offset, const char *what) {
    return FAIL_AT(DEVBUF_ERR_BAD_FORMAT, offset,
                   "the input goes on after %s; either its count is wrong, or it holds several "
                   "arrays, which need a file each",
                   what);
}

devbuf_status_t source_check_holds_only(const source_t *source, uint64_t bytes, const char *what) {
    if (source->size != SIZE_UNKNOWN && source->size - source->offset > bytes)
        return fail_excess(source->offset + bytes, what);
    return source_check_holds(source, bytes, what);
}

devbuf_status_t source_check_ended(source_t *source, const char *what) {
    return source_has(source, 1) ? fail_excess(source->offset, what) : DEVBUF_OK;
}
