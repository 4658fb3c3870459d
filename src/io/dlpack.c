#include "base/error.h"
#include "base/heap.h"
#include "io/dlpack_abi.h"

#include <devbuf/interop.h>
#include <devbuf/share.h>
#include <devbuf/view.h>

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

/* ---- Exports ---- */

typedef struct {
    dlpack_versioned_t versioned; /* the consumer is given one of these two */
    dlpack_legacy_t legacy;
    loan_t loan;
    int32_t device_type, device_id;
    /* Copies, since the consumer's pointers to them are not const. */
    int64_t shape[DEVBUF_MAX_RANK], strides[DEVBUF_MAX_RANK];
} export_t;

static void end_export(export_t *export) {
    if (export->device_type == DLPACK_CUDA) /* a deleter has nobody to report a failure to */
        (void)devbuf_take_from_cuda(export->loan.handle, NULL);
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
                                    .device_type = export->device_type,
                                    .device_id = export->device_id,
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

static devbuf_status_t lend_to_cuda(loan_t *loan, const devbuf_t *b, bool knows_read_only,
                                    int32_t *device_id) {
    if (!devbuf_is_writable(b) && !knows_read_only)
        return FAIL(DEVBUF_ERR_READ_ONLY,
                    "this form cannot mark a tensor read-only; use devbuf_to_dlpack");
    devbuf_cuda_place_t place;
    TRY(devbuf_hand_to_cuda(b, NULL, &place));
    loan->data = place.data;
    *device_id = place.device;
    return devbuf_view(b, devbuf_is_writable(b) ? DEVBUF_READ_WRITE : DEVBUF_READ, &loan->handle);
}

/* One of the two outputs is NULL. */
static devbuf_status_t export_tensor(const devbuf_t *b, dlpack_versioned_t **versioned,
                                     dlpack_legacy_t **legacy) {
    loan_t loan;
    const int32_t device_type = devbuf_is_shareable(b) ? DLPACK_CUDA : DLPACK_CPU;
    int32_t device_id = 0;
    if (device_type == DLPACK_CUDA) {
        TRY(lend_to_cuda(&loan, b, versioned != NULL, &device_id));
    } else {
        TRY(check_lendable(b));
        TRY(loan_begin(&loan, b, versioned != NULL));
    }
    export_t *export = heap_malloc(sizeof *export);
    if (!export) {
        devbuf_release(loan.handle);
        return FAIL_HOST_MEMORY(sizeof *export);
    }
    export->loan = loan;
    export->device_type = device_type;
    export->device_id = device_id;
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

static devbuf_status_t find_elements(const dlpack_tensor_t *tensor, devbuf_type_t *type,
                                     void **data) {
    if (tensor->rank < 0)
        return FAIL(DEVBUF_ERR_INVALID_ARGUMENT, "the tensor has rank %" PRId32, tensor->rank);
    if (tensor->byte_offset > PTRDIFF_MAX)
        return FAIL(DEVBUF_ERR_TOO_LARGE, "byte_offset %" PRIu64 " leaves the address space",
                    tensor->byte_offset);
    TRY(foreign_type_decode(tensor->type, foreign_type_of, type));
    *data = tensor->data ? (char *)tensor->data + tensor->byte_offset : NULL;
    return DEVBUF_OK;
}

static devbuf_status_t wrap_tensor(const dlpack_tensor_t *tensor, devbuf_access_t access,
                                   void (*release)(void *context), void *context, devbuf_t **out) {
    const int32_t device = tensor->device_type;
    if (device != DLPACK_CPU && device != DLPACK_CUDA_HOST && device != DLPACK_ROCM_HOST &&
        device != DLPACK_CUDA_MANAGED)
        return FAIL(DEVBUF_ERR_UNSUPPORTED,
                    "the tensor is on DLPack device type %" PRId32
                    ", which the CPU cannot address; move it to the CPU first, or bring CUDA's in "
                    "with devbuf_from_dlpack_to",
                    device);
    devbuf_type_t type;
    void *data = NULL;
    TRY(find_elements(tensor, &type, &data));
    return devbuf_wrap_strided(type, data, (size_t)tensor->rank, tensor->shape, tensor->strides,
                               access, release, context, out);
}

static devbuf_status_t check_versioned(const dlpack_versioned_t *tensor, devbuf_t **out) {
    REQUIRE(out);
    *out = NULL;
    REQUIRE(tensor);
    if (tensor->major != DLPACK_MAJOR)
        return FAIL(DEVBUF_ERR_UNSUPPORTED,
                    "the tensor has DLPack version %" PRIu32 ".%" PRIu32
                    "; ask its producer for version %d",
                    tensor->major, tensor->minor, DLPACK_MAJOR);
    return DEVBUF_OK;
}

static devbuf_status_t import_versioned(dlpack_versioned_t *tensor, devbuf_t **out) {
    TRY(check_versioned(tensor, out));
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

static devbuf_status_t copy_tensor(const dlpack_versioned_t *versioned, devbuf_device_t *device,
                                   void *stream, devbuf_t **out) {
    TRY(check_versioned(versioned, out));
    const dlpack_tensor_t *tensor = &versioned->tensor;
    if (tensor->device_type != DLPACK_CUDA) {
        DEVBUF_AUTO devbuf_t *wrapped = NULL;
        TRY(wrap_tensor(tensor, DEVBUF_READ, NULL, NULL, &wrapped));
        return devbuf_to_device(wrapped, device, out);
    }
    devbuf_type_t type;
    void *data = NULL;
    TRY(find_elements(tensor, &type, &data));
    return devbuf_copy_from_cuda(device, type, data, (size_t)tensor->rank, tensor->shape,
                                 tensor->strides, stream, out);
}

devbuf_status_t devbuf_from_dlpack_to(struct DLManagedTensorVersioned *tensor,
                                      devbuf_device_t *device, void *stream, devbuf_t **out) {
    BEGIN_CALL();
    const devbuf_status_t status = copy_tensor(tensor, device, stream, out);
    release_versioned(tensor);
    return status;
}
