/* The template of family_arithmetic_32.c and _64.c: a kernel for each operation of the list, and
 * each type that it takes and whose numbers fit WIDTH bits. */
#include "backend/operations.h"
#include "host/kernels/arithmetic.h"
#include "host/kernels/functions.h"

/* ---- Elements ---- */

/* The bits of an integer or a float. Any byte but zero is a true bool. */
TEMPLATE word_t load_integer(devbuf_type_t type, const void *source, int64_t i) {
    switch (type) {
    case DEVBUF_BOOL: return ((const uint8_t *)source)[i] != 0;
    case DEVBUF_U8: return ((const uint8_t *)source)[i];
    case DEVBUF_I8: return (word_t)((const int8_t *)source)[i];
    case DEVBUF_U16: return ((const uint16_t *)source)[i];
    case DEVBUF_I16: return (word_t)((const int16_t *)source)[i];
    default: return ((const word_t *)source)[i];
    }
}

TEMPLATE void store_integer(devbuf_type_t type, void *dst, int64_t i, word_t value) {
    switch (traits(type)->size) {
    case 1: ((uint8_t *)dst)[i] = (uint8_t)(type == DEVBUF_BOOL ? value & 1 : value); break;
    case 2: ((uint16_t *)dst)[i] = (uint16_t)value; break;
    default: ((word_t *)dst)[i] = value;
    }
}

#define load_real(type, source, i) ((const real_t *)(source))[i]
#define load_complex(type, source, i)                                                              \
    complex_of(load_real(type, source, 2 * (i)), load_real(type, source, 2 * (i) + 1))

TEMPLATE void store_complex(void *dst, int64_t i, complex_t value) {
    ((real_t *)dst)[2 * i] = value.re;
    ((real_t *)dst)[2 * i + 1] = value.im;
}

/* ---- What the predicates are written with ---- */

typedef word_t number_t;

TEMPLATE bool number_is_nan(uint type, number_t a) {
    return !is_whole_type(type) && isnan(float_of(a));
}

TEMPLATE bool number_is_finite(uint type, number_t a) {
    return is_whole_type(type) || abs_real(float_of(a)) < INFINITE_REAL;
}

TEMPLATE bool number_has_sign(uint type, number_t a) {
    return is_negative(!is_whole_type(type) || is_signed_type(type), a);
}

TEMPLATE bool number_equals(uint type, number_t a, number_t b) {
    return is_whole_type(type) ? a == b : float_of(a) == float_of(b);
}

TEMPLATE bool number_is_below(uint type, number_t a, number_t b, bool or_equal) {
    if (!is_whole_type(type))
        return or_equal ? float_of(a) <= float_of(b) : float_of(a) < float_of(b);
    return or_equal ? !is_below(is_signed_type(type), b, a) : is_below(is_signed_type(type), a, b);
}

#include "functions/predicates.h"

TEMPLATE parts_t load_parts(devbuf_type_t type, const void *source, int64_t i) {
    if (traits(type)->type_class != CLASS_COMPLEX)
        return (parts_t){load_integer(type, source, i), 0};
    return (parts_t){load_integer(type, source, 2 * i), load_integer(type, source, 2 * i + 1)};
}

/* ---- One element of one operation ---- */

#define OPERANDS_1(load, type) load(type, a, i)
#define OPERANDS_2(load, type) OPERANDS_1(load, type), load(type, b, i)
#define OPERANDS_3(load, type) OPERANDS_2(load, type), load(type, c, i)

