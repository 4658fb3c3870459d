/* Random numbers, a stage of blocks at a time: first their words, and then the elements. */
#include "backend/order.h"
#include "host/kernels/functions.h"
#include "host/kernels/random.h"
#include "host/kernels/store.h"

#include <float.h>

/* From the exponent of a float, which vectorises. With the next bit cleared, nothing carries. */
static inline int highest_bit(int whole) {
    const int size = whole ^ whole >> 31;
    return (int)(bits_of((float)(size & ~(size >> 1))) >> 23) - 127;
}

#define square_root sqrtf
#define multiply_low(a, b) ((a) * (b))
#include "draws.h"

enum { STAGE_BLOCKS = 128, STAGE_WORDS = 4 * STAGE_BLOCKS };

typedef union {
    uint32_t words[STAGE_WORDS];
    uint64_t longs[STAGE_WORDS / 2];
    float floats[STAGE_WORDS];
    double doubles[STAGE_WORDS / 2];
} stage_t;

__extension__ typedef unsigned __int128 uint128_t;

TEMPLATE void put_block(uint32_t *words, uint64_t seed, uint64_t number, uint attempt) {
    const words_t block = philox((words_t){(uint)number, (uint)(number >> 32), attempt, 0},
                                 (uint)seed, (uint)(seed >> 32));
    words[0] = block.a;
    words[1] = block.b;
    words[2] = block.c;
    words[3] = block.d;
}

/* An element's word at a later attempt. Elements count from the stage's first block. */
static uint64_t word_again(const draw_t *draw, uint64_t first_block, int64_t element, size_t size,
                           uint attempt) {
    const int64_t lanes = DRAW_BLOCK_BYTES / (int64_t)size;
    _Alignas(uint64_t) uint32_t words[4];
    put_block(words, draw->seed, first_block + (uint64_t)(element / lanes), attempt);
    return load_bits(words, element % lanes, size);
}

TEMPLATE void make_integers(stage_t *stage, const draw_t *draw, uint64_t first_block, int64_t count,
                            size_t size) {
    const uint64_t span = draw->span, mask = size == 8 ? UINT64_MAX : UINT32_MAX;
    for (int64_t i = 0; i < count; i++) {
        uint64_t word = load_bits(stage, i, size);
        for (uint attempt = 1; (word * span & mask) < draw->rejected; attempt++)
            word = word_again(draw, first_block, i, size, attempt);
        const uint64_t picked =
            size == 8 ? (uint64_t)((uint128_t)word * span >> 64) : word * span >> 32;
        store_bits(stage, i, size, draw->base + (span ? picked : word));
    }
}

TEMPLATE void scale_words(stage_t *stage, const draw_t *draw, int64_t count, int exponent) {
    const uint base = (uint)draw->base, span = (uint)draw->span;
    const int digits = type_infos[draw->result.type].precision;
    VECTORISE
    for (int64_t i = 0; i < count; i++)
        stage->words[i] =
            scaled_down(base + multiply_high(stage->words[i], span), exponent, digits);
}

/* Twice, so that neither loop has scaled_down's branch in it. */
static void make_floats(stage_t *stage, const draw_t *draw, int64_t count) {
    if (draw->exponent >= FLT_MIN_EXP - 1)
        scale_words(stage, draw, count, MAX(draw->exponent, FLT_MIN_EXP - 1));
    else
        scale_words(stage, draw, count, MIN(draw->exponent, FLT_MIN_EXP - 2));
}

static void make_doubles(stage_t *stage, const draw_t *draw, int64_t count) {
    const double unit = ldexp(1, draw->exponent);
    for (int64_t i = 0; i < count; i++) {
        const uint64_t whole =
            draw->base + (uint64_t)((uint128_t)stage->longs[i] * draw->span >> 64);
        const int excess =
            (int)log2_floor((uint64_t)magnitude((int64_t)whole) | 1) + 1 - DBL_MANT_DIG;
        stage->doubles[i] = (double)(int64_t)(whole & UINT64_MAX << MAX(excess, 0)) * unit;
    }
}

static void make_normal_floats(stage_t *stage, const draw_t *draw, int64_t count) {
    const float mean = (float)draw->mean, deviation = (float)draw->deviation;
    VECTORISE
    for (int64_t i = 0; i < (count + 1) / 2; i++) {
        const float radius = normal_radius(stage->words[2 * i]);
        const uint turn = stage->words[2 * i + 1];
        stage->floats[2 * i] = mean + deviation * (radius * sine_of_turn(turn, 1));
        stage->floats[2 * i + 1] = mean + deviation * (radius * sine_of_turn(turn, 0));
    }
}

static void make_normal_doubles(stage_t *stage, const draw_t *draw, int64_t count) {
    for (int64_t i = 0; i < count; i += 2) {
        const double radius = sqrt(-2 * log(((double)(stage->longs[i] >> 12) + 0.5) * 0x1p-52));
        const double angle =
            (double)(int64_t)stage->longs[i + 1] * 0x1.921fb54442d18p-62; /* 2 pi / 2^64 */
        stage->doubles[i] = draw->mean + draw->deviation * (radius * cos(angle));
        stage->doubles[i + 1] = draw->mean + draw->deviation * (radius * sin(angle));
    }
}

/* Gives the type of what the stage then holds. */
static devbuf_type_t make_elements(stage_t *stage, const draw_t *draw, uint64_t first_block,
                                   int64_t count) {
    const bool is_long = type_size(draw->result.type) == 8;
    if (draw->kind == DRAW_BITS)
        return draw->result.type;
    if (draw->kind == DRAW_INTEGERS) {
        if (is_long)
            make_integers(stage, draw, first_block, count, 8);
        else
            make_integers(stage, draw, first_block, count, 4);
        return is_long ? DEVBUF_U64 : DEVBUF_U32;
    }
    if (draw->kind == DRAW_FLOATS)
        (is_long ? make_doubles : make_floats)(stage, draw, count);
    else
        (is_long ? make_normal_doubles : make_normal_floats)(stage, draw, count);
    return is_long ? DEVBUF_F64 : DEVBUF_F32;
}

static void draw_elements(const draw_t *draw, int64_t begin, int64_t end) {
    const int64_t lanes = DRAW_BLOCK_BYTES / draw_word_bytes(draw->kind, draw->result.type);
    const uint64_t seed = draw->seed;
    _Alignas(CACHE_LINE_BYTES) stage_t stage;
    for (; begin < end; begin += STAGE_BLOCKS * lanes) {
        const int64_t count = MIN(STAGE_BLOCKS * lanes, end - begin),
                      blocks = (count + lanes - 1) / lanes;
        const uint64_t first_block = draw->counter + (uint64_t)(begin / lanes);
        VECTORISE
        for (int64_t block = 0; block < blocks; block++)
            put_block(&stage.words[4 * block], seed, first_block + (uint64_t)block, 0);
        const devbuf_type_t staged = make_elements(&stage, draw, first_block, count);
        store_values(array_at(draw->result, begin), draw->result.type, &stage, staged, count);
    }
}

const drawers_t AT_LEVEL(drawers) = {draw_elements};
