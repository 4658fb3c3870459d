/* Transposition of a tile that fits the cache, for elements of each size. */
#ifndef DEVBUF_HOST_KERNELS_TRANSPOSE_H
#define DEVBUF_HOST_KERNELS_TRANSPOSE_H

#include "host/kernels/family.h"

/* A tile moves by vectors if both sides are this long, or one is a few interleaved channels. */
enum { TRANSPOSED_SIDE_BYTES = 16, TRANSPOSED_CHANNELS = 4 };

/* Row i of the source becomes column i of the destination. Both have dense rows, a pitch apart,
 * which counts bytes and may be negative. They do not overlap. */
typedef void transposer_t(uint8_t *dst, int64_t dst_pitch, const uint8_t *src, int64_t src_pitch,
                          int64_t src_rows, int64_t src_columns);

/* The same for a source whose rows lie where a table says, and are one lane long: a band. */
typedef struct {
    int32_t offset;                        /* that is added to each of the table's */
    int32_t places[TRANSPOSED_SIDE_BYTES]; /* of each column in the destination; or UNUSED_COLUMN */
} band_t;
enum { UNUSED_COLUMN = -1 };

/* Offsets and places count bytes. A band has at least as many rows as columns. */
typedef void band_transposer_t(uint8_t *dst, const uint8_t *src, const int32_t *offsets,
                               int64_t rows, const band_t *bands, int64_t count);

typedef struct {
    transposer_t *by_size[SIZE_ORDERS];
    band_transposer_t *bands[SIZE_ORDERS]; /* NULL where single elements are as quick */
} transposers_t;

DECLARE_FAMILY(transposers_t, transposers);

#endif