#define INTEGER_STEP(name, OPERANDS, type)                                                         \
    store_integer(type, dst, i, name##_integer(is_signed_type(type), OPERANDS(load_integer, type)))
#define REAL_STEP(name, OPERANDS, type) ((real_t *)dst)[i] = name##_real(OPERANDS(load_real, type))
#define COMPLEX_STEP(name, OPERANDS, type)                                                         \
    store_complex(dst, i, name##_complex(OPERANDS(load_complex, type)))
#define PART_STEP(name, OPERANDS, type)                                                            \
    ((real_t *)dst)[i] = name##_complex(OPERANDS(load_complex, type))
#define PREDICATE_STEP(name, OPERANDS, type)                                                       \
    ((uint8_t *)dst)[i] = name##_predicate(traits(type)->part, OPERANDS(load_parts, type))

/* The steps for integers, floats and complex numbers, by what the operation gives. */
#define STEPS_SAME INTEGER_STEP, REAL_STEP, COMPLEX_STEP
#define STEPS_PART INTEGER_STEP, REAL_STEP, PART_STEP
#define STEPS_BOOL PREDICATE_STEP, PREDICATE_STEP, PREDICATE_STEP

/* ---- Loops, by the operation's group ---- */

#define LOOP_BASIC(kernel, operands, type, step)                                                   \
    VECTORISE                                                                                      \
    for (int64_t i = 0; i < count; i++)                                                            \
        (step);

#define LOOP_PREDICATE LOOP_BASIC

/* A long function runs on whole vectors only, or the compiler would copy it for the last elements
 * twice more. */
enum { CHUNK = 16 };

#define LOOP_FUNCTION(kernel, operands, type, step)                                                \
    for (int64_t first = 0; first + CHUNK <= count; first += CHUNK) {                              \
        VECTORISE                                                                                  \
        for (int64_t i = first; i < first + CHUNK; i++)                                            \
            (step);                                                                                \
    }                                                                                              \
    if (count % CHUNK != 0)                                                                        \
        run_last_chunk(kernel, dst, sources, count, operands, traits(type)->size);

static __attribute__((noinline)) void run_last_chunk(kernel_t *kernel, void *dst,
                                                     const void *const *sources, int64_t count,
                                                     size_t operand_count, size_t size) {
    _Alignas(CACHE_LINE_BYTES) real_t padded[3][2 * CHUNK];
    const size_t bytes = (size_t)(count % CHUNK) * size, done = (size_t)count * size - bytes;
    for (size_t i = 0; i < operand_count; i++) {
        memset(padded[i], 0, sizeof padded[i]);
        memcpy(padded[i], (const uint8_t *)sources[i] + done, bytes);
    }
    kernel(padded[0], (const void *[]){padded[0], padded[1], padded[2]}, CHUNK, NULL);
    memcpy((uint8_t *)dst + done, padded[0], bytes);
}

/* ---- The kernels ---- */

/* X(type, its step, ...) for each type that an operation takes. */
#if WIDTH == 32
#define FOR_TYPES(X, takes, integer, real, complex, ...)                                           \
    IF_TAKES_##takes(X(BOOL, integer, __VA_ARGS__),                                                \
                     X(U8, integer, __VA_ARGS__) X(I8, integer, __VA_ARGS__)                       \
                         X(U16, integer, __VA_ARGS__) X(I16, integer, __VA_ARGS__)                 \
                             X(U32, integer, __VA_ARGS__) X(I32, integer, __VA_ARGS__),            \
                     X(F32, real, __VA_ARGS__), X(C64, complex, __VA_ARGS__))
#else
#define FOR_TYPES(X, takes, integer, real, complex, ...)                                           \
    IF_TAKES_##takes(, X(U64, integer, __VA_ARGS__) X(I64, integer, __VA_ARGS__),                  \
                     X(F64, real, __VA_ARGS__), X(C128, complex, __VA_ARGS__))
#endif
#define FOR_TYPES_WITH(X, takes, steps, ...) FOR_TYPES(X, takes, steps, __VA_ARGS__)

