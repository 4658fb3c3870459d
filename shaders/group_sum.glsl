// Sums over the threads of a group. With SUBGROUPS, the group is made of full ones.

shared uint group_sums[THREADS];

uint thread_number() {
#ifdef SUBGROUPS
    return gl_SubgroupID * gl_SubgroupSize + gl_SubgroupInvocationID;
#else
    return gl_LocalInvocationID.x;
#endif
}

// The sum of the earlier threads' values. Two calls need a barrier between them.
uint sum_before(uint value, out uint total) {
#ifdef SUBGROUPS
    uint sum = subgroupInclusiveAdd(value);
    if (gl_SubgroupInvocationID == gl_SubgroupSize - 1)
        group_sums[gl_SubgroupID] = sum;
    barrier();
    total = 0;
    for (uint other = 0; other < gl_NumSubgroups; other++) {
        sum += other < gl_SubgroupID ? group_sums[other] : 0;
        total += group_sums[other];
    }
#else
    const uint thread = thread_number();
    uint sum = group_sums[thread] = value;
    [[dont_unroll]] for (uint step = 1; step < THREADS; step *= 2) {
        barrier();
        sum += thread >= step ? group_sums[thread - step & THREADS - 1] : 0;
        barrier();
        group_sums[thread] = sum;
    }
    barrier();
    total = group_sums[THREADS - 1];
#endif
    return sum - value;
}
