/* The shaders that the tests of kernels share, and calls to them. */
#ifndef DEVBUF_TESTS_KERNELS_MODULES_H
#define DEVBUF_TESTS_KERNELS_MODULES_H

#include "addressed_spirv.h"
#include "bound_spirv.h"
#include "count_spirv.h"
#include "grid_spirv.h"
#include "support/support.h"

extern const uint32_t entries[];
extern const size_t entries_bytes;

/* An embedded module as the two arguments of devbuf_kernel_new. */
#define MODULE(name) name, name##_bytes

#define AUTO_KERNEL __attribute__((cleanup(release_kernel))) devbuf_kernel_t
static inline void release_kernel(devbuf_kernel_t **kernel) {
    devbuf_kernel_release(*kernel);
}

static inline devbuf_kernel_t *kernel_of(const void *spirv, size_t bytes) {
    devbuf_kernel_t *kernel = NULL;
    assert_ok(devbuf_kernel_new(test_device(), spirv, bytes, NULL, &kernel));
    return kernel;
}

/* y += a * x by bound.comp, and by addressed.comp. */
static inline devbuf_status_t run_bound(devbuf_kernel_t *kernel, devbuf_t *y, float a,
                                        const devbuf_t *x) {
    const uint32_t count = (uint32_t)devbuf_len(y);
    return devbuf_kernel_dispatch(kernel, (count + 63) / 64, 1, 1,
                                  DEVBUF_ARGS(DEVBUF_BINDING(x, DEVBUF_READ), DEVBUF_VALUE(count),
                                              DEVBUF_BINDING(y, DEVBUF_READ_WRITE),
                                              DEVBUF_VALUE(a)));
}

static inline devbuf_status_t run_addressed(devbuf_kernel_t *kernel, devbuf_t *y, float a,
                                            const devbuf_t *x) {
    const uint32_t count = (uint32_t)devbuf_len(y);
    return devbuf_kernel_dispatch(kernel, count / 64 + 1, 1, 1,
                                  DEVBUF_ARGS(DEVBUF_VALUE(count), DEVBUF_ADDRESS(x, DEVBUF_READ),
                                              DEVBUF_VALUE(a),
                                              DEVBUF_ADDRESS(y, DEVBUF_READ_WRITE)));
}

#endif
