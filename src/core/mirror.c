/* One array in two places. Each side is a watched buffer, and the watches say which is newer. */
#include "base/error.h"
#include "base/heap.h"
#include "core/apply.h"
#include "core/check.h"
#include "core/create.h"
#include "core/watch.h"

#include <devbuf/mirror.h>

#include <stdlib.h>

enum { SIDES = 2 };

struct devbuf_mirror_s {
    turn_t turn;      /* held from finding a side stale until both are clean */
    watch_t *filling; /* the side that the holder copies to, which a fork may cut short */
    watch_t sides[SIDES];
};

static const char *const side_names[SIDES] = {"host", "device"};

static bool is_side(devbuf_side_t side) {
    return (unsigned)side < SIDES;
}

static devbuf_status_t view_all(const devbuf_t *b, bool is_writable, devbuf_t **out) {
    devbuf_t draft;
    draft_view(&draft, b);
    draft_copy_origin(&draft, b);
    draft.is_writable = is_writable;
    return handle_publish(&draft, out);
}

/* In the host side's order, so that a copy between the two is a plain transfer. */
static devbuf_status_t allocate_like(const devbuf_t *host, devbuf_device_t *device,
                                     devbuf_t **out) {
    const bool is_by_columns = devbuf_is_contiguous(host, DEVBUF_COL_MAJOR) &&
                               !devbuf_is_contiguous(host, DEVBUF_ROW_MAJOR);
    const pin_t pin = owner_pin_read(host->owner);
    const block_kind_t kind = {device, DEVBUF_MEMORY_DEVICE, host->type, pin.block->entry.label};
    const devbuf_status_t status = buffer_new(
        &kind, host->rank, host->shape, is_by_columns ? DEVBUF_COL_MAJOR : DEVBUF_ROW_MAJOR, out);
    owner_unpin(&pin);
    TRY(status);
    draft_copy_origin(*out, host);
    return DEVBUF_OK;
}

static devbuf_status_t assemble(devbuf_mirror_t *m, const devbuf_t *host, devbuf_device_t *device) {
    devbuf_t *side = NULL;
    TRY(view_all(host, host->is_writable, &side));
    watch_begin(&m->sides[DEVBUF_SIDE_HOST], side, true);
    TRY(allocate_like(host, device, &side));
    watch_begin(&m->sides[DEVBUF_SIDE_DEVICE], side, false);
    return DEVBUF_OK;
}

/* NOLINTNEXTLINE(readability-non-const-parameter): the mirror writes to it later */
devbuf_status_t devbuf_mirror_new(devbuf_t *host, devbuf_device_t *device, devbuf_mirror_t **out) {
    BEGIN_CALL_WITH(out);
    REQUIRE(host);
    REQUIRE(device);
    if (!devbuf_is_mappable(host))
        return FAIL(DEVBUF_ERR_DEVICE_MISMATCH,
                    "the host side is in the memory of %s; bring it to the host with "
                    "devbuf_to_device, or allocate it as DEVBUF_MEMORY_PINNED",
                    handle_device(host)->backend->info.name);
    devbuf_mirror_t *m = heap_malloc(sizeof *m);
    if (!m)
        return FAIL_HOST_MEMORY(sizeof *m);
    *m = (devbuf_mirror_t){0};
    const devbuf_status_t status = assemble(m, host, device);
    if (status == DEVBUF_OK)
        *out = m;
    else
        devbuf_mirror_release(m);
    return status;
}

static devbuf_status_t bring_up_to_date(devbuf_mirror_t *m, devbuf_side_t side, bool discards) {
    watch_t *wanted = &m->sides[side], *other = &m->sides[!side];
    if (m->filling)
        watch_clear(m->filling);
    m->filling = NULL;
    if (!watch_is_dirty(other))
        return DEVBUF_OK;
    if (!discards) {
        if (watch_is_dirty(wanted))
            return FAIL(DEVBUF_ERR_BUSY,
                        "both sides were written, so a copy would lose the changes on the %s; "
                        "view the side to keep with DEVBUF_WRITE | DEVBUF_DISCARD",
                        side_names[side]);
        m->filling = wanted;
        const devbuf_status_t status = assign(wanted->view, other->view);
        watch_clear(wanted);
        m->filling = NULL;
        TRY(status);
    }
    watch_clear(other);
    return DEVBUF_OK;
}

devbuf_status_t devbuf_mirror_view(devbuf_mirror_t *m, devbuf_side_t side, devbuf_access_t access,
                                   devbuf_t **out) {
    BEGIN_CALL_WITH(out);
    REQUIRE(m);
    if (!is_side(side))
        return FAIL(DEVBUF_ERR_INVALID_ARGUMENT, "unknown side %d", (int)side);
    TRY(check_access(access, DEVBUF_DISCARD));
    if (access & DEVBUF_WRITE) /* even on the device, whose changes must be able to come back */
        TRY(check_writable(m->sides[DEVBUF_SIDE_HOST].view));

    devbuf_t *view = NULL;
    TRY(view_all(m->sides[side].view, access & DEVBUF_WRITE, &view));
    turn_take(&m->turn);
    const devbuf_status_t status = bring_up_to_date(m, side, access & DEVBUF_DISCARD);
    turn_give(&m->turn);
    return handle_deliver(status, view, out);
}

bool devbuf_mirror_is_dirty(const devbuf_mirror_t *m, devbuf_side_t side) {
    return m && is_side(side) && watch_is_dirty(&m->sides[side]);
}

void devbuf_mirror_release(devbuf_mirror_t *m) {
    if (!m)
        return;
    for (size_t side = 0; side < SIDES; side++)
        watch_end(&m->sides[side]);
    free(m);
}
