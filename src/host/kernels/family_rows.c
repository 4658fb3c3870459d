#include "host/kernels/halves.h"
#include "host/kernels/rows.h"

/* Each lane adds up to 16 elements in turn. Longer rows are halved, which keeps sums pairwise. */
enum { LEAF_LENGTH = 16 * ROW_LANES };

TEMPLATE float join(devbuf_reduce_op_t op, float a, float b) {
    if (op == DEVBUF_REDUCE_SUM)
        return a + b;
    /* Of two equal numbers, or with a NaN, the two orders choose one each. Their bits together
     * are then a NaN or the lower zero. A maximum is the minimum of the negated numbers. */
    return f32_from_bits(f32_to_bits(a < b ? a : b) | f32_to_bits(b < a ? b : a));
}

TEMPLATE float lift(devbuf_reduce_op_t op, float value) {
    return op == DEVBUF_REDUCE_MAX ? -value : value;
}

TEMPLATE void join_halves(devbuf_reduce_op_t op, float *lanes, int half) {
    FOR_LANES(lane, half) {
        lanes[lane] = join(op, lanes[lane], lanes[lane + half]);
    }
}

TEMPLATE float fold_leaf(devbuf_reduce_op_t op, devbuf_type_t type, const void *row,
                         int64_t count) {
    float lanes[ROW_LANES], room[ROW_LANES];
    FOR_LANES(lane, ROW_LANES) {
        lanes[lane] = op == DEVBUF_REDUCE_SUM ? -0.0F : INFINITY;
    }
    int64_t done = 0;
    for (; done + ROW_LANES <= count; done += ROW_LANES) {
        const float *values = as_floats(room, type, row, done, ROW_LANES);
        FOR_LANES(lane, ROW_LANES) {
            lanes[lane] = join(op, lanes[lane], lift(op, values[lane]));
        }
    }
    if (done < count) { /* the last lanes move back to end with the row */
        const int repeated = (int)(done + ROW_LANES - count);
        const float *values = as_floats(room, type, row, count - ROW_LANES, ROW_LANES);
        FOR_LANES(lane, ROW_LANES) {
            const float joined = join(op, lanes[lane], lift(op, values[lane]));
            lanes[lane] = lane < repeated ? lanes[lane] : joined;
        }
    }
    join_halves(op, lanes, 16);
    join_halves(op, lanes, 8);
    join_halves(op, lanes, 4);
    return join(op, join(op, lanes[0], lanes[2]), join(op, lanes[1], lanes[3]));
}

TEMPLATE void fold_row(fold_t *self, devbuf_reduce_op_t op, devbuf_type_t type, float *total,
                       const uint8_t *row, int64_t count) {
    if (op == DEVBUF_REDUCE_SUM && count > LEAF_LENGTH) {
        const int64_t half = (count / 2 + ROW_LANES - 1) & -ROW_LANES;
        float sums[] = {-0.0F, -0.0F};
        self(&sums[0], row, half, NULL);
        self(&sums[1], row + half * traits(type)->size, count - half, NULL);
        *total += sums[0] + sums[1];
        return;
    }
    float result = lift(op, *total), room[1];
    if (count >= ROW_LANES)
        result = join(op, result, fold_leaf(op, type, row, count));
    for (int64_t i = 0; i < count && count < ROW_LANES; i++)
        result = join(op, result, lift(op, *as_floats(room, type, row, i, 1)));
    *total = op != DEVBUF_REDUCE_SUM && isnan(result) ? NAN : lift(op, result);
}

