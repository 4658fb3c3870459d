/* The parameter list of an item kernel, and where each parameter goes in the push constants.
 *
 * Those are an address for each buffer, the address of the layout table, and then words: two that
 * count the positions, and the values. */
#ifndef DEVBUF_GLSL_PARAMETERS_H
#define DEVBUF_GLSL_PARAMETERS_H

#include <buf.h>

enum {
    ITEM_COUNT_WORDS = 2,
    /* What is left for parameters of the 128 bytes that every device pushes. */
    ITEM_PARAMETER_BYTES = 128 - sizeof(uint64_t) - ITEM_COUNT_WORDS * sizeof(uint32_t),
    ITEM_MAX_PARAMETERS = ITEM_PARAMETER_BYTES / sizeof(uint32_t),
    ITEM_MAX_BUFFERS = ITEM_PARAMETER_BYTES / sizeof(uint64_t),
    ITEM_NAME_BYTES = 64,
};

typedef struct {
    char name[ITEM_NAME_BYTES];
    devbuf_type_t type;
    devbuf_access_t access; /* 0 for a value */
    size_t place;           /* a buffer's number, or a value's first word */
} item_parameter_t;

typedef struct {
    size_t count, buffer_count, word_count;
    size_t anchor; /* the first parameter that is written, whose layout leads */
    item_parameter_t list[ITEM_MAX_PARAMETERS];
} item_parameters_t;

devbuf_status_t glsl_parse_parameters(const char *text, item_parameters_t *parameters);

/* The type of a parameter within the body, as which a value also travels. */
devbuf_type_t glsl_computed_type(devbuf_type_t type);

#endif
