/* The thread pool, as other libraries reach it. */
#include "base/error.h"
#include "base/thread_pool.h"

devbuf_status_t devbuf_parallel_for(size_t count, void (*task)(void *context, size_t index),
                                    void *context) {
    /* Named only here, so that a task's own calls have their own names on every thread. */
    if (!task) {
        BEGIN_CALL();
        REQUIRE(task);
    }
    parallel_for(count, task, context);
    return DEVBUF_OK;
}
