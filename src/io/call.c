#include "io/call.h"

#include <string.h>

/* A longer path loses its start, so that the cause still fits in the message. */
enum { SHOWN_PATH_BYTES = ERROR_MESSAGE_BYTES / 4 };

devbuf_status_t end_call(const char *call, const char *path, devbuf_status_t status) {
    if (status == DEVBUF_OK)
        return status;
    const char *after_name = strstr(error_message(), ": ");
    const char *cause = after_name ? after_name + 2 : error_message();
    error_begin_call(call);
    if (!path)
        return FAIL(status, "%s", cause);
    const size_t length = strlen(path);
    const size_t cut = length > SHOWN_PATH_BYTES ? length - SHOWN_PATH_BYTES : 0;
    return FAIL(status, "\"%s%s\": %s", cut ? "..." : "", path + cut, cause);
}
