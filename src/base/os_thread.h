/* Threads of the library's own, and waits that end at a time. */
#ifndef DEVBUF_BASE_OS_THREAD_H
#define DEVBUF_BASE_OS_THREAD_H

#include <pthread.h>
#include <stdbool.h>
#include <stdint.h>

/* The thread leaves the program's signals to the program's threads. Faults stay open, since a
 * blocked one ends the process without running its handler. */
bool os_thread_start(pthread_t *thread, void *(*body)(void *context), void *context);

void os_condition_init(pthread_cond_t *condition);
/* May return early. The deadline is by os_nanoseconds, or UINT64_MAX for none. */
void os_condition_wait(pthread_cond_t *condition, pthread_mutex_t *mutex, uint64_t deadline);

/* From now on, a forked child that calls exit() ends after the exit handlers that are registered
 * later, with its streams flushed, and runs none of those registered so far. */
void os_spare_children_earlier_exit_handlers(void);

uint64_t os_process_number(void);

#endif
