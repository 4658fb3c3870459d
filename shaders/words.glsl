// Unsigned 64-bit integers as uvec2, low word first, for positions, addresses and totals. So no
// shader needs shaderInt64. Where a device has it, it is used: NVIDIA's driver makes one instruction
// of an address's product and sum, but six if it is shown their carries.

uvec2 add_64(uvec2 a, uvec2 b) {
    if (HAS_INT64)
        return unpackUint2x32(packUint2x32(a) + packUint2x32(b));
    uint carry;
    const uint low = uaddCarry(a.x, b.x, carry);
    return uvec2(low, a.y + b.y + carry);
}

// For those who need the halves apart, for which this is the quicker on any device.
uvec2 wide_product(uint a, uint b) {
    uvec2 product;
    umulExtended(a, b, product.y, product.x);
    return product;
}

// These two are for adding to an address.
uvec2 unsigned_product(uint a, uint b) {
    if (HAS_INT64)
        return unpackUint2x32(uint64_t(a) * b);
    return wide_product(a, b);
}

uvec2 signed_product(int a, int b) {
    if (HAS_INT64)
        return unpackUint2x32(uint64_t(int64_t(a) * b));
    ivec2 product;
    imulExtended(a, b, product.y, product.x);
    return product;
}

uvec2 multiply_64(uvec2 a, uvec2 b) {
    const uvec2 low = wide_product(a.x, b.x);
    return uvec2(low.x, low.y + a.x * b.y + a.y * b.x);
}

// The word that starts that many bits in, which are fewer than 32.
uint funnel_shift(uvec2 a, uint bits) {
    if (HAS_INT64)
        return uint(packUint2x32(a) >> bits);
    return a.x >> bits | a.y << 1 << 31 - bits; // a shift by 32 is undefined
}

bool is_above(uvec2 a, uvec2 b) {
    return a.y > b.y || (a.y == b.y && a.x > b.x);
}
