// y += a * x as a user who cares for speed writes it: by vectors, with two of each in flight.
#version 450

layout(local_size_x = 128) in;
layout(binding = 0) readonly buffer X { vec4 x[]; };
layout(binding = 1) buffer Y { vec4 y[]; };
layout(push_constant) uniform Push { uint count; float a; };

void main() {
    const uint first = gl_WorkGroupID.x * 256 + gl_LocalInvocationID.x, second = first + 128;
    const uint i = min(first, count - 1), j = min(second, count - 1);
    const vec4 sums[2] = {y[i] + a * x[i], y[j] + a * x[j]};
    if (first < count)
        y[first] = sums[0];
    if (second < count)
        y[second] = sums[1];
}
