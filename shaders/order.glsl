// The keys of src/backend/order.h, for elements of TYPE_1.

const uint KEY_WORDS = SIZE_1 == 8 ? 2 : 1;
const uint WORD_MASK = SIZE_1 >= 4 ? ~0u : (1u << 8 * SIZE_1) - 1, TOP_BIT = WORD_MASK - (WORD_MASK >> 1);
// Of a float's highest word: the magnitude of infinity, or of the last number where there is none.
const uint HIGHEST = TOP_BIT - (HAS_INFINITY(TYPE_1) ? TOP_BIT >> EXPONENT_BITS(TYPE_1) : 2);

// `flip` has every bit set in descending order.
uvec2 order_key(uvec2 bits, uint flip) {
    const uint top = KEY_WORDS == 2 ? bits.y : bits.x;
    uvec2 key = bits;
    if (IS_SIGNED(TYPE_1) || IS_FLOAT(TYPE_1))
        key[KEY_WORDS - 1] ^= TOP_BIT;
    if (IS_FLOAT(TYPE_1)) {
        key = mix(key, negate(bits), bvec2((top & TOP_BIT) != 0));
        const uint magnitude = top & ~TOP_BIT | uint(KEY_WORDS == 2 && bits.x != 0);
        key |= magnitude > HIGHEST ? ~0u : 0;
    }
    if (TYPE_1 == BOOL)
        key.x = bits.x != 0 ? ~0u : 0;
    return (key ^ flip) & uvec2(WORD_MASK, KEY_WORDS == 2 ? ~0u : 0);
}

uvec2 key_at(uvec2 address, uint flip) {
    return order_key(load(address, SIZE_1).xy, flip);
}
