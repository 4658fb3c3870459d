/* A family of kernels is a file, family_NAME.c, that the build finds and compiles once for each CPU
 * level. It defines its table as AT_LEVEL(name). Its header, NAME.h, gives the table's type and has
 * DECLARE_FAMILY(type, name), and its users call through CHOOSE_FAMILY(name). */
#ifndef DEVBUF_HOST_KERNELS_FAMILY_H
#define DEVBUF_HOST_KERNELS_FAMILY_H

#include "base/types.h"
#include "host/kernels/level.h"

enum {
    CACHE_LINE_BYTES = 64,
    SIZE_ORDERS = 5, /* elements have 1, 2, 4, 8 or 16 bytes */
};

static inline int size_order(int64_t size) {
    return __builtin_ctzll((uint64_t)size);
}

/* Computes dense elements from dense sources, in the mode that float_mode_enter sets. A source is
 * either the destination itself or apart from it. */
typedef void kernel_t(void *dst, const void *const *sources, int64_t count, const void *parameter);

#define JOIN_LEVEL(name, level) name##_##level
#define EXPAND_LEVEL(name, level) JOIN_LEVEL(name, level)
#define AT_LEVEL(name) EXPAND_LEVEL(name, LEVEL)

#define DECLARE_FAMILY(type, name)                                                                 \
    extern const type name##_scalar, name##_neon, name##_avx2, name##_avx512

/* A pointer to the family's table at the level in use. */
#if defined(__x86_64__)
#define CHOOSE_FAMILY(name)                                                                        \
    (kernel_level == LEVEL_AVX512 ? &name##_avx512                                                 \
     : kernel_level == LEVEL_AVX2 ? &name##_avx2                                                   \
                                  : &name##_scalar)
#elif defined(__aarch64__)
#define CHOOSE_FAMILY(name) (kernel_level == LEVEL_NEON ? &name##_neon : &name##_scalar)
#else
#define CHOOSE_FAMILY(name) (&name##_scalar)
#endif

#endif
