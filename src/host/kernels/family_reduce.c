/* Each reducer is an accumulator's first value, how a value becomes one, and how two are joined. */
#include "host/kernels/reduce.h"

#include "host/kernels/template.h"

#include <float.h>
#include <math.h>

/* NOLINTBEGIN(bugprone-macro-parentheses): a type name cannot stand in parentheses. */

/* `lifted` is an expression of `value`, `i` and `context`; `joined` is one of `a` and `b`. */
#define DEFINE_REDUCER(name, value_t, total_t, neutral, lifted, joined)                            \
    static inline total_t join_##name(total_t a, total_t b) {                                      \
        return joined;                                                                             \
    }                                                                                              \
    static void clear_##name(void *accumulators, int64_t count) {                                  \
        VECTORISE                                                                                  \
        for (int64_t i = 0; i < count; i++)                                                        \
            ((total_t *)accumulators)[i] = neutral;                                                \
    }                                                                                              \
    static void fold_##name(void *accumulators, const void *values, int64_t count,                 \
                            const fold_context_t *shared) {                                        \
        const fold_context_t context = *shared;                                                    \
        total_t *totals = accumulators;                                                            \
        (void)context;                                                                             \
        VECTORISE                                                                                  \
        for (int64_t i = 0; i < count; i++) {                                                      \
            const value_t value = ((const value_t *)values)[i];                                    \
            totals[i] = join_##name(totals[i], lifted);                                            \
        }                                                                                          \
    }                                                                                              \
    static void merge_##name(void *accumulators, const void *others, int64_t count) {              \
        total_t *totals = accumulators;                                                            \
        VECTORISE                                                                                  \
        for (int64_t i = 0; i < count; i++)                                                        \
            totals[i] = join_##name(totals[i], ((const total_t *)others)[i]);                      \
    }                                                                                              \
    enum { SIZE_##name = sizeof(total_t) };

#define REDUCER(name, type, finish)                                                                \
    ((reducer_t){SIZE_##name, type, clear_##name, fold_##name, merge_##name, finish, NULL})
#define SEEKER(name)                                                                               \
    ((reducer_t){PLACE_BYTES, DEVBUF_I64, clear_##name, fold_##name, merge_##name, NULL,           \
                 fold_row_##name})
#define NO_REDUCER ((reducer_t){0})

/* ---- Arithmetic. Signed integers wrap as unsigned ones do. ---- */

DEFINE_REDUCER(sum_u64, uint64_t, uint64_t, 0, value, (a + b))
DEFINE_REDUCER(product_u64, uint64_t, uint64_t, 1, value, (a * b))

/* A product of floats is digits * 2^exponent, so that nothing overflows or vanishes before the end:
 * one branch of the tree could reach infinity and another zero. The digits lie from 1 to 2, unless
 * they are zero, infinite or NaN. */
#define DEFINE_PRODUCT(name, real_t, bits_t, limits)                                               \
    typedef struct {                                                                               \
        real_t digits, exponent;                                                                   \
    } scaled_##name##_t;                                                                           \
    /* Of a number that is not subnormal. */                                                       \
    static inline scaled_##name##_t normalise_##name(real_t digits, real_t exponent) {             \
        const bits_t one = name##_to_bits(1), field = name##_to_bits(INFINITY);                    \
        const bits_t bits = name##_to_bits(digits), power = bits & field;                          \
        const bits_t is_ordinary = -(bits_t)((power != 0) & (power != field));                     \
        const int32_t moved =                                                                      \
            (int32_t)(power >> (limits##_MANT_DIG - 1)) - (limits##_MAX_EXP - 1);                  \
        return (scaled_##name##_t){name##_from_bits(bits ^ ((power ^ one) & is_ordinary)),         \
                                   exponent + (real_t)moved};                                      \
    }                                                                                              \
    /* Far enough from both ends of the range to be multiplied by any total's digits. */           \
    static inline scaled_##name##_t scaled_##name(real_t value) {                                  \
        const bool is_small = (value < 1) & (value > -1);                                          \
        return (scaled_##name##_t){value * (is_small ? (real_t)0x1p64 : (real_t)0x1p-64),          \
                                   is_small ? -64 : 64};                                           \
    }                                                                                              \
    DEFINE_REDUCER(product_##name, real_t, scaled_##name##_t, ((scaled_##name##_t){1, 0}),         \
                   scaled_##name(value),                                                           \
                   normalise_##name((a.digits * b.digits), a.exponent + b.exponent))               \
    static void finish_product_##name(void *accumulators, int64_t count, double terms) {           \
        (void)terms;                                                                               \
        for (int64_t i = 0; i < count; i++) {                                                      \
            const scaled_##name##_t product = ((const scaled_##name##_t *)accumulators)[i];        \
            const int exponent = (int)MAX(MIN(product.exponent, INT16_MAX), INT16_MIN);            \
            ((real_t *)accumulators)[i] = (real_t)ldexp(product.digits, exponent);                 \
        }                                                                                          \
    }
DEFINE_PRODUCT(f32, float, uint32_t, FLT)
DEFINE_PRODUCT(f64, double, uint64_t, DBL)

/* A complex sum is two sums, and so is a variance: of deviations, and of their squares. */
#define DEFINE_MOMENTS(name, real_t, pair_t)                                                       \
    static inline pair_t deviation_##name(real_t value, const void *centres, int64_t i) {          \
        const real_t deviation = value - ((const real_t *)centres)[i];                             \
        return (pair_t){deviation, deviation * deviation};                                         \
    }                                                                                              \
    DEFINE_REDUCER(sum_##name, real_t, real_t, 0, value, (a + b))                                  \
    DEFINE_REDUCER(pairs_##name, pair_t, pair_t, ((pair_t){0, 0}), value,                          \
                   ((pair_t){a.re + b.re, a.im + b.im}))                                           \
    DEFINE_REDUCER(variance_##name, real_t, pair_t, ((pair_t){0, 0}),                              \
                   deviation_##name(value, context.centres, i), join_pairs_##name(a, b))           \
    static void finish_mean_##name(void *accumulators, int64_t count, double terms) {              \
        real_t *totals = accumulators;                                                             \
        for (int64_t i = 0; i < count; i++)                                                        \
            totals[i] = (real_t)(totals[i] / terms);                                               \
    }                                                                                              \
    static void finish_variance_##name(void *accumulators, int64_t count, double terms) {          \
        for (int64_t i = 0; i < count; i++) {                                                      \
            const pair_t sums = ((const pair_t *)accumulators)[i];                                 \
            const double error = isinf(sums.im) ? 0 : sums.re / terms;                             \
            const double variance = sums.im / terms - error * error;                               \
            ((real_t *)accumulators)[i] = variance < 0 ? 0 : (real_t)variance;                     \
        }                                                                                          \
    }                                                                                              \
    static reducer_t arithmetic_##name(devbuf_reduce_op_t op, devbuf_type_t type) {                \
        if (type_class(type) == CLASS_COMPLEX)                                                     \
            return op == DEVBUF_REDUCE_SUM ? REDUCER(pairs_##name, type, NULL) : NO_REDUCER;       \
        switch (op) {                                                                              \
        case DEVBUF_REDUCE_SUM: return REDUCER(sum_##name, type, NULL);                            \
        case DEVBUF_REDUCE_PRODUCT: return REDUCER(product_##name, type, finish_product_##name);   \
        case DEVBUF_REDUCE_MEAN: return REDUCER(sum_##name, type, finish_mean_##name);             \
        case DEVBUF_REDUCE_VARIANCE:                                                               \
            return REDUCER(variance_##name, type, finish_variance_##name);                         \
        default: return NO_REDUCER;                                                                \
        }                                                                                          \
    }
DEFINE_MOMENTS(f32, float, devbuf_c64_t)
DEFINE_MOMENTS(f64, double, devbuf_c128_t)

/* ---- Comparisons ---- */

/* X(name, enumerator, C type, lowest, highest, test for NaN, what orders equal numbers) */
#define FOR_EACH_COMPARED(X)                                                                       \
    X(u8, U8, uint8_t, 0, UINT8_MAX, NEVER, ITSELF)                                                \
    X(u32, U32, uint32_t, 0, UINT32_MAX, NEVER, ITSELF)                                            \
    X(i32, I32, int32_t, INT32_MIN, INT32_MAX, NEVER, ITSELF)                                      \
    X(u64, U64, uint64_t, 0, UINT64_MAX, NEVER, ITSELF)                                            \
    X(i64, I64, int64_t, INT64_MIN, INT64_MAX, NEVER, ITSELF)                                      \
    X(f32, F32, float, -INFINITY, INFINITY, isnan, SIGN_F32)                                       \
    X(f64, F64, double, -(double)INFINITY, (double)INFINITY, isnan, SIGN_F64)
#define NEVER(value) false
#define ITSELF(value) (value)
#define SIGN_F32(value) ((int32_t)f32_to_bits(value))
#define SIGN_F64(value) copysign(1, value)

#define POSITION (context.position + (uint64_t)i * context.position_stride)

/* The extreme at one end, which is where `beats` points; NaN lies beyond both ends. */
#define DEFINE_END(name, number_t, worst, beats, is_nan, sign)                                     \
    DEFINE_REDUCER(                                                                                \
        name, number_t, number_t, worst, value,                                                    \
        (number_t)((b beats a) | (is_nan(b) != 0) | ((a == b) & (sign(b) beats sign(a))) ? b : a))

/* A row is searched by `lanes` at a time, and the last of them move back to end with it.
 * OpenMP's reductions would take the row's end, and then join the lanes, one by one. */
#if defined(__AVX512F__)
#define SEARCH_LANES(size) MIN(MAX_LANES, 64 / (size))
#elif defined(__AVX2__)
#define SEARCH_LANES(size) MAX(8, 32 / (size))
#else
#define SEARCH_LANES(size) ((size) < 8 ? 16 / (size) : 1)
#endif
enum { MAX_LANES = 32 }; /* so that short rows of bytes fill them too */
#if defined(__clang__)
#define FOR_EACH_LANE(lane) VECTORISE for (int lane = 0; lane < lanes; lane++)
#else /* which keeps two vectors of lanes in registers only if they are written out */
#define FOR_EACH_LANE(lane) _Pragma("GCC unroll 2") for (int lane = 0; lane < lanes; lane++)
#endif
#define FOR_EACH_PLACE(i, lane)                                                                    \
    for (int64_t done = 0, i = 0; done < count; done += lanes, i = MIN(done, count - lanes))       \
    FOR_EACH_LANE(lane)

/* Where a position is sought, each value has a rank: an integer that is highest for the value that
 * wins. The zeros tie, and NaN beats all. */
#define DEFINE_FLOAT_RANK(name, real_t, rank_t, bits_t, lowest, highest)                           \
    TEMPLATE rank_t rank_##name(real_t value, bool seeks_min) {                                    \
        const rank_t bits = (rank_t)name##_to_bits(value), size = bits & highest;                  \
        const rank_t turns = -(rank_t)((bits < 0) != seeks_min);                                   \
        return size > (rank_t)name##_to_bits(INFINITY) ? highest : (size ^ turns) - turns;         \
    }                                                                                              \
    /* For the best rank of the value's row, which is that of a NaN if the row has one. */         \
    TEMPLATE bool has_best_##name(real_t value, rank_t best, bool seeks_min) {                     \
        const real_t size = name##_from_bits((bits_t)(best < 0 ? -best : best));                   \
        return (value == ((best < 0) != seeks_min ? -size : size)) | (isnan(value) != 0);          \
    }                                                                                              \
    /* Either end, and any NaN, is among three extremes of the bits, which are quicker to find. */ \
    TEMPLATE void best_ranks_##name(rank_t *best, int lanes, const real_t *values, int64_t count,  \
                                    bool seeks_min) {                                              \
        bits_t high[MAX_LANES], low[MAX_LANES];                                                    \
        FOR_EACH_LANE(lane)                                                                        \
        best[lane] = (rank_t)(high[lane] = low[lane] = ((const bits_t *)values)[lane]);            \
        FOR_EACH_PLACE(i, lane) {                                                                  \
            const bits_t bits = ((const bits_t *)values)[i + lane];                                \
            best[lane] = MAX(best[lane], (rank_t)bits);                                            \
            high[lane] = MAX(high[lane], bits);                                                    \
            low[lane] = MIN(low[lane], bits);                                                      \
        }                                                                                          \
        FOR_EACH_LANE(lane) {                                                                      \
            const rank_t first = rank_##name(name##_from_bits((bits_t)best[lane]), seeks_min);     \
            const rank_t second = rank_##name(name##_from_bits(high[lane]), seeks_min);            \
            const rank_t third = rank_##name(name##_from_bits(low[lane]), seeks_min);              \
            best[lane] = MAX(first, MAX(second, third));                                           \
        }                                                                                          \
    }
DEFINE_FLOAT_RANK(f32, float, int32_t, uint32_t, INT32_MIN, INT32_MAX)
DEFINE_FLOAT_RANK(f64, double, int64_t, uint64_t, INT64_MIN, INT64_MAX)

#define DEFINE_WHOLE_RANK(name, rank_t, lowest)                                                    \
    TEMPLATE rank_t rank_##name(rank_t value, bool seeks_min) {                                    \
        return (rank_t)(seeks_min ? ~value : value);                                               \
    }                                                                                              \
    TEMPLATE bool has_best_##name(rank_t value, rank_t best, bool seeks_min) {                     \
        return value == rank_##name(best, seeks_min);                                              \
    }                                                                                              \
    TEMPLATE void best_ranks_##name(rank_t *best, int lanes, const rank_t *values, int64_t count,  \
                                    bool seeks_min) {                                              \
        FOR_EACH_LANE(lane)                                                                        \
        best[lane] = lowest;                                                                       \
        FOR_EACH_PLACE(i, lane)                                                                    \
        best[lane] = MAX(best[lane], rank_##name(values[i + lane], seeks_min));                    \
    }

/* A row of these accumulators is all the positions, and then all the ranks, which suits vectors. */
enum { PLACE_BYTES = 16 };

#define DEFINE_SEEKER(name, number_t, rank_t, lowest, kind, seeks_min)                             \
    TEMPLATE void offer_##name(int64_t *positions, int64_t count, int64_t i, int64_t position,     \
                               rank_t rank) {                                                      \
        rank_t *ranks = (rank_t *)(positions + count);                                             \
        const bool wins = (rank > ranks[i]) | ((rank == ranks[i]) & (position < positions[i]));    \
        positions[i] ^= (positions[i] ^ position) & -(int64_t)wins;                                \
        ranks[i] = MAX(ranks[i], rank);                                                            \
    }                                                                                              \
    static void clear_##name(void *accumulators, int64_t count) {                                  \
        int64_t *positions = accumulators;                                                         \
        VECTORISE                                                                                  \
        for (int64_t i = 0; i < count; i++) {                                                      \
            positions[i] = INT64_MAX;                                                              \
            ((rank_t *)(positions + count))[i] = lowest;                                           \
        }                                                                                          \
    }                                                                                              \
    static void fold_##name(void *accumulators, const void *values, int64_t count,                 \
                            const fold_context_t *context) {                                       \
        const int64_t position = (int64_t)context->position;                                       \
        VECTORISE                                                                                  \
        for (int64_t i = 0; i < count; i++)                                                        \
            offer_##name(accumulators, count, i, position,                                         \
                         rank_##kind(((const number_t *)values)[i], seeks_min));                   \
    }                                                                                              \
    static void merge_##name(void *accumulators, const void *others, int64_t count) {              \
        const int64_t *positions = others;                                                         \
        VECTORISE                                                                                  \
        for (int64_t i = 0; i < count; i++)                                                        \
            offer_##name(accumulators, count, i, positions[i],                                     \
                         ((const rank_t *)(positions + count))[i]);                                \
    }                                                                                              \
    /* Finds the best rank first, and its place only if that may win. */                           \
    TEMPLATE void search_##name(void *accumulator, int lanes, const number_t *values,              \
                                int64_t count, const fold_context_t *context) {                    \
        rank_t bests[MAX_LANES], best = lowest;                                                    \
        best_ranks_##kind(bests, lanes, values, count, seeks_min);                                 \
        for (int lane = 0; lane < lanes; lane++)                                                   \
            best = MAX(best, bests[lane]);                                                         \
        const rank_t held = *(const rank_t *)((const int64_t *)accumulator + 1);                   \
        const int32_t turns = -(int32_t)((int64_t)context->position_stride < 0);                   \
        const bool is_later =                                                                      \
            !turns && (int64_t)context->position > *(const int64_t *)accumulator;                  \
        if (best < held || (best == held && is_later))                                             \
            return;                                                                                \
        int32_t firsts[MAX_LANES], first = INT32_MAX;                                              \
        FOR_EACH_LANE(lane)                                                                        \
        firsts[lane] = INT32_MAX;                                                                  \
        FOR_EACH_PLACE(i, lane) {                                                                  \
            const bool wins = has_best_##kind(values[i + lane], best, seeks_min);                  \
            const int32_t place = wins ? ((int32_t)i + lane) ^ turns : INT32_MAX;                  \
            firsts[lane] = MIN(firsts[lane], place);                                               \
        }                                                                                          \
        for (int lane = 0; lane < lanes; lane++)                                                   \
            first = MIN(first, firsts[lane]);                                                      \
        const uint64_t distance = (uint64_t)(first ^ turns) * context->position_stride;            \
        offer_##name(accumulator, 1, 0, (int64_t)(context->position + distance), best);            \
    }                                                                                              \
    static void fold_row_##name(void *accumulator, const void *values, int64_t count,              \
                                const fold_context_t *context) {                                   \
        enum { LANES = SEARCH_LANES(sizeof(number_t)) };                                           \
        if (count >= LANES)                                                                        \
            search_##name(accumulator, LANES, values, count, context);                             \
        else                                                                                       \
            search_##name(accumulator, 1, values, count, context);                                 \
    }

