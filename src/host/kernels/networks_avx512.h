/* What networks.h needs of AVX-512. Only that file includes this one. */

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
        *higher_words = 2 * (int64_t)__builtin_popcount(is_above);
        const wide_words_t shifts = {0, 4, 8, 12, 16, 20, 24, 28};
        const wide_words_t numbers = (wide_words_t)repeat_key(false, splits[is_above]) >> shifts;
        return (words_t)_mm512_permutexvar_epi64((__m512i)numbers, x);
    }
    const __mmask16 is_above = _mm512_cmpgt_epi32_mask(x, (__m512i)pivot);
    const words_t higher = (words_t)_mm512_maskz_compress_epi32(is_above, x);
    *higher_words = __builtin_popcount(is_above);
    return (words_t)_mm512_mask_compress_epi32((__m512i)pick(higher, word_numbers ^ 15),
                                               _knot_mask16(is_above), x);
}
