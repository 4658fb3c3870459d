/* Bytes on a device, as a backend hands them out. */
#ifndef DEVBUF_BACKEND_ALLOCATION_H
#define DEVBUF_BACKEND_ALLOCATION_H

#include <devbuf/buffer.h>

/* Every allocation starts at a multiple of this at least: a cache line, and the widest vector. */
enum { ALLOCATION_ALIGNMENT = 64 };

typedef struct {
    uint64_t bytes; /* from 1 to INT64_MAX */
    devbuf_memory_t memory;
    bool has_holes;   /* the caller's elements leave out whole pages, which may be unreadable */
    uint64_t address; /* in the device's address space; on the host, the pointer's value */
    uint8_t *host;    /* NULL where the host cannot reach the bytes */
    void *token;      /* the backend's own; NULL for the caller's memory */
} allocation_t;

/* Two allocations may wrap the same memory of the caller's, so comparing them would not tell. */
static inline bool allocation_meets(const allocation_t *allocation, const void *host,
                                    uint64_t bytes) {
    const uintptr_t own = (uintptr_t)allocation->host, other = (uintptr_t)host;
    return other - own < allocation->bytes || own - other < bytes;
}

typedef struct {
    const allocation_t *allocation;
    uint64_t offset, bytes;
} region_t;

#endif
