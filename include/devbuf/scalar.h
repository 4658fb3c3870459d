/**
 * @file
 * Element types, and single values that carry their type.
 */
#ifndef DEVBUF_SCALAR_H
#define DEVBUF_SCALAR_H

#include "status.h"

#include <limits.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

DEVBUF_BEGIN_DECLS_

/** The type of a buffer's elements. Zero is no type. */
typedef enum devbuf_type_e {
    DEVBUF_U8 = 1,
    DEVBUF_I8,
    DEVBUF_U16,
    DEVBUF_I16,
    DEVBUF_F16,  /**< IEEE binary16 */
    DEVBUF_BF16, /**< bfloat16: the upper half of an f32 */
    DEVBUF_U32,
    DEVBUF_I32,
    DEVBUF_F32,
    DEVBUF_U64,
    DEVBUF_I64,
    DEVBUF_F64,
    DEVBUF_BOOL,    /**< one byte; any non-zero byte is true */
    DEVBUF_C64,     /**< two f32 */
    DEVBUF_C128,    /**< two f64 */
    DEVBUF_F8_E4M3, /**< OCP's 8-bit float up to 448. It has no infinity, so overflow gives NaN. */
    DEVBUF_F8_E5M2, /**< OCP's 8-bit float up to 57344: the upper half of an f16 */
    DEVBUF_TYPE_MAX_ENUM = 0x7FFFFFFF
} devbuf_type_t;

/** An f16 element. devbuf_scalar_cast() converts to and from it. */
typedef struct {
    uint16_t bits;
} devbuf_f16_t;

/** A bf16 element. devbuf_scalar_cast() converts to and from it. */
typedef struct {
    uint16_t bits;
} devbuf_bf16_t;

/** An f8_e4m3 element. devbuf_scalar_cast() converts to and from it. */
typedef struct {
    uint8_t bits;
} devbuf_f8_e4m3_t;

/** An f8_e5m2 element. devbuf_scalar_cast() converts to and from it. */
typedef struct {
    uint8_t bits;
} devbuf_f8_e5m2_t;

/** A c64 element. */
typedef struct {
    float re, im;
} devbuf_c64_t;

/** A c128 element. */
typedef struct {
    double re, im;
} devbuf_c128_t;

/** One value, held in the member that `type` names. DEVBUF_SCALAR() makes one in C. */
typedef struct devbuf_scalar_s {
    devbuf_type_t type;
    union {
        uint8_t u8;
        int8_t i8;
        uint16_t u16;
        int16_t i16;
        devbuf_f16_t f16;
        devbuf_bf16_t bf16;
        uint32_t u32;
        int32_t i32;
        float f32;
        uint64_t u64;
        int64_t i64;
        double f64;
        bool boolean;
        devbuf_c64_t c64;
        devbuf_c128_t c128;
        devbuf_f8_e4m3_t f8_e4m3;
        devbuf_f8_e5m2_t f8_e5m2;
    } value;
} devbuf_scalar_t;

/** The bytes in one element, or 0 for an unknown type. */
DEVBUF_API size_t devbuf_type_size(devbuf_type_t type);

/**
 * The short name of a type: "u8", "i8" ... "bf16" ... "c128", "f8_e4m3", "f8_e5m2". Never NULL.
 *
 * Ownership: the string is static.
 */
DEVBUF_API const char *devbuf_type_name(devbuf_type_t type);

/**
 * The type with this name: the short one ("f32") or NumPy's ("float32"), in either case.
 *
 * Fails: INVALID_ARGUMENT if no type has the name.
 */
DEVBUF_API devbuf_status_t devbuf_type_parse(const char *name, devbuf_type_t *out);

/** Whether `wide` holds every value of `narrow` exactly. False if either is unknown. */
DEVBUF_API bool devbuf_type_holds(devbuf_type_t wide, devbuf_type_t narrow);

/** Converts one value, to the same bits as devbuf_cast() would. `out` may be `value`. */
DEVBUF_API devbuf_status_t devbuf_scalar_cast(const devbuf_scalar_t *value, devbuf_type_t type,
                                              devbuf_scalar_t *out);

DEVBUF_END_DECLS_

#ifndef __cplusplus

#define DEVBUF_CHAR_TYPE_ (CHAR_MIN < 0 ? DEVBUF_I8 : DEVBUF_U8)
#define DEVBUF_LONG_TYPE_ (LONG_MAX > INT32_MAX ? DEVBUF_I64 : DEVBUF_I32)
#define DEVBUF_ULONG_TYPE_ (ULONG_MAX > UINT32_MAX ? DEVBUF_U64 : DEVBUF_U32)

