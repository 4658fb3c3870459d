/* Arrays of a given shape, laid out at random. */
#ifndef DEVBUF_TESTS_LAYOUTS_H
#define DEVBUF_TESTS_LAYOUTS_H

#include "support/checks.h"
#include "support/random.h"

/* INTEGERS(2, 3): a count and a list, as the arguments for a shape or for axes. */
#define INTEGERS(...) COUNT_OF(((const int64_t[]){__VA_ARGS__})), ((const int64_t[]){__VA_ARGS__})

size_t count_elements(size_t rank, const int64_t *shape);

/* A writable view on the device under test that holds these elements, given in row-major order.
 * It starts at any offset, and its axes may be permuted, reversed, padded or stepped. */
devbuf_t *scattered_array(random_t *random, devbuf_type_t type, size_t rank, const int64_t *shape,
                          const void *elements);

/* Consumes `flat`, and gives a view of it with that shape. */
devbuf_t *with_shape(devbuf_t *flat, size_t rank, const int64_t *shape);

#endif
