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

static devbuf_status_t emit_piece(const devbuf_t *piece, consume_t *consume, void *context) {
    DEVBUF_AUTO devbuf_t *mapped = NULL;
    void *data = NULL;
    TRY(map_piece(piece, DEVBUF_READ, &mapped, &data));
    return consume(context, data, devbuf_bytes(piece));
}

/* Each position of the slab's first axis holds at most a piece. */
static devbuf_status_t emit_slab(const devbuf_t *slab, consume_t *consume, void *context) {
    const size_t rows = (size_t)devbuf_shape(slab)[0];
    const size_t step = PIECE_BYTES / (devbuf_bytes(slab) / rows);
    for (size_t row = 0; row < rows; row += step) {
        DEVBUF_AUTO devbuf_t *piece = NULL;
        TRY(devbuf_slice(slab, row, MIN(step, rows - row), &piece));
        TRY(emit_piece(piece, consume, context));
    }
    return DEVBUF_OK;
}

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

devbuf_status_t pieces_emit(const devbuf_t *b, consume_t *consume, void *context) {
    if (devbuf_bytes(b) <= PIECE_BYTES)
        return devbuf_len(b) == 0 ? DEVBUF_OK : emit_piece(b, consume, context);
    size_t leading_axes = 0, slabs = 1;
    while (devbuf_bytes(b) / slabs / (size_t)devbuf_shape(b)[leading_axes] > PIECE_BYTES)
        slabs *= (size_t)devbuf_shape(b)[leading_axes++];
    for (size_t index = 0; index < slabs; index++) {
        DEVBUF_AUTO devbuf_t *slab = NULL;
        TRY(select_slab(b, leading_axes, index, &slab));
        TRY(emit_slab(slab, consume, context));
    }
    return DEVBUF_OK;
}
