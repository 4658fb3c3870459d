#include "io/pieces.h"

#include "base/arithmetic.h"
#include "base/types.h"
#include "io/source.h"

#include <devbuf/ops.h>
#include <devbuf/view.h>

enum {
    /* Enough to keep sixteen threads reading and to hide the wait for a device. */
    PIECE_BYTES = 32 << 20,
    /* An input of unknown length gets room for at most this many times what it has delivered. The
     * factor is large so that the copies on the way to the full size cost little. */
    TRUST_FACTOR = 16,
};

devbuf_status_t layout_set_shape(layout_t *layout, size_t rank, const uint64_t *extents,
                                 uint64_t offset) {
    int64_t bytes = (int64_t)type_size(layout->type);
    bool is_empty = false;
    for (size_t axis = 0; axis < rank; axis++) {
        if (extents[axis] > INT64_MAX ||
            !checked_multiply(bytes, MAX((int64_t)extents[axis], 1), &bytes) || bytes > PTRDIFF_MAX)
            return FAIL_AT(DEVBUF_ERR_TOO_LARGE, offset,
                           "the size of this %s array overflows at axis %zu, of extent %" PRIu64,
                           type_name(layout->type), axis, extents[axis]);
        layout->shape[axis] = (int64_t)extents[axis];
        is_empty |= extents[axis] == 0;
    }
    layout->rank = rank;
    layout->bytes = is_empty ? 0 : (size_t)bytes;
    return DEVBUF_OK;
}

layout_t layout_of(const devbuf_t *b, devbuf_order_t order) {
    layout_t layout = {
        .type = devbuf_type(b), .order = order, .rank = devbuf_rank(b), .bytes = devbuf_bytes(b)};
    for (size_t axis = 0; axis < layout.rank; axis++)
        layout.shape[axis] = devbuf_shape(b)[axis];
    return layout;
}

/* Maps a piece that the host can use where it is, or else a stand-in for it on the host. */
static devbuf_status_t map_piece(const devbuf_t *piece, devbuf_access_t access, devbuf_t **mapped,
                                 void **data) {
    if (devbuf_is_mappable(piece) && devbuf_is_contiguous(piece, DEVBUF_ROW_MAJOR))
        TRY(devbuf_view(piece, access, mapped));
    else if (access == DEVBUF_READ)
        TRY(devbuf_to_device(piece, devbuf_host(), mapped));
    else
        TRY(devbuf_new(devbuf_host(), devbuf_type(piece), devbuf_len(piece), mapped));
    return devbuf_map(*mapped, devbuf_type(piece), access, data);
}

/* ---- Collecting ---- */

/* Produces the elements of a vector from `start` to its end. */
static devbuf_status_t fill_from(const devbuf_t *vector, size_t start, const producer_t *producer) {
    const devbuf_type_t type = devbuf_type(vector);
    /* Memory that is filled in place is one piece, so that threads wait for each other
     * only once. */
    const size_t most = devbuf_is_mappable(vector) ? SIZE_MAX : PIECE_BYTES / type_size(type);
    for (size_t count; start < devbuf_len(vector); start += count) {
        count = MIN(devbuf_len(vector) - start, most);
        DEVBUF_AUTO devbuf_t *piece = NULL;
        DEVBUF_AUTO devbuf_t *mapped = NULL;
        void *data = NULL;
        TRY(devbuf_slice(vector, start, count, &piece));
        TRY(map_piece(piece, DEVBUF_WRITE, &mapped, &data));
        TRY(producer->produce(producer->context, data, devbuf_bytes(piece)));
        if (!devbuf_is_mappable(piece))
            TRY(devbuf_write(piece, type, data, count));
    }
    return DEVBUF_OK;
}

/* Fills a vector with what has arrived so far, which may be NULL, and then with more. */
static devbuf_status_t continue_in(const devbuf_t *vector, const devbuf_t *arrived,
                                   const producer_t *producer) {
    if (arrived) {
        DEVBUF_AUTO devbuf_t *start = NULL;
        TRY(devbuf_slice(vector, 0, devbuf_len(arrived), &start));
        TRY(devbuf_copy(start, arrived));
    }
    return fill_from(vector, devbuf_len(arrived), producer);
}

