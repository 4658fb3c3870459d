#version 450
// Scatters in any order, by stores or atomics. A thread joins its elements for as long as they go
// to one place, which spares a busy place most of its atomics.
// MODULE(scatter, "")
// MODULE(scatter_float, "-DFLOAT_ATOMICS")
#extension GL_GOOGLE_include_directive : require
#ifdef FLOAT_ATOMICS
#extension GL_EXT_shader_atomic_float : require
#endif
#include "prelude.glsl"

#include "indexing.glsl"

// OPERATION, numbered as in devbuf_scatter_op_t from DEVBUF_SCATTER_SET.
const uint ADD = 1, MIN = 2, MAX = 3, ADD_ANY_ORDER = 4, SET_ANY = 5;
const bool ADDS = OPERATION == ADD || OPERATION == ADD_ANY_ORDER;

layout(buffer_reference, buffer_reference_align = 4) buffer Signed { int value; };
layout(buffer_reference, buffer_reference_align = 4) buffer Real { float value; };

uvec4 combine(uvec4 a, uvec4 b) {
#ifdef FLOAT_ATOMICS
    return uvec4(floatBitsToUint(uintBitsToFloat(a.x) + uintBitsToFloat(b.x)), 0, 0, 0);
#else
    if (ADDS)
        return uvec4(add_64(a.xy, b.xy), 0, 0);
    const bool is_below = IS_SIGNED(TYPE_0) ? int(a.x) < int(b.x) : a.x < b.x;
    return OPERATION != SET_ANY && is_below == (OPERATION == MIN) ? a : b;
#endif
}

void deliver(uvec2 address, uvec4 value) {
#ifdef FLOAT_ATOMICS
    atomicAdd(Real(address).value, uintBitsToFloat(value.x));
#else
    if (OPERATION == SET_ANY)
        store(address, SIZE_0, value);
    else if (ADDS && SIZE_0 == 8)
        atomic_add_64(address, value.xy);
    else if (ADDS)
        atomicAdd(Bytes4(address).bits, value.x);
    else if (IS_SIGNED(TYPE_0))
        OPERATION == MIN ? atomicMin(Signed(address).value, int(value.x)) : atomicMax(Signed(address).value, int(value.x));
    else
        OPERATION == MIN ? atomicMin(Bytes4(address).bits, value.x) : atomicMax(Bytes4(address).bits, value.x);
#endif
}

void main() {
    const uint count = parameter(WORD_ITEMS);
    uvec2 addresses[UNROLL + 1];
    uvec4 values[UNROLL + 1];
    ivec4 offsets[UNROLL];
    [[unroll]] for (uint i = 0; i < UNROLL; i++) {
        offsets[i] = outer_offsets(min(item_number(i), count - 1), 0);
        addresses[i] = load(advance(operand_address(2), offsets[i].z, SIZE_2), SIZE_2).xy;
        values[i] = load(advance(operand_address(0), offsets[i].x, SIZE_0), SIZE_0);
    }
    [[unroll]] for (uint i = 0; i < UNROLL; i++) {
        uvec2 index;
        const bool is_picked = resolve(addresses[i], index) && item_number(i) < count;
        addresses[i] = is_picked ? indexed_address(index, offsets[i].y) : uvec2(0);
    }
    addresses[UNROLL] = uvec2(0);
    [[unroll]] for (uint i = 0; i < UNROLL; i++) {
        if (!is_present(addresses[i]))
            continue;
        if (addresses[i] == addresses[i + 1])
            values[i + 1] = combine(values[i], values[i + 1]);
        else
            deliver(addresses[i], values[i]);
    }
}
