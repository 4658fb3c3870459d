// y += a * x, as most shaders are written: by descriptors, and with no `readonly`.
#version 450
layout(local_size_x = 64) in;
layout(binding = 3) buffer Y { float y[]; };
layout(binding = 0) buffer X { float x[]; };
layout(push_constant) uniform Push { uint count; float a; };

void add(uint i) {
    y[i] += a * x[i];
}

void main() {
    if (gl_GlobalInvocationID.x < count)
        add(gl_GlobalInvocationID.x);
}
