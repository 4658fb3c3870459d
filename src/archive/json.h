/* JSON from files that cannot be trusted, in bounded memory and stack. */
#ifndef DEVBUF_ARCHIVE_JSON_H
#define DEVBUF_ARCHIVE_JSON_H

#include "archive/contents.h"

/* In these, `what` names the text, as in "the header". */
devbuf_status_t json_check_limits(const char *text, size_t bytes, const char *what);
/* Parses these bytes of the archive's file as an object. The caller releases it. */
devbuf_status_t json_read_object(const devbuf_archive_t *archive, uint64_t offset, uint64_t bytes,
                                 const char *what, json_t **out);

#endif
