// Counts its threads in a float and in a 64-bit integer.
#version 450
#extension GL_EXT_shader_atomic_float : require
#extension GL_EXT_shader_atomic_int64 : require
#extension GL_EXT_shader_explicit_arithmetic_types_int64 : require
layout(local_size_x_id = 0) in;
layout(binding = 0) buffer Real { float real; };
layout(binding = 1) buffer Whole { uint64_t whole; };

void main() {
    atomicAdd(real, 1.0);
    atomicAdd(whole, 1ul << 32);
}
