/* Gather and the checked cast, and how both report a bad value. */
#include "base/convert.h"
#include "base/error.h"
#include "core/access.h"
#include "core/apply.h"
#include "core/check.h"
#include "core/claims.h"
#include "core/create.h"
#include "core/scalar.h"
#include "core/text.h"
#include "ops/reduce.h"

#include <devbuf/gather.h>

#include <inttypes.h>
#include <string.h>

/* ---- Ranges of whole numbers, and elements outside them ---- */

typedef struct {
    int64_t low;
    uint64_t high;
} whole_range_t;

static whole_range_t range_of(devbuf_type_t integer) {
    const uint64_t high = UINT64_MAX >> (64 - type_infos[integer].precision);
    return (whole_range_t){type_class(integer) == CLASS_SIGNED ? -(int64_t)high - 1 : 0, high};
}

/* Draws the ends in to the nearest values of a type. The low one is 0 or a negated power of two. */
static whole_range_t range_within(whole_range_t range, devbuf_type_t type) {
    whole_range_t own = {INT64_MIN, UINT64_MAX};
    if (type_is_integer(type))
        own = range_of(type);
    else if (type_highest_whole(type) <= INT64_MAX)
        own = (whole_range_t){-(int64_t)type_highest_whole(type), type_highest_whole(type)};
    range = (whole_range_t){MAX(range.low, own.low), MIN(range.high, own.high)};
    const unsigned digits = log2_floor(range.high | 1) + 1, precision = type_infos[type].precision;
    if (digits > precision)
        range.high &= UINT64_MAX << (digits - precision);
    return range;
}

/* Leaves the verdict NULL where no element can be outside. */
static devbuf_status_t begin_search(const devbuf_t *b, whole_range_t range, devbuf_t **verdict) {
    if (b->len == 0 || b->type == DEVBUF_BOOL)
        return DEVBUF_OK;
    range = range_within(range, b->type);
    if (type_is_integer(b->type) && range.low == range_of(b->type).low &&
        range.high == range_of(b->type).high)
        return DEVBUF_OK;
    const devbuf_scalar_t low = scalar_convert(DEVBUF_SCALAR(range.low), b->type);
    const devbuf_scalar_t high = scalar_convert(DEVBUF_SCALAR(range.high), b->type);
    return find_outside(b, &low, &high, verdict);
}

/* Takes over the verdict of a call that has come this far with `status`. Gives -1 for no find. */
static devbuf_status_t end_search(devbuf_status_t status, devbuf_t *verdict, int64_t *position) {
    *position = -1;
    if (status == DEVBUF_OK && verdict)
        status = read_elements(verdict, position);
    devbuf_release(verdict);
    return status;
}

typedef struct {
    text_t index, value;
} culprit_t;

static devbuf_status_t describe_element(const devbuf_t *b, int64_t position, culprit_t *culprit) {
    int64_t index[DEVBUF_MAX_RANK];
    devbuf_t element;
    draft_view(&element, b);
    for (size_t axis = b->rank; axis-- > 0; position /= b->shape[axis]) {
        index[axis] = position % b->shape[axis];
        draft_narrow(&element, axis, index[axis], 1);
    }
    devbuf_scalar_t value = {.type = b->type, .value.c128 = {0, 0}};
    TRY(read_elements(&element, &value.value));
    *culprit = (culprit_t){list_text(b->rank, index), scalar_text(&value)};
    return DEVBUF_OK;
}

/* ---- The checked cast ---- */

static void draft_real_part(devbuf_t *draft, const devbuf_t *b) {
    draft_view(draft, b);
    if (type_class(b->type) != CLASS_COMPLEX)
        return;
    draft->type = type_part(b->type);
    for (size_t axis = 0; axis < b->rank; axis++)
        draft->strides[axis] = b->shape[axis] > 1 && b->len > 0 ? 2 * b->strides[axis] : 0;
}

