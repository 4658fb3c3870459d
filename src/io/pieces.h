/* A buffer's elements as a stream of bytes on the host, a piece at a time. Every piece holds whole
 * elements, and where the rank is 1 all but the last hold a multiple of 16 bytes. */
#ifndef DEVBUF_IO_PIECES_H
#define DEVBUF_IO_PIECES_H

#include <devbuf/buffer.h>

#if __BYTE_ORDER__ != __ORDER_LITTLE_ENDIAN__
#error "The file formats are read and written for a little-endian host."
#endif

typedef struct {
    devbuf_type_t type;
    devbuf_order_t order;
    size_t rank;
    int64_t shape[DEVBUF_MAX_RANK];
    size_t bytes;
} layout_t;

layout_t layout_of(const devbuf_t *b, devbuf_order_t order);
/* Sets the shape and the size from the extents that a file gives at `offset`. */
devbuf_status_t layout_set_shape(layout_t *layout, size_t rank, const uint64_t *extents,
                                 uint64_t offset);

typedef struct {
    devbuf_status_t (*produce)(void *context, uint8_t *data, size_t bytes);
    void *context;
    /* Whether the input is known to be long enough. If not, memory is taken as the data arrives. */
    bool is_size_checked;
} producer_t;

/* A new buffer of the bytes produced, which come in the layout's order. */
devbuf_status_t pieces_collect(devbuf_device_t *device, const layout_t *layout,
                               const producer_t *producer, devbuf_t **out);

/* Maps the next piece of b in row-major order. `start` counts the elements of the pieces so far,
 * and is below the length. Whatever the status, `*mapped` is to be released. */
devbuf_status_t pieces_take(const devbuf_t *b, size_t start, devbuf_t **mapped, void **data);

typedef devbuf_status_t consume_t(void *context, const uint8_t *data, size_t bytes);

/* Hands over b's elements in row-major order. */
devbuf_status_t pieces_emit(const devbuf_t *b, consume_t *consume, void *context);

#endif
