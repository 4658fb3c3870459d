/* Joins the kernels of the two widths, which are compiled apart since their functions share names,
 * and adds those that take f16 and bf16 through f32 in registers. */
#include "backend/operations.h"
#include "host/kernels/arithmetic.h"
#include "host/kernels/functions.h"
#include "host/kernels/halves.h"

/* These do so little that casts in steps of their own would take most of the time. */
#define FOR_EACH_FUSED(X) X(ADD, add) X(SUB, subtract) X(MUL, multiply) X(DIV, div)

enum { HALVES_CHUNK = MAX(HALF_LANES, 8) };

typedef float operation_t(float a, float b);

TEMPLATE void compute_f16(operation_t *operation, uint16_t *dst, const uint16_t *a,
                          const uint16_t *b, int64_t count) {
    float x[HALVES_CHUNK], y[HALVES_CHUNK];
    widen_f16(x, a, count);
    widen_f16(y, b, count);
    VECTORISE
    for (int64_t i = 0; i < count; i++)
        x[i] = operation(x[i], y[i]);
    narrow_to_f16(dst, x, count);
}

#define DEFINE_FUSED(op, name)                                                                     \
    static void name##_of_F16(void *dst, const void *const *sources, int64_t count,                \
                              const void *parameter) {                                             \
        (void)parameter;                                                                           \
        const uint16_t *a = sources[0], *b = sources[1];                                           \
        int64_t i = 0;                                                                             \
        for (; i + HALVES_CHUNK <= count; i += HALVES_CHUNK)                                       \
            compute_f16(name##_real, (uint16_t *)dst + i, a + i, b + i, HALVES_CHUNK);             \
        if (i < count)                                                                             \
            compute_f16(name##_real, (uint16_t *)dst + i, a + i, b + i, count % HALVES_CHUNK);     \
    }                                                                                              \
    static void name##_of_BF16(void *dst, const void *const *sources, int64_t count,               \
                               const void *parameter) {                                            \
        (void)parameter;                                                                           \
        const uint16_t *a = sources[0], *b = sources[1];                                           \
        VECTORISE                                                                                  \
        for (int64_t i = 0; i < count; i++)                                                        \
            ((uint16_t *)dst)[i] = f32_to_bf16(name##_real(bf16_to_f32(a[i]), bf16_to_f32(b[i]))); \
    }
FOR_EACH_FUSED(DEFINE_FUSED)

static kernel_t *find_fused(int op, devbuf_type_t type) {
#define FUSED_CASE(op, name)                                                                       \
    case OP_##op: return type == DEVBUF_F16 ? name##_of_F16 : name##_of_BF16;
    switch (op) {
        FOR_EACH_FUSED(FUSED_CASE)
    default: return NULL;
    }
}

static kernel_t *find(int op, devbuf_type_t type) {
    if (type == DEVBUF_F16 || type == DEVBUF_BF16)
        return find_fused(op, type);
    return type_alignment(type) == sizeof(uint64_t) ? AT_LEVEL(find_arithmetic_64)(op, type)
                                                    : AT_LEVEL(find_arithmetic_32)(op, type);
}

const arithmetic_t AT_LEVEL(arithmetic) = {find};
