#include "ops/checked.h"

#include "base/convert.h"
#include "base/error.h"
#include "core/access.h"
#include "core/check.h"
#include "core/create.h"
#include "ops/reduce.h"

#include <inttypes.h>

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

devbuf_status_t begin_search(const devbuf_t *b, whole_range_t range, devbuf_t **verdict) {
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

devbuf_status_t end_search(devbuf_status_t status, devbuf_t *verdict, int64_t *position) {
    *position = -1;
    if (status == DEVBUF_OK && verdict)
        status = read_elements(verdict, position);
    devbuf_release(verdict);
    return status;
}

devbuf_status_t describe_element(const devbuf_t *b, int64_t position, culprit_t *culprit) {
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