/* Collects enough of the elements to justify allocating for all of them. */
static devbuf_status_t earn_trust(devbuf_device_t *device, const layout_t *layout,
                                  const producer_t *producer, devbuf_t **arrived) {
    for (;;) {
        const size_t trusted = MAX(devbuf_bytes(*arrived), PIECE_BYTES / TRUST_FACTOR);
        size_t bytes = layout->bytes;
        if (divide_up(bytes, TRUST_FACTOR) <= trusted)
            return DEVBUF_OK;
        while (divide_up(bytes, TRUST_FACTOR) > trusted)
            bytes = (size_t)align_up(divide_up(bytes, TRUST_FACTOR), sizeof(devbuf_c128_t));
        DEVBUF_AUTO devbuf_t *earlier = *arrived;
        TRY(devbuf_new(device, layout->type, bytes / type_size(layout->type), arrived));
        TRY(continue_in(*arrived, earlier, producer));
    }
}

devbuf_status_t pieces_collect(devbuf_device_t *device, const layout_t *layout,
                               const producer_t *producer, devbuf_t **out) {
    DEVBUF_AUTO devbuf_t *arrived = NULL;
    DEVBUF_AUTO devbuf_t *result = NULL;
    DEVBUF_AUTO devbuf_t *vector = NULL;
    if (!producer->is_size_checked)
        TRY(earn_trust(device, layout, producer, &arrived));
    TRY(devbuf_new_nd(device, layout->type, layout->rank, layout->shape,
                      DEVBUF_OPTIONS(.order = layout->order), &result));
    TRY(devbuf_reshape(result, DEVBUF_DIMS((int64_t)devbuf_len(result)), layout->order, &vector));
    TRY(continue_in(vector, arrived, producer));
    *out = result;
    result = NULL;
    return DEVBUF_OK;
}

/* ---- Emitting ---- */

/* The index counts the positions of the leading axes in row-major order. */
static devbuf_status_t select_slab(const devbuf_t *b, size_t leading_axes, size_t index,
                                   devbuf_t **slab) {
    TRY(devbuf_view(b, DEVBUF_READ, slab));
    for (size_t axis = leading_axes; axis-- > 0;) {
        const size_t extent = (size_t)devbuf_shape(b)[axis];
        DEVBUF_AUTO devbuf_t *wider = *slab;
        TRY(devbuf_select(wider, (int64_t)axis, (int64_t)(index % extent), slab));
        index /= extent;
    }
    return DEVBUF_OK;
}

/* A piece is some positions of one axis, within a single position of each axis before it. */
devbuf_status_t pieces_take(const devbuf_t *b, size_t start, devbuf_t **mapped, void **data) {
    const size_t most = PIECE_BYTES / type_size(devbuf_type(b));
    if (devbuf_len(b) <= most)
        return map_piece(b, DEVBUF_READ, mapped, data);
    size_t axis = 0, slab_length = devbuf_len(b);
    while (slab_length / (size_t)devbuf_shape(b)[axis] > most)
        slab_length /= (size_t)devbuf_shape(b)[axis++];
    const size_t rows = (size_t)devbuf_shape(b)[axis], row_length = slab_length / rows;
    const size_t row = start % slab_length / row_length;
    DEVBUF_AUTO devbuf_t *slab = NULL;
    DEVBUF_AUTO devbuf_t *piece = NULL;
    TRY(select_slab(b, axis, start / slab_length, &slab));
    TRY(devbuf_slice(slab, row, MIN(most / row_length, rows - row), &piece));
    return map_piece(piece, DEVBUF_READ, mapped, data);
}

devbuf_status_t pieces_emit(const devbuf_t *b, consume_t *consume, void *context) {
    for (size_t start = 0; start < devbuf_len(b);) {
        DEVBUF_AUTO devbuf_t *mapped = NULL;
        void *data = NULL;
        TRY(pieces_take(b, start, &mapped, &data));
        TRY(consume(context, data, devbuf_bytes(mapped)));
        start += devbuf_len(mapped);
    }
    return DEVBUF_OK;
}
