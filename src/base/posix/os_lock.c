#include "base/os_lock.h"

#include <time.h>

enum { NANOSECONDS_PER_SECOND = 1000000000 };

void os_mutex_init(os_mutex_t *mutex) {
    pthread_mutex_init(mutex, NULL);
}

void os_mutex_lock(os_mutex_t *mutex) {
    pthread_mutex_lock(mutex);
}

bool os_mutex_try_lock(os_mutex_t *mutex) {
    return pthread_mutex_trylock(mutex) == 0;
}

void os_mutex_unlock(os_mutex_t *mutex) {
    pthread_mutex_unlock(mutex);
}

static struct timespec as_timespec(uint64_t nanoseconds) {
    return (struct timespec){(time_t)(nanoseconds / NANOSECONDS_PER_SECOND),
                             (long)(nanoseconds % NANOSECONDS_PER_SECOND)};
}

#ifdef __APPLE__ /* where a condition has no choice of clock, but can wait for a length of time */

void os_condition_init(os_condition_t *condition) {
    pthread_cond_init(condition, NULL);
}

static void wait_until(os_condition_t *condition, os_mutex_t *mutex, uint64_t deadline) {
    const uint64_t now = clock_gettime_nsec_np(CLOCK_MONOTONIC);
    const struct timespec length = as_timespec(deadline > now ? deadline - now : 0);
    pthread_cond_timedwait_relative_np(condition, mutex, &length);
}

#else

void os_condition_init(os_condition_t *condition) {
    pthread_condattr_t attributes;
    pthread_condattr_init(&attributes);
    pthread_condattr_setclock(&attributes, CLOCK_MONOTONIC);
    pthread_cond_init(condition, &attributes);
    pthread_condattr_destroy(&attributes);
}

static void wait_until(os_condition_t *condition, os_mutex_t *mutex, uint64_t deadline) {
    const struct timespec end = as_timespec(deadline);
    pthread_cond_timedwait(condition, mutex, &end);
}

#endif

void os_condition_destroy(os_condition_t *condition) {
    pthread_cond_destroy(condition);
}

void os_condition_wait(os_condition_t *condition, os_mutex_t *mutex, uint64_t deadline) {
    if (deadline == NO_DEADLINE)
        pthread_cond_wait(condition, mutex);
    else
        wait_until(condition, mutex, deadline);
}

void os_condition_wake_all(os_condition_t *condition) {
    pthread_cond_broadcast(condition);
}

void os_once(os_once_t *once, void (*function)(void)) {
    pthread_once(once, function);
}
