#version 450
// y + alpha * x, with alpha as the scalar.
// MODULE(axpy, "")
// MODULE(axpy_native, "-DNATIVE_F16")
// MODULE(axpy_f64, "-DFLOAT64")
#extension GL_GOOGLE_include_directive : require
#include "prelude.glsl"

#include "parameters.glsl"

#include "convert.glsl"

const bool MOVES_BITS = false;

#ifdef FLOAT64
uvec4 compute(uvec4 x, uvec4 y, uvec4 unused) {
    const double alpha = packDouble2x32(scalar_parameter().xy);
    return uvec4(unpackDouble2x32(fma(alpha, packDouble2x32(x.xy), packDouble2x32(y.xy))), 0, 0);
}
#else
float as_float(uvec4 element) {
    return uintBitsToFloat(widen_number(element.x, TYPE_0));
}

uvec4 compute(uvec4 x, uvec4 y, uvec4 unused) {
    const float sum = fma(uintBitsToFloat(scalar_parameter().x), as_float(x), as_float(y));
    return uvec4(narrow_float(floatBitsToUint(sum), TYPE_0), 0, 0, 0);
}
#endif

#include "elementwise.glsl"
