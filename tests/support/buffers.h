/* The library's constructors as expressions: each gives a new handle, or fails the test. */
#ifndef DEVBUF_TESTS_BUFFERS_H
#define DEVBUF_TESTS_BUFFERS_H

#include "support/checks.h"

/* Empty, below, at and above one vector, and a few vectors with awkward tails. */
enum { LENGTH_COUNT = 8, LONGEST_LENGTH = 345 };
extern const size_t lengths[LENGTH_COUNT];

devbuf_t *new_buffer(devbuf_device_t *device, devbuf_type_t type, size_t len);
devbuf_t *new_in_memory(devbuf_device_t *device, devbuf_memory_t memory, devbuf_type_t type,
                        size_t len);
devbuf_t *buffer_from(devbuf_device_t *device, devbuf_type_t type, const void *data, size_t len);

/* BUFFER_OF(DEVBUF_I32, 1, 2, 3): those numbers on the device under test. */
#define BUFFER_OF(type, ...) buffer_of_numbers(test_device(), type, NUMBERS(__VA_ARGS__))
devbuf_t *buffer_of_numbers(devbuf_device_t *device, devbuf_type_t type, size_t count,
                            const double *numbers);

devbuf_t *slice_of(const devbuf_t *buffer, size_t start, size_t count);
devbuf_t *view_of(const devbuf_t *buffer, devbuf_access_t access);
devbuf_t *bitcast_of(const devbuf_t *buffer, devbuf_type_t type);
devbuf_t *share_of(const devbuf_t *buffer);
devbuf_t *cow_of(const devbuf_t *buffer);

void *map_of(const devbuf_t *buffer, devbuf_access_t access);
/* Where a mappable buffer's element zero is now. Finding out copies nothing. */
uintptr_t address_of(const devbuf_t *buffer);

/* Sets one element of a buffer of rank 1. */
void put(devbuf_t *buffer, int64_t index, int value);
/* Releases the handle ahead of its DEVBUF_AUTO. */
void release_now(devbuf_t **buffer);

/* A release callback for adopted memory that counts its calls in the int at `context`. */
void count_release(void *context);

#endif
