/* What networks.h needs of AVX2. Only that file includes this one. */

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

TEMPLATE words_t split(bool is_wide, words_t keys, words_t pivot, int64_t *higher_words) {
    const words_t is_above =
        is_wide ? (words_t)((wide_words_t)keys > (wide_words_t)pivot) : keys > pivot;
    const unsigned set = (unsigned)_mm256_movemask_ps((__m256)is_above);
    *higher_words = __builtin_popcount(set);
    return pick(keys, repeat_key(false, splits[set]) >> 4 * word_numbers);
}
