/* The element types. Both C and GLSL, which derive all that they know about a type from its row.
 *
 * X(context, enumerator, name, NumPy's name, its number in devbuf/scalar.h, class, bytes,
 *   bits of precision, bits of exponent, whether it has infinities,
 *   the type that its arithmetic is done in, the type of its parts) */
#ifndef DEVBUF_BASE_TYPE_LIST_H
#define DEVBUF_BASE_TYPE_LIST_H

#define TYPE_LIST(X, context)                                                                      \
    X(context, U8, u8, uint8, 1, UNSIGNED, 1, 8, 0, 0, U8, U8)                                     \
    X(context, I8, i8, int8, 2, SIGNED, 1, 7, 0, 0, I8, I8)                                        \
    X(context, U16, u16, uint16, 3, UNSIGNED, 2, 16, 0, 0, U16, U16)                               \
    X(context, I16, i16, int16, 4, SIGNED, 2, 15, 0, 0, I16, I16)                                  \
    X(context, F16, f16, float16, 5, FLOAT, 2, 11, 5, 1, F32, F16)                                 \
    X(context, BF16, bf16, bfloat16, 6, FLOAT, 2, 8, 8, 1, F32, BF16)                              \
    X(context, U32, u32, uint32, 7, UNSIGNED, 4, 32, 0, 0, U32, U32)                               \
    X(context, I32, i32, int32, 8, SIGNED, 4, 31, 0, 0, I32, I32)                                  \
    X(context, F32, f32, float32, 9, FLOAT, 4, 24, 8, 1, F32, F32)                                 \
    X(context, U64, u64, uint64, 10, UNSIGNED, 8, 64, 0, 0, U64, U64)                              \
    X(context, I64, i64, int64, 11, SIGNED, 8, 63, 0, 0, I64, I64)                                 \
    X(context, F64, f64, float64, 12, FLOAT, 8, 53, 11, 1, F64, F64)                               \
    X(context, BOOL, bool, bool, 13, BOOL, 1, 1, 0, 0, BOOL, BOOL)                                 \
    X(context, C64, c64, complex64, 14, COMPLEX, 8, 24, 8, 1, C64, F32)                            \
    X(context, C128, c128, complex128, 15, COMPLEX, 16, 53, 11, 1, C128, F64)                      \
    X(context, F8_E4M3, f8_e4m3, float8_e4m3fn, 16, FLOAT, 1, 4, 4, 0, F32, F8_E4M3)               \
    X(context, F8_E5M2, f8_e5m2, float8_e5m2, 17, FLOAT, 1, 3, 5, 1, F32, F8_E5M2)

#endif
