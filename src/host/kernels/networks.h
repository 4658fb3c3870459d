/* The parts of a quicksort that work in registers, where a vector's lanes can change places in one
 * instruction. Elsewhere NETWORK_BYTES is not defined. Keys are i32 or, where `is_wide`, i64, and
 * the numbers of lanes count in words of 32 bits. */
#ifndef DEVBUF_HOST_KERNELS_NETWORKS_H
#define DEVBUF_HOST_KERNELS_NETWORKS_H

#include "host/kernels/template.h"

#if defined(__AVX512F__)
#include <immintrin.h>
#define NETWORK_BYTES 64
#define WORD_NUMBERS 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15
#elif defined(__AVX2__)
#include <immintrin.h>
#define NETWORK_BYTES 32
#define WORD_NUMBERS 0, 1, 2, 3, 4, 5, 6, 7
#endif

#ifdef NETWORK_BYTES
enum { NETWORK_WORDS = NETWORK_BYTES / sizeof(int32_t), NETWORK_DEPTH = 16 };

typedef int32_t words_t __attribute__((vector_size(NETWORK_BYTES)));
typedef int64_t wide_words_t __attribute__((vector_size(NETWORK_BYTES)));

static const words_t word_numbers = {WORD_NUMBERS};

TEMPLATE words_t repeat_key(bool is_wide, int64_t key) {
    return is_wide ? (words_t)((wide_words_t){0} + key) : (words_t){0} + (int32_t)key;
}

/* ---- For each level ----
 * pick and pick_of_two take words by their numbers. lower_or_higher gives the higher key in the
 * lanes whose number has one of the bits `upper`, or in all if that is negative. split puts the
 * keys above the pivot last, and counts their words. load_words and store_words take a vector of
 * that number, as far as it lies within `length` words. */

#if NETWORK_BYTES == 64
TEMPLATE __mmask16 words_within(int number, int64_t length) {
    return _mm512_cmplt_epi32_mask((__m512i)(word_numbers + number * NETWORK_WORDS),
                                   _mm512_set1_epi32((int)length));
}

TEMPLATE words_t load_words(const int32_t *src, int number, int64_t length, words_t padding) {
    return (words_t)_mm512_mask_loadu_epi32((__m512i)padding, words_within(number, length),
                                            (const __m512i_u *)src + number);
}

TEMPLATE void store_words(int32_t *dst, int number, int64_t length, words_t words) {
    _mm512_mask_storeu_epi32((__m512i_u *)dst + number, words_within(number, length),
                             (__m512i)words);
}

TEMPLATE words_t pick(words_t words, words_t numbers) {
    return (words_t)_mm512_permutexvar_epi32((__m512i)numbers, (__m512i)words);
}

TEMPLATE words_t pick_of_two(words_t a, words_t b, words_t numbers) {
    return (words_t)_mm512_permutex2var_epi32((__m512i)a, (__m512i)numbers, (__m512i)b);
}

/* A core has one unit for these minima and maxima, but two for an exclusive or of three. */
TEMPLATE words_t lower_or_higher(bool is_wide, words_t a, words_t b, int upper) {
    enum { EXCLUSIVE_OR = 0x96 };
    const int lanes = upper < 0    ? 0xFFFF
                      : upper == 1 ? 0xAAAA
                      : upper == 2 ? 0xCCCC
                      : upper == 4 ? 0xF0F0
                                   : 0xFF00;
    const __m512i x = (__m512i)a, y = (__m512i)b;
    const __m512i lower = is_wide ? _mm512_min_epi64(x, y) : _mm512_min_epi32(x, y);
    return (words_t)(upper == 0 ? lower
                                : _mm512_mask_ternarylogic_epi32(lower, (__mmask16)lanes, x, y,
                                                                 EXCLUSIVE_OR));
}

