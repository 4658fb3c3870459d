/* Holds the arguments of a dispatch against what the shader declares. */
#include "ops/kernel_arguments.h"

#include "base/error.h"
#include "base/types.h"
#include "core/check.h"
#include "core/scalar.h"
#include "core/text.h"

#include <stdio.h>

typedef struct {
    size_t number;
    const devbuf_arg_t *arg;
    const spirv_parameter_t *parameter;
} match_t;

/* "args[2] (binding 1, y)" */
static text_t match_text(match_t match) {
    const spirv_parameter_t *parameter = match.parameter;
    text_t text;
    snprintf(text.chars, sizeof text.chars, "args[%zu] (%s %u%s%.64s)", match.number,
             parameter->kind == DEVBUF_ARG_BINDING ? "binding" : "push constant at offset",
             parameter->place, parameter->name[0] ? ", " : "", parameter->name);
    return text;
}

/* Records a cause that follows the argument's name. */
#define FAIL_MATCH(status, match, format, ...)                                                     \
    FAIL(status, "%s " format, match_text(match).chars, __VA_ARGS__)

static devbuf_status_t fail_member(match_t match, const char *given) {
    const spirv_parameter_t *member = match.parameter;
    if (member->kind == DEVBUF_ARG_BYTES)
        return FAIL_MATCH(DEVBUF_ERR_TYPE_MISMATCH, match,
                          "is %s, but the shader declares %u bytes, for DEVBUF_BYTES", given,
                          member->bytes);
    return FAIL_MATCH(DEVBUF_ERR_TYPE_MISMATCH, match, "is %s, but the shader declares %s", given,
                      member->kind == DEVBUF_ARG_VALUE ? type_name(member->type)
                                                       : "a buffer reference, for DEVBUF_ADDRESS");
}

static devbuf_status_t check_value(match_t match) {
    const devbuf_scalar_t *value = match.arg->value;
    if (!value)
        return FAIL_MATCH(DEVBUF_ERR_INVALID_ARGUMENT, match, "has a NULL %s", "value");
    TRY(check_type(value->type));
    /* A bool among the push constants is a uint in SPIR-V. */
    const devbuf_type_t type = value->type == DEVBUF_BOOL ? DEVBUF_U32 : value->type;
    if (match.parameter->kind != DEVBUF_ARG_VALUE || match.parameter->type != type)
        return fail_member(match, type_name(value->type));
    return DEVBUF_OK;
}

static devbuf_status_t check_bytes(match_t match) {
    const size_t bytes = match.arg->bytes;
    if (!match.arg->data)
        return FAIL_MATCH(DEVBUF_ERR_INVALID_ARGUMENT, match, "has NULL %s", "data");
    if (match.parameter->kind != DEVBUF_ARG_ADDRESS &&
        (bytes == match.parameter->bytes || bytes == match.parameter->padded_bytes))
        return DEVBUF_OK;
    char given[32];
    snprintf(given, sizeof given, "%zu bytes", bytes);
    return fail_member(match, given);
}

/* Unsigned words are how shaders take packed data, and u8 is how programs hold raw bytes. */
static bool may_hold(devbuf_type_t declared, devbuf_type_t given) {
    if (!declared || type_class(declared) == CLASS_UNSIGNED || given == DEVBUF_U8)
        return true;
    if (type_class(given) == CLASS_COMPLEX)
        return declared == (given == DEVBUF_C64 ? DEVBUF_F32 : DEVBUF_F64);
    return type_cast_is_copy(declared, given);
}

static devbuf_status_t check_buffer(const devbuf_kernel_t *kernel, match_t match,
                                    devbuf_access_t extras) {
    const devbuf_t *b = match.arg->buffer;
    const devbuf_access_t access = match.arg->access;
    if (!b)
        return FAIL_MATCH(DEVBUF_ERR_INVALID_ARGUMENT, match, "has a NULL %s", "buffer");
    TRY(check_access(access, DEVBUF_DISCARD | extras));
    if (handle_device(b) != kernel->device)
        return FAIL_MATCH(DEVBUF_ERR_DEVICE_MISMATCH, match,
                          "is not on the kernel's device, %s; devbuf_to_device copies it across",
                          kernel->device->backend->info.name);
    if ((access & DEVBUF_WRITE || match.parameter->is_written) && !b->is_writable)
        return FAIL_MATCH(
            DEVBUF_ERR_READ_ONLY, match, "is read-only, but %s; devbuf_make_mut makes it writable",
            match.parameter->is_written ? "the shader writes it" : "its access has DEVBUF_WRITE");
    if (match.parameter->is_written && !(access & DEVBUF_WRITE))
        return FAIL_MATCH(DEVBUF_ERR_READ_ONLY, match, "is written by the shader, so needs %s",
                          "DEVBUF_WRITE in its access");
    if (!may_hold(match.parameter->type, b->type))
        return FAIL_MATCH(DEVBUF_ERR_TYPE_MISMATCH, match,
                          "holds %s, but the shader declares %s; devbuf_cast converts, "
                          "devbuf_bitcast reinterprets",
                          type_name(b->type), type_name(match.parameter->type));
    if (!(access & DEVBUF_STRIDED) && !devbuf_is_contiguous(b, DEVBUF_ROW_MAJOR))
        return FAIL_MATCH(DEVBUF_ERR_LAYOUT, match,
                          "is not row-major contiguous, having shape %s and strides %s; "
                          "devbuf_contiguous makes a buffer that is",
                          shape_text(b).chars, list_text(b->rank, b->strides).chars);
    return DEVBUF_OK;
}

