/* The shader of an item kernel. */
#ifndef DEVBUF_GLSL_ITEM_SOURCE_H
#define DEVBUF_GLSL_ITEM_SOURCE_H

#include "glsl/parameters.h"

/* The most that every device allows. */
enum { ITEM_THREADS = 128 };

/* What each thread of a group takes: `unroll` vectors of `lanes` elements. */
typedef struct {
    size_t lanes, unroll;
} item_share_t;

item_share_t glsl_item_share(const item_parameters_t *parameters);

/* The caller frees `*source`, whatever the status. */
devbuf_status_t glsl_item_source(const item_parameters_t *parameters, const char *body,
                                 char **source);

#endif
