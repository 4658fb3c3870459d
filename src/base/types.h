/* What the library knows about each element type. */
#ifndef DEVBUF_BASE_TYPES_H
#define DEVBUF_BASE_TYPES_H

#include <devbuf/scalar.h>

typedef enum { CLASS_UNSIGNED, CLASS_SIGNED, CLASS_FLOAT, CLASS_BOOL, CLASS_COMPLEX } type_class_t;

/* X(enumerator, name, NumPy's name, bytes, class, bits of precision, bits of exponent) */
#define FOR_EACH_TYPE(X)                                                                           \
    X(U8, u8, uint8, 1, UNSIGNED, 8, 0)                                                            \
    X(I8, i8, int8, 1, SIGNED, 7, 0)                                                               \
    X(U16, u16, uint16, 2, UNSIGNED, 16, 0)                                                        \
    X(I16, i16, int16, 2, SIGNED, 15, 0)                                                           \
    X(F16, f16, float16, 2, FLOAT, 11, 5)                                                          \
    X(BF16, bf16, bfloat16, 2, FLOAT, 8, 8)                                                        \
    X(U32, u32, uint32, 4, UNSIGNED, 32, 0)                                                        \
    X(I32, i32, int32, 4, SIGNED, 31, 0)                                                           \
    X(F32, f32, float32, 4, FLOAT, 24, 8)                                                          \
    X(U64, u64, uint64, 8, UNSIGNED, 64, 0)                                                        \
    X(I64, i64, int64, 8, SIGNED, 63, 0)                                                           \
    X(F64, f64, float64, 8, FLOAT, 53, 11)                                                         \
    X(BOOL, bool, bool, 1, BOOL, 1, 0)                                                             \
    X(C64, c64, complex64, 8, COMPLEX, 24, 8)                                                      \
    X(C128, c128, complex128, 16, COMPLEX, 53, 11)

enum { TYPE_END = DEVBUF_C128 + 1 /* the length of a table indexed by type */ };

typedef struct {
    const char *name, *long_name;
    type_class_t type_class;
    uint8_t size, precision, exponent_bits;
} type_info_t;

extern const type_info_t type_infos[TYPE_END];

static inline bool type_is_known(devbuf_type_t type) {
    return type >= DEVBUF_U8 && type <= DEVBUF_C128;
}

/* The rest take known types only. */

static inline size_t type_size(devbuf_type_t type) {
    return type_infos[type].size;
}

static inline const char *type_name(devbuf_type_t type) {
    return type_infos[type].name;
}

static inline type_class_t type_class(devbuf_type_t type) {
    return type_infos[type].type_class;
}

static inline bool type_is_integer(devbuf_type_t type) {
    return type_class(type) == CLASS_UNSIGNED || type_class(type) == CLASS_SIGNED;
}

/* A complex number is aligned as its parts are, so in host memory a c64 may sit at 4 modulo 8. */
static inline size_t type_alignment(devbuf_type_t type) {
    return type_class(type) == CLASS_COMPLEX ? type_size(type) / 2 : type_size(type);
}

/* Whether a cast between the two leaves every bit as it is. */
static inline bool type_cast_is_copy(devbuf_type_t to, devbuf_type_t from) {
    return to == from ||
           (type_is_integer(to) && type_is_integer(from) && type_size(to) == type_size(from));
}

#endif
