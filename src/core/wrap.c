/* The caller's memory as a host buffer. */
#include "core/wrap.h"

#include "base/arithmetic.h"
#include "base/error.h"
#include "base/heap.h"
#include "base/types.h"
#include "core/check.h"
#include "core/text.h"

#include <stdlib.h>

typedef struct {
    void *data;
    devbuf_access_t access;
    bool is_borrowed;
    void (*release)(void *context);
    void *context;
} loan_t;

/* Gives the draft these strides, and the offset of element zero above its lowest element. */
static devbuf_status_t take_strides(devbuf_t *draft, const int64_t *strides) {
    int64_t below, above;
    TRY(check_strides(draft->type, draft->rank, draft->shape, strides, &below, &above));
    for (size_t axis = 0; axis < draft->rank; axis++)
        draft->strides[axis] = strides[axis];
    draft->offset = below * (int64_t)type_size(draft->type);
    return DEVBUF_OK;
}

devbuf_status_t draft_layout(devbuf_t *draft, devbuf_type_t type, size_t rank, const int64_t *shape,
                             const int64_t *strides, devbuf_access_t access) {
    TRY(check_shape(type, rank, shape));
    TRY(check_access(access, 0));
    draft_dense(draft, type, rank, shape, DEVBUF_ROW_MAJOR);
    if (strides)
        TRY(take_strides(draft, strides));
    draft->is_writable = access & DEVBUF_WRITE && !handle_may_overlap_itself(draft);
    return DEVBUF_OK;
}

static devbuf_status_t check_data(const devbuf_t *draft, const void *data) {
    if (draft->len > 0)
        REQUIRE(data);
    const uintptr_t address = (uintptr_t)data;
    if (address % type_alignment(draft->type) != 0)
        return FAIL(DEVBUF_ERR_MISALIGNED,
                    "the address of %s data must be a multiple of %zu; devbuf_from_host copies "
                    "from any address",
                    type_name(draft->type), type_alignment(draft->type));
    const uint64_t below = (uint64_t)draft->offset, above = handle_reach(draft).span.end - below;
    if (below > address || above > UINTPTR_MAX - address)
        return FAIL(DEVBUF_ERR_TOO_LARGE, "shape %s with strides %s leaves the address space",
                    shape_text(draft).chars, list_text(draft->rank, draft->strides).chars);
    return DEVBUF_OK;
}

/* Whether some step leaves a page between itself and all that the shorter ones reach. */
static bool leaves_out_pages(const devbuf_t *draft) {
    enum { LEAST_PAGE_BYTES = 4096 };
    for (size_t axis = 0; axis < draft->rank && draft->len > 0; axis++) {
        const int64_t step = draft->shape[axis] > 1 ? magnitude(draft->strides[axis]) : 0;
        int64_t gap = step - 1;
        for (size_t other = 0; other < draft->rank; other++)
            if (draft->shape[other] > 1 && magnitude(draft->strides[other]) < step)
                gap -= (draft->shape[other] - 1) * magnitude(draft->strides[other]);
        if (gap * (int64_t)type_size(draft->type) >= LEAST_PAGE_BYTES)
            return true;
    }
    return false;
}

static devbuf_status_t wrap(devbuf_type_t type, size_t rank, const int64_t *shape,
                            const int64_t *strides, const loan_t *loan, devbuf_t **out) {
    devbuf_t draft;
    TRY(draft_layout(&draft, type, rank, shape, strides, loan->access));
    TRY(check_data(&draft, loan->data));

    block_t *block = heap_malloc(sizeof *block);
    if (!block)
        return FAIL_HOST_MEMORY(sizeof *block);
    block_init_borrowed(block, draft.offset ? (char *)loan->data - draft.offset : loan->data,
                        handle_reach(&draft).span.end);
    block->allocation.has_holes = leaves_out_pages(&draft);
    block->is_borrowed = loan->is_borrowed;
    block->is_read_only = !(loan->access & DEVBUF_WRITE);
    block->entry.type = type;
    TRY(publish_block(block, &draft, out));
    /* Set last, so that no failure runs it. */
    block->release = loan->release;
    block->context = loan->context;
    return DEVBUF_OK;
}

static devbuf_status_t wrap_vector(devbuf_type_t type, size_t len, const loan_t *loan,
                                   devbuf_t **out) {
    int64_t extent;
    TRY(check_length(len, &extent));
    return wrap(type, 1, &extent, NULL, loan, out);
}

devbuf_status_t devbuf_wrap(devbuf_type_t type, void *data, size_t len, devbuf_t **out) {
    BEGIN_CALL_WITH(out);
    const loan_t loan = {.data = data, .access = DEVBUF_READ_WRITE, .is_borrowed = true};
    return wrap_vector(type, len, &loan, out);
}

devbuf_status_t devbuf_wrap_const(devbuf_type_t type, const void *data, size_t len,
                                  devbuf_t **out) {
    BEGIN_CALL_WITH(out);
    const loan_t loan = {.data = (void *)data, .access = DEVBUF_READ, .is_borrowed = true};
    return wrap_vector(type, len, &loan, out);
}

devbuf_status_t devbuf_wrap_strided(devbuf_type_t type, void *data, size_t rank,
                                    const int64_t *shape, const int64_t *strides,
                                    devbuf_access_t access, void (*release)(void *context),
                                    void *context, devbuf_t **out) {
    BEGIN_CALL_WITH(out);
    const loan_t loan = {data, access, true, release, context};
    return wrap(type, rank, shape, strides, &loan, out);
}

devbuf_status_t devbuf_adopt(devbuf_type_t type, void *data, size_t len, devbuf_access_t access,
                             void (*release)(void *context), void *context, devbuf_t **out) {
    BEGIN_CALL_WITH(out);
    const loan_t loan = {data, access, false, release, context};
    return wrap_vector(type, len, &loan, out);
}
