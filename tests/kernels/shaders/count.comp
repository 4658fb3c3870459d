// Writes by an atomic alone, and has no push constants.
#version 450
layout(local_size_x = 8) in;
layout(binding = 0) buffer Counter { uint total; };

void main() {
    atomicAdd(total, 1);
}
