/* order_key in the elements' own width, so that vectors hold as many as they can. */
#include "backend/sort.h"
#include "host/kernels/order.h"
#include "host/kernels/template.h"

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
    static void leaders_##word_t(void *leaders, const void *elements, int64_t count,               \
                                 const order_t *order) {                                           \
        const order_t own = *order;                                                                \
        const word_t *run = elements;                                                              \
        for (int64_t number = 0; number < count; number++, run += LONGEST_RUN) {                   \
            word_t least = (word_t)own.mask;                                                       \
            _Pragma("omp simd reduction(min : least)") for (int i = 0; i < LONGEST_RUN; i++) {     \
                const word_t key = key_##word_t(own, run[i]);                                      \
                least = MIN(least, key);                                                           \
            }                                                                                      \
            ((word_t *)leaders)[number] = (word_t)order_bits(&own, least);                         \
        }                                                                                          \
    }
/* NOLINTBEGIN(bugprone-macro-parentheses) */
DEFINE_KEYERS(uint8_t)
DEFINE_KEYERS(uint16_t)
DEFINE_KEYERS(uint32_t)
DEFINE_KEYERS(uint64_t)
/* NOLINTEND(bugprone-macro-parentheses) */

const keyers_t AT_LEVEL(keyers) = {
    .digits = {digits_uint8_t, digits_uint16_t, digits_uint32_t, digits_uint64_t},
    .leaders = {leaders_uint8_t, leaders_uint16_t, leaders_uint32_t, leaders_uint64_t},
};
