#include "base/error.h"
#include "base/heap.h"
#include "base/types.h"
#include "io/exchange.h"

#include <devbuf/interop.h>
#include <devbuf/view.h>

#include <inttypes.h>
#include <stdlib.h>

/* ---- The memory layout of Halide's runtime ---- */

enum { HOST_DIRTY = 1, DEVICE_DIRTY = 2 };
/* From this version on a type's lanes are a reserved field, which must be 0 where it had to be 1.
 */
enum { FIRST_WITHOUT_LANES = 22 };

typedef struct halide_buffer_t halide_buffer_t;
typedef int device_call_t(void *user_context, halide_buffer_t *buffer);

/* Only the start of the table, and only two of these are called. */
typedef struct {
    device_call_t *allocate, *free, *sync, *release, *copy_to_host;
} device_interface_t;

typedef struct {
    int32_t min, extent, stride;
    uint32_t flags;
} dimension_t;

struct halide_buffer_t {
    uint64_t device;
    const device_interface_t *device_interface;
    void *host; /* the element at the mins */
    uint64_t flags;
    foreign_type_t type;
    int32_t rank;
    dimension_t *dimensions; /* the fastest first */
    void *padding;
};

/* Halide's bool is a one-bit number that takes a byte. */
static foreign_type_t halide_type_of(devbuf_type_t type) {
    return type == DEVBUF_BOOL ? (foreign_type_t){CODE_UINT, 1, 1} : foreign_type_of(type);
}

static devbuf_status_t bring_to_host(halide_buffer_t *buffer) {
    if (!(buffer->flags & DEVICE_DIRTY))
        return DEVBUF_OK;
    if (buffer->flags & HOST_DIRTY)
        return FAIL(DEVBUF_ERR_BUSY, "both sides of the buffer are dirty; clear the flag of the "
                                     "side that is out of date");
    if (!buffer->device_interface)
        return FAIL(DEVBUF_ERR_INVALID_ARGUMENT,
                    "the buffer is dirty on a device, but has no device interface");
    const int code = buffer->device_interface->copy_to_host(NULL, buffer);
    if (code != 0)
        return FAIL(DEVBUF_ERR_DEVICE_LOST, "Halide's copy to the host failed with code %d", code);
    buffer->flags &= ~(uint64_t)DEVICE_DIRTY;
    return DEVBUF_OK;
}

/* ---- Exports ---- */

typedef struct {
    halide_buffer_t buffer; /* first, so that its address is the export's */
    dimension_t dimensions[DEVBUF_MAX_RANK];
    devbuf_t *handle;
} export_t;

static bool fits(int64_t number) {
    return number >= INT32_MIN && number <= INT32_MAX;
}

/* `strides` may be NULL, to check the rest before a copy is made. */
static devbuf_status_t describe_axes(const devbuf_t *b, const int64_t *strides,
                                     dimension_t *dimensions) {
    const size_t rank = devbuf_rank(b);
    for (size_t axis = 0; axis < rank; axis++) {
        const int64_t min = devbuf_origin(b)[axis], extent = devbuf_shape(b)[axis];
        const int64_t stride = strides ? strides[axis] : 0;
        if (!fits(min) || !fits(extent) || (extent > 0 && !fits(min + extent - 1)))
            return FAIL(DEVBUF_ERR_TOO_LARGE,
                        "axis %zu has origin %" PRId64 " and extent %" PRId64
                        ", but Halide's coordinates have 32 bits",
                        axis, min, extent);
        if (!fits(stride))
            return FAIL(DEVBUF_ERR_TOO_LARGE,
                        "axis %zu has stride %" PRId64 ", but Halide's strides have 32 bits", axis,
                        stride);
        dimensions[rank - 1 - axis] =
            (dimension_t){(int32_t)min, (int32_t)extent, (int32_t)stride, 0};
    }
    return DEVBUF_OK;
}

static devbuf_status_t begin_export(export_t *export, const devbuf_t *b) {
    loan_t loan;
    /* Before the loan, which counts as a write. A read-only handle lends a copy. */
    TRY(describe_axes(b, devbuf_is_writable(b) ? devbuf_strides(b) : NULL, export->dimensions));
    TRY(loan_begin(&loan, b, false));
    export->handle = loan.handle;
    /* Without the flag, a pipeline that runs on a GPU would not upload the elements. */
    export->buffer = (halide_buffer_t){.host = loan.data,
                                       .flags = HOST_DIRTY,
                                       .type = halide_type_of(devbuf_type(b)),
                                       .rank = (int32_t)devbuf_rank(b),
                                       .dimensions = export->dimensions};
    return describe_axes(b, devbuf_strides(loan.handle), export->dimensions);
}

