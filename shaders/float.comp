#version 450
// Arithmetic on floats and complex numbers, apart from the functions of functions.comp.
// MODULE(float, "")
// MODULE(float_controlled, "-DFLOAT_CONTROLS=32")
// MODULE(float_native, "-DFLOAT_CONTROLS=32 -DNATIVE_F16")
// MODULE(float_64, "-DFLOAT64")
// MODULE(float_64_controlled, "-DFLOAT_CONTROLS=64 -DFLOAT64")
#extension GL_GOOGLE_include_directive : require
#include "arithmetic.glsl"

// Signs and special values are read from the bits, as the built-in functions need not keep them.
// HUGE is the largest divisor that Vulkan vouches for, and from WHOLE on no number has a fraction.
#ifdef FLOAT64
#define real_t double
#define complex_t dvec2
#define BITS(x) unpackDouble2x32(x)
#define REAL(bits) packDouble2x32(bits)
#define IS_NAN(x) is_nan_64(BITS(x))
const double HUGE = 4.4942328371557898e307lf, WHOLE = 4503599627370496.0lf;
const uint INFINITY = F64_INFINITY;
#else
#define real_t float
#define complex_t vec2
#define BITS(x) uvec2(0, floatBitsToUint(x))
#define REAL(bits) uintBitsToFloat((bits).y)
#define IS_NAN(x) is_nan_32(floatBitsToUint(x))
const float HUGE = 8.50705917e37, WHOLE = 8388608.0;
const uint INFINITY = F32_INFINITY;
#endif

const uvec2 SIGN_BITS = uvec2(0, SIGN);

real_t magnitude(real_t x) {
    return REAL(BITS(x) & ~SIGN_BITS);
}

real_t negated(real_t x) {
    return REAL(BITS(x) ^ SIGN_BITS);
}

bool has_sign(real_t x) {
    return BITS(x).y >= SIGN;
}

bool is_infinite(real_t x) {
    return BITS(magnitude(x)) == uvec2(0, INFINITY);
}

// For an x that compares equal to zero, which on a device that flushes a subnormal does too.
real_t zero_like(real_t x) {
    return REAL(BITS(x) & SIGN_BITS);
}

real_t divide(real_t a, real_t b) {
    const real_t scale = abs(b) > HUGE ? 0.25 : 1.0;
    precise real_t quotient = (a * scale) / (b * scale);
    return quotient;
}

real_t root(real_t x) {
    const real_t number = x < 0 ? REAL(uvec2(0, ~SIGN)) : sqrt(x);
    return BITS(x).y == INFINITY || IS_NAN(x) ? x : x == 0 ? zero_like(x) : number;
}

#ifdef FLOAT64
// Lavapipe's roundEven takes the f64 1.5 to 1. Each step here is exact.
real_t nearest(real_t x) {
    const real_t below = floor(abs(x)), excess = abs(x) - below;
    const bool is_odd = floor(below * 0.5) * 2 != below;
    return below + real_t(excess > 0.5 || (excess == 0.5 && is_odd)); // to_whole adds the sign
}
#else
#define nearest roundEven
#endif

real_t to_whole(real_t x) {
    const real_t whole = OPERATION == OP_FLOOR ? floor(x) : OPERATION == OP_CEIL ? ceil(x) : nearest(x);
    return BITS(magnitude(x)).y >= BITS(WHOLE).y ? x : REAL(BITS(whole) | BITS(x) & SIGN_BITS);
}

// Puts -0 below +0. Floats of one sign order as their bits do, or the other way round.
real_t extreme(real_t a, real_t b, bool is_minimum) {
    const uvec2 x = BITS(a), y = BITS(b);
    const bool by_bits = x.y == y.y ? x.x < y.x : x.y < y.y;
    const bool is_below = by_bits != (x.y | y.y) >= SIGN;
    return IS_NAN(a) ? a : IS_NAN(b) ? b : is_below == is_minimum ? a : b;
}

