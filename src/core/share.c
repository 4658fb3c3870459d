/* New values that put off their copy for as long as they can, and handles that change value. */
#include "base/error.h"
#include "core/check.h"
#include "core/create.h"
#include "core/scalar.h"

#include <devbuf/ops.h>

/* Whether a new owner, writable or not, could keep src's present value without a copy. */
static bool can_defer(const devbuf_t *src, bool is_writable) {
    owner_t *owner = src->owner;
    spin_lock(owner->lock);
    const bool is_borrowed = owner->block->is_borrowed, is_read_only = owner->block->is_read_only;
    spin_unlock(owner->lock);

    if (is_writable && handle_may_overlap_itself(src))
        return false;
    /* A shared buffer promises to outlive a borrow; a copy-on-write one extends the borrow. */
    if (is_borrowed)
        return is_read_only && is_writable;
    /* Sharing a part would make the next write to any other part copy the whole. */
    return owner->is_frozen || handle_covers_owner(src);
}

/* That new owner, with src's layout and its origin at 0. Leaves `*out` NULL if a mapping, or a
 * write that is under way, could change the bytes unseen. */
static devbuf_status_t defer(const devbuf_t *src, bool is_writable, devbuf_t **out) {
    devbuf_t draft;
    draft_view(&draft, src);
    draft.is_writable = is_writable;
    TRY(owner_new_beside(src->owner, handle_reach(src), &draft.owner));
    if (!draft.owner)
        return DEVBUF_OK;
    draft.owner->is_frozen = !is_writable;
    return handle_publish_owner(&draft, out);
}

/* Whoever holds a mapping for write may use it again as soon as the call returns, so a copy that
 * was only queued has to have read the bytes by then. */
static devbuf_status_t await_copy(const devbuf_t *src, const pin_t *pin) {
    spin_lock(src->owner->lock);
    const bool is_mapped = src->owner->write_mappings > 0;
    spin_unlock(src->owner->lock);
    const footprint_t bytes = handle_footprint(src, 0);
    return is_mapped && src->len > 0 ? pin_wait(pin, &bytes, true) : DEVBUF_OK;
}

/* What a deferred copy would have been: the same device, memory kind and label. */
static devbuf_status_t copy_now(const devbuf_t *src, devbuf_order_t order, devbuf_t **out) {
    const pin_t pin = owner_pin_read(src->owner);
    block_kind_t kind = block_kind(pin.block);
    kind.type = src->type;
    devbuf_t *copy = NULL;
    devbuf_status_t status = buffer_copy(&kind, src, order, &copy);
    if (status == DEVBUF_OK)
        status = await_copy(src, &pin);
    owner_unpin(&pin);
    return handle_deliver(status, copy, out);
}

static devbuf_status_t share(const devbuf_t *src, bool is_writable, devbuf_t **out) {
    REQUIRE(src);
    if (can_defer(src, is_writable))
        TRY(defer(src, is_writable, out));
    if (!*out)
        TRY(copy_now(src, DEVBUF_ROW_MAJOR, out));
    handle_set_writable(*out, is_writable);
    draft_copy_origin(*out, src);
    return DEVBUF_OK;
}

devbuf_status_t devbuf_share(const devbuf_t *src, devbuf_t **out) {
    BEGIN_CALL_WITH(out);
    return share(src, false, out);
}

devbuf_status_t devbuf_cow(const devbuf_t *src, devbuf_t **out) {
    BEGIN_CALL_WITH(out);
    return share(src, true, out);
}

devbuf_status_t devbuf_contiguous(const devbuf_t *src, devbuf_order_t order, devbuf_t **out) {
    BEGIN_CALL_WITH(out);
    REQUIRE(src);
    TRY(check_order(order));
    /* Asked as for a read-only share, so that the result never depends on borrowed memory. */
    if (devbuf_is_contiguous(src, order) && can_defer(src, false))
        TRY(defer(src, true, out));
    return *out ? DEVBUF_OK : copy_now(src, order, out);
}

devbuf_status_t devbuf_make_mut(devbuf_t *b) {
    BEGIN_CALL();
    REQUIRE(b);
    if (b->is_writable)
        return owner_unshare(b->owner, PIN_WRITE);
    TRY(check_unmapped(b));
    if (owner_is_sole_user(b->owner) && !handle_may_overlap_itself(b)) {
        b->owner->reach = handle_reach(b);
        handle_set_writable(b, true);
        return DEVBUF_OK;
    }
    devbuf_t *copy = NULL;
    TRY(copy_now(b, DEVBUF_ROW_MAJOR, &copy));
    handle_become(b, copy);
    return DEVBUF_OK;
}

devbuf_status_t devbuf_move(devbuf_t *b, devbuf_device_t *device, devbuf_type_t type) {
    BEGIN_CALL();
    REQUIRE(b);
    REQUIRE(device);
    TRY(check_type(type));
    if (handle_device(b) == device && b->type == type)
        return DEVBUF_OK;
    TRY(check_unmapped(b));
    const pin_t pin = owner_pin_read(b->owner);
    const block_kind_t kind = {device, DEVBUF_MEMORY_DEVICE, type, pin.block->entry.label};
    devbuf_t *moved = NULL;
    const devbuf_status_t status = buffer_copy(&kind, b, DEVBUF_ROW_MAJOR, &moved);
    owner_unpin(&pin);
    TRY(status);
    handle_set_writable(moved, b->is_writable);
    handle_become(b, moved);
    return DEVBUF_OK;
}
