#include "host/gather.h"

#include "base/thread_pool.h"
#include "host/kernels/move.h"
#include "host/runs.h"

#include <string.h>

enum {
    /* Of the result. Less is written before another thread could have joined. */
    TASK_BYTES = 128 << 10,
};

static inline int64_t clamped_index(const void *index, devbuf_type_t type, int64_t extent) {
    int64_t value;
    switch (type) {
    case DEVBUF_U8: value = *(const uint8_t *)index; break;
    case DEVBUF_I8: value = (int64_t) * (const int8_t *)index; break;
    case DEVBUF_U16: value = *(const uint16_t *)index; break;
    case DEVBUF_I16: value = *(const int16_t *)index; break;
    case DEVBUF_U32: value = *(const uint32_t *)index; break;
    case DEVBUF_I32: value = *(const int32_t *)index; break;
    case DEVBUF_U64: value = (int64_t)MIN(*(const uint64_t *)index, INT64_MAX); break;
    default: value = *(const int64_t *)index;
    }
    return MAX(MIN(value, extent - 1), 0);
}

/* Always inlined, so that with a constant size each copy is one load and one store. */
static inline __attribute__((always_inline)) void
pick_elements(const gather_t *gather, uint8_t *const *starts, int64_t count, int64_t size) {
    const operand_t *operands = gather->loop.operands;
    const devbuf_type_t index_type = operands[GATHER_INDEX].type;
    const int64_t index_step = operands[GATHER_INDEX].strides[0] * (int64_t)type_size(index_type);
    const int64_t result_step = operands[GATHER_RESULT].strides[0] * size;
    const int64_t source_step = operands[GATHER_SOURCE].strides[0] * size;
    const int64_t extent = gather->extent, byte_stride = gather->byte_stride;
    uint8_t *result = starts[GATHER_RESULT];
    const uint8_t *source = starts[GATHER_SOURCE], *indices = starts[GATHER_INDEX];
    for (int64_t i = 0; i < count; i++) {
        const int64_t index = clamped_index(indices + i * index_step, index_type, extent);
        memcpy(result + i * result_step, source + (i * source_step + index * byte_stride),
               (size_t)size);
    }
}

static void gather_row(const gather_t *gather, uint8_t *const *starts, int64_t count) {
    const operand_t *operands = gather->loop.operands;
    const int64_t size = (int64_t)type_size(operands[GATHER_RESULT].type);
    if (operands[GATHER_INDEX].strides[0] == 0) {
        const int64_t index =
            clamped_index(starts[GATHER_INDEX], operands[GATHER_INDEX].type, gather->extent);
        mover_of_size(size)(starts[GATHER_RESULT], operands[GATHER_RESULT].strides[0],
                            starts[GATHER_SOURCE] + index * gather->byte_stride,
                            operands[GATHER_SOURCE].strides[0], count);
        return;
    }
    switch (size) {
    case 1: pick_elements(gather, starts, count, 1); break;
    case 2: pick_elements(gather, starts, count, 2); break;
    case 4: pick_elements(gather, starts, count, 4); break;
    case 8: pick_elements(gather, starts, count, 8); break;
    default: pick_elements(gather, starts, count, 16);
    }
}

static int64_t task_length(const loop_t *loop) {
    return TASK_BYTES / (int64_t)type_size(loop->operands[GATHER_RESULT].type);
}

static void gather_task(void *context, size_t task) {
    const gather_t *gather = context;
    const loop_t *loop = &gather->loop;
    int64_t position = (int64_t)task * task_length(loop);
    const int64_t end = position + MIN(task_length(loop), loop_elements(loop) - position);
    while (position < end) {
        int64_t offsets[LOOP_MAX_OPERANDS] = {0};
        uint8_t *starts[GATHER_INDEX + 1];
        const int64_t left = loop_find_run(loop, 1, position, offsets);
        const int64_t count = MIN(left, end - position);
        for (size_t i = 0; i < COUNT_OF(starts); i++)
            starts[i] = loop->operands[i].allocation->host + offsets[i];
        gather_row(gather, starts, count);
        position += count;
    }
}

devbuf_status_t host_gather(backend_t *backend, const gather_t *gather) {
    (void)backend;
    const loop_t *loop = &gather->loop;
    const uint64_t tasks = divide_up((uint64_t)loop_elements(loop), (uint64_t)task_length(loop));
    parallel_for((size_t)tasks, gather_task, (void *)gather);
    return DEVBUF_OK;
}
