#include "base/heap.h"

#include "base/arithmetic.h"

#include <stdatomic.h>
#include <stdbool.h>

static void (*_Atomic give_up_idle_memory)(void);

void heap_set_relief(void (*relief)(void)) {
    atomic_store(&give_up_idle_memory, relief);
}

static bool relieve(void) {
    void (*const relief)(void) = atomic_load(&give_up_idle_memory);
    if (relief)
        relief();
    return relief != NULL;
}

void *heap_malloc(size_t bytes) {
    void *data = malloc(bytes);
    return data || !relieve() ? data : malloc(bytes);
}

void *heap_calloc(size_t count, size_t size) {
    void *data = calloc(count, size);
    return data || !relieve() ? data : calloc(count, size);
}

#ifdef _WIN32 /* whose C library has no aligned_alloc */
#define ALIGNED_ALLOC(alignment, bytes) _aligned_malloc(bytes, alignment)
#define ALIGNED_FREE _aligned_free
#else
#define ALIGNED_ALLOC aligned_alloc
#define ALIGNED_FREE free
#endif

void *heap_aligned_alloc(size_t alignment, size_t bytes) {
    bytes = (size_t)align_up(bytes, alignment); /* as aligned_alloc requires */
    void *data = ALIGNED_ALLOC(alignment, bytes);
    return data || !relieve() ? data : ALIGNED_ALLOC(alignment, bytes);
}

void heap_aligned_free(void *data) {
    ALIGNED_FREE(data);
}

void *heap_realloc(void *data, size_t bytes) {
    void *moved = realloc(data, bytes);
    return moved || !relieve() ? moved : realloc(data, bytes);
}
