/* Operands for products, and sums of products stated a second time, in f64. */
#ifndef DEVBUF_TESTS_PRODUCTS_H
#define DEVBUF_TESTS_PRODUCTS_H

#include "support/layouts.h"

#include <devbuf/products.h>

/* Elements in row-major order, in scratch memory. */
typedef struct {
    devbuf_type_t type;
    size_t rank;
    int64_t shape[8];
    void *elements;
    /* For the reference: element i is the number that choices[i] picks. */
    const struct number_s *numbers;
    const uint8_t *choices;
} numbers_t;

/* Floats between -2 and 2, and integers of any bits; or with `is_small`, integers up to 3. */
numbers_t random_array(random_t *random, devbuf_type_t type, bool is_small, size_t rank,
                       const int64_t *shape);
/* On the device under test: row-major, or with the last two axes exchanged in memory. */
devbuf_t *dense_buffer(const numbers_t *array, bool is_transposed);
devbuf_t *scattered_buffer(random_t *random, const numbers_t *array);

/* One term of a result: `factor` times the sum that the subscripts describe. They have lower-case
 * letters, commas and "->", and an extent of 1 broadcasts. */
typedef struct {
    int factor;
    const char *subscripts;
    const numbers_t *operands[4];
} term_t;

/* Fails unless `result` is the sum of one or two terms. Integers must be exact, modulo the width of
 * `sum_type`. A float may be off by one rounding to its own type, and by (n + 4) e s, where s is
 * the sum of the magnitudes of its n products, and e is the epsilon of `sum_type`, doubled if
 * complex. */
#define assert_sum_of(result, sum_type, ...)                                                       \
    check_sum(HERE, result, sum_type, (const term_t[]){__VA_ARGS__, {0}})
void check_sum(source_line_t where, const devbuf_t *result, devbuf_type_t sum_type,
               const term_t *terms);

#endif
