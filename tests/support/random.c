#include "support/random.h"

#include "support/runner.h"

#include <stdlib.h>
#include <string.h>

random_t random_seeded(uint64_t seed) {
    const char *variation = getenv("DEVBUF_TEST_SEED");
    return (random_t){seed + ((variation ? strtoull(variation, NULL, 10) : 0) << 32)};
}

/* The SplitMix64 generator, which is sound from any seed. */
uint64_t random_bits(random_t *random) {
    random->state += 0x9E3779B97F4A7C15;
    uint64_t bits = random->state;
    bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9;
    bits = (bits ^ bits >> 27) * 0x94D049BB133111EB;
    return bits ^ bits >> 31;
}

size_t random_below(random_t *random, size_t limit) {
    return (size_t)(random_bits(random) % limit);
}

int64_t random_between(random_t *random, int64_t lowest, int64_t highest) {
    return lowest + (int64_t)random_below(random, (size_t)(highest - lowest) + 1);
}

bool random_one_in(random_t *random, size_t chances) {
    return random_below(random, chances) == 0;
}

void random_fill(random_t *random, void *data, size_t bytes) {
    for (size_t done = 0; done < bytes; done += sizeof(uint64_t)) {
        const uint64_t bits = random_bits(random);
        memcpy((uint8_t *)data + done, &bits,
               bytes - done < sizeof bits ? bytes - done : sizeof bits);
    }
}

void *random_scratch(random_t *random, size_t bytes) {
    void *data = scratch(bytes);
    random_fill(random, data, bytes);
    return data;
}
