/* The calling thread's last failure. A public call names itself on entry, so that code at any depth
 * can fail with the cause alone and the message still reads "call: cause". */
#ifndef DEVBUF_BASE_ERROR_H
#define DEVBUF_BASE_ERROR_H

#include <devbuf/status.h>

#define BEGIN_CALL() error_begin_call(__func__)

/* Records the printf-style cause and yields the status. A macro, so that compilers and analysers
 * see which status comes back. */
#define FAIL(status, ...) (error_record(__VA_ARGS__), (status))

#define TRY(expression)                                                                            \
    do {                                                                                           \
        const devbuf_status_t tried = (expression);                                                \
        if (tried != DEVBUF_OK)                                                                    \
            return tried;                                                                          \
    } while (0)

/* Fails unless the named argument is present. */
#define REQUIRE(pointer)                                                                           \
    do {                                                                                           \
        if (!(pointer))                                                                            \
            return FAIL(DEVBUF_ERR_INVALID_ARGUMENT, "%s is NULL", #pointer);                      \
    } while (0)

/* For a call that gives an object through `out`, which is NULL from here until success. */
#define BEGIN_CALL_WITH(out)                                                                       \
    do {                                                                                           \
        BEGIN_CALL();                                                                              \
        REQUIRE(out);                                                                              \
        *(out) = NULL;                                                                             \
    } while (0)

#define FAIL_HOST_MEMORY(bytes)                                                                    \
    FAIL(DEVBUF_ERR_OUT_OF_HOST_MEMORY, "cannot allocate %zu bytes of host memory", (size_t)(bytes))

enum { ERROR_MESSAGE_BYTES = 2048 };

void error_begin_call(const char *name);
__attribute__((cold, format(printf, 1, 2))) void error_record(const char *format, ...);
const char *error_message(void);
void error_set_message(const char *message); /* whole, with no call's name put before it */

/* For attempts whose failure is not the call's: between these two nothing is recorded.
 * They nest. */
void error_mute(void);
void error_unmute(void);

#endif
