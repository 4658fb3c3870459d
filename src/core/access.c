#include "core/access.h"

#include "base/error.h"
#include "base/types.h"
#include "core/apply.h"
#include "core/check.h"
#include "core/create.h"
#include "core/mapping.h"
#include "core/scalar.h"
#include "core/text.h"

#include <string.h>

/* The caller's memory as a buffer for the length of one call, with nothing allocated. */
typedef struct {
    block_t block;
    owner_t owner;
    devbuf_t handle;
} borrowed_t;

static const devbuf_t *borrow(borrowed_t *borrowed, const void *data, const devbuf_t *like) {
    const uint64_t bytes = devbuf_bytes(like);
    block_init_borrowed(&borrowed->block, (void *)data, bytes);
    owner_init(&borrowed->owner, &borrowed->block, (reach_t){{0, bytes}, bytes});
    draft_dense(&borrowed->handle, like->type, like->rank, like->shape, DEVBUF_ROW_MAJOR);
    borrowed->handle.owner = &borrowed->owner;
    return &borrowed->handle;
}

/* Kernels need aligned elements, so data from a packed record goes through a copy. */
static bool is_usable_in_place(const devbuf_t *b, const void *data) {
    return b->len == 0 || (uintptr_t)data % type_alignment(b->type) == 0;
}

devbuf_status_t read_elements(const devbuf_t *b, void *data) {
    borrowed_t borrowed;
    if (is_usable_in_place(b, data))
        return assign(borrow(&borrowed, data, b), b);
    devbuf_t *aligned = NULL;
    TRY(result_copy(devbuf_host(), b->type, b, &aligned));
    memcpy(data, aligned->owner->block->allocation.host, devbuf_bytes(b));
    devbuf_release(aligned);
    return DEVBUF_OK;
}

devbuf_status_t write_elements(const devbuf_t *b, const void *data) {
    borrowed_t borrowed;
    if (is_usable_in_place(b, data))
        return assign(b, borrow(&borrowed, data, b));
    devbuf_t *aligned = NULL;
    TRY(result_new(devbuf_host(), b->type, b->rank, b->shape, &aligned));
    memcpy(aligned->owner->block->allocation.host, data, devbuf_bytes(b));
    const devbuf_status_t status = assign(b, aligned);
    devbuf_release(aligned);
    return status;
}

devbuf_status_t devbuf_from_host(devbuf_device_t *device, devbuf_type_t type, const void *data,
                                 size_t len, devbuf_t **out) {
    BEGIN_CALL_WITH(out);
    if (len > 0)
        REQUIRE(data);
    devbuf_t *b = NULL;
    TRY(vector_new(device, type, len, &b));
    return handle_deliver(write_elements(b, data), b, out);
}

static devbuf_status_t check_array(const devbuf_t *b, devbuf_type_t type, const void *data,
                                   size_t len) {
    REQUIRE(b);
    if (len > 0)
        REQUIRE(data);
    TRY(check_has_type(b, type));
    if (len != b->len)
        return FAIL(DEVBUF_ERR_SHAPE_MISMATCH, "the buffer has %zu elements, the array %zu", b->len,
                    len);
    return DEVBUF_OK;
}

devbuf_status_t devbuf_read(const devbuf_t *b, devbuf_type_t type, void *data, size_t len) {
    BEGIN_CALL();
    TRY(check_array(b, type, data, len));
    return read_elements(b, data);
}

devbuf_status_t devbuf_write(devbuf_t *b, devbuf_type_t type, const void *data, size_t len) {
    BEGIN_CALL();
    TRY(check_array(b, type, data, len));
    TRY(check_writable(b));
    return write_elements(b, data);
}

static devbuf_status_t draft_element(devbuf_t *element, const devbuf_t *b, size_t rank,
                                     const int64_t *index) {
    REQUIRE(b);
    if (rank != b->rank)
        return FAIL(DEVBUF_ERR_RANK_MISMATCH, "the index has rank %zu, the buffer rank %zu", rank,
                    b->rank);
    if (rank > 0)
        REQUIRE(index);
    draft_view(element, b);
    for (size_t axis = 0; axis < rank; axis++) {
        if (index[axis] < 0 || index[axis] >= b->shape[axis])
            return FAIL(DEVBUF_ERR_OUT_OF_RANGE, "index %s is outside shape %s",
                        list_text(rank, index).chars, shape_text(b).chars);
        draft_narrow(element, axis, index[axis], 1);
    }
    return DEVBUF_OK;
}

devbuf_status_t devbuf_get(const devbuf_t *b, size_t rank, const int64_t *index,
                           devbuf_scalar_t *out) {
    BEGIN_CALL();
    REQUIRE(out);
    devbuf_t element;
    TRY(draft_element(&element, b, rank, index));
    devbuf_scalar_t scalar = {.type = b->type, .value.c128 = {0, 0}};
    TRY(read_elements(&element, &scalar.value));
    if (scalar.type == DEVBUF_BOOL) /* C's bool may hold nothing but 0 and 1 */
        scalar.value.u8 = scalar.value.u8 != 0;
    *out = scalar;
    return DEVBUF_OK;
}

devbuf_status_t devbuf_set(devbuf_t *b, size_t rank, const int64_t *index,
                           const devbuf_scalar_t *value) {
    BEGIN_CALL();
    devbuf_t element;
    TRY(draft_element(&element, b, rank, index));
    TRY(check_writable(b));
    devbuf_scalar_t scalar;
    TRY(scalar_for_storage(value, b->type, &scalar));
    return assign_scalar(&element, &scalar);
}

/* Mappings come and go through const handles: they are no part of what a handle is. */
static footprint_set_t *mappings_of(const devbuf_t *b) {
    return &((devbuf_t *)b)->mappings;
}

static devbuf_status_t check_map(const devbuf_t *b, devbuf_type_t type, devbuf_access_t access) {
    REQUIRE(b);
    TRY(check_access(access, DEVBUF_DISCARD | DEVBUF_STRIDED));
    TRY(check_has_type(b, type));
    if (access & DEVBUF_WRITE)
        TRY(check_writable(b));
    if (!devbuf_is_mappable(b))
        return FAIL(DEVBUF_ERR_NOT_MAPPABLE,
                    "the buffer is in device memory; use devbuf_read and devbuf_write, or allocate "
                    "it as DEVBUF_MEMORY_PINNED or DEVBUF_MEMORY_UNIFIED");
    return check_followable(b, access);
}

devbuf_status_t devbuf_map(const devbuf_t *b, devbuf_type_t type, devbuf_access_t access,
                           void **data) {
    BEGIN_CALL_WITH(data);
    TRY(check_map(b, type, access));
    pin_mode_t mode = access & DEVBUF_WRITE ? PIN_WRITE : PIN_READ;
    if (access & DEVBUF_DISCARD && handle_covers_owner(b))
        mode = PIN_OVERWRITE;
    const footprint_t bytes = handle_footprint(b, 0);
    return mapping_begin(mappings_of(b), b->owner, b->len > 0 ? &bytes : NULL, mode, data);
}

void devbuf_unmap(const devbuf_t *b, const void *data) {
    if (b && data)
        mapping_end(mappings_of(b), b->owner, data);
}