static devbuf_status_t check_fits(const devbuf_t *src, devbuf_type_t integer) {
    const whole_range_t range = range_of(integer);
    devbuf_t real, *verdict = NULL;
    draft_real_part(&real, src);
    TRY(begin_search(&real, range, &verdict));
    int64_t position;
    TRY(end_search(DEVBUF_OK, verdict, &position));
    if (position < 0)
        return DEVBUF_OK;
    culprit_t culprit;
    TRY(describe_element(src, position, &culprit));
    return FAIL(DEVBUF_ERR_NOT_REPRESENTABLE,
                "element %s is %s, but %s holds %" PRId64 " to %" PRIu64
                "; devbuf_cast converts regardless",
                culprit.index.chars, culprit.value.chars, type_name(integer), range.low,
                range.high);
}

devbuf_status_t devbuf_cast_checked(const devbuf_t *src, devbuf_type_t type, devbuf_t **out) {
    BEGIN_CALL_WITH(out);
    REQUIRE(src);
    TRY(check_shape(type, src->rank, src->shape));
    if (type_is_integer(type))
        TRY(check_fits(src, type));
    return result_copy(handle_device(src), type, src, out);
}

/* ---- Gather ---- */

typedef struct {
    const devbuf_t *source, *indices;
    devbuf_bounds_t bounds;
    size_t axis, rank;
    int64_t shape[DEVBUF_MAX_RANK]; /* the result's */
} lookup_t;

static devbuf_status_t check_lookup(lookup_t *lookup, int64_t axis) {
    const devbuf_t *src = lookup->source, *indices = lookup->indices;
    REQUIRE(src);
    REQUIRE(indices);
    if (lookup->bounds != DEVBUF_BOUNDS_CHECK && lookup->bounds != DEVBUF_BOUNDS_CLAMP)
        return FAIL(DEVBUF_ERR_INVALID_ARGUMENT, "unknown bounds %d", (int)lookup->bounds);
    TRY(check_same_device(src, indices));
    if (!type_is_integer(indices->type))
        return FAIL(DEVBUF_ERR_TYPE_MISMATCH,
                    "indices must be integers, not %s; devbuf_cast_checked converts",
                    type_name(indices->type));
    TRY(check_axis(src->rank, axis, &lookup->axis));
    lookup->rank = src->rank - 1 + indices->rank;
    if (lookup->rank > DEVBUF_MAX_RANK)
        return FAIL(DEVBUF_ERR_INVALID_ARGUMENT,
                    "the result would have rank %zu, above the limit of %d", lookup->rank,
                    DEVBUF_MAX_RANK);
    if (src->shape[lookup->axis] == 0 && indices->len > 0)
        return FAIL(DEVBUF_ERR_OUT_OF_RANGE, "axis %zu of shape %s is empty, so no index is valid",
                    lookup->axis, shape_text(src).chars);

    size_t at = 0;
    for (size_t own = 0; own < src->rank; own++) {
        if (own != lookup->axis)
            lookup->shape[at++] = src->shape[own];
        for (size_t i = 0; i < indices->rank && own == lookup->axis; i++)
            lookup->shape[at++] = indices->shape[i];
    }
    return DEVBUF_OK;
}

/* Both operands with the result's axes, each repeating along those that come from the other. */
static void draft_operands(const lookup_t *lookup, devbuf_t *source, devbuf_t *indices) {
    const size_t first = lookup->axis, count = lookup->indices->rank;
    draft_view(source, lookup->source);
    draft_view(indices, lookup->indices);
    source->rank = indices->rank = lookup->rank;
    for (size_t axis = 0; axis < lookup->rank; axis++) {
        const bool is_indexed = axis >= first && axis < first + count;
        source->shape[axis] = indices->shape[axis] = lookup->shape[axis];
        indices->strides[axis] = is_indexed ? lookup->indices->strides[axis - first] : 0;
        source->strides[axis] =
            is_indexed ? 0 : lookup->source->strides[axis < first ? axis : axis + 1 - count];
    }
}

