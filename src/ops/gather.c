#include "ops/gather.h"

#include "base/error.h"
#include "core/apply.h"
#include "core/check.h"
#include "core/claims.h"
#include "core/create.h"
#include "ops/checked.h"

#include <inttypes.h>

/* ---- Checks ---- */

static devbuf_status_t check_along(const lookup_t *lookup) {
    const devbuf_t *b = lookup->indexed, *indices = lookup->indices;
    if (indices->rank != b->rank)
        return FAIL(DEVBUF_ERR_RANK_MISMATCH, "the indices have rank %zu, the buffer rank %zu",
                    indices->rank, b->rank);
    for (size_t axis = 0; axis < b->rank; axis++)
        if (axis != lookup->axis && b->shape[axis] != indices->shape[axis] && b->shape[axis] != 1 &&
            indices->shape[axis] != 1)
            return FAIL(DEVBUF_ERR_SHAPE_MISMATCH,
                        "indices of shape %s do not broadcast with shape %s beside axis %zu",
                        shape_text(indices).chars, shape_text(b).chars, lookup->axis);
    return DEVBUF_OK;
}

devbuf_status_t check_lookup(lookup_t *lookup, int64_t axis) {
    const devbuf_t *src = lookup->indexed, *indices = lookup->indices;
    REQUIRE(src);
    REQUIRE(indices);
    if ((unsigned)lookup->bounds > DEVBUF_BOUNDS_WRAP)
        return FAIL(DEVBUF_ERR_INVALID_ARGUMENT, "unknown bounds %d", (int)lookup->bounds);
    TRY(check_same_device(src, indices));
    TRY(check_integers(indices, "indices"));
    TRY(check_axis(src->rank, axis, &lookup->axis));
    if (lookup->is_along)
        TRY(check_along(lookup));
    else if (src->rank - 1 + indices->rank > DEVBUF_MAX_RANK)
        return FAIL(DEVBUF_ERR_INVALID_ARGUMENT,
                    "the result would have rank %zu, above the limit of %d",
                    src->rank - 1 + indices->rank, DEVBUF_MAX_RANK);
    if (src->shape[lookup->axis] == 0 && indices->len > 0 && lookup->bounds != DEVBUF_BOUNDS_SKIP)
        return FAIL(DEVBUF_ERR_OUT_OF_RANGE, "axis %zu of shape %s is empty, so no index is valid",
                    lookup->axis, shape_text(src).chars);
    return DEVBUF_OK;
}

/* The backends clamp, so that no index is ever followed outside, whatever the verdict. */
static devbuf_status_t begin_check(lookup_t *lookup, devbuf_t **verdict) {
    if (lookup->bounds != DEVBUF_BOUNDS_CHECK)
        return DEVBUF_OK;
    lookup->bounds = DEVBUF_BOUNDS_CLAMP;
    const uint64_t last = (uint64_t)lookup->indexed->shape[lookup->axis] - 1;
    return begin_search(lookup->indices, (whole_range_t){0, last}, verdict);
}

static devbuf_status_t end_check(devbuf_status_t status, const lookup_t *lookup,
                                 devbuf_t *verdict) {
    int64_t position;
    TRY(end_search(status, verdict, &position));
    if (position < 0)
        return DEVBUF_OK;
    culprit_t culprit;
    TRY(describe_element(lookup->indices, position, &culprit));
    return FAIL(DEVBUF_ERR_OUT_OF_RANGE,
                "the index at %s is %s, but axis %zu has extent %" PRId64
                "; DEVBUF_BOUNDS_CLAMP takes the nearer end instead",
                culprit.index.chars, culprit.value.chars, lookup->axis,
                lookup->indexed->shape[lookup->axis]);
}

devbuf_status_t check_indices(lookup_t *lookup) {
    devbuf_t *verdict = NULL;
    TRY(begin_check(lookup, &verdict));
    return end_check(DEVBUF_OK, lookup, verdict);
}

/* ---- Running ---- */

void draft_picked(devbuf_t *draft, const lookup_t *lookup) {
    const devbuf_t *b = lookup->indexed, *indices = lookup->indices;
    const size_t first = lookup->axis, count = lookup->is_along ? 1 : indices->rank;
    draft_view(draft, b);
    draft->rank = b->rank - 1 + count;
    for (size_t axis = 0; axis < draft->rank; axis++) {
        const size_t own = axis < first ? axis : axis + 1 - count;
        const bool is_picked =
            (axis >= first && axis < first + count) || (lookup->is_along && b->shape[axis] == 1);
        draft->shape[axis] =
            is_picked ? indices->shape[lookup->is_along ? axis : axis - first] : b->shape[own];
        draft->strides[axis] = is_picked ? 0 : b->strides[own];
    }
    draft_count(draft);
}

static void describe(gather_t *gather, lookup_t lookup, const claim_t *claims) {
    if (claims[GATHER_INDEXED].view)
        lookup.indexed = claims[GATHER_INDEXED].view;
    lookup.indices = claims[GATHER_INDEX].view;
    gather->bounds = lookup.bounds;
    gather->extent = lookup.indexed->shape[lookup.axis];
    gather->byte_stride = gather->extent > 1 ? lookup.indexed->strides[lookup.axis] *
                                                   (int64_t)type_size(lookup.indexed->type)
                                             : 0;
    devbuf_t draft;
    draft_picked(&draft, &lookup);
    const size_t rank = draft.rank;
    loop_begin(&gather->loop, &draft);
    loop_add(&gather->loop, claims[GATHER_PLAIN].view, &claims[GATHER_PLAIN]);
    loop_add(&gather->loop, &draft, &claims[GATHER_INDEXED]);
    /* Broadcasting adds the axes before those of the indices, and these are the ones after. */
    draft_view(&draft, lookup.indices);
    while (!lookup.is_along && lookup.axis + draft.rank < rank)
        draft.shape[draft.rank++] = 1;
    loop_add(&gather->loop, &draft, &claims[GATHER_INDEX]);
}

