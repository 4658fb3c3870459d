// With each of these macros, a shader that asks for too much.
#version 450
#ifdef CLOCK
#extension GL_ARB_shader_clock : require
#endif
layout(binding = 0) buffer Out { float result; };

#if defined(IMAGE)
layout(binding = 1, r32f) uniform image2D image;
#define VALUE imageLoad(image, ivec2(0)).x
#elif defined(SECOND_SET)
layout(set = 1, binding = 0) buffer In { float VALUE; };
#elif defined(UNIFORM)
layout(binding = 1) uniform In { float VALUE; };
#elif defined(ARRAY)
layout(binding = 1) buffer In { float value; } inputs[2];
#define VALUE inputs[1].value
#elif defined(DOUBLE)
layout(push_constant) uniform Push { double value; };
#define VALUE float(value * value)
#elif defined(CLOCK)
#define VALUE float(clock2x32ARB().x)
#endif

void main() {
    result = VALUE;
}
