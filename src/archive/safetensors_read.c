/* The elements of safetensors files, read by all threads. They are not mapped, since a mapped file
 * that is cut short ends the process. */
#include "archive/formats.h"
#include "base/arithmetic.h"

#include <stdatomic.h>

enum {
    SHARES = 64,                /* several for each thread, so that all finish together */
    SMALLEST_SHARE = 256 << 10, /* beside which a system call costs little */
    LARGEST_SHARE = 4 << 20,
};

/* The segments' bytes are counted end to end, and each thread takes a share of that count. */
typedef struct {
    const segment_t *segments;
    size_t count, share_bytes;
    atomic_bool has_failed;
} job_t;

typedef struct {
    const os_input_t *file;
    uint64_t offset;
    uint8_t *data;
    size_t bytes;
} read_t;

static read_t read_of(const segment_t *segment, size_t skipped, size_t bytes) {
    const entry_t *entry = segment->from->entry;
    return (read_t){&entry->home->file,
                    entry->offset + segment->from->first + segment->start + skipped,
                    segment->data + skipped, bytes};
}

static void perform(job_t *job, read_t read) {
    size_t got = 0;
    if (read.bytes > 0 &&
        (os_input_read(read.file, read.offset, read.data, read.bytes, &got) || got < read.bytes))
        atomic_store(&job->has_failed, true);
}

/* Neighbours in both the file and memory are read as one. */
static void read_share(void *context, size_t index) {
    job_t *job = context;
    const size_t begin = index * job->share_bytes, end = begin + job->share_bytes;
    read_t pending = {.bytes = 0};
    for (size_t i = 0, at = 0; i < job->count && at < end; at += job->segments[i++].bytes) {
        const size_t from = MAX(at, begin), to = MIN(at + job->segments[i].bytes, end);
        if (from >= to)
            continue;
        const read_t next = read_of(&job->segments[i], from - at, to - from);
        if (next.file == pending.file && next.offset == pending.offset + pending.bytes &&
            next.data == pending.data + pending.bytes) {
            pending.bytes += next.bytes;
        } else {
            perform(job, pending);
            pending = next;
        }
    }
    perform(job, pending);
}

devbuf_status_t safetensors_read(const segment_t *segments, size_t count) {
    size_t bytes = 0;
    for (size_t i = 0; i < count; i++)
        bytes += segments[i].bytes;
    job_t job = {.segments = segments,
                 .count = count,
                 .share_bytes = MIN(MAX(bytes / SHARES, SMALLEST_SHARE), LARGEST_SHARE)};
    TRY(devbuf_parallel_for((size_t)divide_up(bytes, job.share_bytes), read_share, &job));
    /* A failure is met again on this thread, which has to report it. */
    for (size_t i = 0; job.has_failed && i < count; i++) {
        const entry_t *entry = segments[i].from->entry;
        const read_t read = read_of(&segments[i], 0, segments[i].bytes);
        TRY(entry_about(entry, contents_read(entry->home, read.offset, read.data, read.bytes)));
    }
    return DEVBUF_OK;
}