static devbuf_status_t gather_pinned(lookup_t lookup, const claim_t *claims) {
    const devbuf_t *dst = claims[GATHER_RESULT].view;
    lookup.source = claims[GATHER_SOURCE].view;
    lookup.indices = claims[GATHER_INDEX].view;
    devbuf_t source, indices;
    draft_operands(&lookup, &source, &indices);

    gather_t gather = {.extent = lookup.source->shape[lookup.axis]};
    if (gather.extent > 1)
        gather.byte_stride = lookup.source->strides[lookup.axis] * (int64_t)type_size(dst->type);
    loop_begin(&gather.loop, dst);
    loop_add(&gather.loop, dst, &claims[GATHER_RESULT]);
    loop_add(&gather.loop, &source, &claims[GATHER_SOURCE]);
    loop_add(&gather.loop, &indices, &claims[GATHER_INDEX]);
    loop_plan(&gather.loop);
    backend_t *backend = handle_device(dst)->backend;
    return backend->calls->gather(backend, &gather);
}

static devbuf_status_t gather_clamped(const devbuf_t *dst, const lookup_t *lookup) {
    if (dst->len == 0)
        return DEVBUF_OK;
    claim_t claims[] = {[GATHER_RESULT] = {.view = dst, .kind = CLAIM_OVERWRITE},
                        [GATHER_SOURCE] = {.view = lookup->source, .kind = CLAIM_READ},
                        [GATHER_INDEX] = {.view = lookup->indices, .kind = CLAIM_READ}};
    TRY(claims_begin(COUNT_OF(claims), claims));
    return claims_end(COUNT_OF(claims), claims, gather_pinned(*lookup, claims));
}

static devbuf_status_t start_queued_work(const devbuf_t *b) {
    backend_t *backend = handle_device(b)->backend;
    return backend->calls->flush ? backend->calls->flush(backend) : DEVBUF_OK;
}

/* The gather goes in a batch of its own behind the search, and runs while the host waits for the
 * verdict. Waiting in between would leave the device idle. */
static devbuf_status_t gather_behind_search(const devbuf_t *dst, const lookup_t *lookup) {
    TRY(start_queued_work(dst));
    TRY(gather_clamped(dst, lookup));
    return start_queued_work(dst);
}

static devbuf_status_t gather_to(const devbuf_t *dst, const lookup_t *lookup) {
    const int64_t extent = lookup->source->shape[lookup->axis];
    devbuf_t *verdict = NULL;
    if (lookup->bounds == DEVBUF_BOUNDS_CHECK)
        TRY(begin_search(lookup->indices, (whole_range_t){0, (uint64_t)extent - 1}, &verdict));
    if (!verdict)
        return gather_clamped(dst, lookup);
    int64_t position;
    /* A failure must leave the operands as they were. */
    const bool waits =
        devbuf_may_alias(dst, lookup->source) || devbuf_may_alias(dst, lookup->indices);
    TRY(end_search(waits ? DEVBUF_OK : gather_behind_search(dst, lookup), verdict, &position));
    if (position < 0)
        return waits ? gather_clamped(dst, lookup) : DEVBUF_OK;
    culprit_t culprit;
    TRY(describe_element(lookup->indices, position, &culprit));
    return FAIL(DEVBUF_ERR_OUT_OF_RANGE,
                "the index at %s is %s, but axis %zu has extent %" PRId64
                "; DEVBUF_BOUNDS_CLAMP takes the nearer end instead",
                culprit.index.chars, culprit.value.chars, lookup->axis, extent);
}

devbuf_status_t devbuf_gather(const devbuf_t *src, int64_t axis, const devbuf_t *indices,
                              devbuf_bounds_t bounds, devbuf_t **out) {
    BEGIN_CALL_WITH(out);
    lookup_t lookup = {.source = src, .indices = indices, .bounds = bounds};
    TRY(check_lookup(&lookup, axis));
    devbuf_t *result = NULL;
    TRY(result_new(handle_device(src), src->type, lookup.rank, lookup.shape, &result));
    return handle_deliver(gather_to(result, &lookup), result, out);
}

devbuf_status_t devbuf_gather_into(devbuf_t *dst, const devbuf_t *src, int64_t axis,
                                   const devbuf_t *indices, devbuf_bounds_t bounds) {
    BEGIN_CALL();
    REQUIRE(dst);
    lookup_t lookup = {.source = src, .indices = indices, .bounds = bounds};
    TRY(check_lookup(&lookup, axis));
    TRY(check_same_device(dst, src));
    TRY(check_takes_result(dst, src->type, lookup.rank, lookup.shape));
    return gather_to(dst, &lookup);
}
