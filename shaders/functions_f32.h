/* exp, log, pow, tanh, sigmoid, sin, cos and tan of f32, within 4 ULP over the whole range. Both C
 * and GLSL.
 *
 * Nothing branches, so that the host's loops vectorise. Nothing relies on a fused multiply-add, on
 * division being better than Vulkan's 2.5 ULP, or on a device keeping subnormals and NaNs.
 *
 * The includer defines FUNCTION, which starts a definition; PRECISE, for a value that must be
 * computed as written; STRUCT(name); CONVERT(type, value); uint; and the functions bits_of,
 * float_of, choose, choose_bits, at_most, at_least, round_down, multiply_add and multiply_high. */
#ifndef DEVBUF_SHADERS_FUNCTIONS_F32_H
#define DEVBUF_SHADERS_FUNCTIONS_F32_H

#define SIGN_BIT 0x80000000U
#define INFINITY_BITS 0x7F800000U
#define NAN_BITS 0x7FC00000U
#define ONE_BITS 0x3F800000U
#define LOWEST_NORMAL_BITS 0x00800000U

#define LOG2_E 1.44269504F
/* ln 2 in two parts. The first is so short that its product with any exponent is exact. */
#define LN2_HIGH 0.693145751953125F
#define LN2_LOW 1.42860682e-6F

FUNCTION uint magnitude_bits(float x) {
    return bits_of(x) & ~SIGN_BIT;
}

FUNCTION float flip_sign(float x, uint by_top_bit) {
    return float_of(bits_of(x) ^ (by_top_bit & SIGN_BIT));
}

FUNCTION float keep_nan(float x, float result) {
    return choose(magnitude_bits(x) > INFINITY_BITS, float_of(NAN_BITS), result);
}

/* ---- Pairs: a number as the sum of two floats, for about twice the digits ---- */

STRUCT(pair_t) {
    float high, low;
};

FUNCTION pair_t pair(float high, float low) {
    pair_t result = {high, low};
    return result;
}

/* `a` is zero or the larger. */
FUNCTION pair_t pair_add(pair_t a, pair_t b) {
    PRECISE float high = a.high + b.high;
    PRECISE float low = a.high - high + b.high + (a.low + b.low);
    return pair(high, low);
}

/* Into halves of 12 digits, whose products are exact. */
FUNCTION pair_t split(float x) {
    const float high = float_of(bits_of(x) & 0xFFFFF000U);
    PRECISE float low = x - high;
    return pair(high, low);
}

FUNCTION pair_t exact_product(float a, float b) {
    const pair_t x = split(a), y = split(b);
    PRECISE float high = a * b;
    PRECISE float low = x.high * y.high - high + x.high * y.low + x.low * y.high + x.low * y.low;
    return pair(high, low);
}

FUNCTION pair_t pair_multiply(pair_t a, pair_t b) {
    const pair_t product = exact_product(a.high, b.high);
    return pair(product.high,
                multiply_add(a.high, b.low, multiply_add(a.low, b.high, product.low)));
}

FUNCTION pair_t pair_divide(pair_t a, pair_t b) {
    PRECISE float inverse = 1.0F / b.high;
    PRECISE float high = a.high * inverse;
    const pair_t back = exact_product(high, b.high);
    PRECISE float low = (a.high - back.high - back.low + a.low - high * b.low) * inverse;
    return pair(high, low);
}

FUNCTION float pair_round(pair_t a) {
    PRECISE float sum = a.high + a.low;
    return sum;
}

/* ---- The exponential ---- */

/* The bits of exp(x + extra), with an exponent that may have left its field. */
FUNCTION uint exp_bits(float x, float extra) {
    /* Adding 1.5 * 2^23 rounds to an integer k, and leaves it in the low bits. */
    PRECISE float shifted = x * LOG2_E + 12582912.0F;
    PRECISE float k = shifted - 12582912.0F;
    PRECISE float high = x - k * LN2_HIGH;
    const float low = multiply_add(k, -LN2_LOW, extra);
    PRECISE float r = high + low;
    /* Taylor's series, for |r| up to half of ln 2. */
    float series = multiply_add(r, 1.0F / 5040.0F, 1.0F / 720.0F);
    series = multiply_add(r, series, 1.0F / 120.0F);
    series = multiply_add(r, series, 1.0F / 24.0F);
    series = multiply_add(r, series, 1.0F / 6.0F);
    series = multiply_add(r, series, 0.5F);
    const float tail = multiply_add(r * r, series, low);
    PRECISE float power = 1.0F + (high + tail);
    return bits_of(power) + (bits_of(shifted) << 23);
}

