#include "base/error.h"
#include "base/heap.h"
#include "io/dlpack_abi.h"

#include <devbuf/interop.h>

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

/* ---- Exports ---- */

typedef struct {
    dlpack_versioned_t versioned; /* the consumer is given one of these two */
    dlpack_legacy_t legacy;
    loan_t loan;
    /* Copies, since the consumer's pointers to them are not const. */
    int64_t shape[DEVBUF_MAX_RANK], strides[DEVBUF_MAX_RANK];
} export_t;

static void end_export(export_t *export) {
    devbuf_release(export->loan.handle);
    free(export);
}

static void delete_versioned(dlpack_versioned_t *self) {
    if (self)
        end_export(self->context);
}

static void delete_legacy(dlpack_legacy_t *self) {
    if (self)
        end_export(self->context);
}

static void describe(export_t *export) {
    const devbuf_t *b = export->loan.handle;
    memcpy(export->shape, devbuf_shape(b), devbuf_rank(b) * sizeof(int64_t));
    memcpy(export->strides, devbuf_strides(b), devbuf_rank(b) * sizeof(int64_t));
    /* The offset stays 0 because some consumers ignore it. */
    const dlpack_tensor_t tensor = {.data = devbuf_len(b) > 0 ? export->loan.data : NULL,
                                    .device_type = DLPACK_CPU,
                                    .rank = (int32_t)devbuf_rank(b),
                                    .type = foreign_type_of(devbuf_type(b)),
                                    .shape = export->shape,
                                    .strides = export->strides};
    const uint64_t flags = devbuf_is_writable(b) ? 0 : DLPACK_READ_ONLY;
    const uint32_t minor = tensor.type.code > CODE_BOOL; /* the oldest that has the type */
    export->versioned =
        (dlpack_versioned_t){DLPACK_MAJOR, minor, export, delete_versioned, flags, tensor};
    export->legacy = (dlpack_legacy_t){tensor, export, delete_legacy};
}

/* One of the two outputs is NULL. */
static devbuf_status_t export_tensor(const devbuf_t *b, dlpack_versioned_t **versioned,
                                     dlpack_legacy_t **legacy) {
    loan_t loan;
    TRY(check_lendable(b));
    TRY(loan_begin(&loan, b, versioned != NULL));
    export_t *export = heap_malloc(sizeof *export);
    if (!export) {
        devbuf_release(loan.handle);
        return FAIL_HOST_MEMORY(sizeof *export);
    }
    export->loan = loan;
    describe(export);
    if (versioned)
        *versioned = &export->versioned;
    else
        *legacy = &export->legacy;
    return DEVBUF_OK;
}

devbuf_status_t devbuf_to_dlpack(const devbuf_t *b, struct DLManagedTensorVersioned **out) {
    BEGIN_CALL_WITH(out);
    return export_tensor(b, out, NULL);
}

devbuf_status_t devbuf_to_dlpack_legacy(const devbuf_t *b, struct DLManagedTensor **out) {
    BEGIN_CALL_WITH(out);
    return export_tensor(b, NULL, out);
}

/* ---- Imports ---- */

static void release_versioned(void *context) {
    dlpack_versioned_t *tensor = context;
    if (tensor && tensor->deleter)
        tensor->deleter(tensor);
}

static void release_legacy(void *context) {
    dlpack_legacy_t *tensor = context;
    if (tensor && tensor->deleter)
        tensor->deleter(tensor);
}

static devbuf_status_t wrap_tensor(const dlpack_tensor_t *tensor, devbuf_access_t access,
                                   void (*release)(void *context), void *context, devbuf_t **out) {
    const int32_t device = tensor->device_type;
    if (device != DLPACK_CPU && device != DLPACK_CUDA_HOST && device != DLPACK_ROCM_HOST &&
        device != DLPACK_CUDA_MANAGED)
        return FAIL(DEVBUF_ERR_UNSUPPORTED,
                    "the tensor is on DLPack device type %" PRId32
                    ", which the CPU cannot address; move it to the CPU first",
                    device);
    if (tensor->rank < 0)
        return FAIL(DEVBUF_ERR_INVALID_ARGUMENT, "the tensor has rank %" PRId32, tensor->rank);
    if (tensor->byte_offset > PTRDIFF_MAX)
        return FAIL(DEVBUF_ERR_TOO_LARGE, "byte_offset %" PRIu64 " leaves the address space",
                    tensor->byte_offset);
    devbuf_type_t type;
    TRY(foreign_type_decode(tensor->type, foreign_type_of, &type));
    void *data = tensor->data ? (char *)tensor->data + tensor->byte_offset : NULL;
    return devbuf_wrap_strided(type, data, (size_t)tensor->rank, tensor->shape, tensor->strides,
                               access, release, context, out);
}

static devbuf_status_t import_versioned(dlpack_versioned_t *tensor, devbuf_t **out) {
    REQUIRE(out);
    *out = NULL;
    REQUIRE(tensor);
    if (tensor->major != DLPACK_MAJOR)
        return FAIL(DEVBUF_ERR_UNSUPPORTED,
                    "the tensor has DLPack version %" PRIu32 ".%" PRIu32
                    "; ask its producer for version %d",
                    tensor->major, tensor->minor, DLPACK_MAJOR);
    const devbuf_access_t access =
        tensor->flags & DLPACK_READ_ONLY ? DEVBUF_READ : DEVBUF_READ_WRITE;
    return wrap_tensor(&tensor->tensor, access, release_versioned, tensor, out);
}

static devbuf_status_t import_legacy(dlpack_legacy_t *tensor, devbuf_t **out) {
    REQUIRE(out);
    *out = NULL;
    REQUIRE(tensor);
    return wrap_tensor(&tensor->tensor, DEVBUF_READ_WRITE, release_legacy, tensor, out);
}

devbuf_status_t devbuf_from_dlpack(struct DLManagedTensorVersioned *tensor, devbuf_t **out) {
    BEGIN_CALL();
    const devbuf_status_t status = import_versioned(tensor, out);
    if (status != DEVBUF_OK)
        release_versioned(tensor);
    return status;
}

devbuf_status_t devbuf_from_dlpack_legacy(struct DLManagedTensor *tensor, devbuf_t **out) {
    BEGIN_CALL();
    const devbuf_status_t status = import_legacy(tensor, out);
    if (status != DEVBUF_OK)
        release_legacy(tensor);
    return status;
}
