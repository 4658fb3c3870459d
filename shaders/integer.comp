#version 450
// Arithmetic and logic on integers and bool, each extended to a word.
// MODULE(integer, "")
// MODULE(integer_64, "-DINT64")
#extension GL_GOOGLE_include_directive : require
#ifdef INT64
#extension GL_EXT_shader_explicit_arithmetic_types_int64 : require
#endif
#include "arithmetic.glsl"

#ifdef INT64
#define word_t uint64_t
#define signed_t int64_t
#define TO_WORD(element) packUint2x32((element).xy)
#define TO_ELEMENT(word) uvec4(unpackUint2x32(word), 0, 0)
#else
#define word_t uint
#define signed_t int
#define TO_WORD(element) widen_integer((element).xy, TYPE_1).x
#define TO_ELEMENT(word) uvec4(word, 0, 0, 0)
#endif

const word_t ZERO = word_t(0), ONE = word_t(1);

bool is_below(word_t a, word_t b) {
    return IS_SIGNED(TYPE_1) ? signed_t(a) < signed_t(b) : a < b;
}

word_t magnitude(word_t a) {
    return is_below(a, ZERO) ? -a : a;
}

// A device's own division is undefined by 0 and for MIN / -1.
word_t divide(word_t a, word_t b) {
    const word_t quotient = magnitude(a) / max(magnitude(b), ONE);
    return b == ZERO ? ZERO : is_below(a ^ b, ZERO) ? -quotient : quotient;
}

word_t power(word_t base, word_t exponent) {
    if (is_below(exponent, ZERO))
        return magnitude(base) != ONE ? ZERO : (exponent & ONE) == ONE ? base : ONE;
    word_t result = ONE;
    [[dont_unroll]] for (; exponent != ZERO; exponent >>= 1, base *= base)
        result *= (exponent & ONE) == ONE ? base : ONE;
    return result;
}

word_t operate(word_t a, word_t b) {
    switch (OPERATION) {
    case OP_NEG: return -a;
    case OP_ABS: return magnitude(a);
    case OP_RELU: return is_below(a, ZERO) ? ZERO : a;
    case OP_NOT: return TYPE_1 == BOOL ? a ^ ONE : ~a;
    case OP_ADD: return a + b;
    case OP_SUB: return a - b;
    case OP_MUL: return a * b;
    case OP_DIV: return divide(a, b);
    case OP_POW: return power(a, b);
    case OP_MIN: return is_below(a, b) ? a : b;
    case OP_MAX: return is_below(a, b) ? b : a;
    case OP_PRELU: return is_below(a, ZERO) ? a * b : a;
    case OP_AND: return a & b;
    case OP_OR: return a | b;
    case OP_XOR: return a ^ b;
    case OP_AXPY: return TO_WORD(scalar_parameter()) * a + b;
    default: return word_t(FORGOTTEN);
    }
}

uvec4 compute(uvec4 a, uvec4 b, uvec4 unused) {
    return TO_ELEMENT(operate(TO_WORD(a), TO_WORD(element_or_scalar(b))));
}

#include "elementwise.glsl"