#define DEFINE_FOLD(name, op, type)                                                                \
    static __attribute__((noinline)) void name(void *total, const void *row, int64_t count,        \
                                               const fold_context_t *context) {                    \
        (void)context;                                                                             \
        fold_row(name, DEVBUF_REDUCE_##op, DEVBUF_##type, total, row, count);                      \
    }
DEFINE_FOLD(sum_f16, SUM, F16)
DEFINE_FOLD(sum_bf16, SUM, BF16)
DEFINE_FOLD(sum_f32, SUM, F32)
DEFINE_FOLD(min_f32, MIN, F32)
DEFINE_FOLD(max_f32, MAX, F32)

TEMPLATE const double *as_doubles(const double *room, devbuf_type_t type, const void *elements,
                                  int64_t first, int count) {
    (void)room, (void)type, (void)count;
    return (const double *)elements + first;
}

/* Hardware prefetchers lose track of so many rows. Short ones that follow each other go on in the
 * next call's, and the others along themselves. In elements. */
TEMPLATE int64_t choose_ahead(devbuf_type_t type, int64_t width, int64_t pitch, int64_t rows) {
    enum { ALONG_BYTES = 256, PAGE_BYTES = 4096 };
    const int64_t size = traits(type)->size;
    const bool follow = pitch <= 2 * width && pitch * size < PAGE_BYTES;
    return follow ? MAX(rows * pitch, PAGE_BYTES / size) : ALONG_BYTES / size;
}

/* What lies ahead may be beyond the buffer, so its address is an integer. */
TEMPLATE void prefetch_ahead(devbuf_type_t type, const void *elements, int64_t first, int count) {
    uintptr_t at = (uintptr_t)elements + (uintptr_t)(first * traits(type)->size);
    for (int left = count * traits(type)->size; left > 0;
         left -= CACHE_LINE_BYTES, at += CACHE_LINE_BYTES)
        __builtin_prefetch((const void *)at); /* NOLINT(performance-no-int-to-ptr) */
}

/* The last lanes move back to end with the rows, and find some of the totals again. */
/* NOLINTBEGIN(bugprone-macro-parentheses): a type name cannot stand in parentheses. */
#define DEFINE_COLUMNS(name, type, real_t, read)                                                   \
    TEMPLATE void name##_by(int count, real_t *totals, int64_t width, const void *first_row,       \
                            int64_t pitch, int64_t rows) {                                         \
        const int64_t ahead = choose_ahead(type, width, pitch, rows);                              \
        for (int64_t done = 0; done < width; done += count) {                                      \
            const int64_t column = MIN(done, width - count);                                       \
            real_t lanes[ROW_LANES], room[ROW_LANES];                                              \
            FOR_LANES(lane, count) {                                                               \
                lanes[lane] = 0;                                                                   \
            }                                                                                      \
            for (int64_t row = 0; row < rows; row++) {                                             \
                prefetch_ahead(type, first_row, ahead + row * pitch + column, count);              \
                const real_t *values = read(room, type, first_row, row * pitch + column, count);   \
                FOR_LANES(lane, count) {                                                           \
                    lanes[lane] += values[lane];                                                   \
                }                                                                                  \
            }                                                                                      \
            FOR_LANES(lane, count) {                                                               \
                totals[column + lane] = lanes[lane];                                               \
            }                                                                                      \
        }                                                                                          \
    }                                                                                              \
    static void name(void *totals, int64_t width, const void *first_row, int64_t pitch,            \
                     int64_t rows) {                                                               \
        if (width >= ROW_LANES)                                                                    \
            name##_by(ROW_LANES, totals, width, first_row, pitch, rows);                           \
        else if (width >= ROW_LANES / 2)                                                           \
            name##_by(ROW_LANES / 2, totals, width, first_row, pitch, rows);                       \
        else if (width >= ROW_LANES / 4 || least_columns(traits(type)->size) == ROW_LANES / 4)     \
            name##_by(ROW_LANES / 4, totals, width, first_row, pitch, rows);                       \
        else                                                                                       \
            name##_by(ROW_LANES / 8, totals, width, first_row, pitch, rows);                       \
    }
/* NOLINTEND(bugprone-macro-parentheses) */
DEFINE_COLUMNS(columns_f16, DEVBUF_F16, float, as_floats)
DEFINE_COLUMNS(columns_bf16, DEVBUF_BF16, float, as_floats)
DEFINE_COLUMNS(columns_f32, DEVBUF_F32, float, as_floats)
DEFINE_COLUMNS(columns_f64, DEVBUF_F64, double, as_doubles)

const row_folds_t AT_LEVEL(row_folds) = {
    .sum = {[DEVBUF_F16] = sum_f16, [DEVBUF_BF16] = sum_bf16, [DEVBUF_F32] = sum_f32},
    .min[DEVBUF_F32] = min_f32,
    .max[DEVBUF_F32] = max_f32,
    .columns = {[DEVBUF_F16] = columns_f16,
                [DEVBUF_BF16] = columns_bf16,
                [DEVBUF_F32] = columns_f32,
                [DEVBUF_F64] = columns_f64},
};
