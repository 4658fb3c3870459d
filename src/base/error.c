#include "base/error.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

static _Thread_local struct {
    const char *call;
    unsigned muted;
    char message[ERROR_MESSAGE_BYTES];
} thread;

void error_begin_call(const char *name) {
    thread.call = name;
}

void error_record(const char *format, ...) {
    if (thread.muted)
        return;
    /* Formatted aside, since an argument may be the previous message. */
    char cause[ERROR_MESSAGE_BYTES - 64];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    (void)snprintf(thread.message, sizeof thread.message, "%.60s: %s",
                   thread.call ? thread.call : "devbuf", cause);
}

void error_mute(void) {
    thread.muted++;
}

void error_unmute(void) {
    thread.muted--;
}

const char *error_message(void) {
    return thread.message;
}

void error_set_message(const char *message) {
    const size_t length = strnlen(message, sizeof thread.message - 1);
    memmove(thread.message, message, length);
    thread.message[length] = '\0';
}