static devbuf_status_t check_binding(const devbuf_kernel_t *kernel, match_t match) {
    TRY(check_buffer(kernel, match, 0));
    const size_t bytes = devbuf_bytes(match.arg->buffer);
    const uint64_t limit = kernel->device->backend->info.max_binding_bytes;
    if (bytes == 0)
        return FAIL_MATCH(DEVBUF_ERR_INVALID_ARGUMENT, match, "is empty, which %s",
                          "an address may be but a binding may not");
    if (bytes > limit)
        return FAIL_MATCH(DEVBUF_ERR_TOO_LARGE, match,
                          "has %zu bytes, and the device binds %ju; an address has no such limit",
                          bytes, (uintmax_t)limit);
    return DEVBUF_OK;
}

devbuf_status_t check_binding_start(const devbuf_kernel_t *kernel, size_t number, uint64_t offset) {
    const uint64_t alignment = kernel->device->backend->info.binding_alignment;
    if (offset & (alignment - 1))
        return FAIL(DEVBUF_ERR_MISALIGNED,
                    "args[%zu] starts %ju bytes past a multiple of %ju, the device's "
                    "binding_alignment; an address takes a slice at any offset",
                    number, (uintmax_t)(offset % alignment), (uintmax_t)alignment);
    return DEVBUF_OK;
}

static devbuf_status_t check_argument(const devbuf_kernel_t *kernel, match_t match) {
    switch (match.arg->kind) {
    case DEVBUF_ARG_VALUE: return check_value(match);
    case DEVBUF_ARG_BYTES: return check_bytes(match);
    case DEVBUF_ARG_BINDING: return check_binding(kernel, match);
    default:
        return match.parameter->takes_address ? check_buffer(kernel, match, DEVBUF_STRIDED)
                                              : fail_member(match, "an address");
    }
}

static devbuf_status_t check_counts(const spirv_interface_t *interface, size_t count,
                                    const devbuf_arg_t *args) {
    if (count != interface->binding_count + interface->member_count)
        return FAIL(DEVBUF_ERR_INVALID_ARGUMENT,
                    "the count of arguments is %zu, but the shader takes %zu (bindings: %zu, push "
                    "constants: %zu)",
                    count, interface->binding_count + interface->member_count,
                    interface->binding_count, interface->member_count);
    if (count > 0)
        REQUIRE(args);
    size_t bindings = 0;
    for (size_t i = 0; i < count; i++) {
        if (args[i].kind < DEVBUF_ARG_VALUE || args[i].kind > DEVBUF_ARG_BYTES)
            return FAIL(DEVBUF_ERR_INVALID_ARGUMENT, "args[%zu] has the unknown kind %d", i,
                        (int)args[i].kind);
        bindings += args[i].kind == DEVBUF_ARG_BINDING;
    }
    if (bindings != interface->binding_count)
        return FAIL(DEVBUF_ERR_INVALID_ARGUMENT,
                    "the count of DEVBUF_BINDING arguments is %zu, but the shader takes %zu",
                    bindings, interface->binding_count);
    return DEVBUF_OK;
}

devbuf_status_t match_arguments(const devbuf_kernel_t *kernel, size_t count,
                                const devbuf_arg_t *args, const spirv_parameter_t **parameters) {
    TRY(check_counts(&kernel->interface, count, args));
    const spirv_parameter_t *binding = kernel->interface.bindings;
    const spirv_parameter_t *member = kernel->interface.members;
    for (size_t i = 0; i < count; i++) {
        parameters[i] = args[i].kind == DEVBUF_ARG_BINDING ? binding++ : member++;
        TRY(check_argument(kernel, (match_t){i, &args[i], parameters[i]}));
    }
    return DEVBUF_OK;
}
