/* Lengths count in words of 32 bits here, as lanes do in networks.h. */
#include "host/kernels/networks.h"
#include "host/kernels/quicksort.h"

#ifdef NETWORK_BYTES
TEMPLATE int64_t load_key(bool is_wide, const int32_t *key) {
    return is_wide ? *(const int64_t *)key : *key;
}

TEMPLATE void run_network(bool is_wide, int order, int32_t *dst, const int32_t *src,
                          int64_t length) {
    const words_t padding = repeat_key(is_wide, is_wide ? INT64_MAX : INT32_MAX);
    const int depth = 1 << order;
    words_t vectors[NETWORK_DEPTH];
#pragma GCC unroll 16
    for (int i = 0; i < depth; i++)
        vectors[i] = load_words(src, i, length, padding);
    sort_vectors(is_wide, vectors, order);
#pragma GCC unroll 16
    for (int i = 0; i < depth; i++)
        store_words(dst, i, length, vectors[i]);
}

TEMPLATE void sort_few(bool is_wide, int32_t *dst, const int32_t *src, int64_t length) {
    if (length > 8 * NETWORK_WORDS)
        run_network(is_wide, 4, dst, src, length);
    else if (length > 4 * NETWORK_WORDS)
        run_network(is_wide, 3, dst, src, length);
    else if (length > 2 * NETWORK_WORDS)
        run_network(is_wide, 2, dst, src, length);
    else
        run_network(is_wide, 1, dst, src, length);
}

/* Stores the vector at both ends of the room that is left, and keeps its share of each. */
TEMPLATE void split_vector(bool is_wide, int32_t **low, int64_t room, words_t keys, int64_t pivot) {
    int64_t higher;
    keys = split(is_wide, keys, repeat_key(is_wide, pivot), &higher);
    memcpy(*low, &keys, sizeof keys);
    memcpy(*low + room - NETWORK_WORDS, &keys, sizeof keys);
    *low += NETWORK_WORDS - higher;
}

/* Gives the length of the keys that are not above the pivot. The room becomes whole vectors, so the
 * two stores overlap only where they are one. */
TEMPLATE int64_t split_keys(bool is_wide, int32_t *dst, const int32_t *src, int64_t length,
                            int64_t pivot) {
    const int64_t words = 1 + is_wide;
    int32_t *low = dst;
    for (; length % NETWORK_WORDS != 0; length -= words, src += words) {
        memcpy(low, src, (size_t)words * sizeof *src);
        memcpy(low + length - words, src, (size_t)words * sizeof *src);
        low += (load_key(is_wide, src) <= pivot) * words;
    }
    for (; length > 0; length -= NETWORK_WORDS, src += NETWORK_WORDS) {
        words_t keys;
        memcpy(&keys, src, sizeof keys);
        split_vector(is_wide, &low, length, keys, pivot);
    }
    return low - dst;
}

/* Keys from both ends are set aside, and fill the last gap. Each block is read from the end that
 * has less room, so both have enough for it. */
TEMPLATE int64_t split_in_place(bool is_wide, int32_t *keys, int64_t length, int64_t pivot) {
    enum { VECTORS = NETWORK_BYTES / 8, BLOCK = VECTORS * NETWORK_WORDS };
    int32_t aside[3 * BLOCK], *low = keys;
    const int64_t head = BLOCK + length % BLOCK;
    const int32_t *first = keys + head, *end = keys + length - BLOCK;
    memcpy(aside, keys, (size_t)head * sizeof *keys);
    memcpy(aside + head, end, BLOCK * sizeof *keys);
    while (first < end) {
        const bool takes_first = first - low < BLOCK;
        const int32_t *src = takes_first ? first : end - BLOCK;
        first += takes_first * BLOCK;
        end -= !takes_first * BLOCK;
        words_t block[VECTORS];
#pragma GCC unroll 8
        for (int i = 0; i < VECTORS; i++) {
            memcpy(&block[i], src + i * NETWORK_WORDS, sizeof *block);
            __builtin_prefetch(src + i * NETWORK_WORDS + (takes_first ? 4 : -4) * BLOCK);
        }
#pragma GCC unroll 8
        for (int i = 0; i < VECTORS; i++, length -= NETWORK_WORDS)
            split_vector(is_wide, &low, length, block[i], pivot);
    }
    return low - keys + split_keys(is_wide, low, aside, length, pivot);
}

#define DEFINE_STEPS(name, is_wide)                                                                \
    static void sort_few_##name(void *dst, const void *src, int64_t count) {                       \
        sort_few(is_wide, dst, src, count << (is_wide));                                           \
    }                                                                                              \
    static int64_t split_##name(void *dst, const void *src, int64_t count, int64_t pivot) {        \
        const int64_t length = count << (is_wide);                                                 \
        return (dst == src ? split_in_place(is_wide, dst, length, pivot)                           \
                           : split_keys(is_wide, dst, src, length, pivot)) >>                      \
               (is_wide);                                                                          \
    }
DEFINE_STEPS(i32, false)
DEFINE_STEPS(i64, true)

_Static_assert(NETWORK_DEPTH *NETWORK_BYTES <= QUICKSORT_FEW_BYTES, "a sample has room");
const quicksorters_t AT_LEVEL(quicksorters) = {
    {NETWORK_DEPTH * NETWORK_BYTES / sizeof(int32_t), 32, sort_few_i32, split_i32},
    /* AVX2 has no minimum of these. */
    {NETWORK_DEPTH * NETWORK_BYTES / sizeof(int64_t), NETWORK_BYTES == 32 ? 512 : 32, sort_few_i64,
     split_i64},
};
#else
const quicksorters_t AT_LEVEL(quicksorters) = {0};
#endif
