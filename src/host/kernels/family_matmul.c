/* The kernels of matrix products, for each type that sums are kept in. */
#include "host/kernels/halves.h"
#include "host/kernels/matmul.h"

/* A tile is four rows of two vectors: enough sums to hide the latency of each. */
enum { TILE_ROWS = 4 };
/* A few columns that are left go this many at a time, which keeps their sums in registers too. */
enum { SLIM_COLUMNS = 4 };
#if defined(LEVEL_avx512)
enum { TILE_BYTES = 128 };
#elif defined(LEVEL_scalar)
enum { TILE_BYTES = 32 };
#else
enum { TILE_BYTES = 64 };
#endif
#define UNROLL _Pragma("GCC unroll 4")

#if defined(LEVEL_scalar)
#define FUSED(function, a, b, c) ((a) * (b) + (c))
#else
#define FUSED(function, a, b, c) function(a, b, c)
#endif

#define DEFINE_REAL(name, type, result)                                                            \
    TEMPLATE type multiply_add_##name(type a, type b, type c) {                                    \
        return result;                                                                             \
    }                                                                                              \
    TEMPLATE type scale_add_##name(type factor, type b, type c) {                                  \
        return multiply_add_##name(factor, b, c);                                                  \
    }                                                                                              \
    TEMPLATE type add_##name(type a, type b) {                                                     \
        return a + b;                                                                              \
    }
DEFINE_REAL(u32, uint32_t, c + a * b)
DEFINE_REAL(u64, uint64_t, c + a * b)
DEFINE_REAL(f32, float, FUSED(__builtin_fmaf, a, b, c))
DEFINE_REAL(f64, double, FUSED(__builtin_fma, a, b, c))

/* A real factor scales each part by itself, since its zero would turn an infinity in one part into
 * a NaN in the other. */
#define DEFINE_COMPLEX(name, type, part)                                                           \
    TEMPLATE type multiply_add_##name(type a, type b, type c) {                                    \
        return (type){multiply_add_##part(-a.im, b.im, multiply_add_##part(a.re, b.re, c.re)),     \
                      multiply_add_##part(a.im, b.re, multiply_add_##part(a.re, b.im, c.im))};     \
    }                                                                                              \
    TEMPLATE type scale_add_##name(type factor, type b, type c) {                                  \
        return factor.im != 0 ? multiply_add_##name(factor, b, c)                                  \
                              : (type){multiply_add_##part(factor.re, b.re, c.re),                 \
                                       multiply_add_##part(factor.re, b.im, c.im)};                \
    }                                                                                              \
    TEMPLATE type add_##name(type a, type b) {                                                     \
        return (type){a.re + b.re, a.im + b.im};                                                   \
    }
DEFINE_COMPLEX(c64, devbuf_c64_t, f32)
DEFINE_COMPLEX(c128, devbuf_c128_t, f64)

/* NOLINTBEGIN(readability-duplicate-include) */
#define NUMBER uint32_t
#define NAMED(name) name##_u32
#include "host/kernels/products.h"

#define NUMBER uint64_t
#define NAMED(name) name##_u64
#include "host/kernels/products.h"

#define NUMBER float
#define NAMED(name) name##_f32
#include "host/kernels/products.h"

#define NUMBER float
#define NAMED(name) name##_f32
#define NARROW DEVBUF_F16
#define KERNEL(name) name##_f16
#include "host/kernels/products.h"

#define NUMBER float
#define NAMED(name) name##_f32
#define NARROW DEVBUF_BF16
#define KERNEL(name) name##_bf16
#include "host/kernels/products.h"

#define NUMBER double
#define NAMED(name) name##_f64
#include "host/kernels/products.h"

#define NUMBER devbuf_c64_t
#define NAMED(name) name##_c64
#include "host/kernels/products.h"

#define NUMBER devbuf_c128_t
#define NAMED(name) name##_c128
#include "host/kernels/products.h"
/* NOLINTEND(readability-duplicate-include) */

/* Signed integers wrap as unsigned ones do. */
const multipliers_t AT_LEVEL(multipliers) = {
    .of =
        {
            [DEVBUF_U32] = multiply_u32,
            [DEVBUF_I32] = multiply_u32,
            [DEVBUF_U64] = multiply_u64,
            [DEVBUF_I64] = multiply_u64,
            [DEVBUF_F32] = multiply_f32,
            [DEVBUF_F64] = multiply_f64,
            [DEVBUF_C64] = multiply_c64,
            [DEVBUF_C128] = multiply_c128,
        },
    .widening = {[DEVBUF_F16] = multiply_f16, [DEVBUF_BF16] = multiply_bf16},
};
