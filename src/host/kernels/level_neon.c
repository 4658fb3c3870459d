/* The kernels for AArch64. Its cores notice long runs of stores and bypass the caches unasked, so
 * this level has no streaming of its own. */
#include "host/kernels/level.h"

#include <arm_neon.h>

enum { LANES = 4 };

static void widen_f16(float *dst, const uint16_t *src, int64_t count) {
    int64_t i = 0;
    for (; i + LANES <= count; i += LANES)
        vst1q_f32(dst + i, vcvt_f32_f16(vreinterpret_f16_u16(vld1_u16(src + i))));
    for (; i < count; i++)
        vst1q_lane_f32(dst + i, vcvt_f32_f16(vreinterpret_f16_u16(vld1_dup_u16(src + i))), 0);
}

static void narrow_to_f16(uint16_t *dst, const float *src, int64_t count) {
    int64_t i = 0;
    for (; i + LANES <= count; i += LANES)
        vst1_u16(dst + i, vreinterpret_u16_f16(vcvt_f16_f32(vld1q_f32(src + i))));
    for (; i < count; i++)
        vst1_lane_u16(dst + i, vreinterpret_u16_f16(vcvt_f16_f32(vld1q_dup_f32(src + i))), 0);
}

void kernels_install_neon(kernel_table_t *table) {
    install_templates(table);
}