/* Beyond these the exponential is 0 or infinite. */
#define EXP_LOWEST (-104.5F)
#define EXP_HIGHEST 89.0F

/* A subnormal result is made from integers: a device would flush it, and a CPU be slow about it. */
FUNCTION float exp_of_sum(float x, float extra) {
    const uint bits = exp_bits(at_most(at_least(x, EXP_LOWEST), EXP_HIGHEST), extra);
    const bool is_subnormal = CONVERT(int, bits) < CONVERT(int, LOWEST_NORMAL_BITS);
    const uint subnormal = bits_of(float_of(bits + (126U << 23)) + 1.0F) - ONE_BITS;
    return float_of(
        choose_bits(is_subnormal, subnormal, bits < INFINITY_BITS ? bits : INFINITY_BITS));
}

FUNCTION float exp_f32(float x) {
    return keep_nan(x, exp_of_sum(x, -0.0F));
}

/* Near 0, where the exponentials would cancel, this takes five terms of the continued fraction
 * x / (1 + x^2 / (3 + x^2 / (5 + ...))). Both forms share one division. Past 10 the result is 1. */
FUNCTION float tanh_f32(float x) {
    const float a = at_most(float_of(magnitude_bits(x)), 10.0F), square = a * a;
    const bool is_small = a < 0.75F;
    const float above = choose(is_small, a * square * multiply_add(square, 14.0F, 315.0F), 2.0F);
    const float below =
        choose(is_small, multiply_add(square, multiply_add(square, 15.0F, 420.0F), 945.0F),
               float_of(exp_bits(a + a, -0.0F)) + 1.0F);
    return keep_nan(x, flip_sign(choose(is_small, a, 1.0F) - above / below, bits_of(x)));
}

FUNCTION float sigmoid_f32(float x) {
    const float power = exp_of_sum(float_of(bits_of(x) | SIGN_BIT), -0.0F);
    const pair_t one = pair(1.0F, 0.0F);
    const float upper = pair_round(pair_divide(one, pair_add(one, pair(power, 0.0F))));
    return keep_nan(x, choose(x < 0.0F, power, 1.0F) * upper);
}

/* ---- The logarithm ---- */

/* |x| is 2^exponent * (1 + excess), where the last factor lies between the roots of 1/2 and 2. */
STRUCT(factors_t) {
    float exponent, excess;
};

FUNCTION factors_t factorise(float x) {
    const uint root_half = 0x3F3504F3U, bits = magnitude_bits(x);
    /* A subnormal is its bits, as an integer, times 2^-149. */
    const uint scaled_up = bits_of(CONVERT(float, CONVERT(int, bits))) - (149U << 23);
    const uint offset = choose_bits(bits < LOWEST_NORMAL_BITS, scaled_up, bits) - root_half;
    PRECISE float excess = float_of((offset & 0x7FFFFFU) + root_half) - 1.0F;
    factors_t result = {CONVERT(float, CONVERT(int, offset) >> 23), excess};
    return result;
}

/* With s = f / (2 + f), log(1 + f) is 2s + 2s^3/3 + 2s^5/5 + ... This is the rest after those first
 * two terms, over s^5. */
FUNCTION float log_series(float square) {
    float series = multiply_add(square, 2.0F / 13.0F, 2.0F / 11.0F);
    series = multiply_add(square, series, 2.0F / 9.0F);
    series = multiply_add(square, series, 2.0F / 7.0F);
    return multiply_add(square, series, 2.0F / 5.0F);
}

FUNCTION float log_f32(float x) {
    const factors_t factors = factorise(x);
    const float f = factors.excess, s = f / (2.0F + f), square = s * s;
    /* 2s is f - sf, which keeps the error of the division out of the leading term. */
    const float rest = s * (square * multiply_add(square, log_series(square), 2.0F / 3.0F) - f);
    const float tail = multiply_add(factors.exponent, LN2_LOW, rest);
    PRECISE float number = factors.exponent * LN2_HIGH + (f + tail);
    const uint bits = bits_of(x);
    const uint special = choose_bits(bits == INFINITY_BITS, INFINITY_BITS, NAN_BITS);
    const uint result = choose_bits(bits < INFINITY_BITS, bits_of(number), special);
    return float_of(choose_bits(magnitude_bits(x) == 0U, SIGN_BIT | INFINITY_BITS, result));
}

