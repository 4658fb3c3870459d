#include "core/watch.h"

void watch_begin(watch_t *watch, devbuf_t *view, bool is_written) {
    *watch = (watch_t){.view = view};
    if (!is_written)
        watch_clear(watch);
}

void watch_end(watch_t *watch) {
    if (!watch->view)
        return;
    owner_t *owner = watch->view->owner;
    spin_lock(owner->lock);
    if (watch->bytes.is_in_set)
        footprint_set_remove(&owner->unwritten, &watch->bytes);
    spin_unlock(owner->lock);
    devbuf_release(watch->view);
}

bool watch_is_dirty(const watch_t *watch) {
    if (watch->view->len == 0)
        return false;
    const owner_t *owner = watch->view->owner;
    spin_lock(owner->lock);
    const bool is_dirty = !watch->bytes.is_in_set ||
                          footprint_set_find(&owner->mapped_for_write, &watch->bytes.footprint);
    spin_unlock(owner->lock);
    return is_dirty;
}

void watch_clear(watch_t *watch) {
    owner_t *owner = watch->view->owner;
    spin_lock(owner->lock);
    if (watch->view->len > 0 && !watch->bytes.is_in_set)
        footprint_set_add(&owner->unwritten, &watch->bytes, handle_footprint(watch->view, 0));
    spin_unlock(owner->lock);
}
