#version 450
// The functions of functions_f32.h, for floats of up to 32 bits.
// MODULE(functions, "")
// MODULE(functions_controlled, "-DFLOAT_CONTROLS=32")
// MODULE(functions_native, "-DFLOAT_CONTROLS=32 -DNATIVE_F16")
#extension GL_GOOGLE_include_directive : require
#include "arithmetic.glsl"
#include "functions_f32.glsl"

// Narrow floats leave less time for each, but the built-in exponential is good enough
// for them: it is within 3 + 2|x| ULP of f32, less than a hundredth of theirs.
const bool IS_SHORT = COMPUTED_AS(TYPE_1) != TYPE_1;

float short_exp(float x) {
    const float power = exp2(max(x, EXP_LOWEST) * LOG2_E);
    return x > EXP_HIGHEST ? float_of(INFINITY_BITS) : power;
}

// Below 1/32, where the difference would lose too many digits, two terms of the series do.
float short_tanh(float x) {
    const float a = min(abs(x), 10.0);
    const float large = 1.0 - 2.0 / (exp2(a * (2.0 * LOG2_E)) + 1.0);
    return flip_sign(a < 1.0 / 32.0 ? fma(a * a, a * (-1.0 / 3.0), a) : large, bits_of(x));
}

float short_sigmoid(float x) {
    const float power = short_exp(-abs(x));
    return (x < 0.0 ? power : 1.0) / (1.0 + power);
}

float operate(float a, float b) {
    switch (OPERATION) {
    case OP_EXP: return IS_SHORT ? keep_nan(a, short_exp(a)) : exp_f32(a);
    case OP_TANH: return IS_SHORT ? keep_nan(a, short_tanh(a)) : tanh_f32(a);
    case OP_SIGMOID: return IS_SHORT ? keep_nan(a, short_sigmoid(a)) : sigmoid_f32(a);
    case OP_LOG: return log_f32(a);
    case OP_SIN: return sin_f32(a);
    case OP_COS: return cos_f32(a);
    case OP_TAN: return tan_f32(a);
    case OP_POW: return pow_f32(a, b);
    case OP_ODD_POW: return flip_sign(pow_f32(a, b), bits_of(a));
    default: return float(FORGOTTEN);
    }
}

uvec4 compute(uvec4 a, uvec4 b, uvec4 unused) {
    return from_f32(operate(to_f32(a), f32_or_scalar(b)));
}

#include "elementwise.glsl"