/* log |x| to about 34 bits, since a power multiplies its error by up to a hundred. */
FUNCTION pair_t long_log(float x) {
    const factors_t factors = factorise(x);
    const pair_t f = pair(factors.excess, 0.0F);
    const pair_t s = pair_divide(f, pair_add(pair(2.0F, 0.0F), f));
    const pair_t square = pair_multiply(s, s);
    const pair_t two_thirds = pair(0.666666686534881592F, -1.98682149e-8F);
    const pair_t series = pair_add(two_thirds, pair(square.high * log_series(square.high), 0.0F));
    const pair_t ratio = pair_add(pair(2.0F, 0.0F), pair_multiply(square, series));
    return pair_add(pair(factors.exponent * LN2_HIGH, factors.exponent * LN2_LOW),
                    pair_multiply(s, ratio));
}

FUNCTION float pow_f32(float x, float y) {
    /* From 2^32 on, all exponents act as infinity does: they are even, and they saturate. */
    const float bounded = at_most(at_least(y, -4294967296.0F), 4294967296.0F);
    const pair_t product = pair_multiply(long_log(x), pair(bounded, 0.0F));
    const bool is_in_range = magnitude_bits(product.high) < bits_of(-EXP_LOWEST);
    uint result = bits_of(exp_of_sum(product.high, choose(is_in_range, product.low, 0.0F)));

    const uint base = magnitude_bits(x);
    const bool is_extreme = base - 1U >= INFINITY_BITS - 1U; /* 0, infinity or NaN */
    const bool grows = (base == 0U) == (bits_of(y) >= SIGN_BIT);
    result = choose_bits(is_extreme, choose_bits(grows, INFINITY_BITS, 0U), result);

    const bool is_whole = round_down(bounded) == bounded;
    const bool is_odd = 2.0F * round_down(0.5F * bounded) != bounded;
    const uint of_negative = choose_bits(is_whole, result | choose_bits(is_odd, SIGN_BIT, 0U),
                                         choose_bits(is_extreme, result, NAN_BITS));
    result = choose_bits(bits_of(x) >= SIGN_BIT, of_negative, result);
    const float power = keep_nan(x, keep_nan(y, float_of(result)));
    return choose(bits_of(x) == ONE_BITS, 1.0F, choose(magnitude_bits(y) == 0U, 1.0F, power));
}

/* ---- Angles ---- */

/* |x| as a number of quarter turns, and the sine and cosine of what is left. */
STRUCT(angle_t) {
    uint quarters;
    pair_t sine, cosine;
};

/* 2 / pi, in words of 32 bits after the point. */
#define TURNS_1 0xA2F9836EU
#define TURNS_2 0x4E441529U
#define TURNS_3 0xFC2757D1U
#define TURNS_4 0xF534DDC0U
#define TURNS_5 0xDB629599U
#define TURNS_6 0x3C439041U
#define TURNS_7 0xFE5163ABU

/* A table would have to be in memory, which is slow for both vector units and devices. */
FUNCTION uint pick(uint index, uint a, uint b, uint c, uint d, uint e) {
    return choose_bits(index < 2U, choose_bits(index == 0U, a, b),
                       choose_bits(index == 2U, c, choose_bits(index == 3U, d, e)));
}

FUNCTION uint join_words(uint high, uint low, uint shift) {
    return high << shift | low >> 1 >> (31U - shift);
}

/* `r` is at most an eighth of a turn, where these parts of Taylor's series suffice. */
FUNCTION angle_t small_angle(uint quarters, pair_t r) {
    const float square = r.high * r.high;
    float odd = multiply_add(square, 1.0F / 362880.0F, -1.0F / 5040.0F);
    odd = multiply_add(square, odd, 1.0F / 120.0F);
    odd = multiply_add(square, odd, -1.0F / 6.0F);
    float even = multiply_add(square, -1.0F / 3628800.0F, 1.0F / 40320.0F);
    even = multiply_add(square, even, -1.0F / 720.0F);
    even = multiply_add(square, even, 1.0F / 24.0F);
    even = multiply_add(square, even, -0.5F);
    const float sine_rest = multiply_add(square, r.high * odd + r.low * even, r.low);
    const float cosine_rest = multiply_add(square, even, -r.high * r.low);
    angle_t result = {quarters, pair_add(pair(r.high, 0.0F), pair(sine_rest, 0.0F)),
                      pair_add(pair(1.0F, 0.0F), pair(cosine_rest, 0.0F))};
    return result;
}

