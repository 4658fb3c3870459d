/* The part of CUDA's driver interface that sharing needs, found at run time. */
#ifndef DEVBUF_SHARE_CUDA_DRIVER_H
#define DEVBUF_SHARE_CUDA_DRIVER_H

#include <devbuf/status.h>

#include <stddef.h>
#include <stdint.h>

enum { CUDA_OPAQUE_DESCRIPTOR = 1, CUDA_TIMELINE_DESCRIPTOR = 9 };
enum { CUDA_DEDICATED = 1 };
enum { CUDA_ORDINAL_OF_POINTER = 9 };

typedef union {
    int descriptor;
    void *room[2];
} cuda_handle_t;

typedef struct {
    int type;
    cuda_handle_t handle;
    uint64_t bytes;
    unsigned flags, reserved[16];
} cuda_memory_import_t;

typedef struct {
    uint64_t offset, bytes;
    unsigned flags, reserved[16];
} cuda_memory_range_t;

typedef struct {
    int type;
    cuda_handle_t handle;
    unsigned flags, reserved[16];
} cuda_semaphore_import_t;

/* Of a wait and of a signal. */
typedef struct {
    uint64_t value;
    unsigned reserved[34];
} cuda_point_t;

/* X(name without "cu", the suffix of its current version, parameters). Each gives 0 for success. */
#define FOR_EACH_CUDA_FUNCTION(X)                                                                  \
    X(Init, , (unsigned))                                                                          \
    X(GetErrorName, , (int, const char **))                                                        \
    X(DeviceGetCount, , (int *))                                                                   \
    X(DeviceGet, , (int *, int))                                                                   \
    X(DeviceGetUuid, _v2, (uint8_t *, int))                                                        \
    X(DevicePrimaryCtxRetain, , (void **, int))                                                    \
    X(CtxPushCurrent, _v2, (void *))                                                               \
    X(CtxPopCurrent, _v2, (void **))                                                               \
    X(CtxSynchronize, , (void))                                                                    \
    X(StreamSynchronize, , (void *))                                                               \
    X(PointerGetAttribute, , (void *, int, uint64_t))                                              \
    X(MemcpyDtoDAsync, _v2, (uint64_t, uint64_t, size_t, void *))                                  \
    X(MemFree, _v2, (uint64_t))                                                                    \
    X(ImportExternalMemory, , (void **, const cuda_memory_import_t *))                             \
    X(ExternalMemoryGetMappedBuffer, , (uint64_t *, void *, const cuda_memory_range_t *))          \
    X(DestroyExternalMemory, , (void *))                                                           \
    X(ImportExternalSemaphore, , (void **, const cuda_semaphore_import_t *))                       \
    X(WaitExternalSemaphoresAsync, , (void *const *, const cuda_point_t *, unsigned, void *))      \
    X(SignalExternalSemaphoresAsync, , (void *const *, const cuda_point_t *, unsigned, void *))    \
    X(DestroyExternalSemaphore, , (void *))

/* NOLINTNEXTLINE(bugprone-macro-parentheses) */
#define CUDA_FUNCTION_SLOT(name, suffix, parameters) int(*name) parameters;
typedef struct {
    FOR_EACH_CUDA_FUNCTION(CUDA_FUNCTION_SLOT)
} cuda_functions_t;

/* Filled by the first call of cuda_find_device. */
extern cuda_functions_t cu;

typedef struct {
    int ordinal;
    void *context; /* the primary one, which PyTorch and the CUDA runtime use too */
} cuda_device_t;

devbuf_status_t cuda_find_device(const uint8_t uuid[16], const char *name, cuda_device_t *device);
devbuf_status_t cuda_result(int result, const char *function);

#define CUDA(function, ...) cuda_result(cu.function(__VA_ARGS__), "cu" #function)

#endif
