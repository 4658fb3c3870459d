/* Makes and runs item kernels. */
#include "base/arithmetic.h"
#include "base/error.h"
#include "glsl/compile.h"
#include "glsl/item_arguments.h"
#include "glsl/item_layout.h"
#include "glsl/item_source.h"

#include <devbuf/glsl.h>

#include <stdatomic.h>
#include <stdlib.h>

/* Outside dense buffers the shader counts positions in an int, and runs a little past the last. */
#define MOST_STRIDED_POSITIONS (UINT64_C(1) << 30)

struct devbuf_item_kernel_s {
    devbuf_device_t *device;
    item_parameters_t parameters;
    item_share_t share;
    uint32_t most_groups; /* along x */
    compiled_t module;
    /* For dense buffers, and then by the rank of a layout; each is made on first use. */
    _Atomic(devbuf_kernel_t *) variants[1 + DEVBUF_MAX_RANK];
};

static devbuf_status_t get_variant(devbuf_item_kernel_t *kernel, size_t rank,
                                   devbuf_kernel_t **variant) {
    *variant = atomic_load(&kernel->variants[rank]);
    if (*variant)
        return DEVBUF_OK;
    devbuf_kernel_t *made = NULL;
    TRY(devbuf_kernel_new(
        kernel->device, kernel->module.words, kernel->module.bytes,
        DEVBUF_KERNEL_OPTIONS(.constant_count = 1, .constants = DEVBUF_SCALAR((uint32_t)rank)),
        &made));
    if (atomic_compare_exchange_strong(&kernel->variants[rank], variant, made))
        *variant = made;
    else
        devbuf_kernel_release(made); /* another thread was first */
    return DEVBUF_OK;
}

/* ---- Making ---- */

static devbuf_status_t check_types(const devbuf_item_kernel_t *kernel) {
    for (size_t i = 0; i < kernel->parameters.count; i++) {
        const item_parameter_t *parameter = &kernel->parameters.list[i];
        const bool is_integer = parameter->type == DEVBUF_U64 || parameter->type == DEVBUF_I64;
        if (!devbuf_device_computes(kernel->device, parameter->type))
            return FAIL(DEVBUF_ERR_UNSUPPORTED,
                        "%s is %s, which needs DEVBUF_FEATURE_%s64, and the device lacks that",
                        parameter->name, devbuf_type_name(parameter->type),
                        is_integer ? "INT" : "FLOAT");
    }
    return DEVBUF_OK;
}

static devbuf_status_t assemble(devbuf_item_kernel_t *kernel, const char *params,
                                const char *body) {
    TRY(glsl_parse_parameters(params, &kernel->parameters));
    TRY(check_types(kernel));
    devbuf_device_info_t info = {.struct_size = sizeof info};
    TRY(devbuf_device_info(kernel->device, &info));
    kernel->most_groups = info.max_groups[0];
    kernel->share = glsl_item_share(&kernel->parameters);

    char *source = NULL;
    devbuf_status_t status = glsl_item_source(&kernel->parameters, body, &source);
    if (status == DEVBUF_OK)
        status = glsl_compile(source, true, &kernel->module);
    free(source);
    TRY(status);
    /* Now, so that whatever the device makes of the body is known now. */
    devbuf_kernel_t *dense;
    return get_variant(kernel, 0, &dense);
}

devbuf_status_t devbuf_item_kernel_new(devbuf_device_t *device, const char *params,
                                       const char *body, devbuf_item_kernel_t **out) {
    BEGIN_CALL_WITH(out);
    REQUIRE(params);
    REQUIRE(body);
    TRY(glsl_check_device(device));
    devbuf_item_kernel_t *kernel = calloc(1, sizeof *kernel);
    if (!kernel)
        return FAIL_HOST_MEMORY(sizeof *kernel);
    kernel->device = devbuf_device_retain(device);
    const devbuf_status_t status = assemble(kernel, params, body);
    if (status == DEVBUF_OK)
        *out = kernel;
    else
        devbuf_item_kernel_release(kernel);
    return status;
}

void devbuf_item_kernel_release(devbuf_item_kernel_t *kernel) {
    if (!kernel)
        return;
    for (size_t rank = 0; rank < COUNT_OF(kernel->variants); rank++)
        devbuf_kernel_release(atomic_load(&kernel->variants[rank]));
    free(kernel->module.words);
    devbuf_device_release(kernel->device);
    free(kernel);
}

/* ---- Running ---- */

typedef struct {
    devbuf_item_kernel_t *kernel;
    const devbuf_t *buffers[ITEM_MAX_BUFFERS];
    devbuf_access_t access[ITEM_MAX_BUFFERS];
    devbuf_t *copies[ITEM_MAX_BUFFERS]; /* of the inputs that an output overlaps */
    uint32_t words[ITEM_COUNT_WORDS + ITEM_MAX_PARAMETERS];
} job_t;

