/* GLSL to SPIR-V, by shaderc. */
#ifndef DEVBUF_GLSL_COMPILE_H
#define DEVBUF_GLSL_COMPILE_H

#include <buf.h>

typedef struct {
    void *words; /* for the caller to free */
    size_t bytes;
} compiled_t;

devbuf_status_t glsl_compile(const char *source, bool optimises, compiled_t *out);

/* Refuses the host, before any time goes into compiling for it. */
devbuf_status_t glsl_check_device(const devbuf_device_t *device);

#endif
