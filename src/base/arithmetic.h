/* Small integer helpers, and size arithmetic that reports overflow. */
#ifndef DEVBUF_BASE_ARITHMETIC_H
#define DEVBUF_BASE_ARITHMETIC_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define KIB(count) ((uint64_t)(count) << 10)
#define MIB(count) ((uint64_t)(count) << 20)
#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))
#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))

static inline bool checked_add(int64_t a, int64_t b, int64_t *sum) {
    return !__builtin_add_overflow(a, b, sum);
}

static inline bool checked_multiply(int64_t a, int64_t b, int64_t *product) {
    return !__builtin_mul_overflow(a, b, product);
}

/* Of a value other than INT64_MIN. */
static inline int64_t magnitude(int64_t value) {
    return value < 0 ? -value : value;
}

static inline uint64_t divide_up(uint64_t value, uint64_t divisor) {
    return (value + divisor - 1) / divisor;
}

static inline uint64_t align_up(uint64_t value, uint64_t power_of_two) {
    return (value + power_of_two - 1) & ~(power_of_two - 1);
}

static inline uint64_t lowest_bit(uint64_t value) {
    return value & -value;
}

/* Of a value above 0. */
static inline unsigned log2_floor(uint64_t value) {
    return 63U - (unsigned)__builtin_clzll(value);
}

static inline unsigned log2_ceil(uint64_t value) {
    return value <= 1 ? 0 : log2_floor(value - 1) + 1;
}

/* The half-open interval [begin, end). */
typedef struct {
    uint64_t begin, end;
} span_t;

static inline bool spans_overlap(span_t a, span_t b) {
    return MAX(a.begin, b.begin) < MIN(a.end, b.end);
}

#endif
