/* A treap in order of lowest address, in which each member knows the hull of its subtree. */
#include "backend/footprint_set.h"

#include "base/lock.h"

enum { LEFT, RIGHT };

static span_t spans_joined(span_t a, span_t b) {
    return (span_t){MIN(a.begin, b.begin), MAX(a.end, b.end)};
}

static void refresh_hull(member_t *member) {
    hull_t hull = member->own;
    for (size_t side = LEFT; side <= RIGHT; side++) {
        if (!member->children[side])
            continue;
        const hull_t *other = &member->children[side]->subtree;
        hull =
            (hull_t){spans_joined(hull.span, other->span), spans_joined(hull.phase, other->phase),
                     hull.period == other->period ? hull.period : 0};
    }
    member->subtree = hull;
}

static void refresh_upwards(member_t *member) {
    for (; member; member = member->parent)
        refresh_hull(member);
}

/* Hashed twice: an allocator's addresses are too regular for one multiplication to scatter. */
static uint64_t priority(const member_t *member) {
    const uint64_t hash = address_hash(member);
    return (hash ^ hash >> 32) * UINT64_C(0xD6E8FEB86659FD93);
}

static member_t **link_to(footprint_set_t *set, const member_t *member) {
    member_t *parent = member->parent;
    return parent ? &parent->children[parent->children[RIGHT] == member] : &set->root;
}

static void rotate_up(footprint_set_t *set, member_t *member) {
    member_t *parent = member->parent;
    const bool side = parent->children[RIGHT] == member;
    member_t *inner = member->children[!side];
    *link_to(set, parent) = member;
    member->parent = parent->parent;
    member->children[!side] = parent;
    parent->parent = member;
    parent->children[side] = inner;
    if (inner)
        inner->parent = parent;
    refresh_hull(parent);
}

void footprint_set_add(footprint_set_t *set, member_t *member, footprint_t footprint) {
    *member = (member_t){.footprint = footprint, .is_in_set = true};
    member->own.span = footprint_span(&footprint);
    member->own.period = footprint_period(&footprint);
    if (member->own.period)
        member->own.phase = footprint_phase(&footprint, member->own.period);

    member_t **link = &set->root;
    while (*link) {
        member->parent = *link;
        link = &(*link)->children[member->own.span.begin > (*link)->own.span.begin];
    }
    *link = member;
    while (member->parent && priority(member) > priority(member->parent))
        rotate_up(set, member);
    refresh_upwards(member);
}

void footprint_set_remove(footprint_set_t *set, member_t *member) {
    member_t *const *children = member->children;
    while (children[LEFT] && children[RIGHT])
        rotate_up(set, children[priority(children[RIGHT]) > priority(children[LEFT])]);
    member_t *heir = children[children[RIGHT] != NULL];
    *link_to(set, member) = heir;
    if (heir)
        heir->parent = member->parent;
    refresh_upwards(member->parent);
    member->is_in_set = false;
}

static bool subtree_may_overlap(const member_t *member, const footprint_t *footprint) {
    if (!member || !spans_overlap(member->subtree.span, footprint_span(footprint)))
        return false;
    const uint64_t period = member->subtree.period;
    return !period ||
           phases_overlap(member->subtree.phase, footprint_phase(footprint, period), period);
}

static member_t *lowest_candidate(member_t *member, const footprint_t *footprint) {
    while (subtree_may_overlap(member->children[LEFT], footprint))
        member = member->children[LEFT];
    return member;
}

static member_t *next_candidate(const member_t *member, const footprint_t *footprint) {
    if (subtree_may_overlap(member->children[RIGHT], footprint))
        return lowest_candidate(member->children[RIGHT], footprint);
    while (member->parent && member->parent->children[RIGHT] == member)
        member = member->parent;
    return member->parent;
}

static member_t *overlapping_from(member_t *member, const footprint_t *footprint) {
    while (member && !footprints_may_overlap(&member->footprint, footprint))
        member = next_candidate(member, footprint);
    return member;
}

member_t *footprint_set_find(const footprint_set_t *set, const footprint_t *footprint) {
    if (!subtree_may_overlap(set->root, footprint))
        return NULL;
    return overlapping_from(lowest_candidate(set->root, footprint), footprint);
}

void footprint_set_remove_overlapping(footprint_set_t *set, const footprint_t *footprint) {
    for (member_t *found = footprint_set_find(set, footprint), *next; found; found = next) {
        next = overlapping_from(next_candidate(found, footprint), footprint);
        footprint_set_remove(set, found);
    }
}
