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

/* Gives the length of the keys that are not above the pivot. Each vector is stored at both ends of
 * the room that is left. That is whole vectors, so the two overlap only where they are one. */
TEMPLATE int64_t split_keys(bool is_wide, int32_t *dst, const int32_t *src, int64_t length,
                            int64_t pivot) {
    const int64_t words = 1 + is_wide;
    int32_t *low = dst;
    for (; length % NETWORK_WORDS != 0; length -= words, src += words) {
        memcpy(low, src, (size_t)words * sizeof *src);
        memcpy(low + length - words, src, (size_t)words * sizeof *src);
        low += (load_key(is_wide, src) <= pivot) * words;
    }
    for (int64_t higher; length > 0; length -= NETWORK_WORDS, src += NETWORK_WORDS) {
        words_t keys;
        memcpy(&keys, src, sizeof keys);
        keys = split(is_wide, keys, repeat_key(is_wide, pivot), &higher);
        memcpy(low, &keys, sizeof keys);
        memcpy(low + length - NETWORK_WORDS, &keys, sizeof keys);
        low += NETWORK_WORDS - higher;
    }
    return low - dst;
}

#define DEFINE_STEPS(name, is_wide)                                                                \
    static void sort_few_##name(void *dst, const void *src, int64_t count) {                       \
        sort_few(is_wide, dst, src, count << (is_wide));                                           \
    }                                                                                              \
    static int64_t split_##name(void *dst, const void *src, int64_t count, int64_t pivot) {        \
        return split_keys(is_wide, dst, src, count << (is_wide), pivot) >> (is_wide);              \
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
