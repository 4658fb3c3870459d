// Needs an extension that the library does not enable by itself.
#version 450
#extension GL_ARB_shader_clock : require
layout(binding = 0) buffer Out { uint result; };

void main() {
    result = clock2x32ARB().x | 1u;
}
