/* order_key in the elements' own width, so that vectors hold as many as they can. */
#include "backend/sort.h"
#include "host/kernels/order.h"
#include "host/kernels/template.h"

enum { LEADERS_TOGETHER = 32 };

/* Batcher's merge exchange, which takes any length, with a row in each lane of a vector. Entries
 * are compared as f64, since few processors have the minimum of 64-bit integers. */
static void exchange_entries(uint64_t *entries, int64_t length) {
    const int64_t top = (INT64_C(1) << log2_ceil((uint64_t)length)) / 2;
    for (int64_t bit = top; bit > 0; bit /= 2) {
        for (int64_t span = 2 * top; span > bit; span /= 2) {
            const int64_t first = span > top ? 0 : bit, gap = span > top ? bit : span - bit;
            for (int64_t pair = 0, i = first; i + gap < length;
                 pair++, i = first + pair + (pair & -bit)) {
                double *low = (double *)entries + i * NETWORK_ROWS,
                       *high = low + gap * NETWORK_ROWS;
                FOR_LANES(row, NETWORK_ROWS) {
                    const double a = low[row], b = high[row];
                    low[row] = a < b ? a : b;
                    high[row] = b < a ? a : b;
                }
            }
        }
    }
}

/* An entry is a key and below it a position, which makes the sort stable, as the digits of an f64.
 */
/* NOLINTBEGIN(bugprone-macro-parentheses) */
#define DEFINE_NETWORK(word_t)                                                                     \
    static void network_##word_t(uint64_t *entries, const void *elements, int64_t length,          \
                                 const order_t *order) {                                           \
        const order_t own = *order;                                                                \
        const word_t *rows = elements;                                                             \
        for (int64_t i = 0; i < length; i++) {                                                     \
            FOR_LANES(row, NETWORK_ROWS) {                                                         \
                const uint64_t key = key_##word_t(own, rows[row * length + i]);                    \
                entries[i * NETWORK_ROWS + row] =                                                  \
                    f64_to_bits(1) | key << NETWORK_POSITION_BITS | (uint64_t)i;                   \
            }                                                                                      \
        }                                                                                          \
        exchange_entries(entries, length);                                                         \
    }

