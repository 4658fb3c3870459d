#define _GNU_SOURCE

#include "base/os_thread.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

enum { NANOSECONDS_PER_SECOND = 1000000000 };

bool os_thread_start(pthread_t *thread, void *(*body)(void *context), void *context) {
    sigset_t blocked, previous;
    sigfillset(&blocked);
    sigdelset(&blocked, SIGSEGV);
    sigdelset(&blocked, SIGBUS);
    pthread_sigmask(SIG_SETMASK, &blocked, &previous);
    const bool has_started = pthread_create(thread, NULL, body, context) == 0;
    pthread_sigmask(SIG_SETMASK, &previous, NULL);
    return has_started;
}

void os_condition_init(pthread_cond_t *condition) {
    pthread_condattr_t attributes;
    pthread_condattr_init(&attributes);
    pthread_condattr_setclock(&attributes, CLOCK_MONOTONIC);
    pthread_cond_init(condition, &attributes);
    pthread_condattr_destroy(&attributes);
}

void os_condition_wait(pthread_cond_t *condition, pthread_mutex_t *mutex, uint64_t deadline) {
    const struct timespec end = {(time_t)(deadline / NANOSECONDS_PER_SECOND),
                                 (long)(deadline % NANOSECONDS_PER_SECOND)};
    if (deadline == UINT64_MAX)
        pthread_cond_wait(condition, mutex);
    else
        pthread_cond_timedwait(condition, mutex, &end);
}

uint64_t os_process_number(void) {
    return (uint64_t)getpid();
}

#ifdef __GLIBC__

static void end_child(int status, void *parent) {
    if (os_process_number() == (uintptr_t)parent)
        return;
    (void)fflush(NULL);
    _exit(status);
}

void os_spare_children_earlier_exit_handlers(void) {
    /* NOLINTNEXTLINE(performance-no-int-to-ptr): the handler's context is a number */
    (void)on_exit(end_child, (void *)(uintptr_t)os_process_number());
}

#else

/* Only glibc tells a handler the exit status, and the one driver that needs this needs glibc. */
void os_spare_children_earlier_exit_handlers(void) {}

#endif