TEMPLATE words_t split(bool is_wide, words_t keys, words_t pivot, int64_t *higher_words) {
    const __m512i x = (__m512i)keys;
    if (is_wide) {
        const __mmask8 is_above = _mm512_cmpgt_epi64_mask(x, (__m512i)pivot);
        const words_t higher = (words_t)_mm512_maskz_compress_epi64(is_above, x);
        *higher_words = 2 * (int64_t)__builtin_popcount(is_above);
        return (words_t)_mm512_mask_compress_epi64((__m512i)pick(higher, word_numbers ^ 14),
                                                   _knot_mask8(is_above), x);
    }
    const __mmask16 is_above = _mm512_cmpgt_epi32_mask(x, (__m512i)pivot);
    const words_t higher = (words_t)_mm512_maskz_compress_epi32(is_above, x);
    *higher_words = __builtin_popcount(is_above);
    return (words_t)_mm512_mask_compress_epi32((__m512i)pick(higher, word_numbers ^ 15),
                                               _knot_mask16(is_above), x);
}
#else
TEMPLATE words_t pick(words_t words, words_t numbers) {
    return (words_t)_mm256_permutevar8x32_epi32((__m256i)words, (__m256i)numbers);
}

TEMPLATE words_t blend(words_t mask, words_t chosen, words_t other) {
    return (words_t)_mm256_blendv_ps((__m256)other, (__m256)chosen, (__m256)mask);
}

TEMPLATE words_t load_words(const int32_t *src, int number, int64_t length, words_t padding) {
    const words_t within = word_numbers + number * NETWORK_WORDS < (int)length;
    return blend(
        within,
        (words_t)_mm256_maskload_epi32(src + (int64_t)number * NETWORK_WORDS, (__m256i)within),
        padding);
}

/* A masked store is slow on AMD's processors. */
TEMPLATE void store_words(int32_t *dst, int number, int64_t length, words_t words) {
    const int first = number * NETWORK_WORDS;
    if (first + NETWORK_WORDS <= length)
        memcpy(dst + first, &words, sizeof words);
    else if (first < length)
        _mm256_maskstore_epi32(dst + first, (__m256i)(word_numbers + first < (int)length),
                               (__m256i)words);
}

TEMPLATE words_t pick_of_two(words_t a, words_t b, words_t numbers) {
    return blend(numbers < (int)NETWORK_WORDS, pick(a, numbers), pick(b, numbers));
}

TEMPLATE words_t lower_or_higher(bool is_wide, words_t a, words_t b, int upper) {
    const words_t is_upper = ((word_numbers | INT32_MIN) & upper) != 0;
    if (is_wide)
        return blend((words_t)((wide_words_t)a > (wide_words_t)b) ^ is_upper, b, a);
    const words_t lower = (words_t)_mm256_min_epi32((__m256i)a, (__m256i)b),
                  higher = (words_t)_mm256_max_epi32((__m256i)a, (__m256i)b);
    return upper == 0 ? lower : upper < 0 ? higher : blend(is_upper, higher, lower);
}

/* For each set of lanes, the numbers of the others and then their own, in four bits each. */
#define PLACED(set, i)                                                                             \
    i##U << 4 * ((set) >> (i)&1 ? 8 - __builtin_popcount((set) >> (i))                             \
                                : (i)-__builtin_popcount((set) % (1 << (i))))
#define SPLITS_1(set)                                                                              \
    PLACED(set, 1) | PLACED(set, 2) | PLACED(set, 3) | PLACED(set, 4) | PLACED(set, 5) |           \
        PLACED(set, 6) | PLACED(set, 7),
#define SPLITS_4(set) SPLITS_1(set) SPLITS_1((set) + 1) SPLITS_1((set) + 2) SPLITS_1((set) + 3)
#define SPLITS_16(set) SPLITS_4(set) SPLITS_4((set) + 4) SPLITS_4((set) + 8) SPLITS_4((set) + 12)
#define SPLITS_64(set)                                                                             \
    SPLITS_16(set) SPLITS_16((set) + 16) SPLITS_16((set) + 32) SPLITS_16((set) + 48)