#define DEFINE_KEYERS(word_t)                                                                      \
    TEMPLATE word_t key_##word_t(order_t order, word_t bits) {                                     \
        const word_t is_negative = (word_t) - ((word_t)(bits & (word_t)order.float_sign) != 0);    \
        const word_t is_last =                                                                     \
            (word_t) - ((word_t)(bits & (word_t)~order.float_sign) > (word_t)order.highest);       \
        const word_t key =                                                                         \
            (word_t)((-bits & is_negative) | ((bits ^ (word_t)order.sign) & ~is_negative));        \
        return (word_t)((key | is_last) ^ (word_t)order.flip);                                     \
    }                                                                                              \
    static void digits_##word_t(uint8_t *digits, const void *elements, int64_t count,              \
                                const order_t *order, size_t digit) {                              \
        const order_t own = *order;                                                                \
        const int shift = 8 * (int)digit;                                                          \
        VECTORISE                                                                                  \
        for (int64_t i = 0; i < count; i++)                                                        \
            digits[i] = (uint8_t)(key_##word_t(own, ((const word_t *)elements)[i]) >> shift);      \
    }                                                                                              \
    /* As order_bits. */                                                                           \
    TEMPLATE word_t bits_##word_t(order_t order, word_t key) {                                     \
        key ^= (word_t)order.flip;                                                                 \
        const word_t is_negative = (word_t) - (word_t)(key < (word_t)order.float_sign);            \
        return (word_t)((-key & is_negative) | ((key ^ (word_t)order.sign) & ~is_negative));       \
    }                                                                                              \
    /* Neighbours are paired off in many runs at once, which takes whole vectors to the end. */    \
    static void leaders_##word_t(void *leaders, const void *elements, int64_t count,               \
                                 const order_t *order) {                                           \
        const order_t own = *order;                                                                \
        word_t keys[2 * LEADERS_TOGETHER * LONGEST_RUN];                                           \
        for (int64_t first = 0; first < count; first += LEADERS_TOGETHER) {                        \
            const int64_t runs = MIN(LEADERS_TOGETHER, count - first);                             \
            const word_t *run = (const word_t *)elements + first * LONGEST_RUN;                    \
            word_t *round = keys;                                                                  \
            VECTORISE                                                                              \
            for (int64_t i = 0; i < runs * LONGEST_RUN; i++)                                       \
                keys[i] = key_##word_t(own, run[i]);                                               \
            for (int64_t left = runs * LONGEST_RUN; left > runs; round += left, left /= 2) {       \
                VECTORISE                                                                          \
                for (int64_t i = 0; i < left / 2; i++)                                             \
                    round[left + i] = MIN(round[2 * i], round[2 * i + 1]);                         \
            }                                                                                      \
            VECTORISE                                                                              \
            for (int64_t i = 0; i < runs; i++)                                                     \
                ((word_t *)leaders)[first + i] = bits_##word_t(own, round[i]);                     \
        }                                                                                          \
    }                                                                                              \
    static void search_##word_t(int64_t *places, const void *values, int64_t count,                \
                                const void *sorted, int64_t length, const order_t *order,          \
                                bool is_right) {                                                   \
        const order_t own = *order;                                                                \
        /* What is not above a key is what is not below it once all bits are flipped. */           \
        const word_t flip = (word_t)mask_64(is_right);                                             \
        word_t keys[SEARCHED_TOGETHER], middles[SEARCHED_TOGETHER];                                \
        VECTORISE                                                                                  \
        for (int64_t i = 0; i < count; i++) {                                                      \
            keys[i] = key_##word_t(own, ((const word_t *)values)[i]) ^ flip;                       \
            places[i] = 0;                                                                         \
        }                                                                                          \
        for (; length > 0; length /= 2) {                                                          \
            const int64_t step = length - length / 2, base = step & (int64_t)mask_64(is_right);    \
            _Pragma("GCC unroll 4") for (int64_t i = 0; i < count; i++) middles[i] =               \
                ((const word_t *)sorted + length / 2)[places[i]];                                  \
            VECTORISE                                                                              \
            for (int64_t i = 0; i < count; i++) {                                                  \
                const bool is_below = (word_t)(key_##word_t(own, middles[i]) ^ flip) < keys[i];    \
                places[i] += base ^ (step & (int64_t)mask_64(is_below));                           \
            }                                                                                      \
        }                                                                                          \
    }

#define DEFINE_SIGNED_KEYS(word_t, sign)                                                           \
    static bool to_keys_##word_t(void *keys, const void *elements, int64_t count,                  \
                                 const order_t *order) {                                           \
        const order_t own = *order;                                                                \
        word_t lost = 0;                                                                           \
        _Pragma("omp simd reduction(| : lost)") for (int64_t i = 0; i < count; i++) {              \
            const word_t bits = ((const word_t *)elements)[i], key = key_##word_t(own, bits);      \
            ((word_t *)keys)[i] = key ^ (word_t)(sign);                                            \
            lost |= bits_##word_t(own, key) ^ bits;                                                \
        }                                                                                          \
        return lost == 0;                                                                          \
    }                                                                                              \
    static void from_keys_##word_t(void *elements, const void *keys, int64_t count,                \
                                   const order_t *order) {                                         \
        const order_t own = *order;                                                                \
        VECTORISE                                                                                  \
        for (int64_t i = 0; i < count; i++)                                                        \
            ((word_t *)elements)[i] =                                                              \
                bits_##word_t(own, ((const word_t *)keys)[i] ^ (word_t)(sign));                    \
    }
DEFINE_KEYERS(uint8_t)
DEFINE_KEYERS(uint16_t)
DEFINE_KEYERS(uint32_t)
DEFINE_KEYERS(uint64_t)
DEFINE_NETWORK(uint8_t)
DEFINE_NETWORK(uint16_t)
DEFINE_NETWORK(uint32_t)
DEFINE_SIGNED_KEYS(uint32_t, INT32_MIN)
DEFINE_SIGNED_KEYS(uint64_t, INT64_MIN)
/* NOLINTEND(bugprone-macro-parentheses) */

static void to_entries(int64_t *entries, int64_t first, const void *elements, int64_t count,
                       const order_t *order) {
    const order_t own = *order;
    const int64_t given = (int64_t)mask_64(first < 0);
    VECTORISE
    for (int64_t i = 0; i < count; i++) {
        const uint64_t key = key_uint32_t(own, ((const uint32_t *)elements)[i]);
        entries[i] =
            ((int64_t)(key << 32) ^ INT64_MIN) | (entries[i] & given) | ((first + i) & ~given);
    }
}

const keyers_t AT_LEVEL(keyers) = {
    .digits = {digits_uint8_t, digits_uint16_t, digits_uint32_t, digits_uint64_t},
    .leaders = {leaders_uint8_t, leaders_uint16_t, leaders_uint32_t, leaders_uint64_t},
    .network = {network_uint8_t, network_uint16_t, network_uint32_t},
    .to_keys = {[2] = to_keys_uint32_t, to_keys_uint64_t},
    .from_keys = {[2] = from_keys_uint32_t, from_keys_uint64_t},
    .to_entries = to_entries,
    .search = {search_uint8_t, search_uint16_t, search_uint32_t, search_uint64_t},
};
