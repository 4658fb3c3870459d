/* Saxpy as the built-in operation, as a user's shader and as an item kernel, large and small. */
#include "bench.h"
#include "saxpy_spirv.h"

#include <devbuf/glsl.h>

/* Of saxpy.comp. */
enum { VECTOR_LENGTH = 4, GROUP_VECTORS = 256 };
enum { SMALL_LENGTH = 16 };

typedef struct {
    devbuf_t *y;
    const devbuf_t *x;
    devbuf_status_t (*run)(void *context);
    devbuf_kernel_t *shader;
    devbuf_item_kernel_t *item;
} saxpy_t;

static devbuf_status_t run_built_in(void *context) {
    const saxpy_t *saxpy = context;
    return devbuf_axpy(saxpy->y, DEVBUF_SCALAR(2.0f), saxpy->x);
}

static devbuf_status_t run_shader(void *context) {
    const saxpy_t *saxpy = context;
    const uint32_t vectors = (uint32_t)(devbuf_len(saxpy->y) / VECTOR_LENGTH);
    return devbuf_kernel_dispatch(saxpy->shader, (vectors - 1) / GROUP_VECTORS + 1, 1, 1,
                                  DEVBUF_ARGS(DEVBUF_BINDING(saxpy->x, DEVBUF_READ),
                                              DEVBUF_BINDING(saxpy->y, DEVBUF_READ_WRITE),
                                              DEVBUF_VALUE(vectors), DEVBUF_VALUE(2.0f)));
}

/* From zero, two runs give exactly 4x. */
static bool verify(void *context) {
    const saxpy_t *saxpy = context;
    samples_t expected;
    samples_read(saxpy->x, &expected);
    for (size_t i = 0; i < expected.count; i++)
        expected.values[i].value.f32 *= 4;
    must(devbuf_fill(saxpy->y, DEVBUF_SCALAR(0)));
    must(saxpy->run(context));
    must(saxpy->run(context));
    return samples_match(saxpy->y, &expected);
}

static void measure(bench_t *bench, saxpy_t saxpy, size_t length) {
    DEVBUF_AUTO devbuf_t *x = bench_input(bench, DEVBUF_F32, 0, length);
    DEVBUF_AUTO devbuf_t *y = bench_output(bench, DEVBUF_F32, 0, length);
    saxpy.x = x;
    saxpy.y = y;
    bench_measure(bench, &(bench_case_t){length, 3 * devbuf_bytes(x), &saxpy, saxpy.run, verify});
}

#ifdef BENCH_HAS_GLSL
static devbuf_status_t run_item(void *context) {
    const saxpy_t *saxpy = context;
    return devbuf_item_kernel_run(
        saxpy->item, DEVBUF_ARGS(DEVBUF_VALUE(2.0f), DEVBUF_ADDRESS(saxpy->x, DEVBUF_READ),
                                 DEVBUF_ADDRESS(saxpy->y, DEVBUF_READ_WRITE)));
}
#endif

static void measure_each_way(bench_t *bench, const char *size, size_t length) {
    if (bench_select(bench, "%s/built_in", size))
        measure(bench, (saxpy_t){.run = run_built_in}, length);
    if (bench_select(bench, "%s/shader", size)) {
        saxpy_t saxpy = {.run = run_shader};
        must(devbuf_kernel_new(bench->device, saxpy_spirv, saxpy_spirv_bytes, NULL, &saxpy.shader));
        measure(bench, saxpy, length);
        devbuf_kernel_release(saxpy.shader);
    }
#ifdef BENCH_HAS_GLSL
    if (bench_select(bench, "%s/item", size)) {
        saxpy_t saxpy = {.run = run_item};
        must(devbuf_item_kernel_new(bench->device, "f32 a, in f32 x, inout f32 y", "y += a * x;",
                                    &saxpy.item));
        measure(bench, saxpy, length);
        devbuf_item_kernel_release(saxpy.item);
    }
#endif
}

void bench_kernels(bench_t *bench) {
    if (bench->device == devbuf_host())
        return;
    devbuf_device_info_t info = {.struct_size = sizeof info};
    must(devbuf_device_info(bench->device, &info));
    const size_t vector_bytes = VECTOR_LENGTH * sizeof(float);
    uint64_t vectors = (uint64_t)info.max_groups[0] * GROUP_VECTORS;
    if (vectors > info.max_binding_bytes / vector_bytes)
        vectors = info.max_binding_bytes / vector_bytes;
    if (vectors > bench->bytes / vector_bytes)
        vectors = bench->bytes / vector_bytes;
    if (vectors * VECTOR_LENGTH < SMALL_LENGTH)
        return;
    measure_each_way(bench, "saxpy", (size_t)vectors * VECTOR_LENGTH);
    measure_each_way(bench, "small", SMALL_LENGTH);
}
