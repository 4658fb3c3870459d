/* Transposes tiles: squares in registers, and images with few channels as interleaved planes. */
#include "host/kernels/lanes.h"
#include "host/kernels/move_element.h"
#include "host/kernels/transpose.h"

#define UNROLL _Pragma("GCC unroll 32")

typedef struct {
    uint8_t *dst;
    const uint8_t *src;
    int64_t dst_pitch, src_pitch, rows, columns;
} tile_t;

TEMPLATE void transpose_singly(int64_t size, tile_t tile) {
    /* The longer loop goes inside. */
    if (tile.rows >= tile.columns)
        for (int64_t column = 0; column < tile.columns; column++)
            for (int64_t row = 0; row < tile.rows; row++)
                move_element(size, tile.dst + column * tile.dst_pitch, row,
                             tile.src + row * tile.src_pitch, column);
    else
        for (int64_t row = 0; row < tile.rows; row++)
            for (int64_t column = 0; column < tile.columns; column++)
                move_element(size, tile.dst + column * tile.dst_pitch, row,
                             tile.src + row * tile.src_pitch, column);
}

/* Compilers vectorise these two with the level's best shuffles, given a constant channel count. */

TEMPLATE void split_channels(int64_t size, int64_t channels, tile_t tile) {
    VECTORISE
    for (int64_t pixel = 0; pixel < tile.rows; pixel++) {
        UNROLL
        for (int64_t channel = 0; channel < channels; channel++)
            move_element(size, tile.dst + channel * tile.dst_pitch, pixel, tile.src,
                         pixel * channels + channel);
    }
}

TEMPLATE void join_channels(int64_t size, int64_t channels, tile_t tile) {
    VECTORISE
    for (int64_t pixel = 0; pixel < tile.columns; pixel++) {
        UNROLL
        for (int64_t channel = 0; channel < channels; channel++)
            move_element(size, tile.dst, pixel * channels + channel,
                         tile.src + channel * tile.src_pitch, pixel);
    }
}

TEMPLATE bool try_channels(int64_t size, int64_t channels, tile_t tile) {
    if (tile.columns == channels && tile.src_pitch == channels * size)
        split_channels(size, channels, tile);
    else if (tile.rows == channels && tile.dst_pitch == channels * size)
        join_channels(size, channels, tile);
    else
        return false;
    return true;
}

#if VECTOR_LANES > 0
/* Transposes the square in each lane of these rows. Zipping the first half of the rows with the
 * second rotates the bits of every element's index by one, so as many rounds as a column number has
 * bits exchange it with the row number. */
TEMPLATE void transpose_within_lanes(int64_t size, vector_t *rows) {
    const int64_t side = LANE_BYTES / size;
    vector_t zipped[LANE_BYTES];
    UNROLL
    for (int64_t round = 1; round < side; round *= 2) {
        UNROLL
        for (int64_t i = 0; i < side; i++)
            zipped[i] = zip(size, i % 2, rows[i / 2], rows[(i + side) / 2]);
        UNROLL
        for (int64_t i = 0; i < side; i++)
            rows[i] = zipped[i];
    }
}

/* Transposes a square whose rows are `lanes` lanes long, with one load and one store for each.
 * Unless `ahead` is 0, it fetches what lies that far from each row, and only into the second level
 * of cache, since rows a power of two apart share few sets of the first. */
TEMPLATE void transpose_square(int64_t size, int64_t lanes, uint8_t *dst, int64_t dst_pitch,
                               const uint8_t *src, int64_t src_pitch, int64_t ahead) {
    const int64_t side = LANE_BYTES / size;
    vector_t strips[VECTOR_LANES][LANE_BYTES];
    UNROLL
    for (int64_t strip = 0; strip < lanes; strip++) {
        UNROLL
        for (int64_t i = 0; i < side; i++, src += src_pitch) {
            if (ahead != 0)
                __builtin_prefetch(src + ahead, 0, 2);
            strips[strip][i] = load_lanes(src, lanes);
        }
        transpose_within_lanes(size, strips[strip]);
    }
    UNROLL
    for (int64_t i = 0; i < side; i++, dst += dst_pitch) {
        const vector_t upper = strips[0][i], lower = strips[lanes - 1][i];
        UNROLL
        for (int64_t lane = 0; lane < lanes; lane++)
            store_lanes(dst + lane * side * dst_pitch,
                        lanes == 1 ? upper : zip_lanes(lane == 1, upper, lower), lanes);
    }
}

