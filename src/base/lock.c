#include "base/lock.h"

#include "base/arithmetic.h"

#include <pthread.h>

spin_lock_t spin_locks[1 << SPIN_LOCK_BITS];

static struct {
    pthread_mutex_t mutex; /* for every turn */
    pthread_cond_t given;
    uint64_t generation; /* one more in a child than in its parent */
} turns = {PTHREAD_MUTEX_INITIALIZER, PTHREAD_COND_INITIALIZER, 1};

void turn_take(turn_t *turn) {
    pthread_mutex_lock(&turns.mutex);
    while (turn->taken_in == turns.generation)
        pthread_cond_wait(&turns.given, &turns.mutex);
    turn->taken_in = turns.generation;
    pthread_mutex_unlock(&turns.mutex);
}

void turn_give(turn_t *turn) {
    pthread_mutex_lock(&turns.mutex);
    turn->taken_in = 0;
    pthread_cond_broadcast(&turns.given);
    pthread_mutex_unlock(&turns.mutex);
}

static void lock_all(void) {
    pthread_mutex_lock(&turns.mutex);
    for (size_t i = 0; i < COUNT_OF(spin_locks); i++)
        spin_lock(&spin_locks[i]);
}

static void unlock_all(void) {
    for (size_t i = 0; i < COUNT_OF(spin_locks); i++)
        spin_unlock(&spin_locks[i]);
    pthread_mutex_unlock(&turns.mutex);
}

static void start_child(void) {
    turns.generation++;
    pthread_cond_init(&turns.given, NULL); /* its waiters stayed in the parent */
    unlock_all();
}

/* The handlers that are registered first run closest to the fork, so the others may use buffers. */
__attribute__((constructor)) static void watch_forks(void) {
    pthread_atfork(lock_all, unlock_all, start_child);
}
