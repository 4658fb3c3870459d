/* From an archive's files into buffers. */
#ifndef DEVBUF_ARCHIVE_UPLOAD_H
#define DEVBUF_ARCHIVE_UPLOAD_H

#include "archive/formats.h"

typedef struct {
    selection_t from;
    devbuf_t *vector; /* dense, of any type; mappings may be left for its release to end */
} target_t;

/* The vectors are all on `device`. The targets are put in the order of the files. */
devbuf_status_t upload(devbuf_device_t *device, target_t *targets, size_t count);

#endif
