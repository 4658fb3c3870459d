/* libzip over an archive's open file. One of its handles serves one thread at a time, so a reader
 * takes an idle one from the pool, or opens another. */
#ifndef DEVBUF_ARCHIVE_ZIP_POOL_H
#define DEVBUF_ARCHIVE_ZIP_POOL_H

#include "archive/contents.h"

#include <zip.h>

typedef struct zip_pool_s zip_pool_t;

typedef struct zip_handle_s {
    zip_t *zip;
    const devbuf_archive_t *archive;
    uint64_t position;
    zip_error_t error;
    devbuf_status_t status; /* of a read of the file that has failed, and has recorded why */
    struct zip_handle_s *next;
} zip_handle_t;

devbuf_status_t zip_pool_new(zip_pool_t **out);
void zip_pool_free(zip_pool_t *pool);

devbuf_status_t zip_pool_take(const devbuf_archive_t *archive, zip_handle_t **out);
void zip_pool_return(zip_handle_t *handle);

/* The failure that libzip has reported through this handle, in our terms. */
devbuf_status_t zip_handle_failure(zip_handle_t *handle, zip_error_t *error);

#endif