devbuf_status_t devbuf_to_halide_version(const devbuf_t *b, unsigned major,
                                         struct halide_buffer_t **out) {
    BEGIN_CALL_WITH(out);
    REQUIRE(b);
    if (type_class(devbuf_type(b)) == CLASS_COMPLEX)
        return FAIL(DEVBUF_ERR_UNSUPPORTED,
                    "Halide has no type %s; devbuf_bitcast gives the parts as floats",
                    type_name(devbuf_type(b)));
    if (halide_type_of(devbuf_type(b)).code > CODE_BFLOAT)
        return FAIL(DEVBUF_ERR_UNSUPPORTED,
                    "Halide has no type %s; devbuf_cast gives its values exactly as f16",
                    type_name(devbuf_type(b)));
    TRY(check_lendable(b));
    export_t *export = heap_calloc(1, sizeof *export);
    if (!export)
        return FAIL_HOST_MEMORY(sizeof *export);
    const devbuf_status_t status = begin_export(export, b);
    export->buffer.type.lanes = major < FIRST_WITHOUT_LANES;
    if (status == DEVBUF_OK)
        *out = &export->buffer;
    else
        devbuf_halide_release(&export->buffer);
    return status;
}

#undef devbuf_to_halide
devbuf_status_t devbuf_to_halide(const devbuf_t *b, struct halide_buffer_t **out) {
    BEGIN_CALL();
    return devbuf_to_halide_version(b, FIRST_WITHOUT_LANES - 1, out);
}

void devbuf_halide_release(struct halide_buffer_t *exported) {
    if (!exported)
        return;
    if (exported->device_interface) {
        BEGIN_CALL();
        (void)bring_to_host(exported); /* Halide has told its own error handler */
        exported->device_interface->free(NULL, exported);
    }
    export_t *export = (export_t *)exported;
    devbuf_release(export->handle);
    free(export);
}

/* ---- Imports ---- */

static devbuf_status_t wrap_host_side(const halide_buffer_t *buffer, devbuf_t **out) {
    if (buffer->rank < 0 || buffer->rank > DEVBUF_MAX_RANK)
        return FAIL(DEVBUF_ERR_INVALID_ARGUMENT,
                    "the buffer has %" PRId32 " dimensions, and the limit is %d", buffer->rank,
                    DEVBUF_MAX_RANK);
    const size_t rank = (size_t)buffer->rank;
    if (rank > 0 && !buffer->dimensions)
        return FAIL(DEVBUF_ERR_INVALID_ARGUMENT, "buffer->dim is NULL");
    int64_t origin[DEVBUF_MAX_RANK], shape[DEVBUF_MAX_RANK], strides[DEVBUF_MAX_RANK];
    bool is_empty = false;
    for (size_t axis = 0; axis < rank; axis++) {
        const dimension_t *dimension = &buffer->dimensions[rank - 1 - axis];
        origin[axis] = dimension->min;
        shape[axis] = dimension->extent;
        strides[axis] = dimension->stride;
        is_empty |= dimension->extent == 0;
    }
    if (!buffer->host && !is_empty)
        return FAIL(DEVBUF_ERR_NOT_MAPPABLE,
                    "the buffer has no host memory: it is a bounds query, or lives on a device "
                    "alone; allocate its host side first");
    devbuf_type_t type;
    DEVBUF_AUTO devbuf_t *wrapped = NULL;
    TRY(foreign_type_decode(buffer->type, halide_type_of, &type));
    TRY(devbuf_wrap_strided(type, buffer->host, rank, shape, strides, DEVBUF_READ_WRITE, NULL, NULL,
                            &wrapped));
    return devbuf_translate(wrapped, rank, origin, out);
}

devbuf_status_t devbuf_from_halide(struct halide_buffer_t *buffer, devbuf_t **out) {
    BEGIN_CALL_WITH(out);
    REQUIRE(buffer);
    DEVBUF_AUTO devbuf_t *result = NULL;
    TRY(wrap_host_side(buffer, &result));
    TRY(bring_to_host(buffer));
    buffer->flags |= HOST_DIRTY;
    *out = result;
    result = NULL;
    return DEVBUF_OK;
}
