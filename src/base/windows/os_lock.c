#include "base/os_lock.h"

#include "base/arithmetic.h"
#include "base/os.h"
#include "base/windows/os_text.h"

enum { NANOSECONDS_PER_MILLISECOND = 1000000 };

_Static_assert(sizeof(SRWLOCK) == sizeof(os_mutex_t) &&
                   sizeof(CONDITION_VARIABLE) == sizeof(os_condition_t) &&
                   sizeof(INIT_ONCE) == sizeof(os_once_t),
               "each is one pointer");

void os_mutex_init(os_mutex_t *mutex) {
    InitializeSRWLock((SRWLOCK *)mutex);
}

void os_mutex_lock(os_mutex_t *mutex) {
    AcquireSRWLockExclusive((SRWLOCK *)mutex);
}

bool os_mutex_try_lock(os_mutex_t *mutex) {
    return TryAcquireSRWLockExclusive((SRWLOCK *)mutex);
}

void os_mutex_unlock(os_mutex_t *mutex) {
    ReleaseSRWLockExclusive((SRWLOCK *)mutex);
}

void os_condition_init(os_condition_t *condition) {
    InitializeConditionVariable((CONDITION_VARIABLE *)condition);
}

void os_condition_destroy(os_condition_t *condition) {
    (void)condition;
}

static DWORD milliseconds_until(uint64_t deadline) {
    if (deadline == NO_DEADLINE)
        return INFINITE;
    const uint64_t now = os_nanoseconds();
    const uint64_t left =
        deadline > now ? divide_up(deadline - now, NANOSECONDS_PER_MILLISECOND) : 0;
    return (DWORD)MIN(left, INFINITE - 1);
}

void os_condition_wait(os_condition_t *condition, os_mutex_t *mutex, uint64_t deadline) {
    SleepConditionVariableSRW((CONDITION_VARIABLE *)condition, (SRWLOCK *)mutex,
                              milliseconds_until(deadline), 0);
}

void os_condition_wake_all(os_condition_t *condition) {
    WakeAllConditionVariable((CONDITION_VARIABLE *)condition);
}

void os_once(os_once_t *once, void (*function)(void)) {
    BOOL is_first = FALSE;
    if (InitOnceBeginInitialize((INIT_ONCE *)once, 0, &is_first, NULL) && is_first) {
        function();
        InitOnceComplete((INIT_ONCE *)once, 0, NULL);
    }
}
