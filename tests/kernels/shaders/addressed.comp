// y += a * x, by addresses of both forms.
#version 450
#extension GL_EXT_buffer_reference : require
#extension GL_EXT_buffer_reference_uvec2 : require
layout(local_size_x = 64) in;
layout(buffer_reference, buffer_reference_align = 4) buffer Floats { float at[]; };
layout(push_constant) uniform Push { uint count; uvec2 x; float a; Floats y; };

void main() {
    const uint i = gl_GlobalInvocationID.x;
    if (i < count)
        y.at[i] += a * Floats(x).at[i];
}