#define KERNEL(type, STEP, name, operands, LOOP)                                                   \
    static void name##_of_##type(void *dst, const void *const *sources, int64_t count,             \
                                 const void *parameter) {                                          \
        const void *a = sources[0], *b = sources[(operands) / 2], *c = sources[(operands)-1];      \
        (void)b, (void)c, (void)parameter;                                                         \
        LOOP(name##_of_##type, operands, DEVBUF_##type,                                            \
             STEP(name, OPERANDS_##operands, DEVBUF_##type))                                       \
    }
#define KERNELS(op, number, name, operands, takes, gives, group)                                   \
    FOR_TYPES_WITH(KERNEL, takes, STEPS_##gives, name, operands, LOOP_##group)
FOR_EACH_OPERATION(KERNELS)

#define KERNEL_CASE(type, step, number, name)                                                      \
    case (number)*TYPE_END + DEVBUF_##type:                                                        \
        return name##_of_##type;
#define KERNEL_CASES(op, number, name, operands, takes, gives, group)                              \
    FOR_TYPES_WITH(KERNEL_CASE, takes, STEPS_##gives, number, name)

/* False with a NaN. */
static bool all_are_below(real_t limit, const real_t *x, int64_t count) {
    signed_t largest = 0;
#pragma omp simd reduction(max : largest)
    for (int64_t i = 0; i < count; i++) {
        const signed_t size = (signed_t)magnitude_bits(x[i]);
        largest = MAX(largest, size);
    }
    return float_of((bits_t)largest) < limit;
}

/* Nearly half of the exponential's work is for results that are not normal numbers, so a stretch
 * that has none goes without it. */
static void quick_exp(void *dst, const void *const *sources, int64_t count, const void *parameter) {
    enum { STRETCH = 1024 };
    for (int64_t first = 0; first < count; first += STRETCH) {
        const real_t *x = (const real_t *)sources[0] + first;
        real_t *results = (real_t *)dst + first;
        const int64_t length = MIN(count - first, STRETCH), whole = length & -CHUNK;
        const int64_t quick = whole > 0 && all_are_below(BY_WIDTH(87, 708), x, whole) ? whole : 0;
        VECTORISE
        for (int64_t i = 0; i < (quick & -CHUNK); i++)
            results[i] = float_of(exp_bits(x[i], NOTHING));
        kernel_t *full = BY_WIDTH(exp_of_F32, exp_of_F64);
        if (quick < length)
            full(results + quick, (const void *[]){x + quick}, length - quick, parameter);
    }
}

#define MODERATE_ANGLE ((real_t)(1 << MODERATE_ANGLE_ORDER))

TEMPLATE real_t of_moderate_angle(int op, real_t x) {
    const reduced_t reduced = reduce_moderate(x);
    const real_t sine = sine_after(small_angle(reduced.quarters, reduced.rest), op == OP_COS);
    return op == OP_COS ? sine : odd_function(x, sine);
}

/* Likewise, half of the work on an angle is for large ones. The two ways can differ in the last
 * bit, so each element takes its own, whatever its neighbours are. */
TEMPLATE void quick_wave(int op, kernel_t *self, kernel_t *full, void *dst,
                         const void *const *sources, int64_t count) {
    real_t of_large[STAGE_LENGTH];
    for (int64_t first = 0; first + CHUNK <= count; first += STAGE_LENGTH) {
        const real_t *x = (const real_t *)sources[0] + first;
        real_t *results = (real_t *)dst + first;
        const int64_t length = MIN(count - first, STAGE_LENGTH) & -CHUNK;
        const real_t *others = x; /* which are then never chosen */
        if (!all_are_below(MODERATE_ANGLE, x, length)) {
            full(of_large, (const void *[]){x}, length, NULL);
            others = of_large;
        }
        VECTORISE
        for (int64_t i = 0; i < length; i++)
            results[i] =
                choose(abs_real(x[i]) < MODERATE_ANGLE, of_moderate_angle(op, x[i]), others[i]);
    }
    if (count % CHUNK != 0)
        run_last_chunk(self, dst, sources, count, 1, sizeof(real_t));
}

static void quick_sin(void *dst, const void *const *sources, int64_t count, const void *parameter) {
    (void)parameter;
    quick_wave(OP_SIN, quick_sin, BY_WIDTH(sin_of_F32, sin_of_F64), dst, sources, count);
}

static void quick_cos(void *dst, const void *const *sources, int64_t count, const void *parameter) {
    (void)parameter;
    quick_wave(OP_COS, quick_cos, BY_WIDTH(cos_of_F32, cos_of_F64), dst, sources, count);
}

kernel_t *BY_WIDTH(AT_LEVEL(find_arithmetic_32), AT_LEVEL(find_arithmetic_64))(int op,
                                                                               devbuf_type_t type) {
    if (type == BY_WIDTH(DEVBUF_F32, DEVBUF_F64) && (op == OP_EXP || op == OP_SIN || op == OP_COS))
        return op == OP_EXP ? quick_exp : op == OP_SIN ? quick_sin : quick_cos;
    switch (op * TYPE_END + (int)type) {
        FOR_EACH_OPERATION(KERNEL_CASES)
    default: return NULL;
    }
}
