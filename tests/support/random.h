/* Seeded random numbers, the same on every system. DEVBUF_TEST_SEED=N gives every test
 * other ones. */
#ifndef DEVBUF_TESTS_RANDOM_H
#define DEVBUF_TESTS_RANDOM_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct {
    uint64_t state;
} random_t;

random_t random_seeded(uint64_t seed);
uint64_t random_bits(random_t *random);
size_t random_below(random_t *random, size_t limit);
int64_t random_between(random_t *random, int64_t lowest, int64_t highest);
bool random_one_in(random_t *random, size_t chances);
void random_fill(random_t *random, void *data, size_t bytes);
/* Random bytes that last until the end of the test. */
void *random_scratch(random_t *random, size_t bytes);

#endif
