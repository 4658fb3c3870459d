// Element types, numbered as in devbuf_type_t. An element travels as its bits in the low end of a
// uvec4, the rest zero. Types are always specialisation constants, so tests on them cost nothing.

const uint U8 = 1, I8 = 2, U16 = 3, I16 = 4, F16 = 5, BF16 = 6, U32 = 7, I32 = 8, F32 = 9;
const uint U64 = 10, I64 = 11, F64 = 12, BOOL = 13, C64 = 14, C128 = 15;

// Macros, so that on a specialisation constant each is a specialisation constant again.
#define IS_AMONG(type, set) (((set) >> (type) & 1u) != 0u)
#define IS_SIGNED(type) IS_AMONG(type, 1u << I8 | 1u << I16 | 1u << I32 | 1u << I64)
#define IS_FLOAT(type) IS_AMONG(type, 1u << F16 | 1u << BF16 | 1u << F32 | 1u << F64)
#define IS_COMPLEX(type) ((type) >= C64)
#define SIZE_OF(type)                                                                              \
    ((type) <= I8 ? 1u : (type) <= BF16 ? 2u : (type) <= F32 ? 4u : (type) == BOOL ? 1u           \
                                                                  : (type) == C128 ? 16u : 8u)
// The type of a complex number's parts; any other type itself.
#define PART_OF(type) ((type) == C64 ? F32 : (type) == C128 ? F64 : (type))

// Element `lane` of a vector of `size`-byte elements.
uvec4 get_lane(uvec4 vector, uint size, uint lane) {
    if (size < 4)
        return uvec4(bitfieldExtract(vector[lane * size / 4], int(lane * size % 4 * 8), int(size * 8)), 0, 0, 0);
    if (size == 4)
        return uvec4(vector[lane], 0, 0, 0);
    return size == 8 ? uvec4(lane == 0 ? vector.xy : vector.zw, 0, 0) : vector;
}

// Takes the element's low `size` bytes, so what lies above them need not be zero.
void set_lane(inout uvec4 vector, uint size, uint lane, uvec4 element) {
    if (size < 4) {
        const uint word = lane * size / 4;
        vector[word] = bitfieldInsert(vector[word], element.x, int(lane * size % 4 * 8), int(size * 8));
    } else if (size == 4) {
        vector[lane] = element.x;
    } else if (size == 8) {
        vector = lane == 0 ? uvec4(element.xy, vector.zw) : uvec4(vector.xy, element.xy);
    } else {
        vector = element;
    }
}
