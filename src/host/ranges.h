/* Shares a count of items among threads, as ranges of one length. */
#ifndef DEVBUF_HOST_RANGES_H
#define DEVBUF_HOST_RANGES_H

#include "base/arithmetic.h"
#include "base/thread_pool.h"
#include "host/kernels/float_mode.h"

/* Fewer elements than this are done before another thread could have joined. */
enum { RANGE_ELEMENTS = 1 << 15 };

/* Runs in the floating-point mode of kernels. The ranges are numbered from 0. */
typedef void range_task_t(const void *context, int64_t number, int64_t begin, int64_t end);

typedef struct {
    range_task_t *task;
    const void *context;
    int64_t count, length;
} ranges_t;

static inline int64_t count_ranges(int64_t count, int64_t length) {
    return (count + length - 1) / length;
}

/* A length that gives each thread one range at most, and none of fewer than `least` items. */
static inline int64_t range_per_thread(int64_t count, int64_t least) {
    const int64_t share = count_ranges(count, (int64_t)parallel_threads());
    return MAX(share, MAX(least, 1));
}

static inline void run_range(void *context, size_t number) {
    const ranges_t *ranges = context;
    const int64_t begin = (int64_t)number * ranges->length;
    const float_mode_t mode = float_mode_enter();
    ranges->task(ranges->context, (int64_t)number, begin,
                 begin + MIN(ranges->length, ranges->count - begin));
    float_mode_leave(mode);
}

static inline void for_ranges(int64_t count, int64_t length, range_task_t *task,
                              const void *context) {
    parallel_for((size_t)count_ranges(count, length), run_range,
                 &(ranges_t){task, context, count, length});
}

#endif
