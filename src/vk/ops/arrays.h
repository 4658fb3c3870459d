/* Launches of the kernels on dense arrays, which take their parameters in order: see arrays.glsl.
 */
#ifndef DEVBUF_VK_OPS_ARRAYS_H
#define DEVBUF_VK_OPS_ARRAYS_H

#include "backend/array.h"
#include "vk/ops/launch.h"

enum { CONSTANT_THREADS = CONSTANT_OWN, CONSTANT_VARIANT };

static inline uint64_t array_address(array_t array) {
    return array.allocation ? array.allocation->address + (uint64_t)array.offset : 0;
}

static inline uint32_t mode_for(uint64_t address, uint64_t vector_bytes) {
    return address % vector_bytes == 0 ? MODE_ALIGNED : MODE_SHIFTED;
}

static inline void launch_word(launch_t *launch, int64_t value) {
    launch->words[launch->word_count++] = (uint32_t)value;
}

static inline void launch_pair(launch_t *launch, int64_t value) {
    launch_word(launch, value);
    launch_word(launch, (int64_t)((uint64_t)value >> 32));
}

/* Its address, or 0 if it is absent. */
static inline void launch_array(launch_t *launch, array_t array, bool is_write) {
    if (array.allocation)
        launch_append_region(launch, array_region(array), is_write);
    else
        launch_pair(launch, 0);
}

/* Runs groups of `threads`, one for each `per_group` items, on a grid that any device allows. */
static inline devbuf_status_t launch_groups(gpu_t *gpu, launch_t *launch, int64_t threads,
                                            int64_t items, int64_t per_group) {
    const uint64_t groups = divide_up((uint64_t)items, (uint64_t)per_group);
    launch->key.constants[CONSTANT_THREADS] = (uint32_t)threads;
    launch->groups_y = (uint32_t)divide_up(groups, UINT16_MAX);
    launch->groups = (uint32_t)divide_up(groups, launch->groups_y);
    return launch_run(gpu, launch);
}

/* It gains nothing from a thread having many loads under way, and compiles unrolled code slowly. */
static inline bool is_software(const gpu_t *gpu) {
    return gpu->capabilities.properties.deviceType == VK_PHYSICAL_DEVICE_TYPE_CPU;
}

/* Work that a large GPU takes on at once with few elements for each thread. Unrolled code would run
 * it no faster, and take the driver two or three times as long to compile. */
static inline bool is_small_work(int64_t elements) {
    return elements <= 1 << 17;
}

/* Work that repays planning, tables and a launch more. A software device gains nothing either way,
 * and takes those paths early so that tests reach them. */
static inline bool is_large_work(const gpu_t *gpu, int64_t elements) {
    return elements >= (is_software(gpu) ? 1 << 16 : 1 << 23);
}

/* As a power of two. */
static inline int64_t largest_group(const gpu_t *gpu) {
    const VkPhysicalDeviceLimits *limits = &gpu->capabilities.properties.limits;
    return INT64_C(1) << log2_floor(
               MIN(limits->maxComputeWorkGroupInvocations, limits->maxComputeWorkGroupSize[0]));
}

/* Twice the guaranteed size, where the device allows it and has this much shared memory. */
static inline int64_t large_group(const gpu_t *gpu, uint64_t shared_bytes) {
    const bool fits =
        shared_bytes <= gpu->capabilities.properties.limits.maxComputeSharedMemorySize;
    return fits ? MIN(2 * GROUP_THREADS, largest_group(gpu)) : GROUP_THREADS;
}

static inline devbuf_status_t clear_array(gpu_t *gpu, array_t array) {
    loop_t loop = {1, 1, {array.len}, {{array.allocation, array.offset, array.type, {1}}}};
    return backend_apply(&gpu->backend, STEP_CAST, &loop, &(devbuf_scalar_t){.type = array.type});
}

#endif
