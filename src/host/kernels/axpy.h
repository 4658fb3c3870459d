/* y + alpha * x. The product is rounded before the sum, so that all levels give the same numbers.
 */
#ifndef DEVBUF_HOST_KERNELS_AXPY_H
#define DEVBUF_HOST_KERNELS_AXPY_H

#include "host/kernels/numbers.h"

#define UNCHANGED(value) (value)

#define DEFINE_AXPY(name, stored_t, computed_t, widen, narrow)                                     \
    static void axpy_##name(void *dst, const void *const *sources, int64_t count,                  \
                            const void *parameter) {                                               \
        const computed_t alpha = *(const computed_t *)parameter;                                   \
        const stored_t *y = sources[0];                                                            \
        const stored_t *x = sources[1];                                                            \
        VECTORISE                                                                                  \
        for (int64_t i = 0; i < count; i++)                                                        \
            ((stored_t *)dst)[i] = narrow(widen(y[i]) + alpha * widen(x[i]));                      \
    }
DEFINE_AXPY(bf16, uint16_t, float, bf16_to_f32, f32_to_bf16)
DEFINE_AXPY(f32, float, float, UNCHANGED, UNCHANGED)
DEFINE_AXPY(f64, double, double, UNCHANGED, UNCHANGED)
#undef DEFINE_AXPY

static void axpy_f16(void *dst, const void *const *sources, int64_t count, const void *parameter) {
    _Alignas(CACHE_LINE_BYTES) float y[STAGE_LENGTH];
    _Alignas(CACHE_LINE_BYTES) float x[STAGE_LENGTH];
    const void *const widened[] = {y, x};
    for (int64_t first = 0; first < count; first += STAGE_LENGTH) {
        const int64_t length = MIN(count - first, STAGE_LENGTH);
        widen_f16(y, (const uint16_t *)sources[0] + first, length);
        widen_f16(x, (const uint16_t *)sources[1] + first, length);
        axpy_f32(y, widened, length, parameter);
        narrow_to_f16((uint16_t *)dst + first, y, length);
    }
}

static void install_axpy(kernel_table_t *table) {
    table->axpy[DEVBUF_F16] = axpy_f16;
    table->axpy[DEVBUF_BF16] = axpy_bf16;
    table->axpy[DEVBUF_F32] = axpy_f32;
    table->axpy[DEVBUF_F64] = axpy_f64;
}

#endif