TEMPLATE words_t split(bool is_wide, words_t keys, words_t pivot, int64_t *higher_words) {
    static const uint32_t splits[] = {SPLITS_64(0) SPLITS_64(64) SPLITS_64(128) SPLITS_64(192)};
    const words_t is_above =
        is_wide ? (words_t)((wide_words_t)keys > (wide_words_t)pivot) : keys > pivot;
    const unsigned set = (unsigned)_mm256_movemask_ps((__m256)is_above);
    *higher_words = __builtin_popcount(set);
    return pick(keys, repeat_key(false, splits[set]) >> 4 * word_numbers);
}
#endif

/* ---- A bitonic sort ----
 * The keys go down the first lane of all the vectors, then down the second, and so on. So only the
 * last few merges compare a lane with another. */

/* Compares each vector with the one whose number differs by the bits of `partner`. */
TEMPLATE void exchange_vectors(bool is_wide, words_t *vectors, int depth, int partner) {
#pragma GCC unroll 16
    for (int i = 0; i < depth; i++) {
        if (i > (i ^ partner))
            continue;
        const words_t a = vectors[i], b = vectors[i ^ partner];
        vectors[i] = lower_or_higher(is_wide, a, b, 0);
        vectors[i ^ partner] = lower_or_higher(is_wide, a, b, -1);
    }
}

/* The same where the lanes' numbers differ too. Those with the bit `upper` get the higher keys. */
TEMPLATE void exchange_lanes(bool is_wide, words_t *vectors, int depth, int partner,
                             int partner_lane, int upper) {
#pragma GCC unroll 16
    for (int i = 0; i < depth; i++) {
        if (i > (i ^ partner))
            continue;
        const words_t a = vectors[i], b = pick(vectors[i ^ partner], word_numbers ^ partner_lane);
        const words_t kept = lower_or_higher(is_wide, a, b, upper);
        vectors[i ^ partner] = pick(a ^ b ^ kept, word_numbers ^ partner_lane);
        vectors[i] = kept;
    }
}

/* Sorts each stretch of 2^order vectors, in which every lane rises and falls at most once. */
TEMPLATE void finish_merge(bool is_wide, words_t *vectors, int depth, int order) {
#pragma GCC unroll 16
    for (int bit = order - 1; bit >= 0; bit--)
        exchange_vectors(is_wide, vectors, depth, 1 << bit);
}

/* Shuffles the first half of all the keys into the second, as with cards. */
TEMPLATE void riffle(bool is_wide, words_t *vectors, int depth) {
    const int shift = is_wide;
    const words_t lanes = word_numbers >> shift;
    const words_t numbers =
        (lanes >> 1 << shift) + (word_numbers & shift) + (lanes & 1) * (int)NETWORK_WORDS;
    words_t old[NETWORK_DEPTH];
#pragma GCC unroll 16
    for (int i = 0; i < depth; i++)
        old[i] = vectors[i];
#pragma GCC unroll 16
    for (int i = 0; i < depth; i++)
        vectors[i] =
            pick_of_two(old[i / 2], old[(i + depth) / 2], numbers + i % 2 * NETWORK_WORDS / 2);
}

/* Of 2^order vectors. A merge begins by comparing one sorted half with the other's mirror image. */
TEMPLATE void sort_vectors(bool is_wide, words_t *vectors, int order) {
    const int depth = 1 << order;
#pragma GCC unroll 16
    for (int bit = 0; bit < order; bit++) {
        exchange_vectors(is_wide, vectors, depth, (2 << bit) - 1);
        finish_merge(is_wide, vectors, depth, bit);
    }
#pragma GCC unroll 16
    for (int bit = is_wide; bit < __builtin_ctz(NETWORK_WORDS); bit++) {
        exchange_lanes(is_wide, vectors, depth, depth - 1, (2 << bit) - 1 - is_wide, 1 << bit);
#pragma GCC unroll 16
        for (int lower = bit - 1; lower >= is_wide; lower--)
            exchange_lanes(is_wide, vectors, depth, 0, 1 << lower, 1 << lower);
        finish_merge(is_wide, vectors, depth, order);
    }
#pragma GCC unroll 16
    for (int bit = 0; bit < order; bit++)
        riffle(is_wide, vectors, depth);
}
#endif

#endif
