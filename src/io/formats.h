/* The file formats. A reader starts at the first byte and takes the source to its end. If it fails
 * it may still have set *out, which the caller releases. */
#ifndef DEVBUF_IO_FORMATS_H
#define DEVBUF_IO_FORMATS_H

#include "io/sink.h"
#include "io/source.h"

devbuf_status_t npy_read(source_t *source, devbuf_device_t *device, devbuf_t **out);
devbuf_status_t npy_write(sink_t *sink, const devbuf_t *b);

/* That krnl has the buffer's type and rank. */
devbuf_status_t krnl_check(const devbuf_t *b);

devbuf_status_t krnl_json_read(source_t *source, devbuf_device_t *device, devbuf_t **out);
devbuf_status_t krnl_json_write(sink_t *sink, const devbuf_t *b);

bool krnl_is_bincode(source_t *source);
devbuf_status_t krnl_bincode_read(source_t *source, devbuf_device_t *device, devbuf_t **out);
devbuf_status_t krnl_bincode_write(sink_t *sink, const devbuf_t *b);

#endif
