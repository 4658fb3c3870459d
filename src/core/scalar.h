/* Types and scalars as arguments. */
#ifndef DEVBUF_CORE_SCALAR_H
#define DEVBUF_CORE_SCALAR_H

#include <devbuf/scalar.h>

devbuf_status_t check_type(devbuf_type_t type);

/* The caller's scalar as a buffer's type; for an integer type it must be exact. */
devbuf_status_t scalar_for_storage(const devbuf_scalar_t *value, devbuf_type_t type,
                                   devbuf_scalar_t *out);
/* The same, as the type that arithmetic on such a buffer is done in. */
devbuf_status_t scalar_for_arithmetic(const devbuf_scalar_t *value, devbuf_type_t type,
                                      devbuf_scalar_t *out);

#endif
