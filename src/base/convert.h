/* The cast rules for one value, in integer arithmetic: no floating-point setting affects them. */
#ifndef DEVBUF_BASE_CONVERT_H
#define DEVBUF_BASE_CONVERT_H

#include <devbuf/scalar.h>

/* Both types must be known. Bytes of the result's union beyond its type are zero. */
devbuf_scalar_t scalar_convert(const devbuf_scalar_t *value, devbuf_type_t type);

/* The largest whole number of a real type, or UINT64_MAX if it reaches further. */
uint64_t type_highest_whole(devbuf_type_t type);

#endif