static devbuf_status_t take_arguments(job_t *job, const devbuf_arg_t *args) {
    const item_parameters_t *parameters = &job->kernel->parameters;
    for (size_t i = 0; i < parameters->count; i++) {
        const item_parameter_t *parameter = &parameters->list[i];
        if (parameter->access) {
            job->buffers[parameter->place] = args[i].buffer;
            job->access[parameter->place] = parameter->access;
            continue;
        }
        devbuf_scalar_t value = *args[i].value;
        const devbuf_type_t type =
            parameter->type == DEVBUF_BOOL ? DEVBUF_U32 : glsl_computed_type(parameter->type);
        if (value.type != type)
            TRY(devbuf_scalar_cast(args[i].value, type, &value));
        memcpy(&job->words[parameter->place], &value.value, devbuf_type_size(type));
    }
    return DEVBUF_OK;
}

/* An input that is the output's own handle is read before it is written anyway. */
static devbuf_status_t set_overlaps_aside(job_t *job) {
    const size_t count = job->kernel->parameters.buffer_count;
    for (size_t in = 0; in < count; in++) {
        for (size_t out = 0; out < count && job->access[in] == DEVBUF_READ; out++) {
            if (job->access[out] & DEVBUF_WRITE && job->buffers[in] != job->buffers[out] &&
                devbuf_may_alias(job->buffers[in], job->buffers[out])) {
                TRY(devbuf_clone(job->buffers[in], &job->copies[in]));
                job->buffers[in] = job->copies[in];
                break;
            }
        }
    }
    return DEVBUF_OK;
}

static devbuf_status_t dispatch(job_t *job, const item_layout_t *layout, const devbuf_t *table,
                                bool is_whole) {
    devbuf_item_kernel_t *kernel = job->kernel;
    devbuf_kernel_t *variant;
    TRY(get_variant(kernel, table ? layout->rank : 0, &variant));

    devbuf_arg_t args[ITEM_MAX_BUFFERS + 2];
    size_t count = 0;
    for (; count < layout->buffer_count; count++) {
        const bool discards = is_whole && job->access[count] == DEVBUF_WRITE;
        args[count] = DEVBUF_ADDRESS(job->buffers[count], job->access[count] | DEVBUF_STRIDED |
                                                              (discards ? DEVBUF_DISCARD : 0U));
    }
    static const uint64_t no_table = 0;
    args[count++] =
        table ? DEVBUF_ADDRESS(table, DEVBUF_READ) : DEVBUF_BYTES(&no_table, sizeof no_table);
    args[count++] = DEVBUF_BYTES(job->words, kernel->parameters.word_count * sizeof(uint32_t));

    const uint64_t positions = glsl_layout_positions(layout);
    const uint64_t tile = ITEM_THREADS * kernel->share.lanes * kernel->share.unroll;
    job->words[0] = (uint32_t)(positions / tile);
    job->words[1] = (uint32_t)(positions % tile);
    /* The first tile may start almost a vector before the buffers do. */
    const uint64_t groups = divide_up(positions + kernel->share.lanes - 1, tile);
    const uint64_t rows = divide_up(groups, kernel->most_groups);
    return devbuf_kernel_dispatch(variant, (uint32_t)divide_up(groups, rows), (uint32_t)rows, 1,
                                  count, args);
}

/* NOLINTNEXTLINE(misc-no-recursion): each level halves the layout, so there are only a few */
static devbuf_status_t run_strided(job_t *job, const item_layout_t *layout, bool is_whole) {
    if (glsl_layout_positions(layout) <= MOST_STRIDED_POSITIONS) {
        devbuf_t *table = NULL;
        TRY(glsl_layout_table(job->kernel->device, layout, &table));
        const devbuf_status_t status = dispatch(job, layout, table, is_whole);
        devbuf_release(table);
        return status;
    }
    item_layout_t half = *layout;
    item_axis_t *axis = &half.axes[half.rank - 1];
    while (axis->extent == 1)
        axis--;
    const int64_t extent = axis->extent;
    axis->extent = extent / 2;
    TRY(run_strided(job, &half, false));
    for (size_t i = 0; i < half.buffer_count; i++)
        half.offsets[i] += axis->extent * axis->strides[i];
    axis->extent = extent - axis->extent;
    return run_strided(job, &half, false);
}

static devbuf_status_t run_job(job_t *job, const devbuf_arg_t *args) {
    const item_parameters_t *parameters = &job->kernel->parameters;
    TRY(take_arguments(job, args));
    TRY(set_overlaps_aside(job));
    item_layout_t layout;
    glsl_plan_layout(parameters->buffer_count, job->buffers,
                     parameters->list[parameters->anchor].place, &layout);
    return layout.is_dense ? dispatch(job, &layout, NULL, true) : run_strided(job, &layout, true);
}

devbuf_status_t devbuf_item_kernel_run(devbuf_item_kernel_t *kernel, size_t count,
                                       const devbuf_arg_t *args) {
    BEGIN_CALL();
    REQUIRE(kernel);
    TRY(glsl_check_arguments(kernel->device, &kernel->parameters, count, args));
    if (devbuf_len(args[kernel->parameters.anchor].buffer) == 0)
        return DEVBUF_OK;
    job_t job = {.kernel = kernel};
    const devbuf_status_t status = run_job(&job, args);
    for (size_t i = 0; i < kernel->parameters.buffer_count; i++)
        devbuf_release(job.copies[i]);
    return status;
}
