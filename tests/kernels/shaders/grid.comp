// Each thread writes its place in the grid, changed by constants of every sort.
#version 450
layout(local_size_x_id = 0, local_size_y = 2, local_size_z_id = 1) in;
layout(constant_id = 2) const float SCALE = 1;
layout(constant_id = 4) const bool NEGATES = false;
layout(constant_id = 5) const uint SPARE_WORDS = 1;
shared int spare[SPARE_WORDS * 2];
layout(binding = 0) writeonly buffer Out { int places[]; };
struct Extra { int add; bool doubles; };
layout(push_constant) uniform Push { ivec3 weights; bool is_on; Extra extra; };

void main() {
    if (gl_LocalInvocationIndex == 0)
        spare[gl_WorkGroupID.x % 2] = extra.add;
    barrier();
    const uvec3 at = gl_GlobalInvocationID, size = gl_NumWorkGroups * gl_WorkGroupSize;
    const ivec3 parts = ivec3(at) * weights;
    int place = int(SCALE * (parts.x + parts.y + parts.z)) + spare[gl_WorkGroupID.x % 2];
    place *= (extra.doubles ? 2 : 1) * (NEGATES ? -1 : 1);
    places[(at.z * size.y + at.y) * size.x + at.x] = is_on ? place : 0;
}
