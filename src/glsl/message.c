#include "glsl/message.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

void glsl_record(const char *format, ...) {
    char message[ERROR_MESSAGE_BYTES] = ": ";
    const size_t used = strlen(message);
    va_list arguments;
    va_start(arguments, format);
    /* NOLINTNEXTLINE(clang-analyzer-valist.Uninitialized): it has just been started */
    vsnprintf(message + used, sizeof message - used, format, arguments);
    va_end(arguments);
    devbuf_set_error(DEVBUF_OK, message);
}

devbuf_status_t glsl_end_call(const char *name, devbuf_status_t status) {
    if (status == DEVBUF_OK)
        return status;
    const char *cause = strchr(devbuf_last_error(), ':');
    char message[ERROR_MESSAGE_BYTES];
    snprintf(message, sizeof message, "%s%s", name, cause ? cause : "");
    return devbuf_set_error(status, message);
}
