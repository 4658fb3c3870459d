#include "glsl/item_arguments.h"

#include "base/error.h"

#include <stdio.h>

#define FAIL_ARGUMENT(status, parameter, format, ...)                                              \
    FAIL(DEVBUF_ERR_##status, "the argument for %s " format, (parameter)->name, __VA_ARGS__)

static devbuf_status_t check_type(const item_parameter_t *parameter, devbuf_type_t type) {
    if (type != parameter->type)
        return FAIL_ARGUMENT(TYPE_MISMATCH, parameter, "is %s, but the parameter is %s",
                             devbuf_type_name(type), devbuf_type_name(parameter->type));
    return DEVBUF_OK;
}

static devbuf_status_t check_value(const item_parameter_t *parameter, const devbuf_arg_t *arg) {
    if (arg->kind != DEVBUF_ARG_VALUE || !arg->value)
        return FAIL_ARGUMENT(INVALID_ARGUMENT, parameter, "must be %s", "a DEVBUF_VALUE");
    if (arg->value->type == DEVBUF_F32 && glsl_computed_type(parameter->type) == DEVBUF_F32)
        return DEVBUF_OK;
    /* In C, `true` and a comparison are ints. */
    if (parameter->type == DEVBUF_BOOL && arg->value->type == DEVBUF_I32 &&
        arg->value->value.u32 <= 1)
        return DEVBUF_OK;
    return check_type(parameter, arg->value->type);
}

static devbuf_status_t check_buffer(const devbuf_device_t *device,
                                    const item_parameter_t *parameter, const devbuf_arg_t *arg) {
    if (arg->kind != DEVBUF_ARG_ADDRESS || !arg->buffer)
        return FAIL_ARGUMENT(INVALID_ARGUMENT, parameter, "must be %s",
                             "a buffer, given by DEVBUF_ADDRESS");
    if (!(arg->access & DEVBUF_READ_WRITE) ||
        arg->access > (DEVBUF_READ_WRITE | DEVBUF_DISCARD | DEVBUF_STRIDED))
        return FAIL_ARGUMENT(INVALID_ARGUMENT, parameter, "has the unknown access %u",
                             (unsigned)arg->access);
    if (devbuf_device(arg->buffer) != device)
        return FAIL_ARGUMENT(DEVICE_MISMATCH, parameter, "is not on the kernel's device; %s",
                             "devbuf_to_device copies it across");
    if (parameter->access & DEVBUF_WRITE && !devbuf_is_writable(arg->buffer))
        return FAIL_ARGUMENT(READ_ONLY, parameter, "is read-only; %s",
                             "devbuf_make_mut makes it writable");
    if (parameter->access & DEVBUF_WRITE && !(arg->access & DEVBUF_WRITE))
        return FAIL_ARGUMENT(READ_ONLY, parameter, "is written, so needs %s in its access",
                             "DEVBUF_WRITE");
    return check_type(parameter, devbuf_type(arg->buffer));
}

typedef struct {
    char chars[DEVBUF_MAX_RANK * 22];
} extents_t;

static extents_t extents_of(const devbuf_t *b) {
    extents_t text = {""};
    char *at = text.chars;
    for (size_t axis = 0; axis < devbuf_rank(b); axis++)
        at += snprintf(at, (size_t)(text.chars + sizeof text.chars - at), "%s%jd", axis ? ", " : "",
                       (intmax_t)devbuf_shape(b)[axis]);
    return text;
}

static bool fits_shape(const devbuf_t *b, const devbuf_t *anchor, bool may_broadcast) {
    const size_t rank = devbuf_rank(b), full_rank = devbuf_rank(anchor);
    if (rank > full_rank || (rank < full_rank && !may_broadcast))
        return false;
    for (size_t axis = 0; axis < rank; axis++) {
        const int64_t extent = devbuf_shape(b)[axis];
        if (extent != devbuf_shape(anchor)[full_rank - rank + axis] &&
            !(extent == 1 && may_broadcast))
            return false;
    }
    return true;
}

static devbuf_status_t check_against_outputs(const item_parameters_t *parameters, size_t number,
                                             const devbuf_arg_t *args) {
    const item_parameter_t *parameter = &parameters->list[number];
    const devbuf_t *b = args[number].buffer, *anchor = args[parameters->anchor].buffer;
    const bool is_written = parameter->access & DEVBUF_WRITE;
    if (!fits_shape(b, anchor, !is_written))
        return FAIL_ARGUMENT(SHAPE_MISMATCH, parameter, "has shape [%s], and that for %s [%s]",
                             extents_of(b).chars, parameters->list[parameters->anchor].name,
                             extents_of(anchor).chars);
    for (size_t i = 0; i < number && is_written; i++)
        if (parameters->list[i].access & DEVBUF_WRITE && devbuf_may_alias(b, args[i].buffer))
            return FAIL_ARGUMENT(INVALID_ARGUMENT, parameter,
                                 "may overlap that for %s, and both are written",
                                 parameters->list[i].name);
    return DEVBUF_OK;
}

devbuf_status_t glsl_check_arguments(const devbuf_device_t *device,
                                     const item_parameters_t *parameters, size_t count,
                                     const devbuf_arg_t *args) {
    if (count != parameters->count)
        return FAIL(DEVBUF_ERR_INVALID_ARGUMENT,
                    "the count of arguments is %zu, but the kernel takes %zu", count,
                    parameters->count);
    REQUIRE(args);
    for (size_t i = 0; i < count; i++)
        TRY(parameters->list[i].access ? check_buffer(device, &parameters->list[i], &args[i])
                                       : check_value(&parameters->list[i], &args[i]));
    for (size_t i = 0; i < count; i++)
        if (parameters->list[i].access)
            TRY(check_against_outputs(parameters, i, args));
    return DEVBUF_OK;
}