/* Goes along one band of rows after another, fetching the next meanwhile; after the last comes the
 * first of the tile to the right. A square that would pass an edge moves back, and writes some
 * elements a second time. */
TEMPLATE bool try_squares(int64_t size, int64_t lanes, tile_t tile) {
    const int64_t side = LANE_BYTES / size * lanes;
    if (tile.rows < side || tile.columns < side)
        return false;
    for (int64_t top = 0; top < tile.rows; top += side) {
        const int64_t row = MIN(top, tile.rows - side);
        const int64_t next_band = top + side < tile.rows
                                      ? MIN(side, tile.rows - side - top) * tile.src_pitch
                                      : tile.columns * size - row * tile.src_pitch;
        for (int64_t left = 0; left < tile.columns; left += side) {
            const int64_t column = MIN(left, tile.columns - side);
            /* Asking for a line by its last byte covers the end of rows that start mid-line. */
            const int64_t ahead =
                left * size % CACHE_LINE_BYTES == 0 ? next_band + CACHE_LINE_BYTES - 1 : 0;
            transpose_square(size, lanes, tile.dst + column * tile.dst_pitch + row * size,
                             tile.dst_pitch, tile.src + row * tile.src_pitch + column * size,
                             tile.src_pitch, ahead);
        }
    }
    return true;
}

/* Each lane takes a square. The last ones move back to end with the band. */
TEMPLATE void transpose_band(int64_t size, int64_t lanes, uint8_t *dst, const uint8_t *src,
                             const int32_t *offsets, int64_t rows, const int32_t *places) {
    const int64_t side = LANE_BYTES / size;
    for (int64_t top = 0; top < rows; top += lanes * side) {
        const int64_t row = MIN(top, rows - lanes * side), lower = row + (lanes - 1) * side;
        vector_t square[LANE_BYTES];
        UNROLL
        for (int64_t i = 0; i < side; i++)
            square[i] = gather_lanes(src + offsets[row + i], src + offsets[lower + i], lanes);
        transpose_within_lanes(size, square);
        UNROLL
        for (int64_t i = 0; i < side; i++)
            if (places[i] != UNUSED_COLUMN)
                store_lanes(dst + places[i] + row * size, square[i], lanes);
    }
}

#define DEFINE_BAND_TRANSPOSER(size)                                                               \
    static void transpose_bands_##size(uint8_t *dst, const uint8_t *src, const int32_t *offsets,   \
                                       int64_t rows, const band_t *bands, int64_t count) {         \
        const bool is_tall = rows * (size) >= (int64_t)sizeof(vector_t);                           \
        for (const band_t *band = bands; is_tall && band < bands + count; band++)                  \
            transpose_band(size, VECTOR_LANES, dst, src + band->offset, offsets, rows,             \
                           band->places);                                                          \
        for (const band_t *band = bands; !is_tall && band < bands + count; band++)                 \
            transpose_band(size, 1, dst, src + band->offset, offsets, rows, band->places);         \
    }
DEFINE_BAND_TRANSPOSER(1)
DEFINE_BAND_TRANSPOSER(2)
DEFINE_BAND_TRANSPOSER(4)
DEFINE_BAND_TRANSPOSER(8)
#endif

TEMPLATE void transpose(int64_t size, tile_t tile) {
    if (size < LANE_BYTES &&
        (try_channels(size, 2, tile) || try_channels(size, 3, tile) || try_channels(size, 4, tile)))
        return;
#if VECTOR_LANES > 0
    if (try_squares(size, VECTOR_LANES, tile) || (VECTOR_LANES > 1 && try_squares(size, 1, tile)))
        return;
#endif
    transpose_singly(size, tile);
}

#define DEFINE_TRANSPOSER(size)                                                                    \
    static void transpose_##size(uint8_t *dst, int64_t dst_pitch, const uint8_t *src,              \
                                 int64_t src_pitch, int64_t src_rows, int64_t src_columns) {       \
        transpose(size, (tile_t){dst, src, dst_pitch, src_pitch, src_rows, src_columns});          \
    }
FOR_EACH_SIZE(DEFINE_TRANSPOSER)

#define LIST_TRANSPOSER(size) transpose_##size,
const transposers_t AT_LEVEL(transposers) = {
    .by_size = {FOR_EACH_SIZE(LIST_TRANSPOSER)},
#if VECTOR_LANES > 0
    .bands = {transpose_bands_1, transpose_bands_2, transpose_bands_4, transpose_bands_8},
#endif
};
