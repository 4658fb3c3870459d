/* The host as a backend: which kernel and which operands each operation means. */
#include "backend/backend.h"

#include "base/arithmetic.h"
#include "base/error.h"
#include "base/os.h"
#include "host/memory.h"
#include "host/walk.h"

#include <pthread.h>
#include <stdio.h>

static backend_t host;
static kernel_table_t kernels;

static void add_operand(work_t *work, const operand_t *operand) {
    work->operands[work->operand_count++] = (work_operand_t){
        .start = operand->allocation->host + operand->offset,
        .size = (int64_t)type_size(operand->type),
        .strides = operand->strides,
    };
}

/* A scalar is a source that repeats along every axis. */
static void add_scalar(work_t *work, const devbuf_scalar_t *scalar) {
    static const int64_t repeating[DEVBUF_MAX_RANK] = {0};
    work->operands[work->operand_count++] = (work_operand_t){
        .start = (uint8_t *)&scalar->value,
        .size = (int64_t)type_size(scalar->type),
        .strides = repeating,
    };
}

static devbuf_status_t host_elementwise(backend_t *backend, const operation_t *operation,
                                        const loop_t *loop) {
    (void)backend;
    const operand_t *dst = &loop->operands[0];
    const operand_t *src = &loop->operands[1];
    work_t work; /* no initialiser: clearing the unused operands would show in small calls */
    work.table = &kernels;
    work.kernel = NULL;
    work.parameter = NULL;
    work.operand_count = 0;
    add_operand(&work, dst);

    switch (operation->kind) {
    case OPERATION_FILL: add_scalar(&work, &operation->scalar); break;
    case OPERATION_CAST:
        if (!type_cast_is_copy(dst->type, src->type))
            work.kernel = kernels.cast[dst->type];
        work.parameter = &src->type;
        add_operand(&work, src);
        break;
    case OPERATION_AXPY:
        work.kernel = kernels.axpy[dst->type];
        if (!work.kernel)
            return FAIL(DEVBUF_ERR_UNSUPPORTED, "the host has no axpy for %s",
                        type_name(dst->type));
        work.parameter = &operation->scalar.value;
        add_operand(&work, dst);
        add_operand(&work, src);
        break;
    }
    walk_loop(&work, loop);
    return DEVBUF_OK;
}

/* The host lasts as long as the process, so that buffers can be released from exit handlers. */
static void host_destroy(backend_t *backend) {
    (void)backend;
}

static void set_up_host(void) {
    static const backend_calls_t calls = {
        .destroy = host_destroy,
        .allocate = host_allocate,
        .free = host_free,
        .trim = host_trim,
        .stats = host_stats,
        .elementwise = host_elementwise,
    };
    const uint64_t backing_bytes = os_backing_bytes();
    host.calls = &calls;
    host.info = (devbuf_device_info_t){
        .struct_size = sizeof host.info,
        .kind = DEVBUF_DEVICE_HOST,
        .features = DEVBUF_FEATURE_INT8 | DEVBUF_FEATURE_INT16 | DEVBUF_FEATURE_INT64 |
                    DEVBUF_FEATURE_FLOAT16 | DEVBUF_FEATURE_FLOAT64 | DEVBUF_FEATURE_FLOAT_CONTROLS,
        .memory_bytes = os_memory_bytes(),
        .max_buffer_bytes = MIN(backing_bytes, PTRDIFF_MAX),
    };
    const char *level = kernel_table_fill(&kernels);
    (void)snprintf(host.info.name, sizeof host.info.name, "host (%s)", level);
    host_memory_set_up(&host.info);
}

backend_t *host_backend(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, set_up_host);
    return &host;
}
