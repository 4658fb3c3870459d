/* One thing for a device to do, as data. The queue has finished with all that a command points to
 * when it has accepted it, except for what it retains. */
#ifndef DEVBUF_VK_COMMAND_H
#define DEVBUF_VK_COMMAND_H

#include "backend/allocation.h"
#include "base/trace.h"
#include "vk/pipeline.h"
#include "vk/scheduler.h"

/* The bus is some tens of times slower than the memory that costs are counted in. */
enum { BUS_COST = 32 };

static inline use_t use_of(region_t region, bool is_write) {
    const uint64_t begin = region.allocation->address + region.offset;
    return (use_t){
        {begin, begin + region.bytes}, is_write, region.allocation->memory != DEVBUF_MEMORY_DEVICE};
}

/* Of the pipeline that the command retains. */
typedef struct {
    const void *push; /* as many bytes as the pipeline takes */
    uint32_t groups[3];
    const VkDescriptorBufferInfo *bindings; /* one for each of the pipeline's */
} dispatch_command_t;

/* By the copy engines, between ranges of one size that do not overlap. */
typedef struct {
    VkDescriptorBufferInfo dst, src;
} copy_command_t;

/* A write of a few KiB that travel in the command buffer. Offset and size are multiples of 4. */
typedef struct {
    VkDescriptorBufferInfo dst;
    const void *data;
} update_command_t;

/* A wait or a signal, which orders the command's uses against someone else's work. */
typedef struct {
    VkSemaphore semaphore;
    uint64_t value;                  /* ignored for a binary one */
    bool may_be_late;                /* a timeline whose signal nobody may have submitted yet */
    VkDescriptorBufferInfo external; /* passes from or to another process or interface; or empty */
} semaphore_command_t;

/* Notes where a lane has got to, once all earlier commands are in their lanes. */
typedef struct {
    uint64_t *ticket;   /* set under the queue's lock; left alone for an idle transfer lane */
    VkQueryPool stamps; /* gets the time, at the lane's index; or none */
} mark_command_t;

typedef enum {
    COMMAND_DISPATCH,
    COMMAND_COPY,
    COMMAND_UPDATE,
    COMMAND_WAIT,
    COMMAND_SIGNAL,
    COMMAND_MARK,
    COMMAND_KEEP, /* only retains something, until the work on its uses is done */
} command_kind_t;

typedef struct {
    work_t work;
    command_kind_t kind;
    retained_t *retained;     /* kept until the command has run; or NULL */
    uint64_t bytes;           /* that it moves, for a trace */
    const trace_note_t *note; /* NULL stands for the calling thread's */
    union {
        dispatch_command_t dispatch;
        copy_command_t copy;
        update_command_t update;
        semaphore_command_t semaphore;
        mark_command_t mark;
    };
} command_t;

#endif
