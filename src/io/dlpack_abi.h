/* The memory layout that the DLPack specification fixes for major version 1. */
#ifndef DEVBUF_IO_DLPACK_ABI_H
#define DEVBUF_IO_DLPACK_ABI_H

#include "io/exchange.h"

enum { DLPACK_MAJOR = 1 };
enum { DLPACK_READ_ONLY = 1 };
enum { DLPACK_CUDA = 2 };
/* The kinds of memory that a CPU can address. */
enum { DLPACK_CPU = 1, DLPACK_CUDA_HOST = 3, DLPACK_ROCM_HOST = 11, DLPACK_CUDA_MANAGED = 13 };

typedef struct {
    void *data;
    int32_t device_type, device_id;
    int32_t rank;
    foreign_type_t type;
    int64_t *shape, *strides; /* in elements; NULL strides mean row-major */
    uint64_t byte_offset;     /* from `data` to element zero */
} dlpack_tensor_t;

typedef struct DLManagedTensor {
    dlpack_tensor_t tensor;
    void *context;
    void (*deleter)(struct DLManagedTensor *self);
} dlpack_legacy_t;

/* Only the fields up to the deleter are the same in every major version. */
typedef struct DLManagedTensorVersioned {
    uint32_t major, minor;
    void *context;
    void (*deleter)(struct DLManagedTensorVersioned *self);
    uint64_t flags;
    dlpack_tensor_t tensor;
} dlpack_versioned_t;

#endif