devbuf_status_t gather_to(const devbuf_t *dst, const lookup_t *lookup) {
    const bool leaves = lookup->bounds == BOUNDS_LEAVE;
    if (dst->len == 0 || lookup->indexed->len == 0)
        return leaves ? DEVBUF_OK
                      : assign_scalar(dst,
                                      &(devbuf_scalar_t){.type = dst->type, .value.c128 = {0, 0}});
    claim_t claims[] = {
        [GATHER_PLAIN] = {.view = dst, .kind = leaves ? CLAIM_WRITE : CLAIM_OVERWRITE},
        [GATHER_INDEXED] = {.view = lookup->indexed->owner ? lookup->indexed : NULL,
                            .kind = CLAIM_READ},
        [GATHER_INDEX] = {.view = lookup->indices, .kind = CLAIM_READ}};
    TRY(claims_begin(COUNT_OF(claims), claims));
    gather_t gather;
    describe(&gather, *lookup, claims);
    loop_plan(&gather.loop);
    backend_t *backend = handle_backend(dst);
    return claims_end(COUNT_OF(claims), claims, backend->calls->gather(backend, &gather));
}

devbuf_status_t gather_rows(const devbuf_t *dst, const devbuf_t *src, size_t axis,
                            const devbuf_t *indices, devbuf_bounds_t bounds) {
    return gather_to(dst, &(lookup_t){src, indices, axis, bounds, false});
}

devbuf_status_t scatter_directly(const lookup_t *lookup, devbuf_scatter_op_t op,
                                 const devbuf_t *src) {
    if (lookup->indices->len == 0)
        return DEVBUF_OK;
    claim_t claims[] = {[GATHER_PLAIN] = {.view = src, .kind = CLAIM_READ},
                        [GATHER_INDEXED] = {.view = lookup->indexed, .kind = CLAIM_WRITE},
                        [GATHER_INDEX] = {.view = lookup->indices, .kind = CLAIM_READ}};
    TRY(claims_begin(COUNT_OF(claims), claims));
    gather_t scatter;
    describe(&scatter, *lookup, claims);
    scatter.op = op;
    loop_merge(&scatter.loop);
    backend_t *backend = handle_backend(src);
    return claims_end(COUNT_OF(claims), claims, backend->calls->scatter(backend, &scatter));
}

/* ---- Gather ---- */

static devbuf_status_t start_queued_work(const devbuf_t *b) {
    backend_t *backend = handle_backend(b);
    return backend->calls->flush ? backend->calls->flush(backend) : DEVBUF_OK;
}

/* The gather goes in a batch of its own behind the search, and runs while the host waits for the
 * verdict. Waiting in between would leave the device idle. */
static devbuf_status_t gather_behind_search(const devbuf_t *dst, const lookup_t *lookup) {
    TRY(start_queued_work(dst));
    TRY(gather_to(dst, lookup));
    return start_queued_work(dst);
}

/* For a result that nobody has seen, and that a failure can therefore discard. */
static devbuf_status_t gather_checked(const devbuf_t *dst, lookup_t *lookup) {
    devbuf_t *verdict = NULL;
    TRY(begin_check(lookup, &verdict));
    return verdict ? end_check(gather_behind_search(dst, lookup), lookup, verdict)
                   : gather_to(dst, lookup);
}

static devbuf_status_t gather_to_new(lookup_t lookup, int64_t axis, devbuf_t **out) {
    TRY(check_lookup(&lookup, axis));
    devbuf_t picked, *result = NULL;
    draft_picked(&picked, &lookup);
    TRY(result_new(handle_device(&picked), picked.type, picked.rank, picked.shape, &result));
    return handle_deliver(gather_checked(result, &lookup), result, out);
}

static devbuf_status_t gather_to_given(lookup_t lookup, int64_t axis, const devbuf_t *dst) {
    REQUIRE(dst);
    TRY(check_lookup(&lookup, axis));
    devbuf_t picked;
    draft_picked(&picked, &lookup);
    TRY(check_same_device(dst, &picked));
    TRY(check_takes_result(dst, picked.type, picked.rank, picked.shape));
    TRY(check_indices(&lookup));
    return gather_to(dst, &lookup);
}

devbuf_status_t devbuf_gather(const devbuf_t *src, int64_t axis, const devbuf_t *indices,
                              devbuf_bounds_t bounds, devbuf_t **out) {
    BEGIN_CALL_WITH(out);
    return gather_to_new((lookup_t){src, indices, .bounds = bounds}, axis, out);
}

devbuf_status_t devbuf_gather_into(devbuf_t *dst, const devbuf_t *src, int64_t axis,
                                   const devbuf_t *indices, devbuf_bounds_t bounds) {
    BEGIN_CALL();
    return gather_to_given((lookup_t){src, indices, .bounds = bounds}, axis, dst);
}

devbuf_status_t devbuf_gather_along(const devbuf_t *src, int64_t axis, const devbuf_t *indices,
                                    devbuf_bounds_t bounds, devbuf_t **out) {
    BEGIN_CALL_WITH(out);
    return gather_to_new((lookup_t){src, indices, .bounds = bounds, .is_along = true}, axis, out);
}

devbuf_status_t devbuf_gather_along_into(devbuf_t *dst, const devbuf_t *src, int64_t axis,
                                         const devbuf_t *indices, devbuf_bounds_t bounds) {
    BEGIN_CALL();
    return gather_to_given((lookup_t){src, indices, .bounds = bounds, .is_along = true}, axis, dst);
}
