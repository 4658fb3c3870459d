/* One thing for a device to do, as data. The queue has finished with all that a command points to
 * when it has accepted it. */
#ifndef DEVBUF_VK_COMMAND_H
#define DEVBUF_VK_COMMAND_H

#include "backend/allocation.h"
#include "vk/pipeline.h"
#include "vk/scheduler.h"

/* The bus is some tens of times slower than the memory that costs are counted in. */
enum { BUS_COST = 32 };

static inline use_t use_of(region_t region, bool is_write) {
    const uint64_t begin = region.allocation->address + region.offset;
    return (use_t){
        {begin, begin + region.bytes}, is_write, region.allocation->memory != DEVBUF_MEMORY_DEVICE};
}

typedef struct {
    pipeline_t *pipeline; /* retained until the command has run */
    const void *push;     /* as many bytes as the pipeline takes */
    uint32_t groups[3];
    const region_t *bindings; /* one for each of the pipeline's */
} dispatch_command_t;

/* By the copy engines, between regions of one size that do not overlap. */
typedef struct {
    region_t dst, src;
} copy_command_t;

/* A write of a few KiB that travel in the command buffer. Offset and size are multiples of 4. */
typedef struct {
    region_t dst;
    const void *data;
} update_command_t;

typedef struct {
    work_t work;
    enum { COMMAND_DISPATCH, COMMAND_COPY, COMMAND_UPDATE } kind;
    union {
        dispatch_command_t dispatch;
        copy_command_t copy;
        update_command_t update;
    };
} command_t;

#endif
