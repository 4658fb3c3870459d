// Loads and stores by device address. Data moves as integers, which no device flushes or quiets.

#include "words.glsl"

layout(buffer_reference, buffer_reference_align = 1) buffer Bytes1 { uint8_t bits; };
layout(buffer_reference, buffer_reference_align = 2) buffer Bytes2 { uint16_t bits; };
layout(buffer_reference, buffer_reference_align = 4) buffer Bytes4 { uint bits; };
layout(buffer_reference, buffer_reference_align = 8) buffer Bytes8 { uvec2 bits; };
layout(buffer_reference, buffer_reference_align = 16) buffer Bytes16 { uvec4 bits; };

// The address `count` elements of `size` bytes further on, or back.
uvec2 advance(uvec2 address, int count, const uint size) {
    return add_64(address, signed_product(count, int(size)));
}

// `bytes` is a power of two up to 16, and the address a multiple of it.
uvec4 load(uvec2 address, const uint bytes) {
    if (bytes == 1)
        return uvec4(uint(Bytes1(address).bits), 0, 0, 0);
    if (bytes == 2)
        return uvec4(uint(Bytes2(address).bits), 0, 0, 0);
    if (bytes == 4)
        return uvec4(Bytes4(address).bits, 0, 0, 0);
    if (bytes == 8)
        return uvec4(Bytes8(address).bits, 0, 0);
    return Bytes16(address).bits;
}

void store(uvec2 address, const uint bytes, uvec4 bits) {
    if (bytes == 1)
        Bytes1(address).bits = uint8_t(bits.x);
    else if (bytes == 2)
        Bytes2(address).bits = uint16_t(bits.x);
    else if (bytes == 4)
        Bytes4(address).bits = bits.x;
    else if (bytes == 8)
        Bytes8(address).bits = bits.xy;
    else
        Bytes16(address).bits = bits;
}

// The `unit` bytes from `excess` on, of two vectors of that many. Both are multiples of `size`.
uvec4 join_shifted(uvec4 low, uvec4 high, uint excess, const uint unit, const uint size) {
    if (unit == 4)
        low.y = high.x;
    if (unit == 8)
        low.zw = high.xy;
    if ((excess & 8) != 0) {
        low = uvec4(low.zw, high.xy);
        high.xy = high.zw;
    }
    if (size < 8 && (excess & 4) != 0) {
        low = uvec4(low.yzw, high.x);
        high.x = high.y;
    }
    if (size >= 4)
        return low;
    const uint bits = (excess & 3) * 8;
    return uvec4(funnel_shift(low.xy, bits), funnel_shift(low.yz, bits), funnel_shift(low.zw, bits),
                 funnel_shift(uvec2(low.w, high.x), bits));
}

// Loads from an address that is only a multiple of `size`, by joining the two aligned vectors around
// it. They may pass the buffer's ends, for which the pool leaves a margin around its memory.
uvec4 load_shifted(uvec2 address, const uint bytes, const uint size) {
    const uint unit = max(bytes, 4), excess = address.x & (unit - 1);
    const uvec2 below = uvec2(address.x - excess, address.y);
    return join_shifted(load(below, unit), load(advance(below, 1, unit), unit), excess, unit, size);
}
