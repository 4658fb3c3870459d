#include "base/error.h"
#include "core/apply.h"
#include "core/check.h"
#include "core/create.h"

/* Gives a handle that is alone with its owner a new extent, within the bytes that its block has. */
static void set_extent(devbuf_t *b, int64_t extent) {
    b->shape[0] = extent;
    draft_count(b);
    b->owner->reach = handle_reach(b);
}

static bool fits_in_place(const devbuf_t *b, const devbuf_t *wanted) {
    if (!owner_is_sole_user(b->owner))
        return false;
    if (wanted->shape[0] < b->shape[0])
        return true;
    for (size_t axis = 0; axis < b->rank; axis++)
        if (b->strides[axis] != wanted->strides[axis])
            return false;
    const uint64_t start = (uint64_t)b->offset + (uint64_t)b->owner->shift;
    const uint64_t capacity = b->owner->block->allocation.bytes;
    return start <= capacity && devbuf_bytes(wanted) <= capacity - start;
}

/* Room for half as much again makes a run of appends take linear time. It is only a wish. */
static devbuf_status_t allocate(const block_kind_t *kind, const devbuf_t *b, devbuf_t *wanted,
                                devbuf_t **out) {
    const int64_t extent = wanted->shape[0];
    int64_t roomy;
    if (extent > b->shape[0] && checked_add(b->shape[0], b->shape[0] / 2, &roomy) &&
        roomy > extent) {
        wanted->shape[0] = roomy;
        error_mute();
        const devbuf_status_t status =
            buffer_new(kind, b->rank, wanted->shape, DEVBUF_ROW_MAJOR, out);
        error_unmute();
        wanted->shape[0] = extent;
        if (status == DEVBUF_OK) {
            set_extent(*out, extent);
            return DEVBUF_OK;
        }
    }
    return buffer_new(kind, b->rank, wanted->shape, DEVBUF_ROW_MAJOR, out);
}

static devbuf_status_t resized_copy(const devbuf_t *b, devbuf_t *wanted, devbuf_t **out) {
    const pin_t pin = owner_pin_read(b->owner);
    block_kind_t kind = block_kind(pin.block);
    kind.type = b->type;
    devbuf_t *copy = NULL;
    const devbuf_status_t status = allocate(&kind, b, wanted, &copy);
    owner_unpin(&pin);
    TRY(status);

    const int64_t kept = MIN(b->shape[0], wanted->shape[0]);
    devbuf_t to, from;
    draft_view(&to, copy);
    draft_view(&from, b);
    draft_narrow(&to, 0, 0, kept);
    draft_narrow(&from, 0, 0, kept);
    return handle_deliver(assign(&to, &from), copy, out);
}

devbuf_status_t devbuf_resize(devbuf_t *b, size_t len) {
    BEGIN_CALL();
    REQUIRE(b);
    if (b->rank == 0)
        return FAIL(DEVBUF_ERR_RANK_MISMATCH, "a buffer of rank 0 has no axis to resize");
    if (len == (size_t)b->shape[0])
        return DEVBUF_OK;
    devbuf_t wanted;
    draft_view(&wanted, b);
    TRY(check_length(len, &wanted.shape[0]));
    TRY(check_shape(b->type, b->rank, wanted.shape));
    TRY(check_origin(b->rank, wanted.shape, b->origin));
    TRY(check_unmapped(b));
    draft_dense(&wanted, b->type, b->rank, wanted.shape, DEVBUF_ROW_MAJOR);

    if (fits_in_place(b, &wanted)) {
        set_extent(b, wanted.shape[0]);
        return DEVBUF_OK;
    }
    devbuf_t *copy = NULL;
    TRY(resized_copy(b, &wanted, &copy));
    handle_set_writable(copy, b->is_writable);
    handle_become(b, copy);
    return DEVBUF_OK;
}
