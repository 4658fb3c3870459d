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
    ((reducer_t){SIZE_##name, type, clear_##name, fold_##name, merge_##name, finish})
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

/* The extreme at one end, which is where `beats` points; NaN lies beyond both ends. The zeros
 * differ as values, but tie where a position is sought. */
#define DEFINE_END(end, name, number_t, worst, beats, is_nan, sign)                                \
    static inline bool is_beyond_##end##_##name(number_t a, number_t b) {                          \
        return (a beats b) || (is_nan(a) && !is_nan(b));                                           \
    }                                                                                              \
    DEFINE_REDUCER(                                                                                \
        end##_##name, number_t, number_t, worst, value,                                            \
        (number_t)((b beats a) | (is_nan(b) != 0) | ((a == b) & (sign(b) beats sign(a))) ? b : a)) \
    DEFINE_REDUCER(arg##end##_##name, number_t, placed_##name##_t,                                 \
                   ((placed_##name##_t){UINT64_MAX, worst}),                                       \
                   ((placed_##name##_t){POSITION, value}),                                         \
                   (b.position < a.position ? !is_beyond_##end##_##name(a.value, b.value)          \
                                            : is_beyond_##end##_##name(b.value, a.value))          \
                       ? b                                                                         \
                       : a)

#define DEFINE_COMPARISONS(name, enumerator, number_t, lowest, highest, is_nan, sign)              \
    typedef struct {                                                                               \
        _Alignas(8) uint64_t position;                                                             \
        number_t value;                                                                            \
    } placed_##name##_t;                                                                           \
    DEFINE_END(min, name, number_t, highest, <, is_nan, sign)                                      \
    DEFINE_END(max, name, number_t, lowest, >, is_nan, sign)                                       \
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
        case DEVBUF_REDUCE_ARGMIN: return REDUCER(argmin_##name, DEVBUF_I64, keep_positions);      \
        case DEVBUF_REDUCE_ARGMAX: return REDUCER(argmax_##name, DEVBUF_I64, keep_positions);      \
        case REDUCE_FIRST_OUTSIDE: return REDUCER(outside_##name, DEVBUF_I64, NULL);               \
        default: return NO_REDUCER;                                                                \
        }                                                                                          \
    }

/* NOLINTEND(bugprone-macro-parentheses) */

static void keep_positions(void *accumulators, int64_t count, double terms) {
    (void)terms;
    uint64_t *words = accumulators;
    for (int64_t i = 0; i < count; i++)
        words[i] = words[2 * i];
}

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