/* X(name, C type, element type). Fundamental types, since the fixed-width names cover only one of
 * long and long long, and never plain char. */
#define DEVBUF_C_TYPES_(X)                                                                         \
    X(boolean, bool, DEVBUF_BOOL)                                                                  \
    X(char, char, DEVBUF_CHAR_TYPE_)                                                               \
    X(schar, signed char, DEVBUF_I8)                                                               \
    X(uchar, unsigned char, DEVBUF_U8)                                                             \
    X(short, short, DEVBUF_I16)                                                                    \
    X(ushort, unsigned short, DEVBUF_U16)                                                          \
    X(int, int, DEVBUF_I32)                                                                        \
    X(uint, unsigned, DEVBUF_U32)                                                                  \
    X(long, long, DEVBUF_LONG_TYPE_)                                                               \
    X(ulong, unsigned long, DEVBUF_ULONG_TYPE_)                                                    \
    X(llong, long long, DEVBUF_I64)                                                                \
    X(ullong, unsigned long long, DEVBUF_U64)                                                      \
    X(float, float, DEVBUF_F32)                                                                    \
    X(double, double, DEVBUF_F64)                                                                  \
    X(f16, devbuf_f16_t, DEVBUF_F16)                                                               \
    X(bf16, devbuf_bf16_t, DEVBUF_BF16)                                                            \
    X(c64, devbuf_c64_t, DEVBUF_C64)                                                               \
    X(c128, devbuf_c128_t, DEVBUF_C128)                                                            \
    X(f8_e4m3, devbuf_f8_e4m3_t, DEVBUF_F8_E4M3)                                                   \
    X(f8_e5m2, devbuf_f8_e5m2_t, DEVBUF_F8_E5M2)

/* A function for each type, because every branch of a _Generic must compile for any argument. */
#define DEVBUF_DEFINE_MAKER_(name, c_type, element_type)                                           \
    static inline devbuf_scalar_t devbuf_scalar_of_##name##_(c_type devbuf_x_) {                   \
        devbuf_scalar_t devbuf_made_ = {(element_type), {.c128 = {0, 0}}};                         \
        memcpy(&devbuf_made_.value, &devbuf_x_, sizeof devbuf_x_);                                 \
        return devbuf_made_;                                                                       \
    }
DEVBUF_C_TYPES_(DEVBUF_DEFINE_MAKER_)

/* NOLINTBEGIN(bugprone-macro-parentheses): a type name cannot stand in parentheses. */
#define DEVBUF_TYPE_CASE_(name, c_type, element_type) , c_type : (element_type)
#define DEVBUF_MAKER_CASE_(name, c_type, element_type) , c_type : devbuf_scalar_of_##name##_
/* NOLINTEND(bugprone-macro-parentheses) */

/* Clang warns of side effects in the operand of _Generic, even if they do happen elsewhere. */
#ifdef __clang__
#define DEVBUF_UNEVALUATED_(...) (*(__typeof__(__VA_ARGS__) *)0)
#else
#define DEVBUF_UNEVALUATED_(...) (__VA_ARGS__)
#endif

/**
 * The devbuf_type_t of a C expression, which is not evaluated. It takes bool, char, every standard
 * integer type, float, double and the six element structs; any other type, long double included,
 * is a compile error. C only.
 */
#define DEVBUF_TYPE_OF(...)                                                                        \
    ((devbuf_type_t) _Generic(DEVBUF_UNEVALUATED_(__VA_ARGS__) DEVBUF_C_TYPES_(DEVBUF_TYPE_CASE_)))

/**
 * A `const devbuf_scalar_t *` that holds a C expression exactly, in the expression's own type, and
 * is good for the enclosing block: `devbuf_fill(b, DEVBUF_SCALAR(1.5f))`. The expression is
 * evaluated once. It takes the types that DEVBUF_TYPE_OF() does. C only.
 */
#define DEVBUF_SCALAR(...)                                                                         \
    (&(const devbuf_scalar_t[]){_Generic(                                                          \
        DEVBUF_UNEVALUATED_(__VA_ARGS__) DEVBUF_C_TYPES_(DEVBUF_MAKER_CASE_))(__VA_ARGS__)}[0])

#endif

#endif
