#include "host/kernels/table.h"

#include "base/arithmetic.h"

#include <stdlib.h>
#include <strings.h>

typedef struct {
    const char *name;
    void (*install)(kernel_table_t *table); /* NULL where this CPU lacks the level */
} level_t;

#if defined(__x86_64__)

#include <cpuid.h>

/* The compiler's checks include the system's support for the registers, but not all know F16C. */
static bool has_avx2(void) {
    unsigned eax = 0;
    unsigned ebx = 0;
    unsigned ecx = 0;
    unsigned edx = 0;
    __builtin_cpu_init();
    return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma") &&
           __get_cpuid(1, &eax, &ebx, &ecx, &edx) && (ecx & bit_F16C);
}

static bool has_avx512(void) {
    return has_avx2() && __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512bw") &&
           __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512vl");
}

#define ON_X86(install) (install)
#else
#define ON_X86(install) NULL
#endif

#if defined(__aarch64__)
#define ON_ARM(install) (install)
#else
#define ON_ARM(install) NULL
#endif

kernel_level_t kernel_level;

const char *kernel_table_fill(kernel_table_t *table) {
    /* By vector width, which also gives a cap from another architecture its meaning. */
    const level_t levels[] = {
        {"scalar", kernels_install_scalar},
        {"neon", ON_ARM(kernels_install_neon)},
        {"avx2", ON_X86(has_avx2() ? kernels_install_avx2 : NULL)},
        {"avx512", ON_X86(has_avx512() ? kernels_install_avx512 : NULL)},
    };
    const char *cap = getenv("DEVBUF_CPU");
    for (size_t i = 0; i < COUNT_OF(levels); i++) {
        if (levels[i].install) {
            levels[i].install(table);
            kernel_level = (kernel_level_t)i;
        }
        if (cap && strcasecmp(cap, levels[i].name) == 0)
            break;
    }
    return levels[kernel_level].name;
}
