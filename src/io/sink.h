/* Where written bytes go: to a file, or to a buffer on the host. */
#ifndef DEVBUF_IO_SINK_H
#define DEVBUF_IO_SINK_H

#include "base/os_file.h"

#include <devbuf/buffer.h>

typedef struct {
    devbuf_t *memory; /* NULL where the sink is a file */
    size_t used;
    os_output_t file;
} sink_t;

devbuf_status_t sink_open(sink_t *sink, const char *path);
/* Keeps the file only if the outcome of the writing is a success. */
devbuf_status_t sink_close(const sink_t *sink, devbuf_status_t outcome);

devbuf_status_t sink_open_memory(sink_t *sink);
devbuf_status_t sink_close_memory(const sink_t *sink, devbuf_status_t outcome, devbuf_t **out);

/* Announces that exactly this many bytes will follow, so that memory grows only once. */
devbuf_status_t sink_expect(sink_t *sink, size_t bytes);
devbuf_status_t sink_write(sink_t *sink, const void *data, size_t bytes);

#endif
