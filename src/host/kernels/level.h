/* The instruction sets that kernels are compiled for, and the one that this process uses. */
#ifndef DEVBUF_HOST_KERNELS_LEVEL_H
#define DEVBUF_HOST_KERNELS_LEVEL_H

/* By vector width, which also gives a cap from another architecture its meaning. */
typedef enum { LEVEL_SCALAR, LEVEL_NEON, LEVEL_AVX2, LEVEL_AVX512 } kernel_level_t;

extern kernel_level_t kernel_level;

/* Sets kernel_level to the best that the CPU and DEVBUF_CPU allow, and names it. Runs once, before
 * any kernel. */
const char *kernel_level_choose(void);

#endif
