#include "io/source.h"

#include "base/arithmetic.h"
#include "base/thread_pool.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

enum {
    WINDOW_BYTES = 64 << 10, /* makes the cost of a system call vanish, and stays in the cache */
    /* One thread's share of a large read. Most of its time goes to faulting in the destination,
     * and with a huge page each no thread waits for another's fault. */
    SHARE_BYTES = 2 << 20,
};

source_t source_of_memory(const void *data, size_t bytes, uint64_t offset) {
    return (source_t){.next = data, .available = bytes, .offset = offset, .size = offset + bytes};
}

devbuf_status_t source_open(source_t *source, const char *path) {
    os_input_t file;
    const int error = os_input_open(&file, path);
    if (error)
        return FAIL(DEVBUF_ERR_IO, "cannot open the file: %s", strerror(error));
    uint8_t *window = malloc(WINDOW_BYTES);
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

/* A file that grows meanwhile still ends where it did, so that offsets never pass `size`. */
static size_t within_size(const source_t *source, uint64_t offset, size_t bytes) {
    return (size_t)MIN(bytes, source->size - offset);
}

void source_refill(source_t *source) {
    if (!source->window || source->error)
        return;
    const size_t kept = source->available;
    const uint64_t offset = source->offset + kept;
    size_t got = 0;
    source->next = memmove(source->window, source->next, kept);
    source->error = os_input_read(&source->file, offset, source->window + kept,
                                  within_size(source, offset, WINDOW_BYTES - kept), &got);
    source->available += got;
}

bool source_starts_with(source_t *source, const char *text) {
    const size_t length = strlen(text);
    return source_has(source, length) && memcmp(source->next, text, length) == 0;
}

typedef struct {
    const source_t *source;
    uint8_t *data;
    size_t bytes, share_bytes;
    size_t lead; /* what the first share lacks, so that the others start on a huge page */
    atomic_size_t got;
    atomic_int error;
} shared_read_t;

static void read_share(void *context, size_t index) {
    shared_read_t *job = context;
    const size_t start = index == 0 ? 0 : index * job->share_bytes - job->lead;
    const size_t end = MIN((index + 1) * job->share_bytes - job->lead, job->bytes);
    size_t got = 0;
    const int error = os_input_read(&job->source->file, job->source->offset + start,
                                    job->data + start, end - start, &got);
    atomic_fetch_add(&job->got, got);
    if (error)
        atomic_store(&job->error, error);
}

/* Reads straight to the destination, once nothing is in hand. Gives the number of bytes. */
static size_t read_past_window(source_t *source, void *data, size_t bytes) {
    if (!source->window || source->error)
        return 0;
    const bool is_shared = source->size != SIZE_UNKNOWN && bytes > SHARE_BYTES;
    shared_read_t job = {.source = source,
                         .data = data,
                         .bytes = within_size(source, source->offset, bytes),
                         .share_bytes = is_shared ? SHARE_BYTES : bytes,
                         .lead = is_shared ? (uintptr_t)data % SHARE_BYTES : 0};
    parallel_for((size_t)divide_up(job.lead + job.bytes, job.share_bytes), read_share, &job);
    source->error = job.error;
    source->offset += job.got;
    return job.got;
}

devbuf_status_t source_read(source_t *source, void *data, size_t bytes, const char *what) {
    size_t got = MIN(bytes, source->available);
    if (got > 0) {
        parallel_copy(data, source->next, got);
        source_skip(source, got);
    }
    if (got < bytes)
        got += read_past_window(source, (uint8_t *)data + got, bytes - got);
    if (got < bytes)
        return FAIL_AT(DEVBUF_ERR_BAD_FORMAT, source->offset,
                       "the input is truncated: it ends within %s", what);
    return DEVBUF_OK;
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
