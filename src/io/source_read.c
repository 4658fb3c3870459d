/* Reads of any length from a source, shared among the threads where that pays. */
#include "base/thread_pool.h"
#include "io/source.h"

#include <stdatomic.h>

/* One thread's share of a large read. Most of its time goes to faulting in the destination, and
 * with a huge page each no thread waits for another's fault. */
enum { SHARE_BYTES = 2 << 20 };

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
                         .bytes = source_within_size(source, source->offset, bytes),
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
