#include "core/watch.h"

#include "core/mapping.h"

void watch_begin(watch_t *watch, devbuf_t *view, bool is_written) {
    owner_t *owner = view->owner;
    spin_lock(&owner->lock);
    *watch = (watch_t){owner->watches, view, is_written};
    owner->watches = watch;
    spin_unlock(&owner->lock);
}

void watch_end(watch_t *watch) {
    if (!watch->view)
        return;
    owner_t *owner = watch->view->owner;
    spin_lock(&owner->lock);
    watch_t **link = &owner->watches;
    while (*link != watch)
        link = &(*link)->next;
    *link = watch->next;
    spin_unlock(&owner->lock);
    devbuf_release(watch->view);
}

static bool touches(const watch_t *watch, const devbuf_t *target) {
    if (watch->view->len == 0 || !target)
        return watch->view->len > 0;
    const footprint_t watched = handle_footprint(watch->view, 0),
                      written = handle_footprint(target, 0);
    return target->len > 0 && footprints_may_overlap(&watched, &written);
}

bool watch_is_dirty(const watch_t *watch) {
    owner_t *owner = watch->view->owner;
    spin_lock(&owner->lock);
    bool is_dirty = watch->is_written;
    for (const mapping_t *mapping = owner->mappings; mapping && !is_dirty; mapping = mapping->next)
        is_dirty = mapping->is_write && touches(watch, mapping->handle);
    spin_unlock(&owner->lock);
    return is_dirty;
}

void watch_clear(watch_t *watch) {
    owner_t *owner = watch->view->owner;
    spin_lock(&owner->lock);
    watch->is_written = false;
    spin_unlock(&owner->lock);
}

void watches_mark(watch_t *watches, const devbuf_t *target) {
    for (watch_t *watch = watches; watch; watch = watch->next)
        watch->is_written = watch->is_written || touches(watch, target);
}