real_t operate(real_t a, real_t b, real_t alpha) {
    switch (OPERATION) {
    case OP_NEG: return negated(a);
    case OP_ABS: return magnitude(a);
    case OP_SQRT: return root(a);
    case OP_RECIP: return divide(1, a);
    case OP_RELU: return has_sign(a) && !IS_NAN(a) ? 0 : a;
    case OP_FLOOR:
    case OP_CEIL:
    case OP_ROUND: return to_whole(a);
    case OP_ADD: return a + b;
    case OP_SUB: return a - b;
    case OP_MUL: return a * b;
    case OP_DIV: return divide(a, b);
    case OP_MIN:
    case OP_MAX: return extreme(a, b, OPERATION == OP_MIN);
    case OP_PRELU: return a == 0 ? zero_like(a) : a < 0 ? a * b : a;
    case OP_AXPY: return fma(alpha, a, b);
    default: return real_t(FORGOTTEN);
    }
}

complex_t multiply_complex(complex_t a, complex_t b) {
    precise complex_t product = complex_t(a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x);
    return product;
}

// Divides through by the divisor's larger part, since its square could overflow or vanish. Numbers
// near the end of the range are halved first, so that no sum overflows either. A divisor with an
// infinite part is infinite whatever the other is, and only its direction counts.
complex_t divide_complex(complex_t a, complex_t b) {
    if (abs(b.x) < abs(b.y) || is_infinite(b.y)) {
        a = complex_t(a.y, -a.x);
        b = complex_t(b.y, -b.x);
    }
    const real_t direction = REAL(BITS(real_t(is_infinite(b.y))) | (BITS(b.x) ^ BITS(b.y)) & SIGN_BITS);
    const real_t ratio = is_infinite(b.x) ? direction : b.y == 0 ? 0 : divide(b.y, b.x);
    const real_t above = max(abs(a.x), abs(a.y)) > HUGE ? 0.5 : 1.0;
    const real_t below = abs(b.x) > HUGE ? 0.5 : 1.0;
    precise complex_t x = a * above, y = b * below;
    precise real_t divisor = is_infinite(b.x) ? b.x : y.x + y.y * ratio;
    precise complex_t sums = complex_t(x.x + x.y * ratio, x.y - x.x * ratio);
    return complex_t(divide(sums.x, divisor), divide(sums.y, divisor)) * (below * (above == 1 ? 1 : 2));
}

complex_t operate_complex(complex_t a, complex_t b, complex_t alpha) {
    switch (OPERATION) {
    case OP_NEG: return complex_t(negated(a.x), negated(a.y));
    case OP_ADD: return a + b;
    case OP_SUB: return a - b;
    case OP_MUL: return multiply_complex(a, b);
    case OP_DIV: return divide_complex(a, b);
    case OP_AXPY: return multiply_complex(alpha, a) + b;
    case OP_MUL_PARTS: return a * b;
    case OP_DIV_PARTS: return complex_t(divide(a.x, b.x), divide(a.y, b.y));
    case OP_AXPY_PARTS: return fma(alpha, a, b);
    default: return complex_t(FORGOTTEN);
    }
}

#ifdef FLOAT64
dvec2 parts_of(uvec4 element) {
    return dvec2(REAL(element.xy), REAL(element.zw));
}

uvec4 compute(uvec4 a, uvec4 b, uvec4 unused) {
    const dvec2 x = parts_of(a), y = parts_of(element_or_scalar(b));
    const dvec2 alpha = parts_of(scalar_parameter());
    if (TYPE_1 == F64)
        return uvec4(BITS(operate(x.x, y.x, alpha.x)), 0, 0);
    const dvec2 result = operate_complex(x, y, alpha);
    return uvec4(BITS(result.x), BITS(result.y));
}
#else
uvec4 compute(uvec4 a, uvec4 b, uvec4 unused) {
    const vec2 alpha = uintBitsToFloat(scalar_parameter().xy);
    if (TYPE_1 != C64)
        return from_f32(operate(to_f32(a), f32_or_scalar(b), alpha.x));
    const vec2 x = uintBitsToFloat(a.xy), y = uintBitsToFloat(element_or_scalar(b).xy);
    return uvec4(floatBitsToUint(operate_complex(x, y, alpha)), 0, 0);
}
#endif

#include "elementwise.glsl"
