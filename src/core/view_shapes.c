/* Views in a shape that the caller gives: reshape, broadcast and as-strided. */
#include "base/error.h"
#include "base/types.h"
#include "core/check.h"
#include "core/text.h"

#include <devbuf/view.h>

#include <inttypes.h>

/* A dense view of a checked shape that starts where b does. */
static void draft_over(devbuf_t *draft, const devbuf_t *b, size_t rank, const int64_t *shape,
                       devbuf_order_t order) {
    draft_dense(draft, b->type, rank, shape, order);
    draft->owner = b->owner;
    draft->offset = b->offset;
    draft->is_writable = b->is_writable;
}

/* Copies the shape asked for, with its -1 worked out. */
static devbuf_status_t resolve_shape(const devbuf_t *b, size_t rank, const int64_t *shape,
                                     int64_t *resolved) {
    if (rank > DEVBUF_MAX_RANK)
        TRY(check_shape(b->type, rank, shape));
    if (rank > 0)
        REQUIRE(shape);
    int64_t *open = NULL;
    for (size_t axis = 0; axis < rank; axis++) {
        if (shape[axis] < -1 || (shape[axis] == -1 && open))
            return FAIL(DEVBUF_ERR_INVALID_ARGUMENT,
                        "shape %s may have one -1 and no other negative extent",
                        list_text(rank, shape).chars);
        if (shape[axis] == -1)
            open = &resolved[axis];
        resolved[axis] = magnitude(shape[axis]);
    }
    TRY(check_shape(b->type, rank, resolved));
    size_t len = 1;
    for (size_t axis = 0; axis < rank; axis++)
        len *= (size_t)resolved[axis];

    if (open && len == 0 && b->len == 0)
        return FAIL(DEVBUF_ERR_INVALID_ARGUMENT,
                    "the -1 in shape %s could be any extent; give it outright",
                    list_text(rank, shape).chars);
    if (open && len > 0) {
        *open = (int64_t)(b->len / len);
        len *= (size_t)*open;
    }
    if (len != b->len)
        return FAIL(DEVBUF_ERR_SHAPE_MISMATCH, "shape %s cannot hold the %zu elements of shape %s",
                    list_text(rank, shape).chars, b->len, shape_text(b).chars);
    return DEVBUF_OK;
}

/* The axis that is `place` from the fastest. */
static size_t axis_at(const devbuf_t *b, size_t place, devbuf_order_t order) {
    return order == DEVBUF_ROW_MAJOR ? b->rank - 1 - place : place;
}

/* Cuts each axis of the draft, fastest first, from a run of evenly spaced elements of b, which is
 * not empty. A run too short for the axis must be continued by the next axis of b. */
static bool find_strides(devbuf_t *draft, const devbuf_t *b, devbuf_order_t order) {
    int64_t run_length = 1, run_stride = 1;
    size_t used = 0;
    for (size_t place = 0; place < draft->rank; place++) {
        const size_t axis = axis_at(draft, place, order);
        while (run_length % draft->shape[axis] != 0) {
            const size_t next = axis_at(b, used++, order);
            int64_t run_end;
            if (b->shape[next] == 1)
                continue;
            if (run_length == 1)
                run_stride = b->strides[next];
            else if (!checked_multiply(run_stride, run_length, &run_end) ||
                     run_end != b->strides[next])
                return false;
            run_length *= b->shape[next];
        }
        /* An axis of extent 1 keeps its dense stride, which is never taken and cannot overflow. */
        if (draft->shape[axis] > 1)
            draft->strides[axis] = run_stride;
        run_length /= draft->shape[axis];
        if (run_length > 1)
            run_stride *= draft->shape[axis];
    }
    return true;
}

devbuf_status_t devbuf_reshape(const devbuf_t *b, size_t rank, const int64_t *shape,
                               devbuf_order_t order, devbuf_t **out) {
    BEGIN_CALL_WITH(out);
    REQUIRE(b);
    TRY(check_order(order));
    int64_t resolved[DEVBUF_MAX_RANK];
    TRY(resolve_shape(b, rank, shape, resolved));
    devbuf_t draft;
    draft_over(&draft, b, rank, resolved, order);
    if (b->len > 0 && !find_strides(&draft, b, order))
        return FAIL(DEVBUF_ERR_LAYOUT,
                    "shape %s with strides %s has no %s-major view of shape %s; devbuf_contiguous "
                    "makes a copy that has",
                    shape_text(b).chars, list_text(b->rank, b->strides).chars,
                    order == DEVBUF_ROW_MAJOR ? "row" : "column", shape_text(&draft).chars);
    return handle_publish(&draft, out);
}

