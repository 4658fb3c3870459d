/* The system's mutexes, condition variables and once-only calls. */
#ifndef DEVBUF_BASE_OS_LOCK_H
#define DEVBUF_BASE_OS_LOCK_H

#include <stdbool.h>
#include <stdint.h>

#ifdef _WIN32

/* Each is one pointer that starts as NULL. Saying so here keeps windows.h out of other files. */
typedef void *os_mutex_t, *os_condition_t, *os_once_t;
#define OS_MUTEX_INIT ((void *)0)
#define OS_CONDITION_INIT ((void *)0)
#define OS_ONCE_INIT ((void *)0)

#else

#include <pthread.h>

typedef pthread_mutex_t os_mutex_t;
typedef pthread_cond_t os_condition_t;
typedef pthread_once_t os_once_t;
#define OS_MUTEX_INIT PTHREAD_MUTEX_INITIALIZER
#define OS_CONDITION_INIT PTHREAD_COND_INITIALIZER /* only for waits without a deadline */
#define OS_ONCE_INIT PTHREAD_ONCE_INIT

#endif

#define NO_DEADLINE UINT64_MAX

/* A mutex owns nothing, so it needs no destruction. */
void os_mutex_init(os_mutex_t *mutex);
void os_mutex_lock(os_mutex_t *mutex);
bool os_mutex_try_lock(os_mutex_t *mutex);
void os_mutex_unlock(os_mutex_t *mutex);

void os_condition_init(os_condition_t *condition);
void os_condition_destroy(os_condition_t *condition);
/* May return early. The deadline is by os_nanoseconds. */
void os_condition_wait(os_condition_t *condition, os_mutex_t *mutex, uint64_t deadline);
void os_condition_wake_all(os_condition_t *condition);

void os_once(os_once_t *once, void (*function)(void));

#endif
