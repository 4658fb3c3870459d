/* Philox4x32-10, and the floats that its 32-bit words give. Both C and GLSL, after functions/.
 * The includer also defines multiply_low, highest_bit (as findMSB of an int) and square_root. */
#ifndef DEVBUF_SHADERS_DRAWS_H
#define DEVBUF_SHADERS_DRAWS_H

STRUCT(words_t) {
    uint a, b, c, d;
};

FUNCTION words_t philox(words_t block, uint key_low, uint key_high) {
    UNROLLED
    for (uint turn = 0U; turn < 10U; turn++) {
        const words_t next = {
            multiply_high(0xCD9E8D57U, block.c) ^ block.b ^ (key_low + turn * 0x9E3779B9U),
            multiply_low(0xCD9E8D57U, block.c),
            multiply_high(0xD2511F53U, block.a) ^ block.d ^ (key_high + turn * 0xBB67AE85U),
            multiply_low(0xD2511F53U, block.a)};
        block = next;
    }
    return block;
}

/* The bits of the f32 whole * 2^exponent, rounded down to `digits`. `whole` is signed and at most
 * 2^30 in magnitude, and 2^exponent is an f32. Every step is exact, so every device agrees. */
FUNCTION uint scaled_down(uint whole, int exponent, int digits) {
    const int excess = highest_bit(CONVERT(int, whole)) + 1 - digits;
    const uint kept = whole & ~0U << (excess > 0 ? excess : 0);
    const uint bits = bits_of(CONVERT(float, CONVERT(int, kept)));
    if (exponent > -127)
        return bits_of(float_of(bits) * float_of(CONVERT(uint, exponent + 127) << 23));
    /* A device might flush the product. */
    const uint size = CONVERT(uint, CONVERT(int, float_of(magnitude_bits(float_of(bits)))));
    const bool is_normal = CONVERT(int, bits >> 23 & 0xFFU) > -exponent;
    return choose_bits(is_normal, bits + (CONVERT(uint, exponent) << 23),
                       (whole & SIGN_BIT) | size << (exponent + 149));
}

/* Box and Muller's transform: a radius, and the cosine and sine of a turn, give two normal numbers.
 */
FUNCTION float normal_radius(uint word) {
    const float share =
        multiply_add(CONVERT(float, CONVERT(int, word >> 1)), 4.65661287e-10F, 2.32830644e-10F);
    /* It is 2^exponent * (1 + excess), with the last factor between the roots of 1/2 and 2. */
    const uint root_half = 0x3F3504F3U, offset = bits_of(share) - root_half;
    PRECISE float excess = float_of((offset & 0x7FFFFFU) + root_half) - 1.0F;
    /* A minimax fit of -2 log(1 + excess) / excess, within 2^-24 of it. */
    float series = THREE_TERMS(excess, -0.174009025F, 0.285352081F, -0.298296243F, 0.331551462F);
    series = THREE_TERMS(excess, series, -0.399261177F, 0.500026762F, -0.66667819F);
    series = multiply_add(excess, multiply_add(excess, series, 1.0F), -2.0F);
    const float exponent = CONVERT(float, CONVERT(int, offset) >> 23);
    return square_root(multiply_add(exponent, -1.38629436F, excess * series));
}

/* Of word / 2^32 turns and some quarters more. */
FUNCTION float sine_of_turn(uint word, uint more) {
    const uint quarters = (word + (1U << 29)) >> 30;
    const float rest = CONVERT(float, CONVERT(int, word - (quarters << 30))) * 1.46291808e-9F;
    return sine_after(small_angle(quarters, pair(rest, -0.0F)), more);
}

#endif