/* Axis i of b becomes axis targets[i] of the checked shape. */
static devbuf_status_t broadcast(const devbuf_t *b, size_t rank, const int64_t *shape,
                                 const size_t *targets, devbuf_t **out) {
    devbuf_t draft;
    draft_over(&draft, b, rank, shape, DEVBUF_ROW_MAJOR);
    draft.is_writable = false;
    for (size_t axis = 0; axis < rank; axis++)
        draft.strides[axis] = 0;
    for (size_t axis = 0; axis < b->rank; axis++) {
        if (b->shape[axis] == shape[targets[axis]])
            draft.strides[targets[axis]] = b->strides[axis];
        else if (b->shape[axis] != 1)
            return FAIL(DEVBUF_ERR_SHAPE_MISMATCH,
                        "axis %zu of shape %s cannot become axis %zu of shape %s; only an extent "
                        "of 1 repeats",
                        axis, shape_text(b).chars, targets[axis], shape_text(&draft).chars);
    }
    return handle_publish(&draft, out);
}

devbuf_status_t devbuf_broadcast(const devbuf_t *b, size_t rank, const int64_t *shape,
                                 devbuf_t **out) {
    BEGIN_CALL_WITH(out);
    REQUIRE(b);
    TRY(check_shape(b->type, rank, shape));
    if (rank < b->rank)
        return FAIL(DEVBUF_ERR_RANK_MISMATCH, "shape %s has fewer axes than the buffer's, %s",
                    list_text(rank, shape).chars, shape_text(b).chars);
    size_t targets[DEVBUF_MAX_RANK];
    for (size_t axis = 0; axis < b->rank; axis++)
        targets[axis] = rank - b->rank + axis;
    return broadcast(b, rank, shape, targets, out);
}

devbuf_status_t devbuf_broadcast_in_dim(const devbuf_t *b, size_t rank, const int64_t *shape,
                                        size_t count, const int64_t *dims, devbuf_t **out) {
    BEGIN_CALL_WITH(out);
    REQUIRE(b);
    TRY(check_shape(b->type, rank, shape));
    TRY(check_one_for_each_axis(b, count, dims, "dims"));
    size_t targets[DEVBUF_MAX_RANK];
    TRY(check_axes(rank, count, dims, targets));
    return broadcast(b, rank, shape, targets, out);
}

static devbuf_status_t check_within(const devbuf_t *b, int64_t offset, const devbuf_t *draft) {
    const int64_t *strides = draft->strides;
    int64_t below, above;
    TRY(check_strides(b->type, draft->rank, draft->shape, strides, &below, &above));
    /* An empty view may start at the end, as an empty slice may. */
    const int64_t last = (int64_t)b->len - (draft->len > 0);
    if (offset < below || offset > last - above)
        return FAIL(DEVBUF_ERR_OUT_OF_RANGE,
                    "shape %s with strides %s at offset %" PRId64 " leaves the %zu elements of the "
                    "buffer",
                    shape_text(draft).chars, list_text(draft->rank, strides).chars, offset, b->len);
    return DEVBUF_OK;
}

devbuf_status_t devbuf_as_strided(const devbuf_t *b, int64_t offset, size_t rank,
                                  const int64_t *shape, const int64_t *strides, devbuf_t **out) {
    BEGIN_CALL_WITH(out);
    REQUIRE(b);
    TRY(check_shape(b->type, rank, shape));
    if (!devbuf_is_contiguous(b, DEVBUF_ROW_MAJOR) && !devbuf_is_contiguous(b, DEVBUF_COL_MAJOR))
        return FAIL(DEVBUF_ERR_LAYOUT,
                    "shape %s with strides %s is not contiguous; use devbuf_contiguous",
                    shape_text(b).chars, list_text(b->rank, b->strides).chars);
    devbuf_t draft;
    draft_over(&draft, b, rank, shape, DEVBUF_ROW_MAJOR);
    for (size_t axis = 0; axis < rank && strides; axis++)
        draft.strides[axis] = strides[axis];
    TRY(check_within(b, offset, &draft));
    draft.offset += offset * (int64_t)type_size(b->type);
    draft.is_writable = b->is_writable && !handle_may_overlap_itself(&draft);
    return handle_publish(&draft, out);
}
