/* A family of kernels is a file, family_NAME.c, that the build compiles once for each CPU level.
 * It defines its table as AT_LEVEL(name); its user declares the tables and picks one. */
#ifndef DEVBUF_HOST_KERNELS_FAMILY_H
#define DEVBUF_HOST_KERNELS_FAMILY_H

#include "host/kernels/table.h"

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
