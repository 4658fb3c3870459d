/* Running totals. */
#include "host/kernels/scan.h"
#include "host/kernels/template.h"

#include <math.h>

/* Moves the exponent out of a number that could overflow or vanish when multiplied by another. */
TEMPLATE double tamed(double value, int64_t *exponent) {
    if ((fabs(value) < 0x1p500 && fabs(value) > 0x1p-500) || value == 0 || !isfinite(value))
        return value;
    int moved;
    value = frexp(value, &moved);
    *exponent += moved;
    return value;
}

/* As a signed integer that is ordered as the numbers are, with -0 below +0. */
TEMPLATE int64_t ordered(uint64_t bits) {
    return (int64_t)(bits ^ mask_64(bits >> 63) >> 1);
}

TEMPLATE uint64_t join(join_t kind, uint64_t total, uint64_t value, int64_t *exponent) {
    const double x = f64_from_bits(total), y = f64_from_bits(value);
    switch (kind) {
    case JOIN_INTEGER_SUM: return total + value;
    case JOIN_INTEGER_PRODUCT: return total * value;
    case JOIN_SIGNED_MIN: return (uint64_t)MIN((int64_t)total, (int64_t)value);
    case JOIN_SIGNED_MAX: return (uint64_t)MAX((int64_t)total, (int64_t)value);
    case JOIN_UNSIGNED_MIN: return MIN(total, value);
    case JOIN_UNSIGNED_MAX: return MAX(total, value);
    case JOIN_FLOAT_SUM: return f64_to_bits(x + y);
    case JOIN_FLOAT_PRODUCT: return f64_to_bits(tamed(x * tamed(y, exponent), exponent));
    case JOIN_FLOAT_MIN:
        return isnan(y) || (!isnan(x) && ordered(value) < ordered(total)) ? value : total;
    default: return isnan(y) || (!isnan(x) && ordered(value) > ordered(total)) ? value : total;
    }
}

TEMPLATE uint64_t finish(join_t kind, uint64_t total, int64_t exponent) {
    if (kind != JOIN_FLOAT_PRODUCT || exponent == 0)
        return total;
    return f64_to_bits(ldexp(f64_from_bits(total), (int)MAX(MIN(exponent, INT16_MAX), INT16_MIN)));
}

TEMPLATE uint64_t advance(join_t kind, uint64_t *total, int64_t *exponent, uint64_t value,
                          bool is_exclusive) {
    const uint64_t before = finish(kind, *total, *exponent);
    *total = join(kind, *total, value, exponent);
    return is_exclusive ? before : finish(kind, *total, *exponent);
}

/* clang-format off */
#define FOR_EACH_JOIN(X)                                                                           \
    X(INTEGER_SUM) X(INTEGER_PRODUCT) X(SIGNED_MIN) X(SIGNED_MAX) X(UNSIGNED_MIN) X(UNSIGNED_MAX)  \
    X(FLOAT_SUM) X(FLOAT_PRODUCT) X(FLOAT_MIN) X(FLOAT_MAX)
/* clang-format on */

/* Where only the last total is wanted, sums need not wait for each other. */
TEMPLATE void total_along(join_t kind, totals_t *totals, const uint64_t *values, int64_t count) {
    enum { LANES = 4, ROUND = 2 * LANES };
    uint64_t total = totals->numbers[0];
    int64_t i = 0;
    if ((kind == JOIN_FLOAT_SUM || kind == JOIN_INTEGER_SUM) && count >= ROUND) {
        uint64_t lanes[LANES];
        FOR_LANES(lane, LANES) {
            lanes[lane] = join(kind, values[lane], values[LANES + lane], NULL);
        }
        for (i = ROUND; i + ROUND <= count; i += ROUND) {
            FOR_LANES(lane, LANES) {
                const uint64_t pair = join(kind, values[i + lane], values[i + LANES + lane], NULL);
                lanes[lane] = join(kind, lanes[lane], pair, NULL);
            }
        }
        const uint64_t even = join(kind, lanes[0], lanes[2], NULL);
        total =
            join(kind, total, join(kind, even, join(kind, lanes[1], lanes[3], NULL), NULL), NULL);
    }
    for (; i < count; i++)
        total = join(kind, total, values[i], totals->exponents);
    totals->numbers[0] = total;
}

TEMPLATE void join_along(join_t kind, totals_t *totals, uint64_t *results, const uint64_t *values,
                         int64_t count, bool is_exclusive) {
    uint64_t total = totals->numbers[0];
    int64_t exponent = totals->exponents[0], i = 0;
    /* Two at a time halves the chain of additions, each of which waits for the one before. */
    for (; kind == JOIN_FLOAT_SUM && i + 1 < count; i += 2) {
        const uint64_t before = total, between = join(kind, total, values[i], NULL);
        total = join(kind, total, join(kind, values[i], values[i + 1], NULL), NULL);
        results[i] = is_exclusive ? before : between;
        results[i + 1] = is_exclusive ? between : total;
    }
    for (; i < count; i++)
        results[i] = advance(kind, &total, &exponent, values[i], is_exclusive);
    totals->numbers[0] = total;
    totals->exponents[0] = exponent;
}

TEMPLATE void join_across(join_t kind, totals_t *totals, uint64_t *results, const uint64_t *values,
                          int64_t count, bool is_exclusive) {
    const uint64_t mask = mask_64(is_exclusive);
    VECTORISE
    for (int64_t i = 0; i < count; i++) {
        const uint64_t before =
            advance(kind, &totals->numbers[i], &totals->exponents[i], values[i], true);
        results[i] =
            (before & mask) | (finish(kind, totals->numbers[i], totals->exponents[i]) & ~mask);
    }
}

#define DEFINE_JOINERS(kind)                                                                       \
    static void along_##kind(totals_t *totals, uint64_t *results, const uint64_t *values,          \
                             int64_t count, bool is_exclusive) {                                   \
        /* The commonest scan gets a loop without choices. */                                      \
        if (results && JOIN_##kind == JOIN_FLOAT_SUM && !is_exclusive)                             \
            join_along(JOIN_##kind, totals, results, values, count, false);                        \
        else if (results)                                                                          \
            join_along(JOIN_##kind, totals, results, values, count, is_exclusive);                 \
        else                                                                                       \
            total_along(JOIN_##kind, totals, values, count);                                       \
    }                                                                                              \
    static void across_##kind(totals_t *totals, uint64_t *results, const uint64_t *values,         \
                              int64_t count, bool is_exclusive) {                                  \
        join_across(JOIN_##kind, totals, results, values, count, is_exclusive);                    \
    }
FOR_EACH_JOIN(DEFINE_JOINERS)

#define LIST_JOINERS(kind) .along[JOIN_##kind] = along_##kind, .across[JOIN_##kind] = across_##kind,
const joiners_t AT_LEVEL(joiners) = {FOR_EACH_JOIN(LIST_JOINERS)};
