// y += a * x. An ordinary compute shader, which knows nothing of libdevbuf.
#version 450

layout(local_size_x = 128) in;
layout(binding = 0) readonly buffer X { float x[]; };
layout(binding = 1) buffer Y { float y[]; };
layout(push_constant) uniform Push { uint count; float a; };

void main() {
    const uint i = gl_GlobalInvocationID.x;
    if (i < count)
        y[i] += a * x[i];
}