#define DEFINE_SEEKERS(name, number_t, rank_t, lowest)                                             \
    DEFINE_SEEKER(argmin_##name, number_t, rank_t, lowest, name, true)                             \
    DEFINE_SEEKER(argmax_##name, number_t, rank_t, lowest, name, false)
#define DEFINE_WHOLE_SEEKERS(name, number_t, lowest)                                               \
    DEFINE_WHOLE_RANK(name, number_t, lowest)                                                      \
    DEFINE_SEEKERS(name, number_t, number_t, lowest)
DEFINE_WHOLE_SEEKERS(u8, uint8_t, 0)
DEFINE_WHOLE_SEEKERS(u32, uint32_t, 0)
DEFINE_WHOLE_SEEKERS(i32, int32_t, INT32_MIN)
DEFINE_WHOLE_SEEKERS(u64, uint64_t, 0)
DEFINE_WHOLE_SEEKERS(i64, int64_t, INT64_MIN)
DEFINE_SEEKERS(f32, float, int32_t, INT32_MIN)
DEFINE_SEEKERS(f64, double, int64_t, INT64_MIN)

#define DEFINE_COMPARISONS(name, enumerator, number_t, lowest, highest, is_nan, sign)              \
    DEFINE_END(min_##name, number_t, highest, <, is_nan, sign)                                     \
    DEFINE_END(max_##name, number_t, lowest, >, is_nan, sign)                                      \
    DEFINE_REDUCER(outside_##name, number_t, uint64_t, UINT64_MAX,                                 \
                   POSITION | -(uint64_t)((value >= *(const number_t *)context.low) &              \
                                          (value <= *(const number_t *)context.high)),             \
                   MIN(a, b))                                                                      \
    static reducer_t comparison_##name(devbuf_reduce_op_t op) {                                    \
        switch ((int)op) {                                                                         \
        case DEVBUF_REDUCE_ALL:                                                                    \
        case DEVBUF_REDUCE_MIN: return REDUCER(min_##name, DEVBUF_##enumerator, NULL);             \
        case DEVBUF_REDUCE_ANY:                                                                    \
        case DEVBUF_REDUCE_MAX: return REDUCER(max_##name, DEVBUF_##enumerator, NULL);             \
        case DEVBUF_REDUCE_ARGMIN: return SEEKER(argmin_##name);                                   \
        case DEVBUF_REDUCE_ARGMAX: return SEEKER(argmax_##name);                                   \
        case REDUCE_FIRST_OUTSIDE: return REDUCER(outside_##name, DEVBUF_I64, NULL);               \
        default: return NO_REDUCER;                                                                \
        }                                                                                          \
    }

/* NOLINTEND(bugprone-macro-parentheses) */

FOR_EACH_COMPARED(DEFINE_COMPARISONS)

static reducer_t find_arithmetic(devbuf_reduce_op_t op, devbuf_type_t type) {
    if (!type_is_integer(type))
        return type_part(type) == DEVBUF_F32 ? arithmetic_f32(op, type) : arithmetic_f64(op, type);
    switch (op) {
    case DEVBUF_REDUCE_SUM: return REDUCER(sum_u64, type, NULL);
    case DEVBUF_REDUCE_PRODUCT: return REDUCER(product_u64, type, NULL);
    default: return NO_REDUCER;
    }
}

static reducer_t find(devbuf_reduce_op_t op, devbuf_type_t values) {
    if (reduction_is_arithmetic(op))
        return find_arithmetic(op, values);
#define CASE(name, enumerator, ...)                                                                \
    case DEVBUF_##enumerator: return comparison_##name(op);
    switch (values) {
        FOR_EACH_COMPARED(CASE)
    case DEVBUF_BOOL: return comparison_u8(op);
    default: return NO_REDUCER;
    }
#undef CASE
}

const reducers_t AT_LEVEL(reducers) = {find};
