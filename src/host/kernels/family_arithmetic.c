/* Compiles the templates for integers and floats once for each type, and adds the kernels of bool.
 * A template is ordinary C over ELEMENT, whose functions get their names from NAMED. */
#include "backend/operation.h"
#include "host/kernels/arithmetic.h"
#include "host/kernels/functions.h"
#include "operations.h"

#define NAMED(name) EXPAND_LEVEL(name, SUFFIX)

/* A kernel's loop: stores an expression of `a`, or of `a` and `b`, for each element.
 * clang-tidy does not look inside an OpenMP loop, and so takes any two of these for the same. */
#define EACH(result_t, expression)                                                                 \
    VECTORISE                                                                                      \
    for (int64_t i = 0; i < count; i++) {                                                          \
        const ELEMENT a = first[i];                                                                \
        ((result_t *)dst)[i] = (result_t)(expression);                                             \
    }
#define EACH_PAIR(result_t, expression)                                                            \
    VECTORISE                                                                                      \
    for (int64_t i = 0; i < count; i++) {                                                          \
        const ELEMENT a = first[i], b = second[i];                                                 \
        ((result_t *)dst)[i] = (result_t)(expression);                                             \
    }

#define COMPARISON_CASES(x, y)                                                                     \
    case OP_EQ: EACH_PAIR(uint8_t, (x) == (y)) break;                                              \
    case OP_NE: EACH_PAIR(uint8_t, (x) != (y)) break;                                              \
    case OP_LT: EACH_PAIR(uint8_t, (x) < (y)) break;                                               \
    case OP_LE: EACH_PAIR(uint8_t, (x) <= (y)) break;                                              \
    case OP_GT: EACH_PAIR(uint8_t, (x) > (y)) break;                                               \
    case OP_GE: EACH_PAIR(uint8_t, (x) >= (y)) break;

static unary_op_t unary_op(const void *parameter) {
    return (unary_op_t)((const operation_t *)parameter)->op;
}

static binary_op_t binary_op(const void *parameter) {
    return (binary_op_t)((const operation_t *)parameter)->op;
}

static const void *scalar_of(const void *parameter) {
    return &((const operation_t *)parameter)->scalar.value;
}

#define SUFFIX u8
#define ELEMENT uint8_t
#define WRAPPING uint32_t
#include "host/kernels/integers.h"

#define SUFFIX i8
#define ELEMENT int8_t
#define WRAPPING uint32_t
#include "host/kernels/integers.h"

#define SUFFIX u16
#define ELEMENT uint16_t
#define WRAPPING uint32_t
#include "host/kernels/integers.h"

#define SUFFIX i16
#define ELEMENT int16_t
#define WRAPPING uint32_t
#include "host/kernels/integers.h"

#define SUFFIX u32
#define ELEMENT uint32_t
#define WRAPPING uint32_t
#include "host/kernels/integers.h"

#define SUFFIX i32
#define ELEMENT int32_t
#define WRAPPING uint32_t
#include "host/kernels/integers.h"

#define SUFFIX u64
#define ELEMENT uint64_t
#define WRAPPING uint64_t
#include "host/kernels/integers.h"

#define SUFFIX i64
#define ELEMENT int64_t
#define WRAPPING uint64_t
#include "host/kernels/integers.h"

#define SUFFIX f32
#define ELEMENT float
#define LIBM(name) name##f
#define HUGE_PART 0x1p126F
#include "host/kernels/floats.h"

#define SUFFIX f64
#define ELEMENT double
#define LIBM(name) name
#define HUGE_PART 0x1p1022
#include "host/kernels/floats.h"

/* Any byte but zero is true. */
#define ELEMENT uint8_t

static void unary_bool(void *dst, const void *const *sources, int64_t count,
                       const void *parameter) {
    const ELEMENT *first = sources[0];
    if (unary_op(parameter) == OP_NOT) {
        EACH(uint8_t, !a)
    }
}

/* NOLINTBEGIN(bugprone-branch-clone): see EACH */
static void binary_bool(void *dst, const void *const *sources, int64_t count,
                        const void *parameter) {
    const ELEMENT *first = sources[0], *second = sources[1];
    switch (binary_op(parameter)) {
        COMPARISON_CASES(a != 0, b != 0)
    case OP_XOR: EACH_PAIR(uint8_t, !a ^ !b) break;
    case OP_MIN:
    case OP_AND: EACH_PAIR(uint8_t, MIN(a, b) != 0) break;
    case OP_MAX:
    case OP_OR: EACH_PAIR(uint8_t, (a | b) != 0) break;
    case OP_ADD:
    case OP_SUB:
    case OP_MUL:
    case OP_DIV:
    case OP_POW:
    case OP_PRELU:
    case OP_AXPY:
    case OP_AXPY_PARTS:
    case OP_MUL_PARTS:
    case OP_DIV_PARTS:
    case OP_ODD_POW: break; /* never sent for this type */
    }
}
/* NOLINTEND(bugprone-branch-clone) */

#define KERNELS(suffix)                                                                            \
    { unary_##suffix, binary_##suffix }

const arithmetic_t AT_LEVEL(arithmetic) = {{
    [DEVBUF_U8] = KERNELS(u8),
    [DEVBUF_I8] = KERNELS(i8),
    [DEVBUF_U16] = KERNELS(u16),
    [DEVBUF_I16] = KERNELS(i16),
    [DEVBUF_U32] = KERNELS(u32),
    [DEVBUF_I32] = KERNELS(i32),
    [DEVBUF_U64] = KERNELS(u64),
    [DEVBUF_I64] = KERNELS(i64),
    [DEVBUF_F32] = KERNELS(f32),
    [DEVBUF_F64] = KERNELS(f64),
    [DEVBUF_C64] = KERNELS(complex_f32),
    [DEVBUF_C128] = KERNELS(complex_f64),
    [DEVBUF_BOOL] = {unary_bool, binary_bool},
}};
