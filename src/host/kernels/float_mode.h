/* Kernels run in IEEE's default mode: round to nearest, subnormals kept, no traps. Changing the
 * mode is slow and reading it is not, so it is changed only for a caller that has another. */
#ifndef DEVBUF_HOST_KERNELS_FLOAT_MODE_H
#define DEVBUF_HOST_KERNELS_FLOAT_MODE_H

#include <stdint.h>

#if defined(__x86_64__)

#include <xmmintrin.h>

typedef unsigned float_mode_t;

static inline float_mode_t float_mode_enter(void) {
    const float_mode_t mode = _mm_getcsr();
    if ((mode & ~(unsigned)_MM_EXCEPT_MASK) != _MM_MASK_MASK)
        _mm_setcsr(_MM_MASK_MASK);
    return mode;
}

static inline void float_mode_leave(float_mode_t mode) {
    if ((mode & ~(unsigned)_MM_EXCEPT_MASK) != _MM_MASK_MASK)
        _mm_setcsr(mode);
}

#elif defined(__aarch64__)

typedef uint64_t float_mode_t;

static inline float_mode_t float_mode_enter(void) {
    float_mode_t mode = 0;
    __asm__ volatile("mrs %0, fpcr" : "=r"(mode));
    if (mode != 0)
        __asm__ volatile("msr fpcr, xzr" : : : "memory");
    return mode;
}

static inline void float_mode_leave(float_mode_t mode) {
    if (mode != 0)
        __asm__ volatile("msr fpcr, %0" : : "r"(mode) : "memory");
}

#else

#include <fenv.h>

typedef fenv_t float_mode_t;

static inline float_mode_t float_mode_enter(void) {
    float_mode_t mode;
    fegetenv(&mode);
    fesetenv(FE_DFL_ENV);
    return mode;
}

static inline void float_mode_leave(float_mode_t mode) {
    fesetenv(&mode);
}

#endif

#endif
