/* Failures of this library, which has only devbuf_set_error to report them with. */
#ifndef DEVBUF_GLSL_MESSAGE_H
#define DEVBUF_GLSL_MESSAGE_H

#include "base/error.h" /* TRY */

/* Records the printf-style cause and yields the status. */
#define REFUSE(status, ...) (glsl_record(__VA_ARGS__), (status))
#define REFUSE_NULL(name) REFUSE(DEVBUF_ERR_INVALID_ARGUMENT, "%s is NULL", name)
#define REFUSE_MEMORY() REFUSE(DEVBUF_ERR_OUT_OF_HOST_MEMORY, "the host is out of memory")
__attribute__((cold, format(printf, 1, 2))) void glsl_record(const char *format, ...);

/* Ends a public call. A failure, recorded here or by a call of libdevbuf, gets that call's name. */
devbuf_status_t glsl_end_call(const char *name, devbuf_status_t status);

#endif
