#include "io/sink.h"

#include "base/error.h"
#include "base/thread_pool.h"

devbuf_status_t sink_open(sink_t *sink, const char *path) {
    *sink = (sink_t){.memory = NULL};
    return os_file_status(os_output_open(&sink->file, path), "write");
}

devbuf_status_t sink_close(const sink_t *sink, devbuf_status_t outcome) {
    const int error = os_output_close(&sink->file, outcome == DEVBUF_OK);
    return outcome == DEVBUF_OK ? os_file_status(error, "write") : outcome;
}

devbuf_status_t sink_open_memory(sink_t *sink) {
    *sink = (sink_t){.memory = NULL};
    return devbuf_new(devbuf_host(), DEVBUF_U8, 0, &sink->memory);
}

devbuf_status_t sink_close_memory(const sink_t *sink, devbuf_status_t outcome, devbuf_t **out) {
    if (outcome == DEVBUF_OK)
        *out = sink->memory;
    else
        devbuf_release(sink->memory);
    return outcome;
}

devbuf_status_t sink_expect(sink_t *sink, size_t bytes) {
    if (!sink->memory || bytes <= devbuf_len(sink->memory) - sink->used)
        return DEVBUF_OK;
    if (bytes > SIZE_MAX - sink->used)
        return FAIL_HOST_MEMORY(bytes);
    return devbuf_resize(sink->memory, sink->used + bytes);
}

devbuf_status_t sink_write(sink_t *sink, const void *data, size_t bytes) {
    if (!sink->memory)
        return os_file_status(os_output_write(&sink->file, data, bytes), "write");
    uint8_t *start = NULL;
    TRY(sink_expect(sink, bytes));
    TRY(DEVBUF_MAP(sink->memory, DEVBUF_READ_WRITE, &start));
    parallel_copy(start + sink->used, data, bytes);
    devbuf_unmap(sink->memory, start);
    sink->used += bytes;
    return DEVBUF_OK;
}