/* Multiplies by 2 / pi in integers. Only 96 of its bits matter for any one exponent: those before
 * add whole turns, and those after too little, even for the float nearest to a quarter turn. */
FUNCTION angle_t reduce_angle(float x) {
    const uint bits = magnitude_bits(x), digits = (bits & 0x7FFFFFU) | LOWEST_NORMAL_BITS;
    const uint start = (bits >> 23) - 120U, word = start >> 5, shift = start & 31U;
    const uint first = pick(word, 0U, TURNS_1, TURNS_2, TURNS_3, TURNS_4);
    const uint second = pick(word, TURNS_1, TURNS_2, TURNS_3, TURNS_4, TURNS_5);
    const uint third = pick(word, TURNS_2, TURNS_3, TURNS_4, TURNS_5, TURNS_6);
    const uint fourth = pick(word, TURNS_3, TURNS_4, TURNS_5, TURNS_6, TURNS_7);
    const uint middle = join_words(second, third, shift);

    /* Quarter turns, modulo 4, with 62 bits after the point. */
    const uint carried = multiply_high(digits, join_words(third, fourth, shift));
    const uint low = digits * middle + carried;
    const uint high = digits * join_words(first, second, shift) + multiply_high(digits, middle) +
                      choose_bits(low < carried, 1U, 0U);

    /* The distance to the nearest one, in units of 2^-25 and 2^-56. */
    const uint backwards = 0U - (high >> 29 & 1U);
    const uint upper = ((high ^ backwards) & 0x1FFFFFFFU) >> 5;
    const uint lower = join_words(high ^ backwards, low ^ backwards, 26U) & ~SIGN_BIT;
    const pair_t distance =
        pair_add(pair(CONVERT(float, CONVERT(int, upper)) * 2.98023223876953125e-8F, 0.0F),
                 pair(CONVERT(float, CONVERT(int, lower)) * 1.38777878078144568e-17F, 0.0F));
    const pair_t r = pair_multiply(distance, pair(1.57079637050628662F, -4.37113901e-8F));

    const bool is_small = bits < bits_of(0.75F);
    return small_angle(choose_bits(is_small, 0U, (high >> 30) - backwards),
                       pair(choose(is_small, float_of(bits), flip_sign(r.high, backwards)),
                            choose(is_small, 0.0F, flip_sign(r.low, backwards))));
}

FUNCTION float sine_after(angle_t angle, uint quarters) {
    const uint total = angle.quarters + quarters;
    return flip_sign(choose((total & 1U) == 0U, angle.sine.high, angle.cosine.high), total << 30);
}

FUNCTION float if_finite(float x, float result) {
    return choose(magnitude_bits(x) < INFINITY_BITS, result, float_of(NAN_BITS));
}

/* For sine and tangent. Below 2^-12 they round to x, and their steps could underflow. */
FUNCTION float odd_function(float x, float of_magnitude) {
    const bool is_tiny = magnitude_bits(x) < (115U << 23);
    return if_finite(x, choose(is_tiny, x, flip_sign(of_magnitude, bits_of(x))));
}

FUNCTION float sin_f32(float x) {
    return odd_function(x, sine_after(reduce_angle(x), 0U));
}

FUNCTION float cos_f32(float x) {
    return if_finite(x, sine_after(reduce_angle(x), 1U));
}

FUNCTION pair_t choose_pair(bool condition, pair_t a, pair_t b) {
    return pair(choose(condition, a.high, b.high), choose(condition, a.low, b.low));
}

FUNCTION float tan_f32(float x) {
    const angle_t angle = reduce_angle(x);
    const bool is_even = (angle.quarters & 1U) == 0U;
    const pair_t ratio = pair_divide(choose_pair(is_even, angle.sine, angle.cosine),
                                     choose_pair(is_even, angle.cosine, angle.sine));
    return odd_function(x, flip_sign(pair_round(ratio), angle.quarters << 31));
}

#endif
