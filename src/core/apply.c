#include "core/apply.h"

#include "base/error.h"
#include "base/types.h"
#include "core/transfer.h"

devbuf_status_t pin_for_write(const devbuf_t *dst, bool keeps_contents, pin_t *pin) {
    /* A writable view has no element twice, so its size tells whether it covers its owner. */
    const bool is_whole = dst->len * type_size(dst->type) == dst->owner->reach.bytes;
    TRY(owner_pin(dst->owner, is_whole && !keeps_contents ? PIN_OVERWRITE : PIN_WRITE, pin));
    pin->target = dst;
    return DEVBUF_OK;
}

void loop_begin(loop_t *loop, const devbuf_t *b) {
    loop->rank = b->rank;
    loop->operand_count = 0;
    for (size_t axis = 0; axis < b->rank; axis++)
        loop->extents[axis] = b->shape[b->rank - 1 - axis];
}

void loop_add(loop_t *loop, const devbuf_t *b, const pin_t *pin) {
    operand_t *operand = &loop->operands[loop->operand_count++];
    operand->allocation = &pin->block->allocation;
    operand->offset = b->offset + pin->shift;
    operand->type = b->type;
    for (size_t axis = 0; axis < loop->rank; axis++) {
        const size_t own = b->rank - 1 - axis;
        operand->strides[axis] = axis < b->rank && b->shape[own] > 1 ? b->strides[own] : 0;
    }
}

static footprint_t operand_footprint(const loop_t *loop, size_t index) {
    const operand_t *operand = &loop->operands[index];
    return (footprint_t){operand->allocation->address + (uint64_t)operand->offset,
                         type_size(operand->type), loop->rank, loop->extents, operand->strides};
}

/* A source that is the destination, element for element, is read before it is written anyway. */
static bool conflicts(const loop_t *loop, size_t source) {
    const allocation_t *a = loop->operands[0].allocation, *b = loop->operands[source].allocation;
    if (!spans_overlap((span_t){a->address, a->address + a->bytes},
                       (span_t){b->address, b->address + b->bytes}))
        return false;
    const footprint_t dst = operand_footprint(loop, 0), src = operand_footprint(loop, source);
    bool is_identical = dst.address == src.address && dst.element_size == src.element_size;
    for (size_t axis = 0; axis < loop->rank && is_identical; axis++)
        is_identical = dst.strides[axis] == src.strides[axis];
    return !is_identical && footprints_may_overlap(&dst, &src);
}

/* Points the loop at a dense copy of a source, in which repeated elements stand once. */
static devbuf_status_t set_aside(devbuf_device_t *device, loop_t *loop, size_t source,
                                 block_t **scratch) {
    loop_t copy = *loop;
    copy.operand_count = 2;
    copy.operands[1] = loop->operands[source];
    operand_t *aside = &copy.operands[0];
    *aside = (operand_t){.type = loop->operands[source].type};
    int64_t count = 1;
    for (size_t axis = 0; axis < copy.rank; axis++) {
        if (copy.operands[1].strides[axis] == 0)
            copy.extents[axis] = 1;
        else
            aside->strides[axis] = count;
        count *= copy.extents[axis];
    }
    TRY(scratch_new(device, aside->type, count, scratch));
    aside->allocation = &(*scratch)->allocation;
    loop->operands[source] = *aside;
    loop_plan(&copy);
    return backend_cast(device->backend, &copy);
}

static devbuf_status_t run(devbuf_device_t *device, const operation_t *operation, loop_t *loop) {
    block_t *scratch[LOOP_MAX_OPERANDS] = {NULL};
    size_t scratch_count = 0;
    devbuf_status_t status = DEVBUF_OK;
    loop_plan(loop);
    for (size_t i = 1; i < loop->operand_count && status == DEVBUF_OK; i++)
        if (conflicts(loop, i))
            status = set_aside(device, loop, i, &scratch[scratch_count++]);
    if (status == DEVBUF_OK)
        status = device->backend->calls->elementwise(device->backend, operation, loop);
    while (scratch_count > 0)
        block_drop(scratch[--scratch_count]);
    return status;
}

static span_t host_span(const loop_t *loop, size_t operand) {
    const region_t region = loop_region(loop, operand);
    const uint64_t begin = (uintptr_t)region.allocation->host + region.offset;
    return (span_t){begin, region.allocation->host ? begin + region.bytes : begin};
}

/* Two devices can have bytes in common: a host buffer may wrap the mapping of a pinned one. */
static devbuf_status_t run_across(devbuf_device_t *to, devbuf_device_t *from, loop_t *loop) {
    if (!spans_overlap(host_span(loop, 0), host_span(loop, 1)))
        return transfer(to, from, loop);
    block_t *scratch = NULL;
    devbuf_status_t status = set_aside(from, loop, 1, &scratch);
    if (status == DEVBUF_OK && !device_is_host(from))
        status = from->backend->calls->wait(from->backend, loop_region(loop, 1), false);
    if (status == DEVBUF_OK)
        status = transfer(to, from, loop);
    block_drop(scratch);
    return status;
}

devbuf_status_t apply(const operation_t *operation, const devbuf_t *dst, size_t source_count,
                      const devbuf_t *const *sources) {
    if (dst->len == 0)
        return DEVBUF_OK;
    pin_t written, read[LOOP_MAX_OPERANDS - 1];
    loop_t loop;
    TRY(pin_for_write(dst, operation->kind == OPERATION_AXPY, &written));
    loop_begin(&loop, dst);
    loop_add(&loop, dst, &written);
    for (size_t i = 0; i < source_count; i++) {
        read[i] = owner_pin_read(sources[i]->owner);
        loop_add(&loop, sources[i], &read[i]);
    }

    devbuf_device_t *device = handle_device(dst);
    const bool crosses = source_count > 0 && handle_device(sources[0]) != device;
    const devbuf_status_t status = crosses ? run_across(device, handle_device(sources[0]), &loop)
                                           : run(device, operation, &loop);

    owner_unpin(&written, status);
    for (size_t i = 0; i < source_count; i++)
        owner_unpin(&read[i], status);
    return status;
}

devbuf_status_t assign(const devbuf_t *dst, const devbuf_t *src) {
    static const operation_t cast = {.kind = OPERATION_CAST};
    return apply(&cast, dst, 1, &src);
}

devbuf_status_t assign_scalar(const devbuf_t *dst, const devbuf_scalar_t *value) {
    const operation_t fill = {.kind = OPERATION_FILL, .scalar = *value};
    return apply(&fill, dst, 0, NULL);
}
