#version 450
// Each thread turns UNROLL blocks into LANES elements of TYPE_0 each. OPERATION is a draw_kind_t.
// MODULE(random, "")
// MODULE(random_f64, "-DFLOAT64")
#extension GL_GOOGLE_include_directive : require
#include "prelude.glsl"

#include "arrays.glsl"
#include "functions_f32.glsl"

#define square_root sqrt
#define highest_bit findMSB
#define multiply_low(a, b) wide_product(a, b).x // one instruction then gives both halves
#include "draws.h"

const uint DRAW_BITS = 0, DRAW_INTEGERS = 1, DRAW_FLOATS = 2, DRAW_NORMAL = 3;
const bool IS_LONG = SIZE_0 == 8;
const int DIGITS = int(8 * SIZE_0 - EXPONENT_BITS(TYPE_0));

uvec2 result = take_pair(), len = take_pair(), seed = take_pair(), counter = take_pair();
uvec2 base = take_pair(), span = take_pair(), rejected = take_pair();
int exponent = int(take_word());
uvec2 mean = take_pair(), deviation = take_pair();

uvec4 block_at(uvec2 number, uint attempt) {
    const words_t words = philox(words_t(number.x, number.y, attempt, 0), seed.x, seed.y);
    return uvec4(words.a, words.b, words.c, words.d);
}

uvec2 word_of(uvec4 block, const uint lane) {
    return get_lane(block, IS_LONG ? 8 : 4, lane).xy;
}

// The halves of the product of a word and the span.
uvec2 low_half(uvec2 word) {
    return IS_LONG ? multiply_64(word, span) : wide(word.x * span.x);
}

uvec2 high_half(uvec2 word) {
    if (!IS_LONG)
        return wide(multiply_high(word.x, span.x));
    const uvec2 first = add_64(wide_product(word.y, span.x), wide(multiply_high(word.x, span.x)));
    const uvec2 second = add_64(wide_product(word.x, span.y), wide(first.x));
    return add_64(add_64(wide_product(word.y, span.y), wide(first.y)), wide(second.y));
}

uvec4 draw_integers(uvec2 number) {
    uvec4 vector = uvec4(0);
    uint open = (1u << LANES) - 1;
    [[dont_unroll]] for (uint attempt = 0; open != 0; attempt++) {
        const uvec4 block = block_at(number, attempt);
        [[unroll]] for (uint lane = 0; lane < LANES; lane++) {
            const uvec2 word = word_of(block, lane);
            if ((open >> lane & 1) != 0 && !is_above(rejected, low_half(word))) {
                set_lane(vector, SIZE_0, lane, uvec4(add_64(base, span == uvec2(0) ? word : high_half(word)), 0, 0));
                open ^= 1u << lane;
            }
        }
    }
    return vector;
}

// As scaled_down, to an f64.
uvec2 long_scaled_down(uvec2 whole) {
    const uint sign = whole.y & SIGN;
    const int excess = findMSB((sign != 0 ? negate(whole) : whole).y) + 33 - DIGITS;
    whole.x &= ~0u << max(excess, 0);
    const uvec2 size = sign != 0 ? negate(whole) : whole, bits = magnitude_to_f64(size);
    if (int(bits.y >> 20) > max(-exponent, 0))
        return uvec2(bits.x, bits.y + uint(exponent << 20) | sign);
    return shift_left(size, uint(exponent + 1074) & 63) | uvec2(0, sign);
}

#ifdef FLOAT64
// GLSL has no logarithm or sine of a double.
double log_f64(double x) {
    int power;
    double digits = frexp(x, power);
    if (digits < 0.7071067811865476lf) {
        digits *= 2;
        power--;
    }
    const double ratio = (digits - 1) / (digits + 1);
    double series = 0;
    [[unroll]] for (int term = 23; term > 0; term -= 2)
        series = series * (ratio * ratio) + 2.0lf / term;
    return power * 0.6931471805599453lf + ratio * series;
}

double to_double(uvec2 whole) {
    return double(int(whole.y)) * 4294967296.0lf + double(whole.x);
}

uvec4 draw_normal(uvec4 block) {
    const double radius = sqrt(max(-2 * log_f64((to_double(shift_right(block.xy, 12)) + 0.5lf) / 4503599627370496.0lf), 0));
    const uint quarters = block.w + (1u << 29) >> 30;
    const double rest = to_double(uvec2(block.z, block.w - (quarters << 30))) * 3.4061215800865545e-19lf;
    dvec2 point = dvec2(1);
    [[unroll]] for (int term = 18; term > 0; term -= 2)
        point = 1 - point * (rest * rest) * dvec2(1.0lf / (term * (term - 1)), 1.0lf / (term * (term + 1)));
    point.y *= rest;
    point = (quarters & 1) != 0 ? dvec2(-point.y, point.x) : point;
    point = packDouble2x32(mean) + packDouble2x32(deviation) * (((quarters & 2) != 0 ? -radius : radius) * point);
    return uvec4(unpackDouble2x32(point.x), unpackDouble2x32(point.y));
}
#else
uvec4 draw_normal(uvec4 block) {
    const vec4 normal = vec4(normal_radius(block.x) * vec2(sine_of_turn(block.y, 1), sine_of_turn(block.y, 0)),
                             normal_radius(block.z) * vec2(sine_of_turn(block.w, 1), sine_of_turn(block.w, 0)));
    return bits_of(float_of(mean.x) + float_of(deviation.x) * normal);
}
#endif

uvec4 draw(uvec2 number) {
    if (OPERATION == DRAW_INTEGERS)
        return draw_integers(number);
    uvec4 words = block_at(number, 0), vector = uvec4(0);
    if (OPERATION == DRAW_NORMAL)
        words = draw_normal(words);
    if (OPERATION == DRAW_BITS || (OPERATION == DRAW_NORMAL && SIZE_0 >= 4))
        return words;
    [[unroll]] for (uint lane = 0; lane < LANES; lane++) {
        uvec2 bits = word_of(words, lane);
        if (OPERATION == DRAW_FLOATS) {
            bits = add_64(base, high_half(bits));
            bits = IS_LONG ? long_scaled_down(bits) : wide(scaled_down(bits.x, exponent, DIGITS));
        }
        if (SIZE_0 < 4)
            bits.x = narrow_number(bits.x, TYPE_0);
        set_lane(vector, SIZE_0, lane, uvec4(bits, 0, 0));
    }
    return vector;
}

void main() {
    const uvec2 first_block = wide_product(group_number(), THREADS * UNROLL);
    const uvec2 start = multiply_64(first_block, wide(LANES)), tile = at(result, start, SIZE_0);
    const uint count = count_from(start, THREADS * UNROLL * LANES, len);
    [[dont_unroll]] for (uint block = gl_LocalInvocationID.x; block * LANES < count; block += THREADS) {
        const uvec4 vector = draw(add_64(add_64(counter, first_block), wide(block)));
        store_lanes_below(tile, block * LANES, count, SIZE_0, MODE_0 == MODE_ALIGNED, vector);
    }
}
